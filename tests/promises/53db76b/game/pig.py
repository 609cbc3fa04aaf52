"""Pig, the folk dice game: roll as often as you dare, but a 1 loses the turn's points."""

from collections.abc import Callable
from typing import Any, NamedTuple

from dicepress import D6, Die, Event, Game, Result, Setting, Step

NERVE = 20  # the sensible player holds on a pot this large, or on half of a low goal


class State(NamedTuple):
    scores: tuple[int, ...]  # banked, by seat
    seat: int = 0
    pot: int = 0  # this turn's points, still at risk
    rolling: bool = True  # False while the seat chooses to roll again or hold


class Pig(Game[State]):
    id = "pig"
    seats = (1, 2, 3, 4)
    options = (Setting("goal", 50, range(2, 101), "The score that wins"),)

    def start(self) -> State:
        return State(scores=(0,) * self.players)

    def seat(self, state: State) -> int:
        return state.seat

    def dice(self, state: State) -> tuple[Die, ...]:
        return (D6,) if state.rolling else ()

    def moves(self, state: State) -> tuple[str, ...]:
        return ("roll", "hold")

    def step(self, state: State, action: Any) -> Step:
        scores, seat, pot, _ = state
        if action == "roll":
            return Step(State(scores, seat, pot), [Event("pig.roll-again", seat, {"pot": pot})])
        if action == "hold":
            return self.bank(state, pot, "pig.hold")
        (face,) = action
        if face == 1:
            return self.bank(state, 0, "pig.bust")
        pot += face
        if scores[seat] + pot >= self.settings["goal"]:
            return self.bank(state, pot, "pig.win")
        return Step(State(scores, seat, pot, rolling=False), [Event("pig.add", seat, {"pot": pot})])

    def bank(self, state: State, points: int, rule: str) -> Step:
        """Add `points` to the mover's score, and pass the die."""
        scores, seat = list(state.scores), state.seat
        scores[seat] += points
        event = Event(rule, seat, {"pot": points, "score": scores[seat]})
        return Step(State(tuple(scores), (seat + 1) % self.players), [event], ends_turn=True)

    def result(self, state: State) -> Result | None:
        best = max(state.scores)
        return Result(state.scores.index(best)) if best >= self.settings["goal"] else None

    # The rest is optional: a player for examples, a quicker solve, diagrams and a tip.

    def sensible(self, state: State) -> str:
        return "hold" if state.pot >= min(NERVE, self.settings["goal"] // 2) else "roll"

    def key(self, state: State) -> tuple[int, ...]:
        scores, seat, pot, rolling = state
        return (*scores[seat:], *scores[:seat], pot, rolling)

    def view(self, state: State) -> dict[str, object]:
        return {"scores": state.scores, "seat": state.seat, "pot": state.pot}

    def advice(self, chance: Callable[[State, int], float]) -> dict[str, int | None]:
        if self.players == 1:
            return {}  # alone, every way of playing wins in the end
        for pot in range(2, self.settings["goal"]):
            rolling = self.start()._replace(pot=pot)
            if chance(self.step(rolling, "hold").state, 0) > chance(rolling, 0):
                return {"hold_at": pot}
        return {"hold_at": None}
