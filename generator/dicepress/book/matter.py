"""Front and back matter: the Markdown files that kit.toml lists, each a section of the book."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from dicepress.book.blocks import Block, Figure, Heading, Paragraph
from dicepress.book.components import piece_functions
from dicepress.book.compose import compose
from dicepress.book.design import Column, Design
from dicepress.book.inserts import Inserts
from dicepress.book.manuscript import matter_files, read_manuscript
from dicepress.book.openers import page_title
from dicepress.book.passages import Passage, passages_of
from dicepress.book.quotes import curled
from dicepress.book.rows import KEEP, Row
from dicepress.book.sections import Section, section
from dicepress.errors import InputError
from dicepress.press.pdf_writer import Anchor
from dicepress.press.text import Span

_NOT_MARKDOWN = re.compile(r"(?i)\.(pdf|docx?|odt|rtf|pages|svg|png|jpe?g|webp|gif)$")


class Matter(NamedTuple):
    heading: Heading
    blocks: tuple[Block, ...]  # all but that

    @property
    def title(self) -> str:
        spans = (span for span in self.heading.text.spans if not (span.link and span.effects))
        return " ".join("".join(span.text for span in spans).split())


def read_matter(design: Design, name: str) -> Matter:
    """`name` is one of `matter_files`."""
    return design.loader.once(("matter", name), lambda: _read(design, name))


def matter_sections(design: Design, side: str) -> dict[str, Section]:
    """Those of the "front" or the "back", by their anchors."""
    return {
        name: design.loader.once(("matter", name, design.page), partial(set_matter, design, name))
        for name in matter_files(design.plan, side)
    }


def section_title(design: Design, name: str) -> str:
    """Of any section but a game's."""
    is_matter = name in matter_files(design.plan)
    return read_matter(design, name).title if is_matter else design.words(name)


def _read(design: Design, name: str) -> Matter:
    plan, loader, inserts = design.plan, design.loader, Inserts()
    file = matter_files(plan)[name]
    path = file.found(loader.files)
    if _NOT_MARKDOWN.search(path):
        problem = f'"{file.path}" is not Markdown. List a .md file, which can show pictures.'
        raise InputError(problem, file.place)
    context = _context(design, path, inserts)
    blocks = read_manuscript(plan, loader, path, context, inserts, name, titled=False)
    # A logo may come before the title.
    first = next((block for block in blocks if not isinstance(block, Figure)), None)
    if not isinstance(first, Heading):
        words = re.sub(r"^\d+[\W_]+(?=\w)", "", file.stem).replace("_", " ").replace("-", " ")
        text = Paragraph((Span(curled(words[:1].upper() + words[1:])),), file.place)
        return Matter(Heading(1, text, f"{name}/"), blocks)
    rest = [block for block in blocks if block is not first]
    if not any(isinstance(block, Heading) and block.level == 1 for block in rest):
        rest = [replace(b, in_part=False) if isinstance(b, Heading) else b for b in rest]
    return Matter(first, tuple(rest))


def _context(design: Design, path: str, inserts: Inserts) -> Mapping[str, Any]:
    plan, loader, kit = design.plan, design.loader, design.plan.project.kit
    common = {
        "title": kit.title,
        "kit": {"title": kit.title, "subtitle": kit.subtitle, "credit": kit.credit},
        "games": [entry.context() for entry in plan.games],
        "die": partial(inserts.die, loader),
    }
    if not (game := design.only_game):
        return common
    return common | game.context() | piece_functions(plan, loader, game.id, inserts, path)


def set_matter(
    design: Design, name: str, after: Callable[[Column], list[Row]] = lambda column: []
) -> Section:
    """What comes `after` it shares its last page."""
    matter = read_matter(design, name)
    heading, title = matter.heading, matter.title

    def rows_in(column: Column) -> list[Row]:
        top = page_title(heading.text, Anchor(name, title), column)
        marked = Row(0, cost=KEEP, anchor=Anchor(heading.anchor))
        return [marked, top, *compose(matter.blocks, column), *after(column)]

    made = section(design, title, design.swatch, rows_in, may_end_short=True)
    said = (each._replace(heading=each.heading or title) for each in passages_of(matter.blocks))
    return replace(made, spread=False, passages=(Passage("rule", title, title), *said))
