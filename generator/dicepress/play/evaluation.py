"""What comes of a graph in which every choice has been made: a Markov chain."""

from collections.abc import Mapping, Sequence

import numpy as np

from dicepress.play.edges import Edges, Floats
from dicepress.play.graph import START
from dicepress.play.sweeps import Sweeper


def chance_of(endings: Sequence[int], edges: Edges) -> Floats:
    """By node: the chance of reaching any of these endings."""
    chances = np.zeros(edges.size)
    chances[list(endings)] = 1
    return Sweeper(edges).settle(chances) if chances.astype(bool)[edges.target].any() else chances


def means_by_seat(payoffs: Mapping[int, Sequence[float]], edges: Edges, seats: int) -> Floats:
    """At [n, node]: the mean payoff of the seat that is n places before the mover.

    `payoffs` has each ending's, from its own seat onwards.
    """
    values = np.zeros((seats, edges.size))
    values[:, list(payoffs)] = np.array(list(payoffs.values())).T[-np.arange(seats)]
    return Sweeper(edges, seats=seats).settle(values.ravel()).reshape(seats, -1)


def visits(edges: Edges, first_seat: int, seats: int) -> Floats:
    """At [seat, node]: how often a game comes there, on average, with that seat to move.

    For an ending, that is its chance.
    """
    sources = np.append(edges.at_source(np.arange(edges.size, dtype=np.int32)), edges.size)
    targets = np.append(edges.target, START)  # one more node leads to the start
    order = targets.argsort(kind="stable")
    backwards = Edges(
        degree=np.bincount(targets, minlength=edges.size + 1),
        target=sources[order],
        weight=np.append(edges.weight, 1)[order],
        shift=-np.append(edges.shift, 0)[order] % seats,
        ends_turn=np.append(edges.ends_turn, True)[order],
    )
    values = np.zeros((seats, backwards.size))
    values[first_seat, -1] = 1
    return Sweeper(backwards, seats=seats).settle(values.ravel()).reshape(seats, -1)[:, :-1]
