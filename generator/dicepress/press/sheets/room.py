"""Whether pieces fit the paper and, if not, what would make them all fit."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from dicepress.errors import InputError, one_of
from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import frames_for, runs_of
from dicepress.print_options import CHOICES, PAPERS, PrintOptions
from dicepress.shapes.packing import fits


class TooLargeError(InputError):
    """Its advice holds only for the pieces that `require_room` was given."""


def require_room(pieces: Iterable[Piece], options: PrintOptions) -> None:
    """Refuses the piece that is hardest to fit, and offers only options that fit every piece."""
    kinds: dict[object, Piece] = {}
    for piece in pieces:
        kind = piece.outline, piece.back is None, piece.grid, piece.heading, piece.traced
        kinds.setdefault(kind, piece)
    shapes = list(kinds.values())
    if not _misfits(shapes, options):
        return

    def failing(tenths: int) -> list[Piece]:
        return _misfits(shapes, replace(options, bleed=min(tenths / 10, options.bleed)))

    # The least bleed that fails, in tenths of a millimetre.
    least = bisect_left(range(math.ceil(10 * options.bleed)), True, key=lambda n: bool(failing(n)))
    worst = failing(least)[0]
    cures = [f"use --bleed {(least - 1) / 10:g} (the most that fits every piece)"] if least else []
    cures += [*_other_options(shapes, options), *filter(None, [worst.shrink])]
    advice = ", or ".join(cures)
    raise TooLargeError(
        f"{_sizes(worst, options)} {advice[:1].upper()}{advice[1:]}{'. ' * bool(advice)}"
        "Pieces are never scaled to fit.",
        worst.place,
    )


def _misfits(pieces: Sequence[Piece], options: PrintOptions) -> list[Piece]:
    areas, runs = [frame.area for frame in frames_for(options)], runs_of(pieces, options)
    return [run.pieces[0] for run in runs if not any(fits(run.cells, area) for area in areas)]


def _other_options(pieces: Sequence[Piece], options: PrintOptions) -> Iterator[str]:
    if options.sides == "fold" and not _misfits(pieces, replace(options, sides="duplex")):
        yield "print with --sides duplex or manual"
    papers = [p for p in CHOICES["paper"] if not _misfits(pieces, replace(options, paper=p))]
    if usual := [paper for paper in papers if paper in PAPERS]:
        yield f"use --paper {usual[0]}"
    elif papers and all(piece.of_deck for piece in pieces):
        yield f"use --paper {one_of(papers)}"


def _sizes(piece: Piece, options: PrintOptions) -> str:
    """The piece's size, what it needs on the sheet, and the room that the paper has."""
    (run,) = runs_of([piece], options)
    _, width, height, _, pad, fold, *_ = run.cells
    needs, reasons = (width + 2 * pad, height + 2 * pad), []
    if options.bleed and not piece.traced:
        reasons.append(f"{options.bleed:g} mm of bleed" + " and its crop marks" * run.straight)
    if fold is not None:
        short, long = sorted((width, height))
        needs = 2 * (short + pad + fold), long + 2 * pad
        reasons.append("its back beside it")
    more = f" ({_mm(*needs)} with {', and '.join(reasons)})" if reasons else ""
    # The legend can go at the foot or at the side, so name the room that comes nearer.
    rooms = ((frame.area.width, frame.area.height) for frame in frames_for(options)[2:])
    room = min(rooms, key=lambda each: max(min(needs) - min(each), max(needs) - max(each)))
    return (
        f'"{piece.name}" is {_mm(width, height)}{more}, but {options.paper.title()} paper '
        f"({_mm(*options.page)}) has room for {_mm(*room)}."
    )


def _mm(width: float, height: float) -> str:
    return f"{round(width, 1):g} × {round(height, 1):g} mm"
