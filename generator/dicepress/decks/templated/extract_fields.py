"""Extracts the text and pictures that vary by card from a template, leaving its background."""

import re
from collections.abc import Iterator

from dicepress.decks.icons import icon_name
from dicepress.decks.templated.source import CHANGING
from dicepress.press.svg.document import XLINK, Element, link_of, own_style, tag_of

FIELD = "data-dicepress-field"  # the index of the element's extracted contents

_SPANS = ("tspan", "flowPara", "flowSpan", "flowDiv", "a")
_BOXED = re.compile(r"shape-inside:\s*url|inline-size:\s*0*\.?0*[1-9]")


def extract_fields(root: Element, cairo: bool) -> list[list[str]]:
    """Empties the elements, and returns each one's strings: a text's runs, or a picture's link."""
    contents: list[list[str]] = []
    for element in root.iter("{*}text", "{*}flowRoot", "{*}image"):
        if tag_of(element) == "image":
            link = link_of(element)
            vector = icon_name(link) or not link.lower().endswith((".png", ".jpg", ".jpeg"))
            changing = CHANGING in element.attrib and not link.startswith(("data:", "embedded "))
            masked = not vector and style_of(element).get("mask", "none") != "none"
            stays = cairo and link and (masked or _in_pattern_or_mask(root, element))
            if stays or not (changing or icon_name(link)):
                continue
            for key in ("href", XLINK):
                element.attrib.pop(key, None)
            strings = [link]
        elif _is_field(element):
            strings = []
            for holder, side, _ in runs_of(element):
                strings.append(getattr(holder, side) or "")
                setattr(holder, side, None)
        else:
            continue
        element.set(FIELD, str(len(contents)))
        contents.append(strings)
    return contents


def runs_of(element: Element) -> Iterator[tuple[Element, str, Element]]:
    """Each text node, in order: (element, "text" or "tail", the element that styles it)."""
    yield element, "text", element
    for child in element:
        if tag_of(child) in _SPANS:
            yield from runs_of(child)
        yield child, "tail", element


def style_of(element: Element) -> dict[str, str]:
    """An element's attributes and inline style, over its ancestors'."""
    style: dict[str, str] = {}
    for each in (*reversed(list(element.iterancestors())), element):
        style |= own_style(each)
    return style


def _in_pattern_or_mask(root: Element, picture: Element) -> bool:
    """Whether a pattern or a mask is made of it, so that Cairo needs it in place."""
    return any(
        part is picture or link_of(part) == f"#{picture.get('id')}"
        for paint in root.iter("{*}pattern", "{*}mask")
        for part in paint.iter()
    )


def _is_field(text: Element) -> bool:
    """Fixed labels and text on a path are left to the SVG reader, which cannot wrap."""
    marked = any(key in text.attrib for key in (CHANGING, "data-width", "inline-size"))
    boxed = tag_of(text) == "flowRoot" or bool(_BOXED.search(text.get("style", "")))
    return (marked or boxed) and text.find("{*}textPath") is None
