"""Measures a field's markers to make the slots that each card fills."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Literal

from dicepress.decks.figures import inset
from dicepress.decks.templated.markup import BREAK
from dicepress.decks.templated.probes import Field, Probe, length
from dicepress.decks.templated.slots import ALIGNS, PictureSlot, SlotRun, TextSlot
from dicepress.errors import unknown
from dicepress.press.drawing import PT, Path, Text
from dicepress.press.fonts import Fonts
from dicepress.press.text import TextStyle
from dicepress.shapes.plane import Box, Point, Polygon, bounds, chord
from dicepress.templating.colour_names import parse_colour

FLOOR = 6.0  # points
EDGE, LEAST_EDGE = 3.2, 1.0  # millimetres that a text without a box keeps from the cut

_STEPS = 12  # in the search for a box that fits a hexagon
_VALIGNS: tuple[Literal["top", "middle", "bottom"], ...] = ("top", "middle", "bottom")
_TEXT_ALIGNS = {"center": 0.5, "end": 1.0, "right": 1.0}


def slots_of(
    field: Field, origin: Probe, probes: Sequence[Probe], cut: Polygon, fonts: Fonts
) -> Iterator[PictureSlot | TextSlot]:
    """A slot's own space is in millimetres about the element's origin, with y up."""
    zoom, style, place = origin.zoom, field.style, field.place
    number, frame, given = field.number, origin.frame, field.box
    box = given and Box(
        given.left * zoom, -given.top * zoom, given.right * zoom, -given.bottom * zoom
    )
    if box and not field.runs:
        yield PictureSlot(number, frame, box, style["preserveAspectRatio"], origin.text.fill)
        return
    inline_size = style.get("inline-size", "0").replace("auto", "0")
    width = length(style.get("data-width") or inline_size, place, field.page[0]) * zoom
    outline_seen = frame.inverse().points(cut)
    room, is_shaped = bounds(outline_seen), len(cut) > 4
    for (x, y), members in _lines(field, probes, zoom, wraps=bool(box or width)):
        lead = next((p for p in members if field.runs[p.run].starts_line), members[0])
        look = field.runs[lead.run].style
        dx, dy = frame.inverse().point(lead.frame.point((0, 0)))
        share = _anchor(lead.text, dx, fonts)
        kind: Literal["frame", "column", "line"] = "frame" if box else "column" if width else "line"
        if box:
            share = _TEXT_ALIGNS.get(look.get("text-align", ""), share)
            area = inset(box, length(style.get("shape-padding", "0"), place) * zoom)
        else:
            across = width or _room_across(room, x, share)
            tall = length(style.get("data-height", "0"), place, field.page[1]) * zoom
            bottom = y + dy + lead.text.size * PT - tall if tall else y - _usable(y - room.bottom)
            area = Box(x - share * across, bottom, x + (1 - share) * across, y + dy)
        if is_shaped:
            area = _within(outline_seen, area, kind, share, lead.text.size * PT)
        runs = tuple(
            SlotRun(p.run, p.text, BREAK * (kind != "line" and run.starts_line), run.style)
            for p, run in ((p, field.runs[p.run]) for p in members)
        )
        keeps_breaks = kind != "line" and style.get("white-space", "").startswith("pre")
        setting = _text_style(look, kind, share, lead.text.size * PT / zoom, place)
        outline = _outline(look, zoom, origin.text.fill, place)
        words = look.get("word-spacing", "0").replace("normal", "0")
        gap = length(words, place, em=lead.text.size * PT / zoom) * zoom
        yield TextSlot(number, frame, area, kind, runs, setting, keeps_breaks, outline, gap, place)


def _anchor(marker: Text, moved_by: float, fonts: Fonts) -> float:
    """0, 0.5 or 1: the share of its width by which text-anchor has moved the marker back."""
    width = fonts.width(marker.text, marker.font, marker.size)
    width = max(width + marker.spacing * (len(marker.text) - 1), 1e-6)
    return min(max(round(-2 * moved_by / width) / 2, 0), 1)


def _lines(
    field: Field, probes: Sequence[Probe], zoom: float, wraps: bool
) -> list[tuple[Point, list[Probe]]]:
    """The runs in groups, each with its anchor. Text that wraps is one group."""
    lines: list[tuple[Point, list[Probe]]] = []
    at = {"x": 0.0, "y": 0.0}
    for probe in probes:
        moves, em = field.runs[probe.run].moves, probe.text.size * PT / zoom
        unplaced = wraps and not any(at.values())  # Figma places the first span, not the text
        if not lines or (moves and (unplaced or not wraps)):
            for key, whole in zip(at, field.page, strict=True):
                at[key] = length(moves[key], field.place, whole, em) if key in moves else at[key]
            at["y"] += length(moves.get("dy", "0"), field.place, em=em)
            before = lines.pop()[1] if lines and wraps else []
            lines.append(((at["x"] * zoom, -at["y"] * zoom), before))
        lines[-1][1].append(probe)
    return lines


def _within(outline: Polygon, area: Box, kind: str, share: float, em: float) -> Box:
    """The most of a text's area that lies inside a convex outline, with its alignment kept."""
    x = area.left + share * area.width

    def narrowed(box: Box, low: float, high: float) -> Box:
        left, right = chord(outline, low, high)
        if kind != "line" and left + LEAST_EDGE <= box.left and box.right <= right - LEAST_EDGE:
            return box
        left, right = max(box.left, x - _usable(x - left)), min(box.right, x + _usable(right - x))
        if share == 0.5:
            left, right = max(left, 2 * x - right), min(right, 2 * x - left)
        elif kind == "line":  # which starts where it was put
            left, right = (x, right) if share == 0 else (left, x)
        return box._replace(left=left, right=max(right, left + LEAST_EDGE))

    if kind == "line":
        return narrowed(area, area.top - em / 4, area.top + 0.75 * em)
    ascent = 0.75 * em * (kind == "column")  # whose top is its first baseline
    room = inset(bounds(outline), LEAST_EDGE)
    top = area.top if ascent else min(area.top, room.top)
    step = (top - max(area.bottom, room.bottom)) / _STEPS
    spans = combinations((top - n * step for n in range(_STEPS + 1)), 2)
    boxes = (
        narrowed(area._replace(bottom=low, top=high), low, high + ascent)
        for high, low in spans
        if high == top or not ascent
    )
    return max(boxes, key=lambda box: box.width * box.height)


def _room_across(room: Box, x: float, share: float) -> float:
    left, right = _usable(x - room.left), _usable(room.right - x)
    return max(LEAST_EDGE, right if share == 0 else left if share == 1 else 2 * min(left, right))


def _usable(to_cut: float) -> float:
    """The distance to the cut less a margin, which is smaller for text placed near the cut."""
    return to_cut - min(EDGE, max(LEAST_EDGE, to_cut / 6))


def floor_of(style: dict[str, str], place: str) -> float:
    return max(1, length(style.get("data-min-size", str(FLOOR)).removesuffix("pt"), place))


def _text_style(look: dict[str, str], kind: str, share: float, em: float, place: str) -> TextStyle:
    valign = look.get("data-valign", "middle" if kind == "line" else "top")
    if valign not in _VALIGNS:
        raise unknown("data-valign", valign, _VALIGNS, place)
    spacing = look.get("line-height", "normal").replace("normal", "1.25")
    leading = length(spacing, place, em, em) / (1 if spacing[-1].isdigit() else em)
    return TextStyle(
        floor=floor_of(look, place),
        align=ALIGNS[round(2 * share)],
        valign=_VALIGNS[_VALIGNS.index(valign)],
        leading=leading if leading >= 0.5 else 1.25,  # Inkscape writes 0 round sized paragraphs
    )


def _outline(look: dict[str, str], zoom: float, current: str, place: str) -> Path | None:
    stroke = look.get("stroke", "none")
    if colour := current if stroke == "currentColor" else parse_colour(stroke):
        width = length(look.get("stroke-width", "1"), place) * zoom
        return Path((), None, colour, width, rounded=True)
    return None
