"""For pictures: the spheres and cups that hang under the tube's exits, and counters in them."""

import math
from dataclasses import replace

from dicepress.models.bodies import Card, Vessel
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import mixed
from dicepress.press.drawing import WHITE
from dicepress.shapes.plane import regular
from dicepress.shapes.space import UP, Frame
from dicepress.shapes.sphere import CUP_DEPTH, CUP_MOUTHS, GORES
from dicepress.shapes.tube import SPHERE, Tube

_BELOW_RING = 1.0
_CUP_RADIUS = sum(CUP_MOUTHS) / 4
_CUP = (0.68 * _CUP_RADIUS, -0.85 * CUP_DEPTH), (_CUP_RADIUS, 0)  # its profile
_COUNTER = regular(16, 5)
_COUNTER_COLOURS = ("sun", "accent", "sea")


def sphere(loader: ArtLoader, tube: Tube, number: int, contents: tuple[Card, ...] = ()) -> Vessel:
    vessel = cup(loader, tube, number)  # of the same tint, and in the same place
    return replace(vessel, profile=SPHERE.profile(12), gores=GORES, contents=contents)


def cup(loader: ArtLoader, tube: Tube, number: int) -> Vessel:
    sea, mouth = loader.swatch("sea"), tube.exit(number).moved(UP, -_BELOW_RING)
    return Vessel(mouth, _CUP, mixed(sea.fill, WHITE, 0.55), sea.line)


def counter(loader: ArtLoader, frame: Frame, index: int) -> Card:
    colour = loader.swatch(_COUNTER_COLOURS[index % len(_COUNTER_COLOURS)]).strong
    return Card(_COUNTER, frame, colour, colour)


def counters_in(loader: ArtLoader, tube: Tube, number: int) -> tuple[Card, ...]:
    """A few counters, heaped at the bottom of a sphere."""
    floor = tube.exit(number).moved(UP, -SPHERE.depth)
    cards = []
    for k in range(5 + 2 * number % 3):
        angle = 2.4 * k + number
        reach = 7 * math.sqrt(k + 0.3)
        x, y, z = floor.point((reach * math.cos(angle), reach * math.sin(angle)))
        centre = (x, y, z + 3 + reach / 6)
        frame = Frame(centre).turned(35, (1, 0, 0), centre).turned(70 * k + 150, UP, centre)
        cards.append(counter(loader, frame, k + number))
    return tuple(cards)
