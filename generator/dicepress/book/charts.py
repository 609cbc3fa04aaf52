"""The bar chart in an odds panel: how long a game lasts, or what a randomiser gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count

from dicepress.book.blocks import Chart, Paragraph, Picture
from dicepress.book.design import Column
from dicepress.book.lines import lines
from dicepress.book.marks import at
from dicepress.book.pictures import book_art, described, label_size
from dicepress.book.rows import Row, side_by_side
from dicepress.odds.figures import Odds
from dicepress.press.colours import mixed
from dicepress.press.drawing import PT, WHITE
from dicepress.press.text import Span

MOST_BARS = 32
SHOWN = 0.99  # the share of games that the chart reaches to


@dataclass(frozen=True, slots=True)
class Bars:
    shares: tuple[float, ...]
    first: int  # the lowest value in the first bar
    step: int  # values a bar
    marked: int  # the bar that holds the median, or the likeliest count


def bars_of(odds: Odds) -> Bars:
    if odds.distribution:
        shares = odds.distribution
        return Bars(shares, 0, 1, shares.index(max(shares)))
    reached = (n for n, total in enumerate(accumulate(odds.lengths), 1) if total >= SHOWN)
    longest = next(reached, len(odds.lengths))
    step = _round_step(longest / MOST_BARS, (1, 2, 4, 10))
    shares = tuple(sum(odds.lengths[n : n + step]) for n in range(0, longest, step))
    return Bars(shares, 1, step, min((odds.median - 1) // step, len(shares) - 1))


def chart(block: Chart, column: Column) -> list[Row]:
    shown = chart_picture(block, column)
    drawing, caption = shown.drawing, shown.caption
    row = described(Row(drawing.height, (at(column.left, -drawing.height, drawing),)), shown.alt)
    text = column.font("label", "caption", leading=1.25)
    return [side_by_side([[row, *lines(text, caption.spans, caption.place, 0.6)]])]


def chart_picture(block: Chart, column: Column) -> Picture:
    """As wide as the column."""
    design, odds, bars = column.design, block.odds, bars_of(block.odds)
    size = max(label_size(design), design.sizes["caption"] - 1)
    em = size * PT
    reach = len(bars.shares) * bars.step
    every = _round_step(max(bars.step, reach * 3.6 * em / column.width), (1, 2, 5))
    ticks = [value for value in range(0, reach + bars.first, every) if value >= bars.first]
    kind = "counts" if odds.distribution else "lengths"
    value = bars.marked if odds.distribution else odds.median
    label = design.words(f"{kind}_mark", value=value)
    context = {
        "width": round(column.width, 2),
        "height": round(19 + 3.4 * em, 2),
        "size": round(em, 4) + 0.0001,
        "shares": bars.shares,
        "marked": bars.marked,
        "ticks": [(tick, (tick - bars.first + 0.5) / reach) for tick in ticks],
        "label": label,
        "label_width": round(design.loader.fonts.width(label, "label-bold", size), 2),
        "colour": mixed(column.swatch.strong, WHITE, 0.45),
    }
    drawing = book_art(design.loader, "chart", context, column.swatch.line)
    key = "lengths_for" if block.named and not odds.distribution else kind
    caption = design.words(key, step=bars.step, games=odds.games, players=odds.players)
    alt = design.words(f"{kind}_alt", odds=odds.as_data(), value=value)
    return Picture(drawing, Paragraph((Span(caption),), design.words.place(key)), alt)


def _round_step(least: float, digits: Sequence[int]) -> int:
    steps = (digit * 10**power for power in count() for digit in digits)
    return int(next(step for step in steps if step >= least))
