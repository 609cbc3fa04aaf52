"""A Markdown template, rendered and read into blocks."""

import posixpath
from collections.abc import Mapping
from typing import Any

from dicepress.book.blocks import Block
from dicepress.book.inserts import Inserts
from dicepress.book.markdown.footnotes import Footnotes
from dicepress.book.markdown.images import Images
from dicepress.book.markdown.links import Targets
from dicepress.book.markdown.parser import parse_markdown
from dicepress.book.markdown.reader import BlockReader
from dicepress.book.markdown.spans import SpanReader, warn
from dicepress.book.ruling_marks import APPENDIX, RULINGS
from dicepress.errors import Faults
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.project.registry import built_in

SECTIONS = ("contents", "choosing", "reference", APPENDIX, RULINGS)  # anchors of no chapter


def read_manuscript(
    plan: Plan,
    loader: ArtLoader,
    path: str,
    context: Mapping[str, Any],
    inserts: Inserts,
    name: str,
) -> tuple[Block, ...]:
    """`name` is the chapter's anchor, under which those of its headings go.

    If the file is refused, the error holds all of its faults.
    """
    inserts.context = {**context, **inserts.marks}
    source, file = loader.files.read_text(path), loader.files.place(path)
    with Faults() as faults:
        rendered = loader.templates.render_markdown(source, inserts.context, file, faults)
        root, embedded, warnings = parse_markdown(rendered, faults)
        for problem, place in warnings.items():
            warn(problem, place)
        targets = Targets(root, path, name, [*plan.project.games, *built_in(), *SECTIONS])
        footnotes = Footnotes(root, f"{name}/{posixpath.basename(path)}.")
        images = Images(loader, path, embedded)
        spans = SpanReader(loader, inserts, images, targets, footnotes, faults)
        return BlockReader(spans, root, str(context.get("title", ""))).chapter()
