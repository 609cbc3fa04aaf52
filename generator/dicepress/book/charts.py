"""The bar charts in an odds panel: a game's length and scores, or what a randomiser gives."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, count
from math import ceil, floor, gcd
from typing import TypeVar

from dicepress.book.blocks import Chart, Paragraph, Picture
from dicepress.book.design import Column
from dicepress.book.lines import lines
from dicepress.book.marks import at
from dicepress.book.odds_text import points
from dicepress.book.pictures import book_art, described, label_size
from dicepress.book.rows import Row, side_by_side
from dicepress.odds.figures import Odds, Score
from dicepress.press.colours import mixed
from dicepress.press.drawing import PT, WHITE, Drawing
from dicepress.press.text import Span

MOST_BARS = 32
SHOWN = 0.99  # the share of games that the chart reaches to
_MOST_SCORES = 50  # that each get a bar
_FINEST = 600  # parts of a point that are told apart
_BETWEEN = 3.0  # mm, from one chart's caption to the next chart

_Value = TypeVar("_Value", int, float)


@dataclass(frozen=True, slots=True)
class ScoreChart(Chart):
    with_lengths: bool = False  # the chart of lengths follows it


@dataclass(frozen=True, slots=True)
class Bars:
    shares: tuple[float, ...]
    first: float  # the lowest value in the first bar
    step: float  # from one bar to the next
    marked: int  # the bar that holds the median, the likeliest count or the mean score
    unit: float = 1  # from one possible value to the next


def bars_of(odds: Odds) -> Bars:
    if odds.distribution:
        shares = odds.distribution
        return Bars(shares, 0, 1, shares.index(max(shares)))
    reached = (n for n, total in enumerate(accumulate(odds.lengths), 1) if total >= SHOWN)
    longest = next(reached, len(odds.lengths))
    step = _round_step(longest / MOST_BARS, (1, 2, 4, 10))
    shares = tuple(sum(odds.lengths[n : n + step]) for n in range(0, longest, step))
    return Bars(shares, 1, step, min((odds.median - 1) // step, len(shares) - 1))


def score_bars(score: Score) -> Bars:
    """A bar for each possible score if there are few. Otherwise the rarest at each end are cut."""
    # Whole parts of a point keep the arithmetic exact.
    chances = [(round(value * _FINEST), chance) for value, chance in score.distribution]
    low, high, mean = chances[0][0], chances[-1][0], round(score.mean * _FINEST)
    unit = gcd(*(value - low for value, _ in chances)) or _FINEST
    if (high - low) // unit >= _MOST_SCORES:
        low, high = min(_past_tail(chances), mean), max(_past_tail(chances[::-1]), mean)
        low -= (low - chances[0][0]) % unit
    step = unit
    if (high - low) // unit >= _MOST_SCORES:
        step *= _round_step((high - low) / unit / MOST_BARS, (1, 2, 5))
        low -= low % step // unit * unit
    shares = [0.0] * ((high - low) // step + 1)
    for value, chance in chances:
        if 0 <= (bar := (value - low) // step) < len(shares):
            shares[bar] += chance
    marked = min((mean - low + unit // 2) // step, len(shares) - 1)
    return Bars(tuple(shares), low / _FINEST, step / _FINEST, max(marked, 0), unit / _FINEST)


def chart(block: Chart, column: Column) -> list[Row]:
    text = column.font("label", "caption", leading=1.25)
    rows: list[Row] = []
    for shown in chart_pictures(block, column):
        drawing, caption = shown.drawing, shown.caption
        row = described(
            Row(drawing.height, (at(column.left, -drawing.height, drawing),)), shown.alt
        )
        rows.append(side_by_side([[row, *lines(text, caption.spans, caption.place, 0.6)]]))
    return [rows[0], *(replace(row, gap=_BETWEEN) for row in rows[1:])]


def chart_pictures(block: Chart, column: Column) -> list[Picture]:
    """Each is as wide as the column."""
    if not (isinstance(block, ScoreChart) and (score := block.odds.score)):
        return [_lengths(block, column)]
    return [
        _scores(block, score, column),
        *([_lengths(block, column)] if block.with_lengths else []),
    ]


def _lengths(block: Chart, column: Column) -> Picture:
    """Or a randomiser's counts."""
    words, odds, bars = column.design.words, block.odds, bars_of(block.odds)
    kind = "counts" if odds.distribution else "lengths"
    value = bars.marked if odds.distribution else odds.median
    key = "lengths_for" if block.named and not odds.distribution else kind
    caption = words(key, step=bars.step, games=odds.games, players=odds.players)
    return Picture(
        _drawn(bars, words(f"{kind}_mark", value=value), column),
        Paragraph((Span(caption),), words.place(key)),
        words(f"{kind}_alt", odds=odds.as_data(), value=value),
    )


def _scores(block: Chart, score: Score, column: Column) -> Picture:
    words, bars = column.design.words, score_bars(score)
    about = {
        "odds": block.odds.as_data(),
        "named": block.named,
        "step": points(bars.step) if bars.step > bars.unit else "",
        "mean": points(score.mean, 1),
        "low": points(_past_tail(score.distribution, 0.05)),
        "high": points(_past_tail(score.distribution[::-1], 0.05)),
    }
    return Picture(
        _drawn(bars, words("scores_mark", **about), column),
        Paragraph((Span(words("scores", **about)),), words.place("scores")),
        words("scores_alt", **about),
    )


def _drawn(bars: Bars, label: str, column: Column) -> Drawing:
    design = column.design
    size = max(label_size(design), design.sizes["caption"] - 1)
    em = size * PT
    context = {
        "width": round(column.width, 2),
        "height": round(19 + 3.4 * em, 2),
        "size": round(em, 4) + 0.0001,
        "shares": bars.shares,
        "marked": bars.marked,
        "ticks": _ticks(bars, column.width / em),
        "label": label,
        "label_width": round(design.loader.fonts.width(label, "label-bold", size), 2),
        "colour": mixed(column.swatch.strong, WHITE, 0.45),
    }
    return book_art(design.loader, "chart", context, column.swatch.line)


def _ticks(bars: Bars, ems: float) -> list[tuple[int | str, float]]:
    """Round values, each with its share of the way along an axis that is `ems` long."""
    reach = len(bars.shares) * bars.step
    last = bars.first + reach - bars.unit
    digits = max(len(f"{end:.0f}") for end in (bars.first, last))
    least = max(bars.step, reach * max(3.6, 0.9 * digits) / ems)
    if least <= bars.unit != 1:  # there is room to name each bar
        values = [bars.first + bar * bars.step for bar in range(len(bars.shares))]
    else:
        every = _round_step(least * 100, (1, 2, 5)) / 100
        values = [n * every for n in range(ceil(bars.first / every), floor(last / every) + 1)]
    return [
        (
            int(value) if value >= 0 and value == int(value) else points(value).replace(",", ""),
            (value - bars.first + bars.unit / 2) / reach,
        )
        for value in values
    ]


def _past_tail(chances: Sequence[tuple[_Value, float]], tail: float = (1 - SHOWN) / 2) -> _Value:
    """The first value at which the chances so far pass `tail`."""
    totals = accumulate(chance for _, chance in chances)
    return next(value for (value, _), total in zip(chances, totals, strict=True) if total > tail)


def _round_step(least: float, digits: Sequence[int]) -> int:
    steps = (digit * 10**power for power in count() for digit in digits)
    return int(next(step for step in steps if step >= least))
