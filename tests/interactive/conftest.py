import pytest

from dicepress.interactive import adviser, estimate
from dicepress.odds.figures import best_play_of
from dicepress.play import search_player
from support.games import ENGINES

SOLVED = {}


def solved_once(game):
    if game.id not in ENGINES:
        return best_play_of(game)
    if (key := (type(game), game.players, str(game.settings))) not in SOLVED:
        SOLVED[key] = best_play_of(game)
    return SOLVED[key]


@pytest.fixture(autouse=True)
def quick_advice(monkeypatch):
    monkeypatch.setattr(estimate, "STEPS", 2_000)
    monkeypatch.setattr(search_player, "_ROUND_STEPS", 600)
    monkeypatch.setattr(adviser, "best_play_of", solved_once)
