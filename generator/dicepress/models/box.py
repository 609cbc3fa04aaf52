"""A tuck box, sized to the cards that it holds."""

from collections.abc import Iterator

from dicepress.models.bodies import Card
from dicepress.models.box_art import BoxArt, box_skin, face_of
from dicepress.models.cutouts import Skin
from dicepress.models.folding import Stage, folded_model
from dicepress.models.model import Model
from dicepress.models.paint import background, lines, placed, rounded_box
from dicepress.models.scenes import Lens
from dicepress.models.ticks import MARGIN
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import die_icon
from dicepress.press.colours import mixed
from dicepress.press.drawing import BLACK, Group, Item, Path, Text, fitted, trace
from dicepress.press.lines import fitted_line
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import Box, bounds, rectangle, regular
from dicepress.shapes.projection import aimed
from dicepress.shapes.space import Frame
from dicepress.shapes.tuck_box import BoxSize, spare_room, tuck_box

_BACK, _SIDE, _FRONT, _GLUED_SIDE, _TOP, _BOTTOM = range(6)
_FACES = (  # (panel, name, how far it is turned on the net)
    *((_FRONT, "front", 0), (_BACK, "back", 0), (_SIDE, "left", 0), (_GLUED_SIDE, "right", 0)),
    *((_TOP, "top", 180), (_BOTTOM, "bottom", 0)),
)
_UPRIGHT, _UPSIDE_DOWN = (0, 1, 0), (0, -1, 0)
_RAYS = 18
_PICTURE = 42.0  # its longer side
_DICE = (  # (face, colour, x and y in widths from the middle of the front, size in widths, tilt)
    (3, "blue", -0.23, -0.36, 0.27, 14),
    (5, "yellow", 0.23, -0.39, 0.27, -18),
    (6, "white", 0.0, -0.17, 0.34, -7),
)


def box(loader: ArtLoader, id: str, name: str, size: BoxSize, art: BoxArt | str) -> Model:
    """Given only a title for its `art`, it has the bundled kit's sunburst and dice."""
    assembly = tuck_box(size)
    (net,) = assembly.nets
    if isinstance(art, str):
        skin = _skin(loader, net, size, art)
    else:
        skin = box_skin(loader, net, [face_of(net, *face) for face in _FACES], art)
    view = aimed((0.6, 0.4, -1), _UPRIGHT)
    stages, facts = _stages(loader, size), {**size._asdict(), "boxes": 1, "others": []}
    return folded_model(loader, id, name, assembly, skin, stages, view, _PICTURE, facts)


def _skin(loader: ArtLoader, net: Net, size: BoxSize, title: str) -> Skin:
    accent = loader.swatch("accent")
    places = [bounds(panel.points).centre for panel in net.panels]
    width, height, depth = size

    def spine(length: float) -> Group:
        """The title for a narrow face, or nothing if it is too long."""
        if loader.fonts.width(title, "display", 6) > 1.5 * length:
            return Group(())
        room = Box(-length / 2, 3 - depth / 2, length / 2, depth / 2 - 3)
        return _title(loader, title, room, 15, accent.on)

    lettering = (
        placed(Group(tuple(_front(loader, size, title))), places[_FRONT]),
        placed(Group(tuple(_back(loader, size))), places[_BACK]),
        placed(spine(height - 10), places[_SIDE], 90),
        placed(spine(width - 10), places[_TOP], 180),
        placed(spine(width - 10), places[_BOTTOM]),
    )
    ground = background(bounds(net.outline()), accent.fill)
    # A net that fills the sheet does without the marks beside its far edge.
    margin = MARGIN if spare_room(size) >= MARGIN else 0
    return Skin(ground, accent.on, lettering=lettering, numbered=margin > 0, margin=margin)


def _title(loader: ArtLoader, title: str, room: Box, size: float, fill: str) -> Group:
    style = TextStyle("display", size, 6, fill, "centre", "middle", leading=1)
    return Group(set_text(loader.fonts, title, room, style).items)


def _front(loader: ArtLoader, size: BoxSize, title: str) -> Iterator[Item]:
    width, height, _ = size
    accent, paper = loader.swatch("accent"), loader.swatch("paper")
    sun = (0, -0.25 * width)
    rim = regular(2 * _RAYS, width + height, sun, first=90 / _RAYS)
    rays = trace(*((sun, rim[k], rim[k + 1]) for k in range(0, len(rim), 2)))
    frame = rounded_box((0, 0), width - 7, height - 7, 3)
    glow = mixed(accent.fill, loader.swatch("sun").fill, 0.4)
    yield Group((Path(rays, glow),), clip=Path(frame))
    yield Path(frame, None, loader.swatch("sun").strong, 0.7)
    level, tall = 0.24 * height, 0.33 * height
    yield Path(rounded_box((0, level), width - 13, tall, 2.5), paper.fill, accent.line, 0.4)
    room = Box(9 - width / 2, level - tall / 2 + 2, width / 2 - 9, level + tall / 2 - 2)
    yield _title(loader, title, room, 28, accent.line)
    for face, colour, x, y, share, tilt in _DICE:
        side = share * min(width, 0.75 * height)
        icon = fitted(die_icon(loader, face, colour), side, side, (-side / 2, -side / 2))
        yield placed(icon, (x * side / share, y * side / share), tilt)


def _back(loader: ArtLoader, size: BoxSize) -> Iterator[Item]:
    width, height, _ = size
    frame = rounded_box((0, 0), width - 7, height - 7, 3)
    yield Path(frame, None, loader.swatch("sun").strong, 0.7)
    pitch = (width - 14) / 6
    for face in range(1, 7):
        icon = die_icon(loader, face)
        for y in (height / 2 - 7 - pitch / 2, 7 + pitch / 2 - height / 2):
            corner = (face - 3.5) * pitch - 0.4 * pitch, y - 0.4 * pitch
            yield fitted(icon, 0.8 * pitch, 0.8 * pitch, corner)
    yield Path(rounded_box((0, 0), width - 14, 26, 2.5), loader.swatch("paper").fill)
    words = loader.words("box")
    owner = Text(words("owner"), (0, 5), "display", min(12, width / 5), BLACK, "middle")
    yield fitted_line(loader.fonts, owner, width - 16, words.place("owner"))
    yield lines([((11 - width / 2, -7), (width / 2 - 11, -7))], loader.swatch("accent").line, 0.2)


def _stages(loader: ArtLoader, size: BoxSize) -> dict[str, Stage]:
    words = loader.words("box")
    card = rectangle(size.width - 2, size.height - 2, (1, 0.2 * size.height))
    cards = tuple(Card(card, Frame((0, 0, -size.depth * k / 6))) for k in (2, 3, 4))
    return {
        "sleeve": Stage(
            aimed((-1, 0.55, 0.95), _UPRIGHT),
            new=[_SIDE, _FRONT, _GLUED_SIDE],
            joints=["sleeve"],
            open={_FRONT: 0.68, _TOP: 0, _BOTTOM: 0},
            open_tabs={"top flap": 0, "top tuck": 0, "bottom flap": 0, "bottom tuck": 0},
            named={_BACK: words("back_label")},
        ),
        "bottom": Stage(
            aimed((-0.55, -0.9, -1), _UPSIDE_DOWN),
            new=[_BOTTOM],
            joints=["bottom flap", "bottom tuck"],
            open={_TOP: 0, _BOTTOM: -0.15},
            open_tabs={"top flap": 0, "top tuck": 0, "bottom flap": 0.75, "bottom tuck": 0.3},
            lens=Lens((size.width / 2, 0, -size.depth / 2), 0.62 * size.width),
        ),
        "top": Stage(
            aimed((-0.8, 0.55, -1), _UPRIGHT),
            new=[_TOP],
            joints=["top flap", "top tuck"],
            open={_TOP: -0.25},
            open_tabs={"top flap": -0.4, "top tuck": 0},
            named={_FRONT: words("front_label")},
            contents=cards,
        ),
    }
