"""Monte Carlo simulation with seeded dice, in independent numbered batches."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from dicepress.play.dice import seeded
from dicepress.play.playthrough import play
from dicepress.play.search import random_player
from dicepress.protocol import Game

PATIENCE = 10  # a batch gives up once this many of its games have passed the turn cap


@dataclass(frozen=True, slots=True)
class Batch:
    """Counts from games between sensible players, and from matches against random ones."""

    games: int
    wins: list[int]  # by seat
    draws: int
    turns: int  # these two include the unfinished games, as far as they went
    rolls: int
    lengths: list[tuple[int, int]]  # turns, and how many games ended after that many
    matches: int
    matches_won: int


def simulate_batch(game: Game[Any], number: int, games: int, skill: bool = True) -> Batch:
    """The same number gives the same games, wherever and whenever it is played.

    Without `skill` it plays no matches, which take about half the time.
    """
    roll = seeded(game, 2 * number)
    winners: Counter[int | None] = Counter()
    lengths: Counter[int] = Counter()
    played = turns = rolls = 0
    while played < games and played - winners.total() < PATIENCE:
        # Checking every step is slow, and a broken engine nearly always shows in its first game.
        record = play(game, roll, checked=number == played == 0)
        played += 1
        length = record.plays[-1].turn if record.plays else 0
        turns += length
        rolls += sum(each.move is None for each in record.plays)
        if record.result is not None:
            winners[record.result.winner] += 1
            lengths[length] += 1
    matches = played if skill and game.players > 1 else 0
    return Batch(
        games=played,
        wins=[winners[seat] for seat in range(game.players)],
        draws=winners[None],
        turns=turns,
        rolls=rolls,
        lengths=sorted(lengths.items()),
        matches=matches,
        matches_won=_matches_won(game, number, matches),
    )


def _matches_won(game: Game[Any], number: int, matches: int) -> int:
    """One sensible player, who takes each seat in turn, against players who move at random."""
    roll = seeded(game, 2 * number + 1)
    at_random = random_player(game.moves, roll)

    def choose(seat: int, state: Any) -> str:
        return game.sensible(state) if game.seat(state) == seat else at_random(state)

    won = 0
    for match in range(number, number + matches):
        seat = match % game.players
        result = play(game, roll, partial(choose, seat), checked=False).result
        won += result is not None and result.winner == seat
    return won
