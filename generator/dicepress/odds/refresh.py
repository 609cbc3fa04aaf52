"""Rewrites the odds that ship with the package: `python -m dicepress.odds.refresh`."""

import json
import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from dicepress.odds.figures import DEFAULT_GAMES, FOR_A_BUILD, odds_from
from dicepress.odds.fingerprint import fingerprint
from dicepress.odds.sample import Effort
from dicepress.odds.store import SHIPPED, Shelf
from dicepress.project.project import Project, open_project
from dicepress.protocol import Game
from dicepress.storage.saving import save
from dicepress.workers import usable_cores


def questions(project: Project) -> Iterator[tuple[Game[Any], int]]:
    """Each game to ship, with its sample: as the kit sets it and as the engine does by itself."""
    for entry in project.games.values():
        for base in (entry, replace(entry, settings=entry.engine().settings)):
            yield base.game(), DEFAULT_GAMES
            if 1 in base.engine.seats:
                yield base.game(1), DEFAULT_GAMES
            for variant in base.variants:
                place = entry.table.place("variants")
                yield base.changed(variant.split(), place).game(), FOR_A_BUILD.games


def refresh(project: Project, path: Path = SHIPPED) -> bool:
    """One line a question, so that a diff shows which games moved. False if nothing did."""
    shelves: dict[str | None, Shelf] = {}
    lines = {}
    for game, games in questions(project):
        mark = fingerprint(game)
        shelf = shelves.setdefault(mark, Shelf(mark))  # the old file is not trusted
        odds_from(shelf, game, Effort(games, usable_cores()))
        asked = {"game": game.id, "settings": game.settings, "players": game.players}
        answer = json.dumps(asked | {"records": shelf.used}, separators=(",", ":"))
        lines[mark] = f'"{mark}":{answer}'
    return save(path, ("{\n" + ",\n".join(lines.values()) + "\n}\n").encode())


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    print(f"{SHIPPED}: {'rewritten' if refresh(open_project()) else 'unchanged'}")
