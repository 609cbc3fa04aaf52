"""Finds the moves of best play in a graph.

Among equally good moves it takes those that end the game soonest, so that nobody stalls, and
among those it picks at random.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dicepress.play.branches import Unsolvable
from dicepress.play.edges import Edges, Flags, Floats
from dicepress.play.evaluation import means_by_seat
from dicepress.play.graph import START, Graph
from dicepress.play.sweeps import Sweeper

_SAME_VALUE = 1e-11  # moves closer than this are equally good; payoffs lie from 0 to 1
_SAME_TURNS = 1e-8
_STALL_RETRIES = 5
_MOST_REPLIES = 1_000
_TRAPPED = "some of its positions never lead to an end"
_STALLED = "with best play it might never end"


class Policy(NamedTuple):
    edges: Edges  # with only the moves that are played
    turns: float  # of a game, on average


def without_choices(graph: Graph) -> Policy:
    if _endless(graph, graph.edges).any():
        raise Unsolvable(_TRAPPED)
    return _fastest_moves(graph.edges, graph.chooses)


def for_one_value(
    graph: Graph, payoffs: Mapping[int, float], opposed: bool
) -> tuple[Floats, Policy]:
    """Each node's value to the mover. All seats share it, or else two are `opposed` over it."""
    values, good = _best_moves(graph, payoffs, opposed)
    return values, _fastest_moves(good, graph.chooses)


def for_own_payoffs(graph: Graph, payoffs: Mapping[int, Sequence[float]]) -> Policy:
    """Play that no seat can better alone. All reply to the last round's play, until none gains."""
    edges, choices = graph.edges, graph.edges.at_source(graph.chooses)
    if _endless(graph, edges).any():
        raise Unsolvable(_TRAPPED)
    values, tried = means_by_seat(payoffs, edges, graph.seats), set()
    for _ in range(_MOST_REPLIES):
        worth, best = values[edges.shift, edges.target], np.zeros(edges.size)
        best[edges.degree > 0] = np.maximum.reduceat(worth, edges.first[edges.degree > 0])
        good = edges.only(~choices | (worth >= edges.at_source(best - _SAME_VALUE)))
        if _endless(graph, good).any():
            raise Unsolvable(_STALLED)
        policy = _fastest_moves(good, graph.chooses)
        before, values = values, means_by_seat(payoffs, policy.edges, graph.seats)
        if np.abs(values - before).max() <= _SAME_VALUE:
            return policy
        if (digest := hash(values.tobytes())) in tried:
            break
        tried.add(digest)
    raise Unsolvable("each seat's best play keeps changing with the other's")


def _best_moves(graph: Graph, payoffs: Mapping[int, float], opposed: bool) -> tuple[Floats, Edges]:
    """Each node's value, and the graph without the moves that lower it."""
    edges, choices = graph.edges, graph.edges.at_source(graph.chooses)
    negate = edges.passes if opposed else None
    values = np.zeros(edges.size)
    values[list(payoffs)] = list(payoffs.values())
    for _ in range(_STALL_RETRIES):
        Sweeper(edges, best=graph.chooses, negate=negate).settle(values)
        gains = values[edges.target]
        if negate is not None:
            np.negative(gains, out=gains, where=negate)
        gains -= edges.at_source(values)
        if (choices & (gains > _SAME_VALUE)).any():
            break  # the values oscillate, as when both players would rather pass
        good = edges.only(~choices | (gains >= -_SAME_VALUE))
        stalled = _endless(graph, good)
        if not stalled.any():
            return values, good
        if _endless(graph, edges).any():
            raise Unsolvable(_TRAPPED)
        # A cycle of idle moves keeps whatever value it had. Play at random there, then retry.
        Sweeper(edges, best=graph.chooses & ~stalled, negate=negate).settle(values)
    raise Unsolvable(_STALLED)


def _fastest_moves(edges: Edges, chooses: Flags) -> Policy:
    """Breaks the ties between moves by fewest turns."""
    tied = chooses & (edges.degree > 1)
    needed = edges.only(edges.at_source(edges.reachable([START, *np.flatnonzero(tied)])))
    values = np.zeros(edges.size)  # minus the turns left, since a Sweeper maximises
    sweeper = Sweeper(needed, best=tied, cost=needed.ends_turn)
    if sweeper.loops:  # idling within a turn is free, so start from play that is sure to end
        Sweeper(needed, cost=needed.ends_turn).settle(values)
    sweeper.settle(values)
    fastest = values[edges.target] - edges.ends_turn >= edges.at_source(values - _SAME_TURNS)
    return Policy(edges.only(fastest | edges.at_source(~tied)), -float(values[START]))


def _endless(graph: Graph, edges: Edges) -> Flags:
    """By node: whether no path leads from it to an ending."""
    return ~edges.reversed().reachable(list(graph.endings.values()))
