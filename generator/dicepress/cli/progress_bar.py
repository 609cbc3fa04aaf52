"""A progress bar on stderr, for work that has gone on for a second."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, RLock, Thread
from typing import TYPE_CHECKING

from dicepress.progress import Task, watcher

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY, _TICK = 0.8, 0.1  # seconds; loading rich makes up the rest of the one


class ProgressBar:
    """One line, for the innermost task. It is wiped when the outermost ends."""

    def __init__(self) -> None:
        self._tasks: list[Task] = []
        self._since = 0.0
        self._shown: Progress | None = None
        self._lock, self._closed = RLock(), Event()

    def began(self, task: Task) -> None:
        with self._lock:
            self._since = self._since if self._tasks else time.monotonic()
            self._tasks.append(task)

    def ended(self, task: Task) -> None:
        with self._lock:
            if task in self._tasks:
                del self._tasks[self._tasks.index(task) :]
            if not self._tasks:
                self._wipe()

    def relabel(self, message: str) -> bool:
        """False if no task is running."""
        with self._lock:
            for task in self._tasks[-1:]:
                task.label = message
            return bool(self._tasks)

    @contextmanager
    def wiped(self) -> Iterator[None]:
        """For printing a line. The bar comes back under it."""
        with self._lock:
            self._wipe()
            yield

    @contextmanager
    def watching(self) -> Iterator[None]:
        token = watcher.set(self)
        Thread(target=self._run, daemon=True).start()
        try:
            yield
        finally:
            watcher.reset(token)
            self._closed.set()
            with self.wiped():
                self._tasks.clear()

    def _wipe(self) -> None:
        if self._shown:
            self._shown.stop()
            self._shown = None

    def _run(self) -> None:
        while not self._closed.wait(_TICK):
            if self._tasks and time.monotonic() - self._since > _DELAY:
                progress = self._shown or _progress()  # outside the lock, since it may import
                with self._lock:
                    if self._tasks and not self._closed.is_set():
                        self._draw(progress)

    def _draw(self, progress: "Progress") -> None:
        task, seconds = self._tasks[-1], int(time.monotonic() - self._since)
        row = progress.tasks[0]
        row.description, row.total, row.completed = task.label, task.total, task.done
        row.fields["time"] = f"{seconds // 60}:{seconds % 60:02}"
        self._shown = progress
        progress.start()
        progress.refresh()


def _progress() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    class Steady(Console):
        def show_cursor(self, show: bool = True) -> bool:
            return False  # a hidden cursor would stay hidden if the command were killed

    progress = Progress(
        BarColumn(24),
        TaskProgressColumn(),
        TextColumn("{task.fields[time]}  {task.description}", markup=False),
        console=Steady(file=sys.stderr),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    progress.add_task("", time="")
    return progress
