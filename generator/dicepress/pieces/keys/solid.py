"""The keys of the pieces that are folded and glued."""

import re
from dataclasses import replace
from typing import Any

from dicepress.errors import InputError, one_of
from dicepress.pieces.fields import Fields
from dicepress.pieces.keys.art import art_path
from dicepress.templating.colour_names import WRITTEN_AT, colour_names, written_at

KEYS: dict[str, tuple[str, ...]] = {
    "ring": ("diameter",),
    "cube": ("colour",),
    "octahedron": ("labels", "art"),
    "tube": ("exits",),
    "tower": (),
    "die": ("sides", "labels", "art", "with", "show_labels", "colour", "size"),
    "standee": ("art", "with", "back", "colour", "size"),
}
_SIZE = re.compile(r"(?:(\d+(?:\.\d+)?) ?[x×] ?)?(\d+(?:\.\d+)?) ?(mm|in)?")


def spec(fields: Fields, kind: str, game: str) -> dict[str, Any]:
    match kind:
        case "ring":
            return {"diameter": fields.number("diameter", 30, 250)}
        case "cube":
            return _colour(fields, game, "white")
        case "die":
            return _die(fields, game)
        case "standee":
            return _standee(fields, game)
        case "tube":
            return {"exits": fields.whole("exits", 2, 6)}
        case "octahedron":
            art = art_path(fields, game) if fields.text("art", "") else None
            return {"labels": fields.words("labels", 8), "art": art}
    return {}


def _die(fields: Fields, game: str) -> dict[str, Any]:
    from dicepress.shapes.dice import SIZES

    table, given = fields.table, fields.value("labels")
    listed = {key: len(v) for key in ("labels", "art") if isinstance(v := fields.value(key), list)}
    counted = "sides" if "sides" in table else next(iter(listed), "sides")
    sides = listed.get(counted, fields.value("sides", 6))
    if type(sides) is not int or sides not in SIZES:
        problem = f"a die has {one_of(list(map(str, SIZES)))} sides, but this has {sides!r:.60}."
        raise InputError(problem, table.place(counted))
    least, usual, most = SIZES[sides]
    art: list[str | None] = [None] * sides
    if "art" in listed:
        names = _for_each_face(fields, "art", sides)
        art = [_art_called(fields, game, name) if name else None for name in names]
    elif "art" in table:
        art = [art_path(fields, game)] * sides
    numbers = tuple(str(number) for number in range(1, sides + 1))
    colour = _colour(fields, game, "paper" if any(art) else game or "cover")
    is_chosen = "colour" in table and colour["called"] not in ("paper", "cover", game)
    return {
        "sides": sides,
        # Not "labels", for which a one-sheet game says how to roll an ordinary die instead.
        "faces": numbers if given is None else _for_each_face(fields, "labels", sides),
        "labels_at": table.place("labels" if "labels" in table else "kind"),
        "art": tuple(art),
        # None leaves it to the pictures, which may say all that is needed.
        "show_labels": fields.flag("show_labels") if "show_labels" in table else None,
        "numbered": given is None,
        "size": fields.number("size", least, most) if "size" in table else usual,
        "colour_named": is_chosen and colour["colour"].isalpha(),
        **colour,
    }


def _for_each_face(fields: Fields, key: str, sides: int) -> tuple[str, ...]:
    found, place = fields.value(key), fields.table.place(key)
    if not isinstance(found, list) or len(found) != sides:
        given = f"has {len(found)}" if isinstance(found, list) else "is not a list"
        raise InputError(f"{key} must list {sides}, one for each side, but it {given}.", place)
    if wrong := [each for each in found if type(each) not in (str, int, float)]:
        problem = f"{key} must hold words or numbers, but it has {wrong[0]!s:.60}."
        raise InputError(f'{problem} Write "" for a blank face.', place)
    return tuple(map(str, found))


def _art_called(fields: Fields, game: str, name: str) -> str:
    one = replace(fields.table, data={"art": name})
    return art_path(replace(fields, table=one), game)


def _standee(fields: Fields, game: str) -> dict[str, Any]:
    art, other = art_path(fields, game), isinstance(fields.value("back"), str)
    return {
        "art": art,
        "back_art": art_path(fields, game, "back") if other else art,
        "back": {} if other else fields.mapping("back") or {},
        "size": _standee_size(fields),
        **_colour(fields, game, "white"),
    }


def _standee_size(fields: Fields) -> tuple[float | None, float | None]:
    """Its width and height. None is left to the art."""
    from dicepress.shapes.standee import HEIGHTS, WIDTHS

    found = given = fields.value("size")
    if found is None:
        return None, None
    if isinstance(found, str) and (typed := _SIZE.fullmatch(found.strip().lower())):
        unit = 25.4 if typed[3] == "in" else 1
        found = [float(number) * unit for number in typed.groups()[:2] if number]
    sizes = found if isinstance(found, list) else [found]
    pairs = zip(sizes[::-1], (HEIGHTS, WIDTHS), strict=False)
    if len(sizes) in (1, 2) and all(type(n) in (int, float) and a <= n <= b for n, (a, b) in pairs):
        return sizes[0] if sizes[1:] else None, sizes[-1]
    raise InputError(
        f"size must be a height from {HEIGHTS[0]} to {HEIGHTS[1]} mm, or [width, height] with a "
        f"width from {WIDTHS[0]} to {WIDTHS[1]} mm, but it is {given!s:.60}.",
        fields.table.place("size"),
    )


def _colour(fields: Fields, game: str, usual: str) -> dict[str, str]:
    """`colour` is what is drawn, and `called` what was asked for."""
    called, known = fields.text("colour", usual), colour_names(fields.templates.files, game)
    if called in known:
        return {"colour": called, "called": called}
    place = written_at({WRITTEN_AT: fields.places()}, called)
    known.warn(called, place or fields.table.place("colour"))
    return {"colour": "white", "called": called}
