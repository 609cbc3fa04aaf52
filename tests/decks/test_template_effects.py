"""Filters, masks and gradients that act on a card's own text and pictures; and where links lead."""

from io import BytesIO

import pytest
from pypdf import PdfReader

from dicepress.press.drawing import Drawing
from support.builds import run
from support.decks import cards, png, refusal, texts_in, word_box
from support.pdfs import colour_at, pdf_of_drawing, text_of
from support.projects import write_files
from support.sheets import loader_in
from support.templates import drawn_cards, pieces_of, svg

PICTURE = '<image href="{{ image }}" width="60" height="40" preserveAspectRatio="none"'
FILES = {"a.png": png("#ff0000"), "b.png": png("#0000ff")}
TABLE = "name,image\nAsh,a.png\nElm,b.png"
FADE = '<linearGradient id="g"><stop offset=".4" stop-color="#fff"/><stop offset=".6"/>'
FADE += "</linearGradient>"


def pictures_in(pdf):
    return len(PdfReader(BytesIO(pdf)).pages[0].images)


@pytest.mark.parametrize("cairo", [False, True])
@pytest.mark.parametrize(
    "body",
    [
        '<defs><rect id="o" width="30" height="80"/></defs><clipPath id="c"><use href="#o"/>'
        f'</clipPath>{PICTURE} clip-path="url(#c)"/>',
        '<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/>'
        f'</clipPath><g clip-path="url(#c)">{PICTURE}/></g>',
        f'{FADE}<mask id="m"><rect width="60" height="40" fill="url(#g)"/></mask>'
        f'{PICTURE} mask="url(#m)"/>',
        f'<filter id="f" x="0" width=".5"><feOffset/></filter><g filter="url(#f)">{PICTURE}/></g>',
        '<pattern id="p" patternContentUnits="objectBoundingBox" width="1" height="1">'
        f'<use href="#i" transform="scale(.025)"/></pattern><defs>{PICTURE} id="i"/></defs>'
        '<rect width="30" height="40" fill="url(#p)"/>',
    ],
    ids=["clip by use", "clip by box", "soft mask", "filter", "picture fill"],
)
def test_each_cards_picture_is_cut_to_its_left_half(body, cairo, tmp_path):
    pdfs = drawn_cards(tmp_path, svg(body), TABLE, FILES, cairo=cairo)
    found = [[colour_at(pdf, x, 60) for x in (10, 50)] for pdf in pdfs]
    assert found == [["#ff0000", "#ffffff"], ["#0000ff", "#ffffff"]]


def test_a_cards_picture_fades_and_takes_a_blend_from_above(tmp_path):
    body = f'{PICTURE} opacity=".4"/><rect width="30" height="80" fill="#00ff00" '
    pdf, _ = drawn_cards(tmp_path, svg(body + 'style="mix-blend-mode:multiply"/>'), TABLE, FILES)
    assert [colour_at(pdf, x, 60) for x in (10, 50)] == ["#009900", "#ff9999"]


@pytest.mark.parametrize(
    "region", ['height="300%"', 'filterUnits="userSpaceOnUse" x="4" y="9" width="9" height="30"']
)
def test_a_shadow_follows_each_cards_own_words(region, tmp_path, caplog):
    body = f'<filter id="f" {region}><feDropShadow dx="0" dy="10" stdDeviation="0" '
    body += 'flood-color="red"/></filter><text x="5" y="20" font-size="8" font-family="label" '
    body += 'filter="url(#f)">{{ name }}</text><text x="5" y="70">{{ name }}!</text>'
    short, long = drawn_cards(tmp_path, svg(body), "name\n■\n■■■■")
    box = word_box(long, "■■■■")
    spot = box.right - 1, box.centre[1] - 10
    assert [colour_at(pdf, *spot) for pdf in (short, long)] == ["#ffffff", "#ff0000"]
    assert text_of(long) == "■■■■ ■■■■!"
    (notice,) = caplog.messages
    assert "card.svg:2: some art prints as a picture" in notice


def test_a_panel_as_figma_saves_it_has_one_shadow_and_real_text(tmp_path):
    body = '<filter id="f" height="2"><feFlood flood-opacity="0" result="b"/><feOffset dy="9" '
    body += 'in="SourceAlpha"/><feBlend in2="b" result="s"/><feBlend in="SourceGraphic" in2="s"/>'
    body += '</filter><g filter="url(#f)"><rect x="5" y="5" width="50" height="30" rx="2" '
    body += 'fill="red"/><text data-width="40"><tspan x="9" y="15">{{ name }}</tspan></text></g>'
    pieces = pieces_of(tmp_path, svg(body), "name\nAsh\nElm")
    assert [[(t.text, t.opacity) for t in texts_in(p.front)] for p in pieces] == [
        [("Ash", 1)],
        [("Elm", 1)],
    ]
    pdf = pdf_of_drawing(Drawing(60, 80, tuple(piece.front for piece in pieces)), loader_in())
    assert [colour_at(pdf, 30, y) for y in (50, 40, 30)] == ["#ff0000", "#000000", "#ffffff"]
    assert word_box(pdf, "Elm").left == pytest.approx(9, abs=0.3)
    assert len({image.data for image in PdfReader(BytesIO(pdf)).pages[0].images}) == 1


def test_a_gradient_on_a_cards_words_stays_vector(tmp_path, caplog):
    body = '<linearGradient id="g"><stop offset=".4" stop-color="red"/><stop offset=".6"/>'
    body += '</linearGradient><text x="5" y="20" font-size="8" fill="url(#g)">{{ name }}</text>'
    (pdf,) = drawn_cards(tmp_path, svg(body), "name\n■■■")
    box = word_box(pdf, "■■■")
    ends = [colour_at(pdf, x, box.centre[1]) for x in (box.left + 1, box.right - 1)]
    assert (ends, pictures_in(pdf), caplog.messages) == (["#ff0000", "#000000"], 0, [])


def test_a_cards_words_take_their_style_from_a_class(tmp_path):
    body = "<style>.t{text-transform:uppercase;text-decoration:underline;word-spacing:9px}</style>"
    body += '<text class="t" x="5" y="20" font-size="8" fill="red">{{ name }}</text>'
    (pdf,) = drawn_cards(tmp_path, svg(body), "name\nh n")
    assert word_box(pdf, "N").left - word_box(pdf, "H").right > 10
    assert colour_at(pdf, 8, 80 - 20.9) == "#ff0000"


@pytest.mark.parametrize(
    ("page", "option"),
    [
        ('width="2.75in" height="3.75in"', "--size poker"),
        ('width="94.9mm" height="69.5mm"', "--size 88.9x63.5"),
        ('width="63.5mm" height="88.9mm"', None),
        ('width="60mm" height="100mm"', None),
    ],
)
def test_a_page_that_is_a_card_with_bleed_is_warned_of(page, option, tmp_path):
    design = svg('<text x="40" y="40">{{ name }}</text>', page)
    said = cards(tmp_path, "name\nA", files={"card.svg": design}).stderr
    assert said.strip().endswith(option) if option else not said


@pytest.mark.parametrize("link", ["../art/a.png", "{}/art/a.png", "file://{}/art/a.png"])
def test_a_link_may_lead_anywhere_in_the_tables_folder(link, tmp_path):
    link = link.format(tmp_path.as_posix())
    body = f'<image href="{link}" width="9" height="9"/>{PICTURE}/>'
    files = {"art/a.png": png("red"), "art/b.png": png("blue"), "design/card.svg": svg(body)}
    write_files(tmp_path, {**files, "deck.csv": f"name,image\nA,{tmp_path}/art/b.png"})
    assert (
        run("cards", tmp_path / "deck.csv", "--template", tmp_path / "design/card.svg").stderr == ""
    )
    assert pictures_in((tmp_path / "deck.pdf").read_bytes()) == 2


@pytest.mark.parametrize("link", ["../../a.png", "{}/a.png", "{}/deck/../a.png"])
def test_a_link_still_cannot_leave_it(link, tmp_path):
    design = svg(f'<image href="{link.format(tmp_path.as_posix())}" width="9" height="9"/>')
    files = {"a.png": png("red"), "deck/deck.csv": "name\nA", "deck/design/card.svg": design}
    folder = write_files(tmp_path, files) / "deck"
    result = run("cards", folder / "deck.csv", "--template", folder / "design/card.svg")
    assert "outside the project" in refusal(result)
