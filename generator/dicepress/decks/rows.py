"""Which rows below the header are cards. People also keep totals, rules and notes there."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from dicepress.decks.columns import ROLES, Header, has_numbers, listed, role_of
from dicepress.decks.tables.grid import Grid, Row, column_letters
from dicepress.errors import Faults, InputError

log = logging.getLogger(__name__)

_RULE = re.compile(r":?[-=_]{3,}:?")
_TOTAL = re.compile(
    r"((sub[- ]?|grand |deck )?(totals?|sum|summe|gesamt|totale|totaal)( count| qty| quantity)?"
    r"|(total )?((number|no\.|#) of )?cards( in (the )?deck| total)?|deck size|card count):?",
    re.IGNORECASE,
)
_AVERAGE = re.compile(r"(average|avg\.?|mean):?", re.IGNORECASE)
_NOTE = re.compile(r"^(#|//)|:")
_FIGURE = re.compile(r"-?\d{1,12}([.,]\d{1,20})?")
_AS_A_CARD = "It is taken for a card: if it is none, use --skip-row {}."
_LONGEST_HEADING = 25  # characters
_USUAL_HEADINGS = frozenset(
    spelt
    for word in (*ROLES, "title", "description", "effect", "rules", "flavour", "flavor", "quantity")
    for spelt in (word, word.upper(), word.title())
)


def card_rows(grid: Grid, header: Header, keep_nameless: bool = False) -> list[Row]:
    below = [row for row in grid.rows if row.number > header.row.number]
    rows = [row for row in below if not all(map(_RULE.fullmatch, row.cells.values()))]
    _refuse_other_headers(grid, header)
    if not _check_stacked_tables(grid, header):
        _warn_of_other_headings(grid, rows)
    _refuse_sideways(grid, header, rows)
    _check_unheaded(grid, header, rows)
    if any(_is_called_total(header, row) for row in rows):
        rows = list(_without_totals(grid, header, rows))
    _warn_of_lone_names(grid, header, rows)
    _warn_of_last_sum(grid, header, rows, keep_nameless)
    return rows


def _refuse_other_headers(grid: Grid, header: Header) -> None:
    own = {role_of(text) for text in header.row.cells.values()}
    known = own.union(ROLES)
    for row in grid.rows:
        cells = row.cells.values()
        if row is header.row or not all(role_of(text) in known for text in cells):
            continue
        found = set(map(role_of, cells))
        if found == own or (len(found) > 1 and ("name" in found or row.number > header.row.number)):
            raise _repeated_header(grid, header, row)


def _repeated_header(grid: Grid, header: Header, row: Row) -> InputError:
    first, second = sorted((row.number, header.row.number))
    return InputError(
        f"the header is repeated: there is one in rows {first} and {second}. Keep one "
        f"table or, if both have the same columns, use --skip-row {second}.",
        grid.place(second),
    )


def _check_stacked_tables(grid: Grid, header: Header) -> bool:
    """A second table's header may share only some of the first one's headings. True if warned."""
    titles = header.row.cells
    keys = {
        spelt: header.keys[column]
        for column, text in titles.items()
        for spelt in (text, text.lower(), text.upper(), text.title(), text.capitalize())
    }
    rows = [
        row
        for row in grid.rows
        if not keys.keys().isdisjoint(row.cells.values()) and row is not header.row
    ]
    for row in rows:
        echoes = {keys[cell] for cell in row.cells.values() if cell in keys}
        if len(row.cells) < 2 or 3 * len(echoes) < len(row.cells) or has_numbers(row):
            continue
        is_below = row.number > header.row.number
        # A mark such as Fire, in a column headed Fire, is no heading; a role's own name is.
        roles = {key for key in echoes if key in ROLES and key != "name"}
        if len(echoes) > 1 and 2 * len(echoes) >= len(row.cells) and roles and is_below:
            raise _repeated_header(grid, header, row)
        in_place = any(keys.get(cell) == header.keys.get(n, "") for n, cell in row.cells.items())
        is_rare = len(rows) <= max(1, len(grid.rows) // 3) and row is not grid.rows[-1]
        if len(echoes) > 1 and not is_below:
            effect = f"All above row {header.row.number} is left out: give each table a file."
        elif is_below and in_place and is_rare:
            effect = _AS_A_CARD.format(row.number)
        else:
            continue
        _warn_of_header(grid, row, effect)
        return True
    return False


def _warn_of_other_headings(grid: Grid, rows: Sequence[Row]) -> None:
    """A header that shares no heading shows by its usual words, or by words among numbers."""
    numeric = [n for row in rows[:1] for n, cell in row.cells.items() if _FIGURE.fullmatch(cell)]
    for above, row, below in zip(rows, rows[1:], rows[2:], strict=False):
        cells = row.cells.values()
        usual = len(_USUAL_HEADINGS.intersection(cells))
        found = usual > 1 and 2 * usual >= len(cells)
        if not found and numeric and row.cells.get(numeric[0], "")[:1].isalpha():
            found = _interrupts_numbers(grid, numeric, above, row, below)
        if found and not has_numbers(row) and max(map(len, cells)) <= _LONGEST_HEADING:
            _warn_of_header(grid, row, _AS_A_CARD.format(row.number))
            return


def _interrupts_numbers(
    grid: Grid, columns: Sequence[int], above: Row, row: Row, below: Row
) -> bool:
    """With a different word in each, after an empty row or between two rows of numbers."""

    def has_figures(other: Row) -> bool:
        return all(_FIGURE.fullmatch(other.cells.get(column, "")) for column in columns)

    words = {row.cells.get(column, "") for column in columns}
    if len(words) < len(columns) or not all(len(word) > 1 and word[0].isupper() for word in words):
        return False
    lines = 1 if grid.sheet else 1 + "".join(above.cells.values()).count("\n")
    is_set_off = row.number > above.number + lines
    return has_figures(above) and (is_set_off or (len(columns) > 1 and has_figures(below)))


def _warn_of_header(grid: Grid, row: Row, effect: str) -> None:
    log.warning(
        "%s: this row looks like the header of another table (%s). %s",
        *(grid.place(row.number), listed(row), effect),
    )


def _refuse_sideways(grid: Grid, header: Header, rows: Sequence[Row]) -> None:
    names = header.column("name")
    if len(header.keys) > 1 and sum(key in ROLES for key in header.keys.values()) == 1:
        roles = [row for row in rows[:20] if role_of(row.cells.get(names, "")) in ROLES]
        if roles and 2 * len(roles) >= len(rows):
            raise InputError(
                "the headings run down a column, but one row must be one card. Copy the table, "
                "and paste it with Paste Special > Transpose.",
                grid.place(roles[0].number),
            )


def _check_unheaded(grid: Grid, header: Header, rows: Sequence[Row]) -> None:
    unheaded: dict[int, Row] = {}
    with Faults() as faults:
        for row in rows:
            for column in row.cells.keys() - header.keys.keys():
                if row.width > header.row.width and column > max(header.keys):
                    problem = (
                        f'there are more cells than headings: "{row.cells[column][:40]}" has '
                        "none. Put quotation marks round a text that holds the separator, or add "
                        "a heading."
                    )
                    faults.add(InputError(problem, grid.place(row.number)))
                    break
                unheaded.setdefault(column, row)
    for column, row in sorted(unheaded.items())[:5]:
        log.warning(
            '%s: column %s has no heading, so it is left out ("%s").',
            *(grid.place(row.number), column_letters(column), row.cells[column][:40]),
        )


def _is_called_total(header: Header, row: Row) -> bool:
    """Whether the row's only words are a label such as Total."""
    name = row.cells.get(header.column("name"))
    if name and not _TOTAL.fullmatch(name):
        return False
    words = [text for text in row.cells.values() if not _FIGURE.fullmatch(text)]
    return bool(words) and all(map(_TOTAL.fullmatch, words))


def _without_totals(grid: Grid, header: Header, rows: Sequence[Row]) -> Iterator[Row]:
    """A card may be called Total, so the row must also add up: the cards, or those of its group."""
    names, qty = header.column("name"), header.column("qty")
    whole: Counter[int] = Counter()
    group: Counter[int] = Counter()
    in_group = 0
    for row in rows:
        figures = _figures(row)
        if whole and not in_group and _AVERAGE.fullmatch(row.cells.get(names, "")):
            continue  # it follows a total, of which there was a warning
        if _is_called_total(header, row):
            subtotal = any(text.lower().startswith("sub") for text in row.cells.values())
            sums = (whole, group) if in_group > 1 or subtotal or row is rows[-1] else ()
            columns = [qty] if qty in figures else figures  # the others may be averages
            if any(figures[column] == each[column] for column in columns for each in sums):
                log.warning("%s: this row of totals is left out.", grid.place(row.number))
                group, in_group = Counter(), 0
                continue
        for each in (whole, group):
            each.update({qty: 1000} | figures)
        in_group += 1
        yield row


def _figures(row: Row) -> dict[int, int]:
    """In thousandths, so that sums are exact."""
    return {
        column: round(1000 * float(text.replace(",", ".")))
        for column, text in row.cells.items()
        if _FIGURE.fullmatch(text)
    }


def _warn_of_last_sum(grid: Grid, header: Header, rows: Sequence[Row], keep_nameless: bool) -> None:
    """A total may have any name, in any language, and taken for a card it doubles the deck."""
    names, qty = header.column("name"), header.column("qty")
    if len(rows) < 3 or not (last := _figures(rows[-1])).get(qty):
        return
    if names not in rows[-1].cells and not keep_nameless:
        return
    bare = rows[-1].cells.keys() <= {names, *last}
    unlike = len(rows) > 4 or len(rows[-1].cells) < len(rows[0].cells)  # 1, 2, 3 is no sum
    if bare and unlike and last[qty] == sum(_figures(row).get(qty, 1000) for row in rows[:-1]):
        log.warning(
            '%s: "%s" is taken for a card, though its quantity is the sum of those above. '
            "If it is a total, use --skip-row %d.",
            *(grid.place(rows[-1].number), rows[-1].cells.get(names, "")[:40], rows[-1].number),
        )


def _warn_of_lone_names(grid: Grid, header: Header, rows: Sequence[Row]) -> None:
    """Among fuller rows, a name alone may be a plain card, or a heading or a note."""
    names = header.column("name")
    lone = [row for row in rows if row.cells.keys() == {names}]
    if 2 * len(lone) > len(rows):
        return
    if any(len(row.cells) == 2 for row in rows):  # then a name alone is nothing strange
        lone = [row for row in lone if _NOTE.search(row.cells[names])]
    if lone:
        log.warning(
            '%s: "%s" stands alone in its row, and is taken for a card. If such rows are headings '
            "or notes, give them a quantity of 0, or use %s.",
            *(grid.place(lone[0].number), lone[0].cells[names][:40]),
            " ".join(f"--skip-row {row.number}" for row in lone[:8]),
        )
