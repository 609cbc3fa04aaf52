"""What a built PDF says and shows."""

import ctypes
from functools import lru_cache
from io import BytesIO

import numpy as np
import pypdfium2
from PIL import Image

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing
from dicepress.press.pdf_writer import pdf_of
from dicepress.press.piece import Sheet
from dicepress.print_options import PrintOptions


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
