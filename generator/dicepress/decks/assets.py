"""Loads the assets that a deck's cells name: colours, icons and picture files."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from dicepress.decks.deck import Card, Deck
from dicepress.decks.icons import ICONS, built_in_icon, icon_name
from dicepress.errors import InputError, unknown
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch
from dicepress.press.drawing import BLACK, Drawing
from dicepress.press.pictures import SUFFIXES, Window
from dicepress.storage.files import Files

# For cards with no colour of their own: one for each type, in the order of the deck.
PALETTE = ("sea", "accent", "leaf", "purple", "gold", "bark", "blue", "pink", "black")
_FILE = re.compile(r".+\.(svg|png|jpe?g|gif|webp|bmp|tiff?|psd|pdf|heic)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Located:
    """A file, with the folder that it and its links may not leave."""

    files: Files
    path: str

    @property
    def place(self) -> str:
        return self.files.place(self.path)

    def beside(self, name: str) -> "Located":
        folder = posixpath.dirname(self.path.replace("\\", "/"))
        return Located(self.files, posixpath.join(folder, name.replace("\\", "/")))


def locate(path: Path, project_files: Files) -> Located:
    """A file named on the command line. Outside the project, its own folder is the root."""
    if not path.is_file():
        raise InputError("there is no such file. Check its name and folder.", str(path))
    real, root = path.resolve(), project_files.root
    if root is not None and real.is_relative_to(root.resolve()):
        return Located(project_files, real.relative_to(root.resolve()).as_posix())
    found = real if path.is_symlink() else path
    return Located(Files(found.parent, project_files.inputs), found.name)


def names_a_file(cell: str) -> bool:
    return bool(_FILE.fullmatch(cell))


class Assets:
    """Files are looked for beside each of `homes` in turn: the table, then the template."""

    def __init__(self, loader: ArtLoader, deck: Deck, *homes: Located, cairo: bool = False) -> None:
        self.loader = loader
        self._homes, self._cairo = homes, cairo
        self._types = _palette_for(deck, "type")
        self._backs = _palette_for(deck, "back")
        self._pictures: dict[tuple[str, str, Window], Drawing] = {}

    def swatch(self, colour: str, place: str | None = None) -> Swatch:
        return self.loader.swatch(re.sub("^(?=[0-9A-Fa-f]{6}$)", "#", colour), place)

    def card_swatch(self, card: Card) -> Swatch:
        colour = card.fields.get("colour") or self._types[card.fields.get("type", "").casefold()]
        return self.swatch(colour, card.place)

    def back_swatch(self, back: str) -> Swatch:
        """Depends only on the back, so that the colour does not reveal the card's front."""
        try:
            return self.swatch(back)
        except InputError:
            return self.swatch(self._backs.get(back.casefold(), PALETTE[0]))

    def find(self, name: str, place: str) -> Located:
        return self.reachable([home.beside(name) for home in self._homes], place)

    def reachable(self, candidates: list[Located], place: str | None) -> Located:
        """The first that exists. A path that leaves one home's folder may lie in another's."""
        elsewhere = (
            Located(home.files, inside)
            for each in candidates
            for home in self._homes
            if each.files.root and (inside := home.files.inside(each.files.root / each.path))
        )
        for found in chain(candidates, elsewhere):
            with suppress(InputError):  # it may lead outside from one home and not from the other
                if found.files.exists(found.path, place):
                    return found
        return candidates[0]

    def picture(
        self, name: str, place: str, window: Window | float, colour: str = BLACK
    ) -> Drawing:
        """A file or a built-in icon. `colour` is its currentColor.

        A number for `window` is the most millimetres that it spans, however it is cropped.
        """
        if not isinstance(window, Window):
            window = Window(window, window, cover=True, anchor=None)
        key = name, "" if name.lower().endswith(SUFFIXES) else colour, window
        if key not in self._pictures:
            self._pictures[key] = self._read(name, place, window, colour)
        return self._pictures[key]

    def _read(self, name: str, place: str, window: Window, colour: str) -> Drawing:
        if icon := icon_name(name):
            return built_in_icon(icon, colour)
        if not re.search(r"\.[^/\\]*$", name):
            for file in (name + suffix for suffix in (".svg", *SUFFIXES)):
                if (found := self.find(file, place)).files.exists(found.path):
                    return self.picture(file, place, window, colour)
            choices = [*ICONS, "or name a picture file"]
            raise unknown("icon or picture", name, choices, place)
        found = self.find(name, place)
        return self.loader.picture(
            found.path, place, colour, files=found.files, window=window, cairo=self._cairo
        )


def _palette_for(deck: Deck, role: str) -> dict[str, str]:
    values = dict.fromkeys(card.fields.get(role, "").casefold() for card in deck.cards)
    in_order = sorted(values, key=lambda value: not value)  # the cards without one come last
    return {value: PALETTE[n % len(PALETTE)] for n, value in enumerate(in_order)}
