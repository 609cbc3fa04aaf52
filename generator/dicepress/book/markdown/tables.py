"""A table's cells in a plain grid, whether it was typed in Markdown or in HTML."""

from collections.abc import Iterator

from dicepress.book.design import Align
from dicepress.book.markdown.parser import MOST_CELLS
from dicepress.book.markdown.tree import Node
from dicepress.errors import InputError

_ALIGNS: dict[str, Align] = {"center": "centre", "right": "right", "left": "left"}
_GROUPS = ("thead", "tbody", "tfoot", "colgroup")


def align_of(node: Node, otherwise: Align = "left") -> Align:
    asked = node.attrs.get("text-align") or node.attrs.get("align", node.tag)
    return _ALIGNS.get(asked.lower(), "centre" if "center" in node.classes else otherwise)


def outside_cells(table: Node) -> list[Node]:
    """Its caption, and whatever else is in no cell."""
    return [
        node
        for child in table.children
        if child.tag not in ("td", "th")
        for node in (outside_cells(child) if child.tag in (*_GROUPS, "tr") else [child])
    ]


def grid_of(table: Node) -> list[list[Node]]:
    """The head, which may be empty, and the rows. A cell that spans others leaves them empty."""
    cells: dict[tuple[int, int], Node] = {}
    rows, blank = [row for row in _rows(table) if row], Node("td", table.place)
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while (y, x) in cells:
                x += 1
            down, across = min(_span(cell, "rowspan"), len(rows) - y), _span(cell, "colspan")
            if (x + across) * len(rows) > MOST_CELLS:
                raise InputError("this table has too many columns to print. Split it.", cell.place)
            cells |= {(y + j, x + i): blank for j in range(down) for i in range(across)}
            cells[y, x] = cell
    columns = sorted({x for (_, x), cell in cells.items() if cell is not blank})
    grid = [[cells.get((y, x), blank) for x in columns] for y in range(len(rows))]
    headed = rows and (rows[0][-1].tag == "th" or any(c.tag == "thead" for c in table.children))
    return grid if headed or not grid else [[blank] * len(columns), *grid]


def _rows(parent: Node) -> Iterator[list[Node]]:
    yield [child for child in parent.children if child.tag in ("td", "th")]
    for child in parent.children:
        yield from _rows(child) if child.tag in (*_GROUPS, "tr") else ()


def _span(cell: Node, name: str) -> int:
    value = cell.attrs.get(name, "")
    return max(1, min(int(value), 100)) if value.isdecimal() and len(value) < 9 else 1
