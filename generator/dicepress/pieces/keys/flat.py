"""The keys of the pieces that lie flat."""

from typing import Any

from dicepress.errors import InputError
from dicepress.pieces.fields import Fields
from dicepress.pieces.keys.art import art_path

_SHARED = ("art", "with", "back", "stock", "set_mark")
KEYS = {
    "card": (*_SHARED, "outline"),
    "counter": (*_SHARED, "outline", "space"),
    "track": _SHARED,
    "board": tuple(key for key in _SHARED if key != "back"),
}


def spec(fields: Fields, kind: str, game: str) -> dict[str, Any]:
    usual = "round" if kind == "counter" else "square"
    return {
        "art": art_path(fields, game),
        "back": fields.mapping("back"),
        "stock": fields.choice("stock", ("card", "paper"), "card"),
        "outline": fields.choice("outline", ("round", "square", "hexagon"), usual),
        "space": fields.number("space", 5, 250) if "space" in fields.table else None,
        "set_mark": _point(fields, "set_mark"),
    }


def _point(fields: Fields, key: str) -> tuple[float, float] | None:
    found = fields.value(key)
    match found:
        case None:
            return None
        case [int() | float() as x, int() | float() as y] if max(abs(x), abs(y)) < 1000:
            return x, y
    problem = f"{key} must be two numbers, [x, y]: millimetres from the art's top left corner."
    raise InputError(problem, fields.table.place(key))
