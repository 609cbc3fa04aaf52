"""How much work pieces are, and about how long they take. The rates are estimates, never timed."""

import math
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from dicepress.press.piece import Piece, Placement
from dicepress.press.sheets.layout import box_of, is_rectangle
from dicepress.shapes.plane import Point, Polygon, bounds, edges, slope

LONG_CUT = 40.0  # millimetres: along a shorter edge of a shaped piece, scissors never get going


class Rates(NamedTuple):
    """Minutes, for a careful adult with scissors. "Play tonight" and docs/card-models.md say so."""

    start: float = 5  # to set out the tools
    straight: float = 4  # a metre
    fiddly: float = 10  # a metre of curves or short edges: most of a minute for a 25 mm disc
    fold: float = 0.5  # to score and crease it
    joint: float = 3  # to read its step, try it dry, glue it and press it
    held: float = 5  # a joint with nothing to be pressed against, which is held until it grips
    drying: float = 15  # once, if anything is glued


RATES = Rates()


class Work(NamedTuple):
    pieces: int = 0
    straight: float = 0  # metres of cutting
    fiddly: float = 0
    folds: int = 0
    joints: int = 0
    held: int = 0  # joints too, but slower ones
    taped: int = 0  # those of the `joints` that need no drying

    @property
    def labour(self) -> float:
        """In minutes, without setting out or drying."""
        cutting = RATES.straight * self.straight + RATES.fiddly * self.fiddly
        gluing = RATES.joint * self.joints + RATES.held * self.held
        return cutting + RATES.fold * self.folds + gluing

    @property
    def minutes(self) -> int:
        """From start to finish, rounded up."""
        drying = RATES.drying if self.joints > self.taped or self.held else 0
        return rounded_up(RATES.start + self.labour + drying) if self.pieces else 0


class Cutout(NamedTuple):
    """A piece where it lies on a sheet."""

    id: str
    work: Work  # all but what it may share with its neighbours:
    cuts: tuple[tuple[Point, Point], ...] = ()  # a rectangle's sides
    fold: tuple[float, ...] = ()  # names the fold that brings its back behind it


def rounded_up(minutes: float) -> int:
    """To five minutes, or past an hour to a quarter, or past four hours to a whole one."""
    step = 5 if minutes <= 60 else 15 if minutes <= 240 else 60
    return step * math.ceil(round(minutes / step, 6))


def total(works: Iterable[Work]) -> Work:
    """Lengths go up to a tenth of a metre, so that the printed figures give the printed time."""
    summed = Work(*map(sum, zip(Work(), *works, strict=True)))
    straight, fiddly = (math.ceil(round(10 * m, 3)) / 10 for m in (summed.straight, summed.fiddly))
    return summed._replace(straight=straight, fiddly=fiddly)


def work_of(piece: Piece) -> Work:
    """A piece on its own. Zero for a template, which is traced and not cut."""
    if piece.traced:
        return Work()
    straight, fiddly = map(sum, zip(*map(_cutting, (piece.outline, *piece.holes)), strict=True))
    held = len(piece.tabs) * piece.held
    joints = piece.patches + piece.taped + len(piece.tabs) - held
    return Work(1, straight, fiddly, len(piece.folds), joints, held, piece.taped)


def minutes_for(pieces: Iterable[Piece]) -> int:
    return total(map(work_of, pieces)).minutes


def cutouts_of(placements: Sequence[Placement]) -> tuple[Cutout, ...]:
    """The fronts on one sheet. A back on the same page is folded behind its front."""
    backs = {each.piece.id: each for each in placements if each.side == "back"}
    fronts = (each for each in placements if each.side == "front")
    return tuple(_cutout(front, backs.get(front.piece.id)) for front in fronts)


def work_on(sheets: Iterable[Sequence[Cutout]], wanted: Collection[str]) -> Work:
    """The work of making the `wanted` pieces. A cut or a fold that they share counts once."""
    works = []
    for cutouts in sheets:
        own = [each for each in cutouts if each.id in wanted]
        cuts = sorted({cut for each in own for cut in each.cuts})
        folds = len({each.fold for each in own if each.fold})  # each is glued, too
        works += [each.work for each in own]
        works.append(Work(0, sum(math.dist(*cut) for cut in cuts) / 1000, 0, folds, folds))
    return total(works)


def _cutout(front: Placement, back: Placement | None) -> Cutout:
    piece, work = front.piece, work_of(front.piece)
    cuts: tuple[tuple[Point, Point], ...] = ()
    if work.pieces and is_rectangle(piece.outline):
        corners = tuple((round(x, 2), round(y, 2)) for x, y in front.outline)
        cuts = tuple((min(edge), max(edge)) for edge in edges(corners))
        work = work._replace(straight=work.straight - _cutting(piece.outline)[0])
    if back is None:
        return Cutout(piece.id, work, cuts)
    (x, y), (far_x, far_y) = bounds(front.outline).centre, bounds(back.outline).centre
    line = (0, x + far_x) if abs(y - far_y) < abs(x - far_x) else (1, y + far_y)
    size = box_of(piece.outline)  # pieces of another size are in another block
    return Cutout(piece.id, work, cuts, tuple(round(n, 1) for n in (*line, *size)))


@lru_cache(maxsize=1024)
def _cutting(outline: Polygon) -> tuple[float, float]:
    """The metres that are straight, and those that are fiddly."""
    in_line = groupby(edges(outline), lambda edge: round(slope(*edge), 1))
    lengths = [sum(math.dist(*edge) for edge in run) for _, run in in_line]
    least = 0 if is_rectangle(outline) else LONG_CUT
    straight = sum(length for length in lengths if length >= least)
    return straight / 1000, (sum(lengths) - straight) / 1000
