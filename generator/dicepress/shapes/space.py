"""Points and rigid planes in space. Millimetres and degrees; z runs up."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from dicepress.shapes.plane import Point

Vector: TypeAlias = tuple[float, float, float]

ORIGIN: Vector = (0, 0, 0)
UP: Vector = (0, 0, 1)
TOLERANCE = 1e-6


def plus(a: Vector, b: Vector, times: float = 1) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Vector) -> Vector:
    return plus(ORIGIN, a, 1 / math.hypot(*a))


def middle(points: Sequence[Vector]) -> Vector:
    x, y, z = (sum(values) / len(points) for values in zip(*points, strict=True))
    return x, y, z


def normal_of(corners: Sequence[Vector]) -> Vector:
    """Points to the side from which the corners run anticlockwise."""
    total = ORIGIN
    for a, b in zip(corners, (*corners[1:], corners[0]), strict=True):
        total = plus(total, cross(a, b))
    return unit(total)


def rotated(a: Vector, axis: Vector, degrees: float) -> Vector:
    """Anticlockwise about a unit axis that points at the viewer."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return plus(plus(plus(ORIGIN, a, cos), cross(axis, a), sin), axis, dot(axis, a) * (1 - cos))


def angle_about(axis: Vector, start: Vector, end: Vector) -> float:
    """How far `start` must be rotated about the axis to become `end`."""
    return math.degrees(math.atan2(dot(cross(start, end), axis), dot(start, end)))


class Frame(NamedTuple):
    """Where a flat panel lies in space: its origin, and its x and y directions."""

    origin: Vector = ORIGIN
    across: Vector = (1, 0, 0)
    up: Vector = (0, 1, 0)

    @property
    def normal(self) -> Vector:
        """Points out of the printed side."""
        return cross(self.across, self.up)

    def point(self, point: Point) -> Vector:
        return plus(plus(self.origin, self.across, point[0]), self.up, point[1])

    def points(self, points: Iterable[Point]) -> tuple[Vector, ...]:
        return tuple(map(self.point, points))

    def flat(self, point: Vector) -> Point:
        """The place on the page of a point in this plane."""
        offset = minus(point, self.origin)
        return dot(offset, self.across), dot(offset, self.up)

    def moved(self, by: Vector, times: float = 1) -> "Frame":
        return self._replace(origin=plus(self.origin, by, times))

    def turned(self, degrees: float, axis: Vector = UP, pivot: Vector = ORIGIN) -> "Frame":
        return Frame(
            plus(pivot, rotated(minus(self.origin, pivot), axis, degrees)),
            rotated(self.across, axis, degrees),
            rotated(self.up, axis, degrees),
        )

    def folded(self, start: Point, end: Point, bend: float) -> "Frame":
        """The frame of the card to the right of a crease. A mountain fold has a positive bend."""
        pivot = self.point(start)
        return self.turned(bend, unit(minus(self.point(end), pivot)), pivot)
