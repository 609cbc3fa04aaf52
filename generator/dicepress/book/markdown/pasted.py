"""Text pasted from a word processor or a web page, made Markdown. Every line keeps its number."""

import re
from collections.abc import Iterable, Iterator

_ODD = "\xa0\u2000-\u200a\u202f\u205f\u3000"  # spaces that Markdown does not take for one
_ODD_SPACE, _S = re.compile(f"[{_ODD}]"), f"[ \t{_ODD}]"
_BULLETS, _INNER_BULLETS = "•●▪■‣⁃∙\uf0b7\uf0a7", "◦○▫"  # the last two are Word's
_SIGN = rf"(?:[-*+:]|#{{1,6}}|\d{{1,9}}[.)]|\[[ xX{_ODD}]\]|\[[^\]]{{1,200}}\]:|!!!|:::+)"
# The places where a space is syntax: among a line's opening signs, at its end, and so on.
_SYNTAX = re.compile(
    rf"^(?:{_S}|>|{_SIGN}(?={_S}))++(?:\[!\w+\][-+]?{_S}++)?"
    rf"|^(?:{_S}|[-*_=:|>])++$"
    rf"|(?<!{_S}){_S}++(?:$|#+{_S}*$|\{{[#.:][^{{}}]*\}})"
    r"|</?[a-zA-Z][^<>]*>|\]\([^()]{0,999}\)"
    rf"|^ {{0,3}}\[[^\]^]{{1,200}}\]:.*"
)
_FENCE = re.compile(r"(?:\s|>|[-*+] |\d+[.)] )*+(`{3,}+(?!.*`)|~{3,}+)(.*)")
_ITEM = re.compile(r"\s*(?:(?:[-*+:]|\d{1,9}[.)]|!!!)\s|\[\^)")
_PASTED_ITEM = re.compile(
    rf"((?: ?>)*)(\s*)(?:([•{_INNER_BULLETS}]\s*+|[{_BULLETS}]\s++|[o–—]\t)"
    rf"(?![{_BULLETS}{_INNER_BULLETS}])"  # a row of them is a track or a score
    r"|(?<=\t)(?=\d{1,3}[.)]\t))(?=\S)"
)
_CLOSE_HEADING = re.compile(r"^(#{2,6})(?=[^\W\d_])")
_PAGE_NUMBER = re.compile(r"\t\d+(?=\**\]\(#)")  # in Google Docs' contents: not this book's pages
_CLOSING_SIGNS = re.compile(r"(?<=\S) #{1,6}(?= \{#[^{}]{1,200}\}$)")  # in "## Goal ## {#goal}"
_EMPTY_TASK = re.compile(r"^(\s*+[-*+] \[[ xX]\])\s*$")  # a box to write beside
_LAST_BREAK = re.compile(r"(?<=\S) ?(?<![\\>])\\(?:newpage|pagebreak)$")
_DEFINITION = re.compile(r"^(\*\*[^*]+\*\*) *::(.*)")  # Homebrewery's, which takes one line
_ABBREVIATION = re.compile(r"^\*\[([^\[\]]{1,40})\]: (.*)")  # paper has no tips to point at
_RULE = re.compile(r"(?:[-*] *+){3,}+")


def tidied(lines: Iterable[str]) -> Iterator[str]:
    fence, listed = "", False  # the signs that end the open code block; whether a list is open
    margin: int | None = None  # how far the open list of pasted bullets is indented
    for typed in lines:
        line = typed.lstrip("\ufeff\u200b").replace("\f", "<pagebreak>")
        if _ODD_SPACE.search(line):
            line = _SYNTAX.sub(lambda found: _ODD_SPACE.sub(" ", found[0]), line)
            if _ODD_SPACE.match(typed) and not (fence or listed):  # an indent, and not code
                line = line.lstrip(" ")
        signs = _FENCE.match(line)
        if fence:
            fence = "" if signs and signs[1].startswith(fence) and not signs[2].strip() else fence
        elif signs:
            fence, listed = signs[1], listed and not line.startswith(signs[1])
        elif item := _PASTED_ITEM.match(line):
            indent = len(item[2].expandtabs(4))
            inner = bool(item[3]) and item[3][0] in _INNER_BULLETS + "o"
            if margin is None:
                margin, inner = 0 if listed else indent, False
            indent = max(indent - margin, 2 * inner)
            line = f"{item[1]}{' ' * min(indent, 40)}{'- ' * bool(item[3])}{line[item.end() :]}"
            listed = True
        elif line.strip():
            line = _DEFINITION.sub(r"\1 \2<br>", _CLOSE_HEADING.sub(r"\1 ", line))
            line = _CLOSING_SIGNS.sub("", _PAGE_NUMBER.sub("", line))
            line = _EMPTY_TASK.sub(r"\1 &nbsp;", _LAST_BREAK.sub("<pagebreak>", line))
            line = _ABBREVIATION.sub(r"**\1**: \2<br>", line)
            opens = _ITEM.match(line) and not _RULE.fullmatch(line)
            listed = bool(opens) or (listed and line[0] in " \t")
            margin = margin if listed else None
        yield line
