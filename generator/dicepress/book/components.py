"""A game's components, counted from its decks and the recipes of its pieces."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from dicepress.book.blocks import Components, Figure
from dicepress.book.inserts import Inserts
from dicepress.errors import unknown
from dicepress.pieces.components import Component, components_of, listed_together
from dicepress.pieces.diagrams import named_icon
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader


def piece_functions(
    plan: Plan, loader: ArtLoader, game: str, inserts: Inserts, place: str
) -> dict[str, Callable[..., object]]:
    """What a page of Markdown may call to show and count the game's pieces."""
    entry, pieces = plan.project.games[game], plan.pieces[game]

    def components() -> str:
        if not (listed_together(pieces.needed) or plan.decks_of(game)):
            return ""
        listed = partial(_listed, plan, loader, game)
        return inserts.figure(lambda: Figure(Components(listed(), place)))

    def icon(name: str) -> str:
        if str(name) not in pieces.icons:
            raise unknown(f"{entry.title} icon", str(name), pieces.icons)
        draw = partial(named_icon, loader, entry, str(name))
        return inserts.icon(draw, alt=str(name).replace("-", " "))

    def count(name: str) -> int:
        return _count(plan, loader, game, str(name))

    return {"components": components, "icon": icon, "how_many": count}


def _listed(plan: Plan, loader: ArtLoader, game: str) -> list[Component]:
    """Its decks come first."""
    pieces = components_of(loader, plan.pieces[game].needed)
    if not (decks := plan.decks_of(game)):
        return pieces
    from dicepress.decks.components import deck_component  # slow to import

    return [*(deck_component(loader, plan.words, deck) for deck in decks), *pieces]


def _count(plan: Plan, loader: ArtLoader, game: str, name: str) -> int:
    """Of a line in the list of components, a deck, or the cards or pieces of one name."""
    from dicepress.decks.components import deck_of, listed_name

    lines: Counter[str] = Counter()
    named: Counter[str] = Counter()
    for recipe in plan.pieces[game].recipes:
        named[recipe.name] += recipe.count
        lines.update(dict.fromkeys({recipe.listing.singular, recipe.listing.plural}, recipe.count))
    for request in plan.decks_of(game):
        deck = deck_of(loader, request)
        names = {request.title, *(listed_name(plan.words, request, count) for count in (1, 2))}
        lines.update(dict.fromkeys(names, deck.total))
        for card in deck.cards:
            named[card.fields.get("name", "")] += card.qty
    counts = {**lines, **named}
    for known in (name, *(each for each in counts if each.casefold() == name.casefold())):
        if known and known in counts:
            return counts[known]
    raise unknown("deck, card or piece", name, [each for each in counts if each])
