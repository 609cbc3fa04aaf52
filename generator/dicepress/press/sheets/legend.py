"""The strip on each sheet with its title, a key to the lines, advice and a ruler."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing, Group, Item, Text, tagged
from dicepress.press.fonts import Fonts
from dicepress.press.lines import SMALLEST, Phrase, fitted_line, phrase, too_wide
from dicepress.press.sheets.layout import HEADING, SIDE, UNDER_HEADING
from dicepress.press.sheets.marks import SURROUND, Kind, Stroke, pen, ruled
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.plane import Box, Matrix, shift

INCH = 25.4
RULER = 2 * INCH + 6.5  # with its last label
TITLE_ROW = 3.9
SMALL = 7.0
WIDEST_HEADING = 90
LEAST_TITLE = 30  # millimetres that the facts must leave for a title that needs them
KEY: dict[Kind, str] = {  # each line's key in sheets.toml
    "cut": "cut",
    "crop": "cut",
    "mountain": "mountain",
    "valley": "valley",
    "mountain tick": "mountain",
    "valley tick": "valley",
}
TRACING_KEY: dict[Kind, str] = {**KEY, "cut": "trace"}
KEY_ROW = 2.8
SAMPLE = 8.3  # the length of a line in the key: a whole number of dashes of either kind


class Legend(NamedTuple):
    """In two parts, since the pieces are read between them."""

    head: Group  # the title, and then the facts
    foot: Group = Group(())


def legend(
    loader: ArtLoader,
    strip: Box,
    title: str,
    facts: Phrase,
    advice: Phrase,
    key: Mapping[Kind, str],
) -> Legend:
    """`facts` follow the title; the `key` to the lines goes below, and then the `advice`."""
    length, depth = max(strip.width, strip.height), min(strip.width, strip.height)
    width, baseline = length - RULER - 4, depth - 2.7
    fonts, words = loader.fonts, loader.words("sheets")
    line = _facts(fonts, facts, SMALL, width - 2.5 - min(_width(fonts, title, 8), LEAST_TITLE))
    room = width - fonts.width(line.text, "label", line.size) - 2.5
    size = next((s for s in (11, 10, 9) if _width(fonts, title, s) <= room), 8)
    name = shortened(fonts, title, "display", size, room)
    below = depth - TITLE_ROW - KEY_ROW
    spacing = (depth - SIDE[0]) / 4  # a strip at the foot is deeper than one at the side
    after = fonts.width(name, "display", size) + 2.5
    head = (
        tagged("H1", Text(name, (0, baseline), "display", size)),
        tagged("P", replace(line, at=(after, baseline))),
    )
    lines = tuple((kind, words(name)) for kind, name in key.items())
    ruler = _ruler(
        fonts, phrase(words, "millimetres", number=50), phrase(words, "inches", number=2)
    )
    foot = (
        Group(
            (_key(fonts, lines, width + 3, words.place("cut", *key.values())),),
            shift(0, below + 0.7),
        ),
        tagged("P", _advice(fonts, advice, width, below - spacing)) if advice.text else Group(()),
        Group((ruler,), shift(length - RULER, depth - ruler.height)),
    )
    return Legend(_in_strip(strip, head), _in_strip(strip, foot))


def heading(fonts: Fonts, room: Box, words: str) -> Text:
    """The heading above a block of pieces."""
    words = shortened(fonts, words, "display", 10, room.width - UNDER_HEADING)
    return Text(words, (room.left + UNDER_HEADING, room.bottom + SURROUND + 1), "display", 10)


def heading_width(fonts: Fonts, words: str) -> float:
    """The room that a heading needs, if it is not to be shortened."""
    return min(max(_width(fonts, words, 10) + UNDER_HEADING + 0.1, HEADING[0]), WIDEST_HEADING)


def caption(fonts: Fonts, strip: Box, title: str, facts: Phrase) -> Group:
    """One small line: for a back, or for a sheet with no room for more."""
    length, depth = max(strip.width, strip.height), min(strip.width, strip.height)
    line = _facts(fonts, facts, 6, length - 2 - min(_width(fonts, title, 7), LEAST_TITLE / 2))
    name = shortened(fonts, title, "label-bold", 6, length - fonts.width(line.text, "label", 6) - 2)
    y = (depth - fonts.cap_height("label", 6)) / 2
    after = fonts.width(name, "label-bold", 6) + 2
    words = Text(name, (0, y), "label-bold", 6), replace(line, at=(after, y))
    return _in_strip(strip, tuple(map(tagged, ("H1", "P"), words)))


def _facts(fonts: Fonts, facts: Phrase, size: float, room: float) -> Text:
    return fitted_line(fonts, Text(facts.text, (0, 0), "label", size), room - 0.01, facts.place)


def _in_strip(strip: Box, items: tuple[Item, ...]) -> Group:
    if strip.width > strip.height:
        return Group(items, shift(strip.left, strip.bottom))
    return Group(items, Matrix(0, 1, -1, 0, strip.right, strip.bottom))


def _width(fonts: Fonts, title: str, size: float) -> float:
    return fonts.width(" ".join(title.split())[:200], "display", size, f'the title "{title}"')


def shortened(fonts: Fonts, text: str, font: str, size: float, room: float) -> str:
    text = " ".join(text.split())[:200]
    while len(text) > 2 and fonts.width(text, font, size, f'the title "{text}"') > room:
        text = text[:-2].rstrip() + "…"
    return text


@lru_cache(maxsize=16)
def _key(fonts: Fonts, key: tuple[tuple[Kind, str], ...], room: float, place: str) -> Drawing:
    named = {(words, KEY[kind]): kind for kind, words in key}  # a fold's line and tick look alike
    wide = sum(fonts.width(words, "label-bold", SMALL, place) for words, _ in named)
    room -= len(named) * (SAMPLE + 6) - 4.8
    size = SMALL if wide <= room else SMALL * room / wide
    if size < SMALLEST:
        raise too_wide(", ".join(words for words, _ in named), wide * SMALLEST / SMALL, room, place)
    x = 0.0
    items: list[Item] = []
    for (words, _), kind in named.items():
        sample = pen(kind, [((x, 0.8), (x + SAMPLE, 0.8))])
        items += [sample, Text(words, (x + SAMPLE + 1.2, 0), "label-bold", size)]
        x += SAMPLE + fonts.width(words, "label-bold", size) + 6
    return Drawing(x, KEY_ROW, tuple(items))


@lru_cache(maxsize=16)
def _advice(fonts: Fonts, advice: Phrase, width: float, height: float) -> Group:
    style = TextStyle("label", SMALL, floor=6, leading=1.12)
    return Group(set_text(fonts, advice.text, Box(0, 0, width, height), style, advice.place).items)


def scale_strokes(step: float, steps: int, lengths: dict[int, float]) -> list[Stroke]:
    """A ruler's edge and ticks. A tick has the length given for the first key that divides it."""
    ticks = (
        (n * step, next(length for every, length in lengths.items() if n % every == 0))
        for n in range(steps + 1)
    )
    return [((0, 0), (steps * step, 0)), *(((x, 0), (x, length)) for x, length in ticks)]


@lru_cache(maxsize=4)
def _ruler(fonts: Fonts, millimetres: Phrase, inches: Phrase) -> Drawing:
    """50 mm above the line, and 2 inches below it."""

    def last(label: Phrase, x: float, y: float, room: float) -> Text:
        line = fitted_line(
            fonts, Text(label.text, (x, y), "label", 6, anchor="middle"), room, label.place
        )
        return replace(line, at=(min(x, RULER - 2 - fonts.width(line.text, "label", 6) / 2), y))

    strokes = scale_strokes(1, 50, {10: 2.4, 5: 1.7, 1: 1})
    strokes += scale_strokes(INCH / 8, 16, {8: -2.4, 4: -1.7, 1: -1})
    texts = (
        *(Text(str(mm), (mm, 3), "label", 6, anchor="middle") for mm in range(0, 50, 10)),
        last(millimetres, 50, 3, 13),
        *(Text(str(n), (n * INCH, -4.5), "label", 6, anchor="middle") for n in range(2)),
        last(inches, 2 * INCH, -4.5, 20),
    )
    return Drawing(RULER, 9.6, (Group((ruled(strokes, 0.15), *texts), shift(2, 4.8)),))
