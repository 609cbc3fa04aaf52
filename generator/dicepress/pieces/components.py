"""A game's "you need" list, from the same recipes as its printed pieces."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from dicepress.pieces.flat import FLAT_KINDS, flat_piece
from dicepress.pieces.recipes import Recipe
from dicepress.pieces.solids import model_of
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import die_icon, lettered
from dicepress.press.drawing import Drawing, Group, Item, Path, trace
from dicepress.shapes.plane import Polygon, shift

_MOST_PICTURED = {"track": 3, "cube": 9}  # and six of any other kind
_LEGIBLE = 1 / 45  # of a piece's longer side: smaller text is left out of a thumbnail


@dataclass(frozen=True, slots=True)
class Component:
    name: str  # singular or plural, to follow `count`
    count: int
    picture: Drawing  # its text is outlines, so it may be scaled to any size


def components_of(loader: ArtLoader, recipes: Sequence[Recipe]) -> list[Component]:
    """The components for one table of players, without spares."""
    return [_component(loader, each) for each in listed_together(recipes)]


def listed_together(recipes: Sequence[Recipe]) -> list[list[Recipe]]:
    """The recipes that count towards each line. A game's box is not one of its components."""
    lines: dict[tuple[str, str], list[Recipe]] = {}
    for recipe in recipes:
        if recipe.kind != "box":
            lines.setdefault((recipe.listing.singular, recipe.part), []).append(recipe)
    return list(lines.values())


def _component(loader: ArtLoader, recipes: Sequence[Recipe]) -> Component:
    listing, count = recipes[0].listing, sum(recipe.count for recipe in recipes)
    name = listing.singular if count == 1 else listing.plural
    shown = recipes[: _MOST_PICTURED.get(recipes[0].kind, 6)]
    pictures = dict.fromkeys(picture for recipe in shown for picture in _pictures(loader, recipe))
    return Component(name, count, in_grid(list(pictures)))


def _pictures(loader: ArtLoader, recipe: Recipe) -> list[Drawing]:
    if recipe.kind == "cube":
        return [die_icon(loader, 5, recipe.spec["colour"])]
    if recipe.kind not in FLAT_KINDS:
        return [lettered(loader.fonts, model_of(loader, recipe).picture)]
    piece = flat_piece(loader, recipe)
    sides = dict.fromkeys([piece.front, piece.back or piece.front])
    return [thumbnail(loader, side, piece.outline) for side in sides]


def thumbnail(loader: ArtLoader, art: Drawing, outline: Polygon) -> Drawing:
    longer = max(art.width, art.height)
    edge = Path(trace(outline), stroke=loader.swatch("muted").line, width=longer / 150)
    shapes = lettered(loader.fonts, art, longer * _LEGIBLE)
    return Drawing(art.width, art.height, (Group((shapes,), clip=Path(edge.segments)), edge))


def in_grid(pictures: Sequence[Drawing]) -> Drawing:
    """The pictures in whichever grid shows them largest in a 3:2 frame."""
    width, height = max(p.width for p in pictures), max(p.height for p in pictures)
    grids = [(math.ceil(len(pictures) / rows), rows) for rows in range(1, len(pictures) + 1)]
    across, rows = min(grids, key=lambda grid: max(grid[0] * width / 3, grid[1] * height / 2))
    gap = min(width, height) / 10
    items: list[Item] = []
    for index, picture in enumerate(pictures):
        row, column = divmod(index, across)
        corner = shift(column * (width + gap), (rows - 1 - row) * (height + gap))
        items.append(Group((picture,), corner))
    return Drawing(across * (width + gap) - gap, rows * (height + gap) - gap, tuple(items))
