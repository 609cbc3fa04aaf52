"""content/kit.toml: the kit's title, its games and decks, and its print options."""

import logging
import posixpath
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from dicepress.errors import InputError, gathered_faults
from dicepress.print_options import CHOICES, MOST_BLEED, MOST_OFFSET, PrintOptions
from dicepress.storage.files import Files
from dicepress.storage.toml_faults import read_whole
from dicepress.storage.toml_file import Table, read_toml
from dicepress.templating.templates import Templates
from dicepress.templating.words import Words

log = logging.getLogger(__name__)

MOST_PAGES = 50  # files, in `front` and in `back`


@dataclass(frozen=True, slots=True)
class DeckInfo:
    """One of `[[decks]]`. `file` and `template` are as written."""

    file: str
    name: str | None
    game: str | None
    listed: tuple[str, str] | None  # what one card is called in a list, and several
    template: str | None
    size: str | None
    sheet: str | None
    encoding: str | None
    columns: Mapping[str, str | tuple[str, ...]]  # by role: a heading, or several
    skip: tuple[int, ...]  # row numbers
    keep_nameless: bool
    cairo: bool
    place: str
    size_place: str
    game_place: str


@dataclass(frozen=True, slots=True)
class NamedFile:
    """A file as kit.toml names it."""

    path: str
    place: str

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.path.replace("\\", "/")))[0]

    def found(self, files: Files, *folders: str) -> str:
        """From the project's folder, or else from content/, or else from one of `folders`."""
        paths = [posixpath.join(folder, self.path) for folder in ("", "content", *folders)]
        paths = [posixpath.normpath(path) for path in paths[self.path.startswith("..") :]]
        if found := next((path for path in paths if files.exists(path, self.place)), None):
            return found
        raise files.missing(paths, self.place)


@dataclass(frozen=True, slots=True)
class KitInfo:
    title: str
    subtitle: str
    credit: str
    language: str
    games: tuple[str, ...]  # as listed; a plugin's game may join them in `Project.games`
    printing: Mapping[str, Any]  # those fields of PrintOptions that `[print]` gives
    decks: tuple[DeckInfo, ...]
    table: Table = field(repr=False, compare=False)  # to give errors a file and line
    cover: NamedFile | None = None
    cover_has_title: bool = False  # it is lettered in the picture
    cover_alt: str = ""  # what the picture shows, for a screen reader
    front: tuple[NamedFile, ...] = ()
    back: tuple[NamedFile, ...] = ()
    box: bool = True  # whether its cards get the shared box
    inventors: bool = True  # whether it has any of the bundled games; see naming.py

    def print_options(self, flags: Mapping[str, Any]) -> PrintOptions:
        """The flags, over the preferences in `kit.toml`, over the defaults."""
        options = PrintOptions(**{**self.printing, **flags})
        if options.reverse_backs and not options.backs_reversed:
            asked = "--reverse-backs"
            if "reverse_backs" not in flags:
                asked = f"{self.table.table('print').place('reverse_backs')}: reverse_backs"
            log.warning(
                "%s works only with --sides manual, so it does nothing with --sides %s.",
                *(asked, options.sides),
            )
        if any(options.offset) and options.sides == "fronts":
            log.warning("an offset moves only the backs, so it does nothing with --sides fronts.")
        return options


def read_kit_info(files: Files) -> KitInfo:
    """Without a list of games, a kit has the bundled ones."""
    table = read_toml(files, "content/kit.toml")
    table.check_format()
    with gathered_faults() as faults:
        kit, decks = read_whole(table, _kit), []
        for each in kit.table.tables("decks"):
            known = len(faults.found)
            with faults.noted():
                deck = read_whole(each, _deck)
                decks += [deck] * (len(faults.found) == known)
    if "title" not in table and "games" in table:
        kit = replace(kit, title=Words(Templates(files), "names")("kit"))
    return replace(kit, decks=tuple(decks))


def _kit(table: Table) -> KitInfo:
    table.only(
        *("format", "title", "subtitle", "credit", "language", "games", "print", "decks"),
        *("cover", "cover_has_title", "cover_alt", "front", "back", "box"),
    )
    bundled = table if "games" in table else read_toml(Files(), "content/kit.toml")
    games = bundled.texts("games")
    if twice := [game for game, times in Counter(games).items() if times > 1]:
        raise InputError(f'"{twice[0]}" is listed twice. Keep one.', table.place("games"))
    language = table.text("language", "en-GB")
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", language):
        raise InputError('language must be a code, like "en-GB" or "fr".', table.place("language"))
    table.tables("decks")
    return KitInfo(
        title=table.text("title", bundled.text("title", "")),
        subtitle=table.text("subtitle", ""),
        credit=table.text("credit", ""),
        language=language,
        games=games,
        printing=_printing(table.table("print")),
        decks=(),
        table=table,
        cover=_cover(table),
        cover_has_title=table.flag("cover_has_title", False),
        cover_alt=table.text("cover_alt", ""),
        front=_pages(table, "front"),
        back=_pages(table, "back"),
        box=table.flag("box", True),
    )


def _cover(table: Table) -> NamedFile | None:
    if path := table.text("cover", "").strip():
        return NamedFile(path, table.place("cover"))
    for key in ("cover_has_title", "cover_alt"):
        if table.raw(key, "") and not table.refused:
            problem = f'{key} needs a picture. Add a line such as cover = "cover.png".'
            raise InputError(problem, table.place(key))
    return None


def _pages(table: Table, key: str) -> tuple[NamedFile, ...]:
    paths = (table.text(key),) if isinstance(table.raw(key, ()), str) else table.texts(key, ())
    if len(paths) > MOST_PAGES:
        problem = f"{key} lists {len(paths):,} files, and the limit is {MOST_PAGES}. Join some."
        raise InputError(problem, table.place(key))
    if not all(path.strip() for path in paths):
        raise InputError(f'{key} has an empty name. List files, like ["a.md"].', table.place(key))
    file, _, first = table.place(key).rpartition(":")
    lines = table.source.split("\n")

    def place(path: str) -> str:
        """A list may run over several lines."""
        quoted = f'"{path}"', f"'{path}'"
        later = enumerate(lines[int(first) - 1 :], int(first))
        return f"{file}:{next((n for n, line in later if any(q in line for q in quoted)), first)}"

    return tuple(NamedFile(path, place(path)) for path in paths)


def _printing(table: Table) -> dict[str, Any]:
    table.only(*CHOICES, "reverse_backs", "offset", "bleed")
    printing: dict[str, Any] = {
        key: table.choice(key, choices) for key, choices in CHOICES.items() if key in table
    }
    if "bleed" in table:
        printing["bleed"] = float(table.number("bleed"))
        if not 0 <= printing["bleed"] <= MOST_BLEED:
            raise InputError(f"bleed takes 0 to {MOST_BLEED} millimetres.", table.place("bleed"))
    if "reverse_backs" in table:
        printing["reverse_backs"] = table.flag("reverse_backs")
    if "offset" in table:
        printing["offset"] = _offset(table)
    return printing


def _offset(table: Table) -> tuple[float, float]:
    given = table.raw("offset")
    try:
        right, up = map(float, given.split(",") if isinstance(given, str) else given)
        if abs(right) <= MOST_OFFSET and abs(up) <= MOST_OFFSET:
            return right, up
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(
        "offset takes two numbers from -10 to 10, in millimetres right and up, like [1.5, -2].",
        table.place("offset"),
    )


def _deck(table: Table) -> DeckInfo:
    table.only(
        *("file", "name", "template", "size", "sheet", "encoding", "columns", "skip"),
        *("keep_nameless", "cairo", "game", "listed", "listed_plural"),
    )
    columns = table.table("columns")

    def names(role: str) -> str | tuple[str, ...]:
        return columns.texts(role) if isinstance(columns.raw(role), list) else columns.text(role)

    one = table.text("listed", table.text("listed_plural", ""))
    return DeckInfo(
        file=table.text("file"),
        name=table.text("name", None),
        game=table.text("game", None),
        listed=(one, table.text("listed_plural", f"{one}s")) if one else None,
        template=table.text("template", None),
        size=table.text("size", None),
        sheet=table.text("sheet", None),
        encoding=table.text("encoding", None),
        columns={role: names(role) for role in columns},
        skip=table.integers("skip", ()),
        keep_nameless=table.flag("keep_nameless", False),
        cairo=table.flag("cairo", False),
        place=table.place("file"),
        size_place=table.place("size"),
        game_place=table.place("game"),
    )
