"""Which candidate is best, and which others might be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dicepress.tuning.candidates import Measured

LENGTH_WITHIN = 0.2


@dataclass(frozen=True, slots=True)
class Aim:
    minutes: float | None = None

    def fits(self, candidate: Measured) -> bool:
        wanted = self.minutes
        return wanted is None or abs(candidate.minutes - wanted) <= LENGTH_WITHIN * wanted + 1e-9

    def ranked(self, candidates: Iterable[Measured]) -> list[Measured]:
        """Best first. Of those that are equally fair: the nearest in length, and then today's."""

        def order(each: Measured) -> tuple[object, ...]:
            off = abs(each.minutes - self.minutes) if self.minutes else 0
            return *self._class_of(each), each.unfairness[0], off, not each.today

        return sorted(candidates, key=order)

    def rivals(self, ranked: Sequence[Measured]) -> list[Measured]:
        """The others that the games played so far cannot tell from the best."""
        best = ranked[0]
        if not best.rivalry or not is_playable(best):
            return []
        return [
            each
            for each in ranked[1:]
            if self._class_of(each) == self._class_of(best)
            and (doubt := each.unfairness[1] + best.unfairness[1])
            and each.unfairness[0] - best.unfairness[0] <= doubt
        ]

    def _class_of(self, candidate: Measured) -> tuple[bool, bool, bool]:
        """A gap in points cannot be set against one in wins."""
        return not is_playable(candidate), candidate.score_gap is not None, not self.fits(candidate)


def is_playable(candidate: Measured) -> bool:
    """A game with no winner and no score has no gap, and must not pass for the fairest."""
    odds = candidate.odds
    return bool(any(odds.win) or odds.score) and not odds.unfinished
