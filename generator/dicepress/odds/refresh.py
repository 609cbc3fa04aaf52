"""Rewrites the odds that ship with the package: `python -m dicepress.odds.refresh`."""

import json
import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from dicepress.odds.figures import exact_figures
from dicepress.odds.fingerprint import fingerprint
from dicepress.odds.sample import (
    BATCH_GAMES,
    FULL_SAMPLE,
    FULL_TOTAL,
    Batch,
    Effort,
    sample,
    total_of,
)
from dicepress.odds.store import SHIPPED, Record, Store, read_shipped
from dicepress.project.project import Project, open_project
from dicepress.protocol import Game
from dicepress.workers import usable_cores


def _games_to_ship(project: Project) -> Iterator[Game[Any]]:
    """Each game and variant at every table: as the kit is set, and at the defaults."""
    for entry in project.games.values():
        for base in (entry, replace(entry, settings=entry.engine().settings)):
            place = entry.table.place("variants")
            for each in (base, *(base.changed(v.split(), place) for v in base.variants)):
                yield from map(each.game, each.engine.seats)


def _records(game: Game[Any], old: Record) -> Record:
    """A full sample takes minutes, so the old one is kept if its first batch is played alike."""
    store = Store(fingerprint(game))
    if "reason" not in exact_figures(store, game):
        return store.used
    sample(game, Effort(BATCH_GAMES), store)
    records, first = dict(store.used), Batch(0, BATCH_GAMES).name
    if FULL_TOTAL in old and old.get(first) == records[first]:
        return records | {FULL_TOTAL: old[FULL_TOTAL]}
    batches = sample(game, Effort(FULL_SAMPLE, usable_cores()), store)
    return records | {FULL_TOTAL: total_of(batches)}


def refresh(project: Project, path: Path = SHIPPED) -> bool:
    """Writes one line per fingerprint, for readable diffs. False if the file is unchanged."""
    lines, shipped = {}, read_shipped()
    for key, game in {fingerprint(game): game for game in _games_to_ship(project)}.items():
        records = _records(game, shipped.get(key or "", {}).get("records", {}))
        identity = {"game": game.id, "settings": game.settings, "players": game.players}
        line = json.dumps(identity | {"records": records}, separators=(",", ":"))
        lines[key] = f'"{key}":{line}'
    data = ("{\n" + ",\n".join(lines.values()) + "\n}\n").encode()
    old = path.read_bytes() if path.exists() else b""
    return old != data and bool(path.write_bytes(data))


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    print(f"{SHIPPED}: {'rewritten' if refresh(open_project()) else 'unchanged'}")
