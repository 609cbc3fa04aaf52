"""What comes before a model's first step: its title panel, what you need, and the notes."""

from dataclasses import replace
from typing import NamedTuple

from dicepress.models.blocks import Block, Setter, figure, stacked, together
from dicepress.models.model import Model
from dicepress.models.paint import oval
from dicepress.models.scenes import labels_of
from dicepress.models.wording import Passage, Wording
from dicepress.press.drawing import WHITE, Path, fitted, tagged
from dicepress.press.house_style import (
    SIDE,
    UNDER_RULE,
    box_colours,
    opener_panels,
    panel,
    section_rule,
    without_runt,
)
from dicepress.press.text import Span
from dicepress.shapes.plane import Box

_EMBLEM = 25.0  # the diameter of the disc that holds the finished model
_PICTURE, _PICTURE_LABEL = 64.0, 8.5  # a labelled picture's height, and its labels in points
_GUTTER = 5.0


class Labelled(NamedTuple):
    figure: Block
    width: float


def opener(setter: Setter, model: Model, wording: Wording, width: float, alt: str) -> Block:
    """A chapter's opener, with the finished model for an emblem. With no `alt`, it is not read."""
    swatch, room = setter.swatch, width - SIDE - 5
    title, text, place = wording.opening
    pitch, band, *_ = *text.split("\n"), ""
    display = setter.style("display", "chapter", swatch.on, 1.05)
    size = 0.8 * display.size
    to_fit = room / max(setter.loader.fonts.width(title, "display", 1, place), 0.01)
    display = replace(display, size=max(0.7 * size, min(size, to_fit - 0.01)))
    italic = setter.style("body-italic", "pitch", swatch.on, 1.22)
    heading = setter.text(title, room, place, display).tagged("H1")
    words = stacked(
        [heading, setter.text(without_runt(pitch), room, place, italic).tagged("P")], 0.6
    )
    depth = max(words.height + 7, _EMBLEM + 5)
    facts = setter.text(band, room, place, setter.style("label-bold", "small", swatch.line))
    height = depth + (facts.height + 3.2 if band else 0)

    picture, centre = model.picture, (SIDE / 2, -depth / 2)
    k = 0.98 * _EMBLEM / (picture.width**2 + picture.height**2) ** 0.5
    across, up = k * picture.width, k * picture.height
    emblem = fitted(picture, across, up, (centre[0] - across / 2, centre[1] - up / 2))
    items = (
        *opener_panels(Box(0, -height, width, 0), depth, swatch),
        Path(oval(centre, _EMBLEM / 2), WHITE),
        words.at(SIDE, (words.height - depth) / 2),
        facts.tagged("P").at(SIDE, -depth - 1.6),
        tagged("Figure", emblem, alt=alt) if alt else emblem,
    )
    return Block(height, items)


def labelled(model: Model, wording: Wording) -> Labelled | None:
    """A picture of the finished model, if its parts have names."""
    k = min(1, _PICTURE / model.picture.height)
    drawing = model.draw(_PICTURE_LABEL / k)
    if not (labels := labels_of(drawing)):
        return None
    return Labelled(figure(drawing, wording.model_alt(labels), k), k * drawing.width)


def needs(setter: Setter, picture: Labelled | None, wording: Wording, width: float) -> Block:
    """The rest of the opening and the materials, beside any picture."""
    _, text, place = wording.opening
    room = width - picture.width - _GUTTER if picture else width
    rest = setter.paragraphs(text.split("\n")[2:], room, place)
    materials = _materials(setter, wording.materials, room, 0 if picture else SIDE)
    words = stacked([rest, materials], 1.2 * setter.em)
    if not picture:
        return words
    drop = Block(max(0, words.height - picture.figure.height) / 2)
    return together(words, stacked([drop, picture.figure]).indented(room + _GUTTER))


def _materials(setter: Setter, materials: Passage, width: float, side: float) -> Block:
    """A list with a box to tick beside each thing. Its heading stands in any side column."""
    title, text, place = materials
    em, colour, body = setter.em, setter.swatch.line, setter.style()
    middle, indent = -em * body.leading / 2, 1.4 * em
    tick = panel(Box(0.15, middle - 1.3, 2.75, middle + 1.3), None, colour, radius=0.6)
    things = []
    for thing in filter(None, text.split("\n")):
        words = setter.text(without_runt(thing), width - side - indent, place, body)
        item = words.indented(indent).tagged("P").tagged("LBody").tagged("LI")
        things.append(together(Block(0, (tick,)), item))
    listed = stacked(things, 0.15 * em).tagged("L").indented(side)
    style = setter.style("display", "heading", colour, 1.06)
    heading = setter.text(title, side - 4.5 if side else width, place, style).tagged("H2")
    section = together(heading, listed) if side else stacked([heading, listed], 0.8)
    return stacked(
        [Block(UNDER_RULE, section_rule(setter.loader, setter.swatch, 0, width)), section]
    )


def notes(setter: Setter, wording: Wording, width: float) -> Block:
    """One box for them all."""
    padding, style = 3.6, setter.style(size="small", leading=1.25)
    blocks = []
    for title, text, place in wording.notes:
        heading = Span(f"{title} ", font="label-bold", fill=setter.swatch.line)
        blocks.append(setter.text([heading, without_runt(text)], width - 2 * padding, place, style))
    words = stacked([block.tagged("P") for block in blocks], 0.8)
    height = words.height + 1.4 * padding
    ground = panel(Box(0, -height, width, 0), *box_colours(setter.loader, setter.swatch))
    return Block(height, (ground, words.at(padding, -0.7 * padding)))
