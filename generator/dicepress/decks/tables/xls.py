"""The binary workbooks of Excel 97 to 2003."""

from collections.abc import Iterable, Iterator
from io import BytesIO

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from dicepress.decks.tables import numbers
from dicepress.decks.tables.grid import Doubt, Grid, Row, tidy
from dicepress.decks.tables.merges import fill_down


def read_xls(data: bytes, file: str) -> Iterator[Grid]:
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name)
        values = sheet.to_python(skip_empty_area=False)
        rows = (_row(number, row) for number, row in enumerate(values, 1))
        merges = [(a[1], a[0] + 1, b[0] + 1) for a, b in sheet.merged_cell_ranges or ()]
        hidden = about.visible != SheetVisibleEnum.Visible
        yield Grid(file, fill_down(rows, merges, file), about.name, hidden)


def _row(number: int, values: Iterable[object]) -> Row:
    read = {column: _value(value) for column, value in enumerate(values) if value != ""}
    cells = {column: text for column, (text, _) in read.items() if text}
    doubts = {column: doubt for column, (_, doubt) in read.items() if doubt}
    return Row(number, cells, doubts=doubts)


def _value(value: object) -> tuple[str, Doubt | None]:
    if isinstance(value, bool):
        return str(value).upper(), None
    if isinstance(value, int | float):
        return numbers.plain(value), None
    return (tidy(value), None) if isinstance(value, str) else numbers.dated(str(value))
