"""Once a build is refused: the faults of its other files, so that one run lists them all."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from dicepress.book.design import design_for
from dicepress.book.front import handout_note, readings
from dicepress.book.game_text import Computed, rules_of, summary_of
from dicepress.book.one_sheet.text import sheet_text
from dicepress.book.reference_cards import reference_cards
from dicepress.book.seating import tables_of
from dicepress.errors import Faults, InputError, faults_in
from dicepress.kit.computing import Coming, computing
from dicepress.kit.jobs import Jobs
from dicepress.kit.sheets import drawn_part
from dicepress.odds.figures import odds_for_build
from dicepress.pieces.part_plan import REFERENCE_CARDS
from dicepress.plan import RULEBOOK, Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.progress import Task
from dicepress.project.project import GameEntry
from dicepress.storage.cache import Cache
from dicepress.storage.files import Files
from dicepress.templating.templates import FOR_WANT_OF_ODDS
from dicepress.workers import Workers


def read_for_faults(plan: Plan, loader: ArtLoader, computed: Coming, faults: Faults) -> None:
    """Reads the Markdown of all that was chosen, but sets no page.

    It is done in this process, so the list is the same on any number of cores.
    """
    for read in _readings(plan, loader, computed):
        with faults.noted():
            read()


def read_despite_settings(plan: Plan, progress: Task, faults: Faults) -> None:
    """The plan has defaults in place of refused values. Only what the user wrote is read."""
    files, bundled = plan.project.files, Files()

    def is_edited(entry: GameEntry) -> bool:
        paths = (path for path in files.list(f"content/{entry.id}") if path.endswith(".md"))
        return any(files.fingerprint(path) != bundled.fingerprint(path) for path in paths)

    games = tuple(filter(is_edited, plan.games))
    decks = [part for part in plan.chosen if part in plan.decks]
    if not (games or decks):
        return
    loader = plan.art_loader()
    if games and (RULEBOOK in plan.chosen or plan.one_sheets):
        own = replace(plan, games=games, handout=True, odds=False)  # odds may take minutes
        try:
            with Workers(1) as workers, Faults() as written:
                jobs = Jobs(own, set(), Cache(), workers, progress)
                read_for_faults(own, loader, computing(own, jobs), written)
        except InputError as error:
            for fault in faults_in(error):
                if not (plan.odds and FOR_WANT_OF_ODDS in fault.problem):
                    faults.add(fault)
    for deck in decks:
        with faults.noted():
            drawn_part(plan, loader, deck)


def _readings(plan: Plan, loader: ArtLoader, computed: Coming) -> Iterator[Callable[[], object]]:
    def with_figures(read: Callable[..., object], entry: GameEntry) -> None:
        try:
            found = computed[entry.id]()
        except InputError:  # a chapter can be read without its examples
            odds = [odds_for_build(entry, n) for n in tables_of(plan, entry) if plan.odds]
            found = Computed((), next(iter(odds), None), next(iter(odds[1:]), None))
        read(plan, loader, entry, found)

    book = RULEBOOK in plan.chosen
    for entry in plan.games:
        if entry.id in computed:
            yield computed[entry.id]
        if book:
            yield partial(with_figures, rules_of, entry)
        if REFERENCE_CARDS in plan.chosen and entry in plan.summarised:
            yield partial(reference_cards, plan, loader, entry)
        elif book and entry in plan.summarised:
            yield partial(summary_of, plan, loader, entry)
        if entry in plan.one_sheets:
            yield partial(with_figures, sheet_text, entry)
    if book and plan.handout:
        yield partial(handout_note, plan, loader)
    elif book:
        design = design_for(plan, loader, plan.options.page)
        yield from readings(
            design, computed, lambda: {g: o for g in computed if (o := computed[g]().odds)}
        )
