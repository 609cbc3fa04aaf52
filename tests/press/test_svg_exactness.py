"""What prints, against resvg's own drawing of the same file."""

import base64
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageFilter
from pypdf import PdfReader
from resvg_py import svg_to_bytes

from dicepress.errors import InputError
from dicepress.press.exports.raster import on_white, rendered
from dicepress.press.pictures import Window
from dicepress.press.svg import rendering
from support.decks import png
from support.pdfs import colour_at, page_image, pdf_of_drawing, text_of
from support.sheets import loader_in, where
from support.templates import new_loader
from support.work import at_most_calls

SIDE = 150  # pixels compared: half of those printed


def svg(body, root=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'<svg {spaces} width="1in" height="1in" viewBox="0 0 100 100" {root}>\n{body}</svg>'


def link(data, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def printed(text, **options):
    loader = new_loader()
    art = loader.svg(text.encode(), "art.svg", **{"window": Window(25.4, 25.4), **options})
    return pdf_of_drawing(art, loader)


def pictures_in(pdf):
    return [each.image.size for each in PdfReader(BytesIO(pdf)).pages[0].images]


def share_unlike(image, text):
    reference = Image.open(
        BytesIO(svg_to_bytes(text, width=2 * SIDE, dpi=96, skip_system_fonts=True))
    )
    one, other = (
        np.asarray(
            on_white(each.convert("RGBA")).resize((SIDE, SIDE)).filter(ImageFilter.BoxBlur(1)), int
        )
        for each in (image, reference)
    )
    assert other.min() < 200  # the case draws something
    return (abs(one - other).max(axis=2) > 56).mean()


BOX = 'x="20" y="20" width="60" height="60"'
STOPS = '<stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
RAMP = f'<linearGradient id="g">{STOPS}</linearGradient>'
ZIGZAG = 'd="M15 80L35 25L55 80L85 50" fill="none" stroke="teal" stroke-width="10"'
TWO = '<circle cx="40" cy="50" r="25" fill="red"/><circle cx="60" cy="50" r="25" fill="blue"/>'
BLUR = '<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>'
LIME = link(png("lime", (30, 20)))
DISC = link(svg('<circle cx="50" cy="50" r="40" fill="red"/>').encode(), "svg+xml")

AS_VECTORS = {
    "gradient, moved": f'{RAMP}<rect width="40" height="40" fill="url(#g)" '
    'transform="translate(50 20) rotate(20)"/>',
    "gradient, linked": f'{RAMP}<radialGradient id="r" href="#g" gradientUnits="userSpaceOnUse" '
    f'cx="30" cy="30" r="40%" gradientTransform="scale(2 1)"/><rect {BOX} fill="url(#r)"/>',
    "gradient, tiny units": f'<linearGradient id="g" gradientUnits="userSpaceOnUse" x2=".00006">'
    f'{STOPS}</linearGradient><g transform="scale(1e6)"><path d="M0 0h.00009v.00009z" '
    'fill="url(#g)"/></g>',
    "fallback paint": f'<rect {BOX} fill="url(#none) green"/>',
    "square and bevel": f'<path {ZIGZAG} stroke-linecap="square" stroke-linejoin="bevel"/>',
    "round caps, mitres": f'<path {ZIGZAG} stroke-linecap="round" stroke-miterlimit="10"/>',
    "dash offset": f'<path {ZIGZAG} stroke-dasharray="12 6 3" stroke-dashoffset="-7"/>',
    "dotted": f'<path {ZIGZAG} stroke-linecap="round" stroke-dasharray="0 14"/>',
    "dashed circle": '<circle cx="50" cy="50" r="35" fill="none" stroke="red" stroke-width="9" '
    'stroke-dasharray="40 25"/>',
    "group opacity": f'<g opacity=".6">{TWO}</g>',
    "fill and stroke fade as one": f'<rect {BOX} fill="red" stroke="blue" stroke-width="20" '
    'opacity=".5"/>',
    "fill and stroke fade apart": f'<rect {BOX} fill="red" stroke="blue" stroke-width="20" '
    'fill-opacity=".5" stroke-opacity=".5"/>',
    "blend": f'<rect {BOX} fill="gold"/><g style="mix-blend-mode:difference">{TWO}</g>',
    "isolated blend": f'<rect {BOX} fill="gold"/><g style="isolation:isolate">'
    f'<g style="mix-blend-mode:multiply">{TWO}</g></g>',
    "clip of two": f'<clipPath id="c">{TWO}</clipPath><rect {BOX} clip-path="url(#c)"/>',
    "clip by box": '<clipPath id="c" clipPathUnits="objectBoundingBox"><circle cx=".5" cy=".5" '
    f'r=".5"/></clipPath><g clip-path="url(#c)" transform="skewX(9)"><rect {BOX}/></g>',
    "clip with a hole": '<clipPath id="c"><path clip-rule="evenodd" d="M0 0h99v99H0zM35 35h30v30'
    f'H35z"/></clipPath><rect {BOX} clip-path="url(#c)"/>',
    "clipped clip": '<clipPath id="a"><rect width="50" height="99"/></clipPath><circle id="o" '
    'r="30" fill="none"/><clipPath id="c" clip-path="url(#a)" transform="translate(0 50)">'
    f'<use href="#o" x="50"/></clipPath><rect {BOX} clip-path="url(#c)"/>',
    "solid mask": f'<mask id="m" style="mask-type:alpha" maskUnits="userSpaceOnUse" {BOX}>'
    f'<circle cx="50" cy="50" r="35" fill="#D9D9D9"/></mask><g mask="url(#m)">{TWO}</g>',
    "symbol": f'<symbol id="s" viewBox="30 30 40 40" preserveAspectRatio="xMinYMax slice">{TWO}'
    '</symbol><use href="#s" x="10" y="30" width="80" height="40"/>',
    "inner svg": '<svg x="10%" width="50%" height="80" viewBox="0 0 10 10"><circle r="80%"/></svg>',
    "switch": '<switch><g requiredExtensions="urn:x"><circle r="90"/></g><circle r="70" '
    f'systemLanguage="fr"/><rect {BOX} fill="red"/><circle r="50"/></switch>',
    "cascade": "<style>g > rect{fill:red} .a{fill:blue !important} #b{fill:red}</style>"
    f'<g><rect id="b" class="a" {BOX} style="/* a; */fill:gold"/></g>',
    "context paint": f'<defs><rect id="r" {BOX} fill="context-stroke"/></defs>'
    '<use href="#r" stroke="teal"/>',
    "transform origin": f'<rect {BOX} transform="rotate(45)" transform-origin="center"/>',
    "arcs": '<path d="M20 50a30 15 30 1130 20t20-30 10 10Z"/>',
}
WITH_PICTURES = {
    "picture fill": '<pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">'
    '<use href="#i" transform="scale(.025 .05)"/></pattern><defs><image id="i" width="30" '
    f'height="20" href="{LIME}"/></defs><rect {BOX} rx="20" fill="url(#p)"/>',
    "picture at its own size": f'<image x="20" y="20" opacity=".7" href="{LIME}"/>',
}
AS_PIXELS = {
    "fade": '<linearGradient id="g"><stop stop-color="transparent"/><stop offset="1"/>'
    f'</linearGradient><circle r="70" fill="gold"/><rect {BOX} fill="url(#g)"/>',
    "clear stop": '<linearGradient id="g"><stop style="stop-color:none;stop-opacity:0"/>'
    f'<stop offset="1"/></linearGradient><rect {BOX} fill="url(#g)"/>',
    "sharp stops": '<linearGradient id="g"><stop offset=".5" stop-color="red"/><stop offset=".5"/>'
    f'</linearGradient><rect {BOX} fill="url(#g)"/>',
    "focus": f'<radialGradient id="g" fx=".2">{STOPS}</radialGradient><rect {BOX} fill="url(#g)"/>',
    "gradient stroke": f'{RAMP}<rect {BOX} fill="gold" stroke="url(#g)" stroke-width="30"/>',
    "stacking": f'{BLUR}<circle r="70" fill="gold"/><rect {BOX} filter="url(#f)"/>'
    '<circle cx="60" cy="60" r="25" fill="red"/><circle cx="85" cy="85" r="14" filter="url(#f)"/>',
    "inside a clip": f'{BLUR}<clipPath id="c"><circle r="70"/></clipPath><g clip-path="url(#c)" '
    f'fill="teal" transform="rotate(9)"><rect {BOX} filter="url(#f)"/></g>',
    "blurred blend": f'{BLUR}<rect {BOX} fill="gold"/>'
    f'<g filter="url(#f)" style="mix-blend-mode:multiply">{TWO}</g>',
    "shadow": f'<rect {BOX} fill="gold" style="filter:drop-shadow(9px 9px 2px red)"/>',
    "flood": '<filter id="f" x="0" width=".5"><feFlood flood-color="teal"/>'
    f'</filter><rect {BOX} filter="url(#f)"/>',
    "filter picture": f'<filter id="f"><feImage href="{LIME}"/></filter>'
    f'<rect {BOX} filter="url(#f)"/>',
    "filter of an element": '<defs><circle id="o" r="30"/></defs><filter id="f">'
    f'<feImage href="#o"/></filter><rect {BOX} filter="url(#f)"/>',
    "soft mask": '<linearGradient id="g"><stop/><stop offset="1" stop-color="#fff"/>'
    f'</linearGradient><mask id="m"><rect {BOX} fill="url(#g)"/></mask><g mask="url(#m)">{TWO}'
    f'<image href="{LIME}" width="60" height="40"/><image href="{DISC}" x="50" y="60" width="30" '
    'height="30"/></g>',
    "overlapping clip": '<clipPath id="c"><path d="M10 10h60v60z"/><path d="M10 10v60L90 20z"/>'
    f'</clipPath><rect {BOX} clip-path="url(#c)"/>',
    "pattern": '<g fill="red"><pattern id="p" width="20%" height="20" patternTransform="rotate(9)" '
    f'patternUnits="userSpaceOnUse"><circle r="12"/></pattern></g><rect {BOX} fill="url(#p)"/>',
    "markers": '<marker id="m" orient="auto" overflow="visible"><path d="M0-1L1.5 0L0 1z" '
    f'fill="context-stroke"/></marker><g style="marker:url(#m)"><path {ZIGZAG}/></g>',
    "dots": '<path d="M30 50zM70 50h0" stroke="red" stroke-width="30" stroke-linecap="round"/>',
    "square dots": f'<path {ZIGZAG} stroke-linecap="square" stroke-dasharray="0 25"/>',
}


@pytest.mark.parametrize("name", [*AS_VECTORS, *WITH_PICTURES, *AS_PIXELS])
def test_it_prints_as_drawn_and_says_when_that_takes_pixels(name, caplog):
    text = svg((AS_VECTORS | WITH_PICTURES | AS_PIXELS)[name])
    pdf = printed(text)
    assert share_unlike(page_image(pdf, dpi=2 * SIDE), text) < 0.002
    assert bool(pictures_in(pdf)) == (name not in AS_VECTORS)
    said = [
        message.startswith("art.svg:2: some art prints as a picture") for message in caplog.messages
    ]
    assert said == [True] * (name in AS_PIXELS)


@pytest.mark.parametrize("name", AS_VECTORS)
def test_the_png_export_draws_it_too(name):
    text, loader = svg(AS_VECTORS[name]), loader_in()
    image = rendered(loader.svg(text.encode(), "art.svg"), (2 * SIDE, 2 * SIDE), loader)
    assert share_unlike(image, text) < 0.002


@pytest.mark.parametrize(
    "paint",
    [
        'fill="#ff0000" style="fill:#ff0000;fill:color(display-p3 0.9 0.2 0.1);fill-opacity:1;"',
        'style="fill:#ff0000 icc-color(FOGRA39, 0, 1, 1, 0)"',
        'fill="#f00 device-cmyk(0,1,1,0)"',
        'style="fill:rgb(255 0 0 / 100%);fill:oklch(60% .25 29)"',
        'style="--ink:hsl(0,100%,50%);fill:var(--ink, blue)"',
        'style="fill:var(--none, rgb(255,0,0))"',
    ],
)
def test_a_colour_that_cannot_print_gives_way_to_its_fallback(paint, caplog):
    assert colour_at(printed(svg(f"<rect {BOX} {paint}/>")), 12, 12) == "#ff0000"
    assert not caplog.messages


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_illustrators_entities_and_private_data(encoding, caplog):
    text = """<?xml version="1.0" encoding="%s"?>
    <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
      <!ENTITY ns_svg "http://www.w3.org/2000/svg"> <!ENTITY ns_ai "urn:example:editor">
      <!ENTITY st0 "fill:#FF0000;font-family:'Fira Sans';">
    ]>
    <svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" x="0px" y="0px" viewBox="0 0 96 96"
         style="enable-background:new 0 0 96 96;" xml:space="preserve">
      <switch><foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject>
        <g i:extraneous="self"><rect style="&st0;" width="96" height="96"/></g></switch>
      <i:pgf><![CDATA[eJzsvWm]]></i:pgf></svg>"""
    loader = new_loader()
    art = loader.svg((text % encoding).encode(encoding), "art.svg")
    assert colour_at(pdf_of_drawing(art, loader), 12, 12) == "#ff0000"
    assert not caplog.messages


@pytest.mark.parametrize("cairo", [False, True])
def test_text_stays_text_and_keeps_its_place_among_the_pictures(cairo):
    body = f'{BLUR}<text y="50" font-size="40" fill="red">■■ Old</text><rect width="30" '
    body += 'height="99" fill="#0000ff" filter="url(#f)"/><text y="90" font-size="40">■ New</text>'
    pdf = printed(svg(body), cairo=cairo)
    assert text_of(pdf) == "■■ Old ■ New"
    assert [colour_at(pdf, 4, y) for y in (16, 6)] == ["#0000ff", "#000000"]


def test_pixels_are_at_print_resolution_for_the_window_and_cover_only_the_effect():
    text = svg(AS_PIXELS["focus"])
    for inches in (1, 3):
        ((across, down),) = pictures_in(printed(text, window=Window(25.4 * inches, 999)))
        assert (across, down) == pytest.approx((180 * inches,) * 2, abs=2)


def test_a_wide_spread_is_drawn_in_two_passes_to_the_same_shape():
    body = '<filter id="f" x="-1" y="-1" width="3" height="3"><feMorphology operator="dilate" '
    body += 'radius="20 10"/></filter><rect x="40" y="40" width="20" height="20" filter="url(#f)"/>'
    (size,) = pictures_in(printed(svg(body)))
    assert size == pytest.approx((180, 120), abs=2)


def test_many_effects_among_plain_shapes_make_one_picture():
    pair = '<circle cx="{0}" r="9" filter="url(#f)"/><circle cx="{0}" cy="9" r="2" fill="red"/>'
    assert len(pictures_in(printed(svg(BLUR + "".join(map(pair.format, range(40))))))) == 1


@pytest.mark.parametrize(
    ("paint", "is_pixels"), [('fill="url(#g)"', False), ('fill="url(#g)" filter="url(#f)"', True)]
)
def test_text_under_an_effect_takes_it_and_can_still_be_found(paint, is_pixels):
    body = f'{RAMP}<filter id="f"><feOffset/></filter><text y="60" font-size="50" {paint}>■■</text>'
    pdf = printed(svg(body))
    box = where(pdf, 1, "■■")
    left, right = (colour_at(pdf, x, box.centre[1]) for x in (box.left + 1, box.right - 1))
    assert (left[1:3] > "c0", right[5:] > "c0") == (True, True)
    assert bool(pictures_in(pdf)) == is_pixels


@pytest.mark.parametrize(
    ("given", "wider"),
    [
        ('word-spacing="20"', 40),
        ('letter-spacing="2"', 8),
        ('style="font:normal 12px label;word-spacing:1em"', 24),
    ],
)
def test_text_is_spaced(given, wider):
    plain, spaced = (
        where(printed(svg(f'<text x="2" y="50" font-size="12" {own}>H H N</text>')), 1, "N").right
        for own in ("", given)
    )
    assert spaced - plain == pytest.approx(wider * 0.254, abs=0.05)


@pytest.mark.parametrize("adjust", ["spacing", "spacingAndGlyphs"])
def test_text_takes_the_length_that_it_is_given(adjust):
    body = f'<text y="50" font-size="9" textLength="80" lengthAdjust="{adjust}">ABCN</text>'
    assert where(printed(svg(body)), 1, "N").right == pytest.approx(80 * 0.254, abs=1)


def test_text_is_underlined_capitalised_and_turned():
    body = '<text y="30" font-size="30" fill="red" text-decoration="underline" '
    body += 'style="text-transform:uppercase">hat</text><text x="80" y="40" font-size="12" '
    body += 'writing-mode="tb">Down</text><text y="90" font-variant="small-caps">Ox</text>'
    pdf = printed(svg(body))
    assert text_of(pdf).replace(" ", "") == "HATDownOX"
    assert colour_at(pdf, 6, 25.4 - 33.4 * 0.254) == "#ff0000"
    assert where(pdf, 1, "Down").height > 2 * where(pdf, 1, "Down").width
    assert where(pdf, 1, "X").height < 0.8 * where(pdf, 1, "O").height


@pytest.mark.parametrize("target", ["secret.png", "#secret.png", "file://{}/secret.png"])
@pytest.mark.parametrize(
    "body",
    [
        '<image href="{}" width="99" height="99" filter="blur(1px)"/>',
        '<filter id="f"><feImage href="{}"/></filter><circle r="99" filter="url(#f)"/>',
        '<pattern id="p" width=".5" height=".5"><image href="{}" width="99" height="99"/></pattern>'
        '<circle r="99" fill="url(#p)"/>',
    ],
    ids=["image", "filter", "pattern"],
)
def test_resvg_is_never_left_to_follow_a_link(body, target, tmp_path, monkeypatch):
    (tmp_path / target.rpartition("/")[2]).write_bytes(png("red"))
    monkeypatch.chdir(tmp_path)
    rendering._stop()  # so that the next starts in this folder
    try:
        pdf = printed(svg(body.format(target.format(tmp_path.as_posix()))))
    except InputError as error:
        assert "outside the project" in str(error) or "there is no file" in str(error)
    else:
        assert colour_at(pdf, 5, 20) == "#ffffff"


def test_an_effect_that_takes_too_long_is_stopped_and_the_next_is_drawn(monkeypatch):
    monkeypatch.setattr(rendering, "SECONDS", 0)
    slow = '<filter id="f"><feTurbulence baseFrequency="1" numOctaves="99999"/></filter>'
    with pytest.raises(InputError, match=r"art\.svg:2: the effects here take more than"):
        printed(svg(f'{slow}<rect {BOX} filter="url(#f)"/>'))
    assert pictures_in(printed(svg(AS_PIXELS["focus"])))


def test_an_effect_that_needs_too_many_pixels_is_refused():
    with pytest.raises(InputError, match=r"art\.svg:2: .*more than 50 million"):
        printed(svg(AS_PIXELS["focus"]), window=Window(2000, 2000))


def test_repeats_that_multiply_are_refused_at_once():
    levels = "".join(f'<g id="a{n + 1}">' + f'<use href="#a{n}"/>' * 9 + "</g>" for n in range(9))
    with at_most_calls(200_000), pytest.raises(InputError, match="with its repeats"):
        loader_in().svg(
            svg(f'<circle id="a0" r="9"/><defs>{levels}</defs><use href="#a9"/>').encode(), "a"
        )
