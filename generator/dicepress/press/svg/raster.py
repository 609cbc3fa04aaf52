"""Draws parts of an SVG as a picture, at print resolution and no larger than they are."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from dicepress.errors import InputError
from dicepress.press.drawing import Group, Item, Picture
from dicepress.press.fonts import Fonts
from dicepress.press.pictures import DPI, MOST_PIXELS
from dicepress.press.svg.clips import region_of
from dicepress.press.svg.images import Images
from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import overlap, turned_box, union
from dicepress.press.svg.paints import Paints, referenced
from dicepress.press.svg.rendering import Renderer
from dicepress.press.svg.standalone import Standalone, placed
from dicepress.press.svg.support import MARKERS
from dicepress.press.svg.texts import Texts
from dicepress.press.svg.tree import Tree
from dicepress.press.svg.vectors import Part
from dicepress.print_options import MOST_BLEED
from dicepress.shapes.packing import grown
from dicepress.shapes.plane import Box, Matrix, shift


class Rasteriser:
    """`zoom` is how much larger than `page` the SVG prints."""

    def __init__(
        self,
        tree: Tree,
        paints: Paints,
        texts: Texts,
        images: Images,
        fonts: Fonts,
        renderer: Renderer,
        page: Box,
        zoom: float,
        least_dpi: int,
    ) -> None:
        self._tree, self._paints, self._renderer = tree, paints, renderer
        self._writer = partial(Standalone, tree, paints, texts, images, fonts)
        self._room, self._zoom, self.dpi = grown(page, MOST_BLEED / zoom), zoom, DPI
        self._least = least_dpi

    def choose_dpi(self, runs: Iterable[Sequence[Part]]) -> None:
        """Before any is drawn, so that too much is refused at once."""
        inches = 0.0
        for parts in runs:
            if area := self._area(parts):
                inches += area.width * area.height * (self._zoom / 25.4) ** 2
            if inches * self.dpi**2 > MOST_PIXELS:
                self.dpi = math.floor(math.sqrt(MOST_PIXELS / inches))
            if self.dpi < self._least:
                raise InputError(
                    f"the effects in this art need more than {MOST_PIXELS // 10**6} million "
                    "pixels. Make it smaller, or save it as PNG.",
                    self._tree.locate(parts[0].node.line),
                )

    def pictures(self, parts: Sequence[Part], cairo: bool) -> Iterator[Item]:
        """One picture, or none if nothing shows."""
        if not (area := self._area(parts)):
            return
        density = self._zoom * self.dpi / 25.4
        left, top = math.floor(area.left * density) - 1, math.ceil(area.top * density) + 1
        width = math.ceil(area.right * density) + 1 - left
        height = top - math.floor(area.bottom * density) + 1
        to_pixels, writer = Matrix(density, 0, 0, -density, -left, top), self._writer()
        body = "".join(placed(writer.node(*part), part.matrix.then(to_pixels)) for part in parts)
        svg = writer.svg(body, (width, height), parts[0].node.view)
        self._tree.line = parts[0].node.line
        if drawn := self._renderer.render(svg, width * height, cairo):
            data, (x, y, right, bottom) = drawn
            picture = Picture(data, (right - x) / density, (bottom - y) / density)
            yield Group((picture,), shift((left + x) / density, (top - bottom) / density))

    def _area(self, parts: Sequence[Part]) -> Box | None:
        reach = union(self._reach(*part) for part in parts)
        return reach and overlap(reach, self._room)

    def _reach(self, node: Node, above: Matrix) -> Box:
        """Bounds, in millimetres, that it cannot paint outside. In doubt, the whole page."""
        matrix, box = node.matrix.then(above), None
        if (given := node.own.get("filter", "none")) != "none":
            effect = referenced(self._tree, given) if given.count("(") == 1 else None
            box = region_of(effect, node, "filterUnits") if effect else None
        elif node.tag == "g":
            reaches = (self._reach(child, matrix) for child in node.children)
            return union(reaches) or Box(matrix.e, matrix.f, matrix.e, matrix.f)
        elif all(node.style.get(name, "none") == "none" for name in MARKERS):
            box = None if node.own.get("vector-effect", "none") != "none" else node.box()
            if box and node.cell:  # letters and their outlines stand out of their line
                box = grown(box, node.em)
            if box and (paint := self._paints.of(node)).stroke:
                box = grown(box, paint.width * max(1, paint.pen.miter_limit / 2))
        return turned_box(box, matrix) if box else self._room
