"""The search player, with less practice than it is usually given."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from dicepress import D6, Step
from dicepress.play import search_player as module
from dicepress.play.dice import seeded
from dicepress.play.playthrough import play
from dicepress.play.search import random_player
from dicepress.play.search_player import lacks_sensible, search_player
from support.small_games import Duck, Idle, Nim, Relay, Reroll
from support.toys import pig

SETS = """\
from dicepress.play import dice, playthrough, search_player
from support.small_games import Nim, Result, Step

class Names(Nim):
    start = lambda self: (frozenset("abcdefghijk"), 0)
    moves = lambda self, state: sorted(state[0])
    step = lambda self, state, move: Step((state[0] - {move}, 1 - state[1]))
    result = lambda self, state: None if {"c", "h"} & state[0] else Result(state[1])

search_player._ROUND_STEPS, game = 200, Names()
played = playthrough.play(game, dice.seeded(game, 0), search_player.search_player(game))
print([each.move for each in played.plays])
"""


@pytest.fixture(autouse=True)
def little_practice(monkeypatch):
    monkeypatch.setattr(module, "_ROUND_STEPS", 1_500)
    monkeypatch.setattr(module, "_GAME_STEPS", 400)
    monkeypatch.setattr(module, "_ROUND_GAMES", 100)
    monkeypatch.setattr(module, "_searches", {})


class Slope(Idle):
    """Random play slides back for ever."""

    def moves(self, state):
        return "slide", "climb"

    def step(self, state, action):
        (red, blue), seat = state[:2]
        gain = 1 if action == "climb" else -9
        scores = (red, max(0, blue + gain)) if seat else (max(0, red + gain), blue)
        return Step((scores, 1 - seat, 0, False), (), True)


class Handful(Reroll):
    def dice(self, state):
        return () if state[1] else (D6,) * 20

    def step(self, state, action):
        return super().step(state, action if isinstance(action, str) else (sum(action),))


def test_only_an_engine_with_the_default_lacks_a_sensible_player():
    assert lacks_sensible(Idle()) and not lacks_sensible(pig(20))


@pytest.mark.parametrize("game", [Idle({"goal": 40}), Slope()], ids=lambda g: type(g).__name__)
def test_it_beats_random_play_from_either_seat(game):
    players, won = [search_player(game), random_player(game.moves, seeded(game, -1))], 0
    for seed in range(20):

        def choose(state, seat=seed % 2):
            return players[game.seat(state) != seat](state)

        won += play(game, seeded(game, seed), choose, checked=False).result.winner == seed % 2
    assert won >= 15


def test_it_takes_a_win_in_one():
    assert search_player(Nim())(((0, 0, 0, 0, 14), 0)) == "4-14"
    assert search_player(Idle())(((17, 0), 0, 3, False)) == "hold"


@pytest.mark.parametrize(
    ("game", "kept"),
    [(Reroll(), [4, 5, 6]), (Duck(), [1, 2, 3]), (Relay(players=3), [4, 5, 6])],
    ids=["high", "low", "together"],
)
def test_it_serves_the_aim_in_every_seat(game, kept):
    choose = search_player(game)
    for before in ((5,) * seat for seat in range(game.players)):
        assert [face for face in D6 if choose((before, face, 0)) == "keep"] == kept


def test_a_throw_of_twenty_dice_is_sampled():
    choose = search_player(Handful(players=1))
    assert [choose(((), total, 0)) for total in (65, 75)] == ["reroll", "keep"]


def test_its_moves_do_not_depend_on_the_hash_seed():
    def moves(seed):
        paths = os.pathsep.join([str(Path(__file__).parents[1]), *sys.path])
        env = os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": paths}
        return subprocess.check_output([sys.executable, "-c", SETS], env=env, text=True)

    assert moves("1") == moves("2") != "[]\n"
