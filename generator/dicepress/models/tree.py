"""The art for each piece of the forking tube, which makes it look like a tree."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from dicepress.models.cutouts import Skin
from dicepress.models.foliage import Leaf, Woodland, grass, leaves, owl, vine, wreath
from dicepress.models.labels import line, name_on
from dicepress.models.paint import SPILL, background, centred, dots, placed, tag
from dicepress.press.drawing import BLACK, Group, Item, Path, trace
from dicepress.shapes.nets import Net, beside
from dicepress.shapes.plane import Point, bounds, regular, slope, turn
from dicepress.shapes.tube import COLLAR, FOOT, SPHERE, TRUNK, Tube

_NAME_SIZE = 8
_NAME_ROOMS = {"base": 56, "flange": 20, "funnel": 20, "saddle": 20, "trunk": 20, "foot": 20}
_RIM = (SPHERE.mouth + COLLAR / 2) / 2  # the middle of a ring's band


@dataclass(frozen=True)
class Tree(Woodland):
    tube: Tube
    title: str

    @property
    def front(self) -> int:
        """The corner that faces the viewer: between two branches, and far from the side tabs."""
        return self.tube.sides // self.tube.exits * (self.tube.exits // 2)

    def skin(self, net: Net) -> Skin:
        """Each method below returns a skin, and the position and angle for the piece's name."""
        methods: dict[str, Callable[[Net], tuple[Skin, Point, float]]] = {
            "funnel": self._funnel,
            "trunk": self._trunk,
            "roof": self._roof,
            "trough": self._trough,
            "saddle": self._saddle,
            "foot": self._foot,
            "base": self._base,
            "flange": self._flange,
            "ring": self._ring,
        }
        skin, at, angle = methods[net.name](net)
        ground = None if net.name == "base" else skin.ground
        room = _NAME_ROOMS.get(net.name, 26)
        name = name_on(self.loader, f"tube_{net.name}", _NAME_SIZE, room, **place_of(net))
        label = tag(self.loader, *name, ground, skin.ink)
        return replace(skin, notes=(placed(label, at, angle),))

    def _on_bark(self, net: Net, *art: Item, lettering: tuple[Item, ...] = ()) -> Skin:
        box = bounds(net.outline())
        slab = placed(self.slab, (box.left - SPILL / 2, box.bottom - SPILL / 2))
        return Skin(Group((slab, *art)), self.wood.on, self.wood.ground, lettering)

    def _on_grass(self, net: Net, *art: Item) -> Skin:
        ground = background(bounds(net.outline()), self.green.ground)
        return Skin(Group((ground, *art)), BLACK, self.green.ground)

    def _funnel(self, net: Net) -> tuple[Skin, Point, float]:
        """The crown: rows of leaves that overlap like tiles, and fruit among them."""
        green, rows = self.green, []
        fruit: list[Point] = []
        for row, share in enumerate((0.98, 0.78, 0.58, 0.38, 0.18, -0.04)):
            tiles: list[Leaf] = []
            for index, panel in enumerate(net.panels):
                low_left, low_right, high_right, high_left = panel.points
                left, right = _lerp(low_left, high_left, share), _lerp(low_right, high_right, share)
                count = round(math.dist(left, right) / 10)
                outwards = slope(left, right) + 90
                for k in range(count):
                    stalk = _lerp(left, right, (k + 0.25 + row % 2 / 2) / count)
                    tiles.append(Leaf(stalk, outwards + 16 * math.sin(2.4 * k + index + row), 19))
                if row in (1, 3):
                    fruit.append(_lerp(left, right, 0.72 if (index + row // 2) % 2 else 0.25))
            fills = (green.ground, green.light) if row % 2 else (green.light, green.ground)
            rows += [leaves(tiles[k::2], fill, green.dark) for k, fill in enumerate(fills)]
        ground = background(bounds(net.outline()), green.light if self.low_ink else green.dark)
        apples = dots(fruit, 3.1, self.loader.swatch("accent").strong, green.dark)
        skin = Skin(Group((ground, *rows, apples)), BLACK, green.ground)
        start, end = net.panels[-1].points[:2]
        return skin, _inside(net, -1, 14), slope(start, end)

    def _trunk(self, net: Net) -> tuple[Skin, Point, float]:
        x, y = net.panels[self.front].points[0]
        hollow = placed(owl(self.loader, self.wood), (x, y + TRUNK / 2))
        return self._on_bark(net, hollow), _inside(net, -1, 14), 0

    def _roof(self, net: Net) -> tuple[Skin, Point, float]:
        box = bounds(point for panel in net.panels for point in panel.points)
        x = box.centre[0]
        diameter = min(54, box.width - 20)
        badge = self.roundel(net.number, (x, box.bottom + 26 + diameter / 2), diameter)
        root = box.bottom + 22 + diameter
        asides = (-27, 0, 27) if box.width > 85 else (-13, 13)
        vines = [
            vine((x + aside, root - 8), box.top - root - 38 - abs(aside) / 3, self.green)
            for aside in asides
        ]
        return self._on_bark(net, *vines, lettering=badge), _above(net, len(net.panels) // 2, 12), 0

    def _trough(self, net: Net) -> tuple[Skin, Point, float]:
        """Its outer faces are what shows from the side, so they repeat the number."""
        diameter = min(24, net.length(0, 0) - 5)
        badges = [self.roundel(net.number, _above(net, k, 28), diameter) for k in (0, -1)]
        skin = self._on_bark(net, lettering=(*badges[0], *badges[1]))
        return skin, _above(net, len(net.panels) // 2, 12), 0

    def _saddle(self, net: Net) -> tuple[Skin, Point, float]:
        return self._on_bark(net), _inside(net, -1, 14), 0

    def _foot(self, net: Net) -> tuple[Skin, Point, float]:
        x, floor = net.panels[self.front].points[0]
        box, level = bounds(net.outline()), floor + 0.66 * FOOT
        blades = grass(box.left - SPILL, box.right + SPILL, floor, self.green)
        skin = self._on_bark(net, *blades, lettering=self.sign(self.title, (x, level), 50, 26))
        return skin, _inside(net, -1, 36), 0

    def _base(self, net: Net) -> tuple[Skin, Point, float]:
        green = self.green
        # Dotted, because a solid line is a cut.
        place = Path(trace(self.tube.section()), self.cream, green.dark, 0.7, (0, 1.4), True)
        if net.frame.normal[2] < 0:  # it faces the table, so it needs no ink
            return Skin(place, BLACK), (0, 0), 0
        skin = self._on_grass(
            net,
            placed(leaves(wreath(66, 8, 14, 60), green.light, green.dark), (0, 0), 4),
            placed(leaves(wreath(58, 8, 12, 240), green.light, green.dark), (0, 0), 38),
            self.daisies([*regular(8, 52, first=10), *regular(8, 71, first=32.5)]),
            place,
        )
        words = line(self.loader, "tube_stands_here", (0, -4), "label", _NAME_SIZE, 56)
        return replace(skin, lettering=(words,)), (0, 3), 0

    def _flange(self, net: Net) -> tuple[Skin, Point, float]:
        round_it = wreath(COLLAR / 2 - 4.5, 24, 10, 90)
        clear_of_name = (leaf for leaf in round_it if not 335 < leaf.heading < 370)
        garland = leaves(clear_of_name, self.green.light, self.green.dark)
        return self._on_grass(net, garland), (0, 4 - COLLAR / 2), 0

    def _ring(self, net: Net) -> tuple[Skin, Point, float]:
        gold = self.loader.swatch("gold")
        number = centred(str(net.number), (0, -_RIM), "display", 24, gold.on)
        numbers = tuple(Group((number,), turn(angle)) for angle in (90, 180, 270))
        skin = Skin(background(bounds(net.outline()), gold.fill), gold.on, None, numbers)
        return skin, (0, -_RIM), 0


def place_of(net: Net) -> dict[str, object]:
    """What tells a piece from others of its name. A base or a ring has two layers."""
    return {"number": net.number, "top": net.frame.normal[2] > 0}


def _lerp(start: Point, end: Point, share: float) -> Point:
    return beside(start, end, share * math.dist(start, end), 0)


def _inside(net: Net, panel: int, height: float) -> Point:
    """The point `height` from the middle of a panel's bottom edge, perpendicular to it."""
    start, end = net.panels[panel].points[:2]
    return beside(start, end, math.dist(start, end) / 2, height)


def _above(net: Net, panel: int, height: float) -> Point:
    """Straight up the page from the middle of a panel's bottom edge."""
    x, y = _inside(net, panel, 0)
    return x, y + height
