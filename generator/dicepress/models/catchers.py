"""For pictures: the spheres and cups that catch counters under an exit, and the counters."""

import math
from collections.abc import Iterator
from dataclasses import replace

from dicepress.models.bodies import Card, Vessel
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import mixed
from dicepress.press.drawing import WHITE
from dicepress.shapes.plane import Polygon, regular
from dicepress.shapes.projection import Camera
from dicepress.shapes.space import UP, Frame, plus
from dicepress.shapes.sphere import CUP_DEPTH, CUP_MOUTHS, GORES
from dicepress.shapes.tube import SPHERE, Tube

_BELOW_RING = 1.0
_CUP_RADIUS = sum(CUP_MOUTHS) / 4
_CUP = (0.68 * _CUP_RADIUS, -0.85 * CUP_DEPTH), (_CUP_RADIUS, 0)  # its profile
_COUNTER = regular(16, 5)
_COUNTER_COLOURS = ("sun", "gold")
_FALLING = ((-9, 12, 35), (12, 24, -30), (-3, 40, 10))  # (sideways, above the entrance, tilt)
_STANDING_CUP = (27, -80), (40, 0)


def sphere(loader: ArtLoader, tube: Tube, number: int, contents: tuple[Card, ...] = ()) -> Vessel:
    vessel = cup(loader, tube, number)  # of the same tint, and in the same place
    return replace(vessel, profile=SPHERE.profile(12), gores=GORES, contents=contents)


def cup(loader: ArtLoader, tube: Tube, number: int) -> Vessel:
    return _vessel(loader, tube.exit(number).moved(UP, -_BELOW_RING), _CUP)


def standing_cups(loader: ArtLoader, filled: bool = False) -> Iterator[Vessel]:
    """Two that touch under the tower."""
    (_, floor), (radius, _) = _STANDING_CUP
    for number, side in ((1, -1), (2, 1)):
        mouth = Frame((side * radius, 0, -_BELOW_RING))
        heap = _heap(loader, mouth.moved(UP, floor), number) if filled else ()
        yield replace(_vessel(loader, mouth, _STANDING_CUP), contents=heap)


def _vessel(loader: ArtLoader, mouth: Frame, profile: Polygon) -> Vessel:
    sea = loader.swatch("sea")
    return Vessel(mouth, profile, mixed(sea.fill, WHITE, 0.55), sea.line)


def falling(loader: ArtLoader, height: float, view: Camera) -> Iterator[Card]:
    """A few counters on their way into an entrance at this height."""
    for index, (aside, above, tilt) in enumerate(_FALLING):
        centre = plus((0, 0, height + above), view.right, aside)
        frame = Frame(centre, view.right, view.up).turned(tilt, UP, centre)
        yield _counter(loader, frame.turned(tilt, view.towards, centre), index)


def _counter(loader: ArtLoader, frame: Frame, index: int) -> Card:
    colour = loader.swatch(_COUNTER_COLOURS[index % len(_COUNTER_COLOURS)]).strong
    return Card(_COUNTER, frame, colour, colour)


def counters_in(loader: ArtLoader, tube: Tube, number: int) -> tuple[Card, ...]:
    """A few counters, heaped at the bottom of a sphere."""
    return _heap(loader, tube.exit(number).moved(UP, -SPHERE.depth), number)


def _heap(loader: ArtLoader, floor: Frame, number: int) -> tuple[Card, ...]:
    cards = []
    for k in range(5 + 2 * number % 3):
        angle = 2.4 * k + number
        reach = 7 * math.sqrt(k + 0.3)
        x, y, z = floor.point((reach * math.cos(angle), reach * math.sin(angle)))
        centre = (x, y, z + 3 + reach / 6)
        frame = Frame(centre).turned(35, (1, 0, 0), centre).turned(70 * k + 150, UP, centre)
        cards.append(_counter(loader, frame, k + number))
    return tuple(cards)
