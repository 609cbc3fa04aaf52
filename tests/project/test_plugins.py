import pickle
import subprocess
import sys

import pytest

from dicepress.errors import InputError, plugin_fault
from dicepress.project.plugins import source_as_run
from dicepress.project.project import open_project
from dicepress.project.scaffold import start_project
from support.builds import run
from support.projects import write_files

RACE = """\
from dicepress.protocol import D6, Game, Result, Setting, Step

class Race(Game):
    id = "race"
    options = (Setting("goal", 5, range(2, 9), "The line."),)
    def start(self): return 0
    def seat(self, state): return 0
    def dice(self, state): return (D6,)
    def step(self, state, action): return Step(state + action[0])
    def result(self, state): return Result(0) if state >= self.settings["goal"] else None
"""
CONTENT = {"content/race/game.toml": "title = 'Race'", "content/rules.toml": "[race]\ngoal = 7"}


def opened(folder, source=RACE, content=CONTENT):
    write_files(folder, {"my racé.py": source, **content})
    return open_project(folder, plugins=[folder / "my racé.py"])


def test_a_new_game_joins_the_end_of_the_kit_and_leaves_no_litter(tmp_path):
    project = opened(tmp_path)
    assert list(project.games) == [*project.kit.games, "race"]
    assert project.entry("race").game().settings == {"goal": 7}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["content", "my racé.py"]


def test_a_plugin_replaces_the_built_in_game_of_its_id(tmp_path):
    source = "from dicepress.project.registry import built_in\nclass Mine(built_in()['tween']): ..."
    project = opened(tmp_path, source, {})
    assert list(project.games) == list(project.kit.games)
    assert project.entry("tween").engine.__name__ == "Mine"


def test_a_plugin_runs_again_only_after_an_edit(tmp_path):
    first = opened(tmp_path).entry("race")
    assert opened(tmp_path).entry("race").engine is first.engine
    first.plugin.write_bytes(b"saved since")
    assert source_as_run(first.plugin) == RACE.encode()
    assert opened(tmp_path, RACE.replace("return 0", "return 1")).entry("race").game().start() == 1


def test_a_fresh_worker_process_can_unpickle_a_plugins_game(tmp_path):
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).game().result(7))"
    sent = pickle.dumps(opened(tmp_path).entry("race"))
    assert b"winner=0" in subprocess.check_output([sys.executable, "-c", code], input=sent)


@pytest.mark.parametrize("path", CONTENT)
def test_a_projects_python_never_runs_unasked(tmp_path, path):
    write_files(tmp_path, {path: CONTENT[path], "race.py": "raise SystemError"})
    with pytest.raises(InputError, match=rf"{path}.*--plugin \S*race\.py"):
        open_project(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("def seat(self, state):", "def seat(self, state)", ":7: this is not Python"),
        ("range(2, 9)", "rang(2, 9)", ":5: .*NameError"),
        ("from dicepress", "raise SystemExit\nfrom dicepress", ":1: .*SystemExit"),
        ("def result", "def outcome", ":3: Race lacks result"),
        ('id = "race"', "", ":3: Race needs an id"),
        ('id = "race"', 'id = "../race"', ":3: Race needs an id"),
        ('id = "race"', 'id = "race"; seats = 2', ":3: Race needs `seats`"),
        ("range(2, 9)", "range(6, 9)", ":3: .*holds its default"),
        ("range(2, 9)", "range(2, 10**30)", ":3: .*at most 1,000,000 choices"),
        ('"The line."', "None", ':3: .*meaning of "goal" to be words'),
        ('line."),)', 'line."),) * 2', ':3: Race has two settings called "goal"'),
        ('id = "race"', 'id = "race"; players = (2, 3)', ":3: Race needs `seats`"),
        ('"goal", 5', '"the goal", 5', ":3: .*named with letters"),
        ('"goal", 5', '"goal", [5, 6]', ":3: .*a tuple, not a list"),
        ('id = "race"', 'id = "race"; rules = "Run."', r":3: .*a method like rules\(self\)"),
        ("seat(self, state)", "seat(self)", r":3: .*a method like seat\(self, state\)"),
        *(
            ("    def start", f"    def {method}\n    def start", message)
            for method, message in {
                "__init__(self): pass": ":3: .*__init__.self, settings, players",
                "__init__(self, settings, players): pass": ":6: .*must call super",
                "conflict(self): return 'no'": ":6: conflict.. must return None, or",
                "conflict(self): return 'goal', 'no'": ":6: .*None at the default settings",
                "rules(self): return ['race.run']": ":6: rules.. must return a list like",
                "facts(self): pass": ":6: facts.. must return a dict",
            }.items()
        ),
        ("Race(Game)", "Race", ": there is no game here"),
    ],
)
def test_a_broken_plugin_gets_its_file_and_line(tmp_path, old, new, message):
    with pytest.raises(InputError, match=rf"racé\.py{message}"):
        opened(tmp_path, RACE.replace(old, new))


def test_a_plugin_needs_its_file_and_its_content(tmp_path):
    with pytest.raises(InputError, match="--plugin: cannot read"):
        open_project(plugins=[tmp_path / "missing.py"])
    with pytest.raises(InputError, match=r"needs content/race/game\.toml"):
        opened(tmp_path, content={})


def test_a_crash_in_play_is_traced_to_the_plugins_line(tmp_path):
    with pytest.raises(IndexError) as crash:
        opened(tmp_path).entry("race").game().step(0, ())
    assert plugin_fault(crash.value).place.endswith("racé.py:9")
    assert plugin_fault(IndexError()) is None


@pytest.mark.parametrize("command", ["transcript", "odds"])
def test_a_command_about_one_game_needs_no_other_games_plugin(tmp_path, command):
    write_files(tmp_path, {**CONTENT, "content/kit.toml": 'games = ["race", "djibouti"]'})
    assert run(command, "djibouti", "--project", tmp_path).exit_code == 0
    refused = run(command, "race", "--project", tmp_path)
    assert (refused.exit_code, refused.stderr.endswith("--plugin FILE\n")) == (2, True)


@pytest.mark.parametrize(
    ("about", "passed", "warned"),
    [
        (None, False, True),
        ("in-and-out", False, True),
        ("tween", False, False),
        (None, True, False),
    ],
)
def test_a_copied_engine_that_is_not_passed_gets_a_warning(tmp_path, caplog, about, passed, warned):
    start_project(tmp_path, engine="in-and-out")
    open_project(tmp_path, plugins=[tmp_path / "in_and_out.py"] * passed, about=about)
    assert ("in_and_out.py: this runs only if you name it with --plugin" in caplog.text) == warned
