"""SVG's numbers, lengths, colours and transforms. What cannot be read raises ValueError."""

import math
import re
from functools import lru_cache

from dicepress.press.colours import from_channels
from dicepress.shapes.plane import IDENTITY, Box, Matrix, scale, shift, turn
from dicepress.templating.colour_names import parse_colour

PX = 25.4 / 96  # millimetres in a pixel
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"

_MEASURE = re.compile(rf"({NUMBER})([a-zA-Z%]*)")
_UNITS = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "rem": 16}
_UNITS |= {"mm": 1 / PX, "cm": 10 / PX, "q": 0.25 / PX}
_OF_EM = {"em": 1, "ex": 0.5, "ch": 0.5}
_DEGREES = {"": 1, "deg": 1, "grad": 0.9, "rad": 180 / math.pi, "turn": 360}
_SIZES = {"xx-small": 9, "x-small": 10, "small": 13, "medium": 16, "large": 18, "x-large": 24}
_SIZES |= {"xx-large": 32}
_STEPS = {"smaller": 1 / 1.2, "larger": 1.2}
_FUNCTION = re.compile(r"[\s,]*([a-zA-Z]+)\s*\(([^()]*)\)[\s,]*")
_PROFILED = re.compile(r"(?<=\S)\s+(?:icc-|device-|cielab|cielchab)[\w-]*\([^()]*\)$")


@lru_cache(maxsize=4096)
def _measure(text: str) -> tuple[float, str]:
    if not (given := _MEASURE.fullmatch(text.strip())) or not math.isfinite(float(given[1])):
        raise ValueError(f'"{text[:40]}" is not a number')
    return float(given[1]), given[2].lower()


def length(text: str, em: float = 16, whole: float = 0) -> float:
    """In user units. A percentage is of `whole`."""
    number, unit = _measure(text)
    if unit in _UNITS:
        return number * _UNITS[unit]
    if unit in _OF_EM:
        return number * _OF_EM[unit] * em
    if unit in ("%", "vw", "vh"):
        return number / 100 * whole
    raise ValueError(f'"{text[:40]}" is not a length')


def lengths(text: str, em: float = 16, whole: float = 0) -> list[float]:
    return [length(part, em, whole) for part in text.replace(",", " ").split()]


def share(text: str) -> float:
    """An opacity or an offset: from 0 to 1."""
    return min(max(length(text, whole=1), 0), 1)


def font_size(text: str, above: float = 16) -> float:
    if text in _SIZES or text in _STEPS:
        return _SIZES.get(text) or above * _STEPS[text]
    return max(0, length(text, above, above))


@lru_cache(maxsize=1024)
def colour(text: str) -> tuple[str, float]:
    """As "#rrggbb", and its opacity. Only sRGB: a colour with a profile gives its fallback."""
    text = _PROFILED.sub("", text.strip())
    if plain := parse_colour(text):
        return plain, 1
    from tinycss2.color4 import parse_color  # most art has only plain colours

    given = parse_color(text[:200])
    if given is None or isinstance(given, str) or given.space not in ("srgb", "hsl", "hwb"):
        raise ValueError(f'"{text[:60]}" is not a colour in sRGB')
    return from_channels(*(level or 0 for level in given.to("srgb").coordinates)), given.alpha


@lru_cache(maxsize=1024)
def transform(text: str) -> Matrix:
    """As an attribute or as CSS."""
    matrix, at = IDENTITY, 0
    while at < len(text) and text != "none":
        if not (function := _FUNCTION.match(text, at)):
            raise ValueError(f'"{text[:40]}" is not a transform')
        given = [each.group() for each in _MEASURE.finditer(function[2])]
        matrix, at = _step(function[1].lower(), given).then(matrix), function.end()
    return matrix


def _step(name: str, given: list[str]) -> Matrix:
    if any(each.endswith("%") for each in given):
        raise ValueError("a transform cannot have a percentage")
    if name in ("rotate", "skewx", "skewy") and given and _measure(given[0])[1] in _DEGREES:
        angle, unit = _measure(given[0])
        given = [str(angle * _DEGREES[unit]), *given[1:]]
    match name, list(map(length, given)):
        case "matrix", [a, b, c, d, e, f]:
            return Matrix(a, b, c, d, e, f)
        case "translate", [x, y]:
            return shift(x, y)
        case "translate" | "translatex", [x]:
            return shift(x, 0)
        case "translatey", [y]:
            return shift(0, y)
        case "scale", [x, y]:
            return scale(x, y)
        case "scale" | "scalex" | "scaley", [k]:
            return scale(1 if name == "scaley" else k, 1 if name == "scalex" else k)
        case "rotate", [angle]:
            return turn(angle)
        case "rotate", [angle, x, y]:
            return about(turn(angle), x, y)
        case "skewx", [angle]:
            return Matrix(c=math.tan(math.radians(angle)))
        case "skewy", [angle]:
            return Matrix(b=math.tan(math.radians(angle)))
    raise ValueError(f"{name[:40]}() is not a transform with these numbers")


def about(matrix: Matrix, x: float, y: float) -> Matrix:
    return shift(-x, -y).then(matrix).then(shift(x, y))


def view_box(text: str) -> Box | None:
    """None if there is none, or it has no area."""
    match lengths(text):
        case [x, y, width, height]:
            return Box(x, y, x + width, y + height) if width > 0 and height > 0 else None
        case []:
            return None
    raise ValueError(f'a viewBox has four numbers, not "{text[:40]}"')
