"""A worked example as a strip: the position, the roll, the position after, and a caption."""

import re
from dataclasses import replace
from itertools import islice

from dicepress.book.blocks import Strip
from dicepress.book.design import Column
from dicepress.book.frames import frames, stacked_height
from dicepress.book.lines import lines, no_runt
from dicepress.book.pictures import described
from dicepress.book.quotes import curled
from dicepress.book.rows import Background, Row, boxed, kept, side_by_side, spaced, stack
from dicepress.press.text import Span
from dicepress.templating.words import Words

PADDING = 3.2
HEADING = 2.5  # ems kept free on a strip's page, for a heading above it
GAP = 1.6  # above and below the pictures
GUTTER = 5.0  # between the story and the note
NOTE = 0.38  # the note's share of the width, where it stands beside the story
LEAST_LARGE = 10  # points: a label in large print, where the page is too small for 16
MOST_DICE = 12  # a longer run appears only in the caption
LABEL = re.compile(r"(?<=[a-z]) (?=[A-Z\d]\b)")  # the space in "Player A" or "stage 3"
SUM = re.compile(r"(?<=\d) (?=[+×=] \d)|(?<=\d [+×]) (?=\d)")  # the spaces in "6 + 4 = 10"


def strip(shown: Strip, column: Column) -> list[Row]:
    """The title, then the pictures across the whole box, then the story and what it teaches."""
    design, example, whole = column.design, shown.example, column.whole()
    inner = whole.padded(PADDING)
    label = design.words("example", kind=example.kind)
    spans = [Span(f"{label}: ", fill=column.swatch.line), Span(typeset(example.title))]
    heading = lines(inner.font("display", "body", leading=1.15), spans, shown.place, kind="H3")
    caption = spaced(_caption(shown, inner, in_columns=bool(design.side)), GAP)
    tallest = design.height - stack(heading + caption).height - 3.5 * PADDING - HEADING * column.em
    if design.large:  # sooner than shrink its labels further, the story runs on to the next page
        tallest = max(tallest, min(stacked_height(shown, inner, LEAST_LARGE), 0.8 * design.height))
    pictures = frames(shown, inner, tallest)
    drawn = [described(pictures, strip_alt(design.words, shown))] if pictures.items else []
    rows = kept([*heading, *spaced(drawn, GAP), *caption])
    rows = boxed(rows, Background(whole.left, whole.right, None, column.swatch.strong), 2.6)
    joined = side_by_side([rows])
    return [replace(joined, floats=True)] if joined.height <= design.height else rows


def strip_alt(words: Words, shown: Strip) -> str:
    """An example's pictures: the engine's sentences for its positions, and the dice between."""
    example, faces = shown.example, (str(face) for face, _ in shown.example.dice)
    rolls = [", ".join(islice(faces, len(throw))) for throw in shown.throws]
    before = example.before_text if shown.after else None
    return words("example_alt", before=before, rolls=rolls, after=example.after_text)


def _positions(words: Words, shown: Strip) -> str:
    return words("positions", before=shown.example.before_text, after=shown.example.after_text)


def typeset(text: str) -> str:
    space = "\N{NO-BREAK SPACE}"
    return SUM.sub(space, LABEL.sub(space, curled(text)))


def _caption(shown: Strip, column: Column, in_columns: bool) -> list[Row]:
    """A whole game is too long to tell here, so only its last event is."""
    example, text = shown.example, column.font("label", "small", leading=1.28)
    story = example.events[-1].text if example.kind == "whole" else " ".join(example.lines)
    spans, note = [Span(typeset(story))], typeset(example.note)
    if not shown.after and example.after_text:  # a game with no diagram has it in words
        spans.append(Span(f"\n{typeset(_positions(column.design.words, shown))}", italic=True))
    if not (note and in_columns):
        spans += [Span(f" {note}", bold=True)] if note else []
        return lines(text, no_runt(spans), shown.place)
    width = NOTE * text.width
    left = text.within(text.left, text.width - width - GUTTER)
    right = text.within(text.right - width, width)
    told = lines(left, no_runt(spans), shown.place)
    taught = lines(right, no_runt([Span(note, italic=True)]), shown.place)
    both = side_by_side([told, taught])
    return [both] if both.height < column.design.height / 3 else [*told, *taught]
