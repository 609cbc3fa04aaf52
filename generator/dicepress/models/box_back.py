"""The back of a game's own box, with as much of what a shop's box says as it has room for."""

import logging
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.models.paint import lines, placed
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch
from dicepress.press.drawing import BLACK, PT, WHITE, Drawing, Group, Item, Path, rounded
from dicepress.press.house_style import without_runt
from dicepress.press.text import Content, Span, TextStyle, break_lines, set_text
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import Box, Point, bounds, scale, shift, turn

log = logging.getLogger(__name__)

_MISSED = {"contents": "the list of components", "pitch": "the pitch"}
_GAP = 2.0
_LEAST_CARDS = 13.0  # the height of a row of cards that is worth showing
_TO_WRITE = 6.0  # the room for the owner's name


@dataclass(frozen=True, slots=True)
class Blurb:
    pitch: str = ""
    facts: str = ""  # the players and the time
    contents: str = ""
    place: str | None = None
    elsewhere: str = ""  # the components that it does not hold


class _Paragraph(NamedTuple):
    name: str
    text: Content
    style: TextStyle
    height: float


def back_of_box(
    loader: ArtLoader, face: Box, swatch: Swatch, title: str, blurb: Blurb, cards: Sequence[Drawing]
) -> list[Item]:
    """Black on a white panel. Cards take the height that the words leave, below the pitch."""
    panel = grown(face, -3.5)
    room = grown(panel, -min(4, face.width / 20))
    kept = _fitting(loader, room, swatch, title, blurb, bool(cards))
    spare = room.height - _height(kept)
    shown = min(spare - _GAP, 0.55 * room.height) if cards and spare >= _LEAST_CARDS + _GAP else 0
    gap = _GAP + (spare - shown - _GAP * bool(shown)) / (len(kept) + bool(shown) + 1)
    items: list[Item] = [Path(rounded(panel, 2.5), WHITE)]
    top = room.top - (gap - _GAP)
    above = sum(each.name in ("title", "pitch") for each in kept)
    for each in [*kept[:above], *[None] * bool(shown), *kept[above:]]:
        box = room._replace(top=top, bottom=top - (each.height if each else shown))
        if each is None:
            items += _rows(cards, box)
        else:
            items += set_text(loader.fonts, each.text, box, each.style, blurb.place).items
            if each.name == "owner":
                items.append(lines([(box[:2], (box.right, box.bottom))], swatch.line, 0.2))
        top = box.bottom - gap
    return items


def _fitting(
    loader: ArtLoader, room: Box, swatch: Swatch, title: str, blurb: Blurb, has_cards: bool
) -> list[_Paragraph]:
    """What fits in the smallest type, the most needed first, and then in the largest type."""
    words = loader.words("box")
    listed: list[str | Span] = []
    for key, text in (("contents", blurb.contents), ("elsewhere", blurb.elsewhere)):
        heading = Span(f"{words(key)} ", font="label-bold", fill=swatch.line)
        listed += [*["\n"] * bool(listed), heading, text] * bool(text)
    wanted: dict[str, tuple[Content, str, float, str]] = {
        "title": (title, "display", 1.6, swatch.line),
        "pitch": (without_runt(blurb.pitch), "body-italic", 1.1, BLACK),
        "facts": (blurb.facts, "label-bold", 1, swatch.line),
        "contents": (listed, "label", 1, BLACK),
        "owner": (words("owner"), "label", 1, swatch.line),
    }

    def paragraph(name: str, size: float) -> _Paragraph:
        text, font, share, fill = wanted[name]
        style = TextStyle(font, share * size, 6, fill, "centre", leading=1.15)
        count = len(break_lines(loader.fonts, text, room.width, style, blurb.place))
        height = style.size * PT * (1 + style.leading * (count - 1))
        return _Paragraph(name, text, style, height + _TO_WRITE * (name == "owner"))

    def at(size: float, names: Collection[str]) -> list[_Paragraph] | None:
        kept = [paragraph(name, size) for name in wanted if name in names]
        for_cards = (_LEAST_CARDS + _GAP) * (size - 2) / 4 * ("cards" in names)
        return kept if _height(kept) + for_cards <= room.height else None

    names: set[str] = set()
    for name in ("facts", "contents", "pitch", "cards", "title", "owner"):
        if has_cards if name == "cards" else wanted[name][0]:
            if at(6, {*names, name}) is not None:
                names.add(name)
            elif name in _MISSED:
                log.warning(
                    "%s: the back of the box has no room for %s.", blurb.place, _MISSED[name]
                )
    largest = round(min(14, max(6, min(room.width, room.height) / 6.5)))
    return next(filter(None, (at(size, names) for size in range(largest, 5, -1))), [])


def _height(paragraphs: Sequence[_Paragraph]) -> float:
    return sum(each.height + _GAP for each in paragraphs) - _GAP


def _rows(cards: Sequence[Drawing], box: Box) -> list[Item]:
    """In whichever grid of at least three covers most of the box."""
    width, height = max(card.width for card in cards), max(card.height for card in cards)

    def zoom(across: int, rows: int) -> float:
        wide, tall = (box.width + _GAP) / across - _GAP, (box.height + _GAP) / rows - _GAP
        return max(0, min(wide / width, tall / height, 1))

    grids = [(across, 1) for across in range(min(3, len(cards)), len(cards) + 1)]
    grids += [(2, 2)] * (len(cards) >= 4)
    across, rows = max(grids, key=lambda grid: math.prod(grid) * zoom(*grid) ** 2)
    k, (x, y), items = zoom(across, rows), box.centre, list[Item]()
    for index, card in enumerate(cards[: across * rows]):
        row, column = divmod(index, across)
        left = x + (column - (across - 1) / 2) * (k * width + _GAP) - k * card.width / 2
        bottom = y - (row - (rows - 1) / 2) * (k * height + _GAP) - k * card.height / 2
        items.append(Group((card,), scale(k).then(shift(left, bottom))))
    return items


def fan(cards: Sequence[Drawing], box: Box, degrees: float) -> Group:
    """Up to three cards, spread as in a hand to fill the box. The first is in front."""
    slots = {1: (0.25,), 2: (0.6, -0.6)}.get(len(cards), (0, -1, 1))
    items, points = list[Item](), list[Point]()
    for card, slot in reversed(list(zip(cards, slots, strict=False))):
        raised = shift(-card.width / 2, 1.5 * card.width - card.height / 2)
        matrix = raised.then(turn(-degrees * slot))
        items.append(Group((card,), matrix))
        points += matrix.points(corners(Box(0, 0, card.width, card.height)))
    spread = bounds(points)
    k = min(box.width / spread.width, box.height / spread.height, 1)
    centred = shift(-spread.centre[0], -spread.centre[1]).then(scale(k))
    return placed(Group(tuple(items), centred), box.centre)
