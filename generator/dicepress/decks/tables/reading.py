"""Any table file to grids. The format is detected from the contents, not the extension.

python-calamine reads only the old binary format. In XLSX and ODS it gives an error such as #DIV/0!
or an uncalculated formula as an empty cell, which as a quantity would silently be 1, and it
drops number formats, so that 007 and 50% would print as 7 and 0.5.
"""

import logging
import re
import zlib
from collections.abc import Callable, Iterator
from io import BytesIO
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from dicepress.decks.tables import ods
from dicepress.decks.tables.archive import Archive, Parser
from dicepress.decks.tables.delimited import read_delimited
from dicepress.decks.tables.encodings import decode
from dicepress.decks.tables.grid import MOST_BYTES, MOST_CELLS, Grid, Row, too_many
from dicepress.decks.tables.xlsx import read_xlsx
from dicepress.errors import InputError

log = logging.getLogger(__name__)

_ZIP, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NOT_TABLES = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"{\\rtf")
_MARKUP = re.compile(rb'(?i)(\xef\xbb\xbf)?\s*(<(\?xml|!doctype|html|table|meta)\b|\[?\s*\{\s*")')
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
    if data.startswith(_COMPOUND):
        return _binary(data, file)
    if data.startswith(_ZIP) or (data.startswith(b"<?xml") and b"<office:document" in data[:999]):
        try:
            return _bounded(_sheets(data, file), file)
        except _PARSE_ERRORS:
            raise _damaged(file) from None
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
    if not data.startswith(_ZIP):  # flat ODS: the same XML, not zipped
        return ods.read_ods(Parser(file).parse(BytesIO(data), ods.WHOLE, ods.OPENING), file)
    archive = Archive(ZipFile(BytesIO(data)), file)
    if archive.has("xl/workbook.xml"):
        return read_xlsx(archive)
    if archive.has("content.xml"):
        return ods.read_ods(archive.elements("content.xml", *ods.WHOLE, opening=ods.OPENING), file)
    raise InputError(f"this kind of file cannot be read as a table. {_ADVICE}", file)


def _binary(data: bytes, file: str) -> list[Grid]:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise InputError("the workbook has a password. Save a copy without one.", file)
    from python_calamine import CalamineError

    from dicepress.decks.tables.xls import read_xls

    try:
        grids = _bounded(read_xls(data, file), file)
    except BaseException as error:
        # A panic in calamine arrives as a BaseException whose class cannot be imported.
        if (
            isinstance(error, (CalamineError, *_PARSE_ERRORS))
            or type(error).__name__ == "PanicException"
        ):
            raise _damaged(file) from None
        raise
    log.warning(
        "%s: in this old Excel format, number formats are lost (50%% is read as 0.5) and error "
        "cells are read as empty. Save it as XLSX if it has either.",
        file,
    )
    return grids


def _damaged(file: str) -> InputError:
    return InputError(f"the workbook is damaged, or has a password. {_ADVICE}", file)
