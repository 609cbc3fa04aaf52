"""Excel workbooks."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from dicepress.decks.tables import numbers
from dicepress.decks.tables.archive import Archive
from dicepress.decks.tables.grid import Doubt, Grid, Row, column_index, tidy
from dicepress.decks.tables.merges import Merge, fill_down

_REFERENCE = re.compile(r"([A-Za-z]{1,3})(\d+)")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_UNCALCULATED = Doubt(
    "this formula has never been worked out. Open the workbook in a spreadsheet program "
    "and save it again.",
    fatal=True,
)


class _Book(NamedTuple):
    strings: list[str]
    formats: list[str]  # by style
    from_1904: bool
    uncalculated: bool  # its writer asks for a recalculation, having stored 0 for each formula


def read_xlsx(archive: Archive) -> Iterator[Grid]:
    links = list(archive.elements("xl/_rels/workbook.xml.rels", "Relationship"))
    parts = {link.get("Id"): _part(link) for link in links}
    by_kind = {link.get("Type", "").rpartition("/")[2]: _part(link) for link in links}
    contents = list(archive.elements("xl/workbook.xml", "sheet", "workbookPr", "calcPr"))
    strings = by_kind.get("sharedStrings", "")
    book = _Book(
        [_string(item) for item in archive.elements(strings, "si")] if archive.has(strings) else [],
        _formats(archive, by_kind.get("styles", "")),
        any(item.get("date1904") in ("1", "true") for item in contents),
        any(item.get("fullCalcOnLoad") in ("1", "true") for item in contents),
    )
    for sheet in (item for item in contents if item.tag == "sheet"):
        if part := parts.get(sheet.get("id")):  # a macro sheet has none
            merges: list[Merge] = []
            rows = fill_down(_rows(archive, part, book, merges), merges, archive.file)
            hidden = sheet.get("state", "visible") != "visible"
            yield Grid(archive.file, rows, sheet.get("name", ""), hidden)


def _part(link: Element) -> str:
    return posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")


def _formats(archive: Archive, part: str) -> list[str]:
    if not archive.has(part):
        return []
    found = {item.tag: item for item in archive.elements(part, "numFmts", "cellXfs")}
    codes = numbers.BUILT_IN | {
        int(item.get("numFmtId", 0)): item.get("formatCode", "")
        for item in found.get("numFmts", ())
    }
    return [codes.get(int(style.get("numFmtId", 0)), "") for style in found.get("cellXfs", ())]


def _string(item: Element) -> str:
    runs = (*item.findall("t"), *item.findall("r/t"))  # not the phonetic guides
    text = "".join(run.text or "" for run in runs)
    return tidy(_ESCAPE.sub(lambda code: chr(int(code.group(1), 16)), text))


def _rows(archive: Archive, part: str, book: _Book, merges: list[Merge]) -> Iterator[Row]:
    number = 0
    for item in archive.elements(part, "row", "mergeCell"):
        if item.tag == "mergeCell":
            first, *others = _REFERENCE.findall(item.get("ref", ""))
            merges += [(column_index(first[0]), int(first[1]), int(n)) for _, n in others]
            continue
        number = int(item.get("r", number + 1))
        cells, doubts, column = {}, {}, -1
        for cell in item:
            reference = _REFERENCE.match(cell.get("r", ""))
            column = column_index(reference.group(1)) if reference else column + 1
            text, doubt = _value(cell, book)
            if text:
                cells[column] = text
            if doubt:
                doubts[column] = doubt
        yield Row(number, cells, doubts=doubts)


def _value(cell: Element, book: _Book) -> tuple[str, Doubt | None]:
    kind, stored = cell.get("t", "n"), cell.findtext("v", "")
    if (inline := cell.find("is")) is not None:
        return _string(inline), None
    formula = cell.findtext("f")
    missing = (not stored.strip() and kind != "str") or (stored == "0" and book.uncalculated)
    if formula is not None and missing:
        return f"={formula}", _UNCALCULATED
    if not stored.strip():
        return "", None
    if kind == "s":
        return book.strings[int(stored)], None
    if kind == "b":
        return "TRUE" if stored == "1" else "FALSE", None
    if kind == "d":
        return numbers.dated(stored.replace("T", " ").removesuffix("Z"))
    if kind != "n":
        return tidy(stored), None
    style = int(cell.get("s", 0))
    code = book.formats[style] if 0 <= style < len(book.formats) else ""
    text, doubt = numbers.shown(float(stored), code, book.from_1904)
    return tidy(text), doubt
