"""Whether art that is written differently also looks different."""

from collections.abc import Iterator, Sequence
from contextlib import closing

import pypdfium2

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Group, Item
from dicepress.press.pdf_writer import Page, Section, write_pdf
from dicepress.press.piece import Piece, Placement
from dicepress.press.sheets.layout import box_of
from dicepress.press.sheets.marks import art_of
from dicepress.progress import tracked
from dicepress.shapes.plane import shift

DPIS = (30, 300)  # most changes show at the first, which is quick
AROUND = 10  # millimetres, for the labels beside a net
LARGEST = 400  # millimetres: no paper holds more, so a larger piece is never drawn


def look_alike(old: Sequence[Piece], new: Sequence[Piece], loader: ArtLoader) -> list[bool]:
    """For each pair of pieces, which have one shape. Only what is inside the cut counts."""
    before, after = (_document(pieces, loader) for pieces in (old, new))
    with closing(before), closing(after):
        return [
            max(box_of(new[page].outline)) < LARGEST
            and all(_pixels(before, page, dpi) == _pixels(after, page, dpi) for dpi in DPIS)
            for page in tracked(range(len(new)), "Comparing the pieces")
        ]


def _document(pieces: Sequence[Piece], loader: ArtLoader) -> pypdfium2.PdfDocument:
    pages = []
    for piece in pieces:
        box = box_of(piece.outline)
        across, up = box.width + 2 * AROUND, box.height + 2 * AROUND
        layer = loader.encoder.layer(*_sides(piece, across))
        pages.append(Page((across * (2 if piece.back else 1), up), (layer,)))
    return pypdfium2.PdfDocument(write_pdf([Section(pages)], loader.fonts, "", ""))


def _sides(piece: Piece, across: float) -> Iterator[Item]:
    corner = shift(AROUND, AROUND)
    yield art_of(Placement(piece, "front", corner, ()), 0)
    if piece.guides:
        yield Group((piece.guides.labels,), corner)
    if piece.back:
        yield art_of(Placement(piece, "back", shift(across + AROUND, AROUND), ()), 0)


def _pixels(document: pypdfium2.PdfDocument, page: int, dpi: int) -> bytes:
    with closing(document[page]) as opened, closing(opened.render(scale=dpi / 72)) as bitmap:
        return bytes(bitmap.buffer)
