"""The drawing of a model's first step: its net on the sheet, with a ruler from tick to tick."""

import math
from collections.abc import Sequence
from dataclasses import replace

from dicepress.models.bodies import Card
from dicepress.models.labels import NetLabels
from dicepress.models.paint import lines
from dicepress.models.scenes import Callout, Sketch, step
from dicepress.models.ticks import WIDE_MARGIN, fold_ticks
from dicepress.press.art_loader import ArtLoader
from dicepress.press.colours import mixed
from dicepress.press.drawing import BLACK, WHITE, Group, Path, trace
from dicepress.press.piece import Fold, Piece
from dicepress.press.sheets.marks import TICKS, pen
from dicepress.shapes.nets import Net, beside
from dicepress.shapes.packing import corners, grown
from dicepress.shapes.plane import Box, Matrix, Polygon, bounds, shift, slope, turn
from dicepress.shapes.projection import aimed
from dicepress.shapes.space import TOLERANCE, UP, Frame

_UNITS = 90  # across the net: the ticks and the ruler are as large in every model's drawing
_RULER = 9.0  # its width, in those units


def scoring(
    loader: ArtLoader, net: Net, piece: Piece, faces: Sequence[Card], words: NetLabels
) -> Sketch:
    """`faces` are the net's panels, lying flat."""
    hinges = [net.edge(panel.hinge) for panel in net.panels if panel.hinge]
    angle = 0 if any(map(_is_upright, hinges)) else 90 - slope(*hinges[0])  # the ruler is upright
    view, flat, lying = turn(angle), Frame(), Frame().turned(angle)
    box = bounds(view.points(net.outline()))
    unit = box.width / _UNITS
    to_net = shift(*bounds(net.outline())[:2]).then(view)
    ticks = [
        _enlarged(t, to_net, unit) for t in fold_ticks(piece.outline, piece.folds, WIDE_MARGIN)
    ]
    marks = Group(tuple(_line(tick, unit) for tick in ticks))
    sheet = grown(box, unit * (WIDE_MARGIN + 1.5))
    ends = max(filter(_is_upright, map(view.points, hinges)))
    fold = ends[0][0]
    right = fold - 1.2 * unit  # a pen's width from the last upright fold, so that its ticks show
    ruler = Box(right - _RULER * unit, sheet.bottom - 2 * unit, right, sheet.top + 2 * unit)
    cards = [
        Card(corners(sheet), flat.moved(UP, -1), art=marks, weight=0.5),
        *(replace(face, frame=lying) for face in faces),
        *(Card(tab.points, lying) for tab in net.tabs),
        Card(corners(ruler), flat.moved(UP, 1), art=_ruler(loader, ruler, unit)),
    ]
    if tops := [tick.end[1] for tick in ticks if abs(tick.end[0] - fold) < TOLERANCE]:
        callouts = [Callout(words.tick, (fold, max(tops) + 0.5 * unit, 0), 1)]
    else:
        callouts = [Callout(words.corner, (x, y, 0), 1) for x, y in ends]
    return step(loader, aimed((0, 0, 1), (0, 1, 0)), cards, callouts)


def _is_upright(ends: Polygon) -> bool:
    return abs(ends[0][0] - ends[1][0]) < TOLERANCE


def _enlarged(tick: Fold, to_net: Matrix, unit: float) -> Fold:
    start, end = to_net.points((tick.start, tick.end))
    return Fold(start, beside(start, end, unit * math.dist(start, end), 0), tick.kind)


def _line(tick: Fold, unit: float) -> Path:
    line = pen(TICKS[tick.kind], [(tick.start, tick.end)])
    dash = tuple(unit * length for length in line.dash)
    return replace(line, width=1.5 * unit * line.width, dash=dash)


def _ruler(loader: ArtLoader, box: Box, unit: float) -> Group:
    """Clear plastic, so that the net shows through it."""
    plastic = Path(trace(corners(box)), mixed(WHITE, loader.swatch("sea").strong, 0.25))
    levels = (box.bottom + unit * level for level in range(2, int(box.height / unit), 2))
    scale = [
        ((box.right, y), (box.right - unit * (1.5 if n % 5 else 3), y))
        for n, y in enumerate(levels)
    ]
    return Group((replace(plastic, opacity=0.75), lines(scale, BLACK, 0.2 * unit)))
