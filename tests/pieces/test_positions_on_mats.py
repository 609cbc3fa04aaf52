"""Djibouti, In and Out, Tween and Towerdice: a position looks like the table, and shows a move."""

from itertools import pairwise

import pytest

from dicepress.decks.printing import loader_for
from dicepress.pieces.diagrams import position
from dicepress.pieces.flat import FLAT_KINDS, flat_piece
from dicepress.shapes.circles import spots
from support.art import EXTREMES, clashes, lines_of, paths_of, views_of, words_of
from support.builds import ROOT
from support.plans import planned
from support.projects import default_project, project_with

GAMES = ("djibouti", "in-and-out", "tween", "towerdice")
ODD = "#123457"  # a colour that no art uses


def pieces_of(project, game):
    plan, loader = planned(project, game)
    recipes = (each for each in plan.pieces[game].recipes if each.kind in FLAT_KINDS)
    return loader, {recipe.id: flat_piece(loader, recipe).front for recipe in recipes}


def halos(loader, drawing):
    yellow = loader.swatch("yellow").strong
    return [
        box
        for path, box in paths_of(drawing, apart=True)
        if path.stroke == yellow and not path.fill
    ]


def holds(box, point):
    return box.left < point[0] < box.right and box.bottom < point[1] < box.top


@pytest.fixture(scope="module")
def moved(project, loader):
    """Draws a move from the first position with some changes, to that with more."""

    def drawn(game, first, then):
        entry = project.games[game]
        before = {**views_of(entry, most=1)[0], **first}
        return position(loader, entry, {**before, **then}, other=before)()

    return drawn


@pytest.mark.parametrize(
    ("game", "old"),
    [
        ("djibouti", '14.6) }}" fill="#ffffff"'),
        ("in-and-out", '0.6) }}" fill="#ffffff"'),
        ("in-and-out", '  fill="{{ swatch(colour).on }}"'),
        ("tween", '  fill="#ffffff"'),
        ("towerdice", '53z{% endfor %}" fill="{{ swatch(\'bark\').strong }}"'),
        ("towerdice", '<path fill="#ffffff" stroke'),
    ],
)
def test_one_edit_changes_both_the_piece_and_the_position(game, old, tmp_path):
    path = f"templates/art/{game}/board.svg"
    text = (ROOT / path).read_text("utf-8")
    assert text.count(old) == 1
    start, _, rest = old.partition('fill="')
    new = f'{start}fill="{ODD}"' + rest.partition('"')[2]
    project = project_with(tmp_path, {path: text.replace(old, new)})
    (loader, pieces), entry = pieces_of(project, game), project.games[game]
    shown = position(loader, entry, views_of(entry, most=30)[-1])()
    assert any(path.fill == ODD for path, _ in paths_of(shown))
    assert any(path.fill == ODD for art in pieces.values() for path, _ in paths_of(art))


@pytest.mark.parametrize("finish", [10, 25, 30, 100])
def test_tween_s_numbers_stand_in_the_mat_s_columns_and_rows(finish):
    project = default_project(f"tween.finish={finish}")
    (loader, pieces), entry = pieces_of(project, "tween"), project.games["tween"]
    mat = max(pieces.values(), key=lambda art: art.width)
    shown = position(loader, entry, views_of(entry, most=1)[0])()
    real, small = (
        {int(x.text): x.box.centre for x in lines_of(loader, art) if x.text.isdigit()}
        for art in (mat, shown)
    )
    assert {0, 1, finish} <= set(small) <= set(real)
    for score, (x, _) in small.items():
        assert x / shown.width == pytest.approx(real[score][0] / mat.width, abs=0.002)
    for one, other in pairwise(sorted(small)):
        assert (small[one][1] - small[other][1] > 5) == (real[one][1] - real[other][1] > 5)


def test_towerdice_s_tokens_lie_on_the_towers_of_their_names(project):
    (loader, pieces), entry = pieces_of(project, "towerdice"), project.games["towerdice"]
    mat = max(pieces.values(), key=lambda art: art.width)
    view = {**views_of(entry, most=1)[0], "towers": [[3, 0, 6, 1], [0, 2, 0, 0]]}
    shown = position(loader, entry, view)()
    real, small = (
        {x.text: x.box.centre[0] / art.width for x in lines_of(loader, art)} for art in (mat, shown)
    )
    for name, value in zip(entry.names["towers"], "3261", strict=True):
        assert [small[name], small[value]] == pytest.approx([real[name]] * 2, abs=0.002)


@pytest.mark.parametrize("spaces", [7, 37])
def test_in_and_out_s_counters_lie_on_the_mat_s_spaces(spaces):
    project = default_project(f"in-and-out.spaces={spaces}")
    loader, entry = loader_for(project), project.games["in-and-out"]
    full = [{"seat": 0, "label": 100 + place} for place in range(spaces)]
    shown = position(loader, entry, {**views_of(entry, most=1)[0], "spaces": full})()
    at = {line.text: line.box.centre for line in lines_of(loader, shown)}
    found = [at[str(counter["label"])] for counter in full]
    centres = spots(spaces)[1]
    k = (max(x for x, _ in found) - shown.width / 2) / max(x for x, _ in centres)
    for point, (x, y) in zip(found, centres, strict=True):
        assert point == pytest.approx((shown.width / 2 + k * x, shown.height / 2 + k * y), abs=0.1)


@pytest.mark.parametrize(
    ("game", "first", "then", "label"),
    [
        ("tween", {"scores": [14, 10]}, {"scores": [25, 10]}, "25"),
        ("tween", {"scores": [3, 3]}, {"scores": [3, 20]}, "20"),
        (
            "towerdice",
            {"towers": [[1, 1, 1, 1], [1, 0, 1, 1]]},
            {"towers": [[1, 1, 1, 1], [1, 6, 1, 1]]},
            "6",
        ),
        ("in-and-out", {}, {"spaces": [None] * 18 + [{"seat": 1, "label": 3}]}, "3"),
    ],
)
def test_a_halo_marks_just_what_moved(loader, moved, game, first, then, label):
    drawing = moved(game, first, then)
    (halo,) = halos(loader, drawing)
    assert [x.text for x in lines_of(loader, drawing) if holds(halo, x.box.centre)] == [label]
    assert halos(loader, moved(game, first, {})) == []


@pytest.mark.parametrize(("move", "label"), [("attack-2", "6"), ("rebuild-3", "3")])
def test_a_halo_marks_a_tower_that_was_called_in_vain(project, loader, move, label):
    entry = project.games["towerdice"]
    view = {**views_of(entry, most=1)[0], "towers": [[1, 2, 3, 4], [5, 6, 5, 5]]}
    drawing = position(loader, entry, view, other=view, moves=[(0, move)])()
    (halo,) = halos(loader, drawing)
    assert [x.text for x in lines_of(loader, drawing) if holds(halo, x.box.centre)] == [label]


def test_a_cropped_track_says_where_it_ends(loader, moved):
    still, scored = (moved("tween", {}, {"scores": [score, 0]}) for score in (0, 9))
    assert "on to 30" in words_of(loader, still)
    assert "on to 30" not in words_of(loader, scored) and "30" in words_of(loader, scored)


def test_the_cards_have_one_tally_in_the_middle(loader, moved):
    drawing = moved("djibouti", {}, {})
    (tally,) = lines_of(loader, drawing)
    assert tally.text == "Green: 3, Red: 3"
    assert tally.box.centre[0] == pytest.approx(drawing.width / 2, abs=0.3)


def test_a_halo_marks_each_card_that_turned(loader, moved):
    drawing = moved("djibouti", {}, {"turned": [0, 4]})
    assert [int(6 * box.centre[0] / drawing.width) for box in halos(loader, drawing)] == [0, 4]


@pytest.mark.parametrize("settings", EXTREMES)
def test_a_move_s_two_pictures_are_one_size_and_no_labels_touch(settings):
    project = default_project(*EXTREMES[settings])
    loader = loader_for(project)
    for game in GAMES:
        entry = project.games[game]
        views = views_of(entry, most=400)
        for end in (len(views) // 2, len(views) - 1):
            first, last = views[max(0, end - 6)], views[end]
            before = position(loader, entry, first, before=True, other=last)()
            after = position(loader, entry, last, other=first)()
            assert (before.width, before.height) == (after.width, after.height)
            assert clashes(lines_of(loader, before)) == clashes(lines_of(loader, after)) == []
