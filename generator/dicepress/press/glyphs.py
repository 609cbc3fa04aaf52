"""A font's glyphs, by number: their widths, their outlines, and a TrueType font of a few."""

import struct
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import Any, Protocol

import uharfbuzz
from reportlab.pdfbase.ttfonts import TTFontFace

from dicepress.press.font_file import FontFile, Location

BLANK = -1  # the space of a font that has none
BLANK_WIDTH = 250


class Glyphs(Protocol):
    """Lengths are in thousandths of an em, but outlines have `em` units to one."""

    em: int
    numbers: dict[int, int]  # by code point
    descriptor: dict[str, Any]  # the measures that a PDF's font descriptor gives

    def width(self, glyph: int) -> float: ...

    def draw(self, glyph: int, pen: Any) -> None: ...

    def program(self, glyphs: Sequence[int]) -> bytes:
        """A TrueType font in which code n is the nth of these."""


def glyphs_of(file: FontFile, location: Location) -> Glyphs:
    if "glyf" in file.tables and not location and 32 in (copied := _Copied(file)).numbers:
        return copied
    return _Redrawn(file, location)


class _Copied:
    """TrueType outlines, which go into a PDF as they are."""

    def __init__(self, file: FontFile) -> None:
        self._font = uharfbuzz.Font(file.face)
        self._face: Any = TTFontFace(BytesIO(file.data))  # undocumented, so its version is pinned
        face, count = self._face, len(self._face.hmetrics)
        self.em: int = face.unitsPerEm
        self.numbers = {code: glyph for code, glyph in face.charToGlyph.items() if glyph < count}
        face.charToGlyph = dict(enumerate(range(count)))  # so that makeSubset takes glyphs
        # reportlab has the wrong units where a font's last glyphs share a width, as in a monospace.
        advance = self._font.get_glyph_h_advance
        face.hmetrics = [(advance(glyph), left) for glyph, (_, left) in enumerate(face.hmetrics)]
        self.descriptor = {
            "Flags": face.flags & ~32 | 4,  # symbolic, so that readers use the font's own codes
            "FontBBox": f"[{' '.join(f'{edge:g}' for edge in face.bbox)}]",
            "Ascent": face.ascent,
            "Descent": face.descent,
            "CapHeight": face.capHeight,
            "ItalicAngle": face.italicAngle,
            "StemV": face.stemV,
        }

    def width(self, glyph: int) -> float:
        return float(self._face.hmetrics[glyph][0] * 1000 / self.em)

    def draw(self, glyph: int, pen: Any) -> None:
        self._font.draw_glyph_with_pen(glyph, pen)

    def program(self, glyphs: Sequence[int]) -> bytes:
        return bytes(self._face.makeSubset(glyphs))


class _Redrawn:
    """PostScript outlines, or one style of a variable font.

    Only the glyphs that are printed are turned into TrueType, so a huge font is as quick as any.
    """

    def __init__(self, file: FontFile, location: Location) -> None:
        self._file, self._font = file, uharfbuzz.Font(file.face)
        font, upem = self._font, file.face.upem
        self.em: int = upem * max(1, 2048 // upem)  # finer, since points are rounded
        font.scale = self.em, self.em
        font.set_variations(dict(location))
        self.numbers = {code: font.get_nominal_glyph(code) or 0 for code in file.face.unicodes}
        if not any(has_outline(font, glyph) for glyph in self.numbers.values()):
            raise ValueError("none of its characters has an outline")
        box = [edge * 1000 / upem for edge in struct.unpack(">4h", file.table("head")[36:44])]
        extents, tags = font.get_font_extents("ltr"), uharfbuzz.StyleTag
        capitals = font.get_metric_position_with_fallback(uharfbuzz.OTMetricsTag.CAP_HEIGHT)
        if capitals <= 0:  # some fonts leave it at 0
            capitals = 0.7 * self.em
        angle = round(font.get_style_value(tags.SLANT_ANGLE), 2)
        self.descriptor = {
            "Flags": 68 if angle else 4,
            "FontBBox": f"[{' '.join(f'{edge:g}' for edge in box)}]",
            "Ascent": round(extents.ascender * 1000 / self.em),
            "Descent": round(extents.descender * 1000 / self.em),
            "CapHeight": round(capitals * 1000 / self.em),
            "ItalicAngle": angle,
            "StemV": 50 + int((font.get_style_value(tags.WEIGHT) / 65) ** 2),
        }
        self._converted = cache(self._truetype)

    def width(self, glyph: int) -> float:
        if glyph == BLANK:
            return BLANK_WIDTH
        return float(min(max(self._font.get_glyph_h_advance(glyph), 0), 32767) * 1000 / self.em)

    def draw(self, glyph: int, pen: Any) -> None:
        box = None if glyph == BLANK else self._font.get_glyph_extents(glyph)
        if box and max(map(abs, box)) < 16_000:  # a damaged one may be too large for TrueType
            self._font.draw_glyph_with_pen(glyph, pen)

    def program(self, glyphs: Sequence[int]) -> bytes:
        from fontTools.fontBuilder import FontBuilder
        from fontTools.ttLib import newTable
        from fontTools.ttLib.tables import DefaultTable, _c_m_a_p

        names = {glyph: f"g{glyph}" for glyph in (0, *glyphs)}
        outlines = {name: self._converted(glyph) for glyph, name in names.items()}
        builder = FontBuilder(self.em)
        builder.setupGlyphOrder(list(outlines))
        builder.setupGlyf(outlines)
        widths = {name: round(self.width(glyph) * self.em / 1000) for glyph, name in names.items()}
        builder.setupHorizontalMetrics({n: (widths[n], each.xMin) for n, each in outlines.items()})
        ascent, descent = (self.descriptor[key] * self.em // 1000 for key in ("Ascent", "Descent"))
        builder.setupHorizontalHeader(ascent=min(ascent, 32767), descent=max(descent, -32767))
        codes = _c_m_a_p.CmapSubtable.newSubtable(6)
        codes.platformID, codes.platEncID, codes.language = 1, 0, 0
        codes.cmap = dict(enumerate(map(names.get, glyphs)))
        builder.font["cmap"] = cmap = newTable("cmap")
        cmap.tableVersion, cmap.tables = 0, [codes]
        builder.setupPost(keepGlyphNames=False)
        for tag in sorted(self._file.tables & {"name", "OS/2"}):  # its copyright and its terms
            builder.font[tag] = DefaultTable.DefaultTable(tag)
            builder.font[tag].data = self._file.table(tag)
        builder.updateHead(created=0, modified=0)
        builder.font.recalcTimestamp = False
        builder.save(file := BytesIO())
        return file.getvalue()

    def _truetype(self, glyph: int) -> Any:
        from fontTools.pens.cu2quPen import Cu2QuPen
        from fontTools.pens.ttGlyphPen import TTGlyphPen

        pen, clockwise = TTGlyphPen(None), "glyf" in self._file.tables
        self.draw(glyph, Cu2QuPen(pen, self.em / 2000, reverse_direction=not clockwise))
        outline = pen.glyph(dropImpliedOnCurves=True)
        if outline.numberOfContours and self._file.axes:
            outline.flags[0] |= 0x40  # its contours may overlap
        return outline


def has_outline(font: uharfbuzz.Font, glyph: int) -> bool:
    from fontTools.pens.recordingPen import RecordingPen

    font.draw_glyph_with_pen(glyph, pen := RecordingPen())
    return bool(pen.value)
