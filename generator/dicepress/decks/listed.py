"""The decks that a project's kit.toml lists, as parts of its kit."""

from collections.abc import Collection
from dataclasses import replace

from dicepress.decks.assets import Located
from dicepress.decks.callers import KitEntry
from dicepress.decks.columns import parse_columns
from dicepress.decks.deck import Reading
from dicepress.decks.render import deck_pieces, deck_sets
from dicepress.decks.request import DeckRequest
from dicepress.decks.sizes import parse_size
from dicepress.errors import InputError, gathered_faults
from dicepress.pieces.parts import Part
from dicepress.press.art_loader import ArtLoader
from dicepress.project.kit_info import DeckInfo
from dicepress.project.project import Project
from dicepress.storage.files import Files


def listed_decks(project: Project, taken: Collection[str]) -> dict[str, DeckRequest]:
    """By id. `taken` are the ids of the kit's other parts."""
    decks: dict[str, DeckRequest] = {}
    for listed in project.kit.decks:
        deck = _request(project.files, listed)
        if listed.game is not None:
            deck = replace(deck, shared={"settings": dict(project.games[listed.game].settings)})
        if deck.id in decks:
            problem = f'another deck is called "{deck.id}". Give this one another name.'
            raise InputError(problem, listed.place)
        if deck.id in taken:
            problem = f'the kit already has a part called "{deck.id}". Give this deck another name.'
            raise InputError(problem, listed.place)
        decks[deck.id] = deck
    return decks


def deck_part(loader: ArtLoader, deck: DeckRequest, sets: int = 1) -> Part:
    with gathered_faults():
        pieces = deck_sets(loader, deck_pieces(loader, deck, deck.read()), sets)
    return Part(deck.id, deck.printed_title(loader), pieces)


def _request(files: Files, listed: DeckInfo) -> DeckRequest:
    def find(path: str) -> Located:
        """From the project's folder, or else from kit.toml's own."""
        beside = f"content/{path}"
        inside = not path.startswith("..") and files.exists(path, listed.place)
        return Located(files, beside if not inside and files.exists(beside, listed.place) else path)

    names = {role: [n] if isinstance(n, str) else n for role, n in listed.columns.items()}
    pairs = [f"{role}={name}" for role, each in names.items() for name in each]
    columns, caller = parse_columns(pairs, listed.place), KitEntry(listed.place)
    return DeckRequest(
        find(listed.file),
        Reading(columns, listed.sheet, listed.encoding, listed.skip, listed.keep_nameless, caller),
        find(listed.template) if listed.template else None,
        parse_size(listed.size, listed.size_place) if listed.size else None,
        listed.cairo,
        listed.name,
        listed.place,
        listed.size_place,
        game=listed.game,
        listed=listed.listed,
    )
