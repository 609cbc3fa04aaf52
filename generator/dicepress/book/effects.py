"""Raised, struck, underlined and marked words: their sizes, and what is drawn with them."""

from dataclasses import replace

from dicepress.book.design import Column
from dicepress.press.colours import mixed
from dicepress.press.drawing import WHITE, Item
from dicepress.press.house_style import panel, stroke
from dicepress.press.text import Effects, Extent, Span
from dicepress.shapes.plane import Box

SCRIPT, CODE, KEY = 0.68, 0.9, 0.85  # shares of the type's size
TALLEST = 0.4  # of the page, for a picture in a line


def fitted_to(column: Column, span: Span) -> Span:
    """No type goes below the book's smallest, and no picture outgrows the column."""
    if drawing := span.drawing:
        most = min(column.width * drawing.height / drawing.width, TALLEST * column.design.height)
        return replace(span, height=most / column.em) if span.height * column.em > most else span
    if not span.effects and span.font != "code":
        return span
    effects = span.effects or Effects()
    scale = SCRIPT if effects.script else KEY if effects.key else CODE if span.font == "code" else 1
    scale = min(1, max(scale, column.design.smallest / column.style.size))
    text = f"\N{NO-BREAK SPACE}{span.text}\N{NO-BREAK SPACE}" if effects.key else span.text
    return replace(span, text=text, effects=effects._replace(scale=scale))


def decorations(column: Column, extent: Extent) -> tuple[list[Item], list[Item]]:
    """What goes under the words, and what goes over them. The baseline is y = 0."""
    (span, left, right), em, loader = extent, column.em, column.design.loader
    effects, ink = span.effects or Effects(), span.fill or column.style.fill
    under: list[Item] = []
    if effects.marked:
        box = Box(left - 0.08 * em, -0.26 * em, right + 0.08 * em, 0.86 * em)
        yellow = loader.swatch("yellow")
        under.append(panel(box, mixed(yellow.strong, WHITE, 0.55), radius=0.15 * em))
    if effects.key:
        box = Box(left + 0.04 * em, -0.24 * em, right - 0.04 * em, 0.84 * em)
        under.append(replace(panel(box, None, loader.swatch("muted").line, 0.2 * em), width=0.15))
    heights = [0.28 * em] * effects.struck + [-0.14 * em] * effects.underlined
    return under, [stroke(ink, 0.055 * em, (left, y), (right, y)) for y in heights]
