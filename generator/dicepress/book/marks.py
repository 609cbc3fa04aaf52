"""The plain shapes that the book draws itself: arrows, and where things stand."""

import math
from functools import lru_cache

from dicepress.press.drawing import Drawing, Group, Item, Text
from dicepress.press.house_style import stroke
from dicepress.shapes.plane import Matrix, Point


def at(x: float, y: float, *items: Item, scale: float = 1) -> Group:
    return Group(items, Matrix(scale, 0, 0, scale, x, y))


def arrow(tail: Point, tip: Point, colour: str) -> tuple[Item, ...]:
    back = math.atan2(tail[1] - tip[1], tail[0] - tip[0])
    barbs = (back - math.pi / 4, back + math.pi / 4)
    one, other = ((tip[0] + 2.2 * math.cos(a), tip[1] + 2.2 * math.sin(a)) for a in barbs)
    return stroke(colour, 0.7, tail, tip), stroke(colour, 0.7, one, tip, other)


@lru_cache(maxsize=1024)
def smallest_type(drawing: Drawing) -> float:
    """The size in points of a drawing's smallest text; infinite if it has none."""
    return _smallest(drawing.items)


def _smallest(items: tuple[Item, ...]) -> float:
    sizes = [float("inf")]
    for item in items:
        if isinstance(item, Text):
            sizes.append(item.size)
        elif isinstance(item, Drawing):
            sizes.append(smallest_type(item))
        elif isinstance(item, Group):
            sizes.append(_smallest(item.items) * abs(item.matrix.determinant) ** 0.5)
    return min(sizes)
