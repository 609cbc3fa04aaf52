"""Divides a card between its picture, its text and its stats."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from dicepress.decks.deck import Card, Stat
from dicepress.decks.figures import around, inset
from dicepress.decks.sizes import POKER, Size
from dicepress.decks.standard import parts
from dicepress.decks.standard.stats import Band, bands_for, large_tables
from dicepress.decks.standard.wording import Wording, run_in, set_wording
from dicepress.errors import InputError
from dicepress.press.drawing import BLACK, Item
from dicepress.press.fonts import Fonts
from dicepress.press.text import TextStyle
from dicepress.shapes.plane import Box

ART_SHARES = (0.56, 0.42, 0.28)  # of the panel; the picture shrinks before the text gets small
LEAST_ART = 0.2
LEAST_EMBLEM, LEAST_IMAGE = 11, 8  # millimetres high, on a poker card that has stats or flavour
SAFE_ZONE = 3.2  # The Game Crafter wants 1/8 inch inside the cut
MOST_SAMPLED = 100  # cards, to choose the look of a deck's stats


class Layout(NamedTuple):
    unit: float  # 1 on a poker card
    header: Box
    panel: Box
    art: Box
    label: Box  # the type
    text: Box
    band: Box  # the stats


class Fitted(NamedTuple):
    layout: Layout
    text: tuple[Item, ...]
    band: Band | None = None
    stats: tuple[Stat, ...] = ()  # those in the band


def suits_a_table(fonts: Fonts, size: Size, cards: Sequence[Card]) -> bool:
    """Whether most of them need one, rather than large figures. A deck's cards should match."""
    whole, votes = _layout(size, 1, False, 0), 0
    for card in cards[:: 1 + len(cards) // MOST_SAMPLED]:
        if figures := [stat for stat in card.stats or () if not stat.is_prose]:
            with suppress(InputError):  # a missing character is reported when its card is drawn
                bands = bands_for(fonts, figures, whole.panel.width, whole.unit)
                votes += 1 if not bands or bands[0].is_table else -1
    return votes > 0


def fit_card(fonts: Fonts, size: Size, card: Card, tabled: bool) -> Fitted:
    """The roomiest band that leaves the text legible. With none, the stats run on in the text."""
    stats = card.stats or ()
    for stat in stats:
        fonts.runs(f"{stat.label} {stat.value}".replace("\n", " "), "label", card.place)
    figures = tuple(stat for stat in stats if not stat.is_prose)
    prose = tuple(run_in([stat]) for stat in stats if stat.is_prose)
    wording = Wording(card.fields.get("text", ""), prose, card.flavour)
    if figures:
        for band, floor in _bands(fonts, size, card, figures, tabled, alone=not any(wording)):
            with suppress(InputError):  # too long for this band; the last try reports any error
                return Fitted(
                    *_fitted(fonts, size, card, wording, band.height, floor), band, figures
                )
        wording = wording._replace(labelled=(*prose, run_in(figures)))
    return Fitted(*_fitted(fonts, size, card, wording, 0, 6))


def _bands(
    fonts: Fonts, size: Size, card: Card, figures: tuple[Stat, ...], tabled: bool, alone: bool
) -> Iterator[tuple[Band, float]]:
    """Each with the smallest type that the text may have beside it."""
    whole = _layout(size, 1, False, 0)
    least = max(9.0, 0.25 * whole.panel.height) + bool(card.fields.get("type")) * whole.label.height
    bands = bands_for(fonts, figures, whole.panel.width, whole.unit, tabled)
    if alone and bands and bands[0].is_table:  # with no text, the table is what is read
        larger = large_tables(fonts, figures, whole.panel.width, whole.unit)
        bands[:0] = [band for band in larger if band.height <= ART_SHARES[0] * whole.panel.height]
    bands = [band for band in bands if band.height <= whole.panel.height - least]
    for floor in (parts.points(7.5, whole.unit), 6):
        yield from ((band, floor) for band in bands)


def _fitted(
    fonts: Fonts, size: Size, card: Card, wording: Wording, band: float, floor: float
) -> tuple[Layout, tuple[Item, ...]]:
    has_type, icon, image = (bool(card.fields.get(role)) for role in ("type", "icon", "image"))
    can_show = icon or image or card.fields.get("name")  # a nameless card has no initial
    is_crowded = bool(card.stats or card.flavour)

    def is_cramped(layout: Layout) -> bool:
        """Then an initial is left out, and an icon goes beside the name."""
        room = layout.art.height - has_type * layout.label.height / 2
        return is_crowded and room < (LEAST_IMAGE if image else LEAST_EMBLEM) * layout.unit

    if not any(wording):
        whole = _layout(size, 1, has_type, band)
        is_shown = image or (can_show and not is_cramped(whole))
        return whole if is_shown else _layout(size, 0, has_type, band), ()
    last = _layout(size, LEAST_ART if image or (icon and not is_crowded) else 0, has_type, band)
    points = parts.points(11 if wording.is_short else 10, last.unit)
    align: Literal["centre", "left"] = "centre" if wording.is_centred else "left"
    style = TextStyle("body", points, floor, BLACK, align, "middle", 1.22)
    comfortable = replace(style, floor=max(6.0, points - 2))
    for share in ART_SHARES if can_show else ():
        layout = _layout(size, share, has_type, band)
        if is_cramped(layout):
            break
        with suppress(InputError):  # too long for this share; the last try reports any other error
            return layout, set_wording(fonts, wording, layout.text, comfortable, card.place)
    if image and band and is_cramped(last):  # a sliver would not do: the stats must give way
        share = (LEAST_IMAGE * last.unit + last.label.height / 2) / (last.panel.height - band)
        last = _layout(size, min(share, ART_SHARES[0]), has_type, band)
    return last, set_wording(fonts, wording, last.text, style, card.place)


@lru_cache(maxsize=256)
def _layout(size: Size, art_share: float, has_type: bool, band_height: float) -> Layout:
    unit = min(size.width, size.height) / POKER.width
    margin = max(SAFE_ZONE, 3.4 * unit)
    inner = inset(Box(0, 0, size.width, size.height), margin)
    header = inner._replace(bottom=inner.top - max(7.0, 9.4 * unit))
    panel = inner._replace(top=header.bottom - 2.4 * unit)
    band = panel._replace(top=panel.bottom + band_height)
    body = panel._replace(bottom=band.top)
    tall = max(4.8, 5.4 * unit)  # room for two lines at the floor
    if size.width > 1.15 * size.height and art_share < 1:
        art = body._replace(right=body.left + 0.8 * art_share * body.width)
        text = body._replace(left=art.right)
        divider = text.top - 2 * unit - tall / 2
    else:
        art = body._replace(bottom=art_share * body.bottom + (1 - art_share) * body.top)
        text = body._replace(top=art.bottom)
        lowest, highest = body.bottom + 2 * unit + tall / 2, body.top - 2 * unit - tall / 2
        divider = min(max(art.bottom, lowest), highest)
    label = around((text.centre[0], divider), text.width - 6 * unit, tall)
    text = text._replace(top=label.bottom + unit) if has_type else text
    return Layout(unit, header, panel, art, label, inset(text, 3 * unit, 2.2 * unit), band)
