"""`dicepress init`."""

from pathlib import Path

import click

from dicepress.cli.messages import counted


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--example",
    type=click.Choice(["box", "deck", "game"], case_sensitive=False),
    help="Add a sample: a boxed game that needs no Python, a deck from a spreadsheet, or a game "
    "with an engine in one Python file.",
)
@click.option(
    "--engine",
    metavar="GAME",
    help="Copy this game's Python too, for a change that is not a setting.",
)
@click.option("--art", is_flag=True, help="Copy every SVG and book template too.")
def command(folder: Path, example: str | None, engine: str | None, art: bool) -> None:
    """Start a project of your own: an editable copy of the content and the theme.

    Nothing is ever overwritten. For any file that you delete, the bundled one is used.

    \b
    Examples:
      dicepress init my-kit
      dicepress init my-game --example box
      dicepress init my-kit --engine towerdice
    """
    from dicepress.project.finding import project_named
    from dicepress.project.scaffold import start_project

    if example or engine or art:  # these may add to the project that the folder is in
        folder = project_named(folder)
    written = start_project(folder, example, engine, art)
    engines = [name for name in written if name.endswith(".py")]
    beside = [name for name in written if "/" not in name and not name.endswith(".md")]
    whole = example == "box"
    to_edit = [
        "content/" if whole else "content/rules.toml",
        *beside,
        *["templates/"] * (art or whole),
    ]
    where = "this folder" if folder == Path() else folder
    click.echo(f"Wrote {counted(len(written), 'file')} in {where}.")
    click.echo(f"Edit {', '.join(to_edit)} as you like. Then:\n")
    if folder != Path():
        click.echo(f'  cd "{folder}"')
    if example == "deck":
        click.echo("  dicepress cards cards.csv --template card.svg")
    click.echo("  dicepress build" + "".join(f" --plugin {name}" for name in engines))
