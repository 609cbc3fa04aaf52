"""A built PDF's pages, each named by what is on it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from io import BytesIO
from typing import Any, NamedTuple

from pypdf import PdfReader
from pypdf.errors import PyPdfError
from pypdf.generic import ArrayObject

Heading = tuple[str, ...]  # a bookmark's title, after those of the bookmarks above it


class Page(NamedTuple):
    name: str  # pages with the same name look the same, in any file
    width: float  # in points
    height: float
    title: str
    landmarks: tuple[str, ...]  # to find the page again after it has changed; the surest first


class Pdf:
    """It is not parsed until a browser asks for its pages."""

    def __init__(self, data: bytes) -> None:
        self.data, self.digest = data, sha256(data).hexdigest()

    @cached_property
    def pages(self) -> tuple[Page, ...]:
        # Closing both frees the bytes at once, though the reader is part of a cycle.
        with suppress(PyPdfError), BytesIO(self.data) as file, PdfReader(file) as reader:
            return tuple(_pages(reader))
        return ()


def _pages(reader: PdfReader) -> Iterator[Page]:
    """A page's own streams are enough to name it: they call fonts and art by their digests."""
    starting: dict[int | None, list[Heading]] = {}
    for heading, bookmark in _bookmarks(reader.outline):
        starting.setdefault(reader.get_destination_page_number(bookmark), []).append(heading)
    running: Heading = ()
    since = 0
    for index, page in enumerate(reader.pages):
        size = float(page.mediabox.width), float(page.mediabox.height)
        contents: Any = page["/Contents"]
        streams: list[Any] = contents if isinstance(contents, ArrayObject) else [contents]
        layers = [_digest(stream.get_object().get_data()) for stream in streams]
        headings = starting.get(index, [])
        # The lowest layer is the page without its number, which moves as pages come and go.
        landmarks = layers[0], *map(ascii, headings), ascii((running, index - since))
        title = " › ".join((headings[0] if headings else running)[:2])
        yield Page(_digest(ascii([size, layers]).encode()), *size, title, landmarks)
        if headings:
            running, since = headings[-1], index


def _bookmarks(outline: Sequence[Any], above: Heading = ()) -> Iterator[tuple[Heading, Any]]:
    heading = above
    for entry in outline:
        if isinstance(entry, list):  # the children of the entry before
            yield from _bookmarks(entry, heading)
        else:
            heading = (*above, str(entry.title))
            yield heading, entry


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:24]
