"""A workbook's rows, with its merged cells settled."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from dicepress.decks.tables.grid import MOST_CELLS, Cell, Row, filled, too_many


class Merge(NamedTuple):
    rows: range  # by number
    columns: range


def merged(source: Iterable[Row], merges: list[Merge], file: str) -> tuple[Row, ...]:
    """Drops what a merge covers, and copies its value down its first column.

    `merges` may still grow while `source` is read.
    """
    rows = sorted(filled(source, file), key=lambda row: row.number)
    if not merges:
        return tuple(rows)
    numbers = [row.number for row in rows]
    opened: dict[int, dict[int, Cell]] = {}  # the cells of each row that a merge touches
    copies: list[tuple[dict[int, Cell], int, Cell]] = []
    visited = 0
    for down, across in (merge for merge in merges if merge.rows and merge.columns):
        value = None
        for at in range(bisect_left(numbers, down[0]), bisect_right(numbers, down[-1])):
            row = rows[at]
            if at not in opened:
                opened[at] = {column: row.cell(column) for column in (*row.cells, *row.stored)}
            cells = opened[at]
            columns = across if len(across) < len(cells) else list(cells)
            visited += 1 + len(columns)
            if visited > 2 * MOST_CELLS:
                raise too_many(MOST_CELLS, "merged cells", file)
            covered = {column: cells.pop(column, None) for column in columns if column in across}
            if row.number != down[0]:
                if value:
                    copies.append((cells, across[0], value))
            elif value := covered.get(across[0]):
                cells[across[0]] = value
    # A row with nothing of its own is only the lower part of a tall card.
    for cells, column, value in [copy for copy in copies if copy[0]]:
        cells[column] = value
    for at, cells in opened.items():
        rows[at] = Row.of(numbers[at], dict(sorted(cells.items())))
    return filled(rows, file)
