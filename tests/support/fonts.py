"""Small fonts in which each letter is a bar, and themes that use them."""

from importlib.resources import files
from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from dicepress.press.fonts import Fonts
from dicepress.press.theme import read_theme
from dicepress.storage.files import Files
from support.projects import write_files

THEME = "templates/theme.toml"
NAMES = [".notdef", "space", "A", "B"]
AXES = [("wght", 100, 100, 900, "Weight"), ("slnt", -10, 0, 0, "Slant")]


def packaged(package, name):
    return (files(package) / "files" / name).read_bytes()


def fonts_with(folder, theme, **own):
    """Each keyword is a font, which the theme can name as KEYWORD.otf."""
    write_files(folder, {THEME: theme} | {f"{name}.otf": data for name, data in own.items()})
    return Fonts(read_theme(project := Files(folder)), project)


def bar_font(outlines="CFF", style="Regular", weight=400, fs_type=0, space=True, upem=1000):
    """ "Bar Gothic", whose A and B are 600 units wide, and hold a bar 100 by 700.

    With "CFF2" or "gvar" it is variable, and the bar is as wide as half the weight, plus 50.
    """
    builder = FontBuilder(upem, isTTF=outlines in ("glyf", "gvar"))
    builder.setupGlyphOrder(NAMES)
    builder.setupCharacterMap({65: "A", 66: "B"} | ({32: "space"} if space else {}))
    name = f"BarGothic-{style.replace(' ', '')}"
    names = {"familyName": "Bar Gothic", "styleName": style, "fullName": f"Bar Gothic {style}"}
    builder.setupNameTable(names | {"psName": name})
    if outlines in ("CFF2", "gvar"):
        poster = {"location": {"wght": 820, "slnt": 0}, "stylename": "Poster"}
        builder.setupFvar(AXES, [poster | {"postscriptfontname": "BarGothicRoman-Poster"}])
    if builder.isTTF:
        _add_truetype(builder, outlines == "gvar")
    else:
        _add_postscript(builder, name, outlines == "CFF2")
    builder.setupHorizontalMetrics(dict.fromkeys(NAMES, (600, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupOS2(sCapHeight=700, usWeightClass=weight, fsType=fs_type)
    builder.setupPost(italicAngle=-10 * ("Italic" in style))
    builder.save(file := BytesIO())
    return file.getvalue()


def _add_truetype(builder, variable):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 700), (100, 700), (100, 0)):
        pen.lineTo(point)
    pen.closePath()
    bar, blank = pen.glyph(), TTGlyphPen(None).glyph()
    builder.setupGlyf(dict.fromkeys(NAMES, bar) | {"space": blank})
    if variable:
        moves = [(0, 0), (0, 0), (400, 0), (400, 0), *[(0, 0)] * 4]
        builder.setupGvar({name: [TupleVariation({"wght": (0, 1, 1)}, moves)] for name in "AB"})


def _add_postscript(builder, name, variable):
    right, left = (
        ([100, 400, 1, "blend"], [-100, -400, 1, "blend"]) if variable else ([100], [-100])
    )
    end = [] if variable else ["endchar"]
    bar = [0, "hmoveto", *right, 700, *left, "hlineto", *end]
    glyphs = {each: T2CharString(program=list(end if each == "space" else bar)) for each in NAMES}
    if variable:
        builder.setupCFF2(glyphs, regions=[{"wght": (0, 1, 1)}])
    else:
        builder.setupCFF(name, {}, glyphs, {})
