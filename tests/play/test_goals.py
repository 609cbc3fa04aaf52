"""Random small games with scores, cooperation or many players, against plain enumeration."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from dicepress import Game, Result, Step
from dicepress.play.best_play import best_play
from dicepress.play.branches import Unsolvable
from dicepress.play.solver import solve


class Round(Game):
    """A state is a room and a seat. A door is (room, seats further on, whether the turn ends).

    An ending is (the winner or None, scores), both counted from the seat that it is reached by.
    """

    id = "round"

    def __init__(self, rooms, endings, players, aim="win", cooperative=False, first=0):
        super().__init__({}, players)
        self.rooms, self.endings, self.first = rooms, endings, first
        self.aim, self.cooperative = aim, cooperative

    def start(self):
        return next(iter(self.rooms)), self.first

    def seat(self, state):
        return state[1]

    def dice(self, state):
        return (tuple(range(len(self.rooms[state[0]]))),) if state[0][0] == "r" else ()

    def moves(self, state):
        return [str(door) for door in range(len(self.rooms[state[0]]))]

    def step(self, state, action):
        room, shift, ends_turn = self.rooms[state[0]][int(action[0])]
        return Step((room, (state[1] + shift) % self.players), (), ends_turn)

    def result(self, state):
        if state[0] not in self.endings:
            return None
        (winner, scores), seat = self.endings[state[0]], state[1]
        if winner is not None:
            winner = 0 if self.cooperative else (winner + seat) % self.players
        return Result(winner, scores[-seat:] + scores[:-seat])


class KeyedRound(Round):
    def key(self, state):
        return state[0]


def random_round(seed, players, aim, cooperative, scored):
    """Every roll may end it. Rivals for scores get no loops, which may have no one answer."""
    random = Random(f"{seed} {players} {aim} {cooperative}")
    loops = aim == "win" or players != 2 or cooperative
    most_moves = 3 if players <= 2 or cooperative else 1
    endings = {
        f"e{n}": (
            random.choice([None, *range(players)]),
            tuple(random.choice([-7, -1.5, 0, 2, 2.25, 30]) for _ in range(players * scored)),
        )
        for n in range(4)
    }
    names = [f"{kind}{n}" for n in range(5) for kind in "cr"]

    def doors(rooms, count):
        picked = random.sample(rooms, min(count, len(rooms)))
        return [(room, random.randrange(players), random.random() < 0.5) for room in picked]

    rooms = {}
    for at, name in enumerate(names):
        ahead = names if loops else names[at + 1 :]
        if name[0] == "c":
            rolls = [room for room in ahead if room[0] == "r"]
            rooms[name] = doors(rolls, random.randint(1, most_moves))
        else:
            rooms[name] = doors(ahead, random.randint(1, 3)) + doors(list(endings), 1)
    engine = KeyedRound if seed % 2 else Round
    return engine(rooms, endings, players, aim, cooperative, first=seed % players)


def enumerated(game):
    """By state: the chance of each result, and then the turns to come. Seats are never turned."""
    seats = range(game.players)
    ends = [(room, seat) for room in game.endings for seat in seats]
    results = [game.result(end) for end in ends]

    def payoff(result, seat):
        if game.aim == "win":
            return 0 if result.winner is None else 1 if won(game, result, seat) else -1
        score = np.mean(result.scores) if game.cooperative else result.scores[seat]
        return score if game.aim == "high" else -score

    payoffs = [np.array([*(payoff(result, seat) for result in results), 0]) for seat in seats]
    *certain, a_turn = np.eye(len(ends) + 1)
    states = [(room, seat) for room in reversed(game.rooms) for seat in seats]
    future = dict.fromkeys(states, 0 * a_turn) | dict(zip(ends, certain, strict=True))
    moved = 1
    while moved > 1e-13:
        moved = 0
        for state in states:
            steps = [game.step(state, move) for move in game.moves(state)]
            ways = [future[s.state] + a_turn * (s.ends_turn or s.state in ends) for s in steps]
            for rank in () if game.dice(state) else (payoffs[state[1]], -a_turn):
                top = max(way @ rank for way in ways)
                ways = [way for way in ways if way @ rank > top - 1e-10]
            mean = sum(ways) / len(ways)
            moved, future[state] = max(moved, abs(mean - future[state]).max()), mean
    return results, future


def won(game, result, seat):
    return result.winner == (0 if game.cooperative else seat)


@pytest.mark.parametrize(
    ("players", "aim", "cooperative", "scored"),
    [
        (1, "high", False, True),
        (1, "low", False, True),
        (2, "win", False, True),
        (2, "high", False, True),
        (2, "low", False, True),
        (3, "win", False, False),
        (4, "low", False, True),
        (2, "win", True, False),
        (4, "win", True, False),
        (3, "win", True, True),
        (3, "high", True, True),
    ],
)
def test_any_small_game_agrees_with_plain_enumeration(players, aim, cooperative, scored, caplog):
    for seed in range(4):
        game = random_round(seed, players, aim, cooperative, scored)
        solution, best, (results, future) = solve(game), best_play(game), enumerated(game)
        *chances, turns = future[game.start()]
        assert solution.turns == pytest.approx(turns), seed
        assert sum(n * p for n, p in enumerate(solution.lengths, 1)) == pytest.approx(turns)
        nobody = sum(p for end, p in zip(results, chances, strict=True) if end.winner is None)
        assert solution.draw == pytest.approx(nobody, abs=1e-9), seed
        scores = Counter()
        for result, chance in zip(results, chances, strict=True):
            scores[result.scores] += chance * scored
        assert {s: p for s, p in solution.scores.items() if p > 1e-10} == pytest.approx(
            {s: p for s, p in scores.items() if p > 1e-10}
        ), seed
        for state in filter(best.knows, future):
            for seat in range(players):
                wins = future[state][:-1] @ [won(game, result, seat) for result in results]
                assert best.chance(state, seat) == pytest.approx(wins, abs=1e-9), seed
                if scored:
                    mean = future[state][:-1] @ [result.scores[seat] for result in results]
                    assert best.score(state, seat) == pytest.approx(mean, abs=1e-8), seed
    assert not caplog.records  # no right key was taken for a wrong one


@pytest.mark.parametrize(("aim", "scores", "mean"), [("high", (-5, -3), -4), ("low", (5, 3), 4)])
@pytest.mark.parametrize("ends_turn", [False, True])
def test_nobody_idles_to_put_off_a_bad_score(aim, scores, mean, ends_turn):
    rooms = {"c": [("c", 0, ends_turn), ("r", 0, False)], "r": [("a", 0, True), ("b", 0, True)]}
    game = Round(rooms, {"a": (None, scores[:1]), "b": (None, scores[1:])}, 1, aim)
    best = best_play(game)
    assert (best.score(game.start(), 0), best.turns) == pytest.approx((mean, 1))


def test_each_rival_seeks_its_own_score_not_the_lead():
    endings = {"rich": (1, (10, 11)), "ahead": (0, (5, 0))}
    game = Round({"c": [("ahead", 0, True), ("rich", 0, True)]}, endings, 2, "high")
    solution = solve(game)
    assert (solution.win, solution.skill) == ((0, 1), 0.25)
    assert {scores for scores, chance in solution.scores.items() if chance} == {(10, 11)}


def test_rivals_who_would_each_rather_the_other_ended_it_are_not_solved():
    game = Round({"c": [("c", 1, True), ("end", 0, True)]}, {"end": (None, (0, 9))}, 2, "high")
    with pytest.raises(Unsolvable, match="might never end"):
        solve(game)


@pytest.mark.parametrize("cooperative", [False, True])
def test_a_trap_is_found_with_many_players(cooperative):
    rooms = {"r": [("end", 0, True), ("rut", 1, True)], "rut": [("rut", 1, True)]}
    with pytest.raises(Unsolvable, match="never lead to an end"):
        solve(Round(rooms, {"end": (0, ())}, 3, cooperative=cooperative))


def test_a_rare_choice_among_three_rivals_is_found():
    rooms = {"r": [("end", 0, True), ("c", 1, True)], "c": [("end", 0, True), ("end", 1, True)]}
    with pytest.raises(Unsolvable, match="one or two players only"):
        solve(Round(rooms, {"end": (0, ())}, 3))
