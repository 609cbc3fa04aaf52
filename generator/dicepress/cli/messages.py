"""Shows the package's progress and warnings on stderr."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import click

from dicepress.cli.progress_bar import ProgressBar

_shown: set[str] = set()


class _Messages(logging.Handler):
    """Shows each warning once, though two editions of a page may both raise it."""

    def __init__(self, bar: ProgressBar) -> None:
        super().__init__()
        self._bar = bar

    def emit(self, record: logging.LogRecord) -> None:
        message, is_warning = record.getMessage(), record.levelno >= logging.WARNING
        if not (is_warning or hasattr(record, "lasting")) and self._bar.relabel(message):
            return
        with self._bar.wiped():
            if not is_warning:
                click.secho(message, err=True, dim=True)
            elif message not in _shown:
                _shown.add(message)
                click.secho(f"Warning: {message}", err=True, fg="yellow")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def forget_warnings() -> None:
    _shown.clear()


@contextmanager
def shown_on_stderr() -> Iterator[None]:
    """On a terminal, progress is a bar. Anywhere else it is lines."""
    bar, on_terminal = ProgressBar(), sys.stderr is not None and sys.stderr.isatty()
    logger, handler = logging.getLogger("dicepress"), _Messages(bar)
    level = logger.level
    forget_warnings()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        with bar.watching() if on_terminal else nullcontext():
            yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
