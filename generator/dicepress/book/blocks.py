"""The blocks that a Markdown file is read into, before layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from dicepress.book.design import Align
from dicepress.examples.worked import Example
from dicepress.models.model import Model
from dicepress.odds.figures import Odds
from dicepress.pieces.components import Component
from dicepress.press.drawing import Drawing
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
class Picture:
    drawing: Drawing
    caption: Paragraph
    alt: str  # what it shows, for those who cannot see it


@dataclass(frozen=True, slots=True)
class ModelPicture:
    model: Model
    caption: Paragraph


@dataclass(frozen=True, slots=True)
class Components:
    listed: Sequence[Component]
    place: str


@dataclass(frozen=True, slots=True)
class Strip:
    """A worked example."""

    example: Example
    before: Drawing | None
    after: Drawing | None
    throws: tuple[tuple[Drawing, ...], ...]  # the dice of each roll
    place: str

    @property
    def dice(self) -> list[Drawing]:
        return [die for throw in self.throws for die in throw]


@dataclass(frozen=True, slots=True)
class Chart:
    odds: Odds
    named: bool  # whether the caption says how many players it is for


@dataclass(frozen=True, slots=True)
class Contents:
    starts: Mapping[str, int]  # the first page of each game and of the book's other sections


class Ruling(NamedTuple):
    letter: str
    anchor: str
    text: str
    why: str
    place: str


@dataclass(frozen=True, slots=True)
class Rulings:
    listed: Sequence[Ruling]
    title: str = ""  # of their game, which is named again after a page break


@dataclass(frozen=True, slots=True)
class Figure:
    """Something that is drawn or worked out, and not typed."""

    subject: Picture | ModelPicture | Components | Strip | Chart | Contents | Rulings
    spare: int = 0  # if it is printed only where it helps to fill the pages: its rank, from 1

    @property
    def wide(self) -> bool:
        """Whether it takes the side column too."""
        return isinstance(self.subject, Strip | Contents)


Block: TypeAlias = Paragraph | Heading | Listing | Quote | Table | Figure
