"""The way that counters fall through a model, taken from its folded nets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from dicepress.shapes.nets import Net
from dicepress.shapes.projection import hull
from dicepress.shapes.space import TOLERANCE, Vector

Corners: TypeAlias = tuple[Vector, ...]


@dataclass(frozen=True, slots=True)
class Channel:
    faces: tuple[tuple[int, Corners], ...]  # all that a counter can touch, each with its net
    entrance: Corners
    exits: tuple[Corners, ...]  # from exit 1


def folded_faces(net: Net, *labels: str) -> list[Corners]:
    """The panels with these labels, or else all of them, where the finished model has them."""
    folded = zip(net.panels, net.frames(), strict=True)
    return [frame.points(p.points) for p, frame in folded if p.label in labels or not labels]


def opening(faces: Iterable[Corners], end: Callable[[Iterable[float]], float]) -> Corners:
    """The level polygon that the faces leave open, at their top (`max`) or their foot (`min`)."""
    corners = [corner for face in faces for corner in face]
    level = end(z for _, _, z in corners)
    # Faces that meet give the same corner twice, but for rounding errors.
    rim = {(round(c[0], 4), round(c[1], 4)): c for c in corners if abs(c[2] - level) < TOLERANCE}
    return tuple(rim[point] for point in hull(rim))
