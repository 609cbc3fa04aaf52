"""The marks that tell our rulings from the inventor's rules."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from dicepress.book.design import Column
from dicepress.book.effects import fitted_to
from dicepress.press.drawing import PT, Drawing, Text
from dicepress.press.house_style import LEAST_LABEL, panel
from dicepress.press.text import Span
from dicepress.shapes.plane import Box

RULINGS = "rulings"  # the anchor of the words that explain the marks
APPENDIX = "appendix"  # that of the list of rulings


class Mark(NamedTuple):
    """As a span's link, it stands for a mark until the size of the type is known."""

    letter: str  # in the appendix; "" for a ruling that is not listed there
    target: str


OURS = Span(link=Mark("", RULINGS))


def is_mark(span: Span) -> bool:
    return isinstance(span.link, Mark)


def sized(column: Column, spans: Sequence[Span]) -> list[Span]:
    """The spans, with each mark drawn and each effect sized to suit the column's type."""
    return [
        drawn(span.link, column) if isinstance(span.link, Mark) else fitted_to(column, span)
        for span in spans
    ]


def drawn(mark: Mark, column: Column, raised: bool = True) -> Span:
    """A letter in a small disc, or else a badge with a word."""
    design, words = column.design, column.design.words
    gold = design.loader.swatch("gold")
    text = mark.letter or words("ours")
    size = max(design.smallest, LEAST_LABEL if mark.letter else 0, 0.62 * column.style.size)
    width = design.loader.fonts.width(text, "label-bold", size, words.place("ours"))
    if mark.letter:
        art = _disc(text, width, size, gold.tint, gold.strong, gold.line, raised and size < 12)
    else:
        art = _badge(text, width, size, gold.tint, gold.strong, gold.line)
    alt = words("ruling_alt", letter=mark.letter)
    return Span(drawing=art, height=art.height / column.em, link=mark.target, alt=alt)


@lru_cache(maxsize=256)
def _disc(
    letter: str, width: float, size: float, fill: str, edge: str, ink: str, raised: bool
) -> Drawing:
    em, lift = size * PT, 0.36 * size * PT * raised  # an icon is centred, so room below raises it
    box = Box(0.1, lift, 0.1 + max(1.12 * em, width + 0.3 * em), lift + 1.12 * em)
    drop = 0.15 if letter[-1] in "gjpqy" else 0.35 if letter[-1] in "bdfhiklt" else 0.265
    at = box.centre[0], box.centre[1] - drop * em
    label = Text(letter, at, "label-bold", size, ink, "middle")
    return Drawing(box.right + 0.1, box.top, (panel(box, fill, edge, em), label))


@lru_cache(maxsize=64)
def _badge(word: str, width: float, size: float, fill: str, edge: str, ink: str) -> Drawing:
    em = size * PT
    box = Box(0.15, 0, width + 0.9 * em, 1.3 * em if size < 12 else 1.15 * em)
    label = Text(
        word, (box.centre[0], box.centre[1] - 0.34 * em), "label-bold", size, ink, "middle"
    )
    return Drawing(box.right + 0.15, box.top, (panel(box, fill, edge, 0.4 * em), label))
