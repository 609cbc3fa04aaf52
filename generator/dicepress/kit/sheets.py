"""Parts on sheets, and the PDFs of one part or of all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicepress.kit.manifest import Document
from dicepress.kit.selection import CALIBRATION
from dicepress.pieces.parts import Part
from dicepress.press import calibration
from dicepress.press.art_loader import ArtLoader
from dicepress.press.imposition import STOCKS, combined, impose
from dicepress.press.manifest import blank_pages, piece_entries
from dicepress.press.pdf import pdf_of
from dicepress.press.piece import Sheet
from dicepress.print_options import PrintOptions


@dataclass(frozen=True, slots=True, eq=False)
class Printed:
    part: Part
    steps: Sequence[Sheet]  # pages to read, not to cut
    sheets: Sequence[Sheet]
    document: Document

    @property
    def path(self) -> str:
        return _path_of(self.part)


@dataclass(frozen=True, slots=True, eq=False)
class Run:
    """Several parts' pages as one PDF."""

    sheets: Sequence[Sheet]
    document: Document


def printed(loader: ArtLoader, part: Part, options: PrintOptions) -> Printed:
    sheets = impose(part.pieces, part.title, loader, options, part.note)
    return _printed(loader, part, sheets, options)


def printer_test(loader: ArtLoader, options: PrintOptions) -> Printed:
    part = Part(CALIBRATION, calibration.TITLE, (), (), "", lambda options: [])
    return _printed(loader, part, calibration.calibration_sheets(loader, options), options)


def all_sheets(loader: ArtLoader, parts: Sequence[Printed], options: PrintOptions) -> Run:
    """Paper, then card, so that the printer's tray is changed once."""
    runs = [[s for s in each.sheets if s.stock == stock] for stock in STOCKS for each in parts]
    firsts = {
        each.part.title: min(each.sheets, key=lambda sheet: sheet.stock != "card")
        for each in parts
        if each.sheets
    }
    return _run(loader, combined(runs, options), firsts, options)


def all_steps(loader: ArtLoader, parts: Sequence[Printed], options: PrintOptions) -> Run:
    firsts = {each.part.title: each.steps[0] for each in parts if each.steps}
    return _run(loader, [page for each in parts for page in each.steps], firsts, options)


def _run(
    loader: ArtLoader, sheets: Sequence[Sheet], firsts: dict[str, Sheet], options: PrintOptions
) -> Run:
    pages = {id(sheet): page for page, sheet in enumerate(sheets, 1)}
    bookmarks = {title: pages[id(sheet)] for title, sheet in firsts.items()}
    title = f"{loader.project.kit.title}: the pieces"
    return Run(sheets, _document(loader, sheets, title, options, bookmarks))


def _printed(
    loader: ArtLoader, part: Part, sheets: Sequence[Sheet], options: PrintOptions
) -> Printed:
    steps = part.instructions(options)
    pages = combined([steps, sheets], options)
    document = _document(loader, pages, part.title, options, {})
    pieces = piece_entries(pages, part.id, _path_of(part))
    return Printed(part, steps, sheets, replace(document, pieces=pieces))


def _document(
    loader: ArtLoader,
    sheets: Sequence[Sheet],
    title: str,
    options: PrintOptions,
    bookmarks: dict[str, int],
) -> Document:
    pdf = pdf_of(sheets, loader, title, options, bookmarks)
    return Document(pdf, len(sheets), blank_pages(sheets))


def _path_of(part: Part) -> str:
    return f"components/{part.id}.pdf"
