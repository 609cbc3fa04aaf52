"""Long work says how far it has got. That costs next to nothing unless someone is watching."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol, TypeVar

T = TypeVar("T")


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


def tracked(items: Collection[T], label: str) -> Iterator[T]:
    with task(label, len(items)) as running:
        for item in items:
            yield item
            running.done += 1
