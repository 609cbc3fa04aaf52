"""The 3D objects in a picture of a model: flat pieces of card, and transparent vessels."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dicepress.models.paint import lines, oval
from dicepress.press.colours import mixed
from dicepress.press.drawing import BLACK, WHITE, Group, Item, Path, trace
from dicepress.shapes.nets import Net, Tab
from dicepress.shapes.plane import Polygon, bounds, centre_of, edges, regular
from dicepress.shapes.projection import Camera, Silhouette, hull
from dicepress.shapes.space import UP, Frame, Vector, cross, dot, unit

_EDGE_ON = 1e-3
_TURNING = 0.1  # a curved strip that faces the viewer less than this is turning out of sight
_THICKNESS = 0.01  # depth bias between two layers in one plane
_FAR = 200.0  # from the middle of any face to beyond its edge
_LIGHT = unit((-0.25, 0.35, 0.9))  # from the viewer's left, above and in front


class Pen(NamedTuple):
    colour: str
    width: float  # in the model's millimetres
    shadow: float  # how dark a face is when turned from the light
    low_ink: bool


@dataclass(frozen=True, slots=True)
class Card:
    points: Polygon
    frame: Frame
    fill: str = WHITE
    back: str = WHITE
    art: Item | None = None
    holes: tuple[Polygon, ...] = ()
    layer: int = 0  # 1 lies on the printed side of a card in the same plane, and -1 behind it
    smooth: tuple[int, ...] = ()  # edges that are part of a curve, and get no line
    weight: float = 1  # multiplies the line width
    convex: bool = True
    vital: bool = False  # its colour means something, so low ink keeps it

    @property
    def centre(self) -> Vector:
        return self.frame.point(centre_of(self.points))

    def silhouette(self, camera: Camera) -> Silhouette | None:
        facing = camera.facing(self.frame)
        if abs(facing) < _EDGE_ON:
            return None
        a, b, c = camera.depths(self.frame)
        nearer = self.layer * math.copysign(_THICKNESS, facing)
        outline = camera.matrix(self.frame).points(self.points)
        return Silhouette(outline if self.convex else hull(outline), ((a, b, c + nearer),))

    def draw(self, camera: Camera, pen: Pen) -> Iterator[Item]:
        matrix, front = camera.matrix(self.frame), camera.facing(self.frame) > 0
        outline, holes = matrix.points(self.points), tuple(map(matrix.points, self.holes))
        shape = trace(outline, *holes)
        normal = self.frame.normal
        seen = (dot(normal, camera.right), dot(normal, camera.up), dot(normal, camera.towards))
        shadow = pen.shadow * (1 - dot(seen, _LIGHT) * (1 if front else -1))
        if self.art and front:
            window = Path(trace(self.points, *self.holes), even_odd=True)
            yield Group((self.art,), matrix, window)
            yield Path(shape, BLACK, even_odd=True, opacity=round(shadow, 2))
        else:
            fill = mixed(self.fill if front else self.back, BLACK, shadow)
            plain = Path(shape, fill, fill if self.smooth else None, pen.width / 3, even_odd=True)
            if self.vital:
                yield replace(plain, vital=True)
            elif pen.low_ink:  # low ink pales only large areas, and would leave small faces darker
                yield Group((Path(oval(centre_of(outline), _FAR), fill),), clip=plain)
            else:
                yield plain
        sides = [side for k, side in enumerate(edges(outline)) if k not in self.smooth]
        if self.smooth and abs(seen[2]) < _TURNING:
            sides.append(max(edges(outline)[1::2], key=lambda side: side[0][0] * seen[0]))
        rims = trace(*sides, closed=False) if self.smooth else shape
        yield Path(rims, None, pen.colour, pen.width * self.weight, rounded=True)


@dataclass(frozen=True, slots=True)
class Vessel:
    """A transparent cup or sphere: a profile revolved about the vertical axis of its mouth."""

    mouth: Frame
    profile: Polygon  # (radius, height above the mouth), from the bottom up
    tint: str
    rim: str
    gores: int = 0  # none for a moulded cup
    contents: tuple[Card, ...] = ()

    def silhouette(self, camera: Camera) -> Silhouette:
        upright = Frame(
            self.mouth.origin, camera.right, cross(cross(camera.right, UP), camera.right)
        )
        outline = hull(point for ring in self._rings(camera) for point in ring)
        return Silhouette(outline, (camera.depths(upright), camera.depths(self.mouth)))

    def draw(self, camera: Camera, pen: Pen) -> Iterator[Item]:
        rings = self._rings(camera)
        outline = hull(point for ring in rings for point in ring)
        yield Path(trace(outline), WHITE, opacity=0.45)
        yield Path(trace(rings[0]), self.tint, self.rim, pen.width / 2, opacity=0.45)
        for card in self.contents:
            yield from card.draw(camera, pen._replace(width=pen.width * 0.7))
        yield Path(trace(outline), self.tint, opacity=0.3)
        if self.gores:
            yield lines(zip(*rings, strict=True), self.rim, pen.width / 2, opacity=0.5)
        box = bounds(outline)
        glint = box.left + 0.22 * box.width, box.bottom + 0.56 * box.height
        yield Path(oval(glint, 0.035 * box.width, 0.11 * box.height), WHITE, opacity=0.85)
        yield Path(trace(outline, rings[-1]), None, self.rim, pen.width, rounded=True)

    def _rings(self, camera: Camera) -> list[Polygon]:
        sides = self.gores or 24
        corner = 1 / math.cos(math.pi / sides)
        return [
            camera.matrix(self.mouth.moved(UP, height)).points(
                regular(sides, radius * corner, first=180 / sides)
            )
            for radius, height in self.profile
        ]


def panel_cards(
    net: Net,
    frames: Sequence[Frame],
    fill: str = WHITE,
    back: str = WHITE,
    art: Item | None = None,
    weight: float = 1,
) -> list[Card]:
    """One for each area between creases."""
    return [
        Card(
            *(points, frames[k], fill, back, art, net.holes, 0, _smooth(net, k), weight),
            convex=points == net.panels[k].points,
        )
        for k, points in net.flats().items()
    ]


def tab_card(net: Net, tab: Tab, frames: Sequence[Frame], fill: str, share: float = 1) -> Card:
    layer = 1 if tab.glue == "behind" else -1
    return Card(tab.points, net.tab_frame(tab, frames, share), fill, fill, layer=layer, vital=True)


def best_seen(net: Net, camera: Camera) -> Vector:
    """The middle of the panel that most nearly faces the viewer."""
    cards = panel_cards(net, net.frames())
    return max(cards, key=lambda card: round(camera.facing(card.frame), 6)).centre


def _smooth(net: Net, index: int) -> tuple[int, ...]:
    """In a curved strip, the edges that this panel shares with its neighbours."""
    joins = ((1, index < len(net.panels) - 1), (3, index > 0))
    return tuple(edge for edge, joined in joins if joined and net.curved)
