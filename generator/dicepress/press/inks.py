"""Converts any art, including a user's, for printing in grey or in low ink.

Low ink pales every large area. Light marks on a dark background would then vanish, so they take
the background's colour (text and strokes) or an outline in it (shapes).
"""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from dicepress.press.colours import contrast, greyed, luminance, mixed, swatch_of
from dicepress.press.drawing import (
    BLACK,
    WHITE,
    Drawing,
    Group,
    Item,
    Path,
    Picture,
    Text,
    subpaths,
)
from dicepress.press.pictures import covered_parts, recoloured
from dicepress.shapes.packing import corners
from dicepress.shapes.plane import IDENTITY, Box, Matrix, Point, Polygon, area, bounds, edges, scale

STRENGTH = 0.3  # the share of its ink that a large area keeps
LARGE = 130  # mm²: more than the biggest pip
WIDE = 1.2  # mm: a stroke that counts as an area
BAND = 3  # mm: a light line this wide, such as a road, is outlined as a shape would be
OUTLINE = 0.2
VISIBLE = 2.5  # a mark with this much contrast against white is left as it is


@dataclass(frozen=True, slots=True, eq=False)
class Inked(Drawing):
    """Art that is converted already."""


class _Ground(NamedTuple):
    """A filled shape that later marks may lie on. `colour` is what it was, if it was paled."""

    box: Box
    outlines: tuple[Polygon, ...]
    colour: str | None


class Inker:
    """Converts items for one ink. A Drawing that repeats stays one object."""

    def __init__(self, ink: str) -> None:
        self._ink = ink
        self._greys: dict[Drawing, Drawing] = {}
        self._lows: dict[tuple[Drawing, float, str | None], tuple[Drawing, list[_Ground]]] = {}

    def __call__(self, item: Item) -> Item:
        if self._ink == "grey":
            return self._grey(item)
        if self._ink == "low":
            return self._low(item, IDENTITY, 1, [], None)
        return item

    def _grey(self, item: Item) -> Item:
        match item:
            case Path(fill=fill, stroke=stroke, gradient=gradient):
                gradient = gradient and gradient.recoloured(greyed)
                fill, stroke = fill and greyed(fill), stroke and greyed(stroke)
                return replace(item, fill=fill, stroke=stroke, gradient=gradient)
            case Text():
                return replace(item, fill=greyed(item.fill))
            case Picture():
                return replace(item, data=recoloured(item.data, True, 1))
            case Group():
                return replace(item, items=tuple(map(self._grey, item.items)))
            case Drawing():
                if item not in self._greys:
                    self._greys[item] = replace(item, items=tuple(map(self._grey, item.items)))
                return self._greys[item]

    def _low(
        self, item: Item, matrix: Matrix, zoom: float, grounds: list[_Ground], beneath: str | None
    ) -> Item:
        """`matrix` maps the item to the space of `grounds`; `zoom` scales that to the page."""
        size = zoom * math.sqrt(abs(matrix.determinant))
        match item:
            case Inked():
                return item
            case Path():
                outlines = tuple(map(matrix.points, subpaths(item)))
                if not outlines:
                    return item
                box = bounds(point for outline in outlines for point in outline)
                ground = _colour_at(outlines[0][0], grounds, beneath)
                largest = max(abs(area(outline)) for outline in outlines) * zoom**2
                large = largest >= LARGE and not item.vital
                if item.fill and item.opacity > 0.5:
                    grounds.append(_Ground(box, outlines, item.fill if large else None))
                return _low_path(item, large, size, ground)
            case Text(at=(x, y)):
                ground = _colour_at(matrix.point((x, y + item.size / 10)), grounds, beneath)
                return replace(item, fill=_legible(item.fill, ground))
            case Picture():
                if item.width * item.height * size**2 < LARGE:
                    return item
                to_grounds = scale(item.width, item.height).then(matrix)
                for part, colour in covered_parts(item.data):
                    outline = to_grounds.points(corners(part))
                    grounds.append(_Ground(bounds(outline), (outline,), colour))
                return replace(item, data=recoloured(item.data, False, STRENGTH))
            case Group():
                inner, first = item.matrix.then(matrix), len(grounds)
                items = tuple(self._low(one, inner, zoom, grounds, beneath) for one in item.items)
                if item.opacity <= 0.5 or item.blend not in ("", "normal"):
                    del grounds[first:]  # what lies under it still shows
                if item.clip and item.clip.segments:
                    seen = bounds(inner.points(p for o in subpaths(item.clip) for p in o))
                    grounds[first:] = [
                        g._replace(box=_intersection(g.box, seen)) for g in grounds[first:]
                    ]
                return replace(item, items=items)
            case Drawing():
                ground = _colour_at(
                    matrix.point((item.width / 2, item.height / 2)), grounds, beneath
                )
                size = round(size, 3)
                key = item, size, ground
                if key not in self._lows:
                    own: list[_Ground] = []
                    items = tuple(self._low(one, IDENTITY, size, own, ground) for one in item.items)
                    self._lows[key] = replace(item, items=items), own
                drawing, own = self._lows[key]
                grounds += (_transformed(one, matrix) for one in own)
                return drawing


def _low_path(path: Path, large: bool, size: float, ground: str | None) -> Item:
    fill, stroke, width, gradient = path.fill, path.stroke, path.width, path.gradient
    if stroke:
        legible = _legible(stroke, ground)
        if not fill and legible != stroke and width * size >= BAND:
            band = _low_path(path, large, size, None)
            edge = replace(path, stroke=legible, width=width + 2 * OUTLINE / size)
            return Group((edge, band)) if path.opacity == 1 else band  # else the edge shows through
        stroke = _paled(stroke) if width * size >= WIDE and large and legible == stroke else legible
    elif fill and ground and size and _legible(fill, ground) != fill:
        stroke, width = _legible(fill, ground), OUTLINE / size
    if fill and large:
        fill, gradient = _paled(fill), gradient and gradient.recoloured(_paled)
    return replace(path, fill=fill, stroke=stroke, width=width, gradient=gradient)


def _paled(colour: str) -> str:
    return mixed(WHITE, colour, STRENGTH)


def _legible(colour: str, ground: str | None) -> str:
    """A mark's colour once its ground has been paled."""
    if ground is None or contrast(colour, WHITE) >= VISIBLE or contrast(ground, WHITE) < 1.6:
        return colour
    darker = mixed(swatch_of(ground, "low").line, BLACK, 0.3)
    return darker if luminance(colour) > luminance(ground) else colour


def _colour_at(point: Point, grounds: list[_Ground], beneath: str | None) -> str | None:
    x, y = point
    for (left, bottom, right, top), outlines, colour in reversed(grounds):
        if left <= x <= right and bottom <= y <= top:
            crossings = sum(
                (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
                for outline in outlines
                for (x1, y1), (x2, y2) in edges(outline)
            )
            if crossings % 2:
                return colour
    return beneath


def _intersection(one: Box, other: Box) -> Box:
    return Box(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


def _transformed(ground: _Ground, matrix: Matrix) -> _Ground:
    box = ground.box
    if box.width < 0 or box.height < 0:  # clipped away
        return ground
    box = bounds(matrix.points(corners(box)))
    return _Ground(box, tuple(map(matrix.points, ground.outlines)), ground.colour)
