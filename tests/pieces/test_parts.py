import re
from collections import Counter

import pytest

from dicepress.book.reference_cards import reference_cards
from dicepress.book.rulebook import rulebook
from dicepress.errors import InputError
from dicepress.pieces.parts import components_of, make_parts
from dicepress.press.art_loader import ArtLoader
from dicepress.print_options import PrintOptions
from dicepress.shapes.plane import bounds
from support.art import EXTREMES, clashes, lines_of, words_of
from support.pdfs import page_texts
from support.projects import default_project, project_with


@pytest.fixture(scope="module")
def loader():
    return ArtLoader(default_project())


def parts_of(loader, *game_ids, **options):
    games = [loader.project.games[game] for game in game_ids or loader.project.games]
    return {part.id: part for part in make_parts(loader, games, **options)}


def aids_of(loader, *game_ids):
    return {game: reference_cards(loader, loader.project.games[game]) for game in game_ids}


def names_in(part):
    return Counter(piece.name for piece in part.pieces)


def things_in(part):
    """What the part makes, spares aside. A model's pieces share its id, up to its number."""
    ids = [piece.id for piece in part.pieces if "(spare)" not in piece.name]
    return {re.sub(r"(-(ring|model)-\d+)-.*", r"\1", piece_id) for piece_id in ids}


def test_the_kit_has_its_parts_in_order(loader):
    expected = [
        *("djibouti-cards", "in-and-out-counters", "in-and-out-circle", "icarus-die"),
        *("branch-of-fate", "branch-counters", "dice", "mats", "reference-cards", "box"),
    ]
    assert list(parts_of(loader, aids=aids_of(loader, "tween"))) == expected


@pytest.mark.parametrize("settings", EXTREMES)
def test_each_game_s_list_of_components_matches_the_pieces_printed(settings):
    loader = ArtLoader(default_project(*EXTREMES[settings]))
    for game, entry in loader.project.games.items():
        listed = Counter()
        for component in components_of(loader, entry):
            assert component.stand_in
            listed[component.part] += component.count
        parts = parts_of(loader, game)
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
    loader = ArtLoader(default_project(f"{game}.{setting}"))
    count = sum(piece.name.endswith(called) for piece in parts_of(loader, game)[part].pieces)
    games = [loader.project.games[game]]
    book = rulebook(loader, games, PrintOptions(), seed=1, odds={}, handout=True)
    assert f" {count} {listed} " in page_texts(book.pdf)[0]


def test_in_and_out_gives_both_colours_equal_sets(loader):
    counters = parts_of(loader, "in-and-out")["in-and-out-counters"]
    each = {"3": 10, "2": 10, "Splat": 2, "Double": 2}
    assert names_in(counters) == {f"{c} {k}": n for c in ("Red", "Green") for k, n in each.items()}
    for piece in counters.pieces:
        assert piece.grid
        assert len(piece.outline) >= 32
        assert bounds(piece.outline) == pytest.approx((0, 0, 25.4, 25.4))


def test_counts_follow_the_settings():
    sets = "djibouti.cards=10", "in-and-out.spaces=7", "in-and-out.values=5,1"
    more = "in-and-out.splats=0", "branch-of-fate.counters=31", "towerdice.rebuilds=3"
    only = "djibouti-cards", "in-and-out-counters", "branch-counters", "mats"
    parts = parts_of(ArtLoader(default_project(*sets, *more)), only=only, players=2)
    assert len(parts["djibouti-cards"].pieces) == 10
    each = {"5": 4, "1": 4, "Double": 2}
    assert names_in(parts["in-and-out-counters"]) == {
        f"{colour} {label}": n for colour in ("Red", "Green") for label, n in each.items()
    }
    assert list(names_in(parts["branch-counters"])) == [f"Counter {n}" for n in range(1, 32)]
    assert names_in(parts["mats"])["Towerdice rebuild token"] == 6


def test_there_are_value_tokens_for_eight_towers_all_alike(loader):
    names = names_in(parts_of(loader, "towerdice")["mats"])
    assert [names[f"Towerdice value {value}"] for value in range(1, 7)] == [8] * 6
    assert "Towerdice rebuild token" not in names


def test_the_icarus_die_has_a_spare_and_follows_its_faces():
    loader = ArtLoader(default_project("icarus.faces=win,win,win,win,win,lose,dump,steal"))
    die, spare = parts_of(loader, "icarus", only=["icarus-die"])["icarus-die"].pieces
    assert (die.id, spare.id, spare.name) == ("icarus-die-1", "icarus-die-2", "Icarus die (spare)")
    labels = Counter(face.label for face in die.faces)
    assert labels == {"Win": 5, "Lose": 1, "Dump": 1, "Steal": 1}


def test_games_share_one_die_of_each_colour(loader):
    dice = parts_of(loader, only=["dice"])["dice"]
    colours = "White", "Yellow", "Blue", "Green", "Red", "Black", "Pink"
    assert names_in(dice) == {f"{colour} die": 1 for colour in colours}
    assert "branch-of-fate" not in dice.games
    assert names_in(parts_of(loader, "tween")["dice"]) == {"White die": 1}


def test_there_are_enough_dice_of_a_colour_for_any_one_game(tmp_path):
    entry = (
        '[[pieces]]\nkind = "cube"\npart = "dice"\nname = "Red die"\ncolour = "red"\ncount = 2\n'
    )
    loader = ArtLoader(project_with(tmp_path, {"content/tween/pieces.toml": entry * 2}))
    dice = parts_of(loader, "numero", "tween", only=["dice"])["dice"]
    assert names_in(dice)["Red die"] == 4


def test_markers_are_headed_by_their_game_only_where_games_share_a_part(loader):
    shared = parts_of(loader, "tween", "numero")["mats"].pieces
    assert {(p.heading, p.name.split()[0]) for p in shared if p.grid} == {
        ("Tween",) * 2,
        ("Numero",) * 2,
    }
    assert not any(piece.heading for piece in parts_of(loader, "tween")["mats"].pieces)


def test_one_page_of_instructions_serves_every_colour_of_die(loader):
    parts = parts_of(loader, only=["dice", "djibouti-cards"])
    alone = parts_of(loader, "tween")["dice"]
    assert len(parts["dice"].instructions(PrintOptions())) == len(
        alone.instructions(PrintOptions())
    )
    assert alone.instructions(PrintOptions())
    assert parts["djibouti-cards"].instructions(PrintOptions()) == []


@pytest.mark.parametrize(("players", "seated"), [(None, 6), (4, 4), (1, 2)])
def test_mats_are_for_the_nearest_number_of_players_that_a_game_takes(loader, players, seated):
    mats = parts_of(loader, players=players, only=["mats"])["mats"]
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
def test_impossible_requests_are_refused(loader, games, options, message):
    with pytest.raises(InputError, match=message):
        parts_of(loader, *games, **options)


def test_sets_are_numbered_on_every_side_and_ids_stay_unique(loader):
    aids = aids_of(loader, "icarus")
    one = parts_of(loader, players=2, aids=aids)
    two = parts_of(loader, players=2, aids=aids, sets=2)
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


def test_copies_share_their_drawing_so_that_it_is_stored_once(loader):
    cards = parts_of(loader, "djibouti")["djibouti-cards"].pieces
    assert len({card.front for card in cards}) == len({card.back for card in cards}) == 1
    assert "RED" in words_of(loader, cards[0].front)
    assert "GREEN" in words_of(loader, cards[0].back)


def test_only_draws_nothing_else_and_keeps_the_ids(tmp_path, loader):
    broken = ArtLoader(project_with(tmp_path, {"templates/art/tween/track.svg": "{{ nonsense }}"}))
    parts = parts_of(broken, only=["dice"])
    assert list(parts) == ["dice"]
    assert [p.id for p in parts["dice"].pieces] == [p.id for p in parts_of(loader)["dice"].pieces]
    with pytest.raises(InputError, match=r"track\.svg:1"):
        parts_of(broken, only=["mats"])


@pytest.mark.parametrize(("cards", "aided", "depth"), [(6, 0, 12), (12, 0, 12.6), (12, 8, 15.8)])
def test_the_box_is_sized_to_the_cards_that_it_holds(cards, aided, depth):
    loader = ArtLoader(default_project(f"djibouti.cards={cards}"))
    aids = aids_of(loader, *list(loader.project.games)[:aided])
    (box,) = parts_of(loader, aids=aids, only=["box"])["box"].pieces
    size = bounds(box.outline)
    expected = 2 * 65.5 + 2 * depth + 8, 90.9 + 2 * depth + 30
    assert (size.width, size.height) == pytest.approx(expected, abs=0.01)


def test_one_game_gets_only_its_own_parts_and_no_box_for_a_single_card(loader):
    parts = parts_of(loader, "tween", aids=aids_of(loader, "tween"))
    assert list(parts) == ["dice", "mats", "reference-cards"]
    assert {part.games for part in parts.values()} == {("tween",)}
