"""Computes the exact odds. This file and its imports are hashed into their fingerprint."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from dicepress.errors import InputError
from dicepress.play.branches import Unsolvable
from dicepress.play.check_symmetry import check_symmetry
from dicepress.play.checks import guarded, place_of, refuse
from dicepress.play.dice import seeded
from dicepress.play.playthrough import play
from dicepress.play.tally import tally_distribution
from dicepress.protocol import Game

PLACES = 9


def exact_record(game: Game[Any]) -> dict[str, Any]:
    """Fields of `Odds`; or only a `reason`, if there is no exact answer."""
    if not play(game, seeded(game, 0)).plays:  # also checks the engine, as the solver does not
        raise InputError("the game is over before it starts.", place_of(game, "start"))
    with guarded(game):
        check_symmetry(game)
        if game.randomiser:
            return {"distribution": _rounded(tally_distribution(game))}
        return _solved(game)


def why_unsolvable(game: Game[Any]) -> str:
    """Completes "because …", for a game that is not even tried. Otherwise empty."""
    if game.players > 2 and not game.randomiser:
        return "best play is solved for one or two players only"
    return "" if game.solvable else "it has too many states to solve"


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

    try:
        solution = solve(game)
    except Unsolvable as reason:
        return {"reason": str(reason)}
    if not isinstance(solution.advice, Mapping):
        refuse(game, "advice", "a dict", solution.advice)
    lengths = _rounded(solution.lengths)
    while not lengths[-1]:
        lengths.pop()
    figures = vars(solution) | {
        "lengths": lengths,
        "median": quantile(solution.lengths, 0.5),
        "p90": quantile(solution.lengths, 0.9),
    }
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
