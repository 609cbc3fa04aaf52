"""one-sheet.pdf: a job for each game's sheet, and their binding."""

from collections.abc import Callable

from dicepress.book.one_sheet.pages import numbered, set_sheet
from dicepress.kit.computing import Coming
from dicepress.kit.jobs import Jobs
from dicepress.kit.manifest import Document
from dicepress.kit.recording import page_digest
from dicepress.kit.records import TextRecord
from dicepress.plan import Plan
from dicepress.press.pdf_writer import Section, write_pdf


def one_sheets(plan: Plan, jobs: Jobs, computed: Coming) -> Callable[[], dict[str, Document]]:
    """Starts the work, and returns a call that waits for the file, if there is to be one."""
    coming = [
        jobs.submit(
            ("one-sheet", entry.id),
            *(set_sheet, entry.id, computed[entry.id]()),
            games=[entry.id],
            tags=plan.art_of(entry.id),
        )
        for entry in plan.one_sheets
    ]

    def bound() -> dict[str, Document]:
        if not coming:
            return {}
        loader, kit = jobs.loader, plan.project.kit
        sheets = {entry.id: made() for entry, made in zip(plan.one_sheets, coming, strict=True)}
        pages = [page for sheet in sheets.values() for page in sheet.pages]
        pages = [numbered(plan, loader, page, n) for n, page in enumerate(pages, 1)]
        name = ", ".join(entry.title for entry in plan.one_sheets) if plan.handout else kit.title
        title = plan.words("one_sheet_title", title=name)
        pdf = write_pdf(
            [Section(pages)], loader.fonts, title, kit.language, "Simplex", (), {}, accessible=True
        )
        text = [TextRecord(game, "sheet", sheet.passages) for game, sheet in sheets.items()]
        digests = [page_digest(page) for page in pages]
        return {"one-sheet.pdf": Document(pdf, len(pages), text=text, digests=digests)}

    return bound
