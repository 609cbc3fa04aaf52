"""Drawings as inline SVG. All of a page's pictures share one set of definitions."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from markupsafe import Markup

from dicepress.press.drawing import PT, Drawing, Group, Item, Path, Text
from dicepress.press.exports.svg_writer import SvgWriter
from dicepress.press.fonts import Fonts
from dicepress.shapes.plane import IDENTITY
from dicepress.web.elements import element, joined
from dicepress.web.path_data import numbers, relative, short

WORTH_SHARING = 60  # characters: a reference to anything shorter saves nothing
RUN = 8  # the usual number of elements in a run
EM = 10  # the size at which letters are defined
_NOT_DRAWN, _NO_ROOM = "display:none", "position:absolute;width:0;height:0"


class Art(SvgWriter):
    """Letters are outlines, so a label sits right even in a browser that refuses our fonts."""

    _PREFIX = "_"  # no anchor starts so

    def __init__(self, fonts: Fonts) -> None:
        super().__init__(fonts, 0, 0)

    def svg(self, drawing: Drawing, alt: str = "", style: str = "", kind: str = "") -> Markup:
        """Without `alt`, it is decoration, or part of a picture that has one."""
        width, height = short(drawing.width, 2), short(drawing.height, 2)
        upright = element("g", Markup("".join(self._items([drawing]))), transform="scale(1 -1)")
        return element(
            "svg",
            upright,
            class_=kind,
            viewBox=f"0 -{height} {width} {height}",
            style=style,
            role=alt and "img",
            aria_label=alt,
            aria_hidden=None if alt else "true",
        )

    def definitions(self) -> Markup:
        """A browser lays out nothing under `display: none`, but clips and gradients fail there."""
        hidden: dict[str, list[str]] = {_NOT_DRAWN: [], _NO_ROOM: []}
        for each in self._definitions:
            hidden[_NOT_DRAWN if each.startswith(("<g", "<path")) else _NO_ROOM].append(each)
        return joined(
            element("svg", element("defs", Markup("\n".join(some))), style=how, aria_hidden="true")
            for how, some in hidden.items()
        )

    def _items(self, items: Iterable[Item]) -> Iterator[str]:
        for item in items:
            if isinstance(item, Text):
                yield self._label(item)
            elif isinstance(item, Drawing):
                if item not in self._names:
                    self._names[item] = self._shared("".join(self._runs(item.items)))
                yield f'<use href="#{self._names[item]}"/>'
            elif isinstance(item, Group) and item.matrix == IDENTITY and _is_plain(item):
                yield from self._items(item.items)
            else:
                yield from super()._items([item])

    def _runs(self, items: Iterable[Item]) -> Iterator[str]:
        """A game's positions differ in a few places, so the runs of elements between are shared.

        An element's own checksum says whether a run ends with it, so alike drawings are cut alike.
        """
        run = ""
        for written in self._items(items):
            if written.startswith(("<g", "</g")):
                yield from (self._reference(run), written)
                run = ""
                continue
            run += written
            if zlib.crc32(written.encode()) % RUN == 0:
                yield self._reference(run)
                run = ""
        yield self._reference(run)

    def _reference(self, elements: str) -> str:
        if len(elements) <= 2 * WORTH_SHARING:
            return elements
        return f'<use href="#{self._shared(elements)}"/>'

    def _shape(self, path: Path, paint: str) -> str:
        """A shape is defined once, wherever it stands and whatever its colour."""
        if not path.segments:
            return ""
        (x, y), rest = relative(path.segments)
        if len(rest) > WORTH_SHARING and not path.gradient:
            return f'<use href="#{self._outline(rest)}" x="{short(x)}" y="{short(y)}"{paint}/>'
        return f'<path d="M{numbers((x, y))}{rest}"{paint}/>'

    def _label(self, text: Text) -> str:
        k = text.size * PT / EM
        line = self._shared("".join(self._letters(text.text, text.font, text.spacing / (k or 1))))
        x, y = short(self._fonts.left_end(text), 3), short(text.at[1], 3)
        place = f'transform="matrix({short(k, 4)} 0 0 {short(k, 4)} {x} {y})"'
        faded = f' opacity="{text.opacity:.3f}"' * (text.opacity < 1)
        return f'<use href="#{line}" {place} fill="{text.fill}"{faded}/>'

    def _letters(self, text: str, font: str, spacing: float) -> Iterator[str]:
        fonts, letter = self._fonts, Text("", (0, 0), font, EM / PT)
        printed = fonts.letters(text, font)
        for index, character in enumerate(printed):
            if segments := fonts.outlines(replace(letter, text=character)).segments:
                (x, y), rest = relative(segments)
                # Measured back from its own right edge, so that the kerning before it counts.
                x += fonts.width("".join(printed[: index + 1]), font, letter.size) + index * spacing
                x -= fonts.width(character, font, letter.size)
                yield f'<use href="#{self._outline(rest)}" x="{short(x, 2)}" y="{short(y, 2)}"/>'

    def _outline(self, data: str) -> str:
        if (key := ("path", data)) not in self._names:
            self._define(key, "path", f' d="M0 0{data}"', "")
        return self._names[key]

    def _shared(self, elements: str) -> str:
        if elements not in self._names:
            self._define(elements, "g", "", elements)
        return self._names[elements]


def _is_plain(group: Group) -> bool:
    return not (group.clip or group.is_layer)
