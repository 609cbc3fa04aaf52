"""Pictures with captions, and a game's components."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from dicepress.book.blocks import ModelPicture, Picture
from dicepress.book.design import SMALLEST, Column, Design
from dicepress.book.lines import lines, no_runt
from dicepress.book.marks import at, smallest_type
from dicepress.book.rows import Row, side_by_side, stack
from dicepress.models.model import Model
from dicepress.pieces.components import Component
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import lettered
from dicepress.press.drawing import Drawing, fitted, tagged
from dicepress.press.house_style import LEAST_LABEL, panel
from dicepress.press.text import Span
from dicepress.project.naming import is_edited
from dicepress.shapes.plane import Box
from dicepress.templating.words import Words

TALLEST, TALLEST_LABELLED = 0.46, 0.85  # of the page: usually, and if its labels need the room
GUTTER, TILE_GAP = 5, 2.0
LIFE_SIZE = 1.15  # the largest scale of a component


def book_art(loader: ArtLoader, name: str, context: Mapping[str, Any], colour: str) -> Drawing:
    """A template from templates/book/, drawn once however often a chapter is fitted."""
    path = f"templates/book/{name}.svg"
    return loader.once((path, repr(context), colour), lambda: loader.art(path, context, colour))


def kit_picture(design: Design, colour: str) -> Drawing:
    """For a kit with no `cover`: our dice for our games, and otherwise cards and pawns."""
    is_dice = design.plan.project.kit.inventors or has_own_picture(design.loader)
    return book_art(design.loader, "cover" if is_dice else "games", {}, colour)


def has_own_picture(loader: ArtLoader) -> bool:
    """Whether the project has drawn its own in place of our dice."""
    return is_edited(loader.files, "templates/book/cover.svg")


def glyph(loader: ArtLoader, name: str, colour: str) -> Drawing:
    """One of the book's small icons."""
    return book_art(loader, "glyph", {"name": name}, colour)


def label_size(design: Design) -> float:
    """The least size of a diagram's type, in points, wherever the page can hold it."""
    return max(LEAST_LABEL, design.smallest)


def described(row: Row, alt: str) -> Row:
    """The row as one figure for a screen reader. With nothing to say, it is decoration."""
    return replace(row, items=(tagged("Figure", *row.items, alt=alt),)) if alt else row


def least_scale(drawing: Drawing, points: float = SMALLEST) -> float:
    """The scale at which a drawing's smallest type has this size."""
    return (points + 0.01) / smallest_type(drawing)


def scaled(loader: ArtLoader, drawing: Drawing, k: float, x: float) -> Row:
    """The drawing at scale `k`. Text that would be too small to read becomes outlines."""
    shown = lettered(loader.fonts, drawing) if k < least_scale(drawing) - 0.002 else drawing
    return Row(k * drawing.height, (at(x, -k * drawing.height, shown, scale=k),))


def picture(block: Picture, column: Column) -> list[Row]:
    """The caption stands beside the picture if there is room, and else below it."""
    design, drawing, caption = column.design, block.drawing, block.caption
    most = min(column.width / drawing.width, TALLEST_LABELLED * design.height / drawing.height)
    usual = most if design.large else min(most, TALLEST * design.height / drawing.height)
    wanted = min(column.pictures * min(1, usual), usual)
    k = min(max(wanted, least_scale(drawing, label_size(design))), most)
    if asked := block.width or block.share * column.width:
        k = min(asked / drawing.width, most)
    width = k * drawing.width
    text = column.font("body-italic", "small", leading=1.3)
    room = column.width - width - GUTTER
    if caption.spans and room >= 13 * text.em:
        shown = described(scaled(design.loader, drawing, k, column.left), block.alt)
        words = lines(text.within(column.right - room, room), no_runt(caption.spans), caption.place)
        drop = max(0, (shown.height - stack(words).height) / 2)
        return [replace(side_by_side([[shown], [Row(drop), *words]]), floats=True)]
    shown = scaled(design.loader, drawing, k, column.left + (column.width - width) / 2)
    words = lines(text.aligned("centre"), no_runt(caption.spans), caption.place, 1.5)
    return [replace(side_by_side([[described(shown, block.alt), *words]]), floats=True)]


def model_picture(block: ModelPicture, column: Column) -> list[Row]:
    """Large print enlarges the names of the parts, and not the model, which would fill a page."""
    design, model = column.design, block.model
    drawing = model.draw(design.smallest) if design.large else model.labelled
    return picture(Picture(drawing, block.caption, model_alt(design.words, model)), column)


def model_alt(words: Words, model: Model) -> str:
    return words("model_alt", name=model.name, about=model.about)


def components(listed: Sequence[Component], place: str, column: Column) -> list[Row]:
    """A tile for each component, shared evenly among the rows."""
    text = column.font("label", "small", leading=1.2).aligned("centre")
    most = max(1, int(column.width / (7 * text.em)))
    count = math.ceil(len(listed) / most)
    across = math.ceil(len(listed) / count)
    in_rows = [listed[start : start + across] for start in range(0, len(listed), across)]
    width = min((column.width - TILE_GAP * (across - 1)) / across, 14 * text.em)
    height = (16 if count == 1 else 12) * column.pictures * (1.3 if column.design.large else 1)
    widths = [[width] * len(in_row) for in_row in in_rows]
    if column.design.only_game:
        height, widths = _enlarged(in_rows, height, 7 * text.em, column.width) or (height, widths)
    fill = column.design.loader.swatch("paper").fill
    rows = []
    for in_row, wide in zip(in_rows, widths, strict=True):
        lefts = [column.left + sum(wide[:i]) + i * TILE_GAP for i in range(len(in_row))]
        tiles = [
            _tile(component, text.within(x + 1.2, w - 2.4), height, place)
            for x, w, component in zip(lefts, wide, in_row, strict=True)
        ]
        row = side_by_side(tiles)
        backgrounds = (
            panel(Box(x, -row.height, x + w, 0), fill) for x, w in zip(lefts, wide, strict=True)
        )
        rows.append(replace(row, items=(*backgrounds, *row.items), gap=TILE_GAP, cost=20))
    return [*rows[:-1], replace(rows[-1], cost=0)]


def _enlarged(
    in_rows: Sequence[Sequence[Component]], height: float, least: float, room: float
) -> tuple[float, list[list[float]]] | None:
    """A game's own book has room to show what is on the cards: each tile fits its picture."""
    for zoom in (2, 1.8, 1.6, 1.4, 1.2):
        widths = [[max(least, _width_at(c.picture, zoom * height)) for c in row] for row in in_rows]
        if all(sum(row) + TILE_GAP * (len(row) - 1) <= room for row in widths):
            return zoom * height, widths
    return None


def _width_at(drawing: Drawing, height: float) -> float:
    """Of its tile."""
    return drawing.width * min(height / drawing.height, LIFE_SIZE) + 5


def _tile(component: Component, text: Column, height: float, place: str) -> list[Row]:
    drawing = component.picture
    tallest = min(height, LIFE_SIZE * drawing.height)  # a die should not look larger than a mat
    shown = fitted(drawing, text.width - 2, tallest, (text.left + 1, -2.5 - (height + tallest) / 2))
    name = [Span(f"{component.count} ", bold=True), Span(component.name)]
    return [Row(height + 4, (shown,)), *lines(text, name, place), Row(1.6)]
