"""Pictures of models, projected from the same nets that are printed."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from dicepress.models.bodies import Card, Pen, Vessel, panel_cards
from dicepress.models.cutouts import Skin
from dicepress.models.paint import centred, lines, oval, rounded_box
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import lettered
from dicepress.press.colours import mixed
from dicepress.press.drawing import BLACK, PT, WHITE, Drawing, Group, Item, Path, Text
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import Box, Matrix, Point, bounds, regular, scale, shift
from dicepress.shapes.projection import Camera, painting_order
from dicepress.shapes.space import Vector

Body: TypeAlias = Card | Vessel
Sketch: TypeAlias = Callable[[float, float], Drawing]  # drawn to fit a width and a height

_LINE = 0.2
LABEL = 9.5  # points
_BADGE = 3.3  # from a badge's middle to its edge, with a little to spare
_LEADER = 4.0  # from the model to a callout's words


class Callout(NamedTuple):
    text: str
    at: Vector
    side: int  # -1 for the left, 1 for the right, 0 for a badge on the spot


class Lens(NamedTuple):
    """A round close-up of part of a model."""

    at: Vector
    radius: float


class Highlights(NamedTuple):
    """The colours of what is new in a step. Pieces and tabs differ in grey ink too."""

    piece: str
    back: str  # the unprinted side of a new piece
    tab: str


def highlights(loader: ArtLoader) -> Highlights:
    sun, accent = loader.swatch("sun").strong, loader.swatch("accent").strong
    if loader.ink == "grey":  # light grey would pass for a shadow
        sun, accent = mixed(sun, BLACK, 0.1), mixed(accent, BLACK, 0.4)
    return Highlights(sun, mixed(sun, WHITE, 0.5), accent)


def printed_cards(loader: ArtLoader, net: Net, skin: Skin, weight: float = 1) -> list[Card]:
    """The panels of a fully folded net, with their printed art."""
    words = lettered(loader.fonts, Drawing(1, 1, skin.lettering)).items
    art = Drawing(1, 1, (skin.art, *words))
    return panel_cards(net, net.frames(), WHITE, loader.swatch("paper").fill, art, weight)


def picture(
    loader: ArtLoader,
    camera: Camera,
    bodies: Sequence[Body],
    size: float,
    callouts: Sequence[Callout] = (),
    points: float = LABEL,
) -> Drawing:
    """The model is `size` across or high, whichever is more. Only its callouts are text."""
    k = points / LABEL
    scene = _scene(loader, camera, bodies, callouts, (size / k, size / k), shadow=0.3)
    return Drawing(k * scene.width, k * scene.height, (Group(scene.items, scale(k)),))


def step(
    loader: ArtLoader,
    camera: Camera,
    bodies: Sequence[Body],
    callouts: Sequence[Callout] = (),
    lens: Lens | None = None,
) -> Sketch:
    """A building step's drawing. Its lines and words keep their size, whatever its own size."""
    beside = sum(_callout_width(loader, callouts, side) for side in (-1, 1))

    def draw(width: float, height: float) -> Drawing:
        room = width - beside - 2 * _LINE, height - 2 * _LINE
        return _scene(loader, camera, bodies, callouts, room, shadow=0.11, lens=lens)

    return draw


def labels_of(drawing: Drawing) -> list[str]:
    """A picture's or a step's callouts, each once: names from the top, then numbers."""
    groups = (item.items if isinstance(item, Group) else [item] for item in drawing.items)
    texts = [item for items in groups for item in items if isinstance(item, Text)]
    labels = dict.fromkeys(text.text for text in sorted(texts, key=lambda text: -text.at[1]))
    return sorted(labels, key=lambda label: "" if label[-1:].islower() else label)


def _scene(
    loader: ArtLoader,
    camera: Camera,
    bodies: Sequence[Body],
    callouts: Sequence[Callout],
    room: tuple[float, float],
    shadow: float,
    lens: Lens | None = None,
) -> Drawing:
    seen = [(body, shape) for body in bodies if (shape := body.silhouette(camera))]
    if lens:
        box = bounds(regular(4, lens.radius, camera.point(lens.at)))
    else:
        box = bounds(point for _, shape in seen for point in shape.outline)
        badges = (camera.point(callout.at) for callout in callouts if not callout.side)
        reach = _BADGE * max(box.width / room[0], box.height / room[1])
        box = bounds((box[:2], box[2:], *(p for at in badges for p in regular(4, reach, at))))
    k = min(room[0] / box.width, room[1] / box.height)
    left, right = _callout_width(loader, callouts, -1), _callout_width(loader, callouts, 1)
    model = Box(left + _LINE, _LINE, left + _LINE + k * box.width, _LINE + k * box.height)
    to_page = shift(-box.left, -box.bottom).then(scale(k)).then(shift(model.left, model.bottom))
    low_ink = loader.ink == "low"
    pen = Pen(loader.swatch("ink").line, _LINE / k, shadow / 2 if low_ink else shadow, low_ink)
    order = painting_order([shape for _, shape in seen])
    painted = tuple(item for index in order for item in seen[index][0].draw(camera, pen))
    if lens:
        rim = Path(oval(box.centre, lens.radius), None, loader.swatch("rule").strong, 2 * pen.width)
        painted = (Group(painted, clip=rim), rim)
    notes = _callouts(loader, camera, callouts, to_page, model)
    items = (Group(painted, to_page), *notes)
    return Drawing(model.right + _LINE + right, model.top + _LINE, items)


def _callout_width(loader: ArtLoader, callouts: Sequence[Callout], side: int) -> float:
    texts = (callout.text for callout in callouts if callout.side == side)
    return max((_LEADER + loader.fonts.width(t, "label", LABEL) for t in texts), default=0)


def _callouts(
    loader: ArtLoader, camera: Camera, callouts: Sequence[Callout], to_page: Matrix, model: Box
) -> Iterator[Item]:
    spots = [(to_page.point(camera.point(callout.at)), callout) for callout in callouts]
    floors = dict.fromkeys((-1, 1), LABEL * PT / 2)  # lowest free height on each side
    for (x, y), (text, _, side) in sorted(spots, key=lambda spot: spot[0][1]):
        if not side:
            yield from _badge(loader, text, (x, y))
            continue
        level = max(y, floors[side])
        floors[side] = level + LABEL * PT * 1.3
        edge = model.right if side > 0 else model.left
        leader = ((x, y), (edge + side * (_LEADER - 1), level))
        yield lines([leader], WHITE, 0.45, opacity=0.7)
        yield lines([leader], BLACK, 0.15)
        yield Path(oval((x, y), 0.5), BLACK, WHITE, 0.2)
        middle = edge + side * (_LEADER + loader.fonts.width(text, "label", LABEL) / 2)
        yield centred(text, (middle, level), "label", LABEL, BLACK)


def _badge(loader: ArtLoader, text: str, at: Point) -> Iterator[Item]:
    height = LABEL * PT * 1.45
    width = max(height, loader.fonts.width(text, "label-bold", LABEL) + 2.4)
    yield Path(rounded_box(at, width, height, height / 2), WHITE, BLACK, 0.2)
    yield centred(text, at, "label-bold", LABEL, BLACK)
