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
from dicepress.press.pictures import Window
from dicepress.press.svg.images import most_zoom
from dicepress.press.svg.lettering import cased, has_small_capitals
from dicepress.press.svg.placing import placed, window_for
from dicepress.press.svg.texts import rules
from dicepress.press.text import Span, TextStyle, set_text
from dicepress.shapes.plane import Box, Matrix

ALIGNS: tuple[Literal["left", "centre", "right"], ...] = ("left", "centre", "right")
_ICON = Window(25, 25)  # larger than any letter beside it
_SOURCE_BREAK = re.compile(r"[ \t]*\n[ \t\n]*")


class CardContents(NamedTuple):
    """What one card gives to the slots."""

    fonts: Fonts
    contents: Sequence[Sequence[str]]
    picture: Callable[[Window, str, str], Drawing]  # from a window, a currentColor and a name
    warn: Callable[[str, str], None]  # from a place and a message
    place: str


@dataclass(frozen=True, slots=True)
class PictureSlot:
    number: int
    frame: Matrix
    box: Box
    ratio: str
    colour: str

    def draw(self, card: CardContents) -> Iterator[Item]:
        if name := card.contents[self.number][0]:
            zoom = most_zoom(self.frame)
            window = window_for(zoom * self.box.width, zoom * self.box.height, self.ratio)
            art = card.picture(window, self.colour, name)
            yield Group((placed(art, self.box, self.ratio),), self.frame)


class SlotRun(NamedTuple):
    """One run of a text: which string, and how it looks."""

    string: int
    look: Text
    before: str  # a line break, if it starts a paragraph
    style: dict[str, str]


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
    word_spacing: float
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
            if text.strip() and has_small_capitals(run.style):
                card.warn(self.place, "small capitals are left out here. Write {{ name|upper }}.")
            if look:
                parts = spans(text, plain, partial(card.picture, _ICON, run.look.fill))
                if "text-transform" in run.style:
                    parts = (replace(part, text=cased(part.text, run.style)) for part in parts)
                content += parts
        if look:
            items = self._ruled(card, self._set(card, content, look))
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
        spaced = self.kind == "line" and len(content) == 1
        for name, given in (("letter-spacing", look.spacing), ("word-spacing", self.word_spacing)):
            if given and not spaced:
                card.warn(self.place, f"{name} applies only to a plain line with no box.")
        spacing, gap = (look.spacing, self.word_spacing) if spaced else (0, 0)
        share = ALIGNS.index(style.align) / 2
        extra = spacing * len(content[0].text) + gap * content[0].text.count(" ") if spaced else 0
        narrowed = box._replace(
            left=box.left + share * extra, right=box.right - (1 - share) * extra
        )
        try:
            items = set_text(card.fonts, content, narrowed, style).items
        except InputError as error:
            unboxed = ", and has no box to wrap in" * (self.kind == "line")
            problem = f"{error.problem} The text is at {self.place}{unboxed}."
            raise InputError(problem, card.place) from None
        if not (spacing or gap) and look.opacity == 1:
            return items
        items = tuple(_restyled(item, look, spacing, share) for item in items)
        return [word for item in items for word in _words(card.fonts, item, gap, share)]

    def _ruled(self, card: CardContents, items: Sequence[Item]) -> Sequence[Item]:
        ruled = [run for run in self.runs if any(rules(card.fonts, run.look, run.style))]
        if not ruled:
            return items
        filled = [run for run in self.runs if card.contents[self.number][run.string].strip()]
        if any(run not in ruled for run in filled):
            card.warn(self.place, "one text is all underlined or not at all. Make this two texts.")
        if not filled or filled[0] not in ruled:
            return items
        texts = [item for item in items if isinstance(item, Text)]
        return [*items, *(line for t in texts for line in rules(card.fonts, t, filled[0].style))]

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


def _words(fonts: Fonts, item: Item, gap: float, share: float) -> Iterator[Item]:
    """A line, with `gap` added to each of its spaces."""
    if not (gap and isinstance(item, Text)):
        yield item
        return
    x = fonts.left_end(item) - share * gap * item.text.count(" ")
    for word in re.findall("[^ ]* |[^ ]+", item.text):
        yield replace(item, text=word, at=(x, item.at[1]), anchor="start")
        x += fonts.width(word, item.font, item.size) + item.spacing * len(word) + gap
