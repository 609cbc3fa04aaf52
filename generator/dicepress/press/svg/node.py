"""One element of an SVG, with its style worked out."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from dicepress.press.drawing import Item, Segment
from dicepress.press.svg import values
from dicepress.press.svg.document import XLINK
from dicepress.press.svg.outlines import extent, turned_box, union
from dicepress.shapes.plane import IDENTITY, Box, Matrix

_ACROSS = frozenset(("x", "cx", "fx", "rx", "x1", "x2", "dx", "width"))
_DOWN = frozenset(("y", "cy", "fy", "ry", "y1", "y2", "dy", "height"))


@dataclass(slots=True, eq=False)
class Node:
    """A <use>, <symbol> or inner <svg> is a "g", and any shape has `segments`. y runs down."""

    tag: str
    own: dict[str, str]  # its attributes and CSS
    style: dict[str, str]  # the properties that are inherited
    em: float
    view: tuple[float, float]  # what percentages are of
    line: int
    matrix: Matrix = IDENTITY
    children: list["Node"] = field(default_factory=list)
    segments: tuple[Segment, ...] = ()
    text: str = ""  # before its first child
    window: Box | None = None  # a viewport, which hides what is outside it
    item: Item | None = None  # art that is drawn already, in this node's units
    cell: Box | None = None  # the bounding box of `item`, or of the text that this outlines
    words: Box | None = None  # where a card's own text lies in it, which its filter must not cut

    def whole(self, name: str) -> float:
        width, height = self.view
        diagonal = math.hypot(width, height) / math.sqrt(2)
        return width if name in _ACROSS else height if name in _DOWN else diagonal

    def length(self, name: str, default: float = 0) -> float:
        given = self.own.get(name, "auto")
        return default if given == "auto" else values.length(given, self.em, self.whole(name))

    def inner(self, tag: str = "g") -> "Node":
        """A new child, which has no attributes."""
        self.children.append(child := Node(tag, {}, self.style, self.em, self.view, self.line))
        return child

    def descendants(self) -> Iterator["Node"]:
        """Itself first."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    @property
    def link(self) -> str:
        return self.own.get("href") or self.own.get(XLINK, "")

    @property
    def is_visible(self) -> bool:
        return self.style.get("visibility", "visible") == "visible"

    @property
    def frame(self) -> Box:
        x, y = self.length("x"), self.length("y")
        return Box(x, y, x + self.length("width"), y + self.length("height"))

    def box(self) -> Box | None:
        """Its bounding box in its own units. None if it is empty, or text must be set first."""
        if self.tag == "g":
            boxes = [(child.box(), child) for child in self.children]
            if any(box is None and (child.children or child.text) for box, child in boxes):
                return None
            return union(turned_box(box, child.matrix) for box, child in boxes if box)
        if self.cell or self.segments:
            return self.cell or extent(self.segments)
        return self.frame if "width" in self.own and "height" in self.own else None
