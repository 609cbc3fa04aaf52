"""Standees, folded from their printed lines alone."""

import math

import numpy as np
import pytest
import shapely

from dicepress.models.standee import standee
from dicepress.press.sheets.room import require_room
from dicepress.print_options import PrintOptions
from support.art import texts
from support.sheets import BACK, FRONT, face
from support.solids import distances, folded, in_space, normal


@pytest.mark.parametrize("size", [(26, 40), (5, 15), (5, 88), (5, 100), (180, 100), (180, 15)])
def test_it_closes_stands_steady_and_shows_each_picture_upright(loader, size):
    pictures = face(*size, FRONT, "front"), face(*size, BACK, "back")
    (piece,) = standee(loader, "standee", "Eel", *pictures, size).pieces
    assert [each.label for each in piece.faces] == ["base", "front", "back"]
    depth, slant, _ = (np.ptp(each.points, axis=0)[1] for each in piece.faces)
    assert slant == pytest.approx(size[1])
    foot = math.degrees(math.acos(depth / 2 / slant))
    parts, places = folded(piece, lambda *pair: 2 * foot if pair == (1, 2) else 180 - foot)
    base, front, back, tab = solid = [in_space(*pair) for pair in zip(parts, places, strict=True)]
    assert distances(tab, base).max() < 1e-6 and distances(base[:2], back).max() < 1e-6

    up, areas = -normal(base), [shapely.Polygon(part).area for part in parts]
    assert min((side - base[0]) @ up @ np.ones(4) for side in (front, back)) > 1.8 * slant
    middles = [
        in_space(shapely.Polygon(p).centroid.coords, at)[0]
        for p, at in zip(parts, places, strict=True)
    ]
    mass = np.average(middles, axis=0, weights=areas)
    to_edge = shapely.LinearRing(base[:, :2]).distance(shapely.Point(mass[:2]))
    assert math.degrees(math.atan2(to_edge, (mass - base[0]) @ up)) > 25

    words = {text.text: matrix for text, matrix in texts(piece.front)}
    for index, word in ((1, "front"), (2, "back")):
        corner, right, top = in_space(words[word].points([(0, 0), (1, 0), (0, 1)]), places[index])
        assert distances(np.array([corner]), solid[index])[0] < 1e-6
        assert (top - corner) @ up > 0.9
        assert np.cross(right - corner, top - corner) @ (corner - mass) > 0  # read from outside
    assert piece.front.width <= 190 and piece.front.height <= 259
    for paper in ("a4", "letter"):
        require_room([piece], PrintOptions(paper=paper))
