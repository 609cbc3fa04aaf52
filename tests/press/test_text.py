import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.errors import InputError
from dicepress.press.drawing import Drawing, Group, Text
from dicepress.press.text import Span, TextStyle, break_lines, set_text
from dicepress.shapes.plane import Box
from support.pdfs import pdf_of_drawing, text_of
from support.sheets import loader_in

BOX = Box(10, 10, 50, 30)
STYLE = TextStyle(size=10)


def block(content, style=STYLE):
    return set_text(loader_in().fonts, content, BOX, style, "deck.csv:4")


def lines(content, width=40):
    broken = break_lines(loader_in().fonts, content, width, STYLE)
    return ["".join(item.text for item in line.items) for line in broken]


def right_end(text):
    return text.at[0] + loader_in().fonts.width(text.text, text.font, text.size)


def test_markup_prints_just_as_typed():
    typed = r"D&D <player> a < b {{ x }} (\) *x*"
    assert text_of(pdf_of_drawing(Drawing(60, 40, block(typed).items), loader_in())) == typed


def test_long_text_shrinks_to_the_floor_and_is_then_refused_with_its_place():
    assert block("word " * 10).size == 10
    assert 6 <= block("word " * 40).size < 10
    with pytest.raises(InputError, match=r'^deck\.csv:4: the text "word word .*even at 6 pt'):
        block("word " * 200)


def test_a_long_word_shrinks_before_it_is_split():
    assert [item.text for item in block("m" * 16).items] == ["m" * 16]
    assert len(block("m" * 40).items) == 2


def test_lines_break_at_newlines_spaces_and_hyphens_but_not_inside_emphasis():
    assert lines("one\r\n\r\ntwo") == ["one", "", "two"]
    assert lines("a counter-clockwise", 20) == ["a counter-", "clockwise"]
    assert lines(["roll it ", Span("again", bold=True), "!!!"], 20) == ["roll it", "again!!!"]
    assert lines("roll it to\N{NO-BREAK SPACE}score", 16) == [
        "roll it",
        "to\N{NO-BREAK SPACE}score",
    ]


def test_spans_keep_their_fonts_links_and_drawings_in_order():
    icon = Drawing(20, 10, ())
    content = ["Roll ", icon, Span(" and win", italic=True, link="#win")]
    (line,) = break_lines(loader_in().fonts, content, 80, STYLE)
    before, picture, after = line.items
    assert isinstance(picture, Group)
    assert picture.matrix.e == pytest.approx(right_end(before))
    assert after.at[0] == pytest.approx(picture.matrix.point((20, 0))[0])
    assert (after.font, line.extents[2].span.link) == ("body-italic", "#win")


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("centre", 0.5), ("right", 1)])
def test_alignment_shares_out_the_spare_width(align, share):
    (text,) = block("Hello", TextStyle(align=align)).items
    spare = BOX.width - (right_end(text) - text.at[0])
    assert text.at[0] == pytest.approx(BOX.left + share * spare)


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.text("abW é★-–,\n\t", max_size=150))
def test_any_text_is_whole_and_inside_its_box_or_refused(typed):
    try:
        items = block(typed).items
    except InputError:
        assert len(typed) > 60 or typed.count("\n") > 6
        return
    assert all(isinstance(item, Text) for item in items)
    assert "".join("".join(item.text for item in items).split()) == "".join(typed.split())
    assert all(right_end(t) <= BOX.right + 1e-3 and BOX.bottom < t.at[1] < BOX.top for t in items)
