"""Things to cut out, and the sheets on which they lie."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from dicepress.press.colours import Swatch
from dicepress.press.drawing import Drawing
from dicepress.shapes.plane import Box, Matrix, Point, Polygon

Stock: TypeAlias = Literal["paper", "card"]


@dataclass(frozen=True, slots=True)
class Fold:
    start: Point
    end: Point
    kind: Literal["mountain", "valley"]  # as seen on the printed side


@dataclass(frozen=True, slots=True)
class Guides:
    """Marks outside a piece's outline, so that nothing but art is printed on its faces."""

    ticks: tuple[Fold, ...]  # in line with the folds, which are not drawn themselves
    labels: Drawing  # beside the edges that tabs meet


@dataclass(frozen=True, slots=True)
class Face:
    label: str
    points: Polygon


@dataclass(frozen=True, slots=True)
class Piece:
    """An outline with art. The outline's bounding box starts at the origin, as the art does.

    The press draws the cuts and folds, and clips the art to the outline plus any bleed.
    """

    id: str
    name: str
    outline: Polygon
    front: Drawing
    back: Drawing | None = None  # upright, as seen when the piece is turned over sideways
    stock: Stock = "card"
    grid: bool = False  # laid out in a grid with others of its size, for straight cuts
    holes: tuple[Polygon, ...] = ()
    folds: tuple[Fold, ...] = ()
    faces: tuple[Face, ...] = ()
    tabs: tuple[Polygon, ...] = ()
    patches: int = 0  # faces that are glued flat on to another piece
    held: bool = False  # its tabs have nothing to be pressed against, and are held until they grip
    unhatched: bool = False  # some of its tabs take glue on their blank side
    heading: str = ""  # printed on the sheet above the small pieces that share it
    traced: bool = False  # a template: its outline is copied, not cut
    place: str | None = None  # the file and line, or the option, that gives it its size
    shrink: str = ""  # how to make it smaller, if it can be
    set: int = 0  # its number among a class's sets, if there are several
    about: str = ""  # what it looks like, in a sentence for a screen reader
    noun: str = ""  # what a screen reader calls it, if its shape does not tell
    game: str = ""  # the title of its game, in a part that several games share
    margin: float = 0  # the room that marks outside its outline need
    guides: Guides | None = None  # with none, its folds are dashed across its art
    of_deck: bool = False  # it comes from a spreadsheet, and so may print on the larger papers
    taped: int = 0  # seams that join it to earlier tiles of its board

    @property
    def is_board(self) -> bool:
        """A whole one, which may be larger than any sheet."""
        return self.noun == "board"


@dataclass(frozen=True, slots=True)
class Placement:
    """One printed side of a piece. `matrix` takes that side's art to the page."""

    piece: Piece
    side: Literal["front", "back"]
    matrix: Matrix
    outline: Polygon  # on the page


@dataclass(frozen=True, slots=True)
class Sheet:
    """One page. `drawing` is all of it: art, cuts, folds, caption and ruler."""

    drawing: Drawing
    stock: Stock
    placements: tuple[Placement, ...] = ()
    side: Literal["front", "back"] = "front"
    blank: bool = False  # left empty on purpose
    folio: Box | None = None  # left clear for the page number that kit.pdf adds
    swatch: Swatch | None = None  # that number's colours, if not the cover's

    def blank_back(self) -> "Sheet":
        return Sheet(replace(self.drawing, items=()), self.stock, side="back", blank=True)
