"""Kerning, judged by where the letters print and by what a reader can copy."""

import shutil
import subprocess
from functools import cache
from io import BytesIO
from itertools import pairwise, product

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.press.drawing import PT, Drawing, Text, points_of
from dicepress.press.preflight.contents import Scanner
from dicepress.press.text import Span, TextStyle, break_lines, set_text
from dicepress.shapes.plane import Box
from support.pdfs import letter_origins, pdf_of_drawing, text_of
from support.projects import project_with
from support.sheets import loader_in

EM = 10  # millimetres
SIZE = EM / PT
ROLES = ["body", "body-bold", "body-italic", "display", "display-italic", "label"]
GLYPHS = {"T": "T", "o": "o", "f": "f", "i": "i", "é": "eacute", "1": "one", " ": "space"}
PAIRS = {
    ("T", "o"): -120,
    ("T", "eacute"): -100,
    ("eacute", "T"): -60,
    ("f", "i"): 40,
    ("f", "T"): 300,
    ("T", "T"): -400,
    ("T", "space"): -80,
    ("one", "one"): -10,
    ("one.lf", "one.lf"): -70,
}
seeded = settings(max_examples=100, derandomize=True, database=None, deadline=None)


def own_font(table):
    """Each glyph is a box, half an em wide. `table` says where PAIRS is kept, if at all."""
    names = [".notdef", *GLYPHS.values(), "one.lf", "f_i"]
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    for corner in (0, 700), (300, 700), (300, 0):
        pen.lineTo(corner)
    pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap({ord(character): name for character, name in GLYPHS.items()})
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Own", "styleName": "Regular", "psName": "Own"})
    builder.setupOS2(sCapHeight=700)
    builder.setupPost()
    features = "feature liga { sub f i by f_i; } liga;"
    if table in ("GPOS", "damaged"):
        rules = "".join(f"pos {a} {b} {kern};" for (a, b), kern in PAIRS.items())
        features += f"feature kern {{ {rules} }} kern;"
    builder.addOpenTypeFeatures(features)
    if table == "kern":
        pairs, old = KernTable_format_0(), newTable("kern")
        pairs.coverage, pairs.kernTable = 1, PAIRS
        old.version, old.kernTables = 0, [pairs]
        builder.font["kern"] = old
    builder.save(file := BytesIO())
    if table == "damaged":
        good = builder.font["GPOS"].compile(builder.font)
        return file.getvalue().replace(good, good[:4] + b"\xff" * (len(good) - 4))
    return file.getvalue()


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    @cache
    def loader(table="GPOS"):
        files = {"templates/theme.toml": '[fonts]\nbody = "own.ttf"\n', "own.ttf": own_font(table)}
        return loader_for(project_with(tmp_path_factory.mktemp(table), files))

    return loader


def page(items, loader=None):
    return pdf_of_drawing(Drawing(400, 400, tuple(items)), loader or loader_in())


def lefts(pdf):
    return [x for _, x, _ in letter_origins(pdf)]


def steps(pdf):
    """From each letter to the next, in thousandths of an em."""
    return [round(1000 * (after - x) / EM) for x, after in pairwise(lefts(pdf))]


def drawn_end(item):
    """The right end of a text's last letter in the PDF."""
    letter, x, _ = letter_origins(page([item]))[-1]
    return x + loader_in().fonts.width(letter, item.font, item.size)


def by_pypdf(pdf):
    return PdfReader(BytesIO(pdf)).pages[0].extract_text()


def by_poppler(pdf, *options):
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    return subprocess.check_output(["pdftotext", *options, "-", "-"], input=pdf).decode()


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("word", ["Tween", "Towerdice", "You"])
def test_the_second_letter_tucks_under_the_capital(word, role):
    first, second, *_ = lefts(page([Text(word, (5, 5), role, SIZE)]))
    assert second - first < loader_in().fonts.width(word[0], role, SIZE) - 0.015 * EM


@pytest.mark.parametrize("table", ["GPOS", "kern", "neither", "damaged"])
def test_a_users_font_is_kerned_by_whichever_table_it_has_and_never_ligated(own, table):
    pdf = page([Text("TofiTéT 11", (5, 5), "body", SIZE)], own(table))
    kerns = [-120, 0, 40, 0, -100, -60, 0, -70] if table in ("GPOS", "kern") else [0] * 8
    plain = [500] * 6 + [1000, 500]
    assert steps(pdf) == [step + kern for step, kern in zip(plain, kerns, strict=True)]
    assert text_of(pdf) == "TofiTéT 11"


def test_letter_spacing_adds_to_the_kerning_and_a_fallback_has_its_own(own):
    assert steps(page([Text("Too", (5, 5), "body", SIZE, spacing=0.5)], own())) == [430, 550]
    mixed, alone = Text("TГо", (5, 5), "body", SIZE), Text("Го", (5, 5), "label", SIZE)
    (tucked,) = steps(page([alone]))
    assert steps(page([mixed], own())) == [500, tucked]
    assert tucked < 1000 * loader_in().fonts.width("Г", "label", SIZE) / EM - 15


@pytest.mark.parametrize("read", [text_of, by_pypdf, by_poppler])
@pytest.mark.parametrize("role", [*ROLES, "own"])
def test_the_most_kerned_words_copy_whole(own, role, read):
    if role == "own":
        loader, role, words = own(), "body", ["ofTo", "oTTo", "fT", "T", "TéT", "fifi"]
    else:
        pairs = map("".join, product("TVYPLf(\\Ä", "ojé.”?YA"))
        loader, words = loader_in(), [word for pair in pairs for word in (pair, f"n{pair}n")]
        words += ["Tween", "Towerdice", "You", "a", "V", "W"]
    rows = [" ".join(words[n : n + 12]) for n in range(0, len(words), 12)]
    pdf = page((Text(row, (5, 390 - 5 * n), role, 10) for n, row in enumerate(rows)), loader)
    assert sorted(read(pdf).split()) == sorted(words)


def test_a_very_tight_pair_does_not_break_a_word_that_is_read_in_the_files_order(own):
    pdf = page([Text("oTTo ofTo", (5, 5), "body", 10)], own())
    assert by_poppler(pdf, "-raw").split() == ["oTTo", "ofTo"]


typed = st.text("TVYAWfoiwy.,”(j741éÄГоλ★ ", min_size=1, max_size=24).map(str.strip).filter(bool)


@seeded
@given(typed, st.sampled_from(ROLES), st.sampled_from([0, 0.4]))
def test_a_line_prints_as_wide_as_it_measures(text, role, spacing):
    fonts = loader_in().fonts
    item = Text(text, (380, 5), role, SIZE, anchor="end", spacing=spacing)
    width = fonts.width(text, role, SIZE) + spacing * (len(text) - 1)
    # pdfium rounds each glyph's width down to a thousandth of an em.
    assert drawn_end(item) == pytest.approx(380, abs=0.002 + len(text) * EM / 1000)
    assert lefts(page([item]))[0] == pytest.approx(380 - width, abs=0.002)


@seeded
@given(st.text("Tofié1", min_size=1, max_size=12), st.sampled_from(["start", "middle", "end"]))
def test_outlines_stand_where_the_letters_print(own, text, anchor):
    item = Text(text, (200, 5), "body", SIZE, anchor=anchor, spacing=0.2)
    segments = own().fonts.outlines(item).segments
    corners = [next(iter(points_of(segment)))[0] for segment in segments if segment[0] == "M"]
    assert corners == pytest.approx(lefts(page([item], own())), abs=0.002)


parts = st.lists(st.sampled_from(["To", "AV", "of", "”", "—", "–", "Y", "i", " "]), min_size=1)


@seeded
@given(st.lists(parts.map("".join), min_size=1, max_size=3), st.integers(15, 120))
def test_spans_dashes_and_split_words_are_kerned_as_one_text(texts, width):
    fonts = loader_in().fonts
    spans = [Span(text, link=n) for n, text in enumerate(texts)]
    for line in break_lines(fonts, spans, width, TextStyle(size=SIZE)):
        whole = Text("".join(item.text for item in line.items), (0, 0), "body", SIZE)
        assert line.width == pytest.approx(fonts.width(whole.text, "body", SIZE))
        assert line.width <= width + 1e-3
        assert [extent.left for extent in line.extents] == [item.at[0] for item in line.items]
        if whole.text.strip():
            assert lefts(page(line.items)) == pytest.approx(lefts(page([whole])), abs=0.01)


@pytest.mark.parametrize("align", ["left", "centre", "right"])
def test_text_that_fits_only_unkerned_is_squeezed_into_its_box(own, align):
    style, box = TextStyle(size=SIZE, floor=SIZE, align=align), Box(10, 0, 55, EM)
    pdf = page(set_text(own().fonts, "fifi fifi", box, style).items, own())
    assert (lefts(pdf)[0], lefts(pdf)[-1] + EM / 2) == pytest.approx((10, 55), abs=0.01)
    assert text_of(pdf) == "fifi fifi"
    with pytest.raises(InputError, match="too long"):
        set_text(own().fonts, "fifi fifi", box._replace(right=54.9), style)


@seeded
@given(st.text("fiTo ", max_size=40), st.integers(2, 12), st.integers(1, 4))
def test_kerning_never_gets_a_text_refused(own, text, letters, rows):
    def fits(table):
        box = Box(0, 0, letters * EM / 2, rows * EM)
        try:
            return set_text(own(table).fonts, text, box, TextStyle("body", SIZE, SIZE, leading=1))
        except InputError:
            return None

    assert fits("GPOS") or not fits("neither")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<text x="50" y="20">Tofi</text>', [50, 53.8, 58.8, 64.2]),
        ('<text x="50" y="20" text-anchor="end">T<tspan fill="red">o</tspan></text>', [41.2, 45]),
        ('<text x="50" y="20" dx="0 1">To</text>', [50, 54.8]),
        ('<text x="50 55" y="20">To</text>', [50, 55]),
        ('<text x="50" y="20">T<tspan font-size="9">o</tspan></text>', [50, 55]),
        (
            '<text><textPath href="#p" startOffset="10">Tofi</textPath></text>',
            [10, 13.8, 18.8, 24.2],
        ),
        (
            '<text text-anchor="middle"><textPath href="#p" startOffset="50%">To</textPath></text>',
            [45.6, 49.4],
        ),
    ],
)
def test_svg_text_is_kerned_unless_its_letters_are_placed(own, body, expected):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="40mm" viewBox="0 0 100 40">'
        f'<path id="p" d="M0 20H100"/><g font-family="body" font-size="{EM}">{body}</g></svg>'
    )
    pdf = pdf_of_drawing(own().svg(svg.encode(), "art.svg"), own())
    assert lefts(pdf) == pytest.approx(expected, abs=0.01)


def test_preflight_reads_the_size_and_place_of_kerned_text():
    pdf = page([Text("Tween", (20, 30), "body", 5), Text("Towerdice", (40, 50), "label", 9)])
    found = Scanner().page(PdfReader(BytesIO(pdf)).pages[0]).texts
    read = [number for each in found for number in (each.a / PT, each.e, each.f)]
    assert read == pytest.approx([5, 20, 30, 9, 40, 50], abs=0.01)


@pytest.mark.parametrize("role", ["display", "display-italic"])
def test_the_display_fonts_words_stand_apart_and_copy_apart(role):
    pdf = page([Text("Branch of Fate", (5, 5), role, SIZE)])
    starts = {letter: x for letter, x, _ in letter_origins(pdf)}
    assert starts["F"] - starts["f"] - loader_in().fonts.width("f", role, SIZE) > 0.18 * EM
    assert by_poppler(pdf, "-raw").strip() == by_pypdf(pdf) == text_of(pdf) == "Branch of Fate"
