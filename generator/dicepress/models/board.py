"""The map of a tiled board, and the drawings of how its tiles are joined."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from dicepress.models.board_marks import target
from dicepress.models.model import Model
from dicepress.models.paint import centred, rounded_box
from dicepress.models.scenes import Sketch, highlights
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import lettered
from dicepress.press.colours import mixed
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group, Item, Path, fitted, trace
from dicepress.press.sheets.tiling import Tile, Tiling
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import Box, bounds, rectangle
from dicepress.shapes.seams import Assembly

# Millimetres on the page: at the board's own scale they would be too small to see.
_MARGIN, _APART, _MARK, _TAPE = 3.0, 2.0, 1.2, 3.2
_LEAST_NAME, _NAME = 6.0, 10.0  # points


class _Seams(NamedTuple):
    """The state of all the seams that run one way."""

    margin: float  # what is left beside each
    gap: float  # between the tiles' art
    taped: bool = False  # in this step


_UNCUT = _Seams(_MARGIN, 2 * _MARGIN + _APART)
_CUT, _TAPED, _JOINED = _Seams(0, _APART), _Seams(0, 0, True), _Seams(0, 0)


def board(loader: ArtLoader, name: str, art: Drawing, tiling: Tiling) -> Model:
    @cache
    def outlined() -> Drawing:
        return lettered(loader.fonts, art)

    def draw(points: float | None) -> Drawing:
        return _whole(outlined(), 40, 40)

    def mapped(width: float, height: float) -> Drawing:
        whole = _whole(outlined(), width, height)
        tiles = replace(tiling, width=whole.width, height=whole.height).tiles
        seams = Path(trace(*(corners(tile.box) for tile in tiles)), stroke=BLACK, width=0.25)
        halo = [replace(seams, stroke=WHITE, width=0.7)] * (loader.ink != "low")
        names = (item for tile in tiles for item in _name(loader, tile, tile.box))
        return Drawing(whole.width, whole.height, (*whole.items, *halo, seams, *names))

    def steps() -> dict[str, Sketch]:
        # A few tiles are enough to show how, and leave room for the marks.
        columns, rows = min(tiling.columns, 3), min(tiling.rows, 2)
        across, down = tiling.tile_size
        few = Tiling(columns * across, rows * down, columns, rows)

        def sketch(first: _Seams, second: _Seams) -> Sketch:
            seams = (first, second) if columns > 1 else (second, first)
            return partial(_stage, loader, few, *seams)

        return {
            "map": mapped,
            "trim": sketch(_CUT, _UNCUT),
            "join": sketch(_TAPED, _UNCUT),
            "finish": sketch(_JOINED, _TAPED),
        }

    facts = {
        **{"width": art.width, "height": art.height, "columns": tiling.columns},
        **{"rows": tiling.rows, "tiles": [tile.name for tile in tiling.tiles]},
    }
    return Model("board", name, (), Assembly((), ()), facts, draw, steps)


def _whole(art: Drawing, width: float, height: float) -> Drawing:
    k = min(width / art.width, height / art.height)
    width, height = k * art.width, k * art.height
    edge = Path(trace(rectangle(width, height)), stroke=BLACK, width=0.3)
    shown = Group((fitted(art, width, height),), clip=Path(edge.segments))
    return Drawing(width, height, (shown, edge))


def _stage(
    loader: ArtLoader, tiling: Tiling, upright: _Seams, level: _Seams, width: float, height: float
) -> Drawing:
    """The tiles at one stage of joining. They have no art, which would hide the marks."""
    columns, rows, muted = tiling.columns, tiling.rows, loader.swatch("muted")
    spare = (columns - 1) * upright.gap + 2 * _MARGIN, (rows - 1) * level.gap + 2 * _MARGIN
    k = min((width - spare[0]) / tiling.width, (height - spare[1]) / tiling.height)
    width, height = k * tiling.width + spare[0], k * tiling.height + spare[1]
    across, down = (k * side for side in tiling.tile_size)
    papers, faces, marks = (list[Item]() for _ in range(3))
    for tile in tiling.tiles:
        left = _MARGIN + tile.column * (across + upright.gap)
        top = height - _MARGIN - tile.row * (down + level.gap)
        box = Box(left, top - down, left + across, top)
        paper = Box(
            box.left - (upright.margin if tile.column else _MARGIN),
            box.bottom - (level.margin if tile.row + 1 < rows else _MARGIN),
            box.right + (upright.margin if tile.column + 1 < columns else _MARGIN),
            box.top + (level.margin if tile.row else _MARGIN),
        )
        papers.append(Path(trace(corners(paper)), WHITE, muted.line, 0.15))
        faces.append(Path(trace(corners(box)), mixed(WHITE, muted.strong, 0.2), BLACK, 0.2))
        marks.append(Group(_marks(tiling, tile, box, paper), clip=Path(trace(corners(paper)))))
        marks += [*_tape(loader, tile, box, upright, level), *_name(loader, tile, box)]
    return Drawing(width, height, (*papers, *faces, *marks))


def _marks(tiling: Tiling, tile: Tile, box: Box, paper: Box) -> tuple[Item, ...]:
    """Those on the margins that are left."""
    beyond, centres = grown(box, _MARGIN / 2), []
    for step, x, y in ((-1, box.left, box.top), (1, box.right, box.bottom)):
        if tiling.at(tile.column + step, tile.row):
            centres += [(x, beyond.top), (x, beyond.bottom)]
        if tiling.at(tile.column, tile.row + step):
            centres += [(beyond.left, y), (beyond.right, y)]
    left = (c for c in centres if paper.left <= c[0] <= paper.right)
    left = (c for c in left if paper.bottom <= c[1] <= paper.top)
    return tuple(path for centre in left for path in target(centre, _MARK))


def _tape(
    loader: ArtLoader, tile: Tile, box: Box, upright: _Seams, level: _Seams
) -> Iterator[Path]:
    """Along the tile's left and top edges. It is dashed, since it goes behind."""
    seams = (
        (upright.taped and tile.column, ((box.left, box.bottom), (box.left, box.top))),
        (level.taped and tile.row, ((box.left, box.top), (box.right, box.top))),
    )
    for ends in (ends for taped, ends in seams if taped):
        seam = bounds(ends)
        size = seam.width or _TAPE, seam.height or _TAPE
        strip = rounded_box(seam.centre, *size, 0)
        yield Path(strip, highlights(loader).piece, opacity=0.75)
        yield Path(strip, stroke=BLACK, width=0.2, dash=(0.9, 0.6))


def _name(loader: ArtLoader, tile: Tile, box: Box) -> tuple[Item, ...]:
    wide = loader.fonts.width(tile.name, "label-bold", 1)
    size = max(_LEAST_NAME, min(_NAME, 0.55 * box.width / wide, 1.4 * box.height))
    patch = rounded_box(box.centre, size * (wide + 0.16), size * 0.42, size * 0.12)
    words = centred(tile.name, box.centre, "label-bold", size, BLACK)
    return Path(patch, WHITE, BLACK, 0.15), words
