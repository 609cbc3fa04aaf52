"""A die with 4, 6, 8, 10, 12 or 20 sides, and any labels or pictures."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from dicepress.models.cutouts import Skin
from dicepress.models.die_faces import Field, field_of, markings
from dicepress.models.folding import Stage, folded_model
from dicepress.models.model import Model
from dicepress.models.paint import tinted_faces
from dicepress.models.ticks import MARGIN
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import luminance, mixed
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group
from dicepress.shapes import dice as shape
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import Polygon, centre_of
from dicepress.shapes.projection import Camera, aimed
from dicepress.shapes.space import TOLERANCE, minus, plus

_STEPS = ("first", "second", "third", shape.LID)


def die(
    loader: ArtLoader,
    id: str,
    name: str,
    labels: Sequence[str],
    size: float,
    colour: str,
    pictures: Sequence[Drawing | None] = (),
    show_labels: bool = True,
    place: str | None = None,
) -> Model:
    """`size` is its height on the table. `pictures` go with the `labels`, which `place` gave."""
    sides, assembly = len(labels), shape.die(labels, size)
    (net,) = assembly.nets
    swatch, fields = loader.swatch(colour), list(_fields(net))
    ink = BLACK if loader.ink == "low" else swatch.on
    words = labels if show_labels else [""] * sides
    marks = markings(loader.fonts, fields[0][1], words, pictures or [None] * sides, ink, place)
    lettering = tuple(Group((marks[number],), field.to_net) for number, field in fields)
    ground = tinted_faces(net, _shades(net, swatch.fill), swatch.fill)
    skin = Skin(ground, ink, lettering=lettering, margin=MARGIN)
    stages, facts = _stages(net), {"sides": sides, "size": size}
    model = folded_model(loader, id, name, assembly, skin, stages, _view(net), 35, facts)
    return replace(model, skipped=tuple(key for key in _STEPS if key not in stages))


def _fields(net: Net) -> Iterator[tuple[int, Field]]:
    """The room for each label, with the label's place in the list."""
    numbers, across = shape.label_numbers(net), shape.neighbours(shape.faces_of(net))
    for index, panel in enumerate(net.panels):
        points = panel.points
        if len(net.panels) > 4:
            yield numbers[index], _upright(points)
            continue
        # A corner is on top when the face opposite is down, and takes that face's label.
        for k, corner in enumerate(points):
            before, after = (centre_of((corner, points[(k + n) % 3])) for n in (-1, 1))
            kite = corner, after, centre_of(points), before
            yield numbers[across[index][(k + 1) % 3]], field_of(kite, corner)


def _upright(points: Polygon) -> Field:
    """A kite's label points to its sharpest corner. Any other stands on an edge."""
    centre = centre_of(points)
    reaches = [math.dist(corner, centre) for corner in points]
    if max(reaches) - min(reaches) > TOLERANCE:
        return field_of(points, points[reaches.index(max(reaches))])
    x, y = centre_of(points[:2])
    return field_of(points, (2 * centre[0] - x, 2 * centre[1] - y))


def _shades(net: Net, colour: str) -> list[str]:
    """Faces that meet differ, which shows where to fold with no line on the finished die."""
    depths: list[int] = []
    for index, others in enumerate(shape.neighbours(shape.faces_of(net))):
        taken = {depths[other] for other in others if other < index}
        depths.append(next(depth for depth in count() if depth not in taken))
    light = luminance(colour)
    towards, step = (WHITE, 0.09) if light < 0.06 else (BLACK, 0.13 if light < 0.3 else 0.065)
    return [mixed(colour, towards, step * depth) for depth in depths]


def _view(net: Net) -> Camera:
    """Nearly square on to the last label, which is upright."""
    index = shape.label_numbers(net).index(len(net.panels) - 1)
    index = (index + 1) % 4 if len(net.panels) == 4 else index
    frame, last = net.frames()[index], len(net.panels) - 1
    own = [field for number, field in _fields(net) if number == last]
    to_net = min(own, key=lambda f: math.dist(f.to_net[4:], centre_of(net.panels[index].points)))
    right, up = (
        minus(frame.point(to_net.to_net.point(axis)), frame.point(to_net.to_net.point((0, 0))))
        for axis in ((1, 0), (0, 1))
    )
    across, above = {4: (0.7, 0.25), 6: (0.45, 0.4)}.get(len(net.panels), (0.16, 0.08))
    return aimed(plus(plus(frame.normal, right, across), up, above), up)


def _stages(net: Net) -> dict[str, Stage]:
    stages, sides = {}, len(net.panels)
    steps = shape.steps_of(sides)
    for n, (key, new) in enumerate(steps.items()):
        shares = {**dict.fromkeys(new, 0.8), **dict.fromkeys(range(new.stop, sides), 0.0)}
        if key == shape.LID:
            shares = dict.fromkeys(new, 0.15)
        later = dict.fromkeys(list(steps)[n + 1 :], 0.3)
        stages[key] = Stage(None, new, [key], shares, later)
    return stages
