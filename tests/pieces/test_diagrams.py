"""The book's pictures: positions, emblems and icons."""

from collections import Counter
from dataclasses import replace

import pytest

from dicepress.book.game_text import Computed, rules_of
from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.pieces.components import components_of
from dicepress.pieces.diagrams import emblem, named_icon, position
from dicepress.press.artwork import die_icon
from dicepress.press.house_style import LEAST_LABEL
from support.art import EXTREMES, clashes, lines_of, views_of, words_of
from support.pdfs import pdf_of_drawing, pixels
from support.plans import plan_of, planned
from support.projects import default_project, project_with


@pytest.fixture(scope="module")
def shown(project, loader):
    """Draws a game's first position, with some changes."""

    def drawn(game, **changes):
        entry = project.games[game]
        return position(loader, entry, {**views_of(entry, most=1)[0], **changes})()

    return drawn


def printed(loader, drawing):
    return pixels(pdf_of_drawing(drawing, loader)).tobytes()


@pytest.mark.parametrize("settings", EXTREMES)
def test_positions_are_legible_from_start_to_finish(settings, caplog):
    project = default_project(*EXTREMES[settings])
    loader = loader_for(project)
    for entry in project.games.values():
        for players in entry.engine.seats:
            views = views_of(entry, players, seed=players, most=400)
            step = max(1, len(views) // (12 if players == 2 else 3))
            for view in (*views[::step], views[-1]):
                drawing = position(loader, entry, view, players)()
                lines = lines_of(loader, drawing)
                assert drawing.width <= 77  # or two would not stand side by side
                assert clashes(lines) == [], view
                for text, size, box in lines:
                    gaps = box.left, box.bottom, drawing.width - box.right, drawing.height - box.top
                    assert size >= LEAST_LABEL, (text, view)
                    assert min(gaps) >= 0, (text, view)
                    assert "…" not in text, view
    assert caplog.records == []


def test_the_row_of_cards_shows_which_card_is_which(loader, shown):
    rows = [0, 0, 0, 1, 1, 1], [0, 1, 0, 1, 0, 1]
    assert len({printed(loader, shown("djibouti", cards=row)) for row in rows}) == 2


@pytest.mark.parametrize("rolls", [[5, 4, 2], [1, 2, 6]])
def test_a_hold_lies_between_the_holder_s_rolls_in_the_mat_s_rows(loader, shown, rolls):
    hold = {"rolls": rolls, "rollers": [1, 0, 1], "hold": True, "stake": sum(rolls)}
    lines = lines_of(loader, shown("tween", **hold))
    rows = {line.text: line.box.centre[1] for line in lines}
    marked = [
        next(x for x in lines if x.text.isdigit() and abs(x.box.centre[1] - rows[row]) < 1)
        for row in ("Blue", "Red", "Hold")
    ]
    assert [int(line.text) for line in marked] == rolls
    assert [int(x.text) for x in sorted(marked, key=lambda x: x.box.left)] == sorted(rolls)
    assert f"A hold: {min(rolls)} < {rolls[1]} < {max(rolls)}" in rows


def test_a_settled_hold_is_left_out_of_the_position_before_an_example(project, loader):
    entry = project.games["tween"]
    view = next(view for view in views_of(entry) if view["hold"] and view["phase"] == "fresh")
    after, before = (
        Counter(words_of(loader, position(loader, entry, view, before=side)()))
        for side in (False, True)
    )
    assert Counter(map(str, view["rolls"])) <= after - before
    assert list(before - after) == ["No rolls yet"]


def test_each_lane_of_the_ladder_is_named_and_the_stages_rise(loader, shown):
    boxes = {line.text: line.box for line in lines_of(loader, shown("six-out-of-six"))}
    rising = ["Player A", *"123456", "You win!"]
    assert rising == sorted(rising, key=lambda text: boxes[text].bottom)
    assert boxes["Player A"].right < boxes["Player B"].left


def test_only_standing_towers_show_a_value(loader, shown):
    words = words_of(loader, shown("towerdice", towers=[[3, 0, 6, 1], [0, 0, 5, None]]))
    assert [word for word in words if word.isdigit()] == ["3", "6", "1", "5"]


def test_a_higher_life_flies_nearer_the_sun(loader, shown):
    lines = lines_of(loader, shown("icarus", lives=[[20, 5, None], [12, 13, 9]]))
    heights = {line.text: line.box.bottom for line in lines}
    rising = ["Under 5", "5", "9", "12", "13", "20", "Over 20"]
    assert rising == sorted(rising, key=heights.get)


def test_counters_lie_in_their_spheres_or_are_counted(loader, shown):
    drawing = shown("branch-of-fate", spheres=[[4, 11], list(range(20, 33))], waiting=[])
    across = {line.text: line.box.centre[0] for line in lines_of(loader, drawing)}
    assert max(across["4"], across["11"]) < 30 < across["×13"]


def test_a_game_with_no_art_gets_an_emblem_and_no_diagram(project):
    plain = replace(project.games["tween"], id="no-art", title="Zilch")
    loader = loader_for(replace(project, games={plain.id: plain}))
    assert position(loader, plain, {"scores": [0, 0]}) is None
    assert len(set(printed(loader, emblem(loader, plain)))) > 2


def test_emblems_and_icons_all_differ_and_hold_no_type_that_could_shrink(project, loader):
    games, pieces = project.games.values(), plan_of(project).pieces
    drawings = [emblem(loader, entry) for entry in games]
    drawings += [named_icon(loader, e, name) for e in games for name in pieces[e.id].icons]
    drawings += [die_icon(loader, face) for face in (1, 2, 3, 4, 5, 6, 12, "Hit")]
    assert len({printed(loader, drawing) for drawing in drawings}) == len(drawings)
    drawings += [
        line.picture for e in games for line in components_of(loader, pieces[e.id].recipes)
    ]
    assert [word for drawing in drawings for word in words_of(loader, drawing)] == []


def test_a_misspelt_icon_gets_the_nearest_name(tmp_path):
    files = {"content/in-and-out/rules.md": 'One.\n\n{{ icon("spalt") }}'}
    plan, loader = planned(project_with(tmp_path, files), "in-and-out")
    with pytest.raises(InputError, match=r'rules\.md:3: .* Did you mean "splat"'):
        rules_of(plan, loader, plan.games[0], Computed())


def test_a_picture_drawn_before_still_names_the_files_that_it_needs(loader):
    first = die_icon(loader, 3, "red")
    with loader.files.recording() as paths:
        assert die_icon(loader, 3, "red") is first
    assert paths == {"templates/art/die.svg", "templates/art/marks.svg"}
