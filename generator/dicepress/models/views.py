"""Chooses the view for a step's drawing: the one that shows most of what the step is about."""

from collections.abc import Sequence
from itertools import product

from dicepress.models.bodies import Card
from dicepress.shapes.plane import edges
from dicepress.shapes.projection import Camera, aimed
from dicepress.shapes.space import dot, middle, minus, plus, rotated, unit

_ELEVATIONS = (12, 32, 52)
_FACES = 0.35  # what the new faces count for, if the tabs count for 1
_THICKNESS = 0.01


def best_view(
    cards: Sequence[Card], new: Sequence[Card], tabs: Sequence[Card]
) -> tuple[Camera, list[Card]]:
    """With the step's `tabs` uppermost. Also gives those of them that it cannot show."""
    centre = middle([card.centre for card in cards])
    up = unit(minus(middle([tab.centre for tab in tabs]), centre))
    level = aimed(up, cards[0].frame.point((3, 7))).right
    views = (
        aimed(rotated(rotated(up, level, 90 - elevation), up, bearing), up)
        for elevation, bearing in product(_ELEVATIONS, range(0, 360, 20))
    )

    def shown(view: Camera, some: Sequence[Card]) -> float:
        seen = (card for card in some if not _is_hidden(card, cards, view))
        return sum(abs(view.facing(card.frame)) ** 0.5 for card in seen) / len(some)

    best = max(views, key=lambda view: round(shown(view, tabs) + _FACES * shown(view, new), 6))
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
