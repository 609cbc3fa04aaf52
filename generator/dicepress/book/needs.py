"""What a game needs from the kit: its parts with building steps, and its pieces by their ids."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dicepress.pieces.recipes import Recipe
from dicepress.plan import Plan


class Needs(NamedTuple):
    parts: frozenset[str] = frozenset()
    pieces: frozenset[str] = frozenset()  # without the spares


def needs_of(plan: Plan, game: str, printed: Sequence[str]) -> tuple[Needs, Needs]:
    """The game's own needs among the `printed` pieces, and apart from those its ordinary dice."""
    recipes = plan.most_pieces[game].needed
    own = {recipe.part for recipe in recipes if recipe.kind != "cube"}
    made = _needs(plan, [recipe for recipe in recipes if recipe.part in own], printed)
    decks = {deck.id for deck in plan.decks_of(game)}
    cards = (p for p in printed if decks and re.sub(r"^set-\d+-|-\d+$", "", p) in decks)
    return (
        Needs(made.parts | decks, made.pieces.union(cards)),
        _needs(plan, [recipe for recipe in recipes if recipe.part not in own], printed),
    )


def _needs(plan: Plan, recipes: Sequence[Recipe], printed: Iterable[str]) -> Needs:
    """A piece's id is its set's, if it has one, then its copy's, and then its own in a model."""
    parts, kinds = {recipe.part for recipe in recipes}, {recipe.id for recipe in recipes}
    copies = [
        re.escape(copy)
        for part in (plan.parts[each] for each in parts if each in plan.parts)
        for recipe, ids in zip(part.recipes, part.ids, strict=True)
        if recipe.id in kinds
        for copy in ids[: recipe.count]
    ]
    made = re.compile(rf"(set-\d+-)?({'|'.join(copies)})(-|$)")
    return Needs(frozenset(parts), frozenset(filter(made.match, printed) if copies else ()))
