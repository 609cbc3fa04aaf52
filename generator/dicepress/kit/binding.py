"""Binds kit.pdf, in which each page shows its place in the file, and every reference uses that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from dicepress.book.design import design_for, only_game
from dicepress.book.glance import Glance
from dicepress.book.headers_footers import with_headers
from dicepress.book.print_guide import print_guide
from dicepress.book.rulebook import Book, set_references
from dicepress.book.ruling_marks import APPENDIX
from dicepress.book.sections import Section
from dicepress.kit.jobs import Jobs
from dicepress.kit.manifest import Document
from dicepress.kit.page_plan import GUIDE, PIECES, PagePlan, Slot, first_pages
from dicepress.kit.recording import page_digest
from dicepress.kit.sheets import PrintedPart
from dicepress.plan import Plan
from dicepress.press import pdf_writer
from dicepress.press.art_loader import ArtLoader
from dicepress.press.folio import numbered_sheet
from dicepress.press.pdf_writer import Page, duplex_for, write_pdf
from dicepress.press.printed import PrintedSheet


class Kit:
    """How to print, the book, the building steps, and then the pieces. A handout has no guide."""

    def __init__(
        self,
        plan: Plan,
        book: Book | None,
        parts: Sequence[PrintedPart],
        pieces: Sequence[PrintedSheet],
    ) -> None:
        self._plan, self._book = plan, book
        self._pages = PagePlan(plan, book, parts, pieces)

    def binding(
        self, jobs: Jobs, glances: Mapping[str, Glance], attempt: Mapping[str, int] | None = None
    ) -> Callable[[], Document]:
        """Starts to set the pages that give page numbers, and returns a call that binds the kit.

        Their lengths move the pages that they refer to. So they are set for an `attempt` at those
        lengths, and again if they need more.
        """
        plan, games = self._plan, [entry.id for entry in self._plan.games]
        lengths = attempt or {GUIDE: int(not plan.handout)}
        slots, again = self._pages.slots(lengths), tuple(lengths.items())
        if plan.handout:
            return lambda: self._bound(slots, {}, jobs.loader)
        starts, numbers = first_pages(slots), self._pages.numbers(slots)
        guide = jobs.submit((GUIDE, again), print_guide, numbers, glances, games=games)
        listed = {name: page for name, page in starts.items() if name != GUIDE}
        references = self._book and jobs.submit(
            ("references", again), set_references, listed, games=games, tags=["summaries"]
        )

        def bound() -> Document:
            made = {GUIDE: guide(), **(references() if references else {})}
            grown = {
                name: len(section.pages)
                for name, section in made.items()
                if len(section.pages) > sum(slot.section == name for slot in slots)
            }
            if grown:
                return self.binding(jobs, glances, {**lengths, **grown})()
            return self._bound(slots, made, jobs.loader)

        return bound

    def _bound(
        self, slots: Sequence[Slot], made: Mapping[str, Section], loader: ArtLoader
    ) -> Document:
        plan, kit = self._plan, self._plan.project.kit
        pages = list(self._numbered(slots, made, loader))

        def bookmark(division: str) -> str:
            return loader.words("pages")(f"bookmark_{division}", one_game=bool(only_game(plan)))

        sections = [
            pdf_writer.Section([page for _, page in run], bookmark(division))
            for division, run in groupby(zip(slots, pages, strict=True), lambda p: p[0].division)
        ]
        blank = [number for number, page in enumerate(pages, 1) if not page.layers]
        title = ", ".join(entry.title for entry in plan.games) if plan.handout else kit.title
        duplex = duplex_for(plan.options, True)
        # No page has a name: a print dialogue must take the printed numbers as they are.
        pdf = write_pdf(
            sections, loader.fonts, title, kit.language, duplex, names={}, accessible=True
        )
        digests = [
            ""
            if slot.division == PIECES or (slot.sheet and slot.sheet.pieces)
            else page_digest(page)
            for slot, page in zip(slots, pages, strict=True)
        ]
        return Document(pdf, len(pages), blank, digests=digests)

    def _numbered(
        self, slots: Sequence[Slot], made: Mapping[str, Section], loader: ArtLoader
    ) -> Iterator[Page]:
        """The pages are already encoded, and each gains only a layer with its number."""
        plan, starts = self._plan, first_pages(slots)
        design = design_for(plan, loader, plan.options.page, large=plan.large_print)
        coming: dict[str, Iterator[Page]] = {"": iter(())}
        for name, section in {**(self._book.sections if self._book else {}), **made}.items():
            coming[name] = with_headers(design, section, starts[name], starts.get(APPENDIX))
        for number, slot in enumerate(slots, 1):
            if slot.sheet:
                yield numbered_sheet(slot.sheet, str(number), loader).page
            else:
                yield next(coming[slot.section], Page(design.page))
