"""The SVG features that cannot be printed, each with advice for the author."""

import re
from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from dicepress.press.svg.document import (
    DECLARATION,
    GRADIENTS,
    REFERENCE,
    Element,
    gradient_stops,
    own_style,
    tag_of,
)

_AS_PNG = "Save that part as a PNG."
_BY_CAIRO = "Redraw that part, use a PNG or, for a deck, render it with cairosvg (--cairo)."


class Feature(NamedTuple):
    name: str
    advice: str = _BY_CAIRO

    @property
    def kept_by_cairo(self) -> bool:
        return self.advice == _BY_CAIRO


_ELEMENTS = {
    "foreignObject": Feature("embedded HTML", _AS_PNG),
    "flowRoot": Feature("flowed text", "In Inkscape, use Text > Convert to Text."),
}
_PROPERTIES = {
    "filter": Feature("filters such as blur and shadow", _AS_PNG),
    "mix-blend-mode": Feature("blend modes", _AS_PNG),
    "mask": Feature("masks"),
    **dict.fromkeys(
        ("marker", "marker-start", "marker-mid", "marker-end"),
        Feature("markers such as arrowheads"),
    ),
    **dict.fromkeys(
        ("text-decoration", "text-decoration-line"), Feature("underlining", "Draw a line instead.")
    ),
    **dict.fromkeys(
        ("text-transform", "font-variant", "font-variant-caps"),
        Feature("small capitals and text-transform", "Type capitals, or write {{ name|upper }}."),
    ),
}
_CHECKED = {*_PROPERTIES, "writing-mode", "fill", "stroke", "opacity", "stop-opacity"}
# A fill or a stroke matters only beside a pattern or a gradient.
_SUSPECT_NAMES = {*_CHECKED, "style"} - {"fill", "stroke"}
_SUSPECT_TAGS = (*GRADIENTS, *(f"{{*}}{tag}" for tag in (*_ELEMENTS, "pattern", "style")))


def warnings_for(root: Element, cairo: bool) -> dict[str, int]:
    """Each warning, with the first line that causes it."""
    return {
        f"{'cairosvg' if cairo else 'vector art'} drops {feature.name}. {feature.advice}": line
        for feature, line in unsupported_in(root).items()
        if not (cairo and feature.kept_by_cairo)
    }


def unsupported_in(root: Element) -> dict[Feature, int]:
    if _is_plain(root):
        return {}
    patterns = {each.get("id") for each in root.iter("{*}pattern")}
    gradients = {name for name, stops in gradient_stops(root).items() if len(stops) != 1}
    found: dict[Feature, int] = {}
    for element in _displayed(root):
        for feature in _used_by(element, patterns, gradients):
            found.setdefault(feature, element.sourceline or 1)
    return found


def _is_plain(root: Element) -> bool:
    """Whether nothing in it needs a closer look, as is true of most art."""
    names = set(chain.from_iterable(element.keys() for element in root.iter()))
    return names.isdisjoint(_SUSPECT_NAMES) and next(root.iter(*_SUSPECT_TAGS), None) is None


def _displayed(element: Element) -> Iterator[Element]:
    if own_style(element).get("display") != "none":
        yield element
        for child in element:
            yield from _displayed(child)


def _used_by(
    element: Element, patterns: Collection[str], gradients: Collection[str]
) -> Iterator[Feature]:
    tag = tag_of(element)
    if tag in _ELEMENTS and tag_of(element.getparent()) != "switch":
        yield _ELEMENTS[tag]
    css = (element.text or "") if tag == "style" else element.get("style", "")
    for name, given in (*element.items(), *DECLARATION.findall(css)):
        if name not in _CHECKED:
            continue
        value = given.strip()
        if name in _PROPERTIES and value not in ("none", "normal"):
            yield _PROPERTIES[name]
        elif name == "writing-mode" and value.startswith(("tb", "vertical")):
            yield Feature("vertical writing", "Rotate the text instead.")
        elif name in ("fill", "stroke") and (target := REFERENCE.match(value)):
            if target[1] in patterns:
                yield Feature("patterns")
            elif target[1] in gradients and tag in ("text", "tspan"):
                yield Feature("gradients on text", "Their first colour stands in; or use a path.")
            elif target[1] in gradients and name == "stroke":
                yield Feature("gradients on strokes (their first colour stands in)")
        elif name.endswith("opacity") and not re.fullmatch(r"1(\.0*)?|100%|inherit", value):
            if name == "stop-opacity":
                yield Feature("transparency in gradients (stop-opacity)")
            elif name == "opacity" and tag == "image":
                yield Feature("the opacity of pictures")
            elif name == "opacity" and tag == "g" and len(element) > 1:
                yield Feature("group opacity (each shape fades alone, so overlaps show)")
