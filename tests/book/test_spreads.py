"""Rules on one spread, and chapters that fill their pages."""

import re

import numpy as np
import pytest

from dicepress.errors import InputError
from dicepress.press import pdf_writer
from support.books import RULES, book_of, chapter_from, runs_by_page
from support.pdfs import page_texts, pixels
from support.projects import default_project, project_with

EDITIONS = [(edition, paper) for edition in ("full", "booklet") for paper in ("a4", "letter")]
LINE = "A line of the rules.\n\n"


def in_order(book, loader) -> bytes:
    """The book's pages one at a time, as a folded booklet shows them."""
    return pdf_writer.write_pdf([pdf_writer.Section(book.pages)], loader.fonts, "Book", "en")


def pages_of_rules(book, loader, game) -> range:
    """From the goal to the last line before the examples."""
    texts, pages = page_texts(in_order(book, loader)), book.chapters[game]
    assert "Goal" in texts[pages[0] - 1]
    after = next(page for page in pages if re.search(r"\bExamples\b", texts[page - 1]))
    above = texts[after - 1].partition("Examples")[0].split()
    return range(pages[0], after + (len(above) > 7))  # more than its header


def assert_rules_on_a_spread(book, loader):
    for game in book.chapters.keys() - {"branch-of-fate"}:
        pages = pages_of_rules(book, loader, game)
        assert len(pages) == 1 or (len(pages) == 2 and pages[0] % 2 == 0), (game, pages)


@pytest.mark.parametrize(("edition", "paper"), EDITIONS)
def test_each_games_rules_are_on_one_page_or_two_that_face(built, loader, edition, paper):
    assert_rules_on_a_spread(built(edition, paper), loader)


def test_so_are_the_longest_rules_that_the_settings_give(loader):
    changes = ("in-and-out.spaces=37", "towerdice.rebuilds=2", "towerdice.after_hit=attack-again")
    project, games = default_project(*changes), ("djibouti", "in-and-out", "towerdice")
    for edition in ("full", "booklet"):
        book = book_of(
            project, *games, edition=edition, measured=False, printing={"paper": "letter"}
        )
        assert_rules_on_a_spread(book, loader)


@pytest.mark.parametrize(("edition", "paper"), [*EDITIONS, ("large", "a4")])
def test_no_page_of_a_chapter_is_half_empty(built, loader, edition, paper):
    book = built(edition, paper)
    pdf = in_order(book, loader)
    for game, pages in book.chapters.items():
        assert edition != "full" or 2 <= len(pages) <= 4
        for page in pages:
            inked = (pixels(pdf, page, dpi=25.4).min(axis=2) < 250)[20:-19].any(axis=1)
            reach = np.flatnonzero(inked).max() / len(inked)
            assert reach > (0.5 if page == pages[-1] else 0.7), (game, page)


def test_the_booklets_page_numbers_and_chapter_names_are_on_the_outer_edge(built, loader):
    book = built("booklet", "letter")
    pages, middle = runs_by_page(in_order(book, loader)), book.pages[0].size[0] / 2
    for number in book.chapters["tween"][1:]:
        runs = pages[number - 1]
        (folio,) = (run for run in runs if run.text == str(number) and run.top < 15)
        (head,) = (run for run in runs if run.bottom > 200 and run.size < 9 and "Tween" in run.text)
        assert (folio.right < middle) == (number % 2 == 0)
        assert head.text.startswith("Tween") or number % 2


def test_a_ruled_page_moves_a_booklets_rules_on_to_facing_pages(tmp_path, loader):
    project = project_with(tmp_path, {RULES: "Roll."})
    book = book_of(project, "djibouti", "tween", edition="booklet", measured=False)
    assert (book.chapters["djibouti"], book.chapters["tween"][0]) == (range(4, 5), 6)
    assert "Scores and notes" in page_texts(in_order(book, loader))[4]


def test_a_chapter_gains_a_page_so_that_the_next_ones_rules_face_each_other(tmp_path):
    long_rules = f"## Goal\n\n{LINE * 50}## The end\n\nStop."
    lengths = []
    for rules in ("## The end\n\nStop.", long_rules):
        files = {RULES: LINE * 108, "content/tween/rules.md": rules}
        project = project_with(tmp_path / str(len(rules)), files)
        lengths.append(
            len(book_of(project, "djibouti", "tween", measured=False).chapters["djibouti"])
        )
    assert lengths == [3, 4]


@pytest.mark.parametrize(("lines", "printed"), [(2, 2), (27, 0)])
def test_a_spare_example_is_printed_only_where_there_is_room(tmp_path, lines, printed):
    spares = (
        '{{ example("djibouti.turn", spare=true) }}\n\n{{ example("djibouti.win", spare=true) }}'
    )
    project = project_with(tmp_path, {RULES: LINE * lines + spares, "content/book/handout.md": ""})
    (page,) = page_texts(book_of(project, "djibouti", handout=True, measured=False).pdf)
    assert page.count("Example:") == printed


def test_the_spare_of_the_first_rank_is_printed_wherever_it_stands(tmp_path):
    spares = '{{ example("djibouti.turn", spare=2) }}\n\n{{ example("djibouti.win", spare=1) }}'
    (page,) = page_texts(chapter_from(tmp_path, LINE * 24 + spares))
    assert page.count("Example:") == 1 and "wins" in page


def test_a_spare_that_is_no_rank_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"rules\.md:1: spare must be true or a rank"):
        chapter_from(tmp_path, '{{ example("djibouti.turn", spare="yes") }}')
