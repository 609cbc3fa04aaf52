"""Every position that a game can reach, found by walking its own step."""

import gc
import logging
import time
from array import array
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dicepress.play.branches import Branches, Unsolvable
from dicepress.play.checks import check_result
from dicepress.play.edges import Edges
from dicepress.protocol import Game

log = logging.getLogger(__name__)

WON, DRAWN, START = range(3)  # the nodes that every graph has; the first two are its endings
_ENDS_TURN, _PASSES = 1, 2  # flags in the low bits of a link, under its target
_BRANCHES_A_STATE = 12  # times the limit: a handful of dice can fill the memory with few states
_SECONDS_BETWEEN_REPORTS = 2


@dataclass(frozen=True, slots=True)
class Graph:
    """A node is a position seen from its mover's seat. To lose is to pass to WON."""

    nodes: dict[Hashable, int]  # by the game's key
    chooses: NDArray[np.bool_]  # by node: the mover chooses, rather than rolls
    edges: Edges  # weighted as if every choice were made at random


def explore(game: Game[Any], limit: int, extras: Sequence[Any] = ()) -> Graph:
    """All that follows from the start, or from `extras`, if that is at most `limit` states."""
    step, result, key, seat_of = game.step, game.result, game.key, game.seat
    branches = Branches(game)
    roots = {key(state): state for state in (game.start(), *extras)}
    nodes = {root: node for node, root in enumerate(roots, START)}
    waiting = deque((state, seat_of(state)) for state in roots.values())
    chooses, degrees = array("b", [0, 0]), array("i", [0, 0])
    links, weights = array("q"), array("d")
    reported = time.monotonic()
    with _no_garbage_collection():
        while waiting:
            state, seat = waiting.popleft()
            choosing, actions, chances = branches.at(state)
            chooses.append(choosing)
            degrees.append(len(actions))
            weights.extend(chances)
            for action in actions:
                after, _, ends_turn = step(state, action)
                ending = result(after)
                if ending is not None:
                    links.append(_link_to_ending(check_result(game, ending).winner, seat))
                    continue
                mover, fresh = seat_of(after), len(nodes) + START
                node = nodes.setdefault(key(after), fresh)
                if node == fresh:
                    waiting.append((after, mover))
                links.append(4 * node + (mover != seat) * _PASSES + (ends_turn and _ENDS_TURN))
            if len(nodes) > limit:
                raise Unsolvable(f"it has more than {limit:,} states")
            if len(links) > limit * _BRANCHES_A_STATE:
                raise Unsolvable(f"it has more than {limit * _BRANCHES_A_STATE:,} branches")
            if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                log.info("%s: %s states so far", game.id, f"{len(nodes):,}")
                reported = time.monotonic()
    edges = _merged(np.asarray(degrees), np.asarray(links), np.asarray(weights))
    return Graph(nodes, np.asarray(chooses, dtype=np.bool_), edges)


def _link_to_ending(winner: int | None, seat: int) -> int:
    if winner is None:
        return 4 * DRAWN + _ENDS_TURN
    return 4 * WON + (winner != seat) * _PASSES + _ENDS_TURN


def _merged(
    degrees: NDArray[np.int32], links: NDArray[np.int64], weights: NDArray[np.float64]
) -> Edges:
    """One edge for all the actions that lead from a node to the same place."""
    size = len(degrees)
    links += np.repeat(np.arange(size) * (4 * size), degrees)
    order = np.argsort(links, kind="stable")
    links = links[order]
    firsts = np.flatnonzero(np.diff(links, prepend=-1))
    source, link = np.divmod(links[firsts], 4 * size)
    return Edges(
        size=size,
        source=source,
        target=link // 4,
        weight=np.add.reduceat(weights[order], firsts),
        passes=link & _PASSES > 0,
        ends_turn=link & _ENDS_TURN > 0,
    )


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Keys form no cycles, and scanning a million of them again and again is slow."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
