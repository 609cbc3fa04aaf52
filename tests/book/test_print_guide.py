import re
from dataclasses import replace

import pytest

from dicepress.book.kit_pages import page_ranges
from dicepress.book.print_guide import print_guide
from dicepress.decks.printing import loader_for
from dicepress.kit.binding import Kit
from dicepress.kit.sheets import printed_part
from dicepress.plan import RULEBOOK
from dicepress.press.drawing import Drawing
from dicepress.press.pdf_writer import Section, write_pdf
from dicepress.press.piece import Piece
from dicepress.press.work import work_of
from dicepress.print_options import MARGIN, PAPERS
from dicepress.shapes.plane import rectangle
from support.books import runs_by_page
from support.pdfs import page_sizes, text_of
from support.plans import plan_of
from support.projects import default_project


def guide_of(plan, loader, book=None):
    """The kit's page numbers, and its guide alone as a PDF."""
    parts = [printed_part(plan, loader, part) for part in plan.chosen if part != RULEBOOK]
    pages = Kit(plan, book, parts).page_numbers()
    guide = Section(print_guide(plan, loader, pages))
    return pages, write_pdf([guide], loader.fonts, "Guide", "en-GB")


def pages_holding(pages, prefix):
    sheets = (each for part in pages.parts for each in part.sheets)
    return [1 + n for n, s in sheets if any(piece.startswith(prefix) for piece in s.pieces)]


def test_one_page_tells_each_game_its_pages_and_its_time(project, loader, built):
    plan = plan_of(project, printing={"paper": "letter"})
    pages, pdf = guide_of(plan, loader, built("full", "letter"))
    assert page_sizes(pdf) == [PAPERS["letter"]]
    assert all(run.bottom > MARGIN and run.size >= 7.5 for run in runs_by_page(pdf)[0])
    text = text_of(pdf)
    mats = set(pages_holding(pages, "tween-")) - set(pages_holding(pages, "tween-reference"))
    rules = page_ranges(1 + page for page in pages.rules["tween"])
    assert f"Tween {rules} {page_ranges(mats)} " in text
    assert re.search(r"Branch of Fate [\d ,–-]+About 50 minutes 22 pieces", text)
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


def test_a_long_build_is_given_in_hours():
    project = default_project("branch-of-fate.exits=3")
    plan = replace(plan_of(project, "branch-of-fate", only=["branch-of-fate"]), handout=False)
    assert "About 5 hours 21 pieces" in text_of(guide_of(plan, loader_for(project))[1])


def test_pages_are_listed_as_a_print_dialogue_takes_them():
    assert page_ranges([9, 3, 4, 5, 3, 11, 12]) == "3-5, 9, 11-12"


def test_cutting_counts_holes():
    holes = (rectangle(10, 10, (5, 5)),)
    piece = Piece("a", "A", rectangle(100, 50), Drawing(100, 50, ()), holes=holes)
    assert work_of(piece).metres == pytest.approx(0.34)
    assert work_of(piece).minutes == pytest.approx(0.2 + 0.85 + 3)
