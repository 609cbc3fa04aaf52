"""The pictures of a worked example: the position before, the dice, and the position after."""

from collections.abc import Sequence

from dicepress.book.blocks import Strip
from dicepress.book.design import Column
from dicepress.book.marks import arrow, at, stroke
from dicepress.book.pictures import least_scale, scaled
from dicepress.book.rows import Row, side_by_side
from dicepress.press.drawing import Drawing, fitted


def frames(shown: Strip, column: Column, tallest: float) -> list[Row]:
    """The positions and dice, stacked if their type would be too small side by side.

    `tallest` is all the height that the page can give them.
    """
    design, before, after = column.design, shown.before, shown.after
    size = 10.0 if design.large else 7.0
    if not (before and after):
        return [_dice([shown.dice], column.left, size)] if shown.dice else []
    grid = _grid(shown)
    across = max(map(len, grid), default=1)
    size *= 1 if len(shown.dice) <= 2 else 0.88 if across < 3 else 0.74
    span = across * (size + 1) - 1

    def throw(centre: float, down: bool) -> list[Row]:
        tail, tip = (
            ((centre, -1), (centre, -8)) if down else ((centre - 3.5, -2.2), (centre + 3.5, -2.2))
        )
        pointer = Row(2 - tip[1], arrow(tail, tip, column.swatch.line))
        return [_dice(grid, centre - span / 2, size), pointer]

    middle = span + (7 if column.width > 118 and across < 3 else 3)
    width, height = max(before.width, after.width), max(before.height, after.height)
    least = max(least_scale(each, design.smallest) for each in (before, after))
    wanted = min(0.95 * column.pictures, 0.3 * design.height / height)
    k = min((column.width - middle) / 2 / width, max(least, wanted))
    if k < least - 0.002:
        room = (tallest - 5) / 2
        k = min(
            least * max(1, column.pictures), (column.width - middle) / width, max(k, room / height)
        )
        first, last = (scaled(design.loader, each, k, column.left) for each in (before, after))
        right = column.left + k * width
        rule = stroke(design.colour("rule"), 0.3, (column.left, -2.5), (right, -2.5))
        return [_centred([first, Row(5, (rule,)), last], throw((right + column.right) / 2, True))]
    middle = min(column.width - 2 * k * width, middle + 16)
    centre = column.left + k * width + middle / 2
    first = scaled(design.loader, before, k, column.left)
    last = scaled(design.loader, after, k, centre + middle / 2)
    return [_centred([first], throw(centre, False), [last])]


def _centred(*parts: Sequence[Row]) -> Row:
    """Side by side, centred vertically."""
    depths = [sum(row.height for row in frame) for frame in parts]
    drops = (Row((max(depths) - depth) / 2) for depth in depths)
    return side_by_side([drop, *frame] for drop, frame in zip(drops, parts, strict=True))


def _grid(shown: Strip) -> Sequence[Sequence[Drawing]]:
    """A few dice go in a column. More take a row for each handful, or else go in threes."""
    dice = shown.dice
    if len(dice) <= 3:
        return [[die] for die in dice]
    most = max(map(len, shown.throws))
    if 1 < most <= 4:
        return shown.throws
    runs: Sequence[Sequence[Drawing]] = (
        shown.throws if most > 1 else [dice]
    )  # two handfuls never share a row
    return [run[start : start + 3] for run in runs for start in range(0, len(run), 3)]


def _dice(grid: Sequence[Sequence[Drawing]], left: float, size: float) -> Row:
    pitch = size + 1
    items = tuple(
        at(left + along * pitch, -down * pitch, fitted(die, size, size, (0, -size)))
        for down, dice in enumerate(grid)
        for along, die in enumerate(dice)
    )
    return Row(len(grid) * pitch, items)
