"""Emphasis, line breaks and inline icons, for the cells that a template passes through `rich`."""

import logging
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import unescape
from html.entities import html5

from dicepress.decks.assets import names_a_file
from dicepress.decks.icons import ICONS
from dicepress.press.drawing import Drawing
from dicepress.press.text import Span

log = logging.getLogger(__name__)

# Invisible characters carry the marks through the SVG, so that its structure stays the same.
BOLD, ITALIC, ICON, BREAK = "\u2061", "\u2062", "\u2063", "\u2028"

_MARKS = re.compile(f"({BOLD}|{ITALIC}|{ICON}[^{ICON}]+{ICON})")
_BOLD = re.compile(r"\*\*(?=\S)(.+?\*?)(?<=\S)\*\*")
_ITALIC = re.compile(r"(?<![\w*])\*(?=[^\s*])([^*]+)(?<=\S)\*(?![\w*])")
_ESCAPE = re.compile(r"\\(\\n|r\\n|[*[<n])")
_HIDDEN = {"*": "\0", "[": "\1", "<": "\2", "\\n": "\3"}  # while the rest is read
_SHOWN = {ord(code): typed for typed, code in _HIDDEN.items()}
_EMPHASIS = {"b": BOLD, "strong": BOLD, "i": ITALIC, "em": ITALIC}
_TAG = re.compile(rf"(?i)<(/?)(b|strong|i|em)(?:\s+\w+=[^<>]*)?\s*>|\[(/?)([bi])]|[{BOLD}{ITALIC}]")
_LINE_BREAK = re.compile(rf"(?i)(?:</?br\s*/?>|\[br]) *{BREAK}?")
_BLOCK = re.compile(r"(?i)</?(?:p|div|ul|ol|li)(?:\s+\w+=[^<>]*)?\s*/?>")
_OTHER_STYLE = re.compile(r"(?i)</(u|s|strike|del|ins|su[bp]|small|big|span|font|center|mark|a)>")
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});")


def rich(cell: object) -> str:
    r"""**bold**, *italic*, [star], [coin.svg], \n, and the tags and entities that people type.

    The rest stays as typed, such as <player>, and so do \*, \[, \< and \\n.
    """
    text = _ESCAPE.sub(lambda match: _HIDDEN.get(match[1], BREAK), str(cell))
    text = re.sub(r"\[([^][]{1,200})]", _icon, text)
    text = _ITALIC.sub(rf"{ITALIC}\1{ITALIC}", _BOLD.sub(rf"{BOLD}\1{BOLD}", text))
    if "<" in text or "[" in text:
        text = _with_emphasis(_with_breaks(_without_styles(text)))
    return _ENTITY.sub(_character, text).translate(_SHOWN)


def _without_styles(text: str) -> str:
    """Only a tag that is closed counts: <small> alone may be a word of the game."""
    for name in dict.fromkeys(name.lower() for name in _OTHER_STYLE.findall(text)):
        log.warning("rich() cannot print the style of <%s>, so its words print plain.", name)
        text = re.sub(rf"(?i)</?{name}(\s[^<>]*)?>", "", text)
    return text


def _with_breaks(text: str) -> str:
    """A paragraph or a list's item takes lines of its own, and leaves no empty ones."""
    text = _LINE_BREAK.sub(BREAK, text)
    if not _BLOCK.search(text):
        return text
    blocks = _BLOCK.split(re.sub(r"(?i)(<li\b[^<>]*>)\s*", r"\1• ", text))
    return BREAK.join(filter(None, map(str.strip, blocks)))


def _with_emphasis(text: str) -> str:
    """Tags may nest, overlap or be left open, and each mark must still come in pairs."""
    depths = {BOLD: 0, ITALIC: 0}
    starred = {BOLD: False, ITALIC: False}

    def marked(tag: re.Match[str]) -> str:
        name = (tag[2] or tag[4] or "").lower()
        if tag[4] and name not in closed:  # [B] alone is a symbol, as for black mana
            return tag.group()
        mark = _EMPHASIS.get(name, tag.group())
        before = starred[mark] or depths[mark] > 0
        if name:
            depths[mark] = max(0, depths[mark] + (-1 if tag[1] or tag[3] else 1))
        else:
            starred[mark] = not starred[mark]
        return mark * (before != (starred[mark] or depths[mark] > 0))

    closed = re.findall(r"\[/([bi])]", text.lower())
    return _TAG.sub(marked, text) + "".join(mark for mark, depth in depths.items() if depth)


def _character(entity: re.Match[str]) -> str:
    name = entity.group()
    found = unescape(name) if name[1] == "#" else html5.get(name[1:], name)
    if found == "\n":
        return BREAK
    return found if found and (found.isprintable() or found in "\xa0\u2002\u2003\u2009") else name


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
