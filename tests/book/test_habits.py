"""Markdown as people write it, as it reaches the page of each edition."""

from itertools import pairwise
from pathlib import Path

import pypdfium2
import pytest

from dicepress.book.game_text import Computed
from dicepress.book.one_sheet.pages import set_sheet
from dicepress.press.drawing import PT
from dicepress.press.pdf_writer import Section, write_pdf
from dicepress.web.page import web_page
from support.books import RULES, book_of, chapter_from, links_on, runs_by_page
from support.pdfs import page_texts, pixels, text_of
from support.plans import plan_of
from support.projects import project_with
from support.tags import document, faults
from support.web import faults as web_faults
from support.web import parsed

HERE = Path(__file__).parent
MORE = f"""
## More
Hxx<sup>2</sup> <script>alert(1)</script><blink onclick="x">Blink</blink> <iframe src=a></iframe>
[run](javascript:alert(1)) <img src="https://example.org/a.png" onerror="x" alt="far">

```
<b>{" ".join(f"long{n}" for n in range(40))}
```

{"".join(f"| Heading{n} " for n in range(14))}|
{"|-" * 14}|
| pike {"| 1 " * 13}|
| perch {"| 2 " * 13}|

***

~~IIIIIIIIIIII~~
"""
PRINTED = [
    *("River Rules", "🎲", "✅", "❌", "⚀", "⭐", "one die", "two markers", "[A] [B]", "Important"),
    *("Roll first.", "in winter", "Eels count too.", "See the appendix, or Scores.", "Blink"),
    *("A pike is worth more in winter.", "run far", "<b>long0", "long39", "Heading13"),
]
LEFT_OUT = ["title:", "{", "wide", "private", "to self", "~~", "[ ]", "[^", "<br", "alert", "---"]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    files = {
        RULES: (HERE / "habits.md").read_text("utf-8") + MORE,
        "content/djibouti/otter.webp": (HERE / "otter.webp").read_bytes(),
        "content/djibouti/summary.md": "",
        "content/book/handout.md": "",
    }
    plan = plan_of(project := project_with(tmp_path_factory.mktemp("habits"), files), "djibouti")
    return project, plan, plan.art_loader()


def handout(own, **how):
    return book_of(own[0], "djibouti", handout=True, measured=False, loader=own[2], **how).pdf


@pytest.fixture(scope="module")
def pdf(own):
    return handout(own)


def sheet(own):
    _, plan, loader = own
    pages = [Section(set_sheet(plan, loader, "djibouti", Computed()).pages)]
    return write_pdf(pages, loader.fonts, "Sheet", "en-GB", accessible=True)


@pytest.mark.parametrize("edition", ["full", "large", "sheet"])
def test_every_edition_prints_the_words_and_no_marks_inside_its_margins(own, pdf, edition):
    if edition != "full":
        pdf = sheet(own) if edition == "sheet" else handout(own, large_print=True)
    text = text_of(pdf)
    assert [each for each in PRINTED[edition == "sheet" :] if each not in text] == []
    assert [each for each in LEFT_OUT if each in text] == []
    runs = [run for page in runs_by_page(pdf) for run in page]
    assert all(run.left > 9 and run.right < 201 for run in runs)
    assert min(run.size for run in runs) >= {"full": 6, "large": 16, "sheet": 9}[edition]
    assert faults(pdf) == []


def test_a_screen_reader_meets_each_kind(pdf):
    root = document(pdf)
    script = root.script()
    assert script[5:7] == ["H2: River Rules", "H3: Goal"]
    assert "LI: [not ticked] Count the pike.1 Eels count too." in script
    assert "TR: Pike in winter | 5" in script
    assert [note.spoken for note in root.find("Note")] == ["1 A pike is worth more in winter."]
    assert root.find("Code")[0].spoken == "[A] [B] [C]"


def test_the_page_ends_where_it_was_asked_to_and_links_stay_inside_the_book(pdf):
    first, second, *_ = page_texts(pdf)
    assert "Roll first." in first and "Scores" not in first and "Scores" in second
    assert links_on(pdf, 2) == [2, 2]


def test_code_keeps_its_columns_and_a_wide_table_its_first(pdf):
    text = pypdfium2.PdfDocument(pdf)[0].get_textpage()
    a, b, c = (text.get_charbox(text.search(f"[{x}]").get_next()[0])[0] for x in "ABC")
    assert c == pytest.approx((a + b) / 2, abs=0.05)
    tables = document(pdf).find("Table")[1:]
    assert [table.find("TD")[0].spoken for table in tables] == ["pike", "pike"]


def test_a_picture_has_its_size_and_marks_their_places(pdf):
    (otter,) = (each for each in document(pdf).find("Figure") if each.alt == "An otter")
    left, _, right, _ = otter.entry["/A"]["/BBox"]
    assert (right - left) * PT == pytest.approx(120 * 25.4 / 96, abs=0.1)
    runs = [(n, run) for n, page in enumerate(runs_by_page(pdf)) for run in page]
    base, raised = next((a, b) for (_, a), (_, b) in pairwise(runs) if a.text == "Hxx")
    assert raised.size < 0.7 * base.size and raised.bottom > base.bottom + 1
    page, struck = next((n, run) for n, run in runs if run.text.startswith("IIII"))
    inked = pixels(pdf, page + 1, dpi=127).min(axis=2) < 235
    left, right = round(5 * struck.left), round(5 * struck.right)
    top, bottom = round(5 * (297 - struck.top)), round(5 * (297 - struck.bottom))
    assert inked[top + 3 : bottom - 3, left + 2 : right - 9].all(axis=1).any()
    assert inked[top - 45 : top - 10, left + 2 : 900].all(axis=1).any()  # the rule above them


def test_the_web_page_has_them_all_and_runs_or_fetches_nothing(own, tmp_path):
    _, plan, loader = own
    html = web_page(plan, loader, {"djibouti": Computed()})
    (tmp_path / "page.html").write_text(html, "utf-8")
    page = parsed(tmp_path / "page.html")
    chapter = page.one("#djibouti")
    assert list(web_faults(page)) == []
    assert [each for each in PRINTED if each not in chapter.text] == []
    assert [each for each in LEFT_OUT if each in chapter.text] == []
    assert [
        each for each in ("<script", "<iframe", "<blink", "<img", "onclick") if each in html
    ] == []
    assert 'font-family:"dicepress code"' in html
    assert "javascript:" not in html and "example.org" not in html
    assert [len(chapter.all(each)) for each in ("hr", "pre", "s", "br", ".tick")] == [2, 2, 2, 1, 1]
    assert chapter.one("figure").one("svg")["style"] == "width:31.75mm"
    assert f"#{chapter.one('.notes').one('li')['id']}" in [a["href"] for a in chapter.all("a")]


def test_a_link_in_a_tables_head_has_the_heads_own_colour(tmp_path):
    linked, plain = (
        pixels(chapter_from(tmp_path / name, f"| {head} |\n|-|\n| a |\n"))
        for name, head in (("linked", "[Pike](https://example.org)"), ("plain", "Pike"))
    )
    assert (linked == plain).all()
