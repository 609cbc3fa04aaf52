"""How many players the book's odds are for."""

from dicepress.odds.figures import Odds
from dicepress.pieces.recipes import seated
from dicepress.plan import Plan
from dicepress.project.project import GameEntry
from dicepress.project.settings import usual_players


def tables_of(plan: Plan, entry: GameEntry) -> tuple[int, ...]:
    """The table that the book is for, and then the usual one if it differs.

    Tips come from solving the usual table, and a project's own text may have been written for it.
    """
    if not entry.has_engine:
        return ()
    usual = usual_players(entry.engine)
    if plan.players is None or seated(entry, plan.players) == usual:
        return (usual,)
    return seated(entry, plan.players), usual


def must_name_table(plan: Plan, odds: Odds) -> bool:
    """Figures that name no number of players are for two, in a book that is for any number."""
    return plan.players is not None or odds.players != 2
