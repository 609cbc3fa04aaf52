"""The one error that users see, and the words that help them out of it."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from typing import Self

PLUGIN_MODULES = "dicepress.project.plugins.file_"  # how every plugin's module name starts
MOST_FAULTS = 200
STOPPED_EARLY = "there may be more faults after this one. Mend these, and build again."
_LINE = re.compile(r"(.*)(?::|, line |, row )(\d+)")
_MORE = f"there are more faults than these {MOST_FAULTS}. Mend them, and build again."


class InputError(Exception):
    """Bad input. `place` is a file, `file:line` or an option; `problem` gives cause and cure."""

    def __init__(self, problem: str, place: str | None = None) -> None:
        super().__init__(problem, place)
        self.problem = problem
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}" if self.place else self.problem


class RunawayTemplateError(InputError):
    """A template is past a limit. No more faults are looked for, since each might take as long."""


class _SeveralError(InputError):
    """Its `problem` and `place` are those of the first fault, and it prints as a line for each."""

    def __init__(self, faults: Sequence[InputError]) -> None:
        super().__init__(faults[0].problem, faults[0].place)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.faults,)


def faults_in(error: InputError) -> Sequence[InputError]:
    return error.faults if isinstance(error, _SeveralError) else (error,)


class Faults:
    """Gathers faults, and raises them as one error at the end of its `with` block."""

    def __init__(self) -> None:
        self.found: dict[str, InputError] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if isinstance(error, InputError) and self.found:
            self._keep(error)
        elif error or not self.found:
            return
        raise self._together() from None

    def add(self, error: InputError) -> None:
        """Raises the error if it is not worth going on."""
        self._keep(error)
        if len(self.found) > MOST_FAULTS or is_runaway(error):
            raise error

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add(error)

    @property
    def first(self) -> InputError:
        """To raise when nothing more can be read. It adds no line to the list."""
        return next(iter(self.found.values()))

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Inside, `gathered_faults` adds to these, so a reader may return despite its faults.

        Nothing that is made inside may be saved or cached unless none was found.
        """
        outer = _gathering.set(self)
        try:
            yield
        finally:
            _gathering.reset(outer)

    def _keep(self, error: InputError) -> None:
        for fault in faults_in(error):
            # A file that is read for two outputs may be offered other names in each.
            self.found.setdefault(re.split(" Did you mean| Choose from", str(fault))[0], fault)

    def _together(self) -> InputError:
        """File by file, each in the order of its lines. Only in Markdown may the first one move."""
        files: dict[str, int] = {}

        def order(fault: InputError) -> tuple[int, int]:
            found = _LINE.fullmatch(str(fault.place))
            file, number = (found[1], int(found[2])) if found else (str(fault.place), 0)
            leads = fault is self.first and not file.endswith(".md")
            return files.setdefault(file, len(files)), 0 if leads else number

        faults = sorted((each for each in self.found.values() if each.problem != _MORE), key=order)
        if len(self.found) > MOST_FAULTS:
            faults[MOST_FAULTS:] = [InputError(_MORE)]
        return _SeveralError(faults) if faults[1:] else faults[0]


_gathering: ContextVar[Faults | None] = ContextVar("gathering", default=None)


@contextmanager
def gathered_faults() -> Iterator[Faults]:
    """The faults that a caller is gathering; or else new ones, which are raised at the end."""
    if outer := _gathering.get():
        yield outer
        return
    with Faults() as faults, faults.gathering():
        yield faults


def is_runaway(error: InputError) -> bool:
    return any(isinstance(fault, RunawayTemplateError) for fault in faults_in(error))


def unknown(kind: str, name: str, known: Iterable[str], place: str | None = None) -> InputError:
    """The error for a misspelt name: it offers the nearest one, and lists them all."""
    names = list(known)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
    choices = f" Choose from: {', '.join(names)}." if names else ""
    return InputError(f'there is no {kind} called "{name}".{hint}{choices}', place)


def one_of(choices: Iterable[object]) -> str:
    """Like "2, 3 or 4"."""
    return _joined(choices, "or")


def all_of(items: Iterable[object]) -> str:
    """Like "2, 3 and 4", for a message. What is printed uses `Words.listing`."""
    return _joined(items, "and")


def _joined(items: Iterable[object], word: str) -> str:
    *others, last = list(map(str, items)) or [""]
    return f"{', '.join(others)} {word} {last}" if others else last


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
