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
from dicepress.odds.store import SHIPPED, Store
from dicepress.project.project import Project, open_project
from dicepress.protocol import Game
from dicepress.workers import usable_cores


def _games_to_ship(project: Project) -> Iterator[tuple[Game[Any], int]]:
    """Each game and variant at every table, with its sample size: as the kit is set, and at the
    defaults."""
    for entry in project.games.values():
        for base in (entry, replace(entry, settings=entry.engine().settings)):
            yield base.game(), DEFAULT_GAMES
            place = entry.table.place("variants")
            for each in (base, *(base.changed(v.split(), place) for v in base.variants)):
                for players in each.engine.seats:
                    yield each.game(players), FOR_A_BUILD.games


def refresh(project: Project, path: Path = SHIPPED) -> bool:
    """Writes one line per fingerprint, for readable diffs. False if the file is unchanged."""
    stores: dict[str | None, Store] = {}
    lines = {}
    for game, games in _games_to_ship(project):
        key = fingerprint(game)
        store = stores.setdefault(key, Store(key))  # the old file is not trusted
        odds_from(store, game, Effort(games, usable_cores()))
        identity = {"game": game.id, "settings": game.settings, "players": game.players}
        line = json.dumps(identity | {"records": store.used}, separators=(",", ":"))
        lines[key] = f'"{key}":{line}'
    data = ("{\n" + ",\n".join(lines.values()) + "\n}\n").encode()
    old = path.read_bytes() if path.exists() else b""
    return old != data and bool(path.write_bytes(data))


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    print(f"{SHIPPED}: {'rewritten' if refresh(open_project()) else 'unchanged'}")
