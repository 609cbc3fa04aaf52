"""SVG text, laid out in the theme's fonts. Coordinates here are the SVG's own: y runs down."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from dicepress.press.drawing import PT
from dicepress.press.fonts import ANCHORS, Fonts
from dicepress.press.svg.document import tag_of
from dicepress.press.svg.font_choice import role_for
from dicepress.press.svg.styles import Paint, Styles

SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# How far each baseline lies below the point given, in cap heights.
BASELINES = {"middle": 0.5, "central": 0.5, "hanging": 1.0, "text-before-edge": 1.3}
_WHITESPACE, _WHITESPACE_RUN = re.compile(r"[\t\r\n]"), re.compile(r"[ \t\r\n]+")


class Run(NamedTuple):
    """Characters in one style."""

    x: float
    y: float
    text: str
    font: str
    size: float  # the font size in user units, divided by PT
    spacing: float
    paint: Paint


def text_runs(node: Any, styles: Styles, fonts: Fonts, warn: Callable[[str], None]) -> list[Run]:
    """A <text> element's runs, each at its own left end."""
    chunks: list[tuple[float, list[Run]]] = []  # text-anchor moves each chunk as a whole
    ends: list[float] = []
    x = y = 0.0
    last = "", "", 0.0  # the text before, its font and its size
    for owner, text, moves in _fragments(node, styles):
        style, em = styles.inherited(owner), styles.findFontSize(owner)
        role, missing = role_for(fonts, style)
        if missing and text.strip():
            warn(
                f'the font "{missing}" is not in the theme, so "{role}" stands in. Name a role as '
                "font-family (display, body, label), or give one this font in templates/theme.toml."
            )
        if not chunks or "x" in moves or "y" in moves:
            chunks.append((ANCHORS.get(style.get("text-anchor", ""), 0), []))
            ends.append(0)
            last = "", "", 0.0
        x = moves.get("x", x) + moves.get("dx", 0)
        y = moves.get("y", y) + moves.get("dy", 0)
        if not text:
            continue
        if last[1:] == (role, em):  # as in a browser, a change of colour or a dx keeps the kerning
            x += fonts.joint(last[0], text, role, em / PT)
        last = text, role, em
        spaced = style.get("letter-spacing", "normal")
        spacing = 0 if spaced == "normal" else styles.length(spaced, "letter-spacing", em)
        baseline = style.get("dominant-baseline") or style.get("alignment-baseline", "")
        drop = BASELINES.get(baseline, 0) * fonts.cap_height(role, em / PT)
        drop += {"sub": 0.2, "super": -0.35}.get(style.get("baseline-shift", ""), 0) * em
        if style.get("visibility") not in ("hidden", "collapse"):
            paint = styles.paint(owner, is_text=True)
            chunks[-1][1].append(Run(x, y + drop, text, role, em / PT, spacing, paint))
        x += fonts.width(text, role, em / PT) + spacing * len(text)
        ends[-1] = x - spacing
    return [
        Run(run.x - share * (end - runs[0].x), *run[1:])
        for (share, runs), end in zip(chunks, ends, strict=True)
        for run in runs
    ]


def _fragments(node: Any, styles: Styles) -> list[tuple[Any, str, dict[str, float]]]:
    """(element, characters, the x, y, dx and dy that come first), with spaces collapsed."""
    fragments = []
    after_space = True
    keep = styles.inherited(node).get(SPACE) == "preserve"
    for owner, raw, opens in _texts(node, styles):
        text = (_WHITESPACE if keep else _WHITESPACE_RUN).sub(" ", raw)
        if not keep:
            text = text.lstrip(" ") if after_space else text
            after_space = text.endswith(" ") if text else after_space
        lists = _positions(owner, styles) if opens else {}
        # A list of positions gives one to each letter, as Inkscape's manual kerning does.
        singly = max(1, min(len(text), max(map(len, lists.values()), default=1)))
        for n in range(singly):
            moves = {name: values[n] for name, values in lists.items() if n < len(values)}
            fragments.append((owner, text[n:] if n == singly - 1 else text[n], moves))
    for n in reversed(range(len(fragments))):
        owner, text, moves = fragments[n]
        ends_line = n + 1 == len(fragments) or "x" in fragments[n + 1][2]
        if ends_line and not keep:
            fragments[n] = owner, text.rstrip(" "), moves
    return fragments


def _texts(node: Any, styles: Styles) -> Iterator[tuple[Any, str, bool]]:
    yield node, node.etree_element.text or "", True
    for child in node.iter_children() if len(node.etree_element) else ():
        element = child.etree_element
        styles.inherited(child)
        if tag_of(element) in ("tspan", "a") and element.get("display") != "none":
            yield from _texts(child, styles)
        if element.tail:
            yield node, element.tail, False


def _positions(node: Any, styles: Styles) -> dict[str, list[float]]:
    lists = {}
    for name in ("x", "y", "dx", "dy"):
        if given := node.etree_element.get(name, "").strip():
            value = styles.convertLength(given, styles.findFontSize(node), name)
            lists[name] = value if isinstance(value, list) else [value]
    return lists
