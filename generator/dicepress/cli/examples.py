"""`dicepress examples`: rewrite the worked examples, or check that they are fresh."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dicepress.cli.options import given_words, out_option, project_options, seed_option
from dicepress.errors import command_line

if TYPE_CHECKING:
    from dicepress.project.project import Project


@click.command("examples")
@out_option
@click.option("--check", is_flag=True, help="Write nothing: print a diff, and exit 1 if stale.")
@seed_option
@project_options
def command(project: "Project", out: Path, check: bool, seed: int) -> None:
    """Write each game's worked examples to examples/GAME.md, if they have changed.

    \b
    dicepress examples
    dicepress examples --check      for your own CI
    """
    from dicepress.examples.freshness import stale_examples, why_rebuild
    from dicepress.storage.saving import save_all

    if project.games and not any(entry.has_engine for entry in project.games.values()):
        next(iter(project.games.values())).require_engine("`dicepress examples`")
    stale = stale_examples(project, out, seed)
    if check:
        for file in stale:
            click.echo(file.diff(out))
    else:
        save_all(out, {file.name: file.new.encode("utf-8") for file in stale}, project.files.inputs)
        for file in stale:
            click.echo(f"{'Wrote' if file.old is None else 'Rewrote'} {out / file.name}")

    if not stale:
        click.echo("The examples are up to date.")
    elif check:
        names = ", ".join(Path(file.name).name for file in stale)
        click.echo(
            f"Stale: {names}. Run `{_with_same_options('examples')}` to bring them up to date."
        )
    if reason := why_rebuild(project, out, seed, examples_changed=bool(stale)):
        click.echo(
            f"The PDFs need rebuilding, because {reason}. Run `{_with_same_options('build')}`."
        )
    if check and stale:
        raise click.exceptions.Exit(1)


def _with_same_options(name: str) -> str:
    """The command line that runs `dicepress NAME` with the options given to this command."""
    return command_line(["dicepress", name, *given_words("check")])
