"""A line of text as PDF operators."""

from dicepress.press.drawing import PT, Text
from dicepress.press.fonts import Fonts
from dicepress.press.typeface import Subset, encoded


def text_operators(fonts: Fonts, text: Text, subsets: set[Subset]) -> str:
    """Without its colour. Adds the parts of the fonts that it needs to `subsets`."""
    shown = []
    for role, run in fonts.runs(text.text, text.font):
        face = fonts.face(role)
        for number, characters, codes in encoded(run):
            subsets.add((role, number, characters))
            shown.append(f"/{face.resource(number)} {text.size:.3f} Tf <{codes.hex()}> Tj")
    if not shown:
        return ""
    # The text matrix undoes the page's millimetres, so that Tf gives the true size.
    at = f"0.352778 0 0 0.352778 {fonts.left_end(text):.3f} {text.at[1]:.3f} Tm"
    code = f"BT {at} {' '.join(shown)} ET"
    return f"q {text.spacing / PT:.3f} Tc {code} Q" if text.spacing else code
