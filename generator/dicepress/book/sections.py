"""A run of pages that starts afresh, such as a chapter, fitted so that its pages end well."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from dicepress.book.blocks import Ruling
from dicepress.book.design import Column, Design
from dicepress.book.marks import at
from dicepress.book.paging import Aims, Paging, paginate
from dicepress.book.passages import Passage
from dicepress.book.rows import Row, Stack
from dicepress.errors import InputError
from dicepress.press.colours import Swatch
from dicepress.press.pdf_writer import Page

# (leading, size of pictures), tried in turn. The type's size never changes, so few will notice.
FITS = ((1.36, 1.0), (1.3, 0.88), (1.24, 0.78), (1.42, 1.1))
LAST_RULES = "/the-end"  # a chapter's rules reach to the end of the section with this heading
ENOUGH = (25, 110, 200, 0)  # after each of those: a cost in all that is not worth another try
NO_PICTURE = 45  # the cost of leaving out a spare picture among the rules
SHEET, BLANK_PAGE = 700, 120  # of each sheet of a booklet after the first, and a page that pads it
NO_EXAMPLE = (100, 3, 2, 2, 2, 2, 2, 2)  # and each of those after them; any more are never printed


@dataclass(frozen=True, slots=True)
class Section:
    title: str  # for the page header
    swatch: Swatch
    pages: Sequence[Page]
    rulings: tuple[Ruling, ...] = ()  # those that it marks
    spread: bool = False  # whether its rules take two pages, which should face each other
    bare: bool = False  # it takes no header or footer
    passages: tuple[Passage, ...] = ()  # what it says
    has_reference: bool = False  # a chapter that ends with the book's quick reference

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
    design: Design,
    title: str,
    swatch: Swatch,
    rows_in: Callable[[Column], list[Row]],
    parity: int | None = None,
    others: int | None = None,
    may_end_short: bool = False,
) -> Section:
    """`parity` asks for an even (0) or an odd (1) number of pages.

    `others` is the length of the rest of a booklet, whose sheets this section should then fill.
    """
    tried, aims = [], Aims(0, not (design.booklet or design.large), parity, may_end_short)
    for (leading, pictures), enough in zip(FITS, ENOUGH, strict=True):
        rows = rows_in(design.column(swatch, leading, pictures))
        if max(row.height for row in rows) > design.height:
            raise InputError(
                f'a title or picture in "{title}" is taller than the page. Shorten its words, '
                "or lower the sizes in templates/theme.toml.",
                design.loader.theme.place("sizes"),
            )
        tried.append(_with_best_spares(rows, design, aims, others))
        best = min(tried, key=_Trial.cost)
        if sum(best.paging.costs) + best.lost < enough:
            break
    made = Section.of(design, title, swatch, best.paging.pages(design.height))
    return replace(made, spread=best.pages_of_rules == 2)


class _Trial(NamedTuple):
    paging: Paging
    lost: float  # the cost of the pictures that are left out, and of a booklet's paper
    pages_of_rules: int

    def cost(self) -> float:
        return self.paging.cost + self.lost


def _with_best_spares(
    rows: Sequence[Row], design: Design, aims: Aims, others: int | None
) -> _Trial:
    """Spare examples go from the last rank, and a picture among the rules only if it must."""
    rules = _length_of_rules(rows)
    early = [index for index, row in enumerate(rows[:rules]) if row.spare]
    late = [index for index, row in enumerate(rows) if row.spare and index >= rules]
    late.sort(key=lambda index: rows[index].spare)

    def without(pictures: Sequence[int], examples: Sequence[int]) -> _Trial:
        gone, opening = {*pictures, *examples}, rules - len(pictures)
        left = [row for index, row in enumerate(rows) if index not in gone]
        together = 0 if design.large and design.booklet else opening
        paging = paginate(left, design.height, aims._replace(opening=together))
        lost = NO_PICTURE * len(pictures) + sum(NO_EXAMPLE[len(late) - len(examples) : len(late)])
        if others is not None:
            pages = others + len(paging.ends)
            lost += SHEET * ((pages - 1) // 4) + BLANK_PAGE * (-pages % 4)
        return _Trial(paging, lost, sum(start < opening for start in (0, *paging.ends)))

    endings = [late[kept:] for kept in range(min(len(late), len(NO_EXAMPLE)) + 1)]
    best = min((without((), ending) for ending in endings), key=_Trial.cost)
    if early and max(best.paging.costs) > NO_PICTURE:
        best = min((best, *(without(early, ending) for ending in endings)), key=_Trial.cost)
    return best


def _length_of_rules(rows: Sequence[Row]) -> int:
    """In rows; 0 if no section ends them."""
    starts = [(n, row.anchor.name) for n, row in enumerate(rows) if row.anchor and row.anchor.title]
    for (_, name), (end, _) in pairwise([*starts, (len(rows), "")]):
        if name.endswith(LAST_RULES):
            return end
    return 0
