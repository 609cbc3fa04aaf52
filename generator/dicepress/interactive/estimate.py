"""For a game that is not solved: which choice cost most, judged by playing on from each."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from dicepress.odds.sample import Z_95
from dicepress.play.checks import guarded
from dicepress.play.dice import seeded
from dicepress.play.playthrough import Play
from dicepress.progress import task
from dicepress.protocol import Game

STEPS = 200_000  # rolls and moves in all: a count and not a time, so that the answer repeats
_MOST_GAMES = 2_000
_FEWEST_GAMES = 100  # below this, the margin itself cannot be trusted


class Rival(NamedTuple):
    chosen: Play
    other: Play  # another move at the same choice


class Estimate(NamedTuple):
    rival: Rival
    chosen: float  # the mover's share of wins after each move
    other: float
    margin: float  # 95%, on the difference
    games: int  # after each move


def costliest(game: Game[Any], rivals: Sequence[Rival]) -> Estimate | None:
    """Half of the steps find it, by halving the field. None if games are too long to measure.

    The rest measure it with fresh dice, since whatever looks worst of many was partly unlucky.
    """
    seeds = count(-1, -1)  # no game that a person plays has a negative seed
    losses: list[list[int]] = [[] for _ in rivals]
    field, rounds = list(range(len(rivals))), (len(rivals) - 1).bit_length()
    with task("Weighing the choices"), guarded(game):
        for _ in range(rounds):
            for at in field:
                wins = _wins(game, rivals[at], seeds, STEPS // (2 * rounds * len(field)))
                losses[at] += [other - chosen for chosen, other in wins]
            field.sort(key=lambda at: -fmean(losses[at] or [0]))
            del field[(len(field) + 1) // 2 :]
        wins = _wins(game, rivals[field[0]], seeds, STEPS // 2)
    if len(wins) < _FEWEST_GAMES:
        return None
    margin = Z_95 * stdev(other - chosen for chosen, other in wins) / sqrt(len(wins))
    chosen, other = map(fmean, zip(*wins, strict=True))
    return Estimate(rivals[field[0]], chosen, other, margin, len(wins))


def _wins(game: Game[Any], rival: Rival, seeds: Iterator[int], steps: int) -> list[list[int]]:
    """Pairs of sensible games with the same dice, one after each move: 1 where the mover won."""
    pairs: list[list[int]] = []
    while len(pairs) < _MOST_GAMES:
        seed, pair = next(seeds), []
        for move in rival:
            state, roll = move.after, seeded(game, seed)
            while (result := game.result(state)) is None:
                if (steps := steps - 1) < 0:
                    return pairs
                dice = game.dice(state)
                state = game.step(state, roll(dice) if dice else game.sensible(state)).state
            pair.append(int(result.winner == move.seat))
        pairs.append(pair)
    return pairs
