"""The quick reading of path data agrees with svglib's, to the last bit."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.press.svg.path_data import plain_outline
from dicepress.press.svg.reading import _Unstyled

TAKES = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Z": 0}
numbers = st.sampled_from(["0", "-0.0", "3", "-.5", "7.", "0.1", "-12.300000000000001"])


@st.composite
def commands(draw):
    verb = draw(st.sampled_from("MLHVCSZmlhvcsz"))
    count = TAKES[verb.upper()] * draw(st.sampled_from([1, 1, 2]))
    return verb + draw(st.sampled_from(" ,")).join(draw(numbers) for _ in range(count))


def by_svglib(data):
    path = _Unstyled("").convertPath({"d": data}).contents[0]
    return path.points, path.operators


@given(st.lists(commands(), max_size=5))
def test_any_path_that_it_reads_is_read_as_svglib_does(parts):
    data = "M1.1-2" + "".join(parts)
    if outline := plain_outline(data):
        assert repr(tuple(outline)) == repr(by_svglib(data))


def test_it_reads_what_templates_write():
    data = " M0 1 2 3h.1v2H3V4l1-1L0 0m1 1c0 -1 2 3 4 5s1 2 3 4C1 2 3 4 5 6zM1,1h2Z"
    assert repr(tuple(plain_outline(data))) == repr(by_svglib(data))


@pytest.mark.parametrize(
    "data",
    [
        "",
        "m1 1",
        "M1",
        "M1 1h",
        "M1 1z2",
        "M1 1zh1",
        "M1 1 2",
        "M1.5.5",
        "M--1 1",
        "M1e3 1",
        "M1 1q1 1 2 2",
    ],
)
def test_it_leaves_the_rest_to_svglib(data):
    assert plain_outline(data) is None
