"""`dicepress tune`."""

import logging
import math
from typing import TYPE_CHECKING

import click

from dicepress.cli.interrupts import EXIT_INTERRUPTED
from dicepress.cli.options import echo_json, players_option, project_options
from dicepress.errors import InputError

if TYPE_CHECKING:
    from dicepress.project.project import Project

log = logging.getLogger(__name__)


@click.command("tune")
@click.argument("game_id", metavar="GAME")
@click.option(
    "--try",
    "tries",
    multiple=True,
    metavar="KEY=VALUES",
    help="A setting's values: 1..6, 10..50:5 in steps, a,b or '*' for all. Repeatable.  "
    "[default: vary each setting alone]",
)
@click.option(
    "--minutes",
    type=click.FloatRange(min=0, min_open=True),
    metavar="M",
    help="Put first the games whose length is within 20% of this.",
)
@players_option
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="The mean sample for each candidate that has to be simulated.  "
    "[default: 2000, or more if there are few; 400 for the search player]",
)
@click.option(
    "--top",
    type=click.IntRange(min=1),
    default=20,
    metavar="N",
    help="How many rows the table shows.  [default: 20]",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every candidate.")
@project_options
def command(
    project: "Project",
    game_id: str,
    tries: tuple[str, ...],
    minutes: float | None,
    players: int | None,
    games: int | None,
    top: int,
    as_json: bool,
) -> None:
    """Search GAME's settings for the fairest game, or the fairest of a given length.

    It tries every combination of the values given, up to 500, and changes no file.
    Ctrl-C prints what it has, and finished work is cached.

    \b
    dicepress tune six-out-of-six --try last_stage_fallback=1..6 --try 'other_failures=*'
    dicepress tune numero --try points_per_die=2..8 --minutes 3
    dicepress tune towerdice
    """
    from dicepress.tuning.candidates import search_for
    from dicepress.tuning.measuring import measure
    from dicepress.tuning.outcome import Outcome
    from dicepress.tuning.ranking import Aim
    from dicepress.tuning.table import tune_table
    from dicepress.workers import usable_cores

    if minutes is not None and not math.isfinite(minutes):
        raise InputError("give a number of minutes, such as 5 or 2.5.", "--minutes")
    search, aim = search_for(project.entry(game_id), tries, players), Aim(minutes)
    log.info("%s: measuring %s candidates", search.entry.id, len(search.games))
    outcome = Outcome(search, aim, measure(search, aim, games, usable_cores()))
    for settings, error in outcome.findings.failed:
        log.warning("%s was skipped: %s", settings, error)
    if as_json:
        echo_json(outcome.as_json())
    else:
        click.echo(tune_table(outcome, top))
    if outcome.findings.stopped:
        click.echo("Stopped. Finished work is kept: run this again to carry on.", err=True)
        raise click.exceptions.Exit(EXIT_INTERRUPTED)
