"""Drawing helpers for the models' art."""

from collections.abc import Iterable, Sequence

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Group, Item, Path, Segment, Text, rounded, trace
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import Box, Point, Polygon, bounds, rectangle, shift, turn

SPILL = 10.0  # art runs this far past a cut, for bleed
_ARC = 0.5523  # a Bézier handle for a quarter circle, in radii
_CAP_HEIGHT = 0.68  # of the type size


def oval(centre: Point, across: float, up: float | None = None) -> tuple[Segment, ...]:
    """A circle or an ellipse, by its radii."""
    up = across if up is None else up
    x, y = centre
    dx, dy = _ARC * across, _ARC * up
    return (
        ("M", x + across, y),
        ("C", x + across, y + dy, x + dx, y + up, x, y + up),
        ("C", x - dx, y + up, x - across, y + dy, x - across, y),
        ("C", x - across, y - dy, x - dx, y - up, x, y - up),
        ("C", x + dx, y - up, x + across, y - dy, x + across, y),
        ("Z",),
    )


def dots(centres: Iterable[Point], radius: float, fill: str, rim: str | None = None) -> Path:
    segments = (segment for centre in centres for segment in oval(centre, radius))
    return Path(tuple(segments), fill, rim, 0.3)


def rounded_box(centre: Point, width: float, height: float, radius: float) -> tuple[Segment, ...]:
    x, y = centre
    return rounded(Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), radius)


def background(box: Box, fill: str) -> Path:
    """A flat colour over a box and its bleed."""
    corner = box.left - SPILL, box.bottom - SPILL
    return Path(trace(rectangle(box.width + 2 * SPILL, box.height + 2 * SPILL, corner)), fill)


def tinted_faces(net: Net, tints: Sequence[str], beyond: str) -> Group:
    """A flat colour on each panel, which spills past its cuts. Low ink leaves them as they are."""
    grounds = [(trace(panel.points), tint) for panel, tint in zip(net.panels, tints, strict=True)]
    spills = (Path(outline, None, tint, SPILL, rounded=True) for outline, tint in grounds)
    faces = (Path(outline, tint, vital=True) for outline, tint in grounds)
    return Group((background(bounds(net.outline()), beyond), *spills, *faces))


def lines(runs: Iterable[Polygon], stroke: str, width: float, opacity: float = 1) -> Path:
    return Path(trace(*runs, closed=False), None, stroke, width, rounded=True, opacity=opacity)


def placed(item: Item, at: Point, degrees: float = 0) -> Group:
    return Group((item,), turn(degrees).then(shift(*at)))


def centred(text: str, at: Point, font: str, size: float, fill: str) -> Text:
    """A line whose capitals and figures are centred on a point."""
    return Text(text, (at[0], at[1] - _CAP_HEIGHT * size * PT / 2), font, size, fill, "middle")


def caption(loader: ArtLoader, text: str, width: float, size: float, fill: str) -> Group:
    """One line centred on the origin, shrunk to fit the width. Too long a text is an error."""
    style = TextStyle("label-bold", size, 6, fill, "centre", "middle", leading=1)
    room = Box(-width / 2, -size * PT * 0.55, width / 2, size * PT * 0.55)
    return Group(set_text(loader.fonts, text, room, style).items)


def tag(loader: ArtLoader, text: str, size: float, ground: str | None, ink: str) -> Group:
    """Small print centred on the origin, on a patch of the colour `ground` if there is one."""
    words = centred(text, (0, 0), "label-bold", size, ink)
    if ground is None:
        return Group((words,))
    width, height = loader.fonts.width(text, "label-bold", size), size * PT * 1.1
    patch = rounded_box((0, 0), width + height * 0.6, height, height / 3)
    return Group((Path(patch, ground), words))
