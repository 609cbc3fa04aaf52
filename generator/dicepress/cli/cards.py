"""`dicepress cards`."""

import os
from collections.abc import Mapping
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from dicepress.cli.options import (
    Command,
    chosen_printing,
    echo_json,
    print_options,
    project_options,
    sets_option,
)
from dicepress.errors import InputError

if TYPE_CHECKING:
    from dicepress.decks.render import DeckRequest
    from dicepress.project.project import Project

DECK_FLAGS = ("template", "size", "column", "sheet", "encoding", "skip_row", "cairo")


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
        help="poker, bridge, mini, tarot, square, round, round-40, or WxH in mm.  "
        "[default: the template's page, or poker]",
    )
    @click.option(
        "--column",
        multiple=True,
        metavar="ROLE=NAME",
        help="Say which column has a role, by its heading or letter. Repeatable.",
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
        "--cairo",
        is_flag=True,
        help="Render SVG art with cairosvg, for masks, patterns and the like.",
    )
    @wraps(function)
    def with_deck_flags(**given: Any) -> Any:
        flags = {flag: given.pop(flag) for flag in DECK_FLAGS}
        return function(deck_flags=flags, **given)

    return with_deck_flags


def order_for(project: "Project", file: Path, flags: Mapping[str, Any]) -> "DeckRequest":
    from dicepress.decks.assets import locate
    from dicepress.decks.columns import parse_columns
    from dicepress.decks.deck import Reading
    from dicepress.decks.render import DeckRequest
    from dicepress.decks.sizes import parse_size

    return DeckRequest(
        locate(file, project.files),
        Reading(
            parse_columns(flags["column"]), flags["sheet"], flags["encoding"], flags["skip_row"]
        ),
        locate(flags["template"], project.files) if flags["template"] else None,
        parse_size(flags["size"]) if flags["size"] is not None else None,
        flags["cairo"],
    )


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
    copies: int,
    printing: Mapping[str, Any],
) -> None:
    """Turn a spreadsheet (CSV, TSV, XLSX or ODS) into a deck, ready to print.

    One row is one card. The columns are name, text, type, cost, colour, icon, image, back and
    qty; only name is needed.

    \b
    Examples:
      dicepress cards deck.xlsx
      dicepress cards deck.csv --template card.svg --sides duplex --bleed 3
      dicepress cards cartes.csv --column name=Nom --column text=Texte --json
    """
    from dicepress.decks.render import deck_pieces, deck_sets

    options = chosen_printing(project, printing)
    order = order_for(project, file, deck_flags)
    deck = order.read()
    if out or not as_json:
        from dicepress.press.art_loader import ArtLoader
        from dicepress.press.imposition import impose
        from dicepress.press.pdf import pdf_of
        from dicepress.storage.saving import save

        target = _target(file, out, deck_flags["template"])
        loader = ArtLoader(project, options.ink)
        pieces = deck_sets(loader, deck_pieces(loader, order, deck, options.bleed > 0), copies)
        title = order.printed_title(loader)
        sheets = impose(pieces, title, loader, options)
        save(target, pdf_of(sheets, loader, order.title, options))
        counts = f"{_counted(len(pieces), 'card')} on {_counted(len(sheets), 'page')}"
        click.echo(f"Wrote {target}: {counts}. Print it at 100%.", err=as_json)
    if as_json:
        echo_json(deck.as_json())


def _target(file: Path, out: str | None, template: Path | None) -> Path:
    beside = file.with_suffix(".pdf")
    target = Path(out) if out else beside
    if out and (target.is_dir() or out.endswith(("/", os.sep))):
        target /= beside.name
    if target.exists() and any(path and target.samefile(path) for path in (file, template)):
        raise InputError(
            "the PDF would replace this input file. Name another with --out.", str(target)
        )
    if (kind := target.suffix.lower()[1:]) in ("png", "svg", "dxf"):
        raise InputError(
            f"this command writes a PDF. Use: dicepress export {kind} --cards FILE", "--out"
        )
    return target


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
