import re

import pytest

from dicepress.book.print_guide import page_ranges, print_guide, work_of
from dicepress.press.drawing import Drawing
from dicepress.press.piece import Piece
from dicepress.print_options import MARGIN, PrintOptions
from dicepress.shapes.plane import rectangle
from support.books import kit_pages, runs_by_page
from support.pdfs import page_sizes, text_of


def pages_holding(pages, prefix):
    sheets = (each for part in pages.parts for each in part.sheets)
    return [
        n for n, sheet in sheets if any(p.piece.id.startswith(prefix) for p in sheet.placements)
    ]


def test_one_page_tells_each_game_its_pages_and_marks_only_the_long_build(loader):
    games, options = list(loader.project.games.values()), PrintOptions("letter")
    pages = kit_pages(loader, games, options)
    pdf = print_guide(loader, games, options, pages)
    assert page_sizes(pdf) == [options.page]
    assert all(run.bottom > MARGIN and run.size >= 7.5 for run in runs_by_page(pdf)[0])
    text = text_of(pdf)
    mats = set(pages_holding(pages, "tween-")) - set(pages_holding(pages, "tween-reference"))
    assert f"Tween {pages.rules['tween'][0]} {page_ranges(mats)} " in text
    assert text.count("afternoon") == 1
    assert re.search(r"Branch of Fate [\d ,–-]+An afternoon’s work", text)
    assert "coins" in text
    assert "US Letter" in text


@pytest.mark.parametrize(
    ("sides", "said"),
    [("fold", "one side only"), ("duplex", "long edge"), ("manual", "two passes")],
)
def test_it_says_how_to_print_two_sides_and_lists_the_backs(loader, sides, said):
    games, options = [loader.project.entry("djibouti")], PrintOptions(sides=sides)
    pages = kit_pages(loader, games, options, only=["djibouti-cards"])
    text = text_of(print_guide(loader, games, options, pages))
    assert said in text
    assert (
        f" {page_ranges(pages_holding(pages, 'djibouti-'))} About 5 minutes 6 pieces, 1.8 m" in text
    )


def test_pages_are_listed_as_a_print_dialogue_takes_them():
    assert page_ranges([9, 3, 4, 5, 3, 11, 12]) == "3-5, 9, 11-12"


def test_cutting_counts_holes_and_slits():
    holes, slits = (rectangle(10, 10, (5, 5)),), (((0, 30), (60, 30)),)
    piece = Piece("a", "A", rectangle(100, 50), Drawing(100, 50, ()), holes=holes, slits=slits)
    assert work_of([piece, piece]).metres == pytest.approx(0.8)
