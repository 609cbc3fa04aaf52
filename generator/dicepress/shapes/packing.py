"""Rectangles packed on to as few sheets as possible, singly or in rows and columns.

The method is MaxRects (Jylänki, 2010): each sheet keeps its largest free rectangles. Several
orders are tried, and the first that needs the fewest sheets wins.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from dicepress.shapes.plane import IDENTITY, Box, Matrix, Point, Polygon, bounds, edges, shift, turn

APART = 3.0  # between blocks
SLACK = 1e-6
MANY = 30
WORTH_TILTING = 0.93  # the share of its bounding box that a piece must shrink to

Axis: TypeAlias = Literal["upright", "level"]


class Cells(NamedTuple):
    """Equal rectangles that go in rows and columns, in one block on each sheet."""

    number: int
    width: float
    height: float
    gap: float = 0  # between cells
    pad: float = 0  # around the block
    fold: float | None = None  # from the cells to a line, beyond which their mirror image lies
    heading: Point = (0, 0)  # the minimum width and the height of a caption above the block


class _Shape(NamedTuple):
    number: int
    columns: int
    turned: bool
    axis: Axis | None
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Block:
    source: int  # which of the Cells given
    first: int  # how many of them lie on earlier sheets
    box: Box
    cells: tuple[Box, ...]  # in reading order
    turned: bool  # each cell is on its side
    axis: Axis | None  # the fold runs through the middle of the box
    heading: Box  # just above the box

    @property
    def mirror(self) -> Matrix:
        x, y = self.box.centre
        return Matrix(a=-1, e=2 * x) if self.axis == "upright" else Matrix(d=-1, f=2 * y)


_Rule: TypeAlias = Callable[[_Shape, Box], tuple[float, ...]]

_ORDERS: tuple[Callable[[Cells], float], ...] = (
    lambda cells: cells.width * cells.height,
    lambda cells: max(cells.width, cells.height),
    lambda cells: min(cells.width, cells.height),
)
_RULES: tuple[_Rule, ...] = (
    lambda s, free: (s.turned, -free.top, free.left),  # upright, in reading order
    lambda s, free: (min(free.width - s.width, free.height - s.height),),  # best short side fit
    lambda s, free: (s.height - free.top, free.left),  # topmost
)


def grown(box: Box, by: float) -> Box:
    return Box(box.left - by, box.bottom - by, box.right + by, box.top + by)


def corners(box: Box) -> Polygon:
    left, bottom, right, top = box
    return (left, bottom), (right, bottom), (right, top), (left, top)


def overlap(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top


def holds(a: Box, b: Box) -> bool:
    return a.left <= b.left and b.right <= a.right and a.bottom <= b.bottom and b.top <= a.top


@lru_cache(maxsize=1024)
def tightest(outline: Polygon) -> Matrix:
    """The rotation on to an edge that most shrinks the bounding box, if it shrinks it enough."""
    slopes = (math.atan2(y2 - y1, x2 - x1) for (x1, y1), (x2, y2) in edges(outline))
    angles = sorted({round(-math.degrees(slope), 6) % 90 for slope in slopes})
    upright = bounds(outline)
    least, best = WORTH_TILTING * upright.width * upright.height, IDENTITY
    for angle in angles[:: 1 + len(angles) // 24]:
        box = bounds(turn(angle).points(outline))
        if box.width * box.height < least - SLACK:
            least, best = box.width * box.height, turn(angle).then(shift(-box.left, -box.bottom))
    return best


def fits(cells: Cells, area: Box) -> bool:
    """Whether one cell can lie in the area."""
    return any(_shapes(cells, 1, area))


def pack(
    items: Sequence[Cells], areas: Sequence[Box], last_resorts: Sequence[Box] = (), enough: int = 0
) -> list[tuple[Box, list[Block]]]:
    """Each sheet's area and blocks. Every item must fit some area.

    The areas are the ways to use a sheet, best first, and share their top left corner.
    A sheet takes one of the last resorts only for an item that fits nothing else.
    Given `enough`, the search ends at so many sheets, and is short if there are many items.
    """
    if not items:
        return []
    fewest, several = max(enough, fewest_sheets(items, areas)), len(items) > 1
    thorough = several and not (enough and len(items) > MANY)
    plans = product(
        (False, True) if several and any(cells.number > 1 for cells in items) else (False,),
        [*([area] for area in areas), areas],
        _RULES if thorough else _RULES[:1],
        _ORDERS if thorough else _ORDERS[:1],
    )
    best: list[_Sheet] = []
    for scatter, choice, rule, order in plans:
        queue = sorted(enumerate(items), key=lambda item: -order(item[1]))
        sheets = _first_fit(queue, choice, [*areas, *last_resorts], rule, scatter)
        if not best or _cost(sheets, several) < _cost(best, several):
            best = sheets
        if several and len(best) <= fewest:
            break
    return [sheet.finished(items) for sheet in best]


@lru_cache(maxsize=1024)
def pack_one(items: tuple[Cells, ...], areas: tuple[Box, ...]) -> tuple[Box, list[Block]] | None:
    """All the items on a single sheet, if they fit: upright and in their order, where they can."""
    given = list(enumerate(items))
    queues = [given, *(sorted(given, key=lambda item: -order(item[1])) for order in _ORDERS)]
    roomy = [area for area in areas if _covered(items) <= area.width * area.height + SLACK]
    for rule, area, queue in product(_RULES, roomy, dict.fromkeys(map(tuple, queues))):
        sheet = _Sheet([area])
        for source, cells in queue:
            spots = [s for s in sheet.spots(cells, cells.number) if s[0].number == cells.number]
            if not spots:
                break
            sheet.add(source, 0, *min(spots, key=lambda spot: rule(*spot)))
        else:
            return sheet.finished(items)
    return None


def fewest_sheets(items: Sequence[Cells], areas: Sequence[Box]) -> int:
    """No packing can take fewer."""
    return math.ceil(_covered(items) / max(area.width * area.height for area in areas) - SLACK)


def _covered(items: Sequence[Cells]) -> float:
    return sum(c.number * c.width * c.height * (1 if c.fold is None else 2) for c in items)


class _Placed(NamedTuple):
    source: int
    first: int
    shape: _Shape
    box: Box


class _Sheet:
    """Tracks the free rectangles of every area that still contains all the placed blocks."""

    def __init__(self, areas: Sequence[Box]) -> None:
        self.placed: list[_Placed] = []
        self.free = {area: [area] for area in areas}

    @property
    def area(self) -> Box:
        return next(iter(self.free))

    def spots(self, cells: Cells, wanted: int) -> list[tuple[_Shape, Box]]:
        rooms = dict.fromkeys(room for free in self.free.values() for room in free)
        return [(shape, room) for room in rooms for shape in _shapes(cells, wanted, room)]

    def add(self, source: int, first: int, shape: _Shape, room: Box) -> None:
        """In the top left corner of the room."""
        box = Box(room.left, room.top - shape.height, room.left + shape.width, room.top)
        self.placed.append(_Placed(source, first, shape, box))
        self.free = {
            area: _split_free(free, box)
            for area, free in self.free.items()
            if holds(grown(area, 10 * SLACK), box)
        }

    def finished(self, items: Sequence[Cells]) -> tuple[Box, list[Block]]:
        return self.area, _centred([_block(p, items[p.source]) for p in self.placed], self.area)


def _cost(sheets: Sequence[_Sheet], several: bool) -> tuple[int, int]:
    """Fewest sheets first; then, for a single item, the most cells on the first sheet."""
    return len(sheets), 0 if several else -sheets[0].placed[0].shape.number


def _first_fit(
    queue: Sequence[tuple[int, Cells]],
    areas: Sequence[Box],
    all_areas: Sequence[Box],
    rule: _Rule,
    scatter: bool,
) -> list[_Sheet]:
    """Without `scatter`, an item goes on a partly filled sheet only if the rest of it fits."""
    sheets: list[_Sheet] = []
    full_before: dict[Cells, int] = {}  # sheets only fill, so an equal item skips the earlier ones
    for source, cells in queue:
        left, n = cells.number, full_before.get(cells, 0)
        while left:
            if n == len(sheets):
                usable = [area for area in areas if fits(cells, area)]
                sheets.append(_Sheet(usable or [next(a for a in all_areas if fits(cells, a))]))
            sheet = sheets[n]
            spots = sheet.spots(cells, left)
            if sheet.placed and not scatter:
                spots = [spot for spot in spots if spot[0].number == left]
            if spots:
                shape, room = min(spots, key=lambda spot: (-spot[0].number, rule(*spot)))
                sheet.add(source, cells.number - left, shape, room)
                if left == cells.number:
                    full_before[cells] = n
                left -= shape.number
            n += 1
    return sheets


def _shapes(cells: Cells, wanted: int, room: Box) -> Iterator[_Shape]:
    """Each orientation of the block that fits `room`, with as many of `wanted` cells as fit."""
    axes: tuple[Axis | None, ...] = (None,) if cells.fold is None else ("upright", "level")
    least_width, headroom = cells.heading
    if room.width < least_width:
        return
    for turned, axis in product((False, True), axes):
        width, height = (cells.height, cells.width) if turned else (cells.width, cells.height)
        columns = _how_many(cells, width, room.width, axis == "upright")
        rows = _how_many(cells, height, room.height - headroom, axis == "level")
        if columns > 0 and rows > 0:
            number = min(wanted, columns * rows)
            rows = math.ceil(number / columns)
            columns = math.ceil(number / rows)
            across = _span(cells, width, columns, axis == "upright")
            down = _span(cells, height, rows, axis == "level")
            yield _Shape(number, columns, turned, axis, max(across, least_width), down + headroom)


def _how_many(cells: Cells, size: float, room: float, folded: bool) -> int:
    usable = room / 2 - cells.pad - (cells.fold or 0) if folded else room - 2 * cells.pad
    return math.floor((usable + cells.gap + SLACK) / (size + cells.gap))


def _span(cells: Cells, size: float, number: int, folded: bool) -> float:
    run = number * (size + cells.gap) - cells.gap
    return 2 * (cells.pad + run + (cells.fold or 0)) if folded else run + 2 * cells.pad


def _split_free(free: list[Box], used: Box) -> list[Box]:
    """The maximal free rectangles that remain once `used` is taken."""
    left, bottom, right, top = grown(used, APART)
    near = grown(used, APART - SLACK)
    kept, parts = [], []
    for box in free:
        if not overlap(box, near):
            kept.append(box)
            continue
        beside = (
            Box(box.left, box.bottom, left, box.top),
            Box(right, box.bottom, box.right, box.top),
            Box(box.left, box.bottom, box.right, bottom),
            Box(box.left, top, box.right, box.top),
        )
        parts += [part for part in beside if part.width > SLACK and part.height > SLACK]
    for part in sorted(parts, key=lambda box: -box.width * box.height):
        if not any(holds(other, part) for other in kept):
            kept.append(part)
    return kept


def _block(placed: _Placed, cells: Cells) -> Block:
    source, first, shape, room = placed
    width, height = (cells.height, cells.width) if shape.turned else (cells.width, cells.height)
    across = _span(cells, width, shape.columns, shape.axis == "upright")
    box = room._replace(right=room.left + across, top=room.top - cells.heading[1])
    top_lefts = (
        (
            box.left + cells.pad + n % shape.columns * (width + cells.gap),
            box.top - cells.pad - n // shape.columns * (height + cells.gap),
        )
        for n in range(shape.number)
    )
    boxes = tuple(Box(x, y - height, x + width, y) for x, y in top_lefts)
    return Block(source, first, box, boxes, shape.turned, shape.axis, room._replace(bottom=box.top))


def _centred(blocks: Sequence[Block], area: Box) -> list[Block]:
    """Centred across the area, and a little down from its top if there is room."""
    used = bounds(corner for b in blocks for box in (b.box, b.heading) for corner in corners(box))
    dx = area.centre[0] - used.centre[0]
    dy = area.top - used.top - min(2 * APART, (area.height - used.height) / 2)

    def moved(box: Box) -> Box:
        return Box(box.left + dx, box.bottom + dy, box.right + dx, box.top + dy)

    return [
        replace(b, box=moved(b.box), cells=tuple(map(moved, b.cells)), heading=moved(b.heading))
        for b in blocks
    ]
