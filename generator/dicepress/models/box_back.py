"""The back of a game's own box, with as much of what a shop's box says as it has room for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.models.paint import lines, placed
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch
from dicepress.press.drawing import BLACK, PT, WHITE, Drawing, Group, Item, Path, rounded
from dicepress.press.text import Content, Span, TextStyle, break_lines, set_text
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import Box, Point, bounds, scale, shift, turn

_GAP = 2.0
_LEAST_CARDS = 13.0  # the height of a row of cards that is worth showing
_TO_WRITE = 6.0  # the room for the owner's name


@dataclass(frozen=True, slots=True)
class Blurb:
    pitch: str = ""
    facts: str = ""  # the players and the time
    contents: str = ""
    place: str | None = None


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
    kept = _fitting(loader, room, swatch, title, blurb, _LEAST_CARDS + _GAP if cards else 0)
    spare = room.height - _height(kept)
    shown = min(spare - _GAP, 0.5 * room.height) if cards and spare >= _LEAST_CARDS + _GAP else 0
    gap = _GAP + (spare - shown - _GAP * bool(shown)) / (len(kept) + bool(shown) + 1)
    items: list[Item] = [Path(rounded(panel, 2.5), WHITE)]
    top = room.top - (gap - _GAP)
    above = sum(each.name in ("title", "pitch") for each in kept)
    for each in [*kept[:above], *[None] * bool(shown), *kept[above:]]:
        box = room._replace(top=top, bottom=top - (each.height if each else shown))
        if each is None:
            items.append(_row(cards, box))
        else:
            items += set_text(loader.fonts, each.text, box, each.style, blurb.place).items
            if each.name == "owner":
                items.append(lines([(box[:2], (box.right, box.bottom))], swatch.line, 0.2))
        top = box.bottom - gap
    return items


def _fitting(
    loader: ArtLoader, room: Box, swatch: Swatch, title: str, blurb: Blurb, cards: float
) -> list[_Paragraph]:
    """The type shrinks first. Then go the owner's line, the title, the cards and the pitch."""
    words = loader.words("box")
    heading = Span(f"{words('contents')} ", font="label-bold", fill=swatch.line)
    wanted: dict[str, tuple[Content, str, float, str]] = {
        "title": (title, "display", 1.6, swatch.line),
        "pitch": (blurb.pitch, "body-italic", 1.1, BLACK),
        "facts": (blurb.facts, "label-bold", 1, swatch.line),
        "contents": (blurb.contents and [heading, blurb.contents], "label", 1, BLACK),
        "owner": (words("owner"), "label", 1, swatch.line),
    }

    def paragraph(name: str, size: float) -> _Paragraph:
        text, font, share, fill = wanted[name]
        style = TextStyle(font, share * size, 6, fill, "centre", leading=1.15)
        count = len(break_lines(loader.fonts, text, room.width, style, blurb.place))
        height = style.size * PT * (1 + style.leading * (count - 1))
        return _Paragraph(name, text, style, height + _TO_WRITE * (name == "owner"))

    names = [name for name in wanted if wanted[name][0]]
    largest = round(min(11, max(6, min(room.width, room.height) / 6.5)))
    for dropped in ("", "owner", "title", "cards", "pitch", "contents"):
        names, cards = [n for n in names if n != dropped], 0 if dropped == "cards" else cards
        for size in range(largest, 5, -1):
            kept = [paragraph(name, size) for name in names]
            if _height(kept) + cards * (1 + (size - 6) / 4) <= room.height:
                return kept
    return []


def _height(paragraphs: Sequence[_Paragraph]) -> float:
    return sum(each.height + _GAP for each in paragraphs) - _GAP


def _row(cards: Sequence[Drawing], box: Box) -> Group:
    """Side by side: three, or more if they would be no smaller."""

    def zoom(some: Sequence[Drawing]) -> float:
        across = (box.width - _GAP * (len(some) - 1)) / sum(card.width for card in some)
        return min(across, box.height / max(card.height for card in some), 1)

    k, shown = zoom(cards[:3]), cards
    while zoom(shown) < k:
        shown = shown[:-1]
    x = box.centre[0] - (sum(k * card.width + _GAP for card in shown) - _GAP) / 2
    items = []
    for card in shown:
        items.append(Group((card,), scale(k).then(shift(x, box.centre[1] - k * card.height / 2))))
        x += k * card.width + _GAP
    return Group(tuple(items))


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
