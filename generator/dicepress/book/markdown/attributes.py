"""HTML's tags, and the attributes in braces that Pandoc, kramdown and Homebrewery add."""

import html
import re
from typing import NamedTuple

_VALUE = r"\"[^\"]*\"|'[^']*'|[“”][^“”]*[“”]"
TAG = re.compile(rf"<(/?)([a-zA-Z][a-zA-Z0-9-]*+)(?=[\s/>])((?:=\s*+(?:{_VALUE})|[^<>])*+)>")
_PAIR = re.compile(rf"([^\s=,;/\"']++)(?:\s*=\s*({_VALUE}|\S+))?")
_NEED_NO_VALUE = re.compile(
    "allowfullscreen|alt|async|autoplay|border|center|checked|compact|controls|defer|disabled"
    "|download|hidden|loop|markdown|muted|noshade|nowrap|open|playsinline|reversed|selected|data-.*"
)

_NAMED = rf"(?:#[^\s{{}}]++|\.[^\W\d][\w:.-]*+|-|[\w-]++=(?:{_VALUE}|[^\s{{}}]++))"
_STYLES = r"(?:[\w-]++,)*+[a-z-]{3,}+:[^\s{}][^{}\n]{0,300}+"
BRACES = re.compile(rf"\{{(?::[^{{}}\n]{{0,500}}+|\s*+(?:{_NAMED}\s*+){{1,20}}|{_STYLES})\}}")


class HtmlTag(NamedTuple):
    name: str
    attrs: dict[str, str]
    closes: bool  # like </b>
    empty: bool  # like <b/>


def html_tag(found: re.Match[str]) -> HtmlTag | None:
    """None for words that only stand between < and >, as in "if a<b and c>d"."""
    rest = found[3].rstrip()
    pairs = _PAIR.findall(rest.removesuffix("/"))
    if "=" not in rest and not all(_NEED_NO_VALUE.fullmatch(key.lower()) for key, _ in pairs):
        return None
    return HtmlTag(found[2].lower(), _read(pairs), bool(found[1]), rest.endswith("/"))


def in_braces(text: str) -> dict[str, str]:
    """Those of {#id .class key=value}, {: .class} or {key:value,key:value}."""
    inside = text[1:-1].strip(": ")
    if re.fullmatch(_STYLES, inside):
        return _read([("style", inside.replace(",", ";"))])
    pairs = _PAIR.findall(inside)
    attrs = _read([(key, value) for key, value in pairs if value])
    if classes := [key[1:].replace(".", " ") for key, _ in pairs if key[0] == "."]:
        attrs["class"] = " ".join(classes)
    if named := re.search(r"(?:^|\s)#(\S+)", inside):
        attrs["id"] = named[1]
    return attrs | ({"toc": ""} if inside == "toc" else {})


def _read(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """Each declaration of a `style` becomes an attribute too."""
    attrs = {key.lower(): html.unescape(value.strip("\"'“”")) for key, value in pairs}
    for declaration in attrs.get("style", "").split(";"):
        key, _, value = declaration.lower().partition(":")
        if value and key.strip() not in ("src", "href"):
            attrs[key.strip()] = value.replace("!important", "").strip()
    return attrs
