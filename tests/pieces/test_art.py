"""The cards, counters and mats, as they print."""

import re
from itertools import combinations

import numpy as np
import pytest

from dicepress.decks.printing import loader_for
from dicepress.press.artwork import die_icon
from dicepress.press.drawing import Drawing, Group
from dicepress.shapes.plane import shift
from support.art import EXTREMES, clashes, flat_pieces, lines_of, words_of
from support.builds import ROOT
from support.pdfs import ink_used, pdf_of_drawing, pixels
from support.plans import plan_of, planned
from support.projects import default_project, project_with

MARKER = 12  # millimetres
DEUTERANOPIA = np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]])


def sides_of(pieces):
    return {side: piece for piece in pieces for side in (piece.front, piece.back) if side}


def mat_of(game, *sets):
    plan, loader = planned(default_project(*sets), game, players=2)
    mat = max(flat_pieces(plan, loader), key=lambda piece: piece.front.width)
    return lines_of(loader, mat.front)


def numbers_on(lines):
    return [line for line in lines if line.text.isdigit()]


def assert_room_for_a_marker_on_each(numbers):
    for one, other in combinations((line.box.centre for line in numbers), 2):
        # A start or finish space lifts its number by up to 1.7 mm, to make way for its word.
        assert abs(one[0] - other[0]) >= MARKER or abs(one[1] - other[1]) >= MARKER - 1.7


def assert_legible(loader, pieces):
    for side, piece in sides_of(pieces).items():
        lines = lines_of(loader, side)
        margin = 3 if side.width > 20 else 0.9
        assert clashes(lines) == [], piece.name
        for text, size, box in lines:
            gaps = box.left, box.bottom, side.width - box.right, side.height - box.top
            assert size >= 6, (piece.name, text)
            assert min(gaps) >= margin, (piece.name, text)


@pytest.mark.parametrize("settings", EXTREMES)
def test_every_piece_fits_a_sheet_and_its_type_is_legible(settings, caplog):
    plan, loader = planned(default_project(*EXTREMES[settings]))
    pieces = flat_pieces(plan, loader)
    assert all(piece.front.width <= 190 and piece.front.height <= 259 for piece in pieces)
    assert_legible(loader, pieces)
    assert caplog.records == []


def test_long_names_are_kept_inside_their_pieces(tmp_path):
    text = default_project().files.read_text("content/towerdice/game.toml")
    text = re.sub(r"(?m)^seats.*", 'seats = ["Wilhelmina the Unready", "D&D <fans>"]', text)
    text = re.sub(r"(?m)^towers.*", 'towers = ["The Tower of Winds", "B", "C", "D"]', text)
    project = project_with(tmp_path, {"content/towerdice/game.toml": text})
    plan, loader = planned(project, "towerdice")
    pieces = flat_pieces(plan, loader)
    assert_legible(loader, pieces)
    assert {"D&D <fans>", "The Tower of Winds"} <= set(words_of(loader, pieces[1].front))


def test_art_spills_three_millimetres_for_bleed(project, loader):
    for side, piece in sides_of(flat_pieces(plan_of(project, players=2), loader)).items():
        page = Drawing(side.width + 6, side.height + 6, (Group((side,), shift(3, 3)),))
        image = pixels(pdf_of_drawing(page, loader), dpi=30)[:-1, :-1]
        rim = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
        assert (rim.min(axis=1) < 254).mean() > 0.99, piece.name


@pytest.mark.parametrize("finish", [10, 11, 30, 45, 70, 71, 100])
def test_tween_s_track_runs_to_the_finishing_line(finish):
    numbers = numbers_on(mat_of("tween", f"tween.finish={finish}"))
    assert sorted(int(line.text) for line in numbers) == list(range(finish + 1))
    assert_room_for_a_marker_on_each(numbers)


@pytest.mark.parametrize(("low", "high"), [(5, 20), (9, 11), (4, 20), (0, 30), (0, 31), (0, 40)])
def test_icarus_s_tracks_run_between_their_deadly_ends(low, high):
    lines = mat_of("icarus", f"icarus.lowest={low}", f"icarus.highest={high}")
    heights = {line.text: line.box.bottom for line in lines}
    numbers = numbers_on(lines)
    assert sorted(int(line.text) for line in numbers) == sorted([*range(low, high + 1)] * 3)
    rising = [f"Under {low}", *map(str, range(low, high + 1)), "Alpha", f"Over {high}"]
    assert rising == sorted(rising, key=heights.get)
    assert heights[f"Over {high}"] < 259
    assert_room_for_a_marker_on_each(numbers)


@pytest.mark.parametrize("goal", [2, 6, 12])
def test_numero_s_points_run_to_the_next_die(goal):
    lines = mat_of("numero", f"numero.points_per_die={goal}")
    assert [int(line.text) for line in numbers_on(lines)] == list(range(goal + 1))
    assert_room_for_a_marker_on_each(numbers_on(lines))
    assert {"Black", "Red", "Pink", "Blue", "Yellow", "Green"} <= {line.text for line in lines}


@pytest.mark.parametrize(
    ("setting", "fallbacks"),
    [
        ("other_failures=retry", ["here", "here", "1", "here", "here", "4"]),
        ("other_failures=restart", ["here", "1", "1", "1", "1", "4"]),
        ("third_stage_fallback=2", ["here", "here", "2", "here", "here", "4"]),
        ("last_stage_fallback=6", ["here", "here", "1", "here", "here", "here"]),
    ],
)
def test_the_ladder_says_where_each_failure_leads(setting, fallbacks):
    lines = sorted(mat_of("six-out-of-six", f"six-out-of-six.{setting}"), key=lambda x: x.box[1])
    assert [line.text.split()[-1] for line in lines if line.text.startswith("Fail")] == fallbacks


def test_branch_counters_are_numbered_on_both_sides_with_six_and_nine_underlined(project, loader):
    underlined = []
    for number, piece in enumerate(flat_pieces(plan_of(project, "branch-of-fate"), loader), 1):
        assert words_of(loader, piece.front) == words_of(loader, piece.back) == [str(number)]
        assert (piece.front.width, piece.front.height) == pytest.approx((10, 10))
        below = pixels(pdf_of_drawing(piece.front, loader), dpi=254)[69:72, 40:60]
        underlined += [number] * int(below.mean() < 100)
    assert underlined == [6, 9]


@pytest.mark.parametrize(
    "game", ["djibouti", "in-and-out", "six-out-of-six", "tween", "towerdice", "numero", "icarus"]
)
def test_low_ink_takes_at_most_half(project, game):
    def used(ink):
        loader = loader_for(project, ink)
        sides = sides_of(flat_pieces(plan_of(project, game, players=2), loader))
        return sum(ink_used(pdf_of_drawing(s, loader)) * s.width * s.height for s in sides)

    assert used("low") <= used("colour") / 2


def pattern_of(loader, drawing):
    """Where the marks are, to an eye that confuses red with green, whatever their shade."""
    image = pixels(pdf_of_drawing(drawing, loader), dpi=254 * 10 / drawing.width)[12:-12, 12:-12]
    light = (image @ DEUTERANOPIA.T).mean(axis=2)
    distance = abs(light - np.median(light))
    return distance > distance.max() / 2


@pytest.mark.parametrize("ink", ["colour", "low", "grey"])
def test_sides_players_and_dice_differ_by_shape_alone(project, ink):
    loader = loader_for(project, ink)
    colours = "white", "yellow", "blue", "green", "red", "black", "pink"
    families = (
        sides_of(flat_pieces(plan_of(project, "djibouti"), loader)),
        [
            piece.front
            for piece in flat_pieces(plan_of(project, "six-out-of-six"), loader)
            if piece.grid
        ],
        [die_icon(loader, 5, colour) for colour in colours],
    )
    for family in families:
        patterns = [pattern_of(loader, drawing) for drawing in family]
        assert len(patterns) >= 2
        for one, other in combinations(patterns, 2):
            assert (one ^ other).sum() / (one | other).sum() > 0.1


def test_a_user_s_art_takes_the_place_of_ours(tmp_path):
    marks = default_project().files.read_text("templates/art/marks.svg")
    mine = marks.replace(">{{ line }}<", ">{{ line }}!<")
    plan, loader = planned(project_with(tmp_path, {"templates/art/marks.svg": mine}), "djibouti")
    assert "RED!" in words_of(loader, flat_pieces(plan, loader)[0].front)


def test_no_line_of_a_template_is_over_120_characters():
    files = [
        file
        for folder in ("templates", "content", "samples")
        for file in (ROOT / folder).rglob("*")
        if file.suffix in (".svg", ".md", ".toml", ".txt")
    ]
    assert len(files) > 100
    assert [
        f"{file.relative_to(ROOT)}:{number}"
        for file in files
        for number, line in enumerate(file.read_text("utf-8").splitlines(), 1)
        if len(line) > 120
    ] == []
