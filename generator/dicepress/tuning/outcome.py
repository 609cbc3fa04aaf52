"""What a search found, ranked, and as `tune --json` prints it."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dicepress.odds.figures import Score
from dicepress.project.settings import as_typed
from dicepress.tuning.candidates import Measured, Search
from dicepress.tuning.effects import Effect, effects_of
from dicepress.tuning.measuring import Findings
from dicepress.tuning.ranking import Aim


@dataclass(frozen=True)
class Outcome:
    search: Search
    aim: Aim
    findings: Findings

    @cached_property
    def ranked(self) -> Sequence[Measured]:
        return self.aim.ranked(self.findings.candidates)

    @cached_property
    def rivals(self) -> Sequence[Measured]:
        return self.aim.rivals(self.ranked) if self.ranked else ()

    @property
    def effects(self) -> Sequence[Effect]:
        today, search = self.findings.today, self.search
        return effects_of(search, today, self.ranked) if search.alone and today else ()

    @property
    def best_changes(self) -> list[str]:
        """As --set takes them. They include this run's own --set, without which it differs."""
        if not self.ranked:
            return []
        entry, best = self.search.entry, self.ranked[0].odds.settings
        tried = self.search.changes(best) or self.search.keys
        keys = [key for key in best if key in tried or best[key] != entry.saved[key]]
        return [f"{entry.id}.{key}={as_typed(best[key])}" for key in keys]

    @property
    def best_options(self) -> str:
        return " ".join(f"--set {shlex.quote(change)}" for change in self.best_changes)

    def as_json(self) -> dict[str, Any]:
        search, findings = self.search, self.findings
        matter = [{"key": each.key, "changes": each.changes} for each in self.effects]
        return {
            "game": search.entry.id,
            "players": search.players,
            "candidates": [self._entry(each) for each in self.ranked],
            "today": findings.today and self._entry(findings.today),
            "set": self.best_changes,
            **({"effects": matter} if search.alone else {}),
            "skipped": len(search.conflicts),
            "failed": len(findings.failed),
            "stopped": findings.stopped,
        }

    def _entry(self, candidate: Measured) -> dict[str, Any]:
        odds = candidate.odds
        sampled = {"margin": odds.margin, "games": odds.games, "unfinished": odds.unfinished}
        return {
            "settings": {key: odds.settings[key] for key in self.search.keys},
            "win": odds.win,
            "gap": candidate.gap,
            "minutes": candidate.minutes,
            "skill": odds.skill,
            "method": odds.method,
            **(sampled if odds.games or odds.margin is not None else {}),
            "play": odds.play,
            **({"cooperative": True} if odds.cooperative else {}),
            **({"score": _score(odds.score)} if odds.score else {}),
            "today": candidate.today,
            "too_close": any(candidate is each for each in self.rivals),
        }


def _score(score: Score) -> dict[str, Any]:
    return {"mean": score.mean, "means": score.means, "margin": score.margin}
