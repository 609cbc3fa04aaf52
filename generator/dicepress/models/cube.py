"""A six-sided die. Its colour is named on every face, and gives its pips their shape."""

from dicepress.models.cutouts import Skin
from dicepress.models.folding import Stage, creased, folded_model
from dicepress.models.model import Model
from dicepress.models.paint import background, caption, placed
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import artwork
from dicepress.press.drawing import Group
from dicepress.shapes import cube as shape
from dicepress.shapes.nets import Net
from dicepress.shapes.plane import bounds, centre_of
from dicepress.shapes.projection import aimed
from dicepress.shapes.seams import Assembly

_NAME_SIZE, _NAME_DROP = 6.5, 10.2
_UPRIGHT, _UPSIDE_DOWN = (0, 1, 0), (0, -1, 0)


def cube(loader: ArtLoader, id: str, name: str, colour: str) -> Model:
    assembly = shape.cube()
    skin, stages = _skin(loader, assembly.nets[0], colour), _stages(assembly)
    view, size = aimed((0.5, 0.55, -1), _UPRIGHT), 1.4 * shape.EDGE
    return folded_model(loader, id, name, assembly, skin, stages, view, size, {"edge": shape.EDGE})


def _skin(loader: ArtLoader, net: Net, colour: str) -> Skin:
    swatch = loader.swatch(colour)
    box = bounds(net.outline())
    centres = {int(panel.label): centre_of(panel.points) for panel in net.panels}
    faces = [(face, x - box.left, box.top - y) for face, (x, y) in centres.items()]
    context = {"colour": colour.lower(), "faces": faces, "width": box.width, "height": box.height}
    pips = artwork(loader, "templates/art/models/pips.svg", context)
    art = Group((background(box, swatch.fill), placed(pips, (box.left, box.bottom))))
    name = caption(loader, colour.upper(), shape.EDGE - 2, _NAME_SIZE, swatch.on)
    words = []
    for face, (x, y) in centres.items():
        drop = -_NAME_DROP if face == 4 else _NAME_DROP  # beside a fold, clear of numbers
        words.append(placed(name, (x, y - drop)))
    return Skin(art, swatch.on, lettering=tuple(words))


def _stages(assembly: Assembly) -> dict[str, Stage]:
    face = {int(panel.label): index for index, panel in enumerate(assembly.nets[0].panels)}
    return {
        "score": creased(assembly, aimed((-0.15, -0.75, 1), _UPRIGHT), named=face.values()),
        "side": Stage(
            aimed((-0.45, 1.05, -1), _UPRIGHT),
            new=[face[1], face[5]],
            joints=["side"],
            open={face[3]: -0.35, face[4]: 0, face[5]: 0.6},
            open_tabs={"floor": 0.3, "lid": 0.3},
            named=[face[5], face[3]],
        ),
        "floor": Stage(
            aimed((-0.6, -0.8, -1), _UPSIDE_DOWN),
            new=[face[4]],
            joints=["floor"],
            open={face[3]: 0, face[4]: 0.2},
            open_tabs={"lid": 0.3},
            named=[face[5], face[1]],
        ),
        "lid": Stage(
            aimed((-0.5, 0.8, -1), _UPRIGHT),
            new=[face[3]],
            joints=["lid"],
            open={face[3]: 0.3},
            named=[face[5], face[1]],
        ),
    }
