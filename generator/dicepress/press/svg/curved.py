"""Text on a path."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise

from dicepress.press.drawing import moved
from dicepress.press.fonts import Fonts
from dicepress.press.svg import values
from dicepress.press.svg.lettering import Run, text_runs
from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import flattened
from dicepress.press.svg.path_data import outline_of
from dicepress.press.svg.tree import Tree
from dicepress.shapes.plane import shift, slope, turn


def letters_along(node: Node, tree: Tree, fonts: Fonts) -> Iterator[Run]:
    """A <textPath>, laid out as a line and then bent. A letter past either end is left out."""
    target = tree.definition(node.link[1:]) if node.link.startswith("#") else None
    outline = moved(target.segments, target.matrix) if target else ()
    if not (outline := outline_of(node.own.get("path", ""))[0] or outline):
        tree.warn(f'text is left out: "{node.link[:80]}" is not a <path> in this file.')
        return
    pairs = pairwise(flattened(outline))
    steps = [(start, end) for (start, _), (end, jumps) in pairs if not jumps and start != end]
    if node.own.get("side") == "right":
        steps = [(end, start) for start, end in reversed(steps)]
    reached = [0, *accumulate(math.dist(*step) for step in steps)]
    offset = _start(node, reached[-1], tree)
    for run in text_runs(node, fonts, tree.warn):
        along, last = offset + run.x, ""
        for letter in fonts.letters(run.text, run.font):
            width = fonts.width(letter, run.font, run.size)
            middle = along + fonts.joint(last, letter, run.font, run.size) + width / 2
            along, last = middle + width / 2 + run.spacing, letter
            if 0 <= middle < reached[-1]:
                n = bisect_right(reached, middle) - 1
                frame = shift(middle - reached[n], 0).then(turn(slope(*steps[n])))
                frame = frame.then(shift(*steps[n][0]))
                yield run._replace(x=-width / 2, text=letter, spacing=0, width=width, matrix=frame)


def _start(node: Node, whole: float, tree: Tree) -> float:
    offset = node.own.get("startOffset", "0")
    try:
        return values.length(offset, node.em, whole)
    except ValueError:
        tree.warn(
            f'startOffset "{offset[:40]}" is left out. Write a length, or a share such as 50%.'
        )
        return 0
