"""A block of code or typed art: every character in its own column, on a pale ground."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby

from dicepress.book.blocks import Code
from dicepress.book.design import Column
from dicepress.book.rows import KEEP, Background, Row, boxed, inside
from dicepress.press.drawing import PT, Item, Tag, Text
from dicepress.press.house_style import LEAST_LABEL, box_colours, stroke

PADDING, LEADING = 2.6, 1.25
HANG = 2  # the columns by which the rest of a long line is indented
LONGEST_DRAWN = 140  # columns; a longer line is a paragraph, which no smaller type would save


def code(block: Code, column: Column) -> list[Row]:
    """A long line takes the side column, then smaller type, and only then a second line."""
    design, fonts = column.design, column.design.loader.fonts
    lines = [_cells(column, line, block.place) for line in block.lines]
    longest, pitch = max(map(len, lines)) or 1, fonts.width("0", "code", 1)
    usual = max(design.smallest, column.style.size * design.sizes["small"] / design.sizes["body"])
    is_prose = longest > LONGEST_DRAWN
    if longest * pitch * usual > column.width - 2 * PADDING and not is_prose:
        column = column.whole()
    room = column.width - 2 * PADDING
    least = usual if is_prose else max(design.smallest, LEAST_LABEL - 0.5)
    size = min(usual, max(room / longest / pitch, least))
    most, em = max(int(room / (size * pitch) + 1e-6), HANG + 2), size * PT
    rows: list[Row] = []
    for line in lines:
        for index, part in enumerate(_wrapped(line, most)):
            left = column.left + PADDING + HANG * size * pitch * bool(index)
            items = [*_set(column, part, left, size), *_turn(column, left, em) * bool(index)]
            rows.append(Row(LEADING * em, tuple(items)))
    rows = [
        Row(r.height, r.items, cost=KEEP if n in (0, len(rows) - 2) else 0)
        for n, r in enumerate(rows)
    ]
    fill, edge = box_colours(design.loader, design.loader.swatch("muted"))
    ground = Background(column.left, column.right, fill, edge)
    return boxed(inside(Tag("P"), inside(Tag("Code"), rows)), ground, 0.8 * PADDING)


def _cells(column: Column, line: str, place: str) -> list[str]:
    """What each column holds. A wide sign, such as an emoji, has an empty one after it."""
    cells: list[str] = []
    for character in "".join(
        run for _, run in column.design.loader.fonts.runs(line, "code", place)
    ):
        if unicodedata.combining(character) and cells:
            cells[-1] += character
        else:
            cells += (
                [character, ""] if unicodedata.east_asian_width(character) in "WF" else [character]
            )
    return cells


def _wrapped(cells: Sequence[str], most: int) -> Iterator[Sequence[str]]:
    """After a space if there is one in the second half of the line."""
    start, room = 0, most
    while len(cells) - start > room:
        ends = range(start + room, start + room // 2, -1)
        end = next((n for n in ends if cells[n - 1] == " "), start + room)
        yield cells[start:end]
        start, room = end, most - HANG
    yield cells[start:]


def _set(column: Column, cells: Sequence[str], left: float, size: float) -> Iterator[Item]:
    """A sign from another font has another width, so it is placed by itself."""
    fonts, y = column.design.loader.fonts, -0.92 * size * PT
    own, pitch = fonts.face("code").characters, fonts.width("0", "code", size)
    runs = groupby(enumerate(cells), lambda pair: pair[1] in own or pair[0] + 2)
    for _, run in runs:
        numbers, characters = zip(*run, strict=True)
        if (text := "".join(characters)).strip():
            yield Text(text, (left + numbers[0] * pitch, y), "code", size, column.style.fill)


def _turn(column: Column, left: float, em: float) -> list[Item]:
    """The hook that marks the rest of a line."""
    x, y = left - 0.95 * em, -0.66 * em
    return [
        stroke(column.design.colour("muted"), 0.2, (x, y + 0.35 * em), (x, y), (x + 0.6 * em, y))
    ]
