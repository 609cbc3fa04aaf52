"""A line of text as PDF operators."""

from functools import lru_cache

from dicepress.press.drawing import PT, Text
from dicepress.press.fonts import Fonts
from dicepress.press.typeface import Subset, Typeface, encoded

WORDS_KEPT = 50_000


def text_operators(fonts: Fonts, text: Text, subsets: set[Subset]) -> str:
    """Without its colour. Adds the parts of the fonts that it needs to `subsets`."""
    shown = []
    for role, run in fonts.runs(text.text, text.font):
        face, start = fonts.face(role), 0
        words = _words(face)
        for number, characters, codes in encoded(run):
            subsets.add((role, number, characters))
            end = start + len(codes)
            lead = _step(face.kerning[run[start - 1 : start + 1]]) if start else ""
            array = "20".join(map(words.__getitem__, run[start:end].split(" ")))
            shown.append(f"/{face.resource(number)} {text.size:.3f} Tf [{lead}<{array}>] TJ")
            start = end
    if not shown:
        return ""
    # The text matrix undoes the page's millimetres, so that Tf gives the true size.
    at = f"0.352778 0 0 0.352778 {fonts.left_end(text):.3f} {text.at[1]:.3f} Tm"
    code = f"BT {at} {' '.join(shown)} ET"
    return f"q {text.spacing / PT:.3f} Tc {code} Q" if text.spacing else code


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
                codes[n] += f">{_step(kern)}<"
        found = self[word] = "".join(codes)
        return found


_words = lru_cache(maxsize=64)(_Words)


def _step(kern: int) -> str:
    return str(-kern) if kern else ""
