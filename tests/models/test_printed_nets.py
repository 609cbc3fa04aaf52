"""The pieces as they are printed: folded from their own lines, and read from their own pages."""

import math
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
import shapely

from dicepress.errors import InputError
from dicepress.models.box import box
from dicepress.models.cube import cube
from dicepress.models.octahedron import octahedron
from dicepress.models.ring import ring
from dicepress.models.tube import tube
from dicepress.press.imposition import impose
from dicepress.press.pdf_writer import pdf_of
from dicepress.print_options import PrintOptions
from dicepress.shapes.tuck_box import box_size
from support.art import texts
from support.pdfs import colour_at, ink_used, page_image, page_texts, pdf_of_drawing, text_of
from support.solids import distances, folded, in_space, normal, open_edges

WORDS = ["Win", "Win", "Lose", "Lose", "Dump", "Dump", "Steal", "Steal"]
COLOURS = ["white", "yellow", "blue", "green", "red", "black", "pink"]
POKER = (63.5, 88.9)


def printed(loader, pieces, paper="a4"):
    options = PrintOptions(paper=paper, ink=loader.ink)
    return pdf_of(impose(pieces, "Model", loader, options), loader, "Model", options)


@pytest.mark.parametrize(
    ("make", "bend", "volume", "glued"),
    [
        (lambda s: cube(s, "d6", "Die", "red"), 90, 25**3, "1234567"),
        (
            lambda s: octahedron(s, "d8", "Die", WORDS),
            180 - 109.4712206,
            30**3 * 2**0.5 / 3,
            "12345",
        ),
        (lambda s: box(s, "box", "Box", box_size(POKER, 12), "Games"), 90, 65.5 * 90.9 * 12, "1"),
    ],
    ids=["d6", "d8", "box"],
)
def test_a_printed_net_folds_shut_and_each_label_meets_its_twin(loader, make, bend, volume, glued):
    (piece,) = make(loader).pieces
    parts, places = folded(piece, bend)
    solid = [in_space(*pair) for pair in zip(parts, places, strict=True)]
    faces, tabs = solid[: len(piece.faces)], solid[len(piece.faces) :]
    assert open_edges(faces) == []
    sizes = (shapely.Polygon(part).area for part in parts)
    cones = (size * normal(face) @ face[0] / 3 for size, face in zip(sizes, faces, strict=False))
    assert sum(cones) == pytest.approx(volume)  # positive, so the print is outside
    assert all(min(distances(tab, face).max() for face in faces) < 1e-4 for tab in tabs)
    shapes = [shapely.Polygon(part) for part in parts]
    on_tabs, outside = (
        {text.text: shapely.Point(m.point((0, 0))) for text, m in texts(art) if len(text.text) == 1}
        for art in (piece.front, piece.guides.labels)
    )
    assert sorted(on_tabs) == sorted(outside) == list(glued)
    for label, at in on_tabs.items():
        (tab,) = (k for k, shape in enumerate(shapes) if shape.contains(at))
        face = min(range(len(parts)), key=lambda k: shapes[k].distance(outside[label]))
        assert face < len(faces) <= tab and 1.5 < shapes[face].distance(outside[label]) < 2
        # The twin stands beside the middle of the edge that the tab's fold meets.
        beside = shapely.shortest_line(shapes[face], outside[label]).coords[0]
        seam = (solid[tab][0] + solid[tab][-1]) / 2
        assert math.dist(in_space([beside], places[face])[0], seam) < 0.01


@pytest.mark.parametrize(
    "labels", [WORDS, ["Win"] * 7 + ["Steal"], ["A", "<b>", "C&D", "é", "Sabotage", "6", "7", "8"]]
)
def test_each_word_stands_upright_inside_its_own_face(loader, labels):
    (piece,) = octahedron(loader, "d8", "Die", labels).pieces
    found = []
    for text, matrix in texts(piece.front):
        if text.font == "display":
            x, y = text.at
            right = x + loader.fonts.width(text.text, text.font, text.size)
            top = y + loader.fonts.cap_height(text.font, text.size)
            ink = shapely.Polygon(matrix.points([(x, y), (right, y), (right, top), (x, top)]))
            (face,) = (face for face in piece.faces if shapely.Polygon(face.points).contains(ink))
            heights = sorted(np.array(face.points) @ (matrix.c, matrix.d))
            assert heights[0] == pytest.approx(heights[1])  # a level edge below, and a point above
            found.append((face.label, text.text))
    assert Counter(found) == Counter(zip(labels, labels, strict=True))


def pips_seen(loader, colour):
    """By face: which pixels of the printed die differ from its ground."""
    (piece,) = cube(loader, "d6", "Die", colour).pieces
    page = page_image(pdf_of_drawing(piece.front, loader), dpi=8 * 25.4).convert("L")
    seen = {}
    for face in piece.faces:
        x, y = np.mean(face.points, axis=0) * 8
        crop = page.crop((x - 70, page.height - y - 70, x + 70, page.height - y + 70))
        grey = np.asarray(crop).astype(int)
        seen[int(face.label)] = abs(grey - grey[0, 0]) > 45
    return seen


@pytest.mark.parametrize("ink", ["colour", "low", "grey"])
def test_every_die_shows_its_pips_and_is_told_apart_without_colour(loaders, ink):
    dice = {colour: pips_seen(loaders[ink], colour) for colour in COLOURS}
    for colour, faces in dice.items():
        pip = faces[2].sum() / 2
        assert pip > 300, colour
        assert [round(faces[n].sum() / pip) for n in (3, 4, 5, 6)] == [3, 4, 5, 6]
        (piece,) = cube(loaders[ink], "d6", "Die", colour).pieces
        assert text_of(pdf_of_drawing(piece.front, loaders[ink])).count(colour.upper()) == 6
    for one, other in combinations(dice.values(), 2):
        assert (one[1] ^ other[1]).sum() > 0.14 * (one[1] | other[1]).sum()


def test_art_spills_past_the_cut_for_bleed(loader):
    (piece,) = cube(loader, "d6", "Die", "blue").pieces
    sheets = impose([piece], "Die", loader, PrintOptions(bleed=3))
    outside = sheets[0].placements[0].matrix.point((37, piece.front.height + 2))
    pdf = pdf_of(sheets, loader, "Die", PrintOptions(bleed=3))
    assert colour_at(pdf, *outside) == loader.swatch("blue").fill


def test_a_ring_is_named_strips_with_no_folds(loader):
    pieces = ring(loader, "ring", "Ring", 178).pieces
    assert [(len(p.faces), len(p.tabs), p.folds) for p in pieces] == [(1, 1, ())] * 3
    assert pieces[2].name == "Ring, strip 3 of 3"
    assert text_of(printed(loader, pieces, "letter")).count("Ring") == 3


@pytest.mark.parametrize("title", ["D&D <dice>", "A very long title indeed, " * 6, "W" * 150])
def test_a_box_takes_any_likely_title(loader, title):
    pdf = printed(loader, box(loader, "box", "Box", box_size(POKER, 12), title).pieces)
    assert title.replace(" ", "") in text_of(pdf).replace(" ", "")


def test_a_title_that_cannot_fit_the_box_is_refused(loader):
    with pytest.raises(InputError, match="too long"):
        box(loader, "box", "Box", box_size(POKER, 12), "words " * 400)


@pytest.mark.parametrize("exits", [2, 3, 4, 5, 6])
def test_the_tree_names_its_pieces_and_prints_each_seams_number_twice(loader, exits):
    model = tube(loader, "tree", "Tree", exits)
    cards = [piece for piece in model.pieces if piece.stock == "card"]
    assert len({piece.id for piece in model.pieces}) == len(cards) + 9 == 15 + 5 * exits
    on_tabs, on_faces = Counter(), Counter()
    for piece in cards:
        card = shapely.Polygon(piece.outline, piece.holes)
        tabs = shapely.MultiPolygon([shapely.Polygon(tab) for tab in piece.tabs])
        small, large = [], set()
        for text, matrix in texts(piece.front):
            half = loader.fonts.width(text.text, text.font, text.size) / 2
            x, y = text.at[0] + half * (text.anchor == "start"), text.at[1] + 0.7
            assert card.contains(shapely.LineString(matrix.points([(x - half, y), (x + half, y)])))
            if text.size > 20:
                large.add(text.text)
            elif text.text.isdigit():
                on_tab = any(t.contains(shapely.Point(matrix.point((0, 0)))) for t in tabs.geoms)
                (on_tabs if on_tab else on_faces)[int(text.text)] += 1
            small.append(text.text.lower())
        kind, *number = piece.name.removeprefix("Tree: ").replace(",", "").split()
        assert piece.name.removeprefix("Tree: ") in small
        assert kind not in ("roof", "ring") or large == {number[0]}
    assert on_tabs == on_faces == Counter(range(1, sum(len(p.tabs) for p in cards) + 1))


@pytest.mark.parametrize("exits", [2, 3, 6])
def test_no_glue_patch_hides_a_number(loader, exits):
    trough = next(p for p in tube(loader, "tree", "Tree", exits).pieces if "trough" in p.id)
    page = page_image(pdf_of_drawing(trough.front, loader), dpi=254).convert("L")
    numbers = [m for text, m in texts(trough.front) if text.text.isdigit() and text.size < 9]
    for x, y in (matrix.point((0, 0)) for matrix in numbers):
        left, top = 10 * x - 8, page.height - 10 * y - 8
        seen = np.asarray(page.crop((left, top, left + 16, top + 16)))
        on_white, on_bark = (seen < 60).mean() > 0.1, np.median(seen) < 200 < seen.max()
        assert on_white or (on_bark and (seen > 240).mean() > 0.1)
    assert len(numbers) > 6


def test_a_cubes_names_and_tab_numbers_keep_3_mm_from_the_cut(loader):
    (piece,) = cube(loader, "d6", "Die", "red").pieces
    cut = shapely.LinearRing(piece.outline)
    for text, matrix in texts(piece.front):
        half = loader.fonts.cap_height(text.font, text.size) / 2
        middle = shapely.Point(matrix.point((text.at[0], text.at[1] + half)))
        assert cut.distance(middle) - half >= 3, text.text


def test_a_fold_is_a_valley_where_the_solid_bends_towards_the_print(loader):
    pieces = {piece.id: piece for piece in tube(loader, "tree", "Tree", 2).pieces}
    kinds = {key: Counter(fold.kind for fold in piece.folds) for key, piece in pieces.items()}
    assert kinds["tree-trunk"] == {"mountain": 6, "valley": 6}  # its top tabs follow the funnel
    assert kinds["tree-foot"] == {"mountain": 6, "valley": 6}  # its top tabs stay straight
    assert kinds["tree-saddle"] == {"mountain": 12}


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("exits", "most"), [(2, 9), (3, 10), (4, 10), (5, 12), (6, 16)])
def test_the_tree_packs_within_the_reference_and_a_sphere_traces_from_one_sheet(
    loader, paper, exits, most
):
    pieces = tube(loader, "tree", "Tree", exits).pieces
    one_layer = [p for p in pieces if not (p.id.startswith("tree-ring") and "bottom" in p.id)]
    sheets = impose(one_layer, "Tree", loader, PrintOptions(paper=paper))
    assert sum(sheet.stock == "card" for sheet in sheets) <= most
    assert [len(sheet.placements) for sheet in sheets if sheet.stock == "paper"] == [9]


def test_low_ink_uses_under_half_and_still_names_everything(loaders):
    def pdf(loader):
        models = (
            tube(loader, "tree", "Tree", 2),
            box(loader, "box", "Box", box_size(POKER, 12), "Games"),
        )
        return printed(loader, [piece for model in models for piece in model.pieces])

    full, low = pdf(loaders["colour"]), pdf(loaders["low"])
    assert ink_used(low) < 0.4 * ink_used(full)
    assert page_texts(low) == page_texts(full)
