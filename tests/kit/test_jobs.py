"""A build's jobs: what is redone after an edit, and how the cores and the cache change nothing."""

import logging
import signal
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

from dicepress import workers
from dicepress.errors import InputError
from dicepress.kit.build import build
from dicepress.kit.request import Request
from dicepress.storage.files import Files
from dicepress.templating import budget
from support.builds import run, snapshot
from support.pdfs import text_of
from support.projects import write_files
from support.race import ENGINE, race_project

KIT = {
    "content/kit.toml": 'games = ["djibouti", "tween"]\n[[decks]]\nfile = "tide.csv"\n',
    "content/rules.toml": "format = 1\n",
    "tide.csv": "name\nEmber\n",
}
THREE_GAMES = ["djibouti", "tween", "branch-of-fate"]  # enough to start workers
FRONT = {"Setting the rulebook", "Setting the booklet"}
BLURRED = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="20mm" height="20mm" viewBox="0 0 20 20">'
    '<filter id="f"/><circle r="9" filter="url(#f)"/></svg>'
)


@pytest.fixture
def asked(tmp_path):
    folder = write_files(tmp_path / "project", KIT)
    return Request(out=folder / "output", folder=folder, odds=False)


@pytest.fixture
def started(monkeypatch):
    """The workers that were started, on a machine of three cores."""
    processes, popen = [], subprocess.Popen

    def noted(*arguments, **options):
        processes.append(popen(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(workers, "usable_cores", lambda: 3)
    monkeypatch.setattr(workers.subprocess, "Popen", noted)
    return processes


def test_each_edit_redoes_only_what_it_touched_and_equals_a_fresh_build(asked, tmp_path, caplog):
    caplog.set_level(logging.INFO, "dicepress")
    title = Files().read_text("content/tween/game.toml").replace('"Tween"', '"Twixt"')
    chapter = Files().read_text("content/tween/rules.md")

    def redone(edit):
        write_files(asked.folder, edit)
        caplog.clear()
        build(asked)
        return {record.getMessage().rstrip("…") for record in caplog.records} - {"Binding the kit"}

    assert redone({}) > {"Setting Tween", "Setting Djibouti", "Drawing tide", *FRONT}
    assert redone({}) == redone({"content/tween/rules.md~": "a backup"}) == set()
    assert redone({"content/tween/rules.md": chapter + "\nWrestle.\n"}) == {"Setting Tween"}
    assert redone({"content/tween/rules.md": "## Goal\n\nWrestle.\n"}) == {"Setting Tween", *FRONT}
    assert redone({"tide.csv": "name\nEmber\nSpark\n"}) == {"Drawing tide"}
    after_summary = redone({"content/tween/summary.md": "Just wrestle.\n"})
    assert after_summary == {"Drawing reference-cards", "Drawing box", *FRONT}
    after_setting = redone({"content/rules.toml": "format = 1\n[tween]\nfinish = 45\n"})
    assert after_setting > {"Setting Tween", "Drawing mats", *FRONT}
    assert not after_setting & {"Setting Djibouti", "Drawing djibouti-cards", "Drawing tide"}
    redone({"content/tween/game.toml": title})
    redone({"content/book/words.toml": 'ours = "MINE"', "templates/art/tween/emblem.svg": BLURRED})
    build(replace(asked, out=tmp_path / "fresh"))
    assert snapshot(asked.out) == snapshot(tmp_path / "fresh")


def test_the_bytes_are_the_same_on_one_core_and_on_three(tmp_path, monkeypatch, started):
    """In low ink, which does the most. The wheel's test does the whole kit, in colour."""
    folder = write_files(tmp_path / "project", {"content/kit.toml": f"games = {THREE_GAMES}"})
    request = Request(folder=folder, printing={"ink": "low"})
    finish, sent = workers.Workers._finish, []
    monkeypatch.setattr(workers.Workers, "_finish", lambda *a: (sent.append(a[2]), finish(*a)))
    build(replace(request, out=tmp_path / "three"))
    assert set(sent) == {"done"}, "the workers did their share"
    assert [process.poll() is not None for process in started] == [True, True]
    monkeypatch.setattr(workers, "usable_cores", lambda: 1)
    build(replace(request, out=tmp_path / "one"))
    assert snapshot(tmp_path / "one") == snapshot(tmp_path / "three")
    assert len(started) == 2


def test_a_small_job_starts_no_workers(asked, tmp_path, started):
    build(replace(asked, games=("tween",)))
    build(replace(asked, only=("tide",), out=tmp_path / "deck"))
    only_a_deck = {"content/kit.toml": 'games = []\n[[decks]]\nfile = "tide.csv"'}
    build(Request(out=tmp_path / "kit", folder=write_files(asked.folder, only_a_deck)))
    assert run("cards", asked.folder / "tide.csv").exit_code == 0
    assert started == []


def test_a_warning_is_given_once_whoever_met_it_and_again_from_the_cache(asked, started):
    for edit in ({"templates/art/tween/emblem.svg": BLURRED}, {}, {"tide.csv": "name\nSpark"}):
        result = run("build", "--project", write_files(asked.folder, edit), "--out", asked.out)
        assert result.stderr.count("Warning:") == result.stderr.count("emblem.svg:1") == 1


@pytest.mark.parametrize("game", THREE_GAMES)
def test_an_error_in_any_job_gives_one_message_and_leaves_no_worker(tmp_path, started, game):
    write_files(tmp_path, {"content/kit.toml": f"games = {THREE_GAMES}"})
    write_files(tmp_path, {f"content/{game}/rules.md": "## Goal\n\n{{ oops }}\n"})
    with pytest.raises(InputError, match=rf"{game}/rules.md:3: nothing here is called"):
        build(Request(out=tmp_path / "out", folder=tmp_path))
    assert [process.poll() is not None for process in started] == [True, True]
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(workers.usable_cores() < 2 or sys.platform == "win32", reason="needs a worker")
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_build_leaves_no_worker(tmp_path, how):
    command = [sys.executable, "-m", "dicepress", "build", "--out", tmp_path / "out"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stderr.readline().endswith("…\n")
        children = psutil.Process(process.pid).children()
        process.send_signal(how)
        said = process.stderr.read()  # it ends only when the workers, who share it, have ended
    assert children
    assert [line for line in said.splitlines() if not line.endswith("…")] == (
        ["Stopped. Nothing was lost."] if how == signal.SIGINT else []
    )
    assert not (tmp_path / "out").exists()


def test_a_script_needs_no_main_guard_even_where_processes_are_spawned(tmp_path):
    script = (
        "import multiprocessing, sys, dicepress.workers\n"
        "dicepress.workers.usable_cores = lambda: 2\n"
        "sys.addaudithook(lambda event, _: event == 'subprocess.Popen' and print('a worker'))\n"
        "multiprocessing.set_start_method('spawn')\n"
        "print('begun')\n"
        "print(dicepress.build('out', games=['djibouti', 'tween', 'numero'])[0].name)\n"
    )
    # A worker must not import what lies in the folder, either.
    write_files(tmp_path, {"scripts/make.py": script, "pickle.py": "raise SystemExit('run')"})
    command = [sys.executable, "scripts/make.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("begun\na worker\nkit.pdf\n", "")


def test_an_engines_thinking_is_not_counted_against_a_template(tmp_path, monkeypatch):
    """Each `sensible` takes a minute, on a clock that otherwise stands still."""
    monkeypatch.setattr(budget, "thought", [], raising=False)
    for clock in ("perf_counter", "thread_time"):
        monkeypatch.setattr(budget, clock, lambda: 60 * len(budget.thought))
    thinking = """
    rolled = step

    def dice(self, state):
        return (D6,) if len(state) == 3 else ()

    def moves(self, state):
        return ["go", "dash"] if len(state) == 2 else []

    def step(self, state, action):
        if len(state) == 3:
            return self.rolled(state, action)
        return Step((*state, action), [Event("race.move", state[1], {"total": state[0]})], False)

    def sensible(self, state):
        from dicepress.templating import budget
        budget.thought.append(state)
        return "go"
"""
    race_project(tmp_path, ENGINE + thinking)
    write_files(tmp_path, {"content/race/rules.md": 'Roll.\n\n{{ example("whole-game") }}\n\nEnd.'})
    plugins, out = (tmp_path / "race.py",), tmp_path / "out"
    build(Request(out, tmp_path, plugins=plugins, games=("race",), only=("rulebook",), odds=False))
    assert budget.thought
    assert "One whole game" in text_of((out / "rulebook.pdf").read_bytes())
