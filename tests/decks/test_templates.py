import base64
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.decks.templated import template
from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.exports.raster import cairo_renderer
from support.builds import run
from support.decks import SAMPLE, cards, png, printed, refusal, texts_in, word_box
from support.pdfs import colour_at, page_image, pdf_of_drawing, text_of
from support.sheets import loader_in
from support.templates import pieces_of, svg
from support.work import at_most_calls

INKSCAPE = (Path(__file__).parent / "inkscape.svg").read_text(encoding="utf-8")
WORDS = "roll the die and move one counter then turn over a card LAST"


@pytest.fixture(scope="module")
def draw(tmp_path_factory):
    """Gives the deck's pieces, and its first card alone as a PDF."""

    def drawn(*arguments, **options):
        pieces = pieces_of(tmp_path_factory.mktemp("deck"), *arguments, **options)
        return pieces, pdf_of_drawing(pieces[0].front, loader_in())

    return drawn


def test_the_sample_works_from_a_new_project(tmp_path, monkeypatch):
    assert run("init", tmp_path, "--example", "deck").exit_code == 0
    monkeypatch.chdir(tmp_path)
    result = run("cards", "cards.csv", "--template", "card.svg")
    assert (result.exit_code, result.stderr) == (0, "")
    text = text_of((tmp_path / "cards.pdf").read_bytes())
    assert text.count("Fishing Smack") == 3
    assert "**" not in text
    assert run("build", "--only", "harbour").exit_code == 0
    assert "Lighthouse" in text_of((tmp_path / "output/components/harbour.pdf").read_bytes())


def test_the_sample_template_takes_a_table_of_names_alone(tmp_path):
    assert "Ember" in text_of(printed(tmp_path, "name\nEmber", "--template", SAMPLE / "card.svg"))


def test_a_file_as_inkscape_saves_it(draw):
    table = f"Name,text,cost,image,Hit points\nD&D <b>,{WORDS},9,my art.png,3"
    (piece,), pdf = draw(INKSCAPE, table, {"my art.png": png("#00aa00")})
    assert (piece.front.width, piece.front.height) == (63.5, 88.9)
    assert all(typed in text_of(pdf) for typed in ("D&D <b>", WORDS, "dear", "HP 3"))
    assert word_box(pdf, "D&D <b>").centre[0] == pytest.approx(31.75, abs=0.3)
    assert word_box(pdf, "HP").bottom == pytest.approx(88.9 - 84, abs=0.1)
    first, last = word_box(pdf, "roll"), word_box(pdf, "LAST")
    assert first.left == pytest.approx(6, abs=0.3)
    assert 88.9 - 72 < last.bottom < first.bottom < first.top < 88.9 - 52
    assert colour_at(pdf, 31, 88.9 - 32) == "#00aa00"
    assert colour_at(pdf, 17.5, 88.9 - 18.5) == "#ffeecc"  # the picture's corner, clipped away


def test_a_file_that_inkscape_itself_saved(draw, caplog):
    """By Inkscape 1.2, which also drew the card from which these places and colours come."""
    design = (Path(__file__).parent / "saved-by-inkscape.svg").read_text(encoding="utf-8")
    design = design.replace('href="%7B', 'href="../%7B')  # as after Save As in a subfolder
    table = "name,text,type,Hit points,colour,image\nEmber,Roll again.,Spell,,#00ff00,a.png"
    _, pdf = draw(design, table, {"a.png": png("#0000aa"), "logo.png": png("#aa0000")})
    assert "none at all, really over lines. Second paragraph SPELL" in text_of(pdf)
    assert word_box(pdf, "Ember").centre[0] == pytest.approx(31.75, abs=0.3)
    expected = {(32, 30): "#0000aa", (43, 80): "#00ff00", (54, 81): "#aa0000", (5, 62): "#008060"}
    assert {(x, y): colour_at(pdf, x, 88.9 - y) for x, y in expected} == expected
    (lost,) = caplog.messages  # and none for its hidden filter
    assert "small capitals are left out" in lost


BOXES = {
    "shape-inside": '<defs><rect id="r" x="10" y="20" width="30" height="25"/></defs>'
    '<text style="shape-inside:url(#r)">{{ text }}</text>',
    "flowRoot": '<flowRoot transform="scale(0.5)" font-size="8"><flowRegion><rect x="20" y="40" '
    'width="60" height="50"/></flowRegion><flowPara>{{ text }}</flowPara></flowRoot>',
    "inline-size": '<text x="10" y="24" style="inline-size:30" data-height="25">{{ text }}</text>',
}


@pytest.mark.parametrize("kind", BOXES)
def test_a_text_box_wraps_then_shrinks_then_names_the_row(draw, kind):
    sizes = []
    for repeats in (1, 3):
        (piece,), pdf = draw(svg(BOXES[kind]), f"name,text\nA,{WORDS * repeats} END")
        sizes.append(texts_in(piece.front)[0].size)
        assert text_of(pdf).count("LAST") == repeats
        for box in (word_box(pdf, word) for word in ("roll", "counter", "END")):
            assert 9.9 < box.left < box.right < 40.1
            assert 34.5 < box.bottom < box.top < 60.1
    assert sizes[0] == pytest.approx(4 * 72 / 25.4, abs=0.01)
    assert 6 <= sizes[1] < sizes[0]
    with pytest.raises(InputError, match=r"line 3: .*even at 6 pt.*card\.svg:2"):
        draw(svg(BOXES[kind]), f"name,text\nA,b\nB,{WORDS * 20}")


def test_a_template_states_its_own_floor(draw):
    box = BOXES["inline-size"].replace("<text", '<text data-min-size="10"')
    with pytest.raises(InputError, match="even at 10 pt"):
        draw(svg(box), f"name,text\nA,{WORDS * 3}")


def test_a_line_with_no_box_stays_on_the_card(draw):
    _, pdf = draw(svg('<text x="5" y="10">{{ name }}</text>'), f"name\n{WORDS[20:]}")
    assert word_box(pdf, "LAST").right < 57


def test_turned_text_styled_by_a_sheet(draw):
    body = "<style>.t{fill:#cc0000;text-anchor:end;font-weight:bold}</style>"
    body += '<g transform="translate(10 20) rotate(-90)"><text class="t">{{ name }}</text></g>'
    (piece,), pdf = draw(svg(body), "name\nSideways")
    (text,) = texts_in(piece.front)
    assert (text.font, text.fill) == ("body-bold", "#cc0000")
    assert word_box(pdf, "Sideways").top == pytest.approx(60, abs=0.4)


def test_marks_count_only_where_the_template_asks(draw):
    table = 'name,text\nA,"**Big** *soft* [star] 2*3*4 [sic] \\*x\\*\nNext {{ 7*7 }}"'
    _, plain = draw(svg(BOXES["shape-inside"]), table)
    assert "**Big** *soft* [star]" in text_of(plain)
    (piece,), marked = draw(svg(BOXES["shape-inside"].replace("{{ text", "{{ rich(text)")), table)
    assert text_of(marked) == "Big soft 2*3*4 [sic] *x* Next {{ 7*7 }}"
    fonts = {text.text.strip(): text.font for text in texts_in(piece.front)}
    assert (fonts["Big"], fonts["soft"]) == ("body-bold", "body-italic")
    assert word_box(marked, "Next").left == pytest.approx(10, abs=0.3)


def test_pictures_keep_their_place_in_the_stack_and_icons_their_colour(draw):
    dot = base64.b64encode(png("#0000ff")).decode()
    body = '<image href="{{ image }}" width="60" height="40" preserveAspectRatio="none"/>'
    body += '<rect x="20" y="10" width="20" height="20" fill="currentColor"/>'
    body += '<image href="{{ icon }}" y="50" width="20" height="20" color="#123456"/>'
    body += '<image href="square" x="20" y="50" width="20" height="20"/>'
    body += f'<image href="data:image/png;base64,{dot}" x="40" y="50" width="20" height="20"/>'
    _, pdf = draw(
        svg(body), "name,image,icon,color\nA,a.png,circle,#aa0000", {"a.png": png("lime")}
    )
    spots = [(5, 60), (30, 60), (10, 20), (30, 20), (50, 20)]
    expected = ["#00ff00", "#aa0000", "#123456", "#aa0000", "#0000ff"]
    assert [colour_at(pdf, *spot) for spot in spots] == expected


def test_each_distinct_background_is_converted_once(draw, monkeypatch):
    calls, convert = [], ArtLoader.svg
    monkeypatch.setattr(ArtLoader, "svg", lambda *a, **k: calls.append(1) or convert(*a, **k))
    body = '<rect width="60" height="80" fill="{{ colour }}"/><text y="9">{{ name }}</text>'
    table = "name,colour\n" + "".join(f"Card {n},{('red', 'tan')[n % 2]}\n" for n in range(40))
    pieces, _ = draw(svg(body), table)
    assert [texts_in(piece.front)[0].text for piece in pieces] == [f"Card {n}" for n in range(40)]
    assert len(calls) == 1 + 2  # the empty page, for its size


@pytest.mark.parametrize(
    ("page", "size", "sides", "left"),
    [
        ('width="66mm" height="86mm" viewBox="0 0 66 86"', "60x80", (60, 80), 7),
        ('width="60mm" height="80mm" viewBox="0 0 60 80"', "30x40", (30, 40), 5),
        ('viewBox="0 0 50 70"', None, (63.5, 88.9), 12.7),
        ('width="50" height="70"', None, (63.5, 88.9), 12.7),
    ],
    ids=["own bleed", "scaled", "no units", "no viewBox"],
)
def test_how_the_page_lies_on_the_card(draw, page, size, sides, left):
    (piece,), pdf = draw(svg('<text x="10" y="30">{{ name }}</text>', page), "name\nI", size=size)
    assert (piece.front.width, piece.front.height) == sides
    assert word_box(pdf, "I").left == pytest.approx(left, abs=0.3)


def test_a_back_may_be_a_template_too(draw):
    back = svg('<text x="5" y="40">Back of {{ name }}</text>')
    pieces, _ = draw(svg(""), "name,back\nA,back.svg\nB,back.svg", {"back.svg": back})
    assert [texts_in(piece.back)[0].text for piece in pieces] == ["Back of A", "Back of B"]


PATTERNED = svg(
    '<pattern id="p" width="4" height="4" patternUnits="userSpaceOnUse"><rect width="4" '
    'height="4" fill="#ff0000"/></pattern>\n<rect width="60" height="40" fill="url(#p)"/>'
    '<text x="5" y="60">{{ name }}</text>'
)


def test_art_that_prints_as_a_picture_gets_one_line(tmp_path):
    result = cards(tmp_path, "name\nA\nB", files={"card.svg": PATTERNED})
    assert result.stderr.count("patterns") == 1
    assert "card.svg:3: " in result.stderr
    assert colour_at((tmp_path / "deck.pdf").read_bytes(), 47, 251) == "#ff0000"


@pytest.mark.skipif(not cairo_renderer(), reason="Cairo is not installed")
def test_cairo_draws_it_and_the_text_stays_text(draw):
    _, pdf = draw(PATTERNED, "name\nEmber", cairo=True)
    assert colour_at(pdf, 30, 62) == "#ff0000"
    assert text_of(pdf) == "Ember"


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (svg("<text>{{ nmae }}</text>"), 'card.svg:2: nothing here is called "nmae". Did you mean'),
        (svg("<g>\n<text>{{ name }}</g>"), "card.svg:3: this is not well-formed"),
        (svg('<rect width="9" height="9" fill="{{ name }}"/>'), "deck.csv, line 2"),
        (svg('<image href="../a.png" width="9" height="9"/>'), "outside the project"),
        (svg('<image href="{{ name }}"/>'), "has no size"),
        (svg("<text>{{ name * 10**10 }}</text>"), "past the limit"),
        ('<!DOCTYPE svg [<!ENTITY a "b">]>' + svg("<text>&a;</text>"), "entities"),
        (svg('<circle id="c" r="9"/><text style="shape-inside:url(#c)">a</text>'), "a rectangle"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_template_gets_one_message_with_its_place(tmp_path, design, words):
    assert words in refusal(cards(tmp_path, "name\nEmber", files={"card.svg": design}))


@given(
    at=st.integers(600, len(INKSCAPE)),
    cut=st.integers(0, 4),
    noise=st.text('0-.e%"{} <x', max_size=3),
)
def test_a_mangled_template_gives_cards_or_a_clear_error(draw, at, cut, noise):
    with suppress(InputError):
        pieces, _ = draw(
            INKSCAPE[:at] + noise + INKSCAPE[at + cut :], "name,text,hit points\nA,b,1"
        )
        assert len(pieces) == 1


def test_what_a_changing_text_cannot_keep_gets_one_warning(draw, caplog):
    body = '<text x="5" y="9">{{ name }}<tspan font-size="9">!</tspan></text>\n'
    draw(
        svg(body + '<text y="30" data-width="40" letter-spacing="1">{{ name }}</text>'),
        "name\nA\nB",
    )
    assert caplog.text.count("card.svg:2: one text has one size") == 1
    assert caplog.text.count("card.svg:3: letter-spacing") == 1


@pytest.mark.parametrize("opening", ["{{", "{%", "<text>"])
def test_a_file_of_unclosed_openings_is_refused_at_once(draw, opening):
    with at_most_calls(1_500_000), pytest.raises(InputError):
        draw(svg(opening * 100_000), "name\nA")


@pytest.mark.skipif(not cairo_renderer(), reason="Cairo is not installed")
def test_cairo_keeps_a_picture_between_the_shapes_and_draws_its_patterns(draw):
    body = '<rect width="60" height="80" fill="#0000ff"/><text y="70">{{ name }}</text>'
    body += '<image href="{{ image }}" width="60" height="80"/><rect width="9" height="9"/>'
    picture = PATTERNED.replace("{{ name }}", "")
    _, pdf = draw(svg(body), "name,image\nEmber,p.svg", {"p.svg": picture}, cairo=True)
    spots = [(30, 30), (30, 62), (4, 76)]
    assert [colour_at(pdf, *spot) for spot in spots] == ["#0000ff", "#ff0000", "#000000"]
    assert text_of(pdf) == "Ember"


@pytest.mark.parametrize(("limit", "most"), [("MOST_BACKGROUNDS", 3), ("MOST_CONVERTED", 500)])
def test_endlessly_different_backgrounds_are_refused(draw, monkeypatch, limit, most):
    monkeypatch.setattr(template, limit, most)
    with pytest.raises(InputError, match="too many different backgrounds"):
        draw(svg('<rect width="{{ number }}" height="9"/>'), "name\n" + "A\n" * 9)


@pytest.mark.parametrize(
    ("width", "height", "bleed"), [(825, 1125, 37.5), (822, 1122, 36), (198, 270, 9)]
)
def test_a_print_services_page_in_pixels_holds_its_bleed(draw, caplog, width, height, bleed):
    body = f'<rect width="{width}" height="{height}" fill="#0000ff"/><rect x="{bleed}" y="{bleed}" '
    body += f'width="{width - 2 * bleed}" height="{height - 2 * bleed}" fill="{{{{ colour }}}}"/>'
    (piece,), pdf = draw(svg(body, f'viewBox="0 0 {width} {height}"'), "name,colour\nA,#ff0000")
    assert (piece.front.width, piece.front.height) == (63.5, 88.9)
    assert {colour_at(pdf, *spot) for spot in ((0.6, 0.6), (62.9, 88.3))} == {"#ff0000"}
    assert not caplog.messages


def test_a_line_keeps_clear_of_the_cut_on_a_page_with_bleed(draw):
    page = 'width="66mm" height="86mm" viewBox="0 0 66 86"'
    _, pdf = draw(
        svg('<text x="8" y="20">{{ name }}</text>', page), f"name\n{WORDS[20:]}", size="60x80"
    )
    assert 50 < word_box(pdf, "LAST").right < 57


@pytest.mark.parametrize("unit", [0.5, 750 / 63.5])
def test_the_floor_is_in_points_on_the_card_whatever_the_page(draw, unit):
    body = f'<g transform="scale({unit})">{BOXES["inline-size"]}</g>'
    design = svg(body, f'viewBox="0 0 {63.5 * unit} {88.9 * unit}"')
    (piece,), _ = draw(design, f"name,text\nA,{WORDS * 3}")
    assert 6 <= texts_in(piece.front)[0].size < 9
    with pytest.raises(InputError, match=r"even at 6 pt.* 30\.0 × "):
        draw(design, f"name,text\nA,{WORDS * 9}")


@pytest.mark.skipif(not cairo_renderer(), reason="Cairo is not installed")
def test_cairo_renders_a_small_page_at_the_cards_resolution(draw):
    design = svg('<rect width="2.5" height="7"/>', 'viewBox="0 0 5 7"')
    row = page_image(draw(design, "name\nA", cairo=True)[1], dpi=300).convert("L")
    assert sum(20 < row.getpixel((x, 500)) < 235 for x in range(300, 450)) < 4


@pytest.mark.skipif(not cairo_renderer(), reason="Cairo is not installed")
def test_cairo_draws_a_cards_picture_in_a_pattern(draw):
    body = '<rect width="60" height="40" fill="url(#p)"/><defs><pattern id="p" width="60" '
    body += 'height="40" patternUnits="userSpaceOnUse"><use xlink:href="#i"/></pattern>'
    body += '<image id="i" width="60" height="60" xlink:href="{{ image }}"/></defs>'
    _, pdf = draw(svg(body), "name,image\nA,a.png", {"a.png": png("#00aa00")}, cairo=True)
    assert colour_at(pdf, 30, 60) == "#00aa00"


@pytest.mark.parametrize("anchor", ["", 'text-anchor="middle" startOffset="50%"'])
def test_text_on_a_path_shrinks_and_is_never_cut_off(draw, anchor):
    body = '<path id="p" d="M100 300Q300 200 500 300" fill="none"/>'
    body += '<text transform="scale(0.1)" font-size="40">'
    body += f'<textPath xlink:href="#p" {anchor}>{{{{ rich(name) }}}}</textPath></text>'
    (short, long), _ = draw(svg(body), "name\n**Ember**\nKeeper of the Drowned Light")
    assert [text.text for text in texts_in(short.front)] == list("Ember")
    assert "".join(text.text for text in texts_in(long.front)) == "KeeperoftheDrownedLight"
    assert 7.5 < texts_in(long.front)[0].size < texts_in(short.front)[0].size
    with pytest.raises(InputError, match=r"card\.svg:2: .*its path, even at 6 pt.*line 3"):
        draw(svg(body), f"name\nA\n{WORDS}")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("{{ Name }} {{ NAME }} {{ Quantity }}", "Ember Ember 2"),
        ('{{ Hit_Points }} {{ card["Hit Points"] }} {{ Hit Points }} {{hit points}}', "10 " * 4),
        ("{{ rich(Hit Points) }}", "10"),
        ("{{ name if cost else text }}", "Ember"),
        ("<tspan>{</tspan><tspan>{ na</tspan><tspan>me }</tspan><tspan>}</tspan>", "Ember"),
        ("{{ cost }} {{ cost == 7 }} {{ cost != 7 }} {{ cost == '007' }}", "007 True False True"),
        ("{{ hit_points > cost }} {{ 2 &lt; cost }} {{ cost in [1, 7] }}", "True True True"),
        ("{{ text > 2 }} {{ text &lt;= 2 }} {{ name > 'A' }}", "False False True"),
    ],
)
def test_placeholders_as_people_type_them(draw, typed, shown):
    table = "Name,Cost,Hit Points,Quantity\nEmber,007,10,2"
    _, pdf = draw(svg(f'<text x="5" y="9">{typed}</text>'), table)
    assert text_of(pdf) == shown.strip()


def test_a_template_with_no_placeholder_gets_a_warning(draw, caplog):
    draw(svg('<text y="9">{name}</text>'), "name\nA")
    assert "card.svg: nothing here comes from the table" in caplog.text
