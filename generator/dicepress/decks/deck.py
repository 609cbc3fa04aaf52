"""Reads a table as a deck of cards."""

import logging
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from dicepress.decks.callers import Caller, CommandLine
from dicepress.decks.columns import ASKED_FOR, ROLES, Chosen, Header, merit, read_header
from dicepress.decks.header_row import Table, find_table, named_sheet
from dicepress.decks.rows import card_rows
from dicepress.decks.tables.grid import MOST_CELLS, Grid, Row, error_cell, too_many
from dicepress.decks.tables.reading import read_grids
from dicepress.errors import Faults, InputError, gathered_faults

log = logging.getLogger(__name__)

MOST_CARDS = 50_000
NOTHING = re.compile(r"[-–—]+|n/a", re.IGNORECASE)  # typed for no colour, picture or template

_LONGEST_FIGURE = 12  # characters, as in "2d6 + 1 fire"
_WHOLE = re.compile(r"\+?(\d{1,12})(?:[.,]0{0,2}|[.,]0{4,})?")  # not 1,000, which may be 1
_EXPONENT = re.compile(r"\d(?:\.\d{1,15})?[eE]\+?0?\d")
_POINT_ZERO = re.compile(r"-?\d+[.,]0")
_SPREADSHEET_ERROR = re.compile(
    r"#(N/A|NAME\?|(NULL|DIV/0|VALUE|REF|NUM|SPILL|CALC|ERROR)!)|Err:5\d\d"
)


class Stat(NamedTuple):
    label: str
    value: str
    is_prose: bool  # somewhere in its column is more than a figure or a word


@dataclass(frozen=True, slots=True)
class Card:
    fields: Mapping[str, str]  # by role or heading; never the quantity
    qty: int
    place: str
    aliases: Mapping[str, str] = field(default_factory=dict)  # keys of `fields`, by heading
    stats: tuple[Stat, ...] | None = None  # the filled ones; None if the deck has no such column
    flavour: str = ""
    template: str = ""

    def as_json(self) -> dict[str, object]:
        stats = [{"label": stat.label, "value": stat.value} for stat in self.stats or ()]
        more = {} if self.stats is None else {"stats": stats}
        return {"qty": self.qty, "fields": dict(self.fields), **more}


@dataclass(frozen=True, slots=True)
class Deck:
    cards: tuple[Card, ...]
    header: Header

    @property
    def total(self) -> int:
        return sum(card.qty for card in self.cards)

    def as_json(self) -> dict[str, object]:
        return {"cards": [card.as_json() for card in self.cards], "total": self.total}


@dataclass(frozen=True, slots=True)
class Reading:
    """The user's options for reading a table."""

    columns: Chosen = ()
    sheet: str | None = None
    encoding: str | None = None
    skip: Collection[int] = ()  # rows, by number
    keep_nameless: bool = False
    caller: Caller = field(default_factory=CommandLine)


class Surroundings(NamedTuple):
    """What lies round a table. It matters only if the table has no name column."""

    variables: Callable[[str], Collection[str]] = lambda cell: ("name",)  # by template cell
    exists: Callable[[str], bool] = lambda picture: False
    templated: bool = False


_ALONE = Surroundings()


def read_deck(data: bytes, file: str, reading: Reading, around: Surroundings = _ALONE) -> Deck:
    table = _table(data, file, reading, around)
    grid, header = table.grid, read_header(table.grid, table.top, reading.columns)
    grid = grid.unformatted(header.column("qty"), below=header.row.number)
    if len(header.keys) * len(grid.rows) > 2 * MOST_CELLS:
        raise too_many(2 * MOST_CELLS, "cells under headings", file)
    cards: list[Card] = []
    with gathered_faults() as faults:
        total, reader = 0, _CardReader(grid, header, reading, faults)
        for row in card_rows(grid, header, reading.keep_nameless):
            if card := reader.card(row):
                cards.append(card)
                total += card.qty
                if total > MOST_CARDS:
                    problem = f"the deck passes the limit of {MOST_CARDS:,} cards here. Split it."
                    raise InputError(problem, card.place)
        if not cards and faults.found:
            raise faults.first
    if not cards:
        problem = "there are no cards below this header. Add a row with a quantity above 0."
        raise InputError(problem, grid.place(table.top.number))
    for key in ("cost", *(header.keys[column] for column in header.stats)):
        cards = _with_whole_numbers(cards, key)
    return Deck(tuple(_with_chosen_roles(cards, header)), header)


def _table(data: bytes, file: str, reading: Reading, around: Surroundings) -> Table:
    grids = read_grids(data, file, lambda row: merit(row, reading.columns), reading.encoding)
    grids = [
        replace(g, rows=tuple(r for r in g.rows if r.number not in reading.skip)) for g in grids
    ]
    if reading.sheet is not None:
        grids = [named_sheet(grids, reading.sheet)]
    if table := find_table(grids, reading.columns, around.variables):
        return table
    from dicepress.decks.offers import no_header  # a sound deck starts faster without it

    grids = grids or [Grid(file, ())]
    raise no_header(grids, reading.columns, reading.caller, around.exists, around.templated)


class _CardReader:
    """Turns rows into cards, with one warning of each kind."""

    def __init__(self, grid: Grid, header: Header, reading: Reading, faults: Faults) -> None:
        self._grid, self._header, self._reading, self._faults = grid, header, reading, faults
        self._titles = {key: header.row.cells[column] for column, key in header.keys.items()}
        self._aliases = header.aliases()
        self._files = header.used.intersection(("colour", "icon", "image", "back", "template"))
        # A row needs one of these to be a card.
        self._telling = {"name", "text", "icon", "image"}
        if "name" not in self._titles:
            self._telling = self._titles.keys() - {"qty"}
        self._warned: set[str] = set()

    def card(self, row: Row) -> Card | None:
        place, reading = self._grid.place(row.number), self._reading
        fields = {key: row.cells.get(column, "") for column, key in self._header.keys.items()}
        if fields.get("qty") == "0":
            return None
        if not self._has_sound_cells(row, fields, place):
            return None
        if not (reading.keep_nameless or any(map(fields.get, self._telling))):
            problem = "this row has no name, so it is left out, as are any more such."
            cure = f"To keep them as cards to write on, {reading.caller.keep_nameless}"
            self._warn("", place, f"{problem} {cure}")
            return None
        try:
            qty = _quantity(fields.pop("qty", ""), self._titles.get("qty", ""), place)
        except InputError as error:
            self._faults.add(error)
            qty = 1  # so that the faults of its face are found too
        if qty and fields.get("name") == "" and not reading.keep_nameless:
            problem = (
                f"this card has nothing in the column {self._titles['name']}. Give it a name, "
                f"pass over it with --skip-row {row.number}, or {reading.caller.keep_nameless} "
                "to print it with none."
            )
            self._faults.add(InputError(problem, place))
            return None
        return Card(fields, qty, place, self._aliases) if qty else None

    def _has_sound_cells(self, row: Row, fields: dict[str, str], place: str) -> bool:
        sound = True
        for column, key in self._header.keys.items():
            doubt = row.doubts.get(column)
            if not doubt and _SPREADSHEET_ERROR.fullmatch(fields[key]):
                doubt = error_cell(fields[key]).doubt
            if doubt:
                problem = f"in the column {self._titles[key]}, {doubt.problem}"
                if doubt.fatal and key in self._header.used:
                    self._faults.add(InputError(problem, place))
                    sound = False
                else:
                    self._warn(key, place, problem)
            if key in self._files and NOTHING.fullmatch(fields[key]):
                fields[key] = ""
        return sound

    def _warn(self, kind: str, place: str, problem: str) -> None:
        if kind not in self._warned:
            self._warned.add(kind)
            log.warning("%s: %s", place, problem)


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


def _with_whole_numbers(cards: list[Card], key: str) -> list[Card]:
    """When all of a column ends in .0 or ,0, a program wrote it so, and not the designer."""
    cells = [cell for card in cards if (cell := card.fields.get(key))]
    if not cells or not all(map(_POINT_ZERO.fullmatch, cells)):
        return cards
    return [replace(card, fields={**card.fields, key: card.fields[key][:-2]}) for card in cards]


def _with_chosen_roles(cards: list[Card], header: Header) -> list[Card]:
    """Adds the stats, flavour and template, which no heading gives by itself."""
    if len(header.used) == len(ROLES):
        return cards
    columns = []
    for column in header.stats:
        key, label = header.keys[column], " ".join(header.row.cells[column].split())
        cells = (card.fields[key] for card in cards)
        is_prose = any(len(cell) > _LONGEST_FIGURE or "\n" in cell for cell in cells)
        columns.append((key, label.rstrip(" :") or label, is_prose))

    def completed(card: Card) -> Card:
        cells = card.fields
        stats = tuple(Stat(label, cells[key], prose) for key, label, prose in columns if cells[key])
        flavour, template = (cells[role] if role in header.used else "" for role in ASKED_FOR)
        return replace(card, stats=stats if columns else None, flavour=flavour, template=template)

    return list(map(completed, cards))
