"""Results, each kept for as long as its inputs and the files that it read stay the same."""

import logging
import os
import pickle
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from dicepress.errors import InputError
from dicepress.storage.files import BUNDLED, Files

T = TypeVar("T")

FILES_KEPT = 8  # in the user's cache folder
# Bundled files that are read even when a project has its own.
_DEFAULTS = ("content/kit.toml", "content/book/*.toml", "content/models/*", "templates/*.toml")

_warnings: ContextVar[tuple[dict[str, None], ...]] = ContextVar("warnings", default=())


class Entry(NamedTuple):
    value: Any
    read: Mapping[str, str | None]  # each path's fingerprint
    warnings: tuple[str, ...]


class Cache:
    """Holds the latest entry for each name. With a `file`, it lasts from one run to the next."""

    def __init__(self, file: Path | None = None) -> None:
        self._file = file
        self._entries: dict[Hashable, tuple[str, Entry]] = {}
        self._installed = _installed() if file else ""
        data = file and read_sealed(file, self._installed)
        # Each is unpickled only on demand, since a build with nothing to do needs just one.
        self._saved: dict[Hashable, tuple[str, bytes]] = pickle.loads(data) if data else {}

    def __bool__(self) -> bool:
        return bool(self._entries or self._saved)

    def find(self, name: Hashable, inputs: str, files: Files) -> Entry | None:
        """`inputs` is all that the result depends on, besides the files that it read."""
        if name not in self._entries and name in self._saved and self._saved[name][0] == inputs:
            self._entries[name] = inputs, pickle.loads(self._saved[name][1])
        known, entry = self._entries.get(name, (None, None))
        if entry and known == inputs:
            with suppress(InputError):  # working it out again reports the fault in its place
                if all(files.fingerprint(path) == old for path, old in entry.read.items()):
                    return entry
        return None

    def put(self, name: Hashable, inputs: str, entry: Entry) -> None:
        self._entries[name] = inputs, entry
        self._saved.pop(name, None)

    def get(self, name: Hashable, files: Files, make: Callable[[], T]) -> T:
        """What `make` gives, made only once. A caller being recorded shares what it read."""
        if entry := self.find(name, "", files):
            note_warnings(entry.warnings)
        else:
            self.put(name, "", entry := recorded(files, make))
        return cast(T, entry.value)

    def save(self) -> None:
        if self._file is None:
            return
        for name, (inputs, entry) in self._entries.items():
            if name not in self._saved:
                self._saved[name] = inputs, pickle.dumps(entry)
        write_sealed(self._file, self._installed, pickle.dumps(self._saved))
        with suppress(OSError):
            for old in sorted(self._file.parent.iterdir(), key=os.path.getmtime)[:-FILES_KEPT]:
                old.unlink()


def recorded(files: Files, make: Callable[[], object]) -> Entry:
    """Calls `make`, and notes which files it read and what it warned of."""
    warnings: dict[str, None] = {}
    token = _warnings.set((*_warnings.get(), warnings))
    try:
        with files.recording() as paths:
            value = make()
    finally:
        _warnings.reset(token)
    return Entry(value, {path: files.fingerprint(path) for path in sorted(paths)}, tuple(warnings))


def note_warnings(warnings: Iterable[str]) -> None:
    """Adds them to whatever is being recorded, without showing them again."""
    for noted in _warnings.get():
        noted.update(dict.fromkeys(warnings))


def repeat_warnings(warnings: Iterable[str]) -> None:
    """Shows those of a stored result, except any that are noted already."""
    for warning in warnings:
        if not any(warning in noted for noted in _warnings.get()):
            _LOGGER.warning("%s", warning)


class _Noting(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        if not hasattr(record, "once"):
            note_warnings([record.getMessage()])
        # With no other handler, Python would have printed the warning itself.
        if len(_LOGGER.handlers) == 1 and not logging.root.handlers and logging.lastResort:
            logging.lastResort.handle(record)


_LOGGER = logging.getLogger("dicepress")
_LOGGER.addHandler(_Noting(logging.WARNING))


def write_sealed(file: Path, key: str, data: bytes) -> None:
    """Writes a cache file, whose first line is a checksum of `key` and the data."""
    with suppress(OSError):  # a cache that cannot be written only costs time
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(sha256(key.encode() + data).hexdigest().encode() + b"\n" + data)


def read_sealed(file: Path, key: str) -> bytes | None:
    """None if the file is missing, damaged, or was written for another `key`."""
    with suppress(OSError):
        seal, _, data = file.read_bytes().partition(b"\n")
        return data if seal == sha256(key.encode() + data).hexdigest().encode() else None
    return None


def _installed() -> str:
    """Changes whenever Python, our code or any library does."""
    package = Path(__file__).parents[1]
    installed = [
        *package.rglob("*.py"),
        *package.glob("*/*.json"),
        *(file for pattern in _DEFAULTS for file in BUNDLED.glob(pattern)),
        *(Path(folder) for folder in sys.path if folder.endswith("-packages")),
    ]
    stats = ((str(file), file.stat()) for file in installed if file.exists())
    return ascii([sys.version, sorted((name, s.st_mtime_ns, s.st_size) for name, s in stats)])
