"""Fits art in a box, following SVG's preserveAspectRatio."""

from dicepress.press.drawing import Drawing, Group, Path, Segment, trace
from dicepress.press.pictures import Window
from dicepress.shapes.plane import Box, Matrix, Point, rectangle


def squared(box: Box) -> tuple[Segment, ...]:
    return trace(rectangle(box.width, box.height, (box.left, box.bottom)))


def placed(art: Drawing, box: Box, ratio: str = "meet") -> Group:
    """With "slice" it fills the box, and is cropped."""
    group = Group((art,), fitting(Box(0, 0, art.width, art.height), box, ratio, y_up=True))
    return Group((group,), clip=Path(squared(box))) if "slice" in ratio else group


def fitting(view: Box, box: Box, ratio: str, y_up: bool = False) -> Matrix:
    across, up = box.width / view.width, box.height / view.height
    if "none" not in ratio:
        across = up = (max if "slice" in ratio else min)(across, up)
    x_share, y_share = _anchor(ratio)
    x = box.left + x_share * (box.width - across * view.width)
    y = box.bottom + (1 - y_share if y_up else y_share) * (box.height - up * view.height)
    return Matrix(across, 0, 0, up, x - across * view.left, y - up * view.bottom)


def window_for(width: float, height: float, ratio: str) -> Window:
    """Rounded, so that the same picture in like boxes is stored once."""
    anchor = None if "none" in ratio else _anchor(ratio)
    width, height = (max(round(side, 3), 0.001) for side in (width, height))
    return Window(width, height, "slice" in ratio or "none" in ratio, anchor)


def _anchor(ratio: str) -> Point:
    """The shares of the spare room that lie at the left and at the top."""
    x = 0 if "xMin" in ratio else 1 if "xMax" in ratio else 0.5
    return x, 0 if "YMin" in ratio else 1 if "YMax" in ratio else 0.5
