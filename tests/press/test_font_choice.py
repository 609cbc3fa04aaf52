"""Which of the theme's fonts an SVG's properties mean, as each editor writes them."""

import pytest

from dicepress.press.svg.font_choice import role_for
from support.fonts import bar_font, fonts_with
from support.sheets import loader_in

STATIC = {"a": ("Regular", 400), "b": ("Bold", 700), "c": ("Light", 300), "d": ("Italic", 400)}


def chosen(fonts, family, weight="", slope="", **others):
    style = {"font-family": family, "font-weight": weight, "font-style": slope}
    return role_for(fonts, style | {name.replace("_", "-"): v for name, v in others.items()})


@pytest.mark.parametrize(
    ("properties", "role"),
    [
        (["AlegreyaSans-ExtraBold"], "display"),
        (["AlegreyaSans-ExtraBold, 'Alegreya Sans'", "800"], "display"),
        (["'AlegreyaSans-ExtraBold', 'Alegreya Sans', sans-serif", "700"], "display"),
        (["AlegreyaSans-ExtraBoldItalic"], "display-italic"),
        (["'Alegreya Sans ExtraBold'", "normal", "italic"], "display-italic"),
        (["Alegreya Sans", "bold"], "display"),
        (["Alegreya Sans", "900"], "display-bold"),
        (["display", "bold"], "display-bold"),
        (["display", "800"], "display"),
        (["SourceSerifPro-BoldIt"], "body-bold-italic"),
        (['"Source Serif Pro", sans-serif', "600"], "body-bold"),
        (["Fira Sans", "500"], "label"),
        (["fira sans", "700", "oblique 10deg"], "label-bold-italic"),
        (["'Fira Sans SemiBold'"], "label-bold"),
        (["FiraSans-Bold, 'Fira Sans'"], "label-bold"),
        (["'No, Such', serif", "bold"], "body-bold"),
        (["monospace"], "code"),
        (["", "bold"], "label-bold"),
    ],
)
def test_a_bundled_font_is_found_by_any_of_its_names(properties, role):
    assert chosen(loader_in().fonts, *properties) == (role, None)


@pytest.mark.parametrize(
    ("name", "role"),
    [
        ("MyriadPro-BoldIt", "label-bold-italic"),
        ("AlegreyaSans-Thin", "display"),
        ("Fira", "label"),
    ],
)
def test_a_font_or_style_that_the_theme_lacks_is_named(name, role):
    assert chosen(loader_in().fonts, name) == (role, name)


def test_a_projects_family_is_found_by_the_names_inside_its_files(tmp_path):
    own = {key: bar_font("CFF", *style) for key, style in STATIC.items()}
    theme = "[fonts]\nthick = 'b.otf'\nsign = 'a.otf'\nthin = 'c.otf'\nsign-italic = 'd.otf'"
    fonts = fonts_with(tmp_path, theme, **own)
    for properties, role in [
        (["sign"], "sign"),
        (["sign", "", "italic"], "sign-italic"),
        (["Bar Gothic"], "sign"),
        (["Bar Gothic", "200"], "thin"),
        (["Bar Gothic", "600"], "thick"),
        (["Bar Gothic", "", "italic"], "sign-italic"),
        (["Bar Gothic Light"], "thin"),
        (["BarGothic-Bold, 'Bar Gothic'"], "thick"),
    ]:
        assert chosen(fonts, *properties) == (role, None), properties
    assert chosen(fonts, "thin", "bold") == ("thin", "thin Bold")


def test_a_variable_font_takes_the_weight_that_the_svg_gives(tmp_path):
    theme = "[fonts]\nsign = { file = 'a.otf', weight = 300 }"
    fonts = fonts_with(tmp_path, theme, a=bar_font("gvar"))
    for (role, missing), weight in [
        (chosen(fonts, "sign", "normal"), 300),
        (chosen(fonts, "sign", "bold"), 700),
        (chosen(fonts, "sign", "550"), 550),
        (chosen(fonts, "Bar Gothic"), 400),
        (chosen(fonts, "Bar Gothic", "1000"), 900),
        (chosen(fonts, "Bar Gothic", font_variation_settings="'wght' 625.5"), 625.5),
        (chosen(fonts, "BarGothicRoman-Poster"), 820),
        (chosen(fonts, "Bar Gothic Poster"), 820),
        (chosen(fonts, "BarGothic-SemiBold"), 600),
    ]:
        right = max(segment[1] for segment in fonts.face(role).outline("A") if segment[1:])
        assert (1000 * right, missing) == (pytest.approx(50 + weight / 2, abs=1), None)
    assert fonts.table.weight(fonts.styled(chosen(fonts, "sign", "550")[0], bold=True)) == 700
