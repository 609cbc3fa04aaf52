"""A path's `d` as lines and cubic curves."""

import re
from collections.abc import Iterator
from functools import lru_cache

from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path.arc import EllipticalArc

from dicepress.press.drawing import Segment
from dicepress.press.svg.values import NUMBER
from dicepress.shapes.plane import Point

_TAKES = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7, "Z": 0}
_COMMAND = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_NEXT = re.compile(rf"[\s,]*({NUMBER})")
_FLAG = re.compile(r"[\s,]*([01])")  # an arc's flags need no space after them


@lru_cache(maxsize=4096)  # templates repeat the same path in many colours
def outline_of(data: str) -> tuple[tuple[Segment, ...], bool]:
    """Also whether all of it could be read. Like a browser, it stops at the first mistake."""
    segments: list[Segment] = []
    whole = data.lstrip()[:1] in ("", "M", "m")
    try:
        for segment in _traced(_steps(data)) if whole else ():
            if segment[0] == "M" and segments and segments[-1][0] == "M":
                segments.pop()
            segments.append(segment)
    except ValueError:
        whole = False
    if segments and segments[-1][0] == "M":
        segments.pop()
    return tuple(segments), whole or data == "none"


def numbers_in(text: str, arcs: bool = False) -> list[float]:
    """They end with nan, if there is anything else."""
    if not arcs and "_" not in text and "n" not in text.lower():
        try:  # most are plainly spaced
            return list(map(float, text.replace(",", " ").replace("-", " -").split()))
        except ValueError:
            pass
    numbers: list[float] = []
    at = 0
    while found := (_FLAG if arcs and len(numbers) % 7 in (3, 4) else _NEXT).match(text, at):
        numbers.append(float(found[1]))
        at = found.end()
    return numbers + [float("nan")] * bool(text[at:].strip(" \t\r\n,"))


def _steps(data: str) -> Iterator[tuple[str, list[float]]]:
    """A command with several sets of numbers is a step for each. A move goes on as lines."""
    for verb, given in _COMMAND.findall(data):
        numbers, takes = numbers_in(given, verb in "Aa"), _TAKES.get(verb.upper(), -1)
        if not takes:
            yield verb, []
        if takes < 0 or bool(numbers) != bool(takes):
            raise ValueError
        for start in range(0, len(numbers), takes or 1):
            step = numbers[start : start + takes]
            if len(step) < takes or step[-1] != step[-1]:
                raise ValueError
            yield verb, step
            verb = {"M": "L", "m": "l"}.get(verb, verb)


def _traced(steps: Iterator[tuple[str, list[float]]]) -> Iterator[Segment]:
    x, y = start = handle = 0.0, 0.0  # `handle` is the last control point, which S and T mirror
    last = ""
    for verb, numbers in steps:
        dx, dy = (x, y) if verb.islower() else (0.0, 0.0)
        verb = verb.upper()
        if last == "Z" and verb != "M":
            if verb == "Z":
                continue
            yield "M", x, y
        if verb in "ST":
            follows = last in (("C", "S") if verb == "S" else ("Q", "T"))
            handle = (2 * x - handle[0], 2 * y - handle[1]) if follows else (x, y)
        match verb, numbers:
            case "M", [a, b]:
                x, y = start = dx + a, dy + b
                yield "M", x, y
            case "L" | "H" | "V", _:
                x = x if verb == "V" else dx + numbers[0]
                y = y if verb == "H" else dy + numbers[-1]
                yield "L", x, y
            case "C" | "S", [*_, c, d, e, f]:
                first = (dx + numbers[0], dy + numbers[1]) if verb == "C" else handle
                handle, x, y = (dx + c, dy + d), dx + e, dy + f
                yield "C", *first, *handle, x, y
            case "Q" | "T", [*_, e, f]:
                a, b = handle = (dx + numbers[0], dy + numbers[1]) if verb == "Q" else handle
                first, x, y = ((x + 2 * a) / 3, (y + 2 * b) / 3), dx + e, dy + f
                yield "C", *first, (x + 2 * a) / 3, (y + 2 * b) / 3, x, y
            case "A", [*shape, e, f]:
                yield from _arc((x, y), shape, (dx + e, dy + f))
                x, y = dx + e, dy + f
            case _:
                x, y = start
                yield ("Z",)
        last = verb


def _arc(start: Point, shape: list[float], end: Point) -> Iterator[Segment]:
    rx, ry, angle, large, sweep = shape
    pen = RecordingPen()
    arc = EllipticalArc(complex(*start), abs(rx), abs(ry), angle, large, sweep, complex(*end))
    arc.draw(pen)
    for _, ((a, b), (c, d), (e, f)) in pen.value:
        yield "C", a, b, c, d, e, f
    if not pen.value and start != end:
        yield "L", *end
