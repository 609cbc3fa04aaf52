"""The clip paths and masks that a vector clip gives exactly."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from dicepress.press.drawing import WHITE, Path, moved
from dicepress.press.svg import values
from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import extent, from_unit_square, overlap, union
from dicepress.press.svg.paints import Paints, referenced
from dicepress.press.svg.placing import squared
from dicepress.press.svg.support import EFFECTS, SHAPES
from dicepress.press.svg.tree import Tree
from dicepress.shapes.packing import grown
from dicepress.shapes.plane import IDENTITY, Box, Matrix

MOST_PARTS = 200  # of one clip, each of which is compared with all the others
MOST_NESTED = 8

_CONVEX = ("rect", "circle", "ellipse")


def named_by(node: Node, name: str, tree: Tree) -> Node | None:
    """Its <clipPath> or <mask>. As in a browser, a link to anything else is no clip."""
    if (given := node.own.get(name, "none")) == "none":
        return None
    found = referenced(tree, given)
    if found and found.tag == {"clip-path": "clipPath"}.get(name, name):
        return found
    tree.warn(f'{name} "{given[:40]}" is left out, since it names no such part of this file.')
    return None


def clip_parts(clip: Node) -> Iterator[Node]:
    """Its shapes and texts, with any <use> undone."""
    for part in clip.children:
        if part.tag == "g" and part.link and part.children:
            (shown,) = part.children
            own = shown.own | {key: part.own[key] for key in ("clip-path",) if key in part.own}
            part = replace(shown, own=own, matrix=shown.matrix.then(part.matrix))
        if (part.segments or part.tag == "text") and part.is_visible:
            yield part


def vector_clips(
    node: Node, tree: Tree, box: Box | None = None, depth: int = 0
) -> list[Path] | None:
    """In the node's units, to be applied all together. None if that would not be exact."""
    if not (clip := named_by(node, "clip-path", tree)):
        return []
    matrix = clip.matrix
    if by_box := clip.own.get("clipPathUnits") == "objectBoundingBox":
        box = box or node.box()
        matrix = from_unit_square(box).then(matrix) if box else matrix
    parts = list(clip_parts(clip))
    if depth > MOST_NESTED or (by_box and not box):
        return None
    outer = (
        vector_clips(clip, tree, box or node.box(), depth + 1) if "clip-path" in clip.own else []
    )
    inner: list[Path] | None = []
    if any("clip-path" in part.own for part in parts):
        inner = vector_clips(parts[0], tree, None, depth + 1) if len(parts) == 1 else None
    whole = _joined([(part, part.matrix.then(matrix)) for part in parts], "clip-rule")
    if outer is None or inner is None or whole is None:
        return None
    inner = [replace(p, segments=moved(p.segments, parts[0].matrix.then(matrix))) for p in inner]
    return [*outer, whole, *inner]


def mask_clips(node: Node, tree: Tree, paints: Paints) -> list[Path] | None:
    """A mask of solid shapes is only a clip. Figma makes every clip so."""
    if not (mask := named_by(node, "mask", tree)):
        return []
    region = region_of(mask, node, "maskUnits")
    if not region or mask.own.get("maskContentUnits") == "objectBoundingBox":
        return None
    for part in (mask, *mask.children):
        if any(part.own.get(name, "none") not in ("none", "1") for name in EFFECTS):
            return None
    for part in mask.children:
        paint = paints.of(part)
        solid = paint.fill and paint.fill.opacity == 1 and not paint.fill.server
        shows = paint.fill and (paint.fill.colour == WHITE or mask.own.get("mask-type") == "alpha")
        if not (part.tag in SHAPES and part.is_visible and solid and shows) or paint.stroke:
            return None
    whole = _joined([(part, part.matrix) for part in mask.children], "fill-rule")
    return [Path(squared(region)), whole] if whole else None


def region_of(effect: Node, node: Node, units: str) -> Box | None:
    """Where a mask or a filter acts, in the node's units. None if that is not known."""
    by_box = effect.own.get(units) != "userSpaceOnUse"
    defaults = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}
    x, y, width, height = (
        values.length(effect.own.get(name, default), effect.em, 1 if by_box else node.whole(name))
        for name, default in defaults.items()
    )
    box = node.box() if by_box else None
    if (by_box and not box) or width <= 0 or height <= 0:
        return None
    matrix = from_unit_square(box) if box else IDENTITY
    region = Box(*matrix.point((x, y)), *matrix.point((x + width, y + height)))
    if effect.tag == "filter" and node.words and not by_box:  # it was sized for the placeholder
        return union((region, grown(node.words, min(node.words.width, node.words.height) / 2)))
    return region


def _joined(parts: list[tuple[Node, Matrix]], rule: str) -> Path | None:
    """As one path, if that has the same inside: they lie apart, or all wind the same way."""
    rules = {part.style.get(rule) == "evenodd" for part, _ in parts if part.tag not in _CONVEX}
    if len(rules) > 1 or len(parts) > MOST_PARTS or not all(part.segments for part, _ in parts):
        return None
    outlines = [moved(part.segments, matrix) for part, matrix in parts]
    alike = all(part.tag in _CONVEX and matrix.determinant > 0 for part, matrix in parts)
    pairs = combinations(map(extent, outlines), 2) if len(parts) > 1 and not alike else ()
    if any(overlap(*pair) for pair in pairs):
        return None
    return Path(tuple(segment for outline in outlines for segment in outline), even_odd=any(rules))
