"""A player for any game: it looks a few steps ahead, and rates what it sees there.

Playouts are too slow and too noisy to rate positions in a long game. So it first plays itself,
and fits a rating that is linear in the state's fields, by least-squares temporal differences.
All limits are counts and all dice are its own, so a game and a state always give the same move.
"""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, cached_property, lru_cache
from itertools import product
from math import prod, tanh
from operator import mul
from random import Random
from typing import Any, TypeAlias
from zlib import crc32

from dicepress.play.checks import checked_moves, guarded
from dicepress.play.playthrough import Player
from dicepress.protocol import Die, Game, Result, Roll

_Worth: TypeAlias = Sequence[float]  # to each seat
_Practice: TypeAlias = tuple[list[Any], Result | None]  # a game's states, and its end if it had one

_ROUNDS, _ROUND_STEPS = 5, 15_000  # of practice; the first round is played at random
_EXPLORE = 0.1  # the share of later moves that are still made at random
_TRACE = 0.5  # the λ of LSTD(λ)
_RIDGE = 3.0
_DISCOUNT = 0.9995  # for each step, so that a sooner win is better
_MOST_FEATURES, _FEW_VALUES = 400, 24
_GAME_STEPS, _MOVE_STEPS = 4_000, (30, 1_000)  # of search: shared among a game's choices
_MOST_ROLLS = 36  # of a throw that can fall in more ways, so many are sampled
_DEEPEST = 40
_REMEMBERED = 100_000


def lacks_sensible(game: Game[Any]) -> bool:
    """Whether `sensible` is the default, which takes the first move."""
    return type(game).sensible is Game.sensible


@lru_cache(maxsize=2)
def _player(game: Game[Any]) -> Player:
    return lru_cache(maxsize=_REMEMBERED)(_Search(game).move)


def search_player(game: Game[Any]) -> Player:
    """It practises at its first real choice, and once for each `game` object."""
    return _player(game)


class _Spent(Exception):
    """The search has used its steps."""


class _Search:
    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._seen: dict[tuple[Any, int], _Worth] = {}
        self._left, self._cut = 0.0, False

    @cached_property
    def _rating(self) -> "_Rating":
        return _practised(self._game)

    def move(self, state: Any) -> str:
        """The best by the deepest search that fits the steps. The first depth always does."""
        game, seat = self._game, self._game.seat(state)
        with guarded(game):
            moves = checked_moves(game, state)
            moves = [move for move in moves if not _idles(game, state, move)] or moves
            if len(moves) == 1:
                return moves[0]
            afters = [game.step(state, move).state for move in moves]
            least, most = _MOVE_STEPS
            steps = min(max(least, _GAME_STEPS / self._rating.choices), most)
            self._seen, self._left = {}, len(moves)
            with suppress(_Spent):
                for depth in range(_DEEPEST):
                    self._cut = False
                    worths = [self._worth(after, depth)[seat] for after in afters]
                    self._left += 0 if depth else steps
                    if not self._cut:
                        break
        top = max(worths)
        best = [move for move, worth in zip(moves, worths, strict=True) if worth == top]
        # Always taking the first of equal moves could loop for ever.
        return best[crc32(repr(list(_leaves(state))).encode()) % len(best)] if best[1:] else best[0]

    def _worth(self, state: Any, depth: int) -> _Worth:
        """Expectimax, in which each seat seeks its own best."""
        if (known := self._seen.get((state, depth))) is not None:
            self._cut = True
            return known
        if self._left <= 0:
            raise _Spent
        self._left -= 1
        game = self._game
        if (result := game.result(state)) is not None:
            return _payoff(game, result)
        if not depth:
            self._cut = True
            worth = self._rating.of(state)
        elif dice := game.dice(state):
            rolls = _rolls(dice)
            worths = [self._worth(game.step(state, roll).state, depth - 1) for roll in rolls]
            worth = [self._rating.discount * sum(w) / len(rolls) for w in zip(*worths, strict=True)]
        else:
            seat, afters = game.seat(state), (game.step(state, m).state for m in game.moves(state))
            best = max((self._worth(after, depth - 1) for after in afters), key=lambda w: w[seat])
            worth = [self._rating.discount * each for each in best]
        self._seen[state, depth] = worth
        return worth


def _idles(game: Game[Any], state: Any, move: str) -> bool:
    """Whether the move changes nothing if each seat makes it in turn, as a pass does."""
    after = game.step(state, move).state
    for _ in range(game.players - 1):
        if game.result(after) or game.seat(after) == game.seat(state) or game.dice(after):
            break
        if move in game.moves(after):
            after = game.step(after, move).state
    return bool(after == state)


def _payoff(game: Game[Any], result: Result) -> _Worth:
    if (aim := getattr(game, "aim", "win")) != "win":
        return [score if aim == "high" else -score for score in getattr(result, "scores", ())]
    if getattr(game, "cooperative", False) or game.players == 1:
        return [-1.0 if result.winner is None else 1.0] * game.players
    if result.winner is None:
        return [2 / game.players - 1] * game.players
    return [1.0 if seat == result.winner else -1.0 for seat in range(game.players)]


@cache
def _rolls(dice: tuple[Die, ...]) -> Sequence[Roll]:
    """Every roll, or a sample in which each die shows its faces equally often."""
    if prod(map(len, dice)) <= _MOST_ROLLS:
        return list(product(*dice))
    random, places = Random(0).random, range(_MOST_ROLLS)
    columns = [[die[at * len(die) // _MOST_ROLLS] for at in places] for die in dice]
    return list(zip(*(sorted(faces, key=lambda _: random()) for faces in columns), strict=True))


class _Rating:
    """A state's worth: a sum over its fields, with weights for each seat's rolls and choices."""

    def __init__(self, game: Game[Any], games: Sequence[_Practice]) -> None:
        self._game = game
        self._to_win = getattr(game, "aim", "win") == "win"
        self.discount = _DISCOUNT if self._to_win else 1.0
        states = [state for states, _ in games for state in states]
        self.choices = max(1.0, sum(not game.dice(state) for state in states) / len(games))
        self._fit(games, [self._fields(state) for state in states])
        self._part = lru_cache(maxsize=_REMEMBERED)(self._weigh)

    def of(self, state: Any) -> _Worth:
        sums = map(sum, zip(*map(self._part, self._fields(state)), strict=True))
        # Only a game that is over may look certain.
        return [0.98 * tanh(1.3 * each) for each in sums] if self._to_win else list(sums)

    def _fields(self, state: Any) -> list[Hashable]:
        stage = self._game.seat(state), len(self._game.dice(state))
        return [(stage, at, part) for at, part in enumerate((None, *_parts(state)))]

    def _weigh(self, field: Any) -> _Worth:
        found = [pair for pair in _features(field) if pair[0] in self._columns]
        columns, amounts = [self._columns[name] for name, _ in found], [n for _, n in found]
        return [sum(map(mul, amounts, (row[c] for c in columns))) for row in self._weights]

    def _fit(self, games: Sequence[_Practice], rows: Sequence[Sequence[Hashable]]) -> None:
        import numpy as np

        counts = Counter(field for row in rows for field in row)
        features = {field: list(_features(field)) for field in counts}
        seen: Counter[Any] = Counter()
        for field, count in counts.items():
            for name, _ in features[field]:
                seen[name] += count
        values = Counter(name[:2] for name in seen)
        names = [n for n, _ in seen.most_common() if len(n) == 2 or values[n[:2]] <= _FEW_VALUES]
        self._columns = {name: at for at, name in enumerate(names[:_MOST_FEATURES])}
        table = np.zeros((len(counts) + 1, len(self._columns)))
        for at, found in enumerate(features.values(), 1):
            for name, amount in found:
                if name in self._columns:
                    table[at, self._columns[name]] += amount
        place = {field: at for at, field in enumerate(counts, 1)}
        now = np.zeros((len(rows), len(self._columns)))
        for at in range(max(map(len, rows))):
            now += table[[place[row[at]] if at < len(row) else 0 for row in rows]]
        ends = np.cumsum([len(states) for states, _ in games]) - 1
        payoffs = np.zeros((len(rows), self._game.players))
        change = now - self.discount * np.roll(now, -1, axis=0)
        for end, (_, result) in zip(ends, games, strict=True):
            change[end] = now[end]
            if result:
                payoffs[end] = _payoff(self._game, result)
        starts = {0, *(ends + 1).tolist()}
        for at in range(len(rows)):
            if at not in starts:
                now[at] += _TRACE * now[at - 1]
        ridge = _RIDGE * np.eye(len(self._columns))
        weights = np.linalg.solve(now.T @ change + ridge, now.T @ payoffs)
        # The last digits can vary with the number of cores.
        self._weights = [[float(f"{weight:.4g}") for weight in row] for row in weights.T.round(8)]


def _practised(game: Game[Any]) -> _Rating:
    random = Random(0).random
    rating: _Rating | None = None
    games: list[_Practice] = []

    def pick(state: Any) -> tuple[Any, int]:
        """The next state, and how many steps it took to choose."""
        if dice := game.dice(state):
            return game.step(state, tuple(d[int(random() * len(d))] for d in dice)).state, 1
        moves, seat = checked_moves(game, state), game.seat(state)
        if rating is None or len(moves) == 1 or random() < _EXPLORE:
            return game.step(state, moves[int(random() * len(moves))]).state, 1
        afters = [game.step(state, move).state for move in moves]
        worths = [_payoff(game, end) if (end := game.result(a)) else rating.of(a) for a in afters]
        return afters[max(range(len(moves)), key=lambda at: worths[at][seat])], len(moves)

    for _ in range(_ROUNDS):
        left, games = _ROUND_STEPS, games[len(games) // 2 :]
        while left > 0:
            states: list[Any] = []
            state = game.start()
            while (result := game.result(state)) is None and len(states) < _ROUND_STEPS // 3:
                states.append(state)
                state, steps = pick(state)
                left -= steps
            games.append((states, result))
        rating = _Rating(game, games)
    assert rating
    return rating


def _features(field: Any) -> Iterator[tuple[tuple[Any, ...], float]]:
    """Each leaf counts by which value it has, and a number also by its size."""
    stage, at, part = field
    for path, leaf in _leaves(part, (at,)):
        yield (stage, path, leaf), 1.0
        if isinstance(leaf, int | float):
            yield (stage, path), leaf


def _parts(value: Any) -> Sequence[Any]:
    if isinstance(value, tuple):
        return value
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    return (value,)


def _leaves(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """The numbers and letters in a value, each with its place, in an order that no hash decides."""
    if isinstance(value, Enum):
        yield path, value.name
    elif isinstance(value, frozenset):
        for name in sorted(repr(list(_leaves(member))) for member in value):
            yield (*path, name), None
    elif isinstance(value, str | bytes):
        yield from (((*path, at), letter) for at, letter in enumerate(value))
    elif isinstance(value, tuple) or is_dataclass(value):
        for at, part in enumerate(_parts(value)):
            yield from _leaves(part, (*path, at))
    else:
        yield path, value if isinstance(value, int | float) else None
