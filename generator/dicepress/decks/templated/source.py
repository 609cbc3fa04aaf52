"""A template's text, with the Jinja tags that a drawing program escaped or split repaired."""

import re
from dataclasses import dataclass
from html import unescape
from urllib.parse import unquote

from dicepress.decks.assets import Assets, Located
from dicepress.press.svg.document import embedded

CHANGING = "data-dicepress-changing"  # marks the elements whose contents depend on the card

# No match runs past the next opening, so a file full of unclosed ones is still read in one pass.
_JINJA = re.compile(r"\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}", re.DOTALL)
_SPAN_TAG = re.compile(r"</?(?:svg:)?(?:tspan|flowSpan)\b[^<>]*>")
_SPLIT_OPENING = re.compile(rf"\{{((?:{_SPAN_TAG.pattern})++)([{{%])")
_SPLIT_CLOSING = re.compile(rf"([}}%])((?:{_SPAN_TAG.pattern})++)\}}")
# As in {{ Hit points }} and {{ rich(Rules text) }}.
_HEADING = re.compile(r"(?:(?<=^\{\{)|(?<=rich\())\s*(\w+(?: \w+)+)\s*(?=[|)]|\}\})")
_KEYWORDS = {"if", "else", "and", "or", "not", "in", "is"}
_WORD = re.compile(r""""([^"]*)"|'([^']*)'|(\w+)""")
_ENCODED_LINK = re.compile(r'(?<=href=")[^"]*%7B(?:%7B|%25)[^"]*', re.IGNORECASE)
_PARENT_DIRS = re.compile(r"^(?:\.\./)+(?=\{)")  # Save As adds it, taking a placeholder for a file
_DATA_LINK = re.compile(r'(?<=href=")data:[^"{]*(?=")')
_ELEMENT = re.compile(
    r"<(?P<tag>(?:svg:)?(?:text|flowRoot))\b(?![^<>]*/>)"
    r"(?:(?!<(?:svg:)?(?:text|flowRoot)\b).)*?</(?P=tag)\s*>"
    r"|<(?P<picture>(?:svg:)?image)\b[^<>]*",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """Embedded pictures are kept aside, so that no card has to copy and parse them."""

    home: Located
    text: str
    pictures: dict[str, bytes]
    spellings: tuple[str, ...]  # the names and strings in its tags that have capitals


@dataclass(frozen=True, slots=True)
class Links:
    """Where a template's links lead: to its own pictures, its folder, or the table's."""

    source: Source
    assets: Assets

    def read_once(self, path: str, place: str | None = None) -> bytes:
        if embedded_picture := self.source.pictures.get(path.rpartition("/")[2]):
            return embedded_picture
        found = self.assets.reachable([Located(self.source.home.files, path)], place)
        return found.files.read_once(found.path, place)


def read_source(home: Located, place: str) -> Source:
    """Line numbers stay as they are in the file."""
    pictures: dict[str, bytes] = {}

    def set_aside(link: re.Match[str]) -> str:
        name = f"embedded picture {len(pictures) + 1}"
        pictures[name] = embedded(unescape(link.group()), home.place)
        return name + "\n" * link.group().count("\n")

    text = _DATA_LINK.sub(set_aside, home.files.read_text(home.path, place))
    text = re.sub(r"^(\s*)<\?xml[^>]*\?>", r"\1", text)  # it may declare an encoding that is gone
    text = _ENCODED_LINK.sub(lambda link: _PARENT_DIRS.sub("", unquote(link.group())), text)
    text = _SPLIT_CLOSING.sub(r"\2\1}", _SPLIT_OPENING.sub(r"{\2\1", text))  # by kerning
    text = _JINJA.sub(_repaired, _ELEMENT.sub(_marked, text))
    words = ("".join(parts) for tag in _JINJA.findall(text) for parts in _WORD.findall(tag))
    spellings = tuple(dict.fromkeys(word for word in words if word != word.lower()))
    return Source(home, text, pictures, spellings)


def is_template(text: str) -> bool:
    return "{{" in text or "{%" in text


def _repaired(tag: re.Match[str]) -> str:
    """Inkscape escapes quotes and comparisons, and wraps a line in the middle of a placeholder."""
    whole = _HEADING.sub(_joined, unescape(_SPAN_TAG.sub("", tag.group())))
    return whole + "".join(_SPAN_TAG.findall(tag.group()))


def _joined(heading: re.Match[str]) -> str:
    words = heading[1].split()
    is_jinja = _KEYWORDS.intersection(words)
    return heading.group() if is_jinja else heading.group().replace(heading[1], "_".join(words))


def _marked(element: re.Match[str]) -> str:
    whole, cut = element.group(), 1 + len(element["tag"] or element["picture"])
    return f'{whole[:cut]} {CHANGING}=""{whole[cut:]}' if is_template(whole) else whole
