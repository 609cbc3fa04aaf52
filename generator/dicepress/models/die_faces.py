"""The labels and pictures on a die, each as large as its face allows."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.models.paint import lines
from dicepress.press.drawing import PT, Drawing, Group, Item, Path, Text, fitted, trace
from dicepress.press.fonts import Fonts
from dicepress.shapes.plane import Matrix, Point, Polygon, edges, rectangle, shift, slope, turn

FLOOR = 6.0  # points
_FONT = "display"
_EDGE = 0.14  # of the inscribed circle's radius: kept clear along each edge
_LEADING = 1.0
_UNDERLINE = 0.2  # ems that it takes below the baseline
_ALIKE = 0.62  # a label shrinks to match another, as far as this share of its own best size
_MOST_LETTERS = 200


class Field(NamedTuple):
    """The room for one label: a convex polygon that is symmetrical about its y axis."""

    to_net: Matrix  # its origin is the centre of its inscribed circle
    normals: tuple[Point, ...]  # outwards, one for each edge
    radius: float
    floor: float = -math.inf  # the room below it is taken

    def level(self, width: float, height: float, near: float = 0) -> float | None:
        """Where a box's middle is nearest the height `near`, if the box fits at all."""
        low, high = self.floor + height / 2, math.inf
        for x, y in self.normals:
            spare = (1 - _EDGE) * self.radius - (abs(x) * width + abs(y) * height) / 2
            if abs(y) < 1e-6 and spare < 0:
                return None
            if abs(y) >= 1e-6:
                low, high = (low, min(high, spare / y)) if y > 0 else (max(low, spare / y), high)
        return min(max(near, low), high) if low <= high else None

    def zoom(self, width: float, height: float) -> float:
        """The most by which a box can be scaled, and fit."""
        low, high = 0.0, 2 * self.radius / min(width, height)
        for _ in range(24):
            k = (low + high) / 2
            low, high = (low, k) if self.level(k * width, k * height) is None else (k, high)
        return low


def field_of(polygon: Polygon, top: Point) -> Field:
    """The polygon must have a circle that touches every edge. `top` lies on its axis."""
    weights = [(math.dist(a, b), a, b) for a, b in edges(polygon)]
    round_it = sum(length for length, _, _ in weights)
    # For such a polygon the area's centroid lies 2/3 of the way from the centre to the rim's.
    rim = [sum(w * (a[k] + b[k]) / 2 for w, a, b in weights) / round_it for k in (0, 1)]
    fans = [(a[0] * b[1] - b[0] * a[1], a, b) for _, a, b in weights]
    twice = sum(size for size, _, _ in fans)
    mass = [sum(s * (a[k] + b[k]) / 3 for s, a, b in fans) / twice for k in (0, 1)]
    centre = 3 * mass[0] - 2 * rim[0], 3 * mass[1] - 2 * rim[1]
    to_net = turn(slope(centre, top) - 90).then(shift(*centre))
    own = to_net.inverse().points(polygon)
    normals = tuple(turn(slope(a, b) - 90).point((1, 0)) for a, b in edges(own))
    return Field(to_net, normals, twice / round_it)


class _Words(NamedTuple):
    """A label in lines. Lengths are for type of one point."""

    lines: tuple[str, ...]
    width: float
    height: float
    baseline: float  # the first line's, below the top


def captioned(
    fonts: Fonts, field: Field, text: str, ink: str, hub: float | None
) -> tuple[Field, Text] | None:
    """The room above a line of small capitals, and the line. None if a label would be cramped.

    Fields that share a face share one line, at the height `hub`, and keep clear of it all round.
    """
    width, height = fonts.width(text, "label-bold", FLOOR), fonts.cap_height("label-bold", FLOOR)
    middle = field.level(width, height, -math.inf) if hub is None else hub
    reach = height if hub is None else math.hypot(width, height) / 2
    if middle is None or middle + reach > 0:
        return None
    line = Text(text, (0, middle - height / 2), "label-bold", FLOOR, ink, "middle")
    return field._replace(floor=middle + reach), line


def markings(
    fonts: Fonts,
    field: Field,
    labels: Sequence[str],
    pictures: Sequence[Drawing | None],
    ink: str,
    place: str | None,
) -> list[Group]:
    """Each label under its picture, about the field's origin. Like labels share one size."""
    best = [_largest(fonts, field, *each, place) for each in zip(labels, pictures, strict=True)]
    kinds = [(len(label) > 2, not art) for label, art in zip(labels, pictures, strict=True)]
    marks = []
    for kind, (own, words), art in zip(kinds, best, pictures, strict=True):
        alike = (size for (size, _), other in zip(best, kinds, strict=True) if other == kind)
        size = min(size for size in alike if size >= own * _ALIKE)
        marks.append(_marking(field, words, size, art, ink))
    return marks


def _largest(
    fonts: Fonts, field: Field, label: str, art: Drawing | None, place: str | None
) -> tuple[float, _Words | None]:
    if not label.strip():
        return math.inf, None
    most = max(FLOOR, field.radius * (0.55 if art else 1.55) / PT)

    def size_of(words: _Words) -> float:
        size = min(most, field.zoom(words.width, words.height))
        while art and size >= FLOOR and _picture(field, words, size, art)[0] < 0.6 * field.radius:
            size -= 0.25
        return size

    ways = _broken(fonts, label, place) if len(label) <= _MOST_LETTERS else ()
    sized = ((size_of(words), words) for words in ways)
    size, words = max(sized, key=lambda each: each[0], default=(0, None))
    if size < FLOOR:
        raise InputError(
            f'the label "{label[:40]}" does not fit its face, even at {FLOOR:g} pt. '
            "Shorten it, or raise the die's size.",
            place,
        )
    return size, words


def _broken(fonts: Fonts, label: str, place: str | None) -> Iterator[_Words]:
    """The label as typed, and then in narrower and narrower lines. No word is split."""
    typed = [line.split() for line in label.strip().splitlines() if line.strip()]
    cap, limit = fonts.cap_height(_FONT, 1), math.inf
    while True:
        rows: list[str] = []
        for first, *rest in typed:
            rows.append(first)
            for word in rest:
                if fonts.width(f"{rows[-1]} {word}", _FONT, 1, place) < limit:
                    rows[-1] += f" {word}"
                else:
                    rows.append(word)
        width = max(fonts.width(row, _FONT, 1, place) for row in rows)
        if width >= limit or not width:
            return
        # Figures need only their own height, and an underline's. Letters and symbols need an em.
        spare = 2 * _UNDERLINE * PT * _is_ambiguous(label) if label.isdigit() else 1.1 * PT - cap
        height = cap + spare + (len(rows) - 1) * _LEADING * PT
        yield _Words(tuple(rows), width, height, cap + spare / 2)
        limit = width


def _is_ambiguous(label: str) -> bool:
    """Whether it would read as another number upside down."""
    return set(label) <= set("0689") and bool(set(label) & set("69"))


def _picture(field: Field, words: _Words, size: float, art: Drawing) -> tuple[float, float]:
    """The longer side of the picture above a label, and the height at which they meet."""
    tall = size * words.height
    room = (1 - _EDGE) * field.radius
    lows = ((room - abs(x) * size * words.width / 2) / y for x, y in field.normals if y < -1e-6)
    meet = max(field.floor, *lows) + tall
    if any(abs(x) * size * words.width / 2 + y * meet > room for x, y in field.normals if y > 0):
        return 0, meet
    longer = max(art.width, art.height)
    zooms = (
        (room - y * meet) / (abs(x) * art.width / 2 + max(y, 0) * art.height)
        for x, y in field.normals
        if abs(x) > 1e-6 or y > 0
    )
    return longer * min(zooms), meet


def _marking(
    field: Field, words: _Words | None, size: float, art: Drawing | None, ink: str
) -> Group:
    if not words:
        if not art:
            return Group(())
        k = field.zoom(art.width, art.height)
        width, height = k * art.width, k * art.height
        bottom = (field.level(width, height) or 0) - height / 2
        return Group((_cropped(art, width, height, bottom),))
    items: list[Item] = []
    if art:
        side, top = _picture(field, words, size, art)
        k = side / max(art.width, art.height)
        items.append(_cropped(art, k * art.width, k * art.height, top))
    else:
        top = (field.level(size * words.width, size * words.height) or 0) + size * words.height / 2
    y = top - size * words.baseline
    for n, row in enumerate(words.lines):
        items.append(Text(row, (0, y - n * _LEADING * size * PT), _FONT, size, ink, "middle"))
    if _is_ambiguous("".join(words.lines)):
        half, em = 0.42 * size * words.width, size * PT
        items.append(lines([((-half, y - 0.15 * em), (half, y - 0.15 * em))], ink, 0.07 * em))
    return Group(tuple(items))


def _cropped(art: Drawing, width: float, height: float, bottom: float) -> Group:
    corner = -width / 2, bottom
    window = Path(trace(rectangle(width, height, corner)))
    return Group((fitted(art, width, height, corner),), clip=window)
