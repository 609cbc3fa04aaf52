"""Path data, against fontTools' reading of it."""

import pytest
from fontTools.pens.boundsPen import BoundsPen
from fontTools.svgLib.path import parse_path
from hypothesis import given
from hypothesis import strategies as st

from dicepress.press.svg.outlines import extent
from dicepress.press.svg.path_data import outline_of

TAKES = {"L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2}
numbers = st.sampled_from(["0", "3", "-.5", "7.0", "0.1", "-12.3", "2e1", "1E-1"])


@st.composite
def commands(draw):
    verb = draw(st.sampled_from("LHVCSQTlhvcsqt"))
    count = TAKES[verb.upper()] * draw(st.sampled_from([1, 1, 2]))
    return verb + draw(st.sampled_from(" ,")).join(draw(numbers) for _ in range(count))


@given(st.lists(commands(), min_size=1, max_size=5))
def test_any_path_has_the_bounds_that_fonttools_finds(parts):
    data = "M1.1-2" + "".join(parts)
    parse_path(data, pen := BoundsPen(None))
    segments, whole = outline_of(data)
    assert whole
    assert extent(segments) == pytest.approx(pen.bounds, abs=1e-4)


@pytest.mark.parametrize(
    ("data", "same"),
    [
        ("M1.5.5 2-3", "M1.5 0.5L2 -3"),
        ("M0 0a5 5 0 0110 0", "M0 0A5 5 0 0 1 10 0"),
        ("M0 0A0 5 0 0 1 10 0", "M0 0L10 0"),
        ("m1 1h2zv3", "M1 1L3 1ZM1 1L1 4"),
        ("M9 9M1 1h2M5 5", "M1 1L3 1"),
    ],
)
def test_shorthand_means_what_the_long_form_does(data, same):
    assert outline_of(data) == outline_of(same)


@pytest.mark.parametrize("rest", ["L", "L5", "z2", "X1 1", "L--1 1", "L1 nan", "a1 1 0 2 0 3 3"])
def test_a_path_stops_at_its_first_mistake(rest):
    segments, whole = outline_of(f"M1 1h2{rest}")
    assert ([each for each in segments if each[0] != "Z"], whole) == (
        [("M", 1, 1), ("L", 3, 1)],
        False,
    )
