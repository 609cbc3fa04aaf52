"""`dicepress check`."""

from pathlib import Path

import click

from dicepress.cli.messages import counted
from dicepress.cli.options import out_option


@click.command("check")
@out_option
def command(out: Path) -> None:
    """Preflight the built PDFs, and exit 1 if there is a fault.

    It reads the files themselves, and looks for a wrong page size, ink in the printer's margin,
    fonts not embedded, stray blank pages, text under 6 pt, pictures under 200 dpi, pieces that
    overlap or have moved, backs out of register, files changed since the build, and
    files left by an earlier build with other rules.

    \b
    Example:
      dicepress check --out output
    """
    from dicepress.press.preflight.report import preflight

    report = preflight(out)
    for file, page, problem in report.faults:
        click.echo(f"{out / file}{'' if page is None else f', page {page}'}: {problem}.")
    found = counted(len(report.faults), "fault") if report.faults else "no faults"
    click.echo(
        f"Checked {counted(report.pages, 'page')} in {counted(report.files, 'PDF')}: {found}."
    )
    if report.faults:
        raise click.exceptions.Exit(1)
