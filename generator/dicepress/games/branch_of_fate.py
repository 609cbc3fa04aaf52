"""The Branch of Fate: one drop of numbered counters, each of which finds an exit by chance.

A counter's fall is the roll of a die with one face for each exit.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from dicepress.protocol import Die, Event, Game, Result, Rule, Setting, Step

State = tuple[int, ...]  # the exit that each counter so far came out of


class BranchOfFate(Game[State]):
    id = "branch-of-fate"
    seats = (1,)
    randomiser = True
    options = (
        Setting("exits", 2, range(2, 7), "How many exits the tube has"),
        Setting("counters", 12, range(1, 61), "How many numbered counters there are"),
    )

    def rules(self) -> Sequence[Rule]:
        return Rule("branch-of-fate.fall", ruling=True), Rule("branch-of-fate.look")

    def start(self) -> State:
        return ()

    def seat(self, state: State) -> int:
        return 0

    def dice(self, state: State) -> tuple[Die, ...]:
        return (tuple(range(1, self.settings["exits"] + 1)),)

    def step(self, state: State, action: Any) -> Step:
        after = state + action
        fall = Event("branch-of-fate.fall", 0, {"counter": len(after)})
        if self.result(after) is None:
            return Step(after, (fall,))
        return Step(after, (fall, Event("branch-of-fate.look", 0)), ends_turn=True)

    def result(self, state: State) -> Result | None:
        return Result(None) if len(state) == self.settings["counters"] else None

    def tally(self, state: State) -> int:
        return state.count(1)

    def key(self, state: State) -> Hashable:
        return len(state), self.tally(state)

    def facts(self) -> Mapping[str, Any]:
        """`one_exit`: ways and total for a counter to take exit 1. `same_exit`: for two counters
        to take the same one.
        """
        singles = [self.step(self.start(), (face,)).state for face in self.dice(self.start())[0]]
        pairs = [self.step(state, other).state for state in singles for other in singles]
        return {
            "one_exit": {"ways": sum(map(self.tally, singles)), "total": len(singles)},
            "same_exit": {"ways": sum(one == two for one, two in pairs), "total": len(pairs)},
        }

    def view(self, state: State) -> Mapping[str, Any]:
        """`spheres`: by exit, the numbers of the counters in it. `waiting`: those yet to fall."""
        return {
            "spheres": [
                [counter for counter, taken in enumerate(state, 1) if taken == number]
                for number in range(1, self.settings["exits"] + 1)
            ],
            "waiting": list(range(len(state) + 1, self.settings["counters"] + 1)),
        }
