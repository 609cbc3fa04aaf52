"""Where things are in kit.pdf, and the ranges to type into a print dialogue to get them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from dicepress.press.imposition import STOCKS
from dicepress.press.printed import PrintedSheet
from dicepress.press.work import Work

Numbered: TypeAlias = Sequence[tuple[int, PrintedSheet]]


class PartPages(NamedTuple):
    id: str
    title: str
    work: Mapping[str, Work]  # by piece
    sheets: Numbered  # instructions and backs too


class KitPages(NamedTuple):
    """Pages count from 1, which is the first page after the print guide."""

    rules: Mapping[str, Sequence[int]]  # by game
    book: int  # its length
    parts: Sequence[PartPages]
    behind: Mapping[int, int]  # the page that prints on the back of each sheet of pieces
    blank: Sequence[int]  # the backs that are empty


class Ranges(NamedTuple):
    """Page ranges for a kit whose guide takes up `before` pages."""

    pages: KitPages
    before: int
    sides: str

    def of(self, sheets: Numbered, rules: Iterable[int] = ()) -> dict[str, Any]:
        """What to print, on paper and on card, to get these sheets and pages of `rules`.

        `paper` and `card` are all the pages. `passes` divides each into those that are printed
        `once`, and the `fronts` and `backs` (together, `both`) of a pile that has two sides.
        """
        ranges: dict[str, Any] = {"passes": {}}
        if self.sides != "fold":  # the backs are then found from their fronts
            sheets = [(n, sheet) for n, sheet in sheets if sheet.side == "front"]
        for stock in STOCKS:
            own = {n for n, sheet in sheets if sheet.stock == stock}
            own.update(rules if stock == "paper" else ())
            fronts = {number for number in own if number in self.pages.behind}
            # Every sheet of the pile needs a back, even an empty one, or the rest go out of step.
            backs = {self.pages.behind[front] for front in fronts}
            if backs.issubset(self.pages.blank):
                own.update(backs if self.sides == "duplex" else ())
                fronts, backs = set(), set()
            ranges[stock] = self._typed(own | backs)
            passes = {
                "once": own - fronts,
                "fronts": fronts,
                "backs": backs,
                "both": fronts | backs,
            }
            ranges["passes"][stock] = {name: self._typed(each) for name, each in passes.items()}
        return ranges

    def _typed(self, numbers: Iterable[int]) -> str:
        return page_ranges(self.before + number for number in numbers)


def page_ranges(numbers: Iterable[int]) -> str:
    """As a print dialogue takes them: 3-5, 9. They ascend, since many dialogues sort them."""
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in spans)
