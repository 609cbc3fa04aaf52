"""Extracts the text and pictures that vary by card from a template, leaving its background."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from dicepress.decks.icons import icon_name
from dicepress.decks.templated.source import CHANGING
from dicepress.press.svg.cascade import Cascade
from dicepress.press.svg.document import FIELD, XLINK, Element, link_of, tag_of

_SPANS = ("tspan", "flowPara", "flowSpan", "flowDiv", "a")
_BOXED = re.compile(r"shape-inside:\s*url|inline-size:\s*0*\.?0*[1-9]")


def extract_fields(root: Element, link_to: Callable[[str], str]) -> list[list[str]]:
    """Empties the elements, and returns each one's strings: a text's runs, or a picture's link.

    What a pattern, a mask or a clip is made of stays in the background, with `link_to` its picture.
    """
    contents: list[list[str]] = []
    staying = _in_definitions(root)
    for element in root.iter("{*}text", "{*}flowRoot", "{*}image"):
        if tag_of(element) == "image":
            link = link_of(element)
            changing = CHANGING in element.attrib and not link.startswith(("data:", "embedded "))
            if not (changing or icon_name(link)):
                continue
            for key in ("href", XLINK):
                element.attrib.pop(key, None)
            if element in staying:
                element.set("href", link and link_to(link))
                continue
            strings = [link]
        elif _is_field(element) and element not in staying:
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


def style_of(element: Element, cascade: Cascade) -> dict[str, str]:
    """An element's attributes and CSS, over its ancestors'."""
    style: dict[str, str] = {}
    for each in (*reversed(list(element.iterancestors())), element):
        with suppress(ValueError):  # drawing it reports this, with its line
            style |= cascade.declared(each, style)
    return style


def cascade_of(root: Element) -> Cascade:
    return Cascade(root, lambda message: None)  # drawing it gives the warnings


def _in_definitions(root: Element) -> set[Element]:
    holders = root.iter("{*}pattern", "{*}mask", "{*}clipPath", "{*}marker", "{*}filter")
    parts = {part for holder in holders for part in holder.iter()}
    if links := {link_of(part)[1:] for part in parts} - {""}:
        used = (each for each in root.iter() if each.get("id") in links)
        parts.update(part for each in used for part in each.iter())
    return parts


def _is_field(text: Element) -> bool:
    """Fixed labels and text on a path are left to the SVG reader, which cannot wrap."""
    marked = any(key in text.attrib for key in (CHANGING, "data-width", "inline-size"))
    boxed = tag_of(text) == "flowRoot" or bool(_BOXED.search(text.get("style", "")))
    return (marked or boxed) and text.find("{*}textPath") is None
