import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """The folder of cached odds, empty for each test."""
    monkeypatch.setattr("dicepress.odds.store.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache" / "odds"


@pytest.fixture
def work(monkeypatch):
    """The records that have been worked out afresh: "exact", or a batch's number."""
    from dicepress.odds import compute, figures

    done = []
    solve, simulate = figures.exact_record, compute.simulate_batch
    monkeypatch.setattr(figures, "exact_record", lambda game: done.append("exact") or solve(game))
    monkeypatch.setattr(
        compute, "simulate_batch", lambda game, n, size: done.append(n) or simulate(game, n, size)
    )
    return done
