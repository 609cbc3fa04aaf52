"""Pandoc's tables, whose columns are lined up with spaces or drawn with + and |."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from markdown_it.rules_block import StateBlock

_DASHES = re.compile(r" *-{2,}(?: +-{2,})+ *")
_EDGE = re.compile(r" *-{5,} *")
_GRID = re.compile(r" *(?:\+[-=:]{2,})+\+ *")
LONGEST = 2000  # lines

_Rows = list[tuple[int, list[str]]]  # each with its first line; the first is the head, maybe empty


def text_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def line(number: int) -> str:
        return state.getLines(number, number + 1, state.blkIndent, False) if number < end else ""

    first, second = line(start), line(start + 1)
    grid, edged = _GRID.fullmatch(first), _EDGE.fullmatch(first) and second.strip()
    dashes = next((n for n in range(1, 5 if edged else 2) if _DASHES.fullmatch(line(start + n))), 0)
    if not (grid or dashes) or state.is_code_block(start + dashes):
        return False
    lines = []
    for number in range(start, min(end, start + LONGEST)):
        if not (line(number).strip() or (edged and not grid)):
            break
        lines.append(line(number))
        if edged and number > start + dashes and _EDGE.fullmatch(lines[-1]):
            break
    rows = _grid_rows(lines) if grid else _spaced_rows(lines, dashes, bool(edged))
    if len(rows) < 2:
        return False
    _push(state, start, rows)
    state.line = start + len(lines)
    return True


def _joined(lines: Sequence[Sequence[str]]) -> list[str]:
    return [" ".join(" ".join(column).split()) for column in zip(*lines, strict=True)]


def _grid_rows(lines: Sequence[str]) -> _Rows:
    """Empty if any line does not keep to the grid, as where cells are merged."""
    rows: _Rows = []
    for ruled, run in groupby(enumerate(lines), lambda pair: bool(_GRID.fullmatch(pair[1]))):
        numbers, texts = zip(*run, strict=True)
        cells = [text.strip()[1:-1].split("|") for text in texts]
        if not ruled and any(len(each) != lines[0].count("+") - 1 for each in cells):
            return []
        rows += [] if ruled else [(numbers[0], _joined(cells))]
    headed = any("=" in line for line in lines if _GRID.fullmatch(line))
    return rows if headed else [(0, [""] * (lines[0].count("+") - 1)), *rows]


def _spaced_rows(lines: Sequence[str], dashes: int, edged: bool) -> _Rows:
    """With an edge above and below, blank lines part the rows. Otherwise each is one line."""
    starts = [0, *[found.start() for found in re.finditer("-+", lines[dashes])][1:], None]

    def cells(line: str) -> list[str]:
        # A cell is cut between words, even if it has strayed from its column.
        cuts = [n and (line.rfind(" ", 0, n + 1) + 1 if line[n:].strip() else n) for n in starts]
        return [line[a:b] for a, b in pairwise(cuts)]

    if edged and not _EDGE.fullmatch(lines[-1]):
        return []
    rows: _Rows = [(0, _joined([cells(line) for line in lines[edged:dashes]]))]
    body = [
        (n, line) for n, line in enumerate(lines) if (n > dashes and line.strip("- ")) or not line
    ]
    for key, run in groupby(body, lambda pair: pair[1].strip() and (edged or pair[0])):
        numbers, texts = zip(*run, strict=True)
        rows += [(numbers[0], _joined([cells(text) for text in texts]))] if key else []
    return rows


def _push(state: StateBlock, start: int, rows: _Rows) -> None:
    state.push("table_open", "table", 1).map = [start, start + 1]
    for index, (line, cells) in enumerate(rows):
        name = "td" if index else "th"
        state.push("row_open", "tr", 1).map = [start + line, start + line + 1]
        for cell in cells:
            state.push("cell_open", name, 1)
            text = state.push("inline", "", 0)
            text.content, text.children = cell, []
            state.push("cell_close", name, -1)
        state.push("row_close", "tr", -1)
    state.push("table_close", "table", -1)
