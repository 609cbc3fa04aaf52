"""The places in a background that each card fills: pictures, text boxes and lines of text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, NamedTuple

from dicepress.decks.templated.markup import spans
from dicepress.errors import InputError
from dicepress.press.drawing import PT, Drawing, Group, Item, Path, Text
from dicepress.press.fonts import Fonts
from dicepress.press.svg.placing import placed
from dicepress.press.text import Span, TextStyle, set_text
from dicepress.shapes.plane import Box, Matrix

ALIGNS: tuple[Literal["left", "centre", "right"], ...] = ("left", "centre", "right")
_SOURCE_BREAK = re.compile(r"[ \t]*\n[ \t\n]*")


class CardContents(NamedTuple):
    """What one card gives to the slots."""

    fonts: Fonts
    contents: Sequence[Sequence[str]]
    picture: Callable[[float, str, str], Drawing]  # from a span, a currentColor and a name
    warn: Callable[[str, str], None]  # from a place and a message
    place: str


@dataclass(frozen=True, slots=True)
class PictureSlot:
    number: int
    frame: Matrix
    box: Box
    ratio: str
    colour: str
    faded_at: str | None  # its place, if it is meant to be translucent

    def draw(self, card: CardContents) -> Iterator[Item]:
        if name := card.contents[self.number][0]:
            if self.faded_at:
                card.warn(self.faded_at, "a picture's opacity is left out. Fade the file itself.")
            art = card.picture(max(self.box.width, self.box.height), self.colour, name)
            yield Group((placed(art, self.box, self.ratio),), self.frame)


class SlotRun(NamedTuple):
    """One run of a text: which string, and how it looks."""

    string: int
    look: Text
    before: str  # a line break, if it starts a paragraph


@dataclass(frozen=True, slots=True)
class TextSlot:
    number: int
    frame: Matrix
    box: Box  # for a line or a column without a frame, `top` is the first baseline
    kind: Literal["frame", "column", "line"]
    runs: tuple[SlotRun, ...]
    style: TextStyle
    keeps_breaks: bool
    outline: Path | None  # the stroke round the letters
    place: str

    def draw(self, card: CardContents) -> Iterator[Item]:
        content: list[Span] = []
        look = None
        for run in self.runs:
            text = card.contents[self.number][run.string]
            text = text if self.keeps_breaks else _SOURCE_BREAK.sub(" ", text)
            plain = Span(font=run.look.font, fill=run.look.fill)
            text = run.before + text if look else text
            look = look or (run.look if text.strip() else None)
            if look and text.strip() and abs(run.look.size - look.size) > 0.1:
                card.warn(self.place, "one text has one size, its first. Make this two texts.")
            if look:
                content += spans(text, plain, partial(card.picture, 0, run.look.fill))
        if look:
            items = self._set(card, content, look)
            yield Group(tuple(self._outlined(card.fonts, items)), self.frame)

    def _set(self, card: CardContents, content: list[Span], look: Text) -> Sequence[Item]:
        style = replace(self.style, font=look.font, size=max(round(look.size, 3), 0.001))
        em, box = style.size * PT, self.box
        if self.kind != "frame":
            top = box.top + (em + card.fonts.cap_height(look.font, look.size)) / 2
            breaks = sum(span.text.count("\n") for span in content)
            low = top - em * (1 + style.leading * breaks)
            bottom = low if self.kind == "line" else min(box.bottom, top - em)
            box = box._replace(top=top, bottom=bottom)
        spaced = look.spacing and self.kind == "line" and len(content) == 1
        if look.spacing and not spaced:
            card.warn(self.place, "letter-spacing applies only to a plain line with no box.")
        share = ALIGNS.index(style.align) / 2
        extra = look.spacing * len(content[0].text) if spaced else 0
        narrowed = box._replace(
            left=box.left + share * extra, right=box.right - (1 - share) * extra
        )
        try:
            items = set_text(card.fonts, content, narrowed, style).items
        except InputError as error:
            unboxed = ", and has no box to wrap in" * (self.kind == "line")
            problem = f"{error.problem} The text is at {self.place}{unboxed}."
            raise InputError(problem, card.place) from None
        if not spaced and look.opacity == 1:
            return items
        return [_restyled(item, look, look.spacing if spaced else 0, share) for item in items]

    def _outlined(self, fonts: Fonts, items: Sequence[Item]) -> Iterator[Item]:
        """The outline lies behind, where it cannot clog small letters."""
        if self.outline:
            texts = (item for item in items if isinstance(item, Text))
            yield from (replace(self.outline, segments=fonts.outlines(t).segments) for t in texts)
        yield from items


def _restyled(item: Item, look: Text, spacing: float, share: float) -> Item:
    if not isinstance(item, Text):
        return item
    at = item.at[0] - share * spacing * (len(item.text) - 1), item.at[1]
    return replace(item, at=at, spacing=item.spacing + spacing, opacity=look.opacity)
