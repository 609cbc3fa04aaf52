"""Art that a loader has drawn already: each edition and each part asks for the same again."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from dicepress.press.art_loader import ArtLoader
from dicepress.project.project import GameEntry

T = TypeVar("T")

_KEPT: WeakKeyDictionary[ArtLoader, dict[Hashable, tuple[Any, set[str]]]] = WeakKeyDictionary()


def remembered(loader: ArtLoader, key: Hashable, make: Callable[[], T]) -> T:
    """What `make` gives, made once. It must not hold the loader, or neither would be freed."""
    kept, files = _KEPT.setdefault(loader, {}), loader.project.files
    if key not in kept:
        with files.recording() as paths:
            kept[key] = make(), paths
    result, paths = kept[key]
    for path in paths:  # whoever is recording now depends on these files too
        files.exists(path)
    return cast(T, result)


def entry_key(entry: GameEntry) -> Hashable:
    """Within one project, only its settings make a game differ from itself."""
    return entry.id, repr(entry.settings)
