"""Exact odds with best play, for any game that `best_play` can solve."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dicepress.play.best_play import LOG_ABOVE_STATES, MAX_STATES, BestPlay, best_play
from dicepress.play.branches import Unsolvable
from dicepress.play.edges import Edges, Flags, Integers
from dicepress.play.evaluation import chance_of, visits
from dicepress.play.graph import DRAWN, START, WON, Graph
from dicepress.play.sweeps import MAX_SWEEPS, Sweeper
from dicepress.protocol import Game

log = logging.getLogger(__name__)

_TAIL_CUTOFF = 1e-9  # lengths are listed until longer games are this rare


@dataclass(frozen=True)
class Solution:
    win: tuple[float, ...]  # by seat
    draw: float  # that nobody wins
    turns: float
    rolls: float
    lengths: tuple[float, ...]  # the chance of each length, from one turn up
    skill: float | None  # best play's share of wins against random play
    advice: Mapping[str, Any]
    states: int
    random_win: float | None  # a cooperative table's chance, if all move at random
    scores: Mapping[tuple[float, ...], float]  # the chance of each final score, for all the seats


def solve(game: Game[Any], limit: int = MAX_STATES) -> Solution:
    """Raises `Unsolvable` past `limit` states, or if the game can go on for ever."""
    best = best_play(game, limit)
    graph = best.graph
    win = tuple(best.chance(game.start(), seat) for seat in range(game.players))
    advice, states = _advice(best, limit), len(graph.nodes)
    graph.nodes.clear()  # the keys take much of the memory, and are no longer needed
    if states > LOG_ABOVE_STATES:
        log.info("%s: measuring length and skill", game.id)
    played, kept = best.policy.trimmed([WON, DRAWN, START])
    return Solution(
        win=win,
        draw=1 - win[0] if graph.cooperative else float(best.draws[START]),
        turns=best.turns,
        rolls=_rolls(played, played.at_source(~graph.chooses[kept]), best.turns),
        lengths=_lengths(played),
        skill=_skill(best, win),
        advice=advice,
        states=states,
        random_win=_random_win(graph) if graph.cooperative else None,
        scores=_scores(graph, played, kept),
    )


def _advice(best: BestPlay, limit: int) -> Mapping[str, Any]:
    """The game's advice. If it asks about unreachable positions, solve again with them added."""
    game = best.game
    unreached: list[Any] = []

    def chance(state: Any, seat: int) -> float:
        if best.knows(state):
            return best.chance(state, seat)
        unreached.append(state)
        return 0.5  # this round's advice is thrown away

    while True:
        known = len(unreached)
        try:
            advice = game.advice(chance)
            if len(unreached) == known:
                return advice
            best = best_play(game, limit, unreached)
        except Exception:
            if game.players > 2 and not best.graph.cooperative:
                return {}  # advice is often written for two players only
            raise


def _lengths(edges: Edges) -> tuple[float, ...]:
    """The distribution of turns, as differences of P(more than n turns left) for n = 0, 1, 2…"""
    size = edges.size
    sweeper = Sweeper(replace(edges, target=edges.target + size * edges.ends_turn))
    longer = np.zeros(2 * size)  # by node: that chance for n, followed by that for n − 1
    longer[:size] = edges.degree > 0
    lengths: list[float] = []
    while longer[START] > _TAIL_CUTOFF:
        if len(lengths) == MAX_SWEEPS:
            raise Unsolvable("its games can run too long to solve")
        longer[size:] = longer[:size]
        (sweeper.settle if sweeper.loops else sweeper.sweep)(longer)
        lengths.append(float(longer[size + START] - longer[START]))
    return tuple(lengths)


def _rolls(played: Edges, rolling: Flags, turns: float) -> float:
    if np.array_equal(rolling, played.ends_turn):
        return turns
    return -float(Sweeper(played, cost=rolling).settle(np.zeros(played.size))[START])


def _skill(best: BestPlay, win: tuple[float, ...]) -> float | None:
    """Best play against random play, on two copies of the graph: one for each player's moves."""
    if len(win) == 1 or best.graph.cooperative:
        return None
    if len(win) > 2:  # nobody has a choice
        return sum(win) / len(win)
    policy, at_random, won = best.policy, best.graph.edges, best.graph.ends(won=True)
    size = np.int32(policy.size)
    starts = [START, policy.size + START]
    match, kept = Edges.concatenated(
        [
            replace(policy, target=policy.target + size * policy.passes),
            replace(at_random, target=at_random.target + size * ~at_random.passes),
        ]
    ).trimmed([*won, *starts])
    chances = chance_of(np.searchsorted(kept, won).tolist(), match)
    return float(chances[np.searchsorted(kept, starts)].mean())


def _random_win(graph: Graph) -> float | None:
    """None if random play takes too long to end: that need not cost the other figures."""
    with suppress(Unsolvable):
        return float(chance_of(graph.ends(won=True), graph.edges)[START])
    return None


def _scores(graph: Graph, played: Edges, kept: Integers) -> dict[tuple[float, ...], float]:
    chances: dict[tuple[float, ...], float] = defaultdict(float)
    if scores := graph.scores():
        first = graph.game.seat(graph.game.start()) % graph.seats
        ends = np.flatnonzero(np.isin(kept, list(scores)))
        for seat, row in enumerate(visits(played, first, graph.seats)[:, ends].tolist()):
            for node, chance in zip(kept[ends].tolist(), row, strict=True):
                chances[scores[node][-seat:] + scores[node][:-seat]] += chance
    return chances
