from dataclasses import replace

import pytest

from dicepress.book.glance import glance_at_table
from dicepress.book.kit_pages import page_ranges
from dicepress.book.print_guide import print_guide
from dicepress.kit.page_plan import GUIDE, PagePlan
from dicepress.kit.sheets import printed_part
from dicepress.press.page_order import combined
from dicepress.press.pdf_writer import Section, write_pdf
from support.pdfs import text_of
from support.plans import plan_of


def guide_of(plan, loader):
    """The text of the guide to a kit with no book."""
    parts = [printed_part(plan, loader, part) for part in plan.chosen]
    pages = PagePlan(plan, None, parts, combined((part.sheets for part in parts), plan.options))
    glances = {entry.id: glance_at_table(plan, entry, None) for entry in plan.games}
    guide = print_guide(plan, loader, pages.numbers(pages.slots({GUIDE: 1})), glances)
    return text_of(write_pdf([Section(guide.pages)], loader.fonts, "Guide", "en-GB"))


@pytest.mark.parametrize(
    ("sides", "said", "listed"),
    [
        ("fold", "one side only", "2-3 About 35 minutes 1.5 m straight 2 folds, 2 joints"),
        ("duplex", "long edge", "3-4 About 15 minutes 1.3 m straight"),
        ("manual", "two passes", "fronts 2 backs 3 About 15 minutes 1.3 m straight"),
    ],
)
def test_it_says_how_to_print_two_sides_and_lists_the_backs(project, loader, sides, said, listed):
    plan = plan_of(project, "djibouti", only=("djibouti-cards",), printing={"sides": sides})
    text = guide_of(replace(plan, handout=False), loader)
    assert said in text
    assert f" {listed} " in text


def test_the_time_is_for_every_set_and_for_no_spare(project, loader):
    for sets, figures in ((1, "12 folds, 5 joints"), (2, "24 folds, 10 joints")):
        plan = plan_of(project, "icarus", only=("icarus-die",), sets=sets)
        text = guide_of(replace(plan, handout=False), loader)
        assert figures in text
        assert ("estimates for 2 sets" in text) == (sets == 2)


def test_pages_are_listed_as_a_print_dialogue_takes_them():
    assert page_ranges([9, 3, 4, 5, 3, 11, 12]) == "3-5, 9, 11-12"


def test_a_game_with_no_deck_or_board_has_nothing_to_cut_on_its_one_sheet(project, loader):
    plan = plan_of(project, "djibouti", only=("one-sheet", "djibouti-cards"))
    assert "a sheet or two, with nothing to cut." in guide_of(replace(plan, handout=False), loader)
