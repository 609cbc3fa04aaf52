"""A note in the user's cache of what a build read and wrote, so that a repeat can be skipped."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import platformdirs

from dicepress.errors import InputError
from dicepress.kit.memo import fingerprints, unchanged
from dicepress.kit.request import Request
from dicepress.storage.files import BUNDLED, Files

_DEFAULTS = ("content/kit.toml", "templates/theme.toml")  # read even when a project has its own


class Stamp(NamedTuple):
    pages: Mapping[str, int | None]  # by file; None for one that is not a PDF
    warnings: Sequence[str]


def fresh_stamp(request: Request, files: Files) -> Stamp | None:
    """The last build's stamp, if building again would give just the files that are there."""
    if request.plugins:  # a plugin may read anything
        return None
    try:
        seal, _, text = _path(request).read_bytes().partition(b"\n")
        if seal != _seal(request, text):
            return None
        noted = json.loads(text)
        intact = _digests(request.out, noted["wrote"]) == noted["wrote"]
        return Stamp(*noted["stamp"]) if intact and unchanged(files, noted["read"]) else None
    except (OSError, InputError):
        return None


def leave_stamp(request: Request, files: Files, wrote: Mapping[str, bytes], stamp: Stamp) -> None:
    noted = {
        "read": fingerprints(files, set(files.asked)),
        "wrote": {name: sha256(data).hexdigest() for name, data in wrote.items()},
        "stamp": stamp,
    }
    text = json.dumps(noted).encode("ascii")
    with suppress(OSError):  # a cache that cannot be written only costs time
        _path(request).parent.mkdir(parents=True, exist_ok=True)
        _path(request).write_bytes(_seal(request, text) + b"\n" + text)


def _digests(out: Path, names: Iterable[str]) -> dict[str, str]:
    return {name: sha256((out / name).read_bytes()).hexdigest() for name in names}


def _path(request: Request) -> Path:
    name = sha256(os.fsencode(request.out.resolve())).hexdigest()[:32]
    return platformdirs.user_cache_path("dicepress", appauthor=False) / "builds" / name


def _seal(request: Request, text: bytes) -> bytes:
    """Differs if the note is damaged, or is of another request, or of other code."""
    asked = ascii([request, Path.cwd(), _installed()]).encode("ascii")
    return sha256(asked + text).hexdigest().encode("ascii")


def _installed() -> list[tuple[str, int, int]]:
    """Our files' times and sizes, and those of the libraries' folder, which any upgrade changes."""
    package = Path(__file__).parents[1]
    files = [
        *package.rglob("*.py"),
        *package.glob("*/*.json"),
        *(BUNDLED / name for name in _DEFAULTS),
        Path(platformdirs.__file__).parents[1],
    ]
    stats = ((str(file), file.stat()) for file in files)
    return sorted((name, stat.st_mtime_ns, stat.st_size) for name, stat in stats)
