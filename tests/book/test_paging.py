import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.book.paging import Aims, paginate
from dicepress.book.rows import KEEP, Anchor, Row

HEIGHT = 100


def text(lines):
    return [Row(5)] * lines


@given(
    st.lists(
        st.builds(Row, st.floats(1, 45), gap=st.floats(0, 6), floats=st.booleans()), min_size=1
    )
)
def test_every_row_lands_once_on_a_page_that_holds_it(rows):
    paging = paginate(rows, HEIGHT)
    assert sorted(map(id, paging.rows)) == sorted(map(id, rows))
    assert paging.ends[-1] == len(rows)
    assert all(0 < page.height <= HEIGHT + 1e-6 for page in paging.pages(HEIGHT))


def test_a_chapter_that_ends_at_the_foot_of_a_page_gets_no_empty_one():
    assert paginate(text(40), HEIGHT).ends == (20, 40)


def test_a_heading_goes_over_with_its_text():
    rows = [*text(19), Row(5, cost=KEEP), *text(15)]
    assert paginate(rows, HEIGHT).ends[0] == 19


def test_rows_that_belong_together_but_outgrow_a_page_are_still_all_set():
    pages = paginate([Row(5, cost=KEEP)] * 50, HEIGHT).pages(HEIGHT)
    assert len(pages) == 3
    assert sum(page.height for page in pages) == 250


def test_gaps_close_up_to_save_a_nearly_empty_page():
    assert len(paginate([Row(8, gap=2.5)] * 10, HEIGHT).ends) == 1


def test_text_passes_a_picture_that_would_leave_a_hole():
    picture = Row(60, floats=True)
    paging = paginate([*text(11), picture, *text(14)], HEIGHT)
    assert paging.rows.index(picture) > 11
    assert paging.pages(HEIGHT)[0].height >= 80


def test_a_picture_never_drifts_into_the_next_section():
    picture, heading = Row(60, floats=True), Row(5, anchor=Anchor("next"))
    rows = paginate([*text(11), picture, heading, *text(14)], HEIGHT).rows
    assert rows.index(picture) < rows.index(heading)


def test_a_section_leaves_no_scrap_of_itself_on_either_page():
    heading = Row(5, cost=KEEP, anchor=Anchor("next"))
    assert paginate([*text(18), heading, *text(15)], HEIGHT).ends[0] == 18
    assert paginate([*text(21), heading, *text(12)], HEIGHT).ends[0] <= 18


def test_a_short_section_is_not_cut():
    heading = Row(5, cost=KEEP, anchor=Anchor("next"))
    assert paginate([*text(16), heading, *text(7), heading, *text(9)], HEIGHT).ends[0] == 16


def test_the_opening_rows_are_kept_to_two_pages_even_if_a_section_must_be_cut():
    heading = Row(5, cost=KEEP, anchor=Anchor("next"))
    rows = [*text(17), heading, *text(7), heading, *text(13), heading, *text(13)]
    assert paginate(rows, HEIGHT).ends[1] < 39
    assert paginate(rows, HEIGHT, Aims(opening=39)).ends[1] >= 39


@pytest.mark.parametrize(("parity", "count"), [(None, 3), (1, 3), (0, 4)])
def test_a_chapter_spreads_over_an_even_or_odd_number_of_pages(parity, count):
    pages = paginate(text(60), HEIGHT, Aims(parity=parity)).pages(HEIGHT)
    assert len(pages) == count
    assert all(page.height > HEIGHT / 2 for page in pages)


def test_no_page_is_left_half_empty_for_the_sake_of_an_even_number():
    assert len(paginate(text(19), HEIGHT, Aims(parity=0)).ends) == 1
