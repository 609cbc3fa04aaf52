"""Backs behind fronts, by folding, duplex and refeeding, as the built PDF has them."""

from io import BytesIO

import numpy as np
import pytest
import shapely
from pypdf import PdfReader

from dicepress.errors import InputError
from dicepress.press.drawing import Drawing
from dicepress.press.imposition import impose
from dicepress.press.page_order import combined
from dicepress.press.piece import Sheet
from dicepress.press.sheets.marks import HALO, PENS
from dicepress.print_options import PAPERS, PrintOptions
from dicepress.shapes.plane import bounds
from support.pdfs import colour_at, page_texts, pixels
from support.sheets import (
    BACK,
    POKER,
    blank_pages,
    cards,
    counters,
    loader_in,
    printed,
    strokes,
    where,
)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("count", [4, 9])
def test_each_duplex_back_lies_upright_behind_its_own_front(paper, count):
    _, pdf = printed(cards(count, backs=True), sides="duplex", paper=paper)
    for n in range(count):
        # Both labels are 3 mm from the left edge of their own side.
        front, back = where(pdf, 1, f"F{n}x"), where(pdf, 2, f"B{n}x")
        assert PAPERS[paper][0] - (back.left - 3) == pytest.approx(
            front.left - 3 + POKER[0], abs=0.7
        )
        assert back.bottom == pytest.approx(front.bottom, abs=0.1)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("printing", [{}, {"offset": (1.5, -2)}, {"bleed": 3}], ids=str)
def test_the_marks_on_a_back_are_mirrored_with_its_cards(paper, printing):
    pieces = cards(7, backs=True) + counters(3, backs=True)
    _, pdf = printed(pieces, sides="duplex", paper=paper, **printing)
    dx, dy = printing.get("offset", (0, 0))
    front, back = (np.array(strokes(pdf, page, PENS["crop"][0])) for page in (1, 2))
    front = front[:-1]  # the last is the sample in the key
    assert len(front) > 10
    assert back == pytest.approx(front * (-1, 1) + (PAPERS[paper][0] + dx, dy), abs=0.01)


def test_an_offset_moves_only_the_backs_and_by_just_that():
    _, plain = printed(cards(4, backs=True), sides="duplex")
    _, moved = printed(cards(4, backs=True), sides="duplex", offset=(1.5, -2))
    assert (pixels(plain, 1) == pixels(moved, 1)).all()
    for word in ("B0x", "B3x", "Back of sheet"):
        step = np.subtract(where(moved, 2, word), where(plain, 2, word))
        assert step == pytest.approx((1.5, -2, 1.5, -2), abs=0.01)


def test_an_offset_that_would_push_backs_off_the_paper_is_refused():
    with pytest.raises(InputError, match=r"--offset: .* off the paper"):
        printed(cards(9, backs=True), sides="duplex", paper="letter", offset=(0, 8))


def test_manual_gives_all_the_fronts_then_all_the_backs_with_instructions():
    _, pdf = printed(cards(19, backs=True), sides="manual")
    texts = page_texts(pdf)
    assert len(texts) == 6
    for n in range(3):
        assert f"F{9 * n}x" in texts[n]
        assert "Reload the whole pile unsorted" in texts[n]
        assert f"B{9 * n}x" in texts[3 + n]
        assert f"Back of sheet {n + 1} of 3" in texts[3 + n]


@pytest.mark.parametrize(("sides", "blank"), [("duplex", [2, 4]), ("manual", [3, 4])])
def test_a_one_sided_sheet_gets_an_empty_back(sides, blank):
    sheets, pdf = printed(cards(2, (180, 200), grid=False), sides=sides)
    assert blank_pages(sheets) == blank
    assert [page for page in range(1, 5) if pixels(pdf, page, dpi=20).min() == 255] == blank


@pytest.mark.parametrize(
    ("sides", "order"),
    [("fold", "p f f f f"), ("duplex", "p - f b f b f -"), ("manual", "p f f f - b b -")],
)
def test_parts_and_loose_pages_combine_into_one_job(sides, order):
    options, loader = PrintOptions(sides=sides), loader_in()
    steps = [Sheet(Drawing(*options.page, ()), "paper")]
    parts = [impose(pieces, "A", loader, options) for pieces in (cards(10, backs=True), cards(1))]
    kinds = (
        "-" if sheet.blank else "p" if sheet.stock == "paper" else sheet.side[0]
        for sheet in combined([steps, *parts], options)
    )
    assert " ".join(kinds) == order


@pytest.mark.parametrize(("sides", "wanted"), [("duplex", "FlipLongEdge"), ("manual", "Simplex")])
def test_the_file_asks_the_printer_for_the_right_sides(sides, wanted):
    _, pdf = printed(cards(1, backs=True), sides=sides)
    assert PdfReader(BytesIO(pdf)).viewer_preferences.duplex.endswith(wanted)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(
    "pieces", [cards(3, backs=True), counters(20, backs=True)], ids=["cards", "counters"]
)
def test_one_fold_brings_every_back_behind_its_front(paper, pieces):
    (sheet,), pdf = printed(pieces, paper=paper)
    assert "Fold, glue, then cut" in page_texts(pdf)[0]
    (((x1, y1), (x2, y2)),) = strokes(pdf, 1, PENS["mountain"][0] + 2 * HALO)  # its white edge
    backs = {p.piece.id: shapely.Polygon(p.outline) for p in sheet.placements if p.side == "back"}
    for front in sheet.placements[: len(pieces)]:
        upright = abs(x1 - x2) < abs(y1 - y2)
        folded = [(2 * x1 - x, y) if upright else (x, 2 * y1 - y) for x, y in front.outline]
        assert shapely.Polygon(folded).hausdorff_distance(backs[front.piece.id]) < 0.05
    assert colour_at(pdf, *bounds(folded).centre) == BACK


def test_blocks_that_share_a_sheet_are_framed_so_that_each_folds_alone():
    (sheet,), pdf = printed(cards(1, backs=True) + counters(4, backs=True))
    assert "Cut out each frame" in page_texts(pdf)[0]
    lines = shapely.set_precision(shapely.linestrings(strokes(pdf, 1, PENS["cut"][0])), 0.001)
    frames = shapely.get_parts(shapely.polygonize(lines))
    held = [
        {p.piece.name for p in sheet.placements if frame.contains(shapely.Polygon(p.outline))}
        for frame in frames
        if frame.area > 1000
    ]
    assert sorted(map(sorted, held)) == [["Card"], ["Counter"]]
