"""Tables. Their heads repeat after a page break, and even one cell may run over pages."""

import math
from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter

from dicepress.book.blocks import Paragraph, Table
from dicepress.book.design import Column
from dicepress.book.lines import lines
from dicepress.book.marks import at
from dicepress.book.rows import IN_A_BOX, KEEP, Row, inside, kept, side_by_side, spaced
from dicepress.book.ruling_marks import sized
from dicepress.press.drawing import PT, Group, Item, Tag
from dicepress.press.house_style import panel, stroke
from dicepress.press.text import Span, break_lines
from dicepress.shapes.plane import Box

SLICE = 9  # the lines of a cell that always stay together
SHORT = 10  # a table of so few rows is best kept whole
LONG = 16  # a table of more rows takes the side column too, or that would be empty for pages
MANY_COLUMNS = 8  # as records, a table with so many would take pages
WRITING_ROOM = 4  # ems across an empty cell


def table(block: Table, column: Column) -> list[Row]:
    sizes = column.design.sizes
    text = column.font("label", column.style.size * sizes["small"] / sizes["body"], leading=1.28)
    padding = 0.58 * text.em
    columns = list(zip(block.head, *block.body, strict=True))
    measured = [[_measure(cell, text, i == 0) for i, cell in enumerate(cells)] for cells in columns]
    least = [max(word for word, _ in cells) + 2 * padding for cells in measured]
    most = [max(line for _, line in cells) + 2 * padding for cells in measured]
    if sum(most) > text.width or len(block.body) > LONG:
        text = text.whole()
    if sum(least) > text.width:
        parts = _in_parts(block, least, text.width)
        if not parts:
            return _records(block, text)
        return [row for part in parts for row in spaced(table(part, column), column.em)]
    cells, left = [], text.left
    for width, align in zip(_widths(least, most, text.width), block.aligns, strict=True):
        cells.append(text.within(left + padding, width - 2 * padding).aligned(align))
        left += width
    return _ruled(block, text, cells, padding)


def _in_parts(block: Table, widths: Sequence[float], room: float) -> list[Table]:
    """A grid of many short cells as two or more tables, which all have its first column."""
    if len(widths) < MANY_COLUMNS or len(block.body) < 2 or widths[0] + max(widths) > room:
        return []
    count = math.ceil(sum(widths[1:]) / (room - widths[0]))
    parts, used, even = [[0]], 0.0, sum(widths[1:]) / count
    for index, width in enumerate(widths[1:], 1):
        if used and (used >= even or widths[0] + used + width > room):
            parts, used = [*parts, [0]], 0
        parts[-1].append(index)
        used += width
    return [
        Table(pick(block.head), tuple(map(pick, block.body)), pick(block.aligns))
        for part in parts
        for pick in [itemgetter(*part)]
    ]


def _measure(cell: Paragraph, text: Column, bold: bool) -> tuple[float, float]:
    """The widths of a cell's longest word and longest line."""
    fonts, spans = text.design.loader.fonts, sized(text, cell.spans)
    style = replace(text.style, font="label-bold") if bold else text.style
    unbroken = break_lines(fonts, spans, 10_000, style, cell.place)
    words = [0.0]
    for span in spans:
        if span.drawing:
            words[-1] += span.height * text.em * span.drawing.width / span.drawing.height
        role = fonts.styled(span.font or style.font, span.bold, span.italic)
        size = style.size * (span.effects.scale if span.effects else 1)
        for index, word in enumerate(span.text.replace("\n", " ").split(" ")):
            words += [0.0] * bool(index)
            words[-1] += fonts.width(word, role, size)
    longest = max((line.width for line in unbroken), default=WRITING_ROOM * text.em)
    return min(max(*words, text.em), 14 * text.em) + 0.01, max(longest, text.em) + 0.01


def _widths(least: Sequence[float], most: Sequence[float], room: float) -> list[float]:
    if sum(most) <= room:
        return [width + (room - sum(most)) / len(most) for width in most]
    # Short cells stay on one line where they can; long ones share the rest by their square roots.
    for width in sorted(set(most)):  # like columns together, so that they stay alike
        wider = [b if b == width else a for a, b in zip(least, most, strict=True)]
        if width <= 0.28 * room and sum(wider) <= 0.94 * room:
            least = wider
    low, high = 0.0, room
    for _ in range(24):
        k = (low + high) / 2
        widths = [min(b, max(a, k * b**0.5)) for a, b in zip(least, most, strict=True)]
        low, high = (k, high) if sum(widths) <= room else (low, k)
    return [min(b, max(a, low * b**0.5)) for a, b in zip(least, most, strict=True)]


def _ruled(block: Table, text: Column, cells: Sequence[Column], padding: float) -> list[Row]:
    swatch, grey = text.swatch, text.design.colour("rule")
    bold = [replace(c, style=replace(c.style, font="label-bold", fill=swatch.on)) for c in cells]
    titles = [  # a link's blue would be lost on the band
        replace(cell, spans=tuple(replace(s, fill=None) if s.link else s for s in cell.spans))
        for cell in block.head
    ]
    head = _abreast(_cells(bold, titles), Tag("TR"), [Tag("TH") for _ in cells])
    head = _padded(head, 0.75 * padding, 0.75 * padding)
    band = panel(Box(text.left, -head.height, text.right, 0), swatch.fill, radius=1.2)
    head = replace(head, items=(band, *head.items), cost=KEEP)
    rows = [head] if any(cell.spans for cell in block.head) else []
    header = inside(Tag("Artifact"), rows)[0] if rows else None  # it is read only the first time
    to_fill_in = any(not cell.spans for row in block.body for cell in row[1:])
    between = IN_A_BOX if len(block.body) <= SHORT else 8  # the cost of a page break
    for record in block.body:
        columns, tags = _cells(cells, record), (Tag("TR"), [Tag("TD") for _ in cells])
        tall = any(span.height > 1.5 for cell in record for span in cell.spans if span.drawing)
        deepest = max(sum(row.height for row in column) for column in columns)
        step = 1 if tall and deepest > text.design.height / 2 else SLICE  # pictures may part
        if tall and max(map(len, columns)) < step:
            columns = _centred(columns, 0.3 * padding)
        starts = range(0, max(1, *map(len, columns)), step)
        for start in starts:
            last = start == starts[-1]
            row = _abreast([column[start : start + step] for column in columns], *tags)
            row = replace(row, height=max(row.height, text.style.size * PT * text.style.leading))
            row = _padded(row, 0 if start else 0.8 * padding, 0.8 * padding if last else 0)
            edges = [cell.left - padding for cell in cells[1:]] if to_fill_in else []
            rules: list[Item] = [stroke(grey, 0.2, (x, 0), (x, -row.height)) for x in edges]
            if last:
                rules.append(stroke(grey, 0.2, (text.left, -row.height), (text.right, -row.height)))
            cost = between if last else IN_A_BOX
            rows.append(replace(row, items=(*rules, *row.items), cost=cost, header=header))
    rows[1:2], rows[-2:-1] = kept(rows[1:2], 40), kept(rows[-2:-1], 40)
    return inside(Tag("Table"), [*rows[:-1], *(replace(row, cost=0) for row in rows[-1:])])


def _cells(cells: Sequence[Column], record: Sequence[Paragraph]) -> list[list[Row]]:
    return [lines(c, p.spans, p.place, kind=None) for c, p in zip(cells, record, strict=True)]


def _abreast(columns: Sequence[Sequence[Row]], tag: Tag, tags: Sequence[Tag]) -> Row:
    """An empty cell is tagged too, so that the others stay under their headings."""
    opened = ([Row(0, (Group(()),)), *column] for column in columns)
    row = side_by_side(inside(own, rows) for own, rows in zip(tags, opened, strict=True))
    return inside(tag, [row])[0]


def _centred(columns: Sequence[list[Row]], padding: float) -> list[list[Row]]:
    """Beside a large icon, cells look best level with its middle."""
    heights = [sum(row.height for row in column) for column in columns]
    spaces = [Row(padding + (max(heights) - height) / 2) for height in heights]
    return [
        [side_by_side([[space, *column, space]])]
        for space, column in zip(spaces, columns, strict=True)
    ]


def _padded(row: Row, above: float, below: float) -> Row:
    links = tuple(link.moved(0, -above) for link in row.links)
    return Row(row.height + above + below, (at(0, -above, *row.items),), links=links)


def _records(block: Table, text: Column) -> list[Row]:
    """Too many columns for the page: each row becomes a few lines of "heading: value"."""
    rows: list[Row] = []
    rule = stroke(text.design.colour("rule"), 0.2, (text.left, 0), (text.right, 0))
    for record in block.body or (block.head,):
        fields = [Row(0.4 * text.em, (rule,))]
        for title, cell in zip(block.head, record, strict=True):
            label = [replace(span, bold=True) for span in title.spans]
            joint = " " if label and label[-1].text.endswith(("?", ":")) else ": "
            fields += lines(text, [*label, Span(joint if label else ""), *cell.spans], cell.place)
        rows += spaced(
            [*kept(fields[:1]), *kept(fields[1:-1], IN_A_BOX), *fields[-1:]], 0.5 * text.em
        )
    return rows
