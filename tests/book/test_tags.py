"""The book as a screen reader meets it."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader, PdfWriter
from pypdf.generic import NameObject, TextStringObject

from dicepress.book.quotes import curled
from support.books import book_of, chapter_from, examples_of
from support.pdfs import page_texts
from support.projects import project_with
from support.tags import document, faults

SQUARE = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9mm"><path d="M0 0h20v20z"/></svg>'
)


def script_of(folder, markdown, files=None):
    """What is read after the chapter's title block."""
    pdf = chapter_from(folder, markdown, files)
    assert faults(pdf) == []
    return document(pdf).script()[5:]


@pytest.mark.parametrize("edition", ["full", "large"])
def test_the_rulebook_is_tagged_as_pdf_ua_asks(built, edition):
    assert faults(built(edition).pdf) == []


def test_a_fault_in_the_tags_is_found(tmp_path):
    writer = PdfWriter(clone_from=BytesIO(chapter_from(tmp_path, "[Goal](#goal)\n\n## Goal")))
    writer.pages[0]["/Annots"][0].get_object()[NameObject("/Contents")] = TextStringObject("")
    code = writer.pages[0].get_contents()
    code.set_data(code.get_data() + b"0 0 9 9 re f\n")
    writer.pages[0].replace_contents(code)
    writer.write(broken := BytesIO())
    assert faults(broken.getvalue()) == [
        "page 1: something is neither tagged nor an artifact",
        "page 1: a link is not tagged, or has no words",
    ]


def test_the_titles_come_in_the_books_order(project, built):
    titles = [each.spoken for each in document(built("full").pdf).find("H1")]
    games = [entry.title for entry in project.games.values()]
    front, back = ["Contents", "Choosing a game"], ["Our rulings, and why", "Quick reference"]
    assert titles == [project.kit.title, *front, *games, *back]


def test_each_example_is_described_in_the_engines_sentences(project, built):
    book = built("full")
    figures = document(book.pdf).find("Figure")
    for entry in project.games.values():
        pages = book.chapters[entry.id]
        alts = [curled(each.alt) for each in figures if each.page in pages]
        text = " ".join(page_texts(book.pdf)[pages.start - 1 : pages.stop - 1])
        told = [curled(each.after_text).rstrip(".") for each in examples_of(project, entry)]
        described = [alt for alt in alts if any(position in alt for position in told)]
        assert len(described) >= len(re.findall(r"\b[Ee]xample:", text)) > 0, entry.id


def test_headers_footers_and_repeated_table_heads_are_not_read(tmp_path):
    rows = "".join(f"| {n} | |\n" for n in range(60))
    pdf = chapter_from(tmp_path, f"| Roll | Score |\n| - | - |\n{rows}")
    assert "Roll Score" in page_texts(pdf)[1] and "Seven Dice Games" in page_texts(pdf)[1]
    assert faults(pdf) == []
    assert document(pdf).script()[5:] == ["TR: Roll | Score", *(f"TR: {n} | " for n in range(60))]


def test_a_paragraph_is_one_element_with_its_spaces_over_lines_and_pages(tmp_path):
    words = " ".join(f"word{n} **bold**ly" for n in range(400))
    assert script_of(tmp_path, words) == ["P: " + words.replace("**", "")]


def test_lists_headings_and_boxes_keep_their_shape(tmp_path):
    text = "#### Deep\n\n1. One\n   - inner\n2. Two\n\n> [!RULING] Ties\n> Roll again. {{ ours }}"
    assert script_of(tmp_path, text) == [
        *("H2: Deep", "LI: 1 One inner", "LI: 2 Two"),
        *("P: Our ruling", "P: Ties", "P: Roll again. [(our ruling)]"),
    ]


def test_a_picture_is_read_by_its_title_its_caption_or_its_name(tmp_path):
    text = '![Caption](a.svg "A <red> (flag")\n\n![The flag](a.svg)\n\nPay 2 ![](gold.svg) now.'
    files = {"content/djibouti/a.svg": SQUARE, "content/djibouti/gold.svg": SQUARE}
    assert script_of(tmp_path, text, files) == [
        *("Figure: [A <red> (flag]", "P: Caption", "Figure: [The flag]", "P: The flag"),
        "P: Pay 2 [gold] now.",
    ]


def test_an_icon_is_read_unless_its_name_is_beside_it(tmp_path):
    text = 'Roll a {{ die(4) }} for a red {{ icon("red-card") }}, or {{ icon("green-card") }}.'
    assert script_of(tmp_path, text) == ["P: Roll a [4] for a red , or [green card]."]


def test_a_link_over_two_lines_is_one_link_and_one_that_leads_nowhere_is_words(tmp_path):
    long = " ".join(["far"] * 30)
    pdf = chapter_from(tmp_path, f"[{long}](https://example.org) or [Tween](#tween)")
    assert faults(pdf) == []
    assert [each.spoken for each in document(pdf).find("Link")] == [long]
    assert len(PdfReader(BytesIO(pdf)).pages[0]["/Annots"]) == 2


def test_the_title_stays_text_in_the_metadata(tmp_path):
    kit = 'title = "D&D </rdf:li> Zoë"\nsubtitle = ""\ngames = ["djibouti"]\n'
    pdf = book_of(project_with(tmp_path, {"content/kit.toml": kit}), measured=False).pdf
    assert PdfReader(BytesIO(pdf)).xmp_metadata.dc_title == {"x-default": "D&D </rdf:li> Zoë"}


def test_pages_are_labelled_as_they_are_printed(built):
    assert PdfReader(BytesIO(built("full").pdf)).page_labels[:3] == ["Cover", "2", "3"]
    labels = PdfReader(BytesIO(built("booklet", "letter").pdf)).page_labels
    assert labels[:3] == ["Sheet 1 front", "Sheet 1 back", "Sheet 2 front"]
