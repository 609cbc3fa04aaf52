import pytest

from dicepress import Result
from dicepress.odds import fingerprint as fingerprints
from dicepress.odds import sample
from dicepress.odds.figures import odds_of
from dicepress.odds.fingerprint import fingerprint
from dicepress.odds.sample import Batch
from dicepress.project.plugins import load_plugins
from dicepress.project.registry import built_in
from support.toys import PIG_FILE, pig

SOURCE = PIG_FILE.read_text(encoding="utf-8")


def game_in(path, source):
    path.write_bytes(source.encode())
    (engine,) = load_plugins([path])
    return engine({"goal": 6})


@pytest.mark.parametrize("players", [2, 3], ids=["exact", "simulated"])
def test_cached_figures_equal_fresh_ones_and_cost_no_work(players, work):
    fresh = odds_of(pig(6, players), games=150)
    assert work
    work.clear()
    assert odds_of(pig(6, players), games=150) == fresh
    assert not work


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b'"win": [0.', b'"win": [0.1'),
        lambda data: b"\xff\x00" * 40,
        lambda data: b"{}",
    ],
    ids=["empty", "cut short", "one digit", "not text", "other JSON"],
)
def test_a_damaged_cache_changes_no_result(cache, damage, work):
    fresh = odds_of(pig(6))
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert odds_of(pig(6)) == fresh
    assert odds_of(pig(6)) == fresh
    assert work == ["exact", "exact"]  # and it was mended


def test_the_answer_to_another_question_is_not_believed(cache):
    odds_of(pig(5))
    (other,) = cache.iterdir()
    fresh = odds_of(pig(9))
    (file,) = set(cache.iterdir()) - {other}
    other.replace(file)
    assert odds_of(pig(9)) == fresh


def test_an_unwritable_cache_changes_no_result(cache, work):
    cache.parent.write_text("a file where the folder should be", encoding="utf-8")
    unkept = odds_of(pig(6))
    cache.parent.unlink()
    assert odds_of(pig(6)) == unkept
    assert work == ["exact", "exact"]


def test_settings_and_players_are_in_the_fingerprint():
    assert len({fingerprint(game) for game in (pig(6), pig(6), pig(7), pig(6, players=1))}) == 3


def test_line_ends_and_the_files_place_are_not(tmp_path):
    copy = game_in(tmp_path / "swine.py", SOURCE.replace("\n", "\r\n"))
    assert fingerprint(copy) == fingerprint(pig(6))


def test_editing_the_engine_gives_new_odds(tmp_path):
    before = odds_of(game_in(tmp_path / "pig.py", SOURCE))
    after = odds_of(game_in(tmp_path / "pig.py", SOURCE.replace("face == 1", "face <= 2")))
    assert after.win != before.win


def test_an_engine_is_known_by_the_source_that_ran_not_by_a_later_edit(tmp_path):
    game = game_in(tmp_path / "pig.py", SOURCE)
    (tmp_path / "pig.py").write_text(SOURCE.replace("face == 1", "face <= 2"), encoding="utf-8")
    assert fingerprint(game) == fingerprint(pig(6))


@pytest.mark.parametrize(
    "edited", ["play/solver.py", "play/sweeps.py", "play/dice.py", "helper.py"]
)
def test_editing_the_solver_or_a_helper_changes_the_fingerprint(tmp_path, monkeypatch, edited):
    (tmp_path / "helper.py").write_text("NERVE = 20\n", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    source = SOURCE.replace("from typing", "from helper import NERVE\nfrom typing")
    before = fingerprint(game_in(tmp_path / "one.py", source))
    read = fingerprints._source
    monkeypatch.setattr(
        fingerprints, "_source", lambda file: read(file) + b"#" * file.match(edited)
    )
    assert fingerprint(game_in(tmp_path / "two.py", source)) != before


@pytest.mark.parametrize(("edited", "same"), [("solver", True), ("simulation", False)])
def test_a_game_that_is_never_solved_does_not_depend_on_the_solver(monkeypatch, edited, same):
    game = built_in()["icarus"]()
    before, read = fingerprint(game), fingerprints._source
    monkeypatch.setattr(fingerprints, "_source_digest", fingerprints._source_digest.__wrapped__)
    monkeypatch.setattr(fingerprints, "_source", lambda f: read(f) + b"#" * (f.stem == edited))
    assert (fingerprint(game) == before) == same


def test_a_game_made_inside_a_function_is_never_cached(cache):
    def ending_at(score):
        class Closed(type(pig(2))):
            def result(self, state):
                best = max(state.scores)
                return Result(state.scores.index(best)) if best >= score else None

        return Closed({"goal": 8})

    assert odds_of(ending_at(2)).turns < odds_of(ending_at(8)).turns
    assert not cache.exists()


def test_only_the_search_players_batches_depend_on_its_source(monkeypatch):
    def names():
        return fingerprint(pig(6)), Batch(0, 100).name, Batch(0, 100, player="search").name

    before, read = names(), fingerprints._source
    monkeypatch.setattr(fingerprints, "_source_digest", fingerprints._source_digest.__wrapped__)
    monkeypatch.setattr(sample, "search_fingerprint", fingerprints.search_fingerprint.__wrapped__)
    monkeypatch.setattr(fingerprints, "_source", lambda f: read(f) + b"#" * ("search_" in f.stem))
    assert [old == new for old, new in zip(before, names(), strict=True)] == [True, True, False]
