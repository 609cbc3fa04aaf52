"""What blocks say, as plain text with no trace of their layout."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from dicepress.book.blocks import (
    Block,
    Code,
    Components,
    Figure,
    Heading,
    Listing,
    ModelPicture,
    Notes,
    Paragraph,
    Picture,
    Quote,
    Rulings,
    Strip,
    Table,
)
from dicepress.book.ruling_marks import is_mark
from dicepress.press.text import Span

Kind: TypeAlias = Literal["rule", "advice", "example"]

BETWEEN_CELLS = " | "

_KINDS: dict[str, Kind] = {  # by a section's anchor
    "examples": "example",
    "one_sheet_example": "example",
    "the-odds": "advice",
    "variants": "advice",
}


class Passage(NamedTuple):
    """A paragraph, a heading, an item or a table's row."""

    kind: Kind
    heading: str
    text: str


def passages_of(blocks: Iterable[Block], usual: Kind = "rule") -> tuple[Passage, ...]:
    found: list[Passage] = []
    kind, heading = usual, ""
    for block in blocks:
        if isinstance(block, Heading) and block.level <= 2:
            kind, heading = _KINDS.get(block.anchor.rpartition("/")[2], usual), _said(block.text)
        found += (Passage(own, heading, text) for own, text in _texts(block, kind) if text)
    return tuple(found)


def _texts(block: Block, kind: Kind) -> Iterator[tuple[Kind, str]]:
    inner: Sequence[Block] = ()
    match block:
        case Paragraph():
            yield kind, _said(block)
        case Heading(text=text):
            yield kind, _said(text)
        case Listing(items):
            inner = [each for item in items for each in item]
        case Code(lines):
            yield from ((kind, " ".join(line.split())) for line in lines)
        case Notes(notes):
            inner = [each for note in notes for each in note.blocks]
        case Quote(box, title, blocks):
            kind = "advice" if box in ("odds", "tip") else kind
            inner = [title, *blocks] if title else blocks
        case Table(head, body):
            yield from ((kind, BETWEEN_CELLS.join(map(_said, row))) for row in (head, *body))
        case Figure(Picture(caption=caption) | ModelPicture(caption=caption)):
            yield kind, _said(caption)
        case Figure(Components(listed)):
            yield from ((kind, f"{each.count} {each.name}") for each in listed)
        case Figure(Rulings(rulings)):
            yield from ((kind, f"{each.text} {each.why}") for each in rulings)
        case Figure(Strip(example)):
            story = [example.events[-1].text] if example.kind == "whole" else example.lines
            yield "example", " ".join(filter(None, (f"{example.title}:", *story, example.note)))
    for each in inner:
        yield from _texts(each, kind)


def _struck(span: Span) -> str:
    """Striking words out changes a rule as much as deleting them."""
    return f"~~{span.text}~~" if span.effects and span.effects.struck else span.text


def _said(paragraph: Paragraph) -> str:
    """An icon is said in words, such as [6] for a die."""
    spans = (span for span in paragraph.spans if not is_mark(span))
    words = (f"[{span.alt}]" if span.alt else _struck(span) for span in spans)
    return " ".join("".join(words).split())
