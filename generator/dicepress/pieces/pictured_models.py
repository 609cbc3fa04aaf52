"""Dice and standees: the models that carry a project's own pictures."""

from collections.abc import Mapping
from typing import Any

from dicepress.errors import InputError
from dicepress.models.die import die
from dicepress.models.model import Model
from dicepress.models.standee import standee
from dicepress.pieces.recipes import Recipe
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.drawing import Drawing, texts_in
from dicepress.press.pictures import SUFFIXES, Window
from dicepress.shapes.standee import HEIGHTS, WIDTHS

_BITMAP_HEIGHT = 40.0  # of a standee, since pixels have no size of their own


def die_model(loader: ArtLoader, recipe: Recipe) -> Model:
    spec = recipe.spec
    labels, window = spec["faces"], Window(spec["size"], spec["size"])
    pictures = [
        _art(loader, recipe, path, {"label": label, "face": face}, window) if path else None
        for face, (path, label) in enumerate(zip(spec["art"], labels, strict=True), start=1)
    ]
    shown = spec["show_labels"]
    if shown is None and spec["numbered"]:
        shown = len(set(pictures)) == 1  # else the pictures tell the faces apart
    elif shown is None:
        written = ("".join(each.text for each in texts_in(art)) if art else "" for art in pictures)
        shown = not all(a.strip() in b for a, b in zip(labels, written, strict=True))
    size, colour, place = spec["size"], spec["colour"], spec["labels_at"]
    named = loader.words("models")("cube_colour", colour=colour) if spec["colour_named"] else ""
    return die(loader, recipe.id, recipe.name, labels, size, colour, pictures, shown, place, named)


def standee_model(loader: ArtLoader, recipe: Recipe) -> Model:
    spec = recipe.spec
    width, height = spec["size"]
    height = height or (_BITMAP_HEIGHT if _is_bitmap(spec["art"]) else None)
    window = Window(width or WIDTHS[1], height) if height else None
    front = _art(loader, recipe, spec["art"], {}, window)
    back = _art(loader, recipe, spec["back_art"], spec["back"], window)
    height = height or round(front.height, 3)
    width = width or round(front.width * height / front.height, 3)
    if not HEIGHTS[0] <= height <= HEIGHTS[1] or width > WIDTHS[1]:
        raise InputError(
            f"its art makes {recipe.name} {width:g} × {height:g} mm, but a standee is "
            f"{HEIGHTS[0]} to {HEIGHTS[1]} mm high and at most {WIDTHS[1]} mm wide. "
            "Give it a size, such as size = [30, 40].",
            recipe.place,
        )
    return standee(loader, recipe.id, recipe.name, front, back, (width, height), spec["colour"])


def _is_bitmap(path: str) -> bool:
    return path.lower().endswith(SUFFIXES)


def _art(
    loader: ArtLoader, recipe: Recipe, path: str, values: Mapping[str, Any], window: Window | None
) -> Drawing:
    if _is_bitmap(path):
        return loader.picture(path, recipe.place, window=window or Window(WIDTHS[1], HEIGHTS[1]))
    return artwork(loader, path, {**recipe.context, **values}, window)
