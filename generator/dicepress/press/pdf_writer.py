"""Pages into a PDF file, whose bytes depend on nothing but its contents."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from itertools import pairwise
from typing import Any, NamedTuple

import pydyf
from pydyf import Array, Dictionary, String

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT, Tag
from dicepress.press.fonts import Fonts
from dicepress.press.pdf_streams import Stream, plain_stream
from dicepress.press.pdf_structure import Structure
from dicepress.press.piece import Sheet
from dicepress.press.typeface import Embedded, Subset, Typeface
from dicepress.print_options import PrintOptions
from dicepress.progress import tracked
from dicepress.shapes.plane import Box
from dicepress.storage.ownership import BLANK_SEAL, seal

ADDRESS = re.compile(r"https?://|mailto:")


@dataclass(frozen=True, slots=True)
class Link:
    box: Box
    target: str  # an anchor's name, or an address with its scheme
    text: str  # what a screen reader calls it
    tag: Tag  # the "Link" round its words

    def moved(self, x: float, y: float) -> "Link":
        left, bottom, right, top = self.box
        return Link(Box(left + x, bottom + y, right + x, top + y), self.target, self.text, self.tag)


@dataclass(frozen=True, slots=True)
class Anchor:
    """Where links arrive. With a title it is a bookmark too."""

    name: str
    title: str = ""
    level: int = 0


@dataclass(frozen=True, slots=True)
class Page:
    """Encoded once, and ready for any number of files. Lengths are millimetres."""

    size: tuple[float, float]
    layers: tuple[Stream, ...] = ()  # lowest first
    links: tuple[Link, ...] = ()
    anchors: tuple[tuple[Anchor, float], ...] = ()  # each with its height on the page


class Section(NamedTuple):
    """A run of pages, whose links stay inside it. Its own bookmarks go under `bookmark`."""

    pages: Sequence[Page]
    bookmark: str = ""


def page_of(sheet: Sheet, loader: ArtLoader) -> Page:
    drawing = sheet.drawing
    layers = (loader.encoder.layer(*drawing.items),) if drawing.items else ()
    return Page((drawing.width, drawing.height), layers)


def duplex_for(options: PrintOptions, has_backs: bool) -> str:
    return "DuplexFlipLongEdge" if options.sides == "duplex" and has_backs else "Simplex"


def pdf_of(
    sheets: Sequence[Sheet],
    loader: ArtLoader,
    title: str,
    options: PrintOptions,
    language: str = "en-GB",
) -> bytes:
    """One page a sheet."""
    drawn = tracked(sheets, "Writing the pages") if len(sheets) > 1 else sheets
    pages = Section([page_of(sheet, loader) for sheet in drawn])
    duplex = duplex_for(options, any(sheet.side == "back" for sheet in sheets))
    return write_pdf([pages], loader.fonts, title, language, duplex)


def write_pdf(
    sections: Sequence[Section],
    fonts: Fonts,
    title: str,
    language: str,
    duplex: str | None = None,
    sides: Sequence[Sequence[int]] = (),
    names: Mapping[int, str] | None = None,
    accessible: bool = False,
) -> bytes:
    """`sides` lists the pages, from 0, that stand abreast on each side. By default, one each.

    A viewer shows the `names` of sides, also from 0, in place of their numbers. An `accessible`
    file is PDF/UA-1, and must have one page on each side.
    """
    file, pages = _File(), [page for section in sections for page in section.pages]
    places: dict[int, tuple[Any, float]] = {}  # each page's side, and its left edge there
    for side in sides or [(index,) for index in range(len(pages))]:
        written = file.add_side([pages[index] for index in side])
        places |= {index: (written, n * pages[index].size[0]) for n, index in enumerate(side)}
    marks, first = [], 0
    for section in sections:
        placed = [(page, *places[index]) for index, page in enumerate(section.pages, first)]
        marks += _link(file, placed, section.bookmark)
        first += len(placed)
    file.add_fonts(fonts)
    catalog = file.pdf.catalog
    if accessible:
        structure = Structure(file.pdf)
        for index, page in enumerate(pages):
            side, marked = places[index][0], [m for layer in page.layers for m in layer.marked]
            structure.add_page(side, marked, file.links.get(side.number, ()))
        structure.finish(title)
    if names is not None:
        catalog["PageLabels"] = _labels(names, len(sides or pages))
    if marks:
        catalog["Outlines"], catalog["PageMode"] = _outline(file, marks), "/UseOutlines"
    preferences = {"PrintScaling": "/None", "DisplayDocTitle": "true"}
    preferences |= {"Duplex": f"/{duplex}"} if duplex else {}
    catalog["Lang"], catalog["ViewerPreferences"] = String(language), Dictionary(preferences)
    file.pdf.info.update(Title=String(title), Creator=String("dicepress"))
    file.pdf.info["Checksum"] = String(BLANK_SEAL)
    file.pdf.write(output := BytesIO())
    _identify(output)
    seal(output)
    return output.getvalue()


def _labels(names: Mapping[int, str], count: int) -> Any:
    ranges = Array()
    for index in range(count):
        if index in names:
            ranges += index, Dictionary({"P": String(names[index])})
        elif index == 0 or index - 1 in names:
            ranges += index, Dictionary({"S": "/D", "St": index + 1})
    return Dictionary({"Nums": ranges})


def _identify(output: BytesIO) -> None:
    """Adds an ID to the trailer, made from the bytes. pydyf's way builds the whole file twice."""
    with output.getbuffer() as pdf:
        digest, tail = sha256(pdf).hexdigest()[:32], bytes(pdf[-60:])
    tail = tail[tail.rindex(b">>") :]
    output.seek(-len(tail), 2)
    output.write(f"/ID [<{digest}> <{digest}>]\n".encode() + tail)


class _File:
    """A PDF's objects. Each stream is stored once, however often it is used."""

    def __init__(self) -> None:
        self.pdf = pydyf.PDF()
        self._fonts = self.add(Dictionary())
        self._streams: dict[str, bytes] = {}
        self._subsets: set[Subset] = set()
        self._embedded: dict[tuple[bytes, bytes], bytes] = {}
        self.links: dict[int, list[tuple[Tag, Any]]] = {}  # by the number of their page's object

    def add(self, thing: Any) -> Any:
        self.pdf.add_object(thing)
        return thing

    def add_side(self, pages: Sequence[Page]) -> Any:
        (width, height), layers = pages[0].size, [*pages[0].layers]
        for number, page in enumerate(pages[1:], 1):
            shift = plain_stream(f"q 1 0 0 1 {number * width / PT:.6f} 0 cm")
            layers += shift, *page.layers, plain_stream("Q")
        box = Array([0, 0, round(len(pages) * width / PT, 4), round(height / PT, 4)])
        side = Dictionary({"Type": "/Page", "Parent": self.pdf.pages.reference, "MediaBox": box})
        side["TrimBox"] = box  # the sheet is the finished size: pieces are cut from it by hand
        side["Resources"] = self._resources(layers)
        side["Contents"] = Array(map(self._stored, layers or [plain_stream("")]))
        self.pdf.add_page(side)
        return side

    def add_fonts(self, fonts: Fonts) -> None:
        used: dict[tuple[Typeface, int], set[str]] = {}
        for role, number, characters in sorted(self._subsets):
            used.setdefault((fonts.face(role), number), set()).update(characters)
        for (face, number), wanted in used.items():
            self._fonts[face.resource(number)] = self._font(
                face.embedded(number, frozenset(wanted))
            )

    def _font(self, font: Embedded) -> bytes:
        key = font.program, font.cmap
        if key not in self._embedded:
            program = self._flated(font.program, {"Length1": font.length})
            descriptor = self.add(Dictionary(font.descriptor | {"FontFile2": program}))
            links = {
                "FontDescriptor": descriptor.reference,
                "ToUnicode": self._flated(font.cmap, {}),
            }
            self._embedded[key] = self.add(Dictionary(font.entries | links)).reference
        return self._embedded[key]

    def _stored(self, stream: Stream) -> bytes:
        if stream.name not in self._streams:
            entries: dict[str, Any] = dict(stream.entries)
            if entries.get("Subtype") == "/Form":
                entries["Resources"] = self._resources([stream])
                if stream.fonts:
                    own = {name: self._font(font) for name, font in stream.fonts}
                    entries["Resources"]["Font"] = Dictionary(own)
            elif entries.get("Subtype") == "/Image" and stream.objects:
                entries["SMask"] = self._stored(stream.objects[0])
            self._subsets |= stream.subsets
            self._streams[stream.name] = self._flated(stream.data, entries)
        return self._streams[stream.name]

    def _flated(self, data: bytes, entries: dict[str, Any]) -> bytes:
        stream = pydyf.Stream([data], {"Filter": "/FlateDecode"} | entries)
        return bytes(self.add(stream).reference)

    def _resources(self, streams: Iterable[Stream]) -> Any:
        named: dict[str, Any] = {"Font": self._fonts.reference}
        for stream in streams:
            objects = [("XObject", inner.name, self._stored(inner)) for inner in stream.objects]
            for kind, name, value in (*objects, *stream.resources):
                named.setdefault(kind, Dictionary())[name] = value
        return Dictionary(named)


def _link(
    file: _File, placed: Sequence[tuple[Page, Any, float]], bookmark: str
) -> list[tuple[int, str, Any]]:
    """Adds a section's links, and returns its bookmarks: each a level, a title and a place."""

    def destination(page: Page, side: Any, left: float, y: float) -> Any:
        return Array([side.reference, "/XYZ", left / PT, min(y + 8, page.size[1]) / PT, "null"])

    anchors = [(a, destination(*each, y)) for each in placed for a, y in each[0].anchors]
    targets = {anchor.name: place for anchor, place in reversed(anchors)}  # the first of a name
    for page, side, left in placed:
        for link in page.links:
            if ADDRESS.match(link.target):
                action = {"A": Dictionary({"S": "/URI", "URI": String(link.target)})}
            elif link.target in targets:
                action = {"Dest": targets[link.target]}
            else:  # a game that this book leaves out
                continue
            box = Array(round(length / PT, 2) for length in link.moved(left, 0).box)
            entries = {"Type": "/Annot", "Subtype": "/Link", "Rect": box, "Border": "[0 0 0]"}
            annotation = file.add(Dictionary(entries | action | {"Contents": String(link.text)}))
            file.links.setdefault(side.number, []).append((link.tag, annotation))
            side.setdefault("Annots", Array()).append(annotation.reference)
    marks = [(anchor.level + 1, anchor.title, place) for anchor, place in anchors if anchor.title]
    return [(0, bookmark, destination(*placed[0], 1e9)), *marks] if bookmark else marks


def _outline(file: _File, marks: Sequence[tuple[int, str, Any]]) -> bytes:
    """Only a section's own bookmark is shown open."""
    root = file.add(Dictionary({"Type": "/Outlines"}))
    families: list[tuple[int, Any, list[Any]]] = [(-1, root, [])]  # level, entry, children
    for level, title, place in marks:
        _, parent, siblings = next(each for each in reversed(families) if each[0] < level)
        entry = Dictionary({"Title": String(title), "Dest": place, "Parent": parent.reference})
        siblings.append(file.add(entry))
        families.append((level, entry, []))
    for level, entry, children in reversed(families):
        for earlier, later in pairwise(children):
            earlier["Next"], later["Prev"] = later.reference, earlier.reference
        if children:
            shown = sum(1 + max(child.get("Count", 0), 0) for child in children)
            entry.update(First=children[0].reference, Last=children[-1].reference)
            entry["Count"] = shown if level <= 0 else -shown
    return bytes(root.reference)
