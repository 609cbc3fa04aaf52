"""What a user asks of a deck: its table, how to read it, and how its cards should look."""

import posixpath
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from unicodedata import normalize

from dicepress.decks.assets import Located, names_a_file
from dicepress.decks.deck import NOTHING, Deck, Reading, Surroundings, read_deck
from dicepress.decks.sizes import Size
from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.exports.names import safe_name


@dataclass(frozen=True, slots=True)
class DeckRequest:
    table: Located
    reading: Reading = field(default_factory=Reading)
    template: Located | None = None
    size: Size | None = None  # by default the template's page, or poker
    cairo: bool = False
    name: str | None = None
    place: str | None = None  # where the deck is listed
    size_place: str = "--size"  # where its size is given, if it is
    backs: bool = True  # without them, the back column is not even looked at
    game: str | None = None  # the game that it belongs to
    listed: tuple[str, str] | None = None  # what one card is called in a list, and several
    shared: Mapping[str, object] = field(default_factory=dict)  # for its templates: `settings`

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
            return loader.words("names")("deck")
        return self.title

    def read(self) -> Deck:
        data = self.table.files.read_bytes(self.table.path, self.place)
        around = Surroundings(self._variables, self.has_file, bool(self.template))
        return read_deck(data, self.table.place, self.reading, around)

    def has_file(self, name: str) -> bool:
        return self._beside(name) is not None

    def template_for(self, cell: str, place: str | None) -> Located | None:
        """The template that a row's cell names, or else the deck's. None is the built-in design."""
        if not cell or NOTHING.fullmatch(cell):
            return self.template
        if names_a_file(cell) and not cell.lower().endswith(".svg"):
            problem = f'"{cell}" cannot be a template. Name an SVG file, or leave the cell empty.'
            raise InputError(problem, place)
        name = cell if cell.lower().endswith(".svg") else f"{cell}.svg"
        return self._beside(name) or self.table.beside(name)

    def _beside(self, name: str) -> Located | None:
        for home in filter(None, (self.table, self.template)):
            with suppress(InputError):  # it may lead outside from one home and not from the other
                if (found := home.beside(name)).files.exists(found.path):
                    return found
        return None

    def _variables(self, cell: str) -> Collection[str]:
        """Of the design that a row's cell chooses."""
        if not (template := self.template_for(cell, self.table.place)):
            return () if self.reading.keep_nameless else ("name",)
        from dicepress.decks.templated.cells import variables_in
        from dicepress.decks.templated.source import read_source

        return variables_in(read_source(template, self.place or self.table.place).text)
