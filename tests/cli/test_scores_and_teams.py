"""Games with scores, a shared win or no sensible player, through every command but `odds`."""

import json

import pytest
from click.testing import CliRunner

from dicepress.cli.main import dicepress
from dicepress.interactive import estimate
from dicepress.play import search_player
from support.odds_cache import cache  # noqa: F401
from support.pdfs import page_texts
from support.playing import replayed
from support.small_games import CHAPTER, project
from support.tags import faults


@pytest.fixture
def run(tmp_path, monkeypatch, cache):  # noqa: F811
    monkeypatch.setattr(search_player, "_ROUND_STEPS", 600)
    monkeypatch.setattr(search_player, "_GAME_STEPS", 100)
    monkeypatch.setattr(estimate, "STEPS", 4_000)
    monkeypatch.setattr("dicepress.workers.usable_cores", lambda: 1)
    options = project(tmp_path)

    def run(*words, typed=""):
        result = CliRunner().invoke(dicepress, list(map(str, (*words, *options))), input=typed)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


def flat(text):
    return " ".join(text.split())


def test_tune_gives_a_cooperative_game_its_chance_and_no_gap(run):
    table = flat(run("tune", "relay", "--players", 3))
    assert "Table wins Minutes 1 as set 42.19%" in table  # (3/4) ** 3
    assert "12.5 to 82.4% 0.2 difficulty" in table
    assert not any(word in table for word in ("Gap", "Draws", "fairest", "Skill"))


def test_tune_gives_a_game_that_nobody_wins_its_mean_score(run):
    table = flat(run("tune", "duck", "--try", "rerolls=0,1"))
    assert "Score gap Mean score Minutes 1 1 0.00 2.75" in table
    assert "nobody wins" not in table


def test_tune_says_that_it_used_the_search_player(run):
    words = ("tune", "idle", "--try", "goal=10", "--set", "idle.goal=10", "--games", 20)
    (found,) = json.loads(run(*words, "--json"))["candidates"]
    assert (found["play"], found["unfinished"], sum(found["win"])) == ("search", 0, 1)
    assert "Simulated with the search player" in run(*words)


def test_play_weighs_choices_in_points_and_tells_the_scores(run):
    shown = flat(run("play", "duck", "--seed", 1, typed="hint\nreroll\n"))
    assert "1. 3.0 points on average (best)" in shown
    assert "The game is over. Final scores: Red 4, Green 1." in shown
    assert "Chosen (3.5 points on average)" in shown


def test_play_estimates_in_points_with_the_search_player(run):
    shown = run("play", "huge-duck", "--seed", 1, typed="reroll\n")
    assert "as the search player" in shown and "Search (about 3.0 points on average)" in shown
    assert "Final scores: Red 6, Green 2." in replayed(shown)


def test_a_cooperative_loss_is_no_draw(run):
    shown = flat(run("play", "relay", "--seed", 1, "--players", 3, typed="hint\n2\n"))
    assert "2. 28.1% to win (best)" in shown  # 1/2 × (3/4) ** 2
    assert "everyone loses" in shown and "draw" not in shown


def test_a_transcript_has_scores_only_if_the_game_gives_them(run):
    assert json.loads(run("transcript", "duck", "--rolls", "3,5", "--json"))["scores"] == [3, 5]
    assert "scores" not in json.loads(run("transcript", "relay", "--json"))


def test_a_game_that_the_first_move_never_ends_is_played_to_its_end(run):
    shown = run("play", "idle", "--humans", 0, "--seed", 3)
    told = json.loads(replayed(shown, "--json"))
    assert told["finished"] and f"{['Red', 'Green'][told['winner'] - 1]} wins" in shown


def test_the_book_charts_the_scores_once_and_tells_the_tables_chance(run, tmp_path):
    own = CHAPTER + '>\n> {{ score_chart() }}\n\n{{ example("whole-game") }}\n'
    (tmp_path / "content/reroll/rules.md").write_text(own)
    games = [word for game in ("reroll", "duck", "relay") for word in ("--game", game)]
    run("build", "--only", "rulebook", "--out", tmp_path / "out", *games)
    pdf = (tmp_path / "out/rulebook.pdf").read_bytes()
    text = " ".join(page_texts(pdf))
    assert text.count("The first player’s final score") == 2
    assert "Average: 4.2" in text and "Average: 2.8" in text
    assert "With best play for the lowest score, the average scores" in text
    assert "With best play, a table of two wins 56.2% of games." in text
    assert "Choosing at random, it wins 25.0%." in text and "Luck and skill" in text
    assert "Final scores: Red" in text
    assert not any(word in text for word in ("drawn", "Going first", "Pure luck"))
    assert not faults(pdf)
