"""Six out of Six: climb six stages, each with one more die, without rolling a six."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import Any, NamedTuple

from dicepress.protocol import D6, Die, Event, Game, Result, Roll, Rule, Setting, Step

STAGES = 6
THIRD_STAGE = 3
FAILING_FACE = 6


class State(NamedTuple):
    stages: tuple[int, ...]  # by seat: how many dice to roll next; past the last stage has won
    seat: int = 0
    rolled: Roll = ()  # the last roll, for pictures


class SixOutOfSix(Game[State]):
    id = "six-out-of-six"
    seats = range(1, 7)
    options = (
        Setting("third_stage_fallback", 1, range(1, 4), "Where failing stage 3 sends you"),
        Setting("last_stage_fallback", 4, range(1, 7), "Where failing stage 6 sends you"),
        Setting(
            "other_failures",
            "retry",
            ("retry", "restart"),
            "After failing stage 1, 2, 4 or 5: try it again, or go back to stage 1",
        ),
    )

    def rules(self) -> Sequence[Rule]:
        failures = (
            [Rule("six-out-of-six.retry"), Rule("six-out-of-six.retry-higher", ruling=True)]
            if self.settings["other_failures"] == "retry"
            else [Rule("six-out-of-six.restart", ruling=True)]
        )
        return (
            Rule("six-out-of-six.climb"),
            Rule("six-out-of-six.keep-rolling", ruling=True),
            *failures,
            Rule("six-out-of-six.third-dice"),
            Rule("six-out-of-six.several-sixes", ruling=True),
            Rule("six-out-of-six.sixth-dice"),
            Rule("six-out-of-six.win"),
            Rule("six-out-of-six.alone", ruling=True),
        )

    def start(self) -> State:
        return State((1,) * self.players)

    def seat(self, state: State) -> int:
        return state.seat

    def dice(self, state: State) -> tuple[Die, ...]:
        return (D6,) * state.stages[state.seat]

    def chances(self, state: State) -> Sequence[tuple[Roll, Fraction]]:
        """One clear roll and one failure stand for all the rest."""
        safe = [face for face in D6 if face != FAILING_FACE]
        stage = state.stages[state.seat]
        clear = Fraction(len(safe), len(D6)) ** stage
        return ((safe[0],) * stage, clear), ((FAILING_FACE,) * stage, 1 - clear)

    def step(self, state: State, action: Any) -> Step:
        """With no six, go up a stage and roll on. A six is a failure, and the turn passes."""
        stages, seat, _ = state
        stage = stages[seat]
        failed = FAILING_FACE in action
        if failed:
            rule, reached = self._failure(stage)
        else:
            rule, reached = "win" if stage == STAGES else "climb", stage + 1
        after = State(
            (*stages[:seat], reached, *stages[seat + 1 :]),
            (seat + 1) % self.players if failed else seat,
            action,
        )
        event = Event(f"six-out-of-six.{rule}", seat, {"stage": stage, "to": reached})
        return Step(after, (event,), ends_turn=rule != "climb")

    def result(self, state: State) -> Result | None:
        return Result(state.seat) if state.stages[state.seat] > STAGES else None

    def key(self, state: State) -> Hashable:
        return state.stages[state.seat :] + state.stages[: state.seat]

    def facts(self) -> Mapping[str, Any]:
        """`no_six`: by stage, the `ways` out of a `total` to roll no six. `clean_run`: all six."""
        clear = [self._clearing(stage) for stage in range(1, STAGES + 1)]
        clean_run = prod(clear, start=Fraction(1))
        return {
            "stages": STAGES,
            "third_stage": THIRD_STAGE,
            "failing_face": FAILING_FACE,
            "dice_in_a_clean_run": sum(range(1, STAGES + 1)),
            "no_six": [{"ways": odds.numerator, "total": odds.denominator} for odds in clear],
            "clean_run": {"ways": clean_run.numerator, "total": clean_run.denominator},
            "clean_run_one_in": round(1 / clean_run),
            "fallbacks": [self._failure(stage)[1] for stage in range(1, STAGES + 1)],
        }

    def view(self, state: State) -> Mapping[str, Any]:
        """`stages`: by seat, the stage to try next (1 to 6; 7 has won). `rolled`: the last dice.

        `seat`: who is next. `winner`: a seat, or None.
        """
        result = self.result(state)
        return {
            "stages": list(state.stages),
            "rolled": list(state.rolled),
            "seat": state.seat,
            "winner": result.winner if result else None,
        }

    def tidied(self, state: State) -> State:
        return state._replace(rolled=())

    def advice(self, chance: Callable[[State, int], float]) -> Mapping[str, Any]:
        """There are no choices. `comeback`: your chance, about to roll at stage 1, against a rival
        who waits at each `stage` that a turn can end on.
        """
        if self.players != 2:
            return {"choices_matter": False, "comeback": []}
        waiting = sorted(set(self.facts()["fallbacks"]))
        return {
            "choices_matter": False,
            "comeback": [
                {"stage": stage, "chance": round(chance(State((1, stage)), 0), 9)}
                for stage in waiting
            ],
        }

    def _failure(self, stage: int) -> tuple[str, int]:
        """The rule for failing a stage, and the stage that it leaves you on."""
        if stage == THIRD_STAGE:
            return "third-dice", self.settings["third_stage_fallback"]
        if stage == STAGES:
            return "sixth-dice", self.settings["last_stage_fallback"]
        return ("retry", stage) if self.settings["other_failures"] == "retry" else ("restart", 1)

    def _clearing(self, stage: int) -> Fraction:
        state = State((stage,) * self.players)
        return sum(
            (
                chance
                for roll, chance in self.chances(state)
                if self.step(state, roll).state.stages[0] > stage
            ),
            start=Fraction(0),
        )
