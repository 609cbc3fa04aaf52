import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.decks.templated.markup import BOLD, BREAK, ITALIC, rich
from support.decks import printed, word_box
from support.pdfs import text_of

MARKS = str.maketrans({BOLD: "§", ITALIC: "~", BREAK: "|"})


@pytest.mark.parametrize(
    ("cell", "wanted"),
    [
        (r"Swim.\nDive.<br><b>Rest.</b>", "Swim.|Dive.|§Rest.§"),
        (rf"a<BR/>b<br />{BREAK}c\r\nd[br]e", "a|b|c|d|e"),
        ("<strong>a <em>b</strong> c</em>", "§a ~b§ c~"),
        ("<b>a **b** c</b> <i>open", "§a b c§ ~open~"),
        ("[b]a[/b] [I]b[/I]", "§a§ ~b~"),
        ("<p>a</p> <p>b</p><ul><li>c</li><li>d</li></ul>", "a|b|• c|• d"),
        ("a&nbsp;&amp; &lt;b&gt; &#9733; &#12; D&D; &copy", "a\xa0& <b> ★ &#12; D&D; &copy"),
        (r"\<b> \\n \* \[b]", r"<b> \n * [b]"),
        ("<player> <small> [B] a <b and c> d, 1 < 2", "<player> <small> [B] a <b and c> d, 1 < 2"),
    ],
)
def test_rich_reads_what_people_type(cell, wanted):
    assert rich(cell).translate(MARKS) == wanted


def test_a_style_that_cannot_print_leaves_its_words_and_a_warning(caplog):
    assert rich('<font color="red">Hot</font> <u>tea</u>') == "Hot tea"
    assert "<font>" in caplog.text
    assert "<u>" in caplog.text


@given(st.lists(st.sampled_from(["<b>", "</b>", "<i>", "</i>", "**", "*", "a", " ", "<br>"])))
def test_emphasis_never_leaks_out_of_its_cell(parts):
    marked = rich("".join(parts))
    assert marked.count(BOLD) % 2 == marked.count(ITALIC) % 2 == 0


def test_only_rich_breaks_the_lines(tmp_path):
    template = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm" '
        'viewBox="0 0 63.5 88.9"><text x="8" y="20" data-width="48" font-size="4">'
        '{{ rich(text) }}</text><text x="8" y="70" font-size="3">{{ name }}</text></svg>'
    )
    table = "name,text\n" + r"a\n<b>b</b>,Swim.\nDive.<br><b>Rest.</b>"
    pdf = printed(tmp_path, table, files={"card.svg": template})
    swim, dive, rest = (word_box(pdf, word) for word in ("Swim.", "Dive.", "Rest."))
    assert swim.bottom > dive.top > dive.bottom > rest.top
    assert r"a\n<b>b</b>" in text_of(pdf)
    assert b"Bold" in pdf
