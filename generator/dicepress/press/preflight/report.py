"""Every check, run on every PDF that the manifest lists."""

import logging
from collections.abc import Iterator
from contextlib import closing
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import pypdfium2
from pypdf import PdfReader
from pypdf.errors import PyPdfError

from dicepress.press.preflight.claims import Claim, read_claims
from dicepress.press.preflight.contents import Scanner
from dicepress.press.preflight.pages import detail_faults, ink_faults, size_faults
from dicepress.press.preflight.placing import placing_faults
from dicepress.progress import Task, task
from dicepress.storage.ownership import has_digest

# pypdf may raise almost any error on a damaged file.
PARSE_ERRORS = (
    *(pypdfium2.PdfiumError, PyPdfError, NotImplementedError, RecursionError),
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError),
)


class Fault(NamedTuple):
    file: str
    page: int | None
    problem: str


class Report(NamedTuple):
    files: int
    pages: int
    faults: tuple[Fault, ...]


def preflight(out: Path) -> Report:
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # damage is reported as a fault instead
    claims, stale = read_claims(out)
    pages = sum(claim.pages for claim in claims)
    with task("Checking", pages) as progress:
        faults = [fault for claim in claims for fault in _file_faults(out, claim, progress)]
    faults += [
        Fault(path, None, f"stale, since {why}. Build it again, or delete it")
        for path, digest, why in stale
        if has_digest(out / path, digest)
    ]
    return Report(len(claims), pages, tuple(faults))


def _file_faults(out: Path, claim: Claim, progress: Task) -> Iterator[Fault]:
    if not (out / claim.path).is_file():
        yield Fault(claim.path, None, "missing, though the manifest lists it")
        return
    data = (out / claim.path).read_bytes()
    if sha256(data).hexdigest() != claim.sha256:
        yield Fault(claim.path, None, "changed since the build")
    try:
        yield from _page_faults(data, claim, progress)
    except PARSE_ERRORS:
        yield Fault(claim.path, None, "damaged: it cannot be read as a PDF")


def _page_faults(data: bytes, claim: Claim, progress: Task) -> Iterator[Fault]:
    with closing(pypdfium2.PdfDocument(data)) as document:
        count = len(document)
        if count != claim.pages:
            yield Fault(claim.path, None, f"has {count} pages, but the manifest says {claim.pages}")
        for side in claim.sides:
            if not 1 <= side.page <= count:
                problem = f"{side} is not where the manifest puts it: there is no such page"
                yield Fault(claim.path, side.page, problem)
        scanner = Scanner()
        for number, parsed in enumerate(PdfReader(BytesIO(data)).pages, 1):
            progress.label, progress.done = f"Checking {claim.path}", progress.done + 1
            contents = scanner.page(parsed)
            with closing(document[number - 1]) as page:
                problems = [*size_faults(page, claim), *ink_faults(page, number, claim)]
            problems += [*detail_faults(contents), *placing_faults(contents, number, claim)]
            yield from (Fault(claim.path, number, problem) for problem in problems)
