"""A die with 4, 6, 8, 10, 12 or 20 sides, and any labels or pictures."""

import logging
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from dicepress.models.cutouts import Skin
from dicepress.models.die_faces import Field, captioned, field_of, markings
from dicepress.models.folding import Stage, folded_model
from dicepress.models.model import Model
from dicepress.models.paint import tinted_faces
from dicepress.models.ticks import MARGIN
from dicepress.models.views import Upright
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import channels, contrast, from_channels, luminance, mixed
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group
from dicepress.shapes import dice as shape
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import Polygon, centre_of
from dicepress.shapes.projection import Camera, aimed
from dicepress.shapes.space import ORIGIN, TOLERANCE, dot, middle, minus, normal_of, plus, unit

log = logging.getLogger(__name__)

# In each step's drawing, how far its faces are folded towards those that are in place.
_SHARES = {
    4: (0.78, 0.3),
    6: (0.88, 0.15, 0.15),
    8: (0.86, 0.1, 0.0),
    10: (0.78, -0.1, -0.6),
    12: (0.72, -0.35, -0.1),
    20: (0.91, 0.0, -1.2),
}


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
    caption: str = "",
) -> Model:
    """`size` is its height on the table. `pictures` go with the `labels`, which `place` gave.

    A `caption` names its colour on every face.
    """
    sides, assembly = len(labels), shape.die(labels, size)
    (net,) = assembly.nets
    swatch, fields = loader.swatch(colour), list(_fields(net))
    shades = _shades(net, swatch.fill)
    ink = max((BLACK, WHITE), key=lambda each: min(contrast(each, shade) for shade in shades))
    words = labels if show_labels else [""] * sides
    room, named = fields[0][2], list[Group]()
    hub = room.to_net.inverse().point(centre_of(net.panels[0].points))[1] if sides == 4 else None
    if caption and (shared := captioned(loader.fonts, room, caption.upper(), ink, hub)):
        room, line = shared
        named = [Group((line,), field.to_net) for _, _, field in fields[:: len(fields) // sides]]
    elif caption:
        log.warning('%s: %s has no room for the word "%s". Raise its size.', place, name, caption)
    marks = markings(loader.fonts, room, words, pictures or [None] * sides, ink, place)
    lettering = (*(Group((marks[number],), field.to_net) for _, number, field in fields), *named)
    ground = tinted_faces(net, shades, swatch.fill)
    skin = Skin(ground, ink, lettering=lettering, margin=MARGIN)
    stages, facts = _stages(net), {"sides": sides, "size": size}
    view = _view(net, [each for each in fields if marks[each[1]].items] or fields)
    model = folded_model(loader, id, name, assembly, skin, stages, view, 35, facts)
    return replace(model, skipped=() if "second" in stages else ("second",))


def _fields(net: Net) -> Iterator[tuple[int, int, Field]]:
    """The room for each label, after its panel and the label's place in the list."""
    numbers, across = shape.label_numbers(net), shape.neighbours(shape.faces_of(net))
    for index, panel in enumerate(net.panels):
        points = panel.points
        if len(net.panels) > 4:
            yield index, numbers[index], _upright(points)
            continue
        # A corner is on top when the face opposite is down, and takes that face's label.
        for k, corner in enumerate(points):
            before, after = (centre_of((corner, points[(k + n) % 3])) for n in (-1, 1))
            kite = corner, after, centre_of(points), before
            yield index, numbers[across[index][(k + 1) % 3]], field_of(kite, corner)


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
    across = shape.neighbours(shape.faces_of(net))

    def completed(depths: list[int], most: int) -> list[int]:
        if len(depths) == len(across):
            return depths
        taken = {depths[other] for other in across[len(depths)] if other < len(depths)}
        tries = (completed([*depths, depth], most) for depth in range(most) if depth not in taken)
        return next(filter(None, tries), [])

    depths = next(filter(None, (completed([], most) for most in count(2))))
    light = luminance(colour)
    deeper = from_channels(
        *(0.72 * channel**4 for channel in channels(colour))
    )  # grey would be dull
    # Whichever way leaves room for the shades, with a white or a black label clear on them all.
    is_deepened = 0.13 < light < 0.28 or light > 0.5
    towards, step = (deeper, 0.18) if is_deepened else (WHITE, 0.09 if light < 0.28 else 0.16)
    return [mixed(colour, towards, step * depth) for depth in depths]


def _view(net: Net, fields: Sequence[tuple[int, int, Field]]) -> Camera:
    """Nearly square on to the last label that is not blank, which is upright."""
    panel, _, field = max(fields, key=lambda each: each[1])
    frame = net.frames()[panel]
    centre, right, up = frame.points(field.to_net.points([(0, 0), (1, 0), (0, 1)]))
    right, up = minus(right, centre), minus(up, centre)
    across, above = {4: (0.7, 0.25), 6: (0.45, 0.4)}.get(len(net.panels), (0.16, 0.08))
    return aimed(plus(plus(frame.normal, right, across), up, above), up)


def _stages(net: Net) -> dict[str, Stage]:
    sides, faces = len(net.panels), shape.faces_of(net)
    steps, stages = shape.steps_of(sides), {}
    first = [middle(faces[index]) for index in steps["first"]]
    is_ring = sides in (6, 20)
    axis = normal_of(first) if is_ring else unit(middle(first))
    for n, (key, new) in enumerate(steps.items()):
        shares = dict.fromkeys(range(new.stop, sides), 0.0)
        for index, panel in enumerate(net.panels):
            if index in new and panel.hinge:
                shares[index] = _SHARES[sides][n] if panel.hinge.panel < new.start or not n else 1
        up = axis if key == "first" else middle(faces[new.start])
        if key == "second":
            up = plus(ORIGIN, axis, math.copysign(1, dot(axis, up)) if is_ring else -1)
        later = dict.fromkeys(list(steps)[n + 1 :], 0.0)
        stages[key] = Stage(Upright(unit(up)), new, [key], shares, later)
    return stages
