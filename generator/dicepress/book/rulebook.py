"""The rulebook, in either edition: its chapters, the pages round them, and their binding."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from dicepress.book.blocks import Block, Paragraph, Quote
from dicepress.book.compose import compose
from dicepress.book.design import Column, Design, design_for
from dicepress.book.front import (
    appendix,
    choosing,
    contents,
    cover_section,
    handout_note,
    own_section,
)
from dicepress.book.game_text import Chapter, Computed, rules_of, summary_of
from dicepress.book.glance import Glance, glance_at_table
from dicepress.book.headers_footers import notes, pads_full_edition, with_headers
from dicepress.book.manuscript import matter_files
from dicepress.book.matter import matter_sections
from dicepress.book.one_game import own_chapter, own_front
from dicepress.book.openers import chapter_title, opener
from dicepress.book.passages import Passage, passages_of
from dicepress.book.quotes import curled
from dicepress.book.reference_cards import quick_reference
from dicepress.book.rows import Row
from dicepress.book.ruling_marks import APPENDIX
from dicepress.book.sections import Section, section
from dicepress.book.spreads import Front, Outline, first_pages, outlines_of, page_count
from dicepress.odds.figures import Odds
from dicepress.plan import Plan
from dicepress.press import pdf_writer
from dicepress.press.art_loader import ArtLoader
from dicepress.press.text import Span
from dicepress.project.project import GameEntry

log = logging.getLogger(__name__)

SIDES: tuple[Literal["front", "back"], ...] = ("front", "back")
UNLISTED = ("cover", "contents")  # in the contents


@dataclass(frozen=True, slots=True)
class Book:
    edition: str
    pdf: bytes
    sides: int  # the PDF's pages: a booklet has two of the book's on each
    pages: list[pdf_writer.Page]
    chapters: Mapping[str, range]  # the book's own page numbers, by game
    sections: Mapping[str, Section]  # in order, without page numbers or padding, for the kit
    matter: Mapping[Literal["front", "back"], tuple[Passage, ...]]  # what those pages say


def editions(plan: Plan) -> tuple[str, ...]:
    return ("full",) if plan.handout else ("full", "booklet")


def read_chapter(
    plan: Plan, loader: ArtLoader, game: str, computed: Computed
) -> tuple[Glance, Chapter]:
    """All that a game's chapter says, in any edition."""
    entry = plan.project.games[game]
    blocks, rulings = rules_of(plan, loader, entry, computed)
    facts = glance_at_table(plan, entry, computed.odds)
    if computed.odds_to_come:
        text = Paragraph((Span(plan.words("odds_to_come")),), plan.words.place("odds_to_come"))
        blocks = (Quote("note", None, (text,)), *blocks)
    return facts, Chapter(blocks, rulings)


def set_chapter(
    plan: Plan, loader: ArtLoader, game: str, computed: Computed, parity: int | None = None
) -> dict[str, Section]:
    """A game's chapter in each edition, without page numbers.

    A `parity` asks again for the full edition alone, in an even (0) or odd (1) number of pages.
    """
    entry = plan.project.games[game]
    if parity is None:
        log.info("Setting %s…", entry.title)
    facts, (blocks, rulings) = read_chapter(plan, loader, game, computed)
    opening = filter(None, (entry.title, entry.tagline, entry.pitch))
    passages = *(Passage("rule", "", curled(words)) for words in opening), *passages_of(blocks)
    if plan.handout and game == plan.games[-1].id:
        blocks += handout_note(plan, loader, bool(rulings))
    if plan.handout:
        blocks += appendix(plan, loader, {game: rulings})

    def rows_in(column: Column) -> list[Row]:
        return [opener(entry, facts, column), *compose(blocks, column)]

    def in_edition(edition: str) -> Section:
        design = _design(plan, loader, edition)
        # Nearly all rules take two of a booklet's pages, so each chapter should open on the left.
        even = design.booklet and not design.large and game != plan.games[-1].id
        wanted = 0 if even else parity
        if design.only_game:
            made = own_chapter(design, entry, chapter_title(design, entry), rows_in, rulings)
        else:
            made = section(design, entry.title, loader.game_swatch(game), rows_in, wanted)
        return replace(made, rulings=rulings, passages=passages)

    return {each: in_edition(each) for each in (editions(plan) if parity is None else ["full"])}


def set_front(
    plan: Plan,
    loader: ArtLoader,
    edition: str,
    outlines: Mapping[str, Outline],
    odds: Mapping[str, Odds],
    usual: Mapping[str, Odds],
) -> Front:
    if plan.handout:
        return dict.fromkeys(outlines)
    log.info("Setting the %s…", "booklet" if edition == "booklet" else "rulebook")
    design = _design(plan, loader, edition)
    if entry := design.only_game:
        facts = glance_at_table(plan, entry, odds.get(entry.id))
        return own_front(design, entry, facts, outlines[entry.id])
    summaries = _summaries(plan, loader)
    before, after = (matter_sections(design, side) for side in ("front", "back"))
    listed = appendix(plan, loader, {game: each.rulings for game, each in outlines.items()})
    names = [*before, "choosing", *outlines, *[APPENDIX] * bool(listed), *after]
    names += ["reference"] * bool(summaries)
    # A page number's value never changes the length of anything, so 0 serves at first.
    sections: Front = {
        "cover": cover_section(design),
        **before,
        "contents": own_section(design, "contents", contents(design, dict.fromkeys(names, 0))),
        "choosing": own_section(design, "choosing", choosing(design, odds, usual)),
    }
    for game, outline in outlines.items():
        pads = design.booklet or (game == plan.games[0].id and pads_full_edition(design))
        if pads and outline.spread and page_count(sections, outlines) % 2 == 0:
            sections[f"notes/{game}"] = notes(design, 1)
        sections[game] = None
    if listed:
        sections[APPENDIX] = own_section(design, APPENDIX, listed)
    back: Front = {**after}  # padding goes before whatever is on the back page
    if summaries:
        sections |= back
        back = {"reference": quick_reference(design, summaries, first_pages(sections, outlines))}
    padding = -page_count(sections | back, outlines) % 4 if design.booklet else 0
    sections |= {"notes/": notes(design, padding), **back}
    starts = first_pages(sections, outlines)
    numbered = contents(design, {name: starts[name] for name in names})
    return sections | {"contents": own_section(design, "contents", numbered)}


def set_references(plan: Plan, loader: ArtLoader, starts: Mapping[str, int]) -> dict[str, Section]:
    """The sections that give page numbers, set again for the places that the kit gives the book."""
    design = _design(plan, loader, "full")
    if design.only_game:
        return {}
    listed = {name: page for name, page in starts.items() if name not in UNLISTED}
    sections = {"contents": own_section(design, "contents", contents(design, listed))}
    if "reference" in starts:
        sections["reference"] = quick_reference(design, _summaries(plan, loader), starts)
    return sections


def _summaries(plan: Plan, loader: ArtLoader) -> list[tuple[GameEntry, Sequence[Block]]]:
    return [(e, blocks) for e in plan.summarised if (blocks := summary_of(plan, loader, e))]


def bind_book(
    plan: Plan,
    loader: ArtLoader,
    edition: str,
    front: Front,
    chapters: Mapping[str, Section],
) -> Book:
    design, kit = _design(plan, loader, edition), plan.project.kit
    pages: list[pdf_writer.Page] = []
    spans, listed = {}, first_pages(front, outlines_of(chapters)).get(APPENDIX)
    sections = {name: own or chapters[name] for name, own in front.items()}
    for name, each in sections.items():
        first = len(pages) + 1
        pages += with_headers(design, each, first, listed)
        spans[name] = range(first, len(pages) + 1)
    title = f"{kit.title} {kit.subtitle}".strip()
    pdf = pdf_writer.write_pdf(
        [pdf_writer.Section(pages)],
        loader.fonts,
        ", ".join(entry.title for entry in plan.games) if plan.handout else title,
        kit.language,
        "DuplexFlipShortEdge" if design.booklet else None,
        booklet_order(len(pages)) if design.booklet else (),
        _page_names(design, len(pages)),
        accessible=not design.booklet,
    )
    sides = len(pages) // (2 if design.booklet else 1)
    used = {name: each for name, each in sections.items() if each.pages and "notes/" not in name}
    matter = {
        side: tuple(said for name in matter_files(plan, side) for said in sections[name].passages)
        for side in (() if plan.handout else SIDES)
    }
    return Book(edition, pdf, sides, pages, {game: spans[game] for game in chapters}, used, matter)


def _page_names(design: Design, count: int) -> dict[int, str]:
    if design.booklet:
        sides = range(count // 2)
        return {n: design.words("side_label", sheet=n // 2 + 1, back=bool(n % 2)) for n in sides}
    return {} if design.plan.handout else {0: design.words("cover_label")}


def booklet_order(count: int) -> list[tuple[int, int]]:
    """The left and right page on each side of each sheet, counting from 0, outermost first."""
    pairs = [(side, count - 1 - side) for side in range(count // 2)]
    return [(low, high) if low % 2 else (high, low) for low, high in pairs]


def _design(plan: Plan, loader: ArtLoader, edition: str) -> Design:
    return design_for(plan, loader, plan.options.page, edition == "booklet", plan.large_print)
