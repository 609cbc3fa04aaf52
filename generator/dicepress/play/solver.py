"""Exact odds with best play, for any game of one or two players.

Best play maximises the chance of winning minus that of losing. Among equally good moves it takes
those that end the game soonest, so that nobody stalls, and among those it picks at random.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dicepress.play.branches import Unsolvable
from dicepress.play.edges import Edges, Flags, Floats
from dicepress.play.graph import DRAWN, START, WON, Graph, explore
from dicepress.play.sweeps import MAX_SWEEPS, Sweeper
from dicepress.protocol import Game

log = logging.getLogger(__name__)

MAX_STATES = 1_000_000
_LOG_ABOVE_STATES = 100_000
_SAME_CHANCE = 1e-11  # moves closer than this are equally good
_SAME_TURNS = 1e-8
_TAIL_CUTOFF = 1e-9  # lengths are listed until longer games are this rare
_STALL_RETRIES = 5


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


@dataclass(frozen=True, slots=True)
class _BestPlay:
    graph: Graph
    policy: Edges  # with only the moves that are played
    lead: Floats  # by node: the mover's chance of winning, less that of losing
    draws: Floats
    turns: float

    def chance(self, node: int, for_mover: bool) -> float:
        return float(1 - self.draws[node] + self.lead[node] * (1 if for_mover else -1)) / 2


def solve(game: Game[Any], limit: int = MAX_STATES) -> Solution:
    """Raises `Unsolvable` past `limit` states, or if the game can go on for ever."""
    best = _best_play(game, explore(game, limit))
    graph, first = best.graph, game.seat(game.start())
    advice, states = _advice(game, best, limit), len(graph.nodes)
    graph.nodes.clear()  # the keys take much of the memory, and are no longer needed
    if states > _LOG_ABOVE_STATES:
        log.info("%s: measuring length and skill", game.id)
    played, kept = best.policy.trimmed([WON, DRAWN, START])
    rolling = played.at_source(~graph.chooses[kept])
    return Solution(
        win=tuple(best.chance(START, seat == first) for seat in range(game.players)),
        draw=float(best.draws[START]),
        turns=best.turns,
        rolls=-float(Sweeper(played, cost=rolling).settle(np.zeros(played.size))[START]),
        lengths=_lengths(played),
        skill=_skill(graph.edges, best.policy) if game.players == 2 else None,
        advice=advice,
        states=states,
    )


def _best_play(game: Game[Any], graph: Graph) -> _BestPlay:
    if len(graph.nodes) > _LOG_ABOVE_STATES:
        log.info("%s: finding best play in %s states", game.id, f"{len(graph.nodes):,}")
    lead, good = _best_moves(graph)
    turns, policy = _fastest_moves(good, graph.chooses)
    return _BestPlay(graph, policy, lead, _chance_of(DRAWN, policy), turns)


def _advice(game: Game[Any], best: _BestPlay, limit: int) -> Mapping[str, Any]:
    """The game's advice. If it asks about unreachable positions, solve again with them added."""
    unreached: list[Any] = []

    def chance(state: Any, seat: int) -> float:
        if (ending := game.result(state)) is not None:
            return float(ending.winner == seat)
        if (node := best.graph.nodes.get(game.key(state))) is None:
            unreached.append(state)
            return 0.5  # this round's advice is thrown away
        return best.chance(node, game.seat(state) == seat)

    while True:
        known = len(unreached)
        advice = game.advice(chance)
        if len(unreached) == known:
            return advice
        best = _best_play(game, explore(game, limit, unreached))


def _best_moves(graph: Graph) -> tuple[Floats, Edges]:
    """Each node's lead, and the graph without the moves that lower it."""
    edges, choices = graph.edges, graph.edges.at_source(graph.chooses)
    lead = np.zeros(edges.size)
    lead[WON] = 1
    for _ in range(_STALL_RETRIES):
        Sweeper(edges, best=graph.chooses, negate=edges.passes).settle(lead)
        gains = lead[edges.target]
        np.negative(gains, out=gains, where=edges.passes)
        gains -= edges.at_source(lead)
        if (choices & (gains > _SAME_CHANCE)).any():
            break  # the values oscillate, as when both players would rather pass
        good = edges.only(~choices | (gains >= -_SAME_CHANCE))
        stalled = _endless(good)
        if not stalled.any():
            return lead, good
        if _endless(edges).any():
            raise Unsolvable("some of its positions never lead to an end")
        # A cycle of idle moves keeps whatever value it had. Play at random there, then retry.
        Sweeper(edges, best=graph.chooses & ~stalled, negate=edges.passes).settle(lead)
    raise Unsolvable("with best play it might never end")


def _fastest_moves(edges: Edges, chooses: Flags) -> tuple[float, Edges]:
    """A game's expected turns, and the graph with ties between moves broken by fewest turns."""
    tied = chooses & (edges.degree > 1)
    needed = edges.only(edges.at_source(edges.reachable([START, *np.flatnonzero(tied)])))
    values = np.zeros(edges.size)  # minus the turns left, since a Sweeper maximises
    sweeper = Sweeper(needed, best=tied, cost=needed.ends_turn)
    if sweeper.loops:  # idling within a turn is free, so start from play that is sure to end
        Sweeper(needed, cost=needed.ends_turn).settle(values)
    sweeper.settle(values)
    fastest = values[edges.target] - edges.ends_turn >= edges.at_source(values - _SAME_TURNS)
    return -float(values[START]), edges.only(fastest | edges.at_source(~tied))


def _endless(edges: Edges) -> Flags:
    """By node: whether no path leads from it to an ending."""
    return ~edges.reversed().reachable([WON, DRAWN])


def _chance_of(ending: int, edges: Edges) -> Floats:
    chances = np.zeros(edges.size)
    if (edges.target == ending).any():
        chances[ending] = 1
        Sweeper(edges).settle(chances)
    return chances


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
    return float(_chance_of(WON, match)[np.searchsorted(kept, starts)].mean())
