"""The sheets of components.pdf and kit.pdf."""

from collections.abc import Callable, Sequence

from dicepress.kit.jobs import Jobs
from dicepress.kit.sheets import PrintedPart
from dicepress.plan import Plan
from dicepress.press.imposition import STOCKS
from dicepress.press.page_order import combined
from dicepress.press.printed import PrintedSheet


def packing(plan: Plan, jobs: Jobs) -> Callable[[Sequence[PrintedPart]], list[PrintedSheet]]:
    """Starts the work, and returns a call that waits for the pages, in the order for printing."""

    def packed(parts: Sequence[PrintedPart]) -> list[PrintedSheet]:
        marked = [_bookmarked(part.sheets, part.title) for part in parts]
        # Paper, then card, so that the printer's tray is changed once.
        runs = ([s for s in sheets if s.stock == stock] for stock in STOCKS for sheets in marked)
        return combined(runs, plan.options)

    return packed


def _bookmarked(sheets: Sequence[PrintedSheet], title: str) -> list[PrintedSheet]:
    """The bookmark goes on the first sheet of card, or else on the first sheet."""
    first = min(sheets, key=lambda sheet: sheet.stock != "card", default=None)
    return [sheet.bookmarked(title) if sheet is first else sheet for sheet in sheets]
