"""A standee: two faces that lean together like a tent, on a floor that holds their feet apart."""

import math
from dataclasses import replace

from dicepress.shapes.nets import Hinge, Net, Panel
from dicepress.shapes.plane import rectangle
from dicepress.shapes.seams import Assembly, assemble
from dicepress.shapes.space import Frame

HEIGHTS, WIDTHS = (15, 100), (5, 180)  # of its picture: the largest net is 180 x 252
BASE, FRONT, BACK = range(3)
_SPREAD = 0.45  # the base's depth, as a share of a face's height
_LEAST_DEPTH, _MOST_DEPTH = 10.0, 40.0
_TAB, _TAB_INSET = 12.0, 1.5


def depth_for(height: float) -> float:
    """From the front foot to the back one."""
    return min(max(_SPREAD * height, _LEAST_DEPTH), _MOST_DEPTH)


def standee(width: float, height: float) -> Assembly:
    """A strip: the base, the front, the back, and a tab that is glued on top of the base.

    It is widened to its depth if need be, so that it does not fall sideways.
    """
    depth = depth_for(height)
    width, foot = max(width, depth), math.degrees(math.acos(depth / 2 / height))
    panels = (
        Panel("base", rectangle(width, depth, (0, -depth))),
        Panel("front", rectangle(width, height), Hinge(BASE, 2, 180 - foot)),
        Panel("back", rectangle(width, height, (0, height)), Hinge(FRONT, 2, 2 * foot)),
    )
    net = replace(Net("standee", panels), frame=Frame(up=(0, -1, 0)))  # the base's print is down
    net = net.with_tab(BACK, 2, "base", "inside", depth=min(depth - 1, _TAB), inset=_TAB_INSET)
    return assemble([net], ["base"])
