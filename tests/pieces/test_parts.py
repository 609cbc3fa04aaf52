import re
from collections import Counter
from dataclasses import replace

import pytest

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.kit.sheets import printed_part
from dicepress.pieces.components import components_of
from dicepress.pieces.solids import model_of
from dicepress.shapes.plane import bounds
from support.art import EXTREMES, clashes, lines_of, words_of
from support.books import book_of
from support.pdfs import page_texts
from support.plans import drawn_parts, plan_of, planned
from support.projects import default_project, project_with


@pytest.fixture(scope="module")
def parts_of(project, loader):
    """Draws parts at the default settings."""
    return lambda *games, **asked: drawn_parts(plan_of(project, *games, **asked), loader)


def names_in(part):
    return Counter(piece.name for piece in part.pieces)


def things_in(part):
    """What the part makes, spares aside. A model's pieces share its id, up to its number."""
    ids = [piece.id for piece in part.pieces if "(spare)" not in piece.name]
    return {re.sub(r"(-(ring|model|tower)-\d+)-.*", r"\1", piece_id) for piece_id in ids}


def test_the_kit_has_its_parts_in_order(parts_of):
    expected = [
        *("djibouti-cards", "in-and-out-counters", "in-and-out-circle", "icarus-die"),
        *("branch-tower", "branch-of-fate", "branch-counters"),
        *("dice", "mats", "reference-cards", "box"),
    ]
    assert list(parts_of()) == expected


def test_a_model_is_made_once_and_its_art_is_recorded_for_everyone_who_asks(project):
    loader, recipes = loader_for(project), plan_of(project, "icarus").pieces["icarus"].recipes
    models = [model_of(loader, recipe) for recipe in recipes[:2]]
    with loader.files.recording() as read:
        assert all(model_of(loader, r) is m for r, m in zip(recipes, models, strict=False))
    assert {"templates/art/icarus/face.svg", "templates/art/models/pips.svg"} <= read


def test_a_model_s_lazy_pictures_read_no_file(project):
    loader, plan = loader_for(project), plan_of(project)
    recipes = {recipe.kind: recipe for part in plan.parts.values() for recipe in part.recipes}
    for kind in ("box", "cube", "octahedron", "ring", "tube", "tower"):
        model = model_of(loader, recipes[kind])
        with loader.files.recording() as read:
            assert model.picture and model.labelled
            assert all(sketch(89, 60) for sketch in model.steps.values())
        assert not read, kind


@pytest.mark.parametrize("settings", EXTREMES)
def test_each_game_s_list_of_components_matches_the_pieces_printed(settings):
    project = default_project(*EXTREMES[settings])
    loader = loader_for(project)
    for game in project.games:
        plan, listed = plan_of(project, game), Counter()
        recipes = plan.pieces[game].recipes
        assert all(recipe.listing.stand_in for recipe in recipes)
        for part in {recipe.part for recipe in recipes}:
            lines = components_of(loader, [recipe for recipe in recipes if recipe.part == part])
            listed[part] = sum(line.count for line in lines)
        parts = drawn_parts(plan, loader)
        del parts["reference-cards"]
        parts.pop("box", None)
        printed = {part.id: len(things_in(part)) for part in parts.values()}
        assert printed == dict(listed), game


@pytest.mark.parametrize(
    ("game", "setting", "part", "called", "listed"),
    [
        ("djibouti", "cards=10", "djibouti-cards", "card", "two-sided cards"),
        ("in-and-out", "doubles=3", "in-and-out-counters", "Double", "Doubles"),
        ("towerdice", "rebuilds=2", "mats", "rebuild token", "rebuild tokens"),
    ],
)
def test_the_rulebook_asks_for_as_many_as_are_printed(game, setting, part, called, listed):
    plan, loader = planned(default_project(f"{game}.{setting}"), game, only=[part])
    count = sum(piece.name.endswith(called) for piece in drawn_parts(plan, loader)[part].pieces)
    book = book_of(plan.project, game, handout=True, measured=False, loader=loader)
    assert f" {count} {listed} " in page_texts(book.pdf)[0]


def test_in_and_out_gives_both_colours_equal_sets(parts_of):
    counters = parts_of("in-and-out")["in-and-out-counters"]
    each = {"3": 10, "2": 10, "Splat": 2, "Double": 2}
    both = {f"{colour} {label}": n for colour in ("Red", "Green") for label, n in each.items()}
    assert names_in(counters) == both
    assert names_in(parts_of("in-and-out")["in-and-out-circle"])["Next marker"] == 2
    for piece in counters.pieces:
        assert piece.grid
        assert len(piece.outline) == 4
        assert bounds(piece.outline) == pytest.approx((0, 0, 17.9, 17.9))


def test_counts_follow_the_settings():
    sets = "djibouti.cards=10", "in-and-out.spaces=7", "in-and-out.values=5,1"
    more = "in-and-out.splats=0", "branch-of-fate.counters=31", "towerdice.rebuilds=3"
    only = "djibouti-cards", "in-and-out-counters", "branch-counters", "mats"
    parts = drawn_parts(plan_of(default_project(*sets, *more), only=only, players=2))
    assert len(parts["djibouti-cards"].pieces) == 10
    each = {"5": 4, "1": 4, "Double": 2}
    assert names_in(parts["in-and-out-counters"]) == {
        f"{colour} {label}": n for colour in ("Red", "Green") for label, n in each.items()
    }
    assert list(names_in(parts["branch-counters"])) == [f"Counter {n}" for n in range(1, 32)]
    assert names_in(parts["mats"])["Towerdice rebuild token"] == 6


def test_there_are_value_tokens_for_eight_towers_all_alike(parts_of):
    names = names_in(parts_of("towerdice")["mats"])
    assert [names[f"Towerdice value {value}"] for value in range(1, 7)] == [8] * 6
    assert "Towerdice rebuild token" not in names


def test_the_icarus_die_has_a_spare_and_follows_its_faces():
    project = default_project("icarus.faces=win,win,win,win,win,lose,dump,steal")
    die, spare = drawn_parts(plan_of(project, "icarus", only=["icarus-die"]))["icarus-die"].pieces
    assert (die.id, spare.id, spare.name) == ("icarus-die-1", "icarus-die-2", "Icarus die (spare)")
    labels = Counter(face.label for face in die.faces)
    assert labels == {"Win": 5, "Lose": 1, "Dump": 1, "Steal": 1}


def test_games_share_one_die_of_each_colour(parts_of, project):
    dice = parts_of(only=["dice"])["dice"]
    colours = "White", "Yellow", "Blue", "Green", "Red", "Black", "Pink"
    assert names_in(dice) == {f"{colour} die": 1 for colour in colours}
    assert "branch-of-fate" not in plan_of(project).parts["dice"].games
    assert names_in(parts_of("tween")["dice"]) == {"White die": 1}


def test_there_are_enough_dice_of_a_colour_for_any_one_game(tmp_path):
    entry = (
        '[[pieces]]\nkind = "cube"\npart = "dice"\nname = "Red die"\ncolour = "red"\ncount = 2\n'
    )
    project = project_with(tmp_path, {"content/tween/pieces.toml": entry * 2})
    dice = drawn_parts(plan_of(project, "numero", "tween", only=["dice"]))["dice"]
    assert names_in(dice)["Red die"] == 4


def test_markers_are_headed_by_their_game_only_where_games_share_a_part(parts_of):
    shared = parts_of("tween", "numero")["mats"].pieces
    assert {(p.heading, p.name.split()[0]) for p in shared if p.grid} == {
        ("Tween",) * 2,
        ("Numero",) * 2,
    }
    assert not any(piece.heading for piece in parts_of("tween")["mats"].pieces)


def test_one_page_of_instructions_serves_every_colour_of_die(project, loader):
    whole, alone = plan_of(project), plan_of(project, "tween")
    steps = printed_part(alone, loader, "dice").steps
    assert len(printed_part(whole, loader, "dice").steps) == len(steps) > 0
    assert printed_part(whole, loader, "djibouti-cards").steps == []


@pytest.mark.parametrize(("players", "seated"), [(None, 6), (4, 4), (1, 2)])
def test_mats_are_for_the_nearest_number_of_players_that_a_game_takes(parts_of, players, seated):
    mats = parts_of(players=players, only=["mats"])["mats"]
    names = [piece.name for piece in mats.pieces]
    assert sum(name.startswith("Icarus tracks") for name in names) == seated
    assert sum(name.startswith("Icarus marker") for name in names) == 3 * seated
    assert sum(name.startswith("Six out of Six marker") for name in names) == (players or 6)
    assert sum(name.startswith("Tween marker") for name in names) == 2


@pytest.mark.parametrize(
    ("games", "options", "message"),
    [
        ((), {"players": 7}, "--players: no chosen game takes 7 players. Choose from: 1, 2, 3"),
        (("tween",), {"players": 4}, "--players: Tween does not take 4 players"),
        ((), {"sets": 0}, "--sets: 0 sets cannot be printed"),
        ((), {"sets": 10**6}, "Choose 1 to 50"),
    ],
)
def test_impossible_requests_are_refused(parts_of, games, options, message):
    with pytest.raises(InputError, match=message):
        parts_of(*games, **options)


def test_sets_are_numbered_on_every_side_and_ids_stay_unique(parts_of, loader):
    one = parts_of(players=2)
    two = parts_of(players=2, sets=2)
    pieces = [piece for part in two.values() for piece in part.pieces]
    assert len(pieces) == 2 * sum(len(part.pieces) for part in one.values())
    assert len({piece.id for piece in pieces}) == len(pieces)
    sides = {side: p for p in pieces for side in (p.front, p.back) if side}
    for side, piece in sides.items():
        lines = lines_of(loader, side)
        mark = f"set {piece.id.split('-')[1]}"
        assert piece.name.endswith(mark)
        assert mark in [line.text for line in lines]
        assert not [pair for pair in clashes(lines) if mark in pair], piece.id


def test_copies_share_their_drawing_so_that_it_is_stored_once(parts_of, loader):
    cards = parts_of("djibouti")["djibouti-cards"].pieces
    assert len({card.front for card in cards}) == len({card.back for card in cards}) == 1
    assert "RED" in words_of(loader, cards[0].front)
    assert "GREEN" in words_of(loader, cards[0].back)


def test_only_draws_nothing_else_and_keeps_the_ids(parts_of, tmp_path):
    broken = project_with(tmp_path, {"templates/art/tween/track.svg": "{{ nonsense }}"})
    parts = drawn_parts(plan_of(broken, only=["dice"]))
    assert list(parts) == ["dice"]
    assert [p.id for p in parts["dice"].pieces] == [p.id for p in parts_of()["dice"].pieces]
    with pytest.raises(InputError, match=r"track\.svg:1"):
        drawn_parts(plan_of(broken, only=["mats"]))


@pytest.mark.parametrize(("cards", "aided", "depth"), [(6, 0, 12), (12, 0, 12.6), (12, 8, 15.8)])
def test_the_box_is_sized_to_the_cards_that_it_holds(cards, aided, depth):
    plan = plan_of(default_project(f"djibouti.cards={cards}"), only=["box"])
    (box,) = drawn_parts(replace(plan, summarised=plan.summarised[:aided]))["box"].pieces
    size = bounds(box.outline)
    expected = 2 * 65.5 + 2 * depth + 8, 90.9 + 2 * depth + 30
    assert (size.width, size.height) == pytest.approx(expected, abs=0.01)


def test_one_game_gets_only_its_own_parts_and_no_box_for_a_single_card(parts_of, project):
    parts = parts_of("tween")
    assert list(parts) == ["dice", "mats", "reference-cards"]
    assert {part.games for part in plan_of(project, "tween").parts.values()} == {("tween",)}


def test_an_empty_summary_gives_no_part_without_pieces(tmp_path):
    project = project_with(tmp_path, {"content/tween/summary.md": ""})
    assert list(drawn_parts(plan_of(project, "tween"))) == ["dice", "mats"]
