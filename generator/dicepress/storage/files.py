"""A project's files: its own, else the bundled kit's, and nothing outside the two."""

import builtins
import json
import os
import posixpath
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import cache
from hashlib import sha256
from pathlib import Path

from dicepress.errors import InputError
from dicepress.storage.decoding import decode

LARGEST_FILE = 50_000_000  # bytes

_PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
_BUNDLED_FOLDERS = ("content", "templates", "samples")
_RULES = "content/rules.toml"  # never superseded: settings stay as written if a default changes


class Files:
    """Paths are like "content/tween/rules.md". Each is read once: make a new Files after an edit.

    `asked` holds every path that was read or looked for, and every folder listed (ending in "/").
    """

    def __init__(self, root: Path | None = None) -> None:
        self.root = root
        self.asked: set[str] = set()
        self._real_root = Path(os.path.realpath(root)) if root is not None else None
        self._recordings = [self.asked]
        self._found: dict[str, Path | None] = {}
        self._bytes: dict[str, bytes] = {}
        self._texts: dict[str, str] = {}
        self._superseded: dict[str, bool] = {}
        self._digests: dict[str, str | None] = {}

    def exists(self, path: str, place: str | None = None) -> bool:
        return self._find(self._ask(path, place), place) is not None

    def read_bytes(self, path: str, place: str | None = None) -> bytes:
        """`place` is where the file was named, for the error if it cannot be had."""
        path = self._ask(path, place)
        if path not in self._bytes:
            self._bytes[path] = self._read(path, place)
        return self._bytes[path]

    def read_text(self, path: str, place: str | None = None) -> str:
        path = self._ask(path, place)
        if path not in self._texts:
            self._texts[path] = decode(self.read_bytes(path, place), self.place(path))
        return self._texts[path]

    def is_own(self, path: str) -> bool:
        """Whether the project has this file itself."""
        root = self._real_root
        return root is not None and any(os.path.lexists(root / name) for name in _spellings(path))

    def place(self, path: str) -> str:
        """The file as messages name it."""
        own = self.root and self.is_own(path) and not self._is_superseded(path)
        return (self.root / path).as_posix() if self.root and own else path

    def list(self, folder: str) -> builtins.list[str]:
        """The full paths of the files in a folder and below it, in order. Hidden ones stay out."""
        folder = _normalised(folder, None)
        self._note(f"{folder}/")
        found: set[str] = set()
        for base in self._bases(folder):
            self._confine(base, folder, None)
            for parent, folders, names in os.walk(base / folder):
                folders[:] = [name for name in folders if _is_listed(name)]
                inside = Path(parent).relative_to(base)
                found.update((inside / name).as_posix() for name in names if _is_listed(name))
        return sorted(found)

    def fingerprint(self, asked: str) -> str | None:
        """A digest of what one of `asked` gives now; None if there is no such file."""
        if asked not in self._digests:
            if asked.endswith("/"):
                data: bytes | None = ascii(self.list(asked)).encode("ascii")
            else:
                data = self.read_bytes(asked) if self.exists(asked) else None
            self._digests[asked] = None if data is None else sha256(data).hexdigest()
        self._note(asked)
        return self._digests[asked]

    def note_read(self, read: Mapping[str, str | None]) -> None:
        """Records what another process read. A file that it saw differently matches no digest."""
        for path, seen in read.items():
            if self.fingerprint(path) != seen:
                self._digests[path] = "changed while it was being read"

    @contextmanager
    def recording(self) -> Iterator[set[str]]:
        """Collects what is asked for inside the block, as `asked` does from the start."""
        paths: set[str] = set()
        self._recordings.append(paths)
        try:
            yield paths
        finally:
            self._recordings.pop()

    def _ask(self, path: str, place: str | None) -> str:
        if path not in self._found:
            path = _normalised(path, place)
        self._note(path)
        return path

    def _note(self, path: str) -> None:
        for paths in self._recordings:
            paths.add(path)

    def _bases(self, path: str) -> Iterator[Path]:
        if self._real_root is not None:
            yield self._real_root
        if path.partition("/")[0] in _BUNDLED_FOLDERS:
            yield BUNDLED

    def _confine(self, base: Path, path: str, place: str | None) -> None:
        if base is self._real_root and not Path(os.path.realpath(base / path)).is_relative_to(base):
            raise InputError(
                f'"{path}" is a link that leads outside the project. '
                "Copy the file into the project instead.",
                place or self.place(path),
            )

    def _find(self, path: str, place: str | None) -> Path | None:
        if path not in self._found:
            self._found[path] = self._search(path, place)
        return self._found[path]

    def _search(self, path: str, place: str | None) -> Path | None:
        for base in self._bases(path):
            for name in _spellings(path):
                self._confine(base, name, place)
                # Unlike Path.is_file, this answers False for a name too long for the system.
                if os.path.isfile(base / name):  # noqa: PTH113
                    return BUNDLED / path if self._is_superseded(path) else base / name
            for added in (".txt", ".rtf"):
                if base is self._real_root and self.is_own(path + added):
                    raise InputError(
                        f'an editor has added "{added}" to this name. '
                        f'Save it as plain text, called "{posixpath.basename(path)}".',
                        self.place(path + added),
                    )
        return None

    def _is_superseded(self, path: str) -> bool:
        """Whether the project has an unedited copy of a released file that has changed since."""
        if path not in self._superseded:
            self._superseded[path] = False
            if self._real_root and path != _RULES and path in _released():
                with suppress(OSError):
                    own, newest = (_digest(base / path) for base in (self._real_root, BUNDLED))
                    self._superseded[path] = own in _released()[path] and own != newest
        return self._superseded[path]

    def _read(self, path: str, place: str | None) -> bytes:
        found = self._find(path, place)
        if found is None:
            raise InputError(f'there is no file "{path}". {self._hint_for_missing(path)}', place)
        try:
            if found.stat().st_size > LARGEST_FILE:
                raise InputError(
                    f"this file is over the limit of {LARGEST_FILE // 10**6} MB. Make it smaller.",
                    self.place(path),
                )
            return found.read_bytes()
        except OSError as error:
            raise InputError(
                f"this file cannot be read ({error.strerror}). Check its permissions.",
                self.place(path),
            ) from None

    def _hint_for_missing(self, path: str) -> str:
        folder, name = posixpath.split(path)
        beside = {
            other.lower(): other
            for base in self._bases(path)
            for spelt in _spellings(folder)
            for other in sorted(next(os.walk(base / spelt), ("", [], []))[2])
        }
        if nearest := get_close_matches(name.lower(), beside, n=1, cutoff=0.75):
            return f'Did you mean "{posixpath.join(folder, beside[nearest[0]])}"?'
        return "Add it, or correct the name."


@cache
def _released() -> dict[str, list[str]]:
    """The digests that each file had in the releases so far."""
    return dict(json.loads(Path(__file__).with_name("released.json").read_bytes()))


def _digest(file: Path) -> str:
    """Ignores a byte-order mark and Windows line ends, which git or an editor may add."""
    if not file.is_file() or file.stat().st_size > LARGEST_FILE:
        return ""
    data = file.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return sha256(data).hexdigest()[:16]


def _normalised(path: str, place: str | None) -> str:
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


def _spellings(path: str) -> list[str]:
    """The names that a path may have on disk. A Mac may have split its accents from their letters,
    and an archive holds UTF-8 names whatever the locale."""
    if path.isascii():
        return [path]
    forms = dict.fromkeys([path, unicodedata.normalize("NFD", path)])
    names = []
    for form in forms:
        with suppress(UnicodeError):
            names.append(os.fsdecode(os.fsencode(form)))
        with suppress(UnicodeError):
            names.append(os.fsdecode(form.encode("utf-8")))
    return list(dict.fromkeys(names))


def _is_listed(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"
