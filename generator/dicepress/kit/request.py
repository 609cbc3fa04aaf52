"""What a user asks the build for."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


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
