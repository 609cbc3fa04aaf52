"""Points, polygons and affine maps on the page. Millimetres and degrees; y runs up."""

import math
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Polygon: TypeAlias = tuple[Point, ...]  # closed without repeating its first point

ACROSS_CORNERS = 2 / math.sqrt(3)  # of a regular hexagon that is 1 across the flats


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2


class Matrix(NamedTuple):
    """An affine map, in PDF's order: (x, y) goes to (ax + cy + e, bx + dy + f)."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, after: "Matrix") -> "Matrix":
        a, b, c, d, e, f = after
        return Matrix(
            a * self.a + c * self.b,
            b * self.a + d * self.b,
            a * self.c + c * self.d,
            b * self.c + d * self.d,
            a * self.e + c * self.f + e,
            b * self.e + d * self.f + f,
        )

    @property
    def determinant(self) -> float:
        return self.a * self.d - self.b * self.c

    def inverse(self) -> "Matrix":
        a, b, c, d, e, f = self
        size = self.determinant
        return Matrix(*(n / size for n in (d, -b, -c, a, c * f - d * e, b * e - a * f)))

    def point(self, point: Point) -> Point:
        x, y = point
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def points(self, points: Iterable[Point]) -> Polygon:
        return tuple(map(self.point, points))


IDENTITY = Matrix()


def shift(x: float, y: float) -> Matrix:
    return Matrix(e=x, f=y)


def turn(degrees: float) -> Matrix:
    """Anticlockwise about the origin."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return Matrix(cos, sin, -sin, cos)


def scale(x: float, y: float | None = None) -> Matrix:
    return Matrix(a=x, d=x if y is None else y)


def bounds(points: Iterable[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def area(polygon: Polygon) -> float:
    """Positive when the points run anticlockwise."""
    return sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges(polygon)) / 2


def centre_of(points: Polygon) -> Point:
    return sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)


def slope(start: Point, end: Point) -> float:
    """The direction from `start` to `end`, anticlockwise from the x axis."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def edges(polygon: Polygon) -> list[tuple[Point, Point]]:
    return list(zip(polygon, polygon[1:] + polygon[:1], strict=True))


def rectangle(width: float, height: float, corner: Point = (0, 0)) -> Polygon:
    x, y = corner
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def regular(sides: int, radius: float, centre: Point = (0, 0), first: float = 0) -> Polygon:
    """A regular polygon, anticlockwise from a corner at the angle `first`."""
    angles = (math.radians(first + 360 * k / sides) for k in range(sides))
    return tuple(
        (centre[0] + radius * math.cos(t), centre[1] + radius * math.sin(t)) for t in angles
    )


def hexagon(flats: float, flat_top: bool) -> Polygon:
    """A regular one, `flats` across, whose bounds start at the origin."""
    side = flats * ACROSS_CORNERS / 2
    xs = (2 * side, 1.5 * side, side / 2, 0, side / 2, 1.5 * side)
    ys = (flats / 2, flats, flats, flats / 2, 0, 0)
    return tuple(zip(xs, ys, strict=True) if flat_top else zip(ys[::-1], xs[::-1], strict=True))


def chord(convex: Polygon, low: float, high: float) -> tuple[float, float]:
    """The least and the most x that are inside it at every height from `low` to `high`.

    A height beyond the polygon counts as its top or its bottom.
    """
    box, left, right = bounds(convex), -math.inf, math.inf
    for y in (min(max(height, box.bottom), box.top) for height in (low, high)):
        xs = [
            x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for (x1, y1), (x2, y2) in edges(convex)
            if y1 != y2 and min(y1, y2) <= y <= max(y1, y2)
        ]
        left, right = max(left, min(xs)), min(right, max(xs))
    return left, right


def disc(diameter: float, centre: Point = (0, 0)) -> Polygon:
    """A circle's outline, within 0.02 mm of true for anything that fits a sheet."""
    sides = 4 * max(12, math.ceil(4 * math.sqrt(diameter)))
    return regular(sides, diameter / 2, centre)
