"""Fills and strokes, and the gradients and patterns that vectors draw exactly."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.press.colours import channels, from_channels
from dicepress.press.drawing import BLACK, Gradient, Group, Item, Path, Pen, Segment, moved
from dicepress.press.svg import values
from dicepress.press.svg.cascade import PAINT_SERVER
from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import from_unit_square
from dicepress.press.svg.support import GRADIENTS, PAINT
from dicepress.press.svg.tree import Tree
from dicepress.shapes.plane import Box, Matrix, scale, shift

_PLAIN, _ROUND = Pen(), Pen("round", "round")


class Ink(NamedTuple):
    colour: str  # black, if there is a server
    opacity: float
    server: Node | None = None  # a gradient or a pattern


class Paint(NamedTuple):
    fill: Ink | None
    stroke: Ink | None
    even_odd: bool
    width: float
    dash: tuple[float, ...]
    pen: Pen
    stroke_first: bool

    @property
    def has_server(self) -> bool:
        return bool((self.fill and self.fill.server) or (self.stroke and self.stroke.server))


class Paints:
    """Works out each different paint once."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._known: dict[tuple[object, ...], Paint] = {}

    def of(self, node: Node) -> Paint:
        key = (*map(node.style.get, PAINT), node.em, node.view)
        if key not in self._known:
            self._known[key] = self._paint(node)
        return self._known[key]

    def _paint(self, node: Node) -> Paint:
        get, sizes = node.style.get, (node.em, node.whole(""))
        width = values.length(get("stroke-width", "1"), *sizes)
        dash = values.lengths(get("stroke-dasharray", "").replace("none", ""), *sizes)
        dash = dash * (1 + len(dash) % 2) if dash and min(dash) >= 0 < sum(dash) else []
        offset = values.length(get("stroke-dashoffset", "0"), *sizes) % sum(dash) if dash else 0
        join = get("stroke-linejoin", "miter").replace("arcs", "miter")
        limit = values.length(get("stroke-miterlimit", "4"))
        limit = limit if limit >= 1 and "miter" in join else 4
        order = [part for part in get("paint-order", "").split() if part != "markers"]
        return Paint(
            self._ink(node, "fill", "black"),
            self._ink(node, "stroke", "none") if width > 0 else None,
            get("fill-rule") == "evenodd",
            width,
            tuple(dash),
            Pen(get("stroke-linecap", "butt"), join, limit, offset),
            order[:1] == ["stroke"],
        )

    def _ink(self, node: Node, name: str, initial: str) -> Ink | None:
        given = node.style.get(name, initial)
        opacity = values.share(node.style.get(f"{name}-opacity", "1"))
        if link := PAINT_SERVER.match(given):
            server = referenced(self._tree, given)
            if server and server.tag == "pattern":
                return Ink(BLACK, opacity, server)
            if server and server.tag in GRADIENTS:
                stops = stops_of(server)
                if len({stop[1:] for stop in stops}) > 1:
                    return Ink(BLACK, opacity, server)
                return Ink(stops[0][1], opacity * stops[0][2]) if stops else None
            if not link[2]:
                self._tree.warn(
                    f'a {name} is left out: "{link[1][:40]}" is not a linear or radial gradient, '
                    "or a pattern."
                )
            given = link[2] or "none"
        if given.lower() in ("none", "context-fill", "context-stroke"):
            return None
        colour, alpha = colour_of(node, given)
        return Ink(colour, opacity * alpha) if alpha else None


def referenced(tree: Tree, value: str) -> Node | None:
    """What a url() names."""
    if not (link := PAINT_SERVER.match(value)):
        return None
    if not link[1].startswith("#"):
        raise InputError(f'url() can only name a part of this file, not "{link[1][:80]}".')
    return tree.definition(link[1][1:])


def colour_of(node: Node, given: str) -> tuple[str, float]:
    is_current = given.lower() == "currentcolor"
    return values.colour(node.style.get("color", "black") if is_current else given)


@lru_cache(maxsize=256)
def stops_of(gradient: Node) -> list[tuple[float, str, float]]:
    """Each one's offset, colour and opacity."""
    stops, offset = [], 0.0
    for stop in (child for child in gradient.children if child.tag == "stop"):
        offset = max(offset, values.share(stop.own.get("offset", "0")))
        colour, alpha = colour_of(stop, stop.own.get("stop-color", "black"))
        stops.append((offset, colour, alpha * values.share(stop.own.get("stop-opacity", "1"))))
    return stops


def vector_gradient(server: Node, node: Node) -> Gradient | None:
    """In the node's units. Only if it is opaque and smooth, does not repeat, and has no focus."""
    own, stops, box = server.own, stops_of(server), node.box()
    if own.get("spreadMethod", "pad") != "pad" or any(alpha < 1 for _, _, alpha in stops):
        return None
    if any(one[0] == other[0] and one != other for one, other in pairwise(stops)):
        return None  # PDF readers misplace a sharp change of colour
    by_box = own.get("gradientUnits") != "userSpaceOnUse"
    if not (box and box.width and box.height):
        return None

    def given(name: str, default: str) -> float:
        return values.length(own.get(name, default), server.em, 1 if by_box else node.whole(name))

    geometry: tuple[float, ...]
    if server.tag == "linearGradient":
        geometry = given("x1", "0"), given("y1", "0"), given("x2", "100%"), given("y2", "0")
        size = math.dist(geometry[:2], geometry[2:])
    else:
        *centre, size = geometry = given("cx", "50%"), given("cy", "50%"), given("r", "50%")
        focus = given("fx", own.get("cx", "50%")), given("fy", own.get("cy", "50%"))
        if math.dist(centre, focus) + given("fr", "0") > size / 1000:
            return None
    matrix = values.transform(own.get("gradientTransform", ""))
    if size <= 0 or not matrix.determinant:
        return None
    colours = [(0, stops[0][1]), *(stop[:2] for stop in stops), (1, stops[-1][1])]
    colours = [each for n, each in enumerate(colours) if each not in colours[max(0, n - 1) : n]]
    # The geometry is kept near 1, since a PDF holds only a few decimals of it.
    matrix = scale(size).then(matrix.then(from_unit_square(box)) if by_box else matrix)
    return Gradient(tuple(number / size for number in geometry), tuple(colours), matrix)


def single_tile(pattern: Node, box: Box | None) -> Matrix | None:
    """From the pattern's contents to the shape, if one tile covers it: Figma's picture fills."""
    own = pattern.own
    if not box or own.get("patternUnits") == "userSpaceOnUse" or "viewBox" in own:
        return None
    x, y, width, height = (
        values.length(own.get(name, "0"), whole=1) for name in ("x", "y", "width", "height")
    )
    if x or y or min(width, height) < 1 or "patternTransform" in own:
        return None
    by_box = own.get("patternContentUnits") == "objectBoundingBox"
    return from_unit_square(box) if by_box else shift(box.left, box.bottom)


def zoom_of(matrix: Matrix) -> float:
    return math.sqrt(abs(matrix.determinant))


def filled(
    segments: tuple[Segment, ...], paint: Paint, gradient: Gradient | None = None
) -> Iterator[Path]:
    if paint.fill:
        colour = paint.fill.colour
        if gradient:
            levels = zip(*(channels(colour) for _, colour in gradient.stops), strict=True)
            colour = from_channels(*(sum(level) / len(level) for level in levels))
        opacity = paint.fill.opacity
        yield Path(segments, colour, None, 0.25, (), False, paint.even_odd, opacity, gradient)


def stroked(segments: tuple[Segment, ...], paint: Paint, zoom: float) -> Iterator[Path]:
    """`segments` are in millimetres, of which a user unit is `zoom`."""
    if not paint.stroke:
        return
    pen, dash = paint.pen, tuple(step * zoom for step in paint.dash)
    if dash:
        dash = tuple(max(step, 0.001) for step in dash)  # some readers take 0 for far more
        pen = pen._replace(dash_offset=pen.dash_offset * zoom)
    elif segments[-1][0] == "Z" and sum({"M": 1, "Z": -1}.get(s[0], 0) for s in segments) == 0:
        pen = pen._replace(cap="round" if pen.join == "round" else "butt")  # it has no ends
    colour, opacity, _ = paint.stroke
    path = Path(segments, None, colour, paint.width * zoom, dash, pen == _ROUND, False, opacity)
    yield path if pen in (_PLAIN, _ROUND) else replace(path, pen=pen)


def stroke_items(outline: tuple[Segment, ...], paint: Paint, matrix: Matrix) -> list[Item]:
    """`outline` is in user units. If they are stretched unevenly, so is the stroke."""
    zoom = zoom_of(matrix)
    if is_even(matrix):
        return list(stroked(transformed(outline, matrix), paint, zoom))
    # The zoom goes inside, for precision.
    paths = tuple(stroked(transformed(outline, scale(zoom)), paint, zoom))
    return [Group(paths, scale(1 / zoom).then(matrix))]


def is_even(matrix: Matrix) -> bool:
    a, b, c, d, _, _ = matrix
    return abs(a * a + b * b - c * c - d * d) + abs(a * c + b * d) <= 0.02 * abs(a * d - b * c)


def in_order(fill: list[Item], stroke: list[Item], paint: Paint) -> list[Item]:
    """One path, where that paints the same."""
    match fill, stroke:
        case [Path(opacity=1) as inside], [Path(opacity=1) as edge] if not paint.stroke_first:
            both = inside.fill, edge.stroke, edge.width, edge.dash, edge.rounded, inside.even_odd
            return [Path(edge.segments, *both, gradient=inside.gradient, pen=edge.pen)]
    return stroke + fill if paint.stroke_first else fill + stroke


transformed = lru_cache(maxsize=1024)(moved)
