"""A round, hexagonal or small piece: whatever the row gives, stacked inside a coloured rim."""

import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import chain, pairwise

from dicepress.decks.assets import Assets
from dicepress.decks.deck import Card, Stat
from dicepress.decks.figures import around, inset
from dicepress.decks.sizes import Size
from dicepress.decks.standard import parts
from dicepress.errors import InputError
from dicepress.press.colours import Swatch
from dicepress.press.drawing import BLACK, Drawing, Group, Item, Path, rounded, trace
from dicepress.press.pictures import Window
from dicepress.press.svg.placing import placed
from dicepress.press.text import Content, Span, TextStyle, set_text
from dicepress.shapes.plane import Box, bounds, chord

log = logging.getLogger(__name__)

LARGEST = 35  # a piece whose shorter side is less than this has no room for a card's frame


class StandardCounters:
    def __init__(self, assets: Assets, size: Size) -> None:
        self._assets, self._size = assets, size
        self._warned: set[str] = set()

    def face(self, card: Card) -> Drawing:
        """Stats and flavour join the small print, if there is room for them."""
        extras = {"stats": _stats_line(card.stats or ()), "flavour": []}
        if card.flavour:
            extras["flavour"] = [Span(card.flavour, italic=True)]
        kept = {name: line for name, line in extras.items() if line}
        for span in chain(*kept.values()):  # a missing character is no lack of room
            self._assets.loader.fonts.runs(span.text.replace("\n", " "), "label", card.place)
        lost: list[str] = []
        while kept:
            with suppress(InputError):
                face = _face(self._assets, self._size, card, *kept.values())
                break
            lost.insert(0, kept.popitem()[0])
        else:
            face = _face(self._assets, self._size, card)
        if lost and (what := " and ".join(lost)) not in self._warned:
            self._warned.add(what)
            log.warning(
                "%s: this counter has no room for its %s, so it prints without, as do any more "
                "such. Choose a larger size.",
                *(card.place, what),
            )
        return face


def _stats_line(stats: Sequence[Stat]) -> list[Span]:
    spans: list[Span] = []
    for stat in sorted(stats, key=lambda each: each.is_prose):
        if stat.is_prose:
            spans.append(Span("\n" * bool(spans) + f"{stat.label}: {stat.value}"))
        else:
            value = Span(stat.value.replace(" ", "\xa0"), bold=True)
            spans += Span("   " * bool(spans) + f"{stat.label}\xa0"), value
    return spans


def _face(assets: Assets, size: Size, card: Card, *more: Sequence[Span]) -> Drawing:
    fields, swatch = card.fields, assets.card_swatch(card)
    art = [name for role in ("image", "icon") if (name := fields.get(role))]
    own = "\n".join(text for role in ("type", "text") if (text := fields.get(role)))
    spans = [Span(own)] if own else []
    for line in more:
        spans += (Span("\n"), *line) if spans else line
    small_print = "".join(span.text for span in spans)
    has_top, name = bool(art or fields.get("cost")), fields.get("name", "")
    rest = 1.5 + small_print.count("\n") * 1.5 + len(small_print) ** 0.7 / 3 if small_print else 0
    top, middle, bottom = _rows(size, [5.0 * has_top, 3.0 + (len(name) > 10), rest])
    items: list[Item] = [_rim(size, swatch)]

    def write(text: Content, box: Box, font: str, points: float, fill: str) -> None:
        style = TextStyle(font, max(6, round(points)), 6, fill, "centre", "middle", 1.05)
        items.extend(set_text(assets.loader.fonts, text, box, style, card.place).items)

    slots = _columns(top, len(art) + bool(fields.get("cost")))
    for file, slot in zip(art, slots, strict=False):
        is_image = file == fields.get("image")
        # Slots vary with the words, and a photo is stored again for each size of window.
        step = size.span / 4
        span = step * math.ceil((min if is_image else max)(slot.width, slot.height) / step)
        shown = Window(span, span, cover=is_image)
        picture = assets.picture(file, card.place, shown, parts.mark_colour(swatch))
        if is_image:
            side = min(slot.width, slot.height)
            window = around(slot.centre, side, side)
            clip = Path(rounded(window, side / 8))
            items.append(Group((placed(picture, window, "slice"),), clip=clip))
        else:
            items.append(placed(picture, inset(slot, 0.2)))
    if fields.get("cost"):
        write(fields["cost"], slots[-1], "label-bold", 2.4 * top.height, swatch.line)
    write(name, middle, parts.title_font(name), 2.4 * middle.height, swatch.line)
    if small_print:
        write(spans, bottom, "label", min(9, min(size.width, size.height) / 4.5), BLACK)
    return Drawing(size.width, size.height, tuple(items))


def _margin(size: Size) -> float:
    shorter = min(size.width, size.height)
    return max(parts.SAFE, shorter / 10) if shorter >= 19 else 2


def _rows(size: Size, weights: list[float]) -> list[Box]:
    """Boxes from the top down. On a disc, each is as wide as the chord at its outer edge."""
    if size.hexagon:
        return _hexagon_rows(size, weights)
    roomy = not size.round and min(size.width, size.height) >= 25
    safe = inset(Box(0, 0, size.width, size.height), _margin(size) * (1.25 if roomy else 1))
    radius, (x, middle) = safe.width / 2, safe.centre
    lone = sum(map(bool, weights)) == 1
    height = safe.height * ((0.55 if lone else 0.76) if size.round else 1)
    boxes, y = [], height / 2
    for weight in weights:
        low = y - height * weight / sum(weights)
        half = math.sqrt(radius**2 - max(y, -low) ** 2) if size.round else radius
        boxes.append(Box(x - half, middle + low, x + half, middle + y))
        y = low
    return boxes


def _hexagon_rows(size: Size, weights: list[float]) -> list[Box]:
    safe = parts.inset_hexagon(size, _margin(size))
    share = 0.55 if sum(map(bool, weights)) == 1 else 0.92 if size.width > size.height else 0.7
    height = share * bounds(safe).height
    boxes, y = [], (size.height + height) / 2
    for weight in weights:
        low = y - height * weight / sum(weights)
        left, right = chord(safe, low, y)
        boxes.append(Box(left, low, right, y))
        y = low
    return boxes


def _columns(row: Box, count: int) -> list[Box]:
    step = row.width / max(count, 1)
    edges = [row.left + n * step for n in range(count + 1)]
    return [row._replace(left=left, right=right) for left, right in pairwise(edges)]


@lru_cache(maxsize=1024)
def _rim(size: Size, swatch: Swatch) -> Drawing:
    inner = inset(Box(0, 0, size.width, size.height), 0.64 * _margin(size))
    centre = parts.plate(inner, swatch) if size.round else parts.plate(inner, swatch, 1.5)
    if size.hexagon:
        centre = replace(centre, segments=trace(parts.inset_hexagon(size, inner.left)))
    return Drawing(size.width, size.height, (parts.ground(size, swatch), centre))
