"""Paths in a project: their canonical form, and how they are spelt on disk."""

import os
import posixpath
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

from dicepress.errors import InputError

SOURCE_FOLDERS = ("content", "templates")


class Spellings:
    """Finds names under `base` in any letter case, as Windows and macOS do."""

    def __init__(self, base: Path, shown: Path) -> None:
        """`shown` is `base` as messages name it."""
        self.base, self._shown = base, shown
        self._listings: dict[str, dict[str, list[str]]] = {}

    def of(self, path: str) -> str:
        """The path as it is on disk, so far as it is there."""
        spelt = ""
        strict = folded(path.partition("/")[0]) in SOURCE_FOLDERS
        for name in path.split("/"):
            alike = self.names_in(spelt).get(folded(name), [name])
            # Elsewhere lie the user's other files, and an exact name leaves no doubt.
            if len(alike) > 1 and (strict or name not in alike):
                first, second = (self._shown / spelt / each for each in alike[:2])
                problem = (
                    f'this and "{second.as_posix()}" differ only in capitals or accents, '
                    "so it is not clear which to read. Delete or rename one."
                )
                raise InputError(problem, first.as_posix())
            spelt = posixpath.join(spelt, name if name in alike else alike[0])
        return spelt

    def names_in(self, folder: str) -> dict[str, list[str]]:
        """The names on disk, by their folded form."""
        if folder not in self._listings:
            listing = self._listings[folder] = {}
            with suppress(OSError, ValueError):
                for name in sorted(os.listdir(self.base / folder)):  # noqa: PTH208
                    listing.setdefault(folded(name), []).append(name)
        return self._listings[folder]


def folded(name: str) -> str:
    """The same for names that are read alike. A Mac may have split accents from their letters,
    and an archive holds UTF-8 names whatever the locale."""
    if not name.isascii():
        with suppress(UnicodeError):
            name = os.fsencode(name).decode("utf-8")
    return unicodedata.normalize("NFC", name.casefold())


def is_listed(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"


def normalised(path: str, place: str | None) -> str:
    """The path in canonical form. Refuses a URL, or a path that leaves the project."""
    normal = posixpath.normpath(path.replace("\\", "/"))
    if re.match(r"[A-Za-z][A-Za-z0-9+.-]+:", normal) or "://" in path:
        raise InputError(
            f'"{path[:80]}" is an address, and building never uses the network. '
            "Save the file in the project, and give its path.",
            place,
        )
    if re.match(r"/|[A-Za-z]:|\.\.(/|$)", normal):
        raise InputError(
            f'"{path}" is outside the project. Copy the file in, and give its path from there.',
            place,
        )
    if len(normal) > 1000 or re.search("[\0\ud800-\udc7f\udd00-\udfff]", normal):
        raise InputError(f"{path[:80]!a} cannot be a file's name. Correct it.", place)
    return normal
