"""Rules for markdown-it: lines of HTML, and the lines by which other tools mark up a page."""

import html
import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from dicepress.book.markdown.attributes import BRACES, TAG, HtmlTag, html_tag, in_braces
from dicepress.book.markdown.tree import BLOCKS

_PAGE_BREAK = re.compile(
    r"\\(?:newpage|pagebreak|clearpage|cleardoublepage|page)(?:\{[^{}]*\}|\[\d\])?"
    r"|<!--\s*(?:page[ -]?break|new[ -]?page)\s*-->",
    re.IGNORECASE,
)
_SPACING = re.compile(
    r"\\(?:column(?:break)?|vfill|(?:big|med|small)skip|noindent|maketitle|vspace\*?\{[^{}]*\})"
    r"|::?|<!doctype[^>]*>|\{:[^{}]*\}",
    re.IGNORECASE,
)
_CONTENTS = re.compile(r"\[toc\]|\[\[_?toc_?\]\]|\\tableofcontents", re.IGNORECASE)
_DIVISION = re.compile(r":{3,}+\s*+(?:(\{[^{}]*\})|([\w-]+))?\s*+(.*?)[\s:]*")
_TAG_NAME = re.compile(r"</?([a-zA-Z][a-zA-Z0-9-]*+)(?:[\s/>]|$)")
_PREFORMATTED = re.compile(r"<pre\b[^<>]*>\n?(.*?)(?:</pre\s*>|\Z)(.*)", re.DOTALL | re.IGNORECASE)


def block_rules(parser: MarkdownIt) -> None:
    ends = ["paragraph", "reference", "blockquote"]  # a table ends where a quote would
    parser.block.ruler.at("html_block", _html, {"alt": ends})
    parser.block.ruler.before("fence", "directive", _directive, {"alt": ends})


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _push_tag(state: StateBlock, line: int, name: str, attrs: dict[str, str], end: str) -> None:
    token = state.push("tag", "", 0)
    token.meta, token.map = (
        {"tag": HtmlTag(name, attrs, end == "close", end == "empty")},
        [line] * 2,
    )


def _push_inline(state: StateBlock, line: int, text: str) -> None:
    token = state.push("inline", "", 0)
    token.content, token.map, token.children = text, [line, line + 1], []


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that is not printed itself: a page break, a ::: fence, attributes and the like."""
    line = _line(state, start)
    if not line.startswith(("\\", "<", ":", "{", "[")) or len(line) > 600:
        return False
    kinds = _PAGE_BREAK, _CONTENTS, _DIVISION, BRACES, _SPACING
    found = next(filter(None, (kind.fullmatch(line) for kind in kinds)), None)
    if not found or silent:
        return bool(found)
    if found.re is _PAGE_BREAK:
        _push_tag(state, start, "pagebreak", {}, "empty")
    elif found.re is _CONTENTS:
        _push_tag(state, start, "nav", {"toc": ""}, "empty")
    elif found.re is BRACES:
        state.push("attributes", "", 0).meta = in_braces(line)
    elif found.re is _DIVISION:
        attrs = in_braces(found[1]) if found[1] else {"class": found[2] or ""}
        _push_tag(state, start, "div", attrs, "open" if found[1] or found[2] else "close")
        if title := found[3].removeprefix("[").removesuffix("]") or attrs.get("title"):
            _push_inline(state, start, f"<summary>{title}</summary>")
    state.line = start + 1
    return True


def _html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike CommonMark's, it reads the Markdown inside, and ends where a Markdown block starts."""
    line = _line(state, start)
    named = _TAG_NAME.match(line)
    if not named or state.is_code_block(start):
        return False
    name, whole = named[1].lower(), TAG.match(line)
    if whole and not html_tag(whole):
        return False
    if name not in BLOCKS and (silent or not whole or whole.end() < len(line) or name == "img"):
        return False
    if silent:
        return True
    state.line = _end_of_pre(state, start, end) if name == "pre" else _end(state, start, end)
    text = state.getLines(start, state.line, state.blkIndent, False).strip()
    if typed := name == "pre" and _PREFORMATTED.match(text):
        token = state.push("code_block", "code", 0)
        code = TAG.sub(lambda tag: "\n" * (tag[2].lower() == "br"), typed[1])
        token.content, token.map, token.info = html.unescape(code) or "\n", [start] * 2, "pre"
        text = typed[2]
    _push_inline(state, start, text)
    return True


def _end_of_pre(state: StateBlock, start: int, end: int) -> int:
    return next((n + 1 for n in range(start, end) if "</pre" in _line(state, n).lower()), end)


def _end(state: StateBlock, start: int, end: int) -> int:
    others = [rule for rule in state.md.block.ruler.getRules("paragraph") if rule is not _html]
    for number in range(start + 1, end):
        if state.isEmpty(number) or state.sCount[number] < state.blkIndent:
            return number
        if _line(state, number).lower().startswith("<pre"):
            return number
        if not state.is_code_block(number) and any(r(state, number, end, True) for r in others):
            return number
    return end
