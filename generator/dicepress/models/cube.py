"""A six-sided die. Its colour is named on every face, and gives its pips their shape."""

from dicepress.models.cutouts import Skin
from dicepress.models.folding import Stage, folded_model
from dicepress.models.model import Model
from dicepress.models.paint import background, caption, placed
from dicepress.models.ticks import MARGIN
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.drawing import Group, Item
from dicepress.shapes import cube as shape
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import Point, bounds, centre_of
from dicepress.shapes.projection import aimed
from dicepress.shapes.seams import Assembly

_NAME_SIZE, _NAME_DROP = 6.5, 10.2
_UPRIGHT, _UPSIDE_DOWN = (0, 1, 0), (0, -1, 0)


def cube(loader: ArtLoader, id: str, name: str, colour: str) -> Model:
    assembly = shape.cube()
    (net,) = assembly.nets
    skin, stages = _skin(loader, net, colour), _stages(assembly)
    view, size = aimed((0.5, 0.55, -1), _UPRIGHT), 1.4 * shape.EDGE
    facts, pips = {"edge": shape.EDGE}, _pips(loader, net, "white")
    return folded_model(loader, id, name, assembly, skin, stages, view, size, facts, faces=pips)


def _centres(net: Net) -> dict[int, Point]:
    return {int(panel.label): centre_of(panel.points) for panel in net.panels}


def _pips(loader: ArtLoader, net: Net, colour: str) -> Item:
    box = bounds(net.outline())
    faces = [(face, x - box.left, box.top - y) for face, (x, y) in _centres(net).items()]
    context = {"colour": colour.lower(), "faces": faces, "width": box.width, "height": box.height}
    return placed(artwork(loader, "templates/art/models/pips.svg", context), (box.left, box.bottom))


def _skin(loader: ArtLoader, net: Net, colour: str) -> Skin:
    swatch = loader.swatch(colour)
    art = Group((background(bounds(net.outline()), swatch.fill), _pips(loader, net, colour)))
    named = loader.words("models")("cube_colour", colour=colour)
    name = caption(loader, named.upper(), shape.EDGE - 2, _NAME_SIZE, swatch.on)
    words = []
    for face, (x, y) in _centres(net).items():
        drop = -_NAME_DROP if face == 4 else _NAME_DROP  # beside a fold, clear of the cut
        words.append(placed(name, (x, y - drop)))
    return Skin(art, swatch.on, lettering=tuple(words), margin=MARGIN)


def _stages(assembly: Assembly) -> dict[str, Stage]:
    face = {int(panel.label): index for index, panel in enumerate(assembly.nets[0].panels)}
    return {
        "side": Stage(
            aimed((-0.45, 1.05, -1), _UPRIGHT),
            new=[face[1], face[5]],
            joints=["side"],
            open={face[3]: -0.35, face[4]: 0, face[5]: 0.6},
            open_tabs={"floor": 0.3, "lid": 0.3},
        ),
        "floor": Stage(
            aimed((-0.6, -0.8, -1), _UPSIDE_DOWN),
            new=[face[4]],
            joints=["floor"],
            open={face[3]: 0, face[4]: 0.2},
            open_tabs={"lid": 0.3},
        ),
        "lid": Stage(
            aimed((-0.5, 0.8, -1), _UPRIGHT),
            new=[face[3]],
            joints=["lid"],
            open={face[3]: 0.3},
        ),
    }
