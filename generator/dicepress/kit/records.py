"""What the manifest records so that `diff` needs nothing but the output folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from dicepress.templating.words import Recorded

LAYOUT = 1  # of these records: `diff` reads no other

Points: TypeAlias = tuple[tuple[float, float], ...]
Crease: TypeAlias = tuple[tuple[float, float], tuple[float, float], Literal["mountain", "valley"]]
Source: TypeAlias = Literal[
    "chapter", "rulings", "card", "sheet", "contents", "choosing", "front", "back"
]


@dataclass(frozen=True)
class BuildRecord:
    layout: int
    code: str  # a digest of dicepress's own source
    title: str
    language: str
    colours: Mapping[str, str]  # the theme's, for the book's own pages
    game: Sequence[str]  # this and the rest are the options of these names
    only: Sequence[str]
    players: int | None
    sets: int
    large_print: bool
    no_odds: bool
    words: Recorded | None = None  # those that the project has changed


@dataclass(frozen=True)
class OddsRecord:
    """A margin is 95%, and 0 if the figure is exact."""

    players: int
    method: str
    win: Sequence[float]
    margin: float
    turns: float | None  # None if the mean is not known
    turns_margin: float
    likeliest: int | None  # a randomiser's likeliest tally
    cooperative: bool = False
    scores: Sequence[float] = ()  # each seat's mean, if the game gives them
    score_margin: float = 0.0


@dataclass(frozen=True)
class GameRecord:
    id: str
    title: str
    mark: str
    colour: str
    meanings: Mapping[str, str]  # of its settings
    odds: OddsRecord | None


@dataclass(frozen=True)
class TextRecord:
    game: str  # empty for the book's own pages
    source: Source
    passages: Sequence[tuple[Literal["rule", "advice", "example"], str, str]]


@dataclass(frozen=True)
class Shape:
    """In the piece's own millimetres."""

    outline: Points
    holes: tuple[Points, ...]
    folds: tuple[Crease, ...]
    ticks: tuple[Crease, ...]


@dataclass(frozen=True)
class Copies:
    """Pieces that are alike. Their art is named by its forms in the part's PDF."""

    ids: Sequence[str]
    game: str  # empty if they are shared
    shape: int  # among the part's
    size: tuple[float, float]  # of the art
    front: str  # empty if it is blank
    back: str | None
    labels: str | None  # beside a net's edges
    stock: Literal["paper", "card"]
    grid: bool
    traced: bool
    unhatched: bool
    margin: float
    set: int
    heading: str
    noun: str
    about: str


@dataclass(frozen=True)
class PartRecord:
    part: str
    title: str
    file: str
    shapes: Sequence[Shape]
    copies: Sequence[Copies]


@dataclass(frozen=True)
class PagesRecord:
    file: str
    digests: Sequence[str]  # of each page without its number; empty unless it is one to read


@dataclass(frozen=True)
class LabelRecord:
    """A game's envelope label."""

    title: str
    words: str
    page: int  # in components.pdf
