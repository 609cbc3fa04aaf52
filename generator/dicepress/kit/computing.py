"""The stage that plays each game's examples and finds its odds."""

import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from dicepress.book.game_text import Computed
from dicepress.book.seating import tables_of
from dicepress.examples.worked import Example, worked_examples
from dicepress.kit.jobs import WORTH_WORKERS, Jobs
from dicepress.odds.figures import Odds, odds_are_stored, odds_for_build
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader

log = logging.getLogger(__name__)

Coming: TypeAlias = Mapping[str, Callable[[], Computed]]  # for each game, a call that waits


def computing(
    plan: Plan, jobs: Jobs, meanwhile: Callable[[Coming], object] | None = None
) -> Coming:
    """If any odds must be worked out, `meanwhile` first gets the games without them."""
    games, submit = plan.games, jobs.submit
    ids = [entry.id for entry in games]
    finding = {g: submit(("examples", g), _examples, g, games=[g], first=True) for g in ids}
    tables = {e.id: tables_of(plan, e) if plan.odds else () for e in games}
    wanted = {(entry.id, players): entry for entry in games for players in tables[entry.id]}
    stored = {k: odds_for_build(e, k[1]) for k, e in wanted.items() if odds_are_stored(e, k[1])}
    unsolved = [key for key in wanted if key not in stored]
    solving: dict[tuple[str, int], Callable[[], Odds]] = {}

    def computed(game: str) -> Computed:
        keys = [(game, players) for players in tables[game]]
        if not all(key in stored or key in solving for key in keys):
            return Computed(finding[game](), odds_to_come=True)
        odds = [stored.get(key) or solving[key]() for key in keys]
        return Computed(finding[game](), odds[0] if odds else None, odds[1] if odds[1:] else None)

    calls: Coming = {g: partial(computed, g) for g in finding}
    if unsolved and meanwhile:
        log.info(
            "The odds of %s are still to come.",
            ", ".join(dict(unsolved)),
            extra={"lasting": True},
        )
        meanwhile(calls)
    for key in unsolved:  # two of these are worth a second core
        name, weight = ("odds", *key), WORTH_WORKERS // 2
        solving[key] = submit(name, _odds, *key, games=key[:1], first=True, weight=weight)
    return calls


def _examples(plan: Plan, loader: ArtLoader, game: str) -> Sequence[Example]:
    entry = plan.project.games[game]
    return worked_examples(plan.project, entry, plan.seed) if entry.has_engine else ()


def _odds(plan: Plan, loader: ArtLoader, game: str, players: int) -> Odds:
    return odds_for_build(plan.project.games[game], players)
