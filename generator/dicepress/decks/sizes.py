"""The sizes that a deck can have."""

import re
from dataclasses import dataclass
from unicodedata import normalize

from dicepress.errors import InputError, unknown
from dicepress.press.exports.card_sizes import CARDS
from dicepress.shapes.plane import ACROSS_CORNERS, Polygon, disc, hexagon, rectangle

COUNTER, HEXAGON = 25.0, 40.0
SMALLEST, LARGEST = 12.0, 1000.0

_UNITS = {"mm": 1.0, "cm": 10.0, "in": 25.4}
_INCH = re.compile(r"""inch(?:es)?|ins?\b\.?|["”“]|''|’’|′′""")
_FRACTION = r"(?:\d{1,4}[ -])?\d{1,2}/[1-9]\d?"
_LENGTH = rf"({_FRACTION}|\d{{0,6}}\.?\d{{1,6}})[ -]?(mm|cm|in)?"
_ROUND = "(?:round|counter|circle)s?"
_HEX = "hex(?:agon(?:al)?|e)?s?"


@dataclass(frozen=True, slots=True)
class Size:
    width: float
    height: float
    round: bool = False
    hexagon: bool = False  # flat-topped if it is wider than it is high

    @property
    def span(self) -> float:
        return max(self.width, self.height)

    @property
    def outline(self) -> Polygon:
        if self.round:
            return disc(self.width, (self.width / 2, self.height / 2))
        if self.hexagon:
            return hexagon(min(self.width, self.height), self.width > self.height)
        return rectangle(self.width, self.height)


POKER = Size(*CARDS["poker"])


def parse_size(text: str, place: str = "--size") -> Size:
    """A card's name, `WxH`, `round-D` or `hex-D`, with D across. With no unit, millimetres."""
    name = normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)).replace("⁄", "/")
    name = _INCH.sub("in", " ".join(name.lower().replace(",", ".").split()))
    if name in CARDS:
        return Size(*CARDS[name])
    if sides := re.fullmatch(rf"{_LENGTH} ?(?:[x×*]|by) ?{_LENGTH}", name):
        width = _millimetres(sides[1], sides[2] or sides[4])
        return checked(Size(width, _millimetres(sides[3], sides[4] or sides[2])), place)
    if (diameter := _across(_ROUND, name, COUNTER)) is not None:
        return checked(Size(diameter, diameter, round=True), place)
    if (flats := _across(_HEX, name, HEXAGON)) is not None:
        return checked(Size(flats * ACROSS_CORNERS, flats, hexagon=True), place)
    others = "round", "round-40", "hex-40", "WxH in mm (70x45)", "WxH in inches (2.5x3.5in)"
    raise unknown("size", text, [*CARDS, *others], place)


def _across(shape: str, name: str, usual: float) -> float | None:
    """The size of a shape whose name comes before its number or after it."""
    found = re.fullmatch(rf"{shape}(?:[-:= ]?{_LENGTH})?", name)
    if found := found or re.fullmatch(rf"{_LENGTH}[- ]?{shape}", name):
        return _millimetres(found[1], found[2]) if found[1] else usual
    return None


def _millimetres(number: str, unit: str | None) -> float:
    """`number` may be like 2.5 or 2 1/2."""
    parts = (part.partition("/") for part in re.split("[ -]", number))
    length = sum(float(above) / float(below or 1) for above, _, below in parts)
    return round(length * _UNITS[unit or "mm"], 6)


def checked(size: Size, place: str) -> Size:
    if min(size.width, size.height) < SMALLEST or size.span > LARGEST:
        raise InputError(
            f"a card of {size.width:.4g} × {size.height:.4g} mm is out of range. Sizes are in "
            f"millimetres, from {SMALLEST:g} to {LARGEST:g}: poker is 63.5x88.9, or in inches "
            "2.5x3.5in.",
            place,
        )
    return size
