"""A bounded search of seeded games for events to use as examples."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import partial
from typing import Any, NamedTuple

from dicepress.play.checks import checked_moves
from dicepress.play.dice import seeded
from dicepress.play.playthrough import Play, Player, Playthrough, play
from dicepress.protocol import Die, Event, Game, Roll

MOST_GAMES = 1_000  # so the searches of different seeds share no game
MOST_PLAYS = 20_000  # rolls and moves, over all the games of one search
_MOST_CANDIDATES = 400  # events judged for one wish
_CANDIDATES_AFTER_A_MATCH = 150  # further events judged in the hope of an ideal one


class Fit(IntEnum):
    NO = 0
    WILL_DO = 1
    IDEAL = 2


class Wish(NamedTuple):
    """What to search for: the ids of some events, and a function that rates each occurrence."""

    events: Sequence[str]
    judge: Callable[[Sequence[Play], int, Event], Fit]


class Moment(NamedTuple):
    seed: int
    plays: Sequence[Play]  # the whole game
    at: int
    event: Event


def seeded_games(
    game: Game[Any], seed: int, at_random: bool = False
) -> Iterator[tuple[int, Playthrough]]:
    """Each game and its seed, up to the limits. Moves are `sensible`, unless `at_random`."""
    moves = partial(checked_moves, game)
    first, plays = seed * MOST_GAMES, 0
    for number in range(first, first + MOST_GAMES):
        # Negative seeds keep the moves independent of the dice.
        choose = random_player(moves, seeded(game, -1 - number)) if at_random else None
        played = play(game, seeded(game, number), choose, checked=number == first)
        yield number, played
        plays += len(played.plays)
        if plays >= MOST_PLAYS:
            return


def find(games: Iterator[tuple[int, Playthrough]], wishes: Mapping[str, Wish]) -> dict[str, Moment]:
    """For each wish, the first ideal moment; failing that, the first that will do."""
    found: dict[str, Moment] = {}
    budget = dict.fromkeys(wishes, _MOST_CANDIDATES)
    by_event: dict[str, list[str]] = {}
    for name, wish in wishes.items():
        for rule in wish.events:
            by_event.setdefault(rule, []).append(name)

    while any(budget.values()) and (game := next(games, None)):
        seed, plays = game[0], game[1].plays
        for at, event in ((at, event) for at, each in enumerate(plays) for event in each.events):
            for name in by_event.get(event.rule, ()):
                if not budget[name]:
                    continue
                budget[name] -= 1
                fit = wishes[name].judge(plays, at, event)
                if fit and any(m.plays is plays and m.at == at for m in found.values()):
                    fit = Fit.WILL_DO  # prefer a different moment for each example
                if fit is Fit.IDEAL or (fit and name not in found):
                    found[name] = Moment(seed, plays, at, event)
                    budget[name] = 0 if fit is Fit.IDEAL else _CANDIDATES_AFTER_A_MATCH
    return found


def random_player(
    moves: Callable[[Any], Sequence[str]], roll: Callable[[tuple[Die, ...]], Roll]
) -> Player:
    """Picks by rolling a die that has one of `moves(state)` on each face."""
    return lambda state: roll((tuple(moves(state)),))[0]
