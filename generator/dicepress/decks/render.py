"""A deck's rows as pieces for the press."""

import logging

from dicepress.decks.deck import MOST_CARDS, Card, Deck
from dicepress.decks.faces import Faces
from dicepress.decks.request import DeckRequest
from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.piece import Piece

log = logging.getLogger(__name__)


def deck_pieces(
    loader: ArtLoader, request: DeckRequest, deck: Deck, bleed: bool = True
) -> tuple[Piece, ...]:
    """One piece for each copy of each card. Without `bleed`, pictures may stop at the cut."""
    _warn_of_unprinted_columns(request, deck)
    faces = Faces(loader, request, deck, bleed).of_cards()
    pieces: list[Piece] = []
    prefix = request.id
    for number, (card, (front, back, size, template)) in enumerate(
        zip(deck.cards, faces, strict=True), 1
    ):
        place, shrink = request.size_place, "choose a smaller size"
        if template and not request.size:
            place, shrink = template.place, "make the template's page smaller"
        name = _name(card) or loader.words("names")("card", number=number)
        sides, noun = (name, size.outline, front, back), "hexagon" * size.hexagon
        ids = [f"{prefix}-{len(pieces) + copy}" for copy in range(1, card.qty + 1)]
        pieces += [
            Piece(own, *sides, grid=True, place=place, shrink=shrink, noun=noun, of_deck=True)
            for own in ids
        ]
    return tuple(pieces)


def _name(card: Card) -> str:
    """For the manifest, exports and screen readers. With no name column, it is the first cell."""
    name = card.fields.get("name", next(iter(card.fields.values()), "")[:40])
    return " ".join(name.split())


def deck_sets(loader: ArtLoader, pieces: tuple[Piece, ...], sets: int) -> tuple[Piece, ...]:
    if sets == 1:
        return pieces
    from dicepress.pieces.sets import check_sets, in_sets  # a lone deck starts faster without it

    check_sets(sets)
    if sets * len(pieces) > MOST_CARDS:
        problem = f"{sets} sets of {len(pieces):,} pass the limit of {MOST_CARDS:,} cards."
        raise InputError(f"{problem} Print fewer at once.", "--sets")
    return in_sets(loader, [(piece, None) for piece in pieces], sets)


def _warn_of_unprinted_columns(request: DeckRequest, deck: Deck) -> None:
    """A column called Description or Amount is easily taken for the text or the quantity."""
    if request.template or deck.header.used.issuperset(deck.header.keys.values()):
        return
    from dicepress.decks.offers import unprinted_columns  # a sound deck starts faster without it

    cards, reading = [card for card in deck.cards if not card.template], request.reading

    def cells(key: str) -> list[str]:
        return [card.fields[key] for card in cards]

    problem = unprinted_columns(
        deck.header, cells, reading.columns, reading.caller, request.has_file
    )
    if problem:
        log.warning("%s: %s", request.table.place, problem)
