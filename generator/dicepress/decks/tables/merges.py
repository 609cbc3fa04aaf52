"""A cell merged down over several rows speaks for each of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from dicepress.decks.tables.grid import MOST_CELLS, Row, filled, too_many


class Merge(NamedTuple):
    column: int
    first: int
    last: int


def fill_down(rows: tuple[Row, ...], merges: Iterable[Merge], file: str) -> tuple[Row, ...]:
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
