"""Sheets, marks and paper, as the built PDF has them."""

from dataclasses import replace

import numpy as np
import pytest
import shapely

from dicepress.errors import InputError
from dicepress.press.manifest import piece_entries
from dicepress.press.piece import Face, Fold
from dicepress.press.sheets.marks import PENS
from dicepress.print_options import MARGIN, PAPERS, PrintOptions
from dicepress.shapes.plane import bounds, edges, rectangle
from support.pdfs import colour_at, page_sizes, page_texts, pixels, text_of
from support.sheets import FRONT, POKER, cards, counters, face, printed, strokes, where

papers = pytest.mark.parametrize("paper", PAPERS)


def crop_marks(pdf, page=1):
    return shapely.MultiLineString(strokes(pdf, page, PENS["crop"][0]))


def outlines(sheet):
    return [shapely.Polygon(placement.outline) for placement in sheet.placements]


@papers
@pytest.mark.parametrize(("count", "pages"), [(8, 1), (9, 1), (10, 2), (18, 2)])
def test_nine_poker_cards_fill_a_sheet_and_no_page_is_blank(paper, count, pages):
    _, pdf = printed(cards(count), paper=paper)
    texts = page_texts(pdf)
    assert len(texts) == pages
    assert all(f"F{n}x" in texts[n // 9] for n in range(count))


@papers
def test_every_card_on_a_full_sheet_has_hairlines_all_round(paper):
    """So whichever strip is cut off first, the lines for the later cuts are still on it."""
    (sheet,), pdf = printed(cards(9), paper=paper)
    marked = crop_marks(pdf).buffer(0.01)
    assert all(marked.contains(card.exterior) for card in outlines(sheet))


@pytest.mark.parametrize("bleed", [0, 3])
def test_a_last_sheet_has_marks_for_its_two_cards_only(bleed):
    sheets, pdf = printed(cards(8 if bleed else 11), bleed=bleed)
    last = outlines(sheets[1])
    assert len(last) == 2
    *marks, key_sample = crop_marks(pdf, 2).geoms
    assert key_sample.bounds[3] < 20  # at the foot of the page
    assert shapely.union_all(last).buffer(5.5).contains(shapely.MultiLineString(marks))


@papers
def test_with_bleed_the_marks_show_the_trim_and_touch_no_card_or_bleed(paper):
    (sheet,), pdf = printed(cards(6), bleed=3, paper=paper)
    marks = strokes(pdf, 1, PENS["crop"][0])
    for card in outlines(sheet):
        assert not crop_marks(pdf).intersects(card.buffer(3.1, join_style="mitre"))
        # Each side has its own mark beyond both ends, so no other cut can take them both.
        for start, end in edges(tuple(card.exterior.coords[:-1])):
            way = (np.array(end) - start) / np.hypot(*(np.array(end) - start))
            for beyond in (start - 4 * way, end + 4 * way):
                assert shapely.MultiLineString(marks).distance(shapely.Point(beyond)) < 0.01


@pytest.mark.parametrize(
    "pieces", [cards(1), counters(1), counters(1, 100)], ids=["card", "counter", "disc"]
)
def test_art_reaches_as_far_as_the_bleed_and_no_further(pieces):
    for bleed, colours in ((0, ("#ffffff", "#ffffff")), (3, (FRONT, "#ffffff"))):
        (sheet,), pdf = printed(pieces, bleed=bleed)
        box = bounds(sheet.placements[0].outline)
        assert tuple(colour_at(pdf, box.left - out, box.centre[1]) for out in (2.5, 3.7)) == colours


def test_a_hole_is_left_white_but_for_its_bleed():
    (mat,) = cards(1, (60, 60), grid=False)
    (sheet,), pdf = printed([replace(mat, holes=(rectangle(20, 20, (20, 20)),))], bleed=3)
    x, y = bounds(sheet.placements[0].outline).centre
    assert (colour_at(pdf, x, y), colour_at(pdf, x + 8.5, y)) == ("#ffffff", FRONT)


def test_letter_has_letter_pages_and_pieces_of_the_same_size():
    pieces = cards(5, backs=True) + counters(3) + cards(1, (190, 259), grid=False, name="mat")
    sizes = {}
    for paper in PAPERS:
        sheets, pdf = printed(pieces, paper=paper)
        assert set(page_sizes(pdf)) == {PAPERS[paper]}
        sizes[paper] = {
            (p.piece.id, p.side): round(shapely.Polygon(p.outline).length, 3)
            for sheet in sheets
            for p in sheet.placements
        }
    assert sizes["a4"] == sizes["letter"]


@papers
@pytest.mark.parametrize("size", [(190, 259), (259, 190)])
def test_the_largest_piece_leaves_room_for_the_caption_and_ruler(paper, size):
    _, pdf = printed(cards(1, size, grid=False), paper=paper)
    assert all(words in text_of(pdf) for words in ("Test part", "Sheet 1 of 1", "50 mm", "2 in"))


def test_where_no_ruler_fits_the_caption_gives_a_true_size():
    _, pdf = printed(cards(1, (196, 280), grid=False))
    assert "196.0 × 280.0 mm" in text_of(pdf)


@pytest.mark.parametrize(
    ("pieces", "printing", "words"),
    [
        (cards(1, (250, 300)), {}, "250 × 300 mm, but A4 paper (210 × 297 mm)"),
        (cards(1, (196, 280)), {"paper": "letter"}, "196 × 280 mm, but Letter paper"),
        (cards(1, (190, 259)), {"bleed": 10}, "with 10 mm of bleed"),
        (cards(1, (150, 200), backs=True), {}, "--sides duplex"),
    ],
)
def test_a_piece_that_cannot_fit_is_refused_with_the_sizes(pieces, printing, words):
    with pytest.raises(InputError) as error:
        printed(pieces, **printing)
    assert words in str(error.value)


@papers
@pytest.mark.parametrize("printing", [{}, {"bleed": 3}, {"sides": "manual"}], ids=str)
def test_no_ink_falls_in_the_printers_margin(paper, printing):
    pieces = cards(9, backs=True) + counters(30, backs=True)
    sheets, pdf = printed(pieces, "A long note. " * 16, paper=paper, **printing)
    edge = int((MARGIN - 0.5) * 2)
    for page in range(1, len(sheets) + 1):
        image = pixels(pdf, page, dpi=2 * 25.4)
        image[edge:-edge, edge:-edge] = 255
        assert image.min() == 255


def test_each_sheet_names_its_part_stock_and_number():
    (plan,) = cards(1, (100, 100), grid=False, name="plan")
    _, pdf = printed([*cards(10), replace(plan, stock="paper")], "Mind the <glue> & go.")
    for n, (text, stock) in enumerate(
        zip(page_texts(pdf), ("Plain paper", "Card", "Card"), strict=True), 1
    ):
        assert f"Test part Sheet {n} of 3 · {stock}" in text
        assert "Print at 100%" in text
        assert "Mind the <glue> & go." in text


@pytest.mark.parametrize("kinds", [(), ("mountain",), ("valley",), ("mountain", "valley")])
def test_the_key_names_only_the_lines_on_the_sheet(kinds):
    folds = tuple(Fold((10 + 9 * n, 0), (10 + 9 * n, 50), kind) for n, kind in enumerate(kinds))
    _, pdf = printed([replace(cards(1, (50, 50), grid=False)[0], folds=folds)])
    assert tuple(kind for kind in ("mountain", "valley") if kind in text_of(pdf)) == kinds


def test_a_template_is_traced_not_cut_and_takes_no_room_for_bleed():
    pieces = [replace(piece, traced=True) for piece in cards(2, (95, 200), grid=False)]
    _, pdf = printed(pieces, bleed=3)
    (text,) = page_texts(pdf)
    assert "Trace" in text and "Do not cut" in text and "Cut" not in text


@pytest.mark.parametrize("printing", [{}, {"bleed": 3}, {"sides": "duplex"}], ids=str)
@pytest.mark.parametrize("backs", [False, True])
def test_a_heading_stands_just_above_its_own_pieces_and_clear_of_every_line(printing, backs):
    runs = {"Alpha": 1, "Beta": 20, "Gamma": 5}
    pieces = [
        replace(piece, heading=name)
        for name, count in runs.items()
        for piece in cards(count, (12, 12), backs, name=name)
    ]
    sheets, pdf = printed(pieces, **printing)
    lines = shapely.MultiLineString([s for pen in PENS.values() for s in strokes(pdf, 1, pen[0])])
    for name in runs:
        words = shapely.box(*where(pdf, 1, name))
        below = (p for p in sheets[0].placements if bounds(p.outline).top < words.bounds[1])
        nearest = min(below, key=lambda p: words.distance(shapely.Polygon(p.outline)))
        assert nearest.piece.heading == name and not words.intersects(lines)


@pytest.mark.parametrize("ink", ["colour", "grey"])
def test_folds_and_cuts_show_on_black_art(ink):
    (net,) = cards(1, (50, 50), grid=False)
    net = replace(net, front=face(50, 50, "#000000"), folds=(Fold((25, 0), (25, 50), "valley"),))
    (sheet,), pdf = printed([net], bleed=3, ink=ink)
    image, box = pixels(pdf, dpi=254), bounds(sheet.placements[0].outline)
    top = len(image) - round(10 * box.top)
    for x in (round(10 * box.left), round(10 * box.centre[0])):
        assert (image[top + 20 : top + 480, x - 5 : x + 5].min(axis=2) > 200).mean() > 0.08


def test_the_ruler_is_true():
    _, pdf = printed(cards(1))
    lengths = [round(abs(end[0] - start[0]), 2) for start, end in strokes(pdf, 1, 0.15)]
    assert sorted(filter(None, lengths)) == [50, 50.8]


def test_counters_leave_straight_lanes_between_them():
    (sheet,), _ = printed(counters(48))
    boxes = [bounds(placement.outline) for placement in sheet.placements]
    for spans in ({(b.left, b.right) for b in boxes}, {(b.bottom, b.top) for b in boxes}):
        ends = [end for span in sorted(spans) for end in span]
        assert ends == sorted(ends)


def test_small_pieces_fill_the_gaps_beside_large_ones():
    sheets, _ = printed(cards(2, (150, 250), grid=False, name="mat") + counters(16))
    assert len(sheets) == 2


def test_the_manifest_says_where_each_piece_printed():
    square = rectangle(*POKER)
    model = replace(cards(1, grid=False, name="net")[0], faces=(Face("Win", square),))
    sheets, pdf = printed([model, *cards(5, backs=True)[1:]])
    entries = piece_entries(sheets, "part", "components/part.pdf")
    assert len(entries) == 9
    for entry in entries:
        label = f"{entry['side'][0].upper()}{entry['id'][-1]}x"
        assert shapely.Polygon(entry["outline"]).contains(
            shapely.box(*where(pdf, entry["page"], label))
        )
    (net,) = (entry for entry in entries if "faces" in entry)
    assert net["faces"] == [{"label": "Win", "points": net["outline"]}]


@pytest.mark.parametrize(
    ("printing", "flag"),
    [
        ({"paper": "a5"}, "--paper"),
        ({"sides": "both"}, "--sides"),
        ({"ink": "gray"}, "--ink"),
        ({"bleed": -1}, "--bleed"),
        ({"bleed": float("nan")}, "--bleed"),
        ({"offset": (0, 11)}, "--offset"),
    ],
)
def test_a_bad_print_option_is_refused_by_its_flag(printing, flag):
    with pytest.raises(InputError, match=f"^{flag}: "):
        PrintOptions(**printing)


def test_nothing_prints_behind_a_one_sided_piece_on_a_sheet_with_backs():
    (front, _), pdf = printed([*cards(1, backs=True), *counters(1)], sides="duplex")
    (counter,) = (each for each in front.placements if not each.piece.back)
    left, bottom, right, top = (round(4 * edge) for edge in bounds(counter.outline))
    from_the_front = pixels(pdf, 2, dpi=4 * 25.4)[::-1, ::-1]
    assert from_the_front.min() < 255
    assert from_the_front[bottom:top, left:right].min() == 255
