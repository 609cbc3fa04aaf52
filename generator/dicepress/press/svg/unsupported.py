"""What an SVG uses that cannot be printed, and what its author can do about it."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from dicepress.press.svg.document import (
    DECLARATION,
    REFERENCE,
    Element,
    gradient_stops,
    own_style,
    tag_of,
)

_AS_PNG = "Save that part as a PNG."
_BY_CAIRO = "Redraw that part, use a PNG or, for a deck, render it with cairosvg (--cairo)."


class Loss(NamedTuple):
    feature: str
    cure: str = _BY_CAIRO

    @property
    def kept_by_cairo(self) -> bool:
        return self.cure == _BY_CAIRO


_ELEMENTS = {
    "foreignObject": Loss("embedded HTML", _AS_PNG),
    "flowRoot": Loss("flowed text", "In Inkscape, use Text > Convert to Text."),
}
_PROPERTIES = {
    "filter": Loss("filters such as blur and shadow", _AS_PNG),
    "mix-blend-mode": Loss("blend modes", _AS_PNG),
    "mask": Loss("masks"),
    **dict.fromkeys(
        ("marker", "marker-start", "marker-mid", "marker-end"), Loss("markers such as arrowheads")
    ),
    **dict.fromkeys(
        ("text-decoration", "text-decoration-line"), Loss("underlining", "Draw a line instead.")
    ),
    **dict.fromkeys(
        ("text-transform", "font-variant", "font-variant-caps"),
        Loss("small capitals and text-transform", "Type capitals, or write {{ name|upper }}."),
    ),
}


def warnings_for(root: Element, cairo: bool) -> dict[str, int]:
    """Each with the first line that calls for it."""
    return {
        f"{'cairosvg' if cairo else 'vector art'} drops {loss.feature}. {loss.cure}": line
        for loss, line in losses(root).items()
        if not (cairo and loss.kept_by_cairo)
    }


def losses(root: Element) -> dict[Loss, int]:
    patterns = {each.get("id") for each in root.iter("{*}pattern")}
    gradients = {name for name, stops in gradient_stops(root).items() if len(stops) != 1}
    found: dict[Loss, int] = {}
    for element in _shown(root):
        for loss in _lost(element, patterns, gradients):
            found.setdefault(loss, element.sourceline or 1)
    return found


def _shown(element: Element) -> Iterator[Element]:
    if own_style(element).get("display") != "none":
        yield element
        for child in element:
            yield from _shown(child)


def _lost(
    element: Element, patterns: Collection[str], gradients: Collection[str]
) -> Iterator[Loss]:
    tag = tag_of(element)
    if tag in _ELEMENTS and tag_of(element.getparent()) != "switch":
        yield _ELEMENTS[tag]
    css = (element.text or "") if tag == "style" else element.get("style", "")
    for name, given in (*element.items(), *DECLARATION.findall(css)):
        value = given.strip()
        if name in _PROPERTIES and value not in ("none", "normal"):
            yield _PROPERTIES[name]
        elif name == "writing-mode" and value.startswith(("tb", "vertical")):
            yield Loss("vertical writing", "Rotate the text instead.")
        elif name in ("fill", "stroke") and (target := REFERENCE.match(value)):
            if target[1] in patterns:
                yield Loss("patterns")
            elif target[1] in gradients and tag in ("text", "tspan"):
                yield Loss("gradients on text", "Their first colour stands in; or use a path.")
            elif target[1] in gradients and name == "stroke":
                yield Loss("gradients on strokes (their first colour stands in)")
        elif name.endswith("opacity") and not re.fullmatch(r"1(\.0*)?|100%|inherit", value):
            if name == "stop-opacity":
                yield Loss("transparency in gradients (stop-opacity)")
            elif name == "opacity" and tag == "image":
                yield Loss("the opacity of pictures")
            elif name == "opacity" and tag == "g" and len(element) > 1:
                yield Loss("group opacity (each shape fades alone, so overlaps show)")
