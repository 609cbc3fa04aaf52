"""`dicepress diff`."""

import logging
from pathlib import Path

import click

from dicepress.cli.messages import counted
from dicepress.cli.options import echo_json

log = logging.getLogger(__name__)

_FOLDER = click.Path(path_type=Path, readable=False)


@click.command("diff")
@click.argument("old", type=_FOLDER)
@click.argument("new", type=_FOLDER)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path(),
    metavar="DIR",
    help="The folder for changes.pdf.  [default: the current one]",
)
@click.option("--json", "wants_json", is_flag=True, help="Print the differences as JSON.")
def command(old: Path, new: Path, out: Path, wants_json: bool) -> None:
    """Compare two output folders, and print only what changed.

    It lists the changed settings, sentences and odds, and the pieces and pages to print again.
    changes.pdf tells the players what changed, and then holds just those pieces.

    \b
    Example:
      dicepress build --out old
      dicepress build --out new --set tween.finish=24
      dicepress diff old new
    """
    from dicepress.diff.report import as_json, as_lines
    from dicepress.diff.run import diff

    found, pdf, pages = diff(old, new, out)
    if wants_json:
        for note in found.notes:
            log.warning("%s", note)
        echo_json(as_json(found, pdf))
        return
    for line in as_lines(found):
        click.echo(line)
    if pdf:
        then = " Print it at 100%." * bool(found.reprint)
        click.echo(f"Wrote {pdf}, {counted(pages, 'page')}.{then}")
    else:
        click.echo("There is no changes.pdf, because the pieces were not compared.")
