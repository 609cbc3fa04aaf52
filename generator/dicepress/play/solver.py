"""Exact odds with best play, for any game of one or two players.

Best play makes the most of wins less losses. Among equally good moves it takes the one that ends
the game soonest, so that nobody stalls, and among those it picks at random.
"""

import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from dicepress.play.branches import Unsolvable
from dicepress.play.edges import Edges, Flags, Floats
from dicepress.play.graph import DRAWN, START, WON, Graph, explore
from dicepress.play.sweeps import MAX_SWEEPS, Sweeper
from dicepress.protocol import Game

log = logging.getLogger(__name__)

MAX_STATES = 1_000_000
_STATES_WORTH_A_WORD = 100_000
_SAME_CHANCE = 1e-11  # moves closer than this are equally good
_SAME_TURNS = 1e-8
_LAST_OF_THE_TAIL = 1e-9  # lengths are listed until longer games are this rare
_TRIES_AT_UNSTALLING = 5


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
    turns: Floats

    def chance(self, node: int, for_mover: bool) -> float:
        return float(1 - self.draws[node] + self.lead[node] * (1 if for_mover else -1)) / 2


def solve(game: Game[Any], limit: int = MAX_STATES) -> Solution:
    """Raises `Unsolvable` past `limit` states, or if the game can go on for ever."""
    best = _best_play(game, explore(game, limit))
    graph, first = best.graph, game.seat(game.start())
    advice, states = _advice(game, best, limit), len(graph.nodes)
    graph.nodes.clear()  # the keys take much of the memory, and the rest has no use for them
    if states > _STATES_WORTH_A_WORD:
        log.info("%s: measuring length and skill", game.id)
    played, kept = best.policy.trimmed([WON, DRAWN, START])
    rolling = np.where(graph.chooses[kept][played.source], 0.0, 1.0)
    return Solution(
        win=tuple(best.chance(START, seat == first) for seat in range(game.players)),
        draw=float(best.draws[START]),
        turns=float(best.turns[START]),
        rolls=float(Sweeper(played, gain=rolling).settle(np.zeros(played.size))[START]),
        lengths=_lengths(played),
        skill=_skill(graph.edges, best.policy) if game.players == 2 else None,
        advice=advice,
        states=states,
    )


def _best_play(game: Game[Any], graph: Graph) -> _BestPlay:
    if len(graph.nodes) > _STATES_WORTH_A_WORD:
        log.info("%s: finding best play in %s states", game.id, f"{len(graph.nodes):,}")
    lead, good = _best_moves(graph)
    turns, best = _soonest(graph, good)
    policy = graph.edges.only(best)
    return _BestPlay(graph, policy, lead, _chance_of(DRAWN, policy), turns)


def _advice(game: Game[Any], best: _BestPlay, limit: int) -> Mapping[str, Any]:
    """After a change of rules it may ask about positions that play never reaches."""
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


def _best_moves(graph: Graph) -> tuple[Floats, Flags]:
    """By node, the mover's chance of winning less that of losing; by edge, whether it keeps it."""
    edges = graph.edges
    sign = np.where(edges.passes, -1.0, 1.0)
    lead = np.zeros(edges.size)
    lead[WON] = 1
    for _ in range(_TRIES_AT_UNSTALLING):
        Sweeper(edges, best=graph.chooses, sign=sign).settle(lead)
        gains = sign * lead[edges.target] - lead[edges.source]
        if (gains[graph.chooses[edges.source]] > _SAME_CHANCE).any():
            break  # the values go round and round, as when both players would rather pass
        good = _losing_nothing(graph, gains + _SAME_CHANCE)
        stalled = _endless(edges.only(good))
        if not stalled.any():
            return lead, good
        if _endless(edges).any():
            raise Unsolvable("some of its positions never lead to an end")
        # A ring of idle moves holds any value that it once had. Force play on, and look again.
        Sweeper(edges, best=graph.chooses & ~stalled, sign=sign).settle(lead)
    raise Unsolvable("with best play it might never end")


def _soonest(graph: Graph, good: Flags) -> tuple[Floats, Flags]:
    """By node, the mean turns left; by edge, whether it is a good move that wastes none."""
    edges, among = graph.edges, graph.edges.only(good)
    cost = np.where(edges.ends_turn, -1.0, 0.0)
    sweeper = Sweeper(among, best=graph.chooses, gain=cost[good])
    saved = np.zeros(edges.size)
    if sweeper.loops:  # idling within a turn is free, so start from play that is sure to end
        Sweeper(among, gain=cost[good]).settle(saved)
    sweeper.settle(saved)
    quick = _losing_nothing(graph, cost + saved[edges.target] - saved[edges.source] + _SAME_TURNS)
    return -saved, good & quick


def _losing_nothing(graph: Graph, gains: Floats) -> Flags:
    """By edge: every roll, and each move whose gain is not negative."""
    return ~graph.chooses[graph.edges.source] | (gains >= 0)


def _endless(edges: Edges) -> Flags:
    return ~edges.reversed().reachable([WON, DRAWN])


def _chance_of(ending: int, edges: Edges) -> Floats:
    chances = np.zeros(edges.size)
    if (edges.target == ending).any():
        chances[ending] = 1
        Sweeper(edges).settle(chances)
    return chances


def _lengths(edges: Edges) -> tuple[float, ...]:
    """Differences of the chance that more than n turns are left, found from that for n − 1."""
    size = edges.size
    sweeper = Sweeper(edges, target=edges.target + size * edges.ends_turn)
    longer = np.zeros(2 * size)  # by node: for n turns, and then again for n − 1
    longer[START:size] = 1
    lengths: list[float] = []
    while longer[START] > _LAST_OF_THE_TAIL:
        if len(lengths) == MAX_SWEEPS:
            raise Unsolvable("its games can run too long to solve")
        longer[size:] = longer[:size]
        (sweeper.settle if sweeper.loops else sweeper.sweep)(longer)
        lengths.append(float(longer[size + START] - longer[START]))
    return tuple(lengths)


def _skill(at_random: Edges, policy: Edges) -> float:
    """Each node twice over: with the best player to move, and then with the random one."""
    size, sides = policy.size, (policy, at_random)
    starts = [START, size + START]
    match, kept = Edges(
        size=2 * size,
        source=np.concatenate([policy.source, size + at_random.source]),
        target=np.concatenate(
            [policy.target + size * policy.passes, at_random.target + size * ~at_random.passes]
        ),
        weight=np.concatenate([side.weight for side in sides]),
        passes=np.concatenate([side.passes for side in sides]),
        ends_turn=np.concatenate([side.ends_turn for side in sides]),
    ).trimmed([WON, *starts])
    return float(_chance_of(WON, match)[np.searchsorted(kept, starts)].mean())
