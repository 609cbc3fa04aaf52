"""Cairo flattens art to one picture, so what lies over a card's own picture is rendered apart."""

import copy
from collections.abc import Collection, Iterator

from dicepress.decks.templated.extract_fields import LIFTED
from dicepress.press.svg.document import Element, tag_of

_GROUPS = ("g", "a", "svg", "switch")
_DRAWN = (
    "path",
    "rect",
    "circle",
    "ellipse",
    "line",
    "polyline",
    "polygon",
    "image",
    "use",
    "text",
)


def strata(root: Element, pictures: Collection[int]) -> Iterator[Element]:
    """Copies of the document, from the bottom up. Each shows the stretch up to the next picture."""
    drawn = list(_drawn(root))
    ends = [n + 1 for n, element in enumerate(drawn) if int(element.get(LIFTED, -1)) in pictures]
    for start, end in zip([0, *ends], [*ends, len(drawn)], strict=True):
        stratum = copy.deepcopy(root)
        for n, element in enumerate(_drawn(stratum)):
            if not start <= n < end:
                element.set("style", "display:none")
        yield stratum


def _drawn(group: Element) -> Iterator[Element]:
    for child in group:
        if tag_of(child) in _GROUPS:
            yield from _drawn(child)
        elif tag_of(child) in _DRAWN:
            yield child
