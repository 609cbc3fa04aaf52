from fractions import Fraction
from random import Random

import pytest

from dicepress import InputError
from dicepress.play.branches import Unsolvable
from dicepress.play.solver import solve
from dicepress.project.registry import built_in
from support.toys import ENDINGS, Maze, enumerated, pig

GAMES = built_in()


def assert_agrees_with_enumeration(game):
    solution, expected = solve(game), enumerated(game)
    first_lengths = expected.pop("lengths")
    for figure, value in expected.items():
        assert getattr(solution, figure) == pytest.approx(value, abs=1e-9), figure
    assert [*solution.lengths, *[0] * 8][:8] == pytest.approx(first_lengths, abs=1e-8)
    assert sum(solution.lengths) == pytest.approx(1, abs=1e-8)
    mean = sum(turns * chance for turns, chance in enumerate(solution.lengths, 1))
    assert mean == pytest.approx(solution.turns, abs=1e-5)


def random_maze(seed):
    """Has loops within turns and across them, draws and ties; every roll may end it."""
    random = Random(seed)
    players = 1 if seed % 4 == 0 else 2
    endings = [name for name, end in ENDINGS.items() if (end.winner or 0) < players]
    rolls, choices = [f"r{n}" for n in range(6)], [f"c{n}" for n in range(5)]

    def doors(rooms):
        return [
            room + random.choice(["", "."]) for room in random.sample(rooms, random.randint(1, 3))
        ]

    rooms = {name: (random.randrange(players), "choose", doors(rolls)) for name in choices}
    for name in rolls:
        ways = [*doors(choices + rolls), random.choice(endings)]
        rooms[name] = (random.randrange(players), "roll", ways)
    return Maze(rooms, players)


@pytest.mark.parametrize("seed", range(60))
def test_any_small_game_agrees_with_plain_enumeration(seed):
    assert_agrees_with_enumeration(random_maze(seed))


@pytest.mark.parametrize(
    "game",
    [
        pig(9),
        pig(12, players=1),
        GAMES["djibouti"]({"cards": 6}),
        GAMES["numero"]({"points_per_die": 2, "after_failed_steal": "same-run"}),
    ],
    ids=lambda game: f"{game.id}-{game.players}",
)
def test_keys_seen_from_the_movers_seat_change_no_figure(game):
    assert_agrees_with_enumeration(game)


def test_pig_to_twenty():
    assert solve(pig(20)).win[0] == pytest.approx(0.61555855, abs=1e-7)


def test_the_largest_numero_is_solved():
    solution = solve(GAMES["numero"]({"points_per_die": 12, "after_failed_steal": "same-run"}))
    assert sum(solution.win) == pytest.approx(1)
    assert solution.skill == pytest.approx(0.5)  # it has no choices


@pytest.mark.parametrize("idle", ["wait", "wait."], ids=["within a turn", "a turn at a time"])
@pytest.mark.parametrize(
    "faces", [["first wins", "first wins", "second wins"], ["first wins", *["second wins"] * 2]]
)
def test_nobody_stalls(idle, faces):
    solution = solve(Maze({"wait": (0, "choose", [idle, "die"]), "die": (0, "roll", faces)}))
    assert solution.win[0] == pytest.approx(faces.count("first wins") / 3)
    assert solution.turns == pytest.approx(1)


def test_an_idle_move_does_not_keep_a_hope_that_later_turns_dash():
    rooms = {
        "wait": (0, "choose", ["wait.", "die"]),
        "die": (0, "roll", ["first wins", "first wins", "slide."]),
        "slide": (1, "roll", ["slope."]),
        "slope": (0, "roll", ["second wins"]),
    }
    assert solve(Maze(rooms)).win == pytest.approx((2 / 3, 1 / 3))


@pytest.mark.parametrize("doors", [["slow.", "first wins"], ["first wins", "slow."]])
def test_of_equally_good_moves_the_quicker_is_played_in_any_order(doors):
    solution = solve(Maze({"fork": (0, "choose", doors), "slow": (1, "roll", ["first wins"])}))
    assert solution.lengths == (1,)


def test_a_game_with_a_trap_that_never_ends_is_not_solved():
    rooms = {"die": (0, "roll", ["first wins", "trap."]), "trap": (1, "roll", ["trap."])}
    with pytest.raises(Unsolvable, match="never lead to an end"):
        solve(Maze(rooms))


def test_a_game_in_which_both_would_pass_for_ever_is_not_solved():
    rooms = {
        "first": (0, "choose", ["second.", "second wins"]),
        "second": (1, "choose", ["first.", "first wins"]),
    }
    with pytest.raises(Unsolvable, match="might never end"):
        solve(Maze(rooms))


def test_the_limit_of_states_is_exact():
    states = solve(pig(6)).states
    assert solve(pig(6), limit=states).states == states
    with pytest.raises(Unsolvable, match=f"more than {states - 1} states"):
        solve(pig(6), limit=states - 1)


def test_a_few_states_with_very_many_rolls_pass_the_limit_too():
    class Handful(Maze):
        def dice(self, state):
            return super().dice(state) * 8

    with pytest.raises(Unsolvable, match="more than 120 branches"):
        solve(Handful({"die": (0, "roll", ["first wins", "draw"])}), limit=10)


class Advised(Maze):
    def advice(self, chance):
        return {room: [chance(room, 0), chance(room, 1)] for room in self.asked}


def test_advice_gets_each_seats_chance_in_any_position():
    game = Advised(
        {
            "fork": (0, "choose", ["risk.", "draw"]),
            "risk": (1, "roll", ["first wins", "draw", "second wins", "second wins"]),
            "attic": (0, "roll", ["risk", "second wins"]),
        }
    )
    game.asked = ["fork", "risk", "second wins"]
    assert solve(game).advice == {"fork": [0, 0], "risk": [0.25, 0.5], "second wins": [0, 1]}
    game.asked = ["attic"]
    solution = solve(game)  # play never gets there
    assert (solution.advice, solution.states) == ({"attic": [0.125, 0.75]}, 2)


def test_faults_are_found_in_positions_that_play_seldom_reaches():
    class Loaded(Maze):
        def chances(self, state):
            return [(("draw",), Fraction(5, 6))] if state == "far" else super().chances(state)

    rooms = {"fork": (0, "choose", ["first wins", "far"])}
    with pytest.raises(InputError, match="sum to 5/6, not to 1"):
        solve(Loaded(rooms | {"far": (1, "roll", ["draw"])}))
    with pytest.raises(InputError, match="no legal move"):
        solve(Maze(rooms | {"far": (1, "choose", [])}))
