"""What is printed round a board's tile: marks to line it up, and names.

Tiles are joined a row at a time, and a margin is cut off only when its edge is next to be joined.
So the margins at both ends of each seam are still there, with half of a mark on each tile.
"""

from collections.abc import Iterator
from dataclasses import replace

from dicepress.models.paint import centred, oval, placed
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import BLACK, Drawing, Group, Item, Path, Text, trace
from dicepress.press.fonts import Fonts
from dicepress.press.lines import fitted_line
from dicepress.press.sheets.legend import shortened
from dicepress.press.sheets.tiling import TILE_MARGIN, Tile, Tiling
from dicepress.shapes.plane import Point

_RADIUS = 1.45
_MIDDLE = TILE_MARGIN - _RADIUS - 0.1  # of the margin's marks and words, from the bleed
_TYPE = 8.0  # points
_NEIGHBOUR = 13.0  # the room at each end of a margin for a mark, an arrow and a name
_OWN = 8.0  # and in the middle, for the tile's own name


def target(centre: Point, radius: float) -> tuple[Path, ...]:
    """A ring with two black quarters. Either half shows a step where it is out of line."""
    x, y = centre
    ring = Path(oval(centre, radius), stroke=BLACK, width=radius / 9)
    _, first, _, third, *_ = ring.segments
    quarters = (
        *(("M", x, y), ("L", x + radius, y), first, ("Z",)),
        *(("M", x, y), ("L", x - radius, y), third, ("Z",)),
    )
    return ring, Path(quarters, BLACK)


def tile_marks(loader: ArtLoader, tiling: Tiling, tile: Tile, name: str, bleed: float) -> Drawing:
    """`name` is the board's. One margin has a line of advice in its place."""
    (width, height), out = tiling.tile_size, bleed + _MIDDLE
    column, row, fonts, said = tile.column, tile.row, loader.fonts, loader.words("tiles")
    room = min(side for side, n in ((width, tiling.columns), (height, tiling.rows)) if n > 1)
    room -= 2 * _NEIGHBOUR + _OWN
    board = Text(shortened(fonts, name, "label", _TYPE - 1, room), (0, 0), "label", _TYPE - 1)
    advice = replace(board, text=said("margin", name=name, tile=tile.name))
    advice = fitted_line(fonts, advice, room, said.place("margin"))
    items: list[Item] = []
    if tiling.columns > 1:
        ends = tiling.at(column - 1, row), tiling.at(column + 1, row)
        for y, words in ((height + out, board), (-out, advice)):
            items.append(placed(_margin(fonts, width, tile, ends, words), (0, y)))
    if tiling.rows > 1:
        ends = tiling.at(column, row + 1), tiling.at(column, row - 1)
        for x, words in ((-out, board), (width + out, board if tiling.columns > 1 else advice)):
            items.append(placed(_margin(fonts, height, tile, ends, words), (x, 0), 90))
    ticks = Path(trace(*_ticks(width, height, bleed), closed=False), stroke=BLACK, width=0.12)
    return Drawing(width, height, (ticks, *items))


def _ticks(width: float, height: float, bleed: float) -> Iterator[tuple[Point, Point]]:
    """They carry each cut on across the margins."""
    near, far = bleed + 0.2, bleed + TILE_MARGIN
    for x, dx in ((0, -1), (width, 1)):
        for y, dy in ((0, -1), (height, 1)):
            yield (x + dx * near, y), (x + dx * far, y)
            yield (x, y + dy * near), (x, y + dy * far)


def _margin(
    fonts: Fonts, length: float, tile: Tile, ends: tuple[Tile | None, Tile | None], words: Text
) -> Group:
    """Along the x axis. Beside each mark is the name of the tile that has its other half."""
    items: list[Item] = []
    for x, inwards, other in zip((0, length), (1, -1), ends, strict=True):
        if other:
            tip, base = x + 2.6 * inwards, x + 4.6 * inwards
            items += target((x, 0), _RADIUS)
            items.append(Path(trace(((tip, 0), (base, 1), (base, -1))), BLACK))
            items.append(centred(other.name, (x + 8.2 * inwards, 0), "label", _TYPE, BLACK))
    own = centred(tile.name, (0, 0), "label-bold", _TYPE + 1, BLACK)
    lead = fonts.width(own.text, own.font, own.size) + 2
    left, y = (length - lead - fonts.width(words.text, words.font, words.size)) / 2, own.at[1]
    name = replace(own, at=(left, y), anchor="start")
    return Group((*items, name, replace(words, at=(left + lead, y))))
