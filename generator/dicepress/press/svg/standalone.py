"""Writes some nodes as an SVG of their own, for another renderer.

Nothing is left for it to work out or to fetch: no style sheet, font, <use> or outside link.
"""

import base64
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from xml.sax.saxutils import quoteattr

from dicepress.press.drawing import Drawing, Picture, Segment
from dicepress.press.exports.svg_writer import SvgWriter, data_link, svg_of
from dicepress.press.fonts import Fonts
from dicepress.press.svg import values
from dicepress.press.svg.cascade import PAINT_SERVER
from dicepress.press.svg.clips import clip_parts, named_by, region_of
from dicepress.press.svg.images import Images
from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import from_unit_square
from dicepress.press.svg.paints import Ink, Paints, colour_of, referenced, stops_of, zoom_of
from dicepress.press.svg.placing import squared
from dicepress.press.svg.support import GRADIENTS, MARKED, MARKERS, PROPERTIES
from dicepress.press.svg.texts import Texts
from dicepress.press.svg.tree import Tree
from dicepress.shapes.plane import IDENTITY, Matrix

_WIDE_RADIUS = 0.5  # millimetres: resvg's time goes up with its square, unless it is split
_FILTER = re.compile(r"url\([^()]*\)")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9]*")
_PASSED_ON = ("paint-order", "shape-rendering", "clip-rule")
_OF_DEFINITIONS = ("overflow", "mask-type", "flood-opacity")
_NOT_COPIED = PROPERTIES | {"id", "href", "style", "xmlns"}
_CONTENT_UNITS = ("patternContentUnits", "maskContentUnits", "clipPathUnits")


class Standalone(SvgWriter):
    def __init__(
        self, tree: Tree, paints: Paints, texts: Texts, images: Images, fonts: Fonts
    ) -> None:
        super().__init__(fonts, 0, 0)
        self._tree, self._paints, self._texts, self._images = tree, paints, texts, images
        self._ids: dict[Node, str] = {}

    def svg(self, body: str, pixels: tuple[int, int], view: tuple[float, float]) -> str:
        """`body` is in pixels. The viewBox is `view`, so that percentages keep their meaning."""
        (width, height), (across, down) = pixels, view
        page = {"width": width, "height": height, "viewBox": f"0 0 {across} {down}"}
        page |= {"xmlns": "http://www.w3.org/2000/svg", "preserveAspectRatio": "none"}
        page |= {"xmlns:xlink": "http://www.w3.org/1999/xlink"}
        inside = _element("defs", {}, self._definitions)
        return _element(
            "svg", page, [inside, placed(body, Matrix(across / width, d=down / height))]
        )

    def node(self, node: Node, above: Matrix) -> str:
        """`above` leads to millimetres, by which a picture is scaled."""
        self._tree.line = node.line
        self._tree.count(node)
        node = self._texts.outlined(node) if node.tag == "text" else node
        matrix = node.matrix.then(above)
        if not matrix.determinant or not (node.tag == "g" or node.is_visible):
            return ""
        node = self._images.loaded(node, matrix) if node.tag == "image" else node
        own = self._effects(node, matrix)
        if node.item:
            own["image-rendering"] = "optimizeSpeed" * _is_pixelated(node)
            inside = list(self._items([node.item]))
        elif node.segments:
            inside = [self._outline(node, matrix)]
        else:
            inside = [self.node(child, matrix) for child in node.children]
        if node.cell:  # unseen, but it counts in the bounding box
            inside.append(_element("path", {"d": _data(squared(node.cell)), "fill": "none"}))
        if node.window:
            window = _element("path", {"d": _data(squared(node.window))})
            self._define(key := object(), "clipPath", "", window)
            own["clip-path"] = f"url(#{self._names[key]})"
        return _element("g", own, inside)

    def _effects(self, node: Node, matrix: Matrix) -> dict[str, object]:
        get = node.own.get
        own: dict[str, object] = {"transform": _written(node.matrix)}
        own["opacity"] = "opacity" in node.own and str(values.share(node.own["opacity"]))
        for name in ("clip-path", "mask"):
            own[name] = self._link(named_by(node, name, self._tree), node, matrix)
        if "filter" in node.own:
            own["color"] = colour_of(node, "currentColor")[0]

            def link(given: re.Match[str]) -> str:
                found = referenced(self._tree, given.group())
                if not (found and found.tag == "filter"):
                    self._tree.warn(f'filter "{given.group()[:40]}" names no filter in this file.')
                    return ""
                if node.words and (region := region_of(found, node, "filterUnits")):
                    sides = map(str, (*region[:2], region.width, region.height))
                    grown = dict(zip(("x", "y", "width", "height"), sides, strict=True))
                    grown["filterUnits"] = "userSpaceOnUse"
                    found = replace(found, own=found.own | grown)
                return self._link(found, node, matrix)

            own["filter"] = _FILTER.sub(link, node.own["filter"]).strip()
        if get("mix-blend-mode", "normal") != "normal" or get("isolation") == "isolate":
            own["style"] = f"isolation:isolate;mix-blend-mode:{get('mix-blend-mode', 'normal')}"
        return own

    def _outline(self, node: Node, matrix: Matrix) -> str:
        paint = self._paints.of(node)
        own: dict[str, object] = {name: node.style.get(name) for name in _PASSED_ON}
        own |= {"d": _data(node.segments), "fill-rule": "evenodd" * paint.even_odd}
        for name, ink in (("fill", paint.fill), ("stroke", paint.stroke)):
            own |= self._ink(name, ink, node, matrix)
        fixed = node.own.get("vector-effect") == "non-scaling-stroke"
        zoom = values.PX / zoom_of(matrix) if fixed else 1
        cap, join, limit, offset = paint.pen
        own |= {"stroke-width": str(paint.width * zoom), "stroke-dashoffset": offset * zoom}
        own |= {"stroke-linecap": cap, "stroke-linejoin": join, "stroke-miterlimit": limit}
        own["stroke-dasharray"] = " ".join(str(step * zoom) for step in paint.dash)
        for name in MARKERS * (node.tag in MARKED):
            marker = referenced(self._tree, node.style.get(name, ""))
            if marker and marker.tag == "marker":
                own[name] = self._link(marker, node, matrix)
        return _element("path", own)

    def _ink(self, name: str, ink: Ink | None, node: Node, matrix: Matrix) -> dict[str, str]:
        if (given := node.style.get(name, "")).startswith("context-"):  # in a marker
            return {name: given}
        if ink is None:
            return {name: "none"}
        paint = self._link(ink.server, node, matrix) or ink.colour
        return {name: paint, f"{name}-opacity": str(ink.opacity)}

    def _link(self, target: Node | None, user: Node, matrix: Matrix) -> str:
        if target is None:
            return ""
        if target not in self._ids:
            self._ids[target] = f"n{len(self._ids)}"
            if "objectBoundingBox" in map(target.own.get, _CONTENT_UNITS) and (box := user.box()):
                matrix = from_unit_square(box).then(matrix)
            own = self._copied(target) | {"id": self._ids[target]}
            if target.tag in ("clipPath", "mask"):
                own |= self._effects(target, matrix) | {"opacity": None, "filter": None}
            contents = list(self._contents(target, user, matrix))
            self._definitions.append(_element(target.tag, own, contents))
        return f"url(#{self._ids[target]})"

    def _contents(self, target: Node, user: Node, matrix: Matrix) -> Iterator[str]:
        if target.tag in GRADIENTS:
            for offset, colour, alpha in stops_of(target):
                own = {"offset": str(offset), "stop-color": colour, "stop-opacity": str(alpha)}
                yield _element("stop", own)
        elif target.tag == "clipPath":  # it may hold no groups
            for part in clip_parts(target):
                paths = self._texts.outlined(part).children if part.tag == "text" else [part]
                effects = self._effects(part, matrix)
                for path in paths:
                    rule = {"clip-rule": path.style.get("clip-rule"), "d": _data(path.segments)}
                    yield _element("path", effects | rule)
        elif target.tag == "filter":
            yield from (self._primitive(part, user, matrix) for part in target.children)
        else:
            yield from (self.node(part, matrix) for part in target.children)

    def _primitive(self, part: Node, user: Node, matrix: Matrix) -> str:
        own = self._copied(part)
        for name in ("flood-color", "lighting-color"):
            if name in part.own:
                own[name], alpha = colour_of(part, part.own[name])
                own["flood-opacity"] = str(alpha * values.share(part.own.get("flood-opacity", "1")))
        if part.tag == "feImage" and part.link.startswith("#"):
            if shown := self._tree.definition(part.link[1:]):
                if shown not in self._ids:
                    self._ids[shown] = f"n{len(self._ids)}"
                    drawn = self.node(shown, matrix)
                    self._definitions.append(_element("g", {"id": self._ids[shown]}, [drawn]))
                own["href"] = f"#{self._ids[shown]}"
        elif part.tag == "feImage" and part.link:
            own["href"] = self._embedded(self._images.art(part))
        radii = values.lengths(part.own.get("radius", "")) if part.tag == "feMorphology" else []
        if radii and min(radii) * zoom_of(matrix) > _WIDE_RADIUS:  # across, then down
            across = own | {"radius": f"{radii[0]} {radii[0] / 1e4}", "result": None}
            down = own | {"radius": f"{radii[-1] / 1e4} {radii[-1]}", "in": None}
            return _element(part.tag, across) + _element(part.tag, down)
        inside = [self._primitive(child, user, matrix) for child in part.children]
        return _element(part.tag, own, inside) if _NAME.fullmatch(part.tag) else ""

    def _embedded(self, art: Drawing) -> str:
        match art.items:
            case [Picture(data=data)]:
                return data_link(data)
        return "data:image/svg+xml;base64," + base64.b64encode(svg_of(art, self._fonts)).decode()

    def _copied(self, node: Node) -> dict[str, object]:
        """The attributes that are not styles or links."""
        own: dict[str, object] = {
            name: value
            for name, value in node.own.items()
            if (_NAME.fullmatch(name) and name not in _NOT_COPIED) or name in _OF_DEFINITIONS
            if not PAINT_SERVER.search(value)
        }
        space = node.style.get("color-interpolation-filters")
        return own | {"color-interpolation-filters": space, "font-size": node.em}


def placed(body: str, matrix: Matrix) -> str:
    return _element("g", {"transform": _written(matrix)}, [body])


def _is_pixelated(node: Node) -> bool:
    return node.style.get("image-rendering") in ("pixelated", "crisp-edges", "optimizeSpeed")


def _element(tag: str, attributes: Mapping[str, object], inside: Iterable[str] = ()) -> str:
    given = "".join(f" {k}={quoteattr(str(value))}" for k, value in attributes.items() if value)
    return f"<{tag}{given}>{''.join(inside)}</{tag}>"


def _written(matrix: Matrix) -> str:
    return "" if matrix == IDENTITY else f"matrix({' '.join(f'{n:.9g}' for n in matrix)})"


def _data(segments: Iterable[Segment]) -> str:
    return " ".join(" ".join((each[0], *(f"{n:.7g}" for n in each[1:]))) for each in segments)
