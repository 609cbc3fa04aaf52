"""One build, from the request to the saved files. Nothing is saved until all is made."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from dicepress.kit import manifest
from dicepress.kit.memo import Memo
from dicepress.kit.request import Request
from dicepress.kit.stamp import Stamp, fresh_stamp, leave_stamp
from dicepress.project.project import Project
from dicepress.storage.saving import save_all

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class BuiltFile:
    path: Path
    pages: int | None  # None for a file that is not a PDF
    changed: bool


def build(request: Request) -> list[BuiltFile]:
    """A repeat with nothing changed is skipped, though its warnings are given again."""
    project = request.open()
    if stamp := fresh_stamp(request, project.files):
        for warning in stamp.warnings:
            log.warning("%s", warning)
        return [BuiltFile(request.out / name, pages, False) for name, pages in stamp.pages.items()]
    with _warnings_noted() as warnings:
        files, pages = _made(request, project, Memo())
    built = _saved(request, files, pages)
    leave_stamp(request, project.files, files, Stamp(pages, warnings))
    return built


def rebuild(
    request: Request, memo: Memo, on_rulebook: Callable[[bytes], object] | None = None
) -> list[BuiltFile]:
    """Makes only what `memo` lacks. `on_rulebook` gets the book as soon as it is set."""
    project = request.open()
    try:
        return _saved(request, *_made(request, project, memo, on_rulebook))
    finally:
        memo.paths |= project.files.asked


def _made(
    request: Request,
    project: Project,
    memo: Memo,
    on_rulebook: Callable[[bytes], object] | None = None,
) -> tuple[dict[str, bytes], dict[str, int | None]]:
    """Each file's bytes, and its pages. The manifest comes last, and so is saved last."""
    # The drawing libraries take longer to import than a repeat build takes in all.
    from dicepress.kit.stages import Making

    making = Making(request, project, memo)
    documents = making.documents(on_rulebook)
    settings = {entry.id: entry.settings for entry in making.games}
    files = {name: document.data for name, document in documents.items()} | making.examples()
    files[manifest.NAME] = manifest.manifest_of(documents, making.options, request.seed, settings)
    return files, {name: documents[name].pages if name in documents else None for name in files}


def _saved(
    request: Request, files: Mapping[str, bytes], pages: Mapping[str, int | None]
) -> list[BuiltFile]:
    outdated = manifest.listed_pdfs(request.out) if request.is_full else []
    changed = save_all(request.out, files, outdated)
    return [BuiltFile(request.out / name, pages[name], name in changed) for name in files]


@contextmanager
def _warnings_noted() -> Iterator[list[str]]:
    warnings: list[str] = []

    class Noting(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            warnings.append(record.getMessage())

    logger, handler = logging.getLogger("dicepress"), Noting(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield warnings
    finally:
        logger.removeHandler(handler)
