"""What a screen reader would say of some sheets, read back from a tagged PDF."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator, Sequence

import pypdfium2
from pypdfium2 import raw

from dicepress.press.art_loader import ArtLoader
from dicepress.press.pdf_writer import Section, page_of, write_pdf
from dicepress.press.piece import Sheet


def tagged_pdf(sheets: Sequence[Sheet], loader: ArtLoader) -> bytes:
    pages = Section([page_of(sheet, loader) for sheet in sheets])
    return write_pdf([pages], loader.fonts, "Sheets", "en", accessible=True)


def spoken(pdf: bytes) -> list[list[tuple[str, str]]]:
    """For each page, each element that has words: its path, such as "L/LI/Lbl", and the words."""
    pages = []
    for page in pypdfium2.PdfDocument(pdf):
        text, words = page.get_textpage(), defaultdict(str)
        for each in page.get_objects([raw.FPDF_PAGEOBJ_TEXT], max_depth=1):
            number = raw.FPDFPageObj_GetMarkedContentID(each)
            words[number] += _string(raw.FPDFTextObj_GetText, each, text, unit=ctypes.c_ushort)
        tree = raw.FPDF_StructTree_GetForPage(page)
        pages.append(list(_children(raw.FPDF_StructTree_GetChildAtIndex(tree, 0), "", words)))
        raw.FPDF_StructTree_Close(tree)
    return pages


def _children(parent, path: str, words: dict[int, str]) -> Iterator[tuple[str, str]]:
    for index in range(raw.FPDF_StructElement_CountChildren(parent) if parent else 0):
        if element := raw.FPDF_StructElement_GetChildAtIndex(parent, index):
            kind = path + _string(raw.FPDF_StructElement_GetType, element)
            count = raw.FPDF_StructElement_GetMarkedContentIdCount(element)
            own = (
                raw.FPDF_StructElement_GetMarkedContentIdAtIndex(element, n) for n in range(count)
            )
            text = "".join(words[number] for number in own if number >= 0)
            if said := (_string(raw.FPDF_StructElement_GetAltText, element) or text).split():
                yield kind, " ".join(said)
            yield from _children(element, f"{kind}/", words)


def _string(read, *of, unit=ctypes.c_char) -> str:
    size = read(*of, None, 0)
    buffer = ctypes.create_string_buffer(size)
    read(*of, ctypes.cast(buffer, ctypes.POINTER(unit)), size)
    return buffer.raw.decode("utf-16-le").rstrip("\0")
