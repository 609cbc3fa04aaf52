"""Finds the sheet that holds the deck, and the row that holds its headings."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from dicepress.decks.columns import (
    ROLES,
    Chosen,
    column_by_letter,
    has_numbers,
    heading,
    listed,
    merit,
    role_of,
    variable_name,
)
from dicepress.decks.tables.delimited import HEAD
from dicepress.decks.tables.grid import Grid, Row
from dicepress.errors import InputError, unknown

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Table:
    grid: Grid
    top: Row

    def cells(self, column: int) -> list[str]:
        return [row.cells.get(column, "") for row in self.grid.rows if row.number > self.top.number]


def find_table(
    grids: Sequence[Grid], chosen: Chosen, variables: Callable[[str], Collection[str]]
) -> Table | None:
    """`variables` gives those of the design that a row's template cell chooses."""
    for find in (_with_names, _by_letter):
        if table := _only([Table(grid, top) for grid in grids if (top := find(grid, chosen))]):
            if find is _by_letter and not _is_plainly_a_header(table):
                log.warning(
                    "%s: this row is taken for the header (%s). If it is a card, add a row of "
                    "headings above it.",
                    *(table.grid.place(table.top.number), listed(table.top)),
                )
            return table
    if "name" in dict(chosen):
        return None
    return _only([table for grid in grids if (table := _for_templates(grid, chosen, variables))])


def named_sheet(grids: Sequence[Grid], name: str) -> Grid:
    sheets = {grid.sheet: grid for grid in grids if grid.sheet is not None}
    if not sheets:
        raise InputError(
            "only a workbook has sheets, and this is a text file. Leave it out.", "--sheet"
        )
    for sheet, grid in sheets.items():
        if sheet.strip().casefold() == name.strip().casefold():
            return grid
    raise unknown("sheet", name, sheets, "--sheet")


def likely_header(grid: Grid) -> Row:
    """The first row that is about as full as any: titles above it have fewer cells."""
    most = max(len(row.cells) for row in grid.rows[:10])
    return next(row for row in grid.rows if 3 * len(row.cells) >= 2 * most)


def _only(found: Sequence[Table]) -> Table | None:
    found = [table for table in found if table.top is not table.grid.rows[-1]] or found[:1]
    found = [table for table in found if not table.grid.hidden] or found
    if len(found) > 1:
        names = [f'"{table.grid.sheet}"' for table in found]
        raise InputError(
            f"{len(found)} sheets hold decks: {', '.join(names)}. Choose one, "
            f"as with --sheet {names[0]}.",
            found[0].grid.file,
        )
    return found[0] if found else None


def _with_names(grid: Grid, chosen: Chosen) -> Row | None:
    """Rows of titles and notes may stand above it."""
    best = max(grid.rows[:HEAD], key=lambda row: merit(row, chosen), default=None)
    return best if best and merit(best, chosen) else None


def _by_letter(grid: Grid, chosen: Chosen) -> Row | None:
    """With no heading that we know, only a row's place and lack of numbers show the header."""
    if not grid.rows or has_numbers(top := likely_header(grid)):
        return None
    return top if column_by_letter(dict(chosen).get("name", "")) in top.cells else None


def _is_plainly_a_header(table: Table) -> bool:
    below = (row for row in table.grid.rows[:HEAD] if row.number > table.top.number)
    return any(map(has_numbers, below))


def _for_templates(
    grid: Grid, chosen: Chosen, variables: Callable[[str], Collection[str]]
) -> Table | None:
    """A table needs no name column if none of its cards' designs prints one."""
    column_of_templates = dict(chosen).get("template")
    usual = variables("")
    if "name" in usual and not column_of_templates:
        return None
    known = {*usual, *ROLES, *(variable_name(name) for _, name in chosen)}

    def matches(row: Row) -> tuple[int, bool, int]:
        cells = [cell for cell in row.cells.values() if len(cell) < 200]
        found = sum(variable_name(cell) in known or role_of(cell) in known for cell in cells)
        return found, not has_numbers(row), len(cells)

    top = max(grid.rows[:HEAD], key=matches, default=None)
    if not top or not matches(top)[0]:
        return None
    table = Table(grid, top)
    if column_of_templates:
        named = (
            n for n, cell in top.cells.items() if heading(cell) == heading(column_of_templates)
        )
        cells = table.cells(next(named, column_by_letter(column_of_templates)))
        if any("name" in variables(cell) for cell in dict.fromkeys(cells)):
            return None
    return table
