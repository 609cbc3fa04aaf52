"""An edition's page and type, and the columns in which things are set."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeAlias

from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch
from dicepress.press.drawing import BLACK, PT
from dicepress.press.house_style import ABOVE, BELOW, MARGINS, measure_of, type_area
from dicepress.press.text import TextStyle
from dicepress.project.project import GameEntry, Project
from dicepress.templating.words import Words

SMALLEST, LARGE_PRINT = 6.0, 16.0  # points
SIZES = ("cover", "chapter", "heading", "subheading", "pitch", "body", "small", "caption")

Align: TypeAlias = Literal["left", "centre", "right"]


class _KitWords(Words):
    """The keys of words.toml, each told whether the kit has any of the inventor's games."""

    def __init__(self, project: Project) -> None:
        super().__init__(project.templates)
        self._inventors = project.kit.inventors

    def __call__(self, key: str, /, **context: Any) -> str:
        return super().__call__(key, inventors=self._inventors, **context)


def only_game(plan: Plan) -> GameEntry | None:
    """The game whose own book this is, if the kit has just one. A handout is no book."""
    alone = len(plan.project.games) == 1 and not plan.handout
    return plan.games[0] if alone and plan.games else None


@dataclass(frozen=True, slots=True)
class Design:
    plan: Plan
    loader: ArtLoader
    page: tuple[float, float]
    width: float  # of all that is set, side column included
    side: float  # 0 where the page has room for only the main column
    measure: float  # the longest line of body text
    top: float
    bottom: float
    sizes: Mapping[str, float]
    smallest: float  # no type goes below this, in a diagram too if the page can hold it
    booklet: bool

    @property
    def words(self) -> Words:
        return _KitWords(self.plan.project)

    @property
    def only_game(self) -> GameEntry | None:
        return only_game(self.plan)

    @property
    def swatch(self) -> Swatch:
        """For the book's own pages."""
        return self.loader.swatch("cover")

    @property
    def left(self) -> float:
        return (self.page[0] - self.width) / 2

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def large(self) -> bool:
        return self.smallest >= LARGE_PRINT

    def column(self, swatch: Swatch, leading: float = 1.36, pictures: float = 1) -> "Column":
        style = TextStyle("body", self.sizes["body"], leading=leading)
        return Column(self, swatch, self.side, self.width - self.side, self.side, style, pictures)

    def colour(self, name: str) -> str:
        """One of the theme's colours, for type or a line."""
        return self.loader.swatch(name).strong


@dataclass(frozen=True, slots=True)
class Column:
    design: Design
    swatch: Swatch
    left: float
    width: float
    side: float  # the room on its left, for headings and wide things
    style: TextStyle
    pictures: float = 1  # a factor on the usual size of pictures
    sections: float = 1.5  # the space above a section, in ems

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def em(self) -> float:
        return self.style.size * PT

    def whole(self) -> "Column":
        """This column and its side column together."""
        return replace(self, left=self.left - self.side, width=self.width + self.side, side=0)

    def aside(self) -> "Column":
        return replace(self, left=self.left - self.side, width=self.side - 4.5, side=0)

    def within(self, left: float, width: float) -> "Column":
        return replace(self, left=left, width=max(width, self.em), side=0)

    def padded(self, padding: float) -> "Column":
        """The inside of a box drawn round the whole. The main column keeps its left edge."""
        if not self.side:
            return self.within(self.left + padding, self.width - 2 * padding)
        return replace(self, width=self.width - padding, side=self.side - padding)

    def font(
        self, font: str, size: str | float = 0, fill: str = BLACK, leading: float = 0
    ) -> "Column":
        """This column in other type. `size` is points, or a name in the theme's sizes."""
        points = self.design.sizes[size] if isinstance(size, str) else size or self.style.size
        points = max(points, self.design.smallest)
        style = TextStyle(font, points, fill=fill, leading=leading or self.style.leading)
        return replace(self, style=style)

    def readable(self) -> "Column":
        """This column, no wider than a comfortable line of body text."""
        return replace(self, width=min(self.width, self.design.measure))

    def aligned(self, align: Align) -> "Column":
        return replace(self, style=replace(self.style, align=align))


def design_for(
    plan: Plan,
    loader: ArtLoader,
    paper: tuple[float, float],
    booklet: bool = False,
    large: bool = False,
) -> Design:
    """A booklet's page is half of the paper."""
    page = (paper[1] / 2, paper[0]) if booklet else paper
    sizes = _sizes(loader.theme.sizes, booklet, large)
    room = page[0] - (22 if booklet else MARGINS)
    measure = measure_of(loader.fonts, sizes["body"])
    width, side = type_area(room, measure)
    head, foot = (16.0, 17.0) if booklet else (ABOVE, BELOW)
    extra = 3.5 if large else 0  # for the larger header and page number
    return Design(
        plan=plan,
        loader=loader,
        page=page,
        width=width,
        side=side,
        measure=measure,
        top=page[1] - head - extra,
        bottom=foot + extra,
        sizes=sizes,
        smallest=LARGE_PRINT if large else SMALLEST,
        booklet=booklet,
    )


def _sizes(theme: Mapping[str, float], booklet: bool, large: bool) -> dict[str, float]:
    body = theme["body"]
    base = theme["large-print"] if large else theme["booklet"] if booklet else body
    least = LARGE_PRINT if large else SMALLEST
    contrast = 0.68 if booklet else 1  # a small page wants smaller titles
    return {name: max(least, base + (theme[name] - body) * contrast) for name in SIZES}
