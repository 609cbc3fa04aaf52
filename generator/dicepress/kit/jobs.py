"""A build's jobs: each is found in the cache, or else run on whichever core is free."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from typing import TypeVar, cast

from dicepress.plan import RULEBOOK, Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.progress import Task
from dicepress.project.plugins import source_as_run
from dicepress.project.project import GameEntry
from dicepress.storage.cache import Cache, Entry, recorded, repeat_warnings
from dicepress.workers import Job, Workers

T = TypeVar("T")

WORTH_WORKERS = 12  # fewer jobs than this are done before a worker has started


@dataclass
class _Shared:
    """What each process holds for a whole build."""

    plan: Plan

    @cached_property
    def loader(self) -> ArtLoader:
        return self.plan.art_loader()


class Jobs:
    def __init__(
        self, plan: Plan, planned_from: set[str], cache: Cache, workers: Workers, progress: Task
    ) -> None:
        """`planned_from` are the files that were read for the plan."""
        self._plan, self._cache, self._workers = plan, cache, workers
        self._files, self._submitted = plan.project.files, 0
        self._progress, self._finished = progress, set[Hashable]()
        # The parts; each game's examples and chapter; the opening pages; and the binding.
        progress.total = len(plan.chosen) + (2 * len(plan.games) + 4) * (RULEBOOK in plan.chosen)
        progress.total += len(plan.one_sheets) * (1 if RULEBOOK in plan.chosen else 2)
        with self._files.recording() as read:
            self._games = {entry.id: self._game_inputs(entry) for entry in plan.games}
            workers.share(shared := _Shared(plan))
            self.loader = shared.loader
        self._common = self._common_inputs(planned_from | read)

    def submit(
        self,
        name: Hashable,
        function: Callable[..., T],
        *args: object,
        games: Sequence[str],
        also: object = None,
        tags: Collection[str] = (),
        first: bool = False,
        weight: int = 1,
    ) -> Callable[[], T]:
        """Asks for `function(plan, loader, *args)`, and returns a call that waits for it.

        The result may depend on `args`, on `games`, on `also` and on the files that it reads.
        """
        described = ascii([self._common, [self._games[game] for game in games], args, also])
        inputs = sha256(described.encode("ascii")).hexdigest()
        job: Job[Entry] = Job(_run, (function, *args), tags)
        if entry := self._cache.find(name, inputs, self._files):
            job.value, job.done = entry, True
        else:
            self._workers.submit(job, first)
            self._submitted += weight
            if self._submitted >= WORTH_WORKERS:
                self._workers.start()

        def result() -> T:
            made = self._workers.result(job)
            self._finished.add(name)
            self._progress.done = min(len(self._finished), (self._progress.total or 1) - 1)
            self._files.note_read(made.read)
            repeat_warnings(made.warnings)
            if made is not entry:
                self._cache.put(name, inputs, made)
            return cast(T, made.value)

        return result

    def _game_inputs(self, entry: GameEntry) -> object:
        read = [self._files.fingerprint(path) for path in _files_of(entry.id)]
        engine = entry.plugin and (entry.plugin, source_as_run(entry.plugin))
        summarised = entry in self._plan.summarised
        return entry.settings, entry.saved, entry.context(), read, engine, summarised

    def _common_inputs(self, paths: set[str]) -> object:
        """The plan's options, and the files read for it, but for those that only some jobs need."""
        plan, files = self._plan, self._files
        own = {"content/rules.toml", "content/"}
        for game in plan.project.games:
            own |= {*_files_of(game), f"content/{game}/summary.md"}
        for deck in plan.decks.values():
            own |= {*deck.paths}
        read = {path: files.fingerprint(path) for path in sorted(paths - own)}
        asked = plan.options, plan.seed, plan.players, plan.sets, plan.large_print, plan.handout
        title = plan.project.kit.title  # it may be a game's
        return asked, read, title, files.root, list(plan.project.games), list(self._games)


def _files_of(game: str) -> tuple[str, ...]:
    return f"content/{game}/game.toml", f"content/{game}/pieces.toml"


def _run(shared: _Shared, function: Callable[..., object], *args: object) -> Entry:
    files = shared.plan.project.files
    return recorded(files, partial(function, shared.plan, shared.loader, *args))
