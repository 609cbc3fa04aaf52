"""Books for tests, and what a reader finds on their pages."""

from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

import pypdfium2
import pypdfium2.raw as pdfium
from pypdf import PdfReader

from dicepress.book.print_guide import KitPages, PartPages
from dicepress.book.reference_cards import reference_cards
from dicepress.book.rulebook import Rulebook, rulebook
from dicepress.odds.figures import odds_for_build
from dicepress.pieces.parts import make_parts
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT
from dicepress.press.imposition import impose
from dicepress.print_options import PrintOptions
from support.projects import project_with

RULES = "content/djibouti/rules.md"


def book_of(loader, *ids, paper="a4", measured=True, **how) -> Rulebook:
    games = [entry for entry in loader.project.games.values() if entry.id in ids or not ids]
    odds = {entry.id: odds_for_build(entry) for entry in games} if measured else {}
    return rulebook(loader, games, PrintOptions(paper, ink=loader.ink), seed=1, odds=odds, **how)


def chapter_from(folder, markdown, files=None, **how) -> bytes:
    """A handout of one chapter with this text and nothing after it."""
    project = project_with(
        folder, {RULES: markdown, "content/book/handout.md": "", **(files or {})}
    )
    return book_of(ArtLoader(project), "djibouti", handout=True, measured=False, **how).pdf


def kit_pages(loader, games, options, only=None) -> KitPages:
    """The games' sheets, numbered on from page 11."""
    aids = {entry.id: reference_cards(loader, entry) for entry in games}
    parts, page = [], 11
    for part in make_parts(loader, games, aids=aids, only=only):
        sheets = impose(part.pieces, part.title, loader, options, part.note)
        parts.append(PartPages(part, list(enumerate(sheets, page))))
        page += len(sheets)
    return KitPages({entry.id: [n] for n, entry in enumerate(games, 2)}, parts)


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
