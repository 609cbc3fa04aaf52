"""In and Out: chant a counter across the circle's edge, and hope that it stops inside.

Before a roll the moves are `number`, `splat` and `double`. After a Splat, `remove-1+2` takes out
one counter of the first value and two of the second.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from dicepress.protocol import D6, Die, Event, Game, Result, Rule, Setting, Step

Label = int | str  # a value, "splat" or "double"
Counter = tuple[int, Label]  # its owner's seat, and what it shows
Phase = Literal["choose", "roll", "remove"]


class Hand(NamedTuple):
    splats: int  # not yet tried
    doubles: int
    due: int = 0  # which of the two values comes next


class State(NamedTuple):
    circle: tuple[Counter | None, ...]  # by space
    hands: tuple[Hand, Hand]
    seat: int = 0
    phase: Phase = "choose"
    playing: str = "number"  # or "splat", or "double"
    outside: tuple[Counter, ...] = ()  # those that just missed or were removed, for pictures


class InAndOut(Game[State]):
    id = "in-and-out"
    solvable = False
    options = (
        Setting("spaces", 19, (7, 12, 19, 37), "How many spaces the circle has"),
        Setting("splats", 2, range(5), "How many Splats each player has"),
        Setting("doubles", 2, range(5), "How many Doubles each player has"),
        Setting(
            "doubles_stack",
            True,
            (True, False),
            "Whether every Double inside doubles the total, or only the first",
        ),
        Setting(
            "values",
            (3, 2),
            range(1, 10),
            "The numbers on the counters, in the order played",
            distinct=True,
        ),
    )

    def __init__(self, settings: Mapping[str, Any] | None = None, players: int = 2) -> None:
        super().__init__(settings, players)
        self.values: tuple[int, ...] = tuple(self.settings["values"])
        self.supply: int = (self.settings["spaces"] + 1) // 2

    def rules(self) -> Sequence[Rule]:
        splats, doubles = self.settings["splats"], self.settings["doubles"]
        stack = self.settings["doubles_stack"]
        rules = [
            (True, Rule("in-and-out.lands")),
            (True, Rule("in-and-out.misses")),
            (True, Rule("in-and-out.alternate")),
            (True, Rule("in-and-out.supply", ruling=True)),
            (splats or doubles, Rule("in-and-out.special", ruling=True)),
            (splats or doubles, Rule("in-and-out.one-try", ruling=True)),
            (splats, Rule("in-and-out.splat")),
            (splats, Rule("in-and-out.remove", ruling=True)),
            (splats, Rule("in-and-out.empty-splat", ruling=True, shows="by mistake")),
            (splats, Rule("in-and-out.splat-first", ruling=True)),
            (doubles, Rule("in-and-out.double")),
            (doubles > 1 and stack, Rule("in-and-out.doubles-stack", ruling=True)),
            (
                doubles > 1 and not stack,
                Rule("in-and-out.first-double-only", ruling=True, shows="by mistake"),
            ),
            (True, Rule("in-and-out.win")),
            (True, Rule("in-and-out.draw", ruling=True)),
        ]
        return [rule for in_force, rule in rules if in_force]

    def start(self) -> State:
        hand = Hand(self.settings["splats"], self.settings["doubles"])
        return State((None,) * self.settings["spaces"], (hand, hand), 0, _opening(hand))

    def seat(self, state: State) -> int:
        return state.seat

    def dice(self, state: State) -> tuple[Die, ...]:
        return (D6,) if state.phase == "roll" else ()

    def moves(self, state: State) -> Sequence[str]:
        if state.phase == "remove":
            return list(self._removals(state))
        hand = state.hands[state.seat]
        return ["number"] + ["splat"] * bool(hand.splats) + ["double"] * bool(hand.doubles)

    def step(self, state: State, action: Any) -> Step:
        circle, hands, seat, phase, _, _ = state
        if phase == "choose":
            rule = "in-and-out.number" if action == "number" else "in-and-out.special"
            return Step(State(circle, hands, seat, "roll", action), (Event(rule, seat),))
        return self._remove(state, action) if phase == "remove" else self._roll(state, action[0])

    def result(self, state: State) -> Result | None:
        if None in state.circle or state.phase == "remove":
            return None
        first, second = (self.total(state.circle, seat) for seat in (0, 1))
        return Result(None if first == second else int(second > first))

    def points(self, circle: Sequence[Counter | None], seat: int) -> int:
        return sum(value * circle.count((seat, value)) for value in self.values)

    def total(self, circle: Sequence[Counter | None], seat: int) -> int:
        doubles = circle.count((seat, "double"))
        counted = doubles if self.settings["doubles_stack"] else min(doubles, 1)
        return self.points(circle, seat) << counted

    def sensible(self, state: State) -> str:
        """Give up the cheapest counters. Win if you can; save specials until the circle fills."""
        circle, hands, seat, phase, _, _ = state
        if phase == "remove":
            removals = self._removals(state)
            return min(removals, key=lambda move: sum(removals[move]))
        hand, free = hands[seat], circle.count(None)
        if free == 1:
            for move in self.moves(state):
                landed = self._roll(state._replace(playing=move), 1).state
                if move != "splat" and self.result(landed) == Result(seat):
                    return move
        if hand.splats and free <= hand.splats + 1 and self.points(circle, 1 - seat):
            return "splat"
        if hand.doubles and free <= 2 * hand.doubles + 5 and self.points(circle, seat):
            counts = self.settings["doubles_stack"] or (seat, "double") not in circle
            return "double" if counts else "number"
        return "number"

    def facts(self) -> Mapping[str, Any]:
        """`supply`: a player's counters of each value. `lands`: ways and total for one roll."""
        specials = self.settings["splats"] + self.settings["doubles"]
        return {
            "supply": self.supply,
            "counters_each": 2 * self.supply + specials,
            "counters": 2 * (2 * self.supply + specials),
            "lands": self.count(self.start()._replace(phase="roll"), "in-and-out.lands"),
        }

    def view(self, state: State) -> Mapping[str, Any]:
        """`spaces`: in order, None or a counter: its `seat`, and its `label` (a number, "splat" or
        "double"). `outside`: the counters that just missed or were removed. `free`: empty spaces.

        By seat: `numbered` counters inside, their `points`, `totals` (after Doubles), the value
        `due`, and the `splats` and `doubles` still to try. `seat`: who is next. `finished`, and
        `winner`: a seat, or None.
        """
        circle, result = state.circle, self.result(state)
        return {
            "spaces": [counter and _plain(counter) for counter in circle],
            "outside": [_plain(counter) for counter in state.outside],
            "free": circle.count(None),
            "numbered": [sum(self._inside(circle, seat)) for seat in (0, 1)],
            "points": [self.points(circle, seat) for seat in (0, 1)],
            "totals": [self.total(circle, seat) for seat in (0, 1)],
            "due": [self.values[hand.due] for hand in state.hands],
            "splats": [hand.splats for hand in state.hands],
            "doubles": [hand.doubles for hand in state.hands],
            "seat": state.seat,
            "finished": result is not None,
            "winner": result.winner if result else None,
        }

    def tidied(self, state: State) -> State:
        return state._replace(outside=())

    def _inside(self, circle: Sequence[Counter | None], seat: int) -> list[int]:
        return [circle.count((seat, value)) for value in self.values]

    def _roll(self, state: State, roll: int) -> Step:
        circle, hands, seat, _, playing, _ = state
        splats, doubles, due = hands[seat]
        events = []
        label: Label
        if playing == "number":
            label, hand = self.values[due], Hand(splats, doubles, 1 - due)
            if circle.count((seat, label)) == self.supply:
                events.append(Event("in-and-out.supply", seat, {"due": label}))
                label = self.values[1 - due]
        else:
            label = playing
            hand = Hand(splats - (label == "splat"), doubles - (label == "double"), due)
        hands = (hands[0], hand) if seat else (hand, hands[1])

        if roll % 2 == 0:
            rule = "in-and-out.misses" if playing == "number" else "in-and-out.one-try"
            events.append(Event(rule, seat, {"counter": label}))
            return self._pass(circle, hands, 1 - seat, events, ((seat, label),))

        space = circle.index(None)
        circle = (*circle[:space], (seat, label), *circle[space + 1 :])
        rule = "lands" if playing == "number" else playing
        if label == "splat" and not self.points(circle, 1 - seat):
            rule = "empty-splat"
        events.append(Event(f"in-and-out.{rule}", seat, {"counter": label}))
        if rule == "splat":
            return Step(State(circle, hands, 1 - seat, "remove"), events)
        return self._pass(circle, hands, 1 - seat, events)

    def _removals(self, state: State) -> dict[str, tuple[int, ...]]:
        """Each way to give up half of the numbered counters, rounded up, as their values."""
        firsts, seconds = self._inside(state.circle, state.seat)
        going = (firsts + seconds + 1) // 2
        return {
            f"remove-{some}+{going - some}": self.values[:1] * some
            + self.values[1:] * (going - some)
            for some in range(max(0, going - seconds), min(firsts, going) + 1)
        }

    def _remove(self, state: State, move: str) -> Step:
        values, circle = self._removals(state)[move], list(state.circle)
        removed: tuple[Counter, ...] = tuple((state.seat, value) for value in values)
        for counter in removed:
            circle[circle.index(counter)] = None
        events = [Event("in-and-out.remove", state.seat, {"removed": list(values)})]
        return self._pass(tuple(circle), state.hands, state.seat, events, removed)

    def _pass(
        self,
        circle: tuple[Counter | None, ...],
        hands: tuple[Hand, Hand],
        to: int,
        events: list[Event],
        outside: tuple[Counter, ...] = (),
    ) -> Step:
        """End the turn, and the game too if the circle is full."""
        after = State(circle, hands, to, _opening(hands[to]), "number", outside)
        if result := self.result(after):
            if result.winner is None:
                events.append(Event("in-and-out.draw", 1 - to))
            else:
                events.append(Event("in-and-out.win", result.winner))
        return Step(after, events, ends_turn=True)


def _opening(hand: Hand) -> Phase:
    """With no special counter left, there is nothing to choose."""
    return "choose" if hand.splats or hand.doubles else "roll"


def _plain(counter: Counter) -> dict[str, Any]:
    return {"seat": counter[0], "label": counter[1]}
