"""Finds each candidate's odds on every core, and spends most games on the close contenders.

What is played depends only on the results, so the figures are the same on any number of cores and
whatever the cache holds.
"""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from dicepress.errors import InputError
from dicepress.odds.figures import DEFAULT_GAMES, as_odds
from dicepress.odds.sample import (
    BATCH_GAMES,
    FULL_SAMPLE,
    PlayerName,
    batches_for,
    total_of,
)
from dicepress.odds.store import Record
from dicepress.progress import counting, watcher
from dicepress.protocol import Game
from dicepress.tuning.candidates import Measured, Search, measured
from dicepress.tuning.jobs import first_look, played
from dicepress.tuning.ranking import Aim, is_playable
from dicepress.workers import Job, Workers

LEAST_BUDGET = 20_000  # games for a whole search, unless the user says how many
SEARCH_GAMES = 400  # the mean for the search player, whose games are slow
_FIRST_LOOK = 400  # the most that every candidate is given; only these measure skill
_FIELD = 4  # candidates that play in one round, or more in a large search
_FINAL = 0.25  # the last of the budget goes to the two that lead
_JOBS_FOR_ONE = 16  # in a round, however many games it plays
_BYTES_A_SOLVE = 1 << 30  # twice what the largest takes


@dataclass(slots=True)
class Findings:
    """It is whole at every moment, so a search that is stopped still has it."""

    candidates: list[Measured] = field(default_factory=list)
    today: Measured | None = None  # also when it is not a candidate
    failed: list[tuple[str, InputError]] = field(default_factory=list)  # each with its settings
    stopped: bool = False


@dataclass(eq=False, slots=True)
class _Trial:
    game: Game[Any]
    exact: Record = field(default_factory=dict)
    total: Record | None = None  # of its batches
    result: Measured | None = None
    error: InputError | None = None

    @property
    def games(self) -> int:
        return int(self.total["games"]) if self.total else 0

    def add(self, search: Search, batches: Sequence[Record]) -> None:
        total = total_of([*filter(None, [self.total]), *batches]) if batches else self.total
        odds = as_odds(self.game, self.exact, [total] if total else (), search.player)
        self.total = total
        self.result = measured(search.entry, odds, total["matches"] if total else 0)


def measure(search: Search, aim: Aim, games: int | None, cores: int) -> Findings:
    """`games` is the mean for each candidate that must be simulated. Ctrl-C ends it early."""
    trials = [_Trial(game) for game in search.games]
    alike = (trial for trial in trials if trial.game.settings == search.entry.settings)
    today = next(alike, _Trial(search.today))
    everyone = trials if today in trials else [*trials, today]
    stopped = False
    try:
        with Workers(cores, first_look.__module__, most=_affordable(cores)) as workers:
            workers.share(None)
            if len(everyone) > 1:
                workers.start()
            _look_at(everyone, search, workers, games)
            if runners := [trial for trial in trials if trial.result]:
                _race(runners, today, search, aim, workers, games)
    except KeyboardInterrupt:
        stopped = True
    found = [trial.result for trial in trials if trial.result]
    failed = [(search.label(t.game.settings), t.error) for t in trials if t.error]
    if not found and not stopped:
        raise failed[0][1]
    return Findings(found, today.result, failed, stopped)


def _look_at(trials: Sequence[_Trial], search: Search, workers: Workers, games: int | None) -> None:
    """Solves each one, or plays its first games."""
    first = _first_games(_mean_games(search, games))
    jobs = [workers.submit(Job(first_look, (t.game, first, search.player, games))) for t in trials]
    try:
        with counting(search.entry.id, len(jobs), "candidates measured") as report, _quietly():
            for job in jobs:
                workers.result(job)
                report(sum(each.done for each in jobs))
    finally:
        for trial, job in zip(trials, jobs, strict=True):
            if isinstance(job.value, InputError):
                trial.error = job.value
            elif job.value:
                trial.exact, batches = job.value
                trial.add(search, batches)


def _race(
    trials: Sequence[_Trial],
    today: _Trial,
    search: Search,
    aim: Aim,
    workers: Workers,
    games: int | None,
) -> None:
    """Plays rounds until the best stands clear, or the games are spent."""
    simulated = [trial for trial in dict.fromkeys([*trials, today]) if trial.total]
    mean, topped_up = _mean_games(search, games), not games and search.player == "sensible"
    budget, most = max(mean * len(simulated), LEAST_BUDGET * topped_up), max(FULL_SAMPLE, mean)
    spent = sum(min(trial.games, _first_games(mean)) for trial in simulated)  # the shipped are free
    # All are compared with today's. To show which settings matter, outsiders need games too.
    least = {t: mean if t is today else mean // 2 if search.alone else 0 for t in simulated}

    def can_play(trial: _Trial) -> bool:
        return 0 < trial.games < most and bool(trial.result and is_playable(trial.result))

    def next_round() -> list[tuple[_Trial, int]]:
        if behind := [t for t in simulated if can_play(t) and t.games + BATCH_GAMES <= least[t]]:
            return [(trial, least[trial] - trial.games) for trial in behind]
        final = budget - spent <= _FINAL * budget
        field = [t for t in _contenders(trials, aim, final) if can_play(t)]
        size = 2 if final else max(_FIELD, len(simulated) // 4)
        return [(t, min(most - t.games, max(2 * BATCH_GAMES, t.games // 4))) for t in field[:size]]

    with counting(search.entry.id, budget, "games played") as report, _quietly():
        while budget - spent >= BATCH_GAMES and (playing := next_round()):
            rounds, planned = [], spent
            for trial, more in playing:
                more = min(more, budget - planned) // BATCH_GAMES * BATCH_GAMES
                rounds.append((trial, _submitted(trial, more, search.player, workers)))
                planned += more
            for trial, jobs in rounds:
                for job in jobs:
                    trial.add(search, workers.result(job))
                    report(spent := spent + BATCH_GAMES * len(job.args[1]))
            if not any(jobs for _, jobs in rounds):
                break


def _mean_games(search: Search, asked: int | None) -> int:
    return asked or (SEARCH_GAMES if search.player == "search" else DEFAULT_GAMES)


def _first_games(mean: int) -> int:
    """A fifth of the mean, in whole batches."""
    return min(mean, _FIRST_LOOK, max(1, mean // (5 * BATCH_GAMES)) * BATCH_GAMES)


def _contenders(trials: Sequence[_Trial], aim: Aim, final: bool) -> list[_Trial]:
    """The leader, and then its rivals. Before the final, one with few games gets the doubt."""
    by_result = {id(trial.result): trial for trial in trials}
    ranked = aim.ranked(trial.result for trial in trials if trial.result)
    doubt = 0 if final else 0.5
    rivals = sorted(aim.rivals(ranked), key=lambda r: r.unfairness[0] - doubt * r.unfairness[1])
    return [by_result[id(each)] for each in (ranked[0], *rivals)] if rivals else []


def _submitted(
    trial: _Trial, games: int, player: PlayerName, workers: Workers
) -> list[Job[list[Record]]]:
    planned = batches_for(trial.games + games, trial.games, player)
    batches = [batch._replace(skill=False) for batch in planned]
    size = len(batches) // _JOBS_FOR_ONE + 1
    parts = (batches[start : start + size] for start in range(0, len(batches), size))
    return [workers.submit(Job(played, (trial.game, part))) for part in parts]


@contextmanager
def _quietly() -> Iterator[None]:
    """Each solve would otherwise show its own progress in place of the search's."""
    loggers = [logging.getLogger(f"dicepress.{name}") for name in ("odds", "play", "workers")]
    levels, token = [logger.level for logger in loggers], watcher.set(None)
    for logger in loggers:
        logger.setLevel(logging.WARNING)
    try:
        yield
    finally:
        watcher.reset(token)
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)


def _affordable(cores: int) -> int:
    with suppress(AttributeError, ValueError, OSError):  # not every system tells
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        return max(1, min(cores, memory // _BYTES_A_SOLVE))
    return cores
