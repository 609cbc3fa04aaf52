"""TOML files as tables whose getters check types, and whose errors give the file and line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, TypeVar, overload

from dicepress.errors import Faults, InputError, unknown
from dicepress.storage.files import Files
from dicepress.storage.toml_lines import KeyPath, key_lines
from dicepress.storage.toml_syntax import parse_toml

FORMAT = 1  # of a project's files

T = TypeVar("T")
_REQUIRED: Any = object()
_cached_lines = lru_cache(maxsize=64)(key_lines)
_cached_parse = lru_cache(maxsize=64)(parse_toml)


def read_toml(files: Files, path: str) -> "Table":
    source, file = files.read_text(path), files.place(path)
    return Table(_cached_parse(source, file), file, source)


def read_words(files: Files, path: str) -> "Table":
    """A file of words, with the bundled file's for each key that it lacks."""
    own = read_toml(files, path)
    return _with_defaults(own, read_toml(Files(), path).data) if files.is_own(path) else own


def _with_defaults(table: "Table", bundled: Mapping[str, Any]) -> "Table":
    """Fills in missing keys from `bundled`, except lists, which a user may delete on purpose."""
    data, extra = dict(table.data), [key for key in table if key not in bundled]
    for key, value in bundled.items():
        if key not in table:
            for misspelt in get_close_matches(key, extra, n=1, cutoff=0.8):
                raise unknown("key", misspelt, bundled, table.place(misspelt))
            if not isinstance(value, list):
                data[key] = value
        elif isinstance(value, dict):
            data[key] = _with_defaults(table.table(key), value).data
    return replace(table, data=data)


@dataclass(frozen=True, slots=True)
class Table:
    """A getter without a default requires its key. Iterating gives the keys, as written."""

    data: Mapping[str, Any]
    file: str
    source: str
    path: KeyPath = ()
    refused: frozenset[KeyPath] = frozenset()  # keys that are left out, to look for more faults

    def __contains__(self, key: object) -> bool:
        return key in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(self.data)

    def __len__(self) -> int:
        return len(self.data)

    def place(self, key: str | None = None) -> str:
        """`file:line` of the key, or else of the table."""
        lines = _cached_lines(self.source)
        path = self.path if key is None else (*self.path, self._refused_as(key) or key)
        while path and path not in lines:
            path = path[:-1]
        return f"{self.file}:{lines.get(path, 1)}"

    def only(self, *keys: str) -> "Table":
        """Refuse any other key, and offer the nearest."""
        with Faults() as faults:
            for key in self.data:
                if key not in keys:
                    faults.add(unknown("key", key, keys, self.place(key)))
        return self

    def check_format(self) -> None:
        version = self.integer("format", FORMAT)
        if version > FORMAT:
            raise InputError(
                f"this file is in format {version}, from a newer dicepress; this one reads "
                f"format {FORMAT}. Upgrade dicepress.",
                self.place("format"),
            )
        if version < 1:
            raise self._wrong("format", str(FORMAT))

    def raw(self, key: str, default: Any = _REQUIRED) -> Any:
        """The value, of whatever type."""
        if key in self.data:
            return self.data[key]
        if default is _REQUIRED:
            for misspelt in get_close_matches(key, self.data, n=1, cutoff=0.8):
                raise InputError(f'"{misspelt}" should be "{key}".', self.place(misspelt))
            raise InputError(f'"{key}" is missing. Add a line {key} = …', self.place(key))
        return default

    @overload
    def text(self, key: str) -> str: ...
    @overload
    def text(self, key: str, default: T) -> str | T: ...
    def text(self, key: str, default: Any = _REQUIRED) -> Any:
        if default is _REQUIRED and self._refused_as(key):
            default = "?"
        return self._typed(key, default, (str,), "text in quotes")

    @overload
    def integer(self, key: str) -> int: ...
    @overload
    def integer(self, key: str, default: T) -> int | T: ...
    def integer(self, key: str, default: Any = _REQUIRED) -> Any:
        return self._typed(key, default, (int,), "a whole number")

    def number(self, key: str, default: float = _REQUIRED) -> float:
        number: float = self._typed(key, default, (int, float), "a number")
        return number

    def flag(self, key: str, default: bool = _REQUIRED) -> bool:
        return bool(self._typed(key, default, (bool,), "true or false"))

    def choice(self, key: str, choices: Sequence[str], default: str = _REQUIRED) -> str:
        """One of some words, in any letter case."""
        word = self.text(key, default).strip().lower()
        if word not in choices:
            raise unknown(key, self.text(key, default), choices, self.place(key))
        return word

    def texts(self, key: str, default: Sequence[str] = _REQUIRED) -> tuple[str, ...]:
        return tuple(self._list(key, default, str, 'a list of texts, like ["a", "b"]'))

    def integers(self, key: str, default: Sequence[int] = _REQUIRED) -> tuple[int, ...]:
        return tuple(self._list(key, default, int, "a list of whole numbers, like [2, 5]"))

    def table(self, key: str) -> "Table":
        """A table inside this one; an empty one if it is missing."""
        data = self._typed(key, {}, (dict,), f"a table, headed [{key}]")
        return Table(data, self.file, self.source, (*self.path, key), self.refused)

    def tables(self, key: str) -> list["Table"]:
        """An array of tables; none if it is missing."""
        items = self._list(key, (), dict, f"a list of tables, each headed [[{key}]]")
        return [
            Table(data, self.file, self.source, (*self.path, key, index))
            for index, data in enumerate(items)
        ]

    def _refused_as(self, key: str) -> str | None:
        """The spelling under which a missing key was left out."""
        if not self.refused or key in self.data:
            return None
        names = [str(path[-1]) for path in self.refused if path[:-1] == self.path]
        return next(iter(get_close_matches(key, names, n=1, cutoff=0.7)), None)

    def _typed(self, key: str, default: Any, types: tuple[type, ...], wanted: str) -> Any:
        value = self.raw(key, default)
        if key in self.data and type(value) not in types:
            raise self._wrong(key, wanted)
        if key in self.data and type(value) in (int, float) and not abs(value) < 10**15:
            raise self._wrong(key, "an ordinary number")
        return value

    def _list(self, key: str, default: Any, item_type: type, wanted: str) -> Any:
        items = self._typed(key, default, (list,), wanted)
        if key in self.data and not all(type(item) is item_type for item in items):
            raise self._wrong(key, wanted)
        return items

    def _wrong(self, key: str, wanted: str) -> InputError:
        return InputError(
            f"{key} must be {wanted}, not {as_toml(self.data[key])}.", self.place(key)
        )


def as_toml(value: object) -> str:
    """A value in TOML syntax, shortened, for messages."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f'"{value[:60]}"'
    if isinstance(value, list | tuple):
        return f"[{', '.join(as_toml(item) for item in value[:12])}]"
    if isinstance(value, int) and abs(value) > 10**30:
        return "so long a number"
    return "a table" if isinstance(value, dict) else str(value)
