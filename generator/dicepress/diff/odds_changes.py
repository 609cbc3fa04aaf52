"""How the odds that two books give differ. No change is called that lies inside the margins."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from dicepress.kit.records import OddsRecord
from dicepress.storage.files import Files
from dicepress.templating.templates import Templates
from dicepress.templating.words import Words

_Measured: TypeAlias = tuple[float | None, float]  # with its margin
_Pair: TypeAlias = tuple[float, float]  # old and new


class Figure(NamedTuple):
    name: str  # such as "First player wins"
    old: str
    new: str
    changed: bool  # by more than the two margins together


@dataclass(frozen=True, slots=True)
class OddsChange:
    game: str
    old: OddsRecord
    new: OddsRecord

    @property
    def obstacle(self) -> str:
        """Why the two cannot be compared, if they cannot."""
        old, new = self.old, self.new
        if old.players != new.players:
            return f"the old odds are for {old.players} playing, and the new for {new.players}"
        if old.method != new.method:
            return f"the old odds are {old.method} and the new {new.method}, with other play"
        if old.cooperative != new.cooperative:
            return f"only the {'old' if old.cooperative else 'new'} game is cooperative"
        return ""

    @property
    def figures(self) -> list[Figure]:
        """In the bundled words."""
        return self.figures_in(Words(Templates(Files()), "changes"))

    def figures_in(self, words: Words) -> list[Figure]:
        return [] if self.obstacle else list(self._figures(words))

    def _figures(self, words: Words) -> Iterator[Figure]:
        old, new, figure = self.old, self.new, partial(_figure, words("unknown"))
        wins = list(zip(old.win, new.win, strict=False))
        if not (old.scores and new.scores) or any(map(any, wins)):
            for who, (was, now) in self._by_seat(words, wins):
                chances = (100 * was, 100 * old.margin), (100 * now, 100 * new.margin)
                yield figure(words("wins", who=who), *chances, "%")
        scores = list(zip(old.scores, new.scores, strict=False))
        for who, (was, now) in self._by_seat(words, scores):
            yield figure(words("score", who=who), (was, old.score_margin), (now, new.score_margin))
        if old.turns is not None or new.turns is not None:
            lengths = (old.turns, old.turns_margin), (new.turns, new.turns_margin)
            yield figure(words("turns"), *lengths)
        if old.likeliest is not None and new.likeliest is not None:
            shown = str(old.likeliest), str(new.likeliest)
            yield Figure(words("likeliest"), *shown, old.likeliest != new.likeliest)

    def _by_seat(self, words: Words, pairs: Sequence[_Pair]) -> list[tuple[str, _Pair]]:
        """Each seat's name with its figures. A cooperative table that shares them is named once."""
        if self.new.players == 1:
            return [(words("only_player"), pair) for pair in pairs]
        if self.new.cooperative and len(set(pairs)) == 1:
            return [(words("all_players"), pairs[0])]
        return [(words("player", number=n), pair) for n, pair in enumerate(pairs, 1)]


def _figure(unknown: str, name: str, old: _Measured, new: _Measured, unit: str = "") -> Figure:
    (was, old_margin), (now, new_margin) = old, new
    before, after = (
        unknown if figure is None else f"{figure:.1f}{unit}" + f" ± {margin:.1f}" * bool(margin)
        for figure, margin in (old, new)
    )
    apart = was is not None and now is not None and abs(now - was) > old_margin + new_margin
    return Figure(name, before, after, apart and before != after)
