"""A card: its cost and name on a coloured frame, then a picture, its type, its text and stats."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from dicepress.decks.assets import Assets
from dicepress.decks.deck import Card
from dicepress.decks.figures import around, inset
from dicepress.decks.sizes import Size
from dicepress.decks.standard import parts
from dicepress.decks.standard.layout import Fitted, Layout, fit_card, suits_a_table
from dicepress.decks.standard.stats import band_items
from dicepress.errors import InputError
from dicepress.press.colours import Swatch
from dicepress.press.drawing import WHITE, Drawing, Group, Item, Path, rounded
from dicepress.press.fonts import Fonts
from dicepress.press.pictures import Window
from dicepress.press.svg.placing import placed
from dicepress.press.text import TextStyle, set_text

ICON_SHARE = 0.58  # of its medallion


class StandardCards:
    """Draws the faces of `cards`."""

    def __init__(self, assets: Assets, size: Size, cards: Sequence[Card]) -> None:
        self._assets, self._size = assets, size
        self._showing: dict[str, list[Card]] = defaultdict(list)
        for card in cards:
            self._showing[card.fields.get("image", "")].append(card)
        self._tabled = suits_a_table(assets.loader.fonts, size, cards)
        self._windows: dict[str, Window] = {}
        self._fitted: dict[int, Fitted] = {}  # by id, for cards that are still to be drawn

    def face(self, card: Card) -> Drawing:
        image = card.fields.get("image", "")
        fitted = self._fitted.pop(id(card), None) or self._fit(card)
        window = self._window(image, card, fitted) if image else None
        return _face(self._assets, self._size, card, fitted, window)

    def _fit(self, card: Card) -> Fitted:
        return fit_card(self._assets.loader.fonts, self._size, card, self._tabled)

    def _window(self, image: str, first: Card, own: Fitted) -> Window:
        """One that serves all the cards that show the picture, so that it is stored once."""
        if image.lower().endswith(".svg"):
            return Window(self._size.width, self._size.height, cover=True)
        if image not in self._windows:
            fitted = {}
            for card in (each for each in self._showing[image] if each is not first):
                with suppress(InputError):  # it is refused in its own turn
                    fitted[id(card)] = self._fit(card)
            self._fitted |= fitted
            arts = [each.layout.art for each in (own, *fitted.values())]
            sizes = {(art.width, art.height) for art in arts}
            width, height = map(max, zip(*sizes, strict=True))
            window = Window(width, height, cover=True)
            self._windows[image] = window if len(sizes) == 1 else window._replace(anchor=None)
        return self._windows[image]


def _face(assets: Assets, size: Size, card: Card, fitted: Fitted, window: Window | None) -> Drawing:
    fonts, swatch, layout = assets.loader.fonts, assets.card_swatch(card), fitted.layout
    name, kind, cost, icon, image = (
        card.fields.get(role, "") for role in ("name", "type", "cost", "icon", "image")
    )
    colour, emblem = parts.mark_colour(swatch), None
    has_window = layout.art.width > 1e-6 and layout.art.height > 1e-6
    in_corner = image or not has_window
    if icon:
        side = ICON_SHARE * (
            layout.header.height if in_corner else 0.7 * min(size.width, size.height)
        )
        emblem = assets.picture(icon, card.place, Window(side, side), colour)
    items: list[Item] = [_frame(size, layout, swatch, rays=not image)]
    if window:
        items.append(_picture(assets.picture(image, card.place, window, colour), layout, swatch))
    elif has_window:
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
    if emblem and in_corner:
        corner = heading._replace(left=heading.right - heading.height)
        items.append(parts.medallion_in(corner, emblem, swatch, 1))
        heading = heading._replace(right=corner.left - gap)
    if name:
        font, points = parts.title_font(name), parts.points(16, layout.unit)
        style = TextStyle(font, points, 6, swatch.on, "left" if cost else "centre", "middle", 1)
        items += set_text(fonts, name, heading, style, card.place).items
    elif "name" in card.fields:  # a space to write one in
        items.append(parts.plate(heading, swatch, 2.6 * layout.unit))
    items += fitted.text
    if fitted.band:
        ground, words = band_items(fonts, fitted.stats, fitted.band, layout.band, swatch)
        items += Group(ground, clip=_panel(layout)), _keylines(layout, swatch)[0], *words
    return Drawing(size.width, size.height, tuple(items))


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
    room, points = layout.label, parts.points(8, layout.unit)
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
    header, points = layout.header, parts.points(14 if len(cost) < 4 else 10, layout.unit)
    wanted = fonts.width(cost, "label-bold", points) + 0.4 * header.height
    width = min(max(header.height, wanted), 0.42 * header.width)
    badge = header._replace(right=header.left + width)
    style = TextStyle("label-bold", points, align="centre", valign="middle", leading=1)
    words = set_text(fonts, cost, inset(badge, 0.15 * header.height, 0.5), style)
    return Drawing(width, header.height, (parts.plate(badge, swatch), *words.items))
