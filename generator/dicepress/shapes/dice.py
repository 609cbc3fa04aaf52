"""Dice with 4, 6, 8, 10, 12 or 20 sides: each solid, its net, and the order in which it closes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, TypeAlias

from dicepress.shapes.nets import Hinge, Net, Tab, beside, unfolded
from dicepress.shapes.plane import Point, Polygon, regular, slope
from dicepress.shapes.seams import Assembly, assemble
from dicepress.shapes.space import (
    ORIGIN,
    TOLERANCE,
    Vector,
    angle_about,
    dot,
    middle,
    minus,
    normal_of,
    plus,
    unit,
)

Face: TypeAlias = tuple[Vector, ...]
# The face on which another is hinged, and by which edge, counting from that face's own hinge.
_Link: TypeAlias = tuple[int, int]


class Sizes(NamedTuple):
    """Of a die's height as it lies on the table."""

    least: int  # any smaller, and its tabs are under 4 mm deep
    usual: int
    most: int  # any larger, and its net does not fit 190 x 259


SIZES = {
    4: Sizes(16, 32, 80),
    6: Sizes(16, 25, 50),
    8: Sizes(16, 28, 50),
    10: Sizes(22, 32, 50),
    12: Sizes(28, 40, 60),
    20: Sizes(28, 40, 60),
}
LID = "lid"  # the step that closes the last face
_TAB = 7.0  # deep, where its edge is long enough
_TAB_TOP = 0.2  # the least share of its edge that is left between a tab's sloping ends
_NOTCH = 5.0  # degrees of waste beside a tab in a notch, for the scissors

# After the first face, those that each step folds into place.
_STEPS: dict[int, dict[str, list[_Link]]] = {
    4: {"first": [(0, 0), (0, 1)], LID: [(0, 2)]},
    6: {"first": [(0, 0), (1, 2), (2, 2)], "second": [(2, 1)], LID: [(2, 3)]},
    8: {"first": [(0, 0), (1, 1), (2, 1)], "second": [(2, 2), (4, 1), (4, 2)], LID: [(6, 1)]},
    10: {
        "first": [(0, 0), (1, 1), (2, 1), (3, 1)],
        "second": [(2, 2), (5, 2), (5, 3), (6, 3)],
        LID: [(7, 1)],
    },
    12: {
        "first": [(0, k) for k in range(5)],
        "second": [(1, 2), (6, 3), (7, 1), (7, 4), (7, 2)],
        LID: [(7, 3)],
    },
    20: {
        "first": [(k, 1 + k % 2) for k in range(9)],
        "second": [(k, 2) for k in (0, 2, 4, 6, 8)] + [(k, 1) for k in (1, 3, 5, 7)],
        LID: [(9, 1)],
    },
}


def die(labels: Sequence[str], size: float) -> Assembly:
    """A face for each label. The first lies opposite the last, and so on inwards.

    A tab belongs to the earlier of the faces that it joins, so the last face has none.
    """
    links = [link for step in _STEPS[len(labels)].values() for link in step]
    faces = _in_order(_solid(len(labels)), links)
    k = size / max(dot(minus(faces[0][0], p), normal_of(faces[0])) for face in faces for p in face)
    faces = [tuple(plus(ORIGIN, corner, k) for corner in face) for face in faces]
    up = unit(minus(faces[0][1], faces[0][0]))
    net = unfolded("die", faces, up, [parent for parent, _ in links])
    named = zip(net.panels, _opposed(faces), strict=True)
    net = replace(net, panels=tuple(replace(panel, label=labels[n]) for panel, n in named))
    return assemble([replace(net, tabs=tuple(_tabs(net, faces)))], list(_STEPS[len(labels)]))


def steps_of(sides: int) -> dict[str, range]:
    """The faces that each step folds into place. A step's tabs have its name as their joint."""
    steps, start, end = {}, 0, 1
    for key, links in _STEPS[sides].items():
        end += len(links)
        steps[key], start = range(start, end), end
    return steps


def label_numbers(net: Net) -> list[int]:
    """The place of each panel's label in the list that `die` was given."""
    return _opposed(faces_of(net))


def faces_of(net: Net) -> list[Face]:
    """The panels, folded. The die's centre is the origin."""
    return [f.points(panel.points) for f, panel in zip(net.frames(), net.panels, strict=True)]


def neighbours(faces: Sequence[Face]) -> list[list[int]]:
    """For each face, the one across each of its edges."""
    return [[_across(faces, face, edge)[0] for edge in range(len(face))] for face in faces]


def _corners(sides: int) -> list[Vector]:
    golden, signs = (1 + math.sqrt(5)) / 2, (1.0, -1.0)
    cube = [(x, y, z) for x, y, z in product(signs, repeat=3)]

    def cycled(a: float, b: float) -> list[Vector]:
        pairs = dict.fromkeys((a * one, b * other) for one, other in product(signs, repeat=2))
        return [corner for y, z in pairs for corner in ((0, y, z), (y, z, 0), (z, 0, y))]

    if sides == 10:
        # The kites are flat only if the zigzag's height is this share of the poles'.
        cos = math.cos(math.radians(36))
        rise = (1 - cos) / (1 + cos)
        zigzag = enumerate(regular(10, math.sqrt(1 - rise**2)))
        return [(0, 0, 1), (0, 0, -1), *((x, y, rise * signs[n % 2]) for n, (x, y) in zigzag)]
    return {
        4: [corner for corner in cube if math.prod(corner) > 0],
        6: cube,
        8: cycled(0, 1),
        12: cube + cycled(1 / golden, golden),
        20: cycled(1, golden),
    }[sides]


@cache
def _solid(sides: int) -> tuple[Face, ...]:
    """The convex hull of the corners. Each face starts at its earliest: a kite at its pole."""
    corners, faces = _corners(sides), dict[Face, Face]()
    for three in combinations(corners, 3):
        out = normal_of(three)
        out = out if dot(out, three[0]) > 0 else minus(ORIGIN, out)
        level = dot(out, three[0])
        if all(dot(out, corner) < level + TOLERANCE for corner in corners):
            flat = tuple(corner for corner in corners if dot(out, corner) > level - TOLERANCE)
            spokes = {corner: minus(corner, middle(flat)) for corner in flat}
            turns = {p: round(angle_about(out, spokes[flat[0]], spokes[p])) % 360 for p in flat}
            faces[flat] = tuple(sorted(flat, key=turns.__getitem__))
    return tuple(faces.values())


def _across(faces: Sequence[Face], face: Face, edge: int) -> tuple[int, int]:
    """The face that shares an edge, and which of its own edges that is."""
    start, end = face[edge], face[(edge + 1) % len(face)]
    return next(
        (index, k)
        for index, other in enumerate(faces)
        for k, corner in enumerate(other)
        if math.dist(corner, end) + math.dist(other[(k + 1) % len(other)], start) < TOLERANCE
    )


def _in_order(solid: Sequence[Face], links: Sequence[_Link]) -> list[Face]:
    """Each face as the net reaches it, starting with the edge that is its hinge."""
    faces = [solid[0]]
    for parent, edge in links:
        index, first = _across(solid, faces[parent], edge)
        faces.append(solid[index][first:] + solid[index][:first])
    return faces


def _opposed(faces: Sequence[Face]) -> list[int]:
    """Numbers from 0, with equal sums on opposite faces, and high ones among low ones."""
    numbers, last = dict[int, int](), len(faces) - 1
    if len(faces) == 4:  # no face has an opposite
        return list(range(4))
    for index, face in enumerate(faces):
        if index not in numbers:
            pair = len(numbers) // 2
            far = min(range(len(faces)), key=lambda k: dot(middle(faces[k]), middle(face)))
            numbers[index] = last - pair if pair % 2 else pair
            numbers[far] = last - numbers[index]
    return [numbers[index] for index in range(len(faces))]


def _tabs(net: Net, faces: Sequence[Face]) -> Iterator[Tab]:
    for joint, folded in steps_of(len(faces)).items():
        for mate in folded:
            panel = net.panels[mate]
            for met in range(bool(panel.hinge), len(panel.points)):
                owner, edge = _across(faces, faces[mate], met)
                if owner < mate:
                    hinge = Hinge(owner, edge, 0)
                    yield Tab(joint, _trapezoid(net, hinge, panel.points, met), hinge, "inside")


def _trapezoid(net: Net, hinge: Hinge, mate: Polygon, met: int) -> Polygon:
    """Each end slopes to miss the next tab inside the mate, and the next face on the sheet."""
    start, end = net.edge(hinge)
    angles = (
        min(_angle(mate, corner % len(mate)) / 2, _waste_at(net, point) - _NOTCH)
        for point, corner in ((start, met + 1), (end, met))
    )
    near, far = (1 / math.tan(math.radians(angle)) for angle in angles)
    length = math.dist(start, end)
    depth = min(_TAB, (1 - _TAB_TOP) * length / (near + far))
    top = (beside(start, end, along, -depth) for along in (near * depth, length - far * depth))
    return start, *top, end


def _angle(polygon: Polygon, corner: int) -> float:
    at = polygon[corner]
    return (slope(at, polygon[corner - 1]) - slope(at, polygon[(corner + 1) % len(polygon)])) % 360


def _waste_at(net: Net, point: Point) -> float:
    """The angle round a corner of the flat net that no face fills."""
    return 360 - sum(
        _angle(panel.points, k)
        for panel in net.panels
        for k, corner in enumerate(panel.points)
        if math.dist(corner, point) < TOLERANCE
    )
