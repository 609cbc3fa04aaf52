"""The order of the pages in components.pdf and kit.pdf."""

from collections.abc import Sequence

from dicepress.book.print_guide import KitPages, PartPages
from dicepress.book.rulebook import Book
from dicepress.kit.manifest import Document
from dicepress.kit.sheets import PrintedPart
from dicepress.plan import Plan
from dicepress.press.fonts import Fonts
from dicepress.press.imposition import STOCKS, combined
from dicepress.press.pdf_writer import Page, Section, duplex_for, write_pdf
from dicepress.press.printed import PrintedSheet

BOOKMARKS = {
    "guide": "Play tonight",
    "book": "The rules",
    "steps": "How to build the models",
    "pieces": "The pieces",
}


class Kit:
    """How to print, the book, the building steps, and then the pieces. A handout has no guide."""

    def __init__(self, plan: Plan, book: Book | None, parts: Sequence[PrintedPart]) -> None:
        self._plan, self._book, self._parts = plan, book, parts
        self._steps = [sheet for part in parts for sheet in _bookmarked(part.steps, part.title)]
        marked = [_bookmarked(part.sheets, part.title) for part in parts]
        # Paper, then card, so that the printer's tray is changed once.
        runs = ([s for s in sheets if s.stock == stock] for stock in STOCKS for sheets in marked)
        self.pieces = combined(runs, plan.options)
        lengths = (not plan.handout, len(book.pages) if book else 0, len(self._steps))
        self._before = {"guide": 0}  # how many pages precede each section
        for name, length in zip(list(BOOKMARKS)[1:], lengths, strict=True):
            self._before[name] = max(self._before.values()) + length + self._padding(length)

    def page_numbers(self) -> KitPages:
        chapters = self._book.chapters.items() if self._book else ()
        rules = {game: [self._before["book"] + page for page in pages] for game, pages in chapters}
        numbered = [
            *enumerate(self._steps, self._before["steps"] + 1),
            *enumerate(self.pieces, self._before["pieces"] + 1),
        ]
        parts = [
            PartPages(part.id, part.title, part.work, [n for n in numbered if n[1].part == part.id])
            for part in self._parts
        ]
        return KitPages(rules, parts)

    def bound(self, guide: Sequence[Page], fonts: Fonts) -> Document:
        plan, kit = self._plan, self._plan.project.kit
        runs = {"guide": guide, "book": self._book.pages if self._book else ()}
        runs |= {"steps": [s.page for s in self._steps], "pieces": [s.page for s in self.pieces]}
        sections, blank = [], []
        for name, pages in runs.items():
            padding = [Page(page.size) for page in pages[-1:]] * self._padding(len(pages))
            blank += [self._before[name] + len(pages) + 1] * len(padding)
            sections += [Section([*pages, *padding], BOOKMARKS[name])] * bool(pages)
        numbered = enumerate(self.pieces, self._before["pieces"] + 1)
        blank += [number for number, sheet in numbered if sheet.blank]
        title = ", ".join(entry.title for entry in plan.games) if plan.handout else kit.title
        pdf = write_pdf(sections, fonts, title, kit.language, duplex_for(plan.options, True))
        return Document(pdf, sum(len(section.pages) for section in sections), blank)

    def _padding(self, length: int) -> int:
        """In duplex, each section starts on a sheet of its own."""
        return length % 2 if self._plan.options.sides == "duplex" else 0


def _bookmarked(sheets: Sequence[PrintedSheet], title: str) -> list[PrintedSheet]:
    """The bookmark goes on the first sheet of card, or else on the first sheet."""
    first = min(sheets, key=lambda sheet: sheet.stock != "card", default=None)
    return [sheet.bookmarked(title) if sheet is first else sheet for sheet in sheets]
