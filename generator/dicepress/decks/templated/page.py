"""Scales and centres a template's page on the card."""

import logging
import re
from dataclasses import dataclass

from dicepress.decks.sizes import POKER, Size, checked
from dicepress.press.drawing import Drawing
from dicepress.press.exports.card_sizes import CARDS
from dicepress.press.hexagons import is_near
from dicepress.press.svg.document import Element
from dicepress.press.svg.values import PX
from dicepress.print_options import MOST_BLEED
from dicepress.shapes.plane import ACROSS_CORNERS, Box, Polygon, rectangle, shift

log = logging.getLogger(__name__)

_STANDARD = tuple(Size(*sides) for card in CARDS.values() for sides in (card, card[::-1]))
_DENSITIES = (300, 72)  # pixels an inch: print services' templates, and Illustrator's


@dataclass(frozen=True, slots=True)
class Fit:
    page: Drawing  # at its own size
    size: Size  # the card's
    zoom: float = 1

    @property
    def trim(self) -> Box:
        """The card, on the resized page."""
        left = round((self.zoom * self.page.width - self.size.width) / 2, 3)
        bottom = round((self.zoom * self.page.height - self.size.height) / 2, 3)
        return Box(left, bottom, left + self.size.width, bottom + self.size.height)

    @property
    def cut(self) -> Polygon:
        """What text is kept within: a hexagon's outline, or else the card's bounds."""
        trim = self.trim
        shape = self.size.outline if self.size.hexagon else rectangle(trim.width, trim.height)
        return shift(trim.left, trim.bottom).points(shape)

    def resize(self, root: Element) -> None:
        """Before it is drawn, so that type sizes, margins and pixels are those of the card."""
        if self.zoom != 1:
            width, height = self.page.width, self.page.height
            root.set("viewBox", root.get("viewBox") or f"0 0 {width / PX:.6g} {height / PX:.6g}")
            root.set("width", f"{self.zoom * width:.6f}mm")
            root.set("height", f"{self.zoom * height:.6f}mm")


def fit_page(page: Drawing, root: Element, size: Size | None, place: str) -> Fit:
    """A page larger than the card by an even margin holds its own bleed. Any other is scaled.

    A page in pixels has no true size, so it is taken for the standard card of its shape.
    """
    if re.search("(mm|cm|in|pt|pc)$", root.get("width", "").strip()):
        if size is None:
            size = checked(Size(round(page.width, 2), round(page.height, 2)), place)
            _warn_of_bleed(page, size, place)
    else:
        cards = (size,) if size else _STANDARD
        for fit in (Fit(page, card, 96 / density) for card in cards for density in _DENSITIES):
            if _has_margin(fit, 2.9, 3.2):  # 3 mm to 1/8 inch
                return fit
        size = size or next((card for card in cards if _same_shape(page, card)), POKER)
    if _has_margin(fit := Fit(page, size), -0.1, MOST_BLEED):
        return fit
    if size.hexagon:
        return _on_hexagon(page, size, place)
    if not _same_shape(page, size):
        log.warning(
            "%s: the page is %.4g × %.4g mm, which is not the shape of the card (%g × %g mm), "
            "so it is scaled to fit inside. Change the page or --size.",
            *(place, page.width, page.height, size.width, size.height),
        )
    return Fit(page, size, min(size.width / page.width, size.height / page.height))


def standing_as(page: Drawing, size: Size) -> Size:
    """The flat-topped hexagon, or a pointy-topped one for a tall page."""
    is_tall = page.height > page.width and not is_near(page.height / page.width, 1)
    short, long = sorted((size.width, size.height))
    return Size(*((short, long) if is_tall else (long, short)), hexagon=True)


def _on_hexagon(page: Drawing, size: Size, place: str) -> Fit:
    """A page of the hexagon's proportions covers it, as a square one does. Others lie inside it."""
    across, up = size.width / page.width, size.height / page.height
    if is_near(across / up, 1) or is_near(page.width / page.height, 1):
        return Fit(page, size, max(across, up))
    log.warning(
        "%s: the page is %.4g × %.4g mm, which is not the shape of the hexagon (%.4g × %.4g mm), "
        "so it is scaled to fit inside. Change the page or --size.",
        *(place, page.width, page.height, size.width, size.height),
    )
    # Towards the flats, and towards the corners.
    flat, pointed = (page.height, page.width)[:: 1 if size.width > size.height else -1]
    return Fit(
        page, size, min(size.width, size.height) / max(flat, flat / 2 + pointed / ACROSS_CORNERS)
    )


def _warn_of_bleed(page: Drawing, size: Size, place: str) -> None:
    """A print service's page includes the bleed, so its cards would come out too large."""
    if any(_has_margin(Fit(page, card), -0.3, 0.3) for card in _STANDARD):
        return
    fits = [
        (
            abs(fit.trim.left - 3.1),
            name if sides == CARDS[name] else "{:g}x{:g}".format(*sides),
            name,
        )
        for name, card in (*CARDS.items(), ("poker", (63, 88)))
        for sides in (card, card[::-1])
        if _has_margin(fit := Fit(page, Size(*sides)), 1.4, 5.2)
    ]
    if fits:
        _, option, name = min(fits)
        log.warning(
            "%s: the page is %g × %g mm, which looks like a %s card with bleed, but the cards are "
            "cut at that full size. To cut them as %s, add --size %s",
            *(place, size.width, size.height, name, name, option),
        )


def _has_margin(fit: Fit, least: float, most: float) -> bool:
    return abs(fit.trim.left - fit.trim.bottom) < 0.1 and least < fit.trim.left <= most


def _same_shape(page: Drawing, size: Size) -> bool:
    return abs(page.width / page.height * size.height / size.width - 1) < 0.012
