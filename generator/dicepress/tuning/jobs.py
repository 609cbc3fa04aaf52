"""The work on one candidate that a process is given. Each result goes through the odds cache."""

from collections.abc import Sequence
from typing import Any

from dicepress.errors import InputError, faults_explained
from dicepress.odds.figures import exact_figures, sample_reason
from dicepress.odds.sample import FULL_TOTAL, Batch, PlayerName, batch_record, batches_for
from dicepress.odds.store import Record, store_for
from dicepress.protocol import Game


def first_look(
    _: None, game: Game[Any], games: int, player: PlayerName, asked: int | None
) -> tuple[Record, list[Record]] | InputError:
    """The exact figures, or why there are none and the first batches. `asked` is --games.

    A fault is returned, since one bad combination need not end the search.
    """
    try:
        with faults_explained():
            store, reason = store_for(game), sample_reason(game, asked)
            exact = {"reason": reason} if reason else exact_figures(store, game)
            if "reason" not in exact:
                return exact, []
            full = store.shipped.get(FULL_TOTAL)
            return exact, [full] if full else played(None, game, batches_for(games, player=player))
    except InputError as error:
        return error


def played(_: None, game: Game[Any], batches: Sequence[Batch]) -> list[Record]:
    """Stops after a batch that gave up on endless games."""
    store, records = store_for(game), []
    for batch in batches:
        record = store.get(batch.name)
        if not record and not batch.skill and (whole := store.get(batch._replace(skill=True).name)):
            record = whole | {"matches": 0, "matches_won": 0}
        records.append(record or store.put(batch.name, batch_record(game, *batch)))
        if records[-1]["games"] < batch.games:
            break
    return records
