"""One PNG for each face of each piece: at its own size, or as a print service wants it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group, Item, Path, trace
from dicepress.press.exports.card_sizes import CARDS
from dicepress.press.exports.exported import Exported
from dicepress.press.exports.names import safe_name
from dicepress.press.exports.raster import on_white, pixels_for, pixels_within, png_of, rendered
from dicepress.press.pictures import DPI
from dicepress.press.piece import Piece, Placement
from dicepress.press.sheets import marks
from dicepress.press.sheets.layout import box_of, is_rectangle
from dicepress.progress import tracked
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import IDENTITY, Matrix, shift

# The bleed that each service asks for, in millimetres: 37.5 and 36 pixels at 300 dpi.
SERVICES = {"gamecrafter": 25.4 / 8, "mpc": 25.4 * 0.12}
LARGEST_COUNTER = 30  # millimetres


def is_standard_card(piece: Piece) -> bool:
    box = box_of(piece.outline)
    short, long = sorted((box.width, box.height))
    sized = any(abs(short - w) + abs(long - h) < 0.05 for w, h in CARDS.values())
    return sized and is_flat(piece) and is_rectangle(piece.outline)


def is_card_or_counter(piece: Piece) -> bool:
    box = box_of(piece.outline)
    return is_flat(piece) and (piece.grid or max(box.width, box.height) <= LARGEST_COUNTER)


def is_flat(piece: Piece) -> bool:
    return not (piece.folds or piece.tabs or piece.holes)


def face_pngs(
    pieces: Sequence[Piece], loader: ArtLoader, bleed: float = 0, service: str | None = None
) -> Iterator[Exported]:
    """Each copy gets its own file, so that uploading the folder gives the whole deck."""
    margin = SERVICES[service] if service else bleed

    @lru_cache(maxsize=64)
    def drawn(look: Piece, back: bool) -> tuple[bytes, tuple[int, int]]:
        face = _for_service(look, back, margin) if service else _cut_out(look, back, margin)
        if look.is_board:
            pixels = pixels_within(face.width, face.height)
            dpi = 25.4 * pixels[0] / face.width
        else:
            pixels, dpi = pixels_for(face.width, face.height, pieces[0].name), DPI
        image = rendered(face, pixels, loader)
        solid = service or (is_rectangle(look.outline) and not look.holes)
        return png_of(on_white(image) if solid else image, dpi), pixels

    for number, piece in enumerate(tracked(pieces, "Exporting the pieces"), 1):
        stem = f"{number:0{max(3, len(str(len(pieces))))}}-{safe_name(piece.name, 'piece')}"
        for side, art in (("front", piece.front), ("back", piece.back)):
            if art:
                # Without the id and the other side, identical faces are equal, and drawn once.
                look = replace(piece, id="", name="", front=art, back=None)
                data, pixels = drawn(look, side == "back")
                about = {"id": piece.id, "name": piece.name, "side": side, "pixels": pixels}
                yield Exported(f"{stem}-{side}.png", data, about)


def _for_service(piece: Piece, back: bool, bleed: float) -> Drawing:
    """Services take cards upright, so a wide one is turned: its back the other way, to match."""
    box = box_of(piece.outline)
    width, height = box.width + 2 * bleed, box.height + 2 * bleed
    art = Group((piece.front,), shift(bleed, bleed))
    if width <= height:
        return Drawing(width, height, (art,))
    quarter = Matrix(0, -1, 1, 0, 0, width) if back else Matrix(0, 1, -1, 0, height, 0)
    return Drawing(height, width, (Group((art,), quarter),))


def _cut_out(piece: Piece, back: bool, bleed: float) -> Drawing:
    """A model's net keeps its cut and fold lines, without which it cannot be built."""
    box = box_of(piece.outline)
    paper = Path(trace(corners(grown(box, bleed + 1))), WHITE)
    art = replace(piece.front, items=(paper, piece.front))
    # Always placed as a front, since a back would get extra bleed to allow for printer drift.
    turn = Matrix(a=-1, e=box.width) if back else IDENTITY
    outline, holes = turn.points(piece.outline), tuple(map(turn.points, piece.holes))
    seen = replace(piece, front=art, outline=outline, holes=holes)
    items: list[Item] = [marks.art_of(Placement(seen, "front", IDENTITY, outline), bleed)]
    if not back and not is_flat(piece):
        cut = Path(trace(piece.outline, *piece.holes), stroke=BLACK, width=marks.PENS["cut"][0])
        items.append(cut)
        items += [marks.pen(fold.kind, [(fold.start, fold.end)]) for fold in piece.folds]
    inside = Group(tuple(items), shift(bleed, bleed))
    return Drawing(box.width + 2 * bleed, box.height + 2 * bleed, (inside,))
