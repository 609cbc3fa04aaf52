"""The regular hexagon that a piece's art calls for."""

from collections.abc import Iterable, Iterator

from dicepress.press.drawing import Drawing, Group, Item, Path, subpaths
from dicepress.shapes.plane import (
    ACROSS_CORNERS,
    IDENTITY,
    Box,
    Matrix,
    Polygon,
    area,
    bounds,
    hexagon,
    shift,
)

_NEAR = 0.02  # of the proportions, so that sizes may be rounded to whole millimetres


def hexagon_for(art: Drawing) -> Polygon | None:
    """Wide art is flat-topped, and tall art pointy-topped. Square art has its corners cut off."""
    short, long = sorted((round(art.width, 3), round(art.height, 3)))
    if is_near(long / short, ACROSS_CORNERS):
        return hexagon(short, art.width > art.height)
    if is_near(long / short, 1):
        drawn = max(_hexagons(art.items, IDENTITY), key=lambda box: box.width, default=None)
        return hexagon(short / ACROSS_CORNERS, not drawn or drawn.width > drawn.height)
    return None


def centred_in(art: Drawing, outline: Polygon) -> Drawing:
    box = bounds(outline)
    corner = shift((box.width - art.width) / 2, (box.height - art.height) / 2)
    return Drawing(box.width, box.height, (Group((art,), corner),))


def is_near(ratio: float, wanted: float) -> bool:
    return abs(ratio / wanted - 1) <= _NEAR


def _hexagons(items: Iterable[Item], matrix: Matrix) -> Iterator[Box]:
    """The bounds of each regular hexagon that the art draws or clips to."""
    for item in items:
        if isinstance(item, Drawing):
            yield from _hexagons(item.items, matrix)
        elif isinstance(item, Group):
            clips = [item.clip] if item.clip else []
            yield from _hexagons([*clips, *item.items], item.matrix.then(matrix))
        elif isinstance(item, Path):
            for shape in map(matrix.points, subpaths(item)):
                box = bounds(shape)
                short, long = sorted((box.width, box.height))
                six = len(shape) in (6, 7) and short > 0 and is_near(long / short, ACROSS_CORNERS)
                if six and is_near(abs(area(shape)) / (short * long), 0.75):
                    yield box
