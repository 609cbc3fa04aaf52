"""The files that earlier builds left in the folder, and which of them a new setting makes stale."""

import json
import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from dicepress.errors import InputError
from dicepress.examples.freshness import stale_examples
from dicepress.kit.manifest import Record
from dicepress.kit.request import Request
from dicepress.kit.selection import make_plan
from dicepress.kit.sheets import drawn_part
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.project.project import Project
from dicepress.project.settings import Change, checked_settings
from dicepress.storage.ownership import has_digest
from dicepress.storage.setting_changes import Settings, changed_settings, changes_in_words

log = logging.getLogger(__name__)


class Earlier:
    """Judges the earlier files by the project's settings now."""

    def __init__(self, project: Project, out: Path, seed: int) -> None:
        self._project, self._out, self._seed = project, out, seed
        self._now = {entry.id: dict(entry.settings) for entry in project.games.values()}
        self._planned: Callable[[str], tuple[Plan, ArtLoader]] = cache(self._plan)
        self._drawn: Callable[[str, str], str] = cache(self._draw)

    def kept(self, records: Collection[Record], made: Collection[str]) -> list[Record]:
        """Those of the manifest's records whose files are still there, brought up to date."""
        left = (record for record in records if record["path"] not in made)
        there = (r for r in left if has_digest(self._out / r["path"], r["sha256"]))
        return [self._judged(record) for record in there]

    def warn(self, kept: Collection[Record], made: Collection[str]) -> None:
        stale: dict[str, list[str]] = {}
        for record in kept:
            if record["changed"]:
                why = changes_in_words(record["settings"], record["changed"])
                stale.setdefault(why, []).append(record["path"])
        for why, paths in stale.items():
            names = ", ".join(str(self._out / path) for path in paths)
            log.warning(
                "%s: stale, since %s. A full build brings the folder up to date.", names, why
            )
        games = {game for record in kept for game in record["changed"]}
        for name in self._stale_examples(games, made):
            log.warning("%s: stale too. `dicepress examples` rewrites it.", self._out / name)

    def _judged(self, record: Record) -> Record:
        used, path = record["settings"], PurePosixPath(record["path"])
        part = path.stem if path.parent.name else None
        with suppress(InputError):  # when in doubt, the file used every setting
            if part and used.keys() <= self._now.keys():
                games = self._planned(json.dumps(used))[0].users_of(part) if used else ()
                used = {game: used[game] for game in games}
        changed = changed_settings(used, self._now)
        with suppress(InputError):
            if changed and part and self._looks_the_same(part, used):
                changed = {}
        return {**record, "settings": used, "changed": changed}

    def _looks_the_same(self, part: str, used: Settings) -> bool:
        """A game's dice, say, use few of its settings or none."""
        now = {game: self._now.get(game, old) for game, old in used.items()}
        return self._drawn(part, json.dumps(used)) == self._drawn(part, json.dumps(now))

    def _plan(self, settings: str) -> tuple[Plan, ArtLoader]:
        """For the games and values in `settings`, which is JSON."""
        games = dict(self._project.games)
        for game, values in json.loads(settings).items():
            entry = self._project.entry(game)
            changes = [Change(game, key, value, "") for key, value in values.items()]
            games[game] = replace(
                entry, settings=checked_settings(entry.engine, entry.settings, changes)
            )
        request = Request(games=tuple(json.loads(settings)))
        plan = make_plan(request, replace(self._project, games=games), pieces_only=True)
        return plan, plan.art_loader()

    def _draw(self, part: str, settings: str) -> str:
        """All that its sheets are made from, as text, since drawings do not compare by value."""
        plan, loader = self._planned(settings)
        if not plan.users_of(part):
            return ""
        drawn = drawn_part(plan, loader, part)
        return repr((replace(drawn, models=()), [model.facts for model in drawn.models]))

    def _stale_examples(self, games: Collection[str], made: Collection[str]) -> Iterator[str]:
        entries = self._project.games.items()
        left = {g: entry for g, entry in entries if g in games and f"examples/{g}.md" not in made}
        with suppress(InputError):
            for file in stale_examples(replace(self._project, games=left), self._out, self._seed):
                if file.old is not None:
                    yield file.name
