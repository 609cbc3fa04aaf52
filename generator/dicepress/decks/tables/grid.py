"""The rows and cells that every table reader returns, and the limits that they share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dicepress.errors import InputError

MOST_BYTES = 50_000_000
MOST_ROWS = 50_000
MOST_COLUMNS = 16_384  # as in Excel
MOST_CELLS = 1_000_000  # not counting empty ones
MOST_CHARACTERS = 32_767  # in a cell, as in Excel
MOST_TEXT = 50_000_000  # characters in a sheet, which may repeat one stored string many times

_BREAKS = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff\ufffe\uffff]"
)


@dataclass(frozen=True, slots=True)
class Doubt:
    """Why a cell may not hold what its author meant. A fatal one has no usable value."""

    problem: str
    fatal: bool = False


class Cell(NamedTuple):
    text: str  # as the sheet shows it
    doubt: Doubt | None = None
    stored: str = ""  # its value, where a number format shows something else


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # the line of a text file, or the row of a sheet, from 1
    cells: Mapping[int, str]  # by column, from 0; empty cells are left out
    width: int = 0  # the fields on a text file's line, empty ones too
    doubts: Mapping[int, Doubt] = field(default_factory=dict)
    stored: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, number: int, cells: Mapping[int, Cell]) -> "Row":
        return cls(
            number,
            {column: cell.text for column, cell in cells.items() if cell.text},
            doubts={column: cell.doubt for column, cell in cells.items() if cell.doubt},
            stored={column: cell.stored for column, cell in cells.items() if cell.stored},
        )

    def cell(self, column: int) -> Cell:
        text, stored = self.cells.get(column, ""), self.stored.get(column, "")
        return Cell(text, self.doubts.get(column), stored)


@dataclass(frozen=True, slots=True)
class Grid:
    """A text file, or one sheet of a workbook."""

    file: str
    rows: tuple[Row, ...]
    sheet: str | None = None
    hidden: bool = False

    def place(self, row: int) -> str:
        if self.sheet is None:
            return f"{self.file}, line {row}"
        return f'{self.file}, sheet "{self.sheet}", row {row}'

    def unformatted(self, column: int, below: int) -> "Grid":
        """With a column's stored values, for counting: a format may show 0 as nothing at all."""
        rows = (
            replace(row, cells={**row.cells, column: row.stored[column]})
            if column in row.stored and row.number > below
            else row
            for row in self.rows
        )
        return replace(self, rows=tuple(rows))


def error_cell(text: str) -> Cell:
    problem = (
        f"{text} is a spreadsheet's error. Mend the formula; or, for a text that starts with + "
        "or =, type an apostrophe first."
    )
    return Cell(text, Doubt(problem, fatal=True))


def uncalculated_cell(formula: str) -> Cell:
    problem = (
        "this formula has never been worked out. Open the workbook in a spreadsheet program, "
        "recalculate it, and save it again."
    )
    return Cell(tidy(f"={formula}"), Doubt(problem, fatal=True))


def tidy(text: str) -> str:
    """Strips outer spaces and control codes, and normalises line breaks and accents (NFC)."""
    if text.isascii() and text.isprintable():
        return text.strip()
    text = _INVISIBLE.sub("", _BREAKS.sub("\n", text)).replace("\t", " ")
    return unicodedata.normalize("NFC", text).strip()


def filled(rows: Iterable[Row], file: str) -> tuple[Row, ...]:
    """The non-empty rows. Raises as soon as a limit is passed."""
    kept: list[Row] = []
    cells = characters = 0
    for row in rows:
        if row.cells:
            kept.append(row)
        elif not row.stored:  # values that a format hides count towards the limit too
            continue
        lengths = [len(text) for text in row.cells.values()]
        cells, characters = cells + max(len(lengths), len(row.stored)), characters + sum(lengths)
        for count, most, what in (
            (len(kept), MOST_ROWS, "rows"),
            (cells, MOST_CELLS, "filled cells"),
            (characters, MOST_TEXT, "characters"),
            (
                max(lengths, default=0),
                MOST_CHARACTERS,
                f"characters in one cell (row {row.number})",
            ),
        ):
            if count > most:
                raise too_many(most, what, file)
    return tuple(kept)


def too_many(most: int, what: str, file: str) -> InputError:
    return InputError(f"the table passes the limit of {most:,} {what}. Split or trim it.", file)


def column_letters(index: int) -> str:
    """0 is A and 26 is AA."""
    before, last = divmod(index, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1
