"""Measures the search player, for docs/playing.md: python tests/benchmarks/search_player.py"""

import sys
import time
from pathlib import Path
from statistics import fmean

sys.path.insert(0, str(Path(__file__).parents[1]))

from dicepress.games.towerdice import Towerdice
from dicepress.games.tween import Tween
from dicepress.play.best_play import best_play
from dicepress.play.dice import seeded
from dicepress.play.playthrough import play
from dicepress.play.search import random_player
from dicepress.play.search_player import search_player
from support.folk_games import Orchard, ShutTheBox
from support.small_games import Idle, Nim
from support.toys import pig

GAMES = 400


def outcome(game, players, seat, seed):
    """The seat's score, if that is the aim, and otherwise whether it won."""
    result = play(game, seeded(game, seed), lambda s: players[game.seat(s)](s), False).result
    if game.aim != "win":
        return result.scores[seat]
    return bool(result) and result.winner == (0 if game.cooperative else seat)


def against(game, player, rival):
    """It takes each seat in turn, with the same dice for each."""
    tables = [(player, rival), (rival, player)]
    return fmean(outcome(game, tables[n % 2], n % 2, n // 2) for n in range(GAMES))


def alone(game, player):
    return fmean(outcome(game, [player] * game.players, 0, n) for n in range(5 * GAMES))


def measure(name, game, solve=True):
    search, began = search_player(game), time.process_time()
    play(game, seeded(game, -1), search, False)
    practised = time.process_time()
    for seed in range(20):
        play(game, seeded(game, -2 - seed), search, False)
    costs = (
        f"{practised - began:.1f} s, then {(time.process_time() - practised) * 50:.0f} ms a game"
    )
    others = {
        "first": lambda state: game.moves(state)[0],
        "random": random_player(game.moves, seeded(game, -99)),
    }
    if solve:
        best = best_play(game)
        others["best"] = lambda state: best.moves(state)[0]
    if game.cooperative or game.players == 1:
        found = {who: alone(game, each) for who, each in {"search": search, **others}.items()}
    else:
        found = {who: against(game, search, each) for who, each in others.items()}
    print(name, costs, *(f"{who} {figure:.3f}" for who, figure in found.items()), sep="; ")


if __name__ == "__main__":
    measure("Pig to 50, roll first", pig(50))
    measure("Pig to 200, hold first", Idle({"goal": 200}), solve=False)
    measure("Nim", Nim(), solve=False)
    measure("Tween", Tween())
    measure("Shut the Box", ShutTheBox(players=1))
    measure("Orchard", Orchard())
    measure("Towerdice", Towerdice())
