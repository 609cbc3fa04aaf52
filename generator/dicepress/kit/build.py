"""One build, from the request to the saved files. Nothing is saved until all is made."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from platformdirs import user_cache_path

from dicepress.errors import Faults
from dicepress.kit import manifest
from dicepress.kit.request import Request
from dicepress.progress import Task, task
from dicepress.project.near_misses import warn_of_near_misses
from dicepress.storage.cache import Cache, recorded, repeat_warnings
from dicepress.storage.files import Files
from dicepress.storage.ownership import has_digest
from dicepress.storage.saving import Changes, save_changes

if TYPE_CHECKING:
    from dicepress.kit.stages import Made
    from dicepress.plan import Plan

_PRELOADED = ("dicepress.kit.stages", "dicepress.templating.running", "dicepress.press.svg.reading")


@dataclass(frozen=True, slots=True)
class BuiltFile:
    path: Path
    pages: int | None  # None for a file that is not a PDF
    changed: bool
    news: str = ""  # a line for whoever built it


class _Outcome(NamedTuple):
    files: list[BuiltFile]
    digests: dict[str, str]  # of those, and of the earlier files that the manifest lists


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
    warn_of_near_misses(files.root)
    if last := _up_to_date(request, cache, files, asked):
        return last
    try:
        with task("Building") as progress:
            built = recorded(files, lambda: _built(request, cache, files, progress, on_rulebook))
        cache.put("build", asked, built)
    finally:
        cache.save()
    return list(built.value.files)


def _up_to_date(request: Request, cache: Cache, files: Files, asked: str) -> list[BuiltFile]:
    """The last build's files, if building again would give just those."""
    if request.plugins or (files.root and not files.root.is_dir()):
        return []
    last = cache.find("build", asked, files)
    if last and all(has_digest(request.out / n, d) for n, d in last.value.digests.items()):
        repeat_warnings(last.warnings)
        return [replace(file, changed=False) for file in last.value.files]
    return []


def _built(
    request: Request,
    cache: Cache,
    files: Files,
    progress: Task,
    on_rulebook: Callable[[bytes], object] | None,
) -> _Outcome:
    # Imported late: the libraries take longer to load than a build with nothing to do takes.
    from dicepress.workers import Workers, usable_cores

    with Workers(usable_cores(), *_PRELOADED) as workers:
        # A long build starts them early, so that they import the libraries while this process does.
        from_scratch = request.is_full and not cache
        if from_scratch and not files.is_own("content/kit.toml"):  # it has every bundled game
            workers.start()
        from dicepress.project.project import open_project

        with Faults() as faults:
            with faults.gathering(), files.recording() as read:
                project = open_project(files, request.changes, request.plugins)
                if faults.found and not files.root:
                    raise faults.first
                if from_scratch and len(project.games) > 2 and not faults.found:
                    workers.start()
                from dicepress.kit import selection

                plan = selection.make_plan(request, project)
                selection.check_paper(plan, request)
            if faults.found:
                from dicepress.kit.faults import read_despite_settings

                read_despite_settings(plan, progress, faults)
        from dicepress.kit import jobs, stages

        running = jobs.Jobs(plan, read, cache, workers, progress)
        made = stages.Stages(plan, running, on_rulebook).run()
    return _saved(request, plan, made)


def _saved(request: Request, plan: "Plan", made: "Made") -> _Outcome:
    """A full build deletes the earlier files that it does not replace. Any other lists them."""
    from dicepress.kit.earlier import Earlier
    from dicepress.kit.recording import build_record

    documents, others, games = made
    out, earlier = request.out, Earlier(plan.project, request.out, plan.seed)
    settings = {entry.id: entry.settings for entry in plan.games}
    contents = {name: document.data for name, document in documents.items()} | others
    kept: list[manifest.Record] = []

    def changes() -> Changes:
        records = manifest.records_in(out)
        kept[:] = [] if request.is_full else earlier.kept(records, documents)
        # The manifest comes last, and so is saved last.
        contents[manifest.NAME] = manifest.manifest_of(
            documents, plan.options, plan.seed, settings, build_record(request, plan), games, kept
        )
        listed = {record["path"]: record["sha256"] for record in records}
        return Changes(contents, listed, list(listed) if request.is_full else ())

    changed = save_changes(out, changes, plan.project.files.inputs)
    earlier.warn(kept, contents)
    pages = {name: document.pages for name, document in documents.items()}
    news = {name: document.news for name, document in documents.items()}
    digests = {name: sha256(data).hexdigest() for name, data in contents.items()}
    return _Outcome(
        [BuiltFile(out / n, pages.get(n), n in changed, news.get(n, "")) for n in contents],
        digests | {record["path"]: record["sha256"] for record in kept},
    )
