"""A game's settings, from rules.toml and the command line, checked singly and together."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise
from typing import Any, NamedTuple

from dicepress.errors import Faults, InputError, one_of, unknown
from dicepress.protocol import Game, Setting
from dicepress.storage.toml_file import as_toml

_QUOTES = "\"'“”‘’ \t"
MOST_ITEMS = 100  # in a list that has no choices
_LONGEST_TEXT, _LARGEST = 1000, 10**9
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Change(NamedTuple):
    """A value as someone gave it, not yet checked."""

    game: str
    key: str
    value: Any
    place: str


def parse_change(text: str, place: str, game: str | None = None) -> Change:
    """From GAME.KEY=VALUE; or from KEY=VALUE, when the game is known."""
    name, equals, value = _unquoted(text).partition("=")
    named_game, _, key = name.strip(_QUOTES).rpartition(".")
    if not (equals and key and (named_game or game)):
        raise InputError(
            f'"{text}" needs the form GAME.KEY=VALUE. `dicepress games` lists the settings.', place
        )
    return Change(named_game or game or "", key, _unquoted(value), place)


def _unquoted(text: str) -> str:
    """Without quotes round the whole of it. A text's own last apostrophe stays."""
    text = text.strip()
    return text[1:-1] if len(text) > 1 and {text[0], text[-1]} <= {*_QUOTES} else text


def as_typed(value: Any) -> str:
    """A setting's value as --set takes it."""
    if isinstance(value, list | tuple):
        return ",".join(map(as_typed, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


def defaults_of(engine: type[Game[Any]]) -> dict[str, Any]:
    return {option.key: option.default for option in engine.options}


def apply_changes(
    engine: type[Game[Any]], settings: Mapping[str, Any], changes: Sequence[Change]
) -> dict[str, Any]:
    """The settings after the changes, each checked singly. The last change to a key wins."""
    options = {option.key: option for option in engine.options}
    result = dict(settings)
    with Faults() as faults:
        for change in changes:
            with faults.noted():
                if change.key not in options:
                    raise unknown(f"{engine.id} setting", change.key, options, change.place)
                result[change.key] = checked_value(options[change.key], change)
    return result


def checked_settings(
    engine: type[Game[Any]], settings: Mapping[str, Any], changes: Sequence[Change]
) -> dict[str, Any]:
    """The settings after the changes, checked singly and together."""
    result = apply_changes(engine, settings, changes)
    if conflict := engine(result, usual_players(engine)).conflict():
        key, problem = conflict
        place = _place_of_conflict(engine, settings, result, changes)
        raise InputError(f"{engine.id}.{key}: {problem.rstrip('.')}.", place)
    return result


def usual_players(engine: type[Game[Any]]) -> int:
    """Two, or the nearest number that the game takes."""
    return min(engine.seats, key=lambda players: abs(players - 2))


def allowed(option: Setting) -> str:
    """The values that a setting takes, in words."""
    if not option.choices:
        return _allowed_freely(option.default)
    numbers = [choice for choice in option.choices if type(choice) is int]
    names = [as_toml(choice) for choice in option.choices if type(choice) is not int]
    if len(numbers) > 2 and all(high - low == 1 for low, high in pairwise(numbers)):
        names.append(f"{numbers[0]} to {numbers[-1]}")
    else:
        names.extend(map(str, numbers))
    one = one_of(names)
    if isinstance(option.default, tuple):
        different = " different" if option.distinct else ""
        return f"a list of {len(option.default)}{different} values, each {one}"
    return one


def _place_of_conflict(
    engine: type[Game[Any]],
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    changes: Sequence[Change],
) -> str | None:
    """The place of the last change whose undoing ends the conflict, else of the last real one."""
    real: list[Change] = [
        change for change in reversed(changes) if after[change.key] != before[change.key]
    ]
    for change in real:
        undone = {**after, change.key: before[change.key]}
        if not engine(undone, usual_players(engine)).conflict():
            return change.place
    return real[0].place if real else None


def checked_value(option: Setting, change: Change) -> Any:
    given = change.value
    if not option.choices:
        return _free_value(option, change)
    if not isinstance(option.default, tuple):
        return _choice(option, given, change)
    if isinstance(given, str):
        given = re.findall(r"[^\s,;\[\]()]+", given)
    if not isinstance(given, list) or len(given) != len(option.default):
        raise _invalid(option, change)
    items = tuple(_choice(option, item, change) for item in given)
    if option.distinct and len(set(items)) < len(items):
        raise _invalid(option, change)
    return items


def _kind_of(default: object) -> type:
    """Of a setting with no choices, or of its items. One decimal lets them all be decimals."""
    kinds = {*map(type, default)} if isinstance(default, tuple) else {type(default)}
    return float if float in kinds else kinds.pop()


def _allowed_freely(default: object) -> str:
    one = {
        bool: "true or false",
        int: "a whole number of up to nine digits",
        float: "a number of up to nine digits before its point",
        str: f"text of up to {_LONGEST_TEXT:,} characters",
    }[_kind_of(default)]
    return f"a list of 1 to {MOST_ITEMS} values, each {one}" if isinstance(default, tuple) else one


def _free_value(option: Setting, change: Change) -> Any:
    """A setting with no choices takes any value of its default's kind."""
    kind, given = _kind_of(option.default), change.value

    def one(item: Any) -> Any:
        if kind is bool:
            return _choice(replace(option, choices=(True, False)), item, change)
        if isinstance(item, str) and kind is not str:
            word = item.strip(_QUOTES)
            item = float(word) if re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)", word) else None
        if kind is str and isinstance(item, str) and len(item) <= _LONGEST_TEXT:
            return item
        is_number = kind is not str and type(item) in (int, float) and abs(item) < _LARGEST
        if is_number and (kind is float or item % 1 == 0):
            return item if item % 1 else int(item)
        raise _invalid(option, change)

    if not isinstance(option.default, tuple):
        return one(given)
    if isinstance(given, str):
        parts = re.split("," if kind is str else r"[\s,;]+", given.strip("[]() "))
        given = [part.strip(_QUOTES) for part in parts if part.strip()]
    if not isinstance(given, list) or not 0 < len(given) <= MOST_ITEMS:
        raise _invalid(option, change)
    return tuple(map(one, given))


def _choice(option: Setting, given: Any, change: Change) -> Any:
    """The choice that was meant: 45, 45.0 and "45" are all one, and so are "Bouts" and "bouts"."""
    word = given.strip(_QUOTES).lower() if isinstance(given, str) else None
    number = float(word) if word and re.fullmatch(r"[-+]?\d+(\.0*)?", word) else given
    for choice in option.choices:
        if isinstance(choice, bool):
            meant = given is choice or _FLAGS.get(word or "") is choice
        elif isinstance(choice, str):
            meant = word == choice.lower()
        else:
            meant = number == choice and not isinstance(number, bool)
        if meant:
            return choice
    words = [choice for choice in option.choices if isinstance(choice, str)]
    nearest = get_close_matches(word or "", words, n=1)
    raise _invalid(option, change, f' Did you mean "{nearest[0]}"?' if nearest else "")


def _invalid(option: Setting, change: Change, hint: str = "") -> InputError:
    return InputError(
        f"{change.game}.{option.key} cannot be {as_toml(change.value)}.{hint} "
        f"It takes {allowed(option)}.",
        change.place,
    )
