"""The interface that a game implements: an immutable, hashable state and a few pure methods.

Seats count from 0 here, and from 1 in everything that users read.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from math import lcm
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Literal, NamedTuple, TypeAlias, TypeVar

Die: TypeAlias = tuple[int | str, ...]  # its faces, all equally likely
Roll: TypeAlias = tuple[Any, ...]  # one face for each die rolled

D6: Die = (1, 2, 3, 4, 5, 6)

StateT = TypeVar("StateT", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Setting:
    """An option that users set in the game's table in `rules.toml`, or with `--set`."""

    key: str
    default: int | str | tuple[int | str, ...]  # a tuple makes it a list of that length
    choices: Sequence[int | str]  # for a list, the choices for each item
    meaning: str
    _: KW_ONLY
    distinct: bool = False  # whether a list's items must all differ


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule that applies at the current settings. `id` is the `rule` of its events."""

    id: str
    _: KW_ONLY
    ruling: bool = False  # True: added to settle a case that the original rules leave open
    # Where its worked example comes from: sensible play, only a bad move, or nowhere.
    shows: Literal["in play", "by mistake", "never"] = "in play"


class Event(NamedTuple):
    """A rule took effect for a seat. `facts` are variables for its sentence in `examples.toml`."""

    rule: str
    seat: int
    facts: Mapping[str, Any] = MappingProxyType({})


class Step(NamedTuple):
    """The outcome of a roll or move. A step that ends the game always counts as ending a turn."""

    state: Any
    events: Sequence[Event] = ()
    ends_turn: bool = False


class Result(NamedTuple):
    """How a game ended. `winner` is a seat, or None for a draw.

    In a cooperative game, 0 is a win for every seat, and None a loss.
    """

    winner: int | None
    scores: Sequence[float] = ()  # each seat's final score, if the game has scores


class Game(ABC, Generic[StateT]):
    """The rules of a game. A subclass must define `id` and the five abstract methods."""

    id: ClassVar[str]
    options: ClassVar[Sequence[Setting]] = ()
    seats: ClassVar[Sequence[int]] = (2,)  # the numbers of players that it allows
    solvable: ClassVar[bool] = True  # False: far too many states, so simulate straight away
    randomiser: ClassVar[bool] = False  # True: nobody wins; the odds are `tally`'s distribution
    aim: Literal["win", "high", "low"] = "win"  # or a seat's highest or lowest mean score
    cooperative: bool = False  # True: all the seats win or lose together

    def __init_subclass__(cls, **keywords: Any) -> None:
        """These two defaults must not hide the members of a mixin that comes after `Game`."""
        super().__init_subclass__(**keywords)
        for name in ("aim", "cooperative"):
            owners = [base for base in cls.__mro__ if name in vars(base)]
            if owners[0] is Game and owners[1:]:
                setattr(cls, name, vars(owners[1])[name])

    def __init__(self, settings: Mapping[str, Any] | None = None, players: int = 2) -> None:
        defaults = {option.key: option.default for option in self.options}
        self.settings: dict[str, Any] = defaults | dict(settings or {})
        self.players = players

    @abstractmethod
    def start(self) -> StateT:
        """The position before the first turn."""

    @abstractmethod
    def seat(self, state: StateT) -> int:
        """The seat that rolls or chooses next."""

    @abstractmethod
    def dice(self, state: StateT) -> tuple[Die, ...]:
        """The dice to roll now, or () when the seat has a choice to make."""

    @abstractmethod
    def step(self, state: StateT, action: Any) -> Step:
        """Apply an action: a tuple with one face for each of `dice`, or a name from `moves`."""

    @abstractmethod
    def result(self, state: StateT) -> Result | None:
        """How the game ended, or None if it is not over."""

    def moves(self, state: StateT) -> Sequence[str]:
        """The legal choices when there are no dice to roll, named without commas or spaces."""
        return ()

    def chances(self, state: StateT) -> Sequence[tuple[Roll, Fraction]]:
        """Each roll with its probability. For a faster solve, override it using `merged`."""
        return _every_roll(self.dice(state))

    def sensible(self, state: StateT) -> str:
        """The move that a reasonable player would make. Examples and simulations use it."""
        return self.moves(state)[0]

    def key(self, state: StateT) -> Hashable:
        """For a faster solve: states with equal keys are solved as one.

        They must be equivalent for the player to move, whichever seat that is.
        """
        return state

    def rules(self) -> Sequence[Rule]:
        """The rules to give examples of. If empty, every rule that has a sentence is used."""
        return ()

    def conflict(self) -> tuple[str, str] | None:
        """If the settings contradict each other: the key of one, and a message. Otherwise None."""
        return None

    def facts(self) -> Mapping[str, Any]:
        """Values derived from the settings, which templates read as `facts`."""
        return {}

    def view(self, state: StateT) -> Mapping[str, Any]:
        """The state as plain data, which diagrams and sentences read as `view`."""
        return {}

    def tidied(self, state: StateT) -> StateT:
        """The state without leftovers of the last step, such as old dice. Examples open with it."""
        return state

    def advice(self, chance: Callable[[StateT, int], float]) -> Mapping[str, Any]:
        """Plain data for tips. `chance(state, seat)` is that seat's win chance with best play."""
        return {}

    def tally(self, state: StateT) -> int:
        """For a randomiser: the outcome of a finished state, as a whole number from 0."""
        return 0

    def count(self, state: StateT, rule: str, rolls: int = 1) -> dict[str, int]:
        """For `facts`: the chance, as `ways` out of `total`, of `rule` within the next `rolls`.

        An outcome counts once if any of its events is `rule`. Choices before a roll are made by
        `sensible`, and a game that ends stops rolling. `total` is not reduced: 36 for two D6 rolls.
        """
        if rolls < 1 or self.result(state) is not None:
            return {"ways": 0, "total": 1}
        dice = self.dice(state)
        actions = product(*dice) if dice else [self.sensible(state)]
        steps = [self.step(state, action) for action in actions]
        later = [self.count(step.state, rule, rolls - 1 if dice else rolls) for step in steps]
        total = lcm(*(rest["total"] for rest in later))  # the steps may roll different dice next
        ways = 0
        for step, rest in zip(steps, later, strict=True):
            applied = any(event.rule == rule for event in step.events)
            ways += total if applied else rest["ways"] * total // rest["total"]
        return {"ways": ways, "total": total * len(steps)}

    @staticmethod
    def merged(
        dice: tuple[Die, ...], effect: Callable[[Roll], Hashable]
    ) -> Sequence[tuple[Roll, Fraction]]:
        """For `chances`: one roll for each value of `effect(roll)`, with their total chance."""
        alike: dict[Hashable, tuple[Roll, Fraction]] = {}
        for roll, chance in _every_roll(dice):
            first, so_far = alike.get(outcome := effect(roll), (roll, Fraction(0)))
            alike[outcome] = first, so_far + chance
        return tuple(alike.values())


@cache
def _every_roll(dice: tuple[Die, ...]) -> tuple[tuple[Roll, Fraction], ...]:
    ways = Counter(product(*dice))
    total = ways.total()
    return tuple((roll, Fraction(count, total)) for roll, count in ways.items())
