"""Which words are colours, and the warning for one that is not. Nothing here draws."""

import logging
import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from dicepress.storage.files import Files
from dicepress.storage.toml_file import read_toml

log = logging.getLogger(__name__)

THEME = "templates/theme.toml"
# The theme's colours that a player would call by name. Its others are roles, such as "paper".
HUES = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "black", "gold", "white")
WRITTEN_AT = "written_at"  # in a template's context: the `file:line` of each word from a TOML file


@dataclass(frozen=True, slots=True)
class ColourNames:
    """The names that a project's theme gives to colours."""

    themed: frozenset[str]  # games' ids too
    added: tuple[str, ...]  # those that the project made up

    def __contains__(self, word: str) -> bool:
        return word.strip().lower() in self.themed or parse_colour(word) is not None

    def warn(self, word: str, place: str, instead: str = "white") -> None:
        """Says that `word` is no colour, and offers the nearest."""
        from PIL import ImageColor

        name, usual = word.strip().lower()[:60], [*HUES, *self.added]
        nearest = get_close_matches(name, usual, 1, 0.7)
        nearest = nearest or get_close_matches(name, ImageColor.colormap, 1, 0.8)
        log.warning(
            '%s: there is no colour called "%s", so %s is used.%s Choose from: %s, any CSS colour '
            'name or "#rrggbb", or add it to [colours] in %s.',
            *(place, name, instead, f' Did you mean "{nearest[0]}"?' if nearest else ""),
            *(", ".join(usual), THEME),
        )


def colour_names(files: Files, game: str = "") -> ColourNames:
    bundled, own = read_toml(Files(), THEME), read_toml(files, THEME)
    ours, theirs = ([name.lower() for name in each.table("colours")] for each in (bundled, own))
    games = [*bundled.table("games"), *own.table("games"), *filter(None, [game])]
    added = tuple(name for name in theirs if name not in ours)
    return ColourNames(frozenset((*ours, *added, *games)), added)


def written_at(context: Mapping[str, Any], word: str) -> str | None:
    """Where a word that reached a template was typed, which is where to correct it."""
    place: str | None = context.get(WRITTEN_AT, {}).get(word.strip().lower())
    return place


def parse_colour(text: str) -> str | None:
    """A CSS name, "#rgb" or "#rrggbb" as "#rrggbb"; None for anything else."""
    text = text.strip().lower()
    if re.fullmatch("#[0-9a-f]{6}", text):
        return text
    if re.fullmatch("#[0-9a-f]{3}", text):
        return "#" + "".join(digit * 2 for digit in text[1:])
    from PIL import ImageColor

    name = text.replace(" ", "")
    if name not in ImageColor.colormap:
        return None
    return "#{:02x}{:02x}{:02x}".format(*ImageColor.getrgb(name))
