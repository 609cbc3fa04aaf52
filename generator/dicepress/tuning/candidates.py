"""The combinations of settings that a search tries."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod
from statistics import fmean
from typing import Any

from dicepress.errors import InputError
from dicepress.odds.compute import PLACES
from dicepress.odds.figures import Odds, needs_search
from dicepress.odds.sample import PlayerName
from dicepress.odds.start import start_of
from dicepress.play.search_player import lacks_sensible
from dicepress.project.entry import GameEntry
from dicepress.project.settings import as_typed, usual_players
from dicepress.protocol import Game
from dicepress.tuning.values import PLACE, nearby_values, typed_values

MOST_CANDIDATES = 500


@dataclass(frozen=True)
class Search:
    entry: GameEntry
    players: int
    keys: Sequence[str]  # those that are tried
    alone: bool  # each candidate changes only one setting
    games: Sequence[Game[Any]]  # the candidates
    conflicts: Sequence[str]  # why each of the others was skipped

    @property
    def today(self) -> Game[Any]:
        return self.entry.game(self.players)

    @cached_property
    def player(self) -> PlayerName:
        """Who plays the candidates that must be simulated."""
        with suppress(InputError):  # today's settings may be the ones at which the engine fails
            return "search" if needs_search(self.today) else "sensible"
        return "search" if lacks_sensible(self.today) else "sensible"

    def changes(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """What sets a candidate apart: the keys that are tried, or the one that it changes."""
        today = self.entry.settings
        return {k: settings[k] for k in self.keys if not self.alone or settings[k] != today[k]}

    def label(self, settings: Mapping[str, Any]) -> str:
        changes = self.changes(settings).items()
        return " ".join(f"{key}={as_typed(value)}" for key, value in changes) or "as set"


@dataclass(frozen=True, slots=True)
class Measured:
    """A candidate with its odds."""

    odds: Odds
    minutes: float
    today: bool
    gap: float  # the furthest that any seat's chance lies from an even share of the wins
    matches: int = 0  # behind `skill`, if it is simulated

    @property
    def margin(self) -> float:
        return self.odds.margin or 0.0

    @property
    def rivalry(self) -> bool:
        """Whether there are seats to be fair to."""
        return self.odds.players > 1 and not self.odds.cooperative

    @property
    def score_gap(self) -> float | None:
        """Where rivals score but nobody wins: how far a seat's mean lies from the mean of all."""
        if not (self.rivalry and self.odds.score) or any(self.odds.win):
            return None
        means = self.odds.score.means
        return round(max(abs(mean - fmean(means)) for mean in means), PLACES)

    @property
    def unfairness(self) -> tuple[float, float]:
        """The gap that ranks it, with its margin."""
        if self.odds.score and self.score_gap is not None:
            return self.score_gap, self.odds.score.margin
        return self.gap, self.margin


def measured(entry: GameEntry, odds: Odds, matches: int = 0) -> Measured:
    even = start_of(odds).even
    return Measured(
        odds,
        minutes=round(odds.turns * entry.seconds_a_turn / 60, PLACES),
        today=odds.settings == entry.settings,
        gap=round(max(abs(chance - even) for chance in odds.win), PLACES),
        matches=matches,
    )


def search_for(entry: GameEntry, tries: Sequence[str], players: int | None) -> Search:
    """Every combination of `tries`; or with none, each setting varied alone."""
    if entry.engine.randomiser:
        raise InputError(f"{entry.title} is a randomiser. Nobody wins, so it cannot be tuned.")
    if not entry.engine.options:
        raise InputError(f"{entry.title} has no settings to tune. Give its engine some `options`.")
    players = entry.game(players).players
    tried = _combinations(entry, tries) if tries else _single_changes(entry)
    games, conflicts = [], []
    for settings in ({**entry.settings, **changes} for changes in tried):
        game = entry.engine(settings, players)
        # --set checks the usual number of players, and must take what the search recommends.
        conflict = game.conflict() or entry.engine(settings, usual_players(entry.engine)).conflict()
        if conflict:
            conflicts.append(f"{conflict[0]}: {conflict[1].rstrip('.')}.")
        else:
            games.append(game)
    if not games:
        problem = f"the settings conflict in every candidate ({len(conflicts):,} in all)."
        raise InputError(f"{problem} For one, {conflicts[0]}", PLACE)
    keys = list(dict.fromkeys(key for changes in tried for key in changes))
    return Search(entry, players, keys, not tries, games, conflicts)


def _combinations(entry: GameEntry, tries: Sequence[str]) -> list[dict[str, Any]]:
    values = typed_values(entry, tries)
    sizes = " × ".join(f"{each.count:,} of {key}" for key, each in values.items())
    _check_size(prod(each.count for each in values.values()), f" ({sizes})")
    every = product(*(each.each for each in values.values()))
    return [dict(zip(values, chosen, strict=True)) for chosen in every]


def _single_changes(entry: GameEntry) -> list[dict[str, Any]]:
    changes = [
        {option.key: value}
        for option in entry.engine.options
        for value in nearby_values(option, entry.settings[option.key])
    ]
    _check_size(len(changes) + 1)
    return [{}, *changes]


def _check_size(count: int, made_of: str = "") -> None:
    if count > MOST_CANDIDATES:
        raise InputError(
            f"this search has {count:,} candidates{made_of}, and the most is {MOST_CANDIDATES}. "
            "Try fewer values, or take a range in steps, like KEY=10..100:10.",
            PLACE,
        )
