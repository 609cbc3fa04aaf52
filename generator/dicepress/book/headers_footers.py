"""Headers and footers, and the ruled pages that pad a booklet."""

from collections.abc import Iterator
from dataclasses import replace

from dicepress.book.design import Design
from dicepress.book.lines import lines
from dicepress.book.marks import at
from dicepress.book.openers import title
from dicepress.book.rows import Row, stack
from dicepress.book.ruling_marks import APPENDIX, OURS, RULINGS, Mark
from dicepress.book.sections import Section
from dicepress.press.drawing import PT, Item, Text, tagged
from dicepress.press.house_style import FOOT, HEADER, number_tab, stroke
from dicepress.press.pdf_writer import Page
from dicepress.press.text import Span
from dicepress.shapes.plane import Box

LINE_SPACING = 9  # between the lines of a page for notes


def with_headers(
    design: Design, section: Section, first: int, appendix: int | None
) -> Iterator[Page]:
    """The section's pages, each with a layer for its header and footer.

    `appendix` is the page on which the list of rulings starts, if it has one of its own.
    """
    if section.bare:
        yield from section.pages
        return
    for number, page in enumerate(section.pages, first):
        on_left = design.booklet and number % 2 == 0
        items = _page_number(design, section, number, on_left)
        if number > first:  # its first page has a title already
            items += _header(design, section, on_left)
        targets = {link.target for link in page.links}
        if any(target.startswith(f"{APPENDIX}/") for target in targets):
            where = design.words("ruling_key", page=appendix)
            items += _ruling_key(design, Span(link=Mark("a", "")), where, on_left)
        elif RULINGS in targets:
            items += _ruling_key(design, OURS, design.words("ours_key"), on_left)
        layer = design.loader.encoder.layer(tagged("Artifact", at(design.left, 0, *items)))
        yield replace(page, layers=(*page.layers, layer))


def notes(design: Design, count: int) -> Section:
    column = design.column(design.swatch)
    rule = stroke(design.colour("rule"), 0.2, (0, -LINE_SPACING), (design.width, -LINE_SPACING))
    pages = []
    for index in range(count):
        rows = [] if index else [title("notes", column)]
        room = design.height - sum(row.height for row in rows)
        pages.append(stack(rows + [Row(LINE_SPACING, (rule,))] * int(room / LINE_SPACING)))
    return Section.of(design, design.words("notes"), column.swatch, pages)


def pads_full_edition(design: Design) -> bool:
    """Whether a ruled page may follow the front matter, so that the first rules face each other.

    It would only waste a sheet of a book that is printed on one side.
    """
    plan = design.plan
    return not design.booklet and plan.options.two_sided and bool(plan.project.kit.front)


def _header(design: Design, section: Section, on_left: bool) -> list[Item]:
    """The section's title is on the outer edge, where a thumb finds it."""
    fonts, size, y = design.loader.fonts, design.sizes["caption"], design.top + HEADER
    kit = design.plan.project.kit
    own = Text(section.title, (0, y), "label-bold", size, section.swatch.line)
    book = Text(kit.title, (0, y), "label", size, design.colour("muted"))
    room = design.width - fonts.width(own.text, own.font, size)
    fits = fonts.width(book.text, book.font, size, kit.table.place("title")) + 5 < room
    fits = fits and kit.title != section.title
    if on_left:
        book = replace(book, at=(design.width, y), anchor="end")
    else:
        own = replace(own, at=(design.width, y), anchor="end")
    return [book, own] if fits else [own] if room >= 0 else []


def _page_number(design: Design, section: Section, number: int, on_left: bool) -> list[Item]:
    size = design.sizes["small"]
    em = size * PT
    left = 0 if on_left else design.width - 2.6 * em
    box = Box(left, FOOT, left + 2.6 * em, FOOT + 1.55 * em)
    return [*number_tab(design.loader, section.swatch, box, str(number), size, em)]


def _ruling_key(design: Design, mark: Span, words: str, on_left: bool) -> list[Item]:
    """Explains the mark of a ruling in the footer, if that fits on one line."""
    tab = 2.6 * design.sizes["small"] * PT + 3
    column = design.column(design.loader.swatch("cover")).within(tab * on_left, design.width - tab)
    text = column.font("label", design.sizes["caption"] - 1, design.colour("muted"))
    text = text.aligned("right" if on_left else "left")
    key = lines(text, [mark, Span(f" {words}")], design.words.place("ours_key"))
    middle = FOOT + 0.775 * design.sizes["small"] * PT
    return [at(0, middle + key[0].height / 2, *key[0].items)] if len(key) == 1 else []
