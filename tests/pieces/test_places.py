"""Nothing has to be remembered: whatever a game's state carries has a place on the table."""

import random
from collections import Counter
from typing import NamedTuple

import pytest

from dicepress.games.tween import Tween, is_hold
from dicepress.pieces.diagrams import position
from dicepress.pieces.flat import FLAT_KINDS, flat_piece
from support.art import EXTREMES, lines_of, paths_of, views_of, words_of
from support.games import ENGINES, single_changes
from support.plans import planned
from support.projects import default_project


class Place(NamedTuple):
    """Pieces, as the book lists them, and words that the game's mat prints by their spaces."""

    pieces: str
    words: tuple[str, ...] = ()
    only_if: str = ""  # a setting that must be a number above 0


class Follows(NamedTuple):
    """Needs no place: as a turn begins, these fields give its value. With none, it never varies."""

    fields: tuple[str, ...] = ()


TURN = None  # whose turn it is: that player has the die
PLACES = {
    "djibouti": {
        "cards": Place("two-sided card"),
        "seat": TURN,
        "roll": Follows(),
        "turned": Follows(),
    },
    "in-and-out": {
        "circle": Place("numbered counter", ("OUT",)),
        "hands.splats": Place("Splat", ("Spent",), "splats"),
        "hands.doubles": Place("Double", ("Spent",), "doubles"),
        "hands.due": Place("Next marker", ("Next",)),
        "seat": TURN,
        "phase": Follows(("hands", "seat")),
        "playing": Follows(),
        "outside": Follows(),
    },
    "six-out-of-six": {"stages": Place("marker", ("1", "6")), "seat": TURN, "rolled": Follows()},
    "tween": {
        "scores": Place("score marker", ("Start", "Finish")),
        "seat": TURN,
        "phase": Follows(("rolls",)),
        "rolls": Place("roll marker", ("Red", "Blue", "Hold", "Escape")),
    },
    "towerdice": {
        "towers": Place("value token", ("North", "East", "West", "South")),
        "seat": TURN,
        "phase": Follows(),
        "target": Follows(),
        "rebuilt": Place("rebuild token", ("Keep your rebuild token",), "rebuilds"),
        "again": Follows(),
    },
    "numero": {
        "cleared": Place("player marker", ("Your die",)),
        "owner": TURN,
        "points": Place("points marker", ("Points",)),
        "run": Place("run marker", ("The run",)),
        "repeat": Follows(),
    },
    "icarus": {
        "lives": Place("marker", ("Alpha", "Beta", "Gamma")),
        "seat": TURN,
        "may_shift": Follows(("lives", "seat")),
        "roll": Follows(),
    },
}
GAMES = [game for game, engine in ENGINES.items() if not engine.randomiser]


def fields_of(state):
    """Each field's name. One that holds a record for each player gives that record's fields."""
    for name, value in state._asdict().items():
        inner = getattr(value[0], "_fields", ()) if isinstance(value, tuple) and value else ()
        yield from [f"{name}.{field}" for field in inner] or [name]


def steps_of(game, seed, most=300):
    """One game of random moves: each state, the action taken in it, and the step."""
    luck, state = random.Random(seed), game.start()
    for _ in range(most):
        dice = game.dice(state)
        action = tuple(map(luck.choice, dice)) if dice else luck.choice(game.moves(state))
        step = game.step(state, action)
        if game.result(step.state):
            return
        yield state, action, step
        state = step.state


def table_of(game, *sets):
    """The loader, the game's largest flat piece, and how many of each piece the book lists."""
    plan, loader = planned(default_project(*sets), game, players=2)
    recipes, listed = plan.pieces[game].recipes, Counter()
    for recipe in recipes:
        listed[recipe.listing.singular] += recipe.count
    fronts = (flat_piece(loader, each).front for each in recipes if each.kind in FLAT_KINDS)
    return loader, max(fronts, key=lambda art: art.width), listed


@pytest.mark.parametrize("game", GAMES)
def test_every_field_of_the_state_is_accounted_for(game):
    assert list(fields_of(ENGINES[game]().start())) == list(PLACES[game])


@pytest.mark.parametrize("settings", EXTREMES)
@pytest.mark.parametrize("game", GAMES)
def test_each_place_is_printed_with_its_pieces(game, settings):
    loader, mat, listed = table_of(game, *EXTREMES[settings])
    chosen = default_project(*EXTREMES[settings]).games[game].game().settings
    for field, place in PLACES[game].items():
        if isinstance(place, Place):
            needed = not place.only_if or chosen[place.only_if] not in (0, "unlimited")
            assert bool(listed[place.pieces]) == needed, field
            for word in place.words:
                assert any(x.startswith(word) for x in words_of(loader, mat)) == needed, field


@pytest.mark.parametrize("game", GAMES)
def test_a_field_with_no_place_carries_nothing_from_turn_to_turn(game):
    placeless = {name: each for name, each in PLACES[game].items() if isinstance(each, Follows)}
    for settings in single_changes(ENGINES[game]):
        played, seen = ENGINES[game](settings), {}
        steps = [step for seed in range(5) for *_, step in steps_of(played, seed)]
        for state in (played.tidied(step.state) for step in steps if step.ends_turn):
            for name, follows in placeless.items():
                given = name, *(getattr(state, field) for field in follows.fields)
                value = getattr(state, name)
                assert seen.setdefault(given, value) == value, (name, settings)


@pytest.mark.parametrize("change", ["holds=running", "holds=bouts", "blow_beats=hold"])
def test_tween_can_be_played_from_its_rows_by_moving_one_marker_a_roll(change):
    """The rows are kept as the chapter says, and must give every number that the engine uses."""
    loader, mat, listed = table_of("tween", f"tween.{change}")
    printed = {"Red", "Blue", "Hold", "Escape"} & set(words_of(loader, mat))
    game, used = Tween(dict([change.split("=")])), set()
    for seed in range(20):
        rows = {}
        for state, action, step in steps_of(game, seed):
            mine, theirs = ("Blue", "Red") if state.seat else ("Red", "Blue")
            rule, view = step.events[0].rule, game.view(step.state)
            if "Hold" not in rows:
                held = len(rows) == 2 and is_hold(rows[mine], rows[theirs], action[0])
                assert held == (rule == "tween.hold")
                if game.bouts and len(rows) == 2 and not held:
                    rows = {}
                else:
                    rows["Hold" if held else mine] = action[0]
                if held:
                    assert view["stake"] == sum(rows.values())
                    assert view["escape_target"] == max(rows[mine], rows["Hold"])
            elif rule == "tween.pinned":
                if "Escape" in printed:
                    rows["Escape"] = action[0]
                assert view["blow_target"] == rows.get("Escape", max(rows[theirs], rows["Hold"]))
            elif rule != "tween.gamble":
                rows = {}
            used |= set(rows)
    assert used == printed
    assert listed["roll marker"] == len(printed)


@pytest.mark.parametrize("values", [(3, 2), (1, 9)])
def test_each_player_has_a_space_beside_each_number_that_may_be_due(values):
    loader, mat, listed = table_of("in-and-out", "in-and-out.values={},{}".format(*values))
    lines = lines_of(loader, mat)
    spaces = [box for _, box in paths_of(mat) if 12 < box.width < 13 and 12 < box.height < 13]
    for turn in (1, -1):  # the far end is upside down
        end = [x for x in lines if turn * x.box.centre[1] < turn * mat.height / 2]
        row = sorted(end, key=lambda line: turn * line.box.left)
        row = [line for line in row if line.text == "Next" or line.text.isdigit()]
        assert [line.text for line in row] == ["Next", str(values[0]), "Next", str(values[1])]
        for label in row[::2]:
            assert any(abs(complex(*b.centre) - complex(*label.box.centre)) < 1 for b in spaces)
    assert listed["Next marker"] == 2


@pytest.mark.parametrize("due", [[3, 2], [2, 2], [2, 3]])
def test_a_position_s_next_markers_lie_by_the_numbers_due(project, loader, due):
    entry = project.games["in-and-out"]
    shown = position(loader, entry, {**views_of(entry, most=1)[0], "due": due})()
    gold = loader.swatch("gold").fill
    markers = [box for path, box in paths_of(shown) if path.fill == gold and box.width < 4]
    numbers = [line for line in lines_of(loader, shown) if line.text in ("2", "3")]
    nearest = [
        min(numbers, key=lambda line: abs(complex(*line.box.centre) - complex(*box.centre)))
        for box in sorted(markers)
    ]
    assert [int(line.text) for line in nearest] == due
