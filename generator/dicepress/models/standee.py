"""A figure that stands, with its picture upright on both sides."""

from dicepress.models.cutouts import Skin
from dicepress.models.folding import Stage, folded_model
from dicepress.models.model import Model
from dicepress.models.paint import SPILL, background, placed
from dicepress.models.ticks import MARGIN
from dicepress.press.art_loader import ArtLoader
from dicepress.press.artwork import lettered
from dicepress.press.drawing import Drawing, Group, Path, fitted, trace
from dicepress.shapes import standee as shape
from dicepress.shapes.plane import bounds, rectangle
from dicepress.shapes.projection import camera


def standee(
    loader: ArtLoader,
    id: str,
    name: str,
    front: Drawing,
    back: Drawing,
    size: tuple[float, float],
    colour: str = "white",
) -> Model:
    """Each picture is fitted to `size`, on a ground of `colour`."""
    assembly, height = shape.standee(*size), size[1]
    box, swatch = bounds(assembly.nets[0].outline()), loader.swatch(colour)
    faces = (
        placed(_face(front, size, box.width), (box.width / 2, 0)),
        placed(_face(back, size, box.width), (box.width / 2, 2 * height), 180),
    )
    skin = Skin(background(box, swatch.fill), swatch.on, lettering=faces, margin=MARGIN)
    stages = {
        "base": Stage(
            camera(-38, 16),
            new=[shape.BASE, shape.BACK],
            joints=["base"],
            open={shape.FRONT: 0.9, shape.BACK: 0.9},
        )
    }
    facts = {"width": box.width, "height": height, "depth": shape.depth_for(height)}
    view = camera(-72, 12)
    art = lettered(loader.fonts, Drawing(1, 1, faces))
    return folded_model(loader, id, name, assembly, skin, stages, view, 40, facts, faces=art)


def _face(art: Drawing, size: tuple[float, float], room: float) -> Group:
    """The art, standing on the origin. It may bleed past a cut that it reaches, but no fold."""
    k = min(size[0] / art.width, size[1] / art.height)
    width, height = k * art.width, k * art.height
    shown = width + 2 * SPILL * (width > room - 0.01)
    window = Path(trace(rectangle(shown, height, (-shown / 2, 0))))
    return Group((fitted(art, width, height, (-width / 2, 0)),), clip=window)
