"""The order in which fronts and backs are printed."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from dicepress.press.piece import Sheet
from dicepress.press.printed import PrintedSheet
from dicepress.print_options import PrintOptions

S = TypeVar("S", Sheet, PrintedSheet)


def combined(runs: Iterable[Sequence[S]], options: PrintOptions) -> list[S]:
    """Several runs of pages as one print job.

    A run has all its backs, in the order that this function gives, or none. When printing on two
    sides, a sheet without a back gets an empty one. Under `manual` the backs go after all the
    fronts, so that any of the sheets, with their backs, can be printed in the file's own order.
    """
    if not options.two_sided:
        return [sheet for run in runs for sheet in run]
    step = -1 if options.backs_reversed else 1
    fronts: list[S] = []
    backs: list[S] = []
    for run in runs:
        own = [sheet for sheet in run if sheet.side == "front"]
        fronts += own
        printed = [sheet for sheet in run if sheet.side == "back"]
        backs += printed[::step] or [sheet.blank_back() for sheet in own]
    if options.sides == "manual":
        return fronts + backs[::step]
    return [sheet for leaf in zip(fronts, backs, strict=True) for sheet in leaf]


def leaves_of(pages: Sequence[S], options: PrintOptions) -> list[list[S]]:
    """Undoes `combined`: each front, with its back if it has one."""
    fronts = [page for page in pages if page.side == "front"]
    backs = [page for page in pages if page.side == "back"][:: -1 if options.backs_reversed else 1]
    if not backs:
        return [[front] for front in fronts]
    return [list(leaf) for leaf in zip(fronts, backs, strict=True)]


def page_behind(front: int, pages: int, options: PrintOptions) -> int:
    """The page that prints on the back of `front`, in a job of so many `pages`. All from 1."""
    if options.sides == "duplex":
        return front + 1
    return pages + 1 - front if options.backs_reversed else front + pages // 2


def padded(pages: int, options: PrintOptions) -> int:
    """The pages that a section takes up. In duplex, the next starts on a sheet of its own."""
    return pages + pages % 2 if options.sides == "duplex" else pages
