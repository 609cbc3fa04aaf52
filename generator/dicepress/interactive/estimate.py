"""For a game that is not solved: which choice cost most, judged by playing on from each."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import sqrt
from statistics import fmean, stdev
from typing import Any, NamedTuple

from dicepress.odds.sample import Z_95
from dicepress.play.checks import guarded
from dicepress.play.dice import seeded
from dicepress.play.goal import aim_of, is_cooperative
from dicepress.play.playthrough import Play
from dicepress.play.search_player import lacks_sensible, search_player
from dicepress.progress import task
from dicepress.protocol import Game, Result

STEPS = 200_000  # rolls and moves in all: a count and not a time, so that the answer repeats
_MOST_GAMES = 2_000
_FEWEST_GAMES = 100  # below this, the margin itself cannot be trusted


class Rival(NamedTuple):
    chosen: Play
    other: Play  # another move at the same choice


class Estimate(NamedTuple):
    rival: Rival
    chosen: float  # after each move: the mover's share of wins, or mean score if that is the aim
    other: float
    loss: float  # how much worse `chosen` is
    margin: float  # 95%, on the difference
    games: int  # after each move


def costliest(game: Game[Any], rivals: Sequence[Rival]) -> Estimate | None:
    """Half of the steps find it, by halving the field. None if games are too long to measure.

    The rest measure it with fresh dice, since whatever looks worst of many was partly unlucky.
    """
    seeds = count(-1, -1)  # no game that a person plays has a negative seed
    sign = -1 if aim_of(game) == "low" else 1
    losses: list[list[float]] = [[] for _ in rivals]
    field, rounds = list(range(len(rivals))), (len(rivals) - 1).bit_length()
    with task("Weighing the choices"), guarded(game):
        for _ in range(rounds):
            for at in field:
                pairs = _outcomes(game, rivals[at], seeds, STEPS // (2 * rounds * len(field)))
                losses[at] += [sign * (other - chosen) for chosen, other in pairs]
            field.sort(key=lambda at: -fmean(losses[at] or [0]))
            del field[(len(field) + 1) // 2 :]
        pairs = _outcomes(game, rivals[field[0]], seeds, STEPS // 2)
    if len(pairs) < _FEWEST_GAMES:
        return None
    margin = Z_95 * stdev(other - chosen for chosen, other in pairs) / sqrt(len(pairs))
    chosen, other = map(fmean, zip(*pairs, strict=True))
    return Estimate(rivals[field[0]], chosen, other, sign * (other - chosen), margin, len(pairs))


def _outcomes(game: Game[Any], rival: Rival, seeds: Iterator[int], steps: int) -> list[list[float]]:
    """Pairs of games with the same dice, one after each move: how each went for the mover."""
    searches, for_score, together = (
        lacks_sensible(game),
        aim_of(game) != "win",
        is_cooperative(game),
    )
    choose = search_player(game, looks_ahead=False) if searches else game.sensible

    def outcome(result: Result, seat: int) -> float:
        if for_score:
            return fmean(result.scores) if together else float(result.scores[seat])
        return result.winner is not None if together else result.winner == seat

    pairs: list[list[float]] = []
    while len(pairs) < _MOST_GAMES:
        seed, pair = next(seeds), []
        for move in rival:
            state, roll = move.after, seeded(game, seed)
            while (result := game.result(state)) is None:
                if (steps := steps - 1) < 0:
                    return pairs
                dice = game.dice(state)
                if searches and not dice:
                    steps -= len(game.moves(state))  # it tries each
                state = game.step(state, roll(dice) if dice else choose(state)).state
            pair.append(outcome(result, move.seat))
        pairs.append(pair)
    return pairs
