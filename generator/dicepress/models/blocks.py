"""Blocks of text and pictures for the building steps, in the book's type and colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch
from dicepress.press.drawing import BLACK, PT, Drawing, Group, Item, tagged
from dicepress.press.house_style import without_runt
from dicepress.press.text import Content, TextStyle, break_lines
from dicepress.shapes.plane import Matrix, shift

# Points. A step must fit in half a page's width, so larger sizes in a theme are not followed.
_LARGEST = {"chapter": 40, "heading": 18, "pitch": 14, "body": 12, "small": 11, "caption": 10}


class Block(NamedTuple):
    """Items that hang down from y = 0. It is no Drawing, which would hide their tags."""

    height: float
    items: tuple[Item, ...] = ()

    def at(self, x: float, y: float = 0) -> Group:
        return Group(self.items, shift(x, y))

    def indented(self, x: float) -> "Block":
        return Block(self.height, (self.at(x),))

    def tagged(self, kind: str, alt: str = "") -> "Block":
        return Block(self.height, (tagged(kind, *self.items, alt=alt),)) if self.items else self


def stacked(blocks: Sequence[Block], gap: float = 0) -> Block:
    """One below another. Empty blocks take no gap."""
    items, level = [], gap
    for block in (block for block in blocks if block.height):
        items.append(block.at(0, level - gap))
        level -= block.height + gap
    return Block(-level if items else 0, tuple(items))


def together(*blocks: Block) -> Block:
    """With their tops level, each already at its own place across the page."""
    return Block(max(b.height for b in blocks), tuple(item for b in blocks for item in b.items))


def figure(drawing: Drawing, alt: str, scale: float = 1) -> Block:
    height = scale * drawing.height
    shown = Group((drawing,), Matrix(scale, 0, 0, scale, 0, -height))
    return Block(height, (shown,)).tagged("Figure", alt)


@dataclass(frozen=True, slots=True)
class Setter:
    """Sets the words of one model, whose colour is `swatch`."""

    loader: ArtLoader
    swatch: Swatch

    def size(self, name: str) -> float:
        return min(self.loader.theme.sizes[name], _LARGEST[name])

    @property
    def em(self) -> float:
        return self.size("body") * PT

    def style(
        self, font: str = "body", size: str = "body", fill: str = BLACK, leading: float = 1.3
    ) -> TextStyle:
        return TextStyle(font, self.size(size), fill=fill, leading=leading)

    def text(self, content: Content, width: float, place: str, style: TextStyle) -> Block:
        em = style.size * PT
        pitch = em * style.leading
        lines = break_lines(self.loader.fonts, content, width, style, place)
        baselines = (-(n + 0.5) * pitch - 0.3 * em for n in range(len(lines)))
        items = (Group(line.items, shift(0, y)) for line, y in zip(lines, baselines, strict=True))
        return Block(len(lines) * pitch, tuple(items))

    def paragraphs(self, texts: Sequence[str], width: float, place: str) -> Block:
        blocks = [self.text(without_runt(text), width, place, self.style()) for text in texts]
        return stacked([block.tagged("P") for block in blocks], 0.55 * self.em)
