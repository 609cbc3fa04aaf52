"""The command as a process: on a terminal, in a pipe, and stopped with Ctrl-C."""

import os
import pty
import select
import subprocess
import sys
from contextlib import suppress

import pytest

from dicepress.cli import progress_bar
from dicepress.progress import watcher
from support.builds import ROOT, run
from support.projects import write_files

COMMAND = [sys.executable, "-m", "dicepress"]
# Its solve waits until the test has seen what it is looking for.
WAITING = """
import os, time
from dicepress.games.djibouti import Djibouti

class Waiting(Djibouti):
    id = "djibouti"

    def advice(self, chance):
        while not os.path.exists("go"):
            time.sleep(0.01)
        return super().advice(chance)
"""
STOPPED_AT = """
import os, signal, sys

class Finaliser:
    def __del__(self):
        os.kill(os.getpid(), signal.SIGINT)
        sum(range(999))

class Hook:
    def find_spec(name, *_):
        if name == module and Hook in sys.meta_path:
            sys.meta_path.remove(Hook)
            if how == "in a finaliser":
                return Finaliser() and None
            try:
                os.kill(os.getpid(), signal.SIGINT)
                sum(range(999))
            except KeyboardInterrupt as stop:
                raise stop if how == "plainly" else ImportError()

module, how = sys.argv.pop(1), sys.argv.pop(1)
sys.meta_path.insert(0, Hook)
from dicepress.__main__ import main
main()
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("command", [["odds", "djibouti"], ["build", "--game", "djibouti"]])
def test_a_terminal_gets_a_bar_that_is_wiped_before_the_results(here, command):
    write_files(here, {"waiting.py": WAITING + f"# {command}"})
    screen, terminal = pty.openpty()
    streams = {"stdout": terminal, "stderr": terminal, "env": {**os.environ, "TERM": "xterm"}}
    with subprocess.Popen([*COMMAND, *command, "--plugin", "waiting.py"], **streams) as process:
        os.close(terminal)
        shown = b""
        while "━".encode() not in shown and select.select([screen], [], [], 60)[0]:
            shown += os.read(screen, 4096)
        (here / "go").touch()
        with suppress(OSError):  # the terminal has closed
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    bar, _, results = shown.decode().rpartition("\x1b[2K")
    assert process.returncode == 0 and "━" in bar and "━" not in results
    assert ("kit.pdf" if "build" in command else "Djibouti, 2 players") in results


def test_a_pipe_gets_no_bar(monkeypatch):
    monkeypatch.setattr(progress_bar.ProgressBar, "began", None)
    result = run("build", "--only", "dice")
    assert result.exit_code == 0 and result.stderr == "Drawing dice…\n"


def test_long_work_counts_up_to_its_total(here):
    class Watcher:
        def began(self, task):
            pass

        def ended(self, task):
            counts.append((task.done, task.total))

    def counted(*arguments):
        counts.clear()
        assert run(*arguments).exit_code == 0
        return counts

    counts = []
    write_files(here, {"deck.csv": "name\n" + "".join(f"Card {n}\n" for n in range(13))})
    token = watcher.set(Watcher())
    try:
        assert (13, 13) in counted("cards", "deck.csv")
        assert (8, 8) in counted("export", "png", "--only", "djibouti-cards")
        assert (200, 200) in counted("odds", "icarus", "--games", "200")
        counted("build", "--only", "djibouti-cards")
        assert counted("check") == [(2, 2)]
    finally:
        watcher.reset(token)


def test_a_reader_that_leaves_stops_neither_the_work_nor_its_exit_code(here):
    def into_a_closed_pipe(*arguments):
        reader, pipe = os.pipe()
        os.close(reader)
        code = subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=pipe).returncode
        os.close(pipe)
        return code

    assert into_a_closed_pipe("build", "--only", "dice") == 0
    assert into_a_closed_pipe("check") == into_a_closed_pipe("--help") == 0
    (here / "output/components/dice.pdf").unlink()
    assert into_a_closed_pipe("check") == 1
    assert into_a_closed_pipe("odds", "nonesuch") == 2


@pytest.mark.parametrize(
    ("module", "how"),
    [
        *((module, "plainly") for module in ("contextlib", "click", "dicepress.errors")),
        *((module, "plainly") for module in ("dicepress.cli.messages", "dicepress.protocol")),
        ("jinja2", "as another error"),
        ("jinja2", "in a finaliser"),
    ],
)
def test_ctrl_c_while_it_starts_gives_one_message(module, how):
    # With -S, and the paths given by hand, nothing has been imported before the command.
    paths = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT / "generator"), *sys.path])}
    command = [sys.executable, "-S", "-c", STOPPED_AT, module, how, "build"]
    result = subprocess.run(command, capture_output=True, text=True, env=paths)
    assert result.returncode == 130 and "Traceback" not in result.stderr
    assert result.stderr.endswith("Stopped. Nothing was lost.\n")
