"""Which box a stack of cards gets: a tuck box, else a tray with a lid, else several of those."""

import math
from bisect import bisect_left
from typing import NamedTuple

from dicepress.shapes.tray_box import Tray, tray_for
from dicepress.shapes.tuck_box import BoxSize, box_size, spare_room


class Choice(NamedTuple):
    shape: BoxSize | Tray  # a tuck box has only its size
    boxes: int = 1


def choose_box(card: tuple[float, float], layers: int, margin: float) -> Choice | None:
    """Each net leaves `margin` clear on a sheet. None if the cards are too large for any box."""

    def shape(count: int) -> BoxSize | Tray | None:
        each = math.ceil(layers / count)
        tuck = box_size(card, each)
        return tuck if spare_room(tuck) >= margin else tray_for(card, each, margin)

    counts = range(1, max(layers, 1) + 1)
    count = 1 if shape(1) else 1 + bisect_left(counts, True, key=lambda n: bool(shape(n)))
    found = shape(count)
    return found and Choice(found, count)
