"""Options that several commands share."""

import json
import logging
import math
import re
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias

import click
from click.core import ParameterSource

from dicepress.print_options import CHOICES, MOST_SETS

log = logging.getLogger(__name__)

Command: TypeAlias = Callable[..., Any]
PRINT_FLAGS = ("paper", "sides", "reverse_backs", "offset", "bleed", "ink")


class _Millimetres(click.ParamType[Any]):
    """One length, or several with commas between them. One alone may be in inches."""

    name = "mm"

    def __init__(self, count: int, example: str) -> None:
        self.count, self.example = count, example

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        typed = str(value).replace("−", "-").lower().replace("mm", "")
        inches = re.fullmatch(r'([\d.]+)(?:/(\d+))? ?(?:in|inch|inches|["”″])', typed.strip())
        try:
            if inches:
                typed = str(round(25.4 * float(inches[1]) / float(inches[2] or 1), 6))
            lengths = tuple(float(part) for part in typed.split(","))
        except (ValueError, ZeroDivisionError):
            lengths = ()
        if len(lengths) != self.count or not all(map(math.isfinite, lengths)):
            self.fail(f'"{value}" should be in millimetres, like {self.example}.', param, ctx)
        return lengths if self.count > 1 else lengths[0]


players_option = click.option(
    "--players",
    type=int,
    metavar="N",
    help="How many play.  [default: 2, or the nearest that the game takes]",
)


def _usual_out() -> Path:
    from dicepress.project.finding import enclosing_project

    return (enclosing_project() or Path()) / "output"


sets_option = click.option(
    "--sets",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help=f"Print so many numbered sets, for a class. At most {MOST_SETS}.",
)
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=_usual_out,
    metavar="DIR",
    help="The folder of built files.  [default: output]",
)
seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=1,
    metavar="N",
    help="Another seed gives other games.  [default: 1]",
)


def source_options(function: Command) -> Command:
    """Adds --project, --set and --plugin, and passes them as `folder`, `changes` and `plugins`."""

    @click.option(
        "--project",
        "folder",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="The project.  [default: the one that you are in, else the bundled kit]",
    )
    @click.option(
        "--set",
        "changes",
        multiple=True,
        metavar="GAME.KEY=VALUE",
        help="Change a setting for this run. Repeatable; `dicepress games` lists them.",
    )
    @click.option(
        "--plugin",
        "plugins",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Run this Python file, and add its game or replace the one of the same id.",
    )
    @wraps(function)
    def with_folder(folder: Path | None, **others: Any) -> Any:
        from dicepress.project.finding import has_sources, project_here, project_named

        if folder is None:
            folder = project_here()
        elif (folder := project_named(folder)).is_dir() and not has_sources(folder):
            log.warning(
                "--project: %s has no content/ or templates/, so the bundled kit's are used.",
                folder,
            )
        return function(folder=folder, **others)

    return with_folder


def project_options(function: Command) -> Command:
    """Adds --project, --set and --plugin, and passes the opened `project`.

    A command with a `game_id` argument plays that game, and needs no other game's plugin.
    """

    @source_options
    @wraps(function)
    def with_project(
        folder: Path | None, changes: Sequence[str], plugins: Sequence[Path], **others: Any
    ) -> Any:
        from dicepress.progress import task
        from dicepress.project.project import open_project

        with task("Opening the project"):
            project = open_project(folder, changes, plugins, about=others.get("game_id"))
        if entry := project.games.get(others.get("game_id", "")):
            entry.require_engine(f"`dicepress {click.get_current_context().info_name}`")
        return function(project=project, **others)

    return with_project


def print_options(function: Command) -> Command:
    """Adds the print flags, and passes those that were given as `printing`."""

    @click.option(
        "--paper",
        type=click.Choice(CHOICES["paper"], case_sensitive=False),
        help="Pieces are the same size on each; a3 and tabloid are for decks.  [default: a4]",
    )
    @click.option(
        "--sides",
        type=click.Choice(CHOICES["sides"], case_sensitive=False),
        help="How pieces get their backs: fold and glue, print on both sides (long edge), "
        "feed the sheets twice, or print no backs.  [default: fold]",
    )
    @click.option(
        "--reverse-backs/--no-reverse-backs",
        default=None,
        help="With --sides manual: print the backs in the opposite order.",
    )
    @click.option(
        "--offset",
        type=_Millimetres(2, "1.5,-2"),
        metavar="X,Y",
        help="Move the backs right and up, in mm, as the calibration sheet tells you.",
    )
    @click.option(
        "--bleed",
        type=_Millimetres(1, "3"),
        metavar="MM",
        help="Let the art run past the cuts, with gutters between the pieces. Or inches: 1/8in.",
    )
    @click.option(
        "--ink",
        type=click.Choice(CHOICES["ink"], case_sensitive=False),
        help="Full colour, at most half the ink, or no colour.  [default: colour]",
    )
    @wraps(function)
    def with_printing(**given: Any) -> Any:
        flags = {flag: given.pop(flag) for flag in PRINT_FLAGS}
        return function(printing={k: v for k, v in flags.items() if v is not None}, **given)

    return with_printing


def given_words(*left_out: str) -> list[str]:
    """The arguments and options that this command was given, but those named in `left_out`."""
    context, words = click.get_current_context(), []
    for each in context.command.params:
        key = each.name or ""
        if key in left_out or context.get_parameter_source(key) is not ParameterSource.COMMANDLINE:
            continue
        for value in context.params[key] if each.multiple else [context.params[key]]:
            if isinstance(each, click.Argument):
                words.append(f"./{value}" if str(value).startswith("-") else str(value))
            elif isinstance(value, bool):
                words.append((each.opts if value else each.secondary_opts)[0])
            else:
                words += [each.opts[0], _as_typed(value)]
    return words


def _as_typed(value: object) -> str:
    if isinstance(value, tuple):
        return ",".join(map(_as_typed, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def echo_json(data: Any) -> None:
    """ASCII only, so that it survives any console's encoding."""
    click.echo(json.dumps(data, indent=2))
