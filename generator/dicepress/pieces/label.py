"""The label for a game's envelope: its emblem, its name and its contents, at any of a few sizes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from dicepress.pieces.envelopes import Contents, Line
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing, Group, Item, Path, Text, fitted, rounded
from dicepress.press.exports.card_sizes import CARDS
from dicepress.press.house_style import stroke
from dicepress.press.lines import fitted_line, phrase
from dicepress.press.piece import Piece
from dicepress.press.sheets.legend import shortened
from dicepress.press.text import TextStyle, break_lines
from dicepress.shapes.plane import Box, Point, rectangle, shift
from dicepress.templating.words import Words

POKER = CARDS["poker"]  # it fills an empty place in a grid of cards
LARGEST = (150.0, 90.0)  # for a long list
# Best first. Each goes on any of the ordinary envelopes.
SIZES = ((110, 66), (90, 56), POKER, (120, 38), (72, 46), (60, 38), LARGEST)
NOUN = "envelope label"
EDGE = 2.5  # from the cut to the border
LEADING, LEAST_TYPE = 1.3, 7
# The most that these words may take on an abridged label, at 6 points.
ROOMS = {"envelope_line": 30, "envelope_more": 41} | {
    f"envelope_{key}": 120 for key in ("holds", "size", "beside", "dice")
}


def blank_label(size: Point, heading: str, several: bool) -> Piece:
    """With no art yet, it is enough for finding a place. A label is no part's, and has no id."""
    heading = "" if size == POKER else heading
    outline, grid = rectangle(*size), several or size == POKER
    return Piece("", "", outline, Drawing(*size, ()), grid=grid, heading=heading, noun=NOUN)


@dataclass(frozen=True, slots=True)
class Label:
    loader: ArtLoader
    words: Words
    game: str
    title: str
    tagline: str
    emblem: Drawing
    contents: Contents

    def suits(self, size: Point) -> bool:
        """Whether all its words fit. At the largest size, they are shortened until they do."""
        return size == LARGEST or self._body(size, self.contents) is not None

    def drawn(self, blank: Piece, number: int) -> Piece:
        """`number` is its set's, or 0."""
        size, contents = (blank.front.width, blank.front.height), self.contents
        most = len(contents.inside)
        while (body := self._body(size, contents)) is None:
            contents, most = self._abridged(most), min(most - 1, 24)
        swatch, border = self.loader.game_swatch(self.game), _border(size)
        outline = Path(rounded(border, 2.5), stroke=swatch.strong, width=0.45)
        band = border._replace(bottom=border.top - _band(size))
        tint = Group((Path(rounded(band, 0), swatch.tint),), clip=outline)
        rule = stroke(swatch.strong, 0.25, (band.left, band.bottom), (band.right, band.bottom))
        art = Drawing(*size, (tint, rule, outline, *self._name(band, number), *body))
        listed = "; ".join(map(str, self.contents.inside))
        holds = [f"{self.words('envelope_holds')}: {listed}."] if listed else []
        about = " ".join((*holds, *self.contents.remarks))
        return replace(blank, name=self.title, front=art, about=about, set=number)

    def _name(self, band: Box, number: int) -> Iterator[Item]:
        fonts, colour = self.loader.fonts, self.loader.game_swatch(self.game).line
        gap, middle = 0.13 * band.height, band.centre[1]
        across = band.height - 2 * gap
        yield fitted(self.emblem, across, across, (band.left + 1.4 * gap, band.bottom + gap))
        left, right = band.left + across + 2.6 * gap, band.right - 1.6 * gap
        if number:
            y = middle - fonts.cap_height("label-bold", 9) / 2
            line = self._line("envelope_set", 20, 9, number=number)
            yield replace(line, at=(right, y), fill=colour, anchor="end")
            right -= fonts.width(line.text, "label-bold", line.size) + 2
        wide = fonts.width(self.title[:200], "display", 1) or 1
        size = max(9, min(0.5 * band.height / PT, (right - left - 0.1) / wide))
        name = shortened(fonts, self.title, "display", size, right - left)
        small, y = 0.16 * band.height / PT, middle - fonts.cap_height("display", size) / 2
        if small >= 6.5 and 0 < fonts.width(self.tagline, "label", small) <= right - left:
            y += 0.13 * band.height
            yield Text(self.tagline, (left, y - 0.26 * band.height), "label", small, colour)
        yield Text(name, (left, y), "display", size, colour)

    def _body(self, size: Point, contents: Contents) -> list[Item] | None:
        """The words below the name, in the largest type that fits."""
        border, band = _border(size), _band(size)
        inset = 0.2 * band
        room = Box(
            border.left + inset,
            border.bottom + 0.8 * inset,
            border.right - inset,
            border.top - band - 0.8 * inset,
        )
        sizes = range(round(min(14, 0.8 * band)), LEAST_TYPE - 1, -1)
        for points, between in product(sizes, "\n "):  # each remark on its own line, or run on
            small, words = max(6.5, 0.68 * points), between.join(contents.remarks)
            remarks, top = self._remarks(room, words, small if contents.inside else points)
            listed = self._list(room._replace(bottom=top), contents.inside, points, small)
            if top <= room.top and listed is not None:
                lift = 0 if contents.inside else (room.top - top) / 2
                return [*listed, Group(tuple(remarks), shift(0, lift))]
        return None

    def _remarks(self, room: Box, words: str, points: float) -> tuple[list[Item], float]:
        """Set at the foot of the room. Also the height that they reach."""
        style = TextStyle("label", points, fill=self.loader.swatch("muted").line)
        lines = break_lines(self.loader.fonts, words, room.width, style)
        step = 1.2 * points * PT
        items: list[Item] = [
            Group(line.items, shift(room.left, room.bottom + (len(lines) - n - 0.8) * step))
            for n, line in enumerate(lines)
        ]
        return items, room.bottom + len(lines) * step

    def _list(
        self, room: Box, lines: Sequence[Line], points: float, small: float
    ) -> list[Item] | None:
        if not lines:
            return []
        fonts, colour = self.loader.fonts, self.loader.game_swatch(self.game).line
        step, top = LEADING * points * PT, room.top - fonts.cap_height("label-bold", small)
        most = math.floor((top - room.bottom - 0.55 * step) / step)
        if most < 1:
            return None
        rows = math.ceil(len(lines) / math.ceil(len(lines) / most))
        holds = self.words("envelope_holds")
        if fonts.width(holds, "label-bold", small) > room.width:
            return None
        items: list[Item] = [Text(holds, (room.left, top), "label-bold", small, colour)]
        left, space = room.left, 0.45 * points * PT
        for first in range(0, len(lines), rows):
            column = lines[first : first + rows]
            x = left + max(fonts.width(str(n), "label-bold", points) for n, _ in column)
            for row, (number, name) in enumerate(column, 1):
                y = top - (row + 0.1) * step
                items.append(Text(str(number), (x, y), "label-bold", points, anchor="end"))
                items.append(Text(name, (x + space, y), "label", points))
            left = x + space + max(fonts.width(name, "label", points) for _, name in column)
            if left > room.right:
                return None
            left += 4 * space
        return items

    def _abridged(self, most: int) -> Contents:
        """With short lines, and those after the first `most` counted as one."""
        fonts, inside = self.loader.fonts, self.contents.inside
        for key, room in ROOMS.items():  # only the pieces' names may be cut short
            self._line(key, room, 6, size="", lines=[], name="", spares=1)
        lines = [Line(n, shortened(fonts, s, "label", LEAST_TYPE, 48)) for n, s in inside[:most]]
        if rest := sum(line.number for line in inside[most:]):
            lines.append(Line(rest, self.words("envelope_more")))
        remarks = (shortened(fonts, each, "label", 6.5, 200) for each in self.contents.remarks)
        return Contents(tuple(lines), tuple(remarks))

    def _line(self, key: str, room: float, size: float, /, **context: object) -> Text:
        text, place = phrase(self.words, key, **context)
        return fitted_line(self.loader.fonts, Text(text, (0, 0), "label-bold", size), room, place)


def _border(size: Point) -> Box:
    return Box(EDGE, EDGE, size[0] - EDGE, size[1] - EDGE)


def _band(size: Point) -> float:
    """The depth of the band that holds the name."""
    return min(0.28 * size[1], 0.24 * size[0])
