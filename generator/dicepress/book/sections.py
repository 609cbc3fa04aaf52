"""A run of pages that starts afresh, such as a chapter, fitted so that its pages end well."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dicepress.book.blocks import Ruling
from dicepress.book.design import Column, Design
from dicepress.book.marks import at
from dicepress.book.paging import paginate
from dicepress.book.rows import Row, Stack
from dicepress.errors import InputError
from dicepress.press.colours import Swatch
from dicepress.press.pdf_writer import Page

# (leading, size of pictures), tried in turn. The type's size never changes, so few will notice.
FITS = ((1.36, 1.0), (1.3, 0.88), (1.42, 1.1), (1.24, 0.78))


@dataclass(frozen=True, slots=True)
class Section:
    title: str  # for the page header
    swatch: Swatch
    pages: Sequence[Page]
    rulings: tuple[Ruling, ...] = ()  # those that it marks

    @classmethod
    def of(cls, design: Design, title: str, swatch: Swatch, pages: Sequence[Stack]) -> "Section":
        """Each of `pages` hangs from the top left corner of the page's type area."""
        left, top = design.left, design.top
        return cls(title, swatch, [encoded(design, page, left, top) for page in pages])


def encoded(design: Design, page: Stack, left: float = 0, top: float = 0) -> Page:
    layer = design.loader.encoder.layer(at(left, 0, at(0, top, *page.items)))
    links = tuple(link.moved(left, top) for link in page.links)
    anchors = tuple((anchor, top + y) for anchor, y in page.anchors)
    return Page(design.page, (layer,), links, anchors)


def section(
    design: Design, title: str, swatch: Swatch, rows_in: Callable[[Column], list[Row]]
) -> Section:
    tried = []
    for leading, pictures in FITS:
        rows = rows_in(design.column(swatch, leading, pictures))
        if max(row.height for row in rows) > design.height:
            raise InputError(
                f'a title or picture in "{title}" is taller than the page. Shorten its words, '
                "or lower the sizes in templates/theme.toml.",
                design.loader.theme.place("sizes"),
            )
        tried.append(paginate(rows, design.height))
        if tried[-1].good:
            break
    best = tried[-1] if tried[-1].good else min(tried, key=lambda each: each.cost)
    return Section.of(design, title, swatch, best.pages(design.height))
