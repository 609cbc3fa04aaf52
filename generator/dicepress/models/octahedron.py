"""An eight-sided die with a word on each face, read from the face on top."""

from collections.abc import Callable, Sequence

from dicepress.models.cutouts import Skin
from dicepress.models.folding import Stage, folded_model
from dicepress.models.model import Model
from dicepress.models.paint import tinted_faces
from dicepress.models.ticks import MARGIN
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import mixed
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group, fitted
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes import octahedron as shape
from dicepress.shapes.nets import Net, Panel
from dicepress.shapes.plane import Box, centre_of, shift, slope, turn
from dicepress.shapes.projection import Camera, aimed, camera
from dicepress.shapes.seams import Assembly
from dicepress.shapes.space import middle, plus

_COLOURS = ("leaf", "accent", "gold", "purple", "sea", "pink", "blue", "orange")
_TINT = 0.38  # of a face's colour: its black word and its symbol must still stand out

# A face's own coordinates start in the middle of the edge on which its word stands.
_WORD = Box(-10, 1.8, 10, 7.4)
_SYMBOL, _SYMBOL_FLOOR = 7.8, 7.7


def octahedron(
    loader: ArtLoader,
    id: str,
    name: str,
    labels: Sequence[str],
    art: Callable[[str], Drawing] | None = None,
) -> Model:
    """`art` gives the symbol that stands above a word."""
    assembly = shape.octahedron(labels)
    skin, stages = _skin(loader, assembly.nets[0], labels, art), _stages(assembly)
    view, size, facts = camera(48, 66), 1.2 * shape.EDGE, {"edge": shape.EDGE}
    return folded_model(loader, id, name, assembly, skin, stages, view, size, facts, tuple(labels))


def _skin(
    loader: ArtLoader, net: Net, labels: Sequence[str], art: Callable[[str], Drawing] | None
) -> Skin:
    words = dict.fromkeys(labels)
    # With no fold lines, only the tints tell the faces apart, so low ink keeps half of each.
    strength = _TINT / 2 if loader.ink == "low" else _TINT
    tints = {
        word: mixed(WHITE, loader.swatch(colour).strong, strength)
        for word, colour in zip(words, _COLOURS, strict=False)
    }
    symbols = {word: art(word) for word in words} if art else {}
    faces = tuple(_face(loader, panel, symbols.get(panel.label)) for panel in net.panels)
    ground = tinted_faces(net, [tints[p.label] for p in net.panels], loader.swatch("paper").tint)
    return Skin(ground, BLACK, lettering=faces, margin=MARGIN)


def _face(loader: ArtLoader, panel: Panel, symbol: Drawing | None) -> Group:
    """The word, standing on the panel's first edge, and any symbol above it."""
    style = TextStyle("display", 15.5, align="centre", valign="middle", leading=1)
    block = set_text(loader.fonts, panel.label, _WORD, style)
    word = Group(block.items, shift(0, 0 if symbol else 2))
    icons = [fitted(symbol, _SYMBOL, _SYMBOL, (-_SYMBOL / 2, _SYMBOL_FLOOR))] if symbol else []
    edge = panel.points[:2]
    return Group((*icons, word), turn(slope(*edge)).then(shift(*centre_of(edge))))


def _stages(assembly: Assembly) -> dict[str, Stage]:
    """The strip closes into two pyramids, which then fold together base to base."""
    first, second = range(4), range(4, 8)

    def view(pyramid: range, opened: dict[int, float], weights: Sequence[float]) -> Camera:
        """A camera along the weighted sum of a pyramid's face normals, with its apex up."""
        normals = [frame.normal for frame in assembly.nets[0].frames(opened)]
        towards = (0.0, 0.0, 0.0)
        for panel, weight in zip(pyramid, weights, strict=True):
            towards = plus(towards, normals[panel], weight)
        return aimed(towards, middle([normals[panel] for panel in pyramid]))

    one = {1: 0.72, 2: 0.9, **dict.fromkeys(second, 0.0)}
    two = {4: 0.0, 6: 0.9, 7: 0.72}
    shell = {4: 0.0}
    return {
        "first": Stage(view(first, one, (0.8, 0, 0, 1)), first, ["first"], one),
        "second": Stage(view(second, two, (1, 0, 0, 0.8)), second, ["second"], two),
        "last": Stage(view(first, shell, (0.1, 1, -0.3, -0.5)), range(8), ["last"], shell),
    }
