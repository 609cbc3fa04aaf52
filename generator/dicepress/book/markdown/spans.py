"""The words of a paragraph, as styled spans."""

import logging
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from dicepress.book.blocks import TICK_BOXES
from dicepress.book.inserts import ICON, Inserts
from dicepress.book.markdown.footnotes import Footnotes
from dicepress.book.markdown.images import EM, Images, alt_of, size_of, take_size_from_caption
from dicepress.book.markdown.links import Targets
from dicepress.book.markdown.tree import BLOCKS, Node
from dicepress.book.quotes import curled
from dicepress.book.ruling_marks import is_mark
from dicepress.errors import Faults, InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.text import Effects, Span

T = TypeVar("T")
log = logging.getLogger(__name__)

LINE = 36  # ems across a column, for a picture whose width is a share of it

_BOLD, _ITALIC = ("b", "strong", "dt"), ("i", "em", "cite", "dfn", "var")
_CODE = ("code", "tt", "samp")
_ICON_FONT = re.compile(r"\b(?:fa|ra|bi|ms|mdi|icon|glyphicon)-(?!solid|regular)[\w-]{1,40}")
_INSERT = re.compile(r"!\[\]\((insert:\d+)\)")


class Leaf(NamedTuple):
    """Words, a break or a picture, in the style of the elements round it."""

    node: Node
    style: Span

    @property
    def blank(self) -> bool:
        return self.node.tag in ("text", "softbreak", "br") and not self.node.text.strip()


@dataclass(frozen=True, slots=True)
class SpanReader:
    loader: ArtLoader
    inserts: Inserts
    images: Images
    targets: Targets
    footnotes: Footnotes
    faults: Faults

    def style_of(self, node: Node, style: Span) -> Span:
        """The style inside an element."""
        tag, attrs, effects = node.tag, node.attrs, style.effects or Effects()
        lines = f"{attrs.get('text-decoration', '')} {attrs.get('class', '')}".split()
        effects = Effects(
            1 if tag == "sup" else -1 if tag == "sub" else effects.script,
            effects.struck or tag in ("s", "del", "strike") or "line-through" in lines,
            effects.underlined or tag in ("u", "ins") or "underline" in lines,
            effects.marked or tag == "mark" or "mark" in lines,
            effects.key or tag == "kbd",
        )
        style = replace(
            style,
            bold=style.bold or tag in _BOLD or attrs.get("font-weight") in ("bold", "600", "700"),
            italic=style.italic or tag in _ITALIC or attrs.get("font-style") == "italic",
            font="code" if tag in _CODE else "label" if tag == "kbd" else style.font,
            effects=effects if effects != Effects() else None,
        )
        if tag != "a" or not ("href" in attrs or "wiki" in attrs):
            return style
        if target := self.targets.of(node):
            return replace(style, link=target, fill=self.loader.swatch("blue").line)
        if node.words.strip():
            warn(self.targets.problem(node), node.place)
        return style

    def leaves(self, nodes: Sequence[Node], style: Span) -> Iterator[Leaf]:
        """A block among them, as in a table's cell, gets a line of its own."""
        for index, node in enumerate(nodes):
            if node.tag in ("text", "softbreak", "br", "emoji", "input", "footnote_ref"):
                yield Leaf(node, style)
            elif node.tag == "img":
                take_size_from_caption(node)
                yield from self._image(node, style)
            elif node.tag != "footnote" and not node.is_page_number:
                if not node.children and (icon := _ICON_FONT.search(node.attrs.get("class", ""))):
                    problem = f'the icon "{icon[0]}" is from a web font, so it is left out.'
                    warn(f"{problem} Type a symbol, or name a picture.", node.place)
                inner = self.style_of(node, style)
                inner = replace(inner, font="code") if node.tag == "pre" else inner
                before, after = ("“", "”") if node.tag == "q" else ("", "")
                if node.tag == "li":
                    number = sum(each.tag == "li" for each in nodes[: index + 1])
                    before = f"{number}. " if node.attrs.get("numbered") else "• "
                edge = [Leaf(Node("edge", node.place), style)] * (node.tag in BLOCKS)
                yield from edge
                if before or node.text:
                    yield Leaf(Node("text", node.place, text=before + node.text), inner)
                for child in node.children if node.tag == "ol" else ():
                    child.attrs["numbered"] = "yes"
                yield from self.leaves(node.children, inner)
                yield from [Leaf(Node("text", node.place, text=after), inner)] * bool(after) + edge

    def _image(self, node: Node, style: Span) -> Iterator[Leaf]:
        source = node.attrs.get("src", "")
        if source in self.inserts or not self.images.is_remote(node):
            yield Leaf(node, style)
            return
        words = node.words.strip() or node.attrs.get("alt", "").strip()
        problem = (
            f'the picture "{source[:80]}" is not a file, and a build fetches nothing, so '
            f"{'its words are printed' if words else 'it is left out'}. "
            "Save the picture beside this file, and name it."
        )
        warn(problem, node.place)
        yield Leaf(Node("text", node.place, text=words), style)

    def spans(self, leaves: Sequence[Leaf]) -> tuple[Span, ...]:
        spans: list[Span] = []
        for leaf in _trimmed(leaves):
            with self.faults.noted():
                _append(spans, self._span(leaf, spans[-1] if spans else Span("\n")))
        spans[-1:] = [replace(last, text=last.text.rstrip(" ")) for last in spans[-1:]]
        return tuple(_said_once(spans, index) for index in range(len(spans)))

    def _span(self, leaf: Leaf, last: Span) -> Span:
        node, style = leaf
        match node.tag:
            case "img":
                return self._icon(node, style)
            case "softbreak":
                return replace(style, text=" ")
            case "br" | "edge":
                return replace(style, text="\n")
            case "input":
                box = node.attrs.get("type", "").lower() in ("checkbox", "radio")
                return replace(style, text=TICK_BOXES["checked" in node.attrs] if box else "_____")
            case "emoji":
                return replace(style, text=node.text if style.font else self._emoji(node))
            case "footnote_ref":
                return self._reference(node, style)
        if style.font == "code":
            return replace(style, text=self.checked(self.in_code(node.text), node.place))
        opens = last.text[-1:].isspace() or last.text.endswith(tuple("([—“‘"))
        return replace(style, text=self.checked(curled(node.text, opens), node.place))

    def checked(self, text: str, place: str) -> str:
        """Here, a character's own line is still known."""
        if text.isascii() and text.isprintable():
            return text
        try:
            self.loader.fonts.runs(text, "body", place)
        except InputError as whole:
            before = len(self.faults.found)
            for word in dict.fromkeys(text.split()):
                with self.faults.noted():
                    self.loader.fonts.runs(word, "body", place)
            if len(self.faults.found) == before:
                self.faults.add(whole)
        return text

    def in_code(self, text: str) -> str:
        """An icon cannot stand in code, so it is said in words, such as [6]."""

        def words(found: re.Match[str]) -> str:
            span = self.inserts.spans.get(found[1], Span)()
            return f"[{span.alt}]" if span.alt else span.text

        return _INSERT.sub(words, text)

    def _emoji(self, node: Node) -> str:
        """GitHub's :game_die:. It stays as typed if it is none, or if no font has it."""
        from rich.emoji import Emoji, NoEmoji

        try:
            self.loader.fonts.runs(sign := str(Emoji(node.attrs["name"])), "body")
        except (NoEmoji, InputError):
            return node.text
        return sign

    def _reference(self, node: Node, style: Span) -> Span:
        if cited := self.footnotes.cite(node):
            number, anchor = cited
            fill = self.loader.swatch("blue").line
            return Span(str(number), font="label", fill=fill, link=anchor, effects=Effects(1))
        typed = f"[^{node.attrs['label']}]"
        warn(
            f"no line starts with {typed}: to give this footnote, so it prints as typed.",
            node.place,
        )
        return replace(style, text=self.checked(typed, node.place))

    def _icon(self, node: Node, style: Span) -> Span:
        if make := self.inserts.spans.get(node.attrs["src"]):
            return drawn(make, node)
        if node.attrs["src"] in self.inserts.figures:
            problem = "this picture cannot stand inside a sentence. Give it a line of its own."
            raise InputError(problem, node.place)
        drawing = self.images.drawing(node)
        width, share = size_of(node, drawing)
        height = (width / EM or share * LINE) * drawing.height / drawing.width
        return replace(
            style, drawing=drawing, height=height or ICON, alt=alt_of(node), effects=None
        )


def warn(problem: str, place: str) -> None:
    log.warning("%s: %s", place, problem)


def drawn(make: Callable[[], T], node: Node) -> T:
    try:
        return make()
    except InputError as error:
        raise type(error)(error.problem, node.place) if not error.place else error from None


def _trimmed(leaves: Sequence[Leaf]) -> list[Leaf]:
    """With no breaks at either end, no spaces round a break, and one break between two blocks."""
    kept: list[Leaf] = []
    for leaf in leaves:
        tag, last = leaf.node.tag, kept[-1].node.tag if kept else "edge"
        if tag == "edge" or (tag == "br" and last != "br"):
            while kept and (kept[-1].blank or kept[-1].node.tag == "edge"):
                kept.pop()
            kept += [leaf] if kept else []
        elif not leaf.blank or last not in ("edge", "br") or tag == last:
            kept.append(leaf)
    while kept and (kept[-1].blank or kept[-1].node.tag == "edge"):
        kept.pop()
    return kept


def _append(spans: list[Span], span: Span) -> None:
    # A mark stays on the line of what it marks, and an icon on that of the word before it.
    before = spans[-1].text[-2:] if spans else ""
    if before.endswith(" ") and (is_mark(span) or (span.drawing and before[0].isalpha())):
        spans[-1] = replace(spans[-1], text=spans[-1].text[:-1] + "\N{NO-BREAK SPACE}")
    if spans and _is_citation(span) and _is_citation(spans[-1]):  # or 1 and 2 would read as 12
        spans.append(replace(span, text=",", link=None))
    if (before.endswith(" ") or not spans) and span.text.startswith(" ") and span.font != "code":
        span = replace(span, text=span.text.lstrip(" "))  # as round a tag that printed nothing
    # Text runs on over a line's end in the source, as if that were a space.
    runs_on = spans and (span.text == " " or before.endswith(" ")) and span.text != "\n"
    if runs_on and not span.drawing and replace(spans[-1], text=span.text) == span:
        span = replace(span, text=spans.pop().text + span.text)
    if span.text or span.drawing or is_mark(span):
        spans.append(span)


def _is_citation(span: Span) -> bool:
    return bool(span.link and span.effects and span.effects.script and span.text.isdigit())


def _said_once(spans: Sequence[Span], index: int) -> Span:
    """An icon beside its own name is decoration, or a screen reader would say the name twice."""
    span = spans[index]
    if not span.alt[:1].isalpha() or span.link:
        return span
    before = "".join(each.text for each in spans[max(0, index - 2) : index]).split()[-1:]
    after = "".join(each.text for each in spans[index + 1 : index + 3]).split()[:1]
    near = re.findall(r"\w+", " ".join(before + after).lower())
    return replace(span, alt="") if span.alt.lower().split()[0] in near else span
