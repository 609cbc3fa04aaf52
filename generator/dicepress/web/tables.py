"""Tables. One that is too wide for the screen shows each row as a record, as the book does."""

from collections.abc import Sequence

from markupsafe import Markup

from dicepress.book.blocks import Paragraph, Table
from dicepress.press.drawing import PT
from dicepress.web.elements import element
from dicepress.web.inline import inline, plain
from dicepress.web.setting import Setting

# In ems of a table's type, as page.css sets it.
PHONE, DESKTOP, PADDING = 21, 42, 0.8
NARROWEST_PROSE = 6


def table(block: Table, setting: Setting) -> Markup:
    """Roles are spelt out, since some browsers forget them once a row is laid out as a grid."""
    columns = zip(block.head, *block.body, strict=True)
    width = sum(_least_width(cells, setting) + PADDING for cells in columns) if block.body else 0
    kind = "always-records" if width > DESKTOP else "records" if width > PHONE else None
    aligns = [None if align == "left" else align for align in block.aligns]
    labels = [plain(cell.spans) if kind else None for cell in block.head]

    def row(cells: Sequence[Paragraph], head: bool = False) -> Markup:
        written = (
            element("th", words, role="columnheader", scope="col", class_=align)
            if head and words
            else element("td", words, role="cell", class_=align, data_label=label)
            for cell, align, label in zip(cells, aligns, labels, strict=True)
            for words in [inline(cell.spans, setting)]
        )
        return element("tr", *written, role="row")

    has_head = any(cell.spans for cell in block.head)
    head = element("thead", row(block.head, True), role="rowgroup") if has_head else ""
    body = element("tbody", *map(row, block.body), role="rowgroup")
    whole = element("table", head, body, class_=kind, role="table")
    return element("div", whole, class_="table wide" if kind else "table")


def _least_width(cells: Sequence[Paragraph], setting: Setting) -> float:
    """No word is split, and a sentence has room for more than a word on each line."""
    fonts, widths = setting.design.loader.fonts, [1.0]
    for index, cell in enumerate(cells):
        icons = (s.height * s.drawing.width / s.drawing.height for s in cell.spans if s.drawing)
        words = "".join(span.text for span in cell.spans).replace("\n", " ").split(" ")
        each = [*icons, *(fonts.width(word, "label-bold", 1 / PT, cell.place) for word in words)]
        widths += [*each, min(sum(each), NARROWEST_PROSE) if index else 0]
    return max(widths)
