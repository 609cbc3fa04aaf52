"""What a game's players seek. Read `aim` and `cooperative` through these functions.

An engine may use either name for a purpose of its own. Its results then tell which is meant.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, TypeAlias

from dicepress.play.checks import SCORE_AIMS, uses_name
from dicepress.play.search import seeded_games
from dicepress.protocol import Game, Result

Aim: TypeAlias = Literal["win", "high", "low"]

_TRIAL_GAMES = 20


def aim_of(game: Game[Any]) -> Aim:
    if game.aim not in SCORE_AIMS:
        return "win"
    if uses_name(game, "aim") and (result := next(_results(game), None)) and not result.scores:
        return "win"
    return game.aim


def is_cooperative(game: Game[Any]) -> bool:
    if game.cooperative is not True:
        return False
    return not (uses_name(game, "cooperative") and any(each.winner for each in _results(game)))


def _results(game: Game[Any]) -> Iterator[Result]:
    games = islice(seeded_games(game, 0, at_random=True), _TRIAL_GAMES)
    return (played.result for _, played in games if played.result)
