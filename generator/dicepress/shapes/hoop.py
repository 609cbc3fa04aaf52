"""A low circular wall, glued end to end from as many strips as the paper needs."""

import math
from dataclasses import replace

from dicepress.shapes.nets import hinged
from dicepress.shapes.plane import rectangle
from dicepress.shapes.seams import Assembly, assemble
from dicepress.shapes.space import UP, Frame

HEIGHT = 15.0
_LONGEST = 259.0  # what fits both A4 and Letter
_OVERLAP = 12.0
_FACETS = 48  # flat panels approximate the curve


def hoop(diameter: float) -> Assembly:
    girth = math.pi * diameter
    strips = math.ceil(girth / (_LONGEST - _OVERLAP))
    facets = math.ceil(_FACETS / strips)  # in each strip
    width, bend = girth / strips / facets, 360 / strips / facets
    faces = [("", rectangle(width, HEIGHT, (k * width, 0))) for k in range(facets)]
    strip = hinged("strip", faces, bend)
    strip = strip.with_tab(facets - 1, 1, "ends", "inside", depth=_OVERLAP, inset=1.5)
    apothem = width / 2 / math.tan(math.radians(bend / 2))
    frame = Frame((-width / 2, -apothem, 0), up=UP)
    nets = [
        replace(strip, frame=frame.turned(360 * k / strips), number=k + 1, curved=True)
        for k in range(strips)
    ]
    return assemble(nets, ["ends"])
