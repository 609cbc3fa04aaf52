"""The exact distribution of a randomiser's tally."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from dicepress.errors import InputError
from dicepress.play.branches import Branches, Unsolvable
from dicepress.play.checks import place_of, refuse
from dicepress.protocol import Game

MAX_VISITS = 1_000_000
_NEGLIGIBLE = 1e-14


def tally_distribution(game: Game[Any]) -> list[float]:
    """The chance of 0, 1, 2…, found by propagating each state's probability step by step."""
    branches = Branches(game)
    tallies: defaultdict[int, float] = defaultdict(float)
    active = [(game.start(), 1.0)]
    visits = 0
    while sum(chance for _, chance in active) > _NEGLIGIBLE:
        visits += len(active)
        if visits > MAX_VISITS:
            problem = f"more than {MAX_VISITS:,} states. Give a key() that merges those alike."
            raise InputError(f'the randomiser "{game.id}" has {problem}', place_of(game, "key"))
        following: dict[Hashable, tuple[Any, float]] = {}
        for state, so_far in active:
            try:
                _, actions, chances = branches.at(state)
            except Unsolvable as reason:
                problem = f'the randomiser "{game.id}" has no odds, because {reason}.'
                raise InputError(f"{problem} Roll fewer at once.", place_of(game, "dice")) from None
            for action, chance in zip(actions, chances, strict=True):
                after = game.step(state, action).state
                if game.result(after) is not None:
                    tallies[_tally(game, after)] += so_far * chance
                    continue
                first, others = following.get(key := game.key(after), (after, 0.0))
                following[key] = first, others + so_far * chance
        active = list(following.values())
    return [tallies[count] for count in range(max(tallies) + 1)]


def _tally(game: Game[Any], state: Any) -> int:
    count = game.tally(state)
    if not isinstance(count, int) or count < 0:
        refuse(game, "tally", "a whole number from 0", count)
    return count
