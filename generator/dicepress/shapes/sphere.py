"""A catching sphere of clear film: eight gores round an octagonal cap, open at the top."""

import math
from dataclasses import dataclass

from dicepress.shapes.nets import Net, Panel
from dicepress.shapes.plane import Polygon, regular

GORES = 8
CUP_MOUTHS = (80, 90)  # a clear cup may replace a sphere, within these limits
CUP_DEPTH = 100
CUP_GRAMS = 30
_HALF_GORE = math.pi / GORES
_CAP = 0.4  # of the sphere's radius
_STEPS = 24  # straight cuts along each side of a gore


@dataclass(frozen=True, slots=True)
class Sphere:
    """Both radii are measured to the flats."""

    radius: float
    mouth: float

    @property
    def reach(self) -> float:
        """From the centre to a seam, at the equator."""
        return self.radius / math.cos(_HALF_GORE)

    @property
    def depth(self) -> float:
        return -self.profile()[0][1]

    def profile(self, steps: int = _STEPS) -> Polygon:
        """(Distance from the axis, height above the mouth) up the middle of a gore."""
        angles = self._angles(steps)
        top = math.cos(angles[-1])
        return tuple((self.radius * math.sin(b), self.radius * (top - math.cos(b))) for b in angles)

    def gore(self) -> Net:
        angles = self._angles(_STEPS)
        right = [
            (self.radius * math.sin(b) * math.tan(_HALF_GORE), self.radius * (b - angles[0]))
            for b in angles
        ]
        points = (*right, *((-x, y) for x, y in reversed(right)))
        return Net("gore", (Panel("gore", points),)).with_tab(0, _STEPS, "ring", "loose", bend=-90)

    def cap(self) -> Net:
        return Net("cap", (Panel("cap", octagon(_CAP * self.radius)),))

    def _angles(self, steps: int) -> list[float]:
        first, last = math.asin(_CAP), math.pi - math.asin(self.mouth / self.radius)
        return [first + (last - first) * k / steps for k in range(steps + 1)]


def octagon(apothem: float) -> Polygon:
    return regular(GORES, apothem / math.cos(_HALF_GORE), first=180 / GORES)
