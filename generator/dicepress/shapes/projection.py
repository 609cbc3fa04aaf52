"""Parallel projection of solids, and depth sorting for the painter's algorithm."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.shapes.plane import Matrix, Point, Polygon, area, bounds, centre_of, edges
from dicepress.shapes.space import UP, Frame, Vector, cross, dot, unit

_SLIVER = 0.02  # mm²: polygons that overlap by less are only touching


class Camera(NamedTuple):
    """A parallel projection. Lengths across the line of sight stay true."""

    right: Vector
    up: Vector
    towards: Vector  # from the model to the viewer

    def point(self, point: Vector) -> Point:
        return dot(point, self.right), dot(point, self.up)

    def matrix(self, frame: Frame) -> Matrix:
        """Takes what is printed on a panel to the picture."""
        return Matrix(*self.point(frame.across), *self.point(frame.up), *self.point(frame.origin))

    def facing(self, frame: Frame) -> float:
        """1 when the printed side faces the viewer, 0 edge on, and below 0 for the back."""
        return dot(frame.normal, self.towards)

    def depths(self, frame: Frame) -> Vector:
        """(a, b, c), such that the plane lies ax + by + c towards the viewer at (x, y)."""
        normal, facing = frame.normal, self.facing(frame)
        return (
            -dot(normal, self.right) / facing,
            -dot(normal, self.up) / facing,
            dot(normal, frame.origin) / facing,
        )


def aimed(towards: Vector, up: Vector = UP) -> Camera:
    """From far off in the direction `towards`, with `up` upright in the picture."""
    right = unit(cross(up, towards))
    return Camera(right, cross(unit(towards), right), unit(towards))


def camera(bearing: float, elevation: float) -> Camera:
    """Looking in from a bearing (0 is from +x, anticlockwise), `elevation` degrees above level."""
    turn = math.radians(bearing)
    return aimed((math.cos(turn), math.sin(turn), math.tan(math.radians(elevation))))


@dataclass(frozen=True, slots=True)
class Silhouette:
    """A convex outline in the picture. At each point it lies on the farthest of its planes."""

    outline: Polygon
    planes: tuple[Vector, ...]  # as `Camera.depths` gives them

    def nearness(self, point: Point) -> float:
        return min(a * point[0] + b * point[1] + c for a, b, c in self.planes)


def painting_order(shapes: Sequence[Silhouette]) -> list[int]:
    """Indices, so that each shape comes after all that it hides. Shapes must not intersect."""
    outlines = [s.outline if area(s.outline) > 0 else s.outline[::-1] for s in shapes]
    boxes = [bounds(outline) for outline in outlines]
    sides = [edges(outline) for outline in outlines]
    hides: dict[int, dict[int, float]] = {index: {} for index in range(len(shapes))}
    for i, (left, bottom, right, top) in enumerate(boxes):
        for j, other in enumerate(boxes[:i]):
            if left >= other[2] or right <= other[0] or bottom >= other[3] or top <= other[1]:
                continue
            simpler, fuller = (i, j) if len(sides[i]) < len(sides[j]) else (j, i)
            shared = _clipped(outlines[fuller], sides[simpler])
            if (size := area(shared)) > _SLIVER:
                at = centre_of(shared)
                near, far = (i, j) if shapes[i].nearness(at) > shapes[j].nearness(at) else (j, i)
                hides[near][far] = size
    return _farthest_first(hides)


def _farthest_first(hides: dict[int, dict[int, float]]) -> list[int]:
    """`hides` gives the area that each shape hides of each other one, and is emptied."""
    order: list[int] = []
    while hides:
        ready = [index for index, hidden in hides.items() if not hidden]
        # Shapes can hide one another in a cycle. Break it at the smallest overlap.
        ready = ready or [min(hides, key=lambda index: sum(hides[index].values()))]
        order += ready
        for index in ready:
            del hides[index]
            for hidden in hides.values():
                hidden.pop(index, None)
    return order


def hull(points: Iterable[Point]) -> Polygon:
    """The convex hull, anticlockwise (Andrew's monotone chain)."""

    def half(run: Iterable[Point]) -> list[Point]:
        chain: list[Point] = []
        for x, y in run:
            while len(chain) > 1:
                (x1, y1), (x2, y2) = chain[-2:]
                if (x2 - x1) * (y - y1) > (y2 - y1) * (x - x1):  # a left turn
                    break
                chain.pop()
            chain.append((x, y))
        return chain[:-1]

    ordered = sorted(points)
    return (*half(ordered), *half(reversed(ordered)))


def _clipped(polygon: Polygon, window: Sequence[tuple[Point, Point]]) -> Polygon:
    """The part of a convex outline that lies inside another (Sutherland–Hodgman)."""
    points: Sequence[Point] = polygon
    for (x1, y1), (x2, y2) in window:
        dx, dy = x2 - x1, y2 - y1
        kept: list[Point] = []
        px, py = points[-1]
        before = dx * (py - y1) - dy * (px - x1)
        for x, y in points:
            inside = dx * (y - y1) - dy * (x - x1)
            if (inside > 0.0) != (before > 0.0):  # floats: comparing with an int is slower
                share = before / (before - inside)
                kept.append((px + share * (x - px), py + share * (y - py)))
            if inside > 0.0:
                kept.append((x, y))
            px, py, before = x, y, inside
        if not kept:
            return ()
        points = kept
    return tuple(points)
