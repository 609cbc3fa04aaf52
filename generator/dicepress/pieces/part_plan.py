"""What each part holds for the chosen games, before anything is drawn."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from dicepress.pieces.recipes import Heading, PieceList, Recipe

REFERENCE_CARDS = "reference-cards"


@dataclass(frozen=True, slots=True)
class PartPlan:
    heading: Heading
    games: tuple[str, ...]
    recipes: tuple[Recipe, ...]
    ids: tuple[tuple[str, ...], ...]  # of each recipe's copies, spares last

    @property
    def has_box(self) -> bool:
        return has_box(self)


def has_box(pieces: PieceList | PartPlan) -> bool:
    return any(recipe.kind == "box" for recipe in pieces.recipes)


def plan_parts(
    lists: Mapping[str, PieceList],
    shared: PieceList,
    summarised: Collection[str],
    with_decks: Collection[str],
) -> dict[str, PartPlan]:
    """The games' own parts, then the shared ones. `summarised` games have a reference card."""
    cards = Counter(summarised) + Counter(dict.fromkeys(with_decks, 2))
    for game, pieces in lists.items():
        cards[game] += sum(r.count + r.spares for r in pieces.recipes if r.kind == "card")
    # A game with a box of its own keeps its cards there, and one card alone needs no box.
    loose = +Counter({game: count for game, count in cards.items() if not has_box(lists[game])})
    common = [r for r in shared.recipes if r.kind != "box" or loose.total() > 1]
    headings = {h.id: h for pieces in lists.values() for h in pieces.headings}
    for heading in shared.headings:
        headings[heading.id] = headings.pop(heading.id, heading)
    numbers: Counter[str] = Counter()
    parts = {}
    for part, heading in headings.items():
        owned = {game: [r for r in lists[game].recipes if r.part == part] for game in lists}
        kit_wide = [recipe for recipe in common if recipe.part == part]
        users = {game for game, recipes in owned.items() if recipes}
        for recipe in kit_wide:
            users |= set(loose) if recipe.kind == "box" else set(+cards) or set(lists)
        if part == REFERENCE_CARDS:
            users |= set(summarised)
        if users:
            recipes = (*_pooled(list(owned.values())), *kit_wide)
            ids = tuple(_copy_ids(recipe, numbers) for recipe in recipes)
            parts[part] = PartPlan(heading, tuple(g for g in lists if g in users), recipes, ids)
    return parts


def _copy_ids(recipe: Recipe, numbers: Counter[str]) -> tuple[str, ...]:
    first = numbers[recipe.id] + 1
    numbers[recipe.id] += recipe.count + recipe.spares
    return tuple(f"{recipe.id}-{number}" for number in range(first, numbers[recipe.id] + 1))


def _pooled(by_game: Sequence[list[Recipe]]) -> list[Recipe]:
    """Games share dice: each colour gets the largest number that any one game needs."""
    others = [recipe for recipes in by_game for recipe in recipes if recipe.kind != "cube"]
    dice: dict[str, Recipe] = {}
    most: Counter[str] = Counter()
    for recipes in by_game:
        needed: Counter[str] = Counter()
        for recipe in recipes:
            if recipe.kind == "cube":
                colour = recipe.spec["called"].lower()
                dice.setdefault(colour, recipe)
                needed[colour] += recipe.count + recipe.spares
        most |= needed
    return [*(replace(die, count=most[colour], spares=0) for colour, die in dice.items()), *others]
