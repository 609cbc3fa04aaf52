"""Books for tests, and what a reader finds on their pages."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from io import BytesIO

import pypdfium2
import pypdfium2.raw as pdfium
from pypdf import PdfReader

from dicepress.book.rulebook import Book, Computed, bind_book, set_chapter, set_front
from dicepress.book.seating import tables_of
from dicepress.book.spreads import facing, outlines_of
from dicepress.examples.worked import worked_examples
from dicepress.odds.figures import odds_for_build
from dicepress.press.drawing import PT
from support.plans import plan_of
from support.projects import project_with

RULES = "content/djibouti/rules.md"

_examples = {}


def examples_of(project, entry):
    """Worked out once for a built-in game's settings, so leave its examples.toml and names be."""
    if not entry.has_engine:
        return ()
    key = entry.id, repr(entry.settings)
    if entry.plugin or key not in _examples:
        _examples[key] = worked_examples(project, entry, 1)
    return _examples[key]


def books_of(plan, loader, measured=True):
    """Sets the chapters, and gives a call that binds them in an edition."""
    computed = {}
    for entry in plan.games:
        found = [odds_for_build(entry, players) for players in tables_of(plan, entry) if measured]
        computed[entry.id] = Computed(examples_of(plan.project, entry), *found)
    odds = {game: each.odds for game, each in computed.items() if each.odds}
    usual = {game: each.usual for game, each in computed.items() if each.usual}
    chapters = {game: set_chapter(plan, loader, game, each) for game, each in computed.items()}

    def again(game, parity):
        return set_chapter(plan, loader, game, computed[game], parity)["full"]

    def bound(edition="full") -> Book:
        own = {game: chapter[edition] for game, chapter in chapters.items()}
        front_for = partial(set_front, plan, loader, edition, odds=odds, usual=usual)
        front = front_for(outlines_of(own))
        if edition == "full" and not plan.handout:
            front, own = facing(front, own, again, front_for)
        return bind_book(plan, loader, edition, front, own)

    return bound


def book_of(project, *ids, edition="full", handout=False, measured=True, loader=None, **asked):
    """Unless it is a `handout`, a whole book of only these games."""
    plan = replace(plan_of(project, *ids, **asked), handout=handout)
    return books_of(plan, loader or plan.art_loader(), measured)(edition)


def chapter_from(folder, markdown, files=None, **how) -> bytes:
    """A handout of one chapter with this text and nothing after it."""
    project = project_with(
        folder, {RULES: markdown, "content/book/handout.md": "", **(files or {})}
    )
    return book_of(project, "djibouti", handout=True, measured=False, **how).pdf


@dataclass(frozen=True)
class Run:
    """Text set in one go. Millimetres from the page's lower left corner."""

    text: str
    size: float
    left: float
    bottom: float
    right: float
    top: float


@lru_cache(maxsize=8)
def runs_by_page(pdf: bytes) -> list[list[Run]]:
    """Each line's pieces, at the size in which they print."""
    pages = []
    for page in pypdfium2.PdfDocument(pdf):
        text, runs, last = page.get_textpage(), [], None
        for index in range(text.count_chars()):
            letter = chr(pdfium.FPDFText_GetUnicode(text, index))
            if letter in "\r\n" or pdfium.FPDFText_IsGenerated(text, index):
                last = None
                continue
            matrix = pdfium.FS_MATRIX()
            pdfium.FPDFText_GetMatrix(text, index, matrix)
            scale = abs(matrix.a * matrix.d - matrix.b * matrix.c) ** 0.5
            size = round(pdfium.FPDFText_GetFontSize(text, index) * scale, 2)
            if size != last:
                runs.append([size, [], []])
            runs[-1][1].append(letter)
            runs[-1][2].append(text.get_charbox(index))
            last = size
        pages.append([_run(*run) for run in runs])
    return pages


def _run(size, letters, boxes) -> Run:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    edges = min(lefts), min(bottoms), max(rights), max(tops)
    return Run("".join(letters).strip(), size, *(edge * PT for edge in edges))


def links_on(pdf: bytes, page: int) -> list[int | str]:
    """Where a page's links lead: a page of the PDF, from 1, or an address."""
    reader = PdfReader(BytesIO(pdf))
    numbers = {each.indirect_reference.idnum: n for n, each in enumerate(reader.pages, 1)}
    links = [link.get_object() for link in reader.pages[page - 1].get("/Annots", [])]
    return [
        link["/A"]["/URI"] if "/A" in link else numbers[link["/Dest"][0].idnum] for link in links
    ]
