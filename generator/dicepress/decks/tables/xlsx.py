"""Excel workbooks, Transitional and Strict (ECMA-376)."""

import re
from collections.abc import Iterator
from functools import cached_property
from xml.etree.ElementTree import Element

from dicepress.decks.tables.archive import Archive
from dicepress.decks.tables.grid import (
    Cell,
    Doubt,
    Grid,
    Row,
    column_index,
    error_cell,
    tidy,
    uncalculated_cell,
)
from dicepress.decks.tables.merges import Merge, merged
from dicepress.decks.tables.number_formats.cells import number_cell, text_cell
from dicepress.decks.tables.number_formats.codes import SYSTEM_DATE, code_for
from dicepress.decks.tables.number_formats.dates import days_of

_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d{1,9})")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TRUE = ("1", "true")
_ZERO = ("0", "0.0")
_NOT_TEXT = Doubt(
    "this cell holds a picture or linked data, which cannot be read. Save a picture as a file "
    "beside the workbook, and type the file's name in the cell.",
    fatal=True,
)


def workbook_part(archive: Archive) -> str | None:
    """None for a package of another kind, such as a Word file or a binary workbook."""
    named = (link.part for link in archive.links() if link.kind == "officeDocument")
    part = next(filter(archive.has, (*named, "xl/workbook.xml")), None)
    if part and not part.lower().endswith(".bin"):
        return part if any(link.kind == "worksheet" for link in archive.links(part)) else None
    return None


def read_xlsx(archive: Archive, workbook: str) -> Iterator[Grid]:
    book = _Book(archive, workbook)
    for sheet, part in book.sheets:
        merges: list[Merge] = []
        rows = merged(_rows(archive, part, book, merges), merges, archive.file)
        hidden = sheet.get("state", "visible") != "visible"
        yield Grid(archive.file, rows, _unescaped(sheet.get("name", "")), hidden)


class _Book:
    """What a workbook's sheets share."""

    def __init__(self, archive: Archive, workbook: str) -> None:
        self._archive = archive
        links = list(archive.links(workbook))
        parts = {link.id: link.part for link in links if link.kind == "worksheet"}
        shared = {link.kind: link.part for link in links if archive.has(link.part)}
        contents = list(archive.elements(workbook, "sheet", "workbookPr", "calcPr"))
        self.sheets = [(item, parts[key]) for item in contents if (key := item.get("id")) in parts]
        strings, styles = shared.get("sharedStrings"), shared.get("styles")
        self.strings = list(map(_string, archive.elements(strings, "si"))) if strings else []
        self.formats = _formats(archive, styles) if styles else {}  # by style
        self.from_1904 = any(item.get("date1904") in _TRUE for item in contents)
        self._recalculates = any(item.get("fullCalcOnLoad") in _TRUE for item in contents)

    @cached_property
    def has_placeholders(self) -> bool:
        """Some libraries store 0 for every formula, and ask to have them worked out on loading."""
        cells = (cell for _, part in self.sheets for cell in self._archive.elements(part, "c"))
        results = (cell.findtext("v", "").strip() for cell in cells if cell.find("f") is not None)
        return self._recalculates and all(result in ("", *_ZERO) for result in results)


def _formats(archive: Archive, part: str) -> dict[int, str]:
    found = {item.tag: item for item in archive.elements(part, "numFmts", "cellXfs")}
    own = {
        int(item.get("numFmtId", 0)): _unescaped(item.get("formatCode", ""))
        for item in found.get("numFmts", ())
    }
    # A style may be wrapped in AlternateContent, whose last choice is the plain one.
    styles = (styles[-1] for item in found.get("cellXfs", ()) if (styles := list(item.iter("xf"))))
    return dict(enumerate(code_for(int(style.get("numFmtId", 0)), own) for style in styles))


def _unescaped(text: str) -> str:
    """Each _xHHHH_ is a UTF-16 unit. One pass leaves _x005F_x0041_ as the typed _x0041_."""
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _string(item: Element) -> str:
    runs = (*item.findall("t"), *item.findall("r/t"))  # not the phonetic guides
    return tidy("".join(_unescaped(run.text or "") for run in runs))


def _rows(archive: Archive, part: str, book: _Book, merges: list[Merge]) -> Iterator[Row]:
    number = 0
    for item in archive.elements(part, "row", "mergeCell"):
        if item.tag == "mergeCell":
            if corners := _REFERENCE.findall(item.get("ref", "")):
                across = [column_index(letters) for letters, _ in corners]
                down = [int(digits) for _, digits in corners]
                merges.append(Merge(*(range(min(ends), max(ends) + 1) for ends in (down, across))))
            continue
        number = int(item.get("r", number + 1))
        cells, column = {}, -1
        for cell in item.findall("c"):
            if reference := _REFERENCE.match(cell.get("r", "")):
                column = column_index(reference[1])
                if "r" not in item.attrib:
                    number = int(reference[2])
            else:
                column += 1
            if len(cell):
                cells[column] = _cell(cell, book)
        yield Row.of(number, cells)


def _cell(cell: Element, book: _Book) -> Cell:
    kind, stored = cell.get("t", "n"), cell.findtext("v")
    code = book.formats.get(int(cell.get("s") or 0), "General")
    if (inline := cell.find("is")) is not None:
        return text_cell(_string(inline), code)
    value = (stored or "").strip()
    if (formula := cell.findtext("f")) is not None:
        missing = stored is None or (not value and kind != "str")
        if missing or (value in _ZERO and book.has_placeholders):
            return uncalculated_cell(formula)
    if not value:
        return Cell("")
    match kind:
        case "n":
            return number_cell(float(value), code, book.from_1904)
        case "s":
            if not value.isdigit():
                raise ValueError(value)
            return text_cell(book.strings[int(value)], code)
        case "b":
            return Cell("TRUE" if value.lower() in _TRUE else "FALSE")
        case "d":
            days = days_of(value, book.from_1904)
            return number_cell(days, SYSTEM_DATE if code == "General" else code, book.from_1904)
        case "e" if value == "#VALUE!" and "vm" in cell.attrib:  # the real value is in metadata
            return Cell(value, _NOT_TEXT)
        case "e":
            return error_cell(tidy(value))
    return text_cell(tidy(_unescaped(value)), code)
