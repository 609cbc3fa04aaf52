"""Which seats the start favours, and which it harms."""

from dataclasses import dataclass

from dicepress.odds.figures import Odds

_TOO_SMALL = 0.00025  # an exact gap below this does not show in the printed figures


@dataclass(frozen=True, slots=True)
class Start:
    """Seats count from 0. Of seats that tie, the earliest is named."""

    even: float  # an even share of all the wins
    best: int
    worst: int
    helped: bool  # whether the best seat is above `even` by more than chance explains
    harmed: bool  # and the worst seat below it


def start_of(odds: Odds) -> Start:
    even, doubt = sum(odds.win) / odds.players, odds.margin or _TOO_SMALL
    most, least = max(odds.win), min(odds.win)
    best, worst = odds.win.index(most), odds.win.index(least)
    return Start(even, best, worst, most - even > doubt, even - least > doubt)
