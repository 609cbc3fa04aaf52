"""A model's instructions as pages: what you need, then numbered steps, each with its drawing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.models.model import Model
from dicepress.models.paint import centred, lines, oval, placed, rounded_box
from dicepress.models.scenes import Sketch
from dicepress.models.wording import Passage, Wording, read_wording
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import lettered
from dicepress.press.drawing import WHITE, Drawing, Group, Item, Path, Text, fitted
from dicepress.press.piece import Sheet
from dicepress.press.text import Content, Span, TextStyle, set_text
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import Box

_CELL, _GUTTER = 89.0, 8.0
_WIDTH = 2 * _CELL + _GUTTER  # the same on any paper
_TOP, _BOTTOM = 11.0, 14.5
_GAP = 3.5  # between blocks
_NUMBER = 7.6  # the diameter of a step's number
_LEAST_DRAWING, _MOST_DRAWING = 42.0, 100.0  # heights
_ROWS_A_PAGE = 2
_BODY = TextStyle("body", 11, floor=11, leading=1.2)
_TALL = 10_000.0  # a height in which any text fits


class _Row(NamedTuple):
    """A full-width strip, which a page never splits: words, and any drawings under them."""

    words: Drawing
    place: str
    sketches: tuple[Sketch, ...] = ()

    def height(self, drawings: float) -> float:
        return self.words.height + (_GAP + drawings if self.sketches else 0)


def instruction_sheets(loader: ArtLoader, model: Model, options: PrintOptions) -> list[Sheet]:
    wording = read_wording(loader.templates, model)
    width, height = options.page
    room, left = height - _TOP - _BOTTOM, (width - _WIDTH) / 2
    pages: list[list[_Row]] = [[]]
    for row in _rows(loader, model, wording):
        if not _fit([row], room):
            raise InputError("these words do not fit on one page. Shorten them.", row.place)
        if not _fit([*pages[-1], row], room):
            pages.append([])
        pages[-1].append(row)
    sheets = []
    for number, rows in enumerate(pages, start=1):
        body = placed(Group(tuple(_page_items(rows, room))), (left, height - _TOP))
        foot = _footer(loader, wording, number, len(pages), left)
        sheets.append(Sheet(Drawing(width, height, (body, foot)), "paper"))
    return sheets


def _total_height(rows: Sequence[_Row], drawings: float) -> float:
    return sum(row.height(drawings) + _GAP for row in rows) - _GAP


def _fit(rows: Sequence[_Row], room: float) -> bool:
    drawn = sum(bool(row.sketches) for row in rows)
    return drawn <= _ROWS_A_PAGE and _total_height(rows, _LEAST_DRAWING) <= room


def _page_items(rows: Sequence[_Row], room: float) -> Iterator[Item]:
    """The rows, downwards from y = 0. The drawings share the height that the text leaves."""
    drawn = sum(bool(row.sketches) for row in rows)
    tall = min(_MOST_DRAWING, (room - _total_height(rows, 0)) / max(drawn, 1))
    level = 0.0
    for row in rows:
        yield placed(row.words, (0, level - row.words.height))
        level -= row.height(tall)
        for column, sketch in enumerate(row.sketches):
            drawing = sketch(_CELL, tall)
            x = column * (_CELL + _GUTTER) + (_CELL - drawing.width) / 2
            yield placed(drawing, (x, level + (tall - drawing.height) / 2))
        level -= _GAP


def _rows(loader: ArtLoader, model: Model, wording: Wording) -> Iterator[_Row]:
    yield _Row(_opening(loader, model, wording), wording.opening.place)
    yield _Row(_notes(loader, wording.notes), wording.notes[0].place)
    steps = list(enumerate(wording.steps.items(), start=1))
    for pair in (steps[k : k + 2] for k in range(0, len(steps), 2)):
        cells = [(_step(loader, number, passage), passage) for number, (_, passage) in pair]
        tallest, longest = max(cells, key=lambda cell: cell[0].height)
        items = [placed(c, (k * (_CELL + _GUTTER), -c.height)) for k, (c, _) in enumerate(cells)]
        sketches = tuple(model.steps[key] for _, (key, _) in pair)
        yield _Row(_from_top(_WIDTH, tallest.height, items), longest.place, sketches)


def _text(
    loader: ArtLoader, content: Content, width: float, place: str, style: TextStyle = _BODY
) -> Drawing:
    block = set_text(loader.fonts, content, Box(0, -_TALL, width, 0), style, place)
    return _from_top(width, block.height, block.items)


def _from_top(width: float, height: float, items: Sequence[Item]) -> Drawing:
    """A block from items that were laid out downwards from y = 0."""
    return Drawing(width, height, tuple(placed(item, (0, height)) for item in items))


def _stack(blocks: Sequence[Drawing], gap: float) -> Drawing:
    items, level = [], gap
    for block in blocks:
        level -= block.height + gap
        items.append(placed(block, (0, level)))
    return _from_top(max(block.width for block in blocks), -level, items)


def _opening(loader: ArtLoader, model: Model, wording: Wording) -> Drawing:
    title, text, place = wording.opening
    picture = lettered(loader.fonts, model.labelled)  # it shrinks to fit beside the words
    across = min(picture.width, _CELL - _GUTTER)
    width = _WIDTH - across - 5
    style = TextStyle("display", 22, 22, loader.swatch("accent").line, leading=1)
    paragraphs = (_text(loader, paragraph, width, place) for paragraph in text.split("\n"))
    blocks = [_text(loader, title, width, place, style), *paragraphs]
    words = _stack([*blocks, _materials(loader, wording.materials, width)], gap=2.2)
    height = max(words.height, picture.height * across / picture.width)
    items = (
        placed(words, (0, height - words.height)),
        fitted(picture, across, height, (_WIDTH - across, 0)),
    )
    return Drawing(_WIDTH, height, items)


def _materials(loader: ArtLoader, materials: Passage, width: float) -> Drawing:
    """A list with a box to tick beside each thing."""
    accent = loader.swatch("accent").line
    heading = Span(materials.title, font="label-bold", fill=accent)
    blocks = [_text(loader, [heading], width, materials.place)]
    for thing in materials.text.split("\n"):
        words = _text(loader, thing, width - 4.5, materials.place)
        tick = Path(rounded_box((1.4, words.height - 1.8), 2.4, 2.4, 0.4), None, accent, 0.25)
        blocks.append(Drawing(width, words.height, (tick, placed(words, (4.5, 0)))))
    return _stack(blocks, gap=0.9)


def _step(loader: ArtLoader, number: int, passage: Passage) -> Drawing:
    """A step's number and text, under a rule that separates it from the drawing above."""
    accent, indent, drop = loader.swatch("accent").line, _NUMBER + 2.4, 2.4
    heading = Span(f"{passage.title}. ", font="label-bold")
    words = _text(loader, [heading, passage.text], _CELL - indent, passage.place)
    centre = _NUMBER / 2, -drop - _NUMBER / 2
    items = (
        lines([((0, 0), (_CELL, 0))], loader.swatch("rule").strong, 0.3),
        Path(oval(centre, _NUMBER / 2), accent),
        centred(str(number), centre, "label-bold", 12, WHITE),
        placed(words, (indent, -drop - words.height)),
    )
    return _from_top(_CELL, drop + max(words.height, _NUMBER), items)


def _notes(loader: ArtLoader, notes: Sequence[Passage]) -> Drawing:
    style, padding = TextStyle("body", 9.5, floor=9.5), 2.8
    width = _WIDTH - 2 * padding
    blocks = [
        _text(loader, [Span(f"{title} ", font="label-bold"), text], width, place, style)
        for title, text, place in notes
    ]
    words = _stack(blocks, gap=1.2)
    height = words.height + 2 * padding
    panel = rounded_box((_WIDTH / 2, height / 2), _WIDTH, height, 2)
    ground = Path(panel, loader.swatch("paper").fill, loader.swatch("rule").strong)
    return Drawing(_WIDTH, height, (ground, placed(words, (padding, padding))))


def _footer(loader: ArtLoader, wording: Wording, page: int, pages: int, left: float) -> Item:
    style = TextStyle("label", 7.5, fill=loader.swatch("muted").line, valign="bottom")
    title, text, place = wording.key
    key = set_text(loader.fonts, f"{title} {text}", Box(0, 0, _WIDTH - 30, 6), style, place)
    count = Text(f"Plain paper · {page} of {pages}", (_WIDTH, 0.4), "label", 7.5, style.fill, "end")
    return placed(Drawing(_WIDTH, 6, (*key.items, count)), (left, 8))
