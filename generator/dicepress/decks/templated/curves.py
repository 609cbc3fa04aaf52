"""A card's text on a path. SVG drops the letters that run off the path, so it is shrunk to fit."""

import copy
from collections.abc import Callable, Iterator

from dicepress.decks.templated.extract_fields import cascade_of, style_of
from dicepress.decks.templated.markup import unmarked
from dicepress.decks.templated.measuring import floor_of
from dicepress.decks.templated.source import CHANGING
from dicepress.errors import InputError
from dicepress.press.drawing import Drawing, Item, texts_in
from dicepress.press.svg.document import Element, Locate

_STEP = 0.93
_TINY = 0.1  # user units; the size that comes out gives the scale


def fit_curves(root: Element, draw: Callable[[Element], Drawing], locate: Locate) -> None:
    for number, curve in enumerate(_curves(root)):
        for part in curve.iter():
            part.text, part.tail = unmarked(part.text or ""), unmarked(part.tail or "")
        words, place = "".join(curve.itertext()).split(), locate(curve.sourceline or 1)
        floor, per_unit = floor_of(style_of(curve, cascade_of(root)), place), 0.0
        while 0 < len(sizes := list(_sizes(draw(_isolated(root, number))))) < len("".join(words)):
            if sizes[0] < floor + 0.01:
                raise InputError(
                    f'the text "{" ".join(words)[:40]}" is too long for its path, even at '
                    f"{sizes[0]:.3g} pt. Shorten it, or lengthen the path.",
                    place,
                )
            if not per_unit:
                _resize(curve, _TINY)
                per_unit = next(_sizes(draw(_isolated(root, number))), 1) / _TINY
            _resize(curve, max(floor, sizes[0] * _STEP) / per_unit)


def _resize(curve: Element, units: float) -> None:
    for part in curve.iter():
        part.set("style", f"{part.get('style', '')};font-size:{units:.6f}px")


def _curves(root: Element) -> list[Element]:
    return list(root.findall(f".//*[@{CHANGING}]/{{*}}textPath"))


def _isolated(root: Element, number: int) -> Element:
    """The document with no other text and no pictures, so that its letters can be counted."""
    alone = copy.deepcopy(root)
    curve = _curves(alone)[number]
    text = curve.getparent()
    text[:], text.text, curve.tail = [curve], None, None
    for element in list(alone.iter("{*}text", "{*}image", "{*}use")):
        if element is not text:
            element.getparent().remove(element)
    return alone


def _sizes(item: Item) -> Iterator[float]:
    """The size of each letter, in points."""
    return (letter.size for letter in texts_in(item))
