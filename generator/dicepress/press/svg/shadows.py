"""Takes a drop shadow apart from the art that casts it, so that the art and its text stay sharp."""

from dataclasses import replace

from dicepress.press.svg.node import Node
from dicepress.press.svg.outlines import overlap, turned_box
from dicepress.press.svg.paints import Paints, referenced
from dicepress.press.svg.support import EFFECTS
from dicepress.press.svg.tree import Tree
from dicepress.shapes.packing import grown
from dicepress.shapes.plane import IDENTITY

SHADOW = "data-dicepress-shadow"  # marks the copy that gives only the shadow
_SOURCE = "SourceGraphic"


def with_shadow_apart(node: Node, tree: Tree) -> Node | None:
    """A group of the shadow and the art. None unless its filter ends by laying the art on top."""
    given = node.own.get("filter", "")
    effect = referenced(tree, given) if given.count("(") == 1 else None
    if SHADOW in node.own or not (effect and effect.tag == "filter" and effect.children):
        return None
    if not (steps := _before_the_art(effect.children)):
        return None
    link = tree.define(replace(effect, children=steps))
    plain = {name: value for name, value in node.own.items() if name not in EFFECTS}
    art = replace(node, own=plain, matrix=IDENTITY)
    inputs = (part.own.get(key) for s in steps for part in s.descendants() for key in ("in", "in2"))
    takes_art = steps[0].tag != "feFlood" and "in" not in steps[0].own
    uses = "colours" if takes_art or _SOURCE in inputs else "outline"
    shadow = replace(art, own=plain | {"filter": link, SHADOW: uses})
    outer = {name: node.own[name] for name in EFFECTS if name in node.own and name != "filter"}
    return replace(node, tag="g", own=outer, children=[shadow, art], text="")


def _before_the_art(steps: list[Node]) -> list[Node]:
    *earlier, last = steps
    own = last.own

    def step(tag: str, attributes: dict[str, str]) -> Node:
        return replace(last, tag=tag, own=attributes, children=[])

    if not own.keys().isdisjoint(("x", "y", "width", "height")):
        return []
    if last.tag == "feMerge" and len(last.children) > 1:
        on_top = last.children[-1].own.get("in") == _SOURCE
        return [*earlier, replace(last, children=last.children[:-1])] * on_top
    if last.tag in ("feBlend", "feComposite") and earlier and own.get("in") == _SOURCE:
        over = own.get("mode", "normal") == "normal" and own.get("operator", "over") == "over"
        return [*earlier, step("feOffset", {"in": own.get("in2", "")})] * over
    if last.tag == "feDropShadow" and not earlier and own.get("in", _SOURCE) == _SOURCE:
        blur = {"in": "SourceAlpha", "stdDeviation": own.get("stdDeviation", "2")}
        offset = {"dx": own.get("dx", "2"), "dy": own.get("dy", "2"), "result": "shape"}
        colour = {name: value for name, value in own.items() if name.startswith("flood-")}
        return [
            *(step("feGaussianBlur", blur), step("feOffset", offset), step("feFlood", colour)),
            step("feComposite", {"in2": "shape", "operator": "in"}),
        ]
    return []


def without_covered(shadow: Node, paints: Paints) -> Node:
    """Words on a solid panel add nothing to its shadow, so every card can share one."""
    if shadow.own.get(SHADOW) != "outline" or not shadow.children:
        return shadow
    panel, *rest = shadow.children
    fill, box = paints.of(panel).fill, panel.box()
    plain = panel.tag == "rect" and panel.is_visible and panel.own.keys().isdisjoint(EFFECTS)
    level = not (panel.matrix.b or panel.matrix.c)
    if not (plain and level and box and fill and fill.opacity == 1 and not fill.server):
        return shadow
    corner = 0.3 * max(panel.length("rx"), panel.length("ry"))
    solid = turned_box(grown(box, -corner), panel.matrix)

    def shows(part: Node) -> bool:
        words = part.words and part.box() == part.words and turned_box(part.words, part.matrix)
        return not words or "filter" in part.own or overlap(words, solid) != words

    kept = [panel, *filter(shows, rest)]
    has_words = any(part.words for part in kept)
    return replace(shadow, children=kept, words=shadow.words if has_words else None)
