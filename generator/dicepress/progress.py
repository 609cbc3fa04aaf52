"""Long work says how far it has got. That costs next to nothing unless someone is watching."""

import logging
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol, TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 2.0


@dataclass(eq=False, slots=True)
class Task:
    label: str
    total: int | None = None  # None: unknown
    done: int = 0


class Watcher(Protocol):
    def began(self, task: Task) -> None: ...
    def ended(self, task: Task) -> None: ...


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def task(label: str, total: int | None = None) -> Iterator[Task]:
    """Tasks may be nested. Print no results inside one: a bar may be showing."""
    running, watching = Task(label, total), watcher.get()
    if watching:
        watching.began(running)
    try:
        yield running
    finally:
        if watching:
            watching.ended(running)


@contextmanager
def counting(subject: str, total: int, what: str) -> Iterator[Callable[[int], None]]:
    """A task whose count is also logged now and then, for where no bar can show."""
    reported = time.monotonic()

    def report(done: int) -> None:
        nonlocal reported
        running.done, running.label = done, f"{subject}: {done:,} of {total:,} {what}"
        if time.monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
            log.info("%s", running.label)
            reported = time.monotonic()

    with task(f"{subject}: 0 of {total:,} {what}", total) as running:
        yield report


def tracked(items: Collection[T], label: str) -> Iterator[T]:
    with task(label, len(items)) as running:
        for item in items:
            yield item
            running.done += 1
