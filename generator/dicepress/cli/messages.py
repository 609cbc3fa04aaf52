"""Shows the package's progress and warnings on stderr."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import click

_shown: set[str] = set()


class _Messages(logging.Handler):
    """Shows each warning once, though two editions of a page may both raise it."""

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        if record.levelno < logging.WARNING:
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
    logger, handler = logging.getLogger("dicepress"), _Messages()
    level = logger.level
    forget_warnings()
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
