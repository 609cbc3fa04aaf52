"""Which cards share a box, and the models of the boxes that hold them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from dicepress.models.box import box
from dicepress.models.box_art import BoxArt
from dicepress.models.box_tray import tray_and_lid
from dicepress.models.model import Model
from dicepress.pieces.recipes import Recipe
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.exports.card_sizes import CARDS
from dicepress.shapes.box_choice import Choice, choose_box
from dicepress.shapes.plane import Polygon
from dicepress.shapes.tray_box import Tray
from dicepress.shapes.tuck_box import box_size

MINI_CARD = (41.0, 63.0)  # a smaller box has no room for its title, or for fingers
_FEW = 20  # layers: too few for a box of their own
_SNUG = 0.45  # of the face of their box, which cards must cover. Mini cards cover half of poker.


class Sample(NamedTuple):
    art: Drawing
    outline: Polygon


class Stack(NamedTuple):
    """Cards of one size, from one deck or one game."""

    size: tuple[float, float]  # the shorter side first
    layers: int
    name: str = ""  # its deck's
    place: str | None = None
    samples: tuple[Sample, ...] = ()  # a few fronts, and any back second


@dataclass(frozen=True, slots=True)
class Load:
    """What one box holds."""

    stacks: tuple[Stack, ...] = ()

    @property
    def card(self) -> tuple[float, float]:
        sizes = [MINI_CARD, *(stack.size for stack in self.stacks)]
        return max(short for short, _ in sizes), max(long for _, long in sizes)

    @property
    def layers(self) -> int:
        return sum(math.ceil(s.layers / _abreast(s.size, self.card)) for s in self.stacks)


def loads_of(stacks: Sequence[Stack], margin: float) -> list[Load]:
    """One box, unless many cards would rattle in it. The fullest comes first."""
    by_size: dict[tuple[float, float], list[Stack]] = {}
    for stack in sorted(stacks, key=lambda each: -math.prod(each.size)):
        by_size.setdefault(stack.size, []).append(stack)
    loads: list[Load] = []
    for alike in by_size.values():
        for index, load in enumerate(loads):
            if _can_share(load, Load(tuple(alike)), margin):
                loads[index] = Load((*load.stacks, *alike))
                break
        else:
            loads.append(Load(tuple(alike)))
    return sorted(loads, key=lambda load: -load.layers) or [Load()]


def _can_share(larger: Load, smaller: Load, margin: float) -> bool:
    both = Load(larger.stacks + smaller.stacks)
    are_counters = smaller.card == MINI_CARD and smaller.stacks[0].size[1] < 0.8 * MINI_CARD[1]
    snug = min(math.prod(larger.card), math.prod(smaller.card)) >= _SNUG * math.prod(both.card)
    suits = snug or are_counters or smaller.layers <= _FEW
    return suits and (both.card == larger.card or choose_box(both.card, 1, margin) is not None)


def _abreast(size: tuple[float, float], room: tuple[float, float]) -> int:
    """How many small pieces lie in one layer. Being loose, they fill only half of it."""
    return max(1, int(room[0] // size[0] * (room[1] // size[1])) // 2)


def boxes_of(loader: ArtLoader, id: str, name: str, choice: Choice, art: BoxArt | str) -> Model:
    """With the pieces of as many like boxes as the cards need."""
    shape, count = choice
    if isinstance(shape, Tray):
        assert not isinstance(art, str)
        one = tray_and_lid(loader, id, name, shape, art)
    else:
        one = box(loader, id, name, shape, art)
    words = loader.words("box")
    if not isinstance(art, str):
        about = words("about", title=art.title)
        one = replace(one, pieces=tuple(replace(piece, about=about) for piece in one.pieces))
    pieces = [
        replace(
            piece,
            id=f"{id}-{number}{piece.id.removeprefix(id)}",
            name=words("numbered", name=piece.name, number=number, total=count),
        )
        for number in range(1, count + 1)
        for piece in (one.pieces if count > 1 else ())
    ]
    facts = {**one.facts, "boxes": count}
    return replace(one, pieces=tuple(pieces) or one.pieces, facts=facts)


@dataclass(frozen=True, slots=True, eq=False)
class BoxContents:
    """The boxes that were made for a part's recipes, by each recipe's id and name."""

    boxes: Mapping[tuple[str, str], tuple[Model, ...]] = field(default_factory=dict)

    def instructions(self) -> list[Model]:
        """The first box of each kind, which also gives the sizes of the others."""
        by_kind: dict[str, list[Model]] = {}
        for model in chain.from_iterable(self.boxes.values()):
            by_kind.setdefault(model.kind, []).append(model)
        return [
            replace(first, facts={**first.facts, "others": [other.facts for other in others]})
            for first, *others in by_kind.values()
        ]


NO_CONTENTS = BoxContents()


def box_model(loader: ArtLoader, recipe: Recipe, contents: BoxContents) -> Model:
    """With the pieces of all the recipe's boxes. With none, as in a list of components, it is a
    plain box with the game's title."""
    boxes = contents.boxes.get((recipe.id, recipe.name))
    if boxes:
        return replace(boxes[0], pieces=tuple(piece for each in boxes for piece in each.pieces))
    art = BoxArt(recipe.owner, loader.swatch(recipe.context.get("id", "cover")))
    plain = boxes_of(loader, recipe.id, recipe.name, Choice(box_size(CARDS["poker"], 54)), art)
    return plain if boxes is None else replace(plain, pieces=())  # its cards are too large
