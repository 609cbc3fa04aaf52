"""How large a drawing is on a screen. Lengths are the drawing's own millimetres."""

from dicepress.book.pictures import least_scale
from dicepress.press.drawing import Drawing
from dicepress.press.house_style import LEAST_LABEL

REM = 25.4 / 6  # at a browser's usual 16 px
ENLARGED = 1.3  # a screen's text is larger than the book's, and pictures keep in step
PHONE = 76  # what fits across a box on a 360 px screen, with a little to spare


def rems(millimetres: float) -> str:
    return f"{ENLARGED * millimetres / REM:.3g}rem"


def shown_width(drawing: Drawing) -> str:
    """Where there is room for it."""
    return rems(max(drawing.width, least_width(drawing)))


def least_width(drawing: Drawing) -> float:
    """The width at which its labels are as large as the book's."""
    return drawing.width * least_scale(drawing, LEAST_LABEL)
