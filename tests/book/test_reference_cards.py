import pytest

from dicepress.book.reference_cards import reference_cards
from dicepress.errors import InputError
from dicepress.shapes.plane import bounds
from support.books import runs_by_page
from support.pdfs import pdf_of_drawing, text_of
from support.plans import plan_of, planned
from support.projects import default_project, project_with

SUMMARY = "content/tween/summary.md"


def test_every_game_has_a_poker_card_whose_text_keeps_clear_of_the_cut(project, loader):
    plan = plan_of(project)
    for entry in project.games.values():
        (card,) = reference_cards(plan, loader, entry)
        assert bounds(card.outline) == (0, 0, 63.5, 88.9)
        (runs,) = runs_by_page(pdf_of_drawing(card.front, loader))
        assert runs[0].text == entry.title
        for run in runs:
            assert min(run.left, run.bottom, 63.5 - run.right, 88.9 - run.top) >= 3
            assert run.size >= 6


def test_a_card_follows_the_settings():
    plan, loader = planned(default_project("tween.finish=45"))
    (card,) = reference_cards(plan, loader, plan.project.entry("tween"))
    assert "45" in text_of(pdf_of_drawing(card.front, loader))


def test_a_summary_too_long_for_its_card_is_refused(tmp_path):
    plan, loader = planned(project_with(tmp_path, {SUMMARY: "Roll again. " * 300}))
    with pytest.raises(InputError, match="too long for a reference card") as caught:
        reference_cards(plan, loader, plan.project.entry("tween"))
    assert caught.value.place.endswith(SUMMARY)
