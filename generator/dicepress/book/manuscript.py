"""A Markdown template, rendered and read into blocks."""

import posixpath
import re
from collections.abc import Mapping
from functools import partial
from itertools import chain, count
from typing import Any

from dicepress.book.blocks import Block
from dicepress.book.design import only_game
from dicepress.book.inserts import Inserts
from dicepress.book.markdown.footnotes import Footnotes
from dicepress.book.markdown.images import Images
from dicepress.book.markdown.links import Targets
from dicepress.book.markdown.parser import parse_markdown
from dicepress.book.markdown.reader import BlockReader
from dicepress.book.markdown.spans import SpanReader, warn
from dicepress.book.ruling_marks import APPENDIX, RULINGS
from dicepress.book.sentences import say
from dicepress.errors import Faults
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.project.kit_info import NamedFile
from dicepress.project.registry import built_in

SECTIONS = ("contents", "choosing", "reference", APPENDIX, RULINGS)  # anchors of no chapter
_OF_SEVERAL = ("contents", "choosing")  # a book of one game has neither
_RESERVED = ("cover", "guide", "notes", "pieces", "steps", "tonight")


def read_manuscript(
    plan: Plan,
    loader: ArtLoader,
    path: str,
    context: Mapping[str, Any],
    inserts: Inserts,
    name: str,
    titled: bool = True,
) -> tuple[Block, ...]:
    """`name` is the chapter's anchor, under which those of its headings go.

    If the book has `titled` it, a first heading that repeats that title is left out. If the file
    is refused, the error holds all of its faults.
    """
    inserts.context = {"say": partial(say, loader, inserts), **context, **inserts.marks}
    source, file = loader.files.read_text(path), loader.files.place(path)
    with Faults() as faults:
        rendered = loader.templates.render_markdown(source, inserts.context, file, faults)
        root, embedded, warnings = parse_markdown(rendered, faults)
        for problem, place in warnings.items():
            warn(problem, place)
        sections = [each for each in SECTIONS if not (only_game(plan) and each in _OF_SEVERAL)]
        elsewhere = [*plan.project.games, *built_in(), *sections, *_matter(plan)]
        targets = Targets(root, path, name, elsewhere)
        footnotes = Footnotes(root, f"{name}/{posixpath.basename(path)}.")
        images = Images(loader, path, embedded)
        spans = SpanReader(loader, inserts, images, targets, footnotes, faults)
        return BlockReader(spans, root, str(context.get("title", "")) * titled).chapter()


def matter_files(plan: Plan, side: str = "") -> dict[str, NamedFile]:
    """The front and back matter, or one `side` of it, by their anchors. A handout has none."""
    listed = [] if plan.handout else list(_matter(plan).items())
    front = len(plan.project.kit.front)
    return dict({"front": listed[:front], "back": listed[front:], "": listed}[side])


def _matter(plan: Plan) -> dict[str, NamedFile]:
    """Each is named after its file, so that a chapter can link to it."""
    kit, named = plan.project.kit, dict[str, NamedFile]()
    for file in (*kit.front, *kit.back):
        taken = {*plan.project.games, *built_in(), *SECTIONS, *_RESERVED, *named}
        stem = re.sub(r"\W+", "-", file.stem.lower()).strip("-_") or "page"
        names = chain([stem], (f"{stem}-{number}" for number in count(2)))
        named[next(name for name in names if name not in taken)] = file
    return named
