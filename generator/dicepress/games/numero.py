"""Numero: score for each new number, and hope that a repeat does not let the points be stolen.

A turn lasts for as long as one player keeps the points: it ends with a steal, or with the game.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from dicepress.protocol import D6, Die, Event, Game, Result, Rule, Setting, Step

DICE_TO_CLEAR = 6


class State(NamedTuple):
    cleared: tuple[int, int] = (0, 0)  # by seat: how many of the coloured dice are behind them
    owner: int = 0  # whose turn it is; the other player has no points
    points: int = 0
    run: tuple[int, ...] = ()
    repeat: int = 0  # the number that opened a steal, while the other player rolls for it


class Numero(Game[State]):
    id = "numero"
    options = (
        Setting("points_per_die", 6, range(2, 13), "The points that earn your next die"),
        Setting(
            "after_failed_steal",
            "fresh-run",
            ("fresh-run", "same-run"),
            "After a failed steal: start a fresh run, or keep the numbers already rolled",
        ),
    )

    def rules(self) -> Sequence[Rule]:
        long_runs = self.settings["points_per_die"] > len(D6)
        return (
            Rule("numero.point"),
            Rule("numero.repeat"),
            Rule("numero.steal"),
            Rule("numero.steal-scores", ruling=True),
            Rule("numero.steal-fails", ruling=True),
            Rule("numero.next-die"),
            Rule("numero.keep-turn", ruling=True),
            Rule("numero.die-kept", ruling=True),
            *([Rule("numero.full-run", ruling=True)] if long_runs else []),
            Rule("numero.win"),
        )

    def start(self) -> State:
        return State()

    def seat(self, state: State) -> int:
        return 1 - state.owner if state.repeat else state.owner

    def dice(self, state: State) -> tuple[Die, ...]:
        return (D6,)

    def step(self, state: State, action: Any) -> Step:
        cleared, owner, points, run, repeat = state
        is_new = action[0] not in run
        if is_new and repeat:
            return self._score(State(cleared, 1 - owner, points + 1, action), "numero.steal")
        if is_new:
            return self._score(State(cleared, owner, points + 1, run + action), "numero.point")
        if repeat:
            kept = run if self.settings["after_failed_steal"] == "same-run" else ()
            failure = Event("numero.steal-fails", 1 - owner)
            return Step(State(cleared, owner, points, kept), (failure,))
        return Step(State(cleared, owner, points, run, action[0]), (Event("numero.repeat", owner),))

    def result(self, state: State) -> Result | None:
        return Result(state.owner) if state.cleared[state.owner] == DICE_TO_CLEAR else None

    def key(self, state: State) -> Hashable:
        cleared, owner, points, run, repeat = state
        return cleared[owner], cleared[1 - owner], points, len(run), bool(repeat)

    def facts(self) -> Mapping[str, Any]:
        """`steal`: ways and total to steal from a `run` of each length that can repeat."""
        longest = min(len(D6), self.settings["points_per_die"]) - 1
        runs = [tuple(range(1, length + 1)) for length in range(1, longest + 1)]
        return {
            "dice": DICE_TO_CLEAR,
            "sides": len(D6),
            "points_to_win": DICE_TO_CLEAR * self.settings["points_per_die"],
            "steal": [
                {"run": len(run), **self.count(State((0, 0), 0, len(run), run, 1), "numero.steal")}
                for run in runs
            ],
        }

    def view(self, state: State) -> Mapping[str, Any]:
        """`dice`: by seat, the die that they are on, from 0 (6 has won). `points`: by seat, out of
        `goal`. `run`: its numbers in the order rolled, and `owner`: whose it is.

        `repeat`: the number that has opened a steal, or None. `unrolled`: the numbers that are not
        in the run. `seat`: who rolls next. `winner`: a seat, or None.
        """
        result = self.result(state)
        return {
            "dice": list(state.cleared),
            "points": [state.points if seat == state.owner else 0 for seat in (0, 1)],
            "goal": self.settings["points_per_die"],
            "run": list(state.run),
            "owner": state.owner,
            "repeat": state.repeat or None,
            "unrolled": [face for face in D6 if face not in state.run],
            "seat": self.seat(state),
            "winner": result.winner if result else None,
        }

    def advice(self, chance: Callable[[State, int], float]) -> Mapping[str, Any]:
        """There are no choices. `lead`: your chance just after going so many `dice` ahead of a
        rival who is still on the first.
        """
        return {
            "choices_matter": False,
            "lead": [
                {"dice": lead, "chance": round(chance(State((lead, 0)), 0), 9)}
                for lead in range(1, DICE_TO_CLEAR)
            ],
        }

    def _score(self, state: State, rule: str) -> Step:
        """A point has just been added: it may earn the next die, or complete the run."""
        cleared, owner, points, run, _ = state
        events = [Event(rule, owner, {"points": points})]
        won = False
        if points == self.settings["points_per_die"]:
            cleared = (cleared[0], cleared[1] + 1) if owner else (cleared[0] + 1, cleared[1])
            won = cleared[owner] == DICE_TO_CLEAR
            events.append(Event("numero.win" if won else "numero.next-die", owner))
            state = State(cleared, owner)
        elif len(run) == len(D6):
            events.append(Event("numero.full-run", owner))
            state = State(cleared, owner, points)
        return Step(state, events, ends_turn=won or rule == "numero.steal")
