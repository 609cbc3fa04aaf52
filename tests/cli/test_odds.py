import json
import re

import pytest
from click.testing import CliRunner

from dicepress.cli.main import dicepress
from dicepress.odds import figures
from support.projects import default_sets, write_files

PINNED = [word for each in default_sets() for word in ("--set", each)]


def run(*words):
    return CliRunner().invoke(dicepress, ["odds", *PINNED, *words])


def printed(*words):
    result = run(*words)
    assert result.exit_code == 0, result.output
    return result.stdout


def row(table, label):
    return re.split(r"\s{2,}", re.search(rf"(?m)^{label}.*", table)[0])[1:]


def test_json_of_an_exact_game_and_its_variants():
    odds = json.loads(printed("djibouti", "--json", "--vs", "djibouti.cards=8"))
    expected = {
        "game": "djibouti",
        "players": 2,
        "method": "exact",
        "play": "best",
        "settings": {"cards": 6},
        "win": [0.545454545, 0.454545455],
        "draw": 0.0,
        "turns": 6.0,
        "median": 4,
        "p90": 13,
    }
    assert {key: odds[key] for key in expected} == expected
    assert odds["lengths"][:2] == [0.166666667, 0.138888889]
    assert not {"games", "margin", "distribution"} & set(odds)
    (variant,) = odds["variants"]
    assert (variant["settings"], variant["win"][0]) == ({"cards": 8}, 0.568747364)
    assert set(variant) == set(odds)


def test_more_players_are_simulated_and_marked_so():
    odds = json.loads(printed("six-out-of-six", "--players", "3", "--games", "250", "--json"))
    assert (odds["method"], odds["play"], odds["games"]) == ("simulated", "sensible", 250)
    assert len(odds["win"]) == 3 and sum(odds["win"]) == pytest.approx(1)
    assert 0.055 < odds["margin"] < 0.065
    table = printed("six-out-of-six", "--players", "3", "--games", "250")
    assert row(table, "Method") == ["simulated"]
    assert row(table, "Margin") == [f"±{odds['margin']:.1%}"]
    assert "Simulated with the game's sensible player, because" in table


def test_variants_stand_side_by_side():
    table = printed("djibouti", "--vs", "djibouti.cards=8", "--vs", "cards=10")
    assert re.search(r"as set +cards=8 +cards=10", table)
    assert row(table, "Seat 1 wins")[:2] == ["54.55%", "56.87%"]
    assert row(table, "First-seat advantage")[:2] == ["+4.55%", "+6.87%"]
    assert [row(table, f"Turns, {what}")[0] for what in ("mean", "median", "90th")] == [
        *("6.0", "4", "13")
    ]
    assert len(row(table, "Skill")) == 3
    assert "imulated" not in table


@pytest.mark.parametrize(
    "typed",
    [
        "in-and-out.values=4,1 in-and-out.spaces=7",
        " values = 4, 1   spaces = 7 ",
        "values=4,1,spaces=7",
        "spaces=7; values=[4, 1]",
    ],
)
def test_a_variant_may_hold_several_changes_on_top_of_set(typed):
    words = ("in-and-out", "--set", "in-and-out.splats=0", "--games", "2", "--json")
    settings = json.loads(printed(*words, "--vs", typed))["variants"][0]["settings"]
    assert (settings["values"], settings["spaces"], settings["splats"]) == ([4, 1], 7, 0)


def test_alone_there_is_no_advantage_or_skill():
    table = printed("six-out-of-six", "--players", "1")
    assert row(table, "Turns, mean") == ["12.5"]
    assert "advantage" not in table.lower() and "Skill" not in table


def test_a_randomiser_gives_its_distribution():
    words = ("branch-of-fate", "--set", "branch-of-fate.counters=2", "--vs", "exits=4 counters=1")
    odds = json.loads(printed(*words, "--json"))
    assert odds["distribution"] == [0.25, 0.5, 0.25]
    assert odds["variants"][0]["distribution"] == [0.75, 0.25]
    assert "win" not in odds
    assert (odds["play"], odds["variants"][0]["play"]) == ("random", "random")
    assert row(printed(*words), "Count of 2") == ["25.00%", "0.00%"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["twean"], 'Did you mean "tween"?'),
        (["tween", "--players", "3"], "--players: Tween is for 2"),
        (["tween", "--vs", "finish=45", "--vs", "finnish=45"], "--vs: there is no tween setting"),
        (["tween", "--vs", "tween.finish=5"], "10 to 100"),
        (["tween", "--vs", "numero.points_per_die=3"], "is not this game"),
        (["tween", "--vs", ""], "GAME.KEY=VALUE"),
        (["icarus", "--games", "0"], "--games"),
    ],
)
def test_bad_input_is_refused_before_any_work(words, message):
    result = run(*words)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert "solving" not in result.stderr


def test_ctrl_c_shows_what_is_finished_and_keeps_it(monkeypatch):
    solve = figures.exact_record

    def interrupted(game):
        if game.settings["points_per_die"] == 5:
            raise KeyboardInterrupt
        return solve(game)

    words = ("numero", "--vs", "points_per_die=3", "--vs", "points_per_die=5")
    with monkeypatch.context() as patch:
        patch.setattr(figures, "exact_record", interrupted)
        stopped = run(*words)
    assert stopped.exit_code == 130
    assert "Finished work is kept" in stopped.stderr
    again = run(*words)
    assert again.stderr.count("solving") == 1
    assert row(again.stdout, "Seat 1")[:2] == row(stopped.stdout, "Seat 1")


def test_with_draws_pure_luck_is_not_said_to_score_a_half():
    assert "Skill of 50% is pure luck." in printed("djibouti")
    assert "pure luck scores under 50%." in printed("in-and-out", "--games", "100")


def test_a_game_with_no_choices_is_exact_for_three_and_keeps_a_samples_keys():
    odds = json.loads(printed("six-out-of-six", "--players", "3", "--json"))
    sampled = json.loads(printed("six-out-of-six", "--players", "3", "--games", "5", "--json"))
    assert set(sampled) <= set(odds)
    kept = {"method": "exact", "margin": 0, "games": 0, "unfinished": 0, "reason": ""}
    assert {key: odds[key] for key in kept} == kept
    assert row(printed("six-out-of-six", "--players", "3"), "The start favours") == ["seat 1"]
    assert row(printed("six-out-of-six", "--games", "5"), "Method") == ["exact"]


@pytest.fixture
def folk(tmp_path):
    """Runs `odds` on a folk game, with some members added to it."""

    def run_with(engine, members, *words):
        source = f"from support.folk_games import *\nclass Mine({engine}):\n    id = 'mine'\n"
        files = {"game.toml": 'title = "Mine"', "rules.md": "# Mine", "examples.toml": ""}
        write_files(tmp_path, {f"content/mine/{name}": text for name, text in files.items()})
        write_files(tmp_path, {"mine.py": f"{source}    {members}\n"})
        plugin = ("--project", str(tmp_path), "--plugin", str(tmp_path / "mine.py"))
        result = run("mine", *plugin, *words)
        assert result.exit_code == 0, result.output
        return result

    return run_with


def test_scores_in_the_table_and_the_json(folk):
    small = "def start(self): return (1, 2), 0"  # only a total of 2 or 3 shuts a tile
    odds = json.loads(folk("ShutTheBox", small, "--json").stdout)
    assert odds["aim"] == "low"
    assert odds["score"] == {
        "mean": 2.777777778,
        "means": [2.777777778],
        "distribution": [[0, 0.055555556], [1, 0.027777778], [3, 0.916666667]],
        "margin": 0,
    }
    table = folk("ShutTheBox", small).stdout
    assert (row(table, "Score, mean"), row(table, "Score, median")) == (["2.778"], ["3"])
    assert "best play, for the lowest mean score" in table


def test_a_cooperative_table_has_no_draws_and_no_advantage(folk):
    words = ("--players", "3", "--set", "mine.fruit=1")
    odds = json.loads(folk("Orchard", "", *words, "--json").stdout)
    assert odds["cooperative"] and len(set(odds["win"])) == 1 and odds["draw"] == 0
    table = folk("Orchard", "", *words).stdout
    assert row(table, "The table wins") == [f"{odds['win'][0]:.2%}"]
    assert row(table, "The table loses") == [f"{odds['loss']:.2%}"]
    assert not re.search("Draw|advantage|Seat|Skill", table)


def test_first_move_play_is_warned_of_and_the_search_player_replaces_it(folk):
    words = ("solvable = False", "--games", "100", "--json")
    first, searched = folk("Piglet", *words), folk("Piglet", *words, "--player", "search")
    assert "--player search" in first.stderr and "sensible()" not in searched.stderr
    assert [json.loads(each.stdout)["play"] for each in (first, searched)] == ["sensible", "search"]
    assert json.loads(searched.stdout)["skill"] > 0.55
    assert "sensible()" not in folk("Race", *words).stderr  # it has no choices
    assert "sensible()" not in folk("Piglet", "").stderr  # it is solved
