"""The board on a game's sheet: its own drawing for coins and a pencil, or else its mats, paled."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from dicepress.book.design import Design
from dicepress.book.marks import at
from dicepress.book.pictures import described, least_scale, scaled
from dicepress.book.rows import Row
from dicepress.errors import InputError
from dicepress.pieces.about import about
from dicepress.pieces.flat import flat_piece
from dicepress.pieces.recipes import Recipe, seated
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.drawing import Drawing, Group, Path, texts_in, trace
from dicepress.press.inks import Inker
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Matrix

T = TypeVar("T")

LEAST_SIZE = 9.0  # points
WIDEST = 196  # a mat may grow past the text's width, but stays in every printer's margins
GAP = 4.0


def from_own_file(loader: ArtLoader, path: str, read: Callable[[str], T]) -> T | None:
    """None if there is no such file, or if ours does not suit a project's changed game."""
    if not loader.files.exists(path):
        return None
    try:
        return read(path)
    except InputError:
        if loader.files.is_own(path):
            raise
        return None


def board_rows(design: Design, entry: GameEntry, room: float = 0) -> list[Row]:
    """The game's own board may grow to be `room` deep. Mats that fit stand side by side."""
    plan, loader = design.plan, design.loader
    context = {**entry.context(seated(entry, plan.players)), "room": int(room)}
    path = f"templates/art/{entry.id}/one-sheet.svg"
    if own := from_own_file(loader, path, lambda file: artwork(loader, file, context)):
        words = dict.fromkeys(each.text for each in texts_in(own))
        labels = [text for text in words if not text.isdigit()]
        alt = design.words("one_sheet_board_alt", title=entry.title, labels=labels[:40])
        return list(_rows(design, [(own, alt)]))
    tracks = [recipe for recipe in plan.pieces[entry.id].needed if recipe.kind == "track"]
    return list(_rows(design, [mat for r in tracks for mat in [_mat(loader, r)] * r.count]))


def _mat(loader: ArtLoader, recipe: Recipe) -> tuple[Drawing, str]:
    piece = flat_piece(loader, recipe)
    art = piece.front if loader.ink == "low" else Inker("low")(piece.front)
    edge = Path(trace(piece.outline), stroke=loader.swatch("muted").line, width=0.2)
    items = Group((art,), clip=Path(edge.segments)), edge
    alt = f"{recipe.name}. {about(loader.templates, recipe)}".strip()
    return Drawing(piece.front.width, piece.front.height, items), alt


def _rows(design: Design, boards: Iterable[tuple[Drawing, str]]) -> Iterator[Row]:
    abreast: list[tuple[Row, float]] = []
    for drawing, alt in boards:
        drawing, k = _fitted(drawing, design.height)
        width = k * drawing.width
        if abreast and sum(each + GAP for _, each in abreast) + width > WIDEST:
            yield _centred(design, abreast)
            abreast = []
        abreast.append((described(scaled(design.loader, drawing, k, 0), alt), width))
    if abreast:
        yield _centred(design, abreast)


def _fitted(drawing: Drawing, depth: float) -> tuple[Drawing, float]:
    """With its scale: true size, or larger if its type is small, as far as the page allows."""
    wide, deep = drawing.width, drawing.height
    if wide > max(WIDEST, deep):
        drawing = Drawing(deep, wide, (Group((drawing,), Matrix(0, 1, -1, 0, deep, 0)),))
    wanted = max(1, least_scale(drawing, LEAST_SIZE))
    return drawing, min(wanted, WIDEST / drawing.width, depth / drawing.height)


def _centred(design: Design, abreast: list[tuple[Row, float]]) -> Row:
    x, items = (design.width + GAP - sum(width + GAP for _, width in abreast)) / 2, []
    for row, width in abreast:
        items.append(at(x, 0, *row.items))
        x += width + GAP
    return Row(max(row.height for row, _ in abreast), tuple(items), GAP)
