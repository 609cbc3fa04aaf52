"""Plain pieces for testing sheets, and the lines that a built page holds."""

import ctypes
from functools import cache

import pypdfium2
from pypdfium2 import raw

from dicepress.decks.printing import loader_for
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing, Path, Text, trace
from dicepress.press.imposition import impose
from dicepress.press.pdf_writer import Section, page_of, pdf_of, write_pdf
from dicepress.press.piece import Piece, Sheet
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import Box, Matrix, Point, disc, rectangle, scale
from support.projects import default_project

POKER = 63.5, 88.9
FRONT, BACK = "#ff8080", "#8080ff"


@cache
def loader_in(ink: str = "colour") -> ArtLoader:
    return loader_for(default_project(), ink)


def face(width: float, height: float, colour: str, label: str = "") -> Drawing:
    """A ground that spills far enough for any bleed, and a label in the lower left corner."""
    ground = Path(trace(rectangle(width + 30, height + 30, (-15, -15))), colour)
    return Drawing(width, height, (ground, Text(label, (3, 3), "label", 8)))


def cards(count, size=POKER, backs=False, grid=True, name="card") -> list[Piece]:
    return [
        Piece(
            f"{name}-{n}",
            name.title(),
            rectangle(*size),
            face(*size, FRONT, f"F{n}x"),
            face(*size, BACK, f"B{n}x") if backs else None,
            grid=grid,
        )
        for n in range(count)
    ]


def counters(count, across=25.4, backs=False, name="counter") -> list[Piece]:
    outline = disc(across, (across / 2, across / 2))
    front, back = face(across, across, FRONT), face(across, across, BACK) if backs else None
    return [Piece(f"{name}-{n}", "Counter", outline, front, back, grid=True) for n in range(count)]


def printed(pieces, note="", **printing) -> tuple[list[Sheet], bytes]:
    options = PrintOptions(**printing)
    loader = loader_in(options.ink)
    sheets = impose(pieces, "Test part", loader, options, note)
    return sheets, pdf_of(sheets, loader, "Test part", options)


def blank_pages(sheets) -> list[int]:
    return [page for page, sheet in enumerate(sheets, 1) if sheet.blank]


def where(pdf: bytes, page: int, word: str) -> Box:
    """The box round a word, in millimetres."""
    text = pypdfium2.PdfDocument(pdf)[page - 1].get_textpage()
    first, count = text.search(word, match_case=True).get_next()
    lefts, bottoms, rights, tops = zip(
        *map(text.get_charbox, range(first, first + count)), strict=True
    )
    return Box(*(edge * PT for edge in (min(lefts), min(bottoms), max(rights), max(tops))))


def strokes(pdf: bytes, page: int, width: float) -> list[tuple[Point, Point]]:
    """The straight lines of one width that are drawn on a page or in its forms, in millimetres."""
    found = []
    document = pypdfium2.PdfDocument(pdf)
    leaf = document[page - 1]
    for path in leaf.get_objects([raw.FPDF_PAGEOBJ_PATH]):
        drawn, x, y = ctypes.c_float(), ctypes.c_float(), ctypes.c_float()
        raw.FPDFPageObj_GetStrokeWidth(path, drawn)
        if abs(drawn.value - width) > 1e-4:
            continue
        matrix = _to_page(path)
        last = (0.0, 0.0)
        for n in range(raw.FPDFPath_CountSegments(path)):
            segment = raw.FPDFPath_GetPathSegment(path, n)
            raw.FPDFPathSegment_GetPoint(segment, x, y)
            point = matrix.point((x.value, y.value))
            if raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
                found.append((last, point))
            last = point
    return found


def _to_page(thing) -> Matrix:
    outer = scale(PT) if thing.container is None else _to_page(thing.container)
    return Matrix(*thing.get_matrix().get()).then(outer)


def tagged_pdf(sheets, loader) -> bytes:
    pages = Section([page_of(sheet, loader) for sheet in sheets])
    return write_pdf([pages], loader.fonts, "Sheets", "en", accessible=True)
