"""The benchmarks. Given an empty folder, each yields one measure after another."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from measuring import DICEPRESS, Measure, memory_in_all, start, timed

BASELINES = Path(__file__).parent / "baselines"
FLOOR_PHOTOS = [sys.executable, BASELINES / "floor_photos.py"]
SOLVED = ("djibouti", "six-out-of-six", "tween", "towerdice", "numero")
LARGEST_KIT = 5_000_000  # bytes
PATIENCE = 120  # seconds


class Benchmark(NamedTuple):
    measures: Callable[[Path], Iterator[Measure]]
    baseline: Callable[[Path], Iterator[Measure]]
    ratio: float  # the targets
    megabytes: float | None = None


def repeated(command, folder, forget=("cache", "output", "deck.pdf")):
    while True:
        for path in (folder / name for name in forget):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        yield timed(command, folder)


def floor_book(folder):
    return repeated([sys.executable, BASELINES / "floor_book.py", "book.pdf"], folder)


def floor_deck(size, folder):
    write_deck(size, folder)
    return repeated([sys.executable, BASELINES / "floor_deck.py", "floor.csv", "deck.pdf"], folder)


def write_deck(size, folder):
    """In another process: a child's peak memory counts from that of its parent."""
    call = f"import runpy; runpy.run_path({str(BASELINES / 'floor_deck.py')!r})['write_csv']"
    timed([sys.executable, "-c", f"{call}('floor.csv', {size})"], folder)


def show_help(folder):
    return repeated([*DICEPRESS, "--help"], folder)


def cold_kit(folder):
    megabytes = memory_in_all([*DICEPRESS, "build"], folder)
    for measure in repeated([*DICEPRESS, "build"], folder):
        if (size := (folder / "output/kit.pdf").stat().st_size) >= LARGEST_KIT:
            raise RuntimeError(f"kit.pdf has {size:,} bytes, and must stay under {LARGEST_KIT:,}.")
        yield Measure(measure.seconds, megabytes)


def unchanged_kit(folder):
    timed([*DICEPRESS, "build"], folder)
    return repeated([*DICEPRESS, "build"], folder, forget=())


def watched(name, edited, folder):
    """From saving a file until `watch` has replaced the rulebook."""
    timed([*DICEPRESS, "init", "."], folder)
    file, output = folder / name, folder / "output"
    text = file.read_text(encoding="utf-8")
    watch = start([*DICEPRESS, "watch"], folder, subprocess.DEVNULL)

    def wait_for(name, old):
        deadline = time.monotonic() + PATIENCE
        while stamp(output / name) == old:
            if watch.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"dicepress watch did not write {name}.")
            time.sleep(0.005)

    try:
        wait_for("manifest.json", None)
        for edit in count():
            time.sleep(1)
            book, manifest = stamp(output / "rulebook.pdf"), stamp(output / "manifest.json")
            began = time.perf_counter()
            file.write_text(edited(text, edit), encoding="utf-8")
            wait_for("rulebook.pdf", book)
            seconds = time.perf_counter() - began
            wait_for("manifest.json", manifest)  # the rest must not compete with the baseline
            yield Measure(seconds)
    finally:
        watch.terminate()
        watch.wait()


def new_sentence(text, edit):
    return f"{text}\nThis is edit number {edit}.\n"


def new_finish(text, edit):
    """Tween has not been solved for any of these."""
    return re.sub(r"(?m)^finish = .*", f"finish = {31 + edit}", text)


def stamp(path):
    return path.stat().st_mtime_ns if path.exists() else None


def exact_odds(game, folder):
    """A comment added to a copy of the engine keeps the shipped odds out of it."""
    timed([*DICEPRESS, "init", ".", "--engine", game], folder)
    (folder / "content/rules.toml").write_text("format = 1\n", encoding="utf-8")
    (engine,) = folder.glob("*.py")
    engine.write_bytes(engine.read_bytes() + b"# not the shipped engine\n")
    return repeated([*DICEPRESS, "odds", game, "--plugin", engine], folder)


def pig_odds(goal, folder):
    timed([*DICEPRESS, "init", ".", "--example", "game"], folder)
    command = [*DICEPRESS, "odds", "pig", "--plugin", "pig.py", "--set", f"pig.goal={goal}"]
    return repeated(command, folder)


def tuned(game, key, values, folder):
    return repeated([*DICEPRESS, "tune", game, "--try", f"{key}={','.join(values)}"], folder)


def separate_odds(game, key, values, folder):
    """One `odds` command after another."""
    commands = [[*DICEPRESS, "odds", game, "--set", f"{game}.{key}={each}"] for each in values]
    for measures in zip(*(repeated(command, folder) for command in commands), strict=True):
        yield Measure(sum(each.seconds for each in measures))


def tuning(game, key, values):
    """None of the values is one whose odds are shipped."""
    search = (game, key, [str(each) for each in values])
    return Benchmark(partial(tuned, *search), partial(separate_odds, *search), 0.7)


def cards(size, folder, options=()):
    write_deck(size, folder)
    return repeated([*DICEPRESS, "cards", "floor.csv", "--out", "deck.pdf", *options], folder)


def cards_from_the_sample_template(size, folder):
    timed([*DICEPRESS, "init", "sample", "--example", "deck"], folder)
    (template,) = (folder / "sample").rglob("card.svg")
    return cards(size, folder, ("--template", template))


def with_photos(command, folder):
    timed([*FLOOR_PHOTOS, "write"], folder)
    return repeated(command, folder)


BENCHMARKS = {
    "help": Benchmark(show_help, floor_book, 0.2),
    "kit": Benchmark(cold_kit, floor_book, 4.5, 400),
    "unchanged": Benchmark(unchanged_kit, floor_book, 0.25),
    "watch-prose": Benchmark(
        partial(watched, "content/tween/rules.md", new_sentence), floor_book, 0.7
    ),
    "watch-setting": Benchmark(partial(watched, "content/rules.toml", new_finish), floor_book, 1.5),
    **{
        f"odds-{game}": Benchmark(partial(exact_odds, game), floor_book, 5, 1000) for game in SOLVED
    },
    "odds-pig-20": Benchmark(partial(pig_odds, 20), floor_book, 1.5),
    "odds-pig-100": Benchmark(partial(pig_odds, 100), floor_book, 40, 500),
    "tune-solved": tuning("tween", "finish", range(12, 24)),
    "tune-simulated": tuning("icarus", "highest", [*range(12, 20), *range(21, 25)]),
    "cards-54": Benchmark(partial(cards, 54), partial(floor_deck, 54), 2.5),
    "cards-1080": Benchmark(partial(cards, 1080), partial(floor_deck, 1080), 2.5),
    "cards-template": Benchmark(
        partial(cards_from_the_sample_template, 1080), partial(floor_deck, 1080), 10
    ),
    "cards-photos": Benchmark(
        partial(with_photos, [*DICEPRESS, "cards", "photos.csv", "--out", "deck.pdf"]),
        partial(with_photos, [*FLOOR_PHOTOS, "scale"]),
        2,
        400,
    ),
    "cards-tenfold": Benchmark(partial(cards, 10_800), partial(cards, 1080), 12, 500),
}
