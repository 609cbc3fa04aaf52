"""The eight-sided die: a zigzag strip of triangles."""

import math
from collections import Counter
from collections.abc import Sequence

from dicepress.shapes.nets import hinged
from dicepress.shapes.plane import Point
from dicepress.shapes.seams import Assembly, assemble

EDGE = 30.0
_BEND = math.degrees(math.acos(1 / 3))

# Corners are named L (lower) or U (upper) and by column. Each face starts with the edge on which
# its word stands. Those edges are all hinges, and together they make the solid's equator.
_FACES = (
    ("L1", "U0", "L0"),
    ("U0", "L1", "U1"),
    ("L1", "U2", "U1"),
    ("U2", "L1", "L2"),
    ("L3", "U2", "L2"),
    ("U2", "L3", "U3"),
    ("L3", "U4", "U3"),
    ("U4", "L3", "L4"),
)
_OPPOSITES = ((0, 5), (1, 4), (2, 7), (3, 6))
_TABS = (  # (face, edge, joint), in the order of gluing
    (0, 2, "first"),
    (4, 2, "second"),
    (0, 1, "last"),
    (1, 2, "last"),
    (5, 2, "last"),
)


def octahedron(labels: Sequence[str]) -> Assembly:
    """The net for any eight labels. Equal ones lie opposite each other, as far as they pair up."""
    points = (tuple(map(_corner, face)) for face in _FACES)
    net = hinged("octahedron", list(zip(_paired(labels), points, strict=True)), _BEND)
    for panel, edge, joint in _TABS:
        net = net.with_tab(panel, edge, joint, "inside", depth=5, inset=9)
    return assemble([net], [joint for *_, joint in _TABS])


def _corner(name: str) -> Point:
    column = int(name[1])
    return column * EDGE * math.sqrt(3) / 2, EDGE * (column % 2 / 2 + (name[0] == "U"))


def _paired(labels: Sequence[str]) -> list[str]:
    counts = Counter(labels)
    pairs = [label for label, count in counts.items() for _ in range(count - count % 2)]
    odd = [label for label, count in counts.items() if count % 2]
    faces = (face for pair in _OPPOSITES for face in pair)
    return [label for _, label in sorted(zip(faces, pairs + odd, strict=True))]
