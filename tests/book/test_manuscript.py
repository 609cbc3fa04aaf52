"""What authors write in rules.md, as it reaches the page."""

from io import BytesIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image

from dicepress.errors import InputError
from support.books import RULES, book_of, chapter_from, links_on, runs_by_page
from support.pdfs import page_texts, pixels, text_of
from support.projects import project_with

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="900mm" height="2000mm" viewBox="0 0 9 20">'
BLUE = (0, 0, 255)


def numbered(count, each="w{} "):
    return "".join(each.format(n) for n in range(count))


def image(kind):
    stream = BytesIO()
    Image.new("RGB", (400, 300), BLUE).save(stream, kind)
    return stream.getvalue()


def test_text_prints_as_typed_but_for_its_quotation_marks(tmp_path):
    markdown = "# One\n\n#### Four\n\n*D&D*, **\\<player>**, a < b, `x'y` and \"Zoë's *own*\" ⇒ ★"
    assert "One Four D&D, <player>, a < b, x'y and “Zoë’s own” ⇒ ★" in text_of(
        chapter_from(tmp_path, markdown)
    )


def test_nested_lists_step_in_and_keep_their_numbers(tmp_path):
    pdf = chapter_from(tmp_path, "7. outer\n   - middle\n     1. inner\n8. last")
    lefts = {run.text: run.left for run in runs_by_page(pdf)[0]}
    assert lefts["outer"] + 2 < lefts["middle"] < lefts["inner"] - 2
    assert "7 outer middle 1 inner 8 last" in text_of(pdf)


@pytest.mark.parametrize(
    "markdown",
    [
        numbered(1500),
        numbered(1500, "**w{}** "),
        "> " + numbered(1500),
        "> [!TIP] Long\n> - " + numbered(1500),
        "1. - " + numbered(1500),
        "| A | B |\n| - | - |\n| short | " + numbered(1500) + " |",
    ],
    ids=["paragraph", "emphasis", "quote", "box", "list", "cell"],
)
def test_a_block_longer_than_a_page_loses_no_word(tmp_path, markdown):
    pdf = chapter_from(tmp_path, markdown)
    assert len(page_texts(pdf)) > 1
    words = [word for word in text_of(pdf).split() if word[0] == "w" and word[1:].isdigit()]
    assert words == numbered(1500).split()
    assert all(run.bottom > 7 and run.right < 200 for page in runs_by_page(pdf) for run in page)


def test_large_pictures_in_one_cell_part_between_pages(tmp_path):
    cell = "<br>".join(['<img src="a.png" height="2000">'] * 4)
    pdf = chapter_from(
        tmp_path, f"| A |\n|-|\n| {cell} |", {"content/djibouti/a.png": image("PNG")}
    )
    assert len(page_texts(pdf)) > 1


def test_a_tables_head_repeats_on_every_page(tmp_path):
    pdf = chapter_from(tmp_path, "| Roll | Score |\n| - | -: |\n" + numbered(90, "| r{} | 1 |\n"))
    texts = page_texts(pdf)
    assert len(texts) > 1
    assert all(text.count("Roll Score") == 1 for text in texts)


def test_a_table_too_wide_for_the_page_is_set_as_records(tmp_path):
    lines = (numbered(14, each) + "|" for each in ("| Heading{} ", "| - ", "| value{} "))
    assert "Heading13: value13" in text_of(chapter_from(tmp_path, "\n".join(lines)))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("my picture.png", image("PNG")),
        ("photo.jpg", image("JPEG")),
        ("huge.svg", f'{SVG}<rect width="9" height="20" fill="#00f"/></svg>'),
    ],
    ids=["png", "jpeg", "svg"],
)
def test_pictures_print_with_their_captions_inside_the_page(tmp_path, name, data):
    pdf = chapter_from(tmp_path, f"![A blue one](<{name}>)", {f"content/djibouti/{name}": data})
    blue = abs(pixels(pdf, dpi=25.4) - BLUE).sum(axis=2) < 20
    assert blue.sum() == blue[20:-19, 15:-15].sum() > 500
    assert "A blue one" in text_of(pdf)


def test_links_lead_to_headings_games_and_addresses(tmp_path):
    markdown = (
        "[on](#far-off), [web](https://example.org/a), [next](#tween), [left out](#icarus)\n\n"
        + "Words.\n\n" * 45
        + "## Far off\n\nHere."
    )
    project = project_with(tmp_path, {RULES: markdown, "content/tween/rules.md": "Short."})
    book = book_of(project, "djibouti", "tween", handout=True, measured=False)
    assert links_on(book.pdf, 1) == [2, "https://example.org/a", 3]


def test_a_page_with_the_mark_of_a_ruling_explains_it(tmp_path):
    assert "marks our ruling" in text_of(chapter_from(tmp_path / "a", "Ours. {{ ours }}"))
    assert "marks our ruling" not in text_of(chapter_from(tmp_path / "b", "Theirs."))


def test_an_example_of_a_rule_that_is_off_is_left_out(tmp_path):
    files = {"content/icarus/rules.md": '{{ example("icarus.shift") }}'}
    project = project_with(tmp_path, files, "icarus.shift=off")
    assert "Example" not in text_of(book_of(project, "icarus", handout=True, measured=False).pdf)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("A dragon: 龍", "U+9F8D"),
        ("*and 龍*", "U+9F8D"),
        ('{{ setup("龍") }}', "U+9F8D"),
        ("![gone](gone.png)", "gone.png"),
        ("![out](../../../a.png)", "outside"),
        ('<img src="/../../etc/a.png">', "outside"),
        ("See {{ components() }} here", "a line of its own"),
        ('{{ example("djibouti.trun") }}', 'Did you mean "djibouti.turn"'),
        ('{{ icon("splat") }}', "splat"),
        ("{% for _ in range(9000) %}{{ components() }}{% endfor %}", "runaway"),
        ('{{ variant("cards=7") }}', "cards"),
    ],
)
def test_a_fault_is_reported_with_its_file_and_line(tmp_path, fault, said):
    with pytest.raises(InputError) as caught:
        chapter_from(tmp_path, "## Goal\n\n{% if true %}\nA first line,\n{% endif %}\n" + fault)
    assert caught.value.place.endswith(f"{RULES}:6")
    assert said in caught.value.problem


PIECES = [
    "## H",
    "### h",
    "#",
    "- ",
    "1. ",
    "> ",
    "> [!ODDS]",
    "> [!TIP] t",
    "  ",
    "\n",
    "\n\n",
    "|",
]
PIECES += ["| a | b |\n| - | - |\n", "**", "word ", "x" * 200, "{{ ours }}", "{{ components() }}"]


@settings(max_examples=25, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_markdown_gives_pages_or_a_clear_error(tmp_path_factory, markdown):
    try:
        pdf = chapter_from(tmp_path_factory.mktemp("book"), markdown)
    except InputError as error:
        assert RULES in error.place
    else:
        assert all(run.left > 7 and run.right < 203 for page in runs_by_page(pdf) for run in page)
