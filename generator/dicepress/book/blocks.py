"""The blocks that a Markdown file is read into, before layout."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from dicepress.book.design import Align, Column
from dicepress.book.rows import Row
from dicepress.press.text import Span


@dataclass(frozen=True, slots=True)
class Paragraph:
    spans: tuple[Span, ...]
    place: str


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: Paragraph
    anchor: str


@dataclass(frozen=True, slots=True)
class Listing:
    items: tuple[tuple["Block", ...], ...]
    start: int | None  # None for bullets


@dataclass(frozen=True, slots=True)
class Quote:
    kind: str | None  # "ruling", "tip", "note" or "odds" make it a box
    title: Paragraph | None
    blocks: tuple["Block", ...]


@dataclass(frozen=True, slots=True)
class Table:
    head: tuple[Paragraph, ...]
    body: tuple[tuple[Paragraph, ...], ...]
    aligns: tuple[Align, ...]


@dataclass(frozen=True, slots=True)
class Figure:
    """Something drawn, which sets itself in whatever column it is given."""

    rows: Callable[[Column], list[Row]]
    wide: bool = False  # whether it takes the side column too


Block: TypeAlias = Paragraph | Heading | Listing | Quote | Table | Figure
