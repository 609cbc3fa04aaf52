"""Runs each benchmark turn about with its baseline, and prints ratios and peak memory.

Usage: python tests/benchmarks/run.py [--rounds N] [NAME…]. Exit 1 if a target is missed.
"""

import compileall
import os
import platform
import sys
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
from cases import BENCHMARKS, Benchmark

ROW = "{:<20} {:>8} {:>9} {:>7} {:>7} {:>8} {:>6}  {}"


def measure(benchmark: Benchmark, rounds: int):
    """Ours and the baseline's, in pairs, after one pair that only warms the disk's cache."""
    with (
        TemporaryDirectory() as here,
        TemporaryDirectory() as there,
        closing(benchmark.measures(Path(here))) as ours,
        closing(benchmark.baseline(Path(there))) as floor,
    ):
        return [(next(ours), next(floor)) for _ in range(rounds + 1)][1:]


def report(name: str, benchmark: Benchmark, pairs) -> bool:
    ratio = median(ours.seconds / floor.seconds for ours, floor in pairs)
    peak = max(ours.megabytes or 0 for ours, _ in pairs)
    met = ratio <= benchmark.ratio and peak < (benchmark.megabytes or float("inf"))
    seconds = [
        f"{median(each.seconds for each in side):.2f} s" for side in zip(*pairs, strict=True)
    ]
    memory = [f"{each:.0f}" if each else "-" for each in (peak, benchmark.megabytes)]
    ratios = [f"{ratio:.2f}x", f"{benchmark.ratio:g}x"]
    click.echo(ROW.format(name, *seconds, *ratios, *memory, "met" if met else "MISSED"))
    return met


@click.command(help=f"Run the benchmarks whose names start with a NAME: {', '.join(BENCHMARKS)}.")
@click.argument("names", metavar="[NAME]…", nargs=-1)
@click.option("--rounds", type=click.IntRange(min=1), default=5, show_default=True)
def main(names, rounds):
    compileall.compile_dir(Path(__file__).parents[2] / "generator", quiet=2)  # as installing does
    for name in names:
        if not any(known.startswith(name) for known in BENCHMARKS):
            raise click.UsageError(f"No benchmark is called {name}. --help lists them.")
    click.echo(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}; medians of {rounds}, whole process\n"
    )
    click.echo(
        ROW.format("", "time", "baseline", "ratio", "target", "peak MB", "limit", "").rstrip()
    )
    met = []
    for name, benchmark in BENCHMARKS.items():
        if name.startswith(names or ""):
            try:
                met.append(report(name, benchmark, measure(benchmark, rounds)))
            except RuntimeError as error:
                click.echo(f"{name}: {error}")
                met.append(False)
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
