"""Computes the exact odds. This file and its imports are hashed into their fingerprint."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from math import fsum
from typing import Any

from dicepress.errors import InputError
from dicepress.play.branches import TOO_MANY_RIVALS, Unsolvable
from dicepress.play.check_symmetry import check_symmetry
from dicepress.play.checks import guarded, place_of, refuse
from dicepress.play.dice import seeded
from dicepress.play.goal import is_cooperative
from dicepress.play.playthrough import play
from dicepress.play.search import seeded_games
from dicepress.play.tally import tally_distribution
from dicepress.protocol import Game

PLACES = 9
_TRIAL_GAMES = 20


def exact_record(game: Game[Any]) -> dict[str, Any]:
    """Fields of `Odds`; or only a `reason`, if there is no exact answer."""
    if not play(game, seeded(game, 0)).plays:  # also checks the engine, as the solver does not
        raise InputError("the game is over before it starts.", place_of(game, "start"))
    try:
        with solving(game):
            if game.randomiser:
                return {"distribution": _rounded(tally_distribution(game))}
            return _solved(game)
    except Unsolvable as reason:
        return {"reason": str(reason)}


@contextmanager
def solving(game: Game[Any]) -> Iterator[None]:
    """Guards a solve, after the checks that come first. Raises `Unsolvable` if it fails."""
    if has_many_rivals(game) and has_choices(game):
        raise Unsolvable(TOO_MANY_RIVALS)
    try:
        with guarded(game):
            if game.players <= 2 or game.randomiser:  # for more, the solver has its own check
                check_symmetry(game)
            yield
    except InputError as fault:
        if not has_many_rivals(game):
            raise
        # What only the solver calls may be written for two. A simulation reports any other fault.
        raise Unsolvable(f"solving it met a fault ({str(fault).rstrip('.')})") from fault


def has_many_rivals(game: Game[Any]) -> bool:
    return game.players > 2 and not (game.randomiser or is_cooperative(game))


def has_choices(game: Game[Any]) -> bool:
    """Whether a few games show a choice between moves. A solve finds any that is rarer."""
    with guarded(game):
        plays = (
            each
            for _, played in islice(seeded_games(game, 0), _TRIAL_GAMES)
            for each in played.plays
        )
        return any(each.move is not None and len(game.moves(each.before)) > 1 for each in plays)


def why_unsolvable(game: Game[Any]) -> str:
    """Completes "because …", for a game that is not even tried. Otherwise empty."""
    if game.solvable:
        return ""
    return TOO_MANY_RIVALS if has_many_rivals(game) else "it has too many states to solve"


def score_figures(means: Iterable[float], chances: Iterable[tuple[float, float]]) -> dict[str, Any]:
    """Fields of `Score`, from each seat's mean and the chances of seat 1's scores."""
    merged: dict[float, float] = defaultdict(float)
    for score, chance in chances:
        merged[_rounded(score)] += chance  # 0.1 + 0.2 is the same score as 0.3
    listed = _rounded(sorted(merged.items()))
    by_seat = _rounded(list(means))
    return {
        "mean": by_seat[0],
        "means": by_seat,
        "distribution": [
            [int(s) if s.is_integer() else s, chance] for s, chance in listed if chance
        ],
    }


def quantile(lengths: Iterable[float], share: float) -> int | None:
    """The fewest turns within which this share of games end."""
    ended = 0.0
    for turns, chance in enumerate(lengths, 1):
        ended += chance
        if ended >= share - 1e-12:
            return turns
    return None


def _solved(game: Game[Any]) -> dict[str, Any]:
    from dicepress.play.solver import solve  # loads numpy

    solution = solve(game)
    if not isinstance(solution.advice, Mapping):
        refuse(game, "advice", "a dict", solution.advice)
    lengths = _rounded(solution.lengths)
    while not lengths[-1]:
        lengths.pop()
    figures: dict[str, Any] = vars(solution) | {
        "lengths": lengths,
        "median": quantile(solution.lengths, 0.5),
        "p90": quantile(solution.lengths, 0.9),
    }
    if solution.random_win is None:
        del figures["random_win"]
    del figures["scores"]
    if scores := solution.scores:
        means = (fsum(s[seat] * p for s, p in scores.items()) for seat in range(game.players))
        figures["score"] = score_figures(means, ((s[0], p) for s, p in scores.items()))
    try:
        json.dumps(record := _rounded(figures), allow_nan=False)
    except (TypeError, ValueError) as error:
        problem = f"advice() must return numbers, words, lists and dicts only ({error})."
        raise InputError(problem, place_of(game, "advice")) from None
    return dict(record)


def _rounded(value: Any) -> Any:
    if isinstance(value, float):
        return round(value, PLACES) + 0.0  # never -0.0
    if isinstance(value, Mapping):
        return {key: _rounded(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(each) for each in value]
    return value
