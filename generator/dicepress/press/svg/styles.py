"""svglib's style lookups, computed once for each element instead of once for each property."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from dicepress.press.colours import from_channels
from dicepress.press.svg.document import REFERENCE, Element, gradient_stops, own_style
from dicepress.press.svg.libraries import svglib

_FILL = ("color", "opacity", "paint-order", "fill", "fill-opacity", "fill-rule")
_STROKE = ("stroke-dasharray", "stroke-linecap", "stroke-linejoin", "stroke-opacity")
PAINT = (*_FILL, "stroke", "stroke-width", *_STROKE)  # every property that a Paint depends on
_is_number = re.compile(r"-?[0-9]{1,20}(?:\.[0-9]+)?").fullmatch


class Paint(NamedTuple):
    fill: str | None
    fill_opacity: float
    even_odd: bool
    stroke: str | None
    stroke_opacity: float
    width: float
    dash: tuple[float, ...]
    round_caps: bool
    round_joins: bool
    stroke_first: bool


class Styles(svglib.Svg2RlgAttributeConverter):
    def __init__(self, root: Element) -> None:
        super().__init__()
        self.css_rules = svglib.CSSMatcher()
        self.has_stylesheet = next(root.iter("{*}style"), None) is not None
        self._first_stops = {  # strokes and text are painted in a gradient's first colour
            name: own_style(stops[0]).get("stop-color", "black")
            for name, stops in gradient_stops(root).items()
            if stops
        }
        self._paints: dict[tuple[Any, ...], Paint] = {}

    def _applyStyleRules(self, node: Any) -> None:
        """Private in svglib: copies CSS into attributes. Most elements have none to copy."""
        if self.has_stylesheet or node.etree_element.get("style"):
            super()._applyStyleRules(node)

    def inherited(self, node: Any) -> dict[str, str]:
        """The element's attributes over its ancestors', with `opacity` multiplied through."""
        known: dict[str, str] | None = node.__dict__.get("inherited")
        if known is None:
            self._applyStyleRules(node)
            above = self.inherited(node.parent) if node.parent is not None else {}
            known = node.inherited = dict(above)
            for name, given in node.etree_element.items():
                value = given.replace("!important", "").strip()
                if "var(" in value:
                    value = self._substitute_var(node, value) or ""  # private in svglib
                if value and value != "inherit":
                    if name == "opacity":
                        value = str(_opacity(value) * _opacity(above.get(name)))
                    known[name] = value
        return known

    def findAttr(self, node: Any, name: str) -> str:
        if name == "paint-order":  # kept in the Paint, so that svglib copies no shapes for it
            return ""
        return self.inherited(node).get(name, "")

    def findFontSize(self, node: Any) -> float:
        """Cached, since svglib walks up to the root each time. Viewport units depend on the box."""
        sizes: dict[object, float] = node.__dict__.setdefault("font_sizes", {})
        if self.main_box not in sizes:
            if node.parent is not None:  # ancestors first, which halves the depth of recursion
                self.findFontSize(node.parent)
            sizes[self.main_box] = super().findFontSize(node)
        return sizes[self.main_box]

    def convertLength(
        self, text: str, em_base: float = 16.0, attr_name: str | None = None, default: float = 0.0
    ) -> float | list[float]:
        """Most lengths are plain numbers, which svglib tries only after every unit."""
        if _is_number(text):
            return float(text)
        return super().convertLength(text, em_base, attr_name, default)

    def length(self, text: str, name: str, em: float = 16) -> float:
        value = self.convertLength(text, em, name)
        if isinstance(value, list):
            raise ValueError(f'{name} takes one length, not "{text}"')
        return value

    def paint(self, node: Any, is_text: bool = False) -> Paint:
        style = self.inherited(node)
        for name in ("stroke", "fill") if is_text else ("stroke",):
            if target := REFERENCE.match(style.get(name, "")):
                style = {**style, name: self._first_stops.get(target[1], "black")}
        key = tuple(map(style.get, PAINT))
        if key not in self._paints:
            self._paints[key] = self._paint(style)
        return self._paints[key]

    def _paint(self, style: dict[str, str]) -> Paint:
        opacity = _opacity(style.get("opacity"))
        fill, fill_alpha = _colour(style.get("fill", "black"), style.get("color", "black"))
        stroke, stroke_alpha = _colour(style.get("stroke", "none"), style.get("color", "black"))
        width = self.length(style.get("stroke-width", "1"), "stroke-width")
        order = [part for part in style.get("paint-order", "").split() if part != "markers"]
        return Paint(
            fill=fill,
            fill_opacity=opacity * fill_alpha * _opacity(style.get("fill-opacity")),
            even_odd=style.get("fill-rule") == "evenodd",
            stroke=stroke if width > 0 else None,
            stroke_opacity=opacity * stroke_alpha * _opacity(style.get("stroke-opacity")),
            width=width,
            dash=tuple(self.convertDashArray(style.get("stroke-dasharray", ""))),
            round_caps=style.get("stroke-linecap") == "round",
            round_joins=style.get("stroke-linejoin") == "round",
            stroke_first=order[:1] == ["stroke"],
        )


_PLAIN = svglib.Svg2RlgAttributeConverter()


def _opacity(text: str | None) -> float:
    return 1.0 if text is None else float(_PLAIN.convertOpacity(text))


@lru_cache(maxsize=1024)
def _colour(text: str, current: str) -> tuple[str | None, float]:
    if text.startswith("url("):  # svglib paints gradients itself; a fallback colour may follow
        text = text.partition(")")[2].strip() or "none"
    text = current if text.lower() == "currentcolor" else text
    if text.lower() in ("none", "transparent", "context-fill", "context-stroke"):
        return None, 1
    colour = _PLAIN.convertColor(text)
    if not hasattr(colour, "rgb"):
        raise ValueError(f'"{text}" is not a colour')
    return from_channels(*colour.rgb()), colour.alpha
