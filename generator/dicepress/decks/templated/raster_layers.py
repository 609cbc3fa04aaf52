"""Cairo flattens art to one picture, so what lies over a card's own picture is rendered apart."""

import copy
from collections.abc import Collection, Iterator

from dicepress.decks.templated.extract_fields import FIELD
from dicepress.press.svg.document import Element, tag_of
from dicepress.press.svg.raster import SHAPES

_GROUPS = ("g", "a", "svg", "switch")
_DRAWN = (*SHAPES, "use", "text")


def raster_layers(root: Element, pictures: Collection[int]) -> Iterator[Element]:
    """Copies of the document, bottom first. Each shows the elements up to the next picture."""
    drawn = list(_drawn(root))
    ends = [n + 1 for n, element in enumerate(drawn) if int(element.get(FIELD, -1)) in pictures]
    for start, end in zip([0, *ends], [*ends, len(drawn)], strict=True):
        layer = copy.deepcopy(root)
        for n, element in enumerate(_drawn(layer)):
            if not start <= n < end:
                element.set("style", "display:none")
        yield layer


def _drawn(group: Element) -> Iterator[Element]:
    for child in group:
        if tag_of(child) in _GROUPS:
            yield from _drawn(child)
        elif tag_of(child) in _DRAWN:
            yield child
