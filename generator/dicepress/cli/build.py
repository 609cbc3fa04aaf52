"""`dicepress build`."""

from collections.abc import Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from dicepress.cli.options import (
    Command,
    out_option,
    print_options,
    seed_option,
    sets_option,
    source_options,
)
from dicepress.kit.request import Request

if TYPE_CHECKING:
    from dicepress.kit.build import BuiltFile


def request_options(function: Command) -> Command:
    """Adds every option of a build, and passes them as one `request`."""

    @out_option
    @click.option(
        "--game",
        "games",
        multiple=True,
        metavar="ID",
        help="A handout of this game's rules and pieces, with no cover. Repeatable.",
    )
    @click.option(
        "--only",
        multiple=True,
        metavar="PART",
        help="Just this part's file, such as rulebook, one-sheet, dice or calibration. Repeatable.",
    )
    @click.option("--large-print", is_flag=True, help="Set the book at 16 pt or more.")
    @click.option(
        "--players",
        type=click.IntRange(min=1),
        metavar="N",
        help="Print pieces and odds for so many.  "
        "[default: pieces for the most that a game takes, and odds for two]",
    )
    @sets_option
    @click.option("--no-odds", is_flag=True, help="Leave the odds out of the book.")
    @seed_option
    @print_options
    @source_options
    @wraps(function)
    def with_request(no_odds: bool, **others: Any) -> Any:
        return function(Request(odds=not no_odds, **others))

    return with_request


@click.command("build")
@request_options
def command(request: Request) -> None:
    """Build the printable kit: rulebook, pieces and examples.

    Open kit.pdf first: its first page says what to print for each game.

    \b
      dicepress build --paper letter --ink low
      dicepress build --game tween --set tween.finish=45
      dicepress build --only calibration --sides duplex
    """
    from dicepress.kit.build import build

    built = build(request)
    show(built)
    for news in filter(None, (file.news for file in built)):
        click.echo(news)
    if not any(file.changed for file in built):
        click.echo("Nothing has changed.")
    click.echo(f"Open {built[0].path}, and print at 100%.")


def show(built: Sequence["BuiltFile"]) -> None:
    width = max((len(str(file.path)) for file in built), default=0)
    for file in built:
        pages = f"{file.pages:4} page{'s' * (file.pages != 1)}" if file.pages else ""
        click.echo(f"{file.path!s:{width}}{pages}".rstrip())
