"""The book of a kit with one game. It has no contents, and few pages that are not rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from dicepress.book.blocks import Block, Ruling
from dicepress.book.compose import compose
from dicepress.book.cover import back_cover
from dicepress.book.design import Column, Design
from dicepress.book.edition_mark import edition_words
from dicepress.book.front import closing_notes, cover_section
from dicepress.book.game_text import summary_of
from dicepress.book.glance import Glance
from dicepress.book.headers_footers import notes, pads_full_edition
from dicepress.book.matter import matter_sections, set_matter
from dicepress.book.reference_cards import summary_panel
from dicepress.book.rows import Row, spaced, stack
from dicepress.book.sections import Section, encoded, section
from dicepress.book.spreads import Front, Outline, page_count
from dicepress.project.project import GameEntry

LARGER = (1.3, 1.15, 1, 0.92)  # the quick reference's type over the body's, tried in turn


def own_chapter(
    design: Design,
    entry: GameEntry,
    title: str,
    rows_in: Callable[[Column], list[Row]],
    rulings: Sequence[Ruling],
) -> Section:
    """It ends with the rulings, unless the back page has room for them."""
    closing, swatch = closing_notes(design, entry, rulings), design.loader.game_swatch(entry.id)
    after = () if _back_page(design, entry, closing) else closing
    set_rows = partial(section, design, title, swatch, may_end_short=True)

    def chapter(column: Column) -> list[Row]:
        return [*rows_in(column), *compose(after, column)]

    def with_reference(column: Column) -> list[Row]:
        return [*rows_in(column), *compose(closing, column), *_run_in(entry, (), column)]

    if not design.booklet:
        return set_rows(chapter)
    front, back = (_length(matter_sections(design, side)) for side in ("front", "back"))
    last = _length(_reference(design, entry, closing))
    made = set_rows(chapter, others=1 + front + back + last)
    # The quick reference gives up its own page if that alone would need another sheet.
    length = 1 + front + len(made.pages) + back + last
    if last and not back and length % 4 == 1:
        joined = set_rows(with_reference, others=1 + front)
        if 1 + front + len(joined.pages) < length:
            return replace(joined, has_reference=True)
    return made


def own_front(design: Design, entry: GameEntry, facts: Glance, outline: Outline) -> Front:
    """A booklet's padding lets the rules face each other, or else goes before its back page."""
    opening: Front = {"cover": cover_section(design, facts), **matter_sections(design, "front")}
    closing, back = closing_notes(design, entry, outline.rulings), matter_sections(design, "back")
    last = {} if outline.has_reference else _reference(design, entry, closing)
    before = page_count(opening, {})
    padding = -(before + outline.pages + _length(back | last)) % 4 if design.booklet else 0
    if padding == 3 and back and last:
        name, after = [*back][-1], closing if _back_page(design, entry, closing) else ()
        joined = set_matter(design, name, partial(_run_in, entry, after))
        if len(joined.pages) == len(back[name].pages) + _length(last) - 1:
            back, last, padding = back | {name: joined}, {}, 0
    if (padding or pads_full_edition(design)) and outline.spread and before % 2 == 0:
        opening["notes/before"], padding = notes(design, 1), max(0, padding - 1)
    if padding and not (last or back or outline.has_reference):
        page = encoded(design, back_cover(design, entry, facts))
        last, padding = {"cover/back": Section("", design.swatch, [page], bare=True)}, padding - 1
    blank = {"notes/": notes(design, padding)}
    if outline.has_reference:
        return {**opening, **blank, entry.id: None}
    return {**opening, entry.id: None, **(back | blank | last if last else blank | back)}


def _run_in(entry: GameEntry, closing: Sequence[Block], column: Column) -> list[Row]:
    """The quick reference, on a page that something else begins."""
    design = column.design
    column = replace(column, swatch=design.loader.game_swatch(entry.id))
    panel = summary_panel(_summary(design, entry), edition_note(design, entry), column, 1)
    return [*spaced(panel, 2 * column.em), *compose(closing, column)]


def _length(sections: Mapping[str, Section]) -> int:
    return sum(len(each.pages) for each in sections.values())


def _summary(design: Design, entry: GameEntry) -> Sequence[Block]:
    return summary_of(design.plan, design.loader, entry) if entry in design.plan.summarised else ()


def edition_note(design: Design, entry: GameEntry) -> str:
    words = design.words
    said = {"edition": edition_words(words, entry), "key": words("edition_key")}
    return design.loader.words("pages")("reference_foot", **said)


def _back_page(design: Design, entry: GameEntry, closing: Sequence[Block]) -> list[Row]:
    """The quick reference and then `closing`; or nothing, if they need more than a page."""
    if not (summary := _summary(design, entry)):
        return []
    column = design.column(design.loader.game_swatch(entry.id), 1.3)
    after = compose(closing, column)
    for k in LARGER:
        rows = [
            *summary_panel(summary, edition_note(design, entry), column, k, opens_page=True),
            *after,
        ]
        if stack(rows).height <= design.height and not any(row.ends_page for row in rows):
            return rows
    return []


def _reference(design: Design, entry: GameEntry, closing: Sequence[Block]) -> dict[str, Section]:
    if not (summary := _summary(design, entry)):
        return {}
    title, swatch = design.words("reference"), design.loader.game_swatch(entry.id)
    if rows := _back_page(design, entry, closing) or _back_page(design, entry, ()):
        return {"reference": Section.of(design, title, swatch, [stack(rows)])}

    def rows_in(column: Column) -> list[Row]:
        return summary_panel(summary, edition_note(design, entry), column, 1, opens_page=True)

    return {"reference": section(design, title, swatch, rows_in)}
