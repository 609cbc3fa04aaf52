"""The roles that a column can have, and which of them a header gives to each column."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from dicepress.decks.tables.grid import Grid, Row, column_index, column_letters
from dicepress.errors import InputError, command_line, unknown

log = logging.getLogger(__name__)

ROLES = ("name", "text", "type", "cost", "colour", "icon", "image", "back", "qty")
STAT = "stat"
ASKED_FOR = ("flavour", "template")  # like a stat, these come from an option and never a heading
EVERY_ROLE = (*ROLES, STAT, *ASKED_FOR)
MOST_STATS = 40
SYNONYMS = {"color": "colour", "quantity": "qty", "count": "qty", "copies": "qty"}
LIKE_QTY = re.compile(r"\b(qty|quantity|copies)\b|^(amount|card count|(number|no\.|#) of cards)$")
_NUMBER = re.compile(r"[-+]?[\d.,]+")
_SPELLINGS = {"flavor": "flavour", "stats": STAT}
_MOST_NAMED = 40

Chosen: TypeAlias = tuple[tuple[str, str], ...]  # each a role, and a heading or a letter


@dataclass(frozen=True, slots=True)
class Header:
    row: Row
    keys: Mapping[int, str]  # by column: its role, or else its heading
    stats: tuple[int, ...]  # columns, in the order that they were chosen
    used: frozenset[str]  # the keys that have a role

    def column(self, role: str) -> int:
        """-1 if no column has the role."""
        return next((column for column, key in self.keys.items() if key == role), -1)

    def aliases(self) -> dict[str, str]:
        """The keys of the columns whose headings are not their keys, by heading.

        A heading that names a role still means that role, unless its column is now a stat.
        """
        keys = set(self.keys.values())
        return {
            own: key
            for column, key in self.keys.items()
            if (own := heading(self.row.cells[column])) not in keys
            and (own not in ROLES or column in self.stats)
        }


def heading(text: str) -> str:
    """A heading as it is compared, and as it keys a field."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def role_of(text: str) -> str:
    """The role that a heading names, as "Qty." and "Name:" do; otherwise the heading."""
    key = heading(text)
    bare = key.rstrip(" .:*")
    return SYNONYMS.get(bare, bare if bare in ROLES else key)


def variable_name(text: str) -> str:
    """A heading as a template spells it."""
    return re.sub(r"\W+", "_", heading(text)).strip("_")


def parse_columns(pairs: Sequence[str], place: str = "--column") -> Chosen:
    """The columns chosen as ROLE=NAME."""
    chosen: dict[tuple[str, str], None] = {}
    for pair in pairs:
        typed, _, name = map(str.strip, pair.partition("="))
        if not typed or not name:
            raise InputError(f'write "{pair}" as ROLE=NAME, such as name=Title.', place)
        role = _SPELLINGS.get(role_of(typed), role_of(typed))
        if role != STAT and dict(chosen.keys()).get(role, name) != name:
            problem = f"{role} is given two columns. Keep one, and make the other a {STAT}."
            raise InputError(problem, place)
        chosen[role, name] = None
        if sum(each == STAT for each, _ in chosen) > MOST_STATS:
            raise InputError(f"the limit is {MOST_STATS} stats. For more, use a template.", place)
    return tuple(chosen)


def merit(row: Row, chosen: Chosen) -> int:
    """Scores a row as the header: 0 without a name column, and higher for each role in it."""
    found = {role_of(cell) for cell in row.cells.values() if len(cell) < 200}
    known = len(found.intersection(ROLES)) + len(found & {role_of(name) for _, name in chosen})
    wanted = dict(chosen).get("name", "name")
    # A letter settles a repeated heading; it must not turn the first card into a header.
    by_letter = column_by_letter(wanted) in row.cells and (known or len(found) < len(row.cells))
    if role_of(wanted) not in found and (not by_letter or has_numbers(row)):
        return 0
    labels = any(cell.endswith(":") for cell in row.cells.values())  # as in "Name:", "My deck"
    return 1000 * known + (0 if labels or has_numbers(row) else min(len(row.cells), 999))


def read_header(grid: Grid, row: Row, chosen: Chosen) -> Header:
    place = grid.place(row.number)
    natural = {column: role_of(text) for column, text in sorted(row.cells.items())}
    keys: dict[int, str] = {}
    stats: dict[int, str] = {}
    for role, name in chosen:
        if role not in EVERY_ROLE and role not in natural.values():
            raise unknown("role", role, EVERY_ROLE, "--column")
        column = _chosen_column(row, role, name, place)
        if (other := keys.get(column) or stats.get(column, role)) != role:
            raise InputError(f'"{name}" cannot be both {other} and {role}.', "--column")
        (stats if role == STAT else keys)[column] = role
    taken, roles = {key: column for column, key in keys.items()}, dict(chosen)
    repeated = {key for key, times in Counter(natural.values()).items() if times > 1}
    for column, key in natural.items():
        if column in keys:
            continue
        if key in roles or (column in stats and (key in ROLES or key in repeated)):
            own = heading(row.cells[column])  # it does not have that role, so it is a plain field
            free = own != key and own not in taken
            key = own if free else f"{own}_{column_letters(column)}".lower()
        if key in taken:
            raise _repeated(row, key, [taken[key], column], place)
        keys[column], taken[key] = key, column
    if "name" not in taken and "name" in (natural[column] for column in stats):
        raise InputError("the name cannot also be a stat. Leave that one out.", "--column")
    used = frozenset((*ROLES, *roles.keys() & ASKED_FOR, *(keys[column] for column in stats)))
    unused = (key for key in taken if key not in used)
    if "qty" not in taken and (like := next(filter(LIKE_QTY.search, unused), None)):
        title = row.cells[taken[like]]
        log.warning(
            '%s: each card is printed once. If "%s" is the quantity, use %s.',
            *(place, title, _option("qty", heading(title))),
        )
    return Header(row, dict(sorted(keys.items())), tuple(stats), used)


def _chosen_column(row: Row, role: str, name: str, place: str) -> int:
    matches = [column for column, text in row.cells.items() if heading(text) == heading(name)]
    if len(matches) > 1:
        raise _repeated(row, role, matches, place)
    if matches:
        return matches[0]
    if (column := column_by_letter(name)) in row.cells:
        return column
    raise InputError(
        f"--column {role}={name} names no column. The columns are: {listed(row)}.", place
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
    return command_line(["--column", f"{role}={name}"])


def column_by_letter(name: str) -> int:
    """The column that one or two capitals name, as in a spreadsheet; otherwise -1."""
    return column_index(name) if re.fullmatch("[A-Z]{1,2}", name) else -1


def has_numbers(row: Row) -> bool:
    return any(_NUMBER.fullmatch(cell) for cell in row.cells.values())


def listed(row: Row) -> str:
    return some(list(row.cells.values()))


def some(names: Sequence[str]) -> str:
    """Each is named or counted."""
    more = f" and {len(names) - _MOST_NAMED:,} more" if names[_MOST_NAMED:] else ""
    return ", ".join(" ".join(name[:40].split()) for name in names[:_MOST_NAMED]) + more
