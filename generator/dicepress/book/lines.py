"""Text as rows, a line to each."""

from collections.abc import Sequence
from dataclasses import replace

from dicepress.book.design import Column
from dicepress.book.effects import decorations
from dicepress.book.rows import KEEP, Row, kept, stack
from dicepress.book.ruling_marks import sized
from dicepress.press.drawing import Group, Item, Tag, tagged
from dicepress.press.house_style import without_runt
from dicepress.press.pdf_writer import Link
from dicepress.press.text import SHARES, Span, break_lines
from dicepress.shapes.plane import Box, shift

MID_PARAGRAPH = 10  # the cost of a page break there


def lines(
    column: Column,
    text: str | Sequence[Span],
    place: str | None = None,
    gap: float = 0,
    kind: str | None = "P",
) -> list[Row]:
    """A paragraph, tagged as `kind`. No page break may leave its first or last line alone."""
    style, em = column.style, column.em
    spans = [Span(text)] if isinstance(text, str) else sized(column, text)
    broken = break_lines(column.design.loader.fonts, spans, column.width, style, place)
    tag = Tag(kind) if kind else None
    rows: list[Row] = []
    link = None  # the last item's: words that lead to one place are one link, over lines too
    for index, line in enumerate(broken):
        icons = [extent.span.height + 0.08 for extent in line.extents if extent.span.drawing]
        height = em * max([style.leading, *icons])
        x = column.left + SHARES[style.align] * (column.width - line.width)
        items: list[Item] = []
        links = []
        for item, extent in zip(line.items, line.extents, strict=True):
            span, left, right = extent
            under, over = decorations(column, extent) if span.effects else ((), ())
            item = tagged("Figure", item, alt=span.alt) if span.alt else item
            if isinstance(span.link, str) and span.link:
                own = link.tag if link and link.target == span.link else Tag("Link")
                box = Box(x + left, -height, x + right, 0)
                links.append(
                    link := Link(box, span.link, span.alt or span.text.strip() or span.link, own)
                )
                item = Group((item,), tag=own)
            else:
                link = None
            items += *under, item, *over
        below = len(broken) - 1 - index
        cost = 0 if not below else KEEP if index == 0 or below == 1 else MID_PARAGRAPH
        placed = Group(tuple(items), shift(x, -height / 2 - 0.3 * em), tag=tag)
        rows.append(Row(height, (placed,), 0 if index else gap, cost, tuple(links)))
    return rows


def balanced(column: Column, text: str, place: str | None = None, gap: float = 0) -> list[Row]:
    """A few lines of even length, for display: no lone word on the last."""
    rows = lines(column, text, place, gap)
    for share in (0.66, 0.78, 0.9) if len(rows) > 1 else ():
        narrower = lines(replace(column, width=share * column.width), text, place, gap)
        if len(narrower) == len(rows):
            return narrower
    return rows


def no_runt(spans: Sequence[Span]) -> Sequence[Span]:
    return [*spans[:-1], *(replace(last, text=without_runt(last.text)) for last in spans[-1:])]


def beside(side: Sequence[Row], rows: Sequence[Row]) -> list[Row]:
    """The rows, with others hanging beside them. No page breaks until those have ended."""
    hanging = stack(side)
    first, *rest = rows or [Row(0)]
    first = replace(first, items=hanging.items + first.items, links=hanging.links + first.links)
    joined, depth = [first, *rest], -first.gap
    for index, row in enumerate(joined):
        depth += row.gap + row.height
        joined[index] = row = replace(row, spare=0)
        if depth >= hanging.height - 0.5:
            return kept(joined[:index]) + joined[index:]
    return [*kept(joined[:-1]), replace(row, height=row.height + hanging.height - depth)]
