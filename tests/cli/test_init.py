import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from dicepress.cli.main import dicepress
from dicepress.project.project import open_project
from dicepress.project.registry import built_in
from dicepress.storage.files import BUNDLED, Files
from support.projects import write_files


def init(*args):
    return CliRunner().invoke(dicepress, ["init", *map(str, args)])


def test_init_writes_an_editable_copy_of_the_content_and_theme(tmp_path):
    assert init(tmp_path / "my kit").exit_code == 0
    for path in (*Files().list("content"), "templates/theme.toml"):
        assert (tmp_path / "my kit" / path).read_bytes() == (BUNDLED / path).read_bytes()
    assert sorted(path.name for path in (tmp_path / "my kit").iterdir()) == ["content", "templates"]


def test_init_never_overwrites_and_then_writes_nothing(tmp_path):
    write_files(tmp_path, {"templates/theme.toml": "mine"})
    result = init(tmp_path)
    assert (result.exit_code, "never overwrites" in result.stderr) == (2, True)
    assert (tmp_path / "templates/theme.toml").read_bytes() == b"mine"
    assert not (tmp_path / "content").exists()


def test_an_existing_project_can_gain_an_engine_and_the_art(tmp_path):
    write_files(
        tmp_path, {"content/rules.toml": "[tween]\nfinish = 45", "templates/theme.toml": ""}
    )
    result = init(tmp_path, "--engine", "towerdice", "--art")
    assert "dicepress build --plugin towerdice.py" in result.stdout
    project = open_project(tmp_path, plugins=[tmp_path / "towerdice.py"])
    assert project.entry("tween").settings["finish"] == 45
    assert all(map(project.files.is_own, Files().list("templates")))
    assert init(tmp_path, "--engine", "towerdice").exit_code == 2


@pytest.mark.parametrize("game", built_in())
def test_a_copied_engine_loads_as_a_plugin(tmp_path, game):
    write_files(tmp_path, {"content/rules.toml": ""})
    init(tmp_path, "--engine", game)
    engine = open_project(tmp_path, plugins=list(tmp_path.glob("*.py"))).entry(game).engine
    assert engine is not built_in()[game]
    assert engine().rules() == built_in()[game]().rules()


def test_a_misspelt_engine_gets_the_nearest_name(tmp_path):
    assert 'Did you mean "towerdice"?' in init(tmp_path, "--engine", "towerdise").stderr
    assert not list(tmp_path.iterdir())


def test_the_samples_open_as_projects(tmp_path):
    assert "--plugin pig.py" in init(tmp_path / "game", "--example", "game").stdout
    assert "pig" in open_project(tmp_path / "game", plugins=[tmp_path / "game/pig.py"]).games
    init(tmp_path / "deck", "--example", "deck")
    deck = open_project(tmp_path / "deck")
    assert deck.files.is_own(deck.kit.decks[0].file)


def test_accents_work_in_a_locale_that_is_not_utf8(tmp_path):
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    folder = tmp_path / "Zoë's kit"

    def run(*args):
        command = [sys.executable, "-m", "dicepress", *args]
        return subprocess.run(command, env=plain, capture_output=True, check=True).stdout

    run("init", folder, "--engine", "tween")
    write_files(folder, {"content/tween/game.toml": "title = 'Twéén'"})
    listed = run("games", "--json", "--project", folder, "--plugin", folder / "tween.py")
    assert rb"Tw\u00e9\u00e9n" in listed


def test_init_says_where_it_wrote_and_what_to_edit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    said = init(".", "--art").stdout
    assert "files in this folder.\nEdit content/rules.toml, templates/ as you like." in said
