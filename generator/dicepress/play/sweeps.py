"""Value iteration: a node's value is the weighted mean, or the maximum, over its edges."""

from typing import NamedTuple

import numpy as np

from dicepress.play.branches import Unsolvable
from dicepress.play.edges import Edges, Flags, Floats, Integers

PRECISION = 1e-14  # converged when a round changes no value by more than this share of the largest
MAX_SWEEPS = 50_000
_ROUND = 12  # sweeps between tests; values that oscillate with a short period count as converged
_SLOW, _HISTORY = 20, 4  # after so many rounds, leap ahead once in every so many
_BLOCK = 8192  # nodes updated at once: few enough to stay in the processor's cache


class _Block(NamedTuple):
    """Nodes of one depth, kind and degree. The other arrays have a column for each node."""

    nodes: Integers
    takes_best: bool
    target: Integers
    factor: Floats
    cost: Flags | None


class Sweeper:
    """Updates nodes from the end of a turn back to its start, so a sweep looks a whole turn ahead.

    An edge is worth its target's value, less 1 if it is in `cost`, negated if it is in `negate`.
    Nodes in `best` take the maximum, the others the mean; nodes with no edges keep their values.

    With several `seats`, the values are so many rows, end to end. An edge then leads `shift` rows
    further on, and from the last row round to the first.
    """

    def __init__(
        self,
        edges: Edges,
        *,
        best: Flags | None = None,
        negate: Flags | None = None,
        cost: Flags | None = None,
        seats: int = 1,
    ) -> None:
        self._rows = range(0, seats * edges.size, edges.size)
        depths, self.loops = edges.depths()
        best = np.zeros(edges.size, dtype=np.bool_) if best is None else best & (edges.degree > 1)
        self._blocks = []
        for nodes in _groups(depths, best, edges.degree):
            grid = edges.first[nodes] + np.arange(edges.degree[nodes[0]])[:, None]
            takes_best = bool(best[nodes[0]])
            weight = np.ones(1) if takes_best else edges.weight[grid]
            factor = weight if negate is None else np.where(negate[grid], -weight, weight)
            costs = None if cost is None else cost[grid]
            target = edges.target[grid].astype(np.intp)  # or `take` converts it in every sweep
            if seats > 1:
                target += edges.shift[grid].astype(np.intp) * edges.size
            self._blocks.append(_Block(nodes, takes_best, target, factor, costs))

    def sweep(self, values: Floats) -> None:
        """Update every node once, in place."""
        for nodes, takes_best, target, factor, cost in self._blocks:
            for row in self._rows:
                worth = values.take(target + row, mode="wrap") if row else values.take(target)
                if cost is not None:
                    worth -= cost
                worth *= factor
                values[row:][nodes] = (np.maximum if takes_best else np.add).reduce(worth)

    def settle(self, values: Floats) -> Floats:
        """Sweep, in place, until the values converge."""
        # With choices, a leap could land on a false answer that idle moves then keep up.
        may_leap = not any(block.takes_best for block in self._blocks)
        changes: list[Floats] = []
        for round_ in range(MAX_SWEEPS // _ROUND):
            before = values.copy()
            for _ in range(_ROUND):
                self.sweep(values)
            change = np.subtract(values, before, out=before)
            if np.abs(change).max() <= PRECISION * np.abs(values).max():
                return values
            if may_leap and round_ >= _SLOW:
                changes.append(change)
            if len(changes) == _HISTORY:
                values += _still_to_come(changes)
                changes.clear()
        raise Unsolvable("its games can run too long to solve")


def _still_to_come(changes: list[Floats]) -> Floats:
    """An estimate of all later changes together, by reduced rank extrapolation."""
    steps = np.diff(changes, axis=0)
    products = np.einsum("in,jn->ij", steps, steps)  # not BLAS, whose sums vary with the cores
    weights = np.linalg.lstsq(products, np.einsum("in,n->i", steps, changes[-1]))[0]
    leap: Floats = np.einsum("i,in->n", -weights, changes[1:])
    return leap


def _groups(depths: Integers, best: Flags, degree: Integers) -> list[Integers]:
    """The nodes that have edges, in groups that can be updated as one array, deepest first."""
    kind = (2 * depths + best) * (degree.max() + 1) + degree
    nodes = np.flatnonzero(degree)
    nodes = nodes[np.argsort(kind[nodes], kind="stable")[::-1]]
    groups = np.split(nodes, np.flatnonzero(np.diff(kind[nodes])) + 1)
    return [group[at : at + _BLOCK] for group in groups for at in range(0, len(group), _BLOCK)]
