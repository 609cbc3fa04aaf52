"""A page's number, added to a page that is already encoded."""

from dataclasses import replace

from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch
from dicepress.press.drawing import PT, Group, tagged
from dicepress.press.house_style import FOOT, number_tab
from dicepress.press.pdf_writer import Page
from dicepress.press.printed import PrintedSheet
from dicepress.shapes.plane import Box, Matrix, shift

DEPTH = 1.55  # of a tab, in ems
SMALL_EM = 3.0  # millimetres: a shallow tab is filled more tightly, to keep its type this large


def folio_at_foot(right: float) -> Box:
    """Level with the book's numbers."""
    return Box(right - 11, FOOT, right, FOOT + 5.2)


def numbered(
    page: Page, text: str, room: Box, loader: ArtLoader, swatch: Swatch | None = None
) -> Page:
    """With a tab at the right end of `room`. In an upright room it reads upwards."""
    length, depth = max(room.width, room.height), min(room.width, room.height)
    em = max(depth / DEPTH, min(depth, SMALL_EM))
    wide = max(2.6 * em, loader.fonts.width(text, "label-bold", em / PT) + 1.4 * em)
    box = Box(max(0, length - wide), 0, length, depth)
    tab = number_tab(loader, swatch or loader.swatch("cover"), box, text, em / PT, em)
    upright = Matrix(0, 1, -1, 0, room.right, room.bottom)
    placed = Group(tab, upright if room.height > room.width else shift(room.left, room.bottom))
    return replace(page, layers=(*page.layers, loader.encoder.layer(tagged("Artifact", placed))))


def numbered_sheet(sheet: PrintedSheet, text: str, loader: ArtLoader) -> PrintedSheet:
    """A sheet that is blank on purpose has no place for a number, and stays blank."""
    if not sheet.folio:
        return sheet
    return replace(sheet, page=numbered(sheet.page, text, sheet.folio, loader, sheet.swatch))
