"""An SVG file as a Drawing: vectors for all that they draw exactly, and pixels for the rest."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.press.drawing import Drawing, Group, Item, Path, Text
from dicepress.press.fonts import Fonts
from dicepress.press.pictures import DPI, Window
from dicepress.press.svg.document import Element, Locate
from dicepress.press.svg.images import Follow, Images
from dicepress.press.svg.paints import Paints
from dicepress.press.svg.raster import Rasteriser
from dicepress.press.svg.rendering import Renderer
from dicepress.press.svg.support import AS_PIXELS
from dicepress.press.svg.texts import Texts
from dicepress.press.svg.tree import Tree
from dicepress.press.svg.values import PX
from dicepress.press.svg.vectors import Inexact, Part, Unfinished, Vectors
from dicepress.shapes.plane import Box, Matrix

FARTHEST = 1e7
SPANS = 60, 420  # millimetres: art prints between these sizes, for all that its file may say
_MISTAKES = (ArithmeticError, LookupError, ValueError)
_FOR_CAIRO = {"patterns", "markers", "gradients on strokes", "complex gradients"}


@dataclass(frozen=True, slots=True)
class Reading:
    """The inputs of one conversion."""

    fonts: Fonts
    locate: Locate
    follow: Follow
    renderer: Renderer
    warn: Callable[[dict[str, int]], None]  # each message with its line, from a card's own effects
    window: Window | None = None  # where it prints, if that is known
    cairo: bool = False


class Converted(NamedTuple):
    drawing: Drawing
    warnings: dict[str, int]
    has_pixels: bool  # if not, it is the same for any window


def converted(root: Element, reading: Reading) -> Converted:
    tree = Tree(root, reading.locate)
    with _reported(tree):
        width, height = (round(side * PX, 6) for side in tree.page())
    if not (0 < width < FARTHEST and 0 < height < FARTHEST):
        raise InputError(
            'this SVG has no size. Give <svg> a viewBox, or a width and height such as "63.5mm".',
            reading.locate(root.sourceline or 1),
        )
    return _Conversion(tree, reading, width, height).result()


class _Conversion:
    def __init__(self, tree: Tree, reading: Reading, width: float, height: float) -> None:
        span, paints = max(width, height), Paints(tree)
        zoom = min(max(span, SPANS[0]), SPANS[1]) / span
        zoom = reading.window.zoom(width, height) if reading.window else zoom
        self._tree, self._reading, self._page = tree, reading, Box(0, 0, width, height)
        self._images = Images(tree, reading.follow, zoom)
        texts = Texts(tree, paints, reading.fonts)
        self._vectors = Vectors(tree, paints, texts, self._images)
        parts = tree, paints, texts, self._images, reading.fonts
        least = reading.window.least_dpi if reading.window else DPI
        self._rasteriser = Rasteriser(*parts, reading.renderer, self._page, zoom, least)
        self._by_resvg = False

    def result(self) -> Converted:
        width, height = self._page[2:]
        upright = Matrix(PX, 0, 0, -PX, 0, height)
        items = self._drawn(lambda: self._vectors.items(self._tree.top, upright, isolated=True))
        has_pixels = self._images.any_read or bool(self._vectors.reasons)
        return Converted(Drawing(width, height, items), self._warnings(), has_pixels)

    def _drawn(self, draw: Callable[[], Sequence[Item]]) -> tuple[Item, ...]:
        with _reported(self._tree):
            items = tuple(draw())
            _check_numbers(items)
            if not (self._vectors.reasons or self._vectors.any_unfinished):
                return items
            self._rasteriser.choose_dpi(self._runs(items))
            return tuple(self._rendered(items))

    def _runs(self, items: Iterable[Item]) -> Iterator[list[Part]]:
        for how, run in groupby(items, self._how):
            groups = [item for item in run if isinstance(item, Group)]
            if how:
                yield [group.part for group in groups if isinstance(group, Inexact)]
            else:
                yield from (parts for group in groups for parts in self._runs(group.items))

    def _rendered(self, items: Iterable[Item]) -> Iterator[Item]:
        """Parts that were set aside one after another become one picture."""
        for how, run in groupby(items, self._how):
            if how:
                parts = [item.part for item in run if isinstance(item, Inexact)]
                self._by_resvg |= not how[0]
                yield from self._rasteriser.pictures(parts, cairo=how[0])
                continue
            for item in run:
                if isinstance(item, Unfinished):
                    yield replace(item, finish=partial(self._finished, item))
                elif isinstance(item, Group):
                    yield replace(item, items=tuple(self._rendered(item.items)))
                else:
                    yield item

    def _how(self, item: Item) -> tuple[bool, tuple[float, float]] | None:
        if not isinstance(item, Inexact):
            return None
        return self._reading.cairo and item.reasons <= _FOR_CAIRO, item.part.node.view

    def _finished(self, effect: Unfinished, contents: Sequence[Sequence[Item]]) -> Sequence[Item]:
        self._tree.drawn = 0  # the limit is on one card
        items = self._drawn(lambda: effect.finish(contents))
        self._reading.warn(self._warnings())
        return items

    def _warnings(self) -> dict[str, int]:
        if not self._by_resvg:
            return dict(self._tree.warnings)
        reasons = self._vectors.reasons
        if self._reading.cairo:
            reasons = {name: n for name, n in reasons.items() if name not in _FOR_CAIRO} or reasons
        notice = f"{AS_PIXELS}, at {self._rasteriser.dpi} dpi: its {', '.join(reasons)}."
        return self._tree.warnings | {notice: min(reasons.values())}


@contextmanager
def _reported(tree: Tree) -> Iterator[None]:
    """Finding a template's line is slow, so only errors do it."""
    try:
        yield
    except InputError as error:
        raise InputError(error.problem, error.place or tree.place) from error
    except RecursionError as error:
        raise InputError("this SVG is nested too deeply. Ungroup it.", tree.place) from error
    except _MISTAKES as error:
        problem = f"this SVG cannot be drawn ({error}). Check the values here."
        raise InputError(problem, tree.place) from error


def _check_numbers(items: Iterable[Item]) -> None:
    """Overflow and "nan" would spoil the whole PDF."""
    for item in items:
        numbers: list[float] = []
        if isinstance(item, Group):
            numbers += item.matrix
            _check_numbers([*item.items, item.clip] if item.clip else item.items)
        elif isinstance(item, Text):
            numbers += *item.at, item.size, item.spacing
        elif isinstance(item, Path):
            numbers += item.width, *item.dash, *(item.pen[2:] if item.pen else ())
            if item.gradient:
                numbers += *item.gradient.geometry, *item.gradient.matrix
            for segment in item.segments:
                numbers += segment[1:]
        surely_small = math.hypot(*numbers) < FARTHEST  # far quicker than a look at each
        if not (surely_small or all(abs(number) < FARTHEST for number in numbers)):
            raise ValueError("something in it is impossibly large, or far from the page")
