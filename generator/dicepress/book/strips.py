"""A worked example as a strip: the position, the roll, the position after, and a caption."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from dicepress.book.design import Column
from dicepress.book.lines import beside, lines, no_runt
from dicepress.book.marks import arrow, at, stroke
from dicepress.book.pictures import least_scale, scaled
from dicepress.book.quotes import curled
from dicepress.book.rows import Background, Row, boxed, kept, side_by_side, spaced, stack
from dicepress.examples.worked import Example
from dicepress.press.drawing import Drawing, fitted
from dicepress.press.text import Span

PADDING = 3.2
HEADING = 2.5  # ems kept free on a strip's page, for a heading above it
MOST_DICE = 12  # a longer run appears only in the caption
LABEL = re.compile(r"(?<=[a-z]) (?=[A-Z\d]\b)")  # the space in "Player A" or "stage 3"


@dataclass(frozen=True, slots=True)
class Strip:
    example: Example
    before: Drawing | None
    after: Drawing | None
    throws: tuple[tuple[Drawing, ...], ...]  # the dice of each roll
    place: str

    @property
    def dice(self) -> list[Drawing]:
        return [die for throw in self.throws for die in throw]


def strip(shown: Strip, column: Column) -> list[Row]:
    design, example, whole = column.design, shown.example, column.whole()
    inner = column.padded(PADDING)
    main = replace(inner, side=0)
    label, title = design.words("example", kind=example.kind), _typeset(example.title)
    caption = _caption(shown, main, with_note=not inner.side)
    if inner.side:
        head, note = inner.aside(), no_runt([Span(_typeset(example.note))])
        heading = lines(head.font("display", "body", column.swatch.line, 1.15), label, shown.place)
        heading += lines(head.font("label-bold", "small", leading=1.25), title, shown.place, 0.6)
        heading += lines(head.font("label-italic", "caption", leading=1.25), note, shown.place, 1.4)
        rows = beside(heading, [*_frames(shown, main, caption), *caption])
    else:
        spans = [Span(f"{label}: ", fill=column.swatch.line), Span(title)]
        heading = lines(main.font("display", "body", leading=1.15), spans, shown.place)
        rows = [*heading, *spaced([*_frames(shown, main, heading + caption), *caption], 1.8)]
    rows = boxed(kept(rows), Background(whole.left, whole.right, None, column.swatch.strong), 2.8)
    joined = side_by_side([rows])
    return [replace(joined, floats=True)] if joined.height <= design.height else rows


def _typeset(text: str) -> str:
    return LABEL.sub("\N{NO-BREAK SPACE}", curled(text))


def _caption(shown: Strip, column: Column, with_note: bool) -> list[Row]:
    """A whole game is too long to tell here, so only its last event is."""
    example = shown.example
    story = example.events[-1].text if example.kind == "whole" else " ".join(example.lines)
    spans = [Span(_typeset(story))]
    if with_note:
        spans.append(Span(f" {_typeset(example.note)}", bold=True))
    if not shown.after and example.after_text:  # a game with no diagram has it in words
        texts = {"before": example.before_text, "after": example.after_text}
        spans.append(Span(f"\n{_typeset(column.design.words('positions', **texts))}", italic=True))
    return lines(column.font("label", "small", leading=1.32), no_runt(spans), shown.place, 1.8)


def _frames(shown: Strip, column: Column, words: Sequence[Row]) -> list[Row]:
    """The positions and dice, stacked if their type would be too small side by side.

    `words` are the rows that must fit on the same page.
    """
    design, before, after = column.design, shown.before, shown.after
    size = 10.0 if design.large else 7.0
    if not (before and after):
        return [_dice([shown.dice], column.left, size)] if shown.dice else []
    grid = _grid(shown)
    across = max(map(len, grid), default=1)
    size *= 1 if len(shown.dice) <= 2 else 0.88 if across < 3 else 0.74
    span = across * (size + 1) - 1

    def throw(centre: float, down: bool) -> list[Row]:
        tail, tip = (
            ((centre, -1), (centre, -8)) if down else ((centre - 3.5, -2.2), (centre + 3.5, -2.2))
        )
        pointer = Row(2 - tip[1], arrow(tail, tip, column.swatch.line))
        return [_dice(grid, centre - span / 2, size), pointer]

    middle = span + (7 if column.width > 118 and across < 3 else 3)
    width, height = max(before.width, after.width), max(before.height, after.height)
    least = max(least_scale(each, design.smallest) for each in (before, after))
    wanted = min(0.95 * column.pictures, 0.3 * design.height / height)
    k = min((column.width - middle) / 2 / width, max(least, wanted))
    if k < least - 0.002:
        room = (design.height - stack(words).height - 5 * PADDING - HEADING * column.em) / 2
        k = min(
            least * max(1, column.pictures), (column.width - middle) / width, max(k, room / height)
        )
        first, last = (scaled(design.loader, each, k, column.left) for each in (before, after))
        right = column.left + k * width
        rule = stroke(design.colour("rule"), 0.3, (column.left, -2.5), (right, -2.5))
        return [_centred([first, Row(5, (rule,)), last], throw((right + column.right) / 2, True))]
    middle = min(column.width - 2 * k * width, middle + 16)
    centre = column.left + k * width + middle / 2
    first = scaled(design.loader, before, k, column.left)
    last = scaled(design.loader, after, k, centre + middle / 2)
    return [_centred([first], throw(centre, False), [last])]


def _centred(*frames: Sequence[Row]) -> Row:
    """Side by side, centred vertically."""
    depths = [sum(row.height for row in frame) for frame in frames]
    drops = (Row((max(depths) - depth) / 2) for depth in depths)
    return side_by_side([drop, *frame] for drop, frame in zip(drops, frames, strict=True))


def _grid(shown: Strip) -> Sequence[Sequence[Drawing]]:
    """A few dice go in a column. More take a row for each handful, or else go in threes."""
    dice = shown.dice
    if len(dice) <= 3:
        return [[die] for die in dice]
    most = max(map(len, shown.throws))
    if 1 < most <= 4:
        return shown.throws
    runs: Sequence[Sequence[Drawing]] = (
        shown.throws if most > 1 else [dice]
    )  # two handfuls never share a row
    return [run[start : start + 3] for run in runs for start in range(0, len(run), 3)]


def _dice(grid: Sequence[Sequence[Drawing]], left: float, size: float) -> Row:
    pitch = size + 1
    items = tuple(
        at(left + along * pitch, -down * pitch, fitted(die, size, size, (0, -size)))
        for down, dice in enumerate(grid)
        for along, die in enumerate(dice)
    )
    return Row(len(grid) * pitch, items)
