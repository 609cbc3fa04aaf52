"""A box in two pieces: a tray, and a lid that slides down over it."""

from typing import NamedTuple

from dicepress.shapes.nets import Net, hinged
from dicepress.shapes.plane import Polygon, rectangle, shift, turn
from dicepress.shapes.seams import Assembly, assemble
from dicepress.shapes.space import Frame
from dicepress.shapes.tuck_box import SHEET, BoxSize, box_size

LID_PLAY = 2.0  # the lid is this much wider and longer: two walls, the tray's tabs, and some air
BASE, BOTTOM, RIGHT, TOP, LEFT = range(5)  # the panels of either net

_SHALLOWEST = 15.0
_GRIP = 12.0  # of the tray shows below the lid, to hold it by
_OVERLAP = 12.0  # the least that keeps a deep box's lid on
_TAB = 10.0
_NOTCH = (24.0, 16.0)  # its width at the rim, and at its floor


class Tray(NamedTuple):
    size: BoxSize  # of the tray's base, and the depth of the closed box
    sides: float  # the height of its left and right walls
    ends: float  # and of the other two
    lid: float  # the height of the lid's walls
    on_edge: bool  # the cards stand on a long edge, facing the ends; or else they lie flat

    @property
    def overlap(self) -> float:
        """Of the lid and the tray's lowest wall."""
        return self.lid + min(self.sides, self.ends) - self.size.depth


def tray_for(card: tuple[float, float], layers: int, margin: float) -> Tray | None:
    """The cards lie flat if the walls can be as high as the stack. Each net leaves `margin`."""
    width, height, stack = box_size(card, layers)
    room = SHEET[0] - 2 * margin, SHEET[1] - 2 * margin
    depth = max(stack, _SHALLOWEST)
    flat = _tallest(BoxSize(width, height, depth), room, on_edge=False)
    if min(flat.sides, flat.ends) == depth and flat.overlap >= min(_OVERLAP, depth / 2):
        return flat
    # A row of cards that is shorter than they are high would fall over.
    standing = _tallest(BoxSize(height, stack, width), room, on_edge=True)
    return standing if standing.overlap >= _OVERLAP and stack >= width / 2 else None


def _tallest(size: BoxSize, room: tuple[float, float], on_edge: bool) -> Tray:
    """Walls as high as the sheet allows, whichever way round it gives more."""
    width, height, depth = size

    def on_sheet(across: float, up: float) -> Tray:
        sides, ends = (across - width) / 2, (up - height) / 2
        lid = min(min(sides, ends) - LID_PLAY / 2, depth - min(_GRIP, depth / 3))
        return Tray(size, min(sides, depth), min(ends, depth), lid, on_edge)

    return max(on_sheet(*room), on_sheet(*room[::-1]), key=lambda tray: tray.overlap)


def tray_box(tray: Tray) -> Assembly:
    """Closed, with the top of the lid at z = 0 and the tray's base below it."""
    width, height, depth = tray.size
    # A thumb notch stops short of the lid's rim, so that the closed box has no hole.
    notch = 0 if tray.on_edge else min(tray.lid - 3, 0.6 * depth)
    under = Frame((width, 0, -depth), across=(-1, 0, 0))
    over = Frame((-LID_PLAY / 2, -LID_PLAY / 2, 0))
    nets = [
        _open_box("tray", "back", (width, height), (tray.ends, tray.sides), notch, under),
        _open_box("lid", "front", (width + LID_PLAY, height + LID_PLAY), (tray.lid,) * 2, 0, over),
    ]
    return assemble(nets, ["tray", "lid"])


def _open_box(
    name: str,
    label: str,
    base: tuple[float, float],
    walls: tuple[float, ...],
    notch: float,
    frame: Frame,
) -> Net:
    """`walls` are the heights of the ends and of the sides. The lower pair has the tabs."""
    floor = rectangle(*base)
    faces = [(label, floor)]
    for edge, (x, y) in enumerate(floor):
        wall = _wall(base[edge % 2], walls[edge % 2], notch * (edge % 2))
        faces.append(("side", turn(90 * edge).then(shift(x, y)).points(wall)))
    net = Net(name, hinged(name, faces, bend=90).panels, frame)
    for panel in (BOTTOM, TOP) if walls[0] < walls[1] else (RIGHT, LEFT):
        for edge in (0, len(net.panels[panel].points) - 2):
            net = net.with_tab(panel, edge, name, "inside", depth=min(_TAB, *walls), inset=3)
    return net


def _wall(length: float, height: float, notch: float) -> Polygon:
    """It hangs below the x axis. With a notch it is not convex, so no tab may land on it."""
    rim, floor, middle = _NOTCH[0] / 2, _NOTCH[1] / 2, length / 2
    cut = [(-rim, 0), (-floor, notch), (floor, notch), (rim, 0)] if notch else []
    dip = ((middle + x, y - height) for x, y in cut)
    return (0, 0), (0, -height), *dip, (length, -height), (length, 0)
