"""A game's state graph, built by breadth-first search with the game's own `step`."""

import gc
import logging
import time
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from dicepress.play.branches import Branches, Unsolvable
from dicepress.play.checks import check_result
from dicepress.play.edges import Edges, Flags
from dicepress.protocol import Game

log = logging.getLogger(__name__)

WON, DRAWN, START = range(3)  # the nodes that every graph has; the first two are terminal
_ENDS_TURN, _PASSES = 1, 2  # an edge is packed into one number, a link: 4 × target + these flags
_BRANCHES_PER_STATE = 12  # also limited, since many dice can fill the memory with few states
_BATCH = 32_768  # links that are collected in lists before they are moved into arrays
_SECONDS_BETWEEN_REPORTS = 2


@dataclass(frozen=True, slots=True)
class Graph:
    """A node is a position as the player to move sees it. A loss is an edge that passes to WON."""

    nodes: dict[Hashable, int]  # by the game's key
    chooses: Flags  # by node: the player chooses, rather than rolls
    edges: Edges  # weighted as if every choice were made at random


def explore(game: Game[Any], limit: int, extras: Sequence[Any] = ()) -> Graph:
    """Every state reachable from the start or from `extras`. Raises `Unsolvable` past `limit`."""
    step, result, key, seat_of = game.step, game.result, game.key, game.seat
    branches = Branches(game)
    roots = {key(state): state for state in (game.start(), *extras)}
    nodes = {root: node for node, root in enumerate(roots, START)}
    waiting, next_node = deque(roots.values()), START + len(roots)
    chooses, degrees = bytearray(START), [0] * START
    links: list[int] = []
    weights: list[float] = []
    batches, branch_count, reported = [], 0, time.monotonic()
    with _no_garbage_collection():
        while waiting:
            state = waiting.popleft()
            seat = seat_of(state)
            choosing, actions, chances = branches.at(state)
            chooses.append(choosing)
            degrees.append(len(actions))
            weights += chances
            for action in actions:
                after, _, ends_turn = step(state, action)
                if (ending := result(after)) is not None:
                    links.append(_link_to_ending(check_result(game, ending).winner, seat))
                    continue
                node = nodes.setdefault(key(after), next_node)
                if node == next_node:
                    waiting.append(after)
                    next_node += 1
                passes = _PASSES if seat_of(after) != seat else 0
                links.append(4 * node + (passes + _ENDS_TURN if ends_turn else passes))
            if len(nodes) > limit:
                raise Unsolvable(f"it has more than {limit:,} states")
            if (branch_count := branch_count + len(actions)) > limit * _BRANCHES_PER_STATE:
                raise Unsolvable(f"it has more than {limit * _BRANCHES_PER_STATE:,} branches")
            if len(links) >= _BATCH or not waiting:
                batches.append(_merged(degrees, links, weights))
                degrees, links, weights = [], [], []
            if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                log.info("%s: %s states so far", game.id, f"{len(nodes):,}")
                reported = time.monotonic()
    return Graph(nodes, np.frombuffer(chooses, dtype=np.bool_), Edges.concatenated(batches))


def _link_to_ending(winner: int | None, seat: int) -> int:
    if winner is None:
        return 4 * DRAWN + _ENDS_TURN
    return 4 * WON + (winner != seat) * _PASSES + _ENDS_TURN


def _merged(degrees: list[int], links: list[int], weights: list[float]) -> Edges:
    """The edges of a batch of nodes. A node's equal links become one edge."""
    keys = np.repeat(np.arange(len(degrees)) << 32, degrees) + np.fromiter(links, np.int64)
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    source, link = np.divmod(keys[order[firsts]], 1 << 32)
    return Edges(
        degree=np.bincount(source, minlength=len(degrees)),
        target=(link // 4).astype(np.int32),
        weight=np.add.reduceat(np.fromiter(weights, np.float64)[order], firsts),
        passes=link & _PASSES > 0,
        ends_turn=link & _ENDS_TURN > 0,
    )


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Keys hold no reference cycles, and scanning a million of them repeatedly is slow."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
