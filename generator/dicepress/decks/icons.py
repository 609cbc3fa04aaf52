"""The built-in icons, drawn as paths so that they need no font and take any colour."""

import math
import re
from collections.abc import Iterable, Sequence
from functools import cache

from dicepress.press.drawing import Drawing, Group, Path, Segment
from dicepress.shapes.plane import Matrix, Point, regular


def _ring(x: float, y: float, r: float) -> str:
    k = 0.5523 * r
    return (
        f"M{x + r} {y}C{x + r} {y + k} {x + k} {y + r} {x} {y + r}"
        f"C{x - k} {y + r} {x - r} {y + k} {x - r} {y}C{x - r} {y - k} {x - k} {y - r} {x} {y - r}"
        f"C{x + k} {y - r} {x + r} {y - k} {x + r} {y}Z"
    )


def _polygon(corners: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in corners) + "Z"


def _spokes(radii: Sequence[float], y: float = 50, first: float = 0) -> str:
    """A polygon whose corners lie at these radii, evenly spaced from the top."""
    turns = (math.tau * (k + first) / len(radii) for k in range(len(radii)))
    corners = zip(radii, turns, strict=True)
    return _polygon((50 + r * math.sin(t), y - r * math.cos(t)) for r, t in corners)


def _die(face: int) -> str:
    pairs = ((28, 72), (28, 28), (28, 50))[: face // 2]
    pips = [*pairs, *((100 - x, 100 - y) for x, y in pairs), *[(50, 50)] * (face % 2)]
    tile = "M22 4L78 4C88 4 96 12 96 22L96 78C96 88 88 96 78 96"
    tile += "L22 96C12 96 4 88 4 78L4 22C4 12 12 4 22 4Z"
    return tile + "".join(_ring(x, y, 9) for x, y in pips)


_RAYS = zip(*[iter(regular(24, 34, (50, 50), -7.5))] * 2, regular(12, 50, (50, 50)), strict=True)

# SVG path data in a box of 100, y down. A bar separates shapes; within one, overlaps are holes.
ICONS = {
    "triangle": "M50 7L97 89L3 89Z",
    "diamond": "M50 0L87 50L50 100L13 50Z",
    "square": "M10 10L90 10L90 90L10 90Z",
    "circle": _ring(50, 50, 45),
    "pentagon": _spokes([50] * 5, 54),
    "hexagon": _spokes([49] * 6),
    "star": _spokes([52, 23] * 5, 54),
    "sun": _ring(50, 50, 27) + "".join(map(_polygon, _RAYS)),
    "gear": _spokes([49, 49, 36, 36, 36] * 8, first=-0.5) + _ring(50, 50, 16),
    "plus": "M36 5L64 5L64 36L95 36L95 64L64 64L64 95L36 95L36 64L5 64L5 36L36 36Z",
    "cross": "M26 7L50 31L74 7L93 26L69 50L93 74L74 93L50 69L26 93L7 74L31 50L7 26Z",
    "arrow": "M3 37L52 37L52 12L98 50L52 88L52 63L3 63Z",
    "heart": "M50 94C28 76 3 58 3 34C3 8 38 0 50 27C62 0 97 8 97 34C97 58 72 76 50 94Z",
    "spade": "M50 2C70 24 94 38 94 59C94 80 66 86 55 70C56 82 60 90 67 97L33 97C40 90 44 82 45 70"
    "C34 86 6 80 6 59C6 38 30 24 50 2Z",
    "club": f"{_ring(50, 26, 22)}|{_ring(25, 58, 22)}|{_ring(75, 58, 22)}"
    "|M40 40L60 40C52 62 54 84 67 97L33 97C46 84 48 62 40 40Z",
    "moon": "M48 4C22 7 5 27 5 51C5 77 26 96 51 96C72 96 90 82 95 63C56 82 22 40 48 4Z",
    "drop": "M50 1C62 24 84 42 84 65C84 84 69 98 50 98C31 98 16 84 16 65C16 42 38 24 50 1Z"
    "M27 63C26 77 35 87 48 88C38 82 32 74 27 63Z",
    "flame": "M50 0C54 22 86 34 86 65C86 82 76 94 61 98C72 84 60 70 51 56C42 70 27 82 39 98"
    "C24 94 14 82 14 66C14 52 21 42 29 33C30 41 33 45 37 47C34 30 38 12 50 0Z",
    "leaf": "M94 5C98 58 74 92 28 82C38 62 52 46 70 32C44 44 28 64 15 97L6 93C9 86 12 79 16 73"
    "C2 30 40 8 94 5Z",
    "bolt": "M66 0L14 58L44 58L34 100L86 40L56 40Z",
    "shield": "M50 2C62 10 76 14 90 14C92 56 80 82 50 98C20 82 8 56 10 14C24 14 38 10 50 2Z"
    "M50 14L50 86C72 72 80 54 80 23C69 22 59 19 50 14Z",
    "sword": "M96 4L92 26L48 67L33 52L74 8Z|M20 47L53 80L45 88L34 77L21 89L11 79L23 66L12 55Z|"
    + _ring(13, 87, 9),
    "crown": "M12 72L3 22L30 44L50 10L70 44L97 22L88 72ZM12 78L88 78L88 90L12 90Z",
    "coin": _ring(50, 50, 47) + _ring(50, 50, 38) + _ring(50, 50, 33) + _spokes([24, 11] * 5, 51),
    "key": _ring(25, 50, 24) + _ring(22, 50, 9)
    + "|M44 43L99 43L99 74L87 74L87 57L80 57L80 69L68 69L68 57L44 57Z",
    "skull": "M50 4C76 4 92 22 92 45C92 60 85 69 74 74L74 95L61 95L61 84L56 84L56 95L44 95L44 84"
    "L39 84L39 95L26 95L26 74C15 69 8 60 8 45C8 22 24 4 50 4ZM50 58L57 72L43 72Z"
    + _ring(32, 47, 12) + _ring(68, 47, 12),
    "eye": "M0 50C24 8 76 8 100 50C76 92 24 92 0 50Z" + _ring(50, 50, 22) + _ring(50, 50, 12),
    "flag": "M12 3L21 3L21 98L12 98ZM26 9C48 -3 66 22 92 9L92 56C66 69 48 44 26 56Z",
    "hourglass": "M16 2L84 2L84 12L16 12ZM16 88L84 88L84 98L16 98ZM23 16L77 16C77 36 58 42 56 50"
    "C58 58 77 64 77 84L23 84C23 64 42 58 44 50C42 42 23 36 23 16Z",
    "anchor": _ring(50, 14, 13) + _ring(50, 14, 5) + "|M28 32L72 32L72 41L28 41Z|M45 24L55 24L55 84"
    "C66 83 75 77 79 69L71 66L92 50L96 76L88 73C80 88 62 92 50 100C38 92 20 88 12 73L4 76L8 50"
    "L29 66L21 69C25 77 34 83 45 84Z",
    "wave": "".join(
        f"M2 {y}C34 {y - 30} 66 {y + 22} 98 {y - 8}L98 {y + 8}C66 {y + 38} 34 {y - 14} 2 {y + 16}Z"
        for y in (19, 46, 73)
    ),
    "fish": "M99 50C84 18 44 16 24 43L2 26L9 50L2 74L24 57C44 84 84 82 99 50Z" + _ring(78, 45, 5),
    "boat": "M4 74L96 74L80 94L20 94ZM53 2C74 20 86 42 88 68L53 68ZM46 16L46 68L12 68Z",
    "mountain": "M0 88L38 12L60 54L72 36L100 88ZM38 27L28 47L35 44L40 51L47 45Z",
    "tree": "M50 0L74 32L63 32L83 57L70 57L92 84L57 84L57 99L43 99L43 84L8 84L30 57L17 57L37 32"
    "L26 32Z",
    "potion": "M34 2L66 2L66 12L60 12L60 34C76 40 85 52 85 66C85 86 70 98 50 98C30 98 15 86 15 66"
    "C15 52 24 40 40 34L40 12L34 12ZM26 60L74 60C70 48 60 43 50 42C40 43 30 48 26 60Z",
    **{f"die-{face}": _die(face) for face in range(1, 7)},
}  # fmt: skip


def icon_name(text: str) -> str | None:
    """The built-in icon that a cell names. A die's face may be die-3, die3, d3 or just 3."""
    name = re.sub(r"^(?:die|dice|d)?[-_ ]?(?=[1-6]$)", "die-", text.strip().lower())
    return name if name in ICONS else None


@cache
def built_in_icon(name: str, colour: str) -> Drawing:
    """Ten millimetres square."""
    paths = (Path(_segments(shape), colour, even_odd=True) for shape in ICONS[name].split("|"))
    return Drawing(10, 10, (Group(tuple(paths), Matrix(0.1, 0, 0, -0.1, 0, 10)),))


def _segments(data: str) -> tuple[Segment, ...]:
    steps = re.findall(r"([MLCZ])([^MLCZ]*)", data)
    return tuple((verb, *map(float, numbers.split())) for verb, numbers in steps)
