"""The outlines of SVG's shapes, and their bounds. y runs down."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Protocol

from fontTools.misc.bezierTools import calcCubicBounds

from dicepress.press.drawing import Path, Segment, points_of, subpaths, trace
from dicepress.press.svg.path_data import numbers_in, outline_of
from dicepress.shapes.plane import Box, Matrix, Point, bounds, rectangle

_BULGE = 1 - 4 * (math.sqrt(2) - 1) / 3  # a corner's control points, in radii from the corner
_STEPS = 32  # straight lines for one curve


class Lengths(Protocol):
    def __call__(self, name: str, default: float = 0) -> float: ...


def shape_outline(
    tag: str, own: Mapping[str, str], length: Lengths, warn: Callable[[str], None]
) -> tuple[Segment, ...]:
    """Each starts where SVG says, so that its dashes fall as they do in an editor."""
    if tag == "path":
        segments, whole = outline_of(own.get("d", ""))
        if not whole:
            warn("this path has a mistake in it, and is drawn only up to there.")
        return segments
    if tag == "line":
        return ("M", length("x1"), length("y1")), ("L", length("x2"), length("y2"))
    if tag in ("polyline", "polygon"):
        numbers = numbers_in(own.get("points", ""))
        if numbers and math.isnan(numbers[-1]):
            warn("these points have a mistake in them, and are drawn only up to there.")
            numbers.pop()
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        return trace(points, closed=tag == "polygon") if len(points) > 1 else ()
    rx, ry = (length("r"),) * 2 if tag == "circle" else (length("rx", -1), length("ry", -1))
    rx, ry = max(0, ry if rx < 0 else rx), max(0, rx if ry < 0 else ry)
    if tag == "rect":
        x, y, width, height = map(length, ("x", "y", "width", "height"))
        return _box(x, y, width, height, min(rx, width / 2), min(ry, height / 2))
    x, y = length("cx") - rx, length("cy") - ry
    curves = [each for each in _box(x, y, 2 * rx, 2 * ry, rx, ry) if each[0] == "C"]
    return (("M", x + 2 * rx, y + ry), *curves[1:], curves[0], ("Z",)) if curves else ()


def _box(
    left: float, top: float, width: float, height: float, rx: float, ry: float
) -> tuple[Segment, ...]:
    if width <= 0 or height <= 0:
        return ()
    if not (rx and ry):
        return trace(rectangle(width, height, (left, top)))
    right, bottom, kx, ky = left + width, top + height, rx * _BULGE, ry * _BULGE
    return (
        ("M", left + rx, top),
        ("L", right - rx, top),
        ("C", right - kx, top, right, top + ky, right, top + ry),
        ("L", right, bottom - ry),
        ("C", right, bottom - ky, right - kx, bottom, right - rx, bottom),
        ("L", left + rx, bottom),
        ("C", left + kx, bottom, left, bottom - ky, left, bottom - ry),
        ("L", left, top + ry),
        ("C", left, top + ky, left + kx, top, left + rx, top),
        ("Z",),
    )


def flattened(segments: Iterable[Segment]) -> Iterator[tuple[Point, bool]]:
    """Points along the outline, each with whether a subpath starts there."""
    at = start = 0.0, 0.0
    for segment in segments:
        points = list(points_of(segment)) or [start]
        if segment[0] == "C":
            for t in (step / _STEPS for step in range(1, _STEPS)):
                weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                pairs = list(zip(weights, (at, *points), strict=True))
                yield (sum(w * p[0] for w, p in pairs), sum(w * p[1] for w, p in pairs)), False
        at = points[-1]
        start = at if segment[0] == "M" else start
        yield at, segment[0] == "M"


@lru_cache(maxsize=1024)
def has_dot(segments: tuple[Segment, ...]) -> bool:
    """Whether any subpath has no length."""
    return any(len(set(outline)) == 1 for outline in subpaths(Path(segments)))


def extent(segments: Iterable[Segment]) -> Box:
    """The tight bounds, which objectBoundingBox units are of."""
    points: list[Point] = []
    for segment in segments:
        own = list(points_of(segment))
        if segment[0] == "C":
            left, top, right, bottom = calcCubicBounds(points[-1], *own)
            points += (left, top), (right, bottom)
        points += own[-1:]
    return bounds(points)


def turned_box(box: Box, matrix: Matrix) -> Box:
    return bounds(matrix.points(rectangle(box.width, box.height, (box.left, box.bottom))))


def union(boxes: Iterable[Box]) -> Box | None:
    corners = [corner for box in boxes for corner in ((box[0], box[1]), (box[2], box[3]))]
    return bounds(corners) if corners else None


def overlap(one: Box, other: Box) -> Box | None:
    shared = Box(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))
    return shared if shared.width > 0 and shared.height > 0 else None


def from_unit_square(box: Box) -> Matrix:
    return Matrix(box.width, 0, 0, box.height, box.left, box.bottom)
