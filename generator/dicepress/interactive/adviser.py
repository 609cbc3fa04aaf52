"""What the computer knows of a game: best play if it can be solved, and else sensible play."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from dicepress.odds.figures import EXACT, best_play_of
from dicepress.odds.store import store_for
from dicepress.play.checks import guarded
from dicepress.play.playthrough import Play
from dicepress.protocol import Game

if TYPE_CHECKING:
    from dicepress.play.best_play import BestPlay

SAME = 1e-9  # chances closer than this differ only by rounding


class Prospects(NamedTuple):
    """The mover's chances after a move, with best play from then on."""

    win: float
    draw: float
    lead: float  # winning less losing, by which moves are ranked


class Adviser:
    """Solving can be slow, so it waits until an answer needs it."""

    def __init__(self, game: Game[Any]) -> None:
        self._game = game

    def solved_if_known(self) -> bool | None:
        """None if only solving can tell. The cache is not asked, so it changes no output."""
        game = self._game
        if game.players > 2 or not game.solvable or game.randomiser:
            return False
        record = store_for(game).shipped.get(EXACT)
        return None if record is None else "reason" not in record

    @property
    def solved(self) -> bool:
        return self._best is not None

    def favourites(self, options: Sequence[Play]) -> list[Play]:
        """Those that best play picks from, or the sensible player's one."""
        best, state = self._best, options[0].before
        with guarded(self._game):
            moves = best.moves(state) if best else [self._game.sensible(state)]
        return [option for option in options if option.move in moves]

    def prospects(self, option: Play) -> Prospects:
        """Only for a solved game."""
        assert self._best
        with guarded(self._game):
            win = min(max(0.0, self._best.chance(option.after, option.seat)), 1.0)
            lead = self._best.lead(option.after, option.seat)
        draw = max(0.0, 1 - 2 * win + lead) if self._game.players > 1 else 0.0
        return Prospects(win, draw, lead)

    @cached_property
    def _best(self) -> "BestPlay | None":
        return None if self.solved_if_known() is False else best_play_of(self._game)


def in_words(prospects: Sequence[Prospects]) -> list[str]:
    """Like "54.5% to win", with a draw's chance too if any of them can end in one."""
    wins = _percents([each.win for each in prospects])
    if all(each.draw < SAME for each in prospects):
        return [f"{win} to win" for win in wins]
    draws = _percents([each.draw for each in prospects])
    return [f"{win} to win, {draw} to draw" for win, draw in zip(wins, draws, strict=True)]


def _percents(chances: Sequence[float]) -> list[str]:
    """With enough places that different chances differ, and only a certainty is 0% or 100%."""
    ranked = sorted([0.0, 1.0, *chances])
    apart = [(low, high) for low, high in pairwise(ranked) if high - low > SAME]
    places = 1
    while any(f"{low:.{places}%}" == f"{high:.{places}%}" for low, high in apart):
        places += 1
    return [f"{round(chance, 12):.{places}%}" for chance in chances]
