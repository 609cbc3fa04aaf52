"""The counts that a fair randomiser gives, for a reader to test a real one against."""

import math
from collections.abc import Sequence
from itertools import count
from typing import Any

from dicepress.errors import InputError
from dicepress.protocol import Game

CONFIDENCE = 19 / 20
MOST_DROPS, MOST_OUTCOMES = 1000, 20


def fair_range(game: Game[Any], drops: int) -> tuple[int, int]:
    """The narrowest range that holds every outcome's count at once, at least 19 times in 20.

    Each drop is the game's first roll. A range for one outcome alone would fail a fair
    randomiser with six outcomes about one time in five.
    """
    if type(drops) is not int or not 1 <= drops <= MOST_DROPS:
        raise InputError(f"fair_range() takes a whole number of drops, from 1 to {MOST_DROPS:,}.")
    start = game.start()
    if not game.randomiser or math.prod(map(len, game.dice(start))) > MOST_OUTCOMES:
        raise InputError(f"fair_range() is for a randomiser with up to {MOST_OUTCOMES} outcomes.")
    chances = [float(chance) for _, chance in game.chances(start)]
    middle = drops * (min(chances) + max(chances)) / 2
    for width in count():
        centred = round(middle - width / 2)
        lows = {max(0, centred + aside) for aside in range(-2, 3)}
        best, low = max((_all_within(chances, drops, low, low + width), low) for low in lows)
        if best >= CONFIDENCE:
            return low, min(low + width, drops)
    raise AssertionError


def _all_within(chances: Sequence[float], drops: int, low: int, high: int) -> float:
    """Multinomial counts are independent Poisson counts, given that they add up to `drops`."""
    import numpy as np  # slow to load, and only a randomiser's chapter needs it

    def poisson(mean: float, k: int) -> float:
        return math.exp(k * math.log(mean) - mean - math.lgamma(k + 1))

    sums = np.ones(1)
    for chance in chances:
        sums = np.convolve(sums, [poisson(drops * chance, k) for k in range(low, high + 1)])
    above = drops - low * len(chances)
    return float(sums[above]) / poisson(drops, drops) if 0 <= above < len(sums) else 0.0
