"""Builds again after each edit."""

import logging
from collections.abc import Generator
from functools import partial
from pathlib import Path
from threading import Event
from typing import Protocol, TypeAlias

import watchfiles

from dicepress.errors import InputError, faults_explained
from dicepress.kit.build import BuiltFile, build, cache_for
from dicepress.kit.request import Request
from dicepress.storage.files import Files
from dicepress.storage.paths import SOURCE_FOLDERS, folded
from dicepress.storage.saving import save

log = logging.getLogger(__name__)

Outcome: TypeAlias = list[BuiltFile] | InputError


class Observer(Protocol):
    """Is told of each build as it goes."""

    def began(self) -> None: ...
    def saved_early(self, name: str, pdf: bytes) -> None: ...
    def ended(self, outcome: Outcome) -> None: ...


def project_folder(request: Request) -> Path:
    if request.folder is None or not request.folder.is_dir():
        problem = "there is no project here to watch. Make one with `dicepress init DIR`."
        raise InputError(problem, "--project")
    return request.folder


def builds(
    request: Request, stop: Event | None = None, observer: Observer | None = None
) -> Generator[Outcome, None, None]:
    """The first build's outcome, and then that of each edit."""
    root, cache = project_folder(request).resolve(), cache_for(request)
    read: set[str] = set()  # all that any build has asked for, even one that failed
    plugins = {plugin.resolve() for plugin in request.plugins}

    def matters(_: watchfiles.Change, name: str) -> bool:
        path = Path(name)
        if path in plugins or not path.is_relative_to(root):
            return path in plugins
        inside = folded(path.relative_to(root).as_posix())
        if any(f"{asked}/".startswith(f"{inside}/") for asked in read):
            return True  # a file that was asked for, or a folder moved with one inside
        is_scrap = path.name.startswith(".") or path.name.endswith("~")
        is_source = inside.partition("/")[0] in SOURCE_FOLDERS or inside.endswith(".toml")
        return is_source and not is_scrap and not path.is_relative_to(request.out.resolve())

    # A plugin's folder is watched, not the file: editors save by replacing it.
    beside = {p.parent for p in plugins if p.parent.is_dir() and not p.is_relative_to(root)}
    edits = watchfiles.watch(
        *(root, *beside),
        watch_filter=matters,
        stop_event=stop,
        rust_timeout=200,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    # The first round comes with no edit: the watcher is running by then, so none is missed.
    for round_, changes in enumerate(edits):
        if changes or round_ == 0:
            if observer:
                observer.began()
            files = Files(request.folder)
            early = partial(_save_early, request.out / "rulebook.pdf", files, observer)
            try:
                with faults_explained():
                    outcome: Outcome = build(request, cache, files, early)
            except InputError as error:
                outcome = error
            read |= set(map(folded, files.asked))
            if observer:
                observer.ended(outcome)
            yield outcome


def _save_early(path: Path, files: Files, observer: Observer | None, pdf: bytes) -> None:
    """An author is waiting to see the book; the booklet and the kit can follow."""
    if save(path, pdf, files.inputs):
        log.info("%s is ready.", path, extra={"lasting": True})
    if observer:
        observer.saved_early(path.name, pdf)
