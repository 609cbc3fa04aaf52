"""`dicepress transcript`: play one game and tell it in words."""

from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from dicepress.cli.options import echo_json, players_option, project_options, seed_option
from dicepress.errors import InputError

if TYPE_CHECKING:
    from dicepress.project.project import Project


@click.command("transcript")
@click.argument("game_id", metavar="GAME")
@seed_option
@click.option(
    "--rolls",
    metavar="2,4,6,1",
    help="Use these rolls, in order, and stop when they run out. A die with words takes the word.",
)
@click.option(
    "--moves",
    metavar="A,B",
    help="Make these choices first; then the sensible player takes over. --json shows their "
    "names, and a wrong one gets a list of those that are legal.",
)
@click.option("--stop", is_flag=True, help="Stop at the first choice that --moves does not make.")
@players_option
@click.option("--json", "as_json", is_flag=True, help="Print every event as JSON.")
@project_options
def command(
    project: "Project",
    game_id: str,
    seed: int,
    rolls: str | None,
    moves: str | None,
    stop: bool,
    players: int | None,
    as_json: bool,
) -> None:
    """Play one GAME, and tell it turn by turn. The first seat starts.

    \b
    dicepress transcript tween --seed 7
    dicepress transcript tween --rolls 2,4,5,1,6 --moves blow
    dicepress transcript icarus --players 3 --rolls 4,dump
    """
    from dicepress.examples.transcript import transcript

    seed_source = click.get_current_context().get_parameter_source("seed")
    if rolls is not None and seed_source is not ParameterSource.DEFAULT:
        raise InputError("give either --seed or --rolls: each decides the dice.", "--rolls")
    played = transcript(
        project,
        project.entry(game_id),
        seed=seed,
        rolls=None if rolls is None else _items(rolls),
        moves=_items(moves or ""),
        players=players,
        stop=stop,
    )
    if as_json:
        echo_json(played.as_json())
    else:
        click.echo(played.as_text())


def _items(typed: str) -> list[str]:
    return typed.replace(",", " ").split()
