"""What a user asks the build for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from dicepress.print_options import PrintOptions
from dicepress.project.project import Project, open_project


@dataclass(frozen=True, slots=True)
class Request:
    out: Path = Path("output")
    folder: Path | None = None  # None: the bundled kit
    changes: tuple[str, ...] = ()  # GAME.KEY=VALUE
    plugins: tuple[Path, ...] = ()
    printing: Mapping[str, Any] = field(default_factory=dict)
    games: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    seed: int = 1
    large_print: bool = False
    players: int | None = None
    sets: int = 1
    odds: bool = True

    @property
    def is_full(self) -> bool:
        return not self.games and not self.only

    def open(self) -> Project:
        return open_project(self.folder, self.changes, self.plugins)


def printing_for(project: Project, flags: Mapping[str, Any]) -> PrintOptions:
    """The flags, over the preferences in `kit.toml`, over the defaults."""
    return PrintOptions(**{**project.kit.printing, **flags})
