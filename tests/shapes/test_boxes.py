"""Whatever the cards, the box that is chosen folds up round them."""

import math
import random

import numpy as np
import pytest

from dicepress.shapes.box_choice import choose_box
from dicepress.shapes.plane import bounds
from dicepress.shapes.tray_box import Tray, tray_box
from dicepress.shapes.tuck_box import tuck_box
from support.solids import assert_lies_flat, solid_faces

MARGIN = 3.65
POKER, TAROT = (63.5, 88.9), (69.85, 120.65)


def extent(faces):
    points = np.concatenate(faces)
    return points.min(axis=0), points.max(axis=0)


@pytest.mark.parametrize("seed", range(40))
def test_the_stack_fits_inside_the_lid_fits_over_and_each_net_fits_a_sheet(seed):
    dice = random.Random(seed)
    short = dice.uniform(41, dice.choice([75, 158]))
    card = short, dice.uniform(max(short, 63), min(2 * short, 224))
    layers = dice.randint(1, dice.choice([100, 400, 2000]))
    shape, boxes = choose_box(card, layers, MARGIN)
    assembly = tray_box(shape) if isinstance(shape, Tray) else tuck_box(shape)
    for net in assembly.nets:
        assert_lies_flat(net)
        outline = bounds(net.outline())
        assert np.all(np.sort([outline.width, outline.height]) < (190.001, 259))
    solids = [solid_faces(net) for net in assembly.nets]
    low, high = extent([face for solid in solids[:1] for face in solid])
    if isinstance(shape, Tray):
        lid_low, lid_high = extent(solids[1])
        assert lid_low[:2] == pytest.approx(low[:2] - 1)
        assert lid_high[:2] == pytest.approx(high[:2] + 1)
        assert lid_high[2] >= high[2] - 1e-6
        assert lid_low[2] - low[2] >= 5 - 1e-6  # to grip
        for wall in solids[0][1:]:  # even a notch is covered
            assert min(z for z in wall[:, 2] if z > low[2] + 1e-6) >= lid_low[2] + 3 - 1e-6
        assert [seam.mate for seam in assembly.seams] == [0] * 4 + [1] * 4
        high[2] = lid_high[2]
    stack = np.array([*card, 0.4 * math.ceil(layers / boxes)])
    assert np.all(np.sort(high - low) >= np.sort(stack) + 2 - 1e-6)


@pytest.mark.parametrize(("card", "most"), [(POKER, (78, 148, 437)), (TAROT, (40, 140, 255))])
def test_each_kind_holds_what_the_manual_says(card, most):
    def kind(layers):
        shape, boxes = choose_box(card, layers, MARGIN)
        if boxes > 1:
            return "several"
        return ("row" if shape.on_edge else "pile") if isinstance(shape, Tray) else "tuck"

    found = [(kind(layers), kind(layers + 1)) for layers in most]
    assert found == [("tuck", "pile"), ("pile", "row"), ("row", "several")]


def test_there_is_no_box_past_the_largest_card():
    assert choose_box((158, 224.4), 1, MARGIN)
    assert choose_box((158.1, 200), 1, MARGIN) is choose_box((100, 224.6), 9, MARGIN) is None
