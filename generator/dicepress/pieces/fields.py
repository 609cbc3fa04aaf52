"""The values of one table in a `pieces.toml`, with their Jinja evaluated."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from dicepress.errors import InputError, unknown
from dicepress.storage.toml_file import Table
from dicepress.templating.colour_names import WRITTEN_AT
from dicepress.templating.templates import Templates

MOST_COPIES = 500  # of one [[pieces]] entry, its loops included

_ONE_EXPRESSION = re.compile(r"\s*\{\{((?:(?!\}\}).)*)\}\}\s*", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Fields:
    table: Table
    templates: Templates
    context: Mapping[str, Any]

    def value(self, key: str, default: Any = None) -> Any:
        """A string that is one `{{ expression }}` gives its value, be it a number or a list."""
        return self._evaluated(self.table.raw(key, default), self.table.place(key))

    def text(self, key: str, default: str | None = None) -> str:
        if key not in self.table and default is not None:
            return default
        source = self.table.text(key)
        if "{" not in source:
            return source
        return self.templates.render_string(source, self.context, self.table.place(key))

    def choice(self, key: str, choices: tuple[str, ...], default: str | None = None) -> str:
        chosen = self.text(key, default)
        if chosen not in choices:
            raise unknown(key, chosen, choices, self.table.place(key))
        return chosen

    def number(self, key: str, least: float, most: float) -> float:
        found = self.value(key)
        if type(found) not in (int, float) or not least <= found <= most:
            raise self._wrong(key, f"a number from {least} to {most}", found)
        return float(found)

    def whole(self, key: str, least: int, most: int, default: int | None = None) -> int:
        found = self.value(key, default)
        if type(found) not in (int, float) or not least <= found <= most or found % 1:
            raise self._wrong(key, f"a whole number from {least} to {most}", found)
        return int(found)

    def flag(self, key: str) -> bool:
        found = self.value(key, False)
        if not isinstance(found, bool):
            raise self._wrong(key, "true or false", found)
        return found

    def words(self, key: str, length: int | None = None) -> tuple[str, ...]:
        found = self.value(key, [])
        if not isinstance(found, list) or length not in (None, len(found)):
            raise self._wrong(key, f"a list of {length} words" if length else "a list", found)
        return tuple(map(str, found))

    def mapping(self, key: str) -> dict[str, Any] | None:
        found = self.value(key)
        if found is not None and not isinstance(found, dict):
            raise self._wrong(key, 'a table, such as { colour = "red" }', found)
        if taken := [name for name in ("seats", "names") if name in (found or ())]:
            problem = f'"{taken[0]}" comes from game.toml. Call this value something else.'
            raise InputError(problem, self.table.place(key))
        return found

    def looped(self, key: str) -> list["Fields"]:
        """These fields once for each combination of the values in a table of lists."""
        lists = self.mapping(key) or {}
        for name, items in lists.items():
            if not isinstance(items, list):
                raise self._wrong(key, f"lists only, and {name} is not one", items)
        if (rounds := math.prod(map(len, lists.values()))) > MOST_COPIES:
            problem = f"{key} goes round {rounds:,} times. The most is {MOST_COPIES}."
            raise InputError(problem, self.table.place(key))
        bound = [dict(zip(lists, items, strict=True)) for items in product(*lists.values())]
        return [replace(self, context={**self.context, **each}) for each in bound]

    def places(self) -> dict[str, str]:
        """Where each word was typed that a piece's art may be given."""
        places = {
            word.strip().lower(): self.table.place(key)
            for key in ("back", "with", "each")
            if isinstance(values := self.table.raw(key, None), Mapping)
            for value in values.values()
            for word in (value if isinstance(value, list) else [value])
            if isinstance(word, str) and "{" not in word
        }
        return {**self.context.get(WRITTEN_AT, {}), **places}

    def _evaluated(self, raw: Any, place: str) -> Any:
        if isinstance(raw, Mapping):
            return {key: self._evaluated(item, place) for key, item in raw.items()}
        if isinstance(raw, list | tuple):
            return [self._evaluated(item, place) for item in raw]
        if not isinstance(raw, str) or "{" not in raw:
            return raw
        if whole := _ONE_EXPRESSION.fullmatch(raw):
            found: list[Any] = []
            context = {**self.context, "keep": lambda value: found.append(_plain(value))}
            self.templates.render_string(f"{{{{ keep(({whole[1]})) or '' }}}}", context, place)
            return found[0]
        return self.templates.render_string(raw, self.context, place)

    def _wrong(self, key: str, wanted: str, found: Any) -> InputError:
        given = "it is missing" if found is None else f"it is {str(found)[:60]}"
        return InputError(f"{key} must be {wanted}, but {given}.", self.table.place(key))


def _plain(value: Any) -> Any:
    """Ranges and filtered lists become lists. Iterating an undefined name raises its error."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(item) for item in value]
    return value
