"""The strip on each sheet with its title, a key to the lines, advice and a ruler."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from dicepress.press.drawing import Drawing, Group, Item, Text, tagged
from dicepress.press.fonts import Fonts
from dicepress.press.sheets.layout import HEADING, SIDE, UNDER_HEADING
from dicepress.press.sheets.marks import SURROUND, Kind, Stroke, pen, ruled
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.plane import Box, Matrix, shift

INCH = 25.4
RULER = 2 * INCH + 6.5  # with its last label
TITLE_ROW = 3.9
SMALL = 7.0
KEY: dict[Kind, str] = {
    "cut": "Cut",
    "crop": "Cut",
    "mountain": "Fold away from you (mountain)",
    "valley": "Fold towards you (valley)",
    "mountain tick": "Fold away from you (mountain)",
    "valley tick": "Fold towards you (valley)",
}
TRACING_KEY: dict[Kind, str] = {**KEY, "cut": "Trace"}
KEY_ROW = 2.8
SAMPLE = 8.3  # the length of a line in the key: a whole number of dashes of either kind


class Legend(NamedTuple):
    """In two parts, since the pieces are read between them."""

    head: Group  # the title, and then the facts
    foot: Group = Group(())


def legend(
    fonts: Fonts, strip: Box, title: str, facts: str, advice: str, key: Mapping[Kind, str]
) -> Legend:
    """`facts` follow the title; the `key` to the lines goes below, and then the `advice`."""
    length, depth = max(strip.width, strip.height), min(strip.width, strip.height)
    width, baseline = length - RULER - 4, depth - 2.7
    room = width - fonts.width(facts, "label", SMALL) - 2.5
    size = next((s for s in (11, 10, 9) if _width(fonts, title, s) <= room), 8)
    name = shortened(fonts, title, "display", size, room)
    below = depth - TITLE_ROW - KEY_ROW
    spacing = (depth - SIDE[0]) / 4  # a strip at the foot is deeper than one at the side
    after = fonts.width(name, "display", size) + 2.5
    head = (
        tagged("H1", Text(name, (0, baseline), "display", size)),
        tagged("P", Text(facts, (after, baseline), "label", SMALL)),
    )
    foot = (
        Group((_key(fonts, tuple(key.items())),), shift(0, below + 0.7)),
        tagged("P", _advice(fonts, advice, width, below - spacing, title)) if advice else Group(()),
        Group((_ruler(),), shift(length - RULER, depth - _ruler().height)),
    )
    return Legend(_in_strip(strip, head), _in_strip(strip, foot))


def heading(fonts: Fonts, room: Box, words: str) -> Text:
    """The heading above a block of pieces."""
    words = shortened(fonts, words, "display", 10, room.width - UNDER_HEADING)
    return Text(words, (room.left + UNDER_HEADING, room.bottom + SURROUND + 1), "display", 10)


def heading_width(fonts: Fonts, words: str) -> float:
    """The room that a heading needs, if it is not to be shortened."""
    return min(max(_width(fonts, words, 10) + UNDER_HEADING + 0.1, HEADING[0]), 90)


def caption(fonts: Fonts, strip: Box, title: str, facts: str) -> Group:
    """One small line: for a back, or for a sheet with no room for more."""
    length, depth = max(strip.width, strip.height), min(strip.width, strip.height)
    name = shortened(fonts, title, "label-bold", 6, length - fonts.width(facts, "label", 6) - 2)
    y = (depth - fonts.cap_height("label", 6)) / 2
    after = fonts.width(name, "label-bold", 6) + 2
    words = Text(name, (0, y), "label-bold", 6), Text(facts, (after, y), "label", 6)
    return _in_strip(strip, tuple(map(tagged, ("H1", "P"), words)))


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
def _key(fonts: Fonts, key: tuple[tuple[Kind, str], ...]) -> Drawing:
    x = 0.0
    items: list[Item] = []
    for words, kind in {words: kind for kind, words in key}.items():
        sample = pen(kind, [((x, 0.8), (x + SAMPLE, 0.8))])
        items += [sample, Text(words, (x + SAMPLE + 1.2, 0), "label-bold", SMALL)]
        x += SAMPLE + fonts.width(words, "label-bold", SMALL) + 6
    return Drawing(x, KEY_ROW, tuple(items))


@lru_cache(maxsize=16)
def _advice(fonts: Fonts, advice: str, width: float, height: float, title: str) -> Group:
    style = TextStyle("label", SMALL, floor=6, leading=1.12)
    place = f'the note on the sheets of "{title}"'
    return Group(set_text(fonts, advice, Box(0, 0, width, height), style, place).items)


def scale_strokes(step: float, steps: int, lengths: dict[int, float]) -> list[Stroke]:
    """A ruler's edge and ticks. A tick has the length given for the first key that divides it."""
    ticks = (
        (n * step, next(length for every, length in lengths.items() if n % every == 0))
        for n in range(steps + 1)
    )
    return [((0, 0), (steps * step, 0)), *(((x, 0), (x, length)) for x, length in ticks)]


@cache
def _ruler() -> Drawing:
    """50 mm above the line, and 2 inches below it."""
    strokes = scale_strokes(1, 50, {10: 2.4, 5: 1.7, 1: 1})
    strokes += scale_strokes(INCH / 8, 16, {8: -2.4, 4: -1.7, 1: -1})
    labels = [(mm, 3, f"{mm} mm" if mm == 50 else str(mm)) for mm in range(0, 51, 10)]
    inches = [(0, -4.5, "0"), (INCH, -4.5, "1"), (2 * INCH, -4.5, "2 in")]
    texts = (Text(label, (x, y), "label", 6, anchor="middle") for x, y, label in (*labels, *inches))
    return Drawing(RULER, 9.6, (Group((ruled(strokes, 0.15), *texts), shift(2, 4.8)),))
