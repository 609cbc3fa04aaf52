"""Compares the examples and the PDFs in an output folder with what the project now gives."""

import json
from collections.abc import Mapping
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from typing import Any, NamedTuple

from dicepress.examples.markdown import examples_markdown
from dicepress.examples.worked import worked_examples
from dicepress.progress import tracked
from dicepress.project.project import Project
from dicepress.storage.setting_changes import changed_settings, changes_in_words


class Stale(NamedTuple):
    name: str  # under the output folder
    old: str | None  # None: there is no such file yet
    new: str

    def diff(self, out: Path) -> str:
        path = (out / self.name).as_posix()
        if self.old is None:
            return f"{path} is missing."
        lines = unified_diff(
            self.old.splitlines(),
            self.new.splitlines(),
            f"{path} (as it is)",
            f"{path} (as it should be)",
            lineterm="",
        )
        return "\n".join(lines) or f"{path} differs only in how its lines end."


def stale_examples(project: Project, out: Path, seed: int) -> list[Stale]:
    """Line ends do not count, since git may change them on checkout."""
    stale = []
    played = [entry for entry in project.games.values() if entry.has_engine]
    for entry in tracked(played, "Playing the examples"):
        name = f"examples/{entry.id}.md"
        new = examples_markdown(entry, worked_examples(project, entry, seed))
        file = out / name
        old = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else None
        if old != new:
            stale.append(Stale(name, old, new))
    return stale


def why_rebuild(project: Project, out: Path, seed: int, examples_changed: bool) -> str | None:
    """Why the PDFs are out of date, or None if they are not."""
    built = _manifest(out)
    old: Any = built.get("settings")
    reasons: list[str] = []
    with suppress(AttributeError):  # the manifest is damaged
        now = {entry.id: entry.settings for entry in project.games.values()}
        reasons += filter(None, [changes_in_words(old, changed_settings(old, now))])
    if built.get("seed", seed) != seed:
        reasons.append(f"the seed was {built['seed']} and is now {seed}")
    return "; ".join(reasons) or ("the examples have changed" if examples_changed else None)


def _manifest(out: Path) -> Mapping[str, object]:
    """Empty if the manifest is missing or damaged."""
    try:
        built = json.loads((out / "manifest.json").read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return built if isinstance(built, dict) else {}
