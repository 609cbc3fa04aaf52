"""The binary workbooks of Excel 97 to 2003."""

from collections.abc import Iterator, Sequence
from io import BytesIO, StringIO
from typing import Any

import olefile  # type: ignore[import-untyped]
import xlrd  # type: ignore[import-untyped]

from dicepress.decks.tables.grid import Cell, Grid, Row, error_cell, tidy
from dicepress.decks.tables.merges import Merge, merged
from dicepress.decks.tables.number_formats.cells import number_cell, text_cell
from dicepress.decks.tables.number_formats.codes import code_for


def read_xls(data: bytes, file: str) -> Iterator[Grid]:
    """Raises ValueError if the file is damaged."""
    for sheet, formats in _sheets(data):
        rows = (_row(sheet, index, formats) for index in range(sheet.nrows))
        merges = [
            Merge(range(top + 1, bottom + 1), range(left, right))
            for top, bottom, left, right in sheet.merged_cells
        ]
        yield Grid(file, merged(rows, merges, file), sheet.name, hidden=sheet.visibility != 0)


def _sheets(data: bytes) -> Iterator[tuple[Any, list[str]]]:
    """Each sheet, loaded in turn, with the format codes by style."""
    try:
        # xlrd can open the container too, but a damaged one can send it into an endless loop.
        with olefile.OleFileIO(BytesIO(data)) as container:
            stream = container.openstream("Workbook" if container.exists("Workbook") else "Book")
            contents = stream.read()
        book = xlrd.open_workbook(
            file_contents=contents,
            logfile=StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
        )
        own = {each.format_key: each.format_str for each in book.format_list}
        formats = [code_for(style.format_key, own) for style in book.xf_list]
        for index in range(book.nsheets):
            yield book.sheet_by_index(index), formats
            book.unload_sheet(index)
    except Exception as error:  # on damage, both libraries raise errors of any class
        raise ValueError(error) from error


def _row(sheet: Any, index: int, formats: Sequence[str]) -> Row:
    cells = {}
    for column, value in enumerate(sheet.row_values(index)):
        if value == "":
            continue
        kind, style = sheet.cell_type(index, column), sheet.cell_xf_index(index, column)
        code = formats[style] if style < len(formats) else "General"
        if kind == xlrd.XL_CELL_TEXT:
            cells[column] = text_cell(tidy(value), code)
        elif kind == xlrd.XL_CELL_BOOLEAN:
            cells[column] = Cell("TRUE" if value else "FALSE")
        elif kind == xlrd.XL_CELL_ERROR:
            cells[column] = error_cell(xlrd.error_text_from_code.get(value, "#N/A"))
        else:
            cells[column] = number_cell(float(value), code, sheet.book.datemode == 1)
    return Row.of(index + 1, cells)
