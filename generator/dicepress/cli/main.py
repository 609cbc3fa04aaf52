"""The `dicepress` command: finds its subcommands, and turns bad input into one message."""

import atexit
import gc
from importlib import import_module
from typing import Any, NoReturn

import click

from dicepress.cli.interrupts import EXIT_INTERRUPTED, STOPPED
from dicepress.cli.streams import prepare_streams
from dicepress.errors import InputError, faults_explained, faults_in, unknown

# The summaries stand here so that `--help` imports no command.
SUMMARIES = {
    "build": "Build the printable kit: rulebook, pieces and examples.",
    "watch": "Build, then rebuild whatever each edit touches.",
    "check": "Preflight the built PDFs.",
    "games": "List the games, with their settings and ranges.",
    "init": "Start a project of your own.",
    "examples": "Rewrite the worked examples, or check that they are fresh.",
    "transcript": "Play one game and tell it in words.",
    "odds": "Work out who wins and how long it takes; compare variants.",
    "tune": "Search a game's settings for the fairest.",
    "play": "Play a game in the terminal.",
    "diff": "Compare two builds, and print only what changed.",
    "cards": "Turn a spreadsheet into a deck of cards.",
    "export": "Write pieces as PNG, tabletop sheets, SVG or DXF, or the rules as HTML.",
}
EXIT_BAD_INPUT = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in SUMMARIES:
            raise click.UsageError(str(unknown("command", cmd_name, SUMMARIES)), ctx)
        command: click.Command = import_module(f"dicepress.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(SUMMARIES.items()))

    def make_context(self, *args: Any, **options: Any) -> click.Context:
        try:
            return super().make_context(*args, **options)
        except KeyboardInterrupt:  # click would exit with 1
            _stop()

    def invoke(self, ctx: click.Context) -> Any:
        try:
            from dicepress.cli.messages import shown_on_stderr

            with shown_on_stderr(), faults_explained():
                return super().invoke(ctx)
        except InputError as error:
            for fault in faults_in(error):
                click.echo(f"Error: {fault}", err=True)
            ctx.exit(EXIT_BAD_INPUT)
        except KeyboardInterrupt:
            _stop()


def _stop() -> NoReturn:
    click.echo(STOPPED, err=True)
    raise click.exceptions.Exit(EXIT_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dicepress", prog_name="dicepress")
def dicepress() -> None:
    """Print, cut and play: a press for dice games and card decks.

    Start with `dicepress build`, then open output/kit.pdf.
    Every command has a --help of its own.
    """


def main() -> None:
    # Pages are many small objects with few cycles: collecting them often costs a sixth of a build.
    gc.set_threshold(2_000_000)
    atexit.register(gc.freeze)  # nor need they be searched for cycles on the way out
    prepare_streams()
    dicepress(prog_name="dicepress")
