"""Holds each list under a game's `[names]` to the length that its engine gives."""

import logging
from collections.abc import Mapping, Sized
from typing import Any

from dicepress.errors import InputError, unknown
from dicepress.storage.files import Files
from dicepress.storage.toml_file import Table, read_toml

log = logging.getLogger(__name__)

PLAYERS, OR_MORE = "players", " or more"


def lengths_of(table: Table, game: str) -> dict[str, str]:
    """What counts each list. A copy of a bundled game.toml that does not say gets the bundled."""
    lengths = table.table("lengths") if "lengths" in table else _bundled(game)
    return {key: lengths.text(key) for key in lengths}


def check_lengths(table: Table, game: str, facts: Mapping[str, Any], most: int) -> None:
    """`table` is the game's game.toml, and `most` the most players that it takes."""
    names, place = table.table("names"), table.place("lengths")
    counts = {PLAYERS: most} | {
        str(fact): len(value) if isinstance(value, Sized) else value
        for fact, value in facts.items()
        if fact != PLAYERS and type(value) in (int, list, tuple)
    }
    for key, length in lengths_of(table, game).items():
        fact = length.removesuffix(OR_MORE)
        if key not in names or fact not in counts:
            # An engine that replaces a built-in one may have no use for its lists.
            if _bundled(game).raw(key, None) == length:
                continue
            if key not in names:
                raise unknown("list under [names]", key, names, place)
            raise unknown("count in the engine's facts()", fact, counts, place)
        given, wanted = len(names.texts(key)), counts[fact]
        if given < wanted or (given > wanted and fact == length):
            raise InputError(
                f"{key} has {_names(given)}, but the engine has {wanted} {fact.replace('_', ' ')}. "
                f"Give {_names(wanted)}: this list does not change how the game is played.",
                names.place(key),
            )


def warn_of_colour_list(names: Table, most: int, seats: int) -> None:
    """Only warnings, since a seat that has no colour listed is given one."""
    if "colors" in names and "colours" not in names:
        log.warning('%s: seats take their colours from "colours", with a u.', names.place("colors"))
    given = len(names.texts("colours", ()))
    if "colours" in names and not most <= given <= seats:
        log.warning(
            "%s: colours has %s, but the engine has %s, so %s. Give one colour for each seat.",
            *(names.place("colours"), _names(given), f"{most} player{'s' * (most != 1)}"),
            "the other seats get spare colours" if given < most else "no seat gets the rest",
        )


def _bundled(game: str) -> Table:
    files, path = Files(), f"content/{game}/game.toml"
    return read_toml(files, path).table("lengths") if files.exists(path) else Table({}, path, "")


def _names(count: int) -> str:
    return f"{count} name{'s' * (count != 1)}"
