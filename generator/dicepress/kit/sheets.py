"""The job for one part: its pieces drawn, laid out on sheets and written as a PDF."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from dicepress.book.game_text import summary_of
from dicepress.book.passages import passages_of
from dicepress.book.reference_cards import reference_cards
from dicepress.kit.boxes.models import boxes_in
from dicepress.kit.manifest import Document, model_entry
from dicepress.kit.packing.encoded_parts import EncodedPart, encoded_part, with_encoded_art
from dicepress.kit.recording import part_record
from dicepress.kit.records import TextRecord
from dicepress.models.instructions import instruction_sheets
from dicepress.pieces.part_plan import REFERENCE_CARDS
from dicepress.pieces.parts import Part, draw_part
from dicepress.plan import CALIBRATION, RULEBOOK, Plan
from dicepress.press import calibration
from dicepress.press.art_loader import ArtLoader
from dicepress.press.folio import numbered_sheet
from dicepress.press.imposition import imposed, layouts_of
from dicepress.press.manifest import piece_entries
from dicepress.press.page_order import combined
from dicepress.press.pdf_writer import Section, duplex_for, write_pdf
from dicepress.press.printed import PrintedSheet
from dicepress.press.sheets.layout import Layout
from dicepress.press.sheets.room import TooLargeError, require_room

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PrintedPart:
    id: str
    title: str
    steps: Sequence[PrintedSheet]  # pages to read, not to cut
    sheets: Sequence[PrintedSheet]
    document: Document
    packable: EncodedPart | None  # the printer test has no pieces


def drawn_part(plan: Plan, loader: ArtLoader, part_id: str) -> Part:
    backs = plan.options.sides != "fronts"
    if part_id in plan.decks:
        from dicepress.decks.listed import deck_part

        return deck_part(loader, replace(plan.decks[part_id], backs=backs), plan.sets)
    part = plan.parts[part_id]
    summarised = plan.summarised if part_id == REFERENCE_CARDS else ()
    references = [card for entry in summarised for card in reference_cards(plan, loader, entry)]
    boxed = boxes_in(plan, loader, part)
    drawn = draw_part(loader, part, plan.sets, references, boxed, plan.options)
    if part.has_box:
        others = (model for model in drawn.models if not model.kind.startswith("box"))
        drawn = replace(drawn, models=(*others, *boxed.instructions()))
    if backs or not any(piece.back for piece in drawn.pieces):
        return drawn
    log.warning("--sides fronts: %s loses its backs, which its game may need.", part_id)
    return replace(drawn, pieces=tuple(replace(piece, back=None) for piece in drawn.pieces))


def printed_part(plan: Plan, loader: ArtLoader, part_id: str) -> PrintedPart:
    log.info("Drawing %s…", part_id)
    options, layouts = plan.options, []
    if part_id == CALIBRATION:
        part = Part(CALIBRATION, loader.words("printer-test")("title"), ())
        sheets = calibration.calibration_sheets(loader, options)
    else:
        part = with_encoded_art(loader, drawn_part(plan, loader, part_id))
        layouts = _laid_out(plan, loader, part)
        sheets = imposed(layouts, part.title, loader, options, part.note)
    kit = plan.project.kit.title
    runs = [instruction_sheets(loader, model, options, kit) for model in part.models]
    steps = [sheet for run in runs for sheet in run]
    read, cut = ([PrintedSheet.of(s, loader, part.id) for s in run] for run in (steps, sheets))
    # In the part's own file the steps are counted, so that they are not taken for the book's pages.
    count = partial(loader.words("sheets"), "count")
    counts = [count(number=n, total=len(run)) for run in runs for n in range(1, len(run) + 1)]
    counted = [numbered_sheet(*each, loader) for each in zip(read, counts, strict=True)]
    entries = piece_entries(combined([steps, sheets], options), part.id, path_of(part.id))
    document = document_of(plan, loader, combined([counted, cut], options), part.title, entries)
    branches = [model_entry(part.id, m.channel, m.pieces) for m in part.models if m.channel]
    cards = [
        TextRecord(entry.id, "card", passages_of(summary_of(plan, loader, entry)))
        for entry in (plan.summarised if part_id == REFERENCE_CARDS else ())
    ]
    record = part_record(plan, part, path_of(part.id))
    document = replace(document, models=branches, text=cards, part=record)
    if part_id == CALIBRATION:  # the kit's copy is for people who have only the PDF
        plain = calibration.calibration_sheets(loader, options, for_family=True)
        cut = [PrintedSheet.of(sheet, loader, part.id) for sheet in plain]
    packable = encoded_part(part, layouts, document.data) if layouts else None
    return PrintedPart(part.id, part.title, read, cut, document, packable)


def _laid_out(plan: Plan, loader: ArtLoader, part: Part) -> list[Layout]:
    try:
        return layouts_of(part.pieces, plan.options)
    except TooLargeError:
        # Another part may be tighter still, and the advice must make the whole build work.
        ids = (each for each in plan.chosen if each not in (RULEBOOK, CALIBRATION))
        parts = (part if each == part.id else drawn_part(plan, loader, each) for each in ids)
        require_room((piece for each in parts for piece in each.pieces), plan.options)
        raise


def document_of(
    plan: Plan,
    loader: ArtLoader,
    sheets: Sequence[PrintedSheet],
    title: str,
    pieces: Sequence[Mapping[str, object]] = (),
) -> Document:
    duplex = duplex_for(plan.options, any(sheet.side == "back" for sheet in sheets))
    pages = Section([sheet.page for sheet in sheets])
    pdf = write_pdf([pages], loader.fonts, title, plan.project.kit.language, duplex)
    blank = [number for number, sheet in enumerate(sheets, 1) if sheet.blank]
    return Document(pdf, len(sheets), blank, pieces)


def path_of(part_id: str) -> str:
    return f"components/{part_id}.pdf"
