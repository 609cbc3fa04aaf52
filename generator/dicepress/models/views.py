"""Chooses the view for a step's drawing: the one that shows most of what the step is about."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from dicepress.models.bodies import Card
from dicepress.shapes.plane import edges
from dicepress.shapes.projection import Camera, aimed
from dicepress.shapes.space import Vector, dot, minus, plus, rotated

_ELEVATIONS = (24, 42)
_FACES = 0.7  # what the new faces count for, if the tabs count for 1
_EDGE_ON = 0.2  # a card that faces the viewer less than this is hard to make out
_THICKNESS = 0.01


class Upright(NamedTuple):
    """Any view from above in which this direction is up."""

    up: Vector


def best_view(
    up: Vector, cards: Sequence[Card], new: Sequence[Card], tabs: Sequence[Card]
) -> tuple[Camera, list[Card]]:
    """Also gives those of the step's `tabs` that it cannot show."""
    level = aimed(up, (1, 2.3, 3.7)).right  # any direction will do that is not along `up`
    views = (
        aimed(rotated(rotated(up, level, 90 - elevation), up, bearing), up)
        for elevation, bearing in product(_ELEVATIONS, range(0, 360, 20))
    )

    def shown(view: Camera, some: Sequence[Card], back: float) -> float:
        facings = (view.facing(card.frame) for card in some if not _is_hidden(card, cards, view))
        return sum(math.sqrt(max(each, -back * each)) for each in facings) / len(some)

    def worth(view: Camera) -> float:
        edge_on = sum(abs(view.facing(card.frame)) < _EDGE_ON for card in cards) / len(cards)
        return round(shown(view, tabs, 0.3) + _FACES * shown(view, new, 1) - 1.5 * edge_on, 6)

    best = max(views, key=worth)
    return best, [tab for tab in tabs if _is_hidden(tab, cards, best)]


def _is_hidden(card: Card, cards: Sequence[Card], view: Camera) -> bool:
    """Whether another card lies between its middle and the viewer."""
    centre = card.centre
    for other in cards:
        normal = other.frame.normal
        if other is card or abs(facing := dot(normal, view.towards)) < 1e-6:
            continue
        far = dot(normal, minus(other.frame.origin, centre)) / facing
        if far > _THICKNESS or (far > -_THICKNESS and facing > 0):  # a glued tab is behind its mate
            x, y = other.frame.flat(plus(centre, view.towards, far))
            sides = edges(other.points)
            if all((c - a) * (y - b) > (d - b) * (x - a) for (a, b), (c, d) in sides):
                return True
    return False
