"""Exact odds with best play, for any game of one or two players."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dicepress.play.best_play import LOG_ABOVE_STATES, MAX_STATES, BestPlay, best_play, chance_of
from dicepress.play.branches import Unsolvable
from dicepress.play.edges import Edges
from dicepress.play.graph import DRAWN, START, WON
from dicepress.play.sweeps import MAX_SWEEPS, Sweeper
from dicepress.protocol import Game

log = logging.getLogger(__name__)

_TAIL_CUTOFF = 1e-9  # lengths are listed until longer games are this rare


@dataclass(frozen=True)
class Solution:
    win: tuple[float, ...]  # by seat
    draw: float
    turns: float
    rolls: float
    lengths: tuple[float, ...]  # the chance of each length, from one turn up
    skill: float | None  # best play's share of wins against random play
    advice: Mapping[str, Any]
    states: int


def solve(game: Game[Any], limit: int = MAX_STATES) -> Solution:
    """Raises `Unsolvable` past `limit` states, or if the game can go on for ever."""
    best = best_play(game, limit)
    graph = best.graph
    win = tuple(best.chance(game.start(), seat) for seat in range(game.players))
    advice, states = _advice(game, best, limit), len(graph.nodes)
    graph.nodes.clear()  # the keys take much of the memory, and are no longer needed
    if states > LOG_ABOVE_STATES:
        log.info("%s: measuring length and skill", game.id)
    played, kept = best.policy.trimmed([WON, DRAWN, START])
    rolling = played.at_source(~graph.chooses[kept])
    return Solution(
        win=win,
        draw=float(best.draws[START]),
        turns=best.turns,
        rolls=-float(Sweeper(played, cost=rolling).settle(np.zeros(played.size))[START]),
        lengths=_lengths(played),
        skill=_skill(graph.edges, best.policy) if game.players == 2 else None,
        advice=advice,
        states=states,
    )


def _advice(game: Game[Any], best: BestPlay, limit: int) -> Mapping[str, Any]:
    """The game's advice. If it asks about unreachable positions, solve again with them added."""
    unreached: list[Any] = []

    def chance(state: Any, seat: int) -> float:
        if best.knows(state):
            return best.chance(state, seat)
        unreached.append(state)
        return 0.5  # this round's advice is thrown away

    while True:
        known = len(unreached)
        advice = game.advice(chance)
        if len(unreached) == known:
            return advice
        best = best_play(game, limit, unreached)


def _lengths(edges: Edges) -> tuple[float, ...]:
    """The distribution of turns, as differences of P(more than n turns left) for n = 0, 1, 2…"""
    size = edges.size
    sweeper = Sweeper(replace(edges, target=edges.target + size * edges.ends_turn))
    longer = np.zeros(2 * size)  # by node: that chance for n, followed by that for n − 1
    longer[START:size] = 1
    lengths: list[float] = []
    while longer[START] > _TAIL_CUTOFF:
        if len(lengths) == MAX_SWEEPS:
            raise Unsolvable("its games can run too long to solve")
        longer[size:] = longer[:size]
        (sweeper.settle if sweeper.loops else sweeper.sweep)(longer)
        lengths.append(float(longer[size + START] - longer[START]))
    return tuple(lengths)


def _skill(at_random: Edges, policy: Edges) -> float:
    """Best play against random play, on two copies of the graph: one for each player's moves."""
    size = np.int32(policy.size)
    starts = [START, policy.size + START]
    match, kept = Edges.concatenated(
        [
            replace(policy, target=policy.target + size * policy.passes),
            replace(at_random, target=at_random.target + size * ~at_random.passes),
        ]
    ).trimmed([WON, *starts])
    return float(chance_of(WON, match)[np.searchsorted(kept, starts)].mean())
