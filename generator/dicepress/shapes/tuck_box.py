"""A tuck box: a glued sleeve, closed at each end by two dust flaps and a lid."""

from typing import NamedTuple

from dicepress.shapes.nets import hinged
from dicepress.shapes.plane import bounds, rectangle
from dicepress.shapes.seams import Assembly, assemble

_BOTTOM, _TOP, _LEFT = 0, 2, 3
SHEET = (197.3, 263.8)  # what fits both A4 and Letter
LAYER = 0.4  # one thickness of card, with its share of glue and air
HEADROOM = 3.0  # beyond a stack
PLAY = 2.0  # across and along a card


class BoxSize(NamedTuple):
    width: float
    height: float
    depth: float


def box_size(card: tuple[float, float], layers: int) -> BoxSize:
    """The box for a stack of cards that is `layers` sheets thick."""
    return BoxSize(card[0] + PLAY, card[1] + PLAY, max(12, HEADROOM + LAYER * layers))


def spare_room(size: BoxSize) -> float:
    """What a sheet leaves all round the net. It is negative if the net is too large."""
    net = bounds(tuck_box(size).nets[0].outline())
    short, long = sorted((net.width, net.height))
    return min(SHEET[0] - short, SHEET[1] - long) / 2


def tuck_box(size: BoxSize) -> Assembly:
    width, height, depth = size
    faces = [
        ("back", rectangle(width, height)),
        ("side", rectangle(depth, height, (width, 0))),
        ("front", rectangle(width, height, (width + depth, 0))),
        ("side", rectangle(depth, height, (2 * width + depth, 0))),
        ("top", rectangle(width, depth, (0, height))),
        ("bottom", rectangle(width, depth, (0, -depth))),
    ]
    net = hinged("box", faces, bend=90).with_tab(0, _LEFT, "sleeve", "inside", inset=3)
    for end, lid, edge in (("top", 4, _TOP), ("bottom", 5, _BOTTOM)):
        net = net.with_tab(lid, edge, f"{end} tuck", "loose", depth=15, inset=4, bend=90)
        for side in (1, 3):
            net = net.with_tab(side, edge, f"{end} flap", "loose", depth=10, inset=2, bend=90)
    return assemble([net], ["sleeve"])
