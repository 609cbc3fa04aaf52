"""One TrueType file: checked, measured, kerned, and cut into subsets for embedding."""

import hashlib
import re
import struct
import zlib
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partialmethod
from io import BytesIO
from itertools import groupby
from operator import add
from typing import Any, NamedTuple, TypeAlias

import uharfbuzz
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont as FontFile
from fontTools.ttLib import TTLibError
from reportlab.pdfbase.ttfonts import TTFError, TTFontFace

from dicepress.errors import InputError
from dicepress.press.drawing import Segment
from dicepress.press.kerning import Kerning

DAMAGE = (TTLibError, TTFError, struct.error, AssertionError, LookupError, ValueError, TypeError)
STATIC = "Use the family's static TrueType (.ttf) files, one for each style."
# Thousandths of an em added to each space. Our display font's is so narrow that "of Fate" looks
# like one word, and some readers copy it as one. Any other font prints as it was designed.
WORD_SPACING = {b"AlegreyaSans": 55}

# A PDF font holds 256 characters. Subset 0 always has these, and the others cover Unicode in
# blocks, so a character's code never depends on what else is in the file.
_COMMON = "".join(map(chr, range(32, 127))) + "‘’“”–—…·×−°"
_COMMON_CODES = str.maketrans(_COMMON, "".join(map(chr, range(32, 32 + len(_COMMON)))))
_COMMON_SET = frozenset(_COMMON)
_BLOCK = 128

Subset: TypeAlias = tuple[str, int, str]  # a font's role, a subset, and characters needed from it


class Embedded(NamedTuple):
    """The parts of one PDF font. The two streams are compressed."""

    entries: dict[str, Any]
    descriptor: dict[str, Any]
    program: bytes
    length: int  # of the program, before compression
    cmap: bytes


def encoded(text: str) -> list[tuple[int, str, bytes]]:
    """Each run that shares a subset: its number, the characters that it must add, their codes."""
    if _COMMON_SET.issuperset(text):
        return [(0, "", text.translate(_COMMON_CODES).encode("latin-1"))] if text else []
    runs = groupby(text, lambda each: 0 if each in _COMMON_SET else 1 + ord(each) // _BLOCK)
    joined = ((number, "".join(run)) for number, run in runs)
    return [
        (number, run, bytes(_BLOCK + ord(c) % _BLOCK for c in run)) if number else encoded(run)[0]
        for number, run in joined
    ]


class Typeface:
    """Lengths are in ems."""

    def __init__(self, data: bytes) -> None:
        self._file = FontFile(BytesIO(data), lazy=True)
        digest = hashlib.sha256(data).hexdigest()[:8]
        self.name = f"font-{digest}"
        self._face: Any = TTFontFace(BytesIO(data))  # undocumented, so its version is pinned
        face = self._face
        # Two files may have one PostScript name.
        face.name = type(face.name)(face.name + b"-" + digest.encode())
        self._use_lining_figures()
        self.embedded = lru_cache(maxsize=16)(self._embedded)  # most files need the same letters
        self.cap_height: float = face.capHeight / 1000
        self.advances: dict[str, float] = {
            chr(code): face.charWidths[code] / 1000
            for code, glyph in face.charToGlyph.items()
            if glyph and code in face.charWidths
        }
        own = self.advances.get(" ", 0.25)
        self.word_spacing = WORD_SPACING.get(face.name.partition(b"-")[0], 0)
        self.advances[" "] = self.advances["\N{NO-BREAK SPACE}"] = own + self.word_spacing / 1000
        self.characters = frozenset(self.advances)
        self.common = _COMMON_SET & self.characters  # those in subset 0
        self.kerning = Kerning(data, face.charToGlyph, own)
        self.outline = cache(self._outline)

    def kerns(self, text: str) -> Iterator[int]:
        """Thousandths of an em to add between each character and the next."""
        return map(self.kerning.__getitem__, map(add, text, text[1:]))

    def width(self, text: str) -> float:
        return sum(map(self.advances.__getitem__, text)) + sum(self.kerns(text)) / 1000

    def resource(self, subset: int) -> str:
        return f"{self.name}-{subset}"

    def _embedded(self, subset: int, characters: frozenset[str]) -> Embedded:
        face, wanted = self._face, characters if subset else self.common
        by_code = {encoded(character)[0][2][0]: character for character in sorted(wanted)}
        points = [ord(by_code.get(code, "\0")) for code in range(max(by_code, default=0) + 1)]
        program = face.makeSubset(points)
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = f"/{tag}+{re.sub(r'[^A-Za-z0-9-]', '', face.name.decode('latin-1'))}"
        widths = " ".join(f"{face.getCharWidth(point):g}" for point in points)
        entries = {"Type": "/Font", "Subtype": "/TrueType", "BaseFont": name}
        entries |= {"FirstChar": "0", "LastChar": str(len(points) - 1), "Widths": f"[{widths}]"}
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": face.flags & ~32 | 4,  # symbolic, so that readers use the font's own codes
            "FontBBox": f"[{' '.join(f'{edge:g}' for edge in face.bbox)}]",
            "Ascent": face.ascent,
            "Descent": face.descent,
            "CapHeight": face.capHeight,
            "ItalicAngle": face.italicAngle,
            "StemV": face.stemV,
        }
        return Embedded(entries, descriptor, zlib.compress(program), len(program), _cmap(by_code))

    def _use_lining_figures(self) -> None:
        """Old-style figures, the default in some fonts, look uneven on dice and counters."""
        face, names = self._face, self._file.getGlyphOrder()
        for code in map(ord, "0123456789"):
            lining = f"{names[face.charToGlyph.get(code, 0)]}.lf"
            if lining in names:
                glyph = face.charToGlyph[code] = names.index(lining)
                face.charWidths[code] = face.hmetrics[glyph][0] * 1000 / face.unitsPerEm

    def _outline(self, character: str) -> tuple[Segment, ...]:
        if character.isspace():
            return ()
        pen = _Pen(self._glyphs, self._face.unitsPerEm)
        self._glyphs[self._file.getGlyphName(self._face.charToGlyph[ord(character)])].draw(pen)
        return tuple(pen.segments)

    @cached_property
    def _glyphs(self) -> Any:
        return self._file.getGlyphSet()


class _Pen(BasePen):  # type: ignore[misc]
    """Records a glyph in ems. The base class turns quadratic curves into cubic ones."""

    def __init__(self, glyphs: Any, em: int) -> None:
        super().__init__(glyphs)
        self.segments: list[Segment] = []
        self._em = em

    def _add(self, verb: str, *points: tuple[float, float]) -> None:
        self.segments.append((verb, *(units / self._em for point in points for units in point)))

    _moveTo, _lineTo = partialmethod(_add, "M"), partialmethod(_add, "L")
    _curveToOne, _closePath = partialmethod(_add, "C"), partialmethod(_add, "Z")


def _cmap(by_code: dict[int, str]) -> bytes:
    """What lets a reader copy and search the text. A list in it may hold 100 pairs at most."""
    pairs = [f"<{code:02X}> <{each.encode('utf-16-be').hex()}>" for code, each in by_code.items()]
    lists = (pairs[start : start + 100] for start in range(0, len(pairs), 100))
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange\n<00> <FF>\nendcodespacerange",
        *(line for each in lists for line in (f"{len(each)} beginbfchar", *each, "endbfchar")),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return zlib.compress("\n".join(lines).encode("ascii"))


@lru_cache(maxsize=64)
def _loaded(data: bytes, weight: int | None) -> Typeface:
    face = uharfbuzz.Face(data)
    if weight and face.has_var_data:
        wanted = uharfbuzz.SubsetInput()
        wanted.keep_everything()
        wanted.pin_all_axes_to_default(face)
        wanted.pin_axis_location(face, "wght", weight)
        data = uharfbuzz.subset(face, wanted).blob.data
    return Typeface(data)


def read_typeface(data: bytes, name: str, place: str, weight: int | None) -> Typeface:
    refused = {
        b"OTTO": "has PostScript (CFF) outlines, which cannot be embedded",
        b"wOFF": "is a web font",
        b"wOF2": "is a web font",
        b"ttcf": "is a collection of several fonts",
    }
    if data[:4] in refused:
        raise InputError(f'the font "{name}" {refused[data[:4]]}. {STATIC}', place)
    try:
        return _loaded(data, weight)
    except DAMAGE as error:
        raise InputError(f'"{name}" cannot be used as a font ({error}). {STATIC}', place) from error
