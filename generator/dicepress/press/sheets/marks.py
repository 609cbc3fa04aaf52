"""A piece's art within its outline, and the lines that say where to cut and fold."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal, TypeAlias

from dicepress.press.drawing import BLACK, WHITE, Drawing, Group, Item, Path, trace
from dicepress.press.piece import Placement
from dicepress.press.sheets.layout import (
    LANE,
    Batch,
    Layout,
    bleed_of,
    box_of,
    is_disc,
    is_hexagon,
    is_rectangle,
)
from dicepress.shapes.packing import corners, grown, overlap
from dicepress.shapes.plane import Box, Matrix, Point, Polygon, bounds, disc, edges

Kind: TypeAlias = Literal["cut", "crop", "mountain", "valley", "mountain tick", "valley tick"]
Stroke: TypeAlias = tuple[Point, Point]

PENS: dict[Kind, tuple[float, tuple[float, ...]]] = {  # (width, dash)
    "cut": (0.2, ()),
    "crop": (0.12, ()),
    "mountain": (0.25, (3, 0.9, 0.5, 0.9)),
    "valley": (0.25, (1.4, 1.2)),
    # The same patterns, but closer, so that a short tick shows its kind.
    "mountain tick": (0.32, (1.5, 0.5, 0.4, 0.5)),
    "valley tick": (0.32, (0.95, 0.5)),
}
TICKS: dict[str, Kind] = {"mountain": "mountain tick", "valley": "valley tick"}
FAINT = "#a8a8a8"  # for lines on a back, which may be out of register and are not for cutting
HALO = 0.22  # the white on each side of a line that crosses art, so that it shows on any colour
TICK = 4.0
CLEAR = 0.2  # between a crop mark and the bleed
SURROUND = 1.4  # from a folding block to the cut round it: under half the gap between blocks


def pen(kind: Kind, strokes: Iterable[Stroke], colour: str = BLACK) -> Path:
    width, dash = PENS[kind]
    return Path(trace(*strokes, closed=False), stroke=colour, width=width, dash=dash)


def ruled(lines: Iterable[Iterable[Point]], width: float) -> Path:
    """Solid black lines."""
    return Path(trace(*lines, closed=False), stroke=BLACK, width=width)


def art_of(placement: Placement, bleed: float) -> Group:
    piece = placement.piece
    art = piece.front if placement.side == "front" or piece.back is None else piece.back
    bleed = bleed_of(piece, placement.side, bleed)
    clipped = _clipped(art, piece.outline, piece.holes, placement.side == "back", bleed)
    return Group((clipped,), placement.matrix)


@lru_cache(maxsize=512)
def _clipped(
    art: Drawing, outline: Polygon, holes: tuple[Polygon, ...], back: bool, bleed: float
) -> Drawing:
    clip = _clip_path(outline, holes, back, bleed)
    return Drawing(art.width, art.height, (Group((art,), clip=clip),))


@lru_cache(maxsize=512)
def _clip_path(outline: Polygon, holes: tuple[Polygon, ...], back: bool, bleed: float) -> Path:
    box = box_of(outline)
    rings: Sequence[Polygon] = (outline, *holes)
    if bleed and is_rectangle(outline) and not holes:
        rings = [corners(grown(box, bleed))]
    elif bleed and is_disc(outline) and not holes:
        rings = [disc(box.width + 2 * bleed, box.centre)]
    elif bleed:
        import shapely  # slow to load, and only this needs it

        wider = shapely.make_valid(shapely.Polygon(outline, holes)).buffer(bleed)
        parts = shapely.get_rings(shapely.get_parts(wider))
        rings = [tuple(ring.coords[:-1]) for ring in parts]
    if back:
        rings = [tuple((box.width - x, y) for x, y in ring) for ring in rings]
    return Path(trace(*rings), even_odd=True)


def strokes_of(layout: Layout, bleed: float) -> dict[Kind, list[Stroke]]:
    """Every straight line on a sheet's front but the outlines of shaped pieces, by kind."""
    found: dict[Kind, list[Stroke]] = {kind: [] for kind in PENS}
    for batch in layout.batches:
        if batch.straight:
            found["crop"] += _crop_marks(batch, bleed) if bleed else _hairlines(batch, layout)
        elif not bleed and all(f.piece.grid and is_hexagon(f.piece.outline) for f in batch.fronts):
            found["crop"] += _along_flats(batch.block.cells)
        if batch.block.axis:
            _add_fold(batch, layout, found)
        for front in batch.fronts:
            at, guides = front.matrix.point, front.piece.guides
            for fold in guides.ticks if guides else front.piece.folds:
                kind = TICKS[fold.kind] if guides else fold.kind
                found[kind].append((at(fold.start), at(fold.end)))
    return {kind: strokes for kind, strokes in found.items() if strokes}


def outlines_of(batches: Iterable[Batch], colour: str = BLACK, on_art: bool = False) -> list[Item]:
    """The cuts round shaped pieces and their holes, and on a front any labels beside them."""
    items: list[Item] = []
    for batch in batches:
        for front in batch.fronts:
            piece = front.piece
            rings = piece.holes + (() if batch.straight else (piece.outline,))
            if piece.guides and colour != FAINT:
                cut = _outlined_outside(rings, colour, on_art)
                items.append(Group((cut, piece.guides.labels), front.matrix))
            elif rings:
                items.append(Group((_outlined(rings, colour, on_art),), front.matrix))
    return items


@lru_cache(maxsize=512)
def _outlined(rings: tuple[Polygon, ...], colour: str, on_art: bool) -> Drawing:
    box = box_of(rings[-1])
    cut = Path(trace(*rings), stroke=colour, width=PENS["cut"][0], rounded=True)
    return Drawing(box.right, box.top, (_halo(cut), cut) if on_art else (cut,))


@lru_cache(maxsize=512)
def _outlined_outside(rings: tuple[Polygon, ...], colour: str, on_art: bool) -> Drawing:
    """The outer half of a line twice as wide, so that neither it nor its halo marks the piece."""
    box = box_of(rings[-1])
    cut = Path(trace(*rings), stroke=colour, width=2 * PENS["cut"][0], rounded=True)
    waste = Path(trace(corners(grown(box, 1)), *rings), even_odd=True)
    lines = Group((_halo(cut), cut) if on_art else (cut,), clip=waste)
    return Drawing(box.right, box.top, (lines,))


def drawn(strokes: dict[Kind, list[Stroke]], ink: str) -> Iterator[Path]:
    for kind, lines in strokes.items():
        path = pen(kind, lines)
        if path.dash and ink != "low":
            yield _halo(replace(path, dash=()) if kind in TICKS.values() else path)
        yield path


def _halo(line: Path) -> Path:
    return replace(line, stroke=WHITE, width=line.width + 2 * HALO)


def _hairlines(batch: Batch, layout: Layout) -> list[Stroke]:
    """Every card's edges, so that no cut removes the guide to a later one. Where there is room
    they run on beyond the block, since a hairline between two dark cards is hard to see."""
    block, room, taken = batch.block, batch.block.box, []
    if not batch.heading:  # else it has room of its own
        others = [other.block for other in layout.batches if other is not batch]
        taken += [grown(other.box, 2 * SURROUND) for other in others]
        taken += [other.heading for other in others]
        room = layout.frame.area
    mirror = block.mirror if block.axis else None
    return list(_edges_and_ticks(tuple(block.cells), mirror, room, tuple(taken)))


@lru_cache(maxsize=16)  # a deck's sheets are all alike but the last
def _edges_and_ticks(
    boxes: tuple[Box, ...], mirror: Matrix | None, room: Box, others: tuple[Box, ...]
) -> tuple[Stroke, ...]:
    cells = [_snapped(cell) for cell in boxes]
    sides = (sorted(side) for cell in cells for side in edges(corners(cell)))
    lines = dict.fromkeys((start, end) for start, end in sides)
    cards = bounds(corner for cell in cells for corner in corners(cell))
    taken = [cards, *others]
    if mirror:
        taken.append(bounds(mirror.points(corners(cards))))
    for cell in cells:
        for (x, y), (dx, dy) in _outwards(cell):
            end = _clamped(room, (x + dx * TICK, y + dy * TICK))
            if abs(end[0] - x) + abs(end[1] - y) > 2 * CLEAR:
                reach = grown(bounds([(x + dx * CLEAR, y + dy * CLEAR), end]), CLEAR / 2)
                if not any(overlap(reach, box) for box in taken):
                    lines[(x, y), end] = None
    return tuple(lines)


def _along_flats(cells: Sequence[Box]) -> list[Stroke]:
    """The straight cuts that part a block of hexagons into strips."""
    lines: dict[Stroke, None] = {}
    for cell in map(_snapped, cells):
        for side in edges(corners(cell))[cell.width < cell.height :: 2]:
            lines[min(side), max(side)] = None
    return list(lines)


def _crop_marks(batch: Batch, bleed: float) -> list[Stroke]:
    """Marks beside every corner of every card, so that each strip cut off keeps its own."""
    marks: dict[Stroke, None] = {}
    near, far = bleed + CLEAR, bleed + LANE - CLEAR
    for cell in batch.block.cells:
        for (x, y), (dx, dy) in _outwards(cell):
            start, end = sorted((round(x + dx * d, 4), round(y + dy * d, 4)) for d in (near, far))
            marks[start, end] = None
    return list(marks)


def _add_fold(batch: Batch, layout: Layout, found: dict[Kind, list[Stroke]]) -> None:
    """The one fold of a block, and any cut round it."""
    block, room = batch.block, layout.frame.area
    if layout.framed:
        room = bounds(_clamped(room, corner) for corner in corners(grown(block.box, SURROUND)))
        found["cut"] += edges(corners(room))
    x, y = block.box.centre
    upright = block.axis == "upright"
    crease = ((x, room.bottom), (x, room.top)) if upright else ((room.left, y), (room.right, y))
    found["mountain"].append(crease)


def _outwards(cell: Box) -> Iterator[tuple[Point, Point]]:
    """Each corner, with each of the two directions that extend its edges."""
    for x, dx in ((cell.left, -1), (cell.right, 1)):
        for y, dy in ((cell.bottom, -1), (cell.top, 1)):
            yield from (((x, y), (dx, 0)), ((x, y), (0, dy)))


def _snapped(cell: Box) -> Box:
    """So that neighbours' shared edges are equal, and drawn once."""
    return Box(*(round(edge, 4) for edge in cell))


def _clamped(box: Box, point: Point) -> Point:
    return min(max(point[0], box.left), box.right), min(max(point[1], box.bottom), box.top)
