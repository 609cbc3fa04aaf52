"""One build, from the request to the saved files. Nothing is saved until all is made."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from platformdirs import user_cache_path

from dicepress.kit import manifest
from dicepress.kit.request import Request
from dicepress.storage.cache import Cache, recorded, repeat_warnings
from dicepress.storage.files import Files
from dicepress.storage.saving import save_all

_PRELOADED = ("dicepress.kit.stages", "dicepress.templating.running", "dicepress.press.svg.raster")


@dataclass(frozen=True, slots=True)
class BuiltFile:
    path: Path
    pages: int | None  # None for a file that is not a PDF
    changed: bool


def cache_for(request: Request) -> Cache:
    """One for each output folder. A plugin may read anything, so its results are not saved."""
    name = sha256(os.fsencode(request.out.resolve())).hexdigest()[:32]
    file = user_cache_path("dicepress", appauthor=False) / "builds" / name
    return Cache(None if request.plugins else file)


def build(
    request: Request,
    cache: Cache | None = None,
    files: Files | None = None,
    on_rulebook: Callable[[bytes], object] | None = None,
) -> list[BuiltFile]:
    """Makes what the cache lacks. `on_rulebook` gets the book as soon as it is set."""
    cache = cache_for(request) if cache is None else cache
    files, asked = files or Files(request.folder), ascii([request, Path.cwd()])
    if last := _up_to_date(request, cache, files, asked):
        return last
    try:
        made = recorded(files, lambda: _made(request, cache, files, on_rulebook))
        contents, pages = made.value
        outdated = manifest.listed_pdfs(request.out) if request.is_full else []
        changed = save_all(request.out, contents, outdated)
        cache.put("build", asked, made._replace(value=(_digests(contents), pages)))
    finally:
        cache.save()
    return [BuiltFile(request.out / name, pages.get(name), name in changed) for name in contents]


def _up_to_date(request: Request, cache: Cache, files: Files, asked: str) -> list[BuiltFile]:
    """The last build's files, if building again would give just those."""
    if request.plugins or (files.root and not files.root.is_dir()):
        return []
    if last := cache.find("build", asked, files):
        digests, pages = last.value
        with suppress(OSError):
            if digests == _digests({name: (request.out / name).read_bytes() for name in digests}):
                repeat_warnings(last.warnings)
                return [BuiltFile(request.out / name, pages.get(name), False) for name in digests]
    return []


def _digests(contents: dict[str, bytes]) -> dict[str, str]:
    return {name: sha256(data).hexdigest() for name, data in contents.items()}


def _made(
    request: Request, cache: Cache, files: Files, on_rulebook: Callable[[bytes], object] | None
) -> tuple[dict[str, bytes], dict[str, int]]:
    """Each file's bytes, and each PDF's pages. The manifest comes last, and so is saved last."""
    # Imported late: the libraries take longer to load than a build with nothing to do takes.
    from dicepress.project.project import open_project
    from dicepress.workers import Workers, usable_cores

    with Workers(usable_cores(), *_PRELOADED) as workers:
        with files.recording() as read:
            project = open_project(files, request.changes, request.plugins)
            if request.is_full and len(project.games) > 2 and not cache:
                workers.start()  # so that they import the libraries while this process does
            from dicepress.kit import jobs, selection, stages

            plan = selection.make_plan(request, project)
        running = jobs.Jobs(plan, read, cache, workers)
        documents, others = stages.Stages(plan, running, on_rulebook).run()
    settings = {entry.id: entry.settings for entry in plan.games}
    contents = {name: document.data for name, document in documents.items()} | others
    contents[manifest.NAME] = manifest.manifest_of(documents, plan.options, plan.seed, settings)
    return contents, {name: document.pages for name, document in documents.items()}
