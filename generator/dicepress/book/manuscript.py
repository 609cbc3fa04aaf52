"""A Markdown template, rendered and read into blocks."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, TypeVar
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from dicepress.book.blocks import (
    Block,
    Figure,
    Heading,
    Listing,
    Paragraph,
    Picture,
    Quote,
    Table,
)
from dicepress.book.design import Align
from dicepress.book.inserts import ICON, Inserts
from dicepress.book.markdown import parse_markdown
from dicepress.book.quotes import curled
from dicepress.book.ruling_marks import APPENDIX, RULINGS, is_mark
from dicepress.errors import InputError, unknown
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.pdf_writer import ADDRESS
from dicepress.press.text import Span
from dicepress.project.registry import built_in

T = TypeVar("T")

BOXES = ("ruling", "tip", "note", "odds")
SECTIONS = (
    "contents",
    "choosing",
    "reference",
    APPENDIX,
    RULINGS,
)  # anchors that belong to no chapter
ALIGNS: Mapping[object, Align] = {"text-align:center": "centre", "text-align:right": "right"}


def read_manuscript(
    plan: Plan,
    loader: ArtLoader,
    path: str,
    context: Mapping[str, Any],
    inserts: Inserts,
    name: str,
) -> tuple[Block, ...]:
    """`name` is the chapter's anchor, under which those of its headings go."""
    inserts.context = {**context, **inserts.marks}
    rendered = loader.templates.render(path, inserts.context, "markdown")
    tree = parse_markdown(rendered)
    headings = {_slug(node) for node in tree.children if node.type == "heading"}
    return _Reader(loader, path, inserts, name, headings, plan.project.games).blocks(tree.children)


@dataclass(frozen=True, slots=True)
class _Reader:
    loader: ArtLoader
    path: str
    inserts: Inserts
    name: str
    headings: Collection[str]
    games: Collection[str]

    def blocks(self, nodes: Sequence[SyntaxTreeNode]) -> tuple[Block, ...]:
        return tuple(block for node in nodes for block in self._block(node))

    def _block(self, node: SyntaxTreeNode) -> Iterator[Block]:
        match node.type:
            case "paragraph":
                yield from self._paragraph(node.children[0].children)
            case "heading":
                yield Heading(int(node.tag[1]), self._text(node), f"{self.name}/{_slug(node)}")
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield Listing(tuple(self.blocks(item.children) for item in node.children), start)
            case "blockquote":
                yield self._quote(node)
            case "table":
                rows = [row.children for section in node.children for row in section.children]
                head, *body = (tuple(map(self._text, cells)) for cells in rows)
                aligns = tuple(ALIGNS.get(cell.attrs.get("style"), "left") for cell in rows[0])
                yield Table(head, tuple(body), aligns)

    def _paragraph(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[Block]:
        """A picture on a line of its own is a figure, and splits the text round it."""
        text: list[SyntaxTreeNode] = []
        for _, run in groupby(nodes, lambda node: node.type == "softbreak"):
            line = list(run)
            if figure := self._figure(line):
                yield from self._words(text)
                yield figure
                text = []
            else:
                text += line
        yield from self._words(text)

    def _words(self, nodes: Sequence[SyntaxTreeNode]) -> Iterator[Paragraph]:
        if any(node.type != "softbreak" for node in nodes):
            yield Paragraph(self._spans(nodes), nodes[0].meta["place"])

    def _figure(self, line: Sequence[SyntaxTreeNode]) -> Figure | None:
        shown = [node for node in line if node.type != "text" or node.content]
        if len(shown) != 1 or shown[0].type != "image":
            return None
        node = shown[0]
        if node.attrs["src"] in self.inserts.spans:
            return None
        if make := self.inserts.figures.get(str(node.attrs["src"])):
            return _drawn(make, node)
        caption = Paragraph(self._spans(node.children), node.meta["place"])
        return Figure(Picture(self._picture(node), caption, _alt(node)))

    def _quote(self, node: SyntaxTreeNode) -> Quote:
        first, *rest = node.children or [node]
        inline = first.children[0].children if first.type == "paragraph" else []
        opening = inline and re.match(r"\[!(\w+)\] *", inline[0].content)
        if not opening:
            return Quote(None, None, self.blocks(node.children))
        kind, place = opening[1].lower(), first.meta["place"]
        if kind not in BOXES:
            raise unknown("box", opening[1], BOXES, place)
        end = next((i for i, n in enumerate(inline) if n.type.endswith("break")), len(inline))
        label, *others = self._spans(inline[:end])
        title = Paragraph((Span(label.text[opening.end() :]), *others), place)
        blocks = (*self._paragraph(inline[end + 1 :]), *self.blocks(rest))
        if not (others or title.spans[0].text):
            return Quote(kind, None, blocks)
        return Quote(kind, title, blocks) if blocks else Quote(kind, None, (title,))

    def _text(self, node: SyntaxTreeNode) -> Paragraph:
        inline = node.children[0].children if node.children else []
        return Paragraph(self._spans(inline), node.meta["place"])

    def _spans(self, nodes: Sequence[SyntaxTreeNode]) -> tuple[Span, ...]:
        spans: list[Span] = []
        for span in self._styled(nodes, Span()):
            # A mark stays on the line of what it marks, and an icon on that of the word before it.
            before = spans[-1].text[-2:] if spans else ""
            if before.endswith(" ") and (is_mark(span) or (span.drawing and before[0].isalpha())):
                spans[-1] = replace(spans[-1], text=spans[-1].text[:-1] + "\N{NO-BREAK SPACE}")
            # Text runs on over a line's end in the source, as if that were a space.
            runs_on = spans and (span.text == " " or before.endswith(" ")) and span.text != "\n"
            if runs_on and not span.drawing and replace(spans[-1], text=span.text) == span:
                span = replace(span, text=spans.pop().text + span.text)
            spans.append(span)
        return tuple(_said_once(spans, index) for index in range(len(spans)))

    def _styled(self, nodes: Sequence[SyntaxTreeNode], style: Span) -> Iterator[Span]:
        for node in nodes:
            place = node.meta["place"]
            match node.type:
                case "text" | "code_inline":
                    font = "label" if node.type == "code_inline" else None
                    text = node.content if font else curled(node.content, _opens(node))
                    if not text.isascii():  # here, its own line is still known
                        self.loader.fonts.runs(text, "body", place)
                    yield replace(style, text=text, font=font)
                case "softbreak" | "hardbreak":
                    yield replace(style, text=" " if node.type == "softbreak" else "\n")
                case "strong":
                    yield from self._styled(node.children, replace(style, bold=True))
                case "em":
                    yield from self._styled(node.children, replace(style, italic=True))
                case "link":
                    target = self._target(str(node.attrs["href"]), place)
                    fill = self.loader.swatch("blue").line
                    yield from self._styled(node.children, replace(style, link=target, fill=fill))
                case "image":
                    yield self._icon(node, style)

    def _icon(self, node: SyntaxTreeNode, style: Span) -> Span:
        if make := self.inserts.spans.get(str(node.attrs["src"])):
            return _drawn(make, node)
        if node.attrs["src"] in self.inserts.figures:
            problem = "this picture cannot stand inside a sentence. Give it a line of its own."
            raise InputError(problem, node.meta["place"])
        return replace(style, drawing=self._picture(node), height=ICON, alt=_alt(node))

    def _picture(self, node: SyntaxTreeNode) -> Drawing:
        source, place = unquote(str(node.attrs["src"])), node.meta["place"]
        if re.match(r"[a-zA-Z][\w+.-]+:", source):
            problem = (
                f'"{source[:80]}" is not a file. Save the picture beside this one, and name it.'
            )
            raise InputError(problem, place)
        path = posixpath.join(posixpath.dirname(self.path), source)
        if source.startswith(("content/", "templates/")):
            path = source
        return self.loader.picture(posixpath.normpath(path), place)

    def _target(self, address: str, place: str) -> str:
        if ADDRESS.match(address):
            return address
        if not address.startswith("#"):
            raise InputError(
                f'a link cannot lead to "{address[:80]}". Link to a game or a heading, like '
                "[Set-up](#set-up), or to an address that starts with https://.",
                place,
            )
        name = unquote(address[1:]).lower()
        if name in self.headings:
            return f"{self.name}/{name}"
        elsewhere = dict.fromkeys([*self.games, *built_in(), *SECTIONS])
        if name not in elsewhere:
            raise unknown("game or heading", name, [*sorted(self.headings), *elsewhere], place)
        return name


def _drawn(make: Callable[[], T], node: SyntaxTreeNode) -> T:
    try:
        return make()
    except InputError as error:
        raise InputError(error.problem, error.place or node.meta["place"]) from error


def _said_once(spans: Sequence[Span], index: int) -> Span:
    """An icon beside its own name is decoration, or a screen reader would say the name twice."""
    span = spans[index]
    if not span.alt[:1].isalpha() or span.link:
        return span
    before = "".join(each.text for each in spans[max(0, index - 2) : index]).split()[-1:]
    after = "".join(each.text for each in spans[index + 1 : index + 3]).split()[:1]
    near = re.findall(r"\w+", " ".join(before + after).lower())
    return replace(span, alt="") if span.alt.lower().split()[0] in near else span


def _alt(image: SyntaxTreeNode) -> str:
    """Its title, or else its caption, or else the name of its file."""
    caption = "".join(n.content for n in image.walk() if n.type in ("text", "code_inline"))
    name = posixpath.splitext(posixpath.basename(unquote(str(image.attrs["src"]))))[0]
    return str(image.attrs.get("title", "")).strip() or caption.strip() or name


def _opens(node: SyntaxTreeNode) -> bool:
    previous = node.previous_sibling
    return previous is None or previous.type in ("softbreak", "hardbreak", "text")


def _slug(heading: SyntaxTreeNode) -> str:
    words = "".join(node.content for node in heading.walk() if node.type in ("text", "code_inline"))
    return re.sub(r"[^\w\- ]", "", words.lower()).strip().replace(" ", "-")
