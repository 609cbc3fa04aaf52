from importlib.resources import files
from io import BytesIO

import numpy as np
import pytest
from pypdf import PdfReader

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.press.drawing import Drawing, Text
from support.pdfs import pdf_of_drawing, pixels, text_of
from support.projects import project_with
from support.sheets import loader_in

THEME = "templates/theme.toml"


def page(text, loader=None, role="body"):
    drawing = Drawing(120, 20, (Text(text, (5, 6), role, 24),))
    return pdf_of_drawing(drawing, loader or loader_in())


def packaged(package, name):
    return (files(package) / "files" / name).read_bytes()


@pytest.mark.parametrize("role", ["body", "body-italic", "display", "label"])
@pytest.mark.parametrize("character", "★⇒♠✓Жλ")
def test_a_character_that_a_font_lacks_prints_in_a_fallback(role, character):
    pdf = page(character, role=role)
    assert text_of(pdf) == character
    assert pixels(pdf).min() < 100


def test_emoji_and_game_symbols_print_and_copy_as_themselves():
    assert text_of(page("🎲✅❌⚀⭐☐☑⚡⚔🄰", role="code")) == "🎲✅❌⚀⭐☐☑⚡⚔🄰"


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
    text = Text("Qé 47 ★", (60, 6), "display", 30, anchor=anchor, spacing=0.5)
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
    (font,) = PdfReader(BytesIO(pdf)).pages[0]["/Resources"]["/Font"].values()
    assert "FiraSans-Thin" in font["/BaseFont"]
    assert "/FontFile2" in font["/FontDescriptor"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (packaged("font_source_serif_pro", "SourceSerifPro-It.otf"), "CFF"),
        (packaged("fontpkg_fira_sans", "FiraSans-Thin.ttf")[:5000], "cannot be used as a font"),
        (b"wOF2 and so on", "web font"),
        (b"", "cannot be used as a font"),
    ],
    ids=["cff", "cut short", "web", "empty"],
)
def test_an_unusable_font_is_refused_with_its_line(tmp_path, data, words):
    project = project_with(tmp_path, {THEME: '[fonts]\n\ndisplay = "a.ttf"\n', "a.ttf": data})
    with pytest.raises(InputError, match=rf"theme.toml:3: .*{words}.*static TrueType"):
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
