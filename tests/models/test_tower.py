"""The tower as it is printed, and what shows once it is built."""

import math

import numpy as np
import pytest
import shapely

from dicepress.models.tower import tower
from dicepress.press.imposition import impose
from dicepress.print_options import MOST_BLEED, PrintOptions
from dicepress.shapes.plane import bounds
from support.art import texts
from support.pdfs import colour_at, pdf_of_drawing, text_of
from support.solids import distances, normal, solid_faces


@pytest.fixture(scope="module")
def model(loader):
    return tower(loader, "tower", "Tower", "Fate")


def pairs(model):
    return zip(model.assembly.nets, model.pieces, strict=True)


def laid_out(net):
    """Each face and tab: where it is on the piece, its frame, and the piece's corner in the net."""
    frames, corner = net.frames(), np.array(bounds(net.outline())[:2])
    flaps = [*zip(net.panels, frames, strict=True)]
    flaps += [(tab, net.tab_frame(tab, frames)) for tab in net.tabs]
    return [(shapely.Polygon(flap.points - corner), frame, corner) for flap, frame in flaps]


def lettering(net, piece):
    """Each text, with its middle and the way that it faces on the finished tower."""
    for text, matrix in texts(piece.front):
        at = matrix.point((text.at[0] + (text.anchor == "start"), text.at[1] + 0.7))
        frame, corner = next(f[1:] for f in laid_out(net) if f[0].intersects(shapely.Point(at)))
        yield text.text, np.array(frame.point(at + corner)), np.array(frame.normal)


def test_only_the_title_and_the_exits_numbers_show_outside(model):
    rails = [solid_faces(net)[0] for net, _ in pairs(model) if net.name == "rail"]
    shown, hidden = [], set()
    for net, piece in pairs(model):
        for words, at, facing in lettering(net, piece):
            x, y, z = at + 0.1 * facing if net.name == "half" else 0.999 * at
            inside = abs(x) < 22 and abs(y) < 21 and 0 < z < 246
            covered = net.name != "rail" and min(distances(at[None], r)[0] for r in rails) < 1e-6
            # The ridge's tab lies on the floor of the ridge.
            if inside or covered or (net.name == "ridge" and abs(x) < 8 and words == "10"):
                hidden.add(words)
            else:
                shown.append((words, round(facing[1]), int(np.sign(x)) * words.isdigit()))
    numbers = [(words, face, side) for face in (-1, 1) for words, side in (("1", -1), ("2", 1))]
    assert sorted(shown) == sorted([("Fate", -1, 0), *numbers])
    assert hidden >= {"Front half", "Back half", "Ridge cheek", "Top ramp", *map(str, range(1, 11))}
    (ridge,) = (piece for net, piece in pairs(model) if net.name == "ridge")
    assert [text.text for text, _ in texts(ridge.front)].count("10") == 1


def test_a_ramps_tab_meets_its_own_number(model):
    for net, piece in pairs(model):
        places = {}
        for words, at, _ in lettering(net, piece):
            if words.isdigit() and "ramp" in net.name:
                places.setdefault(words, []).append(at)
        assert len(places) == len(net.tabs) * ("ramp" in net.name)
        assert all(math.dist(*twins) < 2.5 for twins in places.values())


def test_each_printed_fold_goes_the_way_that_the_solid_bends(model):
    for net, piece in pairs(model):
        for fold in piece.folds:
            middle = shapely.Point(np.add(fold.start, fold.end) / 2)
            one, other = (each for each in laid_out(net) if each[0].distance(middle) < 1e-6)
            crease = np.array(one[1].point(middle.coords[0] + one[2]))
            beyond = np.array(other[1].point(other[0].centroid.coords[0] + other[2]))
            assert fold.kind == ("valley" if (beyond - crease) @ one[1].normal > 0 else "mountain")
    assert sum(len(piece.folds) for piece in model.pieces) == 38


def test_a_ladybirds_spot_is_behind_the_top_edge_of_each_strip(model, loader):
    strips = [solid_faces(net)[0] for net, _ in pairs(model) if net.name.endswith("ramps")]
    found = 0
    for net, piece in ((net, piece) for net, piece in pairs(model) if net.name == "half"):
        pdf = pdf_of_drawing(piece.front, loader)
        for (_, frame, corner), strip in ((w, s) for w in laid_out(net)[:2] for s in strips):
            if normal(strip) @ frame.normal < -0.99:
                x, y = frame.flat(strip[2:].mean(axis=0)) - corner
                assert colour_at(pdf, x, y) == "#ffffff"
                assert colour_at(pdf, x + 2.2, y + 1) != "#ffffff"
                assert loader.swatch("accent").strong in {
                    colour_at(pdf, x + dx, y + dy) for dx, dy in ((2.5, 0), (0, -2.5), (1.8, -1.8))
                }
                found += 1
    assert found == 4


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_it_takes_four_sheets_and_no_knife_and_fits_at_any_bleed(model, loader, paper):
    for bleed in (0, 3):
        assert len(impose(model.pieces, "Tower", loader, PrintOptions(paper, bleed=bleed))) == 4
    assert impose(model.pieces, "Tower", loader, PrintOptions(paper, bleed=MOST_BLEED))
    assert not any(piece.holes for piece in model.pieces)
    assert (len(model.pieces), model.facts["minutes"]) == (10, 135)


def test_a_long_title_shrinks_on_its_sign(loader):
    title = "The Great Branch of Fortune & <Fate>"
    front = next(p for p in tower(loader, "t", "Tower", title).pieces if "front-half" in p.id)
    assert title in text_of(pdf_of_drawing(front.front, loader))
