"""A game's own box: its title, pictures and facts, laid out to suit each face's size."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from dicepress.errors import InputError
from dicepress.models.box_back import Blurb, back_of_box, fan
from dicepress.models.cutouts import Skin
from dicepress.models.paint import SPILL, background, oval, placed
from dicepress.models.ticks import MARGIN
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import Swatch, mixed
from dicepress.press.drawing import WHITE, Drawing, Group, Item, Path, fitted, trace
from dicepress.press.text import Effects, Span, TextBlock, TextStyle, set_text
from dicepress.shapes.nets import Net
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import Box, Point, bounds, centre_of, shift, turn

Picture: TypeAlias = Callable[[float, float], Drawing]  # fills a width and a height, with bleed

_WRAP = 1.0  # a picture runs this far round a fold, which may be creased a little off
_LEAST_PICTURE = 10.0  # the height of a picture that is worth showing
_SAFE = 3.5  # from words to a fold or a cut


@dataclass(frozen=True, slots=True)
class BoxArt:
    title: str
    swatch: Swatch
    place: str | None = None  # the title's
    subtitle: str = ""  # which cards it holds, if there are other boxes
    blurb: Blurb = field(default_factory=Blurb)
    cover: Picture | None = None  # below the title
    cards: Sequence[Drawing] = ()  # the first lies on top of a fan
    emblem: Drawing | None = None
    faces: Mapping[str, Picture] = field(default_factory=dict)  # each replaces all on its face


class BoxFace(NamedTuple):
    name: str  # front, back, left, right, top or bottom
    centre: Point  # on the net
    width: float  # as it is read
    height: float
    turn: float = 0  # from upright to how it lies on the net

    @property
    def box(self) -> Box:
        return Box(-self.width / 2, -self.height / 2, self.width / 2, self.height / 2)


def face_of(net: Net, panel: int, name: str, turn: float = 0) -> BoxFace:
    box = bounds(net.panels[panel].points)
    width, height = (box.height, box.width) if turn % 180 else (box.width, box.height)
    return BoxFace(name, box.centre, width, height, turn)


def box_skin(loader: ArtLoader, net: Net, faces: Sequence[BoxFace], art: BoxArt) -> Skin:
    """Every picture's bleed is painted first, so that none covers another picture."""
    bleeds, lettering = list[Item](), list[Item]()
    for face in faces:
        picture, window = art.faces.get(face.name), face.box
        words: Sequence[Item] = ()
        if not picture and face.name == "front":
            window, words = _front(loader, art, window)
            picture = art.cover if window.height >= _LEAST_PICTURE else None
        elif not picture and face.name == "back":
            words = back_of_box(loader, window, art.swatch, art.title, art.blurb, art.cards[::-1])
        elif not picture:
            words = _spine(loader, art, window)
        if picture:
            shown = Group((picture(window.width, window.height),), shift(*window[:2]))
            reach = _with_bleed(net, face, window)
            paper = Path(trace(corners(grown(reach, -0.2))), WHITE)  # inset, or its edge would show
            bled = Group((paper, _clipped(shown, reach)))
            bleeds.append(placed(bled, face.centre, face.turn))
            words = (_clipped(shown, window), *words)
        lettering.append(placed(Group(tuple(words)), face.centre, face.turn))
    under = Group((background(bounds(net.outline()), art.swatch.fill), *bleeds))
    # A tray's tabs each meet the next wall, and a tuck box's has only one place to go.
    return Skin(under, art.swatch.on, lettering=tuple(lettering), numbered=False, margin=MARGIN)


def _with_bleed(net: Net, face: BoxFace, window: Box) -> Box:
    """The window, grown past each edge of the face that it reaches: further if that is a cut."""
    to_net = turn(face.turn).then(shift(*face.centre))
    folds = [centre_of(net.edge(hinge)) for hinge in net.creases()]
    sides = []
    for own, edge, (x, y) in zip(window, face.box, ((1, 0), (0, 1)) * 2, strict=True):
        middle = to_net.point((x * edge, y * edge))
        is_fold = any(math.dist(middle, fold) < 0.01 for fold in folds)
        sides.append(own + math.copysign(_WRAP if is_fold else SPILL, edge) * (own == edge))
    return Box(*sides)


def _clipped(item: Item, box: Box) -> Group:
    return Group((item,), clip=Path(trace(corners(box))))


def _front(loader: ArtLoader, art: BoxArt, face: Box) -> tuple[Box, list[Item]]:
    """The window for the picture, and all that is drawn: the title above it, and facts below."""
    swatch, safe = art.swatch, grown(face, -_SAFE)
    pictured = art.cover or art.cards or art.emblem
    foot = _foot(loader, art, safe)
    floor = safe.bottom + foot.height + 2.2 if foot.items else face.bottom
    size = min(1.9 * face.width**0.7, 0.36 * face.height)
    style = TextStyle("display", size, 6, swatch.on, "centre", "top" if pictured else "middle", 1)
    room = Box(safe.left + 1, floor + 2, safe.right - 1, safe.top - 1)
    share = room._replace(bottom=room.top - 0.27 * face.height) if pictured else room
    try:
        title = set_text(loader.fonts, art.title, share, style, art.place)
    except InputError:
        title = set_text(loader.fonts, art.title, room, style, art.place)
    window = Box(face.left, floor, face.right, room.top - title.height - 3)
    is_shown = pictured and not art.cover and window.height >= _LEAST_PICTURE
    behind = _display(art, window) if is_shown else ()
    return window, [*behind, *title.items, *foot.items]


def _foot(loader: ArtLoader, art: BoxArt, safe: Box) -> TextBlock:
    size = max(6, min(12, safe.width / 7, safe.height / 8))
    style = TextStyle("label-bold", size, 6, art.swatch.on, "centre", "bottom")
    room = safe._replace(top=safe.bottom + max(6, 0.25 * safe.height))
    with suppress(InputError):  # it may name many decks
        return set_text(loader.fonts, f"{art.subtitle}\n{art.blurb.facts}".strip(), room, style)
    return set_text(loader.fonts, art.blurb.facts, room, style, loader.words("box").place("facts"))


def _display(art: BoxArt, window: Box) -> Iterator[Item]:
    """With no cover: a fan of the cards, or else the emblem, on a paler disc."""
    radius, fill = min(window.width - 2 * _SAFE, window.height) / 2 - 0.5, art.swatch.fill
    yield Path(oval(window.centre, radius), mixed(fill, WHITE, 0.3))
    if art.cards:
        yield fan(art.cards[:3], grown(window, -_SAFE), 16)
    elif art.emblem:
        side, (x, y) = 1.6 * radius, window.centre
        yield fitted(art.emblem, side, side, (x - side / 2, y - side / 2))


def _spine(loader: ArtLoader, art: BoxArt, face: Box) -> list[Item]:
    """The title, which runs down a tall side as on a book. Nothing, if it is too long."""
    upright = face.width >= 0.6 * face.height
    length, depth = (face.width, face.height) if upright else (face.height, face.width)
    margin = min(_SAFE, depth / 4)
    room = Box(5 - length / 2, margin - depth / 2, length / 2 - 5, depth / 2 - margin)
    size = min(24, max(6, 1.05 * depth))
    style = TextStyle("display", size, 6, art.swatch.on, "centre", "middle", 1)
    below = Span(f"\n{art.subtitle}", font="label-bold", effects=Effects(scale=0.6))
    both = [([Span(art.title), below], 10)] if art.subtitle and size >= 10 else []
    for text, floor in (*both, ([Span(art.title)], 6)):
        with suppress(InputError):
            words = set_text(loader.fonts, text, room, replace(style, floor=floor), art.place)
            return [placed(Group(words.items), (0, 0), 0 if upright else -90)]
    return []
