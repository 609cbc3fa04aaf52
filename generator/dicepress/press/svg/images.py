"""An SVG's <image> elements."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from dicepress.press.drawing import Drawing, Group, Path, Picture
from dicepress.press.pictures import A4_PAGE, DPI, Window
from dicepress.press.svg.node import Node
from dicepress.press.svg.placing import placed, squared, window_for
from dicepress.press.svg.tree import Tree
from dicepress.press.svg.values import PX
from dicepress.shapes.plane import Box, Matrix, scale

Follow: TypeAlias = Callable[[str, str, Window], Drawing]  # from a link, its place and its window


class Images:
    """`zoom` is how much larger than its own size the SVG prints."""

    def __init__(self, tree: Tree, follow: Follow, zoom: float) -> None:
        self._tree, self._follow, self._zoom = tree, follow, zoom
        self.any_read = False

    def art(self, node: Node, window: Window = A4_PAGE) -> Drawing:
        self.any_read = True
        return self._follow(node.link, self._tree.locate(node.line), window)

    def loaded(self, node: Node, matrix: Matrix) -> Node:
        """With its `item` and `cell`, if it shows anything. `matrix` leads to millimetres."""
        width, height = node.length("width", -1), node.length("height", -1)
        if node.item or not (node.link and width and height):
            return node
        ratio, zoom = node.own.get("preserveAspectRatio", ""), self._zoom * most_zoom(matrix)
        if width > 0 and height > 0:
            art = self.art(node, window_for(width * zoom, height * zoom, ratio))
        else:
            art = self.art(node)
            is_bitmap = len(art.items) == 1 and isinstance(art.items[0], Picture)
            own = art.width / (25.4 / DPI if is_bitmap else PX)
            width = width if width > 0 else height * art.width / art.height if height > 0 else own
            height = height if height > 0 else width * art.height / art.width
        x, y = node.length("x"), node.length("y")
        box = Box(x, y, x + width, y + height)
        item = Group((placed(art, Box(x, -box.top, box.right, -y), ratio),), scale(1, -1))
        if "slice" not in ratio:
            item = Group((item,), clip=Path(squared(box)))
        return replace(node, item=item, cell=box)


def most_zoom(matrix: Matrix) -> float:
    return max(math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d))
