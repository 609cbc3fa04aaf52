"""Tween: trap the other wrestler's roll between two of your own.

A turn is one player's go: a roll, a try at escaping, or the choice about the Doubling Blow with
its roll. The moves are `score` and `blow`.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import ceil
from statistics import median_low
from typing import Any, Literal, NamedTuple

from dicepress.protocol import D6, Die, Event, Game, Result, Roll, Rule, Setting, Step

FACES = range(1, 7)
ONE_DIE = (D6,)
TABLE_COLUMNS = 5  # at most, in the advice on the Blow

Phase = Literal["fresh", "rolling", "escape", "choose", "blow"]


class State(NamedTuple):
    scores: tuple[int, int] = (0, 0)
    seat: int = 0
    phase: Phase = "fresh"  # when fresh, `rolls` no longer count and are kept only for pictures
    rolls: tuple[int, ...] = ()  # the last three; after a hold, the escape and the Blow as well


def is_hold(first: int, middle: int, last: int) -> bool:
    return first < middle < last or first > middle > last


def beats(roll: int, number: int) -> bool:
    """A tie never beats. Against a 6, a 1 counts as 7."""
    return roll > number or (number == 6 and roll == 1)


class Tween(Game[State]):
    id = "tween"
    options = (
        Setting("finish", 30, range(10, 101), "The finishing line, in points"),
        Setting(
            "holds",
            "running",
            ("running", "bouts"),
            "Whether any three rolls in a row can make a hold, or rolls come in separate threes",
        ),
        Setting(
            "escape_beats",
            "higher",
            ("higher", "last"),
            "Which of the holder's two rolls an escape must beat",
        ),
        Setting(
            "blow_beats",
            "escape-roll",
            ("escape-roll", "hold"),
            "What the Doubling Blow must beat: the failed escape, or what the escape had to beat",
        ),
    )

    def __init__(self, settings: Mapping[str, Any] | None = None, players: int = 2) -> None:
        super().__init__(settings, players)
        self.finish: int = self.settings["finish"]
        self.bouts: bool = self.settings["holds"] == "bouts"
        self._situations: dict[tuple[Phase, tuple[int, ...]], Hashable] = {}

    def rules(self) -> Sequence[Rule]:
        return (
            Rule("tween.hold"),
            Rule("tween.no-hold"),
            Rule("tween.bouts" if self.bouts else "tween.running", ruling=True),
            Rule("tween.escape"),
            Rule("tween.one-is-seven"),
            Rule("tween.escape-target", ruling=True),
            Rule("tween.pinned"),
            Rule("tween.score", ruling=True),
            Rule("tween.blow"),
            Rule("tween.blow-misses"),
            Rule("tween.blow-target", ruling=True),
            Rule("tween.fresh-start", ruling=True),
            Rule("tween.win"),
        )

    def start(self) -> State:
        return State()

    def seat(self, state: State) -> int:
        return state.seat

    def dice(self, state: State) -> tuple[Die, ...]:
        return () if state.phase == "choose" else ONE_DIE

    def moves(self, state: State) -> Sequence[str]:
        return "score", "blow"

    def chances(self, state: State) -> Sequence[tuple[Roll, Fraction]]:
        if state.phase == "blow":
            return _hit_or_miss(self.blow_target(state.rolls))
        return super().chances(state)

    def step(self, state: State, action: Any) -> Step:
        scores, seat, phase, rolls = state
        if phase == "choose":
            if action == "blow":
                return Step(State(scores, seat, "blow", rolls), (Event("tween.gamble", seat),))
            return self._settle(state, rolls, "tween.score", seat, sum(rolls[:3]))
        if phase == "blow":
            double = 2 * sum(rolls[:3])
            if beats(action[0], self.blow_target(rolls)):
                return self._settle(state, rolls + action, "tween.blow", seat, double)
            return self._settle(state, rolls + action, "tween.blow-misses", 1 - seat, double)

        after: State
        if phase == "escape":
            if beats(action[0], self.escape_target(rolls)):
                rule, after = "tween.escape", State(scores, seat, "fresh", rolls + action)
            else:
                rule, after = "tween.pinned", State(scores, 1 - seat, "choose", rolls + action)
        else:
            rolls = action if phase == "fresh" else rolls[-2:] + action
            if len(rolls) < 3:
                rule, phase = "tween.roll", "rolling"
            elif is_hold(*rolls):
                rule, phase = "tween.hold", "escape"
            else:
                rule, phase = "tween.no-hold", "fresh" if self.bouts else "rolling"
            after = State(scores, 1 - seat, phase, rolls)
        return Step(after, (Event(rule, seat),), True)

    def result(self, state: State) -> Result | None:
        first, second = state.scores
        if first < self.finish > second:
            return None
        return Result(0 if first > second else 1)

    def escape_target(self, rolls: tuple[int, ...]) -> int:
        return max(rolls[0], rolls[2]) if self.settings["escape_beats"] == "higher" else rolls[2]

    def blow_target(self, rolls: tuple[int, ...]) -> int:
        return self.escape_target(rolls) if self.settings["blow_beats"] == "hold" else rolls[3]

    def sensible(self, state: State) -> str:
        """Gamble when that looks the better way to win the race to the line."""
        mine, theirs = (self.finish - state.scores[seat] for seat in (state.seat, 1 - state.seat))
        stake, hit = sum(state.rolls[:3]), _ways(self.blow_target(state.rolls)) / len(D6)
        gamble = hit * _race(mine - 2 * stake, theirs) + (1 - hit) * _race(mine, theirs - 2 * stake)
        return "blow" if gamble > _race(mine - stake, theirs) else "score"

    def key(self, state: State) -> Hashable:
        scores, seat, phase, rolls = state
        situation = self._situations.get((phase, rolls))
        if situation is None:
            situation = self._situations[phase, rolls] = self._situation(phase, rolls)
        return scores[seat], scores[1 - seat], situation

    def facts(self) -> Mapping[str, Any]:
        """`hold`: ways and total for three fresh rolls. `beat`: the same for each `number`."""
        stakes = [sum(rolls) for rolls in _holds()]
        return {
            "hold": self.count(self.start(), "tween.hold", rolls=3),
            "beat": [{"number": face, "ways": _ways(face), "total": len(D6)} for face in FACES],
            "least_stake": min(stakes),
            "most_stake": max(stakes),
        }

    def view(self, state: State) -> Mapping[str, Any]:
        """`scores` by seat, and the `finish`. `rolls`: up to three, oldest first, and `rollers`:
        the seat that threw each. `hold`: whether they make one. With a hold, `holder`, `stake` and
        `escape_target`; once rolled, `escape`, `escaped`, `blow_target` and `blow`; else None.

        `phase`: fresh (the rolls shown no longer count), rolling, escape, choose or blow.
        `seat`: who is next. `winner`: a seat, or None.
        """
        scores, seat, phase, rolls = state
        three, escape, blow = rolls[:3], *(*rolls[3:], None, None)[:2]
        hold = len(three) == 3 and is_hold(*three)
        last_roller = seat if phase in ("choose", "blow") else 1 - seat
        escaped = beats(escape, self.escape_target(rolls)) if escape else None
        result = self.result(state)
        return {
            "scores": list(scores),
            "finish": self.finish,
            "rolls": list(three),
            "rollers": [(last_roller + back) % 2 for back in reversed(range(len(three)))],
            "hold": hold,
            "holder": last_roller if hold else None,
            "stake": sum(three) if hold else None,
            "escape_target": self.escape_target(rolls) if hold else None,
            "escape": escape,
            "escaped": escaped,
            "blow_target": self.blow_target(rolls) if escape and not escaped else None,
            "blow": blow,
            "phase": phase,
            "seat": seat,
            "winner": result.winner if result else None,
        }

    def tidied(self, state: State) -> State:
        kept = {"fresh": (), "rolling": state.rolls[-2:]}.get(state.phase, state.rolls)
        return state._replace(rolls=kept)

    def advice(self, chance: Callable[[State, int], float]) -> Mapping[str, Any]:
        """When the Doubling Blow is the better choice, for a stake that does not win outright.

        `blow_at_start`: the numbers to beat against which it pays, at no score, for most holds.
        `blow_when_desperate`: the same when the rival is one hold from the line, and you have
        nothing. `blow_when_ahead`: the same with half the distance run, and the rival on nothing.

        `blow_table`: for one middling `stake`, a column for each of `theirs` scores, and `rows`
        that give `mine` and, by column, the `highest` number to gamble against (0 for none).
        """
        pins = [
            (*hold, escape)
            for hold in _holds()
            for escape in FACES
            if not beats(escape, self.escape_target(hold))
        ]

        def worth_it(mine: int, theirs: int) -> list[int]:
            votes = dict.fromkeys(FACES, 0)
            for rolls in pins:
                if mine + sum(rolls[:3]) < self.finish:
                    state = State((mine, theirs), 0, "choose", rolls)
                    score, blow = (self.step(state, move).state for move in self.moves(state))
                    better = chance(blow, 0) > chance(score, 0) + 1e-6
                    votes[self.blow_target(rolls)] += 1 if better else -1
            return [number for number in FACES if votes[number] > 0]

        least = self.facts()["least_stake"]
        return {
            "choices_matter": True,
            "blow_at_start": worth_it(0, 0),
            "blow_when_desperate": worth_it(0, max(least, self.finish - least)),
            "blow_when_ahead": worth_it(max(least, self.finish // 2), 0),
            "blow_table": self._blow_table(chance),
        }

    def _blow_table(self, chance: Callable[[State, int], float]) -> Mapping[str, Any]:
        """A higher number is never easier to beat, so the highest that pays tells all."""
        stakes = sorted(sum(rolls) for rolls in _holds())
        stake = max(stakes[0], min(median_low(stakes), self.finish // 2))
        scores = range(0, self.finish, max(stakes[0], ceil(self.finish / TABLE_COLUMNS)))

        def highest(mine: int, theirs: int) -> int:
            taken, landed, missed = (
                chance(self._settle(State((mine, theirs)), (), "", scorer, points).state, 0)
                for scorer, points in ((0, stake), (0, 2 * stake), (1, 2 * stake))
            )
            gambles = {n: missed + (landed - missed) * _ways(n) / len(D6) for n in FACES}
            return max((n for n in FACES if gambles[n] > taken + 1e-6), default=0)

        rows = [
            {"mine": mine, "highest": [highest(mine, theirs) for theirs in scores]}
            for mine in scores
            if mine + stake < self.finish
        ]
        return {"stake": stake, "theirs": list(scores), "rows": rows}

    def _settle(
        self, state: State, rolls: tuple[int, ...], rule: str, scorer: int, points: int
    ) -> Step:
        """Score a hold. The rolls are forgotten, and the player who was held rolls first."""
        first, second = state.scores
        scores = (first, second + points) if scorer else (first + points, second)
        events = [Event(rule, state.seat, {"points": points})]
        if scores[scorer] >= self.finish:
            events.append(Event("tween.win", scorer))
        return Step(State(scores, 1 - state.seat, "fresh", rolls), events, True)

    def _situation(self, phase: Phase, rolls: tuple[int, ...]) -> Hashable:
        """All that still matters about the rolls."""
        if phase == "fresh":
            return phase
        if phase == "escape":
            return phase, sum(rolls), self.escape_target(rolls)
        if phase != "rolling":
            return phase, sum(rolls[:3]), _ways(self.blow_target(rolls))
        if len(rolls) == 1 or any(is_hold(rolls[-2], rolls[-1], face) for face in FACES):
            return rolls[-2:]
        return "no hold in this bout" if self.bouts else rolls[-1:]


@cache
def _holds() -> list[tuple[int, ...]]:
    return [rolls for rolls in product(FACES, repeat=3) if is_hold(*rolls)]


def _ways(number: int) -> int:
    return sum(beats(face, number) for face in FACES)


@cache
def _hit_or_miss(number: int) -> Sequence[tuple[Roll, Fraction]]:
    return Game.merged(ONE_DIE, lambda roll: beats(roll[0], number))


@cache
def _race(mine: int, theirs: int) -> float:
    """A rough chance of winning with so many points to go, if middling holds fall either way."""
    if mine <= 0 or theirs <= 0:
        return float(mine <= 0)
    stakes = (8, 9, 10, 11, 12, 13, 14, 20)  # the 20 stands for a Blow
    wins = sum(_race(mine - stake, theirs) + _race(mine, theirs - stake) for stake in stakes)
    return wins / (2 * len(stakes))
