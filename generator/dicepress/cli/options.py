"""Options that several commands share."""

import json
import logging
import math
from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import click

from dicepress.print_options import CHOICES

if TYPE_CHECKING:
    pass

log = logging.getLogger(__name__)

Command: TypeAlias = Callable[..., Any]
PRINT_FLAGS = ("paper", "sides", "offset", "bleed", "ink")


class _Millimetres(click.ParamType[Any]):
    """One length, or several with commas between them."""

    name = "mm"

    def __init__(self, count: int, example: str) -> None:
        self.count, self.example = count, example

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        typed = str(value).replace("−", "-").lower().replace("mm", "")
        try:
            lengths = tuple(float(part) for part in typed.split(","))
        except ValueError:
            lengths = ()
        if len(lengths) != self.count or not all(map(math.isfinite, lengths)):
            self.fail(f'"{value}" should be in millimetres, like {self.example}.', param, ctx)
        return lengths if self.count > 1 else lengths[0]


sets_option = click.option(
    "--sets",
    "copies",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Print so many numbered sets, for a class.",
)


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator, shown by --help in the order given."""

    def decorate(function: Command) -> Command:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="output",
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
source_options = stacked(
    click.option(
        "--project",
        "folder",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="The project.  [default: this folder if it has content/, else the bundled kit]",
    ),
    click.option(
        "--set",
        "sets",
        multiple=True,
        metavar="GAME.KEY=VALUE",
        help="Change a setting for this run. Repeatable; `dicepress games` lists them.",
    ),
    click.option(
        "--plugin",
        "plugins",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="FILE",
        help="Run this Python file, and add its game or replace the one of the same id.",
    ),
)


def project_folder(given: Path | None) -> Path | None:
    if given is None:
        return Path() if Path("content").is_dir() else None
    if given.is_dir() and not any((given / name).is_dir() for name in ("content", "templates")):
        log.warning(
            "--project: %s has no content/ or templates/, so the bundled kit's are used.", given
        )
    return given


def project_options(function: Command) -> Command:
    """Adds --project, --set and --plugin, and passes the opened `project`."""

    @source_options
    @wraps(function)
    def with_project(
        folder: Path | None, sets: tuple[str, ...], plugins: tuple[Path, ...], **others: Any
    ) -> Any:
        from dicepress.project.project import open_project

        return function(project=open_project(project_folder(folder), sets, plugins), **others)

    return with_project


def one_game_options(function: Command) -> Command:
    """As `project_options`, for a command that is about the one `game`."""

    @source_options
    @wraps(function)
    def with_project(
        game: str, folder: Path | None, sets: Sequence[str], plugins: Sequence[Path], **others: Any
    ) -> Any:
        from dicepress.project.project import open_project

        project = open_project(project_folder(folder), sets, plugins, about=game)
        return function(project=project, game=game, **others)

    return with_project


def print_options(function: Command) -> Command:
    """Adds the print flags, and passes those that were given as `printing`."""

    @click.option(
        "--paper",
        type=click.Choice(CHOICES["paper"], case_sensitive=False),
        help="Pieces are the same size on both.  [default: a4]",
    )
    @click.option(
        "--sides",
        type=click.Choice(CHOICES["sides"], case_sensitive=False),
        help="How pieces get their backs: fold and glue, print on both sides (long edge), "
        "or feed the sheets twice.  [default: fold]",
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
        help="Let the art run past the cuts, with gutters between the pieces.",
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


def echo_json(data: Any) -> None:
    """ASCII only, so that it survives any console's encoding."""
    click.echo(json.dumps(data, indent=2))
