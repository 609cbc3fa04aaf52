"""Draws each card's front and back: from its own template, the deck's, or the built-in design."""

import logging
import posixpath
import re
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from dicepress.decks.assets import Assets, Located, names_a_file
from dicepress.decks.deck import Card, Deck
from dicepress.decks.figures import mirrored_bleed
from dicepress.decks.request import DeckRequest
from dicepress.decks.sizes import POKER, Size
from dicepress.decks.standard.back import patterned_back
from dicepress.decks.standard.card import StandardCards
from dicepress.decks.standard.counter import LARGEST, StandardCounters
from dicepress.errors import STOPPED_EARLY, Faults, InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.pictures import Window
from dicepress.press.svg.placing import placed
from dicepress.progress import tracked
from dicepress.shapes.plane import Box

if TYPE_CHECKING:
    from dicepress.decks.templated.template import Template

log = logging.getLogger(__name__)

MOST_TEMPLATES = 500  # in one deck
_MOST_REFUSED = 100_000  # characters in refused rows: a long text is slow to measure


class Drawn(NamedTuple):
    front: Drawing
    back: Drawing | None
    size: Size
    template: Located | None


class _Design(NamedTuple):
    home: Located
    template: "Template"
    assets: Assets


class Faces:
    def __init__(self, loader: ArtLoader, request: DeckRequest, deck: Deck, bleed: bool) -> None:
        self._loader, self._request, self._deck, self._bleed = loader, request, deck, bleed
        self._by_folder: dict[object, Assets] = {}
        self._assets = self._assets_beside(request.template)
        self._by_cell: dict[str, _Design] = {}
        self._by_file: dict[Located, _Design] = {}
        self._standard: StandardCards | StandardCounters | None = None
        self._standard_size = request.size or POKER
        self._backs: dict[tuple[str, Size, Assets], Callable[[Card, int], Drawing]] = {}

    def of_cards(self, only: Collection[int] | None = None) -> list[Drawn]:
        """In the deck's order: all of them, or `only` those at some indices."""
        cards, drawn = self._deck.cards, {}
        wanted = range(len(cards)) if only is None else sorted(set(only))
        # Templates are drawn first, since their pages settle the size.
        order = sorted(wanted, key=lambda n: not cards[n].template)
        rows, refused = {card.place for card in cards}, 0
        broken: set[object] = set()  # files with a fault, which may be slow to meet again
        with Faults() as faults:
            for n in tracked(order, "Drawing the cards"):
                card = cards[n]
                if broken and not broken.isdisjoint(self._files_of(card)):
                    continue
                try:
                    drawn[n] = self._drawn(card, n + 1)
                except InputError as error:
                    if len(self._by_file) == MOST_TEMPLATES:
                        raise
                    faults.add(error)
                    refused += sum(map(len, card.fields.values()))
                    if refused > _MOST_REFUSED and n != order[-1]:
                        raise InputError(STOPPED_EARLY, card.place) from None
                    if error.place in rows:
                        self._check_cells(card, faults)
                    else:
                        broken.update(self._files_of(card))
        in_order = [drawn[n] for n in wanted]
        if self._by_file:
            self._warn_of_mixed_sizes(in_order)
        return in_order

    def _drawn(self, card: Card, number: int) -> Drawn:
        if card.template or self._request.template:
            home, template, assets = self._design(card)
            front = template.face(card, number)
            size = template.size or POKER
        else:
            front, home, assets = self._built_in().face(card), None, self._assets
            size = self._standard_size
        back = self._back(assets, size, card, number) if self._request.backs else None
        return Drawn(front, back, size, home)

    def _files_of(self, card: Card) -> list[object]:
        """Its template, or else the files that its cells name."""
        if template := card.template or self._request.template:
            return [template]
        cells = (card.fields.get(role, "") for role in ("image", "icon", "back"))
        return [cell for cell in cells if names_a_file(cell)]

    def _check_cells(self, card: Card, faults: Faults) -> None:
        """Drawing stops at a card's first fault. Only the built-in design is known to need all."""
        if card.template or self._request.template:
            return
        assets = self._assets
        with faults.noted():
            assets.card_swatch(card)
        for role in ("icon", "image", *["back"] * self._request.backs):
            name = card.fields.get(role, "")
            is_named = name and (role != "back" or names_a_file(name))
            if is_named and not self._request.has_file(name):
                with faults.noted():
                    assets.picture(name, card.place, 10)

    def _assets_beside(self, template: Located | None) -> Assets:
        """Pictures lie beside the table, or else beside the row's template or the deck's."""
        folder = template and (template.files, posixpath.dirname(template.path))
        if folder not in self._by_folder:
            request = self._request
            homes = dict.fromkeys(filter(None, (request.table, template, request.template)))
            self._by_folder[folder] = Assets(self._loader, self._deck, *homes, cairo=request.cairo)
        return self._by_folder[folder]

    def _design(self, card: Card) -> _Design:
        if card.template not in self._by_cell:
            home = self._request.template_for(card.template, card.place)
            assert home is not None
            if home not in self._by_file:
                if len(self._by_file) == MOST_TEMPLATES:
                    problem = f"the deck passes the limit of {MOST_TEMPLATES} templates here."
                    raise InputError(f"{problem} Split it.", card.place)
                place = card.place if card.template else self._request.place
                assets = self._assets_beside(home)
                template = self._template(assets, home, place, self._request.size)
                self._by_file[home] = _Design(home, template, assets)
            self._by_cell[card.template] = self._by_file[home]
        return self._by_cell[card.template]

    def _built_in(self) -> StandardCards | StandardCounters:
        """It takes the size of the deck's templates, if they agree."""
        if not self._standard:
            sizes = {design.template.size for design in self._by_file.values()}
            size = self._standard_size = (len(sizes) == 1 and sizes.pop()) or self._standard_size
            if size.round or size.hexagon or min(size.width, size.height) < LARGEST:
                self._standard = StandardCounters(self._assets, size)
            else:
                cards = [card for card in self._deck.cards if not card.template]
                self._standard = StandardCards(self._assets, size, cards)
        return self._standard

    def _warn_of_mixed_sizes(self, drawn: Sequence[Drawn]) -> None:
        """A card that is only turned on its side still shuffles in with the rest."""
        sizes: dict[tuple[float, ...], str] = {}
        for _, _, size, home in drawn:
            if (sides := tuple(sorted((size.width, size.height)))) not in sizes:
                design = home.place if home else "the built-in design"
                sizes[sides] = f"{size.width:g} × {size.height:g} mm for {design}"
        if len(sizes) > 1:
            log.warning(
                "%s: the cards have %d sizes, such as %s and %s. To make them alike, give a size.",
                *(self._request.table.place, len(sizes), *list(sizes.values())[:2]),
            )

    def _back(self, assets: Assets, size: Size, card: Card, number: int) -> Drawing | None:
        if not (back := card.fields.get("back")):
            return None
        if (key := (back, size, assets)) not in self._backs:
            self._backs[key] = self._back_design(assets, size, back, card.place)
        return self._backs[key](card, number)

    def _back_design(
        self, assets: Assets, size: Size, back: str, place: str
    ) -> Callable[[Card, int], Drawing]:
        if not names_a_file(back):
            art = patterned_back(assets, size, back, place)
            return lambda card, number: art
        found = assets.find(back, place)
        is_svg = back.lower().endswith(".svg")
        if is_svg and re.search(r"\{[{%]", found.files.read_text(found.path, place)):
            return self._template(assets, found, place, size, turns=False).face
        picture = assets.picture(back, place, Window(size.width, size.height, cover=True))
        cover = placed(picture, Box(0, 0, size.width, size.height), "slice")
        art = Drawing(size.width, size.height, (cover,))
        if self._bleed:
            art = Drawing(size.width, size.height, (mirrored_bleed(art), cover))
        return lambda card, number: art

    def _template(
        self,
        assets: Assets,
        home: Located,
        place: str | None,
        size: Size | None,
        turns: bool = True,
    ) -> "Template":
        from dicepress.decks.templated.template import Template  # the SVG reader is slow to import

        place, cairo, shared = place or home.place, self._request.cairo, self._request.shared
        return Template(
            assets, home, place, size, cairo=cairo, bleed=self._bleed, turns=turns, shared=shared
        )
