"""Parts of one large drawing, each with only the items that show in it.

So a board's tile holds only its own text, and keeps its form when another tile's art changes.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from dicepress.press.drawing import PT, Drawing, Group, Item, Path, Picture, Text, moved, points_of
from dicepress.press.fonts import Fonts
from dicepress.shapes.packing import corners, grown, overlap
from dicepress.shapes.plane import IDENTITY, Box, Matrix, bounds, shift

_WORTH_SHARING = 12  # segments: a shorter path takes less room than a form's own entries


class _Node(NamedTuple):
    """An item in the drawing's own coordinates. A group's items are its `children`."""

    box: Box
    item: Group
    children: tuple["_Node", ...] = ()


def cropped(art: Drawing, boxes: Sequence[Box], spill: float, fonts: Fonts) -> list[Drawing]:
    """The art in each box, and for `spill` beyond it. The caller clips it.

    A picture or a long path that shows in several is one object, which a PDF stores once.
    """
    # From the centre, so that the largest board stays within a form's bounds.
    centred = shift(-art.width / 2, -art.height / 2)
    seen = [bounds(centred.points(corners(grown(box, spill)))) for box in boxes]
    nodes = list(_nodes(art.items, centred, seen, fonts))
    parts = []
    for box, window in zip(boxes, seen, strict=True):
        corner = shift(art.width / 2 - box.left, art.height / 2 - box.bottom)
        parts.append(Drawing(box.width, box.height, (Group(_within(nodes, window), corner),)))
    return parts


def _within(nodes: Iterable[_Node], window: Box) -> tuple[Item, ...]:
    items: list[Item] = []
    for box, item, children in nodes:
        if not overlap(box, window):
            continue
        if not children:
            items.append(item)
        elif inner := _within(children, window):
            items.append(replace(item, items=inner))
    return tuple(items)


def _nodes(
    items: Iterable[Item], matrix: Matrix, windows: Sequence[Box], fonts: Fonts
) -> Iterator[_Node]:
    for item in items:
        if isinstance(item, Drawing):
            yield from _nodes(item.items, matrix, windows, fonts)
        elif isinstance(item, Group):
            yield from _group(item, item.matrix.then(matrix), windows, fonts)
        elif own := _extent(item, fonts):
            box, leaf = bounds(matrix.points(corners(own))), Group((item,), matrix)
            long = isinstance(item, Path) and len(item.segments) > _WORTH_SHARING
            if long and sum(overlap(box, window) for window in windows) > 1:
                leaf = Group((Drawing(box.width, box.height, (leaf,)),))
            yield _Node(box, leaf)


def _group(group: Group, matrix: Matrix, windows: Sequence[Box], fonts: Fonts) -> Iterator[_Node]:
    children = tuple(_nodes(group.items, matrix, windows, fonts))
    if not (group.clip or group.is_layer):
        yield from children
    elif children:
        clip = group.clip and replace(group.clip, segments=moved(group.clip.segments, matrix))
        box = bounds(corner for child in children for corner in corners(child.box))
        yield _Node(box, replace(group, items=(), matrix=IDENTITY, clip=clip), children)


def _extent(item: Path | Text | Picture, fonts: Fonts) -> Box | None:
    """Bounds that it cannot paint outside."""
    if isinstance(item, Picture):
        return Box(0, 0, item.width, item.height)
    shape = fonts.outlines(item) if isinstance(item, Text) else item
    if not (points := [point for segment in shape.segments for point in points_of(segment)]):
        return None
    if isinstance(item, Text):
        return grown(bounds(points), item.size * PT / 10)  # a PDF's kerning is rounded
    mitre = max(item.pen.miter_limit if item.pen else 4, math.sqrt(2))
    return grown(bounds(points), item.width * mitre / 2 if item.stroke else 0)
