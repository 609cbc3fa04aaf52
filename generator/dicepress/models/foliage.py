"""Bark, leaves, grass and an owl for the trees. Millimetres, with the grain along y."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

from dicepress.models.paint import background, centred, dots, lines, oval, rounded_box
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import mixed
from dicepress.press.drawing import (
    BLACK,
    PT,
    WHITE,
    Drawing,
    Group,
    Item,
    Path,
    Segment,
    moved,
    trace,
)
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.plane import Box, Point, regular, scale, shift, turn

_LEAF: tuple[Segment, ...] = (  # of length 1, from its stalk along x
    ("M", 0, 0),
    ("C", 0.15, 0.33, 0.62, 0.34, 1, 0),
    ("C", 0.62, -0.34, 0.15, -0.33, 0, 0),
    ("Z",),
)
_VINE_LEAF = 13  # length
_SLAB = Box(0, 0, 230, 255)  # covers any piece


class Tones(NamedTuple):
    ground: str
    dark: str
    light: str
    on: str


class Leaf(NamedTuple):
    stalk: Point
    heading: float
    length: float


@dataclass(frozen=True)
class Woodland:
    """The colours and ornaments that the trees share."""

    loader: ArtLoader

    @cached_property
    def wood(self) -> Tones:
        return tones(self.loader, "bark", sunlit=0.2)  # light enough for the fold lines to show

    @cached_property
    def green(self) -> Tones:
        return tones(self.loader, "leaf")

    @cached_property
    def slab(self) -> Drawing:
        """One drawing of bark for all the pieces, so that a PDF holds it once."""
        return bark(self.wood, 9 if self.low_ink else 5.2)

    @property
    def cream(self) -> str:
        return self.loader.swatch("paper").fill

    @property
    def low_ink(self) -> bool:
        return self.loader.ink == "low"

    def roundel(self, number: int, at: Point, diameter: float) -> tuple[Item, ...]:
        rim = self.loader.swatch("gold").strong
        return (
            Path(oval(at, diameter * 0.47), self.cream, rim, diameter * 0.06),
            centred(str(number), at, "label-bold", 0.86 * diameter / PT, BLACK),
        )

    def sign(self, title: str, at: Point, width: float, height: float) -> tuple[Item, ...]:
        board = Path(rounded_box(at, width, height, 4), self.cream, self.wood.dark, 0.8)
        style = TextStyle("display", 22, 6, self.loader.swatch("bark").line, "centre", "middle", 1)
        (x, y), across, up = at, width / 2 - 4, height / 2 - 3
        room = Box(x - across, y - up, x + across, y + up)
        return (board, *set_text(self.loader.fonts, title, room, style).items)

    def daisies(self, centres: Sequence[Point]) -> Group:
        petals = (petal for centre in centres for petal in regular(5, 2.3, centre))
        rim = self.green.dark if self.low_ink else None
        hearts = dots(centres, 1.3, self.loader.swatch("sun").strong)
        return Group((dots(petals, 1.6, self.cream, rim), hearts))


def tones(loader: ArtLoader, colour: str, sunlit: float = 0) -> Tones:
    swatch = loader.swatch(colour)
    if loader.ink == "low":
        dark, light = (mixed(WHITE, swatch.strong, share) for share in (0.55, 0.35))
        return Tones(swatch.fill, dark, light, swatch.on)
    glow = mixed(loader.swatch("sun").strong, WHITE, 0.45)
    ground = mixed(swatch.fill, glow, sunlit)
    return Tones(ground, mixed(ground, BLACK, 0.27), mixed(ground, glow, 0.33), swatch.on)


def bark(wood: Tones, grain: float) -> Drawing:
    """A slab larger than any piece. Furrows lie `grain` apart."""
    random = Random(1).random
    furrows: list[Segment] = []
    ridges: list[Segment] = []
    for column in range(math.ceil(_SLAB.width / grain)):
        y = -40 * random()
        while y < _SLAB.height:
            length, x = 24 + 38 * random(), (column + 0.5 * random()) * grain
            sway, girth = 5 * random() - 2.5, 0.6 + 0.7 * random()
            (ridges if random() < 0.3 else furrows).extend(_streak(x, y, length, sway, girth))
            y += length + 1 + 6 * random()
    marks = Path(tuple(furrows), wood.dark), Path(tuple(ridges), wood.light)
    return Drawing(_SLAB.width, _SLAB.height, (background(_SLAB, wood.ground), *marks))


def _streak(x: float, y: float, length: float, sway: float, girth: float) -> tuple[Segment, ...]:
    low, high = y + length / 3, y + 2 * length / 3
    return (
        ("M", x, y),
        ("C", x + sway + girth, low, x - sway + girth, high, x, y + length),
        ("C", x - sway - girth, high, x + sway - girth, low, x, y),
    )


def leaves(all_leaves: Iterable[Leaf], fill: str, vein: str) -> Group:
    """Leaves that do not overlap one another."""
    blades: list[Segment] = []
    ribs = []
    for stalk, heading, length in all_leaves:
        place = scale(length).then(turn(heading)).then(shift(*stalk))
        blades += moved(_LEAF, place)
        ribs.append((stalk, place.point((0.72, 0))))
    return Group((Path(tuple(blades), fill, vein, 0.35, rounded=True), lines(ribs, vein, 0.35)))


def vine(root: Point, height: float, green: Tones) -> Group:
    """A climbing stem, with leaves to left and right by turns."""
    count = max(2, round(height / (0.62 * _VINE_LEAF)))

    def stem(along: float) -> Point:
        return root[0] + 2.2 * math.sin(along * 1.3), root[1] + height * along / count

    sides = [Leaf(stem(k), 90 + (52 if k % 2 else -52), _VINE_LEAF) for k in range(1, count)]
    tip = Leaf(stem(count), 90, _VINE_LEAF)
    return Group(
        (
            lines([tuple(stem(k / 4) for k in range(4 * count + 1))], green.ground, 0.9),
            leaves(sides[::2], green.ground, green.dark),
            leaves([*sides[1::2], tip], green.light, green.dark),
        )
    )


def wreath(radius: float, count: int, length: float, lean: float) -> list[Leaf]:
    """Leaves round the origin. A lean of 0 points outwards, and 90 along the circle."""
    angles = (360 * k / count for k in range(count))
    return [Leaf(turn(angle).point((radius, 0)), angle + lean, length) for angle in angles]


def grass(left: float, right: float, floor: float, green: Tones) -> Iterator[Item]:
    random = Random(2).random
    for fill, tall in ((green.dark, 24), (green.ground, 17), (green.light, 10)):
        blades: list[Segment] = []
        for k in range(math.ceil((right - left) / 3.4)):
            x, top = left + 3.4 * (k + random()), floor + tall * (0.55 + 0.45 * random())
            tip, waist = x + 9 * random() - 4.5, (floor + top) / 2
            blades += [
                ("M", x - 1.8, floor),
                ("C", x - 1.8, waist, x - 1, waist, tip, top),
                ("C", x + 1, waist, x + 1.8, waist, x + 1.8, floor),
            ]
        yield Path(tuple(blades), fill)


def owl(loader: ArtLoader, wood: Tones) -> Group:
    """An owl in a hollow, centred on the origin. A fold may run down its beak."""
    cream, gold, ink = loader.swatch("paper"), loader.swatch("gold"), loader.swatch("ink")
    eyes = (-4.9, 5), (4.9, 5)
    ears = (((side * 10, 6), (side * 10.5, 16), (side * 2, 11)) for side in (-1, 1))
    rows = ((-5, (-2.4, 2.4)), (-9, (-4.4, 0, 4.4)), (-13, (-2.4, 2.4)))
    feathers = (((x - 1.3, y + 1), (x, y - 0.4), (x + 1.3, y + 1)) for y, xs in rows for x in xs)
    hollow = oval((0, 0), 16.5, 22)
    bird = (
        Path(trace(*ears), gold.fill, wood.dark, 0.3, rounded=True),
        Path(oval((0, -6), 12.5, 18.5), gold.fill, wood.dark, 0.3),
        Path(oval((0, -11), 8, 11), cream.fill),
        lines(feathers, gold.line, 0.55),
        dots(eyes, 4.8, WHITE, wood.dark),
        dots(((x * 0.88, y) for x, y in eyes), 2.3, ink.strong),
        dots(((x * 0.88 + 0.8, y + 0.8) for x, y in eyes), 0.7, WHITE),
        Path(trace(((-1.9, 1.6), (0, -2.8), (1.9, 1.6))), loader.swatch("accent").strong),
    )
    return Group(
        (
            Path(oval((0, 0), 20, 26), wood.light, wood.dark, 0.6),
            Path(hollow, ink.fill),
            Group(bird, clip=Path(hollow)),
        )
    )
