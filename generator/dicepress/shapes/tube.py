"""A forking tube on a pedestal: one funnel on top, and 2 to 6 identical branches below.

Each branch is the trunk's polygon, sliding outwards as it falls, and cut off where it meets its
neighbours. So turning the solid from one branch to the next maps it on to itself.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from dicepress.errors import InputError
from dicepress.shapes.channel import Channel, folded_faces, opening
from dicepress.shapes.nets import Net, Panel, unfolded
from dicepress.shapes.plane import Point, Polygon, disc, regular
from dicepress.shapes.seams import Assembly, assemble
from dicepress.shapes.space import (
    TOLERANCE,
    UP,
    Frame,
    Vector,
    middle,
    minus,
    normal_of,
    rotated,
    unit,
)
from dicepress.shapes.sphere import Sphere, octagon

BORE = 60.0  # across the flats
SLOPE = 30.0  # of the branches and the funnel, from the vertical
FOOT = 110.0  # the height of the foot, and of the exits
TRUNK = 80.0
FLARE = 25.0  # how far the funnel reaches beyond the trunk
BASE = 160.0  # across the flats
SPHERE = Sphere(radius=5 * BORE / 6, mouth=0.6 * BORE)
COLLAR = 2 * (SPHERE.mouth + 10)  # the diameter of a flange or a ring
BALLAST = 100  # grams in the foot
CLIPS = 3  # paper clips that hold a ring under its flange
JOINTS = ("side", "long", "flange", "mitre", "trunk", "funnel", "saddle", "base", "foot")

_TOUCHED = ("funnel", "trunk", "roof", "trough")
_SIDES = {2: 6, 3: 6, 4: 8, 5: 10, 6: 6}  # of the tube, by exits
_FALL = 1 / math.tan(math.radians(SLOPE))  # a branch's drop for each millimetre outwards
_LAYER = 0.4  # between sheets of card that lie on each other
_LONG_INSET = 25.0
_POINTED_INSET = 0.4  # of the edge, for tabs that end in sharp corners
_BOTTOM, _RIGHT, _TOP = 0, 1, 2  # a face's edges; any further top edges follow, then the left


@dataclass(frozen=True, slots=True)
class Tube:
    exits: int

    def __post_init__(self) -> None:
        if self.exits not in _SIDES:
            raise InputError(
                f"a tube cannot have {self.exits} exits. Choose {min(_SIDES)} to {max(_SIDES)}."
            )

    @property
    def sides(self) -> int:
        return _SIDES[self.exits]

    @property
    def radius(self) -> float:
        """From the axis to a corner of the trunk."""
        return BORE / 2 / math.cos(math.pi / self.sides)

    @property
    def spread(self) -> float:
        """From the axis to the centre of an exit: enough for the spheres to hang clear."""
        apart = (SPHERE.reach + 2.5) / math.sin(math.pi / self.exits)
        return max(self.radius + SPHERE.reach + 5, apart)

    @property
    def fork(self) -> float:
        return FOOT + self.spread * _FALL

    @property
    def height(self) -> float:
        return self.fork + TRUNK + FLARE * _FALL

    def section(self, across: float = BORE) -> Polygon:
        return regular(self.sides, self.radius * across / BORE, first=-180 / self.exits)

    def bearing(self, number: int) -> float:
        """Which way a branch runs. The numbers rise clockwise from above."""
        return -360 * (number - 1) / self.exits

    def exit(self, number: int) -> Frame:
        """The level plane of an exit, from its centre."""
        return Frame((self.spread, 0, FOOT)).turned(self.bearing(number))


@cache
def tube_assembly(tube: Tube) -> Assembly:
    nets = [_funnel(tube), _trunk(tube), _saddle(tube), _foot(tube), *_bases(tube)]
    branch = [*_roof_and_trough(tube), *_collars(tube)]
    for number in range(1, tube.exits + 1):
        turn = tube.bearing(number)
        nets += [replace(net, frame=net.frame.turned(turn), number=number) for net in branch]
    return assemble(nets, JOINTS)


def tube_channel(tube: Tube) -> Channel:
    nets = tube_assembly(tube).nets
    walls = [(k, net) for k, net in enumerate(nets) if net.name in _TOUCHED]
    faces = tuple((k, face) for k, net in walls for face in folded_faces(net))
    exits = tuple(
        opening((face for k, face in faces if nets[k].number == number), min)
        for number in range(1, tube.exits + 1)
    )
    return Channel(faces, opening((face for _, face in faces), max), exits)


def _roof_and_trough(tube: Tube) -> tuple[Net, Net]:
    section = tube.section()
    walls = [(section[k - 1], section[k]) for k in range(tube.sides)]

    def heading(wall: tuple[Point, Point]) -> float:
        """From -90, where the roof begins, to 270, where the trough ends."""
        (x1, y1), (x2, y2) = wall
        return 270 - (270 - round(math.degrees(math.atan2(y1 + y2, x1 + x2)))) % 360

    walls.sort(key=heading)
    roof = _branch_strip(tube, "roof", [wall for wall in walls if heading(wall) < 90])
    trough = _branch_strip(tube, "trough", [wall for wall in walls if heading(wall) >= 90])
    left = len(trough.panels[0].points) - 1
    for panel, edge in ((0, left), (len(trough.panels) - 1, _RIGHT)):
        trough = trough.with_tab(panel, edge, "long", "behind", inset=_LONG_INSET)
    return roof, trough


def _branch_strip(tube: Tube, name: str, walls: Sequence[tuple[Point, Point]]) -> Net:
    faces = [_branch_face(tube, *wall) for wall in walls]
    net = unfolded(name, faces, up=unit((-1, 0, _FALL)))
    for panel, face in enumerate(faces):
        net = net.with_tab(panel, _BOTTOM, "flange", "behind")
        for edge in range(_TOP, len(face) - 1):
            _, y, z = middle(face[edge : edge + 2])
            if z > tube.fork - TOLERANCE:
                net = net.with_tab(panel, edge, "trunk", "behind")
            elif y > 0:
                inset = _POINTED_INSET * net.length(panel, edge)
                net = net.with_tab(panel, edge, "mitre", "behind", inset=inset)
    return net


def _branch_face(tube: Tube, left: Point, right: Point) -> list[Vector]:
    def slid(point: Point, by: float) -> Vector:
        return point[0] + by, point[1], tube.fork - by * _FALL

    def start(point: Point) -> Vector:
        """Where the line of this corner leaves the neighbouring branch."""
        x, y = point
        return slid(point, max(0, abs(y) / math.tan(math.pi / tube.exits) - x))

    faces_the_axis = left[0] < 0 and abs(left[1] + right[1]) < TOLERANCE
    top = (right, (-BORE / 2, 0), left) if faces_the_axis else (right, left)
    return [slid(left, tube.spread), slid(right, tube.spread), *map(start, top)]


def _collars(tube: Tube) -> list[Net]:
    """The flange, and the two layers of the ring that hangs back to back below it."""
    level = tube.exit(1)
    upper = level.moved(UP, -_LAYER)
    lower = level.moved(UP, -2 * _LAYER)._replace(up=(0, -1, 0))
    mouth = octagon(SPHERE.mouth)
    layers = (("flange", level, tube.section()), ("ring", upper, mouth), ("ring", lower, mouth))
    return [
        Net(name, (Panel(name, disc(COLLAR), glued=frame is lower),), frame, holes=(hole,))
        for name, frame, hole in layers
    ]


def _trunk(tube: Tube) -> Net:
    net = _sleeve(tube, "trunk", tube.fork, lambda corner: TRUNK)
    return _tabs_along(net, _TOP, "funnel")


def _foot(tube: Tube) -> Net:
    net = _sleeve(tube, "foot", 0, lambda corner: FOOT)
    return _tabs_along(_tabs_along(net, _TOP, "foot"), _BOTTOM, "base")


def _saddle(tube: Tube) -> Net:
    def height(corner: Point) -> float:
        """Up to the trough above: the one whose bearing is nearest."""
        angle = math.remainder(math.atan2(corner[1], corner[0]), math.tau / tube.exits)
        return (tube.spread - 2 * tube.radius * math.cos(angle)) * _FALL

    net = _sleeve(tube, "saddle", FOOT, height, inset=_LONG_INSET)
    for panel in range(tube.sides):
        inset = _POINTED_INSET * net.length(panel, _TOP)
        net = net.with_tab(panel, _TOP, "saddle", "against", inset=inset)
    return net


def _sleeve(
    tube: Tube, name: str, floor: float, height: Callable[[Point], float], inset: float = 8
) -> Net:
    bottom = [(x, y, floor) for x, y in tube.section()]
    top = [(x, y, floor + height((x, y))) for x, y in tube.section()]
    net = unfolded(name, _walls_between(bottom, top), UP)
    return net.with_tab(tube.sides - 1, _RIGHT, "side", "behind", inset=inset)


def _funnel(tube: Tube) -> Net:
    bottom = [(x, y, tube.fork + TRUNK) for x, y in tube.section()]
    top = [(x, y, tube.height) for x, y in tube.section(BORE + 2 * FLARE)]
    faces = _walls_between(bottom, top)
    uphill = unit(minus(middle(top[:2]), middle(bottom[:2])))
    fan = 2 * math.degrees(
        math.atan(math.tan(math.pi / tube.sides) * math.sin(math.radians(SLOPE)))
    )
    up = rotated(uphill, normal_of(faces[0]), -fan * (tube.sides - 1) / 2)  # levels the fan
    net = unfolded("funnel", faces, up)
    return net.with_tab(tube.sides - 1, _RIGHT, "side", "behind")


def _bases(tube: Tube) -> list[Net]:
    top = Panel("base", tube.section(BASE))
    underneath = Frame((0, 0, -_LAYER), up=(0, -1, 0))
    bottom = replace(top, glued=True)
    return [Net("base", (top,), number=1), Net("base", (bottom,), underneath, number=2)]


def _walls_between(bottom: Sequence[Vector], top: Sequence[Vector]) -> list[list[Vector]]:
    following = [(k, (k + 1) % len(bottom)) for k in range(len(bottom))]
    return [[bottom[k], bottom[j], top[j], top[k]] for k, j in following]


def _tabs_along(net: Net, edge: int, joint: str) -> Net:
    for panel in range(len(net.panels)):
        net = net.with_tab(panel, edge, joint, "behind")
    return net
