"""Each part's pieces, sorted by whose they are, and the headings that tell them apart."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat

from dicepress.book.reference_cards import card_id
from dicepress.kit.packing.encoded_parts import EncodedPart
from dicepress.pieces.part_plan import REFERENCE_CARDS
from dicepress.pieces.parts import Part
from dicepress.pieces.recipes import Heading, Recipe
from dicepress.plan import Plan
from dicepress.press.piece import Piece, Stock

_UNHEADED = ("track", "board")  # large enough to speak for themselves


@dataclass(frozen=True, slots=True)
class Item:
    piece: Piece
    part: str
    recipe: Recipe | None


@dataclass(frozen=True, slots=True)
class Lot:
    """The pieces of one stock that one part has for one game, or else for all the games."""

    part: EncodedPart
    game: str  # empty if they are shared
    stock: Stock
    items: tuple[Item, ...]
    extra: bool  # the game can be played without them
    whole: bool  # the part's own sheets hold just these, under a title that suits them


def lots_of(plan: Plan, part: EncodedPart) -> Iterator[Lot]:
    planned = plan.parts.get(part.id)  # a deck has no plan
    recipes = planned.recipes if planned else ()
    owners, declared, private = _owners(plan, part.id)
    of_deck = "" if planned else private
    found: dict[tuple[str, Stock], list[Item]] = {}
    for piece in part.pieces:
        recipe = recipes[part.sources[piece.id]] if piece.id in part.sources else None
        game = owners[part.sources[piece.id]] if recipe else of_deck
        item = Item(replace(piece, game=""), part.id, recipe)  # the sheet's title will name it
        found.setdefault((game, piece.stock), []).append(item)
    for (game, stock), items in found.items():
        alone = sum(other == stock for _, other in found) == 1
        extra = game in declared and declared[game].extra
        yield Lot(part, game, stock, tuple(items), extra, alone and game == private)


def games_of(plan: Plan, part: Part) -> list[str]:
    """The game that each piece is for; empty if it is shared."""
    owners, _, private = _owners(plan, part.id)
    if part.id in plan.decks:
        return [private] * len(part.pieces)
    cards = {card_id(entry.id): entry.id for entry in plan.summarised if part.id == REFERENCE_CARDS}
    return [
        owners[source] if source >= 0 else cards.get(piece.id.removeprefix(f"set-{piece.set}-"), "")
        for piece, source in zip(part.pieces, part.sources or repeat(-1), strict=False)
    ]


def _owners(plan: Plan, part: str) -> tuple[list[str], dict[str, Heading], str]:
    """The game of each recipe; the games that declare the part; and its only game, if any."""
    if part in plan.decks:
        return [], {}, next((e.id for e in plan.games if e.id == plan.decks[part].game), "")
    planned = plan.parts.get(part)
    games, recipes = (planned.games, planned.recipes) if planned else ((), ())
    owners = {id(recipe): game for game in games for recipe in plan.pieces[game].recipes}
    declared = {g: h for g in games for h in plan.pieces[g].headings if h.id == part}
    private = games[0] if declared and len(games) == 1 else ""  # then even its dice are its own
    return [owners.get(id(recipe), private) for recipe in recipes], declared, private


def headed(items: Sequence[Item], with_game: bool = False) -> list[Piece]:
    """The pieces as they lie among another part's or, `with_game`, among another game's."""
    lines = [i.recipe and (i.recipe.owner, i.recipe.listing.singular) for i in items]
    counts = Counter(lines)
    return [_headed(i, counts[line], with_game) for i, line in zip(items, lines, strict=True)]


def _headed(item: Item, count: int, with_game: bool) -> Piece:
    piece, recipe = item.piece, item.recipe
    if recipe is None or recipe.kind in _UNHEADED:
        words = ""
    elif recipe.kind == "counter" or (recipe.kind == "card" and with_game):
        words = recipe.listing.singular if count == 1 else recipe.listing.plural
    else:  # a model of several pieces has their names printed on them
        is_net = piece.faces and not piece.name.startswith(f"{recipe.name}: ")
        words = piece.name if is_net else piece.heading
    if recipe and with_game:
        if recipe.kind not in _UNHEADED and recipe.owner not in words:
            words = ": ".join(filter(None, (recipe.owner, words)))
        return replace(piece, heading=words)
    return replace(piece, heading=words[:1].upper() + words[1:])
