"""SVG as people write it and as Inkscape saves it, judged by what prints."""

import base64
import re
import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from ctypes.util import find_library
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.press.svg.font_choice import font_role
from support.pdfs import colour_at, pdf_of_drawing, text_of
from support.projects import default_project, project_with
from support.sheets import loader_in, where

RED, WHITE = "#ff0000", "#ffffff"
SIZE = 'width="40mm" height="20mm" viewBox="0 0 40 20"'
FULL = 'width="40" height="20"'


def svg(body, size=SIZE):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>\n{body}</svg>".encode()


def printed(body, size=SIZE, **options):
    loader = loader_in()
    return pdf_of_drawing(loader.svg(svg(body, size), "art.svg", **options), loader)


def png(colour=RED):
    """Coloured above, and clear below."""
    image, file = Image.new("RGBA", (40, 20)), BytesIO()
    image.paste(colour, (0, 0, 40, 10))
    image.save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize(
    "size",
    [
        SIZE,
        'width="4cm" height="2cm" viewBox="0 0 400 200"',
        'width="151.181" height="75.5906"',
        'viewBox="0 0 151.181 75.5906"',
        'width="100%" height="100%" viewBox="0 0 151.181 75.5906"',
    ],
)
def test_art_has_its_true_size_in_any_units(size):
    art = loader_in().svg(svg("", size), "art.svg")
    assert (art.width, art.height) == pytest.approx((40, 20), abs=0.01)


@pytest.mark.parametrize(
    "body",
    [
        '<rect width="20" height="10" fill="red"/>',
        '<path d="M0 0h20v10H0" style="fill:#f00;stroke:none;-inkscape-stroke:none"/>',
        '<style>.a { fill: red }</style><polygon class="a" points="0,0 20,0 20,10 0,10"/>',
        '<g fill="red" transform="translate(10 5) scale(2 1)"><circle r="4"/></g>',
        '<line x2="20" y1="5" y2="5" stroke="red" stroke-width="8"/>',
        '<path d="M0 1H20" stroke="red" stroke-width="1" transform="scale(1 5)"/>',
        '<use xlink:href="#a" fill="red"/><defs><rect id="a" width="20" height="10"/></defs>',
        f'<rect {FULL} fill="red" clip-path="url(#c)"/>'
        '<clipPath id="c"><rect width="20" height="10"/></clipPath>',
        f'<rect width="20" height="10" fill="red"/><g style="display:none"><rect {FULL}/></g>',
        f'<image width="20" height="20" preserveAspectRatio="none" '
        f'href="data:image/png;base64,{base64.b64encode(png()).decode()}"/>',
    ],
    ids=range(10),
)
def test_each_way_to_paint_the_top_left_quarter(body):
    pdf = printed(body)
    spots = ((10, 15), (30, 15), (10, 5))
    assert [colour_at(pdf, *spot) for spot in spots] == [RED, WHITE, WHITE]


def test_a_view_box_may_start_anywhere():
    size = 'width="40mm" height="20mm" viewBox="-200 -100 400 200"'
    pdf = printed('<circle r="20" fill="red"/>', size)
    assert (colour_at(pdf, 20, 10), colour_at(pdf, 23, 10)) == (RED, WHITE)


@pytest.mark.parametrize("colour", [RED, "#0000ff"])
def test_current_colour_takes_the_colour_asked_for(colour):
    assert colour_at(printed(f'<rect {FULL} fill="currentColor"/>', colour=colour), 5, 5) == colour


def test_gradients_and_opacity_print():
    stops = '<stop stop-color="red"/><stop offset=".3" stop-color="red"/><stop offset=".7"/>'
    pdf = printed(
        f'<linearGradient id="g">{stops}</linearGradient><rect width="40" height="10" '
        'fill="url(#g)"/><g opacity=".5"><rect y="10" width="40" height="10" opacity=".4"/></g>'
    )
    assert [colour_at(pdf, x, 15) for x in (5, 35)] == [RED, "#000000"]
    assert colour_at(pdf, 20, 5) == "#cccccc"


def test_text_keeps_its_anchor_lines_and_size_in_points():
    body = (
        '<text font-size="40" text-anchor="middle" font-family="body">'
        '<tspan x="200" y="80">One <tspan font-weight="bold">&amp; two</tspan></tspan>\n'
        '<tspan x="200" y="160">Three</tspan></text>'
    )
    size = 'width="40mm" height="20mm" viewBox="0 0 400 200"'
    runs = loader_in().svg(svg(body, size), "art.svg").items
    assert [run.font for run in runs] == ["body", "body-bold", "body"]
    assert runs[0].size == pytest.approx(4 / 25.4 * 72)
    pdf = printed(body, size)
    assert text_of(pdf) == "One & two Three"
    for words, baseline in (("One & two", 12), ("Three", 4)):
        box = where(pdf, 1, words)
        assert (box.centre[0], box.bottom) == pytest.approx((20, baseline), abs=0.2)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (f'<rect {FULL} mask="url(#m)"/>', 'mask "url(#m)" is left out'),
        (f'<rect {FULL} clip-path="circle(5px)"/>', 'clip-path "circle(5px)" is left out'),
        (f'<meshgradient id="g"/><rect {FULL} fill="url(#g)"/>', "a fill is left out"),
        (f'<rect {FULL} style="backdrop-filter:blur(2px)"/>', '"backdrop-filter" is left out'),
        (f'<rect {FULL} stroke-linecap="pointed"/>', 'cannot be "pointed"'),
        (f'<rect {FULL} fill="red" style="fill:redd"/>', 'cannot be "redd"'),
        ('<path d="M0 0H9L"/>', "drawn only up to there"),
        ('<use href="#gone"/>', 'the id "gone"'),
        ("<foreignObject/>", "embedded HTML"),
        ("<star/>", "<star> is left out"),
        ("<flowRoot>a</flowRoot>", "flowed text"),
        ('<text style="text-shadow:1px 1px red">a</text>', "text-shadow is left out"),
        ('<text font-family="Papyrus">a</text>', '"Papyrus" is not in the theme'),
    ],
)
def test_what_would_be_lost_gets_one_warning_with_its_line(body, words, caplog):
    loader = loader_for(default_project())
    for _ in range(2):
        loader.svg(svg(body), "art.svg")
    (message,) = caplog.messages
    assert message.startswith("art.svg:2: ")
    assert words in message


def test_inkscapes_own_markup_is_no_cause_for_warning(caplog):
    saved = f"""<?xml version="1.0" encoding="UTF-8" standalone="no"?>
    <!-- Created with Inkscape -->
    <svg {SIZE} xmlns="http://www.w3.org/2000/svg" xmlns:i="http://www.inkscape.org/namespaces/inkscape"
       xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" i:version="1.3 (0e150ed)">
      <s:namedview id="view" i:document-units="mm"/><defs><rect id="box" {FULL}/></defs>
      <g i:label="Layer 1" i:groupmode="layer" style="opacity:1;mix-blend-mode:normal">
        <text xml:space="preserve" style="font-size:5px;line-height:1.25;font-family:'Fira Sans';
          -inkscape-font-specification:'Fira Sans';letter-spacing:0px;shape-inside:url(#box);
          marker:none;stroke-width:0.26"
          ><tspan s:role="line" x="2" y="9" dx="0 0.2">Ember</tspan></text>
      </g>
    </svg>"""
    loader = loader_for(default_project())
    assert text_of(pdf_of_drawing(loader.svg(saved.encode(), "a.svg"), loader)) == "Ember"
    assert not caplog.messages


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (svg("<g>"), "art.svg:2: this is not well-formed"),
        (svg("<text>D&D</text>"), "art.svg:2: this is not well-formed"),
        (b"", "not well-formed"),
        (b"<html/>", "not SVG"),
        (b'<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("<text>&a;</text>"), "entities"),
        (b'<!DOCTYPE svg [<!ENTITY a "b"><!ENTITY c "&a;&a;">]><svg id="&c;"/>', "entities"),
        (b'<!DOCTYPE svg [<!ENTITY a SYSTEM "notes.txt">]><svg/>', "entities"),
        (b'<!DOCTYPE svg [<!ENTITY % a "b">]><svg/>', "entities"),
        (
            b'<!DOCTYPE svg [<!ENTITY a "%s">]><svg id="%s"/>' % (b"b" * 9999, b"&a;" * 9999),
            "entit",
        ),
        (('<!DOCTYPE svg [<!ENTITY a "&a;">]><svg/>').encode("utf-16"), "entities"),
        (svg(f'<rect {FULL} fill="color(display-p3 1 0 0)"/>'), "not a colour in sRGB"),
        (svg(f'<rect {FULL} fill="url(other.svg#a)"/>'), "only name a part of this file"),
        (svg("", size=""), "no size"),
        (svg(f'<rect {FULL} fill="redd"/>'), 'art.svg:2: .*"redd" is not a colour'),
        (svg("<text>龍</text>"), "art.svg:2: no font"),
        (svg('<g id="a"><use href="#a"/></g>'), "Circular"),
        (svg('<image href="missing.png"/>'), 'art.svg:2: there is no file "missing.png"'),
        (svg('<image href="../secret.png"/>'), "outside the project"),
        (svg('<image href="file:///secret.png"/>'), "outside the project"),
        (svg('<image href="https://pictures.invalid/a.png"/>'), "outside the project"),
        (svg('<use href="other.svg#a"/>'), "only repeat a part of this file"),
        (svg('<image href="data:image/png;base64,AAAA"/>'), "is not a picture"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_art_is_refused_with_its_place(data, words):
    with pytest.raises(InputError, match=words):
        loader_in().svg(data, "art.svg")


def test_a_link_leads_from_the_svgs_folder_and_is_followed_afresh_after_an_edit(tmp_path):
    for colour in (RED, "#0000ff"):
        own = {
            "art/a.svg": svg('<image width="40" href="my%20b.png"/>'),
            "art/my b.png": png(colour),
        }
        loader = loader_for(project_with(tmp_path, own))
        assert colour_at(pdf_of_drawing(loader.picture("art/a.svg", None), loader), 5, 15) == colour


def test_art_that_shows_itself_is_refused(tmp_path):
    loader = loader_for(project_with(tmp_path, {"a.svg": svg('<image href="a.svg"/>')}))
    with pytest.raises(InputError, match="shows itself"):
        loader.picture("a.svg", None)


def test_text_follows_a_path():
    body = '<path id="p" d="M30 2V18" fill="none"/><text font-size="5" fill="red">'
    pdf = printed(body + '<textPath href="#p">■■■</textPath></text>')
    assert [colour_at(pdf, x, 16) for x in (28, 31.5)] == [WHITE, RED]


@pytest.mark.skipif(not find_library("cairo"), reason="needs the Cairo library")
def test_cairo_paints_a_linked_gradient_each_time():
    body = '<linearGradient id="a"><stop stop-color="red"/></linearGradient>'
    body += '<radialGradient id="b" xlink:href="#a"/>'
    body += '<rect id="r" width="20" height="20" fill="url(#b)"/><use xlink:href="#r" x="20"/>'
    pdf = printed(body, cairo=True)
    assert [colour_at(pdf, x, 10) for x in (10, 30)] == [RED, RED]


@pytest.mark.parametrize(("steps", "words"), [(10**6, "5 MB of paths"), (2 * 10**6, "over 10 MB")])
def test_too_intricate_a_path_is_refused(steps, words):
    with pytest.raises(InputError, match=words):
        printed(f'<path d="M0 0{"l1 1 z" * steps}"/>')


def test_an_oversized_picture_is_refused_from_its_header(tmp_path):
    header = b"IHDR" + struct.pack(">IIBBBBB", 8000, 8000, 8, 6, 0, 0, 0)
    data = png()[:12] + header + struct.pack(">I", zlib.crc32(header)) + png()[33:]
    with pytest.raises(InputError, match=r"^deck\.csv:3: .*50 million pixels"):
        loader_for(project_with(tmp_path, {"big.png": data})).picture("big.png", "deck.csv:3")


def test_a_template_keeps_users_text_as_text_and_errors_name_its_own_line(tmp_path):
    body = '{% for n in range(3) %}\n<text y="9" font-size="3">{{ name }}</text>\n{% endfor %}'
    loader = loader_for(project_with(tmp_path, {"templates/a.svg": svg(body)}))
    art = loader.art("templates/a.svg", {"name": "<b> & {{ x }}"})
    assert "<b> & {{ x }}" in text_of(pdf_of_drawing(art, loader))
    with pytest.raises(InputError, match=r"a\.svg:3: no font"):
        loader.art("templates/a.svg", {"name": "龍"})


@pytest.mark.skipif(not find_library("cairo"), reason="needs the Cairo library")
def test_cairo_draws_what_vectors_cannot_and_the_text_stays_text(caplog):
    body = (
        '<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse"><rect width="10" '
        f'height="20" fill="red"/></pattern><rect {FULL} fill="url(#p)"/><text y="5" '
        'font-size="4">Ember</text>'
    )
    pdf = printed(body + '<circle r="2" filter="blur(1px)"/>', cairo=True)
    (warning,) = caplog.messages
    assert warning.endswith("its filters.")  # by resvg, since cairosvg has none
    assert [colour_at(pdf, x, 5) for x in (5, 15, 25)] == [RED, WHITE, RED]
    assert text_of(pdf) == "Ember"


def test_the_svg_libraries_load_only_when_they_are_needed():
    script = (
        "import sys; from dicepress.press import imposition, pdf_writer;"
        "from dicepress.decks.printing import loader_for;"
        "from dicepress.project.project import open_project;"
        "loader = loader_for(open_project());"
        "assert 'lxml' not in sys.modules;"
        "loader.svg(b'<svg viewBox=\"0 0 1 1\"/>', 'a.svg');"
        "assert {'cairosvg', 'tinycss2', 'resvg_py'}.isdisjoint(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


VALUES = [
    *("", "0", "-3", "7", "1e308", "1e-320", "nan", "inf", "50%", "2em", "3 4", "0 0 9 9", "none"),
    *("red", "url(#a)", "#a", "M0 0L9 9", "M0 0A0 1", "M1e308 0h1e308", "scale(0)", "scale(1e200)"),
    *("rotate(9", "fill:;", "inherit", "objectBoundingBox", "middle", "matrix(1 2)", "scale(nan)"),
]
NAMES = "x y width height r rx d points fill stroke stroke-width stroke-dasharray opacity id href "
NAMES += "transform clip-path style font-size letter-spacing viewBox dx offset x2 text-anchor"
NAMES += " mask filter marker-end rotate textLength transform-origin clipPathUnits stop-opacity"
TAGS = "rect circle path polygon polyline line text tspan textPath g svg use clipPath stop symbol "
TAGS += "linearGradient radialGradient image mask pattern marker filter feImage switch"
attributes = st.dictionaries(st.sampled_from(NAMES.split()), st.sampled_from(VALUES), max_size=6)
elements = st.recursive(
    st.just("a"),
    lambda inner: st.builds(
        lambda tag, given, children: (
            f"<{tag} {' '.join(f'{k}={v!r}' for k, v in given.items())}>{''.join(children)}</{tag}>"
        ),
        st.sampled_from(TAGS.split()),
        attributes,
        st.lists(inner, max_size=3),
    ),
    max_leaves=8,
)


@settings(max_examples=200, derandomize=True, database=None, deadline=None)
@given(elements)
def test_any_svg_gives_a_pdf_or_a_clear_error(body):
    with suppress(InputError):
        content = PdfReader(BytesIO(printed(body))).pages[0].get_contents()
        assert not re.search(rb"nan|inf|\d{20}", content.get_data() if content else b"")


@pytest.mark.parametrize(
    ("family", "weight", "slope"),
    [("MyriadPro-Bold", "bold", ""), ("MyriadPro-It", "", "italic"), ("MyriadPro-Regular", "", "")],
)
def test_a_stand_in_keeps_the_style_that_illustrator_puts_in_a_fonts_name(family, weight, slope):
    fonts = loader_in().fonts
    assert font_role(fonts, family) == (font_role(fonts, "label", weight, slope)[0], family)


@pytest.mark.parametrize(
    ("given", "words", "text"),
    [('href="#q"', "not a <path>", ""), ('href="#p" startOffset="far"', "startOffset", "a")],
)
def test_a_mistake_in_text_on_a_path_is_warned_of(given, words, text, caplog):
    body = f'<path id="p" d="M2 9H38"/><text font-size="5"><textPath {given}>a</textPath></text>'
    assert text_of(printed(body)) == text
    assert words in caplog.text
