"""Which seats the start favours, and which it harms."""

from dataclasses import dataclass

from dicepress.odds.figures import Odds

_TOO_SMALL = 0.00025  # an exact gap below this does not show in the printed figures
_ROUNDING = 0.001  # a lead must lie outside the margin in the printed figures too


@dataclass(frozen=True, slots=True)
class Start:
    """Seats count from 0. Of seats that tie, the earliest is named."""

    even: float  # an even share of all the wins
    best: int
    worst: int
    helped: bool  # whether the best seat is above `even` by more than chance explains
    harmed: bool  # and the worst seat below it


def doubt_of(odds: Odds) -> float:
    """How far a seat's chance must lie from another figure for the difference to be called."""
    return odds.margin + _ROUNDING if odds.margin else _TOO_SMALL


def start_of(odds: Odds) -> Start:
    even, doubt = sum(odds.win) / odds.players, doubt_of(odds)
    most, least = max(odds.win), min(odds.win)
    best, worst = odds.win.index(most), odds.win.index(least)
    # Among many seats, one often strays past its margin by chance. So two must be told apart.
    apart = most - least > 2 * doubt
    return Start(even, best, worst, apart and most - even > doubt, apart and even - least > doubt)
