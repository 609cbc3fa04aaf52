"""Records what a release offers and writes, so that later releases can be held to it.

Run it in a clean checkout of the release: `python tools/record_release.py COMMIT`.
"""

import inspect
import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

import dicepress
from dicepress.cli.main import dicepress as commands

ROOT = Path(__file__).parents[1]
DIGESTS = ROOT / "generator/dicepress/storage/released.json"
PROJECTS = {
    "art": ["--art"],
    "engine": ["--engine", "towerdice"],
    "deck": ["--example", "deck"],
    "game": ["--example", "game"],
}


def main(release: str) -> None:
    folder = ROOT / "tests/promises" / release
    shutil.rmtree(folder, ignore_errors=True)
    record_projects(folder)
    record_digests([folder / "init", folder / "art"])
    run("build", "--out", folder / "output", "--only", "djibouti-cards")
    for name, record in {"interface": interface(), "json": shapes(), "games": games()}.items():
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
        (folder / f"{name}.json").write_text("{" + ",\n ".join(lines) + "}\n", "ascii")


def run(*arguments: object) -> str:
    command = [sys.executable, "-m", "dicepress", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def record_projects(folder: Path) -> None:
    """`init` is a whole project. Each other folder holds only what its flag adds or changes."""
    run("init", folder / "init")
    for name, flags in PROJECTS.items():
        with TemporaryDirectory() as scratch:
            run("init", scratch, *flags)
            for path, data in files_in(Path(scratch)).items():
                plain = folder / "init" / path
                if not plain.is_file() or plain.read_bytes() != data:
                    (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
                    (folder / name / path).write_bytes(data)


def record_digests(projects: list[Path]) -> None:
    """Adds to the list by which a project's unedited copies are known."""
    known = json.loads(DIGESTS.read_bytes()) if DIGESTS.exists() else {}
    for project in projects:
        for path, data in files_in(project).items():
            known[path] = sorted({*known.get(path, []), sha256(data).hexdigest()[:16]})
    lines = [f"{json.dumps(path)}: {json.dumps(known[path])}" for path in sorted(known)]
    DIGESTS.write_text("{" + ",\n ".join(lines) + "}\n", "ascii")


def files_in(folder: Path) -> dict[str, bytes]:
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def interface() -> dict[str, list[str]]:
    """Each command's flags, each public class's members, and each callable's arguments."""
    found, context = {}, click.Context(commands)
    for name in commands.list_commands(context):
        command = commands.get_command(context, name)
        assert command is not None
        flags = [flag for each in command.params for flag in (*each.opts, *each.secondary_opts)]
        found[f"dicepress {name}"] = [flag for flag in flags if flag.startswith("-")]
    for name in dicepress.__all__:
        thing = getattr(dicepress, name)
        found[name] = members = [each for each in dir(thing) if not each.startswith("_")]
        inner = {f"{name}.{each}": getattr(thing, each) for each in members}
        for path, function in ({name: thing} | inner).items():
            module = str(getattr(function, "__module__", ""))
            if callable(function) and module.startswith("dicepress"):
                found[f"{path}()"] = [
                    f"{'*' * (each.kind is each.KEYWORD_ONLY)}{each.name}"
                    for each in inspect.signature(function).parameters.values()
                ]
    return found


def shapes() -> dict[str, list[str]]:
    """The keys of each kind of JSON."""
    with TemporaryDirectory() as scratch:
        out, deck = Path(scratch), ROOT / "samples/deck/cards.csv"
        run("build", "--out", out)
        run("export", "tts", "--out", out, "--only", "djibouti-cards")
        texts = {path: (out / path).read_text() for path in files_in(out) if path.endswith(".json")}
        texts["cards"] = run("cards", deck, "--out", out / "deck.pdf", "--json")
    for asked in ("games", "transcript icarus", "odds tween --vs finish=12", "odds icarus"):
        texts[asked] = run(*asked.split(), "--json")
    return {name: sorted(keys_of(json.loads(text))) for name, text in texts.items()}


def keys_of(data: Any, path: str = "") -> set[str]:
    """Such as "files.path". A key that is a number is data, not a name."""
    if isinstance(data, list):
        return {key for item in data for key in keys_of(item, path)}
    if not isinstance(data, dict):
        return set()
    named = {f"{path}.{key}".lstrip("."): value for key, value in data.items() if not key.isdigit()}
    return {*named, *(inner for key, value in named.items() for inner in keys_of(value, key))}


def games() -> dict[str, Any]:
    """What some seeds give, with the fewest players and the most."""
    played = {}
    for game in json.loads(run("games", "--json"))["games"]:
        for seed, players in ((1, min(game["players"])), (7, max(game["players"]))):
            told = dicepress.transcript(game["id"], seed=seed, players=players)
            played[f"{game['id']} {seed} {players}"] = {
                "rolls": [roll for event in told["events"] for roll in event["rolls"]],
                "moves": [event["move"] for event in told["events"] if event["move"]],
                "winner": told["winner"],
            }
    return played


if __name__ == "__main__":
    main(*sys.argv[1:])
