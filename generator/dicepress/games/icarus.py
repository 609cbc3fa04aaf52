"""Icarus: keep a life between the sun and the sea for longer than anyone else.

Lives and players count from 1 in a move, and `2.3` is player 2's third life. Before the roll:
`roll`, `shift-2-from-1-to-3`. After it: `win-1`, `lose-1`, `dump-1-on-2.3`, `steal-2.3-to-1`,
`decline`.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from dicepress.protocol import D6, Die, Event, Game, Result, Roll, Rule, Setting, Step

LIVES = 3
WORDS = ("win", "lose", "dump", "steal")

Lives = tuple[int | None, ...]  # None is a lost life


class State(NamedTuple):
    lives: tuple[Lives, ...]  # by seat
    seat: int = 0
    may_shift: bool = False
    roll: Roll = ()  # the point die and the Icarus die, once rolled


class Icarus(Game[State]):
    id = "icarus"
    seats = range(2, 7)
    solvable = False
    options = (
        Setting("start", 10, range(1, 40), "What each life starts at"),
        Setting("lowest", 5, range(39), "A life below this is lost"),
        Setting("highest", 20, range(2, 41), "A life above this is lost"),
        Setting(
            "shift",
            "before-rolling",
            ("before-rolling", "instead-of-rolling", "off"),
            "When you may shift points between your own lives",
        ),
        Setting("may_decline", True, (True, False), "Whether you may turn down a Dump or a Steal"),
        Setting(
            "faces",
            ("win", "win", "lose", "lose", "dump", "dump", "steal", "steal"),
            WORDS,
            "The eight faces of the Icarus die",
        ),
    )

    def __init__(self, settings: Mapping[str, Any] | None = None, players: int = 2) -> None:
        super().__init__(settings, players)
        self.safe = range(self.settings["lowest"], self.settings["highest"] + 1)
        self.faces: Die = tuple(self.settings["faces"])
        # What a life is worth to the sensible player: something for being alive, more mid-sky.
        middle = (len(self.safe) + 1) ** 2 / 4
        self._worth = {
            score: 0.5 + (score - self.safe.start + 1) * (self.safe.stop - score) / middle
            for score in self.safe
        }

    def conflict(self) -> tuple[str, str] | None:
        lowest, start, highest = (self.settings[key] for key in ("lowest", "start", "highest"))
        if lowest < start < highest:
            return None
        changed = [o.key for o in self.options[:3] if self.settings[o.key] != o.default]
        culprit = "lowest" if lowest >= start else "highest"
        return (
            culprit if culprit in changed else "start",
            f"start ({start}) must be above lowest ({lowest}) and below highest ({highest})",
        )

    def rules(self) -> Sequence[Rule]:
        faces = set(self.faces)
        optional = bool(faces & {"dump", "steal"})
        rules = [
            *((word in faces, Rule(f"icarus.{word}")) for word in WORDS),
            (faces & {"win", "lose"}, Rule("icarus.compulsory", ruling=True)),
            (optional and self.settings["may_decline"], Rule("icarus.decline", ruling=True)),
            (
                optional and not self.settings["may_decline"],
                Rule("icarus.no-declining", ruling=True),
            ),
            (optional, Rule("icarus.whole-number", ruling=True, shows="never")),
            (optional, Rule("icarus.sacrifice", ruling=True)),
            (optional, Rule("icarus.last-life", ruling=True)),
            (self.settings["shift"] != "off", Rule("icarus.shift")),
            (self.settings["shift"] != "off", Rule("icarus.shift-limit", ruling=True)),
            (faces != {"lose"}, Rule("icarus.sun")),
            (faces != {"win"}, Rule("icarus.sea")),
            (True, Rule("icarus.out")),
            (True, Rule("icarus.survivor")),
        ]
        return [rule for in_force, rule in rules if in_force]

    def start(self) -> State:
        return State(((self.settings["start"],) * LIVES,) * self.players)

    def seat(self, state: State) -> int:
        return state.seat

    def dice(self, state: State) -> tuple[Die, ...]:
        return () if state.may_shift or state.roll else (D6, self.faces)

    def moves(self, state: State) -> Sequence[str]:
        if state.may_shift:
            return ["roll", *_shifts(state.lives[state.seat])]
        word = state.roll[1]
        if word in ("win", "lose"):
            return [f"{word}-{life + 1}" for life, _ in self._own_choices(state)]
        moves = [
            _transfer(word, life, victim, target)
            for life, _ in self._own_choices(state)
            for victim, target, _ in _rivals(state)
        ]
        return [*moves, "decline"] if self.settings["may_decline"] or not moves else moves

    def step(self, state: State, action: Any) -> Step:
        lives, seat, may_shift, roll = state
        if action == "roll":
            return Step(State(lives, seat), (Event("icarus.no-shift", seat),))
        if may_shift:
            return self._shift(state, *_numbers(action))
        if not roll:
            return Step(State(lives, seat, False, action), (Event("icarus.roll", seat),))
        if action == "decline":
            rule = "icarus.decline" if self._own_choices(state) else "icarus.last-life"
            return self._pass(lives, seat, [Event(rule, seat)])

        points, word = roll
        gain, numbers = _gain(roll), [number - 1 for number in _numbers(action)]
        life = numbers.pop(-1 if word == "steal" else 0)
        facts = {"points": points, "life": life}
        events = [Event(f"icarus.{word}", seat, facts)]
        if numbers:
            victim, target = numbers
            facts |= {"victim": victim, "target": target}
            lives = self._change(lives, victim, target, -gain, events)
        return self._pass(self._change(lives, seat, life, gain, events), seat, events)

    def result(self, state: State) -> Result | None:
        flying = [seat for seat, lives in enumerate(state.lives) if _living(lives)]
        return Result(flying[0]) if len(flying) == 1 else None

    def sensible(self, state: State) -> str:
        """Keep your own lives mid-sky, and push a rival's towards an end, or over it."""
        if state.may_shift:
            return self._sensible_shift(state.lives[state.seat])
        word, gain, choices = state.roll[1], _gain(state.roll), self._own_choices(state)
        if not choices:
            return "decline"
        life, score = max(choices, key=lambda choice: self._benefit(choice[1], gain))
        if word in ("win", "lose"):
            return f"{word}-{life + 1}"
        victim, target, theirs = min(
            _rivals(state), key=lambda rival: self._benefit(rival[2], -gain)
        )
        harm, others = -self._benefit(theirs, -gain), _living(state.lives[victim])
        rivals = sum(bool(_living(lives)) for lives in state.lives) - 1
        finishes = rivals == 1 and len(others) == 1 and theirs - gain not in self.safe
        pays = finishes or self._benefit(score, gain) + harm / rivals > 0
        # With no compulsory face, players who kept declining would wait for ever.
        can_wait = "win" in self.faces or "lose" in self.faces
        declines = self.settings["may_decline"] and can_wait and not pays
        return "decline" if declines else _transfer(word, life, victim, target)

    def facts(self) -> Mapping[str, Any]:
        """`faces`: how many show each word. `first_roll_loses`: ways and total for a first roll
        that must cost a life. `track`: how many scores are safe.
        """
        start = self.start()
        rolled = [self.step(start, (pips, word)).state for pips in D6 for word in self.faces]
        forced = sum(
            all(None in self.step(state, move).state.lives[0] for move in self.moves(state))
            for state in rolled
        )
        return {
            "lives": LIVES,
            "sides": len(self.faces),
            "faces": {word: self.faces.count(word) for word in WORDS},
            "track": len(self.safe),
            "middle": (self.safe.start + self.safe[-1]) // 2,
            "first_roll_loses": {"ways": forced, "total": len(rolled)},
        }

    def view(self, state: State) -> Mapping[str, Any]:
        """`lives`: by seat, three scores in the order of their names; None is lost. `lowest` and
        `highest`: the last safe scores. `out`: by seat, whether every life is lost.

        `roll`: the number and the word waiting to be played, or None. `seat`: who is next.
        `winner`: a seat, or None.
        """
        result = self.result(state)
        return {
            "lives": [list(lives) for lives in state.lives],
            "lowest": self.safe.start,
            "highest": self.safe[-1],
            "out": [not _living(lives) for lives in state.lives],
            "roll": list(state.roll) or None,
            "seat": state.seat,
            "winner": result.winner if result else None,
        }

    def _own_choices(self, state: State) -> Sequence[tuple[int, int]]:
        """The roller's lives that may take the roll: a Dump or Steal never costs the last."""
        living = _living(state.lives[state.seat])
        optional = state.roll[1] in ("dump", "steal")
        if optional and len(living) == 1 and living[0][1] + _gain(state.roll) not in self.safe:
            return ()
        return living

    def _change(
        self, lives: tuple[Lives, ...], seat: int, life: int, by: int, events: list[Event]
    ) -> tuple[Lives, ...]:
        """Move one life up or down, and add to `events` if that loses it."""
        row = list(lives[seat])
        score = row[life] = (row[life] or 0) + by
        if score not in self.safe:
            row[life] = None
            rule = "icarus.sun" if by > 0 else "icarus.sea"
            events.append(Event(rule, seat, {"life": life, "score": score}))
            if row.count(None) == LIVES:
                events.append(Event("icarus.out", seat))
        return (*lives[:seat], tuple(row), *lives[seat + 1 :])

    def _shift(self, state: State, points: int, source: int, target: int) -> Step:
        facts = {"points": points, "life": source - 1, "target": target - 1}
        events = [Event("icarus.shift", state.seat, facts)]
        lives = self._change(state.lives, state.seat, source - 1, -points, events)
        lives = self._change(lives, state.seat, target - 1, points, events)
        if self.settings["shift"] == "instead-of-rolling":
            return self._pass(lives, state.seat, events)
        return Step(State(lives, state.seat), events)

    def _pass(self, lives: tuple[Lives, ...], seat: int, events: list[Event]) -> Step:
        """End the turn. A player who is out is skipped."""
        order = [*range(seat + 1, self.players), *range(seat + 1)]
        flying = [other for other in order if _living(lives[other])]
        if len(flying) == 1:
            events.append(Event("icarus.survivor", flying[0]))
        may_shift = self.settings["shift"] != "off" and bool(_shifts(lives[flying[0]]))
        return Step(State(lives, flying[0], may_shift), events, ends_turn=True)

    def _benefit(self, score: int, by: int) -> float:
        return self._worth.get(score + by, 0) - self._worth[score]

    def _sensible_shift(self, lives: Lives) -> str:
        """Even out the highest life and the lowest; if that costs the roll, only in danger."""
        living = sorted(_living(lives), key=lambda life: life[1])
        (target, low), (source, high) = living[0], living[-1]
        points = (high - low) // 2
        benefit = self._benefit(high, -points) + self._benefit(low, points)
        needed = 0.1 if self.settings["shift"] == "instead-of-rolling" else 0
        return f"shift-{points}-from-{source + 1}-to-{target + 1}" if benefit > needed else "roll"


def _gain(roll: Roll) -> int:
    """What the roll does to the roller's own life."""
    points: int = roll[0]
    return points if roll[1] in ("win", "steal") else -points


def _transfer(word: str, life: int, victim: int, target: int) -> str:
    theirs = f"{victim + 1}.{target + 1}"
    return f"dump-{life + 1}-on-{theirs}" if word == "dump" else f"steal-{theirs}-to-{life + 1}"


def _rivals(state: State) -> list[tuple[int, int, int]]:
    """The seat, life and score of every rival life, starting from the next player."""
    order = [*range(state.seat + 1, len(state.lives)), *range(state.seat)]
    return [(seat, life, score) for seat in order for life, score in _living(state.lives[seat])]


@cache
def _numbers(move: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", move))


@cache
def _living(lives: Lives) -> tuple[tuple[int, int], ...]:
    return tuple((life, score) for life, score in enumerate(lives) if score is not None)


@cache
def _shifts(lives: Lives) -> tuple[str, ...]:
    """From a higher life to a lower: at least 1 point, and at most half the gap."""
    return tuple(
        f"shift-{points}-from-{source + 1}-to-{target + 1}"
        for source, high in _living(lives)
        for target, low in _living(lives)
        for points in range(1, (high - low) // 2 + 1)
    )
