"""Art as plain values, from which the PDF, SVG and PNG writers all work.

Lengths are millimetres and y runs up. Type sizes are points. A colour is "#rrggbb".
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from dicepress.shapes.plane import IDENTITY, Box, Matrix, Point, Polygon

PT = 25.4 / 72  # millimetres in a point
BLACK, WHITE = "#000000", "#ffffff"
_BULGE = 0.4477  # a quarter circle's control points lie this share of the radius from the corner

# ("M", x, y), ("L", x, y), ("C", x1, y1, x2, y2, x, y) or ("Z",)
Segment: TypeAlias = tuple[str, *tuple[float, ...]]


@dataclass(frozen=True, slots=True)
class Gradient:
    """Colours along a line (x1, y1, x2, y2) or out from a centre (x, y, radius)."""

    geometry: tuple[float, ...]
    stops: tuple[tuple[float, str], ...]  # (share of the way, colour), rising from 0 to 1
    matrix: Matrix = IDENTITY  # from the geometry to the path's coordinates

    def recoloured(self, change: Callable[[str], str]) -> "Gradient":
        return replace(self, stops=tuple((at, change(colour)) for at, colour in self.stops))


class Pen(NamedTuple):
    """How a stroke ends and turns, in SVG's words."""

    cap: str = "butt"  # or "round", "square"
    join: str = "miter"  # or "round", "bevel"
    miter_limit: float = 4
    dash_offset: float = 0


@dataclass(frozen=True, slots=True)
class Path:
    segments: tuple[Segment, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.25
    dash: tuple[float, ...] = ()
    rounded: bool = False  # round caps and joins
    even_odd: bool = False
    opacity: float = 1
    gradient: Gradient | None = None  # painted instead of `fill`, which holds its mean colour
    vital: bool = False  # its colour carries meaning, so low ink does not pale it
    pen: Pen | None = None  # for what `rounded` cannot say


@dataclass(frozen=True, slots=True)
class Text:
    """One line in one font. `at` lies on its baseline."""

    text: str
    at: Point
    font: str  # a role in the theme, such as "body", "body-bold" or "display"
    size: float
    fill: str = BLACK
    anchor: Literal["start", "middle", "end"] = "start"
    spacing: float = 0  # added after each letter
    opacity: float = 1


@dataclass(frozen=True, slots=True)
class Picture:
    """A PNG or JPEG file's bytes, stretched over a box from the origin."""

    data: bytes
    width: float
    height: float


@dataclass(frozen=True, slots=True, eq=False)
class Tag:
    """What some items are, for a screen reader. Groups that share one Tag are one element.

    A tag inside another is its child, and elements are read in the order that they are drawn.
    Items with no tag are decoration. Tags inside a Drawing or a Figure are not seen.
    """

    kind: str  # one of PDF's: "H1", "P", "L", "LI", "Lbl", "LBody", "Figure", "Artifact"…
    alt: str = ""  # a Figure in words


@dataclass(frozen=True, slots=True)
class Group:
    items: tuple["Item", ...]
    matrix: Matrix = IDENTITY
    clip: Path | None = None  # in the items' own coordinates
    tag: Tag | None = None
    opacity: float = 1
    blend: str = ""  # a CSS blend mode. "normal" keeps the blends inside from what lies under it.

    @property
    def is_layer(self) -> bool:
        """Whether its items are painted together first, and then laid on the page as one."""
        return self.opacity < 1 or bool(self.blend)


@dataclass(frozen=True, slots=True, eq=False)
class Drawing:
    """Art for a box from the origin; it may spill over, as bleed does.

    A PDF stores each Drawing once however often it is placed, so reuse the object.
    """

    width: float
    height: float
    items: tuple["Item", ...]


Item: TypeAlias = Path | Text | Picture | Group | Drawing


def tagged(kind: str, *items: Item, alt: str = "") -> Group:
    """The items as one element of a document."""
    return Group(items, tag=Tag(kind, alt))


def trace(*outlines: Iterable[Point], closed: bool = True) -> tuple[Segment, ...]:
    """The segments that join each outline's points with straight lines."""
    segments: list[Segment] = []
    for outline in outlines:
        segments += [("L" if i else "M", x, y) for i, (x, y) in enumerate(outline)]
        if closed:
            segments.append(("Z",))
    return tuple(segments)


def rounded(box: Box, radius: float = 1e9) -> tuple[Segment, ...]:
    """A box with round corners. The default radius makes a circle or a pill."""
    left, bottom, right, top = box
    r = min(radius, box.width / 2, box.height / 2)
    k = r * _BULGE
    return (
        ("M", left + r, bottom),
        ("L", right - r, bottom),
        ("C", right - k, bottom, right, bottom + k, right, bottom + r),
        ("L", right, top - r),
        ("C", right, top - k, right - k, top, right - r, top),
        ("L", left + r, top),
        ("C", left + k, top, left, top - k, left, top - r),
        ("L", left, bottom + r),
        ("C", left, bottom + k, left + k, bottom, left + r, bottom),
        ("Z",),
    )


def moved(segments: Iterable[Segment], matrix: Matrix) -> tuple[Segment, ...]:
    a, b, c, d, e, f = matrix
    result: list[Segment] = []
    for verb, *numbers in segments:
        for n in range(0, len(numbers), 2):
            x, y = numbers[n], numbers[n + 1]
            numbers[n], numbers[n + 1] = a * x + c * y + e, b * x + d * y + f
        result.append((verb, *numbers))
    return tuple(result)


def points_of(segment: Segment) -> Iterable[Point]:
    """A segment's control points, then its end."""
    numbers = iter(segment[1:])
    return zip(numbers, numbers, strict=True)


def subpaths(path: Path) -> list[Polygon]:
    """Each subpath's control polygon, which is near enough to the curve for judging its size."""
    outlines: list[list[Point]] = []
    for segment in path.segments:
        if segment[0] == "M":
            outlines.append([])
        outlines[-1] += points_of(segment)
    return [tuple(outline) for outline in outlines]


def texts_in(item: Item) -> Iterator[Text]:
    if isinstance(item, Text):
        yield item
    elif isinstance(item, Group | Drawing):
        for inner in item.items:
            yield from texts_in(inner)


def fitted(drawing: Drawing, width: float, height: float, corner: Point = (0, 0)) -> Group:
    """The drawing scaled to fit a box, in proportion and centred."""
    k = min(width / drawing.width, height / drawing.height)
    x = corner[0] + (width - k * drawing.width) / 2
    y = corner[1] + (height - k * drawing.height) / 2
    return Group((drawing,), Matrix(k, 0, 0, k, x, y))
