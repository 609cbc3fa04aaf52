"""Shapes and placements that both kinds of design use."""

from dataclasses import replace

from dicepress.press.drawing import Drawing, Group, Item, Path, Text
from dicepress.press.svg.placing import squared
from dicepress.print_options import MOST_BLEED, MOST_OFFSET
from dicepress.shapes.plane import Box, Matrix, Point

SPILL = MOST_BLEED + MOST_OFFSET  # how far a background runs past the cut
_OVERLAP = 0.1  # so that no pale seam shows along the cut


def inset(box: Box, across: float, up: float | None = None) -> Box:
    up = across if up is None else up
    return Box(box.left + across, box.bottom + up, box.right - across, box.top - up)


def around(centre: Point, width: float, height: float) -> Box:
    return inset(Box(*centre, *centre), -width / 2, -height / 2)


def mirrored_bleed(art: Drawing) -> Drawing:
    """Bleed for art that stops at the cut: its reflection in each edge and corner."""
    clipped = Group(_without_text(art.items), clip=Path(squared(Box(0, 0, art.width, art.height))))
    tile = replace(art, items=(clipped,))

    def reflections(length: float) -> list[tuple[float, float]]:
        return [(1, 0), (-1, _OVERLAP), (-1, 2 * length - _OVERLAP)]

    copies = [
        Group((tile,), Matrix(a, 0, 0, d, e, f))
        for a, e in reflections(art.width)
        for d, f in reflections(art.height)
    ]
    return replace(art, items=tuple(copies[1:]))


def _without_text(items: tuple[Item, ...]) -> tuple[Item, ...]:
    return tuple(
        replace(item, items=_without_text(item.items))
        if isinstance(item, Group | Drawing)
        else item
        for item in items
        if not isinstance(item, Text)
    )
