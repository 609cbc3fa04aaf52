"""The XML inside a workbook, read as a stream so that no part has to fit in memory."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, NamedTuple, NoReturn
from urllib.parse import unquote
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat
from zipfile import ZipFile

from dicepress.decks.tables.grid import too_many
from dicepress.errors import InputError

MOST_UNPACKED = 200_000_000  # bytes of XML; the pictures in a workbook are never unpacked
MOST_ELEMENTS = 4_000_000
MOST_NESTED = 200_000  # elements in one row or string


class Link(NamedTuple):
    id: str
    kind: str  # the last word of its type, which Strict and Transitional workbooks share
    part: str


class Archive:
    def __init__(self, zipped: ZipFile, file: str) -> None:
        self.file = file
        self._zipped, self._parser, self._unpacked = zipped, Parser(file), 0
        self._entries = {_key(entry.filename): entry for entry in zipped.infolist()}

    def has(self, part: str) -> bool:
        return _key(part) in self._entries

    def elements(self, part: str, *whole: str, opening: str = "") -> Iterator[Element]:
        entry = self._entries[_key(part)]
        self._unpacked += entry.file_size
        if self._unpacked > MOST_UNPACKED:
            raise too_many(MOST_UNPACKED // 10**6, "MB when unpacked", self.file)
        with self._zipped.open(entry) as stream:
            yield from self._parser.parse(stream, whole, opening)

    def links(self, source: str = "") -> Iterator[Link]:
        """The relationships of a part or, without one, of the package."""
        folder, name = posixpath.split(source)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        for link in self.elements(listing, "Relationship") if self.has(listing) else ():
            if link.get("TargetMode") != "External":
                target = posixpath.join("/", folder, link.get("Target", "").replace("\\", "/"))
                kind = link.get("Type", "").rpartition("/")[2]
                yield Link(link.get("Id", ""), kind, posixpath.normpath(target))


def _key(part: str) -> str:
    """Names of parts ignore case, and may be percent-encoded. Some zips use backslashes."""
    return unquote(part).replace("\\", "/").lstrip("/").lower()


@dataclass
class Parser:
    file: str
    seen: int = 0  # elements, in all the file's parts

    def parse(self, stream: IO[bytes], whole: tuple[str, ...], opening: str) -> Iterator[Element]:
        """Yields the elements named in `whole`, with namespaces dropped.

        An element named `opening` is yielded empty, at its start tag.
        """
        ready: list[Element] = []
        builder = TreeBuilder()
        depth = nested = 0

        def start(name: str, attributes: dict[str, str]) -> None:
            nonlocal depth, nested
            self.seen += 1
            name = name.rpartition(":")[2]
            if depth or name in whole or name == opening:
                local = {
                    key.rpartition(":")[2]: value
                    for key, value in attributes.items()
                    if not key.startswith("xmlns:")
                }
                if depth or name in whole:
                    builder.start(name, local)
                    depth, nested = depth + 1, nested + 1
                else:
                    ready.append(Element(name, local))

        def end(name: str) -> None:
            nonlocal builder, depth, nested
            if depth:
                element = builder.end(name.rpartition(":")[2])
                depth -= 1
                if not depth:
                    ready.append(element)
                    builder, nested = TreeBuilder(), 0

        def characters(text: str) -> None:
            if depth:
                builder.data(text)

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = characters
        parser.StartDoctypeDeclHandler = self._refuse_entities
        while chunk := stream.read(1 << 18):
            parser.Parse(chunk, False)
            if self.seen > MOST_ELEMENTS or nested > MOST_NESTED:
                most = MOST_NESTED if nested > MOST_NESTED else MOST_ELEMENTS
                raise too_many(most, "XML elements", self.file)
            yield from ready
            ready.clear()
        parser.Parse(b"", True)
        yield from ready

    def _refuse_entities(self, *declaration: object) -> NoReturn:
        raise InputError(
            "the workbook declares XML entities, which are not read. "
            "Open it in a spreadsheet program and save it again.",
            self.file,
        )
