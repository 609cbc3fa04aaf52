"""The theme's fonts inside the page, each cut down to the page's own characters.

They are made from the outlines and widths that the PDF uses, so they have its figures and kerning.
"""

import base64
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import pairwise

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen

from dicepress.errors import InputError
from dicepress.press.drawing import PT, points_of
from dicepress.press.fonts import Fonts

EM = 1000
ASCENT, DESCENT = 950, 280  # capitals then stand in the middle of a line
STAND_IN = "fallback"  # the family of a character that a role's own font lacks


def font_faces(fonts: Fonts, text: str, code: bool = False) -> str:
    """CSS for "dicepress body", "dicepress display", "dicepress label" and "dicepress code"."""
    characters = sorted({c for c in text if c.isprintable()} | {" ", "\N{NO-BREAK SPACE}"})
    pairs = sorted(set(pairwise(text)))
    rules, borrowed = [], defaultdict[str, set[str]](set)
    for role in fonts.roles:
        family, *styles = role.split("-")
        if family == "code" and not code:
            continue
        own = [c for c in characters if c in fonts.face(role).characters]
        for character in set(characters).difference(own):
            with suppress(InputError):  # a browser has fonts of its own
                for found, run in fonts.runs(character, role):
                    borrowed[found].update(run)
        weight = "400 900" if family == "display" else "700" if "bold" in styles else "400"
        slope = "italic" if "italic" in styles else "normal"
        about = f"font-weight:{weight};font-style:{slope}"
        rules.append(_rule(family, about, _woff(fonts, role, own, pairs)))
    for role, some in sorted(borrowed.items()):
        if role not in fonts.roles:
            codes = ",".join(f"U+{ord(character):X}" for character in sorted(some))
            rules.append(_rule(STAND_IN, f"unicode-range:{codes}", _woff(fonts, role, some, ())))
    return "\n".join(rules)


def _rule(family: str, about: str, woff: bytes) -> str:
    source = f"url(data:font/woff;base64,{base64.b64encode(woff).decode()})"
    return f'@font-face{{font-family:"dicepress {family}";{about};src:{source}}}'


def _woff(
    fonts: Fonts, role: str, characters: Collection[str], pairs: Collection[tuple[str, str]]
) -> bytes:
    face, names = fonts.face(role), {c: f"u{ord(c):05X}" for c in sorted(characters)}
    glyphs, metrics = {".notdef": T2CharStringPen(0, None).getCharString()}, {".notdef": (0, 0)}
    for character, name in names.items():
        width, outline = round(EM * face.advances[character]), face.outline(character)
        pen = T2CharStringPen(width, None)
        draw = {"M": pen.moveTo, "L": pen.lineTo, "C": pen.curveTo, "Z": pen.closePath}
        for segment in outline:
            draw[segment[0]](*((EM * x, EM * y) for x, y in points_of(segment)))
        left = min((x for segment in outline for x, _ in points_of(segment)), default=0)
        glyphs[name], metrics[name] = pen.getCharString(), (width, round(EM * left))
    builder, title = FontBuilder(EM, isTTF=False), f"dicepress-{role.replace(' ', '-')}"
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): name for character, name in names.items()})
    builder.setupCFF(title, {}, glyphs, {})
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable({"familyName": title, "styleName": "Regular", "psName": title})
    builder.setupOS2(
        sTypoAscender=ASCENT, sTypoDescender=-DESCENT, usWinAscent=ASCENT, usWinDescent=DESCENT,
        fsType=0,
    )  # fmt: skip
    builder.setupPost()
    if kerns := "".join(_kerning(fonts, role, names, pairs)):
        scripts = "languagesystem DFLT dflt; languagesystem latn dflt;"
        builder.addOpenTypeFeatures(f"{scripts} feature kern {{ {kerns} }} kern;")
    builder.updateHead(created=0, modified=0)
    builder.font.flavor, builder.font.recalcTimestamp = "woff", False
    builder.save(file := BytesIO())
    return file.getvalue()


def _kerning(
    fonts: Fonts, role: str, names: dict[str, str], pairs: Collection[tuple[str, str]]
) -> Iterator[str]:
    for first, second in pairs:
        if first in names and second in names:
            both, *each = (fonts.width(t, role, EM / PT) for t in (first + second, first, second))
            if kern := round(both - sum(each)):
                yield f"pos {names[first]} {names[second]} {kern};"
