"""The tower's nets, folded, against the solid that was simulated."""

from itertools import combinations

import numpy as np
import pytest
import shapely

from dicepress.shapes.plane import area
from dicepress.shapes.tower import CUP_MOUTHS, tower_assembly, tower_channel
from support.solids import assert_lies_flat, distances, normal, open_edges, rounded, solid_faces

NETS = tower_assembly().nets
COUNTER = 10
# Typed again, so that a change to the inside fails here until it has been simulated.
# (the wall's direction from the axis, how far the ramp reaches out and down, the height of its top)
RAMPS = [
    *(((0, -1), 21, top) for top in (238, 172, 82)),
    *(((0, 1), 21, top) for top in (205, 115)),
    *(((side, 0), 8.5, top) for side in (-1, 1) for top in (139, 49)),
]


def faces(*labels, of=NETS):
    pairs = (pair for net in of for pair in zip(net.panels, solid_faces(net), strict=True))
    return [face for panel, face in pairs if panel.label in labels]


def named(name):
    return [net for net in NETS if net.name == name]


def shapes(every):
    return {frozenset(map(rounded, face)) for face in every}


def test_every_net_lies_flat_in_convex_faces():
    for net in NETS:
        assert_lies_flat(net)
        assert not net.holes
        for panel in net.panels:
            hull = shapely.Polygon(panel.points).convex_hull
            assert area(panel.points) == pytest.approx(hull.area), panel.label


def test_the_halves_close_into_a_tube_with_the_print_outside():
    walls = faces("wall", "side")
    assert {(start[2], end[2]) for start, end in open_edges(walls)} == {(0, 0), (246, 246)}
    corners = {rounded(corner) for wall in walls for corner in wall}
    assert corners == {(x, y, z) for x in (-22, 22) for y in (-21, 21) for z in (0, 246)}
    assert all(normal(wall) @ wall[0] > 0 for wall in walls)


def test_the_wings_meet_back_to_back_outside_the_tube():
    front, back = (faces("stem", "bush", "crown", "lobe", of=[half]) for half in named("half"))
    assert shapes(front) == shapes(back)
    assert all(normal(face) == pytest.approx((0, -1, 0)) for face in front)
    assert all(normal(face) == pytest.approx((0, 1, 0)) for face in back)
    assert min(abs(face[:, 0]).min() for face in front) == pytest.approx(22)


def test_each_ramp_folds_to_its_place_and_stops_just_short_of_the_next_walls():
    slopes, undersides = [], []
    for (x, y), reach, top in RAMPS:
        along = np.array((y * 21.5, x * 20.5, 0))
        start = np.array((22 * x, 21 * y, top))
        tip, foot = start - reach * np.array((x, y, 1)), start - (0, 0, reach)
        slopes.append([start - along, start + along, tip + along, tip - along])
        undersides.append([foot - along, foot + along, tip + along, tip - along])
    assert shapes(faces("ramp")) == shapes(slopes)
    assert shapes(faces("underside")) == shapes(undersides)


def test_no_two_ramps_touch_and_a_counter_passes_between_any_two():
    slopes = [*faces("ramp"), *faces("slope 1")]
    for one, other in combinations(slopes, 2):
        rim = np.vstack(
            [np.linspace(a, b, 40) for a, b in zip(one, np.roll(one, 1, 0), strict=True)]
        )
        assert distances(rim, other).min() > COUNTER


def test_the_inside_is_the_same_left_and_right():
    every = [np.array(face) for _, face in tower_channel().faces]
    assert shapes(every) == shapes(face * (-1, 1, 1) for face in every)


def test_each_tab_lands_flat_on_its_own_piece_so_it_is_glued_before_the_tube_is_shut():
    seams = tower_assembly().seams
    assert len(seams) == sum(len(net.tabs) for net in NETS) == len(RAMPS) + 1
    for seam in seams:
        net = NETS[seam.net]
        landed = np.array(net.tab_frame(seam.tab, net.frames()).points(seam.tab.points))
        assert seam.mate == seam.net
        assert distances(landed, solid_faces(net)[0]).max() < 1e-6


def test_strips_and_cheeks_lie_on_a_wall_and_rails_on_the_outside():
    walls = faces("wall", "side")
    for label, gap, facing in (("strip", 0, -1), ("cheek", 0.25, 1)):
        for face in faces(label):
            wall = min(walls, key=lambda each: distances(face, each).max())
            assert distances(face, wall) == pytest.approx(gap, abs=1e-6)
            assert normal(face) @ normal(wall) == pytest.approx(facing)
    for upright, foot, wall in zip(faces("upright"), faces("foot"), faces("wall"), strict=True):
        assert normal(upright) == pytest.approx(normal(wall))
        assert upright[:, 1] == pytest.approx(wall[0, 1])
        assert foot[:, 2] == pytest.approx(0) and normal(foot)[2] == pytest.approx(1)
        assert abs(foot[:, 1]).min() == pytest.approx(21)


def test_the_cheeks_leave_the_ridge_no_room_to_be_off_centre():
    slopes = np.vstack(faces("slope 1", "slope 2"))
    assert {rounded(corner[::2]) for corner in slopes} == {(-8, 0), (0, 25), (8, 0)}
    for cheek in faces("cheek"):
        assert (cheek[:, 0].min(), cheek[:, 0].max()) == pytest.approx((-21.75, 21.75))
        assert cheek[:, 2].max() <= 20  # a fingertip reaches all of it


@pytest.mark.parametrize("mouth", CUP_MOUTHS)
def test_each_exit_is_over_its_own_cup_and_each_rail_crosses_both_rims_twice(mouth):
    for side, points in zip((-1, 1), tower_channel().exits, strict=True):
        cup = shapely.Point(side * mouth / 2, 0).buffer(mouth / 2, 64)
        assert cup.contains(shapely.Polygon(points))
        assert shapely.Polygon(points).area == pytest.approx(14 * 42, rel=0.01)
        for upright in faces("upright"):
            assert len(cup.exterior.intersection(shapely.LineString(upright[:2])).geoms) == 2
