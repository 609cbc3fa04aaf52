"""A card's running text: its rules, any stats that are sentences, and then its flavour."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dicepress.decks.deck import Stat
from dicepress.decks.figures import inset
from dicepress.errors import InputError
from dicepress.press.drawing import PT, Item, Path, Text, trace
from dicepress.press.fonts import Fonts
from dicepress.press.text import SHRINK_STEP, Content, Span, TextBlock, TextStyle, set_text
from dicepress.shapes.plane import Box

PARAGRAPH_GAP = 1.2  # millimetres
CENTRED_UP_TO = 220  # characters: a longer text is easier to read from a straight left edge
SHORT_LINE = 32  # characters: about what a line holds
FLAVOUR_INK, RULE_INK = "#404040", "#a0a0a0"

_LIST_ITEM = re.compile(r"\n([•◦▪*–-]|\d[.)]) ")


class Wording(NamedTuple):
    text: str
    labelled: tuple[Content, ...] = ()  # a paragraph each
    flavour: str = ""

    @property
    def is_centred(self) -> bool:
        return not (self.labelled or len(self.text) > CENTRED_UP_TO or _LIST_ITEM.search(self.text))

    @property
    def is_short(self) -> bool:
        return not self.labelled and len(self.text) + len(self.flavour) < 90


def run_in(stats: Sequence[Stat]) -> Content:
    """As one paragraph, with each value after its label."""
    spans: list[Span] = []
    for stat in stats:
        spans += [Span(" · ")] * bool(spans)
        value = f" {stat.value}".replace(" ", " " if stat.is_prose else "\xa0")
        spans += Span(f"{stat.label}:", bold=True), Span(value)
    return tuple(spans)


def set_wording(
    fonts: Fonts, wording: Wording, box: Box, style: TextStyle, place: str
) -> tuple[Item, ...]:
    """All of it shrinks together, as far as the style's floor."""
    if not (wording.labelled or wording.flavour):
        return _paragraphs(fonts, wording.text, box, style, place)
    while (height := _stacked(fonts, wording, box, style, place)[1]) > box.height:
        if style.size <= style.floor:
            raise InputError(
                f"the text, stats and flavour are too long: even at {style.size:g} pt they are "
                f"{height:.1f} mm high, in a box of {box.width:.1f} × {box.height:.1f} mm. "
                "Shorten them, print fewer columns, or choose a larger size.",
                place,
            )
        style = replace(style, size=max(style.floor, style.size - SHRINK_STEP))
    return _stacked(fonts, wording, inset(box, 0, (box.height - height) / 2), style, place)[0]


def _stacked(
    fonts: Fonts, wording: Wording, box: Box, style: TextStyle, place: str
) -> tuple[tuple[Item, ...], float]:
    """From the top of the box down, however far. With the height that it takes."""
    em, top = style.size * PT, box.top
    items: list[Item] = []

    def add(content: Content, look: TextStyle, gap: float) -> None:
        nonlocal top
        top -= gap if items else 0
        fixed = replace(look, floor=look.size, valign="top")
        block = _balanced(fonts, content, box._replace(top=top, bottom=-1e6), fixed, place)
        items.extend(block.items)
        top -= block.height

    leading = (style.leading - 1) * em
    lines = wording.text.split("\n")
    spaced = max(map(len, lines)) > SHORT_LINE and "" not in lines
    for paragraph in filter(None, (*(lines if spaced else [wording.text]), *wording.labelled)):
        add(paragraph, style, leading + 0.3 * em)
    if wording.flavour:
        gap, x = 1.1 * em, box.centre[0]
        if items:
            half = box.width * (0.16 if style.align == "centre" else 0.5)
            y = top - 0.58 * gap
            rule = trace(((x - half, y), (x + half, y)), closed=False)
            items.append(Path(rule, stroke=RULE_INK, width=0.15))
        smaller = max(6.0, round(1.75 * style.size) / 2)
        add(
            wording.flavour, replace(style, font="body-italic", size=smaller, fill=FLAVOUR_INK), gap
        )
    return tuple(items), box.top - top


def _balanced(fonts: Fonts, content: Content, box: Box, style: TextStyle, place: str) -> TextBlock:
    """Centred lines are evened out, so that the last is not one word."""
    block = set_text(fonts, content, box, style, place)
    if style.align == "centre" and block.height > 1.5 * style.size * PT:
        for margin in (0.17, 0.11, 0.05):
            narrow = set_text(fonts, content, inset(box, margin * box.width, 0), style, place)
            if narrow.height <= block.height and _words(narrow) == _words(block):
                return narrow
    return block


def _words(block: TextBlock) -> list[str]:
    """To tell whether any has been split."""
    return [word for item in block.items if isinstance(item, Text) for word in item.text.split()]


def _paragraphs(
    fonts: Fonts, text: str, box: Box, style: TextStyle, place: str
) -> tuple[Item, ...]:
    """Adds a gap between paragraphs, unless they are short lines or have a blank line already."""
    paragraphs = text.split("\n")
    short = max(map(len, paragraphs)) <= SHORT_LINE
    if short or not 1 < len(paragraphs) <= 5 or "" in paragraphs:
        return set_text(fonts, text, box, style, place).items
    gaps = PARAGRAPH_GAP * (len(paragraphs) - 1)
    whole = set_text(fonts, text, inset(box, 0, gaps / 2), style, place)
    fixed = replace(style, size=whole.size, floor=whole.size, valign="top", tight=whole.tight)
    top = box.centre[1] + (whole.height + gaps) / 2
    items: list[Item] = []
    for paragraph in paragraphs:
        block = set_text(fonts, paragraph, box._replace(top=top), fixed, place)
        items += block.items
        top -= block.height + (style.leading - 1) * whole.size * PT + PARAGRAPH_GAP
    return tuple(items)
