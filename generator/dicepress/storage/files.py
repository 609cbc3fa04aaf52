"""A project's files: its own, else the bundled kit's, and nothing outside the two."""

import builtins
import json
import os
import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from functools import cache
from hashlib import sha256
from pathlib import Path

from dicepress.errors import InputError
from dicepress.storage.decoding import decode
from dicepress.storage.paths import SOURCE_FOLDERS, Spellings, folded, is_listed, normalised

LARGEST_FILE = 50_000_000  # bytes

_PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
_BUNDLED_FOLDERS = (*SOURCE_FOLDERS, "samples")
_RULES = "content/rules.toml"  # never superseded: settings stay as written if a default changes


class Files:
    """Paths are like "content/tween/rules.md". Each is read once: make a new Files after an edit.

    `asked` holds every path that was read or looked for, and every folder listed (ending in "/").
    `inputs` holds the files on disk that were found, which no output may replace.
    """

    def __init__(self, root: Path | None = None, inputs: set[Path] | None = None) -> None:
        self.root = root
        self.inputs = set() if inputs is None else inputs
        self.asked: set[str] = set()
        self._own = Spellings(Path(os.path.realpath(root)), root) if root is not None else None
        self._bundled = Spellings(BUNDLED, Path())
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

    def read_once(self, path: str, place: str | None = None) -> bytes:
        """Keeps no copy, for a large file."""
        return self._read(self._ask(path, place), place)

    def read_text(self, path: str, place: str | None = None) -> str:
        path = self._ask(path, place)
        if path not in self._texts:
            self._texts[path] = decode(self.read_bytes(path, place), self.place(path))
        return self._texts[path]

    def missing(self, paths: Sequence[str], place: str | None) -> InputError:
        """The error for a file that is at none of the paths where it was looked for."""
        hints = (hint for path in paths if (hint := self._hint_for_missing(path)))
        hint = next(hints, "Add it, or correct the name.")
        return InputError(f'there is no file "{paths[0]}". {hint}', place)

    def inside(self, file: Path) -> str | None:
        """The project path of a file on disk, if it lies in the project."""
        with suppress(ValueError, OSError):
            if self._own:
                folder = Path(os.path.realpath(file.parent))
                return (folder / file.name).relative_to(self._own.base).as_posix()
        return None

    def is_own(self, path: str) -> bool:
        """Whether the project has this file itself."""
        return self._own is not None and os.path.lexists(self._own.base / self._own.of(path))

    def spelt(self, path: str) -> str:
        """The path in the letter case that the project's own folders and files have."""
        return self._own.of(path) if self._own else path

    def place(self, path: str) -> str:
        """The file as messages name it."""
        own = self.root and self.is_own(path) and not self._is_superseded(path)
        return (self.root / self.spelt(path)).as_posix() if self.root and own else path

    def list(self, folder: str) -> builtins.list[str]:
        """The full paths of the files in a folder and below it, in order. Hidden ones stay out."""
        folder = normalised(folder, None)
        self._note(f"{folder}/")
        found: dict[str, str] = {}
        for home in self._homes(folder):
            top = self._confined(home, folder, None)
            for parent, folders, names in os.walk(top):
                folders[:] = filter(is_listed, folders)
                inside = Path(folder, Path(parent).relative_to(top)).as_posix()
                paths = (f"{inside}/{name}" for name in sorted(filter(is_listed, names)))
                found |= {folded(path): path for path in paths}
        return sorted(found.values())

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
            is_whole = Path(path).is_absolute() and not path.startswith(("//", "\\\\"))
            path = normalised((is_whole and self.inside(Path(path))) or path, place)
        self._note(path)
        return path

    def _note(self, path: str) -> None:
        for paths in self._recordings:
            paths.add(path)

    def _homes(self, path: str) -> Iterator[Spellings]:
        if self._own is not None:
            yield self._own
        if folded(path.partition("/")[0]) in _BUNDLED_FOLDERS:
            yield self._bundled

    def _confined(self, home: Spellings, path: str, place: str | None) -> Path:
        file = home.base / home.of(path)
        with suppress(UnicodeError):  # the locale cannot spell it, so there is no such file
            if home is self._own and not Path(os.path.realpath(file)).is_relative_to(home.base):
                raise InputError(
                    f'"{path}" is a link that leads outside the project. '
                    "Copy the file into the project instead.",
                    place or self.place(path),
                )
        return file

    def _find(self, path: str, place: str | None) -> Path | None:
        if path not in self._found:
            found = self._found[path] = self._search(path, place)
            self.inputs.update([found] if found else [])
        return self._found[path]

    def _search(self, path: str, place: str | None) -> Path | None:
        for home in self._homes(path):
            # Unlike Path.is_file, this answers False for a name too long for the system.
            if os.path.isfile(file := self._confined(home, path, place)):  # noqa: PTH113
                return BUNDLED / folded(path) if self._is_superseded(path) else file
            for added in (".txt", ".rtf"):
                if home is self._own and self.is_own(path + added):
                    raise InputError(
                        f'an editor has added "{added}" to this name. '
                        f'Save it as plain text, called "{posixpath.basename(path)}".',
                        self.place(path + added),
                    )
        return None

    def _is_superseded(self, path: str) -> bool:
        """Whether the project has an unedited copy of a released file that has changed since."""
        if (path := folded(path)) not in self._superseded:
            self._superseded[path] = False
            if self._own and path != _RULES and path in _released():
                with suppress(OSError):
                    own, newest = (
                        _digest(self._own.base / self.spelt(path)),
                        _digest(BUNDLED / path),
                    )
                    self._superseded[path] = own in _released()[path] and own != newest
        return self._superseded[path]

    def _read(self, path: str, place: str | None) -> bytes:
        found = self._find(path, place)
        if found is None:
            raise self.missing([path], place)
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
            other: spelt[0]
            for home in self._homes(path)
            for other, spelt in home.names_in(home.of(folder)).items()
            if (home.base / home.of(folder) / spelt[0]).is_file()
        }
        if nearest := get_close_matches(folded(name), beside, n=1, cutoff=0.75):
            return f'Did you mean "{posixpath.join(folder, beside[nearest[0]])}"?'
        return ""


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
