"""The kit's parts, each a run of sheets: its pieces, drawn and counted out."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType

from dicepress.models.instructions import instruction_sheets
from dicepress.models.model import Model
from dicepress.pieces.components import Component, components_of
from dicepress.pieces.flat import FLAT_KINDS, flat_piece
from dicepress.pieces.part_plan import AIDS_PART, PartPlan, plan_parts
from dicepress.pieces.recipes import Recipe
from dicepress.pieces.sets import check_sets, in_sets
from dicepress.pieces.solids import model_of
from dicepress.press.art_loader import ArtLoader
from dicepress.press.piece import Piece, Sheet
from dicepress.print_options import PrintOptions
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Point

__all__ = ["Component", "Part", "components_of", "make_parts"]


@dataclass(frozen=True, slots=True)
class Part:
    id: str
    title: str
    games: tuple[str, ...]
    pieces: tuple[Piece, ...]
    note: str  # one line for the sheets
    instructions: Callable[[PrintOptions], list[Sheet]]


def make_parts(
    loader: ArtLoader,
    games: Sequence[GameEntry],
    players: int | None = None,
    sets: int = 1,
    aids: Mapping[str, Sequence[Piece]] = MappingProxyType({}),
    only: Collection[str] | None = None,
) -> list[Part]:
    """Every part that the games need, or `only` those named. The box holds the `aids` too."""
    check_sets(sets)
    orders = plan_parts(loader.project, games, players, [game for game in aids if aids[game]])
    aid_cards = [card for entry in games for card in aids.get(entry.id, ())]

    def boxed() -> list[Piece]:
        cards = [recipe for order in orders for recipe in order.recipes if recipe.kind == "card"]
        return [
            p for r in cards for p in [flat_piece(loader, r)] * (r.count + r.spares)
        ] + aid_cards

    numbers: Counter[str] = Counter()
    parts = []
    for order in orders:
        # Numbered even when left out, so that a piece's id does not depend on `only`.
        copies = [_numbered(recipe, numbers) for recipe in order.recipes]
        if only is None or order.heading.id in only:
            extra = aid_cards if order.heading.id == AIDS_PART else []
            parts.append(_part(loader, order, copies, extra, sets, boxed))
    return parts


def _numbered(recipe: Recipe, numbers: Counter[str]) -> list[str]:
    first = numbers[recipe.id] + 1
    numbers[recipe.id] += recipe.count + recipe.spares
    return [f"{recipe.id}-{number}" for number in range(first, numbers[recipe.id] + 1)]


def _part(
    loader: ArtLoader,
    order: PartPlan,
    copies: Sequence[Sequence[str]],
    extra: Sequence[Piece],
    sets: int,
    boxed: Callable[[], list[Piece]],
) -> Part:
    one_set: list[tuple[Piece, Point | None]] = []
    models: dict[tuple[str, int | None], Model] = {}  # one of each build, for the instructions
    for recipe, ids in zip(order.recipes, copies, strict=True):
        if recipe.kind in FLAT_KINDS:
            # Markers look alike, so a part that several games share says whose they are.
            whose = recipe.owner if recipe.kind == "counter" and len(order.games) > 1 else ""
            pieces: Sequence[Piece] = [replace(flat_piece(loader, recipe), heading=whose)]
        else:
            model = model_of(loader, recipe, boxed() if recipe.kind == "box" else ())
            models.setdefault((recipe.kind, recipe.spec.get("exits")), model)
            pieces = model.pieces
        one_set += [(copy, recipe.spec.get("set_mark")) for copy in _copies(recipe, pieces, ids)]
    one_set += [(piece, None) for piece in extra]
    heading, printed = order.heading, in_sets(loader, one_set, sets)
    instructions = partial(_instructions, loader, tuple(models.values()))
    return Part(heading.id, heading.title, order.games, printed, heading.note, instructions)


def _copies(recipe: Recipe, pieces: Sequence[Piece], ids: Sequence[str]) -> Iterator[Piece]:
    for index, own in enumerate(ids):
        spare = " (spare)" * (index >= recipe.count)
        for piece in pieces:
            within = piece.id.removeprefix(recipe.id) if len(pieces) > 1 else ""
            yield replace(piece, id=own + within, name=piece.name + spare)


def _instructions(loader: ArtLoader, models: Sequence[Model], options: PrintOptions) -> list[Sheet]:
    return [sheet for model in models for sheet in instruction_sheets(loader, model, options)]
