"""CSV, TSV and other delimited text.

The standard `csv` module either refuses a space after a closing quote or, when lenient, drops
typed quotation marks and swallows the rows after an unclosed one. So fields are split here.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from dicepress.decks.tables.grid import MOST_CELLS, MOST_COLUMNS, Grid, Row, filled, tidy, too_many
from dicepress.errors import InputError

SEPARATORS = ",;\t|"
HEAD = 100  # the rows in which a header is sought

_DECLARED = re.compile(r'"?sep=(.)"?[ ,;]*(?=\n)', re.IGNORECASE)
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how exports keep Excel from dropping leading zeros


class _Unclosed(InputError):
    """A quotation mark is not closed."""


def read_delimited(text: str, file: str, merit: Callable[[Row], int]) -> Grid:
    """Split at the separator that gives the best header, by the score that `merit` gives a row."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = re.sub(r"(?m)^```\w* *$", "", text) if text.startswith("```") else text
    if declared := _DECLARED.match(text):
        separator, text = declared.group(1), text[declared.end() :]
    else:
        separator = _separator(text, merit)
    rows = filled(_rows(text, separator, file), file)
    if rows and all(row.cells.keys() == {0} for row in rows) and not any(map(merit, rows[:HEAD])):
        return Grid(file, _split_again(rows, file, merit) or rows)
    return Grid(file, rows)


def _split_again(rows: Sequence[Row], file: str, merit: Callable[[Row], int]) -> tuple[Row, ...]:
    """A spreadsheet that expects another separator takes each line for a cell, and quotes it."""
    text = "".join(
        "\n" * (row.number - number) + row.cells[0]
        for number, row in zip((1, *(row.number for row in rows)), rows, strict=False)
    )
    separator = _separator(text, merit)
    has_header = _score(text, separator, merit)[0]
    return filled(_rows(text, separator, file), file) if has_header else ()


def _separator(text: str, merit: Callable[[Row], int]) -> str:
    return max(SEPARATORS, key=lambda each: _score(text, each, merit))


def _score(text: str, separator: str, merit: Callable[[Row], int]) -> tuple[int, int, int]:
    head: list[Row] = []
    with suppress(_Unclosed):  # a wrong separator makes quotes look broken
        head.extend(islice((r for r in _rows(text[:2_000_000], separator, "") if r.cells), HEAD))
    header = max(head, key=merit, default=Row(0, {}))
    if head and not merit(header):  # the first row may be a title, so go by the usual width
        ((usual, _),) = Counter(row.width for row in head).most_common(1)
        header = next(row for row in head if row.width == usual)
    # A lone column is split by whichever separator its cells never hold.
    aligned = sum(row.width == header.width for row in head)
    return (merit(header), 0, aligned) if merit(header) else (0, header.width > 1, aligned)


def _rows(text: str, separator: str, file: str) -> Iterator[Row]:
    mark = re.escape(separator)
    field = re.compile(
        rf'(?: *+"(?P<quoted>(?:[^"]++|"")*+)" *+(?={mark}|\n|\Z)|(?P<plain>[^{mark}\n]*+))'
        rf"(?P<separators>{mark}*+)(?P<end>\n(?:[ {mark}]*+\n)*+|\Z)?"
    )
    line = first_line = 1
    column = 0
    cells: dict[int, str] = {}
    for count, match in enumerate(field.finditer(text)):
        quoted, plain, separators, end = match.groups()
        if count > 4 * MOST_CELLS:
            raise too_many(4 * MOST_CELLS, "fields", file)
        if quoted is not None:
            line += quoted.count("\n")
            plain = quoted.replace('""', '"')
        elif plain.lstrip().startswith('"') and plain.count('"') % 2:
            raise _Unclosed(
                f"the quotation mark that opens {plain[:30].strip()} is not closed at the end of "
                'its cell. Close it, and double any that belong to the text ("").',
                f"{file}, line {line}",
            )
        if kept := _TEXT_FORMULA.fullmatch(plain):
            plain = kept.group(1)
        if cell := tidy(plain):
            if column >= MOST_COLUMNS:
                raise too_many(MOST_COLUMNS, "columns", file)
            cells[column] = cell
        column += len(separators)
        if end is not None:
            yield Row(first_line, cells, column + 1)
            line += end.count("\n")
            first_line, column, cells = line, 0, {}
