"""A deck's line in its game's list of components."""

import re

from dicepress.decks.deck import Deck
from dicepress.decks.faces import Faces
from dicepress.decks.request import DeckRequest
from dicepress.pieces.components import Component, in_grid, thumbnail
from dicepress.press.art_loader import ArtLoader
from dicepress.templating.words import Words

_PICTURED = 3  # fronts; a back takes the place of the last


def deck_of(loader: ArtLoader, request: DeckRequest) -> Deck:
    """Read once for each loader."""
    return loader.once(("deck", request.id), request.read)


def listed_name(words: Words, request: DeckRequest, count: int) -> str:
    """Singular or plural, to follow the count."""
    if request.listed:
        return request.listed[count != 1]
    name = request.name or ""
    # Such as "Event cards" or "Map tiles", which need no second noun.
    if re.search(r"\b(card|tile|token|counter)s$", name, re.IGNORECASE):
        return name if count != 1 else name[:-1]
    return words("deck_listed", name=name, count=count)


def deck_component(loader: ArtLoader, words: Words, request: DeckRequest) -> Component:
    deck = deck_of(loader, request)
    count = min(len(deck.cards), _PICTURED)
    spread = [n * len(deck.cards) // count for n in range(count)]
    drawn = Faces(loader, request, deck, bleed=False).of_cards(spread)
    sides = [(each.front, each.size) for each in drawn]
    if backs := [(each.back, each.size) for each in drawn if each.back]:
        sides = [*sides[: _PICTURED - 1], backs[0]]
    pictures = [thumbnail(loader, art, size.outline) for art, size in sides]
    return Component(listed_name(words, request, deck.total), deck.total, in_grid(pictures))
