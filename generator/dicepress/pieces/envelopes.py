"""What a game's envelope holds, and what will not go in, from the recipes of its pieces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.pieces.components import listed_together
from dicepress.pieces.flat import FLAT_KINDS
from dicepress.pieces.recipes import Recipe
from dicepress.shapes.plane import Box
from dicepress.templating.words import Words

# The ordinary envelopes that go with each paper, smallest first, in millimetres.
ENVELOPES: dict[str, dict[str, tuple[float, float]]] = {
    "a4": {"C6": (114, 162), "DL": (110, 220), "C5": (162, 229)},
    "letter": {"No. 10": (104.8, 241.3), "6 × 9 in": (152.4, 228.6)},
}
LARGE = {"a4": "C4", "letter": "9 × 12 in"}  # these take a whole sheet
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


def contents_of(
    recipes: Sequence[Recipe], box_of: Callable[[Recipe], Box], paper: str, words: Words
) -> Contents:
    """For the smallest envelope that takes all the flat pieces."""
    flat = [recipe for recipe in recipes if recipe.kind in FLAT_KINDS]

    def goes_in(recipe: Recipe, size: str) -> bool:
        box, (short, long) = box_of(recipe), ENVELOPES[paper][size]
        narrow, wide = sorted((box.width, box.height))
        return narrow + PLAY <= short and wide + PLAY <= long

    roomy = (size for size in ENVELOPES[paper] if all(goes_in(recipe, size) for recipe in flat))
    outside = {
        "envelope_beside": [r for r in recipes if r.kind not in (*FLAT_KINDS, "cube")],
        "envelope_dice": [recipe for recipe in recipes if recipe.kind == "cube"],
    }
    remarks = [words("envelope_size", size=next(roomy, LARGE[paper]))]
    for key, left_out in outside.items():
        if left_out:
            lines = [str(line) for line in _lines(left_out, words)]
            remarks.append(words(key, lines=lines))
    return Contents(_lines(flat, words), tuple(remarks))


def _lines(recipes: Sequence[Recipe], words: Words) -> tuple[Line, ...]:
    def line(alike: Sequence[Recipe]) -> Line:
        count, spares = sum(each.count for each in alike), sum(each.spares for each in alike)
        name = alike[0].listing.singular if count == 1 else alike[0].listing.plural
        return Line(count, words("envelope_line", name=name, spares=spares))

    return tuple(map(line, listed_together(recipes)))
