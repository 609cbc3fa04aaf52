"""Finds where a field lies, and in what font and colour.

Each is replaced by marker text, and the background goes through the press's own SVG reader. The
markers come out with every transform, style sheet and clip applied, so none of that is redone here.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.decks.templated.extract_fields import cascade_of, runs_of, style_of
from dicepress.errors import InputError
from dicepress.press.drawing import PT, Group, Item, Text
from dicepress.press.svg import values
from dicepress.press.svg.cascade import Cascade
from dicepress.press.svg.document import FIELD, REFERENCE, Element, Locate, link_of, tag_of
from dicepress.shapes.plane import Box, Matrix, shift

ORIGIN = -1
_MARKER = re.compile(r"¤(\d+)¤(\d*)")
_ORIGIN_SIZE = 100  # user units; the size that comes out gives the scale
_ORIGIN_STYLE = (
    f"font-size:{_ORIGIN_SIZE}px;text-anchor:start;dominant-baseline:auto;"
    "alignment-baseline:auto;fill-opacity:1;baseline-shift:baseline;letter-spacing:normal;stroke:none;fill:currentColor"
)
_INKSCAPE_LINE = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role"


class Run(NamedTuple):
    style: dict[str, str]
    starts_line: bool
    moves: dict[str, str]  # x, y and dy as written


@dataclass(frozen=True, slots=True)
class Field:
    """A text or picture that varies by card. Lengths are in user units, and y runs down."""

    number: int
    place: str
    style: dict[str, str]
    page: tuple[float, float]  # the base for percentages
    box: Box | None  # of a picture or of flowed text
    runs: tuple[Run, ...]  # none for a picture


class Probe(NamedTuple):
    number: int
    run: int  # ORIGIN for the element's origin
    text: Text
    frame: Matrix  # from millimetres about the marker's start, y up, to the page

    @property
    def zoom(self) -> float:
        """For an origin: the millimetres in a user unit."""
        return self.text.size * PT / _ORIGIN_SIZE


def insert_markers(root: Element, locate: Locate) -> dict[int, Field]:
    """Replaces each field's contents with markers, and returns the fields by number."""
    view = re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]
    sides = view if len(view) == 2 else (root.get("width", "0"), root.get("height", "0"))
    page = length(sides[0], locate(1)), length(sides[1], locate(1))
    found, cascade = {}, cascade_of(root)
    for element in root.findall(f".//*[@{FIELD}]"):
        number, place = int(element.get(FIELD)), locate(element.sourceline or 1)
        style, picture = style_of(element, cascade), tag_of(element) == "image"
        style["preserveAspectRatio"] = element.get("preserveAspectRatio", "meet")  # not inherited
        shape = element if picture else _region(root, element, style, place)
        box = None if shape is None else _box(shape, page, place)
        runs = () if picture else _mark_runs(element, number, cascade)
        if shape is not None and not picture and shape.get("transform"):
            element.set("transform", f"{element.get('transform', '')} {shape.get('transform')}")
        element.tag = _tag(element, "text")
        element.insert(0, _marker(element, f"¤{number}¤", _ORIGIN_STYLE))
        found[number] = Field(number, place, style, page, box, runs)
    return found


def probe_in(item: Item) -> Probe | None:
    turned = isinstance(item, Group) and len(item.items) == 1 and not (item.clip or item.is_layer)
    text = item.items[0] if isinstance(item, Group) and turned else item
    if not isinstance(text, Text) or not (marker := _MARKER.fullmatch(text.text)):
        return None
    frame = shift(*text.at).then(item.matrix) if isinstance(item, Group) else shift(*text.at)
    return Probe(int(marker[1]), int(marker[2] or ORIGIN), text, frame)


def length(text: str, place: str, whole: float = 0, em: float = 16) -> float:
    """In user units. For a list, as in manual kerning, the first value."""
    with suppress(ValueError, IndexError):
        if abs(first := values.lengths(text, em, whole)[0]) <= 1e6:
            return first
    raise InputError(f'"{text[:40]}" is not a length. Write a number, such as 12.5.', place)


def _region(root: Element, text: Element, style: dict[str, str], place: str) -> Element | None:
    if tag_of(text) == "flowRoot":
        shape = text.find("{*}flowRegion/*")
        for region in text.findall("{*}flowRegion"):
            region.tag = _tag(text, "desc")
        link = link_of(shape) if shape is not None and tag_of(shape) == "use" else ""
    elif target := REFERENCE.match(style.get("shape-inside", "")):
        shape, link = None, f"#{target[1]}"
    else:
        return None
    if link:
        shape = next((each for each in root.iter() if each.get("id") == link[1:]), None)
    if shape is None or tag_of(shape) != "rect":
        raise InputError(
            "text can flow only in a rectangle. Drag out a box with the text tool instead.", place
        )
    return shape


def _box(shape: Element, page: tuple[float, float], place: str) -> Box:
    x, y, width, height = (
        length(shape.get(key, "0"), place, page[n % 2])
        for n, key in enumerate(("x", "y", "width", "height"))
    )
    if width <= 0 or height <= 0:
        raise InputError(f"this <{tag_of(shape)}> has no size. Give it a width and height.", place)
    return Box(x, y, x + width, y + height)


def _mark_runs(text: Element, number: int, cascade: Cascade) -> tuple[Run, ...]:
    runs = []
    for n, (holder, side, owner) in enumerate(list(runs_of(text))):
        opens = side == "text"
        moves = {key: holder.get(key) for key in ("x", "y", "dy") if opens and holder.get(key)}
        paragraph = tag_of(holder) == "flowPara" or holder.get(_INKSCAPE_LINE) == "line"
        runs.append(Run(style_of(owner, cascade), opens and paragraph, moves))
        unfilled = runs[-1].style.get("fill") == "none"  # leaves no marker
        marker = _marker(text, f"¤{number}¤{n}", "stroke:none" + ";fill:black" * unfilled)
        if opens:
            holder.tag = holder.tag if holder is text else _tag(text, "tspan")
            for key in ("x", "y", "dx", "dy"):
                holder.attrib.pop(key, None)
            holder.insert(0, marker)
        else:
            holder.addnext(marker)
    return tuple(runs)


def _marker(beside: Element, text: str, style: str) -> Element:
    marker = beside.makeelement(_tag(beside, "tspan"), {"x": "0", "y": "0", "style": style})
    marker.text = text
    return marker


def _tag(beside: Element, name: str) -> str:
    return str(beside.tag).removesuffix(tag_of(beside)) + name
