"""All that can happen next in a position, checked, for the walks that follow every branch."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import prod
from typing import Any, TypeAlias

from dicepress.play.checks import check_chances, check_moves
from dicepress.protocol import Game

Fan: TypeAlias = tuple[bool, Sequence[Any], list[float]]  # a choice?, actions, their chances
MOST_ROLLS = 300_000  # of one handful, spelt out in memory: seven ordinary dice
_TABLES_KEPT = 1024


class Unsolvable(Exception):
    """The game has no exact answer within the limits. The message completes "because …"."""


class Branches:
    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._spelt_out = type(game).chances is Game.chances
        # Games hand out the same few tables of chances, and fractions are slow to add up. Each
        # entry holds its table, so that no other table can take over the id.
        self._tables: dict[int, tuple[object, Fan]] = {}

    def at(self, state: Any) -> Fan:
        """Moves count as equally likely."""
        game = self._game
        if not (dice := game.dice(state)):
            moves = game.moves(state) or check_moves(game, (), state)
            return True, moves, _evenly(len(moves))
        if self._spelt_out and len(dice) > 1 and prod(map(len, dice)) > MOST_ROLLS:
            raise Unsolvable(f"a handful of its dice can fall in more than {MOST_ROLLS:,} ways")
        table = game.chances(state)
        known = self._tables.get(id(table))
        if known is None:
            if len(self._tables) == _TABLES_KEPT:
                self._tables.clear()
            known = self._tables[id(table)] = table, self._rolls(state, table)
        return known[1]

    def _rolls(self, state: Any, table: Sequence[tuple[Any, Fraction]]) -> Fan:
        possible = [pair for pair in check_chances(self._game, list(table), state) if pair[1]]
        return False, [roll for roll, _ in possible], [float(chance) for _, chance in possible]


@cache
def _evenly(count: int) -> list[float]:
    return [1 / count] * count
