"""Fixtures for tests of what the odds cache saves."""

import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    """The folder of cached odds, empty for each test."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "workers"))
    monkeypatch.setattr("dicepress.odds.store.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache" / "odds"


@pytest.fixture
def work(monkeypatch):
    """The records that have been worked out afresh: "exact", or a batch's number."""
    from dicepress.odds import figures, sample

    done = []
    solve, simulate = figures.exact_record, sample.simulate_batch
    monkeypatch.setattr(figures, "exact_record", lambda game: done.append("exact") or solve(game))
    monkeypatch.setattr(
        sample, "simulate_batch", lambda game, n, *rest: done.append(n) or simulate(game, n, *rest)
    )
    return done
