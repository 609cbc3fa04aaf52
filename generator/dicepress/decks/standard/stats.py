"""The band of stats at the foot of a card: large figures over their labels, or else a table."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicepress.decks.deck import Stat
from dicepress.decks.figures import inset
from dicepress.decks.standard import parts
from dicepress.press.colours import Swatch, mixed
from dicepress.press.drawing import BLACK, PT, Item, Path, trace
from dicepress.press.fonts import Fonts
from dicepress.press.svg.placing import squared
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.plane import Box, Point

LEAST_TILE = 9.0  # millimetres wide, on a poker card
TILE_PADDING = 0.9
TABLE_PADDING = 1.8
TABLE_GAP = 1.5  # between a label and its value


class Band(NamedTuple):
    is_table: bool
    rows: int
    columns: int
    row_height: float
    value_points: float
    label_points: float

    @property
    def height(self) -> float:
        return self.rows * self.row_height


def bands_for(
    fonts: Fonts, stats: Sequence[Stat], width: float, unit: float, tabled: bool | None = None
) -> list[Band]:
    """The ways to set them across `width`, best first. None, if a label is too long for a row.

    `tabled` is how the rest of the deck has them, if that is known.
    """
    widths = _widths(fonts, stats)
    tables = [_table(widths, width, points) for points in (parts.points(7.5, unit), 6.5, 6)]
    found = [table for table in tables if table]
    tiles = _tiles(widths, width, unit)
    if tabled is None:
        tabled = not tiles or (tiles.rows > 1 and tiles.columns < 3)
    if tiles and (not found or (tiles.rows < 3 and not tabled)):
        found.insert(0, tiles)
    elif found[1:] and found[0].rows > 6 and found[1].columns > found[0].columns:
        del found[0]  # slightly smaller type is better than one long column
    return found


def large_tables(fonts: Fonts, stats: Sequence[Stat], width: float, unit: float) -> list[Band]:
    sizes = (parts.points(points, unit) for points in (10, 8.5))
    return [table for points in sizes if (table := _table(_widths(fonts, stats), width, points))]


def _widths(fonts: Fonts, stats: Sequence[Stat]) -> list[tuple[float, float]]:
    """Of each label and its value, at 1 pt."""
    return [
        (fonts.width(stat.label, "label", 1), fonts.width(stat.value, "label-bold", 1))
        for stat in stats
    ]


def _tiles(widths: Sequence[tuple[float, float]], width: float, unit: float) -> Band | None:
    label, value = (max(each) for each in zip(*widths, strict=True))
    least = max(6 * label, parts.points(9, unit) * value) + 2 * TILE_PADDING
    if not (most := int(width / max(least, LEAST_TILE * unit**0.7))):
        return None
    rows = math.ceil(len(widths) / most)
    columns = math.ceil(len(widths) / rows)
    room = width / columns - 2 * TILE_PADDING
    large = parts.points(15 if rows == 1 else 11.5, unit)
    small = parts.points(7 if rows == 1 else 6.5, unit)
    height = PT * (large + small) + (2.8 if rows == 1 else 2.2) * unit
    large = max(
        _fit(large, room - 2 * TILE_PADDING, value), _fit(parts.points(9, unit), room, value)
    )
    return Band(False, rows, columns, height, large, _fit(small, room, label))


def _fit(points: float, room: float, width: float) -> float:
    return min(points, math.floor(2 * room / max(width, 1e-6)) / 2)


def _table(widths: Sequence[tuple[float, float]], width: float, points: float) -> Band | None:
    least = points * max(map(sum, widths)) + TABLE_GAP + 2 * TABLE_PADDING
    if not (most := int(width / max(least, 2.3 * points))):
        return None
    rows = math.ceil(len(widths) / most)
    height = PT * points * (1.6 if points > 6 else 1.35)
    return Band(True, rows, math.ceil(len(widths) / rows), height, points, points)


def band_items(
    fonts: Fonts, stats: Sequence[Stat], band: Band, box: Box, swatch: Swatch
) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
    """The background, which needs clipping to the panel, and the words."""
    cells, dark = list(_cells(len(stats), band, box)), parts.edge_colour(swatch)
    lines: list[tuple[Point, Point]] = [
        ((cell.right, cell.bottom), (cell.right, cell.top))
        for cell in cells
        if cell.right < box.right - 0.01
    ]
    levels = (box.top - row * band.row_height for row in range(1, band.rows))
    lines += [((box.left, y), (box.right, y)) for y in levels]
    edge = trace(((box.left, box.top), (box.right, box.top)), closed=False)
    background = [Path(squared(box), swatch.tint)]
    if lines:
        faint = mixed(swatch.tint, dark, 0.35)
        background.append(Path(trace(*lines, closed=False), stroke=faint, width=0.15))
    background.append(Path(edge, stroke=dark, width=parts.KEYLINE))
    write = _in_row if band.is_table else _in_tile
    ink = mixed(swatch.line, BLACK, 0.3)  # a line's colour is only just readable on white
    words = (write(fonts, stat, band, cell, ink) for stat, cell in zip(stats, cells, strict=True))
    return tuple(background), tuple(item for each in words for item in each)


def _cells(count: int, band: Band, box: Box) -> Iterator[Box]:
    """In reading order. A short row of tiles spreads out; a table keeps its columns."""
    fewest, longer = divmod(count, band.rows)
    for row in range(band.rows):
        across = band.columns if band.is_table else fewest + (row < longer)
        step, top = box.width / across, box.top - row * band.row_height
        for n in range(min(across, count)):
            yield Box(box.left + n * step, top - band.row_height, box.left + (n + 1) * step, top)
        count -= across


def _in_tile(fonts: Fonts, stat: Stat, band: Band, cell: Box, dark: str) -> tuple[Item, ...]:
    large, small = band.value_points, band.label_points
    room = inset(cell, 0, (cell.height - PT * (large + small)) / 2 - 0.1)
    value = TextStyle("label-bold", large, large, dark, "centre", "top")
    label = TextStyle("label", small, small, BLACK, "centre", "bottom")
    return (
        *set_text(fonts, stat.label, room, label).items,
        *set_text(fonts, stat.value, room, value).items,
    )


def _in_row(fonts: Fonts, stat: Stat, band: Band, cell: Box, dark: str) -> tuple[Item, ...]:
    room, points = inset(cell, TABLE_PADDING, 0), band.label_points
    label = TextStyle("label", points, points, BLACK, "left", "middle")
    value = TextStyle("label-bold", points, points, dark, "right", "middle")
    return (
        *set_text(fonts, stat.label, room, label).items,
        *set_text(fonts, stat.value, room, value).items,
    )
