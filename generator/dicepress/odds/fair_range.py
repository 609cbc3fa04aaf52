"""The counts that a fair randomiser gives, for a reader to test a real one against."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from operator import mul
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

    def best(width: int) -> tuple[float, int]:
        """The chance of the likeliest range of this width, and where it starts."""
        lows = {max(0, round(middle - width / 2) + aside) for aside in range(-2, 3)}
        return max((_all_within(chances, drops, low, low + width), low) for low in lows)

    # Four standard deviations each way are always enough.
    widths = range(math.ceil(drops * (max(chances) - min(chances)) + 4 * math.sqrt(drops)))
    width = bisect_left(widths, True, key=lambda each: best(each)[0] >= CONFIDENCE)
    _, low = best(width)
    return low, min(low + width, drops)


def _all_within(chances: Sequence[float], drops: int, low: int, high: int) -> float:
    """Multinomial counts are independent Poisson counts, given that they add up to `drops`."""

    def poisson(mean: float, k: int) -> float:
        return math.exp(k * math.log(mean) - mean - math.lgamma(k + 1))

    if (spare := drops - low * len(chances)) < 0:
        return 0.0
    sums = [1.0] + [0.0] * spare  # by how far the counts so far lie above `low`, in all
    for chance in chances:
        own = [poisson(drops * chance, k) for k in range(low, high + 1)]
        sums = [sum(map(mul, own, sums[total::-1])) for total in range(spare + 1)]
    return sums[spare] / poisson(drops, drops)
