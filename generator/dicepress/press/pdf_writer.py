"""Drawings as PDF operators, written directly because reportlab's drawing calls are slow."""

import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary

from PIL import Image
from reportlab.pdfbase import pdfdoc
from reportlab.pdfgen.canvas import Canvas

from dicepress.press.colours import channels
from dicepress.press.drawing import PT, Drawing, Gradient, Group, Item, Path, Picture, Text
from dicepress.press.fonts import Fonts
from dicepress.press.inks import Inker
from dicepress.shapes.plane import IDENTITY, Matrix

OPERATORS = {
    "M": "%.3f %.3f m",
    "L": "%.3f %.3f l",
    "C": "%.3f %.3f %.3f %.3f %.3f %.3f c",
    "Z": "h",
}
TRACES_KEPT = 30_000
QUICK = 2  # zlib's level: three times the speed of its default, for a tenth more bytes
REACH = 2000  # a form's box must hold any art that spills over its Drawing


@dataclass
class _Stream:
    """The operators of a page or a form, and the resources that they name."""

    code: list[str] = field(default_factory=list)
    objects: list[str] = field(default_factory=list)
    states: dict[str, Any] = field(default_factory=dict)
    shadings: dict[str, Any] = field(default_factory=dict)


@dataclass
class _Stored:
    """What one PDF holds already."""

    names: dict[Drawing | bytes, str] = field(default_factory=dict)
    count: int = 0


_STORED: WeakKeyDictionary[Canvas, _Stored] = WeakKeyDictionary()
_INKERS: WeakKeyDictionary[Fonts, dict[str, Inker]] = (
    WeakKeyDictionary()
)  # shared by a build's PDFs
_TRACES: dict[int, tuple[str, object]] = {}


class Painter:
    """Draws items at the canvas's origin. All Painters of one canvas share its forms."""

    def __init__(self, canvas: Canvas, fonts: Fonts, ink: str = "colour") -> None:
        self._canvas: Any = canvas
        self._document: Any = canvas._doc  # type: ignore[attr-defined]
        self._fonts = fonts
        self._stored = _STORED.setdefault(canvas, _Stored())
        self._inked = _INKERS.setdefault(fonts, {}).setdefault(ink, Inker(ink))
        self._single: set[Drawing] = set()

    def plan(self, pages: Iterable[Drawing]) -> None:
        """Shown all that is to come, the Painter makes forms only of the Drawings that repeat."""
        uses: Counter[Drawing] = Counter()
        _count(map(self._inked, pages), uses)
        self._single = {drawing for drawing, count in uses.items() if count == 1}

    def draw(self, item: Item) -> None:
        stream = _Stream()
        self._paint((self._inked(item),), stream)
        if stream.states or stream.shadings:  # reportlab lets only a form name its own
            name = self._form(stream)
            stream = _Stream()
            self._place(name, stream)
        self._canvas._formsinuse += stream.objects
        self._canvas._code += (f"q {1 / PT:.8f} 0 0 {1 / PT:.8f} 0 0 cm 4 M", *stream.code, "Q")

    def _paint(self, items: Iterable[Item], stream: _Stream) -> None:
        for item in items:
            if isinstance(item, Text):
                self._text(item, stream)
            elif isinstance(item, Path):
                self._path(item, stream)
            elif isinstance(item, Group):
                self._group(item, stream)
            elif isinstance(item, Picture):
                stream.code.append(f"q {item.width:.4f} 0 0 {item.height:.4f} 0 0 cm")
                self._place(self._image(item.data), stream)
                stream.code.append("Q")
            elif item in self._single:
                self._paint(item.items, stream)
            elif item.items:
                if item not in self._stored.names:
                    own = _Stream()
                    self._paint(item.items, own)
                    self._stored.names[item] = self._form(own)
                self._place(self._stored.names[item], stream)

    def _group(self, group: Group, stream: _Stream) -> None:
        if group.clip and not group.clip.segments:
            return
        stream.code.append("q" if group.matrix == IDENTITY else f"q {_concat(group.matrix)}")
        if group.clip:
            stream.code.append(_clip(group.clip))
        self._paint(group.items, stream)
        stream.code.append("Q")

    def _path(self, path: Path, stream: _Stream) -> None:
        fill, stroke = path.fill, path.stroke
        if not path.segments or not (fill or stroke):
            return
        code = stream.code
        code.append(f"q {_translucent(path.opacity, stream)}" if path.opacity < 1 else "q")
        if path.gradient:
            name = f"S{len(stream.shadings)}"
            stream.shadings[name] = _shading(path.gradient)
            code.append(f"q {_clip(path)} {_concat(path.gradient.matrix)} /{name} sh Q")
            fill = None
        if stroke:
            code.append(f"{_colour(stroke).upper()} {path.width:.4f} w")
            if path.rounded:
                code.append("1 J 1 j")
            if path.dash:
                code.append(f"[{' '.join(f'{step:.3f}' for step in path.dash)}] 0 d")
        if fill:
            verb = ("B" if stroke else "f") + ("*" if path.even_odd else "")
            code.append(f"{_colour(fill)} {_traced(path)} {verb}")
        elif stroke:
            code.append(f"{_traced(path)} S")
        code.append("Q")

    def _text(self, text: Text, stream: _Stream) -> None:
        shown = []
        for role, run in self._fonts.runs(text.text, text.font):
            font = self._fonts.face(role).font
            for subset, codes in font.splitString(run, self._document):
                name = font.getSubsetInternalName(subset, self._document)
                shown.append(f"{name} {text.size:.3f} Tf <{codes.hex()}> Tj")
        if not shown:
            return
        # The text matrix undoes the page's millimetres, so that Tf gives the true size.
        at = f"0.352778 0 0 0.352778 {self._fonts.left_end(text):.3f} {text.at[1]:.3f} Tm"
        code = f"{_colour(text.fill)} BT {at} {' '.join(shown)} ET"
        if text.spacing:
            code = f"q {text.spacing / PT:.3f} Tc {code} Q"
        if text.opacity < 1:
            code = f"q {_translucent(text.opacity, stream)} {code} Q"
        stream.code.append(code)

    def _place(self, name: str, stream: _Stream) -> None:
        stream.code.append(f"/{self._document.getXObjectName(name)} Do")
        stream.objects.append(name)

    def _store(self, content: bytes, **entries: Any) -> str:
        self._stored.count += 1
        name = f"art{self._stored.count}"
        dictionary = pdfdoc.PDFDictionary({"Type": "/XObject", "Filter": "/FlateDecode", **entries})
        self._document.addForm(name, pdfdoc.PDFStream(dictionary, content))
        return name

    def _form(self, stream: _Stream) -> str:
        resources = {
            "XObject": {
                inner: pdfdoc.PDFObjectReference(inner)
                for inner in map(self._document.getXObjectName, stream.objects)
            },
            "ExtGState": stream.states,
            "Shading": stream.shadings,
        }
        named: dict[str, Any] = {
            kind: pdfdoc.PDFDictionary(d) for kind, d in resources.items() if d
        }
        named["Font"] = pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)
        return self._store(
            zlib.compress("\n".join(stream.code).encode("ascii"), QUICK),
            Subtype="/Form",
            BBox=f"[-{REACH} -{REACH} {REACH} {REACH}]",
            Resources=pdfdoc.PDFDictionary(named),
        )

    def _image(self, data: bytes) -> str:
        if data not in self._stored.names:
            image = Image.open(BytesIO(data))
            grey = image.mode in ("L", "LA")
            entries: dict[str, Any] = {
                "Subtype": "/Image",
                "Width": image.width,
                "Height": image.height,
                "BitsPerComponent": 8,
            }
            if image.has_transparency_data:
                alpha = zlib.compress(image.convert("RGBA").getchannel("A").tobytes())
                mask = self._store(alpha, ColorSpace="/DeviceGray", **entries)
                entries["SMask"] = pdfdoc.PDFObjectReference(self._document.getXObjectName(mask))
            entries["ColorSpace"] = "/DeviceGray" if grey else "/DeviceRGB"
            if image.format != "PNG" and image.mode in ("L", "RGB"):
                content, entries["Filter"] = data, "/DCTDecode"
            else:
                content = zlib.compress(image.convert("L" if grey else "RGB").tobytes())
            self._stored.names[data] = self._store(content, **entries)
        return self._stored.names[data]


def _count(items: Iterable[Item], uses: Counter[Drawing]) -> None:
    for item in items:
        if isinstance(item, Group):
            _count(item.items, uses)
        elif isinstance(item, Drawing):
            uses[item] += 1
            if uses[item] == 1:
                _count(item.items, uses)


def _traced(path: Path) -> str:
    """Remembered by identity, since a build paints each path into two or three files."""
    segments = path.segments
    if id(segments) not in _TRACES:
        if len(_TRACES) > TRACES_KEPT:
            _TRACES.clear()
        code = " ".join([OPERATORS[segment[0]] % segment[1:] for segment in segments])
        _TRACES[id(segments)] = code, segments  # held, so that its id is not reused
    return _TRACES[id(segments)][0]


def _clip(path: Path) -> str:
    return f"{_traced(path)} {'W*' if path.even_odd else 'W'} n"


def _concat(matrix: Matrix) -> str:
    return "{:.6f} {:.6f} {:.6f} {:.6f} {:.4f} {:.4f} cm".format(*matrix)


@lru_cache(maxsize=4096)
def _colour(colour: str) -> str:
    """The fill operator. Greys go as such, so that printers use black ink alone."""
    r, g, b = channels(colour)
    return f"{r:.4g} g" if r == g == b else f"{r:.4g} {g:.4g} {b:.4g} rg"


def _translucent(opacity: float, stream: _Stream) -> str:
    name = f"A{round(opacity * 1000)}"
    stream.states[name] = pdfdoc.PDFDictionary({"ca": round(opacity, 3), "CA": round(opacity, 3)})
    return f"/{name} gs"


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
