import json
import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest

from dicepress.odds import store
from dicepress.odds.compute import batch_record, exact_record
from dicepress.odds.figures import odds_for_build, odds_of, shipped_odds
from dicepress.odds.fingerprint import fingerprint
from dicepress.odds.refresh import refresh
from dicepress.project.registry import built_in
from support.projects import default_project, default_sets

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
        ("in-and-out", [], 2, "win", 0.5101, 0.04),  # best play; ours is a sample of sensible play
        ("icarus", [], 2, "win", 0.5110, 0.04),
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
        assert odds_for_build(entry).games in (None, 1000)
        for variant, players in product(("", *entry.variants), entry.engine.seats):
            assert shipped_odds(entry.changed(variant.split(), "test"), players), STALE
    assert not work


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
