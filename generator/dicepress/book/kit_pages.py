"""Where things are in kit.pdf, and the ranges to type into a print dialogue to get them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from dicepress.press.work import Work


class Listed(NamedTuple):
    """The pages to print for one thing, without their backs, and the work of making it."""

    paper: Sequence[int]
    card: Sequence[int]
    work: Work = Work()


class Thing(NamedTuple):
    """A line in the guide to a kit of one game, or of none."""

    part: str  # empty for the book
    title: str
    listed: Listed
    needed: bool


class KitPages(NamedTuple):
    """Pages count from 1, which is the first of the file."""

    guide: int  # its length
    games: Mapping[str, Listed]
    dice: Mapping[str, Listed]  # by game: its ordinary dice, which most homes have
    extras: Sequence[tuple[str, Listed]]  # each with its title
    everything: Listed
    behind: Mapping[int, int]  # the page that prints on the back of each sheet of pieces
    blank: Sequence[int]  # the backs that are empty
    things: Sequence[Thing] = ()

    def ranges(self, listed: Listed, sides: str) -> dict[str, Any]:
        """What to type, for paper and for card, to get these pages.

        `paper` and `card` are all the pages. `passes` divides each into those that are printed
        `once`, and the `fronts` and `backs` (together, `both`) of a pile that has two sides.
        """
        ranges: dict[str, Any] = {"passes": {}}
        for stock, own in (("paper", set(listed.paper)), ("card", set(listed.card))):
            fronts = {number for number in own if number in self.behind}
            # Every sheet of the pile needs a back, even an empty one, or the rest go out of step.
            backs = {self.behind[front] for front in fronts}
            if backs.issubset(self.blank):
                own.update(backs if sides == "duplex" else ())
                fronts, backs = set(), set()
            ranges[stock] = page_ranges(own | backs)
            passes = {
                "once": own - fronts,
                "fronts": fronts,
                "backs": backs,
                "both": fronts | backs,
            }
            ranges["passes"][stock] = {name: page_ranges(each) for name, each in passes.items()}
        return ranges


def page_ranges(numbers: Iterable[int]) -> str:
    """As a print dialogue takes them: 3-5, 9. They ascend, since many dialogues sort them."""
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in spans)
