"""A game's pictures for the book: its emblem, its icons and its positions."""

from collections.abc import Mapping
from typing import Any

from dicepress.errors import unknown
from dicepress.pieces.recipes import icon_names
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork, lettered
from dicepress.press.drawing import Drawing
from dicepress.press.memory import entry_key, remembered
from dicepress.project.project import GameEntry


def position(
    loader: ArtLoader,
    entry: GameEntry,
    view: Mapping[str, Any],
    players: int | None = None,
    before: bool = False,
) -> Drawing | None:
    """The engine's `view` of a state, about 60 mm wide; None for a game with no diagram.

    A position `before` an example leaves out the traces of the move that led to it.
    """
    path = own_art(loader, entry, "position.svg")
    if path is None or not view:
        return None
    return artwork(
        loader, path, {**game_context(loader, entry, players), "view": view, "before": before}
    )


def emblem(loader: ArtLoader, entry: GameEntry) -> Drawing:
    """A round badge with no type in it, so that it serves at any size."""
    path = own_art(loader, entry, "emblem.svg") or "templates/art/emblem.svg"
    return lettered(loader.fonts, artwork(loader, path, game_context(loader, entry)))


def named_icon(loader: ArtLoader, entry: GameEntry, name: str, place: str | None = None) -> Drawing:
    """One of the `icons` that the game's `pieces.toml` lists, drawn by its `icon.svg`."""
    names = remembered(
        loader, ("icons", entry_key(entry)), lambda: icon_names(loader.project, entry)
    )
    if name not in names:
        raise unknown(f"{entry.title} icon", name, names, place)
    path = f"templates/art/{entry.id}/icon.svg"
    context = {**game_context(loader, entry), "name": name}
    return lettered(loader.fonts, artwork(loader, path, context))


def game_context(loader: ArtLoader, entry: GameEntry, players: int | None = None) -> dict[str, Any]:
    return remembered(
        loader, ("context", entry_key(entry), players), lambda: entry.context(players)
    )


def own_art(loader: ArtLoader, entry: GameEntry, name: str) -> str | None:
    """The path of a game's picture, if it has one by that name."""
    path = f"templates/art/{entry.id}/{name}"
    return path if loader.project.files.exists(path) else None
