"""Dice of every kind, folded from their printed lines alone."""

import math
import random
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely

from dicepress.errors import InputError
from dicepress.models.die import die
from dicepress.models.scenes import labels_of
from dicepress.press.colours import contrast
from dicepress.press.drawing import PT
from dicepress.press.sheets.room import require_room
from dicepress.print_options import PrintOptions
from dicepress.shapes.dice import SIZES
from dicepress.templating.colour_names import HUES
from support.art import paths_of, texts
from support.pdfs import pdf_of_drawing, pixels
from support.sheets import loader_in
from support.solids import (
    assert_lies_flat,
    distances,
    edges_of,
    folded,
    in_space,
    normal,
    open_edges,
)

BETWEEN_FACES = {4: 70.528779, 6: 90, 8: 109.471221, 12: 116.565051, 20: 138.189685}
WORDS = ["Go", "Lose a turn", "★", "🐟", "", "<b>", "C&D", "Égypte", "-1", "90", "{{ x }}", "Go"]


@cache
def numbered(sides, size="usual"):
    labels = [str(n + 1) for n in range(sides)]
    return die(loader_in(), "die", "Die", labels, getattr(SIZES[sides], size), "blue")


def bend_of(piece):
    """A d10's comes from its kite's angles: two side corners and a blunt one meet at each point."""
    if len(piece.faces) != 10:
        return 180 - BETWEEN_FACES[len(piece.faces)]
    kite = np.array(piece.faces[0].points)
    sides = np.roll(kite, -1, axis=0) - kite
    lengths = np.linalg.norm(sides, axis=1)
    cosines = -(sides * np.roll(sides, 1, axis=0)).sum(axis=1) / lengths / np.roll(lengths, 1)
    blunt, side, _, _ = np.arccos(sorted(cosines))
    parts = [*(face.points for face in piece.faces), *piece.tabs]

    def bend(one, other):
        (edge,) = set(edges_of(parts[one])) & {edge[::-1] for edge in edges_of(parts[other])}
        facing, beside = (blunt, side) if math.dist(*edge) > lengths.mean() else (side, blunt)
        cosine = math.cos(facing) - math.cos(side) * math.cos(beside)
        return 180 - math.degrees(math.acos(cosine / math.sin(side) / math.sin(beside)))

    return bend


@cache
def made(sides):
    """The piece, and its faces and tabs in space about the die's centre."""
    (piece,) = numbered(sides).pieces
    parts, places = folded(piece, bend_of(piece))
    solid = [in_space(*pair) for pair in zip(parts, places, strict=True)]
    centre = np.concatenate(solid[:sides]).mean(axis=0)
    solid = [part - centre for part in solid]
    return piece, solid[:sides], solid[sides:]


def type_on(piece):
    """Each line of a label: its text, its matrix, and the box from its baseline to its capitals."""
    fonts = loader_in().fonts
    for text, matrix in texts(piece.front):
        if text.font == "display":
            left, y = fonts.left_end(text), text.at[1]
            right = left + fonts.width(text.text, text.font, text.size)
            top = y + fonts.cap_height(text.font, text.size)
            corners = [(left, y), (right, y), (right, top), (left, top)]
            yield text, matrix, shapely.Polygon(matrix.points(corners))


def face_under(piece, shape):
    (index,) = (k for k, f in enumerate(piece.faces) if shapely.Polygon(f.points).contains(shape))
    return index


@pytest.mark.parametrize("sides", SIZES)
def test_it_folds_into_a_convex_solid_of_its_size_with_the_print_outside(sides):
    piece, faces, _ = made(sides)
    assert len(piece.faces) == sides and open_edges(faces) == []
    corners = np.concatenate(faces)
    for face in faces:
        below = (face[0] - corners) @ normal(face)
        assert (below.min(), below.max()) == pytest.approx((0, SIZES[sides].usual), abs=1e-3)


@pytest.mark.parametrize("sides", SIZES)
def test_each_seam_has_one_tab_and_the_last_face_has_none(sides):
    piece, faces, tabs = made(sides)
    every = {frozenset(edge) for face in faces for edge in edges_of(face)}
    assert len({frozenset(edges_of(tab)[-1]) for tab in tabs} & every) == len(tabs)
    assert len(tabs) == len(every) - (sides - 1)
    mates = [next(k for k, f in enumerate(faces) if distances(t, f).max() < 1e-3) for t in tabs]
    owners = [
        next(k for k, f in enumerate(faces) if edges_of(t)[-1][::-1] in edges_of(f)) for t in tabs
    ]
    # So each face comes down on tabs that are already in place.
    assert all(owner < mate for owner, mate in zip(owners, mates, strict=True))
    numbers = {int(t.text): m.point((0, 0)) for t, m in texts(piece.front) if t.font != "display"}
    flat = [shapely.Polygon(tab) for tab in piece.tabs]
    order = [
        next(k for k, t in enumerate(flat) if t.contains(shapely.Point(numbers[n + 1])))
        for n in range(len(tabs))
    ]
    assert [mates[k] for k in order] == sorted(mates)
    for (one, mate), (other, mate_too) in combinations(zip(tabs, mates, strict=True), 2):
        if mate == mate_too:
            plane = np.linalg.svd(faces[mate] - faces[mate].mean(axis=0))[2][:2].T
            assert (
                shapely.Polygon(one @ plane).intersection(shapely.Polygon(other @ plane)).area
                < 0.01
            )


@pytest.mark.parametrize("sides", [6, 8, 10, 12, 20])
def test_opposite_faces_add_up_and_each_number_is_upright_on_its_own(sides):
    piece, faces, _ = made(sides)
    for own, face in zip(piece.faces, faces, strict=True):
        (far,) = (k for k, other in enumerate(faces) if normal(other) @ normal(face) < -0.9999)
        assert int(own.label) + int(piece.faces[far].label) == sides + 1
    found = list(type_on(piece))
    assert sorted(int(text.text) for text, *_ in found) == list(range(1, sides + 1))
    for text, matrix, box in found:
        face = piece.faces[face_under(piece, box)]
        low, second, *_, top = sorted((np.array(face.points) - matrix[4:]) @ (matrix.c, matrix.d))
        assert face.label == text.text and matrix.determinant == pytest.approx(1)
        assert top > -1.5 * low if sides == 10 else low == pytest.approx(second)


def test_a_d4_shows_one_number_upright_on_all_three_faces_at_its_top_corner():
    piece, faces, _ = made(4)
    read = {face.label: [] for face in piece.faces}
    for text, matrix, box in type_on(piece):
        index = face_under(piece, box)
        top = faces[index][np.argmax(np.array(piece.faces[index].points) @ (matrix.c, matrix.d))]
        down = min(range(4), key=lambda k: normal(faces[k]) @ top)
        read[piece.faces[down].label].append(text.text)
    assert read == {label: [label] * 3 for label in "1234"}


def test_only_6_and_9_are_underlined():
    (piece,) = numbered(20).pieces
    rules = [
        box for path, box in paths_of(piece.front) if len(path.segments) == 2 and path.width > 0.3
    ]
    under = [piece.faces[face_under(piece, shapely.Point(box.centre))].label for box in rules]
    assert sorted(under) == ["6", "9"]


@pytest.mark.parametrize("size", ["least", "usual", "most"])
@pytest.mark.parametrize("sides", SIZES)
def test_at_any_size_the_net_lies_flat_fits_the_paper_and_has_deep_tabs(sides, size):
    (piece,) = numbered(sides, size).pieces
    card = shapely.Polygon(piece.outline)
    parts = [shapely.Polygon(part) for part in (*(f.points for f in piece.faces), *piece.tabs)]
    assert_lies_flat(numbered(sides, size).assembly.nets[0])
    assert sum(part.area for part in parts) == pytest.approx(card.area)
    short, long = sorted(card.bounds[2:])
    assert short <= 190 and long <= 259
    for paper in ("a4", "letter"):
        require_room([piece], PrintOptions(paper=paper))
    for start, top, _, end in piece.tabs:
        depth = shapely.LineString([start, end]).distance(shapely.Point(top))
        assert depth > (5.95 if size == "usual" else 4)
    assert bool(piece.guides.ticks) == (sides not in (10, 12))
    ticks = [shapely.LineString([tick.start, tick.end]) for tick in piece.guides.ticks]
    twins = [shapely.Point(matrix.point((0, 0))) for _, matrix in texts(piece.guides.labels)]
    assert all(card.distance(tick) > 0.45 for tick in ticks)
    assert twins and all(card.distance(twin) > 1 for twin in twins)


@pytest.mark.parametrize("sides", SIZES)
def test_any_labels_keep_clear_of_the_edges_and_no_mark_for_the_builder_shows(sides):
    labels = random.Random(sides).choices(WORDS, k=sides)
    (piece,) = die(loader_in(), "die", "Die", labels, SIZES[sides].usual, "yellow").pieces
    assert sorted(face.label for face in piece.faces) == sorted(labels)
    lines = list(type_on(piece))
    assert min(text.size for text, *_ in lines) >= 6
    words = [word for text, *_ in lines for word in text.text.split()]
    assert sorted(words) == sorted(" ".join(labels).split() * (3 if sides == 4 else 1))
    image = pixels(pdf_of_drawing(piece.front, loader_in()), dpi=6 * 25.4)
    across, up = image.shape[1] / piece.front.width, image.shape[0] / piece.front.height
    shades = []
    for face in piece.faces:
        rim = shapely.Polygon(face.points).buffer(-0.5).exterior.segmentize(0.15)
        xs, ys = np.array(rim.coords).T
        seen = image[(len(image) - ys * up).astype(int), (xs * across).astype(int)]
        assert np.ptp(seen, axis=0).max() <= 3
        shades.append(seen[0])
    for one, other in combinations(range(sides), 2):
        if set(edges_of(piece.faces[one].points)) & {
            e[::-1] for e in edges_of(piece.faces[other].points)
        }:
            assert abs(shades[one] - shades[other]).max() > 10  # so the fold shows


@pytest.mark.parametrize("ink", ["colour", "low", "grey"])
def test_a_label_stands_out_on_every_shade_of_every_colour(ink):
    for colour in (*HUES, "paper", "sea", "leaf"):
        (piece,) = die(loader_in(ink), "die", "Die", "1234", 32, colour).pieces
        (fill,) = {text.fill for text, *_ in type_on(piece)}
        shades = {path.fill for path, _ in paths_of(piece.front) if path.vital}
        assert len(shades) == 4 and min(contrast(fill, shade) for shade in shades) >= 3, colour


def test_a_long_label_shrinks_without_taking_the_short_ones_with_it_and_then_is_refused():
    long = "Miss a turn unless you hold the silver key or the lamp"
    (piece,) = die(loader_in(), "die", "Die", ["Win"] * 5 + [long], 25, "red").pieces
    sizes = {text.text == "Win": text.size * PT for text, *_ in type_on(piece)}
    assert sizes[True] > 2 * sizes[False]
    for label in (long, "W" * 9, "a " * 5000):
        with pytest.raises(InputError, match="even at 6 pt"):
            die(loader_in(), "die", "Die", ["1"] * 19 + [label], 28, "red")


@pytest.mark.parametrize("sides", SIZES)
def test_each_drawing_points_out_only_its_own_steps_tabs_and_the_last_shows_all(sides):
    model = numbered(sides)
    for key, sketch in list(model.steps.items())[1:]:
        own = {f"tab {seam.label}" for seam in model.assembly.seams if seam.tab.joint == key}
        shown = {label for label in labels_of(sketch(80, 50)) if label.startswith("tab")}
        assert shown == own if key == "lid" else shown and shown <= own
