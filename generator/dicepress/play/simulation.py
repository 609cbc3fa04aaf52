"""Monte Carlo simulation with seeded dice, in independent numbered batches."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import Any

from dicepress.play.checks import missing_scores
from dicepress.play.dice import seeded
from dicepress.play.goal import is_cooperative
from dicepress.play.playthrough import Player, play
from dicepress.play.search import random_player
from dicepress.protocol import Game

PATIENCE = 10  # a batch gives up once this many of its games have passed the turn cap


@dataclass(frozen=True, slots=True)
class Batch:
    """Counts from games between good players, and from matches with random ones."""

    games: int
    wins: list[int]  # by seat
    draws: int
    turns: int  # these two include the unfinished games, as far as they went
    rolls: int
    lengths: list[tuple[int, int]]  # turns, and how many games ended after that many
    matches: int
    matches_won: int
    scores: list[tuple[float, int]]  # seat 1's score, and how many games ended with it
    score_sums: list[float]  # by seat; both are empty if the game gives no scores


def simulate_batch(
    game: Game[Any], number: int, games: int, skill: bool = True, player: Player | None = None
) -> Batch:
    """The same number gives the same games, wherever and whenever it is played.

    Without `skill` it plays no matches, which take about half the time. The default `player`
    is the game's sensible one.
    """
    player, cooperative = player or game.sensible, is_cooperative(game)
    roll = seeded(game, 2 * number)
    winners: Counter[int | None] = Counter()
    lengths: Counter[int] = Counter()
    scores: list[list[float]] = []
    played = turns = rolls = 0
    while played < games and played - winners.total() < PATIENCE:
        # Checking every step is slow, and a broken engine nearly always shows in its first game.
        record = play(game, roll, player, checked=number == played == 0)
        played += 1
        length = record.plays[-1].turn if record.plays else 0
        turns += length
        rolls += sum(each.move is None for each in record.plays)
        if record.result is not None:
            winners[record.result.winner] += 1
            lengths[length] += 1
            if record.result.scores:
                scores.append([float(score) for score in record.result.scores])
    if 0 < len(scores) < winners.total():
        raise missing_scores(game)
    won = winners.total() - winners[None]
    matches = played if skill and (game.players > 1 or cooperative) else 0
    return Batch(
        games=played,
        wins=[won if cooperative else winners[seat] for seat in range(game.players)],
        draws=winners[None],
        turns=turns,
        rolls=rolls,
        lengths=sorted(lengths.items()),
        matches=matches,
        matches_won=_matches_won(game, number, matches, None if cooperative else player),
        scores=sorted(Counter(each[0] for each in scores).items()),
        score_sums=[sum(seat) for seat in zip(*scores, strict=True)],
    )


def _matches_won(game: Game[Any], number: int, matches: int, player: Player | None) -> int:
    """The wins of `player`, who takes each seat in turn, against players who move at random.

    With no `player`, the wins of a whole table that moves at random.
    """
    roll = seeded(game, 2 * number + 1)
    at_random = random_player(game.moves, roll)

    def choose(seat: int, state: Any) -> str:
        return player(state) if player and game.seat(state) == seat else at_random(state)

    won = 0
    for match in range(number, number + matches):
        seat = match % game.players
        result = play(game, roll, partial(choose, seat), checked=False).result
        if result is not None and result.winner is not None:
            won += player is None or result.winner == seat
    return won
