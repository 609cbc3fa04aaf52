"""The map of a tiled board, and the drawings of how its tiles are joined."""

from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from dicepress.models.board_marks import target
from dicepress.models.model import Model
from dicepress.models.paint import centred, rounded_box
from dicepress.models.scenes import Sketch, highlights
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import lettered
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group, Item, Path, fitted, trace
from dicepress.press.sheets.tiling import Tile, Tiling
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import Box, bounds, scale, shift
from dicepress.shapes.seams import Assembly

# Millimetres on the page: at the board's own scale they would be too small to see.
_MARGIN, _APART, _MARK, _TAPE = 2.2, 2.0, 0.95, 2.6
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
        k = 40 / max(art.width, art.height)
        width, height = k * art.width, k * art.height
        edge = Path(trace(corners(Box(0, 0, width, height))), stroke=BLACK, width=0.3)
        shown = Group((fitted(outlined(), width, height),), clip=Path(edge.segments))
        return Drawing(width, height, (shown, edge))

    def steps() -> dict[str, Sketch]:
        def sketch(first: _Seams, second: _Seams, outer: float = _MARGIN) -> Sketch:
            seams = (first, second) if tiling.columns > 1 else (second, first)
            return partial(_sketch, loader, outlined(), tiling, *seams, outer)

        return {
            "map": sketch(_JOINED, _JOINED, 0),
            "trim": sketch(_CUT, _UNCUT),
            "join": sketch(_TAPED, _UNCUT),
            "finish": sketch(_JOINED, _TAPED),
        }

    facts = {
        **{"width": art.width, "height": art.height, "columns": tiling.columns},
        **{"rows": tiling.rows, "tiles": [tile.name for tile in tiling.tiles]},
    }
    return Model("board", name, (), Assembly((), ()), facts, draw, steps)


def _sketch(
    loader: ArtLoader,
    art: Drawing,
    tiling: Tiling,
    upright: _Seams,
    level: _Seams,
    outer: float,
    width: float,
    height: float,
) -> Drawing:
    """The tiles at one stage. With no `outer` margin it is the map, which names them all."""
    if outer:  # a corner is enough to show how, and leaves room for the marks
        columns, rows = min(tiling.columns, 3), min(tiling.rows, 2 if tiling.columns > 1 else 3)
    else:
        columns, rows = tiling.columns, tiling.rows
    across, down = tiling.tile_size
    spare = (columns - 1) * upright.gap + 2 * outer, (rows - 1) * level.gap + 2 * outer
    k = min((width - spare[0]) / (columns * across), (height - spare[1]) / (rows * down))
    width, height = k * columns * across + spare[0], k * rows * down + spare[1]
    papers, faces, marks, names = (list[Item]() for _ in range(4))
    for tile in (t for t in tiling.tiles if t.column < columns and t.row < rows):
        left = outer + tile.column * (k * across + upright.gap)
        top = height - outer - tile.row * (k * down + level.gap)
        box = Box(left, top - k * down, left + k * across, top)
        paper = Box(
            box.left - (upright.margin if tile.column else outer),
            box.bottom - (level.margin if tile.row + 1 < tiling.rows else outer),
            box.right + (upright.margin if tile.column + 1 < tiling.columns else outer),
            box.top + (level.margin if tile.row else outer),
        )
        papers.append(Path(trace(corners(paper)), WHITE, loader.swatch("muted").line, 0.15))
        to_page = shift(-tile.box.left, -tile.box.bottom).then(scale(k)).then(shift(*box[:2]))
        edge = Path(trace(corners(box)), stroke=BLACK, width=0.2)
        faces += [Group((Group((art,), to_page),), clip=Path(edge.segments)), edge]
        marks.append(Group(_marks(tiling, tile, box, paper), clip=Path(trace(corners(paper)))))
        names += [*_tape(loader, tile, box, upright, level), *_name(loader, tile, box)]
    return Drawing(width, height, (*papers, *faces, *marks, *names))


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
