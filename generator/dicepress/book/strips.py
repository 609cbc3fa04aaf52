"""A worked example as a strip: the position, the roll, the position after, and a caption."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dicepress.book.blocks import Strip
from dicepress.book.design import Column
from dicepress.book.frames import frames
from dicepress.book.lines import beside, lines, no_runt
from dicepress.book.quotes import curled
from dicepress.book.rows import Background, Row, boxed, kept, side_by_side, spaced, stack
from dicepress.press.text import Span

PADDING = 3.2
HEADING = 2.5  # ems kept free on a strip's page, for a heading above it
MOST_DICE = 12  # a longer run appears only in the caption
LABEL = re.compile(r"(?<=[a-z]) (?=[A-Z\d]\b)")  # the space in "Player A" or "stage 3"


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
    """`words` are the rows that must fit on the same page."""
    tallest = column.design.height - stack(words).height - 3.5 * PADDING - HEADING * column.em
    return frames(shown, column, tallest)
