"""An SVG file parsed strictly, and its links."""

import base64
import binascii
import posixpath
import re
from collections.abc import Callable
from typing import Any, TypeAlias
from urllib.parse import unquote, unquote_to_bytes

from lxml import etree

from dicepress.errors import InputError

Element: TypeAlias = Any
Locate: TypeAlias = Callable[[int], str]  # from a line of the SVG to "file:line"

XLINK = "{http://www.w3.org/1999/xlink}href"
FIELD = "data-dicepress-field"  # marks a text or a picture that each card fills in
MOST_ELEMENTS = 50_000
MOST_PATH_DATA = 5_000_000  # characters
MOST_FROM_ENTITIES = 10_000_000  # characters
REFERENCE = re.compile(r"""url\(\s*['"]?#([^'")\s]+)""")
_PLAIN_ENTITY = re.compile(rb"""<!ENTITY\s+([\w.:-]+)\s+("[^"&<]*"|'[^'&<]*')\s*>""")


def parse_svg(data: bytes, locate: Locate) -> Element:
    """The root element. Bad XML is not repaired, since something else would print."""
    if b"<!ENTITY" in data.replace(b"\0", b""):  # as UTF-16 too
        data = _without_entities(data, locate)
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    text = data.lstrip()  # a template's opening tags leave blank lines before <?xml
    text = b"\n" * data[: len(data) - len(text)].count(b"\n") + re.sub(
        rb"""^<\?xml(?![^>]*encoding=["'](?!(?i:utf-8)))[^>]*\?>""", b"", text
    )
    try:
        root = etree.fromstring(text, parser)
    except etree.XMLSyntaxError as error:
        if "XML_PARSE_HUGE" in error.msg:
            raise _too_complex("a part over 10 MB, or is nested too deeply", locate) from error
        cause = re.sub(r", line \d+, column \d+$", "", error.msg)
        raise InputError(
            f"this is not well-formed SVG: {cause}. Mend it, or save it again as plain SVG.",
            locate(error.lineno or 1),
        ) from error
    declared = root.getroottree().docinfo.internalDTD
    if next(root.iter(etree.Entity), None) is not None or (declared and declared.entities()):
        raise _has_entities(locate)
    if tag_of(root) != "svg":
        raise InputError(f"this is not SVG: it starts with <{tag_of(root)}>, not <svg>.", locate(1))
    if sum(1 for _ in root.iter()) > MOST_ELEMENTS:
        raise _too_complex(f"more than {MOST_ELEMENTS:,} elements", locate)
    if len(data) > MOST_PATH_DATA and len("".join(root.xpath("//@d|//@points"))) > MOST_PATH_DATA:
        raise _too_complex(f"more than {MOST_PATH_DATA // 10**6} MB of paths", locate)
    return root


def _without_entities(data: bytes, locate: Locate) -> bytes:
    """Spells out the entities by which Illustrator names its namespaces and styles."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        data = re.sub(r"^<\?xml[^>]*\?>", "", data.decode("utf-16", "replace")).encode()
    values = {name: quoted[1:-1] for name, quoted in reversed(_PLAIN_ENTITY.findall(data))}
    data = _PLAIN_ENTITY.sub(lambda entity: b"\n" * entity.group().count(b"\n"), data)
    used = re.compile(rb"&([\w.:-]+);")
    added = sum(len(values.get(name, b"")) for name in used.findall(data))
    if b"<!ENTITY" in data.replace(b"\0", b"") or added > MOST_FROM_ENTITIES:
        raise _has_entities(locate)

    def spelt(entity: re.Match[bytes]) -> bytes:
        value = re.sub(rb"\s", b" ", values.get(entity[1], entity.group()))
        return value.replace(b'"', b"&quot;").replace(b"'", b"&apos;")

    def in_tag(tag: re.Match[bytes]) -> bytes:
        return used.sub(spelt, tag.group())

    data = re.sub(rb"<[^<>]*", in_tag, data)
    if not values.keys().isdisjoint(used.findall(data)):
        raise _has_entities(locate)
    return data


def _has_entities(locate: Locate) -> InputError:
    return InputError(
        "XML entities may hold only plain words, for use in attributes. "
        "Save the file as plain SVG, with no <!ENTITY>.",
        locate(1),
    )


def _too_complex(what: str, locate: Locate) -> InputError:
    return InputError(f"this SVG has {what}. Simplify it, or save it as PNG.", locate(1))


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def link_of(element: Element) -> str:
    return str(element.get("href") or element.get(XLINK) or "").strip()


def linked_path(link: str, beside: str, place: str) -> str:
    """The path that a link in the file `beside` leads to. It is confined when it is read."""
    link = re.sub(r"^file://(?:localhost)?(?:/(?=[A-Za-z]:)|(?=/))", "", link, flags=re.IGNORECASE)
    if re.match(r"[a-zA-Z][\w+.-]+:|//", link):
        raise InputError(
            f'the link "{link[:80]}" leads outside the project. Copy the picture beside the SVG '
            "and link to it by name, or embed it.",
            place,
        )
    folder = posixpath.dirname(beside.replace("\\", "/"))
    path = unquote(link).replace("\\", "/")
    return posixpath.normpath(path if path[1:2] == ":" else posixpath.join(folder, path))


def embedded(link: str, place: str) -> bytes:
    """The contents of a data: link."""
    header, _, body = link.partition(",")
    try:
        content = unquote_to_bytes(body)
        return base64.b64decode(content + b"==") if header.endswith("base64") else content
    except binascii.Error as error:
        raise InputError("an embedded picture is damaged. Embed it again.", place) from error
