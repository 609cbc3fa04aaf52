"""The room that a font adds or takes between two characters, as HarfBuzz reads it."""

import unicodedata
from collections.abc import Mapping

import uharfbuzz

from dicepress.press.font_file import Location

# HarfBuzz is shown no table that swaps glyphs, so each character stays one glyph that copies.
TABLES = ("head", "maxp", "GDEF", "GPOS", "kern", "fvar", "avar")
FEATURES = {"curs": False, "mark": False, "mkmk": False}
# Readers end a word at a gap of 0.1 em or half a space, and at an overlap of 0.2 em.
LOOSEST, OF_A_SPACE, TIGHTEST = 0.09, 0.45, -0.19


class Kerning(dict[str, int]):
    """Thousandths of an em for each pair of characters, found when it is first asked for.

    Only pairs count, so a line is as wide as its parts and their joints, however it is cut up.
    """

    def __init__(
        self, whole: uharfbuzz.Face, location: Location, glyphs: Mapping[str, int], space: float
    ) -> None:
        """`glyphs` has the glyph that we print for each character, such as a lining figure."""
        self._loosest = min(LOOSEST, OF_A_SPACE * space)
        # HarfBuzz borrows these bytes, so they must live as long as it does.
        self._tables = tables = {tag: whole.reference_table(tag).data for tag in TABLES}
        face = uharfbuzz.Face.create_for_tables(lambda _, tag, __: tables.get(tag), None)
        self._em, self._font = whole.upem, uharfbuzz.Font(face)
        self._font.set_variations(dict(location))
        answers = uharfbuzz.FontFuncs()
        answers.set_nominal_glyph_func(lambda _, point, __: glyphs.get(chr(point), 0))
        answers.set_glyph_h_advance_func(lambda *_: 0)  # so that only the kerning is left
        self._font.funcs = answers

    def __missing__(self, pair: str) -> int:
        # A space keeps its width: readers find the words by it, and lines break at it.
        plain = " " in pair or any(unicodedata.category(each)[0] == "M" for each in pair)
        found = self[pair] = 0 if plain else self._shaped(pair)
        return found

    def _shaped(self, pair: str) -> int:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(pair)
        buffer.direction, buffer.language = "ltr", "en"  # or the machine's locale would count
        buffer.guess_segment_properties()
        uharfbuzz.shape(self._font, buffer, FEATURES)
        if len(buffer) != 2:
            return 0
        first, second = buffer.glyph_positions
        ems: float = (first.x_advance - first.x_offset + second.x_offset) / self._em
        return round(1000 * min(max(ems, TIGHTEST), self._loosest))
