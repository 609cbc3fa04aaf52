"""The cards that games put in a box, measured without drawing whole decks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from dicepress.book.reference_cards import reference_cards
from dicepress.pieces.boxes import Sample, Stack
from dicepress.pieces.flat import flat_piece
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.shapes.plane import Polygon, bounds

if TYPE_CHECKING:
    from dicepress.decks.request import DeckRequest

_SAMPLES = 4  # fronts, from each deck


def stacks_of(plan: Plan, loader: ArtLoader, games: Sequence[str]) -> list[Stack]:
    """Their decks, then their other cards, then their reference cards."""
    folded = plan.options.sides == "fold"  # a card with a back is then two layers
    decks = (deck for game in games for deck in plan.decks_of(game))
    stacks = [stack for deck in decks for stack in deck_stacks(plan, loader, deck)]
    for recipe in (recipe for game in games for recipe in plan.pieces[game].recipes):
        if recipe.kind == "card":
            card = flat_piece(loader, recipe)
            layers = (recipe.count + recipe.spares) * (2 if card.back and folded else 1)
            sample = Sample(card.front, card.outline)
            stacks.append(Stack(_size(card.outline), layers, "", recipe.place, (sample,)))
    for entry in plan.summarised:
        cards = reference_cards(plan, loader, entry) if entry.id in games else ()
        stacks += [Stack(_size(card.outline), 1) for card in cards]
    return stacks


def deck_stacks(plan: Plan, loader: ArtLoader, request: "DeckRequest") -> Iterator[Stack]:
    """A stack for each size. Only a few samples are drawn, and a card of each other template."""
    from dicepress.decks.components import deck_of  # slow to import
    from dicepress.decks.faces import Faces

    deck, sides = deck_of(loader, request), plan.options.sides
    spread = {n * len(deck.cards) // _SAMPLES for n in range(_SAMPLES)}
    firsts = {card.template: n for n, card in reversed(list(enumerate(deck.cards)))}
    numbers = sorted(spread.union(firsts.values()))
    chosen = [deck.cards[n] for n in numbers]
    request = replace(request, backs=sides != "fronts")
    drawn = Faces(loader, request, deck, bleed=False).of_cards(numbers)
    sizes = {c.template: _size(each.size.outline) for c, each in zip(chosen, drawn, strict=True)}
    for size in dict.fromkeys(sizes.values()):
        cards = (card for card in deck.cards if sizes[card.template] == size)
        layers = sum(c.qty * (2 if c.fields.get("back") and sides == "fold" else 1) for c in cards)
        alike = [each for each in drawn if _size(each.size.outline) == size]
        samples = [Sample(each.front, each.size.outline) for each in alike[:_SAMPLES]]
        backs = [Sample(each.back, each.size.outline) for each in alike if each.back]
        samples[1:1] = backs[:1]
        yield Stack(size, layers, request.printed_title(loader), request.place, tuple(samples))


def _size(outline: Polygon) -> tuple[float, float]:
    box = bounds(outline)
    return min(box.width, box.height), max(box.width, box.height)
