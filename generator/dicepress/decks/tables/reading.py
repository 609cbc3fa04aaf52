"""Any table file to grids. The format is detected from the contents, not the extension."""

import re
import zlib
from collections.abc import Callable, Iterator
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from dicepress.decks.tables.delimited import read_delimited
from dicepress.decks.tables.encodings import decode
from dicepress.decks.tables.grid import MOST_BYTES, MOST_CELLS, Grid, Row, too_many
from dicepress.errors import InputError

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_TABLES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"{\\rtf")
_MARKUP = re.compile(rb'(?i)(\xef\xbb\xbf)?\s*(<(\?xml|!doctype|html|table|meta)\b|\[?\s*\{\s*")')
_FLAT_ODS = re.compile(rb"(?s)(\xef\xbb\xbf)?\s*(<[?!].{0,4000}?)?<\w+:document(-content)?\s")
_ADVICE = "Save it from your spreadsheet program as XLSX, ODS or CSV."
_PARSE_ERRORS = (
    *(BadZipFile, ExpatError, zlib.error, EOFError, OSError, RuntimeError),
    *(LookupError, ValueError, ArithmeticError),
)


def read_grids(
    data: bytes, file: str, merit: Callable[[Row], int], encoding: str | None = None
) -> list[Grid]:
    """Each sheet of a workbook, or a text file's one grid. `merit` scores a row as a header."""
    if len(data) > MOST_BYTES:
        raise too_many(MOST_BYTES // 10**6, "MB", file)
    if data.startswith((_ZIP, _COMPOUND)) or _FLAT_ODS.match(data[:5000]):
        try:
            return _bounded(_sheets(data, file), file)
        except _PARSE_ERRORS:
            problem = f"the workbook is damaged, or has a password. {_ADVICE}"
            raise InputError(problem, file) from None
    if data.startswith(_NOT_TABLES) or _MARKUP.match(data):
        raise InputError(f"this is not a table of a kind that can be read. {_ADVICE}", file)
    return [read_delimited(decode(data, file, encoding), file, merit)]


def _bounded(sheets: Iterator[Grid], file: str) -> list[Grid]:
    """The limit on cells holds for a workbook's sheets together."""
    grids, cells = [], 0
    for grid in sheets:
        grids.append(grid)
        cells += sum(len(row.cells) for row in grid.rows)
        if cells > MOST_CELLS:
            raise too_many(MOST_CELLS, "filled cells", file)
    return grids


def _sheets(data: bytes, file: str) -> Iterator[Grid]:
    from dicepress.decks.tables import ods, xlsx
    from dicepress.decks.tables.archive import Archive, Parser

    if data.startswith(_COMPOUND):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError("the workbook has a password. Save a copy without one.", file)
        from dicepress.decks.tables.xls import read_xls

        return read_xls(data, file)
    if not data.startswith(_ZIP):  # flat ODS: the same XML, not zipped
        return ods.read_ods(Parser(file).parse(BytesIO(data), ods.WHOLE, ods.OPENING), file)
    archive = Archive(ZipFile(BytesIO(data)), file)
    if workbook := xlsx.workbook_part(archive):
        return xlsx.read_xlsx(archive, workbook)
    if archive.has("content.xml"):
        return ods.read_ods(archive.elements("content.xml", *ods.WHOLE, opening=ods.OPENING), file)
    raise InputError(f"this kind of file cannot be read as a table. {_ADVICE}", file)
