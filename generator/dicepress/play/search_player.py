"""A player for any game: it looks a few steps ahead, and rates what it sees there.

Playouts are too slow and too noisy to rate positions in a long game. So it first plays itself,
and fits a rating that is linear in the state's fields, by least-squares temporal differences.
All limits are counts and all dice are its own, so a game and a state always give the same move.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate, chain, islice, product, zip_longest
from math import prod, tanh
from random import Random
from typing import Any, TypeAlias
from zlib import crc32

from dicepress.play.checks import check_result, checked_moves, guarded
from dicepress.play.goal import aim_of, is_cooperative
from dicepress.play.playthrough import Player
from dicepress.protocol import Die, Game, Result, Roll

_Worth: TypeAlias = Sequence[float]  # to each seat
_Name: TypeAlias = tuple[Any, ...]  # of a feature, or of a place in a state
_Practice: TypeAlias = tuple[list[Any], Result | None]  # a game's states, and its end if it had one

_ROUNDS, _ROUND_STEPS, _ROUND_GAMES = 5, 15_000, 500  # of practice, which starts at random
_EXPLORE = 0.1  # the share of later moves that are still made at random
_TRACE = 0.5  # the λ of LSTD(λ)
_RIDGE, _BLOCK = 40.0, 2_000
_DISCOUNT = 0.9995  # for each step, so that a sooner win is better
_MOST_FEATURES, _FEW_VALUES = 400, 7
_GAME_STEPS, _MOVE_STEPS = 4_000, (30, 1_000)  # of search: shared among a game's choices
_MOST_ROLLS = 36  # of a throw that can fall in more ways, so many are sampled
_DEEPEST = 40
_NUMBERS = (int, float)
_REMEMBERED, _GAMES_KEPT = 50_000, 6

_searches: dict[Hashable, "_Search"] = {}  # the last used comes last


def lacks_sensible(game: Game[Any]) -> bool:
    """Whether `sensible` is the default, which takes the first move."""
    return type(game).sensible is Game.sensible


def search_player(game: Game[Any], looks_ahead: bool = True) -> Player:
    """It practises at its first real choice. Unless it `looks_ahead`, it only rates each move."""
    # A worker is sent a new copy of the game with each job, and should practise only once.
    name = type(game), repr(game.settings), game.players
    search = _searches[name] = _searches.pop(name) if name in _searches else _Search(game)
    if len(_searches) > _GAMES_KEPT:
        del _searches[next(iter(_searches))]
    return search.move if looks_ahead else partial(search.move, depths=1)


class _Spent(Exception):
    """The search has used its steps."""


class _Search:
    def __init__(self, game: Game[Any]) -> None:
        self._game = game
        self._seen: dict[tuple[Any, int], _Worth] = {}
        self._left, self._cut = 0.0, False
        self.move = lru_cache(maxsize=_REMEMBERED)(self._move)

    @cached_property
    def _rating(self) -> "_Rating":
        return _Rating(self._game)

    def _move(self, state: Any, depths: int = _DEEPEST) -> str:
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
                for depth in range(depths):
                    self._cut = False
                    worths = [self._worth(after, depth)[seat] for after in afters]
                    self._left += 0 if depth else steps
                    if not self._cut:
                        break
        top = max(worths)
        best = [move for move, worth in zip(moves, worths, strict=True) if worth == top]
        # Always taking the first of equal moves could loop for ever.
        return best[crc32(repr(_leaves(state)).encode()) % len(best)] if best[1:] else best[0]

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
            return self._rating.payoff(result)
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

    def __init__(self, game: Game[Any]) -> None:
        self._game, self._random = game, Random(0).random
        self._aim, self._together = aim_of(game), is_cooperative(game) or game.players == 1
        self.discount = _DISCOUNT if self._aim == "win" else 1.0
        self._weights: dict[_Name, _Worth] = {}
        self._of_field = lru_cache(maxsize=_REMEMBERED)(self._weigh)
        games: list[_Practice] = []
        for _ in range(_ROUNDS):
            fresh = islice(self._practise(stubborn=bool(games)), _ROUND_GAMES)
            games = [*games[len(games) // 2 :], *fresh]
            self._fit(games if any(result for _, result in games) else [])
        chosen = sum(not game.dice(state) for states, _ in games for state in states)
        self.choices = max(1.0, chosen / len(games))  # in a game

    def of(self, state: Any) -> _Worth:
        sums = map(sum, zip(*map(self._of_field, self._fields(state)), strict=True))
        # Only a game that is over may look certain.
        return [0.98 * tanh(1.3 * each) for each in sums] if self._aim == "win" else list(sums)

    def payoff(self, result: Result) -> _Worth:
        players = self._game.players
        if self._aim != "win":
            check_result(self._game, result)
            scores = [float(each if self._aim == "high" else -each) for each in result.scores]
            return [sum(scores) / players] * players if self._together else scores
        if result.winner is None:
            return [-1.0 if self._together else 2 / players - 1] * players
        return [1.0 if self._together or seat == result.winner else -1.0 for seat in range(players)]

    def _practise(self, stubborn: bool) -> Iterator[_Practice]:
        """One round. If no game has ended yet, `stubborn` ones favour some moves throughout."""
        game, random, left = self._game, self._random, _ROUND_STEPS
        while left > 0:
            states: list[Any] = []
            liking: dict[str, float] = defaultdict(lambda: random() ** 4 if stubborn else 1.0)
            state, stop = game.start(), left - _ROUND_STEPS * (3 if self._weights else 1) // 3
            while (result := game.result(state)) is None and left > stop:
                states.append(state)
                moves: Sequence[Any]
                if dice := game.dice(state):
                    moves = [tuple(die[int(random() * len(die))] for die in dice)]
                elif moves := checked_moves(game, state):
                    if not self._weights:
                        moves = [max(moves, key=lambda move: liking[move] * random())]
                    elif random() < _EXPLORE:
                        moves = [moves[int(random() * len(moves))]]
                state = self._best([game.step(state, move).state for move in moves], state)
                left -= len(moves)
            yield states, result

    def _best(self, afters: Sequence[Any], state: Any) -> Any:
        game, seat = self._game, self._game.seat(state)

        def worth(after: Any) -> float:
            return (self.payoff(end) if (end := game.result(after)) else self.of(after))[seat]

        return max(afters, key=worth) if afters[1:] else afters[0]

    def _fields(self, state: Any) -> list[Hashable]:
        """Only plain fields are weighed apart for each throw: the rest would be too many."""
        seat = self._game.seat(state)
        stage, parts = (seat, len(self._game.dice(state))), enumerate((None, *_parts(state)))
        return [(seat if isinstance(part, tuple) else stage, at, part) for at, part in parts]

    def _weigh(self, field: Any) -> _Worth:
        found = [(self._weights[name], n) for name, n in _features(field) if name in self._weights]
        return [sum(each[seat] * n for each, n in found) for seat in range(self._game.players)]

    def _fit(self, games: Sequence[_Practice]) -> None:
        """LSTD(λ), in blocks of states so that it needs little memory."""
        import numpy as np

        rows = [self._fields(state) for states, _ in games for state in states]
        features = {field: _features(field) for field in dict.fromkeys(chain(*rows))}
        columns = _commonest(features, Counter(chain(*rows)))
        ends = dict(zip(accumulate(len(s) for s, _ in games), (r for _, r in games), strict=True))
        size, trace = len(columns), np.zeros(len(columns))
        changes, payoffs = _RIDGE * np.eye(size), np.zeros((size, self._game.players))
        for first in range(0, len(rows), _BLOCK):
            block = rows[first : first + _BLOCK + 1]
            places = {field: at for at, field in enumerate(dict.fromkeys(chain(*block)), 1)}
            table = np.zeros((len(places) + 1, size))
            for field, at in places.items():
                for name, amount in features[field]:
                    if name in columns:
                        table[at, columns[name]] += amount
            now = np.zeros((len(block), size))
            for column in zip_longest(*([places[f] for f in row] for row in block), fillvalue=0):
                now += table[list(column)]
            change = (now - self.discount * np.roll(now, -1, axis=0))[:_BLOCK]
            for at in range(len(change)):
                if over := first + at + 1 in ends:
                    result = ends[first + at + 1]
                    change[at] = now[at] if result else 0  # an unfinished game's end tells nothing
                now[at] += _TRACE * trace
                trace = now[at] * (not over)
                if over and result:
                    payoffs += np.outer(now[at], self.payoff(result))
            changes += now[:_BLOCK].T @ change
        # The last digits can vary with the number of cores.
        weights = np.linalg.solve(changes, payoffs).round(8)
        self._weights = {n: [float(f"{w:.4g}") for w in weights[at]] for n, at in columns.items()}
        self._of_field.cache_clear()


def _commonest(
    features: Mapping[Any, Sequence[tuple[_Name, float]]], counts: Counter[Any]
) -> dict[_Name, int]:
    """The features that are fitted, numbered. A number with many values counts by its size only."""
    seen: Counter[_Name] = Counter()
    for field, found in features.items():
        count = counts[field]
        for name, _ in found:
            seen[name] += count
    values = Counter(name[:2] for name in seen if name[2:] and name[:2] in seen)
    names = [n for n, _ in seen.most_common() if not n[2:] or values[n[:2]] <= _FEW_VALUES]
    return {name: at for at, name in enumerate(names[:_MOST_FEATURES])}


def _features(field: Any) -> list[tuple[_Name, float]]:
    """Each leaf counts by its value, and a number by its size too: in its place, and by rank."""
    stage, at, part = field
    leaves = _leaves(part, (at,))
    found: list[tuple[_Name, float]] = [((stage, path, leaf), 1) for path, leaf in leaves]
    tuples: dict[_Name, list[float]] = defaultdict(list)
    for path, leaf in leaves:
        if isinstance(leaf, _NUMBERS) and abs(leaf) < 1e6:  # a larger one is likely a code
            found.append(((stage, path), leaf))
            tuples[path[:-1]].append(leaf)
    for path, sizes in tuples.items():
        found += [((path, rank), n) for rank, n in enumerate(sorted(sizes)[::-1]) if sizes[1:]]
    return found


def _parts(value: Any) -> Sequence[Any]:
    if isinstance(value, tuple):
        return value
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    return (value,)


def _leaves(value: Any, path: _Name = ()) -> list[tuple[_Name, Any]]:
    """The numbers and letters in a value, each with its place, in an order that no hash decides."""
    if value is None or isinstance(value, _NUMBERS):
        return [(path, value)]
    if isinstance(value, tuple) or is_dataclass(value):
        return [
            leaf for at, part in enumerate(_parts(value)) for leaf in _leaves(part, (*path, at))
        ]
    if isinstance(value, frozenset):
        return [((*path, name), None) for name in sorted(repr(_leaves(each)) for each in value)]
    if isinstance(value, str | bytes):
        return [((*path, at), letter) for at, letter in enumerate(value)]
    return [(path, value.name if isinstance(value, Enum) else None)]
