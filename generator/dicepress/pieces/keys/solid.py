"""The keys of the pieces that are folded and glued."""

from typing import Any

from dicepress.pieces.fields import Fields
from dicepress.pieces.keys.art import art_path
from dicepress.templating.colour_names import WRITTEN_AT, colour_names, written_at

KEYS: dict[str, tuple[str, ...]] = {
    "ring": ("diameter",),
    "cube": ("colour",),
    "octahedron": ("labels", "art"),
    "tube": ("exits",),
    "tower": (),
}


def spec(fields: Fields, kind: str, game: str) -> dict[str, Any]:
    match kind:
        case "ring":
            return {"diameter": fields.number("diameter", 30, 250)}
        case "cube":
            return _cube(fields, game)
        case "tube":
            return {"exits": fields.whole("exits", 2, 6)}
        case "octahedron":
            art = art_path(fields, game) if fields.text("art", "") else None
            return {"labels": fields.words("labels", 8), "art": art}
    return {}


def _cube(fields: Fields, game: str) -> dict[str, str]:
    """`colour` is what is drawn, and `called` what was asked for."""
    called, known = fields.text("colour", "white"), colour_names(fields.templates.files, game)
    if called in known:
        return {"colour": called, "called": called}
    place = written_at({WRITTEN_AT: fields.places()}, called)
    known.warn(called, place or fields.table.place("colour"))
    return {"colour": "white", "called": called}
