"""Messages about columns that have no role, each with one change that gives them all one."""

from collections import Counter
from collections.abc import Callable, Sequence

from dicepress.decks.callers import Caller
from dicepress.decks.columns import (
    EVERY_ROLE,
    MOST_STATS,
    ROLES,
    STAT,
    Chosen,
    Header,
    column_by_letter,
    has_numbers,
    heading,
    listed,
    role_of,
    some,
)
from dicepress.decks.guesses import guessed_roles, heads_names
from dicepress.decks.header_row import Table, likely_header
from dicepress.decks.tables.grid import Grid, Row
from dicepress.errors import InputError


def no_header(
    grids: Sequence[Grid],
    chosen: Chosen,
    caller: Caller,
    exists: Callable[[str], bool],
    templated: bool,
) -> InputError:
    """`exists` looks for a picture. A template is offered no stats, since it has every column."""
    grid = max(grids, key=lambda each: sum(len(row.cells) for row in each.rows))
    if not grid.rows:
        problem = "the table is empty. Give it a header row with a column `name`."
        return InputError(problem, grid.file)
    top, wanted = likely_header(grid), dict(chosen).get("name", "name")
    if has_numbers(top) and not any(map(heads_names, top.cells.values())):
        return InputError(
            f"no header row was found: no row has a column called {wanted}, and this one looks "
            f"like a card ({listed(top)}). Add a first row of headings, such as name,text,qty, "
            "or, if this is the header, use --column name=HEADING.",
            grid.place(top.number),
        )
    kept = tuple(pair for pair in chosen if pair[0] != "name" and _columns_called(top, pair[1]))
    guesses = _guesses(Table(grid, top), kept, exists)
    if templated or _has_too_many_stats((*kept, *guesses)):
        guesses = tuple(pair for pair in guesses if pair[0] in ROLES)
    problem = (
        f"no header row with a column called {wanted} was found. The columns here are: "
        f"{listed(top)}. Give them roles ({', '.join(EVERY_ROLE)})."
    )
    if "name" in dict(guesses):
        columns, sheet = (*guesses[:1], *kept, *guesses[1:]), grid.sheet if grids[1:] else None
        offer = caller.offer(columns, sheet, _has_nameless_cards(Table(grid, top), columns))
        problem += f' To take "{guesses[0][1]}" for the name, {offer}'
    elif not templated:
        offer = caller.offer(kept, grid.sheet if grids[1:] else None, nameless=True)
        problem += f" To print cards with no names, {offer}"
    return InputError(problem, grid.place(top.number))


def unprinted_columns(
    header: Header,
    cells: Callable[[str], Sequence[str]],
    chosen: Chosen,
    caller: Caller,
    exists: Callable[[str], bool],
) -> str:
    """Empty if the built-in design prints them all. `cells` gives a column's, by its key."""
    others = {column: cells(key) for column, key in header.keys.items() if key not in header.used}
    if not (filled := {column: each for column, each in others.items() if any(each)}):
        return ""
    names = some([header.keys[column] for column in filled])
    problem = f"the built-in design leaves out these columns: {names}."
    if len(filled) <= 2 * MOST_STATS:
        taken = header.used.intersection(header.keys.values())
        columns = (*chosen, *guessed_roles(header.row, filled, taken, exists))
        if not _has_too_many_stats(columns):
            them = "them all" if len(filled) > 1 else "it"
            return f"{problem} To print {them}, {caller.offer(columns)}"
    return f"{problem} It has room for {MOST_STATS} stats: choose some, or use a template."


def _guesses(table: Table, chosen: Chosen, exists: Callable[[str], bool]) -> Chosen:
    """For each filled column that neither its heading nor an option gives a role."""
    top = table.top
    given = {column for _, name in chosen for column in _columns_called(top, name)}
    natural = {n: role_of(text) for n, text in sorted(top.cells.items())[: 2 * MOST_STATS]}
    times = Counter(natural.values())
    free = {role for role in ROLES if times[role] == 1} - {"name", *dict(chosen)}
    roles = {column: role for column, role in natural.items() if role in free}
    cells = {column: table.cells(column) for column in natural if column not in {*given, *roles}}
    # An empty column needs a role only to settle a repeated heading.
    filled = {n: each for n, each in cells.items() if any(each) or times[natural[n]] > 1}
    taken = {*dict(chosen), *(role for column, role in roles.items() if column not in given)}
    return guessed_roles(top, filled or cells, taken, exists)


def _has_nameless_cards(table: Table, chosen: Chosen) -> bool:
    """Whether a row would be refused for having a text or a picture, but no name."""
    roles = {role_of(text): column for column, text in table.top.cells.items()}
    roles |= {role: _columns_called(table.top, name)[0] for role, name in chosen}
    cells = [table.cells(roles.get(role, -1)) for role in ("name", "text", "icon", "image")]
    return any(any(others) and not name for name, *others in zip(*cells, strict=True))


def _columns_called(top: Row, name: str) -> list[int]:
    columns = [column for column, text in top.cells.items() if heading(text) == heading(name)]
    return columns or [column for column in [column_by_letter(name)] if column in top.cells]


def _has_too_many_stats(columns: Chosen) -> bool:
    return sum(role == STAT for role, _ in columns) > MOST_STATS
