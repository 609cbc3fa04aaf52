"""The decks that a project's kit.toml lists, as parts of its kit."""

from dicepress.decks.assets import Located
from dicepress.decks.columns import parse_columns
from dicepress.decks.deck import Reading
from dicepress.decks.render import DeckRequest, deck_pieces
from dicepress.decks.sizes import parse_size
from dicepress.errors import InputError
from dicepress.pieces.parts import Part
from dicepress.press.art_loader import ArtLoader
from dicepress.project.kit_info import DeckInfo
from dicepress.storage.files import Files


def deck_parts(loader: ArtLoader) -> list[Part]:
    project = loader.project
    parts: dict[str, Part] = {}
    for listed in project.kit.decks:
        order = _order(project.files, listed)
        if order.id in parts:
            raise InputError(
                f'another deck is called "{order.id}". Give this one another name.',
                listed.place,
            )
        parts[order.id] = deck_part(loader, order)
    return list(parts.values())


def deck_part(loader: ArtLoader, order: DeckRequest) -> Part:
    pieces = deck_pieces(loader, order, order.read())
    return Part(order.id, order.printed_title(loader), (), pieces, "", lambda options: [])


def _order(files: Files, listed: DeckInfo) -> DeckRequest:
    def find(path: str) -> Located:
        """From the project's folder, or else from kit.toml's own."""
        beside = f"content/{path}"
        inside = not path.startswith("..") and files.exists(path, listed.place)
        return Located(files, beside if not inside and files.exists(beside, listed.place) else path)

    columns = parse_columns(
        [f"{role}={name}" for role, name in listed.columns.items()], listed.place
    )
    return DeckRequest(
        find(listed.file),
        Reading(columns, listed.sheet, listed.encoding, listed.skip),
        find(listed.template) if listed.template else None,
        parse_size(listed.size, listed.place) if listed.size else None,
        listed.cairo,
        listed.name,
        listed.place,
    )
