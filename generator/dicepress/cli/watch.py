"""`dicepress watch`."""

from contextlib import suppress

import click

from dicepress.cli.build import request_options, show
from dicepress.cli.messages import forget_warnings
from dicepress.errors import InputError
from dicepress.kit.request import Request


@click.command("watch")
@request_options
def command(request: Request) -> None:
    """Build, then rebuild whatever each edit touches.

    It takes the options of build. After a mistake it shows the error and carries on.
    Stop it with Ctrl-C.
    """
    from dicepress.kit.watch import builds

    with suppress(KeyboardInterrupt):
        for outcome in builds(request):
            if isinstance(outcome, InputError):
                click.secho(f"Error: {outcome}", err=True, fg="red")
            elif changed := [file for file in outcome if file.changed]:
                show(changed)
            else:
                click.echo("Everything is up to date.")
            forget_warnings()
            click.echo("Watching for edits. Ctrl-C stops.", err=True)
