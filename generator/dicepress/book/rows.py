"""The book's unit of layout: a strip of the page that is never split."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from operator import itemgetter

from dicepress.book.marks import at
from dicepress.press.drawing import Group, Item, Tag
from dicepress.press.house_style import panel
from dicepress.press.pdf_writer import Anchor, Link
from dicepress.shapes.plane import Box

KEEP = math.inf  # the cost of a page break that must not happen
IN_A_BOX = 160  # the cost of one that cuts a box
SPILL = 1.6  # how far a box's background runs on, where a page break cuts it


@dataclass(frozen=True, slots=True, eq=False)
class Background:
    """A box behind all the neighbouring rows that share this object."""

    left: float
    right: float
    fill: str | None
    edge: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    """Its items hang from y = 0, its top edge."""

    height: float
    items: tuple[Item, ...] = ()
    gap: float = 0  # the space above, dropped at the top of a page
    cost: float = 0  # of a page break below
    links: tuple[Link, ...] = ()
    anchor: Anchor | None = None
    backgrounds: tuple[Background, ...] = ()  # outermost first
    header: "Row | None" = None  # repeated above this row when it opens a page
    floats: bool = False  # may let the next paragraph go first, to fill a page
    spare: int = 0  # if it may be left out so that the pages end well: its rank, from 1
    ends_page: bool = False

    @property
    def elastic(self) -> float:
        """How much of its gap stretches and shrinks: none inside a box."""
        return 0 if self.backgrounds and self.items else self.gap


@dataclass(frozen=True, slots=True)
class Stack:
    """Rows set one under another, hanging from y = 0."""

    height: float
    items: tuple[Item, ...]
    links: tuple[Link, ...]
    anchors: tuple[tuple[Anchor, float], ...]


def stack(rows: Sequence[Row], stretch: float = 1) -> Stack:
    """Set rows in order, with their elastic gaps multiplied by `stretch`."""
    placed: list[tuple[Row, float]] = []
    y = 0.0
    for row in rows:
        y -= row.gap + row.elastic * (stretch - 1) if placed else 0
        placed.append((row, y))
        y -= row.height
    return Stack(
        -y,
        (*_backgrounds(placed), *(at(0, top, *row.items) for row, top in placed if row.items)),
        tuple(link.moved(0, top) for row, top in placed for link in row.links),
        tuple((row.anchor, top) for row, top in placed if row.anchor),
    )


def _backgrounds(placed: Sequence[tuple[Row, float]]) -> Iterable[Item]:
    for depth in range(max((len(row.backgrounds) for row, _ in placed), default=0)):
        keyed = [(row.backgrounds[depth : depth + 1], row, top) for row, top in placed]
        for shared, group in groupby(keyed, itemgetter(0)):
            run = list(group)
            (_, first, top), (_, last, last_top) = run[0], run[-1]
            for background in shared:
                bottom = last_top - last.height - (SPILL if last.items else 0)
                upper = top + (SPILL if first.items else 0)
                box = Box(background.left, bottom, background.right, upper)
                yield panel(box, background.fill, background.edge)


def spaced(rows: Sequence[Row], gap: float) -> list[Row]:
    """The rows with at least this much space above the first."""
    return [replace(row, gap=max(row.gap, gap)) for row in rows[:1]] + list(rows[1:])


def kept(rows: Iterable[Row], cost: float = KEEP) -> list[Row]:
    """The rows, with a page break below each costing at least `cost`."""
    return [row if row.cost >= cost else replace(row, cost=cost) for row in rows]


def inside(tag: Tag, rows: Iterable[Row]) -> list[Row]:
    """The rows as one element for a screen reader, even if a page break parts them."""
    return [replace(row, items=(Group(row.items, tag=tag),)) if row.items else row for row in rows]


def boxed(rows: Sequence[Row], background: Background, padding: float) -> list[Row]:
    """The rows on a background. A page break may cut the box, but only to avoid something worse."""
    own = [replace(row, gap=0, floats=False) for row in rows[:1]]
    own += [replace(row, floats=False) if row.floats else row for row in rows[1:]]
    held = [replace(row, cost=IN_A_BOX + 2 * row.cost) for row in own[:-1]]
    padded = [Row(padding, cost=KEEP), *held, *kept(own[-1:]), Row(padding)]
    return [_with_background(row, background) for row in padded]


def _with_background(row: Row, background: Background) -> Row:
    header = row.header and _with_background(row.header, background)
    return replace(row, backgrounds=(background, *row.backgrounds), header=header)


def side_by_side(columns: Iterable[Sequence[Row]]) -> Row:
    """One row from several runs of rows, each already at its own place across the page."""
    stacks = [stack(rows) for rows in columns]
    return Row(
        max((each.height for each in stacks), default=0),
        tuple(item for each in stacks for item in each.items),
        links=tuple(link for each in stacks for link in each.links),
    )
