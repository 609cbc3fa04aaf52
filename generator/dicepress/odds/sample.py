"""A simulated sample: its batches, stored or played on any number of cores, and their totals."""

import logging
import time
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import asdict
from math import inf, sqrt
from typing import Any, Literal, NamedTuple, TypeAlias

from dicepress.odds.compute import PLACES, quantile, score_figures
from dicepress.odds.fingerprint import search_fingerprint
from dicepress.odds.store import Record, Store
from dicepress.play.dice import TURN_CAP
from dicepress.play.simulation import simulate_batch
from dicepress.progress import counting
from dicepress.protocol import Game
from dicepress.workers import Job, Workers

log = logging.getLogger(__name__)

PlayerName: TypeAlias = Literal["sensible", "search"]

BATCH_GAMES = 100
FULL_SAMPLE = 40_000  # games, for a margin under 0.5% whatever the chances
FULL_TOTAL = f"first-{FULL_SAMPLE}"  # the record that stands for all of their batches
SECONDS_WORTH_SHARING = 2.0  # less work than this does not repay starting more processes
_QUEUED = 200  # batches at a time, since choosing a job reads the whole queue
Z_95 = 1.959964
_OF_SCORES = ("scores", "score_sums")  # left out of the records of a game with none


class Effort(NamedTuple):
    """How much to simulate. `cores` changes only the speed."""

    games: int
    cores: int = 1
    turns: float = inf  # stop after the batch that takes the total of turns past this
    player: PlayerName = "sensible"


class Batch(NamedTuple):
    """A batch to be played."""

    number: int
    games: int
    skill: bool = True
    player: PlayerName = "sensible"

    @property
    def name(self) -> str:
        name = f"batch-{self.number}-of-{self.games}{'' if self.skill else '-no-skill'}"
        return f"{name}-search-{search_fingerprint()}" if self.player == "search" else name


def batch_record(
    game: Game[Any], number: int, games: int, skill: bool = True, player: PlayerName = "sensible"
) -> Record:
    choose = None
    if player == "search":
        from dicepress.play.search_player import search_player

        choose = search_player(game)
    record = asdict(simulate_batch(game, number, games, skill, choose))
    return {key: each for key, each in record.items() if record["scores"] or key not in _OF_SCORES}


def batches_for(games: int, played: int = 0, player: PlayerName = "sensible") -> list[Batch]:
    """The batches that take a sample from `played`, a whole number of them, up to `games`."""
    starts = range(played, games, BATCH_GAMES)
    return [
        Batch(start // BATCH_GAMES, min(BATCH_GAMES, games - start), True, player)
        for start in starts
    ]


def sample(game: Game[Any], effort: Effort, store: Store) -> list[Record]:
    """Stores each batch as it finishes. Stops after a batch that gave up on endless games."""
    games, cores, turns_left, player = effort
    full = store.shipped.get(FULL_TOTAL) if games >= FULL_SAMPLE and player == "sensible" else None
    batches = [full] if full else []
    planned = batches_for(games, FULL_SAMPLE if full else 0, player)
    stored = [store.get(each.name) for each in planned]
    missing = [each for each, batch in zip(planned, stored, strict=True) if batch is None]
    with (
        counting(game.id, games, "games played") as report,
        closing(_played(game, missing, cores)) as fresh,
    ):
        for each, batch in zip(planned, stored, strict=True):
            batches.append(batch or store.put(each.name, next(fresh)))
            turns_left -= batches[-1]["turns"]
            if batches[-1]["games"] < each.games or turns_left < 0:
                break
            report(each.number * BATCH_GAMES + each.games)
    return batches


def is_stored(effort: Effort, store: Store) -> bool:
    """Checks only the first batch, so an interrupted sample counts as stored."""
    first = Batch(0, min(BATCH_GAMES, effort.games))
    shipped = FULL_TOTAL in store.shipped and effort.games >= FULL_SAMPLE
    return shipped or store.get(first.name) is not None


def total_of(batches: Sequence[Record]) -> Record:
    """The batches as one."""

    def summed(key: str) -> list[float]:
        rows = [batch[key] for batch in batches if key in batch]
        return [sum(seat) for seat in zip(*rows, strict=True)]

    def counted(key: str) -> list[tuple[float, int]]:
        counter: Counter[float] = Counter()
        for batch in batches:
            counter.update(dict(batch.get(key, ())))
        return sorted(counter.items())

    counts = ("games", "draws", "turns", "rolls", "matches", "matches_won")
    total: Record = {count: sum(batch[count] for batch in batches) for count in counts}
    total |= {"wins": summed("wins"), "lengths": counted("lengths")}
    if scores := counted("scores"):
        total |= {"scores": scores, "score_sums": summed("score_sums")}
    return total


def summary(batches: Sequence[Record]) -> Record:
    """The batches' totals, as fields of `Odds`."""
    total = total_of(batches)
    games, ended = total["games"], Counter(dict(total["lengths"]))

    def share(count: int, of: int = games) -> float:
        return round(count / of, PLACES)

    counts = [ended[turns] for turns in range(1, max(ended, default=0) + 1)]
    median, p90 = (quantile(counts, part * games) or TURN_CAP for part in (0.5, 0.9))
    return {
        "games": games,
        "win": [share(count) for count in total["wins"]],
        "margin": round(max(margin(count, games) for count in total["wins"]), PLACES),
        "draw": share(total["draws"]),
        "unfinished": share(games - ended.total()),
        "turns": share(total["turns"]),
        "rolls": share(total["rolls"]),
        "median": median,
        "p90": p90,
        "lengths": [share(count) for count in counts],
        "skill": share(total["matches_won"], total["matches"]) if total["matches"] else None,
        "score": _score(total["scores"], total["score_sums"]) if "scores" in total else None,
    }


def _score(counts: Sequence[tuple[float, int]], sums: Sequence[float]) -> Record:
    games = sum(count for _, count in counts)
    means = [each / games for each in sums]
    variance = sum(count * (score - means[0]) ** 2 for score, count in counts) / max(1, games - 1)
    figures = score_figures(means, ((score, count / games) for score, count in counts))
    return figures | {"margin": round(Z_95 * sqrt(variance / games), PLACES)}


def margin(wins: int, games: int) -> float:
    """The distance to the further end of the 95% Wilson interval, which holds near 0 and 1."""
    seen, padding = wins / games, Z_95**2
    centre = (wins + padding / 2) / (games + padding)
    reach = Z_95 * sqrt(games * seen * (1 - seen) + padding / 4) / (games + padding)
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
