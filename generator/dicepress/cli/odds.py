"""`dicepress odds`."""

import re
from typing import TYPE_CHECKING

import click

from dicepress.cli.interrupts import EXIT_INTERRUPTED
from dicepress.cli.options import echo_json, players_option, project_options
from dicepress.progress import task

if TYPE_CHECKING:
    from dicepress.odds.sample import PlayerName
    from dicepress.project.project import Project


_BEFORE_A_CHANGE = re.compile(r"[\s,;]+(?=[\w.-]+\s*=)")  # not the commas inside a list value


@click.command("odds")
@click.argument("game_id", metavar="GAME")
@players_option
@click.option(
    "--vs",
    "variants",
    multiple=True,
    metavar="'GAME.KEY=VALUE …'",
    help="A variant to show alongside. Repeatable; quote several changes to make them one.",
)
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="The sample, where a game has to be simulated. With three or more players, it always is.  "
    "[default: 40000 if those come with dicepress, else 2000]",
)
@click.option(
    "--player",
    type=click.Choice(["sensible", "search"]),
    default="sensible",
    show_default=True,
    help="Who plays a simulation. `search` always simulates, and needs no sensible() of the game.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with every length's chance.")
@project_options
def command(
    project: "Project",
    game_id: str,
    players: int | None,
    variants: tuple[str, ...],
    games: int | None,
    player: "PlayerName",
    as_json: bool,
) -> None:
    """Work out who wins GAME, how long it takes and how much skill matters.

    Up to a million states, the figures are exact, with best play: for one or two players, and
    for any number if they play together or have no choices.
    Other games are simulated, and marked so. Finished work is cached, so Ctrl-C loses none.

    \b
    dicepress odds djibouti --vs cards=8
    dicepress odds tween --vs tween.finish=45 --vs 'tween.finish=45 tween.holds=bouts'
    dicepress odds icarus --players 4 --vs start=12 --games 5000
    """
    from dicepress.odds.figures import Odds, odds_of
    from dicepress.odds.table import odds_table
    from dicepress.workers import usable_cores

    entry = project.entry(game_id)
    changed = [entry.changed(_BEFORE_A_CHANGE.split(each.strip()), "--vs") for each in variants]
    asked = [each.game(players) for each in (entry, *changed)]  # refuse bad input before any work
    columns: list[Odds] = []
    try:
        with task("Working out the odds"):
            for each in asked:
                columns.append(odds_of(each, games, usable_cores(), player))
    except KeyboardInterrupt:
        if columns and not as_json:
            click.echo(odds_table(entry, columns))
        click.echo("Stopped. Finished work is kept: run this again to carry on.", err=True)
        raise click.exceptions.Exit(EXIT_INTERRUPTED) from None
    if as_json:
        echo_json(columns[0].as_json(variants=columns[1:]))
    else:
        click.echo(odds_table(entry, columns))
