import pytest

from dicepress.press.calibration import READINGS, calibration_sheets
from dicepress.press.pdf_writer import pdf_of
from dicepress.print_options import PAPERS, PrintOptions
from support.pdfs import page_sizes, page_texts
from support.sheets import loader_in, strokes, where


def built(**printing):
    options = PrintOptions(**printing)
    return pdf_of(calibration_sheets(loader_in(), options), loader_in(), "Test", options)


def reading(pdf, drift):
    """What a user sees against the light, from a printer that moves each back by `drift`."""
    width = page_sizes(pdf)[0][0]
    front = strokes(pdf, 1, 0.35)
    behind = [
        [(width - x - drift[0], y + drift[1]) for x, y in line] for line in strokes(pdf, 2, 0.35)
    ]
    values = []
    for axis in (0, 1):
        own, seen = (
            sorted(a[axis] for a, b in lines if abs(a[axis] - b[axis]) < 0.01)
            for lines in (front, behind)
        )
        meeting = (min(abs(at - other) for other in seen) < 0.2 for at in own)
        (value,) = (value for value, meets in zip(READINGS, meeting, strict=True) if meets)
        values.append(value)
    return tuple(values)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("drift", [(0, 0), (-1.5, 2), (4, -4), (0.5, 3.5)])
def test_the_reading_is_the_offset_that_cancels_the_drift(paper, drift):
    offset = reading(built(paper=paper), drift)
    assert offset == (-drift[0], -drift[1])
    assert reading(built(paper=paper, offset=offset), drift) == (0, 0)


def test_each_label_stands_by_its_own_line():
    pdf = built()
    across = sorted(a[0] for a, b in strokes(pdf, 1, 0.35) if abs(a[0] - b[0]) < 0.01)
    assert where(pdf, 1, "−4").centre[0] == pytest.approx(across[0], abs=0.5)


def test_the_scales_are_true_and_the_sheet_says_what_to_type():
    pdf = built(offset=(1, -0.5))
    lengths = {round(abs(a[0] - b[0]), 2) for a, b in strokes(pdf, 1, 0.18)}
    assert lengths == {0, 100, 101.6}
    assert "made with --offset 1,-0.5" in page_texts(pdf)[0]
