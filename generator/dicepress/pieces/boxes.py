"""The box for a recipe, sized to what it holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from dicepress.models.box import box
from dicepress.models.model import Model
from dicepress.pieces.recipes import Recipe
from dicepress.press.art_loader import ArtLoader
from dicepress.press.piece import Piece
from dicepress.shapes.plane import bounds

_MINI_CARD = (41.0, 63.0)  # a smaller box has no room for its title, or for fingers


@dataclass(frozen=True, slots=True)
class BoxContents:
    size: tuple[float, float] = _MINI_CARD  # the width and height that hold any of the cards
    layers: int = 0


NO_CONTENTS = BoxContents()


def contents_of(cards: Sequence[Piece]) -> BoxContents:
    sizes = [sorted((edge.width, edge.height)) for edge in (bounds(c.outline) for c in cards)]
    short, long = (max(side) for side in zip(*sizes, _MINI_CARD, strict=True))
    layers = sum(2 if card.back else 1 for card in cards)  # a two-sided card is folded double
    return BoxContents((short, long), layers)


def box_model(loader: ArtLoader, recipe: Recipe, contents: BoxContents) -> Model:
    return box(loader, recipe.id, recipe.name, contents.size, contents.layers, recipe.owner)
