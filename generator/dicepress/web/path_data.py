"""A path's outline in few bytes, and the same bytes wherever the path stands."""

import math
import re
from collections.abc import Iterable, Sequence

from dicepress.press.drawing import Segment, points_of
from dicepress.shapes.plane import Point

STEPS = 600  # a shape is rounded to a grid with at least so many across it


def relative(segments: Sequence[Segment]) -> tuple[Point, str]:
    """The first point, and the rest of the path from there."""
    points = [point for segment in segments for point in points_of(segment)]
    left, top = points[0]
    size = max(max(abs(x - left), abs(y - top)) for x, y in points)
    places = min(6, max(1, math.ceil(math.log10(STEPS / size)))) if size else 3
    unit, data = 10**places, []
    here = start = 0, 0
    for segment in segments[1:]:
        # Points are rounded, and not steps, so that errors do not add up.
        ends = [(round((x - left) * unit), round((y - top) * unit)) for x, y in points_of(segment)]
        verb, steps = segment[0].lower(), [n for x, y in ends for n in (x - here[0], y - here[1])]
        if verb == "l" and 0 in steps:
            verb, steps = ("v", steps[1:]) if steps[0] == 0 else ("h", steps[:1])
        data.append(verb + numbers((step / unit for step in steps), places))
        here = ends[-1] if ends else start
        start = here if verb == "m" else start
    return (round(left, places), round(top, places)), "".join(data)


def numbers(values: Iterable[float], places: int = 6) -> str:
    """As a path may list them: a minus sign or a second point parts two as well as a space."""
    spaced = " ".join(short(value, places) for value in values).replace(" -", "-")
    return re.sub(r"(\.\d+) (?=\.)", r"\1", spaced)


def short(value: float, places: int = 6) -> str:
    digits = f"{round(value, places) + 0.0:.{places}f}".rstrip("0").rstrip(".")
    return re.sub(r"^(-?)0\.", r"\1.", digits)
