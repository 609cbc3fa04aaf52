"""Text broken into lines, and set in a box at the largest size that fits."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from dicepress.errors import InputError
from dicepress.press.drawing import BLACK, PT, Drawing, Group, Item, Text
from dicepress.press.fonts import Fonts
from dicepress.shapes.plane import Box, Matrix

SHRINK_STEP = 0.5  # points
SLACK = 1e-6
ICON_MIDDLE = 0.33  # ems above the baseline: the middle of a capital
RISES = {1: 0.34, 0: 0.0, -1: -0.16}  # ems, by a span's script
SHARES = {"left": 0.0, "top": 0.0, "centre": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
# A line may break after a space, and after a hyphen or dash between letters.
WORDS = re.compile(
    r"\n|[ \t]+|[^ \t\n–—-]++(?![-–—])"  # most words have no dash, and this is quicker
    r"|[^ \t\n]+?(?:(?<=[^\W\d]{2}[-–—])(?=[^\W\d]{2})|(?=[ \t\n])|\Z)"
)


class Effects(NamedTuple):
    """`script` and `scale` change how a span is set. Whoever places its lines draws the others."""

    script: int = 0  # 1 for a superscript, and -1 for a subscript
    struck: bool = False
    underlined: bool = False
    marked: bool = False
    key: bool = False  # outlined, like a key of a keyboard
    scale: float = 1  # of the type's size


@dataclass(frozen=True, slots=True)
class Span:
    """A run of text in one style, or an inline drawing `height` ems high."""

    text: str = ""
    bold: bool = False
    italic: bool = False
    font: str | None = None
    fill: str | None = None
    drawing: Drawing | None = None
    height: float = 1.1
    link: object = None  # any hashable value; it comes back in `Line.extents`
    alt: str = ""  # the drawing in words; without any, it is decoration
    effects: Effects | None = None


Content: TypeAlias = str | Sequence[Span | Drawing | str]


@dataclass(frozen=True, slots=True)
class TextStyle:
    font: str = "body"
    size: float = 9
    floor: float = 6  # the smallest size to shrink to
    fill: str = BLACK
    align: Literal["left", "centre", "right"] = "left"
    valign: Literal["top", "middle", "bottom"] = "top"
    leading: float = 1.2  # ems from one baseline to the next
    tight: bool = False  # take the room that kerning adds to some pairs from the other letters


class Extent(NamedTuple):
    span: Span
    left: float
    right: float


class Line(NamedTuple):
    """One line, starting at x = 0 on the baseline y = 0."""

    items: tuple[Item, ...]
    width: float
    extents: tuple[Extent, ...]


@dataclass(frozen=True, slots=True)
class TextBlock:
    items: tuple[Item, ...]
    height: float
    size: float
    tight: bool = False


# Part of a word in one span: (span, its font, characters, width at one point).
# One with no characters and no drawing holds the kerning between its neighbours.
_Part: TypeAlias = tuple[Span, str, str, float]


def break_lines(
    fonts: Fonts, content: Content, width: float, style: TextStyle, place: str | None = None
) -> list[Line]:
    """Lines no wider than `width`, at the style's size. A word that is wider still is split."""
    setting = style.font, style.size, style.fill, style.tight  # the rest makes no difference
    return list(_lines(fonts, _spans(content), width, setting, place))


@lru_cache(maxsize=4096)  # the rulebook sets most paragraphs more than once
def _lines(
    fonts: Fonts,
    spans: tuple[Span, ...],
    width: float,
    setting: tuple[str, float, str, bool],
    place: str | None,
) -> list[Line]:
    lines = []
    font, size, fill, tight = setting
    for row in _wrapped(fonts, _words(fonts, spans, font, tight, place), width / size, tight):
        items, extents = _set_row(row, 0, 0, size, fill)
        items = _squeezed(fonts, items) if tight else items
        lines.append(Line(items, extents[-1].right if extents else 0, extents))
    return lines


def set_text(
    fonts: Fonts, content: Content, box: Box, style: TextStyle, place: str | None = None
) -> TextBlock:
    """Wraps the text in the box, shrinking it as far as the style's floor. Never cuts it off."""
    words = _words(fonts, _spans(content), style.font, style.tight, place)
    widest = max((width for _, width, _ in words), default=0)
    size, floor = style.size, min(style.floor, style.size)
    while True:
        if widest * size <= box.width + SLACK or size == floor:  # shrink before splitting a word
            rows = _wrapped(fonts, words, box.width / size, style.tight)
            height = size * PT * (1 + style.leading * (len(rows) - 1)) if rows else 0
            if height <= box.height + SLACK:
                break
        if size == floor and style.tight:
            raise _too_long(words, box, floor, height, place)
        if size == floor:  # kerning must never be why a text is refused
            return set_text(fonts, content, box, replace(style, size=floor, tight=True), place)
        size = max(floor, size - SHRINK_STEP)
    # Each line is one em high, with its capitals in the middle.
    top = box.top - SHARES[style.valign] * (box.height - height)
    y = top - (size * PT + fonts.cap_height(style.font, size)) / 2
    items: list[Item] = []
    for row in rows:
        x = box.left
        if style.align != "left":
            x += SHARES[style.align] * (box.width - size * sum(part[3] for part in row))
        items += _set_row(row, x, y, size, style.fill)[0]
        y -= size * PT * style.leading
    shown = _squeezed(fonts, items) if style.tight else tuple(items)
    return TextBlock(shown, height, size, style.tight)


def _squeezed(fonts: Fonts, items: Sequence[Item]) -> tuple[Item, ...]:
    """Letter-spacing brings each text down to the width that a tight style allows."""
    return tuple(
        replace(item, spacing=-extra / (len(item.text) - 1))
        if isinstance(item, Text) and (extra := fonts.opened(item.text, item.font, item.size))
        else item
        for item in items
    )


# An unbreakable word, its width, and the space before it: None, a part, or "\n".
_Word: TypeAlias = tuple[list[_Part], float, _Part | str | None]


@lru_cache(maxsize=4096)  # the same at every size and width
def _words(
    fonts: Fonts, spans: tuple[Span, ...], font: str, tight: bool, place: str | None
) -> list[_Word]:
    words: list[_Word] = []
    gap: _Part | str | None = None
    joins = False  # whether the next part continues the last word
    for span in spans:
        role = fonts.styled(span.font or font, span.bold, span.italic)
        k = span.effects.scale if span.effects else 1  # its size, at one point
        space: _Part | None = None  # measured once: half of all tokens are this
        for token in [""] if span.drawing else WORDS.findall(span.text.replace("\r", "")):
            if token == " " and space:
                gap, joins = gap or space, False
            elif token == "\n":
                if gap == "\n" or not words:
                    words.append(([], 0, gap))
                gap, joins = token, False
            elif token[:1] in (" ", "\t"):
                if gap is None:
                    spare = fonts.opened(token, role, k) if tight else 0
                    gap = (span, role, token, fonts.width(token, role, k) - spare)
                    space = gap if token == " " else space
                joins = False
            else:
                if span.drawing:
                    width = span.height * PT * span.drawing.width / span.drawing.height
                else:
                    width = fonts.width(token, role, k, place)
                    if tight:
                        width -= fonts.opened(token, role, k)
                part = span, role, token, width
                if joins:
                    parts, before, gap = words.pop()
                    added = _joined(fonts, parts[-1], part, tight)
                    words.append((parts + added, before + sum(each[3] for each in added), gap))
                elif gap is None and words:  # after a dash: the kerning goes if the line breaks
                    *kern, _ = _joined(fonts, words[-1][0][-1], part, tight)
                    words.append(([part], width, kern[0] if kern else None))
                else:
                    words.append(([part], width, gap))
                gap, joins = None, len(token) < 3 or token[-1] not in "-–—"
    return words


def _joined(fonts: Fonts, last: _Part, part: _Part, tight: bool) -> list[_Part]:
    """The part, after any kerning between it and the one that it touches."""
    span, role, text, _ = last
    alike = role == part[1] and not (span.effects or part[0].effects)
    kern = fonts.joint(text, part[2], role, 1) if alike else 0
    return [(span, role, "", kern), part] if kern < 0 or (kern and not tight) else [part]


def _spans(content: Content) -> tuple[Span, ...]:
    return tuple(map(_span, [content] if isinstance(content, str) else content))


def _span(part: Span | Drawing | str) -> Span:
    if isinstance(part, Span):
        return part
    return Span(part) if isinstance(part, str) else Span(drawing=part)


def _wrapped(fonts: Fonts, words: list[_Word], limit: float, tight: bool) -> list[list[_Part]]:
    rows: list[list[_Part]] = []
    used, limit = 0.0, limit + SLACK
    for parts, width, gap in words:
        space = gap[3] if isinstance(gap, tuple) else 0
        if rows and gap != "\n" and used + space + width <= limit:
            if isinstance(gap, tuple):
                rows[-1].append(gap)
            rows[-1] += parts
            used += space + width
        elif width <= limit:
            rows.append(list(parts))
            used = width
        else:
            rows.append([])
            used = 0
            for part in _letters(fonts, parts):
                added = _joined(fonts, rows[-1][-1], part, tight) if rows[-1] else [part]
                used += sum(each[3] for each in added)
                if rows[-1] and used > limit:
                    rows.append([])
                    added, used = [part], part[3]
                rows[-1] += added
    return rows


def _letters(fonts: Fonts, parts: list[_Part]) -> Iterator[_Part]:
    for span, role, text, width in parts:
        if span.drawing:
            yield span, role, text, width
        k = span.effects.scale if span.effects else 1
        for _, run in fonts.runs(text, role):
            yield from ((span, role, letter, fonts.width(letter, role, k)) for letter in run)


def _set_row(
    row: list[_Part], x: float, y: float, size: float, fill: str
) -> tuple[tuple[Item, ...], tuple[Extent, ...]]:
    """One item and one extent for each run of parts that share a span."""
    items: list[Item] = []
    extents = []
    text, width = "", 0.0
    for end, (span, role, characters, advance) in enumerate(row, 1):
        text, width = text + characters, width + advance
        if end < len(row) and row[end][0] is span and not span.drawing:
            continue
        right = x + size * width
        if span.drawing:
            k = (right - x) / span.drawing.width
            bottom = y + size * PT * (ICON_MIDDLE - span.height / 2)
            items.append(Group((span.drawing,), Matrix(k, 0, 0, k, x, bottom)))
        elif effects := span.effects:
            at = x, y + RISES[effects.script] * size * PT
            items.append(Text(text, at, role, size * effects.scale, span.fill or fill))
        else:
            items.append(Text(text, (x, y), role, size, span.fill or fill))
        extents.append(Extent(span, x, right))
        text, width, x = "", 0, right
    return tuple(items), tuple(extents)


def _too_long(
    words: list[_Word], box: Box, floor: float, height: float, place: str | None
) -> InputError:
    opening = " ".join("".join(part[2] for part in parts) for parts, _, _ in words[:6])[:40]
    return InputError(
        f'the text "{opening}…" is too long: even at {floor:g} pt it is {height:.1f} mm high, in '
        f"a box of {box.width:.1f} × {box.height:.1f} mm. Shorten it, or give it more room.",
        place,
    )
