"""Circle packings: the size of circle that holds a number of counters, and their positions."""

from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.shapes.plane import Point, regular

SPOT = 25.4  # a counter's diameter, and its guide spot's
PITCH = SPOT + 0.5


class _Ring(NamedTuple):
    spots: int
    radius: float  # in pitches
    first: float = 0  # the first spot's angle


_NINETEEN = (_Ring(1, 0), _Ring(6, 1), _Ring(12, 1.932, 15))
_LAYOUTS = {
    7: (78.0, _NINETEEN[:2]),
    12: (105.0, (_Ring(3, 0.578), _Ring(9, 1.524, 20))),
    19: (126.0, _NINETEEN),
    37: (178.0, (*_NINETEEN, _Ring(18, 2.932))),
}


def spots_within(diameter: float) -> tuple[Point, ...]:
    """The spots of the largest circle that is no wider, if there is one."""
    fitting = [spaces for spaces, (across, _) in _LAYOUTS.items() if across <= diameter]
    return spots(max(fitting))[1] if fitting else ()


def spots(spaces: int) -> tuple[float, tuple[Point, ...]]:
    """The circle's diameter, and each spot's centre measured from the circle's, inmost first."""
    if spaces not in _LAYOUTS:
        choices = ", ".join(map(str, _LAYOUTS))
        raise InputError(f"no circle has {spaces} spaces. Choose from: {choices}.")
    diameter, rings = _LAYOUTS[spaces]
    centres = (regular(ring.spots, ring.radius * PITCH, first=ring.first) for ring in rings)
    return diameter, tuple(centre for ring in centres for centre in ring)
