"""Checks a game's `key` and `chances` against its `step`: an error in either gives wrong odds."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import islice
from math import prod
from typing import Any

from dicepress.errors import InputError
from dicepress.play.branches import Branches
from dicepress.play.checks import place_of, quoted
from dicepress.play.goal import is_cooperative
from dicepress.play.search import seeded_games
from dicepress.protocol import Game

_POSITIONS = 400  # sampled from games between random players
_FROM_ONE_GAME = 50
MOST_ROLLS_TRIED = 6**4  # a roll with more outcomes is too slow to enumerate

_Future = dict[Hashable, float]  # the chance of each possible next position or ending


def check_symmetry(game: Game[Any]) -> None:
    """Tests a sample of positions: not a proof, but it catches the usual mistakes."""
    own_chances, branches = type(game).chances is not Game.chances, Branches(game)
    if type(game).key is Game.key and not own_chances:
        return
    cooperative = is_cooperative(game)

    def future(state: Any) -> _Future:
        _, actions, chances = branches.at(state)
        return _future(game, state, zip(actions, chances, strict=True), cooperative)

    firsts: dict[Hashable, Any] = {}
    for state in dict.fromkeys(islice(_positions(game), _POSITIONS)):
        too_many = prod(map(len, game.dice(state))) > MOST_ROLLS_TRIED
        if too_many and not own_chances:
            continue
        first = firsts.setdefault(game.key(state), state)
        if first is not state:
            if differ(future(first), future(state)):
                problem = (
                    f"key() makes {quoted(first)} equal to {quoted(state)}, but for the player to "
                    "move they do not play alike. Correct key(), or delete it: it only saves time."
                )
                raise InputError(problem, place_of(game, "key"))
        elif own_chances and game.dice(state) and not too_many:
            every_roll = _future(game, state, Game.chances(game, state), cooperative)
            if differ(future(state), every_roll):
                problem = (
                    f"chances() disagrees with rolling the dice at {quoted(state)}. "
                    "Correct chances(), or delete it: it only saves time."
                )
                raise InputError(problem, place_of(game, "chances"))


def _positions(game: Game[Any]) -> Iterator[Any]:
    for _, played in seeded_games(game, 0, at_random=True):
        stride = 1 + len(played.plays) // _FROM_ONE_GAME
        yield from (each.before for each in played.plays[::stride])


def _future(
    game: Game[Any], state: Any, actions: Iterable[tuple[Any, Any]], cooperative: bool
) -> _Future:
    """Where the actions lead, as the player to move sees it."""
    seat = game.seat(state)
    future: _Future = defaultdict(float)
    for action, chance in actions:
        after, _, ends_turn = game.step(state, action)
        if (ending := game.result(after)) is None:
            same_side = cooperative or game.seat(after) == seat
            future[game.key(after), same_side, ends_turn] += float(chance)
        else:
            drawn, won = ending.winner is None, cooperative or ending.winner == seat
            future["over", drawn, won, game.tally(after)] += float(chance)
    return future


def differ(one: Mapping[Any, float], other: Mapping[Any, float]) -> bool:
    return any(abs(one.get(each, 0) - other.get(each, 0)) > 1e-9 for each in {*one, *other})
