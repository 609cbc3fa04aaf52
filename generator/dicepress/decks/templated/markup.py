"""Emphasis and inline icons, for the cells that a template passes through `rich`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from dicepress.decks.assets import names_a_file
from dicepress.decks.icons import ICONS
from dicepress.press.drawing import Drawing
from dicepress.press.text import Span

# Invisible characters carry the marks through the SVG, so that its structure stays the same.
BOLD, ITALIC, ICON, BREAK = "\u2061", "\u2062", "\u2063", "\u2028"

_MARKS = re.compile(f"({BOLD}|{ITALIC}|{ICON}[^{ICON}]+{ICON})")
_BOLD = re.compile(r"\*\*(?=\S)(.+?\*?)(?<=\S)\*\*")
_ITALIC = re.compile(r"(?<![\w*])\*(?=[^\s*])([^*]+)(?<=\S)\*(?![\w*])")


def rich(cell: object) -> str:
    """**bold**, *italic*, [star] and [coin.svg]. The rest stays as typed, as do \\* and \\[."""
    text = str(cell).replace("\\*", "\0").replace("\\[", "\1")
    text = re.sub(r"\[([^][]{1,200})]", _icon, text)
    text = _ITALIC.sub(rf"{ITALIC}\1{ITALIC}", _BOLD.sub(rf"{BOLD}\1{BOLD}", text))
    return text.replace("\0", "*").replace("\1", "[")


def _icon(match: re.Match[str]) -> str:
    name = match.group(1)
    return f"{ICON}{name}{ICON}" if name.lower() in ICONS or names_a_file(name) else match.group()


def unmarked(text: str) -> str:
    """For a place that takes one plain line. An icon goes back to its name in brackets."""
    text = re.sub(f"{ICON}([^{ICON}]+){ICON}", r"[\1]", text)
    return text.replace(BOLD, "").replace(ITALIC, "").replace(BREAK, " ")


def spans(text: str, plain: Span, icon: Callable[[str], Drawing]) -> Iterator[Span]:
    style = plain
    for part in _MARKS.split(text.replace(BREAK, "\n")):
        if part == BOLD:
            style = replace(style, bold=not style.bold)
        elif part == ITALIC:
            style = replace(style, italic=not style.italic)
        elif len(part) > 2 and part[0] == part[-1] == ICON:
            yield Span(drawing=icon(part[1:-1]), height=1)
        elif part:
            yield Span(part, style.bold, style.italic, style.font, style.fill)
