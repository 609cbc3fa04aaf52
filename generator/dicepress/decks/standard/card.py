"""A card: its cost and name on a coloured frame, then a picture, its type and its text."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dicepress.decks.assets import Assets
from dicepress.decks.deck import Card
from dicepress.decks.figures import around, inset
from dicepress.decks.sizes import POKER, Size
from dicepress.decks.standard import parts
from dicepress.errors import InputError
from dicepress.press.colours import Swatch
from dicepress.press.drawing import BLACK, PT, WHITE, Drawing, Group, Item, Path, rounded
from dicepress.press.fonts import Fonts
from dicepress.press.svg.placing import placed
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.plane import Box

ART_SHARES = (0.56, 0.42, 0.28)  # of the panel; the picture shrinks before the text gets small
LEAST_ART = 0.2
SAFE_ZONE = 3.2  # The Game Crafter wants 1/8 inch inside the cut
PARAGRAPH_GAP = 1.2  # millimetres
CENTRED_UP_TO = 220  # characters: a longer text is easier to read from a straight left edge
SHORT_LINE = 32  # characters: about what a line holds

_LIST_ITEM = re.compile(r"\n([•◦▪*–-]|\d[.)]) ")


class Layout(NamedTuple):
    unit: float  # 1 on a poker card
    header: Box
    panel: Box
    art: Box
    label: Box  # the type
    text: Box


def card_face(assets: Assets, size: Size, card: Card) -> Drawing:
    fonts, swatch = assets.loader.fonts, assets.card_swatch(card)
    name, kind, cost, icon, image = (
        card.fields.get(role, "") for role in ("name", "type", "cost", "icon", "image")
    )
    layout, text = _fitted_text(fonts, size, card, has_art=bool(icon or image))
    colour = parts.mark_colour(swatch)
    emblem = assets.picture(icon, card.place, size.span, colour) if icon else None
    items: list[Item] = [_frame(size, layout, swatch, rays=not image)]
    if image:
        items.append(_picture(assets.picture(image, card.place, size.span, colour), layout, swatch))
    elif layout.art.width and layout.art.height:
        fonts.runs(name, "display", card.place)  # a missing character is reported with its row
        emblem_shown = emblem or parts.initial(fonts, name if name.isdecimal() else name[0], colour)
        items.append(_emblem(emblem_shown, layout, swatch, under_label=bool(kind)))
    heading, gap = layout.header, 2 * layout.unit
    try:
        if kind:
            items.append(_type_label(fonts, kind, layout, swatch))
        if cost:
            items.append(badge := _cost_badge(fonts, cost, layout, swatch))
            heading = heading._replace(left=heading.left + badge.width + gap)
    except InputError as error:
        raise InputError(error.problem, card.place) from None
    if image and emblem:
        corner = heading._replace(left=heading.right - heading.height)
        items.append(parts.medallion_in(corner, emblem, swatch, 1))
        heading = heading._replace(right=corner.left - gap)
    font, points = parts.title_font(name), _points(16, layout.unit)
    style = TextStyle(font, points, 6, swatch.on, "left" if cost else "centre", "middle", 1)
    title = set_text(fonts, name, heading, style, card.place)
    return Drawing(size.width, size.height, (*items, *title.items, *text))


def _points(on_poker: float, unit: float) -> float:
    """Type shrinks less than the card does."""
    return max(6.0, round(2 * on_poker * (unit if unit > 1 else unit**0.7)) / 2)


@lru_cache(maxsize=256)
def _layout(size: Size, art_share: float, has_type: bool) -> Layout:
    unit = min(size.width, size.height) / POKER.width
    margin = max(SAFE_ZONE, 3.4 * unit)
    inner = inset(Box(0, 0, size.width, size.height), margin)
    header = inner._replace(bottom=inner.top - max(7.0, 9.4 * unit))
    panel = inner._replace(top=header.bottom - 2.4 * unit)
    tall = max(4.8, 5.4 * unit)  # room for two lines at the floor
    if size.width > 1.15 * size.height and art_share < 1:
        art = panel._replace(right=panel.left + 0.8 * art_share * panel.width)
        text = panel._replace(left=art.right)
        divider = text.top - 2 * unit - tall / 2
    else:
        art = panel._replace(bottom=art_share * panel.bottom + (1 - art_share) * panel.top)
        text = panel._replace(top=art.bottom)
        lowest, highest = panel.bottom + 2 * unit + tall / 2, panel.top - 2 * unit - tall / 2
        divider = min(max(art.bottom, lowest), highest)
    label = around((text.centre[0], divider), text.width - 6 * unit, tall)
    text = text._replace(top=label.bottom + unit) if has_type else text
    return Layout(unit, header, panel, art, label, inset(text, 3 * unit, 2.2 * unit))


def _fitted_text(
    fonts: Fonts, size: Size, card: Card, has_art: bool
) -> tuple[Layout, tuple[Item, ...]]:
    text, has_type = card.fields.get("text", ""), bool(card.fields.get("type"))
    if not text:
        return _layout(size, 1, has_type), ()
    last = _layout(size, LEAST_ART if has_art else 0, has_type)
    points = _points(11 if len(text) < 90 else 10, last.unit)
    style = TextStyle("body", points, fill=BLACK, valign="middle", leading=1.22)
    if len(text) <= CENTRED_UP_TO and not _LIST_ITEM.search(text):
        style = replace(style, align="centre")
    comfortable = replace(style, floor=max(6.0, points - 2))
    for share in ART_SHARES:
        layout = _layout(size, share, has_type)
        with suppress(InputError):  # too long for this share; the last try reports any other error
            return layout, _paragraphs(fonts, text, layout.text, comfortable, card.place)
    return last, _paragraphs(fonts, text, last.text, style, card.place)


def _paragraphs(
    fonts: Fonts, text: str, box: Box, style: TextStyle, place: str
) -> tuple[Item, ...]:
    """Adds a gap between paragraphs, unless they are short lines or have a blank line already."""
    paragraphs = text.split("\n")
    short = max(map(len, paragraphs)) <= SHORT_LINE
    if short or not 1 < len(paragraphs) <= 5 or "" in paragraphs:
        return set_text(fonts, text, box, style, place).items
    gaps = PARAGRAPH_GAP * (len(paragraphs) - 1)
    whole = set_text(fonts, text, inset(box, 0, gaps / 2), style, place)
    fixed = replace(style, size=whole.size, floor=whole.size, valign="top", tight=whole.tight)
    top = box.centre[1] + (whole.height + gaps) / 2
    items: list[Item] = []
    for paragraph in paragraphs:
        block = set_text(fonts, paragraph, box._replace(top=top), fixed, place)
        items += block.items
        top -= block.height + (style.leading - 1) * whole.size * PT + PARAGRAPH_GAP
    return tuple(items)


def _panel(layout: Layout) -> Path:
    return Path(rounded(layout.panel, 2.6 * layout.unit))


def _keylines(layout: Layout, swatch: Swatch) -> tuple[Item, ...]:
    art, edge = layout.art, parts.edge_colour(swatch)
    outline = replace(_panel(layout), stroke=edge, width=parts.KEYLINE)
    if art == layout.panel or not (art.width and art.height):
        return (outline,)
    start = (art.right, art.top) if art.right < layout.panel.right else (art.left, art.bottom)
    divider = ("M", *start), ("L", art.right, art.bottom)
    return outline, Path(divider, stroke=edge, width=parts.KEYLINE)


@lru_cache(maxsize=1024)
def _frame(size: Size, layout: Layout, swatch: Swatch, rays: bool) -> Drawing:
    panel = _panel(layout)
    items: list[Item] = [parts.ground(size, swatch), replace(panel, fill=WHITE)]
    if rays and layout.art.width and layout.art.height:
        items.append(Group((parts.sunburst(layout.art, swatch),), clip=panel))
    return Drawing(size.width, size.height, (*items, *_keylines(layout, swatch)))


@lru_cache(maxsize=1024)
def _picture(image: Drawing, layout: Layout, swatch: Swatch) -> Drawing:
    cropped = Group((placed(image, layout.art, "slice"),), clip=_panel(layout))
    return Drawing(layout.panel.right, layout.panel.top, (cropped, *_keylines(layout, swatch)))


@lru_cache(maxsize=1024)
def _emblem(icon: Drawing, layout: Layout, swatch: Swatch, under_label: bool) -> Group:
    room = layout.art
    if under_label and room.width == layout.panel.width:
        room = room._replace(bottom=layout.label.top - layout.unit / 2)
    return parts.medallion_in(room, icon, swatch, 0.76)


@lru_cache(maxsize=1024)
def _type_label(fonts: Fonts, kind: str, layout: Layout, swatch: Swatch) -> Drawing:
    room, points = layout.label, _points(8, layout.unit)
    width = min(room.width, fonts.width(kind, "label-bold", points) + 1.4 * room.height)
    pill = around(room.centre, width, room.height)
    dark, low_ink = parts.edge_colour(swatch), swatch.fill != swatch.strong
    shape = parts.plate(pill, swatch) if low_ink else Path(rounded(pill), dark)
    style = TextStyle("label-bold", points, 6, dark if low_ink else WHITE, "centre", "middle", 1)
    words = set_text(fonts, kind, inset(pill, room.height / 4, 0), style)
    return Drawing(pill.right, pill.top, (shape, *words.items))


@lru_cache(maxsize=1024)
def _cost_badge(fonts: Fonts, cost: str, layout: Layout, swatch: Swatch) -> Drawing:
    """Its width is the badge's own, though it is drawn in its place on the card."""
    header, points = layout.header, _points(14 if len(cost) < 4 else 10, layout.unit)
    wanted = fonts.width(cost, "label-bold", points) + 0.4 * header.height
    width = min(max(header.height, wanted), 0.42 * header.width)
    badge = header._replace(right=header.left + width)
    style = TextStyle("label-bold", points, align="centre", valign="middle", leading=1)
    words = set_text(fonts, cost, inset(badge, 0.15 * header.height, 0.5), style)
    return Drawing(width, header.height, (parts.plate(badge, swatch), *words.items))
