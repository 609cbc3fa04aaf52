"""A simulated sample: its batches, stored or played on any number of cores, and their totals."""

import logging
import time
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from math import inf, sqrt
from typing import Any, NamedTuple

from dicepress.odds.compute import PLACES, batch_record, quantile
from dicepress.odds.store import Record, Store
from dicepress.play.dice import TURN_CAP
from dicepress.progress import task
from dicepress.protocol import Game
from dicepress.workers import Job, Workers

log = logging.getLogger(__name__)

BATCH_GAMES = 100
SECONDS_WORTH_SHARING = 2.0  # less work than this does not repay starting more processes
_QUEUED = 200  # batches at a time, since choosing a job reads the whole queue
_SECONDS_BETWEEN_REPORTS = 2.0
_Z_95 = 1.959964


class Effort(NamedTuple):
    """How much to simulate. `cores` changes only the speed."""

    games: int
    cores: int = 1
    turns: float = inf  # stop after the batch that takes the total of turns past this


class Batch(NamedTuple):
    """A batch to be played."""

    number: int
    games: int

    @property
    def name(self) -> str:
        return f"batch-{self.number}-of-{self.games}"


def sample(game: Game[Any], effort: Effort, store: Store) -> list[Record]:
    """Stores each batch as it finishes. Stops after a batch that gave up on endless games."""
    games, cores, turns_left = effort
    starts = range(0, games, BATCH_GAMES)
    planned = [Batch(n, min(BATCH_GAMES, games - start)) for n, start in enumerate(starts)]
    stored = [store.get(each.name) for each in planned]
    missing = [each for each, batch in zip(planned, stored, strict=True) if batch is None]
    batches: list[Record] = []
    reported = time.monotonic()
    with (
        task(f"Playing {game.id}", games) as progress,
        closing(_played(game, missing, cores)) as fresh,
    ):
        for each, batch in zip(planned, stored, strict=True):
            batches.append(batch or store.put(each.name, next(fresh)))
            turns_left -= batches[-1]["turns"]
            if batches[-1]["games"] < each.games or turns_left < 0:
                break
            progress.done = each.number * BATCH_GAMES + each.games
            progress.label = f"{game.id}: {progress.done:,} of {games:,} games played"
            if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                log.info("%s", progress.label)
                reported = time.monotonic()
    return batches


def is_stored(effort: Effort, store: Store) -> bool:
    """Checks only the first batch, so an interrupted sample counts as stored."""
    return store.get(Batch(0, min(BATCH_GAMES, effort.games)).name) is not None


def summary(batches: Sequence[Record]) -> Record:
    """The batches' totals, as fields of `Odds`."""

    def total(count: str) -> int:
        return sum(batch[count] for batch in batches)

    def share(count: int) -> float:
        return round(count / games, PLACES)

    games = total("games")
    wins = [sum(seat) for seat in zip(*(batch["wins"] for batch in batches), strict=True)]
    ended: Counter[int] = Counter()
    for batch in batches:
        ended.update(dict(batch["lengths"]))
    counts = [ended[turns] for turns in range(1, max(ended, default=0) + 1)]
    median, p90 = (quantile(counts, part * games) or TURN_CAP for part in (0.5, 0.9))
    return {
        "games": games,
        "win": [share(count) for count in wins],
        "margin": round(max(margin(count, games) for count in wins), PLACES),
        "draw": share(total("draws")),
        "unfinished": share(games - ended.total()),
        "turns": share(total("turns")),
        "rolls": share(total("rolls")),
        "median": median,
        "p90": p90,
        "lengths": [share(count) for count in counts],
        "skill": share(total("matches_won")) if total("matches") else None,
    }


def margin(wins: int, games: int) -> float:
    """The distance to the further end of the 95% Wilson interval, which holds near 0 and 1."""
    seen, padding = wins / games, _Z_95**2
    centre = (wins + padding / 2) / (games + padding)
    reach = _Z_95 * sqrt(games * seen * (1 - seen) + padding / 4) / (games + padding)
    return abs(centre - seen) + reach


def _played(game: Game[Any], batches: list[Batch], cores: int) -> Generator[Record, None, None]:
    """Plays the batches in order. Starts workers if the first one is slow."""
    log.info("%s: simulating %s games", game.id, f"{sum(each.games for each in batches):,}")
    with Workers(min(cores, len(batches) - 1), __name__) as workers:
        workers.share(game)
        began = time.monotonic()
        for start in range(0, len(batches), _QUEUED):
            queued = batches[start : start + _QUEUED]
            for n, job in enumerate([workers.submit(Job(batch_record, b)) for b in queued], start):
                yield workers.result(job)
                if not n and (time.monotonic() - began) * len(batches) > SECONDS_WORTH_SHARING:
                    workers.start()
