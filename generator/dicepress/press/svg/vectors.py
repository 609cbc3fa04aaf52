"""Draws a tree as vectors, and sets aside each part that they would not draw exactly."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from dicepress.press.drawing import Group, Item, Path
from dicepress.press.svg import paints as painting
from dicepress.press.svg import values
from dicepress.press.svg.clips import mask_clips, vector_clips
from dicepress.press.svg.document import FIELD
from dicepress.press.svg.images import Images
from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import has_dot, turned_box, union
from dicepress.press.svg.paints import Paint, Paints, transformed
from dicepress.press.svg.placing import squared
from dicepress.press.svg.shadows import SHADOW, with_shadow_apart, without_covered
from dicepress.press.svg.support import BY_RESVG, EFFECTS, MARKED, MARKERS
from dicepress.press.svg.texts import Texts, unseen
from dicepress.press.svg.tree import Tree
from dicepress.shapes.plane import Matrix

MOST_APART = 16  # parts set aside in one group, past which the shapes between them go too


class Part(NamedTuple):
    node: Node  # it holds no text
    matrix: Matrix  # from its parent's units to millimetres


@dataclass(frozen=True, slots=True)
class Inexact(Group):
    """Holds the place of a part that must be drawn as pixels."""

    part: Part = field(kw_only=True)
    reasons: frozenset[str] = field(kw_only=True)


@dataclass(frozen=True, slots=True)
class Unfinished(Group):
    """An effect that acts on a card's fields. Each of its items is a group with one field's text.

    `finish` takes what the card sets in each field's place, and gives the items to print.
    """

    finish: Callable[[Sequence[Sequence[Item]]], Sequence[Item]] = field(kw_only=True)


class Vectors:
    def __init__(self, tree: Tree, paints: Paints, texts: Texts, images: Images) -> None:
        self._tree, self._paints, self._texts, self._images = tree, paints, texts, images
        self.reasons: dict[str, int] = {}  # why any part was set aside, each with its first line
        self.any_unfinished = False
        self._blends = 0  # those that nothing has isolated yet
        self._tiling: list[Node] = []

    def items(self, node: Node, above: Matrix, isolated: bool = False) -> list[Item]:
        """`above` leads from its parent's units to millimetres."""
        self._tree.line = node.line
        self._tree.count(node)
        if not (matrix := node.matrix.then(above)).determinant:
            return []
        if node.own.keys().isdisjoint(EFFECTS) and not (node.window or isolated):
            reasons = self._paint_reasons(node)
            return self._inexact(node, above, reasons) if reasons else self._drawn(node, matrix)
        if "filter" in node.own and any(part.tag == "text" for part in node.descendants()):
            node = with_shadow_apart(node, self._tree) or node
        clips, masks = vector_clips(node, self._tree), mask_clips(node, self._tree, self._paints)
        wanting = {"clip-path": clips is None, "mask": masks is None}
        wanting["filter"] = node.own.get("filter", "none") != "none"
        reasons = {BY_RESVG[name][0] for name, wants in wanting.items() if wants}
        blends, mode = self._blends, node.own.get("mix-blend-mode", "normal").replace("normal", "")
        if reasons := reasons | self._paint_reasons(node):
            unblended = replace(node, own={**node.own, "mix-blend-mode": "normal"})
            items, opacity = self._inexact(unblended, above, reasons), 1.0
        else:
            items, opacity = self._drawn(node, matrix), values.share(node.own.get("opacity", "1"))
            cuts = [*(clips or ()), *(masks or ())]
            isolated = isolated or bool(cuts) or node.own.get("isolation") == "isolate"
            for clip in cuts + ([Path(squared(node.window))] if node.window else []):
                clip = replace(clip, segments=transformed(clip.segments, matrix))
                items = [Group(tuple(items), clip=clip)] if items else []
        if mode or opacity < 1 or isolated:
            kept_in = "normal" if self._blends > blends else ""
            items, self._blends = _layer(items, opacity, mode or kept_in), blends + bool(mode)
        return items

    def _drawn(self, node: Node, matrix: Matrix) -> list[Item]:
        if node.tag == "g":
            return self._children(node, matrix)
        if node.tag == "text":
            return list(self._texts.items(node, matrix))
        if not node.is_visible:
            return []
        if node.tag == "image":
            item = self._images.loaded(node, matrix).item
            return [Group((item,), matrix)] if item else []
        return self._shape(node, self._paints.of(node), matrix) if node.segments else []

    def _children(self, node: Node, matrix: Matrix) -> list[Item]:
        drawn = [self.items(child, matrix) for child in node.children]
        if self.reasons and sum(counts := list(map(_count, drawn))) > MOST_APART:
            # Together they are drawn in one go. Text and blends must stay as they are.
            places = [n for n, count in enumerate(counts) if count]
            for n, child in list(enumerate(node.children))[places[0] : places[-1] + 1]:
                if not any(map(_must_stay, child.descendants())):
                    drawn[n] = [Inexact((), part=Part(child, matrix), reasons=frozenset({"many"}))]
        return [item for items in drawn for item in items]

    def _shape(self, node: Node, paint: Paint, matrix: Matrix) -> list[Item]:
        segments = transformed(node.segments, matrix)
        server = paint.fill and paint.fill.server
        fill: list[Item]
        if paint.fill and server and server.tag == "pattern":
            clip = Path(segments, even_odd=paint.even_odd)
            fill = [Group(self._tile(server, node, matrix), clip=clip, opacity=paint.fill.opacity)]
        else:
            gradient = painting.vector_gradient(server, node) if server else None
            gradient = gradient and replace(gradient, matrix=gradient.matrix.then(matrix))
            fill = list(painting.filled(segments, paint, gradient))
        if not paint.stroke:
            return fill
        if node.own.get("vector-effect") == "non-scaling-stroke":
            return painting.in_order(
                fill, list(painting.stroked(segments, paint, values.PX)), paint
            )
        return painting.in_order(fill, painting.stroke_items(node.segments, paint, matrix), paint)

    def _tile(self, pattern: Node, node: Node, matrix: Matrix) -> tuple[Item, ...]:
        to_shape = painting.single_tile(pattern, node.box())
        if to_shape is None or pattern in self._tiling:
            return ()
        self._tiling.append(pattern)
        contents = replace(pattern, tag="g", own={}, matrix=to_shape)
        items = self.items(contents, matrix, isolated=True)
        self._tiling.pop()
        return tuple(items)

    def _paint_reasons(self, node: Node) -> set[str]:
        """What, in how this very node is painted, vectors do not draw exactly."""
        if node.tag == "text":
            served = any(self._paints.of(span).has_server for span in node.descendants())
            return {"paints on text"} if served else set()
        if node.tag == "g" or not node.is_visible:
            return set()
        watched = ("image-rendering",) if node.tag == "image" else MARKERS * (node.tag in MARKED)
        reasons = {
            BY_RESVG[name][0]
            for name in watched
            if name in node.style and node.style[name] not in BY_RESVG[name][1]
        }
        return reasons.union(self._ink_reasons(node)) if node.segments else reasons

    def _ink_reasons(self, node: Node) -> Iterator[str]:
        paint = self._paints.of(node)
        if server := paint.fill and paint.fill.server:
            if server.tag == "pattern":
                yield from ["patterns"] * (painting.single_tile(server, node.box()) is None)
            elif painting.vector_gradient(server, node) is None:
                yield "complex gradients"
        if paint.stroke and (server := paint.stroke.server):
            yield "patterns" if server.tag == "pattern" else "gradients on strokes"
        if paint.stroke and paint.pen.join == "miter-clip":
            yield "clipped mitres"
        if paint.stroke and paint.pen.cap != "butt":  # PDF readers differ on a cap with no line
            square_dashes = paint.pen.cap == "square" and 0 in paint.dash[::2]
            yield from ["dots"] * (square_dashes or has_dot(node.segments))

    def _inexact(self, node: Node, above: Matrix, reasons: set[str]) -> list[Item]:
        """Text under an effect prints as outlines, which vectors may yet be able to draw."""
        if not (texts := dict(_texts_in(node, above))):
            for reason in sorted(reasons):
                self.reasons.setdefault(reason, node.line)
            return [Inexact((), part=Part(node, above), reasons=frozenset(reasons))]
        set_as = {text: tuple(self._texts.items(text, matrix)) for text, matrix in texts.items()}
        fields = [text for text, items in set_as.items() if items and FIELD in text.own]
        finish = partial(self._finished, node, above, texts, set_as, fields)
        if not fields:
            return finish([])
        self.any_unfinished = True
        if "filters" in reasons:  # so that the one notice names them
            self.reasons.setdefault("filters", node.line)
        return [Unfinished(tuple(Group(set_as[text]) for text in fields), finish=finish)]

    def _finished(
        self,
        node: Node,
        above: Matrix,
        texts: Mapping[Node, Matrix],
        set_as: Mapping[Node, Sequence[Item]],
        fields: Sequence[Node],
        contents: Sequence[Sequence[Item]],
    ) -> list[Item]:
        given = dict(zip(fields, contents, strict=True))

        def outlined(part: Node) -> Node:
            if part in given:
                return self._texts.filled_in(part, given[part], texts[part])
            if part.tag == "text":
                return self._texts.outlined(part)
            children = list(map(outlined, part.children))
            words = union(turned_box(each.words, each.matrix) for each in children if each.words)
            return replace(part, children=children, words=words)

        if SHADOW in node.own:
            return self.items(without_covered(outlined(node), self._paints), above)
        words = unseen(item for items in {**set_as, **given}.values() for item in items)
        return [*self.items(outlined(node), above), *words]


def _texts_in(node: Node, above: Matrix) -> Iterator[tuple[Node, Matrix]]:
    matrix = node.matrix.then(above)
    if node.tag != "text":
        for child in node.children:
            yield from _texts_in(child, matrix)
    elif matrix.determinant:
        yield node, matrix


def _must_stay(node: Node) -> bool:
    return node.tag == "text" or node.own.get("mix-blend-mode", "normal") != "normal"


def _count(items: Sequence[Item]) -> int:
    groups = (item for item in items if isinstance(item, Group))
    return sum(1 if isinstance(group, Inexact) else _count(group.items) for group in groups)


def _layer(items: list[Item], opacity: float, blend: str) -> list[Item]:
    if not (items and opacity):
        return []
    match items:
        case [Path() as path] if not (blend or (path.fill and path.stroke)):
            return [replace(path, opacity=path.opacity * opacity)]
    return [Group(tuple(items), opacity=opacity, blend=blend)] if blend or opacity < 1 else items
