"""Each element's attributes, with its style sheets and inline style folded in."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import TypeAlias

from dicepress.press.svg import values
from dicepress.press.svg.document import Element, tag_of
from dicepress.press.svg.support import GEOMETRY, MARKERS, ONLY_WITH, PROPERTIES, SHAPES

Declaration: TypeAlias = tuple[str, str, bool]  # a name, a value, and whether it is !important

BLENDS = (
    *("normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn"),
    *("hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color"),
    "luminosity",
)
COLOURS = ("color", "stop-color", "flood-color", "lighting-color")
PAINT_SERVER = re.compile(r"""url\(\s*['"]?([^'")\s]*)['"]?\s*\)\s*(.*)""", re.DOTALL)
LONGEST_VALUE = 100_000  # characters, once its variables are filled in

_KEYWORDS = {
    "fill-rule": ("nonzero", "evenodd"),
    "clip-rule": ("nonzero", "evenodd"),
    "stroke-linecap": ("butt", "round", "square"),
    "stroke-linejoin": ("miter", "round", "bevel", "miter-clip", "arcs"),
    "visibility": ("visible", "hidden", "collapse"),
    "vector-effect": ("none", "non-scaling-stroke"),
    "mix-blend-mode": BLENDS,
    **ONLY_WITH,
}
_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity", "stop-opacity"), values.share),
    **dict.fromkeys(("stroke-width", "stroke-dashoffset", "stroke-miterlimit"), values.length),
    **dict.fromkeys(
        ("letter-spacing", "word-spacing"), lambda v: v == "normal" or values.length(v)
    ),
    "stroke-dasharray": lambda value: value == "none" or values.lengths(value),
    **dict.fromkeys(("background", "background-color"), lambda v: v == "none" or values.colour(v)),
    "font-size": values.font_size,
    "transform": values.transform,
}
_PAINTS = ("none", "currentcolor", "context-fill", "context-stroke")
_ONLY_AS_CSS = ("mix-blend-mode", "isolation")
_DECLARATION = re.compile(r"""(?:^|;)\s*([\w-]+)\s*:((?:"[^"]*"|'[^']*'|\([^()]*\)|[^;])*+)""")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*+))?\)")
_FONT = re.compile(r"((?:[\w-]+\s+){0,4}?)([\d.]+[a-z%]+)(?:\s*/\s*(\S+))?\s+(.+)", re.DOTALL)
_FONT_WORDS = {"italic": "font-style", "oblique": "font-style", "small-caps": "font-variant"}


class Cascade:
    def __init__(self, root: Element, warn: Callable[[str], None]) -> None:
        self._warn = warn
        sheets = [
            "".join(sheet.itertext())
            for sheet in root.iter("{*}style")
            if sheet.get("type", "").strip() in ("", "text/css")
        ]
        self._matched = _matches(root, sheets, warn) if sheets else {}

    def declared(self, element: Element, above: Mapping[str, str]) -> dict[str, str]:
        """`above` has the variables in force. A value that cannot be used gives way to the last."""
        own: dict[str, str] = {}
        faults: dict[str, str] = {}
        given = [(k, value.strip()) for k, value in element.items() if k not in _ONLY_AS_CSS]
        if element in self._matched or "style" in element.attrib:
            css = [*self._matched.get(element, ()), *_declarations(element.get("style", ""))]
            css.sort(key=lambda declaration: declaration[2])
            given += self._known(css, tag_of(element))
            above = {**above, **{name: value for name, value in given if name.startswith("--")}}
        for name, value in given:
            if name in PROPERTIES:
                value = _filled(value, above) if "var(" in value else value
                if (name, value) == ("stop-color", "none"):  # Figma's, for a stop that is clear
                    continue
                if value and (fault := _fault(name, value)):
                    faults[name] = fault
                    self._drop(name, value, name in own)
                    continue
            if value:
                own[name] = value.lower() if name in _KEYWORDS else value
        for name, fault in faults.items():
            if name not in own and name in ("fill", "stroke", *COLOURS):
                raise ValueError(fault)
        return own

    def _known(self, css: list[Declaration], tag: str) -> Iterator[tuple[str, str]]:
        for name, value, _ in css:
            if name in PROPERTIES or name.startswith("--"):
                yield name, value
            elif name in GEOMETRY:
                yield from [(name, value)] * (tag in SHAPES or tag == "image")
            elif not (name.startswith("-") or value in ("none", "normal", "auto", "0", "0px")):
                self._warn(f'the style "{name[:40]}" is left out. Draw its effect as shapes.')

    def _drop(self, name: str, value: str, has_fallback: bool) -> None:
        """Editors write a wide-gamut colour after a plain one, for readers such as this."""
        is_colour = name in ("fill", "stroke", *COLOURS)
        if not is_colour or (has_fallback and "(" not in value):
            self._warn(f'{name} cannot be "{value[:40]}" in print, so that is left out.')


@lru_cache(maxsize=4096)
def _fault(name: str, value: str) -> str:
    """Why the value cannot be used, if it cannot."""
    if value in ("inherit", "initial", "unset"):
        return ""
    if name == "paint-order":
        words = value.split()
        is_order = value == "normal" or len(words) == len({"fill", "stroke", "markers"} & {*words})
        return "" if is_order else "it is not an order"
    if name in _KEYWORDS:
        return "" if value.lower() in _KEYWORDS[name] else "it is not one of the choices"
    try:
        if name in ("fill", "stroke"):
            plain = (server[2] or "none") if (server := PAINT_SERVER.match(value)) else value
            if plain.lower() not in _PAINTS:
                values.colour(plain)
        elif name in COLOURS and value.lower() != "currentcolor":
            values.colour(value)
        elif name in _READERS:
            _READERS[name](value)
    except ValueError as error:
        return str(error)
    return ""


def _filled(value: str, variables: Mapping[str, str]) -> str:
    for _ in range(8):  # one variable may name another
        if value.count("var(") * max(map(len, variables.values()), default=0) > LONGEST_VALUE:
            raise ValueError("its variables give too long a value")
        value = _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or "").strip(), value)
    return value


@lru_cache(maxsize=1024)
def _declarations(css: str) -> tuple[Declaration, ...]:
    found: list[Declaration] = []
    for name, given in _DECLARATION.findall(re.sub(r"/\*.*?(?:\*/|$)", "", css, flags=re.DOTALL)):
        value, important, _ = given.partition("!important")
        name = name if name.startswith("--") else name.lower()
        found += ((*each, bool(important)) for each in _longhand(name, value.strip()))
    return tuple(found)


def _longhand(name: str, value: str) -> list[tuple[str, str]]:
    if name == "marker":
        return [(each, value) for each in MARKERS]
    if name != "font" or not (font := _FONT.fullmatch(value)):
        return [(name, value)]
    words = [word for word in font[1].split() if word != "normal"]
    return [
        *((each, "normal") for each in ("font-style", "font-variant", "font-weight")),
        *((_FONT_WORDS.get(word, "font-weight"), word) for word in words),
        *(("font-size", font[2]), ("line-height", font[3] or "normal"), ("font-family", font[4])),
    ]


def _matches(
    root: Element, sheets: list[str], warn: Callable[[str], None]
) -> dict[Element, list[Declaration]]:
    """What the sheets declare for each element, weakest first."""
    import cssselect2  # most art has no style sheet
    import tinycss2

    matcher = cssselect2.Matcher()
    rules = [rule for sheet in sheets for rule in tinycss2.parse_stylesheet(sheet, True, True)]
    rules.reverse()
    while rules:
        rule = rules.pop()
        if rule.type == "qualified-rule":
            declarations = _declarations(tinycss2.serialize(rule.content))
            try:
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, declarations)
            except cssselect2.SelectorError:
                warn(f'the rule for "{tinycss2.serialize(rule.prelude).strip()[:40]}" is left out.')
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media":
            if tinycss2.serialize(rule.prelude).strip() in ("all", "screen", "print"):
                rules += reversed(tinycss2.parse_rule_list(rule.content or [], True, True))
        elif rule.type == "error" or rule.lower_at_keyword not in ("font-face", "keyframes"):
            warn("a part of the style sheet is left out. Keep to plain rules, in this file.")
    return {
        wrapper.etree_element: [each for *_, pseudo, own in found if not pseudo for each in own]
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree()
        if (found := matcher.match(wrapper))
    }
