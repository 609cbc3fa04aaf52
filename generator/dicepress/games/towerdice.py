"""Towerdice: topple all four of the other player's towers.

The moves are `attack-N` and `rebuild-N`, where N counts the towers from 1 in the order rolled.
Rolling for the towers at the start takes no turn.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from typing import Any, Literal, NamedTuple

from dicepress.protocol import D6, Die, Event, Game, Result, Roll, Rule, Setting, Step

TOWERS = 4
FACES = range(1, 7)
FALLEN = 0

Phase = Literal["build", "choose", "attack", "rebuild"]
DICE: dict[Phase, tuple[Die, ...]] = {
    "build": (D6,) * TOWERS,
    "choose": (),
    "attack": (D6,),
    "rebuild": (D6, D6),  # the builder's roll, then the rival's
}
ATTACKS = [f"attack-{tower + 1}" for tower in range(TOWERS)]
REBUILDS = [f"rebuild-{tower + 1}" for tower in range(TOWERS)]


class State(NamedTuple):
    towers: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())  # by seat, each tower's value
    seat: int = 0
    phase: Phase = "build"
    target: int = 0  # the tower that was called
    rebuilt: tuple[int, int] = (0, 0)  # by seat; counted only when there is a limit
    again: bool = False  # an extra attack has been earned


def topples(roll: int, value: int) -> bool:
    """Roll higher than a tower, and it falls. Against a 6, a 1 counts as 7."""
    return roll > value or (value == 6 and roll == 1)


def rebuilt_value(mine: int, theirs: int) -> int:
    """The higher roll rebuilds. Here a 1 is only a 1."""
    return mine if mine > theirs else FALLEN


class Towerdice(Game[State]):
    id = "towerdice"
    options = (
        Setting(
            "after_hit",
            "pass",
            ("pass", "attack-again"),
            "Whether toppling a tower earns another attack",
        ),
        Setting(
            "rebuilds",
            "unlimited",
            ("unlimited", 0, 1, 2, 3, 4),
            "How many towers each player may rebuild in a game",
        ),
    )

    def __init__(self, settings: Mapping[str, Any] | None = None, players: int = 2) -> None:
        super().__init__(settings, players)
        limit = self.settings["rebuilds"]
        self.limit: int | None = None if limit == "unlimited" else limit
        self.attack_again: bool = self.settings["after_hit"] == "attack-again"

    def rules(self) -> Sequence[Rule]:
        rebuilding = [
            Rule("towerdice.rebuild"),
            Rule("towerdice.rebuild-fails"),
            Rule("towerdice.one-is-one", ruling=True),
        ]
        return (
            Rule("towerdice.build"),
            Rule("towerdice.hit"),
            Rule("towerdice.miss"),
            Rule("towerdice.one-is-seven"),
            Rule(
                "towerdice.attack-again" if self.attack_again else "towerdice.one-try", ruling=True
            ),
            *(rebuilding if self.limit != 0 else []),
            *([Rule("towerdice.rebuild-limit", ruling=True)] if self.limit else []),
            Rule("towerdice.win"),
        )

    def start(self) -> State:
        return State()

    def seat(self, state: State) -> int:
        return state.seat

    def dice(self, state: State) -> tuple[Die, ...]:
        return DICE[state.phase]

    def moves(self, state: State) -> Sequence[str]:
        mine, theirs = state.towers[state.seat], state.towers[1 - state.seat]
        moves = [move for move, value in zip(ATTACKS, theirs, strict=True) if value]
        if self._may_rebuild(state):
            moves += [move for move, value in zip(REBUILDS, mine, strict=True) if not value]
        return moves

    def chances(self, state: State) -> Sequence[tuple[Roll, Fraction]]:
        if state.phase == "attack":
            return _attacks_on(state.towers[1 - state.seat][state.target])
        return _rebuilds() if state.phase == "rebuild" else _builds()

    def step(self, state: State, action: Any) -> Step:
        towers, seat, phase, target, rebuilt, _ = state
        if phase == "choose":
            phase, target = "attack" if action in ATTACKS else "rebuild", int(action[-1]) - 1
            call = Event("towerdice.call-" + phase, seat, {"tower": target})
            return Step(State(towers, seat, phase, target, rebuilt), (call,))
        if phase == "attack":
            return self._attack(state, action[0])
        if phase == "rebuild":
            return self._rebuild(state, rebuilt_value(*action))
        after = State((towers[0], action), 0, "choose") if seat else State((action, ()), 1)
        return Step(after, (Event("towerdice.build", seat),))

    def result(self, state: State) -> Result | None:
        if state.phase != "choose" or (any(state.towers[0]) and any(state.towers[1])):
            return None
        return Result(0 if any(state.towers[0]) else 1)

    def sensible(self, state: State) -> str:
        """Rebuild when well behind. Else attack the strongest: a weak one may come back stronger.

        The weights were fitted to best play.
        """
        mine, theirs = state.towers[state.seat], state.towers[1 - state.seat]
        if self._may_rebuild(state):
            a_tower, patience = (0, 5) if self.attack_again else (3, 4)
            behind = a_tower * (mine.count(FALLEN) - theirs.count(FALLEN))
            if behind + _attacks_to_topple(theirs) - 0.75 * _attacks_to_topple(mine) > patience:
                return REBUILDS[mine.index(FALLEN)]
        return ATTACKS[theirs.index(min((value for value in theirs if value), key=_ways))]

    def key(self, state: State) -> Hashable:
        towers, seat, phase, target, rebuilt, again = state
        mine, theirs = towers[seat], towers[1 - seat]
        return (
            _strengths(mine),
            _strengths(theirs),
            _ways(theirs[target]) if phase == "attack" else phase,
            rebuilt[seat],
            rebuilt[1 - seat],
            again and FALLEN in mine,
        )

    def facts(self) -> Mapping[str, Any]:
        """`topple`: for each `value`, ways and total. `rebuild`: ways and total for one try."""
        ruin = (FALLEN, *[1] * (TOWERS - 1))
        attacks = {face: State((ruin, (face,) * TOWERS), 0, "attack") for face in FACES}
        return {
            "towers": TOWERS,
            "topple": [
                {"value": face, **self.count(attacks[face], "towerdice.hit")} for face in FACES
            ],
            "rebuild": self.count(State((ruin, ruin), 0, "rebuild"), "towerdice.rebuild"),
        }

    def view(self, state: State) -> Mapping[str, Any]:
        """`towers`: by seat, four values in the order of their names: 0 has fallen, and None is
        not yet rolled. `rebuilds_left`: by seat, or None with no limit.

        `phase`: build, choose, attack or rebuild. `target`: in the last two, the `seat` and `tower`
        called; else None. `seat`: who is next. `winner`: a seat, or None.
        """
        owner = {"attack": 1 - state.seat, "rebuild": state.seat}.get(state.phase)
        left = None if self.limit is None else [self.limit - done for done in state.rebuilt]
        result = self.result(state)
        return {
            "towers": [list(row or [None] * TOWERS) for row in state.towers],
            "rebuilds_left": left,
            "phase": state.phase,
            "target": None if owner is None else {"seat": owner, "tower": state.target},
            "seat": state.seat,
            "winner": result.winner if result else None,
        }

    def advice(self, chance: Callable[[State, int], float]) -> Mapping[str, Any]:
        """Best play, counted over every position before anyone has rebuilt.

        `attack`: "strongest", "weakest" or "either". `rebuild`: by how many towers of `mine` and
        `theirs` stand, the `share` of positions in which to rebuild. `rebuild_when_behind_by`: the
        fewest towers behind at which that is most of them, or None if it never is.
        """
        values = sorted({_ways(face): face for face in FACES}.values(), key=_ways)
        rows = [
            (*standing, *[FALLEN] * (TOWERS - count))
            for count in range(1, TOWERS + 1)
            for standing in combinations_with_replacement(values, count)
        ]
        votes = {"strongest": 0, "weakest": 0}
        rebuilds: dict[tuple[int, int], list[bool]] = {}
        for mine, theirs in product(rows, rows):
            state = State((mine, theirs), 0, "choose")
            standing = TOWERS - mine.count(FALLEN), TOWERS - theirs.count(FALLEN)
            strongest = chance(self.step(state, ATTACKS[0]).state, 0)
            weakest = chance(self.step(state, ATTACKS[standing[1] - 1]).state, 0)
            if abs(strongest - weakest) > 1e-6:
                votes["strongest" if strongest > weakest else "weakest"] += 1
            if self._may_rebuild(state):
                rebuild = chance(self.step(state, REBUILDS[-1]).state, 0)
                rebuilds.setdefault(standing, []).append(rebuild > max(strongest, weakest) + 1e-6)

        def mostly(behind: int) -> bool:
            cases = [rebuilds.get((mine, mine + behind), []) for mine in range(1, TOWERS)]
            return 2 * sum(map(sum, cases)) > sum(map(len, cases))

        return {
            "choices_matter": bool(rebuilds) or any(votes.values()),
            "attack": max(votes, key=votes.__getitem__) if any(votes.values()) else "either",
            "rebuild": [
                {"mine": mine, "theirs": theirs, "share": round(sum(cases) / len(cases), 3)}
                for (mine, theirs), cases in sorted(rebuilds.items())
            ],
            "rebuild_when_behind_by": next(filter(mostly, range(TOWERS)), None),
        }

    def _may_rebuild(self, state: State) -> bool:
        spent = state.rebuilt[state.seat] == self.limit
        return FALLEN in state.towers[state.seat] and not state.again and not spent

    def _attack(self, state: State, roll: int) -> Step:
        towers, seat, _, target, rebuilt, _ = state
        value = towers[1 - seat][target]
        facts = {"tower": target, "value": value}
        if not topples(roll, value):
            after = State(towers, 1 - seat, "choose", 0, rebuilt)
            return Step(after, (Event("towerdice.miss", seat, facts),), True)

        towers = _with_tower(state, 1 - seat, FALLEN)
        events = [Event("towerdice.hit", seat, facts)]
        if not any(towers[1 - seat]):
            events.append(Event("towerdice.win", seat))
        elif self.attack_again:
            events.append(Event("towerdice.attack-again", seat))
            return Step(State(towers, seat, "choose", 0, rebuilt, again=True), events)
        return Step(State(towers, 1 - seat, "choose", 0, rebuilt), events, True)

    def _rebuild(self, state: State, value: int) -> Step:
        _, seat, _, target, rebuilt, _ = state
        rule = "towerdice.rebuild" if value else "towerdice.rebuild-fails"
        events = [Event(rule, seat, {"tower": target})]
        if value and self.limit:
            rebuilt = (rebuilt[0], rebuilt[1] + 1) if seat else (rebuilt[0] + 1, rebuilt[1])
            if rebuilt[seat] == self.limit:
                events.append(Event("towerdice.rebuild-limit", seat))
        after = State(_with_tower(state, seat, value), 1 - seat, "choose", 0, rebuilt)
        return Step(after, events, True)


def _with_tower(state: State, owner: int, value: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """All the towers, with the one that was called set to `value`."""
    row = state.towers[owner]
    row = (*row[: state.target], value, *row[state.target + 1 :])
    return (state.towers[0], row) if owner else (row, state.towers[1])


@cache
def _ways(value: int) -> int:
    """How many rolls topple a tower: towers that fall equally easily play alike."""
    return sum(topples(face, value) for face in FACES)


@cache
def _strengths(row: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(_ways(value) for value in row if value))


@cache
def _attacks_to_topple(row: tuple[int, ...]) -> float:
    return sum(len(D6) / max(ways, 1) for ways in _strengths(row))


@cache
def _builds() -> Sequence[tuple[Roll, Fraction]]:
    return Game.merged(DICE["build"], _strengths)


@cache
def _attacks_on(value: int) -> Sequence[tuple[Roll, Fraction]]:
    return Game.merged(DICE["attack"], lambda roll: topples(roll[0], value))


@cache
def _rebuilds() -> Sequence[tuple[Roll, Fraction]]:
    return Game.merged(DICE["rebuild"], lambda roll: _strengths((rebuilt_value(*roll),)))
