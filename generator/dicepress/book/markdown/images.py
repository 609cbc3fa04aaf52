"""The pictures that a Markdown file names, and the sizes that it gives them."""

import base64
import binascii
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import unquote

from dicepress.book.markdown.tree import Node
from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Drawing

PIXEL = 25.4 / 96  # millimetres, as in CSS
EM = 16 * PIXEL  # a browser's usual type
_UNITS = {"": PIXEL, "px": PIXEL, "pt": PT, "mm": 1, "cm": 10, "in": 25.4, "em": EM, "rem": EM}
_LENGTH = re.compile(r"\s*(\d{1,6}(?:\.\d{1,20})?|\.\d{1,20})\s*([a-z]*|%)\s*")
_SIZE_IN_CAPTION = re.compile(r"(?:^|\|)\s*(\d{2,4})(?:x\d{1,4})?\s*$")  # Obsidian's ![words|120]


@dataclass(frozen=True, slots=True)
class _Embedded:
    data: bytes

    def read_once(self, path: str, place: str | None = None) -> bytes:
        if path != "embedded":
            raise InputError(f'an embedded picture cannot link to "{path}".', place)
        return self.data


@dataclass(frozen=True, slots=True)
class Images:
    loader: ArtLoader
    path: str  # of the Markdown file
    embedded: Mapping[str, str]

    def is_remote(self, image: Node) -> bool:
        source = image.attrs.get("src", "").strip()
        remote = re.match(r"[a-zA-Z][\w+.-]+:|//|$", source)
        return bool(remote) and source not in self.embedded

    def drawing(self, image: Node) -> Drawing:
        source, place = image.attrs["src"].strip(), image.place
        if source not in self.embedded:
            path = self._found(image)  # one icon may stand in every row of a table
            return self.loader.once(("picture", path), lambda: self.loader.picture(path, place))
        try:
            data = base64.b64decode(unquote(self.embedded[source]) + "==")
        except (binascii.Error, ValueError):
            raise InputError("this embedded picture is damaged. Export it again.", place) from None
        return self.loader.picture("embedded", place, files=_Embedded(data))

    def _found(self, image: Node) -> str:
        """The first that exists of the paths that it may mean, or else the likeliest."""
        files, folder = self.loader.files, posixpath.dirname(self.path)
        typed = image.attrs["src"].strip()
        bare = unquote(re.split("[?#]", typed)[0]).replace("\\", "/")
        paths = []
        for source in (unquote(typed), typed, bare):
            inside = source.startswith(("content/", "templates/"))
            paths.append(source if inside else posixpath.join(folder, source.lstrip("/")))
        paths += [bare.lstrip("/")] * bare.startswith("/")  # from the top of a web site
        paths = [posixpath.normpath(path) for path in paths]
        if found := next((path for path in paths if files.exists(path, image.place)), None):
            return found
        if "anywhere" in image.attrs:  # Obsidian finds a file by its name alone
            ending = f"/{typed.casefold()}"
            listed = (*files.list(folder), *files.list("content"))
            return next((path for path in listed if path.casefold().endswith(ending)), paths[0])
        return paths[2]


def take_size_from_caption(image: Node) -> None:
    last = image.children[-1] if image.children else image
    if (size := _SIZE_IN_CAPTION.search(last.text)) and "|" in size[0]:
        last.text, image.attrs["width"] = last.text[: size.start()].rstrip(), size[1]


def size_of(image: Node, drawing: Drawing) -> tuple[float, float]:
    """The width that it asks for: in millimetres, or else as a share of the column. 0 for none."""
    widths, share = [], 0.0
    for name, k in (("width", 1), ("height", drawing.width / drawing.height)):
        if length := _LENGTH.fullmatch(image.attrs.get(name, "").lower()):
            widths.append(k * float(length[1]) * _UNITS.get(length[2], 0))
            share = min(float(length[1]) / 100, 1) if (name, length[2]) == ("width", "%") else share
    return 0 if share else min(filter(None, widths), default=0), share


def alt_of(image: Node) -> str:
    """Its title, or else its caption, or else the name of its file."""
    given = image.attrs.get("title", ""), image.words, image.attrs.get("alt", "")
    return next(filter(None, map(str.strip, given)), "") or _stem(image)


def has_caption(image: Node) -> bool:
    """Exports give a picture its file's name, or a stock word, for want of a caption."""
    name = posixpath.basename(unquote(image.attrs.get("src", ""))).lower()
    return image.words.strip().lower() not in (name, "image", "untitled", "alt text", "image.png")


def _stem(image: Node) -> str:
    source = unquote(image.attrs.get("src", ""))
    named = not source.startswith("data:") and posixpath.splitext(posixpath.basename(source))[0]
    return named or "picture"
