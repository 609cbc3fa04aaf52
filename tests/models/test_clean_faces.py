"""What shows on a finished model holds only art, and the marks round it are enough to make it."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
import shapely

from dicepress.models.box import box
from dicepress.models.cube import cube
from dicepress.models.octahedron import octahedron
from dicepress.models.ring import ring
from dicepress.models.tower import tower
from dicepress.press.drawing import Drawing
from dicepress.press.imposition import impose
from dicepress.press.sheets.marks import PENS, art_of
from dicepress.print_options import PAPERS, PrintOptions
from dicepress.shapes.plane import bounds
from dicepress.shapes.tuck_box import box_size
from support.pdfs import letter_origins, pdf_of_drawing, pixels, text_of
from support.sheets import POKER, loader_in, printed, strokes

WORDS = ["Win", "Win", "Lose", "Lose", "Dump", "Dump", "Steal", "Steal"]
NETS = {
    "d6": lambda s: cube(s, "d6", "Die", "blue").pieces[0],
    "d8": lambda s: octahedron(s, "d8", "Die", WORDS).pieces[0],
    "box": lambda s: box(s, "box", "Box", box_size(POKER, 12), "Games").pieces[0],
    "deep box": lambda s: box(s, "box", "Box", box_size((41, 63), 70), "Games").pieces[0],
    "ring": lambda s: ring(s, "ring", "Ring", 126).pieces[0],
    "half": lambda s: next(p for p in tower(s, "t", "Tower", "Fate").pieces if "half" in p.id),
    "rail": lambda s: next(p for p in tower(s, "t", "Tower", "Fate").pieces if "rail" in p.id),
}
DOTS = 8  # to the millimetre


def sheet_of(kind, **printing):
    (sheet,), pdf = printed([NETS[kind](loader_in(printing.get("ink", "colour")))], **printing)
    return sheet, sheet.placements[0], pdf


def faces_of(placed):
    return [shapely.Polygon(placed.matrix.points(face.points)) for face in placed.piece.faces]


def within(image, shape):
    """The colours of the pixels whose middles lie in a shape."""
    left, bottom, right, top = (round(DOTS * edge) for edge in shape.bounds)
    xs, ys = np.meshgrid(np.arange(left, right), np.arange(bottom, top))
    across, up = (
        side / count for side, count in zip(PAPERS["a4"], image.shape[1::-1], strict=True)
    )
    inside = shapely.contains_xy(shape, (xs + 0.5) * across, (ys + 0.5) * up)
    return image[len(image) - 1 - ys[inside], xs[inside]]


@pytest.mark.parametrize(
    ("ink", "bleed"), [("colour", 0), ("colour", 3), ("low", 1), ("grey", 3)], ids=str
)
@pytest.mark.parametrize("kind", ["d6", "d8", "box"])
def test_each_face_is_one_colour_all_round_its_edge(kind, ink, bleed):
    _, placed, pdf = sheet_of(kind, ink=ink, bleed=bleed)
    image = pixels(pdf, dpi=DOTS * 25.4)
    for face in faces_of(placed):
        rim = within(image, face.buffer(-1.1 / DOTS).difference(face.buffer(-1.2)))
        assert len(rim) > 3000 and np.ptp(rim, axis=0).max() <= 3


def test_in_low_ink_every_face_of_a_d8_keeps_a_tint_that_shows_its_edges():
    _, placed, pdf = sheet_of("d8", ink="low")
    image = pixels(pdf, dpi=DOTS * 25.4)
    for face in faces_of(placed):
        tint = np.median(within(image, face), axis=0)
        assert 20 < 255 - tint.min() < 60


@pytest.mark.parametrize("kind", ["box", "ring", "half", "rail"])
def test_the_sheet_adds_nothing_to_the_art_inside_the_cut(kind):
    _, placed, pdf = sheet_of(kind, bleed=3)
    bare = pdf_of_drawing(Drawing(*PAPERS["a4"], (art_of(placed, 3),)), loader_in())
    inside = shapely.Polygon(placed.outline).buffer(-1.1 / DOTS)
    seen, art = (within(pixels(each, dpi=DOTS * 25.4), inside) for each in (pdf, bare))
    assert abs(seen - art).max() <= 3


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("d6", "BLUE" * 6),
        ("d8", "".join(WORDS)),
        ("box", "Games" * 4 + "Thisboxbelongsto"),
        ("ring", "Ring"),
    ],
)
def test_a_face_has_no_type_but_its_own_words(kind, words):
    _, placed, pdf = sheet_of(kind)
    faces = shapely.union_all(faces_of(placed))
    found = [letter for letter, *at in letter_origins(pdf) if faces.contains(shapely.Point(at))]
    assert Counter(found) == Counter(words)


@pytest.mark.parametrize("kind", ["d6", "d8", "box", "deep box", "half", "rail"])
def test_every_fold_lies_between_two_ticks_and_no_score_crosses_a_face(kind):
    _, placed, pdf = sheet_of(kind)
    piece, card = placed.piece, shapely.Polygon(placed.outline)
    room = shapely.box(*card.bounds).buffer(piece.margin + 0.01, join_style="mitre")
    ticks = [shapely.LineString(line) for line in strokes(pdf, 1, PENS["mountain tick"][0])]
    ticks = [tick for tick in ticks if tick.distance(card) < 6]  # the others are in the key
    assert all(room.contains(tick) and tick.distance(card) > 0.45 for tick in ticks)
    folds = [placed.matrix.points((fold.start, fold.end)) for fold in piece.folds]
    unscored = card.difference(shapely.MultiLineString(folds).buffer(0.02)).buffer(-0.02)
    used = set()
    for start, end in np.array(folds):
        for one, other in ((start, end), (end, start)):
            ray = shapely.LineString([one, one + 300 * (other - one)])
            (tick,) = (tick for tick in ticks if ray.buffer(0.02).contains(tick))
            assert not shapely.LineString([one, tick.coords[0]]).intersects(unscored)
            used.add(tick)
    assert used == set(ticks)


def test_a_ticks_dashes_tell_mountain_from_valley_as_the_key_does():
    _, placed, pdf = sheet_of("half")
    assert "(mountain)" in text_of(pdf) and "(valley)" in text_of(pdf)
    assert "tick to tick" in text_of(pdf)
    image, top = pixels(pdf, dpi=DOTS * 25.4), bounds(placed.outline).top
    for fold in placed.piece.folds:
        x, _ = placed.matrix.point(fold.start)
        rows = len(image) - np.arange(round(DOTS * (top + 0.6)), round(DOTS * (top + 7)))
        dark = image[rows, int(DOTS * x)].max(axis=1) < 128
        dashes = np.diff(np.flatnonzero(np.diff(dark, prepend=False)))[::2]
        assert len(dashes) == 4
        assert (max(dashes) > 2 * min(dashes)) == (fold.kind == "mountain")


@pytest.mark.parametrize("paper", PAPERS)
def test_the_marks_cost_the_kits_dice_no_sheet(loader, paper):
    for kind, count in (("d6", 5), ("d8", 7)):
        assert len(impose([NETS[kind](loader)] * count, "Dice", loader, PrintOptions(paper))) == 1


def test_a_box_that_fills_the_sheet_still_fits_and_has_a_tick_for_each_fold(loader):
    (piece,) = box(loader, "box", "Box", box_size((80, 200), 12), "Games").pieces
    assert bounds(piece.outline)[2:] == (196, 256)
    (sheet,), pdf = printed([piece])
    ticks = shapely.MultiLineString(strokes(pdf, 1, PENS["mountain tick"][0]))
    for fold in piece.folds:
        start, end = np.array(sheet.placements[0].matrix.points((fold.start, fold.end)))
        line = shapely.LineString([start - 30 * (end - start), end + 30 * (end - start)])
        assert any(line.buffer(0.02).contains(tick) for tick in ticks.geoms)


def test_no_label_prints_on_the_back_of_a_shared_sheet(loader):
    die = NETS["d6"](loader)
    backed = replace(NETS["ring"](loader), back=Drawing(1, 1, ()))
    (_, back), pdf = printed([die, backed], sides="duplex")
    assert back.side == "back"
    assert "".join(letter for letter, *_ in letter_origins(pdf, 2)) == "TestpartBackofsheet1of1"
