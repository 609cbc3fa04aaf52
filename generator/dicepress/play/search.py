"""A bounded search of seeded games for moments worth telling."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from dicepress.play.checks import check_moves
from dicepress.play.dice import seeded
from dicepress.play.playthrough import Play, Player, Playthrough, play
from dicepress.protocol import Event, Game

MOST_GAMES = 1_000  # so the searches of different seeds share no game
MOST_PLAYS = 20_000  # rolls and moves, over all the games of one search
_MOST_LOOKS = 400  # at the events of one wish
_LOOKS_FOR_A_BETTER_ONE = 150


class Fit(IntEnum):
    NO = 0
    WILL_DO = 1
    IDEAL = 2


class Wish(NamedTuple):
    """A moment to look for: one of some events, judged in the game that it comes from."""

    events: Sequence[str]
    judge: Callable[[Sequence[Play], int, Event], Fit]


class Moment(NamedTuple):
    seed: int
    plays: Sequence[Play]  # the whole game
    at: int
    event: Event


def seeded_games(
    game: Game[Any], seed: int, careless: bool = False
) -> Iterator[tuple[int, Playthrough]]:
    """Games, each with the seed of its dice, until the bounds are met.

    The players are sensible, unless they are `careless` and pick their moves at random.
    """
    first, plays = seed * MOST_GAMES, 0
    for number in range(first, first + MOST_GAMES):
        choose = _at_random(game, number) if careless else None
        played = play(game, seeded(game, number), choose, checked=number == first)
        yield number, played
        plays += len(played.plays)
        if plays >= MOST_PLAYS:
            return


def find(games: Iterator[tuple[int, Playthrough]], wishes: Mapping[str, Wish]) -> dict[str, Moment]:
    """For each wish, the first ideal moment; failing that, the first that will do."""
    found: dict[str, Moment] = {}
    looks_left = dict.fromkeys(wishes, _MOST_LOOKS)
    by_event: dict[str, list[str]] = {}
    for name, wish in wishes.items():
        for rule in wish.events:
            by_event.setdefault(rule, []).append(name)

    while any(looks_left.values()) and (game := next(games, None)):
        seed, plays = game[0], game[1].plays
        for at, event in ((at, event) for at, each in enumerate(plays) for event in each.events):
            for name in by_event.get(event.rule, ()):
                if not looks_left[name]:
                    continue
                looks_left[name] -= 1
                fit = wishes[name].judge(plays, at, event)
                if fit and any(m.plays is plays and m.at == at for m in found.values()):
                    fit = Fit.WILL_DO  # two lessons read better from two moments
                if fit is Fit.IDEAL or (fit and name not in found):
                    found[name] = Moment(seed, plays, at, event)
                    looks_left[name] = 0 if fit is Fit.IDEAL else _LOOKS_FOR_A_BETTER_ONE
    return found


def _at_random(game: Game[Any], seed: int) -> Player:
    pick = seeded(game, -1 - seed)  # a stream that no dice use

    def choose(state: Any) -> str:
        return str(pick((tuple(check_moves(game, game.moves(state), state)),))[0])

    return choose
