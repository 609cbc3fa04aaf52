"""What a game's envelope holds, and what will not go in, from its decks and its pieces' recipes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.pieces.components import listed_together
from dicepress.pieces.flat import FLAT_KINDS
from dicepress.pieces.recipes import Recipe
from dicepress.press.art_loader import ArtLoader
from dicepress.shapes.plane import Box
from dicepress.templating.words import Words

# The ordinary envelopes that go with each paper, smallest first, in millimetres.
# Each has a key in names.toml.
ENVELOPES: dict[str, dict[str, tuple[float, float]]] = {
    "a4": {"c6": (114, 162), "dl": (110, 220), "c5": (162, 229)},
    "letter": {"no_10": (104.8, 241.3), "6x9": (152.4, 228.6)},
}
LARGE = {"a4": "c4", "letter": "9x12"}  # these take a whole sheet
PLAY = 4  # an envelope must be this much larger than a piece


class Line(NamedTuple):
    number: int
    name: str

    def __str__(self) -> str:
        return f"{self.number} {self.name}"


@dataclass(frozen=True, slots=True)
class Contents:
    inside: tuple[Line, ...]
    remarks: tuple[str, ...]  # sentences on the envelope's size, and on all that stays out of it


class DeckLine(NamedTuple):
    line: Line
    cards: Sequence[Box]  # one of each size
    boxed: bool


def goes_inside(recipe: Recipe) -> bool:
    return recipe.kind in FLAT_KINDS and recipe.kind != "board"  # joined up, it fits no envelope


def contents_of(
    loader: ArtLoader,
    decks: Sequence[DeckLine],
    recipes: Sequence[Recipe],
    box_of: Callable[[Recipe], Box],
    paper: str,
) -> Contents:
    """For the smallest envelope that takes all the flat pieces, and the decks that have no box."""
    words, flat = loader.words("words"), list(filter(goes_inside, recipes))
    loose = [deck for deck in decks if not deck.boxed]
    boxes = [*map(box_of, flat), *(box for deck in loose for box in deck.cards)]

    def goes_in(box: Box, size: str) -> bool:
        (narrow, wide), (short, long) = sorted((box.width, box.height)), ENVELOPES[paper][size]
        return narrow + PLAY <= short and wide + PLAY <= long

    roomy = (size for size in ENVELOPES[paper] if all(goes_in(box, size) for box in boxes))
    size = loader.words("names")(f"envelope_{next(roomy, LARGE[paper])}")
    built = _lines([r for r in recipes if not goes_inside(r) and r.kind != "cube"], words)
    outside = {
        "envelope_beside": [*(deck.line for deck in decks if deck.boxed), *built],
        "envelope_dice": list(_lines([r for r in recipes if r.kind == "cube"], words)),
    }
    remarks = [words("envelope_size", size=size)]
    remarks += (words(key, lines=list(map(str, lines))) for key, lines in outside.items() if lines)
    return Contents((*(deck.line for deck in loose), *_lines(flat, words)), tuple(remarks))


def _lines(recipes: Sequence[Recipe], words: Words) -> tuple[Line, ...]:
    def line(alike: Sequence[Recipe]) -> Line:
        count, spares = sum(each.count for each in alike), sum(each.spares for each in alike)
        name = alike[0].listing.singular if count == 1 else alike[0].listing.plural
        return Line(count, words("envelope_line", name=name, spares=spares))

    return tuple(map(line, listed_together(recipes)))
