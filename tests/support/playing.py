"""Playing a game through the command, and replaying it."""

import shlex

from click.testing import CliRunner

from dicepress.cli.main import dicepress
from support.builds import pinned, run
from support.projects import write_files
from support.toys import PIG_FILE

PIG = ("pig", "--project", PIG_FILE.parent, "--plugin", PIG_FILE)
TOY = """\
from dicepress import D6, Game, Result, Step

class Toy(Game):
    id = "toy"
    seats = (1, 2)
    start = lambda self: "start"
    seat = lambda self, state: 0
    dice = lambda self, state: (D6,) if state == "rolling" else ()
    result = lambda self, state: Result(0) if state == "won" else None
"""


def play(game, *options, typed=b""):
    """At the default settings, unless `options` change them."""
    words = ["play", game, *pinned(), *map(str, options)]
    return CliRunner().invoke(dicepress, words, input=typed, catch_exceptions=False)


def screen(game, *options, typed=b""):
    result = play(game, *options, typed=typed)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def replayed(shown, *options):
    """The output of the command on the last line."""
    program, *words = shlex.split(shown.splitlines()[-1])
    result = run(*words, *options)
    assert (program, words[0], result.exit_code, result.stderr) == (
        "dicepress",
        "transcript",
        0,
        "",
    )
    return result.stdout


def toy(folder, methods, script=""):
    """The arguments that play a plugin which has `TOY`'s methods and these."""
    files = {
        "toy.py": TOY + methods,
        "content/toy/game.toml": 'title = "Toy"\n',
        "content/toy/examples.toml": script,
    }
    return "toy", "--project", write_files(folder, files), "--plugin", folder / "toy.py"
