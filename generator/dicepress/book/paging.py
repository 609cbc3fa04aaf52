"""Where pages end. All of a chapter's breaks are chosen together, as TeX chooses a paragraph's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from dicepress.book.rows import KEEP, Row, Stack, stack

TIGHTEST, LOOSEST = 0.75, 1.6  # how far the gaps between rows shrink and stretch
LAST_PAGE = 0.5  # a chapter's last page should be at least this full
HOLE = 0.27  # a page with more of it empty than this is worse than a cut box
FORCED = 5000  # the cost of breaking rows that belong together but outgrow a page
SCRAP, SCRAP_COST = 0.12, 60  # less of a section than this share of a page is not left alone
GOOD = 14  # a page that costs less than this has nothing a reader would notice


@dataclass(frozen=True, slots=True)
class Paging:
    rows: Sequence[Row]
    ends: tuple[int, ...]  # for each page, the index after its last row
    costs: tuple[float, ...]

    @property
    def cost(self) -> float:
        return sum(self.costs) + GOOD * len(self.costs)

    @property
    def good(self) -> bool:
        return all(cost < GOOD for cost in self.costs)

    def pages(self, height: float) -> list[Stack]:
        pages = []
        for start, end in zip((0, *self.ends), self.ends, strict=False):
            rows = list(self.rows[start:end])
            if rows[0].header:
                rows[:1] = rows[0].header, replace(rows[0], gap=0)
            natural = sum(row.height + row.gap for row in rows) - rows[0].gap
            gaps = sum(row.elastic for row in rows[1:])
            stretch = 1 + (height - natural) / gaps if gaps else 1
            pages.append(stack(rows, min(stretch, 1 if end == len(self.rows) else LOOSEST)))
        return pages


def paginate(rows: Sequence[Row], height: float) -> Paging:
    """The best breaks, floating a picture past a little text if it would leave a gap."""
    best, page = _break(rows, height), 0
    while page < len(best.ends) - 1:
        if best.costs[page] >= GOOD and best.rows[best.ends[page]].floats:
            trials = (_break(order, height) for order in _float_orders(best.rows, best.ends[page]))
            trial = min(trials, key=lambda each: each.cost, default=best)
            best = trial if trial.cost < best.cost - GOOD else best
        page += 1
    return best


def _float_orders(rows: Sequence[Row], index: int) -> Iterator[list[Row]]:
    """The rows with a picture put a paragraph or so later, but never past a heading or picture."""
    passed = 0.0
    for end, row in enumerate(rows[index + 1 :], index + 2):
        passed += row.height
        if row.floats or row.anchor or passed > rows[index].height:
            return
        if row.cost == 0:
            yield [*rows[:index], *rows[index + 1 : end], rows[index], *rows[end:]]


def _break_costs(rows: Sequence[Row], height: float) -> list[float]:
    """The cost of a break below each row. More if it strands a small part of a section."""
    depths = [0.0, *accumulate(row.height + row.gap for row in rows)]
    headings = (index for index, row in enumerate(rows) if row.anchor)
    costs = [min(row.cost, FORCED) for row in rows]
    for start, end in pairwise([0, *headings, len(rows)]):
        for cut in range(start + 1, end):
            if min(depths[cut] - depths[start], depths[end] - depths[cut]) < SCRAP * height:
                costs[cut - 1] += SCRAP_COST
    return costs


def _break(rows: Sequence[Row], height: float) -> Paging:
    count = len(rows)
    elastic = [row.elastic for row in rows]
    rigid = [row.gap - row.elastic for row in rows]
    costs = _break_costs(rows, height)
    totals, choices = [0.0] * (count + 1), [(count, 0.0)] * count
    for start in reversed(range(count)):
        first = rows[start]
        solid = (first.header.height if first.header else 0) - rigid[start]
        gaps = -elastic[start]
        best = KEEP
        for end in range(start + 1, count + 1):
            row = rows[end - 1]
            solid, gaps = solid + row.height + rigid[end - 1], gaps + elastic[end - 1]
            if solid + gaps * TIGHTEST > height and end > start + 1:
                break
            if end == count:
                short = max(0, LAST_PAGE - (solid + gaps) / height) if start else 0
                cost = 4000 * short**2
            else:
                hole = max(0, height - solid - gaps * (1 + LOOSEST) / 2) / height
                cost = 1500 * hole**2 + 10_000 * max(0, hole - HOLE) + costs[end - 1]
            if (total := cost + GOOD + totals[end]) <= best:
                best, choices[start] = total, (end, cost)
        totals[start] = best
    pages, start = [], 0
    while start < count:
        pages.append(choices[start])
        start = choices[start][0]
    return Paging(rows, tuple(end for end, _ in pages), tuple(cost for _, cost in pages))
