import re
from dataclasses import replace

import pytest

from dicepress.book.kit_pages import page_ranges
from dicepress.book.print_guide import print_guide, work_of
from dicepress.kit.binding import Kit
from dicepress.kit.sheets import printed_part
from dicepress.plan import RULEBOOK
from dicepress.press.drawing import Drawing
from dicepress.press.pdf_writer import Section, write_pdf
from dicepress.press.piece import Piece
from dicepress.print_options import MARGIN, PAPERS
from dicepress.shapes.plane import rectangle
from support.books import runs_by_page
from support.pdfs import page_sizes, text_of
from support.plans import plan_of


def guide_of(plan, loader, book=None):
    """The kit's page numbers, and its guide alone as a PDF."""
    parts = [printed_part(plan, loader, part) for part in plan.chosen if part != RULEBOOK]
    pages = Kit(plan, book, parts).page_numbers()
    guide = Section(print_guide(plan, loader, pages))
    return pages, write_pdf([guide], loader.fonts, "Guide", "en-GB")


def pages_holding(pages, prefix):
    sheets = (each for part in pages.parts for each in part.sheets)
    return [1 + n for n, s in sheets if any(piece.startswith(prefix) for piece in s.pieces)]


def test_one_page_tells_each_game_its_pages_and_marks_only_the_long_build(project, loader, built):
    plan = plan_of(project, printing={"paper": "letter"})
    pages, pdf = guide_of(plan, loader, built("full", "letter"))
    assert page_sizes(pdf) == [PAPERS["letter"]]
    assert all(run.bottom > MARGIN and run.size >= 7.5 for run in runs_by_page(pdf)[0])
    text = text_of(pdf)
    mats = set(pages_holding(pages, "tween-")) - set(pages_holding(pages, "tween-reference"))
    rules = page_ranges(1 + page for page in pages.rules["tween"])
    assert f"Tween {rules} {page_ranges(mats)} " in text
    assert text.count("afternoon") == 1
    assert re.search(r"Branch of Fate [\d ,–-]+An afternoon’s work", text)
    assert "coins" in text
    assert "US Letter" in text


@pytest.mark.parametrize(
    ("sides", "said", "listed"),
    [
        ("fold", "one side only", "2-3"),
        ("duplex", "long edge", "3-4"),
        ("manual", "two passes", "fronts 2 backs 3"),
    ],
)
def test_it_says_how_to_print_two_sides_and_lists_the_backs(project, loader, sides, said, listed):
    plan = plan_of(project, "djibouti", only=("djibouti-cards",), printing={"sides": sides})
    _, pdf = guide_of(replace(plan, handout=False), loader)
    text = text_of(pdf)
    assert said in text
    assert f" {listed} About 5 minutes 6 pieces, 1.8 m" in text


def test_pages_are_listed_as_a_print_dialogue_takes_them():
    assert page_ranges([9, 3, 4, 5, 3, 11, 12]) == "3-5, 9, 11-12"


def test_cutting_counts_holes():
    holes = (rectangle(10, 10, (5, 5)),)
    piece = Piece("a", "A", rectangle(100, 50), Drawing(100, 50, ()), holes=holes)
    assert work_of(piece).metres == pytest.approx(0.34)
