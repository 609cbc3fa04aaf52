"""Drawings as compressed PDF streams. A stream is the same in any file, so it is made only once.

The operators are written directly, because reportlab's drawing calls are slow.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from itertools import count, pairwise
from typing import Any, NamedTuple

from PIL import Image

from dicepress.press.colours import channels
from dicepress.press.drawing import PT, Drawing, Gradient, Group, Item, Path, Picture, Tag, Text
from dicepress.press.fonts import Fonts
from dicepress.press.inks import Inker
from dicepress.press.pdf_text import text_operators
from dicepress.press.reading_order import Nest, Run, runs_of
from dicepress.press.typeface import Embedded, Subset
from dicepress.shapes.plane import IDENTITY, Box, Matrix

OPERATORS = {
    "M": "%.3f %.3f m",
    "L": "%.3f %.3f l",
    "C": "%.3f %.3f %.3f %.3f %.3f %.3f c",
    "Z": "h",
}
QUICK = 2  # zlib's level: three times the speed of its default, for a tenth more bytes
REACH = 2000  # a form's box must hold any art that spills over its Drawing
_FORM = {"Type": "/XObject", "Subtype": "/Form", "BBox": f"[-{REACH} -{REACH} {REACH} {REACH}]"}
_LAYER = _FORM | {"Group": "<< /S /Transparency /I true /CS /DeviceRGB >>"}
_CAPS, _JOINS = ("butt", "round", "square"), ("miter", "round", "bevel")


class Marked(NamedTuple):
    """Where some of an element is in a layer."""

    tags: tuple[Tag, ...]  # the element's own is last
    number: int | None  # its MCID; None if the element only opens here
    box: Box | None = None  # a figure's


class Stream(NamedTuple):
    """A layer of a page, a form or an image."""

    name: str  # a digest of its content
    data: bytes
    entries: Mapping[str, str | int]
    objects: tuple["Stream", ...] = ()  # the forms and images that it places; an image's mask
    resources: tuple[tuple[str, str, str], ...] = ()  # the kind, name and value of each other one
    subsets: frozenset[Subset] = frozenset()
    marked: tuple[Marked, ...] = ()  # in reading order
    fonts: tuple[tuple[str, Embedded], ...] = ()  # by name, for a form read from another file


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Encoded(Drawing):
    """Stands in for a Drawing that is inked and encoded already, perhaps by another process."""

    form: Stream

    def __repr__(self) -> str:
        return f"Encoded({self.form.name}, {self.width}, {self.height})"


@dataclass
class _Draft:
    """A stream that is being written."""

    code: list[str] = field(default_factory=list)
    objects: dict[str, Stream] = field(default_factory=dict)
    resources: dict[tuple[str, str, str], None] = field(default_factory=dict)
    subsets: set[Subset] = field(default_factory=set)
    marked: list[Marked] = field(default_factory=list)
    numbers: Iterator[int] = field(default_factory=count)

    def place(self, stream: Stream) -> None:
        self.code.append(f"/{stream.name} Do")
        self.objects[stream.name] = stream

    def named(self, kind: str, value: str) -> str:
        name = _name(value.encode("ascii"))
        self.resources[kind, name, value] = None
        return f"/{name}"

    def finished(self, entries: Mapping[str, str]) -> Stream:
        code = "\n".join(self.code).encode("ascii") + b"\n"
        used = tuple(self.objects.values()), tuple(self.resources), frozenset(self.subsets)
        return Stream(_name(code), zlib.compress(code, QUICK), entries, *used, tuple(self.marked))


def plain_stream(code: str) -> Stream:
    return _Draft([code]).finished({})


class Encoder:
    """Encodes in one ink. Each Drawing inside a page becomes a form, which any page may place."""

    def __init__(self, fonts: Fonts, ink: str) -> None:
        self._fonts, self._inked = fonts, Inker(ink)
        self._objects: dict[Drawing | bytes, Stream] = {}

    def layer(self, *items: Item) -> Stream:
        stream = _Draft([f"q {1 / PT:.8f} 0 0 {1 / PT:.8f} 0 0 cm 4 M"])
        self._mark(runs_of([self._inked(Group(items))], self._fonts), stream)
        stream.code.append("Q")
        return stream.finished({})

    def encoded(self, drawing: Drawing) -> Drawing:
        self._paint([self._inked(drawing)], holder := _Draft())
        forms = (Encoded(drawing.width, drawing.height, (), f) for f in holder.objects.values())
        return next(forms, drawing)

    def _mark(self, parts: Iterable[Run | Nest], stream: _Draft) -> None:
        for part in parts:
            if isinstance(part, Nest):
                _open(part.group, stream)
                self._mark(part.parts, stream)
                stream.code.append("Q")
            elif not part.items:
                stream.marked.append(Marked(part.tags, None))
            else:
                opening = "/Artifact BMC"
                if part.tags:
                    kind, number = part.tags[-1].kind, next(stream.numbers)
                    box = part.box if kind == "Figure" else None
                    stream.marked.append(Marked(part.tags, number, box))
                    opening = f"/{kind} <</MCID {number}>> BDC"
                stream.code.append(opening)
                self._paint(part.items, stream)
                stream.code.append("EMC")

    def _paint(self, items: Iterable[Item], stream: _Draft) -> None:
        for item in items:
            if isinstance(item, Text):
                self._text(item, stream)
            elif isinstance(item, Path):
                self._path(item, stream)
            elif isinstance(item, Group):
                self._group(item, stream)
            elif isinstance(item, Picture):
                stream.code.append(f"q {item.width:.4f} 0 0 {item.height:.4f} 0 0 cm")
                if item.data not in self._objects:
                    self._objects[item.data] = _image(item.data)
                stream.place(self._objects[item.data])
                stream.code.append("Q")
            elif isinstance(item, Encoded):
                stream.place(item.form)
            elif item.items:
                if item not in self._objects:
                    self._paint(item.items, own := _Draft())
                    self._objects[item] = own.finished(_FORM)
                stream.place(self._objects[item])

    def _group(self, group: Group, stream: _Draft) -> None:
        if group.clip and not group.clip.segments:
            return
        _open(group, stream)
        if group.is_layer:
            self._paint(group.items, own := _Draft(["% layer"]))  # named unlike a plain form
            mode = group.blend.title().replace("-", "") or "Normal"
            stream.code.append(_translucent(group.opacity, stream, f" /BM /{mode}"))
            stream.place(own.finished(_LAYER))
        else:
            self._paint(group.items, stream)
        stream.code.append("Q")

    def _path(self, path: Path, stream: _Draft) -> None:
        fill, stroke = path.fill, path.stroke
        if not path.segments or not (fill or stroke):
            return
        code = stream.code
        code.append(f"q {_translucent(path.opacity, stream)}" if path.opacity < 1 else "q")
        if path.gradient:
            name = stream.named("Shading", _shading(path.gradient))
            code.append(f"q {_clip(path)} {_concat(path.gradient.matrix)} {name} sh Q")
            fill = None
        if stroke:
            code.append(f"{_colour(stroke).upper()} {path.width:.4f} w")
            if path.rounded:
                code.append("1 J 1 j")
            if pen := path.pen:
                cap, join = _CAPS.index(pen.cap), _JOINS.index(pen.join)
                code.append(f"{cap} J {join} j {pen.miter_limit:.3f} M")
            if path.dash:
                phase = f"{pen.dash_offset:.3f}" if pen else "0"
                code.append(f"[{' '.join(f'{step:.3f}' for step in path.dash)}] {phase} d")
        if fill:
            verb = ("B" if stroke else "f") + ("*" if path.even_odd else "")
            code.append(f"{_colour(fill)} {_traced(path.segments)} {verb}")
        elif stroke:
            code.append(f"{_traced(path.segments)} S")
        code.append("Q")

    def _text(self, text: Text, stream: _Draft) -> None:
        code = text_operators(self._fonts, text, stream.subsets)
        if not code:
            return
        code = f"{_colour(text.fill)} {code}"
        if text.opacity < 1:
            code = f"q {_translucent(text.opacity, stream)} {code} Q"
        stream.code.append(code)


def _open(group: Group, stream: _Draft) -> None:
    stream.code.append("q" if group.matrix == IDENTITY else f"q {_concat(group.matrix)}")
    if group.clip:
        stream.code.append(_clip(group.clip))


def _image(data: bytes) -> Stream:
    image, name = Image.open(BytesIO(data)), _name(data)
    grey = image.mode in ("L", "LA")
    entries: dict[str, str | int] = {"Type": "/XObject", "Subtype": "/Image", "BitsPerComponent": 8}
    entries |= {"Width": image.width, "Height": image.height, "ColorSpace": "/DeviceGray"}
    masks = []
    if image.has_transparency_data:
        alpha = zlib.compress(image.convert("RGBA").getchannel("A").tobytes())
        masks.append(Stream(f"{name}mask", alpha, entries))
    entries = entries if grey else entries | {"ColorSpace": "/DeviceRGB"}
    if image.format != "PNG" and image.mode in ("L", "RGB"):
        return Stream(name, data, entries | {"Filter": "/DCTDecode"}, tuple(masks))
    pixels = zlib.compress(image.convert("L" if grey else "RGB").tobytes())
    return Stream(name, pixels, entries, tuple(masks))


def _name(content: bytes) -> str:
    return f"R{sha256(content).hexdigest()[:16]}"


@lru_cache(maxsize=4096)  # two thirds of a kit's segments are repeats
def _traced(segments: tuple[Any, ...]) -> str:
    code = " ".join([OPERATORS[segment[0]] % segment[1:] for segment in segments])
    return code.replace("-0.000", "0.000")  # -0.0 equals 0.0, so both must give the same bytes


def _clip(path: Path) -> str:
    return f"{_traced(path.segments)} {'W*' if path.even_odd else 'W'} n"


def _concat(matrix: Matrix) -> str:
    return "{:.6f} {:.6f} {:.6f} {:.6f} {:.4f} {:.4f} cm".format(*matrix)


@lru_cache(maxsize=4096)
def _colour(colour: str) -> str:
    """The fill operator. Greys go as such, so that printers use black ink alone."""
    r, g, b = channels(colour)
    return f"{r:.4g} g" if r == g == b else f"{r:.4g} {g:.4g} {b:.4g} rg"


def _translucent(opacity: float, stream: _Draft, more: str = "") -> str:
    share = round(opacity, 3)
    return stream.named("ExtGState", f"<< /ca {share} /CA {share}{more} >>") + " gs"


def _shading(gradient: Gradient) -> str:
    def array(numbers: Iterable[float]) -> str:
        return f"[{' '.join(f'{number:.5f}' for number in numbers)}]"

    colours = [channels(colour) for _, colour in gradient.stops]
    grey = all(r == g == b for r, g, b in colours)
    blends = " ".join(
        f"<< /FunctionType 2 /Domain [0 1] /N 1 /C0 {array(one)} /C1 {array(other)} >>"
        for one, other in pairwise(colour[:1] if grey else colour for colour in colours)
    )
    radial = len(gradient.geometry) == 3
    x, y, *rest = gradient.geometry
    return (
        f"<< /ShadingType {3 if radial else 2} /ColorSpace /Device{'Gray' if grey else 'RGB'} "
        f"/Coords {array((x, y, 0, x, y, *rest) if radial else gradient.geometry)} "
        f"/Extend [true true] /Function << /FunctionType 3 /Domain [0 1] /Functions [{blends}] "
        f"/Bounds {array(at for at, _ in gradient.stops[1:-1])} "
        f"/Encode [{'0 1 ' * (len(colours) - 1)}] >> >>"
    )
