"""A sheet after encoding: all that binding needs to know of it, without its drawing."""

from dataclasses import dataclass, field, replace
from typing import Self

from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch
from dicepress.press.pdf_writer import Anchor, Page, page_of
from dicepress.press.piece import Sheet, Stock
from dicepress.press.work import Cutout, cutouts_of
from dicepress.shapes.plane import Box


@dataclass(frozen=True, slots=True)
class PrintedSheet:
    page: Page = field(repr=False)
    part: str
    stock: Stock
    side: str
    blank: bool = False
    pieces: tuple[str, ...] = ()  # their ids
    folio: Box | None = None
    swatch: Swatch | None = None
    cutouts: tuple[Cutout, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, sheet: Sheet, loader: ArtLoader, part: str) -> Self:
        pieces = tuple(placement.piece.id for placement in sheet.placements)
        page = page_of(sheet, loader)
        made = cls(page, part, sheet.stock, sheet.side, sheet.blank, pieces, sheet.folio)
        return replace(made, swatch=sheet.swatch, cutouts=cutouts_of(sheet.placements))

    def marked(self, *anchors: Anchor) -> Self:
        """With only these anchors, at its top."""
        placed = tuple((anchor, self.page.size[1]) for anchor in anchors)
        return replace(self, page=replace(self.page, anchors=placed))

    def blank_back(self) -> "PrintedSheet":
        return PrintedSheet(Page(self.page.size), "", self.stock, "back", blank=True)

    def bookmarked(self, title: str) -> Self:
        anchors = *self.page.anchors, (Anchor(self.part, title), self.page.size[1])
        return replace(self, page=replace(self.page, anchors=anchors))
