from collections import Counter
from itertools import product
from math import comb

import numpy as np
import pytest

from dicepress.errors import InputError
from dicepress.games.branch_of_fate import BranchOfFate
from dicepress.games.tween import Tween
from dicepress.odds.fair_range import fair_range


def branch(exits):
    return BranchOfFate({"exits": exits}, 1)


@pytest.mark.parametrize("drops", [1, 10, 100, 120, 121, 1000])
def test_with_two_exits_it_is_the_binomials_narrowest_range(drops):
    def chance(least, most):
        return sum(comb(drops, k) for k in range(least, most + 1)) / 2**drops

    least, most = fair_range(branch(2), drops)
    assert least + most == drops
    assert chance(least, most) >= 0.95 > chance(least + 1, most - 1)


@pytest.mark.parametrize(("exits", "drops"), [(3, 9), (4, 7), (6, 5)])
def test_it_agrees_with_counting_every_way_that_a_few_can_fall(exits, drops):
    ways = Counter()
    for fall in product(range(exits), repeat=drops):
        counts = [fall.count(number) for number in range(exits)]
        ways[min(counts), max(counts)] += 1

    def chance(least, most):
        return (
            sum(n for (low, high), n in ways.items() if least <= low and high <= most)
            / ways.total()
        )

    least, most = fair_range(branch(exits), drops)
    assert chance(least, most) >= 0.95
    assert all(chance(low, low + most - least - 1) < 0.95 for low in range(drops))


@pytest.mark.parametrize("exits", range(2, 7))
def test_a_fair_branch_passes_19_times_in_20_and_an_aimed_one_fails(exits):
    least, most = fair_range(branch(exits), 120)

    def passed(weights):
        counts = np.random.default_rng(exits).multinomial(120, weights / weights.sum(), 100_000)
        return ((least <= counts) & (counts <= most)).all(axis=1).mean()

    assert 0.948 < passed(np.ones(exits)) < 0.97
    assert passed(np.array([2.5, *[1] * (exits - 1)])) < 0.05


@pytest.mark.parametrize("drops", [0, 1001, 12.5, "12", True])
def test_the_drops_must_be_a_whole_number_within_the_limit(drops):
    with pytest.raises(InputError, match="1 to 1,000"):
        fair_range(branch(2), drops)


def test_it_is_only_for_a_randomiser():
    with pytest.raises(InputError, match="randomiser"):
        fair_range(Tween(None, 2), 100)
