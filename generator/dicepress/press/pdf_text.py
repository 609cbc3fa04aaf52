"""A line of text as PDF operators."""

from collections.abc import Iterator
from functools import lru_cache

from dicepress.press.drawing import PT, Text
from dicepress.press.fonts import Fonts
from dicepress.press.typeface import SEQUENCE_CODE, Subset, Typeface, encoded, sequence_subset

WORDS_KEPT = 50_000


def text_operators(fonts: Fonts, text: Text, subsets: set[Subset]) -> str:
    """Without its colour. Adds the parts of the fonts that it needs to `subsets`."""
    face, size = fonts.face(text.font), f"{text.size:.3f}"
    if text.text and face.common.issuperset(text.text):  # nearly every line, so it is kept quick
        subsets.add((text.font, 0, ""))
        shown = f"/{face.resource(0)} {size} Tf [<{_kerned(face, text.text)}>] TJ"
    else:
        shown = " ".join(_mixed(fonts, text, size, subsets))
    if not shown:
        return ""
    # The text matrix undoes the page's millimetres, so that Tf gives the true size.
    at = f"0.352778 0 0 0.352778 {fonts.left_end(text):.3f} {text.at[1]:.3f} Tm"
    code = f"BT {at} {shown} ET"
    return f"q {text.spacing / PT:.3f} Tc {code} Q" if text.spacing else code


def _mixed(fonts: Fonts, text: Text, size: str, subsets: set[Subset]) -> Iterator[str]:
    """The operators for each font and subset. Kerning carries on from one subset to the next."""
    for role, run in fonts.runs(text.text, text.font):
        face, start = fonts.face(role), 0
        if len(face.letters(run)) < len(run):
            subsets.add((role, number := sequence_subset(run), ""))
            yield f"/{face.resource(number)} {size} Tf [<{SEQUENCE_CODE:02x}>] TJ"
            continue
        for number, characters, codes in encoded(run):
            subsets.add((role, number, characters))
            end = start + len(codes)
            lead = -face.kerning[run[start - 1 : start + 1]] if start else 0
            array = f"[{lead or ''}<{_kerned(face, run[start:end])}>]"
            yield f"/{face.resource(number)} {size} Tf {array} TJ"
            start = end


def _kerned(face: Typeface, text: str) -> str:
    space = f">{-face.word_spacing}<20" if face.word_spacing else "20"  # 20 is a space's code
    return space.join(map(_words(face).__getitem__, text.split(" ")))


class _Words(dict[str, str]):
    """Each word's codes in hex, with the string closed and opened again round each kern."""

    def __init__(self, face: Typeface) -> None:
        self._face = face

    def __missing__(self, word: str) -> str:
        if len(self) > WORDS_KEPT:
            self.clear()
        codes = b"".join(codes for _, _, codes in encoded(word)).hex(" ").split()
        for n, kern in enumerate(self._face.kerns(word)):
            if kern:
                codes[n] += f">{-kern}<"
        found = self[word] = "".join(codes)
        return found


_words = lru_cache(maxsize=64)(_Words)
