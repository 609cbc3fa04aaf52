"""The one error that users see, and the words that help them out of it."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches

PLUGIN_MODULES = "dicepress.project.plugins.file_"  # how every plugin's module name starts


class InputError(Exception):
    """Bad input. `place` is a file, `file:line` or an option; `problem` gives cause and cure."""

    def __init__(self, problem: str, place: str | None = None) -> None:
        super().__init__(problem, place)
        self.problem = problem
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}" if self.place else self.problem


def unknown(kind: str, name: str, known: Iterable[str], place: str | None = None) -> InputError:
    """The error for a misspelt name: it offers the nearest one, and lists them all."""
    names = list(known)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
    choices = f" Choose from: {', '.join(names)}." if names else ""
    return InputError(f'there is no {kind} called "{name}".{hint}{choices}', place)


def one_of(choices: Iterable[object]) -> str:
    """Like "2, 3 or 4"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def command_line(words: Sequence[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """Double quotes suit every system's shell, but a POSIX one still reads some signs in them."""
    if re.fullmatch(r"[\w.,+=/:-]+", word):
        return word
    return shlex.quote(word) if os.name == "posix" and re.search(r'[$`"\\!]', word) else f'"{word}"'


def plugin_fault(error: BaseException) -> InputError | None:
    """An exception as a message with file and line, if it came from a plugin's own code."""
    place = None
    trace = error.__traceback__
    while trace:
        if trace.tb_frame.f_globals.get("__name__", "").startswith(PLUGIN_MODULES):
            place = f"{trace.tb_frame.f_code.co_filename}:{trace.tb_lineno}"
        trace = trace.tb_next
    if place is None:
        return None
    return InputError(f"the plugin failed here with {type(error).__name__}: {error}", place)


@contextmanager
def faults_explained() -> Iterator[None]:
    """Round a whole job: what a plugin or the system raises becomes an InputError."""
    try:
        yield
    except (InputError, BrokenPipeError):
        raise
    except Exception as error:
        if fault := plugin_fault(error):
            raise fault from error
        if isinstance(error, OSError):
            raise InputError(error.strerror or str(error), error.filename) from error
        raise
