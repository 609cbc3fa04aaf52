"""OpenDocument spreadsheets, which store each cell's text as it is shown."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from xml.etree.ElementTree import Element

from dicepress.decks.tables.grid import (
    MOST_CHARACTERS,
    MOST_COLUMNS,
    Cell,
    Doubt,
    Grid,
    Row,
    error_cell,
    tidy,
    too_many,
    uncalculated_cell,
)
from dicepress.decks.tables.merges import Merge, merged
from dicepress.decks.tables.number_formats.cells import date_cell, number_cell, shown_cell

# The elements for `read_ods`. The last two are taken whole so that their tables are no sheets.
WHOLE, OPENING = ("table-row", "table-column", "style", "shapes", "dde-links"), "table"

_BLOCKS = ("list", "list-item", "list-header", "section")  # which hold paragraphs
_NOT_SHOWN = ("annotation", "note", "ruby-text", "frame", "custom-shape")
_INDENT = re.compile(r"\n[ \t][ \t\n]*")
_NO_TEXT = Doubt(
    "the workbook does not store how this number is shown, so its format is lost. Open the "
    "workbook in a spreadsheet program and save it again."
)


def read_ods(elements: Iterable[Element], file: str) -> Iterator[Grid]:
    hidden_styles: set[str] = set()
    formatted: set[str] = set()  # the styles that have a number format
    tables: list[Element] = []

    def sheet_of(item: Element) -> int:
        if item.tag == OPENING:
            tables.append(item)
        elif item.tag == "style":
            if item.find("table-properties[@display='false']") is not None:
                hidden_styles.add(item.get("name", ""))
            if item.get("data-style-name", "N0") != "N0":  # LibreOffice's name for General
                formatted.add(item.get("name", ""))
        return len(tables)

    for number, items in groupby(elements, sheet_of):
        if number:
            table = tables[number - 1]
            merges: list[Merge] = []
            rows = merged(_rows(items, formatted, merges, file), merges, file)
            yield Grid(file, rows, table.get("name", ""), table.get("style-name") in hidden_styles)


def _count(element: Element, attribute: str) -> int:
    return max(1, int(element.get(f"number-{attribute}", 1)))


def _rows(
    items: Iterable[Element], formatted: Collection[str], merges: list[Merge], file: str
) -> Iterator[Row]:
    number = 1
    column_styles: list[str] = []
    for item in items:
        if item.tag == "table-column":
            repeats = min(_count(item, "columns-repeated"), MOST_COLUMNS - len(column_styles))
            column_styles += [item.get("default-cell-style-name", "")] * repeats
        if item.tag != "table-row":
            continue
        cells, column = {}, 0
        for element in item:
            repeats = _count(element, "columns-repeated")
            if element.tag == "table-cell":  # a covered one may hold what it had before the merge
                default = item.get("default-cell-style-name") or "".join(
                    column_styles[column : column + 1]
                )
                cell = _cell(element, element.get("style-name", default) in formatted)
                if cell.text or cell.stored:
                    if column + repeats > MOST_COLUMNS:
                        raise too_many(MOST_COLUMNS, "columns", file)
                    cells.update(dict.fromkeys(range(column, column + repeats), cell))
                    if (down := _count(element, "rows-spanned")) > 1:
                        below = range(number, number + down)
                        merges += (
                            Merge(below, range(c, c + 1)) for c in range(column, column + repeats)
                        )
            column += repeats
        row, repeats = Row.of(number, cells), _count(item, "rows-repeated")
        yield from (replace(row, number=number + k) for k in range(repeats if row.cells else 1))
        number += repeats


def _cell(element: Element, has_format: bool) -> Cell:
    kind, value = element.get("value-type"), _value(element)
    paragraphs = list(_paragraphs(element))
    if paragraphs:
        text = tidy("\n".join(paragraphs))
    elif value is not None:
        cell = number_cell(value, "0.##########%" if kind == "percentage" else "General")
        lost = has_format or kind == "currency"
        return cell._replace(doubt=_NO_TEXT) if lost and not cell.doubt else cell
    else:
        stored = (element.get(f"{each}-value") for each in ("string", "date", "time"))
        other = element.get("boolean-value", "").upper() or element.get("value", "")
        text = tidy(next(filter(None, stored), other))
        if "formula" in element.attrib and not text and "string-value" not in element.attrib:
            return uncalculated_cell(element.attrib["formula"].partition("=")[2])
    if kind == "error":  # LibreOffice's mark, whatever language the error is in
        return error_cell(text)
    if kind in ("date", "time") and text:
        return date_cell(text)
    return Cell(text) if value is None else shown_cell(text, value)


def _value(element: Element) -> float | None:
    """Some libraries put a cell's text in this attribute too."""
    with suppress(KeyError, ValueError):
        return float(element.attrib["value"]) if element.get("value-type") != "string" else None
    return None


def _paragraphs(element: Element) -> Iterator[str]:
    for child in element:
        if child.tag in ("p", "h"):
            yield _text(child)
        elif child.tag in _BLOCKS:
            yield from _paragraphs(child)


def _text(element: Element) -> str:
    if element.tag == "s":
        return " " * min(int(element.get("c", 1)), MOST_CHARACTERS // 100)
    if element.tag in ("line-break", "tab"):
        return "\n" if element.tag == "line-break" else " "
    if element.tag in _NOT_SHOWN:
        return ""
    return _words(element.text) + "".join(_text(child) + _words(child.tail) for child in element)


def _words(text: str | None) -> str:
    """The XML's own indentation is one space. A bare line end is a script's line break."""
    return _INDENT.sub(" ", text) if text and "\n" in text else text or ""
