"""Ticks outside a net's outline, which say where to fold it and leave its faces unmarked."""

import math
from collections.abc import Iterator, Sequence

from dicepress.press.piece import Fold
from dicepress.shapes.nets import beside
from dicepress.shapes.packing import grown, holds
from dicepress.shapes.plane import Point, Polygon, bounds, edges
from dicepress.shapes.space import TOLERANCE

_CLEAR = 0.5  # between a tick and the cut
_LONG, _SHORT = 5.3, 2.4  # whole repeats of either kind of tick's dashes
MARGIN = _CLEAR + _SHORT  # the least that gives every tick room
WIDE_MARGIN = _CLEAR + _LONG


def fold_ticks(outline: Polygon, folds: Sequence[Fold], margin: float) -> tuple[Fold, ...]:
    """A tick at each end of each line of folds, if it stays within `margin` of the net's bounds.

    Between its ticks a line follows only folds and cuts, so all of it may be scored. There are no
    ticks at all if a line runs on into a face, as it does where faces make a fan.
    """
    room = grown(bounds(outline), margin + TOLERANCE)
    ticks = []
    for line in _lines(outline, folds):
        for far, corner in ((line.start, line.end), (line.end, line.start)):
            gap = math.dist(far, corner) + _gap(outline, far, corner)
            start = beside(far, corner, gap, 0)
            if not is_clear(outline, start, TOLERANCE):
                return ()
            ends = (beside(far, corner, gap + length, 0) for length in (_LONG, _SHORT))
            if end := next((end for end in ends if holds(room, bounds([end]))), None):
                ticks.append(Fold(start, end, line.kind))
    return tuple(ticks)


def is_clear(outline: Polygon, point: Point, by: float) -> bool:
    """Whether a point lies outside an outline, and at least `by` from it."""
    x, y = point
    inside = False
    for start, end in edges(outline):
        along, off = _seen_from(start, end, point)
        if math.hypot(off, max(0, -along, along - math.dist(start, end))) < by:
            return False
        (x1, y1), (x2, y2) = start, end
        inside ^= (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
    return not inside


def _lines(outline: Polygon, folds: Sequence[Fold]) -> Iterator[Fold]:
    """Each fold, run on through the cuts and like folds that continue it. Each line comes once."""
    left = list(folds)
    while left:
        first = left[0]
        strokes = [*edges(outline), *((f.start, f.end) for f in left if f.kind == first.kind)]
        low, high = 0.0, math.dist(first.start, first.end)
        spans = [span for stroke in strokes if (span := _span(first, *stroke))]
        for start, end in sorted(spans):
            high = max(high, end) if start < high + TOLERANCE else high
        for start, end in sorted(spans, key=lambda span: -span[1]):
            low = min(low, start) if end > low - TOLERANCE else low
        one, other = (beside(first.start, first.end, along, 0) for along in (low, high))
        yield Fold(one, other, first.kind)
        left = [fold for fold in left if not _is_within(first, fold, low, high)]


def _is_within(line: Fold, fold: Fold, low: float, high: float) -> bool:
    span = _span(line, fold.start, fold.end)
    return span is not None and low - TOLERANCE < span[0] and span[1] < high + TOLERANCE


def _span(line: Fold, start: Point, end: Point) -> tuple[float, float] | None:
    """Where a stroke begins and ends along a fold's line, if it lies on that line."""
    (one, off), (other, off_too) = (_seen_from(line.start, line.end, p) for p in (start, end))
    return None if max(off, off_too) > TOLERANCE else (min(one, other), max(one, other))


def _gap(outline: Polygon, far: Point, corner: Point) -> float:
    """How far past a corner a line is clear of the cut. That is further in a narrow notch."""
    gap, length = _CLEAR, math.dist(far, corner)
    touching = (
        edge
        for edge in edges(outline)
        if sum(math.dist(corner, end) for end in edge) < math.dist(*edge) + TOLERANCE
    )
    for end in (end for edge in touching for end in edge):
        along, off = _seen_from(far, corner, end)
        if along > length + TOLERANCE:
            gap = max(gap, _CLEAR * math.dist(corner, end) / off)
    return gap


def _seen_from(start: Point, end: Point, point: Point) -> tuple[float, float]:
    """How far the point is along the line from `start` to `end`, and how far off it."""
    length = math.dist(start, end)
    dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = point[0] - start[0], point[1] - start[1]
    return x * dx + y * dy, abs(x * dy - y * dx)
