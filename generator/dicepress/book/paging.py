"""Where pages end. All of a chapter's breaks are chosen together, as TeX chooses a paragraph's."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from dicepress.book.rows import KEEP, Row, Stack, stack

TIGHTEST, LOOSEST = 0.75, 1.6  # how far the gaps between rows shrink and stretch
LAST_PAGE = 0.66  # a chapter's last page should be at least this full
SHORT_END = 0.25  # or this full, where it may end short
HALF, HALF_EMPTY = 0.56, 500  # with less than this share, it looks half empty, at this cost
HOLE = 0.27  # a page with more of it empty than this is worse than a cut box
FORCED = 5000  # the cost of breaking rows that belong together but outgrow a page
SCRAP, SCRAP_COST = 0.12, 60  # less of a section than this share of a page is not left alone
SHORT, SPLIT_COST = 0.45, 90  # a section of text shorter than this share of a page is kept whole
SECOND_PAGE, PAST_SPREAD = 70, 3000  # the cost of a second page of rules, and of a third
WRONG_PARITY = 400  # of an odd number of pages where an even one is wanted, or the other way round
HOPELESS = 1200  # a page's end that costs this much more than its best is not looked at
GOOD = 14  # a page that costs less than this has nothing a reader would notice


_Way: TypeAlias = tuple[float, tuple[int, ...], tuple[float, ...]]  # a total, and its pages


class Aims(NamedTuple):
    """What a chapter asks for besides full pages."""

    opening: int = 0  # so many rows at its start should stand on one page or two
    one_page: bool = False  # whether it is worth some trouble to keep them to one
    parity: int | None = None  # 0 for an even number of pages, 1 for an odd one
    may_end_short: bool = False  # whether full pages matter more than a full last page


@dataclass(frozen=True, slots=True)
class Paging:
    rows: Sequence[Row]
    ends: tuple[int, ...]  # for each page, the index after its last row
    costs: tuple[float, ...]

    @property
    def cost(self) -> float:
        return sum(self.costs) + GOOD * len(self.costs)

    def pages(self, height: float) -> list[Stack]:
        pages = []
        for start, end in zip((0, *self.ends), self.ends, strict=False):
            rows = list(self.rows[start:end])
            if rows[0].header:
                rows[:1] = rows[0].header, replace(rows[0], gap=0)
            natural = sum(row.height + row.gap for row in rows) - rows[0].gap
            gaps = sum(row.elastic for row in rows[1:])
            stretch = 1 + (height - natural) / gaps if gaps else 1
            is_last = end == len(self.rows) or rows[-1].ends_page
            pages.append(stack(rows, min(stretch, 1 if is_last else LOOSEST)))
        return pages


def paginate(rows: Sequence[Row], height: float, aims: Aims | None = None) -> Paging:
    """The best breaks, floating a picture past a little text if it would leave a gap."""
    aims = aims or Aims()
    best, page = _break(rows, height, aims), 0
    while page < len(best.ends) - 1:
        if best.costs[page] >= GOOD and best.rows[best.ends[page]].floats:
            orders = _float_orders(best.rows, best.ends[page])
            trials = (_break(order, height, aims) for order in orders)
            trial = min(trials, key=lambda each: each.cost, default=best)
            best = trial if trial.cost < best.cost - GOOD else best
        page += 1
    return best


def _float_orders(rows: Sequence[Row], index: int) -> Iterator[list[Row]]:
    """The rows with a picture put a paragraph or so later, but never past a heading or picture."""
    passed = 0.0
    for end, row in enumerate(rows[index + 1 :], index + 2):
        passed += row.height
        if row.floats or row.anchor or row.ends_page or passed > rows[index].height:
            return
        if row.cost == 0:
            yield [*rows[:index], *rows[index + 1 : end], rows[index], *rows[end:]]


def _break_costs(rows: Sequence[Row], height: float) -> list[float]:
    """The cost of a break below each row. More if it cuts a short section, or strands a part."""
    depths = [0.0, *accumulate(row.height + row.gap for row in rows)]
    headings = (index for index, row in enumerate(rows) if row.anchor)
    costs = [min(row.cost, FORCED) for row in rows]
    for start, end in pairwise([0, *headings, len(rows)]):
        short = depths[end] - depths[start] < SHORT * height
        whole = short and not any(row.floats for row in rows[start:end])
        for cut in range(start + 1, end):
            if whole:
                costs[cut - 1] += SPLIT_COST
            elif min(depths[cut] - depths[start], depths[end] - depths[cut]) < SCRAP * height:
                costs[cut - 1] += SCRAP_COST
    return costs


class _Pages(dict[int, list[tuple[int, float]]]):
    """For a page that starts at a row: where it could well end, and what that would cost."""

    def __init__(self, rows: Sequence[Row], height: float, may_end_short: bool) -> None:
        self._full_enough = SHORT_END if may_end_short else LAST_PAGE
        self._half = 0 if may_end_short else HALF
        self._rows, self._height, self._costs = rows, height, _break_costs(rows, height)
        self._asked = [*(n for n, row in enumerate(rows, 1) if row.ends_page), len(rows)]
        self._gaps = [0.0, *accumulate(row.elastic for row in rows)]
        self._depths = [0.0, *accumulate(row.height + row.gap for row in rows)]
        self._tightest = [
            d - (1 - TIGHTEST) * g for d, g in zip(self._depths, self._gaps, strict=True)
        ]

    def __missing__(self, start: int) -> list[tuple[int, float]]:
        first, height = self._rows[start], self._height
        top = self._depths[start] + first.gap - (first.header.height if first.header else 0)
        above = self._gaps[start + 1]
        last = bisect_right(self._tightest, top + height - (1 - TIGHTEST) * above + 1e-9) - 1
        asked = self._asked[bisect_right(self._asked, start)]
        ends, least = [], KEEP
        for end in range(max(min(last, asked), start + 1), start, -1):
            natural, gaps = self._depths[end] - top, self._gaps[end] - above
            if end == len(self._rows):
                full = natural / height if start else 1
                cost = 2500 * max(0, self._full_enough - full) ** 2
                cost += HALF_EMPTY if full < self._half else 0
            elif end == asked:  # its author wants it short, but a few stray lines are a pity
                cost = SCRAP_COST * (natural < SCRAP * height)
            else:
                # This loop is most of paging, and `max` and `min` would be half of it.
                hole = (height - natural - gaps * (LOOSEST - 1) / 2) / height
                cost = 1500 * hole**2 if hole > 0 else 0.0
                if hole > HOLE:
                    cost += 10_000 * (hole - HOLE)
                if cost > least + HOPELESS:  # and shorter pages are worse
                    break
                cost += self._costs[end - 1]
            ends.append((end, cost))
            least = cost if cost < least else least
        found = self[start] = [each for each in ends if each[1] <= least + HOPELESS]
        return found


def _break(rows: Sequence[Row], height: float, aims: Aims) -> Paging:
    """A page's kind is 0 or 1 for the first two, and then 2 and 3 by turns."""
    count, pages = len(rows), _Pages(rows, height, aims.may_end_short)
    following = (1, 2, 3, 2) if aims != Aims() else (0,)
    surcharges = (0, SECOND_PAGE * aims.one_page, PAST_SPREAD, PAST_SPREAD)
    # For each row that a page can start at, and each kind of page: the best way to get there.
    best: list[dict[int, _Way]] = [{} for _ in range(count + 1)]
    best[0][0] = 0, (), ()
    for start in range(count):
        for kind, (total, ends, costs) in best[start].items():
            extra, then = surcharges[kind] * (start < aims.opening), following[kind]
            wrong = WRONG_PARITY if aims.parity not in (None, (kind + 1) % 2) else 0
            for end, cost in pages[start]:
                cost += extra + wrong if end == count else extra
                known = best[end].get(then)
                if known is None or total + cost + GOOD <= known[0]:
                    best[end][then] = total + cost + GOOD, (*ends, end), (*costs, cost)
    _, ends, costs = min(best[count].values())
    return Paging(rows, ends, costs)
