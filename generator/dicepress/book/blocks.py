"""The blocks that a Markdown file is read into, before layout."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from dicepress.book.design import Align
from dicepress.examples.worked import Example
from dicepress.models.model import Model
from dicepress.odds.figures import Odds
from dicepress.pieces.components import Component
from dicepress.press.drawing import Drawing
from dicepress.press.text import Span

TICK_BOXES = "☐☑"


@dataclass(frozen=True, slots=True)
class Paragraph:
    spans: tuple[Span, ...]
    place: str
    align: Align = "left"


@dataclass(frozen=True, slots=True)
class Heading:
    level: int  # 2 for a section, and 1 for a part that has sections
    text: Paragraph
    anchor: str
    in_part: bool = False

    @property
    def kind(self) -> str:
        """Its tag. The chapter's title is the H1."""
        return f"H{min(6, max(2, self.level + self.in_part))}"


@dataclass(frozen=True, slots=True)
class Code:
    lines: tuple[str, ...]
    place: str


@dataclass(frozen=True, slots=True)
class Rule:
    """A horizontal one."""


@dataclass(frozen=True, slots=True)
class PageBreak:
    pass


class Note(NamedTuple):
    number: int
    anchor: str
    blocks: tuple["Block", ...]


@dataclass(frozen=True, slots=True)
class Notes:
    """A section's footnotes."""

    listed: tuple[Note, ...]


@dataclass(frozen=True, slots=True)
class Listing:
    items: tuple[tuple["Block", ...], ...]
    start: int | None  # None for bullets


@dataclass(frozen=True, slots=True)
class Quote:
    kind: str | None  # one such as "ruling", "tip" or "odds" makes it a box
    title: Paragraph | None
    blocks: tuple["Block", ...]
    label: str = ""  # a box's name, if it is not that of its kind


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
    width: float = 0  # if it was given one
    share: float = 0  # or its share of the column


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
    titles: Mapping[str, str]  # of those other sections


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


Block: TypeAlias = (
    Paragraph | Heading | Listing | Quote | Table | Figure | Code | Rule | PageBreak | Notes
)


def spans_in(blocks: Iterable[Block]) -> Iterator[Span]:
    """All the words that were typed, but for those in code and footnotes."""
    for block in blocks:
        match block:
            case Paragraph(spans) | Heading(text=Paragraph(spans)):
                yield from spans
            case Figure(Picture(caption=caption)):
                yield from caption.spans
            case Listing(items):
                yield from spans_in(inner for item in items for inner in item)
            case Quote(_, title, inner):
                yield from spans_in([title, *inner] if title else inner)
            case Table(head, body):
                yield from spans_in(cell for row in (head, *body) for cell in row)
