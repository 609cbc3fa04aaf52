"""Keeps each stage's result between builds, for as long as what it read stays the same."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, TypeVar

from dicepress.storage.files import Files

T = TypeVar("T")


class _Kept(NamedTuple):
    inputs: object
    read: Mapping[str, str | None]  # each path's fingerprint
    result: Any


class Memo:
    def __init__(self) -> None:
        self.paths: set[str] = set()  # all that any build has asked for, even one that failed
        self._kept: dict[Hashable, _Kept] = {}

    def get(self, stage: Hashable, inputs: object, files: Files, make: Callable[[], T]) -> T:
        """`inputs` is all that the result depends on, besides the files that `make` reads."""
        kept = self._kept.get(stage)
        if kept is None or kept.inputs != inputs or not unchanged(files, kept.read):
            with files.recording() as read:
                made = make()
            kept = self._kept[stage] = _Kept(inputs, fingerprints(files, read), made)
        result: T = kept.result
        return result


def fingerprints(files: Files, paths: set[str]) -> dict[str, str | None]:
    return {path: files.fingerprint(path) for path in sorted(paths)}


def unchanged(files: Files, read: Mapping[str, str | None]) -> bool:
    return all(files.fingerprint(path) == known for path, known in read.items())
