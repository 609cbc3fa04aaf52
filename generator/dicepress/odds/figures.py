"""A game's odds as plain figures: shipped with the package, cached, or worked out."""

import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal

from dicepress.errors import InputError
from dicepress.odds.compute import (
    exact_record,
    has_choices,
    has_many_rivals,
    solving,
    why_unsolvable,
)
from dicepress.odds.sample import (
    FULL_SAMPLE,
    FULL_TOTAL,
    Effort,
    PlayerName,
    is_stored,
    sample,
    summary,
)
from dicepress.odds.store import Record, Store, store_for
from dicepress.play.branches import TOO_MANY_RIVALS, Unsolvable
from dicepress.play.dice import TURN_CAP
from dicepress.play.goal import Aim, aim_of, is_cooperative
from dicepress.play.search_player import lacks_sensible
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
_OF_A_SAMPLE = ("reason", "games", "margin", "unfinished")
_JSON_KEYS = {
    "randomiser": (*_ALWAYS, "distribution"),
    "exact": (*_ALWAYS, *_OF_A_GAME, "states", "advice"),
    "simulated": (*_ALWAYS, *_OF_A_SAMPLE, *_OF_A_GAME),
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
    games: int | None = None  # the sample, if simulated; 0 if exact for three or more
    margin: float | None = None  # 95%, on `win`, likewise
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
        data = {each.name: getattr(self, each.name) for each in fields(self)}
        return data | {"score": self.score and asdict(self.score)}

    def as_json(self, variants: Sequence["Odds"] = ()) -> dict[str, Any]:
        """Only the fields that apply, as `dicepress odds --json` prints them."""
        keys = list(_JSON_KEYS["randomiser" if self.distribution else self.method])
        if self.games is not None:
            keys += _OF_A_SAMPLE
        if self.cooperative:
            keys += ("cooperative", "loss", "random_win")
        if self.score:
            keys += ("aim", "score")
        data = self.as_data()
        shown = json.dumps({key: data[key] for key in keys})  # tuples become lists
        return {**json.loads(shown), "variants": [each.as_json() for each in variants]}


def odds_of(
    game: Game[Any], games: int | None = None, cores: int = 1, player: PlayerName = "sensible"
) -> Odds:
    """Exact, unless it must be or is asked to be simulated. `cores` changes only the speed."""
    if games is not None and games < 1:
        raise InputError(f"a simulation needs at least one game, not {games}.", "games")
    store = store_for(game)
    usual = FULL_SAMPLE if FULL_TOTAL in store.shipped and player == "sensible" else DEFAULT_GAMES
    effort = Effort(games or usual, cores, player=player)
    return odds_from(store, game, effort, sample_reason(game, games, player))


def sample_reason(game: Game[Any], games: int | None, player: PlayerName = "sensible") -> str:
    """Completes "because …", if these arguments ask for a simulation. Otherwise empty."""
    if game.randomiser or not (player == "search" or (games and game.players > 2)):
        return ""
    if reason := why_unsolvable(game):
        return reason
    if has_many_rivals(game) and has_choices(game):
        return TOO_MANY_RIVALS
    return "that player was asked for" if player == "search" else "a sample was asked for"


def needs_search(game: Game[Any]) -> bool:
    """Whether it has choices, and no `sensible` of its own to make them."""
    return lacks_sensible(game) and has_choices(game)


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
    try:
        with task(f"Solving {game.id}"), solving(game):
            return best_play(game)
    except Unsolvable as reason:
        store.put(EXACT, {"reason": str(reason)})
    return None


def odds_from(store: Store, game: Game[Any], effort: Effort, reason: str = "") -> Odds:
    """Uses the store's records, and computes and stores the rest. A `reason` has it simulated."""
    exact = {"reason": reason} if reason else exact_figures(store, game)
    batches = sample(game, effort, store) if "reason" in exact else ()
    odds = as_odds(game, exact, batches, effort.player)
    if odds.play == "sensible" and needs_search(game):
        log.warning(
            "%s has no sensible(), so its simulated players always took the first move, and its "
            "odds mean little. Add one, or try `dicepress odds %s --player search`.",
            game.id,
            game.id,
        )
    if odds.unfinished and odds.games:
        log.warning(
            "%s: %s of %s simulated games were stopped, unfinished, at %s turns.",
            game.id,
            f"{odds.unfinished * odds.games:,.0f}",
            f"{odds.games:,}",
            f"{TURN_CAP:,}",
        )
    return odds


def as_odds(
    game: Game[Any], exact: Record, batches: Sequence[Record], player: PlayerName = "sensible"
) -> Odds:
    """From the batches if there are any, and otherwise from the exact figures."""
    figures: Record = {"game": game.id, "players": game.players, "settings": dict(game.settings)}
    figures |= exact
    if batches:
        figures |= summary(batches) | {"method": "simulated", "play": player}
    else:
        figures |= {"method": "exact", "play": "random" if game.randomiser else "best"}
        if game.players > 2 and not game.randomiser:  # as such a game has when it is simulated
            figures |= {"games": 0, "margin": 0.0}
    if score := figures.get("score"):
        pairs = {"distribution": tuple(map(tuple, score["distribution"]))}
        figures |= {"aim": aim_of(game), "score": Score(**_as_tuples(score | pairs))}
    if is_cooperative(game) and not game.randomiser:
        figures |= {"cooperative": True, "loss": figures["draw"], "draw": 0.0}
        if batches:  # their matches were played by a whole table at random
            figures |= {"random_win": figures["skill"], "skill": None}
    return Odds(**_as_tuples(figures))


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
