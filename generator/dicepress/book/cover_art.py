"""The picture that kit.toml names as its `cover`."""

from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.drawing import Drawing
from dicepress.press.pictures import Window


def cover_art(plan: Plan, loader: ArtLoader, window: Window) -> Drawing | None:
    """The whole picture, at its own size. `window` is where it prints, and sets its resolution.

    A photograph keeps only the pixels that the window shows, so clip it to that.
    """
    kit, games = plan.project.kit, list(plan.project.games.values())
    if kit.cover is None:
        return None
    only = games[0] if len(games) == 1 else None
    folders = [*([f"templates/art/{only.id}"] if only else []), "templates/art"]
    path = kit.cover.found(loader.files, *folders)
    if _is_template(loader, path, kit.cover.place):
        own = only.context() if only else {"title": kit.title}
        return artwork(loader, path, own)
    return loader.picture(path, kit.cover.place, window=window)


def _is_template(loader: ArtLoader, path: str, place: str) -> bool:
    """A drawing program's file is read as it is, and so is free of a template's limits."""
    if not path.casefold().endswith(".svg"):
        return False
    data = loader.files.read_once(path, place)
    return any(mark in data for mark in (b"{{", b"{%", b"{# "))
