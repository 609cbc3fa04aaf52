"""An eight-sided die with a word on each face, read from the face on top."""

import math
from collections.abc import Callable, Iterator, Sequence

from dicepress.models.cutouts import Skin, cut_out
from dicepress.models.folding import Stage, creased, draw_stage
from dicepress.models.model import Model
from dicepress.models.paint import SPILL, wash
from dicepress.models.scenes import Sketch, dressed, portrait
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import mixed
from dicepress.press.drawing import BLACK, WHITE, Drawing, Group, Item, Path, fitted, trace
from dicepress.press.text import TextStyle, set_text
from dicepress.shapes import octahedron as shape
from dicepress.shapes.nets import Net, Panel
from dicepress.shapes.plane import Box, bounds, shift, turn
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
    net = assembly.nets[0]
    skin = _skin(loader, net, list(dict.fromkeys(labels)), art)

    def draw(points: float | None) -> Drawing:
        return portrait(loader, camera(48, 66), dressed(loader, net, skin), size=1.2 * shape.EDGE)

    return Model(
        "octahedron",
        name,
        (cut_out(loader, id, name, net, skin, assembly.seams),),
        assembly,
        {"edge": shape.EDGE},
        draw,
        lambda: _steps(loader, assembly),
        outcomes=tuple(labels),
    )


def _skin(
    loader: ArtLoader, net: Net, words: Sequence[str], art: Callable[[str], Drawing] | None
) -> Skin:
    tints = {
        word: mixed(WHITE, loader.swatch(colour).fill, _TINT)
        for word, colour in zip(words, _COLOURS, strict=False)
    }
    symbols = {word: art(word) for word in words} if art else {}
    grounds = [(trace(panel.points), tints[panel.label]) for panel in net.panels]
    spills = (Path(outline, None, tint, SPILL, rounded=True) for outline, tint in grounds)
    paper = wash(bounds(net.outline()), loader.swatch("paper").tint)
    faces = tuple(
        _upright(panel, tuple(_face(loader, panel.label, symbols.get(panel.label))))
        for panel in net.panels
    )
    ground = Group((paper, *spills, *(Path(outline, tint) for outline, tint in grounds)))
    return Skin(ground, BLACK, lettering=faces, margin=1.7)


def _face(loader: ArtLoader, word: str, symbol: Drawing | None) -> Iterator[Item]:
    style = TextStyle("display", 15.5, align="centre", valign="middle", leading=1)
    block = set_text(loader.fonts, word, _WORD, style)
    if symbol:
        yield fitted(symbol, _SYMBOL, _SYMBOL, (-_SYMBOL / 2, _SYMBOL_FLOOR))
    yield Group(block.items, shift(0, 0 if symbol else 2))


def _upright(panel: Panel, items: tuple[Item, ...]) -> Group:
    (x1, y1), (x2, y2), _ = panel.points
    slope = math.degrees(math.atan2(y2 - y1, x2 - x1))
    return Group(items, turn(slope).then(shift((x1 + x2) / 2, (y1 + y2) / 2)))


def _steps(loader: ArtLoader, assembly: Assembly) -> dict[str, Sketch]:
    """The strip closes into two pyramids, which then shut like a shell."""
    first, second = range(4), range(4, 8)

    def view(pyramid: range, opened: dict[int, float], weights: Sequence[float]) -> Camera:
        """With a pyramid's point up, from a blend of the ways that its faces look."""
        normals = [frame.normal for frame in assembly.nets[0].frames(opened)]
        towards = (0.0, 0.0, 0.0)
        for panel, weight in zip(pyramid, weights, strict=True):
            towards = plus(towards, normals[panel], weight)
        return aimed(towards, middle([normals[panel] for panel in pyramid]))

    one = {1: 0.72, 2: 0.9, **dict.fromkeys(second, 0.0)}
    two = {4: 0.0, 6: 0.9, 7: 0.72}
    shell = {4: 0.0}
    stages = {
        "score": creased(assembly, aimed((0.45, -0.3, 1), (0, 1, 0))),
        "first": Stage(view(first, one, (0.8, 0, 0, 1)), first, ["first"], one),
        "second": Stage(view(second, two, (1, 0, 0, 0.8)), second, ["second"], two),
        "last": Stage(view(first, shell, (0.1, 1, -0.3, -0.5)), range(8), ["last"], shell),
    }
    return {key: draw_stage(loader, assembly, stage) for key, stage in stages.items()}
