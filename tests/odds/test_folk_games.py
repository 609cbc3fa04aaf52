"""Folk games against published figures, or against a calculation that uses no engine."""

from functools import cache
from itertools import combinations, product
from math import prod

import pytest

from dicepress import Result
from dicepress.odds.figures import odds_of
from dicepress.play.best_play import best_play
from dicepress.project.registry import built_in
from support.folk_games import ChutesAndLadders, Orchard, Piglet, Race, ShutTheBox
from support.toys import pig


def test_pig_to_a_hundred():
    """Neller and Presser's figure."""
    game = pig(100)
    assert best_play(game).chance(game.start(), 0) == pytest.approx(0.5306, abs=5e-5)


def test_piglet_to_two():
    assert odds_of(Piglet()).win[0] == pytest.approx(4 / 7, abs=1e-9)


def test_chutes_and_ladders_alone():
    assert odds_of(ChutesAndLadders(players=1)).turns == pytest.approx(39.225122, abs=5e-7)


def race_wins(lengths, players):
    """Racers do not meet, so a seat wins in round n if it needs n turns and the others more."""
    after = [1 - sum(lengths[:n]) for n in range(len(lengths) + 1)]
    return [
        sum(
            p * after[n + 1] ** seat * after[n] ** (players - 1 - seat)
            for n, p in enumerate(lengths)
        )
        for seat in range(players)
    ]


@pytest.mark.parametrize(
    ("engine", "settings", "players"),
    [
        (ChutesAndLadders, {}, 2),
        (Race, {"goal": 8}, 3),
        (Race, {"goal": 5}, 4),
        (built_in()["six-out-of-six"], {"third_stage_fallback": 2}, 3),
    ],
)
def test_a_race_for_many_follows_from_the_race_for_one(engine, settings, players, caplog):
    odds, alone = odds_of(engine(settings, players)), odds_of(engine(settings, 1))
    assert odds.method == "exact" and not caplog.records
    assert odds.win == pytest.approx(race_wins(alone.lengths, players), abs=1e-7)
    assert odds.skill == pytest.approx(1 / players)


def shut_the_box(payoff, best):
    @cache
    def value(tiles):
        sets = [each for size in range(1, 10) for each in combinations(tiles, size)]
        lefts = {total: [] for total in range(46)}
        for each in sets:
            lefts[sum(each)].append(tuple(sorted({*tiles} - {*each})))
        rolls = product(range(1, 7), repeat=2)
        return sum(best(map(value, lefts[a + b]), default=payoff(tiles)) for a, b in rolls) / 36

    return value(tuple(range(1, 10)))


def test_shut_the_box_for_the_lowest_score():
    odds = odds_of(ShutTheBox(players=1))
    assert odds.score.mean == pytest.approx(shut_the_box(sum, min), abs=1e-8)
    assert odds.score.distribution[0] == (0, odds.win[0])
    assert sum(s * p for s, p in odds.score.distribution) == pytest.approx(odds.score.mean)


def test_shut_the_box_to_win_has_more_wins_and_a_worse_score():
    class Shut(ShutTheBox):
        aim = "win"

    odds = odds_of(Shut(players=1))
    assert odds.win[0] == pytest.approx(shut_the_box(lambda tiles: not tiles, max), abs=1e-8)
    assert odds.score.mean > shut_the_box(sum, min) + 0.01


def orchard(fruit, pick):
    @cache
    def value(trees, raven):
        if raven == 5 or not any(trees):
            return raven < 5
        less = [(*trees[:n], left - 1, *trees[n + 1 :]) for n, left in enumerate(trees) if left]
        picked = [value(each, raven) for each in less]
        return (sum(picked) + pick(picked) + value(trees, raven + 1)) / (len(picked) + 2)

    return value((fruit,) * 4, 0)


@pytest.mark.parametrize("players", [1, 2, 4])
def test_the_orchard_is_won_together(players):
    odds = odds_of(Orchard({"fruit": 2}, players))
    assert odds.win == pytest.approx((orchard(2, max),) * players, abs=1e-8)
    assert odds.random_win == pytest.approx(orchard(2, lambda v: sum(v) / len(v)), abs=1e-8)
    assert (odds.draw, odds.skill, odds.loss) == (0, None, pytest.approx(1 - odds.win[0]))


def test_a_simulated_orchard_is_near_the_truth():
    odds = odds_of(Orchard({"fruit": 2}, 3), games=600)
    assert odds.method == "simulated" and (odds.draw, odds.skill) == (0, None)
    assert odds.win == pytest.approx((orchard(2, lambda v: v[0]),) * 3, abs=odds.margin)
    assert odds.random_win == pytest.approx(orchard(2, lambda v: sum(v) / len(v)), abs=0.05)
    assert odds.loss == pytest.approx(1 - odds.win[0])


class OneRollEach(Race):
    """Scores are tenths, less the seat's number. Nobody wins."""

    def result(self, state):
        if all(state[0]):
            return Result(None, [0.1 * place - seat for seat, place in enumerate(state[0])])
        return None


def test_simulated_scores_are_near_the_exact_ones():
    exact, sampled = (odds_of(OneRollEach(players=3), games).score for games in (None, 1000))
    assert exact.means == (0.35, -0.65, -1.65)
    assert exact.distribution == tuple((n / 10, 0.166666667) for n in range(1, 7))
    assert sampled.margin == pytest.approx(1.96 * prod((35 / 12, 0.01, 0.001)) ** 0.5, rel=0.05)
    assert sampled.means == pytest.approx(exact.means, abs=1.5 * sampled.margin)
    assert dict(sampled.distribution) == pytest.approx(dict(exact.distribution), abs=0.04)
