"""A game's pictures for the book: its emblem, its icons and its positions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork, emblem_path, lettered
from dicepress.press.drawing import Drawing
from dicepress.project.project import GameEntry


def position(
    loader: ArtLoader,
    entry: GameEntry,
    view: Mapping[str, Any],
    players: int | None = None,
    before: bool = False,
    other: Mapping[str, Any] | None = None,
    moves: Sequence[tuple[int, str]] = (),
) -> Callable[[], Drawing] | None:
    """A call that draws the engine's `view` of a state; None for a game with no diagram.

    A position `before` an example leaves out the traces of the move that led to it. `other` is
    the view at the example's other end, from which a diagram can tell what moved. `moves` holds
    each seat and move between the two, for what leaves no trace in either.
    """
    path = _own_art(loader, entry, "position.svg")
    if path is None or not view:
        return None
    shown = {"view": view, "before": before, "other": other, "moves": moves}
    return partial(artwork, loader, path, {**entry.context(players), **shown})


def emblem(loader: ArtLoader, entry: GameEntry) -> Drawing:
    """A round badge. Its text is outlines, so it may be scaled to any size."""
    path = emblem_path(loader, entry.id)
    return lettered(loader.fonts, artwork(loader, path, entry.context()))


def named_icon(loader: ArtLoader, entry: GameEntry, name: str) -> Drawing:
    """One of the `icons` that the game's `pieces.toml` lists, drawn by its `icon.svg`."""
    path = f"templates/art/{entry.id}/icon.svg"
    return lettered(loader.fonts, artwork(loader, path, {**entry.context(), "name": name}))


def _own_art(loader: ArtLoader, entry: GameEntry, name: str) -> str | None:
    """The path of a game's picture, if it has one by that name."""
    path = f"templates/art/{entry.id}/{name}"
    return path if loader.files.exists(path) else None
