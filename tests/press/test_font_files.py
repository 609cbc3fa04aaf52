"""The kinds of font file that a theme can name, judged by what prints."""

import random
from contextlib import suppress
from io import BytesIO

import numpy as np
import pytest
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.press.drawing import PT, Drawing, Text
from dicepress.project.project import open_project
from support.fonts import THEME, bar_font, fonts_with, packaged
from support.pdfs import letter_origins, pdf_of_drawing, pixels, text_of
from support.projects import write_files

VARIABLE = ["gvar", "CFF2"]
EM = 20  # millimetres


def loader_with(folder, entries, data):
    files = {THEME: f"[fonts]\n{entries}", "a.otf": data}
    return loader_for(open_project(write_files(folder, files)))


def page(loader, text, role="body", outlined=False):
    line = Text(text, (5, 6), role, EM / PT)
    item = loader.fonts.outlines(line) if outlined else line
    return pdf_of_drawing(Drawing(80, 25, (item,)), loader)


def bar_width(loader, role, outlined=False):
    """In thousandths of an em."""
    row = pixels(page(loader, "A", role, outlined), dpi=254)[150, :, 0]
    return pytest.approx((255 - row).sum() / 255 / (10 * EM) * 1000, abs=8)


@pytest.mark.parametrize("outlines", ["CFF", "CFF2", "gvar", "glyf"])
@pytest.mark.parametrize("space", [True, False])
def test_each_kind_of_outline_prints_and_copies(tmp_path, outlines, space):
    loader = loader_with(tmp_path, "body = 'a.otf'", bar_font(outlines, space=space, upem=2000))
    pdf = page(loader, "AB A")
    assert text_of(pdf) == "AB A"
    steps = np.diff([x for _, x, _ in letter_origins(pdf)]) / EM
    assert steps == pytest.approx([0.3, 0.6 if space else 0.55], abs=0.002)
    inked = pixels(pdf, dpi=100).min(axis=(0, 2)) < 128
    assert np.count_nonzero(np.diff(inked)) == 6  # three bars, and none for the space


def test_an_otf_prints_as_its_truetype_twin_does(tmp_path):
    twins = (packaged("font_source_serif_pro", f"SourceSerifPro-It.{e}") for e in ("otf", "ttf"))
    otf, ttf = (page(loader_with(tmp_path, "body = 'a.otf'", data), "AVgé7") for data in twins)
    assert letter_origins(otf) == letter_origins(ttf)
    first, second = (pixels(pdf, dpi=150) < 128 for pdf in (otf, ttf))
    assert (first & second).sum() > 0.95 * (first | second).sum()


@pytest.mark.parametrize("outlines", VARIABLE)
def test_a_variable_font_has_the_weight_of_its_role_or_the_one_given(tmp_path, outlines):
    entries = """body = 'a.otf'
        label-bold = 'a.otf'
        display = { file = 'a.otf', weight = 800 }
        fine = { file = 'a.otf', wght = 200 }"""
    loader = loader_with(tmp_path, entries, bar_font(outlines))
    weights = {"body": 400, "body-bold": 700, "label-bold": 700, "body-bold-italic": 700}
    for role, weight in (weights | {"display": 800, "display-bold": 900, "fine": 200}).items():
        assert bar_width(loader, role) == 50 + weight / 2, role
    assert bar_width(loader, "body-bold", outlined=True) == 400
    assert loader.fonts.table.axes("body-italic") == {"wght": 400, "slnt": -10}


def test_two_weights_on_one_page_stay_two_fonts_and_each_is_kerned(tmp_path):
    entries = "body = 'fontpkg_inter:files/Inter[opsz,wght].ttf'"
    loader = loader_with(tmp_path, entries, b"")
    lines = Text("AV", (5, 6), "body", 20), Text("AV", (40, 6), "body-bold", 20)
    pdf = PdfReader(BytesIO(pdf_of_drawing(Drawing(80, 25, lines), loader)))
    assert len({font["/BaseFont"] for font in pdf.pages[0]["/Resources"]["/Font"].values()}) == 2
    regular, bold = (loader.fonts.joint("A", "V", role, 20) for role in ("body", "body-bold"))
    assert 0 > regular != bold < 0


@pytest.mark.parametrize(
    ("outlines", "axis", "words"),
    [
        ("CFF", "weight = 700", "not a variable font"),
        ("gvar", "weight = 950", "goes from 100 to 900, not 950"),
        ("gvar", "width = 75", 'no axis "width". It has: weight, slant'),
        ("gvar", "wieght = 700", 'Did you mean "weight"'),
        ("gvar", "weight = 'bold'", "weight"),
        ("gvar", "weight = nan", "weight"),
    ],
)
def test_an_axis_that_cannot_be_set_is_refused_with_its_line(tmp_path, outlines, axis, words):
    with pytest.raises(InputError, match=rf"theme.toml:2: .*{words}"):
        fonts_with(tmp_path, f"[fonts]\nx = {{ file = 'a.otf', {axis} }}", a=bar_font(outlines))


@pytest.mark.parametrize(
    ("fs_type", "warned"), [(0, 0), (4, 0), (8, 0), (6, 0), (2, 1), (0x100, 1), (0x204, 1)]
)
@pytest.mark.parametrize("outlines", ["CFF", "glyf"])
def test_a_font_that_forbids_embedding_gets_one_warning(
    tmp_path, caplog, outlines, fs_type, warned
):
    font = bar_font(outlines, fs_type=fs_type)
    fonts_with(tmp_path, "[fonts]\nbody = 'a.otf'\nlabel = 'a.otf'", a=font)
    assert len(caplog.messages) == warned
    assert all('toml:2: the font "a.otf" forbids embedding' in each for each in caplog.messages)


def test_a_colour_glyph_with_no_plain_outline_gives_way_to_a_fallback(tmp_path):
    font = TTFont(BytesIO(bar_font("glyf")))
    font["COLR"], font["CPAL"] = buildCOLR({"B": [("A", 0)]}), buildCPAL([[(1, 0, 0, 1)]])
    font["glyf"]["B"] = font["glyf"]["space"]
    font.save(file := BytesIO())
    loader = loader_with(tmp_path, "body = 'a.otf'", file.getvalue())
    assert pixels(page(loader, "B")).min() < 100


@pytest.mark.parametrize("outlines", ["CFF", *VARIABLE])
def test_a_damaged_font_prints_or_is_refused(tmp_path, outlines):
    good, chance, printed = bar_font(outlines), random.Random(1), 0
    for _ in range(25):
        data = bytearray(good)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.randrange(256)
        with suppress(InputError):
            fonts = fonts_with(tmp_path, "[fonts]\nbody = 'a.otf'", a=bytes(data))
            fonts.outlines(Text("AB", (0, 0), "body-bold", 9))
            printed += bool(fonts.face("body").embedded(0, frozenset()).program)
    assert 0 < printed < 25


def test_a_truetype_glyph_that_lies_outside_its_file_is_refused_with_its_line(tmp_path):
    data = bytearray(bar_font("glyf"))
    letter_a = TTFont(BytesIO(data)).reader.tables["loca"].offset + 4
    data[letter_a : letter_a + 2] = b"\xff\xff"
    loader = loader_with(tmp_path, "body = 'a.otf'", bytes(data))
    with pytest.raises(InputError, match=r'theme.toml:2: "a.otf" .*its glyphs are damaged'):
        page(loader, "AB")


def test_a_font_in_two_roles_stays_one_font_among_very_many(tmp_path):
    fonts = fonts_with(tmp_path, "[fonts]\nbody = 'a.otf'\nlabel = 'a.otf'", a=bar_font("gvar"))
    first = fonts.face("body")
    for weight in range(500, 570):
        fonts.face(f"body@wght={weight}")
    assert fonts.face("label") is first


@pytest.mark.parametrize(("weight", "style"), [(400, "Regular"), (900, "SemiBold")])
def test_a_heavy_font_borrows_heavy_letters_whatever_its_role_is_called(tmp_path, weight, style):
    fonts = fonts_with(tmp_path, "[fonts]\ntitle = 'a.otf'", a=bar_font(weight=weight))
    assert fonts.role_with("Ж", "title").endswith(f"FiraSans-{style}.ttf")
