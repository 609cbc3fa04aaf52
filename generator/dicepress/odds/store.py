"""Computed odds, either shipped with the package or kept in the user's cache."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from platformdirs import user_cache_path

from dicepress.odds.fingerprint import fingerprint
from dicepress.protocol import Game
from dicepress.storage.cache import read_sealed, write_sealed

Record: TypeAlias = dict[str, Any]  # plain JSON data

SHIPPED = Path(__file__).with_name("shipped.json")


@dataclass(frozen=True, slots=True)
class Store:
    """The records for one fingerprint, by name. With no fingerprint, nothing is cached."""

    fingerprint: str | None
    shipped: Mapping[str, Record] = field(default_factory=dict)
    used: dict[str, Record] = field(default_factory=dict)  # every record read or written

    def get(self, name: str) -> Record | None:
        record = self.shipped.get(name) or self._cached(name)
        if record is not None:
            self.used[name] = record
        return record

    def put(self, name: str, record: Record) -> Record:
        """Returns the record as `get` will, so that fresh figures equal stored ones."""
        text = json.dumps(record).encode()
        if self.fingerprint is not None:
            write_sealed(self._path(name), self._path(name).name, text)
        self.used[name] = json.loads(text)
        return self.used[name]

    def _cached(self, name: str) -> Record | None:
        text = self.fingerprint and read_sealed(self._path(name), self._path(name).name)
        return json.loads(text) if text else None

    def _path(self, name: str) -> Path:
        folder = user_cache_path("dicepress", appauthor=False) / "odds"
        return folder / f"{self.fingerprint}-{name}"


def store_for(game: Game[Any]) -> Store:
    key = fingerprint(game)
    return Store(key, read_shipped().get(key or "", {}).get("records", {}))


@cache
def read_shipped() -> dict[str, Record]:
    """By fingerprint: `game`, `settings`, `players` and `records`."""
    try:
        shipped: dict[str, Record] = json.loads(SHIPPED.read_bytes())
    except (OSError, ValueError):
        return {}
    return shipped
