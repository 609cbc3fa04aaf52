"""Best play, for any game of one or two players.

It maximises the chance of winning minus that of losing. Among equally good moves it takes those
that end the game soonest, so that nobody stalls, and among those it picks at random.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dicepress.errors import InputError
from dicepress.play.branches import Unsolvable
from dicepress.play.checks import place_of, quoted
from dicepress.play.edges import Edges, Flags, Floats
from dicepress.play.graph import DRAWN, START, WON, Graph, explore
from dicepress.play.sweeps import Sweeper
from dicepress.protocol import Game

log = logging.getLogger(__name__)

MAX_STATES = 1_000_000
LOG_ABOVE_STATES = 100_000
_SAME_CHANCE = 1e-11  # moves closer than this are equally good
_SAME_TURNS = 1e-8
_STALL_RETRIES = 5


@dataclass(frozen=True, slots=True)
class BestPlay:
    """It answers for any state that is finished, or that the graph holds."""

    game: Game[Any]
    graph: Graph
    policy: Edges  # with only the moves that are played
    leads: Floats  # by node: the mover's chance of winning, less that of losing
    draws: Floats
    turns: float

    def knows(self, state: Any) -> bool:
        return self.game.result(state) is not None or self.game.key(state) in self.graph.nodes

    def chance(self, state: Any, seat: int) -> float:
        """The seat's chance of winning."""
        if (ending := self.game.result(state)) is not None:
            return float(ending.winner == seat)
        return (1 - float(self.draws[self._node(state)]) + self.lead(state, seat)) / 2

    def lead(self, state: Any, seat: int) -> float:
        """The seat's chance of winning, less that of losing."""
        if (ending := self.game.result(state)) is not None:
            return 0.0 if ending.winner is None else 1.0 if ending.winner == seat else -1.0
        return float(self.leads[self._node(state)]) * (1 if self.game.seat(state) == seat else -1)

    def moves(self, state: Any) -> list[str]:
        """The moves that best play chooses from."""
        policy = self.policy
        played = {
            (int(policy.target[edge]), bool(policy.passes[edge]), bool(policy.ends_turn[edge]))
            for edge in policy.leaving(np.array([self._node(state)]))
        }
        if moves := [move for move in self.game.moves(state) if self._edge(state, move) in played]:
            return moves
        raise self._wrong_key(state)

    def _edge(self, state: Any, move: str) -> tuple[int, bool, bool]:
        """Its target, whether the other seat moves next, and whether it ends the turn."""
        game, seat = self.game, self.game.seat(state)
        after, _, ends_turn = game.step(state, move)
        if (ending := game.result(after)) is None:
            return self._node(after), game.seat(after) != seat, bool(ends_turn)
        return (DRAWN, False, True) if ending.winner is None else (WON, ending.winner != seat, True)

    def _node(self, state: Any) -> int:
        if (node := self.graph.nodes.get(self.game.key(state))) is None:
            raise self._wrong_key(state)
        return node

    def _wrong_key(self, state: Any) -> InputError:
        problem = f"key() gives one key to states that play differently, near {quoted(state)}."
        return InputError(problem, place_of(self.game, "key"))


def best_play(game: Game[Any], limit: int = MAX_STATES, extras: Sequence[Any] = ()) -> BestPlay:
    """Raises `Unsolvable` past `limit` states, or if the game can go on for ever."""
    graph = explore(game, limit, extras)
    if len(graph.nodes) > LOG_ABOVE_STATES:
        log.info("%s: finding best play in %s states", game.id, f"{len(graph.nodes):,}")
    lead, good = _best_moves(graph)
    turns, policy = _fastest_moves(good, graph.chooses)
    return BestPlay(game, graph, policy, lead, chance_of(DRAWN, policy), turns)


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


def chance_of(ending: int, edges: Edges) -> Floats:
    chances = np.zeros(edges.size)
    if (edges.target == ending).any():
        chances[ending] = 1
        Sweeper(edges).settle(chances)
    return chances
