"""The theme's fonts inside the page, each cut down to the page's own characters.

They are made from the outlines and widths that the PDF uses, so they have its figures and kerning.
"""

import base64
from collections.abc import Collection, Iterator, Mapping
from io import BytesIO
from itertools import pairwise

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen

from dicepress.press.drawing import PT, points_of
from dicepress.press.font_roles import family_and_style
from dicepress.press.fonts import SEQUENCES, Fonts

EM = 1000
ASCENT, DESCENT = 950, 280  # capitals then stand in the middle of a line
STAND_IN = "fallback"  # the family of a character that a role's own font lacks
FAMILIES = ("body", "display", "label")
EMOJI_SELECTOR = 0xFE0F


def font_faces(fonts: Fonts, text: str, code: bool = False) -> str:
    """CSS for "dicepress body", "dicepress display", "dicepress label" and "dicepress code"."""
    letters = {c for c in text if c.isprintable()} | {" ", "\N{NO-BREAK SPACE}"}
    letters.update(SEQUENCES.findall(text))
    pairs = sorted(set(pairwise(text)))
    rules, shared = [], dict[str, str]()  # each letter's role
    for role in fonts.roles:
        family, bold, italic = family_and_style(role)
        if family not in FAMILIES and not (code and family == "code"):
            continue
        own: dict[str, str] = {}
        for letter in letters:
            # A browser has fonts of its own for whatever none of ours has.
            if found := fonts.role_with(letter, role):
                # A bold or italic from a fallback font has to be in the role's own face.
                styled = found != fonts.role_with(letter, family)
                (own if found == role or styled else shared)[letter] = found
        weight = "700" if bold else "400"
        if family == "display":  # it is heavy already, and page.css sets it at 800
            has_bold = fonts.styled(role, bold=True) != role
            weight = "900" if bold else "400 800" if has_bold else "400 900"
        about = f"font-weight:{weight};font-style:{'italic' if italic else 'normal'}"
        rules.append(_rule(family, about, _woff(fonts, role, own, pairs)))
    if shared:
        rules.append(_rule(STAND_IN, "font-style:normal", _woff(fonts, STAND_IN, shared, ())))
    return "\n".join(rules)


def _rule(family: str, about: str, woff: bytes) -> str:
    source = f"url(data:font/woff;base64,{base64.b64encode(woff).decode()})"
    return f'@font-face{{font-family:"dicepress {family}";{about};src:{source}}}'


def _woff(
    fonts: Fonts, role: str, letters: Mapping[str, str], pairs: Collection[tuple[str, str]]
) -> bytes:
    """`letters` has the role to take each one from."""
    sequences = [letter for letter in sorted(letters) if len(letter) > 1]
    names = {c: f"u{ord(c):05X}" for c in sorted(set("".join(letters)) - {chr(EMOJI_SELECTOR)})}
    joined = {sequence: f"sequence{n}" for n, sequence in enumerate(sequences)}
    glyphs, metrics = {".notdef": T2CharStringPen(0, None).getCharString()}, {".notdef": (0, 0)}
    for letter, name in (names | joined).items():
        face = fonts.face(letters[letter]) if letter in letters else None  # a joiner is blank
        width, outline = (
            (round(EM * face.advances[letter]), face.outline(letter)) if face else (0, ())
        )
        pen = T2CharStringPen(width, None)
        draw = {"M": pen.moveTo, "L": pen.lineTo, "C": pen.curveTo, "Z": pen.closePath}
        for segment in outline:
            draw[segment[0]](*((EM * x, EM * y) for x, y in points_of(segment)))
        left = min((x for segment in outline for x, _ in points_of(segment)), default=0)
        glyphs[name], metrics[name] = pen.getCharString(), (width, round(EM * left))
    builder, title = FontBuilder(EM, isTTF=False), f"dicepress-{role}"
    builder.setupGlyphOrder(list(glyphs))
    codes = {ord(character): name for character, name in names.items()}
    # Without these, a browser prefers a coloured emoji of its own.
    selectors = [(code, EMOJI_SELECTOR, name) for code, name in codes.items()]
    builder.setupCharacterMap(codes, uvs=selectors if sequences or role == STAND_IN else None)
    builder.setupCFF(title, {}, glyphs, {})
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable({"familyName": title, "styleName": "Regular", "psName": title})
    builder.setupOS2(
        sTypoAscender=ASCENT, sTypoDescender=-DESCENT, usWinAscent=ASCENT, usWinDescent=DESCENT,
        fsType=0,
    )  # fmt: skip
    builder.setupPost()
    features = {
        "kern": "".join(_kerning(fonts, role, {c: names[c] for c in names if c in letters}, pairs)),
        "ccmp": "".join(_ligatures(names, joined)),
    }
    if rules := [f"feature {tag} {{ {each} }} {tag};" for tag, each in features.items() if each]:
        scripts = "languagesystem DFLT dflt; languagesystem latn dflt;"
        builder.addOpenTypeFeatures(" ".join((scripts, *rules)))
    builder.updateHead(created=0, modified=0)
    builder.font.flavor, builder.font.recalcTimestamp = "woff", False
    builder.save(file := BytesIO())
    return file.getvalue()


def _ligatures(names: Mapping[str, str], joined: Mapping[str, str]) -> Iterator[str]:
    spelt = {" ".join(names[c] for c in each if c in names): name for each, name in joined.items()}
    return (f"sub {parts} by {name};" for parts, name in spelt.items())


def _kerning(
    fonts: Fonts, role: str, names: dict[str, str], pairs: Collection[tuple[str, str]]
) -> Iterator[str]:
    for first, second in pairs:
        if first in names and second in names:
            both, *each = (fonts.width(t, role, EM / PT) for t in (first + second, first, second))
            if kern := round(both - sum(each)):
                yield f"pos {names[first]} {names[second]} {kern};"
