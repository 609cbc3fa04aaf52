"""A Markdown file's tree, read into the book's blocks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from dicepress.book.blocks import (
    TICK_BOXES,
    Block,
    Code,
    Figure,
    Heading,
    Listing,
    Note,
    Notes,
    PageBreak,
    Paragraph,
    Picture,
    Quote,
    Rule,
    Table,
)
from dicepress.book.design import Align
from dicepress.book.markdown.boxes import KINDS, NAMES, box_name
from dicepress.book.markdown.paragraphs import paragraphs
from dicepress.book.markdown.spans import SpanReader, warn
from dicepress.book.markdown.tables import align_of, grid_of, outside_cells
from dicepress.book.markdown.tree import HEADINGS, Node
from dicepress.errors import unknown
from dicepress.press.text import Span

LONGEST_TITLE = 80  # characters; any more on a box's first line are the start of its text

_ALERT = re.compile(r"\[!([\w-]+)(?:\|[\w -]*)?\][-+]? *")
_BREAK_CLASS = re.compile(r"page[-_]?break.*|new[-_]?page|break-(?:after|before)(?:-page)?")
_INITIALS = {"faq": "FAQ", "tldr": "TL;DR"}
_BREAKS = ("always", "page", "left", "right")


class _Setting(NamedTuple):
    """What an element hands down to those inside it."""

    style: Span = Span()
    align: Align = "left"
    nested: bool = False  # in a list, a box or a footnote


class BlockReader:
    def __init__(self, spans: SpanReader, root: Node, title: str) -> None:
        """The book prints the chapter's `title` itself."""
        self._spans, self._root, self._title = spans, root, title
        self._anchors = spans.targets.anchors
        self._has_sections = any(node.tag == "h2" for node in self._anchors)
        self._first, self._in_part = next(iter(self._anchors), None), False

    def chapter(self) -> tuple[Block, ...]:
        """A section's footnotes come at its end, so that they are never far away."""
        blocks: list[Block] = []
        for block in self._blocks(self._root.children, _Setting()):
            if isinstance(block, Notes):
                end = len(blocks)
                while end and isinstance(blocks[end - 1], Rule | PageBreak):
                    end -= 1
                blocks.insert(end, block)
            elif isinstance(block, Rule) and blocks and _has_a_rule(blocks[-1]):
                continue
            elif not isinstance(block, PageBreak) or blocks[-1:] not in ([], [block]):
                blocks.append(block)
        while blocks and isinstance(blocks[-1], PageBreak):
            blocks.pop()
        blocks += self._notes()
        for note in self._spans.footnotes.uncited():
            problem = f"nothing cites the footnote [^{note.attrs['label']}], so it is left out."
            warn(problem, note.place)
        return tuple(blocks)

    def _notes(self) -> Iterator[Notes]:
        notes = tuple(
            Note(number, anchor, tuple(self._blocks(node.children, _Setting(nested=True))))
            for number, anchor, node in self._spans.footnotes.due()
        )
        yield from [Notes(notes)] if notes else ()

    def _blocks(self, nodes: Sequence[Node], setting: _Setting) -> Iterator[Block]:
        for are_blocks, run in groupby(nodes, lambda node: node.block):
            if not are_blocks:
                leaves = list(self._spans.leaves(list(run), setting.style))
                yield from paragraphs(self._spans, leaves, setting.align)
                continue
            for node in run:
                style = self._spans.style_of(node, setting.style)
                inner = _Setting(style, align_of(node, setting.align), setting.nested)
                before, after = _breaks_page(node)
                yield from [PageBreak()] * before
                with self._spans.faults.noted():
                    yield from self._block(node, inner)
                yield from [PageBreak()] * after

    def _block(self, node: Node, setting: _Setting) -> Iterator[Block]:
        match node.tag:
            case _ if "toc" in node.attrs:
                yield from self._contents()
            case tag if tag in HEADINGS:
                yield from self._heading(node, setting)
            case "ul" | "ol":
                yield from self._listing(node, setting._replace(align="left", nested=True))
            case "blockquote":
                yield from self._quote(node, setting._replace(nested=True))
            case "table":
                yield from self._table(node, setting)
            case "pre":
                yield from self._code(node)
            case "hr" if not any(_breaks_page(node)):
                yield Rule()
            case "figure":
                yield from self._figure(node, setting)
            case _ if node.tag == "footnote" or node.is_page_number:
                pass
            case "summary" | "caption":
                yield from self._blocks(node.children, setting._replace(style=Span(bold=True)))
            case "dl":
                yield from self._definitions(node, setting._replace(nested=True))
            case "details":
                yield from self._container(node, None, setting)
            case _ if node.tag != "body" and (name := box_name(node)):
                yield from self._container(node, name, setting)
            case _:
                yield from self._blocks(node.children, setting)

    def _text(self, nodes: Sequence[Node], place: str, style: Span) -> Paragraph:
        return Paragraph(self._spans.spans(list(self._spans.leaves(nodes, style))), place)

    def _heading(self, node: Node, setting: _Setting) -> Iterator[Block]:
        level, words = int(node.tag[1]), node.words.strip()
        pictures = [each.attrs.get("src", "") for each in node.walk() if each.tag == "img"]
        if not words and not any(source in self._spans.inserts for source in pictures):
            yield from self._blocks(node.children, setting)  # a logo, or nothing at all
            return
        repeats = words.casefold() == self._title.casefold() and not pictures
        if level == 1 and node is self._first and repeats:
            return
        level = max(level, 1 if self._has_sections else 2)
        self._in_part |= level == 1
        yield from self._notes() if level <= 3 and not setting.nested else ()
        anchor = self._anchors[node]
        text = self._text(node.children, node.place, setting.style)
        if any(span.text.strip() or span.drawing or span.link for span in text.spans):
            yield Heading(level, text, anchor, in_part=self._in_part and level > 1)

    def _contents(self) -> Iterator[Listing]:
        """Where another tool would list the sections."""
        fill = self._spans.loader.swatch("blue").line
        items = tuple(
            (Paragraph((Span(node.words.strip(), fill=fill, link=anchor),), node.place),)
            for node, anchor in self._anchors.items()
            if node.tag == ("h2" if self._has_sections else "h1") and node.words.strip()
        )
        yield from [Listing(items, None)] if items else ()

    def _listing(self, node: Node, setting: _Setting) -> Iterator[Block]:
        items: list[tuple[Block, ...]] = []
        for child in node.children:
            blocks = tuple(self._blocks([child], setting))
            if child.tag == "li":
                items.append(_ticked(blocks, child))
            elif blocks:  # in HTML, an inner list often stands after its item
                items[-1:] = [(*(items[-1] if items else ()), *blocks)]
        start = node.attrs.get("start", "1")
        first = int(start) if start.isdecimal() and len(start) < 10 else 1
        if items:
            yield Listing(tuple(items), first if node.tag == "ol" else None)

    def _quote(self, node: Node, setting: _Setting) -> Iterator[Block]:
        first, *rest = node.children or [node]
        opening = (
            _ALERT.match(first.children[0].text) if first.tag == "p" and first.children else None
        )
        if not opening:
            yield from self._container(node, box_name(node) if node.html else None, setting)
            return
        name = opening[1].lower()
        if name not in NAMES:
            warn(f"{unknown('box', opening[1], KINDS).problem} It is set as a note.", first.place)
        inline = [replace(first.children[0], text=first.children[0].text[opening.end() :])]
        inline += first.children[1:]
        end = next((i for i, n in enumerate(inline) if n.tag in ("softbreak", "br")), len(inline))
        end *= sum(len(each.words) for each in inline[:end]) <= LONGEST_TITLE
        title = self._text(inline[:end], first.place, setting.style)
        body = [replace(first, children=inline[end:], attrs={}), *rest]
        yield _box(name, title, tuple(self._blocks(body, setting)))

    def _container(self, node: Node, name: str | None, setting: _Setting) -> Iterator[Block]:
        """A box if it has a `name`, and otherwise a quotation. Its summary is its title."""
        if node.tag != "blockquote" and any(each.tag in ("h1", "h2") for each in node.walk()):
            yield from self._blocks(node.children, setting)  # whole sections stay sections
            return
        setting = setting._replace(nested=True)
        summary = next((child for child in node.children if child.tag == "summary"), None)
        style = setting.style if name else replace(setting.style, bold=True)
        title = self._text(summary.children if summary else [], node.place, style)
        blocks = tuple(
            self._blocks([each for each in node.children if each is not summary], setting)
        )
        if name and (title.spans or blocks):
            yield _box(name, title, blocks)
        elif title.spans or blocks:
            yield Quote(None, title if title.spans else None, blocks)

    def _definitions(self, node: Node, setting: _Setting) -> Iterator[Quote]:
        """Each term is the title of what follows it."""
        starts = [n for n, child in enumerate(node.children) if n and child.tag == "dt"]
        for start, end in pairwise([0, *starts, len(node.children)]):
            nodes = node.children[start:end]
            terms = [each for each in nodes if each.tag == "dt"]
            title = self._text(terms, node.place, setting.style)
            blocks = tuple(self._blocks([each for each in nodes if each.tag != "dt"], setting))
            if title.spans or blocks:
                yield Quote(None, title if title.spans else None, blocks)

    def _figure(self, node: Node, setting: _Setting) -> Iterator[Block]:
        captions = [child for child in node.children if child.tag == "figcaption"]
        blocks = list(self._blocks([c for c in node.children if c not in captions], setting))
        match blocks:
            case [Figure(subject=Picture() as picture)] if captions and not picture.caption.spans:
                caption = self._text(captions, captions[0].place, Span())
                yield Figure(replace(picture, caption=caption))
            case _:
                yield from blocks
                yield from self._blocks(captions, setting._replace(style=Span(italic=True)))

    def _table(self, node: Node, setting: _Setting) -> Iterator[Block]:
        yield from self._blocks(outside_cells(node), setting)
        if grid := grid_of(node):
            style_of = self._spans.style_of
            head, *body = (
                tuple(
                    self._text(cell.children, cell.place, style_of(cell, style))
                    for cell in row
                    for style in [Span(bold=True) if y and cell.tag == "th" else setting.style]
                )
                for y, row in enumerate(grid)
            )
            aligns = tuple(align_of(cell) for cell in grid[min(1, len(body))])
            yield Table(head, tuple(body), aligns)

    def _code(self, node: Node) -> Iterator[Block]:
        text, language = node.words, node.attrs.get("info", "").strip()
        if language.startswith("{="):  # Pandoc's, for one kind of output
            if re.search(r"\\(?:newpage|pagebreak|clearpage)|w:type=.page|page-break", text):
                yield PageBreak()
            else:
                warn(f"this {language} block is for another tool, so it is left out.", node.place)
        elif text.strip():
            lines = self._spans.in_code(text).expandtabs(4).strip("\n").split("\n")
            file, _, first = node.place.rpartition(":")
            for number, line in enumerate(lines, int(first) + ("fenced" in node.attrs)):
                self._spans.checked(line, f"{file}:{number}")
            yield Code(tuple(line.rstrip() for line in lines), node.place)


def _has_a_rule(block: Block) -> bool:
    """A section's heading does, and a second one would push its first words away from it."""
    return isinstance(block, Heading) and block.level == 2


def _box(name: str, title: Paragraph, blocks: tuple[Block, ...]) -> Quote:
    """With nothing else in it, its title is its text."""
    kind, label = (
        NAMES.get(name, "note"),
        "" if name in KINDS else _INITIALS.get(name, name.capitalize()),
    )
    words = "".join(span.text for span in title.spans).strip()
    if not title.spans or (words.lower() == name and blocks):
        return Quote(kind, None, blocks, label)
    return Quote(kind, title, blocks, label) if blocks else Quote(kind, None, (title,), label)


def _ticked(blocks: tuple[Block, ...], item: Node) -> tuple[Block, ...]:
    if "checked" not in item.attrs:
        return blocks
    box = Span(TICK_BOXES[item.attrs["checked"] == "True"] + " ")
    if blocks and isinstance(first := blocks[0], Paragraph):
        return replace(first, spans=(box, *first.spans)), *blocks[1:]
    return Paragraph((box,), item.place), *blocks


def _breaks_page(node: Node) -> tuple[bool, bool]:
    """Whether a page ends before it, and after it."""
    before, after = (
        node.attrs.get(f"page-break-{side}", node.attrs.get(f"break-{side}", "")).strip() in _BREAKS
        for side in ("before", "after")
    )
    named = [name for name in node.classes if _BREAK_CLASS.fullmatch(name)]
    if any("after" in name for name in named):
        return before, True
    return before or bool(named) or node.tag == "pagebreak", after
