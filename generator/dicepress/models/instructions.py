"""A model's instructions as pages of the book: an opening, then steps, each with its drawing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.models import opening
from dicepress.models.blocks import Block, Setter, figure, stacked, together
from dicepress.models.model import Model
from dicepress.models.scenes import Sketch, labels_of
from dicepress.models.wording import Passage, Wording, read_wording
from dicepress.press import house_style as house
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing, Group, Item, Text, tagged
from dicepress.press.folio import DEPTH
from dicepress.press.lines import fitted_line, phrase
from dicepress.press.piece import Sheet
from dicepress.press.text import TextStyle, set_text
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import Box, shift

_GUTTER = 8.0  # between two steps
_GAP = 4.2  # between rows
_ABOVE_DRAWING = 2.6
_LEAST_DRAWING, _MOST_DRAWING = 32.0, 100.0  # heights
_ROWS_A_PAGE = 2
_TAB = 4.2  # ems of room for the page's number: enough for "1 of 3"


class _Step(NamedTuple):
    number: int
    key: str
    words: Block
    sketch: Sketch


class _Row(NamedTuple):
    """A full-width strip, which a page never splits: words, or steps side by side."""

    place: str
    words: Block = Block(0)
    steps: tuple[_Step, ...] = ()

    def height(self, drawings: float) -> float:
        below = (step.words.height + _ABOVE_DRAWING + drawings for step in self.steps)
        return max(below, default=self.words.height)


def instruction_sheets(
    loader: ArtLoader, model: Model, options: PrintOptions, kit: str = ""
) -> list[Sheet]:
    """`kit` is the kit's title, for the pages' headers. Each file adds its own page numbers."""
    wording = read_wording(loader.templates, model)
    swatch = loader.game_swatch(model.game) if model.game else loader.swatch("cover")
    setter, (across, up) = Setter(loader, swatch), options.page
    measure = house.measure_of(loader.fonts, setter.size("body"))
    width, _ = house.type_area(across - house.MARGINS, measure)
    top = up - house.ABOVE
    room = top - house.BELOW
    pages: list[list[_Row]] = [[]]
    for row in _rows(setter, model, wording, width):
        if not _fit([row], room):
            raise InputError("these words do not fit on one page. Shorten them.", row.place)
        if not _fit([*pages[-1], row], room):
            pages.append([])
        pages[-1].append(row)
    sheets, left = [], (across - width) / 2
    em = setter.size("small") * PT
    tab = Box(width - _TAB * em, house.FOOT, width, house.FOOT + DEPTH * em)
    folio = tab._replace(left=left + tab.left, right=left + tab.right)
    for number, rows in enumerate(pages, start=1):
        items: list[Item] = [_page(rows, wording, width, room).at(0, top)]
        items += _footer(setter, wording.key, tab)
        if number > 1:
            items += _header(setter, kit, wording.opening.title, width, top + house.HEADER)
        page = Group(tuple(items), shift(left, 0))
        sheets.append(Sheet(Drawing(across, up, (page,)), "paper", folio=folio, swatch=swatch))
    return sheets


def _rows(setter: Setter, model: Model, wording: Wording, width: float) -> Iterator[_Row]:
    picture = opening.labelled(model, wording)
    alt = "" if picture else wording.model_alt()  # the model is described only once
    yield _Row(wording.opening.place, opening.opener(setter, model, wording, width, alt))
    yield _Row(wording.materials.place, opening.needs(setter, picture, wording, width))
    longest = max(wording.notes, key=lambda note: len(note.text))
    yield _Row(longest.place, opening.notes(setter, wording, width))
    steps = [
        (_Step(n, key, _step(setter, n, words, _cell(width)), model.steps[key]), words)
        for n, (key, words) in enumerate(wording.steps.items(), start=1)
    ]
    for pair in (steps[k : k + 2] for k in range(0, len(steps), 2)):
        _, longest = max(pair, key=lambda each: each[0].words.height)
        yield _Row(longest.place, steps=tuple(step for step, _ in pair))


def _cell(width: float) -> float:
    return (width - _GUTTER) / 2


def _step(setter: Setter, number: int, passage: Passage, width: float) -> Block:
    """A section's rule, the number and title as its heading, and the text."""
    (title, text, place), loader, swatch = passage, setter.loader, setter.swatch
    style = setter.style("display", "heading", swatch.line, 1.06)
    tall, size = style.size * PT * style.leading, 0.68 * style.size
    wide = 0.88 * tall + 0.55 * size * PT * (len(str(number)) - 1)
    box = Box(0, -0.94 * tall, wide, -0.06 * tall)
    tab, digits = house.number_tab(loader, swatch, box, str(number), size, 0.26 * tall)
    words = setter.text(title, width - wide - 2, place, style)
    heading = Block(max(tall, words.height), (tab, tagged("H2", digits, words.at(wide + 2))))
    rule = Block(house.UNDER_RULE, house.section_rule(loader, swatch, 0, width))
    return stacked([rule, heading, Block(0.8), setter.paragraphs(text.split("\n"), width, place)])


def _total_height(rows: Sequence[_Row], drawings: float) -> float:
    return sum(row.height(drawings) + _GAP for row in rows) - _GAP


def _fit(rows: Sequence[_Row], room: float) -> bool:
    drawn = sum(bool(row.steps) for row in rows)
    return drawn <= _ROWS_A_PAGE and _total_height(rows, _LEAST_DRAWING) <= room


def _page(rows: Sequence[_Row], wording: Wording, width: float, room: float) -> Block:
    """The drawings share the height that the text leaves. Each is read after its own step."""
    drawn = sum(bool(row.steps) for row in rows)
    tall = min(_MOST_DRAWING, (room - _total_height(rows, 0)) / max(drawn, 1))
    cell, blocks = _cell(width), []
    for row in rows:
        cells = [row.words]
        for column, step in enumerate(row.steps):
            space = row.height(tall) - step.words.height - _ABOVE_DRAWING  # more below short text
            drawing = step.sketch(cell, min(space, _MOST_DRAWING))
            alt = wording.step_alt(step.key, step.number, labels_of(drawing))
            shown = figure(drawing, alt).indented((cell - drawing.width) / 2)
            drop = Block(_ABOVE_DRAWING + max(0, space - drawing.height) / 2)
            cells.append(stacked([step.words, drop, shown]).indented(column * (cell + _GUTTER)))
        blocks.append(together(*cells)._replace(height=row.height(tall)))
    return stacked(blocks, _GAP)


def _header(setter: Setter, kit: str, title: str, width: float, y: float) -> list[Item]:
    fonts, size = setter.loader.fonts, setter.size("caption")
    own = Text(title, (width, y), "label-bold", size, setter.swatch.line, "end")
    book = Text(kit, (0, y), "label", size, setter.loader.swatch("muted").strong)
    room = width - fonts.width(title, own.font, size)
    fits = kit and fonts.width(kit, book.font, size) + 5 < room
    return [book, own] if fits else [own] if room >= 0 else []


def _footer(setter: Setter, key: Passage, tab: Box) -> list[Item]:
    """All that stands to the left of the page's number."""
    loader, left = setter.loader, tab.left
    muted = loader.swatch("muted").strong
    style = TextStyle("label", house.LEAST_LABEL, fill=muted, valign="middle", leading=1.1)
    paper, place = phrase(loader.words("sheets"), "paper")
    stock = Text(paper, (left - 2, tab.centre[1] - 0.9), "label", style.size, muted, "end")
    stock = fitted_line(loader.fonts, stock, 36, place)
    taken = max(22, loader.fonts.width(paper, "label", stock.size) + 5)
    room = Box(0, tab.bottom - 0.6, left - taken, tab.top + 0.6)
    words = set_text(loader.fonts, f"{key.title} {key.text}", room, style, key.place)
    return [*words.items, stock]
