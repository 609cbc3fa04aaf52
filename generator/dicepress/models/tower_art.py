"""The art for each piece of the tower, which makes it a small tree between two bushes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from dicepress.models.cutouts import Skin, hatching
from dicepress.models.foliage import Leaf, Woodland, grass, leaves, owl, vine, wreath
from dicepress.models.labels import line, name_on
from dicepress.models.paint import SPILL, background, dots, lines, oval, placed, tag
from dicepress.models.ticks import MARGIN, WIDE_MARGIN
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group, Item, Path, trace
from dicepress.shapes import tower
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import Box, Point, bounds, centre_of, rectangle, regular, scale
from dicepress.shapes.tower import BUSH, BUSH_RADIUS, CROWN, DEPTH, HEIGHT, RAIL, WIDTH, WING

_SPAN = WIDTH + DEPTH
_BUSHES = (-BUSH[0], BUSH[1]), (_SPAN + BUSH[0], BUSH[1])
_NAME_SIZE = 9
_FRUIT = (
    *((-27, 150), (-12, 186), (-20, 214), (-10, 128), (6, 228), (5, 152), (37, 132), (36, 186)),
    *((56, 218), (76, 190), (55, 166), (101, 214), (112, 176), (98, 150), (108, 131)),
)


def ladybird_places(half: Net) -> tuple[Point, Point]:
    """Where a dent shows the top of each strip of ramps on the blank side."""
    big = tower.FRONT_RAMPS if half.number == 1 else tower.BACK_RAMPS
    return (WIDTH / 2, HEIGHT - big), (WIDTH + DEPTH / 2, HEIGHT - tower.SIDE_RAMPS)


@dataclass(frozen=True)
class TowerArt(Woodland):
    title: str

    def skin(self, net: Net) -> Skin:
        """A piece is named only where the name will be hidden."""
        match net.name:
            case "half":
                return self._half(net)
            case "rail":
                return self._rail()
            case "ridge":
                return self._ridge(net)
        return self._ramps(net)

    def ladybirds(self, half: Net) -> Group:
        red = self.loader.swatch("accent").strong
        legs = [((-5.2, y + y / 2), (5.2, -y - y / 2)) for y in (-2.2, 0, 2.2)]
        feelers = [((0, 4), (x, 7)) for x in (-2, 2)]
        insect = (
            Path(oval((0, 0.6), 7.6), self.cream, self.green.dark, 0.35),
            lines([*legs, *feelers], BLACK, 0.35),
            Path(oval((0, 3.7), 2.2, 1.8), BLACK),
            Path(oval((0, 0), 3.8, 4.1), red, BLACK, 0.25, vital=True),
            dots(regular(4, 2.5, first=45), 0.75, BLACK),
            dots([(0, 0)], 0.8, WHITE, BLACK),  # where the pen goes
        )
        places = zip(ladybird_places(half), (-25, 40), strict=True)
        return Group(tuple(placed(Group(insect), at, angle) for at, angle in places))

    def _half(self, net: Net) -> Skin:
        front, middle = net.number == 1, WIDTH / 2
        numbers = (1, 2) if front else (2, 1)
        lettering = [
            item
            for number, at in zip(numbers, _BUSHES, strict=True)
            for item in self.roundel(number, (at[0] + math.copysign(1, at[0]), at[1] + 3), 27)
        ]
        if front:
            bird = Group((owl(self.loader, self.wood),), scale(0.88))
            home: Item = placed(bird, (middle, 73))
            lettering += self.sign(self.title, (middle, 35), 36, 21)
        else:
            home = placed(self._door(), (middle, RAIL[1]))
        art = Group((placed(self._tree, (-WING - SPILL, -SPILL)), home, self.ladybirds(net)))
        under_rail = rectangle(WIDTH + WING, RAIL[1] - 1, (-WING, 0))
        name = self._name("tower_half", (middle - 14, RAIL[1] / 2), 40, first=front)
        notes = hatching(under_rail), name
        return Skin(art, BLACK, lettering=tuple(lettering), notes=notes, margin=WIDE_MARGIN)

    @cached_property
    def _tree(self) -> Drawing:
        """All that the halves share, as one drawing, so that a PDF holds it once."""
        green, sun = self.green, self.loader.swatch("sun")
        shade = green.light if self.low_ink else green.dark
        left, right = -WING - SPILL, _SPAN + WING + SPILL
        canopy = (
            rectangle(right - left, HEIGHT - CROWN, (left, CROWN + SPILL)),
            rectangle(-tower.STEM - left, 30, (left, CROWN - SPILL)),
            rectangle(-tower.STEM - left, 30, (_SPAN + tower.STEM, CROWN - SPILL)),
        )
        items = (
            placed(self.slab, (left, -SPILL)),
            vine((WIDTH + DEPTH / 2, 10), 66, green),
            *grass(WIDTH, _SPAN, 0, green),
            Path(trace(*canopy), shade),
            *self._foliage(left, right),
            dots(_FRUIT, 3.6, sun.strong, green.dark),
            dots(((x - 1.1, y + 1.2) for x, y in _FRUIT), 0.8, WHITE),
            *(placed(self._bush(), at) for at in _BUSHES),
        )
        shifted = placed(Group(items), (-left, SPILL))
        return Drawing(right - left, HEIGHT + 2 * SPILL, (shifted,))

    def _foliage(self, left: float, right: float) -> Iterator[Item]:
        """Rows of leaves that hang over one another, like tiles."""
        green, random = self.green, Random(3).random
        for row, level in enumerate(range(round(CROWN) + 13, round(HEIGHT) + 24, 11)):
            tiles = [
                Leaf((x + 3 * random(), level + 4 * random()), 244 + 52 * random(), 20)
                for x in range(round(left) + 5 * (row % 2), round(right), 10)
            ]
            fills = [green.ground, green.light, green.ground]
            for k, fill in enumerate(fills[row % 3 :] + fills[: row % 3]):
                yield leaves(tiles[k::3], fill, green.dark)

    def _bush(self) -> Group:
        green = self.green
        ground = oval((0, 0), BUSH_RADIUS), trace(rectangle(42, BUSH[1], (-21, -BUSH[1])))
        return Group(
            (
                *(Path(shape, green.light if self.low_ink else green.dark) for shape in ground),
                leaves(wreath(BUSH_RADIUS - 10, 16, 14, 25), green.ground, green.dark),
                leaves(wreath(BUSH_RADIUS - 15, 13, 13, -20), green.light, green.dark),
            )
        )

    def _door(self) -> Group:
        """A little door and a round window, from the middle of the doorstep."""
        wood, paint = self.wood, self.loader.swatch("sea")
        glow = self.loader.swatch("sun").strong

        def arch(half: float) -> tuple[Point, ...]:
            return ((half, -1), *regular(32, half, (0, 27))[:17], (-half, -1))

        planks = [((x, -1), (x, 27 + math.sqrt(13**2 - x**2))) for x in (-6.5, 0, 6.5)]
        return Group(
            (
                Path(trace(arch(16)), wood.light, wood.dark, 0.6),
                Path(trace(arch(13)), paint.fill, wood.dark, 0.6),
                lines(planks, paint.line, 0.45),
                dots([(9.5, 18)], 1.7, glow, wood.dark),
                Path(oval((0, 62), 10.5), wood.light, wood.dark, 0.6),
                Path(oval((0, 62), 8), glow, wood.dark, 0.6),
                lines([((-8, 62), (8, 62)), ((0, 54), (0, 70))], wood.dark, 1),
            )
        )

    def _rail(self) -> Skin:
        (length, side), green = RAIL, self.green
        daisies = [(length * (k + 0.5) / 9, -side / 2 + 2 * (-1) ** k) for k in range(9) if k != 4]
        big = Group((self.daisies([(0, 0)]),), scale(1.55))  # it marks the middle
        art = (
            background(Box(0, -side, length, side), green.ground),
            Group(tuple(grass(-SPILL, length + SPILL, 0, green)), scale(1, side / 25)),
            self.daisies(daisies),
            placed(big, (length / 2, -side / 2)),
        )
        return Skin(Group(art), BLACK, margin=MARGIN)

    def _ridge(self, net: Net) -> Skin:
        cheeks = [bounds(panel.points) for panel in net.panels if panel.glued]
        patches = (
            rectangle(box.width + 2, box.height, (box.left - 1, box.bottom)) for box in cheeks
        )
        notes = [hatching(patch) for patch in patches]
        notes += [self._name("tower_cheek", box.centre, box.width - 4) for box in cheeks]
        ground = background(bounds(net.outline()), self.wood.ground)
        return Skin(ground, BLACK, notes=tuple(notes), numbered=False)

    def _ramps(self, net: Net) -> Skin:
        """Once rolled, a strip shows little but its blank side, so it needs no art."""
        x, y = centre_of(net.panels[0].points)
        key, room = (
            f"tower_label_{net.name.replace(' ', '_')}",
            bounds(net.panels[0].points).width - 4,
        )
        if not net.number:
            return Skin(Group(()), BLACK, notes=(self._name(key, (x, y - 4), room),))
        arrow = Path(trace(((x - 3, y + 3), (x + 3, y + 3), (x, y + 8))), BLACK)
        words = line(self.loader, "tower_this_way_up", (x, y), "label", _NAME_SIZE, room)
        name = self._name(key, (x, y - 6), room)
        return Skin(Group(()), BLACK, notes=(arrow, words, name))

    def _name(self, key: str, at: Point, room: float, **context: object) -> Group:
        name = name_on(self.loader, key, _NAME_SIZE, room, **context)
        return placed(tag(self.loader, *name, WHITE, BLACK), at)
