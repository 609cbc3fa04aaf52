"""The values to try for a setting: as typed after --try, or a handful around today's."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from math import prod
from typing import Any

from dicepress.errors import InputError, unknown
from dicepress.project.entry import GameEntry
from dicepress.project.settings import Change, allowed, checked_value, parse_change
from dicepress.protocol import Setting

PLACE = "--try"

_RANGE = re.compile(r"([-+]?\d{1,18})(?:\.\.\.?|…|[-–])([-+]?\d{1,18})(?::(\d{1,18}))?", re.ASCII)
_FEW = 12  # a setting with no more choices than this has all of them tried
_MOST_LISTED = 100_000  # more lists than this are counted, and never made


@dataclass(frozen=True, slots=True)
class Values:
    count: int
    each: Sequence[Any]  # empty if there are far too many to try


def typed_values(entry: GameEntry, tries: Sequence[str]) -> dict[str, Values]:
    """By key. A key that is given twice takes the values of both."""
    options = {option.key: option for option in entry.engine.options}
    given: dict[str, list[Change]] = {}
    for text in tries:
        if not re.fullmatch(r"[^=]*[^=.\s]\s*=.*[^\s,;/].*", text, re.DOTALL):
            problem = f"\"{text}\" needs a setting and its values: KEY=1..6, KEY=a,b or 'KEY=*'."
            raise InputError(f"{problem} `dicepress games` lists the settings.", PLACE)
        change = parse_change(text, PLACE, entry.id)
        if change.game != entry.id:
            problem = f'"{change.game}" is not this game. Try a setting of "{entry.id}".'
            raise InputError(problem, PLACE)
        if change.key not in options:
            raise unknown(f"{entry.id} setting", change.key, options, PLACE)
        given.setdefault(change.key, []).append(change)
    return {
        key: (_lists if isinstance(options[key].default, tuple) else _scalars)(options[key], each)
        for key, each in given.items()
    }


def nearby_values(option: Setting, today: Any) -> list[Any]:
    """Other values than today's. A list has one item changed at a time."""
    if not isinstance(today, tuple):
        return _nearby(option.choices, today, _FEW)
    lists = [
        (*today[:at], other, *today[at + 1 :])
        for at in map(today.index, dict.fromkeys(today))  # of equal items, only the first
        for other in _nearby(option.choices, today[at], _FEW // 2)
    ]
    return [each for each in lists if _is_allowed(option, each)]


def _nearby(choices: Sequence[Any], today: Any, few: int) -> list[Any]:
    if len(choices) <= few:
        return [choice for choice in choices if choice != today]
    numbers = [choice for choice in choices if type(choice) is int]
    words = [choice for choice in choices if type(choice) is not int and choice != today]
    if type(today) is not int:
        return [*_spread(words), *_spread(numbers)]
    lower, higher = [n for n in numbers if n < today], [n for n in numbers if n > today]
    steps = (1, max(2, abs(today) // 4), max(3, abs(today) // 2))
    near = [_nearest(lower, today - step) for step in steps if lower]
    near += [_nearest(higher, today + step) for step in steps if higher]
    return [*sorted(set(near)), *_spread(words)]


def _nearest(numbers: Sequence[int], wanted: int) -> int:
    return min(numbers, key=lambda number: abs(number - wanted))


def _spread(choices: Sequence[Any]) -> Sequence[Any]:
    return choices[:: len(choices) // (_FEW // 2) + 1]


def _scalars(option: Setting, changes: Sequence[Change]) -> Values:
    found = (_meant(option, change, part) for change in changes for part in _parts(option, change))
    values = list(dict.fromkeys(chain.from_iterable(found)))
    return Values(len(values), values)


def _parts(option: Setting, change: Change) -> list[str]:
    """A choice may have spaces in it, so they separate values only where it has none."""
    text = re.sub(r"\s*(\.\.+|…)\s*", r"\1", change.value)
    spaced = any(isinstance(choice, str) and " " in choice for choice in option.choices[:_FEW])
    parts = re.split(r"[,;\[\]{}]" if spaced else r"[,;\[\]{}\s]", text)
    return [part.strip() for part in parts if part.strip()] or [text]


def _lists(option: Setting, changes: Sequence[Change]) -> Values:
    """Lists stand apart by `/` or in brackets. Each item may be a range or `*`."""
    assert isinstance(option.default, tuple)
    item = replace(option, default=option.default[0])
    patterns: list[list[Sequence[Any]]] = []
    for change in changes:
        for text in filter(None, (t.strip(" ,;") for t in re.split(r"[/\[\]()]", change.value))):
            parts = _parts(item, change._replace(value=text))
            parts *= len(option.default) if parts == ["*"] else 1
            if len(parts) != len(option.default):
                problem = f'{option.key} cannot be "{text}". It takes {allowed(option)}.'
                raise InputError(f"{problem} Put a / between one list and the next.", PLACE)
            patterns.append([_meant(item, change, part) for part in parts])
            if all(len(values) == 1 for values in patterns[-1]):
                checked_value(option, change._replace(value=text))
    if (count := sum(prod(map(len, pattern)) for pattern in patterns)) > _MOST_LISTED:
        return Values(count, ())
    if not (values := list(dict.fromkeys(_allowed_lists(option, patterns)))):
        raise InputError(f"no list fits. {option.key} takes {allowed(option)}.", PLACE)
    return Values(len(values), values)


def _allowed_lists(option: Setting, patterns: list[list[Sequence[Any]]]) -> Iterator[Any]:
    for pattern in patterns:
        yield from (each for each in product(*pattern) if _is_allowed(option, each))


def _is_allowed(option: Setting, items: tuple[Any, ...]) -> bool:
    return not option.distinct or len(set(items)) == len(items)


def _meant(option: Setting, change: Change, text: str) -> Sequence[Any]:
    """One value, all of them, or those of a range that the setting takes."""
    if text.strip("\"'") == "*":
        return option.choices
    if not (match := _RANGE.fullmatch(text)) or text in option.choices[:_FEW]:
        return [checked_value(option, change._replace(value=text))]
    (low, high), step = sorted(map(int, match.groups()[:2])), int(match[3] or 1)
    numbers = [choice for choice in option.choices if type(choice) is int]
    inside = [n for n in numbers if step and n in range(low, high + 1, step)]
    if not inside or low < min(numbers) or high > max(numbers):
        problem = f"{change.game}.{option.key} cannot be {text}. It takes {allowed(option)}."
        raise InputError(problem, PLACE)
    return inside
