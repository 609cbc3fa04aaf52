"""A part of the kit: its pieces, drawn and copied."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from dicepress.models.model import Model
from dicepress.pieces.about import about
from dicepress.pieces.boxes import BoxContents
from dicepress.pieces.flat import FLAT_KINDS, flat_piece
from dicepress.pieces.part_plan import PartPlan
from dicepress.pieces.recipes import Recipe
from dicepress.pieces.sets import in_sets
from dicepress.pieces.solids import model_of
from dicepress.press.art_loader import ArtLoader
from dicepress.press.piece import Piece
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import Point


@dataclass(frozen=True, slots=True)
class Part:
    id: str
    title: str
    pieces: tuple[Piece, ...]
    note: str = ""  # one line for the sheets
    models: tuple[Model, ...] = ()  # one of each kind, for the instructions
    sources: tuple[int, ...] = ()  # the number of each piece's recipe, or -1 if it has none
    boards: Mapping[str, Piece] = field(default_factory=dict)  # whole, by each of their tiles' ids

    def untiled(self) -> "Part":
        """With each board as one piece, for a screen."""
        pieces = (self.boards.get(piece.id, piece) for piece in self.pieces)
        return replace(self, pieces=tuple({id(p): p for p in pieces}.values()), sources=())


def draw_part(
    loader: ArtLoader,
    plan: PartPlan,
    sets: int,
    extra: Sequence[Piece],
    boxed: BoxContents,
    options: PrintOptions,
) -> Part:
    """`extra` pieces follow the planned ones. A box is sized to hold the `boxed` ones."""
    one_set: list[tuple[Piece, Point | None]] = []
    models: dict[tuple[str, int | None], Model] = {}
    sources: list[int] = []
    for number, (recipe, ids) in enumerate(zip(plan.recipes, plan.ids, strict=True)):
        if recipe.kind in FLAT_KINDS:
            # Markers look alike, so in a shared part they are headed with their game's title.
            game = recipe.owner if len(plan.games) > 1 else ""
            whose = game if recipe.kind == "counter" else ""
            flat = flat_piece(loader, recipe)
            pieces: Sequence[Piece] = [replace(flat, heading=whose, game=game)]
        else:
            model = model_of(loader, recipe, boxed)
            variety = recipe.spec.get("exits") or recipe.spec.get("sides")
            models.setdefault((recipe.kind, variety), model)
            pieces = model.pieces
        if looks := about(loader.templates, recipe):
            pieces = [replace(piece, about=looks) for piece in pieces]
        one_set += [
            (copy, recipe.spec.get("set_mark")) for copy in _copies(loader, recipe, pieces, ids)
        ]
        sources += [number] * (len(one_set) - len(sources))
    one_set += [(piece, None) for piece in extra]
    sources += [-1] * len(extra)
    heading, printed = plan.heading, in_sets(loader, one_set, sets)
    kinds = tuple(models.values())
    part = Part(heading.id, heading.title, printed, heading.note, kinds, tuple(sources) * sets)
    has_boards = any(recipe.kind == "board" for recipe in plan.recipes)
    return _tiled(loader, part, plan.recipes, sets, options) if has_boards else part


def _tiled(
    loader: ArtLoader, part: Part, recipes: Sequence[Recipe], sets: int, options: PrintOptions
) -> Part:
    """With tiles in place of each board that is larger than a sheet."""
    from dicepress.pieces.boards import TiledBoard

    boards: dict[int, TiledBoard] = {}
    total = 0
    for number, recipe in enumerate(recipes):
        if recipe.kind == "board":
            board = TiledBoard(loader, recipe, flat_piece(loader, recipe), options)
            total = board.counted(total, sets)
            if board.tiling.tiles[1:]:
                boards[number] = board
    pieces: list[Piece] = []
    sources: list[int] = []
    wholes: dict[str, Piece] = {}
    for piece, source in zip(part.pieces, part.sources, strict=True):
        tiles = boards[source].tiles(piece) if source in boards else []
        wholes |= {tile.id: piece for tile in tiles}
        pieces += tiles or [piece]
        sources += [source] * (len(pieces) - len(sources))
    models = (*part.models, *(board.model() for board in boards.values()))
    return replace(part, pieces=tuple(pieces), models=models, sources=tuple(sources), boards=wholes)


def _copies(
    loader: ArtLoader, recipe: Recipe, pieces: Sequence[Piece], ids: Sequence[str]
) -> Iterator[Piece]:
    for index, own in enumerate(ids):
        for piece in pieces:
            within = piece.id.removeprefix(recipe.id) if len(pieces) > 1 else ""
            spare = index >= recipe.count
            name = loader.words("names")("spare", name=piece.name) if spare else piece.name
            yield replace(piece, id=own + within, name=name)
