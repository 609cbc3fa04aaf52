"""Checks a graph against the game's plain states, where `check_symmetry` is not enough.

A `key` that drops a score looks right until the last step of a game. One that was written for two
players may be wrong for three, and must then not stop the game from having odds.
"""

import logging
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from copy import copy
from math import prod
from typing import Any

from dicepress.errors import InputError
from dicepress.play.branches import Branches
from dicepress.play.check_symmetry import MOST_ROLLS_TRIED, differ
from dicepress.play.checks import place_of, quoted
from dicepress.play.edges import Link
from dicepress.play.graph import Graph, explore
from dicepress.play.search import seeded_games
from dicepress.protocol import Game

log = logging.getLogger(__name__)

_STEPS = {"key": 100_000, "chances": 30_000}  # tried for each, and more in a large graph


def checked_graph(game: Game[Any], limit: int, extras: Sequence[Any] = ()) -> Graph:
    """With three or more players, a wrong `key` or `chances` is done without."""
    graph = explore(game, limit, extras)
    if game.players <= 2 and not graph.scores():
        return graph
    for method in _STEPS:
        if getattr(type(game), method) is getattr(Game, method):
            continue
        if not (found := _misfits(graph, method)):
            continue
        if game.players <= 2:
            problem = (
                f"{method}() merges things that do not play or score alike, at {quoted(found[0])}. "
                f"Correct {method}(), or delete it: it only saves time."
            )
            raise InputError(problem, place_of(game, method))
        problem = "%s: %s() is not right for %s players, so the odds are found without it."
        log.warning(problem, place_of(game, method), method, game.players)
        break
    else:
        return graph
    del graph  # two graphs may not fit in memory
    return explore(_plain(game), limit, extras)


def _misfits(graph: Graph, method: str) -> list[Any]:
    """The first state, if any, whose steps are not those of its node.

    In a small game it tries every state. Otherwise, those of random games and those that follow.
    """
    game, budget = graph.game, _STEPS[method] + graph.branches // 8
    own, every_roll = Branches(game), Branches(_plain(game))
    waiting, tried, steps = deque([game.start()]), set(), 0

    def states() -> Iterator[Any]:
        while waiting and steps < budget / 4:
            yield waiting.popleft()
        if waiting:
            for _, played in seeded_games(game, 0, at_random=True):
                yield from (each.before for each in played.plays)
        while waiting:
            yield waiting.pop()

    for state in states():
        if steps > budget:
            break
        if state in tried:
            continue
        tried.add(state)
        rolled = method == "chances" and prod(map(len, game.dice(state))) <= MOST_ROLLS_TRIED
        choosing, actions, chances = (every_roll if rolled else own).at(state)
        steps += len(actions)
        links: dict[Link, float] = defaultdict(float)
        for action, chance in zip(actions, chances, strict=True):
            step = game.step(state, action)
            links[graph.link(state, step)] += chance
            if step.state not in tried and game.result(step.state) is None:
                waiting.append(step.state)
        node = graph.nodes.get(game.key(state))
        if node is None or graph.chooses[node] != choosing:
            return [state]
        if differ(links, graph.edges.links(node)):
            return [state]
    return []


def _plain(game: Game[Any]) -> Game[Any]:
    """The same game, with the default `key` and `chances`."""
    plain, defaults = copy(game), {method: getattr(Game, method) for method in _STEPS}
    plain.__class__ = type(type(game).__name__, (type(game),), defaults)
    return plain
