"""Plays batches of games in other processes."""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import suppress
from threading import Thread
from typing import Any

from dicepress.odds.compute import batch_record
from dicepress.odds.store import Record
from dicepress.protocol import Game


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def shared_batches(
    game: Game[Any], orders: Sequence[tuple[int, int]], cores: int
) -> Iterator[Record]:
    """In order. If workers cannot start, or one dies, this process plays the rest."""
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    jobs = [(type(game), game.settings, game.players, *order) for order in orders]
    done = 0
    with suppress(BrokenExecutor, OSError, NotImplementedError):
        most = min(cores, 61)  # all that Windows allows
        pool = ProcessPoolExecutor(most, get_context("spawn"), _follow_the_parent)
        try:
            for batch in pool.map(_work, jobs):
                done += 1
                yield batch
        finally:
            pool.shutdown(cancel_futures=True)
    yield from map(_work, jobs[done:])


def _work(job: tuple[type[Game[Any]], dict[str, Any], int, int, int]) -> Record:
    engine, settings, players, number, games = job
    return batch_record(engine(settings, players), number, games)


def _follow_the_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and does not outlive one that is killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
