from math import comb

import pytest

from dicepress import InputError
from dicepress.play import tally
from dicepress.project.registry import built_in

Branch = built_in()["branch-of-fate"]


@pytest.mark.parametrize(("exits", "counters"), [(2, 1), (2, 12), (3, 7), (6, 60)])
def test_counters_over_an_exit_are_binomial(exits, counters):
    expected = [
        comb(counters, k) * (exits - 1) ** (counters - k) / exits**counters
        for k in range(counters + 1)
    ]
    game = Branch({"exits": exits, "counters": counters}, 1)
    assert tally.tally_distribution(game) == pytest.approx(expected, abs=1e-12)


def test_a_randomiser_too_large_to_walk_is_told_to_give_a_key(monkeypatch):
    class Unmerged(Branch):
        def key(self, state):
            return state

    monkeypatch.setattr(tally, "MAX_VISITS", 100)
    with pytest.raises(InputError, match=r"Give a key\(\)"):
        tally.tally_distribution(Unmerged({"counters": 12}, 1))


def test_a_tally_must_be_a_count():
    class Negative(Branch):
        def tally(self, state):
            return -1

    with pytest.raises(InputError, match=r"tally\(\) must return a whole number from 0"):
        tally.tally_distribution(Negative({"counters": 2}, 1))


def test_a_randomiser_with_too_large_a_handful_is_told_to_roll_fewer():
    class Handful(Branch):
        def dice(self, state):
            return super().dice(state) * 40

    with pytest.raises(InputError, match=r"more than 300,000 ways\. Roll fewer"):
        tally.tally_distribution(Handful({"counters": 2}, 1))
