"""SVG text, laid out in the theme's fonts. Coordinates here are the SVG's own: y runs down."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from dicepress.press.drawing import PT
from dicepress.press.fonts import ANCHORS, Fonts
from dicepress.press.svg import values
from dicepress.press.svg.document import FIELD
from dicepress.press.svg.font_choice import role_for
from dicepress.press.svg.node import Node
from dicepress.press.svg.support import TEXT_ONLY_WITH
from dicepress.shapes.plane import IDENTITY, Matrix, scale, turn

SPACE = "{http://www.w3.org/XML/1998/namespace}space"
# How far the letters lie below the point given, in cap heights.
BASELINES = {"middle": 0.5, "central": 0.5, "mathematical": 0.7, "hanging": 1.0}
BASELINES |= dict.fromkeys(("text-before-edge", "before-edge", "text-top"), 1.3)
BASELINES |= dict.fromkeys(("text-after-edge", "after-edge", "text-bottom", "ideographic"), -0.35)
SMALL_CAPITAL = 0.75  # of the font size
_SHIFTS = {"sub": "-20%", "super": "35%", "baseline": "0"}
_WHITESPACE, _WHITESPACE_RUN = re.compile(r"[\t\r\n]"), re.compile(r"[ \t\r\n]+")


class Run(NamedTuple):
    """Characters in one style."""

    x: float
    y: float
    text: str
    font: str
    size: float  # the font size in user units, divided by PT
    spacing: float
    width: float
    span: Node  # whose style they have
    opacity: float = 1
    matrix: Matrix = IDENTITY  # for letters that are turned or stretched


class _Fragment(NamedTuple):
    spans: tuple[Node, ...]  # from the outermost
    text: str
    moves: dict[str, float]  # the x, y, dx, dy and rotate that come first


@dataclass(slots=True)
class _Chunk:
    """text-anchor moves each as a whole."""

    start: tuple[float, float]
    anchor: float
    runs: list[Run] = field(default_factory=list)
    end: float = 0


def text_runs(node: Node, fonts: Fonts, warn: Callable[[str], None]) -> list[Run]:
    """A <text> or <textPath> element's runs, each at its own left end."""
    chunks: list[_Chunk] = []
    plain = FIELD in node.own  # a card sets its own text there, and only measures this
    vertical = node.style.get("writing-mode", "").startswith(("tb", "vertical"))
    fragments = _fragments(node, plain)
    fits = {} if plain else _fits(fragments, fonts)
    x = y = 0.0
    last = "", "", 0.0  # the text before, its font and its size
    for spans, whole, moves in fragments:
        span = spans[-1]
        style, em = span.style, span.em
        role = _role(span, whole, fonts, warn)
        if not chunks or "x" in moves or "y" in moves:
            here = _upright(chunks[-1].start, x, y) if chunks and vertical else (x, y)
            x, y = moves.get("x", here[0]), moves.get("y", here[1])
            chunks.append(_Chunk((x, y), ANCHORS.get(style.get("text-anchor", ""), 0)))
            last = "", "", 0.0
        dx, dy = moves.get("dx", 0), moves.get("dy", 0)
        x, y = (x + dy, y - dx) if vertical else (x + dx, y + dy)
        extra, stretch = next((fits[each] for each in reversed(spans) if each in fits), (0, 1))
        spacing, gap = _spacing(span, "letter-spacing") + extra, _spacing(span, "word-spacing")
        drop, opacity = _drop(span, role, fonts, vertical), 1.0
        for inner in spans[1:]:
            opacity *= values.share(inner.own.get("opacity", "1"))
        for text, share in _pieces(whole, {} if plain else style, gap):
            size = share * em / PT
            if last[1:] == (role, size):  # as in a browser, a new colour or a dx keeps the kerning
                x += fonts.joint(last[0], text, role, size)
            last = text, role, size
            width = fonts.width(text, role, size)
            width += spacing and spacing * len(fonts.letters(text, role))
            matrix = IDENTITY
            if moves.get("rotate") or stretch != 1:
                matrix = scale(stretch, 1).then(turn(moves.get("rotate", 0)))
            run = Run(x, y + drop, text, role, size, spacing, width, span, opacity, matrix)
            chunks[-1].runs.append(run)
            x += stretch * width + gap * text.endswith(" ")
            chunks[-1].end = x - spacing
    return [run for chunk in chunks for run in _anchored(chunk, vertical) if run.span.is_visible]


def _anchored(chunk: _Chunk, vertical: bool) -> Iterator[Run]:
    for run in chunk.runs:
        x, matrix = run.x - chunk.anchor * (chunk.end - chunk.runs[0].x), run.matrix
        if matrix is not IDENTITY:
            matrix = values.about(matrix, x, run.y)
        if vertical:
            matrix = matrix.then(values.about(turn(90), *chunk.start))
        yield run._replace(x=x, matrix=matrix)


def _upright(start: tuple[float, float], x: float, y: float) -> tuple[float, float]:
    """Where a point of a vertical line really lies. It is laid out level, and then turned."""
    return values.about(turn(90), *start).point((x, y))


def _role(span: Node, text: str, fonts: Fonts, warn: Callable[[str], None]) -> str:
    role, missing = role_for(fonts, span.style)
    if text.strip():
        if missing:
            warn(
                f'the font "{missing}" is not in the theme, so "{role}" stands in. Name a role as '
                "font-family (display, body, label), or add this font to templates/theme.toml."
            )
        for name in sorted(TEXT_ONLY_WITH.keys() & span.style.keys()):
            if span.style[name] not in TEXT_ONLY_WITH[name]:
                warn(f"{name} is left out of text. If you need it, convert the text to a path.")
    return role


def _spacing(span: Node, name: str) -> float:
    given = span.style.get(name, "normal")
    return 0 if given == "normal" else values.length(given, span.em, span.em)


def _drop(span: Node, role: str, fonts: Fonts, vertical: bool) -> float:
    style = span.style
    baseline = style.get("dominant-baseline", "auto")
    baseline = style.get("alignment-baseline", "") if baseline == "auto" else baseline
    drop = BASELINES.get(baseline, 0.5 * vertical) * fonts.cap_height(role, span.em / PT)
    if given := style.get("baseline-shift"):
        drop -= values.length(_SHIFTS.get(given, given), span.em, span.em)
    return drop


def cased(text: str, style: Mapping[str, str]) -> str:
    match style.get("text-transform"):
        case "uppercase":
            return text.upper()
        case "lowercase":
            return text.lower()
        case "capitalize":
            return re.sub(r"(?<![\w'’])\w", lambda letter: letter.group().upper(), text)
    return text


def has_small_capitals(style: Mapping[str, str]) -> bool:
    return "small-caps" in (style.get("font-variant"), style.get("font-variant-caps"))


def _pieces(text: str, style: Mapping[str, str], gap: float) -> Iterator[tuple[str, float]]:
    """Divides it where its size or its spacing changes. Each comes with its share of the size."""
    for word in re.findall("[^ ]* |[^ ]+", text) if gap else filter(None, [text]):
        if has_small_capitals(style):
            marks = "".join("a" if letter.islower() else "A" for letter in word)
            for same in re.finditer("(a+)|A+", marks):
                part = word[same.start() : same.end()]
                yield (part.upper(), SMALL_CAPITAL) if same[1] else (part, 1)
        else:
            yield word, 1


def _fits(fragments: list[_Fragment], fonts: Fonts) -> dict[Node, tuple[float, float]]:
    """For each element with a textLength, the spacing to add and the stretch that give it."""
    fits: dict[Node, tuple[float, float]] = {}
    for span in {span for each in fragments for span in each.spans if "textLength" in span.own}:
        inside = [(each.spans[-1], each.text) for each in fragments if span in each.spans]
        letters = sum(len(text) for _, text in inside)
        natural = sum(
            fonts.width(text, role_for(fonts, own.style)[0], own.em / PT)
            + len(text) * _spacing(own, "letter-spacing")
            for own, text in inside
        )
        if (wanted := span.length("textLength")) > 0 and natural > 0:
            stretched = span.own.get("lengthAdjust") == "spacingAndGlyphs"
            extra = (wanted - natural) / max(1, letters - 1)
            fits[span] = (0, wanted / natural) if stretched else (extra, 1)
    return fits


def _fragments(node: Node, plain: bool) -> list[_Fragment]:
    """With spaces collapsed. A list of positions, as in manual kerning, has one a letter."""
    fragments = []
    after_space, count = True, 0
    keep = node.style.get(SPACE) == "preserve"
    lists: dict[Node, tuple[int, dict[str, list[float]]]] = {}  # with the letters before each
    for spans in _spans((node,)):
        span = spans[-1]
        text = cased((_WHITESPACE if keep else _WHITESPACE_RUN).sub(" ", span.text), span.style)
        if not keep:
            text = text.lstrip(" ") if after_space else text
            after_space = text.endswith(" ") if text else after_space
        lists[span] = count, _positions(span, plain)
        if not text and not span.children and lists[span][1]:  # an empty line still moves on
            firsts = {name: numbers[0] for name, numbers in lists[span][1].items()}
            fragments.append(_Fragment(spans, "", firsts))
        while text:
            moves: dict[str, float] = {}
            more = False  # whether the next letter has a position of its own
            for before, given in map(lists.__getitem__, spans):
                for name, numbers in given.items():
                    n = (
                        min(count - before, len(numbers) - 1)
                        if name == "rotate"
                        else count - before
                    )
                    moves.update((name, number) for number in numbers[n : n + 1])
                    more = more or n + 1 < len(numbers) or (name == "rotate" and any(numbers))
            first, text = (text[:1], text[1:]) if more else (text, "")
            fragments.append(_Fragment(spans, first, moves))
            count += len(first)
    for n, fragment in enumerate(fragments if not keep else ()):
        if n + 1 == len(fragments) or "x" in fragments[n + 1].moves:
            fragments[n] = fragment._replace(text=fragment.text.rstrip(" "))
    return fragments


def _spans(above: tuple[Node, ...]) -> Iterator[tuple[Node, ...]]:
    yield above
    for child in above[-1].children:
        if child.tag != "textPath":
            yield from _spans((*above, child))


def _positions(span: Node, plain: bool) -> dict[str, list[float]]:
    names = ("x", "y", "dx", "dy") if plain else ("x", "y", "dx", "dy", "rotate")
    return {
        name: numbers
        for name in names
        if name in span.own
        and (numbers := values.lengths(span.own[name], span.em, span.whole(name)))
    }
