"""Lists all of a TOML table's faults, by reading it again without each key that is refused."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from dicepress.errors import STOPPED_EARLY, InputError, faults_in, gathered_faults
from dicepress.storage.toml_file import Table
from dicepress.storage.toml_lines import KeyPath

T = TypeVar("T")

_MOST_READ = 1_000_000  # characters, over all the tries at one table


def read_whole(table: Table, read: Callable[[Table], T]) -> T:
    """`read(table)`. Among gathered faults, it gives what the table's sound keys come to."""
    places: set[str | None] = set()  # a second fault there follows from the first
    with gathered_faults() as faults:
        for _ in range(max(_MOST_READ // (len(table.source) + 1), 2)):
            try:
                return read(table)
            except InputError as error:
                last = error
            for fault in faults_in(last):
                if fault.place not in places:
                    faults.add(fault)
            refused = {fault.place for fault in faults_in(last)}
            places |= refused
            if not (paths := set(_keys_at(table, refused))):
                break
            data = _without(table.data, table.path, paths)
            table = replace(table, data=data, refused=table.refused | paths)
        else:
            faults.add(InputError(STOPPED_EARLY, last.place))
        raise faults.first


def _keys_at(table: Table, places: set[str | None]) -> Iterator[KeyPath]:
    """The keys that still stand on those lines."""
    for key, value in table.data.items():
        if table.place(key) in places:
            yield (*table.path, key)
        elif isinstance(value, dict):
            yield from _keys_at(table.table(key), places)


def _without(data: Any, path: KeyPath, paths: set[KeyPath]) -> Any:
    if not isinstance(data, dict):
        return data
    inner = {key: (*path, key) for key in data}
    return {key: _without(data[key], own, paths) for key, own in inner.items() if own not in paths}
