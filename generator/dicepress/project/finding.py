"""Which project a command means, from the folder that it is run in."""
# ruff: noqa: PTH112, PTH113

import logging
import os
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
    with suppress(OSError):
        above = (each for each in Path.cwd().parents if each != BUNDLED)
        projects = (each for each in above if any(isfile(each / path) for path in MAIN_FILES))
        if parent := next(projects, None):
            message = (
                "%s: this project is not used from here. Run in it, or name it with --project."
            )
            log.warning(message, parent)
    return None


def project_named(folder: Path) -> Path:
    """The project that is meant by `folder`, which may be its content/ or templates/."""
    return folder if has_sources(folder) or not isdir(folder) else project_holding(folder) or folder


def enclosing_project() -> Path | None:
    """The project whose content/ or templates/ holds the current folder, unless that is one too."""
    return None if _folders_in(Path()).get("content") else project_holding(Path())


def project_holding(folder: Path) -> Path | None:
    """The project whose content/ or templates/ holds `folder`, as a path from the current one."""
    with suppress(OSError):  # the current folder may have been deleted
        real = Path(os.path.realpath(folder))
        for each in (real, *real.parents):
            if folded(each.name) in SOURCE_FOLDERS and _is_project(each.parent):
                return each.parent if folder.is_absolute() else Path(os.path.relpath(each.parent))
    return None


def has_sources(folder: Path) -> bool:
    return bool(_folders_in(folder))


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
