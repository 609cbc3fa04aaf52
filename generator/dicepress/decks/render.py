"""A deck's rows as pieces for the press."""

import logging
import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from unicodedata import normalize

from dicepress.decks.assets import Assets, Located, names_a_file
from dicepress.decks.columns import ROLES
from dicepress.decks.deck import MOST_CARDS, Card, Deck, Reading, read_deck
from dicepress.decks.figures import mirrored_bleed
from dicepress.decks.sizes import POKER, Size
from dicepress.decks.standard.back import patterned_back
from dicepress.decks.standard.card import card_face
from dicepress.decks.standard.counter import LARGEST, counter_face
from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.exports.names import safe_name
from dicepress.press.piece import Piece
from dicepress.press.svg.placing import placed
from dicepress.progress import tracked
from dicepress.shapes.plane import Box

if TYPE_CHECKING:
    from dicepress.decks.templated.template import Template

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class DeckRequest:
    """A table, how to read it, and how its cards should look."""

    table: Located
    reading: Reading = field(default_factory=Reading)
    template: Located | None = None
    size: Size | None = None  # by default the template's page, or poker
    cairo: bool = False
    name: str | None = None
    place: str | None = None  # where the deck is listed
    size_place: str = "--size"  # where its size is given, if it is

    @property
    def title(self) -> str:
        stem = posixpath.splitext(posixpath.basename(self.table.path))[0]
        # In an ASCII locale, a name's other bytes arrive undecoded.
        stem = normalize("NFC", stem.encode(errors="surrogateescape").decode(errors="replace"))
        return self.name or re.sub(r"[\s_-]+", " ", stem).strip() or "Cards"

    @property
    def id(self) -> str:
        return safe_name(self.title, "deck")

    @property
    def paths(self) -> list[str]:
        return [file.path for file in (self.table, self.template) if file]

    def printed_title(self, loader: ArtLoader) -> str:
        """For the sheets' captions. A file name that no font can print is not an error."""
        try:
            loader.fonts.runs(self.title, "label", self.place)
        except InputError:
            if self.name:
                raise
            return "Cards"
        return self.title

    def read(self) -> Deck:
        data = self.table.files.read_bytes(self.table.path, self.place)
        return read_deck(data, self.table.place, self.reading)


def deck_pieces(
    loader: ArtLoader, request: DeckRequest, deck: Deck, bleed: bool = True
) -> tuple[Piece, ...]:
    """One piece for each copy of each card. Without `bleed`, pictures may stop at the cut."""
    if not request.template:
        _warn_of_unused_columns(request, deck)
    renderer = _Renderer(loader, request, deck, bleed)
    pieces: list[Piece] = []
    prefix = request.id
    place, shrink = request.size_place, "choose a smaller size"
    if request.template and not request.size:
        place, shrink = request.template.place, "make the template's page smaller"
    for number, card in enumerate(tracked(deck.cards, "Drawing the cards"), 1):
        front, back = renderer.front(card, number), renderer.back(card, number)
        name, outline = " ".join(card.fields["name"].split()), renderer.size.outline
        ids = [f"{prefix}-{len(pieces) + copy}" for copy in range(1, card.qty + 1)]
        pieces += [
            Piece(own, name, outline, front, back, grid=True, place=place, shrink=shrink)
            for own in ids
        ]
    return tuple(pieces)


def deck_sets(loader: ArtLoader, pieces: tuple[Piece, ...], sets: int) -> tuple[Piece, ...]:
    if sets == 1:
        return pieces
    from dicepress.pieces.sets import check_sets, in_sets  # a lone deck starts faster without it

    check_sets(sets)
    if sets * len(pieces) > MOST_CARDS:
        problem = f"{sets} sets of {len(pieces):,} pass the limit of {MOST_CARDS:,} cards."
        raise InputError(f"{problem} Print fewer at once.", "--sets")
    return in_sets(loader, [(piece, None) for piece in pieces], sets)


def _warn_of_unused_columns(request: DeckRequest, deck: Deck) -> None:
    """A column called Description or Amount is easily taken for the text or the quantity."""
    others = (key for key in deck.cards[0].fields if key not in ROLES)
    if filled := [key for key in others if any(card.fields[key] for card in deck.cards)]:
        log.warning(
            "%s: the built-in design leaves out these columns: %s. To use one, give it a role "
            "with --column ROLE=NAME (%s), or use a template.",
            *(request.table.place, ", ".join(filled[:12]), ", ".join(ROLES[1:])),
        )


class _Renderer:
    """Draws each card's front and back."""

    def __init__(self, loader: ArtLoader, request: DeckRequest, deck: Deck, bleed: bool) -> None:
        homes = (request.table, request.template) if request.template else (request.table,)
        self._assets = Assets(loader, deck, *homes, cairo=request.cairo)
        self._cairo, self._bleed = request.cairo, bleed
        self.size = request.size or POKER
        template = request.template
        self._template = template and self._read_template(template, request.place, request.size)
        self._backs: dict[str, Callable[[Card, int], Drawing]] = {}

    def front(self, card: Card, number: int) -> Drawing:
        if self._template:
            face = self._template.face(card, number)
            self.size = self._template.size or self.size
            return face
        small = self.size.round or min(self.size.width, self.size.height) < LARGEST
        return (counter_face if small else card_face)(self._assets, self.size, card)

    def back(self, card: Card, number: int) -> Drawing | None:
        if not (back := card.fields.get("back")):
            return None
        if back not in self._backs:
            self._backs[back] = self._back_design(back, card.place)
        return self._backs[back](card, number)

    def _back_design(self, back: str, place: str) -> Callable[[Card, int], Drawing]:
        size = self.size
        if not names_a_file(back):
            art = patterned_back(self._assets, size, back, place)
            return lambda card, number: art
        found = self._assets.find(back, place)
        is_svg = back.lower().endswith(".svg")
        if is_svg and re.search(r"\{[{%]", found.files.read_text(found.path, place)):
            return self._read_template(found, place, size).face
        picture = self._assets.picture(back, place, size.span)
        cover = placed(picture, Box(0, 0, size.width, size.height), "slice")
        art = Drawing(size.width, size.height, (cover,))
        if self._bleed:
            art = Drawing(size.width, size.height, (mirrored_bleed(art), cover))
        return lambda card, number: art

    def _read_template(self, home: Located, place: str | None, size: Size | None) -> "Template":
        from dicepress.decks.templated.template import Template  # the SVG reader is slow to import

        place = place or home.place
        return Template(self._assets, home, place, size, cairo=self._cairo, bleed=self._bleed)
