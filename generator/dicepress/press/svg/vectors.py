"""svglib's shapes as Drawing items, flattened into millimetres."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from dicepress.press.colours import channels, from_channels
from dicepress.press.drawing import Drawing, Gradient, Group, Item, Path, Segment, Text
from dicepress.press.fonts import Fonts
from dicepress.press.svg.lettering import Run
from dicepress.press.svg.libraries import shapes, svglib
from dicepress.press.svg.placing import placed, squared
from dicepress.press.svg.styles import Paint
from dicepress.shapes.plane import Box, Matrix, scale

VERBS = (("M", 2), ("L", 2), ("C", 6), ("Z", 0))  # by reportlab's operator number
FARTHEST = 1e7
_CONVERTER = svglib.Svg2RlgShapeConverter("")


class Converted(shapes.Shape):
    """A shape in svglib's tree that holds text runs or a picture, already converted."""

    def __init__(self, box: Box, runs: Sequence[Run] = (), art: Item | None = None) -> None:
        self.box, self.runs, self.art = box, runs, art

    def copy(self) -> "Converted":
        return self

    def getBounds(self) -> Any:
        return self.box


def items_of(shape: Any, matrix: Matrix, fonts: Fonts) -> Iterator[Item]:
    if isinstance(shape, shapes.Group):
        yield from _contents(shape.contents, Matrix(*shape.transform).then(matrix), fonts)
    elif isinstance(shape, Converted):
        for run in shape.runs:
            yield from _text(run, matrix, fonts)
        if shape.art:
            yield Group((shape.art,), matrix)
    elif isinstance(shape, (svglib.LinearGradientShape, svglib.RadialGradientShape)):
        yield _gradient(shape, matrix)
    elif paint := getattr(shape, "paint", None):
        if shape.fillColor:  # a gradient that svglib found to be one colour
            paint = paint._replace(fill=from_channels(*shape.fillColor.rgb()))
        yield from _painted(shape, paint, matrix)


def _contents(contents: Sequence[Any], matrix: Matrix, fonts: Fonts) -> Iterator[Item]:
    if not matrix.a * matrix.d - matrix.b * matrix.c:
        return
    for n, shape in enumerate(contents):
        if getattr(shape, "isClipPath", False):  # it clips all that follows it
            clip = Path(_segments(shape, matrix), even_odd=shape.fillMode == 0)
            yield Group(tuple(_contents(contents[n + 1 :], matrix, fonts)), clip=clip)
            return
        yield from items_of(shape, matrix, fonts)


def _segments(shape: Any, matrix: Matrix) -> tuple[Segment, ...]:
    if isinstance(shape, shapes.Line):
        return _transformed((0, 1), (shape.x1, shape.y1, shape.x2, shape.y2), matrix)
    if isinstance(shape, shapes.Rect) and not (shape.width and shape.height):
        return ()
    path: Any = shape if isinstance(shape, shapes.Path) else _CONVERTER.shapeToPath(shape)
    # shapeToPath closes every outline, but a polyline must stay open.
    operators = path.operators[:-1] if isinstance(shape, shapes.PolyLine) else path.operators
    return _transformed(tuple(operators), tuple(path.points), matrix)


@lru_cache(maxsize=1024)
def _transformed(
    operators: tuple[int, ...], points: tuple[float, ...], matrix: Matrix
) -> tuple[Segment, ...]:
    a, b, c, d, e, f = matrix
    moved: list[float] = []
    for x, y in zip(points[::2], points[1::2], strict=True):
        moved += a * x + c * y + e, b * x + d * y + f
    numbers = iter(moved)
    return tuple([(VERBS[n][0], *islice(numbers, VERBS[n][1])) for n in operators])


def _zoom(matrix: Matrix) -> float:
    return math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c))


def _painted(shape: Any, paint: Paint, matrix: Matrix) -> Iterator[Item]:
    if not (paint.fill or paint.stroke) or not (segments := _segments(shape, matrix)):
        return
    a, b, c, d, _, _ = matrix
    zoom = _zoom(matrix)
    if paint.stroke and abs(a * a + b * b - c * c - d * d) + abs(a * c + b * d) > 0.02 * zoom**2:
        # Stretched unevenly, so the stroke must be too. The zoom goes inside, for precision.
        stretch = scale(1 / zoom).then(matrix)
        yield Group(tuple(_painted(shape, paint, scale(zoom))), stretch)
        return
    path = Path(
        segments,
        paint.fill,
        paint.stroke,
        paint.width * zoom,
        tuple(step * zoom for step in paint.dash),
        paint.round_joins if segments[-1][0] == "Z" and not paint.dash else paint.round_caps,
        paint.even_odd,
        paint.fill_opacity if paint.fill else paint.stroke_opacity,
    )
    if paint.fill and paint.stroke and (paint.stroke_first or paint.stroke_opacity != path.opacity):
        layers = replace(path, stroke=None), replace(path, fill=None, opacity=paint.stroke_opacity)
        yield from reversed(layers) if paint.stroke_first else layers
    else:
        yield path


def check_numbers(items: Iterable[Item]) -> None:
    """Overflow and "nan" pass through svglib, and would spoil the whole PDF."""
    for item in items:
        numbers: list[float] = []
        if isinstance(item, Group):
            numbers += item.matrix
            check_numbers([*item.items, item.clip] if item.clip else item.items)
        elif isinstance(item, Text):
            numbers += *item.at, item.size, item.spacing
        elif isinstance(item, Path):
            numbers += item.width, *item.dash
            if item.gradient:
                numbers += *item.gradient.geometry, *item.gradient.matrix
            for segment in item.segments:
                numbers += segment[1:]
        surely_small = math.hypot(*numbers) < FARTHEST  # far quicker than a look at each
        if not (surely_small or all(abs(number) < FARTHEST for number in numbers)):
            raise ValueError("something in it is impossibly large, or far from the page")


def _text(run: Run, matrix: Matrix, fonts: Fonts) -> Iterator[Item]:
    """Text keeps its true size in points, whatever the SVG's units."""
    zoom, paint = _zoom(matrix), run.paint
    if not run.text.strip() or not run.size:
        return
    a, b, c, d, x, y = frame = Matrix(1 / zoom, 0, 0, -1 / zoom, run.x, run.y).then(matrix)
    upright = max(abs(a - 1), abs(b), abs(c), abs(d - 1)) < 1e-6
    at, size, spacing = (x, y) if upright else (0, 0), run.size * zoom, run.spacing * zoom
    fill, opacity = paint.fill or "", paint.fill_opacity
    text = Text(run.text, at, run.font, size, fill, spacing=spacing, opacity=opacity)
    layers: list[Item] = [text] if paint.fill else []
    if paint.stroke:
        segments = fonts.outlines(text).segments
        edge = Path(
            segments, None, paint.stroke, paint.width * zoom, (), True, False, paint.stroke_opacity
        )
        layers.insert(0 if paint.stroke_first else 1, edge)
    yield from layers if upright else [Group(tuple(layers), frame)]


def _gradient(shape: Any, matrix: Matrix) -> Path:
    """svglib keeps all of a gradient in private attributes."""
    colours = [from_channels(*colour.rgb()) for colour in shape._rl_colors]
    stops = [(0, colours[0]), *zip(shape._positions, colours, strict=True), (1, colours[-1])]
    if isinstance(shape, svglib.LinearGradientShape):
        geometry: tuple[float, ...] = shape._x0, shape._y0, shape._x1, shape._y1
    else:
        geometry = shape._cx, shape._cy, shape._r
    mean = (sum(levels) / len(colours) for levels in zip(*map(channels, colours), strict=True))
    paint = getattr(shape._clip_shape, "paint", None)
    return Path(
        _segments(shape._clip_shape, matrix),
        fill=from_channels(*mean),
        even_odd=paint.even_odd if paint else False,
        opacity=paint.fill_opacity if paint else 1,
        gradient=Gradient(
            geometry, tuple(dict.fromkeys(stops)), Matrix(*shape._transform or ()).then(matrix)
        ),
    )


def placed_picture(art: Drawing, box: Box, ratio: str) -> Item:
    """The art in an <image>'s box, in which y runs down."""
    upright = Box(box.left, -box.top, box.right, -box.bottom)
    picture = Group((placed(art, upright, ratio),), scale(1, -1))
    return picture if "slice" in ratio else Group((picture,), clip=Path(squared(box)))
