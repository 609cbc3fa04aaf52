"""`dicepress play`: people play a game in the terminal."""

import random
import sys
from functools import partial
from typing import TYPE_CHECKING

import click

from dicepress.cli.options import players_option, project_options

if TYPE_CHECKING:
    from dicepress.project.project import Project

_FRESH_SEEDS = range(1, 1_000_000)  # short enough to type again


@click.command("play")
@click.argument("game_id", metavar="GAME")
@click.option(
    "--seed",
    type=click.IntRange(min=0),
    metavar="N",
    help="The same seed gives the same dice, here and in transcript.  [default: a new one]",
)
@players_option
@click.option(
    "--humans",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help="How many of the players are people. They take the first seats, and the computer "
    "plays the rest.  [default: 1]",
)
@project_options
def command(
    project: "Project", game_id: str, seed: int | None, players: int | None, humans: int
) -> None:
    """Play GAME against the computer, or against each other.

    At each choice, type a move's number, or hint, undo, help or quit. The computer uses best play
    where the game is solved. Where it is not, it is the game's sensible player, or else the
    search player.

    \b
    dicepress play tween
    dicepress play tween --set tween.finish=20 --seed 7
    dicepress play icarus --players 3 --humans 2
    """
    from dicepress.examples.narrator import Narrator
    from dicepress.examples.replay import replay_from_anywhere
    from dicepress.examples.script import read_script
    from dicepress.interactive.answers import typed_lines
    from dicepress.interactive.dialogue import Dialogue
    from dicepress.interactive.seating import players_for

    entry = project.entry(game_id)
    narrator = Narrator(entry, read_script(project, entry), players_for(entry, players, humans))
    dialogue = Dialogue(
        narrator,
        random.SystemRandom().choice(_FRESH_SEEDS) if seed is None else seed,
        humans,
        typed_lines(sys.stdin.buffer) if sys.stdin else iter(()),
        partial(click.echo, nl=False),
    )
    try:
        dialogue.run()
    except KeyboardInterrupt:
        click.echo()  # ends the prompt's line
        raise
    finally:  # neither Ctrl-C nor a fault in the game's files should lose the game
        replay = replay_from_anywhere(project, narrator, *dialogue.replay_options())
        click.echo(f"\nTo replay this game:\n{replay}")
