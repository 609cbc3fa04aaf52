"""The page's ids, and the links to them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from dicepress.book.blocks import Block, Figure, Heading, Listing, Notes, Quote, Rulings
from dicepress.press.pdf_writer import ADDRESS


class Anchors:
    def __init__(self, present: Iterable[str]) -> None:
        self._present, self._given = set(present), Counter[str]()

    def id_for(self, anchor: str) -> str:
        """Two headings may have the same words. Links lead to the first, as in the PDF."""
        self._given[anchor] += 1
        return quote(anchor) + f":{self._given[anchor]}" * (self._given[anchor] > 1)

    def href(self, target: str) -> str | None:
        """None for what is not on this page, such as a game that was left out."""
        if ADDRESS.match(target):
            return target
        return f"#{quote(target)}" if target in self._present else None


def anchors_in(blocks: Iterable[Block]) -> Iterator[str]:
    for block in blocks:
        match block:
            case Heading():
                yield block.anchor
            case Listing():
                yield from anchors_in(inner for item in block.items for inner in item)
            case Quote():
                yield from anchors_in(block.blocks)
            case Notes(notes):
                yield from (note.anchor for note in notes)
            case Figure(Rulings(listed)):
                yield from (ruling.anchor for ruling in listed)
