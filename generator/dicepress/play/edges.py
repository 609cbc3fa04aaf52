"""Directed graphs in compressed sparse row form, with the traversals that the solver needs."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Integers: TypeAlias = NDArray[np.signedinteger[Any]]
Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]
Link: TypeAlias = tuple[int | None, int, bool]  # an edge's target, shift and ends_turn


@dataclass(frozen=True)
class Digraph:
    degree: Integers  # by node: how many edges leave it
    target: Integers  # by edge; edges are sorted by the node that they leave

    @property
    def size(self) -> int:
        return len(self.degree)

    @cached_property
    def first(self) -> Integers:
        """By node: the index of its first edge."""
        return np.cumsum(self.degree) - self.degree

    def at_source(self, values: NDArray[Any]) -> NDArray[Any]:
        """By edge: the value of the node that it leaves."""
        return np.repeat(values, self.degree)

    def leaving(self, nodes: Integers) -> Integers:
        """The edges out of these nodes."""
        counts = self.degree[nodes]
        before = np.cumsum(counts) - counts
        edges: Integers = np.repeat(self.first[nodes] - before, counts) + np.arange(counts.sum())
        return edges

    def reachable(self, starts: list[int]) -> Flags:
        """By node: whether a path leads to it from one of `starts`."""
        seen = np.zeros(self.size, dtype=np.bool_)
        frontier = np.array(starts)
        while len(frontier):
            seen[frontier] = True
            found = self.target[self.leaving(frontier)]
            frontier = _distinct(found[~seen[found]])
        return seen

    def reversed(self) -> "Digraph":
        source = self.at_source(np.arange(self.size, dtype=np.int32))
        return Digraph(np.bincount(self.target, minlength=self.size), source[self.target.argsort()])


@dataclass(frozen=True)
class Edges(Digraph):
    """The transitions of a game. The weights of a node's edges sum to 1."""

    weight: Floats
    shift: Integers  # how many seats further on the next mover sits
    ends_turn: Flags

    @property
    def passes(self) -> Flags:
        """By edge: whether another seat moves next."""
        return self.shift.astype(np.bool_)

    def links(self, node: int) -> dict[Link, float]:
        """The node's edges, with their weights."""
        own = slice(self.first[node], self.first[node] + self.degree[node])
        columns = (self.target, self.shift, self.ends_turn, self.weight)
        links: dict[Link, float] = defaultdict(float)
        for target, shift, ends_turn, weight in zip(
            *(c[own].tolist() for c in columns), strict=True
        ):
            links[target, shift, ends_turn] += weight
        return links

    @staticmethod
    def concatenated(parts: Sequence["Edges"]) -> "Edges":
        """The parts' nodes, in order. Their targets must already be numbered for the whole."""
        return Edges(*(np.concatenate([vars(p)[f.name] for p in parts]) for f in fields(Edges)))

    def only(self, kept: Flags) -> "Edges":
        """The kept edges, with each node's weights scaled to sum to 1 again."""
        if kept.all():
            return self
        source, weight = self.at_source(np.arange(self.size))[kept], self.weight[kept]
        degree = np.bincount(source, minlength=self.size)
        weight /= np.repeat(np.bincount(source, weight, self.size), degree)
        return Edges(degree, self.target[kept], weight, self.shift[kept], self.ends_turn[kept])

    def trimmed(self, starts: list[int]) -> tuple["Edges", Integers]:
        """The subgraph reachable from `starts`, renumbered in order; and each node's old number."""
        seen = self.reachable(starts)
        number, kept = np.cumsum(seen, dtype=np.int32) - 1, self.at_source(seen)
        degree, target = self.degree[seen], number[self.target[kept]]
        edges = Edges(degree, target, self.weight[kept], self.shift[kept], self.ends_turn[kept])
        return edges, np.flatnonzero(seen)

    def depths(self) -> tuple[Integers, bool]:
        """By node: the longest path to it within one turn; and whether a turn has a cycle.

        Nodes on a cycle, or after one, all get the greatest depth.
        """
        in_degree = np.bincount(self.target[~self.ends_turn], minlength=self.size)
        depths = np.full(self.size, self.size)
        frontier, depth = np.flatnonzero(in_degree == 0), 0
        while len(frontier):
            depths[frontier] = depth
            leaving = self.leaving(frontier)
            found = self.target[leaving[~self.ends_turn[leaving]]]
            np.subtract.at(in_degree, found, 1)
            frontier, depth = _distinct(found[in_degree[found] == 0]), depth + 1
        return np.minimum(depths, depth), bool(in_degree.any())


def _distinct(nodes: Integers) -> NDArray[Any]:
    """Like `np.unique`, which is several times slower on these arrays."""
    nodes = np.sort(nodes)
    return nodes[np.diff(nodes, prepend=-1) > 0]
