"""Card sheets for Tabletop Simulator's Custom Deck."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import WHITE, Drawing, Path, Text, trace
from dicepress.press.exports.exported import Exported
from dicepress.press.exports.raster import Pixels, on_white, png_of, rendered
from dicepress.press.pictures import DPI
from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import box_of
from dicepress.progress import tracked
from dicepress.shapes.plane import rectangle

MOST_ACROSS, MOST_DOWN = 10, 7
MOST_PIXELS = 4096  # on each side of a sheet
A_SHEET = MOST_ACROSS * MOST_DOWN - 1  # the last slot is for the hidden face


def tts_sheets(pieces: Sequence[Piece], loader: ArtLoader) -> Iterator[Exported]:
    """Pieces of one size share sheets. Each comes with what to enter in the Custom Deck dialog."""
    by_size: dict[tuple[float, float], list[Piece]] = {}
    for piece in pieces:
        box = box_of(piece.outline)
        by_size.setdefault((round(box.width, 2), round(box.height, 2)), []).append(piece)
    runs = [
        (size, alike[first : first + A_SHEET])
        for size, alike in by_size.items()
        for first in range(0, len(alike), A_SHEET)
    ]
    plain = {size: _unknown_card(*size, loader) for size in by_size}
    for number, (size, cards) in enumerate(tracked(runs, "Exporting the sheets"), 1):
        yield from _sheet(f"sheet-{number:0{len(str(len(runs)))}}", cards, plain[size], loader)


def grid_for(count: int, width: float, height: float) -> tuple[int, int]:
    """The squarest sheet with a slot to spare, which gives each card the most pixels."""
    grids = (
        (across, down)
        for across in range(2, MOST_ACROSS + 1)
        for down in range(2, MOST_DOWN + 1)
        if across * down > count
    )
    return min(grids, key=lambda grid: (max(grid[0] * width, grid[1] * height), math.prod(grid)))


def _sheet(
    stem: str, cards: Sequence[Piece], plain: Drawing, loader: ArtLoader
) -> Iterator[Exported]:
    across, down = grid_for(len(cards), plain.width, plain.height)
    density = min(
        DPI / 25.4, MOST_PIXELS // across / plain.width, MOST_PIXELS // down / plain.height
    )
    cell: Pixels = (int(plain.width * density + 1e-6), int(plain.height * density + 1e-6))

    @lru_cache(maxsize=8)
    def face(art: Drawing) -> Image.Image:
        return on_white(rendered(Drawing(plain.width, plain.height, (art,)), cell, loader))

    def tiled(faces: Sequence[Drawing], hidden: Drawing) -> bytes:
        sheet = Image.new("RGB", (across * cell[0], down * cell[1]), "white")
        for slot, art in (*enumerate(faces), (across * down - 1, hidden)):
            sheet.paste(face(art), (slot % across * cell[0], slot // across * cell[1]))
        return png_of(sheet)

    backs = [card.back or plain for card in cards]
    unique = len(set(backs)) > 1
    faces_name, back_name = f"{stem}-faces.png", f"{stem}-{'backs' if unique else 'back'}.png"
    entries = {"width": across, "height": down, "number": len(cards), "unique_backs": unique}
    advice = (
        f"Face {faces_name}, Back {back_name}, Width {across}, Height {down}, "
        f"Number {len(cards)}, Unique Backs {'on' if unique else 'off'}"
    )
    about = {**entries, "back": back_name, "cards": [card.name for card in cards]}
    yield Exported(faces_name, tiled([card.front for card in cards], plain), about, advice)
    yield Exported(back_name, tiled(backs, plain) if unique else png_of(face(backs[0])), {})


def _unknown_card(width: float, height: float, loader: ArtLoader) -> Drawing:
    """The hidden face, and the back of a card that has none."""
    size = 1.4 * min(width, height)
    middle = width / 2, (height - loader.fonts.cap_height("display", size)) / 2
    ground = Path(trace(rectangle(width + 2, height + 2, (-1, -1))), loader.swatch("muted").strong)
    return Drawing(width, height, (ground, Text("?", middle, "display", size, WHITE, "middle")))
