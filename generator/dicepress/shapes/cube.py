"""The six-sided die: a cross of squares, whose opposite faces add up to 7."""

from dicepress.shapes.nets import hinged
from dicepress.shapes.plane import rectangle
from dicepress.shapes.seams import Assembly, assemble

EDGE = 25.0
_TAB = 6.0
_SQUARES = {"2": (1, 0), "1": (0, 0), "6": (2, 0), "5": (3, 0), "3": (1, 1), "4": (1, -1)}
_BOTTOM, _TOP, _LEFT = 0, 2, 3


def cube() -> Assembly:
    faces = [(n, rectangle(EDGE, EDGE, (x * EDGE, y * EDGE))) for n, (x, y) in _SQUARES.items()]
    net = hinged("cube", faces, bend=90)
    tabs = [("1", _LEFT, "side")]
    tabs += [(n, edge, joint) for edge, joint in ((_BOTTOM, "floor"), (_TOP, "lid")) for n in "165"]
    for label, edge, joint in tabs:
        panel = list(_SQUARES).index(label)
        net = net.with_tab(panel, edge, joint, "inside", depth=_TAB, inset=_TAB)
    return assemble([net], ["side", "floor", "lid"])
