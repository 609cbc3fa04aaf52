"""A round or small piece: whatever the row gives, stacked inside a coloured rim."""

import math
from functools import lru_cache
from itertools import pairwise

from dicepress.decks.assets import Assets
from dicepress.decks.deck import Card
from dicepress.decks.figures import around, inset
from dicepress.decks.sizes import Size
from dicepress.decks.standard import parts
from dicepress.press.colours import Swatch
from dicepress.press.drawing import BLACK, Drawing, Group, Item, Path, rounded
from dicepress.press.svg.placing import placed
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.plane import Box

LARGEST = 35  # a piece whose shorter side is less than this has no room for a card's frame


def counter_face(assets: Assets, size: Size, card: Card) -> Drawing:
    fields, swatch = card.fields, assets.card_swatch(card)
    art = [name for role in ("image", "icon") if (name := fields.get(role))]
    small_print = "\n".join(text for role in ("type", "text") if (text := fields.get(role)))
    has_top, name = bool(art or fields.get("cost")), fields["name"]
    rest = 1.5 + small_print.count("\n") * 1.5 + len(small_print) ** 0.7 / 3 if small_print else 0
    top, middle, bottom = _rows(size, [5.0 * has_top, 3.0 + (len(name) > 10), rest])
    items: list[Item] = [_rim(size, swatch)]

    def write(text: str, box: Box, font: str, points: float, fill: str) -> None:
        style = TextStyle(font, max(6, round(points)), 6, fill, "centre", "middle", 1.05)
        items.extend(set_text(assets.loader.fonts, text, box, style, card.place).items)

    slots = _columns(top, len(art) + bool(fields.get("cost")))
    for file, slot in zip(art, slots, strict=False):
        picture = assets.picture(file, card.place, size.span, parts.mark_colour(swatch))
        if file == fields.get("image"):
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
        write(small_print, bottom, "label", min(9, min(size.width, size.height) / 4.5), BLACK)
    return Drawing(size.width, size.height, tuple(items))


def _margin(size: Size) -> float:
    shorter = min(size.width, size.height)
    return max(parts.SAFE, shorter / 10) if shorter >= 19 else 2


def _rows(size: Size, weights: list[float]) -> list[Box]:
    """Boxes from the top down. On a disc, each is as wide as the chord at its outer edge."""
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


def _columns(row: Box, count: int) -> list[Box]:
    step = row.width / max(count, 1)
    edges = [row.left + n * step for n in range(count + 1)]
    return [row._replace(left=left, right=right) for left, right in pairwise(edges)]


@lru_cache(maxsize=1024)
def _rim(size: Size, swatch: Swatch) -> Drawing:
    inner = inset(Box(0, 0, size.width, size.height), 0.64 * _margin(size))
    centre = parts.plate(inner, swatch) if size.round else parts.plate(inner, swatch, 1.5)
    return Drawing(size.width, size.height, (parts.ground(size, swatch), centre))
