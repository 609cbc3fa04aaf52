"""Fits art in a box, following SVG's preserveAspectRatio."""

from dicepress.press.drawing import Drawing, Group, Path, Segment, trace
from dicepress.shapes.plane import Box, Matrix, rectangle


def squared(box: Box) -> tuple[Segment, ...]:
    return trace(rectangle(box.width, box.height, (box.left, box.bottom)))


def placed(art: Drawing, box: Box, ratio: str = "meet") -> Group:
    """With "slice" it fills the box, and is cropped."""
    across, up = box.width / art.width, box.height / art.height
    if "none" not in ratio:
        across = up = (max if "slice" in ratio else min)(across, up)
    x_share = 0 if "xMin" in ratio else 1 if "xMax" in ratio else 0.5
    y_share = 1 if "YMin" in ratio else 0 if "YMax" in ratio else 0.5
    x = box.left + x_share * (box.width - across * art.width)
    y = box.bottom + y_share * (box.height - up * art.height)
    group = Group((art,), Matrix(across, 0, 0, up, x, y))
    return Group((group,), clip=Path(squared(box))) if "slice" in ratio else group
