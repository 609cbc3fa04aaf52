"""Which row is the header, and what each of its columns means."""

import logging
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dicepress.decks.tables.delimited import HEAD
from dicepress.decks.tables.grid import Grid, Row, column_index, column_letters
from dicepress.errors import InputError, unknown

log = logging.getLogger(__name__)

ROLES = ("name", "text", "type", "cost", "colour", "icon", "image", "back", "qty")
SYNONYMS = {"color": "colour", "quantity": "qty", "count": "qty", "copies": "qty"}
_LIKE_QTY = re.compile(r"\b(qty|quantity|copies)\b|^(amount|card count|(number|no\.|#) of cards)$")
_NUMBER = re.compile(r"[-+]?[\d.,]+")


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    keys: Mapping[int, str]  # by column: its role, or else its heading

    def column(self, role: str) -> int:
        """-1 if no column has the role."""
        return next((column for column, key in self.keys.items() if key == role), -1)


def heading(text: str) -> str:
    """A heading as it is compared, and as it keys a field."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def role_of(text: str) -> str:
    """The role that a heading names, as "Qty." and "Name:" do; otherwise the heading."""
    key = heading(text)
    bare = key.rstrip(" .:*")
    return SYNONYMS.get(bare, bare if bare in ROLES else key)


def parse_columns(pairs: Sequence[str], place: str = "--column") -> dict[str, str]:
    """The columns chosen as ROLE=NAME, by role."""
    chosen: dict[str, str] = {}
    for pair in pairs:
        role, _, name = pair.partition("=")
        if not role.strip() or not name.strip():
            raise InputError(f'write "{pair}" as ROLE=NAME, such as name=Title.', place)
        if chosen.setdefault(role_of(role), name.strip()) != name.strip():
            raise InputError(f"{role_of(role)} is given two columns. Keep one.", place)
    return chosen


def merit(row: Row, chosen: Mapping[str, str]) -> int:
    """Scores a row as the header: 0 without a name column, and higher for each role in it."""
    found = {role_of(cell) for cell in row.cells.values() if len(cell) < 200}
    known = len(found.intersection(ROLES)) + len(found.intersection(map(role_of, chosen.values())))
    wanted = chosen.get("name", "name")
    # A letter settles a repeated heading; it must not turn the first card into a header.
    by_letter = _column_by_letter(wanted) in row.cells and (known or len(found) < len(row.cells))
    if role_of(wanted) not in found and (not by_letter or _has_numbers(row)):
        return 0
    labels = any(cell.endswith(":") for cell in row.cells.values())  # as in "Name:", "My deck"
    return 1000 * known + (0 if labels or _has_numbers(row) else min(len(row.cells), 999))


def header_row(grid: Grid, chosen: Mapping[str, str]) -> Row | None:
    """Rows of titles and notes may stand above it."""
    best = max(grid.rows[:HEAD], key=lambda row: merit(row, chosen), default=None)
    return best if best and merit(best, chosen) else None


def no_header(grid: Grid, chosen: Mapping[str, str]) -> InputError:
    if not grid.rows:
        return InputError(
            "the table is empty. Give it a header row with a column `name`.", grid.file
        )
    likely = max(grid.rows[:10], key=lambda row: len(row.cells))
    wanted = chosen.get("name", "name")
    if _has_numbers(likely):
        problem = (
            f"no header row was found: no row has a column called {wanted}, and this one looks "
            f"like a card ({_listed(likely)}). Add a first row of headings, such as name,text,qty, "
            "or, if this is the header, use --column name=HEADING."
        )
    else:
        problem = (
            f"no header row with a column called {wanted} was found. The columns here are: "
            f"{_listed(likely)}. Say which holds what, such as {_guesses(likely)}; the roles are "
            f"{', '.join(ROLES)}."
        )
    return InputError(problem, grid.place(likely.number))


def _guesses(row: Row) -> str:
    """The options for headings that hold a role's name, such as "Card name"."""
    cells = [cell[:40] for cell in row.cells.values()]
    guesses = {"name": cells[0]}
    for cell in cells:
        roles = [role for word in re.split(r"[\W_]", cell) if (role := role_of(word)) in ROLES]
        if roles and role_of(cell) not in ROLES:
            guesses[roles[-1]] = cell
    return " ".join(_option(role, cell) for role, cell in guesses.items())


def read_header(grid: Grid, row: Row, chosen: Mapping[str, str]) -> Header:
    place = grid.place(row.number)
    natural = {column: role_of(text) for column, text in sorted(row.cells.items())}
    keys: dict[int, str] = {}
    for role, name in chosen.items():
        if role not in ROLES and role not in natural.values():
            raise unknown("role", role, ROLES, "--column")
        column = _chosen_column(row, role, name, place)
        if keys.setdefault(column, role) != role:
            raise InputError(f'"{name}" cannot be both {keys[column]} and {role}.', "--column")
    taken = {key: column for column, key in keys.items()}
    for column, key in natural.items():
        if column in keys:
            continue
        if key in chosen:  # its role went to another column, so it is an ordinary field
            own = heading(row.cells[column])
            free = own != key and own not in taken
            key = own if free else f"{own}_{column_letters(column)}".lower()
        if key in taken:
            raise _repeated(row, key, [taken[key], column], place)
        keys[column], taken[key] = key, column
    if "qty" not in taken and (like := next(filter(_LIKE_QTY.search, taken), None)):
        title = row.cells[taken[like]]
        log.warning(
            '%s: each card is printed once. If "%s" is the quantity, use %s.',
            *(place, title, _option("qty", heading(title))),
        )
    return Header(row, dict(sorted(keys.items())))


def _chosen_column(row: Row, role: str, name: str, place: str) -> int:
    matches = [column for column, text in row.cells.items() if heading(text) == heading(name)]
    if len(matches) > 1:
        raise _repeated(row, role, matches, place)
    if matches:
        return matches[0]
    if (column := _column_by_letter(name)) in row.cells:
        return column
    raise InputError(
        f"--column {role}={name} names no column. The columns are: {_listed(row)}.", place
    )


def _repeated(row: Row, key: str, columns: Sequence[int], place: str) -> InputError:
    both = " and ".join(f'{column_letters(c)} ("{row.cells[c]}")' for c in columns)
    options = " or ".join(_option(key, column_letters(c)) for c in columns)
    return InputError(
        f"the header is repeated: columns {both} both give {key}. Rename one, or choose with "
        f"{options}.",
        place,
    )


def _option(role: str, name: str) -> str:
    pair = f"{role}={name}"
    return f'--column "{pair}"' if " " in pair else f"--column {pair}"


def _column_by_letter(name: str) -> int:
    """The column that one or two capitals name, as in a spreadsheet; otherwise -1."""
    return column_index(name) if re.fullmatch("[A-Z]{1,2}", name) else -1


def _has_numbers(row: Row) -> bool:
    return any(_NUMBER.fullmatch(cell) for cell in row.cells.values())


def _listed(row: Row) -> str:
    return ", ".join(cell[:40] for cell in list(row.cells.values())[:30])
