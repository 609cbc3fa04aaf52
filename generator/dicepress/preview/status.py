"""What the preview has to show: the last good PDFs, and how the latest build went."""

import logging
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

from dicepress.errors import InputError, faults_in
from dicepress.kit.manifest import records_in
from dicepress.kit.watch import Outcome
from dicepress.preview.pages import Pdf

_FIRST = ("rulebook.pdf", "kit.pdf", "one-sheet.pdf", "components.pdf")


class Shown(NamedTuple):
    pdf: Pdf
    before: Pdf | None = None  # as it was before the last edit, if that changed it

    @property
    def version(self) -> str:
        return "-".join(pdf.digest[:24] for pdf in self if pdf)

    def listing(self) -> list[dict[str, Any]]:
        old = {page.name for page in (self.before or self.pdf).pages}
        return [page._asdict() | {"changed": page.name not in old} for page in self.pdf.pages]


class Status:
    """The build's thread writes it, and the server's threads read it.

    The PDFs are held in memory, so no request ever opens a file.
    """

    def __init__(self, project: Path, out: Path) -> None:
        self.out, self._project, self._lock = out.resolve(), project.resolve(), Lock()
        # Replaced, and never changed in place. It starts with what the last build left.
        self.files: Mapping[str, Shown] = {n: Shown(pdf) for n, pdf in self._saved().items()}
        self._before: Mapping[str, Shown] = {}
        self._building, self._step = True, ""
        self._error: dict[str, str] | None = None
        self._warnings: list[str] = []
        self._coming: dict[str, None] = {}  # the warnings of the build that is running

    def began(self) -> None:
        with self._lock:
            self._building, self._step, self._coming, self._before = True, "", {}, self.files

    def saved_early(self, name: str, pdf: bytes) -> None:
        with self._lock:
            self._show({n: shown.pdf for n, shown in self.files.items()} | {name: Pdf(pdf)})

    def ended(self, outcome: Outcome) -> None:
        with self._lock:
            if isinstance(outcome, InputError):
                problem = "\n".join([outcome.problem, *map(str, faults_in(outcome)[1:])])
                self._error = {"place": str(outcome.place or ""), "problem": problem}
            else:
                self._error = None
                self._show(self._saved({file.path.resolve() for file in outcome}))
            self._building, self._warnings, self._before = False, list(self._coming), {}

    def summary(self) -> dict[str, Any]:
        with self._lock:
            return {
                "project": self._project.name,
                "building": self._building,
                "step": self._step if self._building else "",
                "error": self._error,
                "warnings": self._warnings,
                "files": [
                    {"name": name, "version": shown.version, "changed": bool(shown.before)}
                    for name, shown in sorted(self.files.items(), key=lambda f: _rank(f[0]))
                ],
            }

    @contextmanager
    def noting_messages(self) -> Iterator[None]:
        note = self._note

        class Messages(logging.Handler):
            def emit(self, record: logging.LogRecord) -> None:
                note(record)

        logger, handler = logging.getLogger("dicepress"), Messages()
        logger.addHandler(handler)
        try:
            yield
        finally:
            logger.removeHandler(handler)

    def _note(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            self._coming[record.getMessage()] = None
        elif not hasattr(record, "lasting"):
            self._step = record.getMessage()

    def _show(self, pdfs: Mapping[str, Pdf]) -> None:
        """A build that changes nothing leaves the marks of the one before."""
        was = {name: shown.pdf for name, shown in self._before.items()}
        changed = {n for n, pdf in pdfs.items() if n in was and was[n].digest != pdf.digest}
        if not changed and pdfs.keys() == was.keys():
            self.files = self._before
        else:
            self.files = {
                name: Shown(pdf, was[name]) if name in changed else Shown(was.get(name, pdf))
                for name, pdf in pdfs.items()
            }

    def _saved(self, among: Collection[Path] | None = None) -> dict[str, Pdf]:
        """The manifest's PDFs that lie in the output folder, and are still as they were built."""
        found = {}
        for record in records_in(self.out):
            with suppress(OSError, RuntimeError, ValueError):  # a loop of links, or a bad name
                path = (self.out / record["path"]).resolve()
                wanted = among is None or path in among
                if wanted and path.is_relative_to(self.out) and path.is_file():
                    pdf = Pdf(path.read_bytes())
                    if pdf.digest == record["sha256"]:
                        found[record["path"]] = pdf
        return found


def _rank(name: str) -> tuple[int, bool, str]:
    return _FIRST.index(name) if name in _FIRST else len(_FIRST), "/" in name, name
