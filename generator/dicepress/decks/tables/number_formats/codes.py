"""Parses a number format's code, and chooses its section for a value."""

import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

LONGEST_CODE = 255  # as in Excel
SYSTEM_DATE = "[$-F800]yyyy-mm-dd"  # shown as the reader's own computer writes dates

# Those with a currency sign are missing: a file that does not spell them out does not say which.
_BUILT_IN = {
    **{0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%"},
    **{11: "0.00E+00", 12: "# ?/?", 13: "# ??/??", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy"},
    **{18: "h:mm AM/PM", 19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss"},
    **dict.fromkeys((37, 38), "#,##0;(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00;(#,##0.00)"),
    **{41: "#,##0;(#,##0);-", 43: "#,##0.00;(#,##0.00);-"},
    **{45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0", 48: "##0.0E+0", 49: "@"},
    **dict.fromkeys((14, 22, *range(27, 37), *range(50, 59), *range(71, 82)), SYSTEM_DATE),
}
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|(?P<padding>_.)|(?P<fill>\*.)'
    r"|\[(?P<elapsed>h+|m+|s+)]|\[(?P<bracket>[^]]*)]"
    r"|(?P<general>general)|(?P<noon>am/pm|a/p)|(?P<exponent>e[-+])|(?P<date>y+|m+|d+|h+|s+)"
    r'|(?P<digit>[0#?])|(?P<mark>[.,%/@;])|(?P<unclosed>["[])|(?P<bare>.)',
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_COLOUR = re.compile(r"(?i)black|blue|cyan|green|magenta|red|white|yellow|colou?r ?\d+")
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=) *([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?) *")
# Before a language's four digits, any but 01 choose another calendar or other numerals.
_CURRENCY = re.compile(
    r"(?i)\$([^-]*)(?:-(?:(?:0?1(?:01)?(?=.{4}$))?0*([0-9a-f]{1,4})|([a-z]{1,3}(?:-[a-z0-9]+)*)))?"
)
_COMPARISONS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}


class NotUnderstood(Exception):
    """What the sheet shows for this value cannot be told from its format."""


class Token(NamedTuple):
    kind: str  # "text", a punctuation mark, or the name of a group in _TOKEN
    text: str


class _Condition(NamedTuple):
    comparison: str
    bound: float

    def holds(self, value: float) -> bool:
        return bool(_COMPARISONS[self.comparison](value, self.bound))

    def is_for_negatives(self) -> bool:
        return self.comparison in ("<", "<=", "=") and self.bound <= 0 and not self.holds(0)


@dataclass(frozen=True, slots=True)
class Section:
    tokens: tuple[Token, ...]
    kinds: frozenset[str]
    condition: _Condition | None = None
    locale: str = ""  # in lower case: a Windows language code such as 409, or a tag such as en-gb


@dataclass(frozen=True, slots=True)
class Format:
    numbers: tuple[Section, ...]
    text: Section | None

    def section_for(self, value: float) -> tuple[Section, bool]:
        """Also tells whether to put a minus first. A section for negatives alone has its own."""
        sections = self.numbers
        defaults = (_Condition(">=" if len(sections) == 2 else ">", 0), _Condition("<", 0))
        for section, default in zip(sections, defaults, strict=False):
            test = section.condition or default
            if section is sections[-1] and not section.condition and _takes_the_rest(sections):
                break
            if test.holds(value):
                return section, value < 0 and not test.is_for_negatives()
        if not sections or (len(sections) == 1 and sections[0].condition):
            return _section([Token("general", "")]), value < 0
        if sections[-1].condition and not sections[-1].condition.holds(value):
            raise NotUnderstood
        return sections[-1], value < 0


def _takes_the_rest(sections: tuple[Section, ...]) -> bool:
    """Whether the last section serves numbers of either sign, as after [=1]."""
    return sections[0].condition not in (None, (">=", 0))


def code_for(number: int, own: Mapping[int, str]) -> str:
    """The code of the format that a style names. `own` holds those that the workbook defines."""
    return own.get(number, _BUILT_IN.get(number, f"[built-in {number}]"))


@lru_cache(maxsize=512)
def parse(code: str) -> Format | None:
    """None if the code is not understood."""
    if len(code) > LONGEST_CODE:
        return None
    parts: list[list[Token]] = [[]]
    for match in _TOKEN.finditer(code or "General"):
        kind = match.lastgroup or ""
        if match[0] == ";":
            parts.append([])
        elif kind in ("quoted", "escaped", "padding"):
            parts[-1].append(Token("text", " " if kind == "padding" else match[kind]))
        elif kind != "fill":  # which repeats only as far as the column has room
            parts[-1].append(Token(match[0] if kind == "mark" else kind, match[kind]))
    try:
        sections = [_section(part) for part in parts]
    except NotUnderstood:
        return None
    text = sections.pop() if len(sections) == 4 or "@" in sections[-1].kinds else None
    return Format(tuple(sections), text) if len(sections) < 4 else None


def _section(tokens: list[Token]) -> Section:
    kept, condition, locale = [], None, ""
    for token in tokens:
        if token.kind == "unclosed":
            raise NotUnderstood
        if token.kind != "bracket":
            kept.append(token)
        elif test := _CONDITION.fullmatch(token.text):
            condition = _Condition(test[1], float(test[2]))
        elif currency := _CURRENCY.fullmatch(token.text):
            kept.append(Token("text", currency[1]))
            locale = (currency[2] or currency[3] or "").lower()
        elif not _COLOUR.fullmatch(token.text):
            raise NotUnderstood
    return Section(tuple(kept), frozenset(token.kind for token in kept), condition, locale)
