"""Where each piece lies on which sheet, and what room that leaves for the legend."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from dicepress.press.piece import Piece, Placement
from dicepress.print_options import MARGIN, PrintOptions
from dicepress.shapes.packing import Block, Cells, grown, pack, pack_one, tightest
from dicepress.shapes.plane import IDENTITY, Box, Matrix, Polygon, area, bounds, edges, scale, shift

LANE = 2.4  # between two cards' bleeds, for their crop marks
SCISSORS = 2.0  # between pieces in a grid that cannot share a cut
FOLD_CLEARANCE = 2.0  # from a piece to the fold, so that the crease is trimmed away
OVERPRINT = 0.9  # minimum bleed on a round counter's back, to hide misregistration
HEADING = (28.0, 6.5)  # a heading's minimum width, and its height with the space above
UNDER_HEADING = 2.5  # padding round a block with a heading, for its cut lines to extend into
SMALL = 30  # pieces up to this size are always laid out in rows
# The legend's depth and its distance from the pieces. Nine poker cards just fit beside these:
# above the foot of A4, and to the left of the side of Letter.
FOOT, SIDE, SLIM = (15.0, 2.5), (11.5, 1.2), (2.4, 0.5)

Measure: TypeAlias = Callable[[str], float]  # the width to keep for a heading


@dataclass(frozen=True, slots=True)
class Frame:
    """A page divided between pieces and legend."""

    area: Box
    strip: Box


@dataclass(frozen=True, slots=True)
class Batch:
    """The pieces in one block."""

    block: Block
    fronts: tuple[Placement, ...]
    straight: bool  # rectangles in a grid, which take hairlines and crop marks

    @property
    def heading(self) -> str:
        return self.fronts[0].piece.heading


@dataclass(frozen=True, slots=True)
class Layout:
    frame: Frame
    batches: tuple[Batch, ...]

    @property
    def pieces(self) -> list[Piece]:
        return [front.piece for batch in self.batches for front in batch.fronts]

    @property
    def framed(self) -> bool:
        """Whether a folding block gets a cut round it: if it has neighbours or much spare card."""
        block, room = self.batches[0].block.box, self.frame.area
        return len(self.batches) > 1 or block.height < room.height / 4


@dataclass(frozen=True, slots=True)
class Run:
    """Pieces of one size, which are laid out together."""

    pieces: Sequence[Piece]
    cells: Cells
    straight: bool


def lay_out(
    pieces: Sequence[Piece], options: PrintOptions, measure: Measure | None = None, enough: int = 0
) -> list[Layout]:
    """The sheets for pieces of one stock, which have passed `require_room`."""
    frames = frames_for(options)
    runs = list(runs_of(pieces, options, measure))
    by_area = {frame.area: frame for frame in frames}
    foot, side, *slim = by_area  # the slim frames have no room for a ruler
    sheets = pack([run.cells for run in runs], [foot, side], slim, enough)
    return [
        Layout(by_area[used], tuple(_batch(runs[b.source], b) for b in blocks))
        for used, blocks in sheets
    ]


def on_one_sheet(pieces: Sequence[Piece], options: PrintOptions, measure: Measure) -> Layout | None:
    """With a full legend, or else None."""
    by_area = {frame.area: frame for frame in frames_for(options)[:2]}
    runs = list(runs_of(pieces, options, measure))
    if not (found := pack_one(tuple(run.cells for run in runs), tuple(by_area))):
        return None
    return Layout(by_area[found[0]], tuple(_batch(runs[b.source], b) for b in found[1]))


def behind(front: Placement, mirror: Matrix) -> Placement:
    """The back of a piece, where `mirror` takes each point of the front to the point behind it."""
    turned_over = scale(-1, 1).then(shift(box_of(front.piece.outline).width, 0))
    matrix = turned_over.then(front.matrix).then(mirror)
    return Placement(front.piece, "back", matrix, mirror.points(front.outline))


@lru_cache(maxsize=1024)
def box_of(outline: Polygon) -> Box:
    return bounds(outline)


@lru_cache(maxsize=1024)
def is_rectangle(outline: Polygon) -> bool:
    box = box_of(outline)
    return abs(abs(area(outline)) - box.width * box.height) < 1e-6


@lru_cache(maxsize=1024)
def is_disc(outline: Polygon) -> bool:
    box = box_of(outline)
    radii = [math.dist(point, box.centre) for point in outline]
    return len(outline) >= 32 and max(radii) - min(radii) < 0.01


@lru_cache(maxsize=1024)
def is_hexagon(outline: Polygon) -> bool:
    """A regular one."""
    centre = box_of(outline).centre
    lengths = [math.dist(a, b) for a, c in edges(outline) for b in (c, centre)]
    return len(outline) == 6 and max(lengths) - min(lengths) < 0.01


def bleed_of(piece: Piece, side: str, bleed: float) -> float:
    counter = piece.grid or box_of(piece.outline).width <= SMALL
    overprinted = side == "back" and piece.back and counter and is_disc(piece.outline)
    return max(bleed, OVERPRINT) if overprinted else bleed


def frames_for(options: PrintOptions) -> list[Frame]:
    """Best first: the legend at the foot or the side, and then a slim caption at either."""
    whole = grown(Box(0, 0, *options.page), -MARGIN)

    def foot(depth: float, clear: float) -> Frame:
        top = whole.bottom + depth
        return Frame(whole._replace(bottom=top + clear), whole._replace(top=top))

    def side(depth: float, clear: float) -> Frame:
        left = whole.right - depth
        return Frame(whole._replace(right=left - clear), whole._replace(left=left))

    return [foot(*FOOT), side(*SIDE), foot(*SLIM), side(*SLIM)]


def runs_of(
    pieces: Sequence[Piece], options: PrintOptions, measure: Measure | None = None
) -> Iterator[Run]:
    alike: dict[tuple[float, float, bool, bool, str, int], list[Piece]] = {}
    for n, piece in enumerate(pieces):
        box = _laid_box(piece.outline, piece.grid)
        folded = piece.back is not None and options.sides == "fold"
        together = piece.grid or folded or max(box.width, box.height) <= SMALL
        straight = piece.grid and is_rectangle(piece.outline)
        size = round(box.width, 6), round(box.height, 6)
        key = *size, folded, straight, piece.heading, -1 if together else n
        alike.setdefault(key, []).append(piece)
    for (width, height, folded, straight, heading, _), run in alike.items():
        bleed = 0 if run[0].traced else options.bleed
        if straight and bleed:
            gap, pad, fold = 2 * bleed + LANE, bleed + LANE, bleed + LANE / 2
        else:
            # Hexagons that touch share the cuts between their rows, and those through each corner.
            touch = straight or (not bleed and run[0].grid and is_hexagon(run[0].outline))
            gap, fold = 0 if touch else 2 * bleed + SCISSORS, bleed + FOLD_CLEARANCE
            pad = max(max(bleed_of(piece, "back", bleed), piece.margin) for piece in run)
        cells = Cells(len(run), width, height, gap, pad, fold if folded else None)
        if heading:
            room = (measure(heading), HEADING[1]) if measure else HEADING
            cells = cells._replace(pad=max(pad, UNDER_HEADING), heading=room)
        yield Run(run, cells, straight)


def _rotation(outline: Polygon, grid: bool) -> Matrix:
    return IDENTITY if grid or is_disc(outline) else tightest(outline)


@lru_cache(maxsize=1024)
def _laid_box(outline: Polygon, grid: bool) -> Box:
    return bounds(_rotation(outline, grid).points(outline))


def _batch(run: Run, block: Block) -> Batch:
    fronts = []
    for piece, cell in zip(run.pieces[block.first :], block.cells, strict=False):
        on_its_side = Matrix(0, 1, -1, 0, cell.right, cell.bottom)
        to_cell = on_its_side if block.turned else shift(cell.left, cell.bottom)
        matrix = _rotation(piece.outline, piece.grid).then(to_cell)
        fronts.append(Placement(piece, "front", matrix, matrix.points(piece.outline)))
    return Batch(block, tuple(fronts), run.straight)
