"""Warns of files that look meant for the project, but whose names mean that they are not read."""

import logging
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import islice, takewhile
from pathlib import Path
from posixpath import basename, dirname, splitext

from dicepress.storage.files import BUNDLED, Files
from dicepress.storage.paths import SOURCE_FOLDERS, folded, is_listed

log = logging.getLogger(__name__)

MAIN_FILES = ("content/rules.toml", "content/kit.toml", "templates/theme.toml")
_OF_A_GAME = (
    *("content/{}/game.toml", "content/{}/examples.toml", "content/{}/pieces.toml"),
    *("content/{}/rules.md", "content/{}/summary.md", "content/{}/rulings.toml"),
    *("content/{}/one-sheet.md", "templates/art/{}/one-sheet.svg"),
    *("templates/art/{}/emblem.svg", "templates/art/{}/icon.svg", "templates/art/{}/position.svg"),
)
_PICTURES = (".svgz", ".png", ".jpg", ".jpeg")
_MISTAKEN_FOR = {  # the endings that people give by mistake
    ".toml": ("", ".txt", ".rtf", ".tml", ".tom", ".tmol", ".yaml", ".yml", ".json", ".ini"),
    ".md": ("", ".txt", ".rtf", ".markdown"),
    ".svg": ("", *_PICTURES),
}
_COPY = re.compile(r"[ _-]*(copy( \d+)?|\(\d+\))$")
_BACKUP = re.compile(r"(~|#|\.(bak|orig|swp|tmp))$")  # an editor's, not an edit
_QUOTED_NAME = re.compile(r"""["'(/]([^"'/\n]{1,100}?\.\w{2,4})(?=["')])""")
_MOST_FILES = 20_000  # looked at in one folder


def warn_of_near_misses(root: Path | None, among: Sequence[str] = ()) -> None:
    """`among` narrows the search to files with just those files' names."""
    if root is None:
        return
    paths = list(_own_paths(root))
    games = re.findall(r"(?m)^content/([^/\n]+)/game\.toml$", folded("\n".join(paths)))
    known = {*bundled_paths(), *(form.format(game) for game in games for form in _OF_A_GAME)}
    sought = tuple(sorted(among or known))
    strays = (path for path in paths if folded(path) not in known and not _BACKUP.search(path))
    misses = {path: meant for path in strays if (meant := _meant(folded(path), sought))}
    named = _named_by_the_user(root, paths) if misses else set()
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for path, meant in misses.items():
        if meant.endswith(".toml") or folded(basename(path)) not in named:
            alike[_differing_starts(path, meant)].append(path)
    for first, *others in alike.values():
        more = f", nor are {len(others)} more with it" if others else ""
        log.warning(
            '%s: this file is not read%s. The name that would be read is "%s".',
            *((root / first).as_posix(), more, misses[first]),
        )


@cache
def bundled_paths() -> tuple[str, ...]:
    return tuple(path for folder in SOURCE_FOLDERS for path in Files().list(folder))


def _own_paths(root: Path) -> Iterator[str]:
    """The files at the top, and in the folders that are, or might be meant as, the project's."""
    _, folders, names = next(os.walk(root), ("", [], []))
    yield from sorted(filter(is_listed, names))
    usual = {basename(dirname(path)) for path in bundled_paths()}
    for folder in sorted(filter(is_listed, folders)):
        name = folded(folder)
        might_be = name in usual or any(_is_like(name, each) for each in SOURCE_FOLDERS)
        with suppress(OSError):
            # One with a content/ of its own is another project.
            if name in SOURCE_FOLDERS or (might_be and not (root / folder / "content").is_dir()):
                yield from islice(_below(root, folder), _MOST_FILES)


def _below(root: Path, folder: str) -> Iterator[str]:
    for parent, folders, names in os.walk(root / folder):
        folders[:] = sorted(filter(is_listed, folders))
        inside = Path(parent).relative_to(root).as_posix()
        yield from (f"{inside}/{name}" for name in sorted(filter(is_listed, names)))


def _meant(path: str, known: tuple[str, ...]) -> str | None:
    """The path that the user probably had in mind."""
    folder, name = dirname(path), basename(path)
    stem, ending = splitext(name)
    if basename(folder) == "art" and ending in (".svg", *_PICTURES):
        # Decks keep their pictures in such folders too, under any names.
        bare = _COPY.sub("", stem) + ".svg"
        like = [each for each in known if basename(each) == bare and folder == "templates/art"]
    elif not folder:
        like = [
            each for each in MAIN_FILES if each in known and _is_like_file(name, basename(each))
        ]
    else:
        near = _known_near(folder, known)
        like = [each for each in near if _is_like_file(name, basename(each))]
    same = [each for each in known if basename(each) == name and ending in (".toml", ".md")]
    if same[1:] and not like:
        return f"content/GAME/{name}"
    like = like or same
    if not like and folder.partition("/")[0] in SOURCE_FOLDERS:
        # A chapter named after its game; or any TOML, which no other file can have named.
        like = [each for each in known if each == f"content/{stem}/rules{ending}"]
        like = like or [each for each in MAIN_FILES if ending == ".toml" and each in known]
    return max(like, key=lambda each: _likeness(path, each), default=None)


def _likeness(path: str, known: str) -> tuple[bool, float]:
    stem = splitext(basename(known))[0]
    return stem in basename(path), SequenceMatcher(None, path, known).ratio()


@lru_cache(maxsize=64)
def _known_near(folder: str, known: tuple[str, ...]) -> list[str]:
    """The known files in this folder, or else in those whose names are like its own."""
    own = [each for each in known if dirname(each) == folder]
    return own or [each for each in known if _is_like(basename(folder), basename(dirname(each)))]


def _is_like_file(name: str, known: str) -> bool:
    (stem, ending), (known_stem, known_ending) = splitext(name), splitext(known)
    if name.startswith(f"{known}.") or name.startswith(f"{known} "):
        return True
    if ending != known_ending:
        return stem == known_stem and ending in _MISTAKEN_FOR.get(known_ending, ())
    if ending == ".svg" and re.fullmatch(rf"{re.escape(known_stem)}[-_]?\d+", stem):
        return False  # a template may count through these
    return _is_like(stem, known_stem)


def _is_like(word: str, known: str) -> bool:
    """Whether it is misspelt, or has words added, as a copy has."""
    word, known = (re.sub(r"[\W_\d]+", " ", each).strip() for each in (word, known))
    if f" {known} " in f" {word} ":
        return True
    return abs(len(word) - len(known)) < 4 and SequenceMatcher(None, word, known).ratio() >= 0.8


def _named_by_the_user(root: Path, paths: Sequence[str]) -> set[str]:
    """The files that the project's own text names, as an include does, and the bundled does not."""
    names = set()
    for path in paths:
        if folded(path).endswith((".toml", ".md", ".txt", ".svg", ".csv", ".tsv")):
            names |= _names_in(root / path) - _names_in(BUNDLED / folded(path))
    return names


def _names_in(file: Path) -> set[str]:
    with suppress(OSError):
        if file.is_file() and file.stat().st_size < 1_000_000:
            text = file.read_bytes().replace(b"\0", b"").decode(errors="replace")  # UTF-16 too
            text = re.sub(r"[,;\t\r\n]", '"', text) if file.suffix.endswith("sv") else text
            return set(map(folded, _QUOTED_NAME.findall(text)))
    return set()


def _differing_starts(path: str, meant: str) -> tuple[str, str]:
    """The same for all the files of one misnamed folder."""
    parts, wanted = folded(path).split("/"), meant.split("/")
    pairs = zip(reversed(parts), reversed(wanted), strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    start = parts[: len(parts) - shared]
    return "/".join(start or parts), "/".join(wanted[: len(wanted) - shared])
