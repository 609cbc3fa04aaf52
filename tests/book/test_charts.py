from hypothesis import given
from hypothesis import strategies as st

from dicepress.book.charts import MOST_BARS, bars_of, score_bars
from dicepress.odds.figures import Odds, Score


def test_long_games_share_bars_and_lose_only_their_last_hundredth():
    lengths = tuple(0.99**n * 0.01 for n in range(900))
    bars = bars_of(Odds("slow", 2, "exact", "best", {}, lengths=lengths, median=69))
    assert len(bars.shares) <= MOST_BARS
    assert 0.99 <= sum(bars.shares) < 1
    assert bars.marked * bars.step < 69 <= (bars.marked + 1) * bars.step


def test_a_randomiser_shows_every_count_from_none():
    bars = bars_of(Odds("coin", 1, "exact", "best", {}, distribution=(0.25, 0.5, 0.25)))
    assert (bars.shares, bars.first, bars.marked) == ((0.25, 0.5, 0.25), 0, 1)


def evenly(scores):
    mean = sum(scores) / len(scores)
    return Score(mean, (mean,), tuple((score, 1 / len(scores)) for score in sorted(scores)))


def test_scores_in_fifties_leave_no_empty_bars_between_them():
    bars = score_bars(evenly([-50, 0, 50, 150]))
    assert (bars.first, bars.step, bars.marked) == (-50, 50, 2)
    assert bars.shares == (0.25, 0.25, 0.25, 0, 0.25)


@given(st.sets(st.integers(-500, 500), min_size=1), st.sampled_from([0.5, 1 / 3, 1, 7, 1000]))
def test_any_scores_fit_a_chart_that_marks_their_mean(numbers, unit):
    score = evenly([number * unit for number in numbers])
    bars = score_bars(score)
    assert len(bars.shares) <= 50 and sum(bars.shares) >= 0.99
    assert -bars.unit <= score.mean - (bars.first + bars.marked * bars.step) <= bars.step
