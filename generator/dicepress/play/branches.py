"""The actions possible in a state and their probabilities, for exhaustive searches."""

from collections.abc import Sequence
from math import prod
from typing import Any, TypeAlias

from dicepress.play.checks import check_chances, checked_moves
from dicepress.protocol import Game

_Actions: TypeAlias = tuple[bool, Sequence[Any], list[float]]
MOST_ROLLS = 300_000  # outcomes of one roll that may be listed in memory: enough for seven D6
_TABLES_KEPT = 1024
TOO_MANY_RIVALS = "best play is solved for one or two players only"


class Unsolvable(Exception):
    """The game has no exact answer within the limits. The message completes "because …"."""


class Branches:
    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._lists_every_roll = type(game).chances is Game.chances
        # Games return the same few tables of chances, which are slow to check, so cache them by
        # id. Each entry keeps its table alive, so that the id cannot be reused.
        self._tables: dict[int, tuple[object, _Actions]] = {}

    def at(self, state: Any) -> _Actions:
        """Whether it is a choice, the actions, and their chances. Moves count as equally likely."""
        game = self._game
        if not (dice := game.dice(state)):
            moves = game.moves(state) or checked_moves(game, state)  # raises if there are none
            return True, moves, [1 / len(moves)] * len(moves)
        if self._lists_every_roll and len(dice) > 1 and prod(map(len, dice)) > MOST_ROLLS:
            raise Unsolvable(f"a handful of its dice can fall in more than {MOST_ROLLS:,} ways")
        table = game.chances(state)
        if (known := self._tables.get(id(table))) is None:
            if len(self._tables) == _TABLES_KEPT:
                self._tables.clear()
            check_chances(game, pairs := list(table), state)
            rolls = [roll for roll, chance in pairs if chance]
            chances = [float(chance) for _, chance in pairs if chance]
            known = self._tables[id(table)] = table, (False, rolls, chances)
        return known[1]
