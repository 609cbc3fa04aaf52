"""What a screen reader would say of some sheets, read back from a tagged PDF."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from dicepress.press.art_loader import ArtLoader
from dicepress.press.pdf_writer import Section, page_of, write_pdf
from dicepress.press.piece import Sheet
from support.tags import Element, document, faults


def tagged_pdf(sheets: Sequence[Sheet], loader: ArtLoader) -> bytes:
    pages = Section([page_of(sheet, loader) for sheet in sheets])
    return write_pdf([pages], loader.fonts, "Sheets", "en", accessible=True)


def spoken(pdf: bytes) -> list[list[tuple[str, str]]]:
    """For each page, each innermost element: its path, such as "L/LI/Lbl", and its words."""
    assert faults(pdf) == []
    pages = groupby(document(pdf).children, lambda element: element.page)
    return [list(_innermost(elements, "")) for _, elements in pages]


def _innermost(elements: Iterable[Element], path: str) -> Iterator[tuple[str, str]]:
    for each in elements:
        if each.children:
            yield from _innermost(each.children, f"{path}{each.kind}/")
        else:
            yield path + each.kind, each.alt or each.spoken
