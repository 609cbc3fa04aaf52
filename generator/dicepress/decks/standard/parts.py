"""The parts of the built-in design. Each is drawn once and shared by the cards that show it."""

import math
from functools import lru_cache

from dicepress.decks.figures import SPILL, around, inset
from dicepress.decks.icons import built_in_icon
from dicepress.decks.sizes import Size
from dicepress.press.colours import Swatch, contrast, mixed
from dicepress.press.drawing import (
    WHITE,
    Drawing,
    Group,
    Path,
    Text,
    moved,
    points_of,
    rounded,
    trace,
)
from dicepress.press.fonts import Fonts
from dicepress.press.svg.placing import placed, squared
from dicepress.shapes.plane import Box, Matrix, Polygon, bounds, regular, shift

SAFE = 3.0  # text keeps this far from a cut
KEYLINE = 0.3


def mark_colour(swatch: Swatch) -> str:
    """For an icon on white: the colour that was asked for, unless it is too pale to see."""
    return swatch.strong if contrast(swatch.strong, WHITE) >= 2 else swatch.line


def edge_colour(swatch: Swatch) -> str:
    """Darker than the background, so that a white or pale card still has a frame."""
    return mixed(swatch.line, "#000000", 0.25) if swatch.on == WHITE else swatch.line


def title_font(text: str) -> str:
    """The display font's figures are small, and hang below the line: alone they look wrong."""
    return "display" if any(map(str.isalpha, text)) else "label-bold"


def points(on_poker: float, unit: float) -> float:
    """Type shrinks less than the card does."""
    return max(6.0, round(2 * on_poker * (unit if unit > 1 else unit**0.7)) / 2)


def ground(size: Size, swatch: Swatch) -> Path:
    return Path(squared(inset(Box(0, 0, size.width, size.height), -SPILL)), swatch.fill)


def plate(box: Box, swatch: Swatch, radius: float = 1e9) -> Path:
    return Path(rounded(box, radius), WHITE, edge_colour(swatch), KEYLINE)


def inset_hexagon(size: Size, by: float) -> Polygon:
    k = 1 - 2 * by / min(size.width, size.height)
    return Matrix(k, 0, 0, k, (1 - k) * size.width / 2, (1 - k) * size.height / 2).points(
        size.outline
    )


def sunburst(box: Box, swatch: Swatch) -> Group:
    corners = regular(36, math.hypot(box.width, box.height), box.centre, first=5)
    rays = trace(*((box.centre, *corners[n : n + 2]) for n in range(0, 36, 2)))
    pale, deeper = mixed(WHITE, swatch.fill, 0.2), mixed(WHITE, swatch.fill, 0.32)
    return Group((Path(squared(box), pale), Path(rays, deeper)), clip=Path(squared(box)))


@lru_cache(maxsize=1024)
def medallion(icon: Drawing, diameter: float, swatch: Swatch) -> Drawing:
    box = Box(0, 0, diameter, diameter)
    ring = Path(rounded(inset(box, diameter * 0.05)), None, mark_colour(swatch), diameter * 0.014)
    items = Path(rounded(box), WHITE), ring, placed(icon, inset(box, diameter * 0.21))
    return Drawing(diameter, diameter, items)


def medallion_in(box: Box, icon: Drawing, swatch: Swatch, share: float) -> Group:
    diameter = share * min(box.width, box.height)
    corner = around(box.centre, diameter, diameter)
    return Group((medallion(icon, diameter, swatch),), shift(corner.left, corner.bottom))


@lru_cache(maxsize=1024)
def initial(fonts: Fonts, text: str, colour: str) -> Drawing:
    """A letter in place of an icon, drawn as a path so that a search of the PDF skips it."""
    shown = Text(text.upper(), (0, 0), title_font(text), 28)
    shape = fonts.outlines(shown) if text.isalnum() and len(text) < 4 else None
    if not shape or not shape.segments:
        return built_in_icon("diamond", colour)
    box = bounds(point for segment in shape.segments for point in points_of(segment))
    side = 1.15 * max(box.width, box.height)
    centred = moved(shape.segments, shift(side / 2 - box.centre[0], side / 2 - box.centre[1]))
    return Drawing(side, side, (Path(centred, colour),))
