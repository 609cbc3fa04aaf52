"""Mostly on a toy whose odds are plain: seat 1 wins `edge` times in 20, after `turns` turns."""

import json
import re
import shlex

import pytest

from dicepress import solve
from dicepress.tuning import measuring
from support.builds import run
from support.projects import default_sets, write_files

TILT = """\
from dicepress import Game, Result, Setting, Step

class Tilt(Game):
    id = "tilt"
    seats = (1, 2, 3)
    solvable = {solvable}
    options = (
        Setting("edge", 12, range(1, 20), "Faces that win for the first seat"),
        Setting("turns", 2, range(1, 9), "The length"),
        Setting("ending", "plain", ("plain", "fancy words", "drawn", "never", "broken"), "How"),
    )

    def conflict(self):
        return ("edge", "too many") if self.settings["edge"] + self.settings["turns"] > 24 else None

    def start(self):
        return (0, None)

    def seat(self, state):
        return state[0] % self.players

    def dice(self, state):
        return (tuple(range(1, 21)),)

    def step(self, state, action):
        assert self.settings["ending"] != "broken", "no such ending"
        return Step((min(state[0] + 1, 9), action[0] <= self.settings["edge"]), (), True)

    def result(self, state):
        if state[0] < self.settings["turns"] or self.settings["ending"] == "never":
            return None
        drawn = self.settings["ending"] == "drawn"
        return Result(None if drawn else 0 if state[1] else self.players - 1)
"""
PINNED = [word for each in default_sets() for word in ("--set", each)]


@pytest.fixture(autouse=True)
def one_core(monkeypatch):
    monkeypatch.setattr("dicepress.workers.usable_cores", lambda: 1)


@pytest.fixture
def tilt(tmp_path):
    def tune(words, solvable=True):
        files = {"content/tilt/game.toml": 'title = "Tilt"\nseconds_a_turn = 60'}
        write_files(tmp_path, files | {f"{solvable}.py": TILT.format(solvable=solvable)})
        plugin = tmp_path / f"{solvable}.py"
        return run("tune", "tilt", "--project", tmp_path, "--plugin", plugin, *shlex.split(words))

    return tune


def data(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def values(result, key):
    return [each["settings"][key] for each in data(result)["candidates"]]


def test_the_json_has_the_figures_that_odds_gives_best_first():
    tries = ["--try", "last_stage_fallback=1..6", "--try", "other_failures=*"]
    found = data(run("tune", "six-out-of-six", *PINNED, *tries, "--json"))
    candidates = found["candidates"]
    assert (found["game"], found["players"], len(candidates)) == ("six-out-of-six", 2, 12)
    assert [each["gap"] for each in candidates] == sorted(each["gap"] for each in candidates)
    (today,) = (each for each in candidates if each["today"])
    assert today["settings"] == {"last_stage_fallback": 4, "other_failures": "retry"}
    assert (today["gap"], today["method"]) == (0.020707976, "exact") and "margin" not in today
    best = solve("six-out-of-six", settings=[*default_sets(), *found["set"]])
    assert (best["win"], best["skill"]) == (candidates[0]["win"], candidates[0]["skill"])


def test_the_table_marks_today_and_ends_with_options_that_give_the_best(tilt):
    table = tilt("--try edge=9..12 --try 'ending=fancy words' --set tilt.turns=3").stdout
    assert re.search(r"(?m)^1 +10 +fancy words +0\.00% +none +3\.0 +50%$", table)
    assert re.search(r"(?m)^ +12 +plain +10\.00% +seat 1 +3\.0 +50% +today$", table)
    changes = ["tilt.edge=10", "tilt.turns=3", "tilt.ending=fancy words"]
    assert shlex.split(table.splitlines()[-1]) == [w for each in changes for w in ("--set", each)]


def test_a_long_table_is_cut_but_keeps_today(tilt):
    table = tilt("--try edge=8..12 --top 1").stdout
    assert re.findall(r"(?m)^\d +(\d+) ", table) == ["10", "12"]
    assert "3 more are not shown" in table


def test_games_of_the_wanted_length_come_first_and_then_the_fairer(tilt):
    found = data(tilt("--try edge=10,11 --try turns=3..7 --minutes 5 --json"))["candidates"]
    order = [(each["settings"]["edge"], each["minutes"]) for each in found]
    assert order == [(e, m) for ms in ((5, 4, 6), (3, 7)) for e in (10, 11) for m in ms]
    assert "None is within 20% of 60 minutes. The nearest is turns=3" in (
        tilt("--try turns=1..3 --minutes 60").stdout
    )


def test_conflicts_are_skipped_with_a_count(tilt):
    words = "--try edge=17..19 --try turns=6,7"
    found = data(tilt(f"{words} --json"))
    assert (len(found["candidates"]), found["skipped"]) == (3, 3)
    assert "Skipped 3 combinations whose settings conflict" in tilt(words).stdout


def test_a_game_that_nobody_wins_is_not_the_fairest_and_a_fault_spoils_only_its_own(tilt):
    result = tilt("--try ending=drawn,never,broken,plain --json")
    assert values(result, "ending") == ["plain", "drawn", "never"] and data(result)["failed"] == 1
    assert re.search(r"ending=broken was skipped: .*True\.py:\d+: .*no such ending", result.stderr)
    alone = tilt("--try ending=broken")
    assert alone.exit_code == 2 and "no such ending" in alone.stderr


def test_with_nothing_named_it_shows_which_settings_matter(tilt):
    changes = {each["key"]: each["changes"] for each in data(tilt("--json"))["effects"]}
    assert (changes["edge"], changes["turns"]) == (["fairness"], ["length"])
    table = run("tune", "six-out-of-six", *PINNED).stdout
    assert re.search(r"(?m)^third_stage_fallback .*nothing clearly$", table)
    assert re.search(r"(?m)^other_failures +0\.6 to 2\.1% .*fairness, length$", table)


def test_the_games_go_to_the_close_contenders(tilt):
    found = data(tilt("--try edge=2,4,9,10,11,16 --games 1500 --json", solvable=False))
    games = {each["settings"]["edge"]: each["games"] for each in found["candidates"]}
    assert found["set"] == ["tilt.edge=10"] and sum(games.values()) <= 7 * 1500
    assert games[2] == games[4] == games[16] == 300 and games[10] > 3 * 300
    for each in found["candidates"]:
        assert each["gap"] == pytest.approx(abs(each["settings"]["edge"] / 20 - 0.5), abs=0.08)
        assert each["method"] == "simulated" and 0 < each["margin"] < 0.06


def test_it_says_when_two_cannot_be_told_apart_and_stops_when_they_can(tilt):
    close = tilt("--try edge=9,11 --games 500", solvable=False).stdout
    assert "cannot be told apart from 1 other" in close and close.count("  close\n") == 1
    clear = tilt("--try edge=3,10 --games 5000 --json", solvable=False)
    assert [(c["games"], c["too_close"]) for c in data(clear)["candidates"]] == [(400, False)] * 2


def test_three_players_are_judged_by_the_seat_furthest_from_an_even_share(tilt):
    found = data(tilt("--try edge=10,19 --players 3 --games 500 --json"))
    gaps = [each["gap"] for each in found["candidates"]]
    assert gaps == pytest.approx([1 / 3, 0.95 - 1 / 3], abs=0.05)  # seat 2 never wins


def test_it_shares_the_cache_with_odds_and_the_shipped_games_are_free(work):
    solve("djibouti", settings=["djibouti.cards=10"])
    assert run("tune", "djibouti", *PINNED, "--try", "cards=6..10").exit_code == 0
    found = data(run("tune", "icarus", *PINNED, "--try", "may_decline=*", "--json"))
    assert work == ["exact"] and {each["games"] for each in found["candidates"]} == {40_000}


def test_the_figures_are_the_same_on_two_cores_and_from_the_cache(tilt, monkeypatch, cache, work):
    words = "--try edge=9..11 --games 1000 --json"
    alone = data(tilt(words, solvable=False))
    work.clear()
    assert data(tilt(words, solvable=False)) == alone and not work
    cache.rename(cache.with_name("gone"))
    monkeypatch.setattr("dicepress.workers.usable_cores", lambda: 2)
    assert data(tilt(words, solvable=False)) == alone


@pytest.mark.parametrize(("job", "calls", "left"), [("first_look", 2, 2), ("played", 1, 3)])
def test_stopped_early_it_prints_what_it_has(tilt, monkeypatch, job, calls, left):
    real, made = getattr(measuring, job), []

    def stopping(*args):
        if len(made) == calls:
            raise KeyboardInterrupt
        return made.append(args) or real(*args)

    monkeypatch.setattr(measuring, job, stopping)
    result = tilt("--try edge=12,9,11", solvable=False)
    assert result.exit_code == 130 and f"Stopped early, with {left} of 3 measured" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("--set tilt.edge=")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("branch-of-fate", "is a randomiser"),
        ("djibouti --players 3", "is for 2 players"),
        ("djibouti --minutes nan", "--minutes"),
        ("djibouti --minutes 0", "--minutes"),
    ],
)
def test_bad_input_is_refused(words, message):
    result = run("tune", *words.split())
    assert result.exit_code == 2 and message in result.stderr
