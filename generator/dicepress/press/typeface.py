"""One style of a font: measured, kerned, and cut into subsets for embedding."""

import hashlib
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache, partialmethod
from itertools import groupby
from operator import add
from typing import Any, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

import uharfbuzz
from fontTools.pens.basePen import BasePen
from reportlab.pdfbase.ttfonts import TTFError

from dicepress.press.drawing import Segment
from dicepress.press.font_file import FontFile, Location, unusable
from dicepress.press.glyphs import BLANK, glyphs_of, has_outline
from dicepress.press.kerning import Kerning

DAMAGE = (TTFError, struct.error, AssertionError, LookupError, ValueError, TypeError)
# Thousandths of an em added to each space. Our display font's is so narrow that "of Fate" looks
# like one word, and some readers copy it as one. Any other font prints as it was designed.
WORD_SPACING = {"AlegreyaSans": 55}

# A PDF font holds 256 characters. Subset 0 always has these, and the others cover Unicode in
# blocks, so a character's code never depends on what else is in the file.
_COMMON = "".join(map(chr, range(32, 127))) + "‘’“”–—…·×−°"
_COMMON_CODES = str.maketrans(_COMMON, "".join(map(chr, range(32, 32 + len(_COMMON)))))
_COMMON_SET = frozenset(_COMMON)
_BLOCK = 128
_LAST_BLOCK = 0x110000 // _BLOCK
# An emoji of several characters has a subset to itself, whose number spells it.
SEQUENCE_CODE = 128
LONGEST_SEQUENCE = 11  # characters: a longer one's number would be too long for a PDF name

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


def sequence_subset(sequence: str) -> int:
    return int.from_bytes(sequence.encode())


class Typeface:
    """Lengths are in ems.

    A letter is one character, or a sequence that `has` has found one glyph for. A text given
    to a method is one such sequence, or else single characters.
    """

    def __init__(self, file: FontFile, location: Location) -> None:
        self._glyphs = glyphs = glyphs_of(file, location)
        self._font = uharfbuzz.Font(file.face)
        style = "".join(f"-{tag}{value:g}" for tag, value in location)
        digest = hashlib.sha256(file.data + style.encode()).hexdigest()[:8]
        self.name = f"font-{digest}"
        self.source = file.postscript_name, ""  # its name and place, for damage that shows late
        # Two files may have one PostScript name.
        title = f"{(file.postscript_name + style)[:100]}-{digest}"
        self._title = re.sub(r"[^A-Za-z0-9-]", "", title)
        self.embedded = lru_cache(maxsize=16)(self._embedded)  # most files need the same letters
        self.cap_height: float = glyphs.descriptor["CapHeight"] / 1000
        self._numbers = {
            chr(code): glyph for code, glyph in glyphs.numbers.items() if glyph and code < 0x110000
        }
        self._use_lining_figures()
        if not file.tables.isdisjoint(("COLR", "SVG ", "sbix", "CBDT")):
            self._drop_colour_glyphs()
        self._numbers["\N{NO-BREAK SPACE}"] = self._numbers.setdefault(" ", BLANK)
        self.advances = {each: glyphs.width(glyph) / 1000 for each, glyph in self._numbers.items()}
        own = self.advances[" "]
        self.word_spacing = WORD_SPACING.get(file.postscript_name.partition("-")[0], 0)
        self.advances[" "] = self.advances["\N{NO-BREAK SPACE}"] = own + self.word_spacing / 1000
        self.characters = frozenset(self.advances)
        self.common = _COMMON_SET & self.characters  # those in subset 0
        self.kerning = Kerning(file.face, location, self._numbers, own)
        self.outline = cache(self._outline)

    def has(self, letter: str) -> bool:
        """Whether one glyph draws this character, or this sequence, such as a flag or a family."""
        if letter not in self._numbers and 1 < len(letter) <= LONGEST_SEQUENCE:
            buffer = uharfbuzz.Buffer()
            buffer.add_str(letter)
            buffer.direction, buffer.language, buffer.script = "ltr", "en", "Zyyy"
            buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
            uharfbuzz.shape(self._font, buffer)
            glyph, *more = [each.codepoint for each in buffer.glyph_infos] or [0]
            if glyph and not more and has_outline(self._font, glyph):
                self._numbers[letter] = glyph
                self.advances[letter] = self._glyphs.width(glyph) / 1000
        return letter in self._numbers

    def letters(self, text: str) -> Sequence[str]:
        return (text,) if text in self.advances else text

    def kerns(self, text: str) -> Iterator[int]:
        """Thousandths of an em to add between each letter and the next."""
        pairs = () if text in self.advances else map(add, text, text[1:])
        return map(self.kerning.__getitem__, pairs)

    def width(self, text: str) -> float:
        advances = map(self.advances.__getitem__, self.letters(text))
        return sum(advances) + sum(self.kerns(text)) / 1000

    def resource(self, subset: int) -> str:
        return f"{self.name}-{subset}"

    def _embedded(self, subset: int, characters: frozenset[str]) -> Embedded:
        if subset > _LAST_BLOCK:
            sequence = subset.to_bytes(subset.bit_length() // 8 + 1).lstrip(b"\0").decode()
            self.has(sequence)  # another process may have drawn the page
            by_code = {SEQUENCE_CODE: sequence}
        else:
            wanted = sorted(characters if subset else self.common)
            by_code = {encoded(character)[0][2][0]: character for character in wanted}
        codes = range(max(by_code, default=0) + 1)
        glyphs = [self._numbers.get(by_code.get(code, "\0"), 0) for code in codes]
        try:
            program = self._glyphs.program(glyphs)
        except DAMAGE as error:
            raise unusable(self.source[0], "its glyphs are damaged", self.source[1]) from error
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = f"/{tag}+{self._title}"
        widths = " ".join(f"{self._glyphs.width(glyph):g}" for glyph in glyphs)
        entries = {"Type": "/Font", "Subtype": "/TrueType", "BaseFont": name}
        entries |= {"FirstChar": "0", "LastChar": str(len(glyphs) - 1), "Widths": f"[{widths}]"}
        descriptor = {"Type": "/FontDescriptor", "FontName": name, **self._glyphs.descriptor}
        return Embedded(entries, descriptor, zlib.compress(program), len(program), _cmap(by_code))

    def _use_lining_figures(self) -> None:
        """Old-style figures, the default in some fonts, look uneven on dice and counters."""
        for figure in self._numbers.keys() & set("0123456789"):
            name = self._font.get_glyph_name(self._numbers[figure])
            if lining := self._font.get_glyph_from_name(f"{name}.lf"):
                self._numbers[figure] = lining

    def _drop_colour_glyphs(self) -> None:
        """Those with no plain outline would print as nothing, so a fallback is to print them."""
        self._numbers = {
            character: glyph
            for character, glyph in self._numbers.items()
            if character.isspace() or has_outline(self._font, glyph)
        }

    def _outline(self, letter: str) -> tuple[Segment, ...]:
        if letter.isspace():
            return ()
        self._glyphs.draw(self._numbers[letter], pen := _Pen(self._glyphs.em))
        return tuple(pen.segments)


class _Pen(BasePen):  # type: ignore[misc]
    """Records a glyph in ems. The base class turns quadratic curves into cubic ones."""

    def __init__(self, em: int) -> None:
        super().__init__()
        self.segments: list[Segment] = []
        self._em = em

    def _add(self, verb: str, *points: tuple[float, float]) -> None:
        self.segments.append((verb, *(units / self._em for point in points for units in point)))

    def _closePath(self) -> None:
        start = next(each for each in reversed(self.segments) if each[0] == "M")
        if self.segments[-1] == ("L", *start[1:]):  # closing draws this line
            self.segments.pop()
        self._add("Z")

    _moveTo, _lineTo = partialmethod(_add, "M"), partialmethod(_add, "L")
    _curveToOne = partialmethod(_add, "C")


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


_loaded = lru_cache(maxsize=64)(Typeface)
# Among very many fonts one may be loaded twice, and it must still be one font in a PDF.
_in_use: WeakValueDictionary[str, Typeface] = WeakValueDictionary()


def read_typeface(file: FontFile, location: Location, name: str, place: str) -> Typeface:
    try:
        typeface = _loaded(file, location)
    except DAMAGE as error:
        raise unusable(name, error, place) from error
    typeface = _in_use.setdefault(typeface.name, typeface)
    typeface.source = name, place
    return typeface
