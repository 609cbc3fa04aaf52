"""A workbook's rows, with a cell that is merged over several rows copied into each of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace

from dicepress.decks.tables.grid import MOST_CELLS, Row, filled, too_many

Merge = tuple[int, int, int]  # column, first row, last row


def fill_down(source: Iterable[Row], merges: list[Merge], file: str) -> tuple[Row, ...]:
    """`merges` may still grow while `source` is read."""
    rows = filled(source, file)
    numbers = [row.number for row in rows]
    cells = [dict(row.cells) for row in rows]
    copied = 0
    for column, first, last in merges:
        top, end = bisect_left(numbers, first), bisect_right(numbers, last)
        if top < end and numbers[top] == first and column in cells[top]:
            copied += end - top
            if copied > MOST_CELLS:
                raise too_many(MOST_CELLS, "filled cells", file)
            for below in cells[top + 1 : end]:
                below[column] = cells[top][column]
    return filled((replace(row, cells=new) for row, new in zip(rows, cells, strict=True)), file)
