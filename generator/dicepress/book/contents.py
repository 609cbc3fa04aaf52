"""The table of contents."""

from dataclasses import replace

from dicepress.book.blocks import Contents
from dicepress.book.design import Column
from dicepress.book.lines import lines
from dicepress.book.marks import at
from dicepress.book.quotes import curled
from dicepress.book.rows import Row, inside, side_by_side, stack
from dicepress.pieces.diagrams import emblem
from dicepress.press.drawing import Item, Tag, fitted, tagged
from dicepress.press.house_style import stroke
from dicepress.press.pdf_writer import Link
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Box


def contents_list(listed: Contents, column: Column) -> list[Row]:
    whole, by_id = column.whole(), {entry.id: entry for entry in column.design.plan.games}
    *rows, last = (
        _entry(name, listed.titles.get(name, ""), by_id.get(name), page, whole)
        for name, page in listed.starts.items()
    )
    return inside(Tag("TOC"), [*rows, replace(last, cost=0)])


def _entry(name: str, called: str, entry: GameEntry | None, page: int, column: Column) -> Row:
    design = column.design
    swatch = design.loader.game_swatch(name) if entry else column.swatch
    size = column.em * (3.1 if design.side else 2) * min(1, column.pictures)
    text = column.within(column.left + size + 4, column.width - size - 4 - 3 * column.em)
    heading = text.font("display", "heading" if entry else "subheading", swatch.line, 1.1)
    title, tag = curled(entry.title) if entry else called, Tag("Link")
    rows = inside(Tag("Reference"), inside(tag, lines(heading, title, kind=None)))
    margin = heading.within(text.right, column.right - text.right)
    number = lines(margin.aligned("right"), str(page), kind="Reference")
    rows = [side_by_side([rows, number])]
    if entry and design.side:
        rows += lines(text.font("body", "small", leading=1.2), curled(entry.pitch))
    words = stack(rows)
    height = (
        max(words.height, size if entry else 0) + (5.5 if design.side else 2.2) * column.pictures**2
    )
    items: list[Item] = [
        stroke(design.colour("rule"), 0.2, (text.left, 0), (column.right, 0)),
        tagged("TOCI", at(0, (words.height - height) / 2, *words.items)),
    ]
    if entry:
        corner = column.left, -(height + size) / 2
        items.append(fitted(emblem(design.loader, entry), size, size, corner))
    said = design.words("contents_link", title=title, number=page)
    link = Link(Box(column.left, -height, column.right, 0), name, said, tag)
    return Row(height, tuple(items), cost=40, links=(link,))
