"""A square tube with two exits. Ramps toss a counter about, and a ridge parts it left or right.

Seen from the front, x runs to the right and y away. The tube is two like halves, each of two walls
and two wings. The wings are glued back to back outside the tube, where fingers can press them, and
their outline is a tree's. The inside is the same left and right, so it favours neither exit.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from dicepress.shapes.channel import Channel, folded_faces, opening
from dicepress.shapes.nets import Hinge, Net, Panel, hinged
from dicepress.shapes.plane import Point, Polygon, edges, rectangle, regular, slope, turn
from dicepress.shapes.seams import Assembly, assemble
from dicepress.shapes.space import UP, Frame

# Any change to the inside needs simulating again: see docs/branch-fairness.md.
WIDTH, DEPTH = 44.0, 42.0
# How far a ramp reaches out, and down. Larger small ramps favour the exit under the hand, and
# smaller ones the other exit.
BIG, SMALL = 21.0, 8.5
TOP_RAMP, BACK_RAMPS, FRONT_RAMPS, SIDE_RAMPS = 8.0, 41.0, 74.0, 107.0  # from the rim to each
PITCH = 90.0  # between the two ramps of a strip
RIDGE = 16.0, 25.0  # its base and its height
# With its wings, a half fits both papers at the widest bleed.
HEIGHT, WING = 246.0, 45.5

STEM = 8.0  # the part of a wing that runs from top to bottom
CROWN = 106.0  # the height at which the crown starts
BUSH, BUSH_RADIUS = (20.0, 27.0), 25.5  # on a wing, from the foot of the wall
RAIL = 180.0, 14.0  # its length, and the width of each side of its L
CUP_MOUTHS = 70, 90  # the least keeps the exits inside it, and the most is spanned by the rails
JOINTS = ("ramp", "ridge")

_PLAY = 0.5  # at each end of a ramp
_CARD = 0.25  # its thickness, and so the play at each side of the ridge
_CHEEK = 6.0, 18.0  # the height at which it reaches its full width, and its height
_CROWN = (STEM, CROWN), (30, 126), (37, 159), (35, 193), (25, 223), (STEM, HEIGHT)
_LOBE = 53.0  # the angle between a lobe and its chord: the top one then ends level
_TOUCHED = ("wall", "side", "ramp", "underside", "slope 1", "slope 2")


@cache
def tower_assembly() -> Assembly:
    front = _half()
    back = replace(front, frame=front.frame.turned(180))
    nets = [
        _ramps("top ramp", 0, BIG, 0, TOP_RAMP),
        _ramps("big ramps", 0, BIG, FRONT_RAMPS, PITCH),
        _ramps("big ramps", 180, BIG, BACK_RAMPS, PITCH),
        _ramps("small ramps", 90, SMALL, SIDE_RAMPS, PITCH),
        _ramps("small ramps", 270, SMALL, SIDE_RAMPS, PITCH),
        _ridge(),
        replace(front, number=1),
        replace(back, number=2),
        _rail(0),
        _rail(180),
    ]
    return assemble(nets, JOINTS)


def tower_channel() -> Channel:
    nets = tower_assembly().nets
    faces = [(k, face) for k, net in enumerate(nets) for face in folded_faces(net, *_TOUCHED)]
    ridge, front, back = (net for net in nets if net.name in ("ridge", "half"))
    exits = tuple(
        opening([*folded_faces(half, "side"), *folded_faces(ridge, f"slope {number}")], min)
        for number, half in ((1, back), (2, front))
    )
    return Channel(tuple(faces), opening((face for _, face in faces), max), exits)


def _facing_out(bearing: float, reach: float, left: float) -> Frame:
    """Upright, `reach` from the axis. A bearing of 0 is the front, and 90 the right."""
    return Frame((left, -reach, 0), up=UP).turned(bearing)


def _numbered(bearing: float) -> int:
    """The half that has the wall at this bearing."""
    return 1 if bearing < 180 else 2


def _half() -> Net:
    """The front wall, and the right side. Its left wing lies flat, and its right one turns out."""
    span = WIDTH + DEPTH
    faces = [("wall", rectangle(WIDTH, HEIGHT)), ("side", rectangle(DEPTH, HEIGHT, (WIDTH, 0)))]
    faces += [(label, tuple((span + x, y) for x, y in points)) for label, points in _wing()]
    faces += [(label, tuple((-x, y) for x, y in points[::-1])) for label, points in _wing()]
    wall, side, stem, *rest = hinged("half", faces, 0).panels
    side = replace(side, hinge=Hinge(0, 1, 90))
    stem = replace(stem, hinge=Hinge(1, 1, -90), glued=True)
    return Net("half", (wall, side, stem, *rest), _facing_out(0, DEPTH / 2, -WIDTH / 2))


def _wing() -> Iterator[tuple[str, Polygon]]:
    """In convex parts, with x from the wall outwards."""
    circle = regular(48, BUSH_RADIUS, BUSH, first=180)
    arc = [(x, y) for x, y in circle if x > STEM + 1 and y > RAIL[1]]
    top = STEM, BUSH[1] + math.sqrt(BUSH_RADIUS**2 - (BUSH[0] - STEM) ** 2)
    yield "stem", ((0, 0), (STEM, 0), top, _CROWN[0], _CROWN[-1], (0, HEIGHT))
    yield "bush", ((STEM, 0), (arc[0][0] - 11, 0), *arc, top)
    yield "crown", _CROWN
    for chord in edges(_CROWN)[:-1]:
        yield "lobe", _lobe(*chord)


def _lobe(start: Point, end: Point, steps: int = 14) -> Polygon:
    """A segment of a circle, to the right of its chord."""
    points = [start]
    across = math.dist(start, end) / math.sin(math.radians(_LOBE))  # the circle's diameter
    for k in range(1, steps):
        angle = _LOBE * k / steps
        reach = across * math.sin(math.radians(angle)), 0
        x, y = turn(slope(start, end) - _LOBE + angle).point(reach)
        points.append((start[0] + x, start[1] + y))
    return (*points, end)


def _ramps(name: str, bearing: float, reach: float, top: float, drop: float) -> Net:
    """A strip that starts `top` below the rim, with a ramp that starts `drop` below that.

    Its ends are rolled up on to its own printed side, so printed patches set the ramps' shape
    and spacing. If it starts at the rim, only its lower end is a ramp.
    """
    wall, away = (WIDTH, DEPTH) if bearing % 180 == 0 else (DEPTH, WIDTH)
    width, length, ramp = wall - 2 * _PLAY, drop + reach, reach * math.sqrt(2)

    def band(label: str, start: float, size: float, hinge: Hinge) -> Panel:
        return Panel(label, rectangle(width, size, (0, start)), hinge)

    panels = [
        Panel("strip", rectangle(width, length), glued=True),
        band("underside", -reach, reach, Hinge(0, 0, -90)),
        band("ramp", -reach - ramp, ramp, Hinge(1, 0, -135)),
    ]
    ends = [(2, 0)]
    if top:
        panels.append(band("ramp", length, ramp, Hinge(0, 2, -135)))
        panels.append(band("underside", length + ramp, reach, Hinge(3, 2, -135)))
        ends.insert(0, (4, 2))
    frame = _facing_out(bearing + 180, -away / 2, -width / 2).moved(UP, HEIGHT - top - length)
    net = Net(name, tuple(panels), frame, number=_numbered(bearing) if top else 0)
    for panel, edge in ends:
        net = net.with_tab(panel, edge, "ramp", "against", depth=TOP_RAMP, inset=2)
    return net


def _ridge() -> Net:
    """A prism between two cheeks. They are as wide as the tube, so it can only go in centred."""
    (base, height), length = RIDGE, DEPTH - 2 * _CARD
    side = math.hypot(base / 2, height)
    foot = 180 - math.degrees(math.atan2(height, base / 2))
    left, right = base / 2 - WIDTH / 2 + _CARD, base / 2 + WIDTH / 2 - _CARD
    full, top = _CHEEK
    cheek: Sequence[Point] = (
        *((0, 0), (base, 0)),
        *((right, full), (right, top), (left, top), (left, full)),
    )
    panels = (
        Panel("base", rectangle(base, length)),
        Panel("slope 2", rectangle(side, length, (base, 0)), Hinge(0, 1, foot)),
        Panel("slope 1", rectangle(side, length, (base + side, 0)), Hinge(1, 1, 360 - 2 * foot)),
        Panel("cheek", tuple((x, length + y) for x, y in cheek), Hinge(0, 2, 90), glued=True),
        Panel("cheek", tuple((x, -y) for x, y in cheek[::-1]), Hinge(0, 0, 90), glued=True),
    )
    face_down = Frame((-base / 2, length / 2, 0), up=(0, -1, 0))
    return Net("ridge", panels, face_down).with_tab(2, 1, "ridge", "inside", depth=12, inset=3)


def _rail(bearing: float) -> Net:
    """Its upright side tapers beyond the wings, where its blank back would show."""
    length, side = RAIL
    spare = (length - WIDTH) / 2 - WING
    upright = (0, 0), (length, 0), (length, 3), (length - spare, side), (spare, side), (0, 3)
    panels = (
        Panel("upright", upright, glued=True),
        Panel("foot", rectangle(length, side, (0, -side)), Hinge(0, 0, -90)),
    )
    frame = _facing_out(bearing, DEPTH / 2, -length / 2)
    return Net("rail", panels, frame, number=_numbered(bearing))
