"""A game with `engine = false`: its game.toml declares the players and settings itself."""

import copyreg
import math
import re
from abc import ABCMeta
from collections.abc import Sequence
from typing import Any, NoReturn

from dicepress.errors import Faults, InputError
from dicepress.project.settings import MOST_ITEMS, Change, checked_value
from dicepress.protocol import Game, Setting
from dicepress.storage.toml_faults import read_whole
from dicepress.storage.toml_file import Table

MOST_PLAYERS = 100
MOST_CHOICES = 10_000  # of one setting, from `min` to `max`
_TAKEN = ("book", "models", "format")  # by content/ and rules.toml


class _Declared(ABCMeta):
    """Its classes have no module to import, so a worker process makes them again."""


class NoEngine(Game[Any], metaclass=_Declared):
    """Has a game's `id`, `seats` and `options`, and refuses to be played."""

    def _refuse(self, *state: Any, **named: Any) -> NoReturn:
        raise needs_engine(self.id)

    start = seat = dice = step = result = _refuse


def needs_engine(game: str, what: str = "this", place: str | None = None) -> InputError:
    return InputError(
        f'{what} needs an engine, and "{game}" has none: its game.toml says engine = false. '
        "To write one, see docs/adding-a-game.md in the manual.",
        place,
    )


def says_no_engine(table: Table) -> bool:
    return not table.flag("engine", True)


def declared_game(game: str, table: Table) -> type[Game[Any]]:
    """`table` is its game.toml."""
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", game) or game in _TAKEN:
        problem = (
            f'a game cannot be called "{game}". Its folder\'s name is its id: start with a letter, '
            f"use small letters, digits and hyphens, and avoid {', '.join(_TAKEN)}."
        )
        raise InputError(problem, table.file)

    def read(table: Table) -> tuple[tuple[int, ...], tuple[Setting, ...]]:
        if not table.text("title", "untitled").strip():
            raise InputError("the title is empty. Give the game a name.", table.place("title"))
        settings, options = table.table("settings"), []
        with Faults() as faults:
            for key in settings:
                with faults.noted():
                    options.append(_setting(game, settings, key))
        return _players(table), tuple(options)

    made: type[Game[Any]] = _game_class(game, *read_whole(table, read))
    return made


def minutes_of(table: Table) -> tuple[int, int] | None:
    """The least and the most."""
    if "minutes" not in table:
        return None
    match _numbers(table.raw("minutes")):
        case [exactly] if 0 < exactly < 10_000:
            return exactly, exactly
        case [least, most] if 0 < least <= most < 10_000:
            return least, most
    problem = "minutes must be a whole number, like 20, or the least and the most, like [20, 30]."
    raise InputError(problem, table.place("minutes"))


def _game_class(game: str, seats: tuple[int, ...], options: Sequence[Setting]) -> Any:
    return _Declared("NoEngine", (NoEngine,), {"id": game, "seats": seats, "options": options})


def _remade(made: Any) -> tuple[Any, tuple[Any, ...]]:
    return _game_class, (made.id, made.seats, made.options)


copyreg.pickle(_Declared, _remade)


def _players(table: Table) -> tuple[int, ...]:
    given = table.raw("players", [2])
    numbers = _numbers(given)
    if not numbers or not all(1 <= number <= MOST_PLAYERS for number in numbers):
        problem = (
            f"players must list each number that can play, from 1 to {MOST_PLAYERS}, "
            "like [2, 3, 4]."
        )
        raise InputError(problem, table.place("players"))
    if isinstance(given, str):
        numbers = [*range(min(numbers), max(numbers) + 1)]
    return tuple(sorted(set(numbers)))


def _numbers(given: Any) -> list[int]:
    """From a whole number, a list of them, or a span such as "2-4". Otherwise none."""
    if isinstance(given, str):
        span = re.fullmatch(r"\s*(\d{1,4})\s*(?:(?:[-–—]|to)\s*(\d{1,4})\s*)?", given)
        return [int(end) for end in span.groups() if end] if span else []
    items = given if isinstance(given, list) else [given]
    return items if all(type(item) is int for item in items) else []


def _setting(game: str, settings: Table, key: str) -> Setting:
    """A plain value, or a table that gives its `default` and limits."""
    place = settings.place(key)
    if not re.fullmatch(r"[A-Za-z][\w-]*", key, re.ASCII):
        raise InputError(f'name the setting "{key}" with letters, digits and _.', place)
    if not isinstance(settings.raw(key), dict):
        option = Setting(key, _default(settings.raw(key), key, place), (), "")
    else:
        table = settings.table(key).only("default", "meaning", "choices", "min", "max")
        default = _default(table.raw("default"), key, table.place("default"))
        option = Setting(key, default, _choices(table), table.text("meaning", ""))
    given = [*option.default] if isinstance(option.default, tuple) else option.default
    default = checked_value(option, Change(game, key, given, place))
    return Setting(key, default, option.choices, option.meaning)


def _default(given: Any, key: str, place: str) -> Any:
    items = given if isinstance(given, list) else [given]
    kinds = {float if type(item) is int else type(item) for item in items}
    plain = len(kinds) == 1 and kinds <= {float, str, bool} and len(items) <= MOST_ITEMS
    if not plain or any(isinstance(item, float) and not math.isfinite(item) for item in items):
        problem = (
            f"{key} must be a number, text in quotes, true or false, "
            f"or a list of 1 to {MOST_ITEMS} of one of those."
        )
        raise InputError(problem, place)
    return tuple(given) if isinstance(given, list) else given


def _choices(table: Table) -> Sequence[int | str]:
    if "choices" in table:
        if "min" in table or "max" in table:
            raise InputError("give either choices, or min and max.", table.place("choices"))
        listed = table.raw("choices")
        if not (listed and isinstance(listed, list) and all(type(c) in (int, str) for c in listed)):
            problem = "choices must be a list of whole numbers or words."
            raise InputError(problem, table.place("choices"))
        return tuple(listed)
    if "min" not in table and "max" not in table:
        return ()
    least, most = table.integer("min"), table.integer("max")
    if not 0 <= most - least < MOST_CHOICES:
        problem = f"max must be from min to {MOST_CHOICES - 1:,} above it."
        raise InputError(problem, table.place("max"))
    return range(least, most + 1)
