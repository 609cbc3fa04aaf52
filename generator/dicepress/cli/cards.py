"""`dicepress cards`."""

from collections.abc import Mapping
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dicepress.cli.messages import counted
from dicepress.cli.options import (
    Command,
    echo_json,
    given_words,
    print_options,
    project_options,
    sets_option,
)
from dicepress.progress import task

if TYPE_CHECKING:
    from dicepress.decks.callers import CommandLine
    from dicepress.project.project import Project

DECK_FLAGS = (
    "template",
    "size",
    "column",
    "sheet",
    "encoding",
    "skip_row",
    "keep_nameless",
    "cairo",
)


def deck_options(function: Command) -> Command:
    """Adds the flags that describe a deck, and passes them as `deck_flags`."""

    @click.option(
        "--template",
        type=click.Path(path_type=Path),
        metavar="SVG",
        help="Your own design, with {{ name }} and other placeholders.",
    )
    @click.option(
        "--size",
        metavar="SIZE",
        help="poker, bridge, mini, tarot, square, round, round-40, hex-40, WxH in mm, or inches "
        "as in 2.5x3.5in.  "
        "[default: the template's page, or poker]",
    )
    @click.option(
        "--column",
        multiple=True,
        metavar="ROLE=NAME",
        help="Say which column has a role, by its heading or letter. Repeatable, and so is the "
        "role stat.",
    )
    @click.option("--sheet", metavar="NAME", help="The workbook's sheet, if several hold decks.")
    @click.option("--encoding", metavar="NAME", help="A text file's encoding, such as cp1250.")
    @click.option(
        "--skip-row",
        multiple=True,
        type=click.IntRange(min=1),
        metavar="N",
        help="Pass over a row that is not a card. Repeatable.",
    )
    @click.option(
        "--keep-nameless", is_flag=True, help="Print rows that have no name, as cards to write on."
    )
    @click.option(
        "--cairo",
        is_flag=True,
        help="Draw the art that vectors cannot with cairosvg, instead of resvg.",
    )
    @wraps(function)
    def with_deck_flags(**given: Any) -> Any:
        flags = {flag: given.pop(flag) for flag in DECK_FLAGS}
        if given.get("file") or given.get("cards"):  # else `export` is for the kit
            flags |= {"sides": given["sides"], "caller": _typed_command()}
        return function(deck_flags=flags, **given)

    return with_deck_flags


def _typed_command() -> "CommandLine":
    """The command that is running, for a message to offer with other columns."""
    from dicepress.decks.callers import CommandLine

    name = click.get_current_context().command.name or ""
    return CommandLine(("dicepress", name, *given_words("column")))


@click.command("cards")
@click.argument("file", type=click.Path(path_type=Path))
@deck_options
@click.option(
    "--out",
    type=click.Path(),
    metavar="FILE",
    help="The PDF to write.  [default: beside FILE]",
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print the deck as understood; no PDF without --out."
)
@sets_option
@print_options
@project_options
def command(
    project: "Project",
    file: Path,
    deck_flags: Mapping[str, Any],
    out: str | None,
    as_json: bool,
    sets: int,
    printing: Mapping[str, Any],
) -> None:
    """Turn a spreadsheet (CSV, TSV, XLSX or ODS) into a deck, ready to print.

    One row is one card. The columns are name, text, type, cost, colour, icon, image, back and
    qty; only name is needed. With --column, a column can also be a stat, the flavour text, or
    the template for its row.

    \b
    Examples:
      dicepress cards deck.xlsx
      dicepress cards deck.csv --template card.svg --sides duplex --bleed 3
      dicepress cards cartes.csv --column name=Nom --column text=Texte --json
      dicepress cards beasts.csv --column stat=HP --column stat=Attack --column flavour=Lore
    """
    from dicepress.decks.printing import print_deck, request_for

    options = project.kit.print_options(printing)
    if as_json and not out:
        with task("Reading the deck"):
            deck = request_for(project, file, deck_flags).read()
    else:
        deck, path, cards, pages = print_deck(project, file, deck_flags, out, sets, options)
        counts = f"{counted(cards, 'card')} on {counted(pages, 'page')}"
        click.echo(f"Wrote {path}: {counts}. Print it at 100%.", err=as_json)
    if as_json:
        echo_json(deck.as_json())
