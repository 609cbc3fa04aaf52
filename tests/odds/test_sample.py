import logging
import time
from dataclasses import replace

import pytest

from dicepress import InputError
from dicepress.odds import sample
from dicepress.odds.figures import odds_for_build, odds_from, odds_of
from dicepress.odds.store import Store, store_for
from dicepress.play import solver
from dicepress.play.dice import TURN_CAP
from dicepress.play.simulation import PATIENCE
from dicepress.project.registry import built_in
from dicepress.workers import Workers
from support.folk_games import Piglet
from support.projects import default_project
from support.toys import Maze, pig


def uncached(game, games, cores):
    return odds_from(Store(None), game, sample.Effort(games, cores))


def test_a_plugins_sample_is_the_same_on_any_number_of_cores(monkeypatch, work):
    alone = uncached(pig(10, 3), 450, cores=1)
    monkeypatch.setattr(sample, "SECONDS_WORTH_SHARING", 0)
    result = Workers.result

    def left_to_the_worker(workers, job):
        """Otherwise this process would play every batch before the worker was ready."""
        for _ in range(3000 if 0 in work else 0):
            if job.done or job.local:
                break
            time.sleep(0.01)
        return result(workers, job)

    monkeypatch.setattr(Workers, "result", left_to_the_worker)
    work.clear()
    assert uncached(pig(10, 3), 450, cores=2) == alone
    assert work == ["exact", 0]


def test_the_sample_is_the_same_when_no_worker_can_start(monkeypatch):
    refused = []

    def refuse(command, **_):
        refused.append(command)
        raise OSError("no more processes")

    alone = uncached(pig(10, 3), 300, cores=1)
    monkeypatch.setattr(sample, "SECONDS_WORTH_SHARING", 0)
    monkeypatch.setattr("subprocess.Popen", refuse)
    assert uncached(pig(10, 3), 300, cores=2) == alone
    assert refused


def test_a_larger_sample_plays_only_the_new_batches(work):
    odds_of(pig(10, 3), games=200)
    larger = odds_of(pig(10, 3), games=350)
    assert work == [0, 1, 2, 3]
    assert larger == uncached(pig(10, 3), 350, cores=1)
    assert larger.games == 350


def test_a_limit_on_turns_ends_the_sample_at_the_same_batch_whatever_is_cached():
    game, effort = pig(10, 3), sample.Effort(games=1000, turns=500)
    short = odds_from(Store(None), game, effort)
    assert short == uncached(game, 200, cores=1)
    odds_of(game, games=1000)
    assert odds_from(store_for(game), game, effort) == short


def test_batches_finished_before_an_interrupt_are_kept(monkeypatch, work):
    simulate = sample.batch_record

    def interrupted(game, number, *rest):
        if number == 2:
            raise KeyboardInterrupt
        return simulate(game, number, *rest)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sample, "batch_record", interrupted)
        odds_of(pig(10, 3), games=400)
    odds_of(pig(10, 3), games=400)
    assert work == [0, 1, 2, 3]


def test_past_the_limit_it_simulates_says_why_and_is_near_the_truth(monkeypatch, work):
    game = built_in()["six-out-of-six"]({"last_stage_fallback": 6})  # no choices to get wrong
    exact = solver.solve(game)
    solve = solver.solve
    monkeypatch.setattr(solver, "solve", lambda game: solve(game, limit=3))
    odds = odds_of(game)
    assert (odds.method, odds.play, odds.games) == ("simulated", "sensible", 2000)
    assert odds.reason == "it has more than 3 states"
    assert odds.win == pytest.approx(exact.win, abs=odds.margin * 1.5)
    assert odds.turns == pytest.approx(exact.turns, rel=0.06)
    assert sum(odds.lengths) == pytest.approx(1)
    assert odds.turns == pytest.approx(sum(n * p for n, p in enumerate(odds.lengths, 1)))
    odds_of(game)
    assert work.count("exact") == 1  # that it is too large is remembered too


def test_a_game_that_never_ends_is_reported_as_unfinished(caplog):
    with caplog.at_level(logging.WARNING):
        odds = odds_of(Maze({"loop": (0, "roll", ["loop."])}, players=1))
    assert (odds.games, odds.unfinished, odds.win, odds.median) == (PATIENCE, 1, (0,), TURN_CAP)
    assert "10 of 10 simulated games were stopped, unfinished, at 5,000 turns" in caplog.text


@pytest.mark.parametrize(
    ("wins", "games", "expected"), [(1000, 2000, 0.0219), (0, 10, 0.2775), (81, 263, 0.0582)]
)
def test_the_margin_is_wilsons(wins, games, expected):
    assert sample.margin(wins, games) == pytest.approx(expected, abs=1e-4)


def test_a_sample_needs_a_game():
    with pytest.raises(InputError, match="at least one game"):
        odds_of(pig(6, 3), games=0)


def test_a_builds_odds_warn_of_play_that_takes_the_first_move(caplog):
    class Guessing(Piglet):
        solvable = False

    entry = replace(default_project().entry("djibouti"), engine=Guessing, settings={})
    odds_for_build(replace(entry, simulated_games=10))
    assert "piglet has no sensible()" in caplog.text
