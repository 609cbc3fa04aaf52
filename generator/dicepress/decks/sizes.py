"""The sizes that a deck can have."""

import re
from dataclasses import dataclass

from dicepress.errors import InputError, unknown
from dicepress.press.exports.card_sizes import CARDS
from dicepress.shapes.plane import Polygon, disc, rectangle

COUNTER = 25.0
SMALLEST, LARGEST = 12.0, 1000.0

_LENGTH = r"(\d{1,6}(?:\.\d{1,6})?)\s*(?:mm)?"


@dataclass(frozen=True, slots=True)
class Size:
    width: float
    height: float
    round: bool = False

    @property
    def span(self) -> float:
        return max(self.width, self.height)

    @property
    def outline(self) -> Polygon:
        if self.round:
            return disc(self.width, (self.width / 2, self.height / 2))
        return rectangle(self.width, self.height)


POKER = Size(*CARDS["poker"])


def parse_size(text: str, place: str = "--size") -> Size:
    """A card's name, `WxH` in millimetres, `round`, or `round-D` for a diameter."""
    name = text.strip().lower().replace(",", ".")
    if name in CARDS:
        return Size(*CARDS[name])
    if sides := re.fullmatch(rf"{_LENGTH}\s*[x×]\s*{_LENGTH}", name):
        return checked(Size(float(sides[1]), float(sides[2])), place)
    if circle := re.fullmatch(rf"(?:round|counter|circle)s?(?:[-:= ]?{_LENGTH})?", name):
        diameter = float(circle.group(1)) if circle.group(1) else COUNTER
        return checked(Size(diameter, diameter, round=True), place)
    raise unknown("size", text, [*CARDS, "round", "round-40", "WxH in mm (70x45)"], place)


def checked(size: Size, place: str) -> Size:
    if min(size.width, size.height) < SMALLEST or size.span > LARGEST:
        raise InputError(
            f"a card of {size.width:.4g} × {size.height:.4g} mm is out of range. Sizes are in "
            f"millimetres, from {SMALLEST:g} to {LARGEST:g}: poker is 63.5x88.9.",
            place,
        )
    return size
