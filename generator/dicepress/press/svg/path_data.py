"""A quick reading of the path data that templates write: lines and cubic curves, plainly spaced.

It gives exactly the numbers that svglib does, and leaves any other path to svglib.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

MOVE, LINE, CURVE, CLOSE = range(4)  # reportlab's operators
_PLAIN = re.compile(r"\s*M[-\d.,\sMLHVCSZmlhvcsz]*", re.ASCII)
_TAKES = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Z": 0}
_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")


class Outline(NamedTuple):
    points: list[float]
    operators: list[int]


def plain_outline(data: str) -> Outline | None:
    """None if it is not that plain, or has a mistake."""
    try:
        return _traced(_steps(data)) if _PLAIN.fullmatch(data) else None
    except ValueError:
        return None


def _steps(data: str) -> Iterator[tuple[str, list[float]]]:
    """A command with several sets of numbers is a step for each. A move goes on as lines."""
    for verb, given in _COMMAND.findall(data.replace(",", " ").replace("-", " -")):
        numbers, takes = list(map(float, given.split())), _TAKES[verb.upper()]
        if len(numbers) <= takes or not takes:
            yield verb, numbers
            continue
        for start in range(0, len(numbers), takes):
            yield verb, numbers[start : start + takes]
            verb = {"M": "L", "m": "l"}.get(verb, verb)


def _traced(steps: Iterator[tuple[str, list[float]]]) -> Outline | None:
    points: list[float] = []
    operators: list[int] = []
    x, y = start = 0.0, 0.0
    last = None
    for verb, numbers in steps:
        if last == CLOSE and verb not in "Mm":
            return None
        match verb, numbers:
            case "c", [a, b, c, d, e, f]:
                last, added = CURVE, [x + a, y + b, x + c, y + d, x + e, y + f]
            case "s", [c, d, e, f] if last == CURVE:
                a, b = x + (x - points[-4]), y + (y - points[-3])
                added = [a, b, x + c, y + d, x + e, y + f]
            case "C", [_, _, _, _, _, _]:
                last, added = CURVE, numbers
            case "M" | "m", [a, b]:
                start = (x + a, y + b) if verb == "m" else (a, b)
                last, added = MOVE, list(start)
            case "L" | "l", [a, b]:
                last, added = LINE, [x + a, y + b] if verb == "l" else numbers
            case "H" | "h", [a]:
                last, added = LINE, [x + a if verb == "h" else a, y]
            case "V" | "v", [b]:
                last, added = LINE, [x, y + b if verb == "v" else b]
            case "Z" | "z", []:
                last, added = CLOSE, []
            case _:
                return None
        operators.append(last)
        points += added
        x, y = added[-2:] or start
    return Outline(points, operators)
