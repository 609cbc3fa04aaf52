"""Dividing a board into equal tiles that fit the paper."""

import math
from dataclasses import dataclass
from string import ascii_uppercase
from typing import NamedTuple

from dicepress.press.sheets.layout import frames_for
from dicepress.print_options import PrintOptions
from dicepress.shapes.packing import SLACK, Cells, fits
from dicepress.shapes.plane import Box

TILE_MARGIN = 4.2  # beyond the bleed, for a tile's marks and names


class Tile(NamedTuple):
    column: int  # from the left
    row: int  # from the top
    box: Box  # on the board

    @property
    def name(self) -> str:
        return f"{ascii_uppercase[self.column]}{self.row + 1}"


@dataclass(frozen=True, slots=True)
class Tiling:
    width: float
    height: float
    columns: int
    rows: int

    @property
    def tile_size(self) -> tuple[float, float]:
        return self.width / self.columns, self.height / self.rows

    @property
    def tiles(self) -> list[Tile]:
        """In reading order."""
        found = (self.at(c, r) for r in range(self.rows) for c in range(self.columns))
        return [tile for tile in found if tile]

    def at(self, column: int, row: int) -> Tile | None:
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return None
        across, down = self.tile_size
        left, bottom = column * across, (self.rows - 1 - row) * down
        return Tile(column, row, Box(left, bottom, left + across, bottom + down))


def tiling_for(width: float, height: float, options: PrintOptions) -> Tiling:
    """The fewest tiles; then those that leave room for a ruler, and then the shortest seams."""
    areas = [frame.area for frame in frames_for(options)]
    if any(fits(Cells(1, width, height, pad=options.bleed), area) for area in areas):
        return Tiling(width, height, 1, 1)
    margins = 2 * (options.bleed + TILE_MARGIN)
    ways = []
    for number, area in enumerate(areas):
        for across, down in ((area.width, area.height), (area.height, area.width)):
            columns = math.ceil(width / (across - margins + SLACK / 2))
            rows = math.ceil(height / (down - margins + SLACK / 2))
            seams = (columns - 1) * height + (rows - 1) * width
            ways.append((columns * rows, number > 1, seams, columns, rows))
    *_, columns, rows = min(ways)
    return Tiling(width, height, columns, rows)
