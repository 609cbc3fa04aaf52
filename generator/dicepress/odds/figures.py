"""A game's odds as plain figures: shipped with the package, cached, or worked out."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal

from dicepress.errors import InputError
from dicepress.odds.compute import exact_record, why_unsolvable
from dicepress.odds.sample import FULL_SAMPLE, FULL_TOTAL, Effort, is_stored, sample, summary
from dicepress.odds.store import Record, Store, store_for
from dicepress.play.branches import Unsolvable
from dicepress.play.check_symmetry import check_symmetry
from dicepress.play.checks import guarded
from dicepress.play.dice import TURN_CAP
from dicepress.play.goal import Aim
from dicepress.progress import task
from dicepress.project.entry import GameEntry
from dicepress.protocol import Game

if TYPE_CHECKING:
    from dicepress.play.best_play import BestPlay

log = logging.getLogger(__name__)

DEFAULT_GAMES = 2_000
FOR_A_BUILD = Effort(games=1_000, turns=100_000)  # very long games get a smaller sample
EXACT = "exact"  # the name of the record that is not a batch

_ALWAYS = ("game", "players", "method", "play", "settings")
_OF_A_GAME = ("win", "draw", "turns", "rolls", "median", "p90", "lengths", "skill")
_JSON_KEYS = {
    "randomiser": (*_ALWAYS, "distribution"),
    "exact": (*_ALWAYS, *_OF_A_GAME, "states", "advice"),
    "simulated": (*_ALWAYS, "reason", "games", "margin", "unfinished", *_OF_A_GAME),
}


@dataclass(frozen=True, slots=True)
class Score:
    """The final scores. Of simulated games, only those that finished count."""

    mean: float  # seat 1's
    means: tuple[float, ...]  # by seat
    distribution: tuple[tuple[float, float], ...]  # seat 1's scores, rising, each with its chance
    margin: float = 0.0  # 95%, on `mean`, if simulated


@dataclass(frozen=True, slots=True)
class Odds:
    """Chances are from 0 to 1, to nine places. A randomiser has only a `distribution`."""

    game: str
    players: int
    method: Literal["exact", "simulated"]
    play: str  # "best"; "sensible" or "search" when simulated; "random" for a randomiser
    settings: Mapping[str, Any]
    win: tuple[float, ...] = ()  # by seat
    draw: float = 0.0
    turns: float = 0.0  # the mean of all players' turns together
    rolls: float = 0.0  # the mean number of throws; a handful of dice is one throw
    median: int = 0
    p90: int = 0
    lengths: tuple[float, ...] = ()  # the chance of each length, from one turn up
    skill: float | None = None  # this play's share of wins against random play; None for one player
    advice: Mapping[str, Any] = field(default_factory=dict)  # from `Game.advice`, if exact
    states: int | None = None  # how many the solver found
    games: int | None = None  # the sample, if simulated
    margin: float | None = None  # 95%, on `win`, if simulated
    unfinished: float = 0.0  # the share of simulated games stopped at the turn cap
    reason: str = ""  # why it was simulated: it completes "because …"
    distribution: tuple[float, ...] = ()  # a randomiser's chance of a tally of 0, 1, 2…
    aim: Aim = "win"
    score: Score | None = None  # if the results give scores
    cooperative: bool = False  # then every seat has the table's `win`, with no `draw` or `skill`
    loss: float = 0.0  # the chance that a cooperative table loses
    random_win: float | None = None  # and that it wins if every seat moves at random

    def as_data(self) -> dict[str, Any]:
        """For a template. `asdict` would copy each of the many lengths, which takes long."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def as_json(self, variants: Sequence["Odds"] = ()) -> dict[str, Any]:
        """Only the fields that apply, as `dicepress odds --json` prints them."""
        keys = _JSON_KEYS["randomiser" if self.distribution else self.method]
        shown = json.dumps({key: getattr(self, key) for key in keys})  # tuples become lists
        return {**json.loads(shown), "variants": [each.as_json() for each in variants]}


def odds_of(game: Game[Any], games: int | None = None, cores: int = 1) -> Odds:
    """Exact if that can be done, else from a sample of `games`. `cores` changes only the speed."""
    if games is not None and games < 1:
        raise InputError(f"a simulation needs at least one game, not {games}.", "games")
    store = store_for(game)
    usual = FULL_SAMPLE if FULL_TOTAL in store.shipped else DEFAULT_GAMES
    return odds_from(store, game, Effort(games or usual, cores))


def odds_for_build(entry: GameEntry, players: int | None = None) -> Odds:
    game = entry.game(players)
    store = store_for(game)
    return odds_from(store, game, _effort_for_build(entry, store))


def odds_are_stored(entry: GameEntry, players: int | None = None) -> bool:
    """Whether `odds_for_build` can answer with no solving or simulating."""
    game = entry.game(players)
    store = store_for(game)
    exact = exact_figures(store, game, solve=False)
    return bool(exact) and (
        "reason" not in exact or is_stored(_effort_for_build(entry, store), store)
    )


def shipped_odds(entry: GameEntry, players: int | None = None) -> Odds | None:
    """None unless they are shipped: a book must not depend on the cache."""
    game = entry.game(players)
    return odds_of(game) if store_for(game).shipped else None


def best_play_of(game: Game[Any]) -> "BestPlay | None":
    """None if the game cannot be solved. Only that is stored: a solution is too large."""
    from dicepress.play.best_play import best_play  # loads numpy

    store = store_for(game)
    if game.randomiser or "reason" in exact_figures(store, game, solve=False):
        return None
    with task(f"Solving {game.id}"), guarded(game):
        check_symmetry(game)
        try:
            return best_play(game)
        except Unsolvable as reason:
            store.put(EXACT, {"reason": str(reason)})
    return None


def odds_from(store: Store, game: Game[Any], effort: Effort) -> Odds:
    """Uses the records that the store has, and computes and stores the rest."""
    exact = exact_figures(store, game)
    odds = as_odds(game, exact, sample(game, effort, store) if "reason" in exact else ())
    if odds.unfinished and odds.games:
        log.warning(
            "%s: %s of %s simulated games were stopped, unfinished, at %s turns.",
            game.id,
            f"{odds.unfinished * odds.games:,.0f}",
            f"{odds.games:,}",
            f"{TURN_CAP:,}",
        )
    return odds


def as_odds(game: Game[Any], exact: Record, batches: Sequence[Record]) -> Odds:
    """From the batches if there are any, and otherwise from the exact figures."""
    figures = {"game": game.id, "players": game.players, "settings": dict(game.settings)} | exact
    if batches:
        return Odds(method="simulated", play="sensible", **_as_tuples(figures | summary(batches)))
    play = "random" if game.randomiser else "best"
    return Odds(method="exact", play=play, **_as_tuples(figures))


def exact_figures(store: Store, game: Game[Any], solve: bool = True) -> Record:
    """Only a `reason`, if the game must be simulated. Empty if only a solve would tell."""
    if reason := why_unsolvable(game):
        return {"reason": reason}
    if (record := store.get(EXACT)) is None and solve:
        with task(f"Solving {game.id}"):
            log.info("%s: solving", game.id)
            record = store.put(EXACT, exact_record(game))
    return record or {}


def _effort_for_build(entry: GameEntry, store: Store) -> Effort:
    if FULL_TOTAL in store.shipped:
        return Effort(max(FULL_SAMPLE, entry.simulated_games or 0))
    return Effort(entry.simulated_games) if entry.simulated_games else FOR_A_BUILD


def _as_tuples(fields: Record) -> Record:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in fields.items()}
