"""The cell that a stored number or text makes under its format."""

import math
from contextlib import suppress
from functools import lru_cache

from dicepress.decks.tables.grid import Cell, Doubt, error_cell, tidy
from dicepress.decks.tables.number_formats.codes import NotUnderstood, Section, parse
from dicepress.decks.tables.number_formats.dates import set_date
from dicepress.decks.tables.number_formats.digits import general, set_digits

_LONGEST_TEXT = 2_000  # a format copies its text, and a sheet may use one long text in every cell


@lru_cache(maxsize=1024)  # a deck repeats a few small numbers
def number_cell(value: float, code: str, from_1904: bool = False) -> Cell:
    if not math.isfinite(value):
        return error_cell("#NUM!")
    if code == "General":
        return Cell(general(value))
    with suppress(NotUnderstood):
        if parsed := parse(code):
            return _in_section(value, *parsed.section_for(value), from_1904)
    return _unformatted(general(value), code)


def text_cell(text: str, code: str) -> Cell:
    """`text` is already tidy. A number's format leaves it alone, unless it has a text section."""
    if not text or ("@" not in code and code.count(";") < 3):
        return Cell(text)
    parsed = parse(code)
    if not parsed:
        return _unformatted(text, code)
    tokens = parsed.text.tokens if parsed.text else ()
    parts = [None if kind in ("@", "general") else own for kind, own in tokens]
    if not parsed.text or [part for part in parts if part is None or part.strip()] == [None]:
        return Cell(text)
    if len(text) * parts.count(None) > _LONGEST_TEXT:
        return _unformatted(text, code)
    return Cell(tidy("".join(text if part is None else part for part in parts)), stored=text)


def date_cell(text: str) -> Cell:
    problem = (
        f"the spreadsheet holds a date or time here, which is read as {text}. If you typed "
        "something like 1/2 or 3-5, format the column as text and type it again."
    )
    return Cell(text, Doubt(problem))


def shown_cell(text: str, value: float) -> Cell:
    """A number that is not whole is taken as it is shown, since 2.96 may stand for 3."""
    stored = general(value) if value.is_integer() or (not text and math.isfinite(value)) else ""
    return Cell(text, stored="" if stored == text else stored)


def _in_section(value: float, section: Section, minus: bool, from_1904: bool) -> Cell:
    kinds = section.kinds
    if kinds & {"date", "elapsed", "noon"}:
        if kinds & {"general", "@", "exponent"}:
            raise NotUnderstood
        return date_cell(tidy("-" * minus + set_date(value, section, from_1904)))
    if "digit" in kinds and not kinds & {"general", "@"}:
        text, is_zero = set_digits(value, section.tokens)
    elif kinds & {"digit", "exponent"} or _has_unknown_code(section):
        raise NotUnderstood
    else:
        plain = general(abs(value))
        text = "".join(plain if kind in ("general", "@") else own for kind, own in section.tokens)
        is_zero = not text.strip()
    return shown_cell("-" * (minus and not is_zero) + tidy(text), value)


def _has_unknown_code(section: Section) -> bool:
    """Without a number beside them, bare letters are another language's or calendar's codes."""
    letters = any(k == "bare" and text.isascii() and text.isalpha() for k, text in section.tokens)
    return letters and "general" not in section.kinds


def _unformatted(text: str, code: str) -> Cell:
    problem = (
        f"the number format {tidy(code[:60])} cannot be applied here, so the cell is read as "
        f"{text[:40]}. If the sheet shows something else, type that as text."
    )
    return Cell(text, Doubt(problem))
