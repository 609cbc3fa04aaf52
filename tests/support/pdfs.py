"""What a built PDF says and shows, and a quick look at any drawing or piece."""

import ctypes
from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from pathlib import Path as FilePath

import numpy as np
import pypdfium2
from PIL import Image

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing, Group, Item, Path, trace
from dicepress.press.pdf_writer import pdf_of
from dicepress.press.piece import Piece, Sheet
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import bounds, shift


def page_texts(pdf: bytes) -> list[str]:
    """Each page's text, with every run of white space as one space."""
    return list(_page_texts(pdf))


@lru_cache(maxsize=32)  # many tests read the same kit
def _page_texts(pdf: bytes) -> tuple[str, ...]:
    pages = pypdfium2.PdfDocument(pdf)
    return tuple(" ".join(page.get_textpage().get_text_range().split()) for page in pages)


def text_of(pdf: bytes) -> str:
    return " ".join(page_texts(pdf))


def letter_origins(pdf: bytes, page: int = 1) -> list[tuple[str, float, float]]:
    """Each printed character but the spaces, with where it starts on its baseline, in mm."""
    text = pypdfium2.PdfDocument(pdf)[page - 1].get_textpage()
    found, x, y = [], ctypes.c_double(), ctypes.c_double()
    for n in range(text.count_chars()):
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(text, n))
        pypdfium2.raw.FPDFText_GetCharOrigin(text, n, x, y)
        if not letter.isspace():
            found.append((letter, x.value * PT, y.value * PT))
    return found


def first_page(pdf: bytes) -> bytes:
    """As a PDF of its own."""
    single, saved = pypdfium2.PdfDocument.new(), BytesIO()
    single.import_pages(_opened(pdf), [0])
    single.save(saved)
    return saved.getvalue()


def page_sizes(pdf: bytes) -> list[tuple[float, float]]:
    """In millimetres, to a tenth."""
    pages = pypdfium2.PdfDocument(pdf)
    sizes = map(pages.get_page_size, range(len(pages)))  # which reads no page's contents
    return [(round(width * PT, 1), round(height * PT, 1)) for width, height in sizes]


def page_image(pdf: bytes, page: int = 1, dpi: float = 72) -> Image.Image:
    """Pages count from 1."""
    return _opened(pdf)[page - 1].render(scale=dpi / 72).to_pil().convert("RGB")


@lru_cache(maxsize=2)  # or each page would load the fonts again
def _opened(pdf: bytes) -> pypdfium2.PdfDocument:
    return pypdfium2.PdfDocument(pdf)


def pixels(pdf: bytes, page: int = 1, dpi: float = 72) -> np.ndarray:
    """Rows from the top, of (red, green, blue) from 0 to 255."""
    return np.asarray(page_image(pdf, page, dpi)).astype(int)


def colour_at(pdf: bytes, x: float, y: float, page: int = 1) -> str:
    """The colour at so many millimetres from the lower left corner."""
    image = page_image(pdf, page, dpi=4 * 25.4)
    return "#{:02x}{:02x}{:02x}".format(*image.getpixel((int(4 * x), int(image.height - 4 * y))))


def ink_used(pdf: bytes) -> float:
    """The pages' summed coverage, where a solid black page is 1."""
    pages = range(1, len(page_sizes(pdf)) + 1)
    return sum(1 - np.mean(page_image(pdf, page, dpi=50)) / 255 for page in pages)


def pdf_of_drawing(drawing: Drawing, loader: ArtLoader) -> bytes:
    """One page of the drawing's own size."""
    return pdf_of([Sheet(drawing, "paper")], loader, "Drawing", PrintOptions())


def look(
    things: Drawing | Piece | Sequence[Drawing | Piece],
    loader: ArtLoader,
    png: str | FilePath,
    dpi: float = 130,
    width: float = 280,
) -> None:
    """Writes drawings, and both sides of pieces, in rows `width` mm long to one PNG."""
    shown = [things] if isinstance(things, Drawing | Piece) else things
    items: list[Item] = []
    x = top = row = right = 0.0
    for drawing in (side for thing in shown for side in _sides(thing)):
        if x and x + drawing.width > width:
            x, top, row = 0, top + row + 4, 0
        items.append(Group((drawing,), shift(x, -top - drawing.height)))
        right, row = max(right, x + drawing.width), max(row, drawing.height)
        x += drawing.width + 4
    page = Drawing(right + 8, top + row + 8, (Group(tuple(items), shift(4, top + row + 4)),))
    page_image(pdf_of_drawing(page, loader), dpi=dpi).save(png)


def contact_sheet(pdf: bytes, png: str | FilePath, dpi: float = 45, columns: int = 4) -> None:
    """Writes every page of a PDF, side by side, to one PNG."""
    pages = [page_image(pdf, page, dpi) for page in range(1, len(page_sizes(pdf)) + 1)]
    width, height = (max(page.size[axis] for page in pages) + 8 for axis in (0, 1))
    rows = -(-len(pages) // columns)
    sheet = Image.new("RGB", (width * min(columns, len(pages)), height * rows), "#888888")
    for n, page in enumerate(pages):
        sheet.paste(page, (n % columns * width + 4, n // columns * height + 4))
    sheet.save(png)


def _sides(thing: Drawing | Piece) -> list[Drawing]:
    if isinstance(thing, Drawing):
        return [thing]
    box = bounds(thing.outline)
    cut = Path(trace(thing.outline, *thing.holes), stroke="#000000", even_odd=True)
    creases = trace(*((fold.start, fold.end) for fold in thing.folds), closed=False)
    lines = (cut, Path(creases, stroke="#000000", dash=(2, 1)))
    sides = [Drawing(box.width, box.height, (Group((thing.front,), clip=cut), *lines))]
    if thing.back:
        turned = Path(trace([(box.width - x, y) for x, y in thing.outline]), stroke="#000000")
        sides.append(Drawing(box.width, box.height, (Group((thing.back,), clip=turned), turned)))
    return sides
