"""A game's state graph, built by breadth-first search with the game's own `step`."""

import gc
import logging
import time
from collections import deque
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from dicepress.play.branches import TOO_MANY_RIVALS, Branches, Unsolvable
from dicepress.play.checks import check_result, missing_scores
from dicepress.play.edges import Edges, Flags, Link
from dicepress.play.goal import is_cooperative
from dicepress.protocol import Game, Result, Step

log = logging.getLogger(__name__)

WON, DRAWN, START = range(3)  # the nodes that every graph has; the first two are endings
_BRANCHES_PER_STATE = 12  # also limited, since many dice can fill the memory with few states
_BATCH = 32_768  # links that are collected in lists before they are moved into arrays
_SECONDS_BETWEEN_REPORTS = 2
_OVER = object()  # holds an ending's place in the queue


class Ending(NamedTuple):
    """A result as the winner sees it; or the last mover, if no one seat has won."""

    won: bool
    scores: tuple[float, ...] = ()  # from that seat onwards


@dataclass(frozen=True, slots=True)
class Graph:
    """A node is a position as the player to move sees it, or an ending.

    So a loss is an edge that shifts to another seat, and leads to a win.
    """

    game: Game[Any]
    cooperative: bool
    seats: int  # the players; or 1, if no result tells them apart
    nodes: dict[Hashable, int]  # by the game's key
    endings: dict[Ending, int]
    chooses: Flags  # by node: the player chooses, rather than rolls
    edges: Edges  # weighted as if every choice were made at random
    branches: int  # how many steps it took to find

    def ends(self, won: bool) -> list[int]:
        return [node for ending, node in self.endings.items() if ending.won == won]

    def scores(self) -> dict[int, tuple[float, ...]]:
        """By node, for the endings that have them."""
        return {node: ending.scores for ending, node in self.endings.items() if ending.scores}

    def link(self, state: Any, step: Step) -> Link:
        """The edge that a step takes. Its target is None if the graph does not have it."""
        game, seat = self.game, self.game.seat(state)
        if (result := game.result(step.state)) is None:
            shift = (game.seat(step.state) - seat) % self.seats
            return self.nodes.get(game.key(step.state)), shift, bool(step.ends_turn)
        ending, viewer = _ending(result, seat, self.cooperative)
        return self.endings.get(ending), (viewer - seat) % self.seats, True


def explore(game: Game[Any], limit: int, extras: Sequence[Any] = ()) -> Graph:
    """Every state reachable from the start or from `extras`.

    Raises `Unsolvable` past `limit`, or at a choice among three or more rivals.
    """
    step, result, key, seat_of = game.step, game.result, game.key, game.seat
    branches, players, cooperative = Branches(game), game.players, is_cooperative(game)
    may_choose = players <= 2 or cooperative
    roots = {key(state): state for state in (game.start(), *extras)}
    nodes = {root: node for node, root in enumerate(roots, START)}
    endings, scored = {Ending(True): WON, Ending(False): DRAWN}, set()
    waiting, next_node = deque(roots.values()), START + len(roots)
    chooses, degrees = bytearray(START), [0] * START
    links: list[int] = []  # each edge as one number: (target × players + shift) × 2 + ends_turn
    weights: list[float] = []
    batches, branch_count, reported = [], 0, time.monotonic()
    with _no_garbage_collection():
        while waiting:
            if (state := waiting.popleft()) is _OVER:
                chooses.append(False)
                degrees.append(0)
                continue
            seat = seat_of(state)
            choosing, actions, chances = branches.at(state)
            if choosing and not may_choose and len(actions) > 1:
                raise Unsolvable(TOO_MANY_RIVALS)
            chooses.append(choosing)
            degrees.append(len(actions))
            weights += chances
            for action in actions:
                after, _, ends_turn = step(state, action)
                if (over := result(after)) is None:
                    node, mover = nodes.setdefault(key(after), next_node), seat_of(after)
                else:
                    ending, mover = _ending(check_result(game, over), seat, cooperative)
                    node, after, ends_turn = endings.setdefault(ending, next_node), _OVER, True
                    scored.add(node > DRAWN)
                if node == next_node:
                    waiting.append(after)
                    next_node += 1
                link = (node * players + (mover - seat) % players) * 2
                links.append(link + 1 if ends_turn else link)
            if next_node - START > limit:
                raise Unsolvable(f"it has more than {limit:,} states")
            if (branch_count := branch_count + len(actions)) > limit * _BRANCHES_PER_STATE:
                raise Unsolvable(f"it has more than {limit * _BRANCHES_PER_STATE:,} branches")
            if len(links) >= _BATCH:
                batches.append(_merged(degrees, links, weights, players))
                degrees, links, weights = [], [], []
            if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                log.info("%s: %s states so far", game.id, f"{len(nodes):,}")
                reported = time.monotonic()
    if len(scored) > 1:
        raise missing_scores(game)
    edges = Edges.concatenated([*batches, _merged(degrees, links, weights, players)])
    if alike := cooperative and all(len(set(ending.scores)) < 2 for ending in endings):
        edges.shift[:] = 0  # so a key need not tell who moves next
    seats, choices = 1 if alike else players, np.frombuffer(chooses, dtype=np.bool_)
    return Graph(game, cooperative, seats, nodes, endings, choices, edges, branch_count)


def _ending(result: Result, mover: int, cooperative: bool) -> tuple[Ending, int]:
    """Also the seat that sees it so."""
    seat = mover if cooperative or result.winner is None else result.winner
    scores = tuple(map(float, result.scores or ()))
    return Ending(result.winner is not None, scores[seat:] + scores[:seat]), seat


def _merged(degrees: list[int], links: list[int], weights: list[float], players: int) -> Edges:
    """The edges of a batch of nodes. A node's equal links become one edge."""
    counts = np.array(degrees, dtype=np.int64)
    keys = np.repeat(np.arange(len(degrees)) << 40, counts) + np.fromiter(links, np.int64)
    order = np.argsort(keys, kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    source, link = np.divmod(keys[order[firsts]], 1 << 40)
    target, shift = np.divmod(link // 2, players)
    return Edges(
        degree=np.bincount(source, minlength=len(degrees)),
        target=target.astype(np.int32),
        weight=np.add.reduceat(np.fromiter(weights, np.float64)[order], firsts),
        shift=shift.astype(np.min_scalar_type(-players)),
        ends_turn=link % 2 > 0,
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
