"""The place for the page number, on every frame and on both sides."""

import pytest

from dicepress.print_options import MARGIN, PAPERS
from support.pdfs import pixels
from support.sheets import cards, printed

NOTE = "A long note, which fills the legend. " * 5
FRAMES = {
    "foot": ("a4", cards(9, backs=True), (11, 4)),
    "side": ("letter", cards(9, backs=True), (11.5, 4)),
    "slim foot": ("a4", cards(1, (197, 280), backs=True), (11, 2.4)),
    "slim side": ("a4", cards(1, (194, 284), backs=True), (2.4, 11)),
    "slim, with room in the corner": ("a4", cards(1, (100, 280), backs=True), (11, 4)),
}


@pytest.mark.parametrize("offset", [(0, 0), (-3, -3), (3, 3)])
@pytest.mark.parametrize("frame", FRAMES)
def test_nothing_prints_where_the_page_number_goes(frame, offset):
    paper, pieces, size = FRAMES[frame]
    sheets, pdf = printed(pieces, NOTE, paper=paper, sides="manual", offset=offset)
    (width, height), (front, _) = PAPERS[paper], sheets
    assert (front.folio.right, front.folio.bottom) == pytest.approx((width - MARGIN, MARGIN))
    assert (front.folio.width, front.folio.height) == pytest.approx(size, abs=0.51)
    for page, sheet in enumerate(sheets, 1):
        left, bottom, right, top = sheet.folio
        assert min(left, bottom, width - right) >= MARGIN - max(map(abs, offset)) - 1e-6
        rows = slice(round(10 * (height - top)) + 2, round(10 * (height - bottom)))
        columns = slice(round(10 * left) + 2, round(10 * right) - 2)
        assert pixels(pdf, page, 254)[rows, columns].min() == 255
