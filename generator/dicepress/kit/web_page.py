"""`export html`, from the request to the saved page."""

from dataclasses import replace
from pathlib import Path

from dicepress.errors import Faults, InputError
from dicepress.kit.computing import computing
from dicepress.kit.faults import read_for_faults
from dicepress.kit.jobs import Jobs
from dicepress.kit.request import Request
from dicepress.kit.selection import make_plan
from dicepress.plan import RULEBOOK
from dicepress.progress import task
from dicepress.project.near_misses import warn_of_near_misses
from dicepress.project.project import Project
from dicepress.storage.cache import Cache
from dicepress.storage.ownership import sealed_page
from dicepress.storage.saving import save
from dicepress.web.page import web_page
from dicepress.workers import Workers, usable_cores


def export_page(request: Request, project: Project) -> Path:
    warn_of_near_misses(project.files.root)
    if not project.games:
        problem = "this kit has no games, and so no rulebook. List a game under `games`."
        raise InputError(problem, project.kit.table.place("games"))
    # The kit may prefer low or grey ink, but that is for its printer.
    plan = make_plan(replace(request, printing={"ink": "colour"}), project)
    with (
        task("Exporting") as progress,
        Workers(usable_cores(), "dicepress.kit.computing") as workers,
        Faults() as faults,
    ):
        jobs = Jobs(plan, set(), Cache(), workers, progress)
        coming = computing(plan, jobs)
        try:
            page = web_page(plan, jobs.loader, {game: wait() for game, wait in coming.items()})
        except InputError as first:
            faults.add(first)
            book = replace(plan, chosen=(RULEBOOK,), one_sheets=())
            read_for_faults(book, jobs.loader, coming, faults)
    path = request.out / "html" / "index.html"
    save(path, sealed_page(page.encode()), project.files.inputs)
    return path
