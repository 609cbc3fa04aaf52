"""The pictures of a worked example: the position before, the dice, and the position after."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from dicepress.book.blocks import Strip
from dicepress.book.design import Column
from dicepress.book.marks import arrow, at
from dicepress.book.pictures import label_size, least_scale, scaled
from dicepress.book.rows import Row, side_by_side
from dicepress.press.drawing import Drawing, fitted
from dicepress.press.house_style import stroke

Line: TypeAlias = Sequence[Drawing | None]  # None is the space between two throws
Grid: TypeAlias = Sequence[Line]  # and so is an empty line

CLEAR = 1.7  # the least space between a position and a die or the arrow
ROOMY = 7.0  # the most
ARROW = 5.0  # its length, and the least room for dice between the positions
BARBS = 4.0  # its breadth
SMALL_DIE = 3.8  # how far dice shrink to stand in one column
APART = 3.0  # the extra space between two throws in a line; half of it between lines
SHARE = 0.3  # of the page's height, which a position exceeds only for the sake of its labels


def frames(shown: Strip, column: Column, tallest: float) -> Row:
    """The positions and dice, stacked if their type would be too small side by side.

    `tallest` is all the height that the page can give them.
    """
    design, before, after = column.design, shown.before, shown.after
    size = _die_size(shown, column)
    if not (before and after):
        return _dice(_wrapped(shown, column.width, size), column.left, size)
    width, height = max(before.width, after.width), max(before.height, after.height)
    least = max(least_scale(each, label_size(design)) for each in (before, after))
    wanted = max(least, min(column.pictures, SHARE * design.height / height))
    roomy = (column.width - size - 2 * CLEAR) / 2 / width
    tight = roomy if design.large else (column.width - ARROW - 2 * CLEAR) / 2 / width
    if least <= tight and least * height <= tallest:
        return _across(shown, (before, after), column, max(least, min(wanted, roomy)), size)
    return _down(shown, (before, after), column, wanted, size, tallest)


def stacked_height(shown: Strip, column: Column, points: float) -> float:
    """The room that the positions need, one above the other, for labels of this size."""
    if not (shown.before and shown.after):
        return 0
    pair = shown.before, shown.after
    k = max(least_scale(each, points) for each in pair)
    return _down(shown, pair, column, k, _die_size(shown, column), math.inf).height


def _die_size(shown: Strip, column: Column) -> float:
    return 10.0 if column.design.large else 7.0 if len(shown.dice) <= 2 else 6.0


def _across(
    shown: Strip, pair: tuple[Drawing, Drawing], column: Column, k: float, size: float
) -> Row:
    """The dice stand between the positions, or in a line above if there is no room there."""
    width, height = k * max(each.width for each in pair), k * max(each.height for each in pair)
    room, centre = column.width - 2 * width - 2 * CLEAR, column.left + column.width / 2
    size = min(size, room)
    in_column = (height - BARBS) / max(len(shown.dice), 1) - 1
    upright = len(shown.dice) == len(shown.throws) > 3 and in_column >= SMALL_DIE
    size = min(size, in_column) if upright else size  # single rolls read best straight down
    deepest = max(4 * (size + 1), height - BARBS)
    fitting = (
        grid
        for grid in ([_in_rows(shown.dice, 1)] if upright else _grids(shown))
        if _span(grid, size) <= room + 0.01 and _depth(grid, size) <= deepest + 0.01
    )
    between = next(fitting, [])
    above = [] if between else _wrapped(shown, column.width, size)
    half = min(room / 2 + CLEAR, max(_span(between, size), ARROW) / 2 + ROOMY)
    y = -BARBS / 2
    pointer = arrow((centre - ARROW / 2, y), (centre + ARROW / 2, y), column.swatch.line)
    row = _centred(
        [scaled(column.design.loader, pair[0], k, centre - half - k * pair[0].width)],
        [_dice(between, centre - _span(between, size) / 2, size), Row(BARBS, pointer)],
        [scaled(column.design.loader, pair[1], k, centre + half)],
    )
    top = _dice(above, centre - _span(above, size) / 2, size)
    return side_by_side([[top, Row(CLEAR - 1), row]]) if above else row


def _down(
    shown: Strip,
    pair: tuple[Drawing, Drawing],
    column: Column,
    k: float,
    size: float,
    tallest: float,
) -> Row:
    """One position above the other, with the dice and the arrow in a line between them."""
    centre = column.left + column.width / 2
    grid = _wrapped(shown, column.width - BARBS - CLEAR, size)
    left = centre - (_span(grid, size) + CLEAR + BARBS) / 2 if grid else centre - BARBS / 2
    x = 2 * centre - left - BARBS / 2
    pointer = Row(ARROW + 1, arrow((x, 0), (x, -ARROW), column.swatch.line))
    ends = (column.left, left - ROOMY), (2 * centre - left + ROOMY, column.right)
    rules = (stroke(column.design.colour("rule"), 0.3, (a, 0), (b, 0)) for a, b in ends if a < b)
    throw = _centred([_dice(grid, left, size)], [pointer], [Row(1, tuple(rules))])
    room = tallest - throw.height - 2 * CLEAR - 1
    most = max(room, column.design.height / 4) / sum(each.height for each in pair)
    k = min(k, most, column.width / max(each.width for each in pair))
    first, last = (
        scaled(column.design.loader, each, k, centre - k * each.width / 2) for each in pair
    )
    return side_by_side([[first, Row(CLEAR + 1), throw, Row(CLEAR), last]])


def _centred(*parts: Sequence[Row]) -> Row:
    """Side by side, centred vertically."""
    depths = [sum(row.height for row in frame) for frame in parts]
    drops = (Row((max(depths) - depth) / 2) for depth in depths)
    return side_by_side([drop, *frame] for drop, frame in zip(drops, parts, strict=True))


def _grids(shown: Strip) -> list[Grid]:
    """Ways to set out the dice, best first: a few in a column, or a row for each handful."""
    dice = shown.dice
    most = max(map(len, shown.throws), default=0)
    runs = shown.throws if most > 1 else [dice]  # two handfuls never share a row
    widest = 1 if len(dice) <= 3 else 2 if len(dice) == 4 else 4 if most == 4 else 3
    spaces: tuple[Grid, Grid] = [[]], []
    return [
        [row for run in runs for row in (*space, *_in_rows(run, count))][len(space) :]
        for count in range(widest, 0, -1)
        for space in spaces
    ]


def _wrapped(shown: Strip, width: float, size: float) -> Grid:
    """The dice in lines, with a space between handfuls."""
    runs = shown.throws if len(shown.dice) > len(shown.throws) else [shown.dice]
    lines: list[Line] = []
    for run in runs:
        for part in _in_rows(run, max(1, int((width + 1) / (size + 1)))):
            if lines and _span([joined := [*lines[-1], None, *part]], size) <= width:
                lines[-1] = joined
            else:
                lines.append(part)
    return lines


def _in_rows(dice: Sequence[Drawing], count: int) -> Grid:
    return [dice[start : start + count] for start in range(0, len(dice), count)]


def _length(line: Line, size: float) -> float:
    return sum(APART if die is None else size + 1 for die in line)


def _span(grid: Grid, size: float) -> float:
    return max((_length(line, size) - 1 for line in grid), default=0)


def _depth(grid: Grid, size: float) -> float:
    return sum(size + 1 if line else APART / 2 for line in grid)


def _dice(grid: Grid, left: float, size: float) -> Row:
    """With a millimetre to spare below each row."""
    items = tuple(
        at(
            left + _length(line[:along], size),
            -_depth(grid[:down], size),
            fitted(die, size, size, (0, -size)),
        )
        for down, line in enumerate(grid)
        for along, die in enumerate(line)
        if die is not None
    )
    return Row(_depth(grid, size), items)
