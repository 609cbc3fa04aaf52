"""All that a build is to make, worked out once before anything is computed or drawn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from dicepress.pieces.part_plan import PartPlan
from dicepress.pieces.recipes import PieceList
from dicepress.press.art_loader import ArtLoader
from dicepress.press.theme import Theme
from dicepress.print_options import PrintOptions
from dicepress.project.project import GameEntry, Project
from dicepress.templating.words import Words

if TYPE_CHECKING:
    from dicepress.decks.request import DeckRequest

RULEBOOK, CALIBRATION, ONE_SHEET = "rulebook", "calibration", "one-sheet"


@dataclass(frozen=True, slots=True)
class Plan:
    project: Project
    games: tuple[GameEntry, ...]  # those asked for, with their settings
    summarised: tuple[GameEntry, ...]  # those of them that have a summary.md
    pieces: Mapping[str, PieceList]  # by game, for `players`
    most_pieces: Mapping[str, PieceList]  # and for the most players that each game takes
    parts: Mapping[str, PartPlan]  # every part that the games have
    decks: Mapping[str, "DeckRequest"]
    chosen: tuple[str, ...]  # the parts and decks to make, with RULEBOOK and CALIBRATION
    one_sheets: tuple[GameEntry, ...]  # the games to set for one-sheet.pdf
    words: Words
    theme: Theme
    options: PrintOptions
    seed: int
    players: int | None
    sets: int
    large_print: bool
    odds: bool  # whether the book gives them
    whole: bool  # whether the parts are also bound together
    handout: bool  # the book is only its chapters

    def art_of(self, game: str) -> set[str]:
        """The parts whose art a game's chapter shows."""
        return {recipe.part for recipe in self.pieces[game].recipes if recipe.kind != "cube"}

    def users_of(self, part: str) -> tuple[str, ...]:
        """The games whose settings a part or a deck may show."""
        if part in self.parts:
            return self.parts[part].games
        game = self.decks[part].game if part in self.decks else None
        return (game,) if game else ()

    def decks_of(self, game: str) -> list["DeckRequest"]:
        return [deck for deck in self.decks.values() if deck.game == game]

    def art_loader(self) -> ArtLoader:
        return ArtLoader(self.theme, self.project.templates, self.options.ink, self.project.games)
