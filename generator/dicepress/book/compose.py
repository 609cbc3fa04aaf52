"""Blocks set as rows: paragraphs, headings, lists and boxes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from dicepress.book.blocks import (
    Block,
    Code,
    Figure,
    Heading,
    Listing,
    Notes,
    PageBreak,
    Paragraph,
    Quote,
    Rule,
    Table,
)
from dicepress.book.code import code
from dicepress.book.design import Column
from dicepress.book.figures import figure
from dicepress.book.lines import beside, lines, no_runt
from dicepress.book.lists import marker, without_tick_box
from dicepress.book.pictures import glyph
from dicepress.book.rows import IN_A_BOX, KEEP, Background, Row, boxed, inside, kept, spaced
from dicepress.book.tables import table
from dicepress.press.drawing import Tag
from dicepress.press.house_style import (
    UNDER_RULE,
    box_colours,
    section_rule,
    stroke,
)
from dicepress.press.pdf_writer import Anchor
from dicepress.press.text import WORDS, Span

# Spaces, in ems.
PARAGRAPH, ITEM, SUBHEADING, DISPLAY = 0.55, 0.3, 0.95, 1.0
BOX_COLOURS = {  # the odds take the game's own
    "ruling": "gold",
    "tip": "leaf",
    "note": "muted",
    "important": "purple",
    "warning": "orange",
    "caution": "red",
}
PART = 1.4  # the size of a part's title, over a section's
MOST_ASIDE = 3  # lines of a heading in the side column

_SHOWN = Quote | Table | Figure | Code | Rule | Notes  # these have more space round them


def compose(blocks: Sequence[Block], column: Column, gap: float = PARAGRAPH) -> list[Row]:
    rows: list[Row] = []
    index, above = 0, gap
    while index < len(blocks):
        block = blocks[index]
        following = blocks[index + 1] if index + 1 < len(blocks) else None
        if isinstance(block, Heading) and isinstance(following, Quote) and following.kind == "odds":
            first, *rest = _box(following, "odds", column, block)  # the heading is the box's title
            rows += [replace(first, gap=column.sections * column.em, anchor=_anchor(block)), *rest]
            index, block = index + 2, following
        elif isinstance(block, PageBreak):
            rows[-1:] = [*kept(rows[-1:]), Row(0, ends_page=True)] if rows else []
            index += 1
        elif isinstance(block, Rule) and isinstance(following, Heading) and following.level <= 2:
            index += 1  # the section's own rule shows it
        elif isinstance(block, Heading) and block.level <= 2:
            beside_it = column.side and block.level == 2 and fits_aside(block, column)
            opening = list(takewhile(_is_narrow, blocks[index + 1 :])) if beside_it else []
            rows += _section(block, opening, column, index > 0 and blocks[index - 1] == Rule())
            index, above = index + 1 + len(opening), gap
            block = opening[-1] if opening else block
        else:
            own = DISPLAY if isinstance(block, _SHOWN) else gap
            if rows and index and _introduces(blocks[index - 1]):
                rows[-1:] = kept(rows[-1:], 60)
                own = min(own, PARAGRAPH)
            elif isinstance(block, Listing) or _belongs_above(block, blocks[index - 1]):
                # A picture that is not needed is better left out than parted from its words.
                optional = isinstance(block, Figure) and block.spare and not block.wide
                rows[-1:] = kept(rows[-1:], 80 if optional else 12)
            rows += spaced(_block(block, column), max(own, above) * column.em)
            index += 1
        shown = isinstance(block, _SHOWN)
        above = DISPLAY if shown else 0 if isinstance(block, Heading) else gap
    return rows


def _is_narrow(block: Block) -> bool:
    """Whether it leaves the side column to the heading above it."""
    if isinstance(block, Heading):
        return block.level > 2
    if isinstance(block, Figure):
        return not block.wide
    return isinstance(block, Paragraph | Listing | Notes)


def fits_aside(heading: Heading, column: Column) -> bool:
    """Whether it takes only a few lines of the side column, with no word split."""
    aside, text = _heading_column(column.aside()), heading.text
    words = (word for span in text.spans for word in WORDS.findall(span.text))
    fonts, style = column.design.loader.fonts, aside.style
    widest = max((fonts.width(word, style.font, style.size) for word in words), default=0)
    return widest <= aside.width and len(lines(aside, text.spans, text.place)) <= MOST_ASIDE


def _introduces(block: Block) -> bool:
    if isinstance(block, Paragraph):
        return "".join(span.text for span in block.spans).rstrip().endswith(":")
    return isinstance(block, Heading)


def _belongs_above(block: Block, previous: Block) -> bool:
    """A ruling or a picture is about the words before it."""
    if isinstance(block, Figure):
        return not isinstance(previous, Figure)
    return isinstance(block, Notes) or (isinstance(block, Quote) and block.kind == "ruling")


def _block(block: Block, column: Column) -> list[Row]:
    match block:
        case Paragraph(spans, place, "left"):
            return lines(column.readable(), no_runt(spans), place)
        case Paragraph(spans, place, align):
            return lines(column.aligned(align), no_runt(spans), place)
        case Code():
            return code(block, column)
        case Rule():
            ends = (column.left, -0.2), (column.right, -0.2)
            return [Row(0.4, (stroke(column.design.colour("rule"), 0.4, *ends),))]
        case Notes():
            return _notes(block, column)
        case Heading():
            return _subheading(block, column)
        case Listing():
            return _listing(block, column)
        case Quote(kind=None):
            return _quotation(block, column)
        case Quote(kind=str(kind)):
            return _box(block, kind, column)
        case Table():
            return table(block, column)
        case Figure():
            return figure(block, column)
    raise TypeError(block)


def _heading_column(column: Column, k: float = 1) -> Column:
    return column.font("display", k * _heading_size(column, "heading"), column.swatch.line, 1.06)


def _section(heading: Heading, opening: Sequence[Block], column: Column, ruled: bool) -> list[Row]:
    """A rule, and the heading: beside its first blocks if there is a side column, else above.

    If it is `ruled`, its author drew a rule there too, and the two are one in the full colour.
    """
    whole, text = column.whole(), heading.text
    place = _heading_column(column.aside() if opening else whole, PART if heading.level == 1 else 1)
    title = lines(place, text.spans, text.place, kind=heading.kind)
    rule = section_rule(column.design.loader, column.swatch, whole.left, whole.right)
    if ruled:
        rule += (stroke(column.swatch.strong, 0.45, (whole.left + 1, 0), (whole.right, 0)),)
    top = Row(UNDER_RULE, rule, column.sections * column.em, KEEP, anchor=_anchor(heading))
    if not opening:
        return [top, *kept(title)]
    first, *rest = compose(opening, column) or [Row(0)]
    return [top, *beside(title, [replace(first, gap=0, floats=False), *rest])]


def _anchor(heading: Heading) -> Anchor:
    spans = (span for span in heading.text.spans if not (span.link and span.effects))
    name = "".join(span.text for span in spans).replace("\n", " ").strip()
    return Anchor(heading.anchor, name if heading.level <= 2 else "", 1)


def _heading_size(column: Column, name: str) -> float:
    """In proportion to the column's type, which is smaller on a card."""
    return column.style.size * column.design.sizes[name] / column.design.sizes["body"]


def _subheading(heading: Heading, column: Column) -> list[Row]:
    size = _heading_size(column, "subheading" if heading.level == 3 else "body")
    styled = column.font("display", size, column.swatch.line, 1.15)
    first, *rest = lines(styled, heading.text.spans, heading.text.place, kind=heading.kind) or [
        Row(0)
    ]
    first = replace(first, gap=SUBHEADING * column.em, anchor=_anchor(heading))
    return kept([first, *rest])


def _listing(listing: Listing, column: Column) -> list[Row]:
    last = (listing.start or 0) + len(listing.items) - 1
    indent = column.em * (1.15 if listing.start is None else 1.2 + 0.55 * len(str(last)))
    items = [without_tick_box(i) if listing.start is None else ("", i) for i in listing.items]
    indent += 0.3 * column.em * any(tick for tick, _ in items)
    inner = column.within(column.left + indent, column.width - indent)
    rows: list[Row] = []
    for index, (tick, item) in enumerate(items):
        first, *rest = compose(item, inner, ITEM) or [Row(column.em * column.style.leading)]
        middle = -min(first.height, 1.5 * column.em) / 2
        number = None if listing.start is None else listing.start + index
        label = marker(number, tick, column, middle, indent - 0.5 * column.em)
        if index in (1, len(listing.items) - 1):  # not just one item on either page
            rows[-1:] = kept(rows[-1:], 60 if len(listing.items) > 2 else IN_A_BOX)
        first, *rest = inside(Tag("LBody"), [first, *rest])
        first = replace(first, items=(label, *first.items), gap=ITEM * column.em, spare=0)
        rows += inside(Tag("LI"), [first, *rest])
    return inside(Tag("L"), [replace(row, floats=False) if row.floats else row for row in rows])


def _notes(notes: Notes, column: Column) -> list[Row]:
    """In small type under a short rule, each hanging from its number."""
    sizes, muted = column.design.sizes, column.design.colour("muted")
    text = column.font(column.style.font, column.style.size * sizes["small"] / sizes["body"])
    indent = text.em * (0.7 + 0.6 * len(str(notes.listed[-1].number)))
    inner = text.readable().within(text.left + indent, text.readable().width - indent)
    rows = [Row(0.3, (stroke(muted, 0.2, (text.left, 0), (text.left + 18, 0)),), cost=KEEP)]
    for number, anchor, blocks in notes.listed:
        (label,) = lines(text.font("label-bold", fill=column.swatch.line), str(number), kind="Lbl")
        first, *rest = compose(blocks, inner, ITEM) or [Row(label.height)]
        items, gap = (*label.items, *first.items), ITEM * text.em
        first = replace(first, items=items, gap=gap, anchor=Anchor(anchor), floats=False, spare=0)
        rows += inside(Tag("Note"), [first, *rest])
    return rows


def _quotation(quote: Quote, column: Column) -> list[Row]:
    inner = column.within(column.left + 1.2 * column.em, column.width - 1.2 * column.em)
    bar = Background(column.left, column.left + 0.9, column.design.colour("rule"))
    title = kept(lines(inner, quote.title.spans, quote.title.place)) if quote.title else []
    return boxed(inside(Tag("BlockQuote"), title + compose(quote.blocks, inner)), bar, 0.3)


def _box(box: Quote, kind: str, column: Column, named: Heading | None = None) -> list[Row]:
    design, whole = column.design, column.whole()
    swatch = design.loader.swatch(BOX_COLOURS[kind]) if kind in BOX_COLOURS else column.swatch
    padding = min(3.6, column.em)
    inner = replace(column.padded(padding), swatch=swatch)
    size = _heading_size(column, "heading") if named else 1.08 * column.style.size
    place = (inner.aside() if inner.side else inner).font("display", size, swatch.line, 1.1)
    icon = Span(drawing=glyph(design.loader, kind, swatch.line), height=1 if named else 1.15)
    words = named.text.spans if named else [Span(box.label or design.words(kind))]
    label = [icon, Span(" ", font="label"), *words]
    title = []
    if box.title and inner.side:
        title = lines(place.font("label-bold", "small"), box.title.spans, box.title.place, 1)
    elif box.title:
        label += [Span(": "), *box.title.spans]
    where = box.title.place if box.title else design.words.place(kind)
    heading = lines(place, label, where, kind=named.kind if named else "P")
    body = compose(box.blocks, replace(inner, side=0))
    rows = beside(heading + title, body) if inner.side else kept(heading) + spaced(body, 0.8)
    if not design.large:  # there, whole boxes and examples would leave too many holes
        rows = kept(rows, 5 * IN_A_BOX)
    background = Background(whole.left, whole.right, *box_colours(design.loader, swatch))
    return boxed(inside(Tag("Sect" if named else "Div"), rows), background, 0.8 * padding)
