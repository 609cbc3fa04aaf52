"""The order of the pages in components.pdf and kit.pdf."""

from collections import defaultdict
from collections.abc import Sequence

from dicepress.book.kit_pages import KitPages, PartPages
from dicepress.book.rulebook import Book
from dicepress.kit.manifest import Document
from dicepress.kit.sheets import PrintedPart
from dicepress.plan import Plan
from dicepress.press.fonts import Fonts
from dicepress.press.page_order import padded, page_behind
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

    def __init__(
        self,
        plan: Plan,
        book: Book | None,
        parts: Sequence[PrintedPart],
        pieces: Sequence[PrintedSheet],
    ) -> None:
        self._plan, self._book, self._parts, self.pieces = plan, book, parts, pieces
        self._steps = [sheet for part in parts for sheet in _bookmarked(part.steps, part.title)]

    def page_numbers(self) -> KitPages:
        """Counted from the page after the guide, whose own length depends on them."""
        options, book = self._plan.options, self._book
        before_steps = padded(len(book.pages) if book else 0, options)
        before = before_steps + padded(len(self._steps), options)
        behind = {
            before + number: before + page_behind(number, len(self.pieces), options)
            for number, sheet in enumerate(self.pieces, 1)
            if sheet.side == "front" and options.sides != "fold"
        }
        own: dict[str, list[tuple[int, PrintedSheet]]] = defaultdict(list)
        for first, run in ((before_steps, self._steps), (before, self.pieces)):
            for number, sheet in enumerate(run, first + 1):
                own[sheet.part].append((number, sheet))
        parts = [PartPages(part.id, part.title, part.work, own[part.id]) for part in self._parts]
        blank = [number for number, sheet in enumerate(self.pieces, before + 1) if sheet.blank]
        chapters = book.chapters if book else {}
        return KitPages(chapters, len(book.pages) if book else 0, parts, behind, blank)

    def bound(self, guide: Sequence[Page], fonts: Fonts) -> Document:
        plan, kit = self._plan, self._plan.project.kit
        runs = {"guide": guide, "book": self._book.pages if self._book else ()}
        runs |= {"steps": [s.page for s in self._steps], "pieces": [s.page for s in self.pieces]}
        sections = []
        for name, run in runs.items():
            if run:
                padding = [Page(run[-1].size)] * (padded(len(run), plan.options) - len(run))
                sections.append(Section([*run, *padding], BOOKMARKS[name]))
        pages = [page for section in sections for page in section.pages]
        blank = [number for number, page in enumerate(pages, 1) if not page.layers]
        title = ", ".join(entry.title for entry in plan.games) if plan.handout else kit.title
        duplex = duplex_for(plan.options, True)
        # No page has a name: a print dialogue must take the guide's numbers as they are.
        pdf = write_pdf(sections, fonts, title, kit.language, duplex, names={}, accessible=True)
        return Document(pdf, len(pages), blank)


def _bookmarked(sheets: Sequence[PrintedSheet], title: str) -> list[PrintedSheet]:
    """The bookmark goes on the first sheet of card, or else on the first sheet."""
    first = min(sheets, key=lambda sheet: sheet.stock != "card", default=None)
    return [sheet.bookmarked(title) if sheet is first else sheet for sheet in sheets]
