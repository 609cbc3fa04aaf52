"""`dicepress watch`."""

import gc
from contextlib import ExitStack, suppress

import click

from dicepress.cli.build import request_options, show
from dicepress.cli.messages import forget_warnings
from dicepress.errors import InputError, faults_in
from dicepress.kit.request import Request


def _keep(context: click.Context, option: click.Parameter, value: object) -> None:
    """For an option that is no part of the build's request."""
    context.meta[f"watch.{option.name}"] = value


@click.command("watch")
@click.option(
    "--preview",
    is_flag=True,
    expose_value=False,
    callback=_keep,
    help="Show the pages in your browser as they change.",
)
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    metavar="N",
    expose_value=False,
    callback=_keep,
    help="The preview's port.  [default: a free one, and the same each time if possible]",
)
@request_options
def command(request: Request) -> None:
    """Build, then rebuild whatever each edit touches.

    It takes the options of build. After a mistake it shows the error and carries on.
    Stop it with Ctrl-C.

    With --preview it prints an address to open, which works only on this computer.
    """
    kept = click.get_current_context().meta
    preview, port = kept["watch.preview"], kept["watch.port"]
    if port is not None and not preview:
        raise InputError("only the preview has a port. Add --preview.", "--port")
    from dicepress.kit.watch import builds, project_folder

    with suppress(KeyboardInterrupt), ExitStack() as stack:
        status, waiting = None, "Watching for edits. Ctrl-C stops."
        if preview:
            from dicepress.preview.server import serving
            from dicepress.preview.status import Status

            status = Status(project_folder(request), request.out)
            address = stack.enter_context(serving(status, port))
            click.echo(f"Preview: {address}")
            waiting += f" The preview is at {address}"
        for outcome in builds(request, observer=status):
            if isinstance(outcome, InputError):
                for fault in faults_in(outcome):
                    click.secho(f"Error: {fault}", err=True, fg="red")
            elif changed := [file for file in outcome if file.changed]:
                show(changed)
            else:
                click.echo("Everything is up to date.")
            forget_warnings()
            click.echo(waiting, err=True)
            if preview:  # the command collects seldom, so old builds would pile up all day
                gc.collect()
