"""kit.pdf: how to print, the book, the building steps, and then the pieces."""

from collections.abc import Sequence
from typing import NamedTuple

from dicepress.book.print_guide import KitPages, PartPages, print_guide
from dicepress.book.rulebook import Rulebook
from dicepress.kit.manifest import Document
from dicepress.kit.sheets import Printed, Run
from dicepress.press.art_loader import ArtLoader
from dicepress.press.merging import Section, merged
from dicepress.press.piece import Sheet
from dicepress.print_options import PrintOptions
from dicepress.project.project import GameEntry

BOOKMARKS = {
    "tonight": "Play tonight",
    "book": "The rules",
    "steps": "How to build the models",
    "pieces": "The pieces",
}


class Contents(NamedTuple):
    games: Sequence[GameEntry]
    book: Rulebook | None
    parts: Sequence[Printed]
    steps: Run
    pieces: Run


def bound_kit(
    loader: ArtLoader, contents: Contents, options: PrintOptions, handout: bool
) -> Document:
    """A handout goes without the opening page."""
    games, book, parts, steps, pieces = contents
    duplex = options.sides == "duplex"
    lengths = {
        "tonight": 0 if handout else 1,
        "book": book.pages if book else 0,
        "steps": len(steps.sheets),
        "pieces": len(pieces.sheets),
    }
    before, blank, total = {}, [], 0
    for name, length in lengths.items():
        before[name], total = total, total + length
        if duplex and length % 2:  # so that what follows starts on a sheet of its own
            total += 1
            blank.append(total)

    kit = loader.project.kit
    pdfs = {"steps": steps.document.data, "pieces": pieces.document.data}
    if book:
        pdfs["book"] = book.pdf
    if not handout:
        chapters = book.chapters.items() if book else ()
        rules = {game: [before["book"] + page for page in pages] for game, pages in chapters}
        placed = [
            PartPages(
                each.part,
                _pages(each, steps, before["steps"]) + _pages(each, pieces, before["pieces"]),
            )
            for each in parts
        ]
        pdfs["tonight"] = print_guide(loader, games, options, KitPages(rules, placed))
    sections = [
        Section(pdfs[name], BOOKMARKS[name], length % 2 if duplex else 0)
        for name, length in lengths.items()
        if length
    ]
    blank += [before["pieces"] + page for page in pieces.document.blank]
    title = ", ".join(entry.title for entry in games) if handout else kit.title
    return Document(merged(sections, title, kit.language, duplex), total, blank)


def _pages(part: Printed, run: Run, before: int) -> list[tuple[int, Sheet]]:
    own = {id(sheet) for sheet in (*part.steps, *part.sheets)}
    return [(page, sheet) for page, sheet in enumerate(run.sheets, before + 1) if id(sheet) in own]
