"""templates/theme.toml: the project's own over the bundled one, key by key."""

import logging
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from dicepress.errors import InputError
from dicepress.storage.files import Files
from dicepress.storage.toml_faults import read_whole
from dicepress.storage.toml_file import Table, read_toml
from dicepress.templating.colour_names import THEME, parse_colour

log = logging.getLogger(__name__)

PALETTE = ("#a8442a", "#2f6f8f", "#6b7a1f", "#8a3f86", "#1f7a5c", "#9a5b13", "#4a4fa3")
AXES = {"weight": "wght", "width": "wdth", "slant": "slnt", "optical-size": "opsz"}
# These bundled fonts serve only beside the bundled fonts of the roles named.
_ONLY_BESIDE = {
    "display-bold": ("display",),
    "display-bold-italic": ("display", "display-italic", "display-bold"),
    **dict.fromkeys(("code-bold", "code-italic", "code-bold-italic"), ("code",)),
}


@dataclass(frozen=True, slots=True)
class Theme:
    fonts: Mapping[str, str]  # role: "package:path", or a path in the project
    axes: Mapping[str, Mapping[str, float]]  # role: the values given for a variable font, by tag
    own_roles: tuple[str, ...]  # those that differ from the bundled theme's
    fallbacks: tuple[str, ...]  # fonts to try for a character that a role's font lacks
    sizes: Mapping[str, float]
    colours: Mapping[str, str]  # name: "#rrggbb"
    games: Mapping[str, str]  # id: "#rrggbb"
    layers: tuple[Table, ...] = field(repr=False, compare=False)  # the bundled one first

    def game_colour(self, game: str) -> str:
        return self.games.get(game, PALETTE[zlib.crc32(game.encode()) % len(PALETTE)])

    def in_colour_of(self, game: str) -> "Theme":
        """A kit of one game takes that game's colour, unless the theme has set another."""
        if self.colours["cover"] != self.layers[0].table("colours").text("cover"):
            return self
        return replace(self, colours={**self.colours, "cover": self.game_colour(game)})

    def place(self, section: str, key: str | None = None) -> str:
        """`file:line` of the entry that is in force."""
        for layer in reversed(self.layers):
            found = layer.raw(section, None)
            if isinstance(found, dict) and key in found:
                return layer.table(section).place(key)
            if isinstance(found, list):
                return layer.place(section)
        return self.layers[-1].place(section)


def read_theme(files: Files) -> Theme:
    own = read_toml(files, THEME)
    own.check_format()
    return read_whole(own, lambda table: _theme(table, files))


def _theme(own: Table, files: Files) -> Theme:
    bundled = read_toml(Files(), THEME)
    layers = (bundled, own)
    sizes: dict[str, float] = {}
    colours: dict[str, str] = {}
    fallbacks: tuple[str, ...] = ()
    for layer in layers:
        layer.only("format", "fonts", "fallbacks", "sizes", "colours", "games")
        fallbacks = layer.texts("fallbacks", fallbacks)
        table = layer.table("sizes").only(*bundled.table("sizes"))
        sizes |= {name: _size(table, name) for name in table}
        table = layer.table("colours")
        colours |= {name.lower(): _colour(table, name, colours) for name in table}
    _warn_of_misspelt_games(layers[-1].table("games"), bundled.table("games"), files)
    games = {
        game: _colour(table, game, colours)
        for table in (layer.table("games") for layer in layers)
        for game in table
    }
    return Theme(*_fonts(*layers), fallbacks, sizes, colours, games, layers)


def _fonts(
    bundled: Table, project: Table
) -> tuple[dict[str, str], dict[str, dict[str, float]], tuple[str, ...]]:
    """Each role's file and axes, and the roles that are the project's own."""
    usual, table = bundled.table("fonts"), project.table("fonts")
    entries = {role: _font(usual, role) for role in usual}
    for role in table:
        _check_role(table, role, list(usual))
    own = {role: font for role in table if (font := _font(table, role)) != entries.get(role)}
    for role, others in _ONLY_BESIDE.items():
        if role not in own and own.keys() & others:
            del entries[role]
    entries |= own
    files = {role: file for role, (file, _) in entries.items()}
    return files, {role: axes for role, (_, axes) in entries.items()}, tuple(own)


def _font(table: Table, role: str) -> tuple[str, dict[str, float]]:
    if not isinstance(table.raw(role), dict):
        return table.text(role), {}
    entry = table.table(role)
    tags = (key for key in entry if len(key) == 4)  # the font itself will say which it has
    entry.only("file", *AXES, *tags)
    axes = {AXES.get(key, key): float(entry.number(key)) for key in entry if key != "file"}
    return entry.text("file"), axes


def _check_role(table: Table, role: str, usual: list[str]) -> None:
    """Any name makes a family, so a slip in one of ours would quietly change nothing."""
    if role in usual:
        return
    if not re.fullmatch(r"\w[\w -]*", role):
        problem = f'a font cannot be called "{role}". Use letters, figures, spaces and hyphens.'
        raise InputError(problem, table.place(role))
    spelt = re.sub(r"[ _]", "-", role.lower()).removesuffix("-regular")
    spelt = re.sub(r"(italic-?bold|bolditalic)$", "bold-italic", spelt)
    if spelt not in usual and re.search(r"\d", spelt):
        return
    alike = [each for each in usual if each != "code" or spelt == each]  # not "core" or "mode"
    if nearest := get_close_matches(spelt, alike, 1, 0.88 if "-" in spelt else 0.75):
        raise InputError(
            f'there is no font role "{role}". Did you mean "{nearest[0]}"? '
            "For a family of your own, choose a name that is less like it.",
            table.place(role),
        )


def _warn_of_misspelt_games(table: Table, bundled: Table, files: Files) -> None:
    """Only near misses are warned of, since a shared theme may name other projects' games."""
    for game in table:
        nearest = game not in bundled and get_close_matches(game.lower(), bundled.data, 1, 0.8)
        if nearest and not files.is_own(f"content/{game}/game.toml"):
            log.warning(
                '%s: there is no game called "%s". Did you mean "%s"?',
                *(table.place(game), game, nearest[0]),
            )


def _size(table: Table, name: str) -> float:
    size = table.number(name)
    if not 0 < size <= 200:
        raise InputError(f"{name} must be above 0 and at most 200, not {size}.", table.place(name))
    return float(size)


def _colour(table: Table, key: str, named: Mapping[str, str]) -> str:
    given = table.text(key).strip()
    if given.lower() in named:
        return named[given.lower()]
    if not (colour := parse_colour("#" + given.removeprefix("#"))):
        raise InputError(
            f'{key} cannot be "{given}". Give a colour like "#d55e00", or a name from [colours].',
            table.place(key),
        )
    return colour
