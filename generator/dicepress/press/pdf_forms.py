"""Reads forms back from one of our PDFs, so that another file can place the same art."""

import logging
import re
import zlib
from collections.abc import Collection, Iterator
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.generic import StreamObject

from dicepress.errors import InputError
from dicepress.press.pdf_streams import Stream
from dicepress.press.preflight.report import PARSE_ERRORS
from dicepress.press.typeface import Embedded

_FONT = re.compile(rb"/(\S+) [\d.]+ Tf")
_NAME = re.compile(r"/[\w-]+", re.ASCII)
# Only the keys that our writer uses are copied.
_STREAM_KEYS = "Type Subtype BBox Group Filter Width Height ColorSpace BitsPerComponent"
_FONT_KEYS = "Type Subtype BaseFont FirstChar LastChar Widths"
_DESCRIPTOR_KEYS = "Type FontName Flags FontBBox Ascent Descent CapHeight ItalicAngle StemV"


def read_forms(pdf: bytes, names: Collection[str], place: str) -> dict[str, Stream]:
    """Each comes with all that it uses, and with nothing else from its page."""
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # damage is reported below
    try:
        found: dict[str, Any] = {}
        for page in PdfReader(BytesIO(pdf)).pages:
            _gather(page, found)
        reader = _Reader()
        return {name: reader.stream(name, found[name]) for name in names}
    except (*PARSE_ERRORS, zlib.error):
        problem = "this does not hold the art that the manifest lists. Build the folder again."
        raise InputError(problem, place) from None


def _gather(holder: Any, found: dict[str, Any]) -> None:
    for name, inner in _resources(holder, "XObject"):
        if name not in found:
            found[name] = inner
            _gather(inner, found)


def _resources(holder: Any, kind: str) -> Iterator[tuple[str, Any]]:
    listed = holder["/Resources"].get(f"/{kind}", {}) if "/Resources" in holder else {}
    for name, value in listed.items():
        if not _NAME.fullmatch(name):
            raise ValueError
        yield name[1:], value.get_object()


class _Reader:
    def __init__(self) -> None:
        self._streams: dict[str, Stream] = {}
        self._fonts: dict[str, Embedded] = {}

    def stream(self, name: str, source: Any) -> Stream:
        if name not in self._streams:
            made = Stream(name, _compressed(source), _entries(source, _STREAM_KEYS))
            if source["/Subtype"] == "/Form":
                made = self._with_resources(made, source)
            elif "/SMask" in source:
                made = made._replace(objects=(self.stream(f"{name}mask", source["/SMask"]),))
            self._streams[name] = made
        return self._streams[name]

    def _with_resources(self, form: Stream, source: Any) -> Stream:
        used = dict.fromkeys(name.decode("ascii") for name in _FONT.findall(source.get_data()))
        return form._replace(
            objects=tuple(self.stream(*each) for each in _resources(source, "XObject")),
            resources=tuple(
                (kind, name, _written(value))
                for kind in ("ExtGState", "Shading")
                for name, value in _resources(source, kind)
            ),
            fonts=tuple((name, self._font(name, source["/Resources"]["/Font"])) for name in used),
        )

    def _font(self, name: str, fonts: Any) -> Embedded:
        if name not in self._fonts:
            font = fonts[f"/{name}"]
            descriptor = font["/FontDescriptor"]
            program = descriptor["/FontFile2"]
            self._fonts[name] = Embedded(
                _entries(font, _FONT_KEYS),
                _entries(descriptor, _DESCRIPTOR_KEYS),
                _compressed(program),
                int(program["/Length1"]),
                _compressed(font["/ToUnicode"]),
            )
        return self._fonts[name]


def _compressed(stream: Any) -> bytes:
    """As it lies in the file: the base class does not decode."""
    return bytes(StreamObject.get_data(stream))


def _entries(source: Any, keys: str) -> dict[str, Any]:
    return {key: _written(source[f"/{key}"]) for key in keys.split() if f"/{key}" in source}


def _written(value: Any) -> str:
    value.write_to_stream(text := BytesIO())
    return text.getvalue().decode("ascii")
