import json
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

from dicepress import InputError
from dicepress.odds import store
from dicepress.odds.compute import exact_record
from dicepress.odds.figures import odds_for_build, odds_of, shipped_odds
from dicepress.odds.fingerprint import fingerprint
from dicepress.odds.refresh import records_for, refresh
from dicepress.odds.sample import FULL_TOTAL, batch_record
from dicepress.project.registry import built_in
from support.projects import default_project, default_sets, project_with

STALE = "The shipped odds are stale. Run `make refresh`."


@pytest.fixture(scope="module")
def project():
    return default_project()


def shipped_records(game):
    assert fingerprint(game) in store.read_shipped(), STALE
    return store.read_shipped()[fingerprint(game)]["records"]


@pytest.mark.parametrize("game_id", built_in())
def test_shipped_figures_are_those_worked_out_afresh(project, game_id):
    game = project.entry(game_id).game()
    if game.solvable:
        name, fresh = "exact", exact_record(game)
    else:
        name, fresh = "batch-0-of-100", batch_record(game, 0, 100)
    assert shipped_records(game)[name] == json.loads(json.dumps(fresh))


@pytest.mark.parametrize(
    ("game_id", "changes", "players", "figure", "expected", "within"),
    [
        ("djibouti", [], 2, "win", 6 / 11, 1e-9),
        ("djibouti", [], 2, "turns", 6, 1e-9),
        ("djibouti", [], 2, "lengths", 1 / 6, 1e-9),
        ("djibouti", [], 2, "median", 4, 0),
        ("djibouti", [], 2, "p90", 13, 0),
        ("djibouti", ["cards=8"], 2, "win", 0.568747364, 1e-9),
        ("six-out-of-six", [], 2, "win", 0.520707976, 1e-9),
        ("six-out-of-six", [], 1, "turns", 12.469756129, 1e-9),
        ("six-out-of-six", [], 1, "lengths", (5 / 6) ** 21, 1e-9),
        ("tween", [], 2, "win", 0.511485459, 1e-9),
        ("towerdice", [], 2, "win", 0.506965100, 1e-9),
        ("towerdice", [], 2, "turns", 89.1, 0.05),
        ("towerdice", ["after_hit=attack-again"], 2, "turns", 22, 0.5),
        ("numero", [], 2, "win", 0.510467925, 1e-9),
        ("numero", [], 2, "rolls", 75.3, 0.05),
        ("in-and-out", [], 2, "win", 0.5101, 0.02),  # best play; ours is a sample of sensible play
        ("icarus", [], 2, "win", 0.5110, 0.02),
    ],
)
def test_reference_odds(project, game_id, changes, players, figure, expected, within):
    """Worked out from the rules by a separate program. Of a list, the first is meant."""
    value = getattr(odds_of(project.entry(game_id).changed(changes, "test").game(players)), figure)
    assert (value[0] if isinstance(value, tuple) else value) == pytest.approx(expected, abs=within)


def test_tween_to_fifty_is_exact(project):
    assert odds_of(project.entry("tween").changed(["finish=50"], "test").game()).method == "exact"


def test_every_variant_that_the_book_offers_is_shipped(project, work):
    for entry in project.games.values():
        assert shipped_odds(entry) == odds_for_build(entry), STALE
        for variant, players in product(("", *entry.variants), entry.engine.seats):
            changed = entry.changed(variant.split(), "test")
            assert (odds := shipped_odds(changed, players)), STALE
            assert odds == odds_for_build(changed, players) == odds_of(changed.game(players))
            assert odds.method == "exact" or (odds.games == 40_000 and odds.margin < 0.005)
    assert not work


def test_a_larger_sample_carries_on_from_the_shipped_one_and_a_smaller_is_as_asked(project, work):
    game = project.entry("in-and-out").game()
    assert odds_of(game, games=40_110).games == 40_110 and work == [400, 401]
    assert odds_of(game, games=15).games == 15


def test_a_game_of_pure_luck_has_the_skill_of_luck(project):
    for players in range(3, 7):
        odds = shipped_odds(project.entry("six-out-of-six"), players)
        assert odds.skill == pytest.approx(1 / players)
        assert odds.turns == pytest.approx(sum(n * p for n, p in enumerate(odds.lengths, 1)))


def test_a_game_toml_can_set_the_size_of_a_sample(tmp_path):
    def entry(games):
        text = f'title = "In"\nsimulated_games = {games}'
        return project_with(tmp_path, {"content/in-and-out/game.toml": text}).entry("in-and-out")

    assert odds_for_build(entry(30).changed(["spaces=37"], "")).games == 30
    assert odds_for_build(entry(30)).games == 40_000
    with pytest.raises(InputError, match=r"game\.toml:2: simulated_games must be from 1"):
        entry(0)


def test_cached_odds_never_count_as_shipped(project):
    entry = project.entry("numero").changed(["points_per_die=2"], "test")
    odds_of(entry.game())
    assert shipped_odds(entry) is None


def test_shipped_odds_do_not_load_numpy():
    script = f"""
import sys
from dicepress.odds.figures import odds_for_build, odds_of
from dicepress.project.project import open_project
for entry in open_project(None, {default_sets()}).games.values():
    odds_for_build(entry), odds_of(entry.game())
sys.exit("numpy" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], timeout=20).returncode == 0


def test_refresh_ships_the_kits_settings_beside_the_defaults(tmp_path):
    project = default_project("djibouti.cards=10")
    project = replace(project, games={"djibouti": project.entry("djibouti")})
    path = tmp_path / "shipped.json"
    assert refresh(project, path)
    written = json.loads(path.read_bytes())
    assert {each["settings"]["cards"] for each in written.values()} >= {6, 10}
    default = built_in()["djibouti"]()
    assert written[fingerprint(default)]["records"] == shipped_records(default)
    assert not refresh(project, path)


def test_refresh_keeps_a_full_sample_only_if_its_first_batch_is_played_alike(monkeypatch, work):
    game = built_in()["in-and-out"]({"spaces": 12})
    old = shipped_records(game)
    assert records_for(game, old) == old and work == [0]
    monkeypatch.setattr("dicepress.odds.refresh.FULL_SAMPLE", 200)
    assert records_for(game, old | {"batch-0-of-100": {}})[FULL_TOTAL]["games"] == 200
