"""Markdown's own uses of braces and its comments, hidden from Jinja. No line changes its number."""

import logging
import re
from collections.abc import Collection

from dicepress.errors import MOST_FAULTS
from dicepress.templating.site_tags import SITE_TAG, site_tag_text

log = logging.getLogger(__name__)

# Between two signs, it keeps them from opening a tag. No file's text holds one.
SHIELD = "\0"

_NAME = re.compile(r"[^\W\d]\w*")
_OPENING = re.compile(r"\{(?=[{%#])")
_DEFINING = re.compile(
    r"\{%[-+]?\s*(?:for\s(.{0,200}?)\sin\b|(?:set|macro|call|with|import|from)\b(.{0,2000}?)%\})",
    re.DOTALL,
)
_TAG = re.compile(
    r"\{%[-+]?\s*raw\s*[-+]?%\}.{0,9999}?endraw\s*[-+]?%\}"
    r"|\{#(?:[ -].{0,2000}?|[^{}\n]{0,200}?)#\}"
    r"|\{\{(?P<left>-?)(?P<value>.{0,2000}?)(?P<right>-?)\}\}|\{%[-+]?\s*(?P<does>.{0,2000}?)%\}",
    re.DOTALL,
)
_TESTS = re.compile(r"(?:if|elif|for\s.*?\sin)\s(.*)", re.DOTALL)
_OTHER_STATEMENTS = re.compile(r"end(?:if|for|set)\b|else\b|set\s|include\s+['\"]")
_STRING = re.compile(r"\"[^\"]*\"|'[^']*'")
_FILTER = re.compile(r"\|\s*\w+")
_VALUE = re.compile(r"\s*[-(\[]*(?:[\"'0-9]|true|false)")
_KEYWORDS = frozenset(("if", "not", "and", "or", "in", "is", "true", "false", "none"))

_KEY = r"[\w\"'][\w \"'.-]{0,40}:(?:[^\S\n].*)?\n"  # a line of YAML
_FRONT_MATTER = re.compile(
    r"\s*?(?:"
    rf"---[^\S\n]*\n(?:(?:(?:#.*|[^\S\n]*)\n)*+{_KEY}"
    rf"(?:{_KEY}|(?!---)(?:[ \t\xa0#\]}}-].*)??\n)*?)?"
    r"(?:---|\.\.\.)"
    r"|\+\+\+[^\S\n]*\n(?s:.*?)\n\+\+\+"  # Hugo's
    r"|```metadata\n(?s:.*?)\n```(?:\s*```css\n(?s:.*?)\n```)?"  # Homebrewery's
    r"|% \S.*(?:\n%(?: .*)?){0,2}"  # Pandoc's title block
    r")[^\S\n]*(?=\n|\Z)"
)
_CLASSES = r"[a-zA-Z#](?:[\w#,:%.()/-]|\"[^\"\n]{0,99}\"){0,500}+"  # as in {{note,width:5cm
_NEXT = re.compile(
    r"(?P<fence>^(?:[^\S\n]|>|[-*+][ ]|\d+[.)][ ])*+(?P<signs>`{3,}+(?!.*`)|~{3,}+).*)"
    r"|(?P<indented>^(?<=\n\n)(?:[ ]{4}|\t)[ \t]*+(?!\{[%#]|\{\{-)\S)"
    r"|(?P<escaped>\\[\\`<%])"
    r"|(?P<code>(?<!`)(?P<ticks>`++)(?:[^\n]|\n(?!\s*\n)){1,2000}?(?<!`)(?P=ticks)(?!`))"
    r"|(?P<id>\{#[^\s{}#][^\s{}]{0,200}(?:[^\S\n]+(?:[.#][\w-]+|-|[\w-]+=[^{}\n]{1,200}?)){0,9}"
    r"[^\S\n]*(?<!#)\})"
    r"|(?P<comment><!--(?!\s*(?i:page[ -]?break|new[ -]?page)\s*-->)|(?<![\d}])%%|\{::comment\}"
    r"|\{%-? *comment *-?%\})"
    r"|(?P<hidden><(?P<element>(?i:script|style))(?:\s[^<>]*)?>)"
    rf"|(?P<site>{SITE_TAG})"
    rf"|(?P<division>\{{\{{(?P<block>{_CLASSES})[^\S\n]*$)"
    rf"|(?P<span>\{{\{{(?P<inline>{_CLASSES})(?:[ ](?=\s*(?:[\w*_!\[“‘]|\{{\{{))|(?=\}}\}})))"
    r"|(?P<end>\}\})"
    r"|(?P<jinja>\{%[-+]?\s*raw\s*[-+]?%\}|\{[{%#])",
    re.MULTILINE,
)
_ENDS = {"<!": "-->", "%%": "%%", "{:": r"\{:/(?:comment)?\}", "{%": r"\{%-? *endcomment *-?%\}"}
_JINJA_ENDS = {"{{": r"\}\}", "{%": r"%\}", "{#": r"#\}"}
_INDENTED = re.compile(r"(?:(?: {4}|\t).*(?:\n|\Z)|[ \t]*\n)*")
_HOLDS_MORE = re.compile(r"[-*+•:!<{]|\d+[.)]|\[\^|\s|$")  # what is indented below it is prose


def names_in(source: str) -> set[str]:
    """Every name that a statement of the template might define."""
    return {name for tag in _DEFINING.findall(source) for name in _NAME.findall(" ".join(tag))}


def for_jinja(source: str, names: Collection[str], file: str) -> str:
    """`names` are those that the template can use: in code, only a tag with one is filled in."""
    return _Scanner(source, names, file).scanned()


class _Scanner:
    def __init__(self, source: str, names: Collection[str], file: str) -> None:
        self._source, self._names, self._file = source, names, file
        self._front_matter = ""
        self._warned: set[str] = set()
        self._open: list[str] = []  # the closing tags of Homebrewery's {{blocks}}
        self._absent: set[str] = set()  # ends that the rest of the file lacks

    def scanned(self) -> str:
        source, parts, at = self._source, [], 0
        if front := _FRONT_MATTER.match(source):
            parts, at = ["\n" * front[0].count("\n")], front.end()
            self._front_matter = front[0]
        while found := _NEXT.search(source, at):
            text, end = self._read(found)
            parts += source[at : found.start()], text
            at = end
        return "".join([*parts, source[at:]])

    def _read(self, found: re.Match[str]) -> tuple[str, int]:
        """What stands for the thing that was found, and where that ends."""
        source, text, (start, end) = self._source, found[0], found.span()
        match found.lastgroup:
            case "fence":
                end = self._after(rf"\n[^\w\n]*?{found['signs']}+[^\S\n]*$", end) or len(source)
                return self._code(source[start:end]), end
            case "indented":
                before = source[max(0, start - 2000) : start].rstrip().rpartition("\n\n")[2]
                if any(map(_HOLDS_MORE.match, before.split("\n"))):
                    return text[:-1], end - 1
                run = _INDENTED.match(source, start)
                return self._code(run[0] if run else text), run.end() if run else end
            case "code":
                return self._code(text), end
            case "id" if not self._opens_comment(end):
                return _shielded(text), end
            case "comment" if last := self._after(_ENDS[text[:2]], end):
                while source[start - 1 : start] == " " and source[last : last + 1] == " ":
                    last += 1  # two spaces would end the line
                return _comment(source[start:last]), last
            case "hidden" if last := self._after(rf"(?i:</{found['element'].lower()}\s*>)", end):
                name = found["element"]
                return f"<{name}></{name}>{_comment(source[start:last])}", last
            case "site":
                return self._site_tag(text, start), end
            case "division" | "span" if self._is_homebrewery(found):
                name = "div" if found["block"] else "span"
                self._open.append(f"</{name}>")
                classes = (found["block"] or found["inline"]).replace('"', "").split(",")
                style = ";".join(each for each in classes if ":" in each)
                return f'<{name} class="{" ".join(classes)}" style="{style}">', end
            case "end" if self._open:
                return self._open.pop(), end
            case "id" | "division" | "span" | "jinja":
                closing = r"endraw\s*[-+]?%\}" if found["jinja"] and text[2:] else ""
                end = self._after(closing or _JINJA_ENDS[text[:2]], start + 2) or end
                return source[start:end], end
        return text, end

    def _site_tag(self, tag: str, start: int) -> str:
        text = site_tag_text(tag, self._front_matter, self._names)
        if text is not None:
            return tag if text == tag else _shielded(text)
        if tag not in self._warned and len(self._warned) < MOST_FAULTS:
            self._warned.add(tag)
            place = self._file, self._source.count("\n", 0, start) + 1
            log.warning(
                "%s:%d: %s is for a web site's builder, so it is left out.", *place, tag[:80]
            )
        return ""

    def _after(self, pattern: str, start: int) -> int:
        """Where the next match ends; 0 if there is none."""
        if pattern not in self._absent:
            if found := re.compile(pattern, re.MULTILINE).search(self._source, start):
                return found.end()
            self._absent.add(pattern)
        return 0

    def _opens_comment(self, start: int) -> bool:
        """Whether what looks like {#an-id} is the start of a comment that ends further on."""
        opening = self._after(r"\{#", start) or len(self._source)
        return "#}" in self._source[start:opening]

    def _is_homebrewery(self, found: re.Match[str]) -> bool:
        """A misspelt {{name}} must stay a fault, so this takes only what Jinja could never read."""
        classes = found["block"] or found["inline"]
        first = re.split(r"[^\w]", classes)[0]
        if first in _KEYWORDS or classes[len(first) : len(first) + 1] in (".", "("):
            return False
        rest = self._source[found.end() : found.end() + 200].lstrip()
        if re.search("[,:]", classes) or (found["block"] and first not in self._names):
            return True
        word = re.match(r"\w+|[#>\[“‘]|\*\*?\w|!\[|\{\{", rest)
        return first not in self._names and word is not None and word[0] not in _KEYWORDS

    def _code(self, text: str) -> str:
        """A value that is filled in is not escaped, since a backslash would print here."""
        tags = list(_TAG.finditer(text)) if "{" in text else []
        if not all(self._runs(tag["does"]) for tag in tags if tag["does"] is not None):
            return _shielded(text)  # a sample of some other template
        parts: list[str] = []
        at = 0
        for tag in tags:
            if tag["value"] is None:
                written = tag[0]
            elif self._is_known(tag["value"]):
                written = f"{{{{{tag['left']} ({tag['value']})|safe {tag['right']}}}}}"
            else:
                continue
            parts += _shielded(text[at : tag.start()]), written
            at = tag.end()
        return "".join([*parts, _shielded(text[at:])])

    def _runs(self, statement: str) -> bool:
        test = _TESTS.match(statement)
        return self._is_known(test[1]) if test else bool(_OTHER_STATEMENTS.match(statement))

    def _is_known(self, expression: str) -> bool:
        """Whether its first name is the template's. With no name, it must start as a value does."""
        bare = _FILTER.sub("", _STRING.sub("", expression))
        name = next((each for each in _NAME.findall(bare) if each not in _KEYWORDS), None)
        if re.match(r"\s*(?:[\"'][^\"']*[\"']|[-\d.]+)\s*\|", expression):  # a value and a filter
            return True
        return name in self._names if name else bool(_VALUE.match(expression)) and "}" not in bare


def _shielded(text: str) -> str:
    return _OPENING.sub("{" + SHIELD, text)


def _comment(text: str) -> str:
    return "{# " + "\n" * text.count("\n") + " #}"
