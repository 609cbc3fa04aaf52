"""HTML elements. Whatever is not Markup already is text, and is escaped."""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

_NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_ON_A_LINE = {"div", "p", "li", "tr", "section", "figure", "nav", "header"}  # for a readable source


def element(name: str, *children: str, **attributes: str | None) -> Markup:
    """`class_` gives `class`, and `aria_label` gives `aria-label`. Empty ones are left out."""
    pairs = ((key.rstrip("_").replace("_", "-"), value) for key, value in attributes.items())
    opening = name + "".join(f' {key}="{escaped(str(value))}"' for key, value in pairs if value)
    return Markup(f"<{opening}>{joined(children)}</{name}>" + "\n" * (name in _ON_A_LINE))


def joined(parts: Iterable[str]) -> Markup:
    return Markup("".join(map(escaped, parts)))


def escaped(text: str) -> Markup:
    return text if isinstance(text, Markup) else escape(_NOT_TEXT.sub(" ", text))
