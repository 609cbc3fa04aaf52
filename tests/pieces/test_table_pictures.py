"""Positions drawn on the real mat: they match it, nothing touches, and what moved is marked."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from dicepress.decks.printing import loader_for
from dicepress.pieces.diagrams import position
from dicepress.press.drawing import Drawing, Group, Path
from dicepress.press.house_style import LEAST_LABEL
from dicepress.project.project import open_project
from dicepress.shapes.plane import Box
from support.art import LARGEST, SMALLEST, flat_pieces, lines_of, paths_of, texts, views_of
from support.engines import game_toml
from support.pdfs import pdf_of_drawing, pixels
from support.plans import planned
from support.projects import default_project, project_with
from support.toys import PIG_FILE

GAMES = ("six-out-of-six", "numero", "icarus", "branch-of-fate")
MIDDLING = ("numero.points_per_die=7", "icarus.highest=30", "branch-of-fate.exits=4")
CLEAR = 0.15  # millimetres between any two things
DOTS = 10  # to a millimetre


def drawn(loader, entry, view, earlier=None, players=None):
    return position(loader, entry, view, players, other=earlier)()


def changed(project, game, **changes):
    return {**views_of(project.games[game], most=1)[0], **changes}


def markers_of(drawing, fill=None):
    """The square pieces."""
    return [
        box
        for path, box in paths_of(drawing)
        if len(path.segments) == 5 and path.fill and path.stroke and fill in (None, path.fill)
        if abs(box.width - box.height) < 0.01 and box.width > 1.2
    ]


def arrows_of(loader, drawing):
    """Each arrow's box, and how far its tip lies across and up from its tail."""
    dark = loader.swatch("ink").line
    return [
        (box, np.subtract(path.segments[3][1:], path.segments[0][1:]))
        for path, box in paths_of(drawing)
        if len(path.segments) == 8 and path.fill == dark and path.segments[1][0] == "L"
    ]


def frames_of(loader, drawing, side=1):
    """The halos, as the box inside each one's line, or outside it on `side` -1."""
    dark = loader.swatch("ink").line
    halos = (
        (side * p.width / 2, box) for p, box in paths_of(drawing) if p.stroke == dark and not p.fill
    )
    return [Box(b.left + by, b.bottom + by, b.right - by, b.top - by) for by, b in halos]


def labels_of(loader, drawing):
    """Each text, with the box of its ink."""
    return [
        (text.text, next(paths_of(loader.fonts.outlines(text), matrix))[1])
        for text, matrix in texts(drawing)
    ]


def gap(one: Box, other: Box) -> float:
    across = max(one.left - other.right, other.left - one.right)
    return max(across, one.bottom - other.top, other.bottom - one.top)


def inside(one: Box, other: Box) -> bool:
    sides = one.left - other.left, one.bottom - other.bottom
    return min(*sides, other.right - one.right, other.top - one.top) >= CLEAR


def without_text(item):
    if isinstance(item, Group | Drawing):
        kept = (one for one in item.items if isinstance(one, Group | Drawing | Path))
        return replace(item, items=tuple(map(without_text, kept)))
    return item


def touches(loader, drawing):
    """Labels and pieces that meet, and labels that have anything but a plain ground behind them."""
    labels = labels_of(loader, drawing)
    things = [*labels, *(("a marker", box) for box in markers_of(drawing))]
    things += [("an arrow", box) for box, _ in arrows_of(loader, drawing)]
    for (name, one), (other_name, other) in combinations(things, 2):
        own_number = name.isdigit() and other_name == "a marker" and inside(one, other)
        if gap(one, other) < CLEAR and not own_number:
            yield name, other_name
    for inner, outer in zip(*(frames_of(loader, drawing, side) for side in (1, -1)), strict=True):
        for name, box in things:
            if gap(box, outer) < CLEAR and not inside(box, inner):
                yield name, "a frame"
    ground = pixels(pdf_of_drawing(without_text(drawing), loader), dpi=25.4 * DOTS).astype(int)
    for text, box in labels:
        if not inside(box, Box(0, 0, drawing.width, drawing.height)):
            yield text, "the edge"
        down = (drawing.height - box.top, drawing.height - box.bottom)
        rows, columns = (
            slice(round(low * DOTS) + 1, round(high * DOTS) - 1)
            for low, high in (down, (box.left, box.right))
        )
        if np.ptp(ground[rows, columns], axis=(0, 1)).max() > 40:
            yield text, "the art"


def assert_clear(project, game, players, count):
    entry, loader = project.games[game], loader_for(project)
    luck, views = random.Random(game), views_of(entry, players, seed=players, most=400)
    for end in (0, len(views) - 1, *luck.choices(range(len(views)), k=count)):
        earlier = views[max(0, end - luck.randint(1, 5))]
        drawing = drawn(loader, entry, views[end], earlier, players)
        assert list(touches(loader, drawing)) == [], (earlier, views[end])
        assert min(line.size for line in lines_of(loader, drawing)) >= LEAST_LABEL
        assert drawing.width <= 76.01 or players > 2


@pytest.mark.parametrize("game", GAMES)
def test_nothing_touches_at_any_setting(game):
    for index, sets in enumerate(((), LARGEST, SMALLEST, MIDDLING)):
        project = default_project(*sets)
        seats = project.games[game].engine.seats
        players = (min(2, max(seats)), max(seats), min(seats), seats[len(seats) // 2])[index]
        assert_clear(project, game, players, 10 if game == "numero" else 3)


@pytest.mark.parametrize("game", GAMES[:3])
def test_nothing_touches_with_long_names(game, tmp_path):
    seats = ["Wilhelmina the Unready", "D&D <fans>", "Al", "Bo", "Cy", "Di"]
    lists = {"seats": seats[:2] if game == "numero" else seats}
    if game == "icarus":
        lists["lives"] = ["Daedalus the Elder", "I", "Wax & <wings>"]
    assert_clear(project_with(tmp_path, game_toml(game, **lists)), game, 2, 1)


@pytest.mark.parametrize(("goal", "players"), [(50, 2), (100, 4)])
def test_nothing_touches_in_the_sample_game(goal, players):
    project = open_project(PIG_FILE.parent, plugins=[PIG_FILE])
    entry = replace(project.games["pig"], settings={"goal": goal})
    assert_clear(replace(project, games={"pig": entry}), "pig", players, 1)


@pytest.mark.parametrize(
    ("game", "file", "old"),
    [
        ("six-out-of-six", "board.svg", "{{ c.tint }}"),
        ("numero", "board.svg", "{{ c.tint }}"),
        ("icarus", "board.svg", "{{ sun.tint }}"),
        ("branch-of-fate", "board.svg", "#ffffff"),
        ("numero", "emblem.svg", "{{ gold.strong }}"),
    ],
)
def test_one_edit_changes_both_the_piece_and_its_picture(game, file, old, tmp_path):
    path = f"templates/art/{game}/{file}"
    edited = default_project().files.read_text(path).replace(old, "#123456")
    project = project_with(tmp_path, {path: edited})
    plan, loader = planned(project, game)
    largest = max((piece.front for piece in flat_pieces(plan, loader)), key=lambda art: art.width)
    for drawing in (largest, drawn(loader, project.games[game], changed(project, game))):
        assert "#123456" in {path.fill for path, _ in paths_of(drawing)}


def test_a_marker_stands_on_its_rung_and_an_arrow_shows_its_fall(project, loader):
    entry = project.games["six-out-of-six"]
    earlier, view = (changed(project, entry.id, stages=[stage, 5]) for stage in (3, 1))
    drawing = drawn(loader, entry, view, earlier)
    labels = dict(labels_of(loader, drawing))
    for colour, name, stage in (("red", "Player A", "1"), ("blue", "Player B", "5")):
        (marker,) = markers_of(drawing, loader.swatch(colour).fill)
        place = labels[name].centre[0], labels[stage].centre[1]
        assert marker.centre == pytest.approx(place, abs=0.3)
    ((box, (_, up)),) = arrows_of(loader, drawing)
    assert up < 0 and labels["1"].top < box.bottom < labels["3"].centre[1] < box.top
    first = position(loader, entry, earlier, before=True, other=view)()
    assert arrows_of(loader, first) == frames_of(loader, first) == []


def test_numero_s_pieces_lie_where_the_players_put_them(project, loader):
    entry = project.games["numero"]
    earlier = changed(project, "numero", run=[2], points=[0, 3], owner=1, dice=[0, 2])
    drawing = drawn(loader, entry, {**earlier, "run": [2, 5], "points": [0, 4]}, earlier)
    labels = dict(labels_of(loader, drawing))
    assert {"2, 5", "Player B has 4", "A is on black, B on pink"} <= set(labels)

    def columns(colour, count):
        """Which of `count` spaces across the mat hold a piece of this colour."""
        boxes = markers_of(drawing, loader.swatch(colour).fill)
        return [int((box.centre[0] / drawing.width * 190 - 6) / 178 * count) for box in boxes]

    assert (columns("numero", 6), columns("gold", 7)) == ([1, 4], [4])
    assert (columns("red", 6), columns("blue", 6)) == ([0], [2])
    (new_run,) = frames_of(loader, drawing)
    assert inside(markers_of(drawing)[1], new_run)
    ((box, (across, _)),) = arrows_of(loader, drawing)
    assert across > 0 and labels["3"].right < box.left < labels["4"].left


def test_numero_s_marker_goes_on_to_the_goal_before_it_goes_back(project, loader):
    earlier = changed(project, "numero", points=[5, 0])
    view = {**earlier, "points": [0, 0], "dice": [1, 0]}
    drawing = drawn(loader, project.games["numero"], view, earlier)
    labels = dict(labels_of(loader, drawing))
    assert "A made 6, so back to 0" in labels
    (box, (across, _)), _ = arrows_of(loader, drawing)
    assert across > 0 and labels["5"].right < box.left < labels["6"].left
    assert list(touches(loader, drawing)) == []


def test_only_the_lives_that_changed_are_framed(project, loader):
    earlier = changed(project, "icarus", lives=[[14, 10, 9], [13, 12, 6]])
    view = {**earlier, "lives": [[19, 10, 9], [13, 7, 6]]}
    drawing = drawn(loader, project.games["icarus"], view, earlier)
    frames = frames_of(loader, drawing)
    labels = labels_of(loader, drawing)
    assert [text for text, box in labels if any(inside(box, f) for f in frames)] == ["19", "7"]
    assert [up > 0 for _, (_, up) in arrows_of(loader, drawing)] == [True, False]


@pytest.mark.parametrize("life", range(3))
@pytest.mark.parametrize(("score", "words"), [(19, "Over 20"), (6, "Under 5")])
def test_a_lost_life_lies_in_the_sun_or_the_sea(project, loader, life, score, words):
    earlier, view = (
        changed(project, "icarus", lives=[[x if i == life else 12 for i in range(3)], [12] * 3])
        for x in (score, None)
    )
    drawing = drawn(loader, project.games["icarus"], view, earlier)
    labels = dict(labels_of(loader, drawing))
    (frame,), ((_, (_, up)),) = frames_of(loader, drawing), arrows_of(loader, drawing)
    assert frame.bottom < labels[words].centre[1] < frame.top and (up > 0) == (score == 19)
    assert frame.centre[0] == pytest.approx(labels["lost"].centre[0], abs=0.3)
    assert list(touches(loader, drawing)) == []
