import re
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from pypdf import PdfReader

from dicepress.book.quotes import curled
from dicepress.errors import InputError
from dicepress.odds.figures import odds_for_build
from dicepress.print_options import MARGIN, PAPERS
from support.books import book_of, books_of, examples_of, links_on, runs_by_page
from support.pdfs import ink_used, page_sizes, page_texts, pixels, text_of
from support.plans import plan_of
from support.projects import default_project, project_with, write_files
from support.race import race_project

EDITIONS = [("full", "a4"), ("full", "letter"), ("large", "a4"), ("booklet", "letter")]


def chapter_text(book, game):
    pages = book.chapters[game]
    return " ".join(page_texts(book.pdf)[pages.start - 1 : pages.stop - 1])


@pytest.mark.parametrize(("edition", "paper"), EDITIONS)
def test_every_page_is_the_paper_and_keeps_out_of_the_printers_margin(built, edition, paper):
    book = built(edition, paper)
    assert {tuple(sorted(size)) for size in page_sizes(book.pdf)} == {PAPERS[paper]}
    assert len(page_sizes(book.pdf)) == book.sides
    for page in range(1, book.sides + 1):
        inked = pixels(book.pdf, page, dpi=25.4).min(axis=2) < 250  # a pixel a millimetre
        edge = int(MARGIN) + 1
        assert inked.sum() == inked[edge:-edge, edge:-edge].sum() > 0, page


@pytest.mark.parametrize("edition", ["full", "large"])
def test_contents_bookmarks_and_links_give_true_pages(project, built, edition):
    book = built(edition)
    texts, reader = page_texts(book.pdf), PdfReader(BytesIO(book.pdf))
    marks = [mark for mark in reader.outline if not isinstance(mark, list)]
    marked = {mark.title: reader.get_destination_page_number(mark) + 1 for mark in marks}
    linked = links_on(book.pdf, 2)
    for entry in project.games.values():
        first = book.chapters[entry.id][0]
        assert f"{entry.title} {first} " in texts[1]
        assert entry.title in texts[first - 1]
        assert texts[first - 1].split().count(str(first))  # its own page number
        assert marked[entry.title] == first
        assert first in linked
        assert f"page {first}" in " ".join(texts[marked["Quick reference"] - 1 :])


def test_the_pdf_has_a_title_a_language_and_only_embedded_fonts(project, built):
    reader = PdfReader(BytesIO(built("full").pdf))
    assert reader.metadata.title.startswith(project.kit.title)
    assert reader.root_object["/Lang"] == project.kit.language
    fonts = [font.get_object() for font in reader.pages[3]["/Resources"]["/Font"].values()]
    assert fonts
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_the_back_page_sums_up_every_game(project, built):
    for paper in PAPERS:
        back = page_texts(built("full", paper).pdf)[-1]
        assert back.startswith("Quick reference")
        assert all(entry.title in back for entry in project.games.values())


@pytest.mark.parametrize(("edition", "paper"), EDITIONS)
def test_no_type_is_too_small_and_no_heading_ends_a_page(built, edition, paper):
    headings = {"Goal", "You need", "Set-up", "Your turn", "The end", "The odds", "Variants"}
    for page in runs_by_page(built(edition, paper).pdf):
        assert min(run.size for run in page) >= 6
        for heading in (run for run in page if run.text in headings):
            assert any(14 < run.bottom < heading.top and run is not heading for run in page)


@pytest.mark.parametrize(("edition", "paper"), EDITIONS)
def test_body_text_is_of_a_readable_size_and_measure(built, edition, paper):
    size = {"full": 10.5, "large": 16, "booklet": 10}[edition]
    runs = [run for page in runs_by_page(built(edition, paper).pdf)[3:-2] for run in page]
    lengths = sorted(len(run.text) for run in runs if run.size == size and len(run.text) > 45)
    assert len(lengths) > 100
    assert 50 <= lengths[len(lengths) // 2] <= lengths[len(lengths) * 19 // 20] <= 75


def test_large_print_is_large_even_in_the_diagrams(built):
    runs = [run for page in runs_by_page(built("large").pdf) for run in page]
    assert min(run.size for run in runs) >= 16
    assert {"funnel", "trunk", "foot"} <= {run.text for run in runs}  # not small outlines


@pytest.mark.parametrize("paper", PAPERS)
def test_a_charts_label_stays_inside_its_panel_on_the_narrowest_page(usual_book, paper):
    book = usual_book("tween", edition="booklet", printing={"paper": paper}, large_print=True)
    for page in runs_by_page(book.pdf):
        if labels := [run for run in page if run.text.startswith("Half are over")]:
            (heading,) = (run for run in page if run.text.startswith("A game’s length"))
            assert heading.left < labels[0].left and labels[0].right < heading.right
            return
    pytest.fail("The chart is missing.")


def test_the_book_has_one_word_for_one_thing(built):
    assert not re.findall(r"\b(?:rival|pile|breaks free)", text_of(built("full").pdf))


def test_the_branchs_example_shows_a_whole_drop(built):
    text = chapter_text(built("full"), "branch-of-fate")
    drawn = re.search("One whole drop (.*) Look into", text)[1].split()
    assert all(drawn.count(str(counter)) >= 2 for counter in range(1, 13))  # before and after


def test_only_a_book_with_changed_settings_says_that_it_has_house_rules(built):
    changed = book_of(default_project("tween.finish=45"), "tween", "numero", measured=False)
    assert "changed some rules of Tween, so" in text_of(changed.pdf)
    assert "House rules" not in text_of(built("full").pdf)


@pytest.mark.parametrize("edition", ["full", "large"])
def test_an_example_is_whole_on_one_page(project, built, edition):
    texts = page_texts(built(edition).pdf)
    shown = 0
    for example in examples_of(project, project.entry("towerdice")):
        for text in texts:
            if re.search(rf"Example:? {re.escape(example.title)} ", text):
                assert curled(example.lines[0])[:20] in text
                assert curled(example.note)[-20:] in text
                shown += 1
    assert shown >= 3


def test_the_odds_are_the_solvers_and_simulated_ones_say_so(built):
    book = built("full")
    assert "the first player wins 54.5% of games" in chapter_text(book, "djibouti")
    assert "Pure luck" in chapter_text(book, "djibouti")
    assert "simulated" not in chapter_text(book, "djibouti")
    assert "simulated games" in chapter_text(book, "icarus")
    assert "best play" in chapter_text(book, "tween")
    assert "best play" not in chapter_text(book, "numero") + chapter_text(book, "six-out-of-six")
    assert "about 22 turns instead of 89" in chapter_text(book, "towerdice")
    assert "The average is about 12 turns." in chapter_text(book, "six-out-of-six")
    assert "Likeliest: 6" in chapter_text(book, "branch-of-fate")


def test_the_book_lists_the_pieces_for_the_players_printed_for(usual_book):
    text = text_of(usual_book("six-out-of-six", "icarus", players=3).pdf)
    assert re.search("3 markers .*has three markers.* 3 life mats 9 markers .*mats for three", text)


def test_games_that_were_stopped_give_no_length():
    project = default_project("icarus.faces=" + ",".join(["steal"] * 8))
    text = text_of(book_of(project, "icarus").pdf)
    assert re.search(r"nobody can be knocked out.*We had to stop \d+ of them unfinished", text)
    assert not re.search("hours|Half are over|too close to call", text)


@pytest.mark.parametrize(("counters", "row"), [(8, "8 8 8 8 8 40"), (1, "12 12 12 12 12 60")])
def test_the_class_experiment_drops_enough_to_take_percentages_of(counters, row):
    project = default_project("branch-of-fate.exits=6", f"branch-of-fate.counters={counters}")
    text = text_of(book_of(project, "branch-of-fate", measured=False).pdf)
    assert f"Dropped {row} " in text and "nearer to 17%" in text


def test_the_choosing_table_states_its_assumed_seconds(project, built):
    entry = project.entry("towerdice")
    minutes = odds_for_build(entry).turns * entry.seconds_a_turn / 60
    row = rf"Towerdice 2 About (\d+) minutes 89 turns of {entry.seconds_a_turn:g} s"
    assert abs(int(re.search(row, page_texts(built("full").pdf)[2])[1]) - minutes) <= 2.5


def test_without_odds_none_are_printed(usual_book):
    text = text_of(usual_book("djibouti", "icarus", measured=False).pdf)
    assert "Choosing a game" in text
    assert not re.search(r"%|simulated|Typical length|minute", text)


def test_a_handout_has_its_rules_and_the_general_ones_but_no_cover_or_contents(usual_book):
    book = usual_book("tween", handout=True)
    texts = page_texts(book.pdf)
    assert book.chapters == {"tween": range(1, book.sides + 1)}
    assert "Goal" in texts[0]
    assert "highest roll starts" in texts[-1]
    assert not re.search("Contents|Quick reference|Djibouti", " ".join(texts))


def test_the_handout_of_a_game_of_ones_own_speaks_of_no_inventor(tmp_path):
    project = race_project(write_files(tmp_path, {"content/race/rules.md": "Roll."}))
    text = text_of(book_of(project, "race", handout=True, measured=False).pdf)
    assert "Race" in text
    assert not re.search("inventor|OURS", text)


def test_a_misspelt_example_is_refused_in_a_game_that_lists_no_rules(tmp_path):
    write_files(tmp_path, {"content/race/rules.md": '{{ example("race.mve") }}'})
    with pytest.raises(InputError, match=r'Did you mean "race\.move"'):
        book_of(race_project(tmp_path), "race", handout=True, measured=False)


def test_a_setting_reaches_the_prose_the_components_and_the_back_page():
    project = default_project("djibouti.cards=8")
    _, _, choosing, first, *_, back = page_texts(book_of(project, "djibouti").pdf)
    assert "Pure luck" not in choosing + first
    assert "all eight cards" in first
    assert "8 two-sided cards" in first
    assert "all 8 cards" in back


def test_the_cover_takes_its_words_from_kit_toml_as_typed(tmp_path):
    kit = 'title = "D&D <Dice>"\ncredit = "For Zoë, 2 < 3"\ngames = ["djibouti"]\n'
    project = project_with(tmp_path, {"content/kit.toml": kit})
    cover = page_texts(book_of(project, measured=False).pdf)[0]
    assert "D&D <Dice>" in cover
    assert "For Zoë, 2 < 3" in cover


def test_the_theme_sets_the_size_of_the_text(tmp_path):
    project = project_with(tmp_path, {"templates/theme.toml": "[sizes]\nbody = 12\n"})
    first = runs_by_page(book_of(project, "djibouti", handout=True, measured=False).pdf)[0]
    assert [run.size for run in first if run.text.startswith("Make all")] == [12]


def test_low_ink_uses_at_most_half_and_grey_has_no_colour(project, usual_book):
    colour = usual_book("djibouti", "tween").pdf
    low, grey = (
        book_of(project, "djibouti", "tween", printing={"ink": ink}) for ink in ("low", "grey")
    )
    assert ink_used(low.pdf) <= ink_used(colour) / 2
    for page in range(1, grey.sides + 1):
        assert np.ptp(pixels(grey.pdf, page, dpi=40), axis=2).max() <= 1


def test_the_same_input_gives_the_same_bytes_whatever_was_set_before(usual_book, built):
    built("full")
    assert usual_book("djibouti").pdf == book_of(default_project(), "djibouti").pdf


def test_a_kit_of_no_games_is_still_a_book(project, loader):
    plan = replace(plan_of(project), games=(), summarised=())
    assert "Contents" in text_of(books_of(plan, loader)().pdf)
