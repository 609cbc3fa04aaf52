"""What one rendering may spend. Templates are checked as they go, so no signals are needed."""

from collections.abc import ItemsView, KeysView, ValuesView
from contextvars import ContextVar
from dataclasses import dataclass
from fractions import Fraction
from time import perf_counter, thread_time
from typing import Any, Self, TypeAlias, TypeVar, cast

from dicepress.storage.files import Files

SECONDS = 3  # of processor time, for one rendering
SECONDS_EARNED = 0.03  # added per rendering, which limits the mean time over 1,000 cards
LARGEST_VALUE = 1_000_000  # characters
LARGEST_TOTAL = 30_000_000  # characters: all the values made, and the output
LARGEST_NUMBER = 1000  # bits
ITEM = 5  # the size charged for each list item, in characters

T = TypeVar("T")
Origin: TypeAlias = tuple[str, int, bool]  # file, line, and whether it is literal text

_UNTIMED = 0.005  # seconds: most renderings end sooner, and never read the processor's clock
_COLLECTIONS = (list, tuple, ItemsView, KeysView, ValuesView)


class RunawayError(Exception):
    """A template went past a limit."""


@dataclass(slots=True)
class Allowance:
    """Processor time left, carried from one rendering to the next."""

    seconds: float = SECONDS


class Budget:
    """The size and time left to one rendering. Use it as a context manager."""

    __slots__ = ("_allowance", "_deadline", "_next_check", "_room", "_token", "files", "origin")

    def __init__(self, files: Files, allowance: Allowance) -> None:
        allowance.seconds = min(allowance.seconds + SECONDS_EARNED, SECONDS)
        self.files, self._allowance, self._room = files, allowance, LARGEST_TOTAL
        self.origin: Origin = ("", 1, False)
        self._deadline: float | None = None
        self._next_check = perf_counter() + _UNTIMED

    def __enter__(self) -> Self:
        self._token = current.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        current.reset(self._token)
        if self._deadline is not None:
            self._allowance.seconds = max(self._deadline - thread_time(), 0)

    def spend(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise RunawayError(f"makes more than {LARGEST_TOTAL:,} characters in all")
        # The wall clock is the cheaper one to read, but a busy machine must not fail a template.
        if perf_counter() > self._next_check:
            if self._deadline is None:
                self._deadline = thread_time() + self._allowance.seconds
            if (left := self._deadline - thread_time()) <= 0:
                raise RunawayError(f"runs for more than {SECONDS} seconds")
            self._next_check = perf_counter() + left


current: ContextVar[Budget] = ContextVar("budget")


def spend(size: int = 1) -> None:
    current.get().spend(size)


def charge(value: T) -> T:
    """Charge the budget for a new value, and return it."""
    kind = type(value)
    if kind is int and (bits := cast(int, value).bit_length()) <= LARGEST_NUMBER:
        current.get().spend(bits // 3)
    elif kind is not bool and kind is not float:  # the commonest values, and of fixed size
        current.get().spend(size_of(value))
    return value


def charge_as(size: int, value: T) -> T:
    """Like `charge`, for a value whose size is known."""
    current.get().spend(size)
    return value


def check_size(size: float) -> None:
    """Refuse a value of this size before it is made."""
    if size > LARGEST_VALUE:
        raise RunawayError(f"makes a text or list of more than {LARGEST_VALUE:,} characters")


def check_bits(bits: float) -> None:
    if bits > LARGEST_NUMBER:
        raise RunawayError(f"makes a number of more than {LARGEST_NUMBER * 3 // 10} digits")


def bits_of(number: int | Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def size_of(value: Any) -> int:
    """Roughly a value's length as text. An item that a list holds twice counts twice."""
    size, waiting = 0, [value]
    while waiting:
        item = waiting.pop()
        kind = type(item)  # art is nearly all these three, and isinstance is slower
        if kind is float:
            size += ITEM
        elif kind is int and item.bit_length() <= LARGEST_NUMBER:
            size += item.bit_length() // 3
        elif kind is tuple or kind is list:
            size += ITEM * len(item)
            waiting += item
        elif isinstance(item, str):
            size += len(item)
        elif isinstance(item, float):
            size += ITEM
        elif isinstance(item, int) or type(item) is Fraction:
            check_bits(bits := bits_of(item))
            size += bits // 3
        elif isinstance(item, dict):
            waiting += (item.keys(), item.values())
        elif isinstance(item, _COLLECTIONS):
            size += ITEM * len(item)
            waiting += item
        if size > LARGEST_VALUE:
            check_size(size)
    return size
