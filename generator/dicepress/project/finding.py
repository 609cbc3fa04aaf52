"""Which project a command means, from the folder that it is run in."""
# ruff: noqa: PTH113

import logging
from contextlib import suppress
from os.path import isdir, isfile  # unlike Path's, these say no where permission is denied
from pathlib import Path

from dicepress.project.near_misses import MAIN_FILES, bundled_paths, warn_of_near_misses
from dicepress.storage.files import BUNDLED
from dicepress.storage.paths import SOURCE_FOLDERS, Spellings, folded

log = logging.getLogger(__name__)


def project_here() -> Path | None:
    """This folder, or the project whose content/ or templates/ it is in. None: the bundled kit."""
    if _folders_in(Path()).get("content") or _is_project(Path()):
        return Path()
    if enclosing := enclosing_project():
        log.info("Using the project in %s.", enclosing.resolve())
        return enclosing
    warn_of_near_misses(Path(), MAIN_FILES)
    for parent in _here().parents:
        if parent != BUNDLED and isfile(parent / MAIN_FILES[0]):
            message = (
                "%s: this project is not used from here. Run in it, or name it with --project."
            )
            log.warning(message, parent)
            break
    return None


def enclosing_project() -> Path | None:
    """The project whose content/ or templates/ holds the current folder, as a path from here."""
    here = _here()
    for depth, folder in enumerate((here, *here.parents), 1):
        if folded(folder.name) in SOURCE_FOLDERS and _is_project(folder.parent):
            return None if _folders_in(here).get("content") else Path(*[".."] * depth)
    return None


def has_sources(folder: Path) -> bool:
    return bool(_folders_in(folder))


def _here() -> Path:
    with suppress(OSError):  # it may have been deleted
        return Path.cwd()
    return Path()


def _folders_in(folder: Path) -> dict[str, list[Path]]:
    """Its content/ and templates/, in any letter case."""
    names = Spellings(folder, folder).names_in("")
    found = {each: [folder / name for name in names.get(each, ())] for each in SOURCE_FOLDERS}
    return {each: paths for each, paths in found.items() if any(map(isdir, paths))}


def _is_project(folder: Path) -> bool:
    """Other things have a content/ or templates/ too, so one of our files has to be there."""
    if not has_sources(folder):
        return False
    spellings = Spellings(folder, folder)
    paths = (*MAIN_FILES, *bundled_paths())
    return any(isfile(folder / spellings.of(path)) for path in paths) or any(
        folder.glob("content/*/game.toml")
    )
