"""The keys of a box: its pictures, all optional."""

from typing import Any

from dicepress.errors import InputError
from dicepress.pieces.fields import Fields
from dicepress.pieces.keys.art import art_path

SIDES = ("left", "right", "top", "bottom")
KEYS: dict[str, tuple[str, ...]] = {"box": ("art", "front", "back", "sides", *SIDES)}


def spec(fields: Fields, kind: str, game: str) -> dict[str, Any]:
    """`pictures` has each one's path and place, by key."""
    given = [key for key in KEYS[kind] if key in fields.table]
    if "art" in given and "front" in given:
        problem = "art goes below the title, but front replaces the whole face. Keep one of them."
        raise InputError(problem, fields.table.place("art"))
    pictures = {key: (art_path(fields, game, key), fields.table.place(key)) for key in given}
    if shared := pictures.pop("sides", None):
        pictures = dict.fromkeys(SIDES, shared) | pictures
    return {"pictures": pictures}
