"""Counters and cards as they come off the built sheets."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest

from dicepress.pieces.solids import model_of
from dicepress.press.sheets.marks import PENS
from dicepress.press.sheets.room import require_room
from dicepress.print_options import PrintOptions
from dicepress.shapes.hoop import hoop
from dicepress.shapes.plane import bounds
from support.art import flat_pieces, paths_of
from support.books import book_of
from support.builds import ROOT, build
from support.pdfs import pixels, text_of
from support.plans import drawn_parts, plan_of, planned
from support.projects import default_project, project_with
from support.sheets import strokes

CUT = PENS["crop"][0]  # the width of the lines between squares
QUICK_WAY = "cut straight between the rows"
FIRST_RELEASE = ROOT / "tests/promises/53db76b"


def built(out, part, *arguments):
    """A part's PDF, and the manifest's fronts."""
    pieces = build(out, "--only", part, *arguments)["pieces"]
    fronts = [piece for piece in pieces if piece["side"] == "front"]
    return (out / f"components/{part}.pdf").read_bytes(), fronts


def is_cut(start, end, cuts):
    return any(math.dist(start, a) + math.dist(end, b) < 0.05 for a, b in cuts)


@pytest.mark.parametrize("spaces", [7, 12, 19, 37])
def test_counters_cut_straight_fill_the_circle_at_any_angle_inside_the_ring(tmp_path, spaces):
    setting = f"in-and-out.spaces={spaces}"
    pdf, counters = built(tmp_path, "in-and-out-counters", "--set", setting)
    cuts = [line[::way] for line in strokes(pdf, 1, CUT) for way in (1, -1)]
    for outline in (piece["outline"] for piece in counters):
        assert all(is_cut(*side, cuts) for side in pairwise([*outline, outline[0]]))
    boxes = [bounds(piece["outline"]) for piece in counters]
    lefts = sorted({box.left for box in boxes})
    assert np.diff(lefts) == pytest.approx(boxes[0].width, abs=0.01)  # one cut serves two
    assert min(min(box.width, box.height) for box in boxes) > 17  # for fingers
    reach = max(math.hypot(box.width, box.height) for box in boxes) / 2

    plan, loader = planned(default_project(setting), "in-and-out")
    mat = max((piece.front for piece in flat_pieces(plan, loader)), key=lambda art: art.width)
    tint = loader.swatch("in-and-out").tint
    shapes = [box for path, box in paths_of(mat, apart=True) if path.fill == tint]
    drawn = [box for box in shapes if box.width < 30]
    assert len(drawn) == spaces
    assert all(reach <= box.width / 2 for box in drawn)
    assert all(math.dist(a.centre, b.centre) > 2 * reach for a, b in combinations(drawn, 2))
    (ring,) = (each for each in plan.pieces["in-and-out"].recipes if each.kind == "ring")
    wall = -hoop(model_of(loader, ring).facts["diameter"]).nets[0].frame.origin[1]
    middle = mat.width / 2, mat.height / 2
    assert max(math.dist(box.centre, middle) for box in drawn) + reach < wall


@pytest.mark.parametrize(
    "old", ["art/templates/art/in-and-out/counter.svg", "init/content/in-and-out/pieces.toml"]
)
def test_a_project_with_its_own_round_counters_keeps_them(tmp_path, old):
    """As squares, they would overlap."""
    text = (FIRST_RELEASE / old).read_text("utf-8") + ("# mine" if "toml" in old else "{# mine #}")
    project = project_with(tmp_path, {old.partition("/")[2]: text})
    plan = plan_of(project, "in-and-out", only=["in-and-out-counters"])
    counter = drawn_parts(plan)["in-and-out-counters"].pieces[0]
    assert [math.dist(point, (12.7, 12.7)) for point in counter.outline] == pytest.approx(
        [12.7] * len(counter.outline)
    )


def test_the_branch_s_counters_are_small_discs_with_no_advice_to_cut_them_square(tmp_path):
    pdf, counters = built(tmp_path, "branch-counters")
    assert len(counters) == 12
    for outline in (piece["outline"] for piece in counters):
        assert max(math.dist(a, b) for a, b in combinations(outline, 2)) < 10.02
    assert QUICK_WAY not in text_of(pdf)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_djibouti_s_two_spares_take_no_more_sheets_and_look_like_the_rest(tmp_path, paper):
    pdf, cards = built(tmp_path, "djibouti-cards", "--paper", paper)
    assert ["(spare)" in card["name"] for card in cards] == [False] * 6 + [True] * 2
    assert [card["page"] for card in cards] == [1] * 4 + [2] * 4  # six need two sheets too
    first, second = (pixels(pdf, page, dpi=2 * 25.4) for page in (1, 2))
    box = bounds(point for card in cards for point in card["outline"])
    fronts_and_backs = np.s_[
        int(len(first) - 2 * box.top) : int(len(first) - 2 * box.bottom),
        int(2 * box.left) : int(2 * (box.right + box.width + 4)),
    ]
    assert (first[fronts_and_backs] == second[fronts_and_backs]).all()


@pytest.mark.parametrize(("cards", "printed"), [(6, 8), (8, 8), (12, 12)])
def test_spare_cards_are_printed_just_where_the_book_offers_them(cards, printed):
    plan, loader = planned(default_project(f"djibouti.cards={cards}"), "djibouti")
    assert len(drawn_parts(plan, loader)["djibouti-cards"].pieces) == printed
    book = book_of(plan.project, "djibouti", handout=True, measured=False, loader=loader)
    assert f" {cards} two-sided cards " in text_of(book.pdf)
    assert ("the two spare cards" in text_of(book.pdf)) == (printed > cards)


def test_the_box_has_room_for_the_spares():
    plans = (plan_of(default_project(f"djibouti.cards={n}"), only=["box"]) for n in (6, 8, 10))
    six, eight, ten = (bounds(drawn_parts(plan)["box"].pieces[0].outline).width for plan in plans)
    assert six == eight < ten


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("finish", "bleed"), [(40, 10), (50, 10), (100, 3.6)])
def test_tween_s_longer_mats_leave_room_for_bleed(paper, finish, bleed):
    plan, loader = planned(default_project(f"tween.finish={finish}"), "tween")
    require_room(flat_pieces(plan, loader), PrintOptions(paper=paper, bleed=bleed))
