import base64
import re
from io import BytesIO

import numpy as np
import pytest
import uharfbuzz
from fontTools.ttLib import TTFont
from pypdf import PdfReader

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.press.drawing import Drawing, Text
from dicepress.web.fonts import font_faces
from support.builds import run
from support.fonts import THEME, bar_font, fonts_with, packaged
from support.pdfs import pdf_of_drawing, pixels, text_of
from support.projects import project_with, write_files
from support.sheets import loader_in

SEQUENCES = ["👍🏽", "🧙\u200d♂\ufe0f", "👨\u200d👩\u200d👧", "1\ufe0f\u20e3", "🇫🇷"]


def page(text, loader=None, role="body"):
    drawing = Drawing(120, 20, (Text(text, (5, 6), role, 24),))
    return pdf_of_drawing(drawing, loader or loader_in())


def fonts_in(pdf):
    fonts = PdfReader(BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    return [font.get_object() for font in fonts]


@pytest.mark.parametrize("role", ["body", "body-italic", "display", "label"])
@pytest.mark.parametrize("character", "★⇒♠✓Жλ")
def test_a_character_that_a_font_lacks_prints_in_a_fallback(role, character):
    pdf = page(character, role=role)
    assert text_of(pdf) == character
    assert pixels(pdf).min() < 100


def test_emoji_and_game_symbols_print_and_copy_as_themselves():
    assert text_of(page("🎲✅❌⚀⭐☐☑⚡⚔🄰", role="code")) == "🎲✅❌⚀⭐☐☑⚡⚔🄰"


@pytest.mark.parametrize("emoji", SEQUENCES)
def test_an_emoji_of_several_characters_is_one_sign_that_copies_whole(emoji):
    fonts, pdf = loader_in().fonts, page(f"a{emoji}{emoji}b")
    assert PdfReader(BytesIO(pdf)).pages[0].extract_text() == f"a{emoji}{emoji}b"
    assert fonts.letters(f"a{emoji}b", "body") == ["a", emoji, "b"]
    assert fonts.width(emoji, "body", 9) == fonts.width("🎲", "body", 9)


def test_an_emoji_that_no_font_joins_prints_as_its_parts():
    assert text_of(page("🐱\u200d🎲")) == "🐱🎲"


@pytest.mark.parametrize("character", "אب\uf5c5")
def test_the_symbol_fonts_lend_no_letters_that_would_print_wrongly(character):
    with pytest.raises(InputError, match="no font in the theme"):
        loader_in().fonts.runs(character, "body")


@pytest.mark.parametrize("role", ["body-italic", "body-bold-italic", "code-italic"])
def test_greek_and_cyrillic_are_italic_in_an_italic(role):
    pdf = page("Ход Ωμέγα", role=role)
    assert text_of(pdf) == "Ход Ωμέγα"
    assert all(font["/FontDescriptor"]["/ItalicAngle"] < -5 for font in fonts_in(pdf))
    assert all("Serif" in font["/BaseFont"] for font in fonts_in(pdf)) == ("body" in role)


def test_a_theme_with_its_own_fallbacks_still_has_symbols_bolds_and_italics(tmp_path):
    roles = "body = 'a.otf'\nbody-bold = 'a.otf'\nbody-italic = 'a.otf'"
    fonts = fonts_with(tmp_path, f"fallbacks = ['a.otf']\n[fonts]\n{roles}", a=bar_font())
    assert fonts.letters("⚡❤\ufe0f⚔⚀", "body") == list("⚡❤⚔⚀")
    found = (fonts.role_with("Ж", role) for role in ("body", "body-bold", "body-italic"))
    styles = [fonts.table.file(role).postscript_name for role in found]
    assert styles == ["FiraSans-Regular", "FiraSans-SemiBold", "FiraSans-Italic"]


def test_the_web_pages_fonts_have_the_italics_and_join_the_emoji():
    css = font_faces(loader_in().fonts, f"Ж{' '.join(SEQUENCES)}")

    def face(rule):
        font = TTFont(BytesIO(base64.b64decode(re.search(rf"{rule}[^}}]*?base64,([^)]+)", css)[1])))
        font.flavor = None
        font.save(file := BytesIO())
        return uharfbuzz.Face(file.getvalue())

    assert ord("Ж") in face('body";font-weight:400;font-style:italic').unicodes
    for emoji in SEQUENCES:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(emoji)
        buffer.guess_segment_properties()
        uharfbuzz.shape(uharfbuzz.Font(face('fallback"')), buffer)
        assert [each.x_advance for each in buffer.glyph_positions] == [1270]


def test_a_theme_works_with_no_content_folder(tmp_path, monkeypatch):
    theme = "[fonts]\ndisplay = 'a.otf'"
    write_files(tmp_path, {THEME: theme, "a.otf": bar_font(), "decks/a.csv": "name,text\nAB,🄰"})
    monkeypatch.chdir(tmp_path)
    assert run("cards", "decks/a.csv", "--out", "a.pdf").stderr == ""
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert b"BarGothic" in pdf
    assert "🄰" in text_of(pdf)
    monkeypatch.chdir(tmp_path / "decks")
    assert "this project is not used from here" in run("games").stderr


def test_a_character_that_no_font_has_is_named_with_its_place():
    with pytest.raises(InputError, match=r'^deck.csv:7: .*"龍" \(U\+9F8D'):
        loader_in().fonts.width("The 龍", "body", 9, "deck.csv:7")


def test_decomposed_accents_and_invisible_characters_print_as_the_plain_text():
    assert text_of(page("cafe\u0301 \u2665\ufe0f so\u00adft\u2009x")) == "café ♥ soft x"


def test_figures_stand_as_tall_as_capitals_in_the_display_font():
    def rows(text):
        return np.flatnonzero(pixels(page(text, role="display")).min(axis=(1, 2)) < 128)[[0, -1]]

    assert rows("1479") == pytest.approx(rows("HE"), abs=1)


@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
def test_outlines_cover_the_same_pixels_as_the_text(anchor):
    loader = loader_in()
    text = Text("Qé 47 ★👍🏽", (60, 6), "display", 30, anchor=anchor, spacing=0.5)
    as_text, as_path = (
        pixels(pdf_of_drawing(Drawing(120, 20, (item,)), loader), dpi=200) < 128
        for item in (text, loader.fonts.outlines(text))
    )
    assert (as_text & as_path).sum() > 0.85 * (as_text | as_path).sum()


def test_a_users_own_font_is_embedded(tmp_path):
    own = {
        THEME: '[fonts]\nbody = "fonts/My Font.ttf"\n',
        "fonts/My Font.ttf": packaged("fontpkg_fira_sans", "FiraSans-Thin.ttf"),
    }
    pdf = page("Mine", loader_for(project_with(tmp_path, own)))
    (font,) = fonts_in(pdf)
    assert "FiraSans-Thin" in font["/BaseFont"]
    assert "/FontFile2" in font["/FontDescriptor"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (packaged("font_source_serif_pro", "SourceSerifPro-It.otf")[:9000], "cut short"),
        (packaged("fontpkg_fira_sans", "FiraSans-Thin.ttf")[:5000], "cannot be used as a font"),
        (b"wOF2 and so on", "web font"),
        (b"", "cannot be used as a font"),
    ],
    ids=["cff", "cut short", "web", "empty"],
)
def test_an_unusable_font_is_refused_with_its_line(tmp_path, data, words):
    project = project_with(tmp_path, {THEME: '[fonts]\n\ndisplay = "a.ttf"\n', "a.ttf": data})
    with pytest.raises(InputError, match=rf"theme.toml:3: .*{words}.*TrueType or OpenType"):
        loader_for(project)


@pytest.mark.parametrize(
    "name",
    [
        "../a.ttf",
        "no_such_package:a.ttf",
        "fontpkg_inter:../fontpkg_fira_sans/files/FiraSans-Thin.ttf",
        "fontpkg_inter:__init__.py",
    ],
)
def test_a_font_comes_only_from_the_project_or_a_packages_own_folder(tmp_path, name):
    with pytest.raises(InputError, match=r"theme\.toml:2: "):
        loader_for(project_with(tmp_path, {THEME: f'[fonts]\nbody = "{name}"\n'})).fonts.face(
            "body"
        )
