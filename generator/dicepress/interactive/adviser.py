"""What the computer knows of a game: best play if it can be solved, and else its usual player."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from dicepress.odds.compute import has_choices, has_many_rivals, why_unsolvable
from dicepress.odds.figures import EXACT, best_play_of
from dicepress.odds.store import store_for
from dicepress.play.checks import guarded
from dicepress.play.goal import aim_of, is_cooperative
from dicepress.play.playthrough import Play
from dicepress.play.search_player import lacks_sensible, search_player
from dicepress.protocol import Game

if TYPE_CHECKING:
    from dicepress.play.best_play import BestPlay

SAME = 1e-9  # chances closer than this differ only by rounding


class Prospects(NamedTuple):
    """The mover's chances after a move, with best play from then on."""

    win: float
    draw: float
    lead: float  # what best play seeks, by which moves are ranked
    score: float | None = None  # the mean, if that is the aim


class Adviser:
    """Solving can be slow, so it waits until an answer needs it."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self.aim, self.cooperative = aim_of(game), is_cooperative(game)
        self.searches = lacks_sensible(game)
        self.player = "search" if self.searches else "sensible"  # where the game is not solved

    def solved_if_known(self) -> bool | None:
        """None if only solving can tell. The cache is not asked, so it changes no output."""
        game = self._game
        if why_unsolvable(game) or game.randomiser:
            return False
        if has_many_rivals(game) and has_choices(game):
            return False
        record = store_for(game).shipped.get(EXACT)
        return None if record is None else "reason" not in record

    @property
    def solved(self) -> bool:
        return self._best is not None

    def favourites(self, options: Sequence[Play]) -> list[Play]:
        """Those that best play picks from, or the unsolved game's player's one."""
        best, state = self._best, options[0].before
        with guarded(self._game):
            if best:
                moves = best.moves(state)
            else:
                moves = [
                    (search_player(self._game) if self.searches else self._game.sensible)(state)
                ]
        return [option for option in options if option.move in moves]

    def prospects(self, option: Play) -> Prospects:
        """Only for a solved game."""
        assert self._best
        with guarded(self._game):
            win = min(max(0.0, self._best.chance(option.after, option.seat)), 1.0)
            lead = self._best.lead(option.after, option.seat)
        if self.aim != "win":
            return Prospects(win, 0.0, lead, lead if self.aim == "high" else -lead)
        rivals = self._game.players > 1 and not self.cooperative
        return Prospects(win, max(0.0, 1 - 2 * win + lead) if rivals else 0.0, lead)

    @cached_property
    def _best(self) -> "BestPlay | None":
        return None if self.solved_if_known() is False else best_play_of(self._game)


def in_words(prospects: Sequence[Prospects]) -> list[str]:
    """Like "54.5% to win", with a draw's chance too if any of them can end in one.

    Where the aim is a score, like "11.2 points on average".
    """
    if scores := [each.score for each in prospects if each.score is not None]:
        return [f"{points} points on average" for points in _apart(scores, "f")]
    wins = _percents([each.win for each in prospects])
    if all(each.draw < SAME for each in prospects):
        return [f"{win} to win" for win in wins]
    draws = _percents([each.draw for each in prospects])
    return [f"{win} to win, {draw} to draw" for win, draw in zip(wins, draws, strict=True)]


def _percents(chances: Sequence[float]) -> list[str]:
    """With enough places that different chances differ, and only a certainty is 0% or 100%."""
    return _apart([0.0, 1.0, *chances], "%")[2:]


def _apart(values: Sequence[float], form: str) -> list[str]:
    """With enough places that different values differ."""
    apart = [(low, high) for low, high in pairwise(sorted(values)) if high - low > SAME]
    places = 1
    while any(f"{low:.{places}{form}}" == f"{high:.{places}{form}}" for low, high in apart):
        places += 1
    return [f"{round(value, 12):z.{places}{form}}" for value in values]
