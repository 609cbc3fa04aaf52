"""Rules for markdown-it: tags, attributes, and the marks of Obsidian, Pandoc and GitHub."""

import re
from collections.abc import Callable
from typing import TypeAlias

from markdown_it import MarkdownIt
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline

from dicepress.book.markdown.attributes import BRACES, TAG, html_tag, in_braces

_Found: TypeAlias = re.Match[str]
_Rule: TypeAlias = Callable[[StateInline, _Found], bool]

_COMMAND = re.compile(r"\\(?:(?!text\{)([a-z]+)|text\{([^{}]+)\})")
_SIGNS = {
    **{"times": "×", "div": "÷", "cdot": "·", "pm": "±", "approx": "≈", "infty": "∞"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠"},
    **{"to": "→", "rightarrow": "→", "leftarrow": "←"},
}
_SIZE = re.compile(r"(\d{1,5}%?)?(?:x(\d{0,5}))?")
_TARGET = re.compile(r"\s*(.*?)(?:\s+=([\d%x]+))?(?:\s+[\"“](.*)[\"”])?\s*")
_FILE = re.compile(r"[^()]*\.[a-zA-Z0-9]{2,4}(?:#.*)?|#.+|.*\(\d+\).*\.\w{2,4}")


def inline_rules(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("html_inline", _extension)


def _extension(state: StateInline, silent: bool) -> bool:
    """It comes after Markdown's own rules, so it sees only what they could not read."""
    sign = state.src[state.pos]
    for pattern, rule in _RULES.get(sign, ()):
        if found := pattern.match(state.src, state.pos, state.posMax):
            if silent and sign != "<":
                return False
            state.pos = found.end()
            if silent or rule(state, found):
                return True
            state.pos = found.start()
    return False


def _wrap(state: StateInline, name: str, inside: tuple[int, int], attrs: dict[str, str]) -> bool:
    """Reads a stretch of the source as the inside of an element."""
    after, limit = state.pos, state.posMax
    state.push(f"{name}_open", name, 1).attrs.update(attrs)
    state.pos, state.posMax = inside
    state.md.inline.tokenize(state)
    state.pos, state.posMax = after, limit
    state.push(f"{name}_close", name, -1)
    return True


def _wrapped(name: str) -> _Rule:
    return lambda state, found: _wrap(state, name, found.span(1), {})


def _dropped(state: StateInline, found: _Found) -> bool:
    return True


def _as_typed(problem: str) -> _Rule:
    def rule(state: StateInline, found: _Found) -> bool:
        state.push("warning", "", 0).content = problem.format(" ".join(found[0][:60].split()))
        state.push("text", "", 0).content = found[0]
        return True

    return rule


def _tag(state: StateInline, found: _Found) -> bool:
    if tag := html_tag(found):
        token = state.push("tag", "", 0)
        token.content, token.meta = found[0], {"tag": tag}
    return bool(tag)


def _page_break(state: StateInline, found: _Found) -> bool:
    state.push("pagebreak", "pagebreak", 0)
    return True


def _attributes(state: StateInline, found: _Found) -> bool:
    """Braces may be a game's own signs, as in {X=2}, so those count only straight after a link."""
    follows = state.src[: found.start()][-2:].rstrip(" ").endswith((")", "]", "`"))
    ends = found.end() == len(state.src)
    if not (follows or re.match(r"\{\s*[:#.]", found[0]) or (ends and found[0] == "{-}")):
        return False
    if ends or follows:
        state.pending = state.pending.rstrip(" ")
    state.push("attributes", "", 0).meta = in_braces(found[0])
    return True


def _span(state: StateInline, found: _Found) -> bool:
    return _wrap(state, "span", found.span(1), in_braces(found[2]))


def _sized(size: str) -> dict[str, str] | None:
    found = _SIZE.fullmatch(size.strip())
    return {"width": found[1] or "", "height": found[2] or ""} if found else None


def _wiki_link(state: StateInline, found: _Found) -> bool:
    """Obsidian's [[note#heading|words]], and ![[picture.png|width]]."""
    target, words = found[2].strip(), (found[3] or "").strip()
    if found[1] and re.search(r"\.(?!md$|pdf$)[a-zA-Z]{3,4}$", target):
        alt, _, last = words.rpartition("|")
        size = _sized(last)
        attrs = {"src": target, "alt": words if size is None else alt, "anywhere": ""}
        state.push("image", "img", 0).attrs.update(attrs | (size or {}))
        return True
    if words:
        return _wrap(state, "a", found.span(3), {"wiki": target})
    state.push("a_open", "a", 1).attrs["wiki"] = target
    state.push("text", "", 0).content = target.lstrip("#").replace("#", " > ")
    state.push("a_close", "a", -1)
    return True


def _loose_link(state: StateInline, found: _Found) -> bool:
    """One whose path has spaces, or that gives a size as in ![](a.png =120x80)."""
    parts = _TARGET.fullmatch(found[3])
    if not parts or not _FILE.fullmatch(parts[1]):
        return False
    if not found[1]:
        return _wrap(state, "a", found.span(2), {"href": parts[1]})
    attrs = {"src": parts[1], "title": parts[3] or ""} | (_sized(parts[2] or "") or {})
    return _wrap(state, "img", found.span(2), attrs)


def _inline_note(state: StateInline, found: _Found) -> bool:
    end = parseLinkLabel(state, found.start() + 1)
    state.pos = end + 1
    return end > 0 and _wrap(state, "footnote_ref", (found.end(), end), {})


def _emoji(state: StateInline, found: _Found) -> bool:
    token = state.push("emoji", "", 0)
    token.content, token.attrs = found[0], {"name": found[1]}
    return True


def _formula(state: StateInline, found: _Found) -> bool:
    """One that needs only a few of TeX's signs is printed with them."""
    plain = _COMMAND.sub(lambda each: each[2] or _SIGNS.get(each[1], each[0]), found[0].strip("$"))
    if re.search(r"[\\{}^_&]", plain):
        problem = 'the formula "{}" prints as typed. Write it with signs such as × and ½.'
        return _as_typed(problem)(state, found)
    state.push("text", "", 0).content = " ".join(plain.split())
    return True


def _rules(*pairs: tuple[str, _Rule]) -> list[tuple[re.Pattern[str], _Rule]]:
    return [(re.compile(pattern), rule) for pattern, rule in pairs]


_BRACKETS = _rules(
    (r"(!?)\[\[([^\[\]|\n]{1,300}?)(?:\\?\|([^\[\]\n]{1,300}))?\]\]", _wiki_link),
    (r"\[([^\[\]]{0,999})\](" + BRACES.pattern + ")", _span),
    (r"(!?)\[([^\[\]]{0,500})\]\(((?:[^()\n]|\([^()\n]{0,99}\)){1,500})\)", _loose_link),
    (
        r"!?\[[^\[\]]{0,500}\](?:\(|\[[^\W\d][^\[\]\n]{0,99}\])",
        _as_typed(
            '"{}" is no link or picture that can be read, so it prints as typed. Write it like '
            "[words](#set-up) or ![caption](picture.png), or write \\[ for a plain [."
        ),
    ),
)
_RULES = {
    "[": _BRACKETS,
    "!": _BRACKETS,
    "<": _rules(
        (TAG.pattern, _tag),
        (r"(?i)<!--\s*(?:page[ -]?break|new[ -]?page)\s*-->", _page_break),
        (r"(?s)<!--.{0,2000}?-->", _dropped),
        (r"<!--", _as_typed("this comment has no --> to end it, so it prints.")),
    ),
    "{": _rules((BRACES.pattern, _attributes)),
    "=": _rules((r"(?<![=\w])==(?=[^\s=])([^=]{1,999})(?<=\S)==(?!=)", _wrapped("mark"))),
    "^": _rules(
        (r"\^\[", _inline_note),
        (r"\^([-+−]?\w{1,12})\^", _wrapped("sup")),
        (
            r"(?<!\S)\^(?=[a-z-]*\d|[a-z]{4})[a-z0-9-]{4,40}\Z",
            _dropped,
        ),  # Obsidian's name of a block
    ),
    "~": _rules(
        (r"(?<=\w)~(?<!\d~)(\w{1,12})~(?!~)", _wrapped("sub")),
        (r"(?<![\w~])~([^\W\d][^~\n]{0,200})(?<=\S)~(?![\w~])", _wrapped("s")),
    ),
    ":": _rules((r"(?<![^\W_]):([a-z][a-z0-9_-]{0,40}|[-+]1|100|1234):(?![^\W_])", _emoji)),
    "$": _rules(
        (
            r"\$\$[^$]{1,999}\$\$|\$(?=[^$]{0,200}\\[a-z]{2})[^\s$][^$]{0,200}(?<=\S)\$",
            _formula,
        )
    ),
}
