"""Reads a table as a deck of cards."""

import logging
import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dicepress.decks.columns import ROLES, Header, header_row, merit, no_header, read_header
from dicepress.decks.rows import card_rows
from dicepress.decks.tables.grid import MOST_CELLS, Doubt, Grid, Row, too_many
from dicepress.decks.tables.reading import read_grids
from dicepress.errors import InputError, unknown

log = logging.getLogger(__name__)

MOST_CARDS = 50_000

_WHOLE = re.compile(r"\+?(\d{1,12})(?:[.,]0{0,2}|[.,]0{4,})?")  # not 1,000, which may be 1
_EXPONENT = re.compile(r"\d(?:\.\d{1,15})?[eE]\+?0?\d")
_POINT_ZERO = re.compile(r"-?\d+[.,]0")
_NOTHING = re.compile(r"[-–—]+|n/a", re.IGNORECASE)  # typed for no colour, icon, image or back
_SPREADSHEET_ERROR = re.compile(
    r"#(N/A|NAME\?|(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|ERROR)!)|Err:5\d\d"
)
_MEND = "Mend the formula; or, for a text that starts with + or =, type an apostrophe first."


@dataclass(frozen=True, slots=True)
class Card:
    fields: Mapping[str, str]  # by role or heading; never the quantity
    qty: int
    place: str


@dataclass(frozen=True, slots=True)
class Deck:
    cards: tuple[Card, ...]

    @property
    def total(self) -> int:
        return sum(card.qty for card in self.cards)

    def as_json(self) -> dict[str, object]:
        cards = [{"qty": card.qty, "fields": dict(card.fields)} for card in self.cards]
        return {"cards": cards, "total": self.total}


@dataclass(frozen=True, slots=True)
class Reading:
    """The user's options for reading a table."""

    columns: Mapping[str, str] = field(default_factory=dict)  # headings by role
    sheet: str | None = None
    encoding: str | None = None
    skip: Collection[int] = ()  # rows, by number


def read_deck(data: bytes, file: str, reading: Reading) -> Deck:
    grids = read_grids(data, file, lambda row: merit(row, reading.columns), reading.encoding)
    grids = [
        replace(g, rows=tuple(r for r in g.rows if r.number not in reading.skip)) for g in grids
    ]
    grid, top = _deck_sheet(grids, file, reading)
    header = read_header(grid, top, reading.columns)
    if len(header.keys) * len(grid.rows) > 2 * MOST_CELLS:
        raise too_many(2 * MOST_CELLS, "cells under headings", file)
    cards: list[Card] = []
    total = 0
    warned: set[str] = set()
    for row in card_rows(grid, header):
        if card := _card(grid, header, row, warned):
            cards.append(card)
            total += card.qty
            if total > MOST_CARDS:
                problem = f"the deck passes the limit of {MOST_CARDS:,} cards here. Split it."
                raise InputError(problem, card.place)
    if not cards:
        problem = "there are no cards below this header. Add a row with a quantity above 0."
        raise InputError(problem, grid.place(top.number))
    return Deck(_with_whole_costs(cards))


def _deck_sheet(grids: Sequence[Grid], file: str, reading: Reading) -> tuple[Grid, Row]:
    if reading.sheet is not None:
        grids = [_named_sheet(grids, reading.sheet)]
    found = [(grid, top) for grid in grids if (top := header_row(grid, reading.columns))]
    found = [(grid, top) for grid, top in found if top is not grid.rows[-1]] or found[:1]
    found = [(grid, top) for grid, top in found if not grid.hidden] or found
    if len(found) > 1:
        names = [f'"{grid.sheet}"' for grid, _ in found]
        raise InputError(
            f"{len(found)} sheets hold decks: {', '.join(names)}. Choose one, "
            f"as with --sheet {names[0]}.",
            file,
        )
    if not found:
        fullest = max(grids, key=lambda g: sum(len(r.cells) for r in g.rows), default=None)
        raise no_header(fullest or Grid(file, ()), reading.columns)
    return found[0]


def _named_sheet(grids: Sequence[Grid], name: str) -> Grid:
    sheets = {grid.sheet: grid for grid in grids if grid.sheet is not None}
    if not sheets:
        raise InputError(
            "only a workbook has sheets, and this is a text file. Leave it out.", "--sheet"
        )
    for sheet, grid in sheets.items():
        if sheet.strip().casefold() == name.strip().casefold():
            return grid
    raise unknown("sheet", name, sheets, "--sheet")


def _card(grid: Grid, header: Header, row: Row, warned: set[str]) -> Card | None:
    place = grid.place(row.number)
    fields = {key: row.cells.get(column, "") for column, key in header.keys.items()}
    titles = {key: header.row.cells[column] for column, key in header.keys.items()}
    if fields.get("qty") == "0":
        return None
    for column, key in header.keys.items():
        doubt = row.doubts.get(column)
        if not doubt and _SPREADSHEET_ERROR.fullmatch(fields[key]):
            doubt = Doubt(f"{fields[key]} is a spreadsheet's error. {_MEND}", fatal=True)
        if doubt and doubt.fatal and key in ROLES:
            raise InputError(f"in the column {titles[key]}, {doubt.problem}", place)
        if doubt and key not in warned:
            warned.add(key)
            log.warning("%s: in the column %s, %s", place, titles[key], doubt.problem)
        if key in ("colour", "icon", "image", "back") and _NOTHING.fullmatch(fields[key]):
            fields[key] = ""
    if not any(fields.get(role) for role in ("name", "text", "icon", "image")):
        if "" not in warned:
            warned.add("")
            log.warning("%s: this row has no name, so it is left out, as are any more such.", place)
        return None
    qty = _quantity(fields.pop("qty", ""), titles.get("qty", ""), place)
    if qty and not fields["name"]:
        problem = f"this card has nothing in the column {titles['name']}. Give it a name"
        raise InputError(f"{problem}, or pass over it with --skip-row {row.number}.", place)
    return Card(fields, qty, place) if qty else None


def _quantity(text: str, title: str, place: str) -> int:
    if not text:
        return 1
    digits = unicodedata.normalize("NFKC", text).removeprefix("'")
    digits = re.sub(r"(?<=\d) (?=\d{3}\b)|^[xX×] ?| ?[xX×]$", "", digits)
    if _EXPONENT.fullmatch(digits):
        digits = f"{float(digits):.6f}"
    if whole := _WHOLE.fullmatch(digits):
        return int(whole.group(1))
    problem = "is not a number of cards. Write a whole number, such as 2, or 0 to skip the row."
    if re.fullmatch(r"\d{1,3}[.,]\d{3}", digits):
        problem = "could be thousands or a decimal. Write it with digits only."
    raise InputError(f'in the column {title}, "{text[:40]}" {problem}', place)


def _with_whole_costs(cards: Sequence[Card]) -> tuple[Card, ...]:
    """When every cost ends in .0 or ,0, a program wrote them so, and not the designer."""
    costs = [cost for card in cards if (cost := card.fields.get("cost"))]
    if not costs or not all(map(_POINT_ZERO.fullmatch, costs)):
        return tuple(cards)
    return tuple(replace(c, fields={**c.fields, "cost": c.fields["cost"][:-2]}) for c in cards)
