"""What must hold for every engine, at any settings."""

import ast
import json
import sys
from collections import Counter
from inspect import getmodule, getsource
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicepress
from dicepress import Game
from dicepress.play.dice import seeded
from dicepress.play.playthrough import play
from dicepress.play.solver import solve
from support.games import ENGINES, any_game, single_changes

each_engine = pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)
seeds = st.integers(0, 10**6)


def opening(game, seed, rolls=80):
    """Random moves, with every state and step held to the protocol."""
    dice, left, random = seeded(game, seed), iter(range(rolls)), Random(seed)
    return play(
        game,
        lambda asked: None if next(left, None) is None else dice(asked),
        lambda state: random.choice(game.moves(state)),
    )


def outlook(game, state, step):
    """Where a step leads, as seen by the player who took it."""
    seat, result = game.seat(state), game.result(step.state)
    if result:
        return result.winner if result.winner is None else (result.winner - seat) % game.players
    return game.key(step.state), (game.seat(step.state) - seat) % game.players, step.ends_turn


def spread(game, state, chances):
    spread = Counter()
    for action, chance in chances:
        spread[outlook(game, state, game.step(state, action))] += chance
    return spread


def future(game, state):
    choices = game.chances(state) if game.dice(state) else [(m, 1) for m in game.moves(state)]
    return spread(game, state, choices)


def test_the_registry_finds_seven_games_and_the_device():
    assert len(ENGINES) == 8
    assert [name for name, engine in ENGINES.items() if engine.randomiser] == ["branch-of-fate"]


@each_engine
def test_an_engine_needs_only_the_public_api_so_that_it_can_be_copied(engine):
    for node in ast.walk(ast.parse(getsource(getmodule(engine)))):
        if isinstance(node, ast.ImportFrom) and node.module == "dicepress.protocol":
            assert {alias.name for alias in node.names} <= set(dicepress.__all__)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", node.names[0].name)
            assert module.partition(".")[0] in sys.stdlib_module_names


@each_engine
@settings(max_examples=20)
@given(data=st.data(), seed=seeds)
def test_play_keeps_to_the_protocol_and_gives_plain_data(engine, data, seed):
    game = data.draw(any_game(engine))
    played = opening(game, seed)
    for plain in (game.facts(), *(game.view(each.after) for each in played.plays)):
        assert json.loads(json.dumps(plain)) == plain
    assert all(
        game.key(game.tidied(p.after)) == game.key(p.after) for p in played.plays if game.solvable
    )
    assert all(each.events for each in played.plays)
    assert played.result is None or played.plays[-1].ends_turn
    assert opening(game, seed) == played


@each_engine
@settings(max_examples=20)
@given(data=st.data(), seed=seeds)
def test_invariants(engine, data, seed):
    game = data.draw(any_game(engine))
    for each in opening(game, seed).plays:
        assert INVARIANTS[engine.id](game, game.view(each.before), game.view(each.after))


@each_engine
def test_different_seeds_give_different_games(engine):
    game = engine(players=max(engine.seats))
    games = {tuple(p.rolls for p in play(game, seeded(game, seed)).plays) for seed in range(5)}
    assert len(games) > 1


@each_engine
@settings(max_examples=10)
@given(data=st.data(), seed=seeds)
def test_merged_chances_equal_those_of_every_roll(engine, data, seed):
    game = data.draw(any_game(engine))
    states = {game.key(each.before): each.before for each in opening(game, seed, 25).plays}
    for state in states.values():
        if 0 < len(game.dice(state)) <= 4:
            assert future(game, state) == spread(game, state, Game.chances(game, state))


@pytest.mark.parametrize("engine", [e for e in ENGINES.values() if e.solvable], ids=lambda e: e.id)
def test_states_with_one_key_play_alike(engine):
    merged = 0
    for changes in single_changes(engine):
        game, seen = engine(changes, min(max(engine.seats), 2)), {}
        for state in {p.before for seed in range(25) for p in opening(game, seed, 20).plays}:
            if (other := seen.setdefault(game.key(state), state)) != state:
                assert future(game, state) == future(game, other), (state, other)
                merged += 1
    assert merged


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("djibouti", {"cards": 8}),
        ("djibouti", {"cards": 12}),
        ("tween", {"finish": 18}),
        ("towerdice", {"after_hit": "attack-again"}),
    ],
)
def test_the_sensible_player_gives_away_under_one_game_in_a_hundred(name, changes):
    class SensibleFirst(ENGINES[name]):
        def moves(self, state):
            return [free.sensible(state)] if self.seat(state) == 0 else free.moves(state)

        def key(self, state):
            return self.seat(state), free.key(state)

        def advice(self, chance):
            return {}

    free = ENGINES[name](changes)
    assert 0 <= round(solve(free).win[0] - solve(SensibleFirst(changes)).win[0], 9) < 0.01


@pytest.mark.parametrize("name", [name for name, e in ENGINES.items() if not e.solvable])
def test_the_sensible_player_beats_random_play_where_nothing_is_solved(name):
    game, random = ENGINES[name](), Random(1)

    def choose(state):  # the sensible player sits second, where the start is no help
        return game.sensible(state) if game.seat(state) else random.choice(game.moves(state))

    games = [play(game, seeded(game, seed), choose, checked=False) for seed in range(300)]
    assert sum(played.result.winner == 1 for played in games) > 0.57 * len(games)


def _never_falls(key):
    return lambda game, old, new: all(a <= b for a, b in zip(old[key], new[key], strict=True))


def _counters_come_from_the_box(game, old, new):
    inside = Counter((space["seat"], space["label"]) for space in new["spaces"] if space)
    specials = {"splat": game.settings["splats"], "double": game.settings["doubles"]}
    return len(new["spaces"]) == game.settings["spaces"] and all(
        count <= specials.get(label, game.supply) for (_, label), count in inside.items()
    )


def _lives_are_safe_or_lost_for_good(game, old, new):
    pairs = [
        pair
        for rows in zip(old["lives"], new["lives"], strict=True)
        for pair in zip(*rows, strict=True)
    ]
    return not new["out"][new["seat"]] and all(
        now is None or (was is not None and new["lowest"] <= now <= new["highest"])
        for was, now in pairs
    )


INVARIANTS = {
    "djibouti": lambda game, old, new: sum(new["counts"]) == game.settings["cards"],
    "in-and-out": _counters_come_from_the_box,
    "six-out-of-six": lambda game, old, new: all(
        now == was or (seat == old["seat"] and 1 <= now <= was + 1)
        for seat, (was, now) in enumerate(zip(old["stages"], new["stages"], strict=True))
    ),
    "tween": _never_falls("scores"),
    "towerdice": lambda game, old, new: (
        min(new["rebuilds_left"] or [0]) >= 0 and all(len(row) == 4 for row in new["towers"])
    ),
    "numero": lambda game, old, new: (
        _never_falls("dice")(game, old, new)
        and len(set(new["run"])) == len(new["run"]) <= sum(new["points"]) < new["goal"]
    ),
    "icarus": _lives_are_safe_or_lost_for_good,
    "branch-of-fate": lambda game, old, new: (
        sorted(n for held in (*new["spheres"], new["waiting"]) for n in held)
        == list(range(1, game.settings["counters"] + 1))
    ),
}
