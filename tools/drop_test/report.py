"""The command line."""

import json
import math
import sys
from dataclasses import asdict
from itertools import product
from pathlib import Path

import click

from .drops import Rig
from .experiments import Figure, Trial
from .models import ManifestError, Model, read_models
from .scene import Material

EXPERIMENTS = ("centre", "aim", "tilt", "direction", "handfuls")
SWEEP = [Material(friction, bounce) for friction, bounce in product((0.25, 0.6), (0.15, 0.5))]


@click.command()
@click.argument("manifest", type=click.Path(path_type=Path))
@click.option("--part", help="Test only this model.")
@click.option("--only", type=click.Choice(EXPERIMENTS), multiple=True, help="Run only these.")
@click.option("--friction", type=click.FloatRange(0.05, 2), default=Material.friction)
@click.option("--bounce", type=click.FloatRange(0.1, 0.8), default=Material.bounce)
@click.option("--drops", type=click.IntRange(1), default=2000, help="Discs for each figure.")
@click.option("--seed", type=click.IntRange(0), default=0)
@click.option("--sweep", is_flag=True, help="Use friction 0.25 and 0.6, with bounce 0.15 and 0.5.")
@click.option(
    "--misplaced",
    type=click.IntRange(0),
    metavar="BUILDS",
    help="Instead, move the ridge 1 mm aside, and then every inner piece in so many builds.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def main(
    manifest: Path,
    part: str | None,
    only: tuple[str, ...],
    friction: float,
    bounce: float,
    drops: int,
    seed: int,
    sweep: bool,
    misplaced: int | None,
    as_json: bool,
) -> None:
    """Drops simulated discs through each Branch in MANIFEST, and reports how fair it is."""
    if math.isnan(friction + bounce):
        raise click.UsageError("--friction and --bounce must be numbers.")
    if sweep and Material(friction, bounce) != Material():
        raise click.UsageError("--sweep sets the friction and the bounce itself.")
    models = _chosen(manifest, part)
    for model in models:
        if misplaced is not None and not model.inner_pieces():
            raise click.ClickException(f'"face_pieces" names no piece of {model.part} to move.')
    names = dict.fromkeys(only or (EXPERIMENTS if misplaced is None else ()))
    results = []
    for model, material in product(models, SWEEP if sweep else [Material(friction, bounce)]):
        trial = Trial(Rig(model, material, seed, progress=_progress), drops)
        figures = [figure for name in names for figure in getattr(trial, name)()]
        figures += [] if misplaced is None else trial.misplaced(misplaced)
        figures += trial.losses()
        results.append({"part": model.part, **asdict(material), "figures": [*map(asdict, figures)]})
        if not as_json:
            click.echo(
                f"{model.part}, {len(model.exits)} exits: simulated with friction "
                f"{material.friction:g}, bounce {material.bounce:g} and seed {seed}"
            )
            click.echo(f"{'95% interval':>45}{'out of':>9}")
            click.echo("".join(map(_line, figures)))
    if as_json:
        click.echo(json.dumps({"simulated": True, "seed": seed, "results": results}, indent=2))


def _chosen(manifest: Path, part: str | None) -> list[Model]:
    try:
        models = read_models(manifest)
    except ManifestError as error:
        raise click.ClickException(str(error)) from None
    if part is not None and part not in models:
        raise click.ClickException(f'{manifest} has no model "{part}". It has {", ".join(models)}.')
    return [model for name, model in models.items() if part in (None, name)]


def _line(figure: Figure) -> str:
    form = ".2f" if not figure.is_share else ".1%" if 0.01 < figure.value < 0.99 else ".2%"
    value, interval = f"{figure.value:{form}}", f"{figure.low:{form}} to {figure.high:{form}}"
    return f"{figure.name:19}{value:>7}{interval:>19}{figure.out_of:9,}  {figure.note}\n"


def _progress(label: str, done: int, total: int) -> None:
    """A terminal gets one line that is rewritten, and a log a line for each stage."""
    line = f"{label}: {done:,} of {total:,} drops"
    if sys.stderr.isatty():
        click.echo(f"\r{line if done < total else '':60}\r", nl=False, err=True)
    elif done == total:
        click.echo(line, err=True)
