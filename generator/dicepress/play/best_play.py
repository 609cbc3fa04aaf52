"""Best play: for one or two players, for a cooperative table, or where nobody has a choice."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import Any

import numpy as np

from dicepress.errors import InputError
from dicepress.play.check_graph import checked_graph
from dicepress.play.checks import place_of, quoted
from dicepress.play.edges import Edges, Floats
from dicepress.play.evaluation import chance_of, means_by_seat
from dicepress.play.goal import Aim, aim_of
from dicepress.play.graph import Graph
from dicepress.play.policy import Policy, for_one_value, for_own_payoffs, without_choices
from dicepress.protocol import Game

log = logging.getLogger(__name__)

MAX_STATES = 1_000_000
LOG_ABOVE_STATES = 100_000


@dataclass(frozen=True)
class BestPlay:
    """It answers for any state that is finished, or that the graph holds."""

    graph: Graph
    aim: Aim
    policy: Edges  # with only the moves that are played
    turns: float
    leads: Floats | None  # by node: the mover's `lead`, where moves were chosen to win

    @property
    def game(self) -> Game[Any]:
        return self.graph.game

    def knows(self, state: Any) -> bool:
        return self.game.result(state) is not None or self.game.key(state) in self.graph.nodes

    def chance(self, state: Any, seat: int) -> float:
        """The seat's chance of winning."""
        if (ending := self.game.result(state)) is not None:
            return float(ending.winner is not None if self._one_side else ending.winner == seat)
        if self.leads is None:
            return self._of_seat(self._wins, state, seat)
        if self._one_side:
            return float(self.leads[self._node(state)])
        return (1 - float(self.draws[self._node(state)]) + self.lead(state, seat)) / 2

    def score(self, state: Any, seat: int) -> float:
        """The seat's mean final score, in a game that has scores."""
        if (ending := self.game.result(state)) is not None:
            return float(ending.scores[seat])
        return self._of_seat(self._scores, state, seat)

    def lead(self, state: Any, seat: int) -> float:
        """What the seat's moves maximise.

        That is its mean score, negated if it aims low; or its chance of winning, less that of
        losing if it has one opponent. A cooperative table takes the mean of all its scores.
        """
        if self.aim != "win":
            seats = range(self.game.players) if self._one_side else [seat]
            return _sign(self.aim) * fmean(self.score(state, each) for each in seats)
        if self._one_side or self.leads is None:
            return self.chance(state, seat)
        if (ending := self.game.result(state)) is not None:
            return 0.0 if ending.winner is None else 1.0 if ending.winner == seat else -1.0
        return float(self.leads[self._node(state)]) * (1 if self.game.seat(state) == seat else -1)

    def moves(self, state: Any) -> list[str]:
        """The moves that best play chooses from."""
        game, played = self.game, self.policy.links(self._node(state))
        links = {move: self.graph.link(state, game.step(state, move)) for move in game.moves(state)}
        if moves := [move for move, link in links.items() if link in played]:
            return moves
        raise self._wrong_key(state)

    @cached_property
    def draws(self) -> Floats:
        """By node: the chance that nobody wins."""
        return chance_of(self.graph.ends(won=False), self.policy)

    @cached_property
    def _wins(self) -> Floats:
        seats = 1 if self._one_side else self.graph.seats
        payoffs = {node: [end.won, *[0] * (seats - 1)] for end, node in self.graph.endings.items()}
        return means_by_seat(payoffs, self.policy, seats)

    @cached_property
    def _scores(self) -> Floats:
        return means_by_seat(self.graph.scores(), self.policy, self.graph.seats)

    @property
    def _one_side(self) -> bool:
        return self.graph.cooperative or self.game.players == 1

    def _of_seat(self, values: Floats, state: Any, seat: int) -> float:
        return float(values[(self.game.seat(state) - seat) % len(values), self._node(state)])

    def _node(self, state: Any) -> int:
        if (node := self.graph.nodes.get(self.game.key(state))) is None:
            raise self._wrong_key(state)
        return node

    def _wrong_key(self, state: Any) -> InputError:
        problem = f"key() gives one key to states that play differently, near {quoted(state)}."
        return InputError(problem, place_of(self.game, "key"))


def best_play(game: Game[Any], limit: int = MAX_STATES, extras: Sequence[Any] = ()) -> BestPlay:
    """Raises `Unsolvable` past `limit` states, or if the game can go on for ever."""
    graph, aim = checked_graph(game, limit, extras), aim_of(game)
    if len(graph.nodes) > LOG_ABOVE_STATES:
        log.info("%s: finding best play in %s states", game.id, f"{len(graph.nodes):,}")
    opposed, leads = game.players > 1 and not graph.cooperative, None
    if aim == "win" and not (opposed and game.players > 2):
        leads, policy = for_one_value(graph, dict.fromkeys(graph.ends(won=True), 1), opposed)
    elif not (graph.edges.degree[graph.chooses] > 1).any():
        policy = without_choices(graph)
    else:
        policy = _for_scores(graph, aim, opposed)
    return BestPlay(graph, aim, policy.edges, policy.turns, leads)


def _for_scores(graph: Graph, aim: Aim, opposed: bool) -> Policy:
    if not (scores := graph.scores()):
        return without_choices(graph)  # it has no ending, and that is the reason to give
    payoffs = _sign(aim) * np.array(list(scores.values()))
    # From 0 to 1: idling is then never better than ending, and one tolerance suits every game.
    payoffs = (payoffs - payoffs.min()) / (np.ptp(payoffs) or 1)
    if opposed:
        return for_own_payoffs(graph, dict(zip(scores, payoffs, strict=True)))
    return for_one_value(graph, dict(zip(scores, payoffs.mean(axis=1), strict=True)), False)[1]


def _sign(aim: Aim) -> int:
    return -1 if aim == "low" else 1
