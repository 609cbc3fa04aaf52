"""Drawings as SVG, with text as outlines so that no reader needs our fonts."""

import base64
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape, quoteattr

from dicepress.press.drawing import Drawing, Gradient, Group, Item, Path, Picture, Segment, Text
from dicepress.press.fonts import Fonts
from dicepress.shapes.plane import IDENTITY, Matrix

_NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


class SvgWriter:
    """One document, sized in millimetres. What repeats is defined once."""

    _PREFIX = "d"  # of each definition's id

    def __init__(self, fonts: Fonts, width: float, height: float) -> None:
        self._fonts, self._width, self._height = fonts, width, height
        self.upright = Matrix(d=-1, f=height)  # SVG's y runs down
        self._definitions: list[str] = []
        self._names: dict[object, str] = {}
        self._layers: list[str] = []

    def art_layer(self, name: str, items: Iterable[Item]) -> None:
        self.layer(name, self._items([Group(tuple(items), self.upright)]))

    def layer(self, name: str, elements: Iterable[str]) -> None:
        opening = f'<g id="{name}" inkscape:groupmode="layer" inkscape:label="{name}">'
        self._layers += [opening, *elements, "</g>"]

    def document(self, title: str = "") -> bytes:
        width, height = number(self._width), number(self._height)
        lines = (
            '<?xml version="1.0" encoding="UTF-8"?>',
            f'<svg {_NAMESPACES} width="{width}mm" height="{height}mm" '
            f'viewBox="0 0 {width} {height}">',
            f"<title>{escape(''.join(filter(str.isprintable, title)))}</title>",
            *(["<defs>", *self._definitions, "</defs>"] if self._definitions else []),
            *self._layers,
            "</svg>\n",
        )
        return "\n".join(lines).encode()

    def _items(self, items: Iterable[Item]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Text):
                yield self._path(self._fonts.outlines(item), f" aria-label={_label(item.text)}")
            elif isinstance(item, Path):
                yield self._path(item)
            elif isinstance(item, Group):
                yield from self._group(item)
            elif isinstance(item, Picture):
                flip = Matrix(item.width, 0, 0, -item.height, 0, item.height)
                yield f'<use xlink:href="#{self._image(item.data)}" transform="{_matrix(flip)}"/>'
            elif item.items:
                if item not in self._names:
                    self._define(item, "g", "", "\n".join(self._items(item.items)))
                yield f'<use xlink:href="#{self._names[item]}"/>'

    def _group(self, group: Group) -> Iterator[str]:
        attributes = "" if group.matrix == IDENTITY else f' transform="{_matrix(group.matrix)}"'
        if clip := group.clip:
            if clip not in self._names:
                rule = ' clip-rule="evenodd" fill-rule="evenodd"' * clip.even_odd
                self._define(clip, "clipPath", "", f'<path d="{path_data(clip.segments)}"{rule}/>')
            attributes += f' clip-path="url(#{self._names[clip]})"'
        if group.opacity < 1:
            attributes += f' opacity="{group.opacity:.3f}"'
        if group.blend:
            attributes += f' style="isolation:isolate;mix-blend-mode:{group.blend}"'
        yield f"<g{attributes}>"
        yield from self._items(group.items)
        yield "</g>"

    def _path(self, path: Path, extra: str = "") -> str:
        fill = f"url(#{self._gradient(path.gradient)})" if path.gradient else path.fill or "none"
        extra += ' fill-rule="evenodd"' * path.even_odd
        if path.stroke:
            extra += f' stroke="{path.stroke}" stroke-width="{number(path.width)}"'
            extra += ' stroke-linecap="round" stroke-linejoin="round"' * path.rounded
            if pen := path.pen:
                extra += f' stroke-linecap="{pen.cap}" stroke-linejoin="{pen.join}"'
                extra += f' stroke-miterlimit="{number(pen.miter_limit)}"'
                extra += f' stroke-dashoffset="{number(pen.dash_offset)}"'
            if path.dash:
                extra += f' stroke-dasharray="{" ".join(map(number, path.dash))}"'
        if path.opacity < 1:
            extra += f' fill-opacity="{path.opacity:.3f}" stroke-opacity="{path.opacity:.3f}"'
        return self._shape(path, f' fill="{fill}"{extra}')

    def _shape(self, path: Path, paint: str) -> str:
        return f'<path d="{path_data(path.segments)}"{paint}/>'

    def _gradient(self, gradient: Gradient) -> str:
        if gradient not in self._names:
            radial = len(gradient.geometry) == 3
            tag = "radialGradient" if radial else "linearGradient"
            keys = ("cx", "cy", "r") if radial else ("x1", "y1", "x2", "y2")
            shape = "".join(f' {k}="{v:.5f}"' for k, v in zip(keys, gradient.geometry, strict=True))
            unit = f' gradientUnits="userSpaceOnUse" gradientTransform="{_matrix(gradient.matrix)}"'
            stops = (f'<stop offset="{at:.4f}" stop-color="{c}"/>' for at, c in gradient.stops)
            self._define(gradient, tag, shape + unit, "".join(stops))
        return self._names[gradient]

    def _image(self, data: bytes) -> str:
        if data not in self._names:
            box = 'width="1" height="1" preserveAspectRatio="none"'
            self._define(data, "image", f' {box} xlink:href="{data_link(data)}"', "")
        return self._names[data]

    def _define(self, key: object, tag: str, attributes: str, contents: str) -> None:
        name = self._names[key] = f"{self._PREFIX}{len(self._names) + 1}"
        self._definitions.append(f'<{tag} id="{name}"{attributes}>{contents}</{tag}>')


def svg_of(drawing: Drawing, fonts: Fonts) -> bytes:
    writer = SvgWriter(fonts, drawing.width, drawing.height)
    writer.art_layer("art", drawing.items)
    return writer.document()


def data_link(picture: bytes) -> str:
    kind = "png" if picture.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(picture).decode()}"


def path_data(segments: Iterable[Segment]) -> str:
    return " ".join(" ".join((segment[0], *map(number, segment[1:]))) for segment in segments)


def number(value: float) -> str:
    return f"{round(value, 3) + 0.0:.12g}"


def _matrix(matrix: Matrix) -> str:
    return f"matrix({' '.join(f'{value + 0.0:.8g}' for value in matrix)})"


def _label(text: str) -> str:
    return quoteattr("".join(c if c.isprintable() else " " for c in text))
