"""The shapes and measures that make the book and the building steps look like one work."""

from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch
from dicepress.press.drawing import PT, WHITE, Item, Path, Text, rounded, trace
from dicepress.press.fonts import Fonts
from dicepress.shapes.plane import Box, Point

LEAST_LABEL = 7.5  # points: the smallest type in a diagram
MEASURE = 70  # the most characters that a line should hold
SIDE = 42  # the side column with its gutter
OVERHANG = 11  # how far pictures and boxes may reach beyond the lines of text
SAMPLE = "Roll a die and move one counter that many times, and then the turn passes. "
MARGINS, ABOVE, BELOW = 30, 20.0, 19.0  # of a whole page: both sides together, the top, the foot
HEADER = 5.5  # from the type area up to the header's baseline
FOOT = 8.2  # from the paper's edge to the page number's tab
UNDER_RULE = 2.2  # from a section's rule to its heading


def measure_of(fonts: Fonts, size: float) -> float:
    """The longest line of body text."""
    return fonts.width(SAMPLE, "body", size) * MEASURE / len(SAMPLE)


def type_area(room: float, measure: float) -> tuple[float, float]:
    """The width of all that is set, and of its side column: 0 if there is no room for one."""
    side = min(room - measure, SIDE) if room - measure >= SIDE - 8 else 0
    return min(room, max(measure + OVERHANG + side, room * 0.8)), side


def panel(box: Box, fill: str | None, edge: str | None = None, radius: float = 2.4) -> Path:
    """A rectangle with round corners."""
    return Path(rounded(box, radius), fill, edge, width=0.3)


def stroke(colour: str, width: float, *points: Point) -> Path:
    return Path(trace(points, closed=False), stroke=colour, width=width, rounded=True)


def opener_panels(box: Box, depth: float, swatch: Swatch) -> tuple[Item, ...]:
    """A panel `depth` deep in the full colour, over a tinted band that fills out the box."""
    band = panel(box._replace(top=box.top - 5), swatch.tint, radius=3.5)
    return band, panel(box._replace(bottom=box.top - depth), swatch.fill, radius=3.5)


def section_rule(loader: ArtLoader, swatch: Swatch, left: float, right: float) -> tuple[Item, ...]:
    """The rule above a heading, with its short bar, along y = 0."""
    rule = stroke(loader.swatch("rule").strong, 0.25, (left + 1, 0), (right, 0))
    return rule, panel(Box(left, -0.5, left + 9, 0.5), swatch.strong, radius=0.5)


def number_tab(
    loader: ArtLoader, swatch: Swatch, box: Box, text: str, size: float, radius: float
) -> tuple[Item, ...]:
    """A step's or a page's number, in the middle of a coloured tab."""
    fill, ink = (swatch.fill, swatch.on) if loader.ink == "low" else (swatch.line, WHITE)
    x, y = box.centre
    number = Text(text, (x, y - 0.345 * size * PT), "label-bold", size, ink, "middle")
    return panel(box, fill, radius=radius), number


def box_colours(loader: ArtLoader, swatch: Swatch) -> tuple[str | None, str | None]:
    """The fill and the edge of a box of text: a tint, or in low ink an outline."""
    return (None, swatch.strong) if loader.ink == "low" else (swatch.tint, None)


def without_runt(text: str) -> str:
    """Joins a short last word to the one before, so that it is never alone on a line."""
    rest, space, word = text.rpartition(" ")
    return f"{rest}\N{NO-BREAK SPACE}{word}" if space and len(word) <= 6 else text
