"""Laid-out text as a Drawing's text, or as outlines for a gradient or an effect to act on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from dicepress.press.drawing import PT, Group, Item, Path, Segment, Text, moved
from dicepress.press.fonts import Fonts
from dicepress.press.svg.curved import letters_along
from dicepress.press.svg.document import FIELD
from dicepress.press.svg.lettering import Run, text_runs
from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import turned_box, union
from dicepress.press.svg.paints import Paints, stroked, zoom_of
from dicepress.press.svg.placing import squared
from dicepress.press.svg.tree import Tree
from dicepress.shapes.plane import IDENTITY, Box, Matrix

ASCENT, DESCENT = 0.95, 0.25  # in ems: a text's bounding box is its line's, not its letters'
_RULES = {"underline": -0.14, "line-through": 0.25, "overline": 0.85}  # ems above the baseline
_RULE = 0.055  # ems thick


class Texts:
    def __init__(self, tree: Tree, paints: Paints, fonts: Fonts) -> None:
        self._tree, self._paints, self._fonts = tree, paints, fonts

    def items(self, node: Node, matrix: Matrix) -> Iterator[Item]:
        """Text keeps its true size in points, whatever the SVG's units."""
        for run in self._runs(node):
            paint, zoom = self._paints.of(run.span), zoom_of(whole := run.matrix.then(matrix))
            a, b, c, d, x, y = frame = Matrix(1 / zoom, 0, 0, -1 / zoom, run.x, run.y).then(whole)
            upright = max(abs(a - 1), abs(b), abs(c), abs(d - 1)) < 1e-6
            text = Text(
                *(run.text, (x, y) if upright else (0, 0), run.font, run.size * zoom),
                paint.fill.colour if paint.fill else "",
                spacing=run.spacing * zoom,
                opacity=run.opacity * paint.fill.opacity if paint.fill else 0,
            )
            layers: list[Item] = [text] if paint.fill and run.text.strip() else []
            if paint.fill and FIELD not in node.own:
                layers += rules(self._fonts, text, run.span.style)
            if paint.stroke and (segments := self._fonts.outlines(text).segments):
                (edge,) = stroked(segments, paint, zoom)
                edge = replace(edge, opacity=edge.opacity * run.opacity)
                layers.insert(0 if paint.stroke_first else len(layers), edge)
            yield from layers if upright or not layers else [Group(tuple(layers), frame)]

    def outlined(self, node: Node) -> Node:
        """A group of paths, one for each style."""
        runs = [(run.span, run.opacity, *self._flipped(run)) for run in self._runs(node)]
        cell = union(turned_box(self._cell(text), frame) for _, _, text, frame in runs)
        group = replace(node, tag="g", children=[], text="")
        for (style, opacity), same in groupby(runs, lambda run: (run[0].style, run[1])):
            path = group.inner("path")
            path.style, path.cell = {**style, "fill-rule": "nonzero", "clip-rule": "nonzero"}, cell
            path.own = {"opacity": str(opacity)} if opacity < 1 else {}
            path.segments = self._outlines([each[2:] for each in same], style)
        return group

    def filled_in(self, field: Node, items: Sequence[Item], matrix: Matrix) -> Node:
        """A field, holding what a card has set there. `items` are in millimetres."""
        back, lines = matrix.inverse(), list(lines_in(items, matrix.inverse()))
        cell = union(turned_box(self._cell(text), frame) for text, frame in lines) or field.box()
        group = replace(field, tag="g", children=[], text="", words=cell if lines else None)
        painted = (span for span in field.descendants() if self._paints.of(span).has_server)
        if lines and (span := next(painted, None)):
            path = group.inner("path")
            path.style, path.cell = {**span.style, "fill-rule": "nonzero"}, cell
            path.segments, items = self._outlines(lines, span.style), _icons(items)
        if items and cell:
            rest = group.inner("image")
            rest.item, rest.cell = Group(tuple(items), back), cell
        return group

    def _runs(self, node: Node) -> list[Run]:
        self._tree.line = node.line
        runs = text_runs(node, self._fonts, self._tree.warn)
        for curve in (child for child in node.children if child.tag == "textPath"):
            runs += letters_along(curve, self._tree, self._fonts)
        return [run for run in runs if run.size]

    def _flipped(self, run: Run) -> tuple[Text, Matrix]:
        text = Text(run.text, (0, 0), run.font, run.size, spacing=run.spacing)
        return text, Matrix(1, 0, 0, -1, run.x, run.y).then(run.matrix)

    def _cell(self, text: Text) -> Box:
        left, right = _ends(self._fonts, text)
        y, em = text.at[1], text.size * PT
        return Box(left, y - DESCENT * em, right, y + ASCENT * em)

    def _outlines(
        self, lines: Iterable[tuple[Text, Matrix]], style: Mapping[str, str]
    ) -> tuple[Segment, ...]:
        return tuple(
            segment
            for text, frame in lines
            for path in (self._fonts.outlines(text), *rules(self._fonts, text, style))
            for segment in moved(path.segments, frame)
        )


def rules(fonts: Fonts, text: Text, style: Mapping[str, str]) -> Iterator[Path]:
    """Its underline and the like."""
    given = f"{style.get('text-decoration', '')} {style.get('text-decoration-line', '')}".split()
    for name in filter(given.__contains__, _RULES):
        (left, right), em = _ends(fonts, text), text.size * PT
        y = text.at[1] + _RULES[name] * em
        # Clockwise, as a letter's outline is, so that they do not cancel where they cross.
        yield Path(squared(Box(left, y + _RULE * em, right, y)), text.fill, opacity=text.opacity)


def _ends(fonts: Fonts, text: Text) -> tuple[float, float]:
    left = fonts.left_end(text)
    return left, left + fonts.width(text.text, text.font, text.size) + text.spacing * len(text.text)


def lines_in(items: Iterable[Item], matrix: Matrix = IDENTITY) -> Iterator[tuple[Text, Matrix]]:
    for item in items:
        if isinstance(item, Group):
            yield from lines_in(item.items, item.matrix.then(matrix))
        elif isinstance(item, Text):
            yield item, matrix


def unseen(items: Iterable[Item]) -> Iterator[Item]:
    """Their text alone, invisible, so that words which print as outlines can still be found."""
    for text, matrix in lines_in(items):
        yield Group((replace(text, opacity=0),), matrix)


def _icons(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(
        replace(item, items=_icons(item.items)) if isinstance(item, Group) else item
        for item in items
        if not isinstance(item, Text | Path)
    )
