"""Card sheets for Tabletop Simulator's Custom Deck, and boards for its Custom Tile."""

import math
import pathlib
from collections.abc import Iterator, Sequence
from functools import lru_cache

from PIL import Image

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import WHITE, Drawing, Path, Text, trace
from dicepress.press.exports.exported import INDEX, Exported
from dicepress.press.exports.raster import Pixels, on_white, pixels_within, png_of, rendered
from dicepress.press.exports.tts_object import CardSheet, saved_object
from dicepress.press.pictures import DPI
from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import box_of
from dicepress.progress import tracked
from dicepress.shapes.plane import rectangle

MOST_ACROSS, MOST_DOWN = 10, 7
MOST_PIXELS = 4096  # on each side of a sheet
A_SHEET = MOST_ACROSS * MOST_DOWN - 1  # the last slot is for the hidden face


def tts_files(
    pieces: Sequence[Piece], title: str, folder: pathlib.Path, loader: ArtLoader
) -> Iterator[Exported]:
    """The sheets, and then the saved object that loads them from `folder`, and has its name.

    Pieces of one size share sheets. Each comes with what to enter in the Custom Deck dialog.
    """
    by_size: dict[tuple[float, float], list[Piece]] = {}
    boards = [piece for piece in pieces if piece.is_board]
    files: dict[Drawing, str] = {}
    for board in boards:
        if board.front not in files:
            files[board.front] = f"board-{len(files) + 1}.png"
            yield _board(board, files[board.front], loader)
    for piece in (piece for piece in pieces if not piece.is_board):
        box = box_of(piece.outline)
        by_size.setdefault((round(box.width, 2), round(box.height, 2)), []).append(piece)
    runs = [
        (size, alike[first : first + A_SHEET])
        for size, alike in by_size.items()
        for first in range(0, len(alike), A_SHEET)
    ]
    plain = {size: _unknown_card(*size, loader) for size in by_size}
    sheets = []
    for number, (size, cards) in enumerate(tracked(runs, "Exporting the sheets"), 1):
        stem = f"sheet-{number:0{len(str(len(runs)))}}"
        sheet = _planned(stem, cards, plain[size], sideways=False)
        yield from _drawn(sheet, plain[size], loader)
        if size[0] > size[1]:
            sheet = _planned(stem, cards, plain[size], sideways=True)
            yield from _drawn(sheet, plain[size], loader)
        sheets.append(sheet)
    name = f"{folder.name}.json" if f"{folder.name}.json" != INDEX else "deck.json"
    advice = (
        f"Copy {name} into Tabletop Simulator's Saved Objects folder, and leave the sheets here."
    )
    laid = [(board, files[board.front]) for board in boards]
    saved = saved_object(sheets, title, folder.resolve(), laid)
    yield Exported(name, saved, {"saved_object": True}, advice)


def _board(board: Piece, file: str, loader: ArtLoader) -> Exported:
    art = board.front
    pixels = pixels_within(art.width, art.height, MOST_PIXELS)
    image = on_white(rendered(art, pixels, loader))
    advice = f"Top Image {file}, as a Custom Tile of the type Box, with Stretch on"
    about = {"board": board.name, "pixels": pixels}
    return Exported(file, png_of(image, 25.4 * pixels[0] / art.width), about, advice)


def grid_for(count: int, width: float, height: float) -> tuple[int, int]:
    """The squarest sheet with a slot to spare, which gives each card the most pixels."""
    grids = (
        (across, down)
        for across in range(2, MOST_ACROSS + 1)
        for down in range(2, MOST_DOWN + 1)
        if across * down > count
    )
    return min(grids, key=lambda grid: (max(grid[0] * width, grid[1] * height), math.prod(grid)))


def _planned(stem: str, cards: Sequence[Piece], plain: Drawing, sideways: bool) -> CardSheet:
    """A sideways card is an upright one with its picture turned, which the zoom turns back."""
    size = (plain.height, plain.width) if sideways else (plain.width, plain.height)
    unique = len({card.back or plain for card in cards}) > 1
    ending = "-sideways.png" if sideways else ".png"
    faces, back = f"{stem}-faces{ending}", f"{stem}-{'backs' if unique else 'back'}{ending}"
    return CardSheet(faces, back, *grid_for(len(cards), *size), unique, cards, size, sideways)


def _drawn(sheet: CardSheet, plain: Drawing, loader: ArtLoader) -> Iterator[Exported]:
    across, down, cards, (width, height) = sheet.across, sheet.down, sheet.cards, sheet.size
    density = min(DPI / 25.4, MOST_PIXELS // across / width, MOST_PIXELS // down / height)
    cell: Pixels = (int(width * density + 1e-6), int(height * density + 1e-6))

    @lru_cache(maxsize=8)
    def face(art: Drawing) -> Image.Image:
        pixels = cell[::-1] if sheet.sideways else cell
        image = on_white(rendered(Drawing(plain.width, plain.height, (art,)), pixels, loader))
        return image.transpose(Image.Transpose.ROTATE_270) if sheet.sideways else image

    def tiled(faces: Sequence[Drawing]) -> bytes:
        image = Image.new("RGB", (across * cell[0], down * cell[1]), "white")
        for slot, art in (*enumerate(faces), (across * down - 1, plain)):
            image.paste(face(art), (slot % across * cell[0], slot // across * cell[1]))
        return png_of(image)

    faces, backs = tiled([card.front for card in cards]), [card.back or plain for card in cards]
    unique = sheet.unique_backs
    about = {"width": across, "height": down, "number": len(cards), "unique_backs": unique}
    if sheet.sideways:  # nested, so that a reader of the index counts each card once
        yield Exported(sheet.faces, faces, {"sideways": {**about, "back": sheet.back}})
    else:
        advice = (
            f"Face {sheet.faces}, Back {sheet.back}, Width {across}, Height {down}, "
            f"Number {len(cards)}, Unique Backs {'on' if unique else 'off'}"
        )
        names = [card.name for card in cards]
        yield Exported(sheet.faces, faces, {**about, "back": sheet.back, "cards": names}, advice)
    yield Exported(sheet.back, tiled(backs) if unique else png_of(face(backs[0])), {})


def _unknown_card(width: float, height: float, loader: ArtLoader) -> Drawing:
    """The hidden face, and the back of a card that has none."""
    size = 1.4 * min(width, height)
    middle = width / 2, (height - loader.fonts.cap_height("display", size)) / 2
    ground = Path(trace(rectangle(width + 2, height + 2, (-1, -1))), loader.swatch("muted").strong)
    return Drawing(width, height, (ground, Text("?", middle, "display", size, WHITE, "middle")))
