import subprocess
import sys

import pytest

from dicepress.errors import InputError
from dicepress.project.project import open_project
from support.projects import default_project, project_with


def test_the_kit_holds_the_listed_games_in_their_order(tmp_path):
    project = project_with(tmp_path, {"content/kit.toml": "games = ['numero', 'djibouti']"})
    assert list(project.games) == ["numero", "djibouti"]
    with pytest.raises(InputError, match='"tween" is not in this kit'):
        project.entry("tween")
    with pytest.raises(InputError, match=r'--game: .*Did you mean "numero"'):
        project.entry("numro", "--game")


def test_print_preferences_and_decks_are_read(tmp_path):
    text = (
        "[print]\npaper = 'Letter'\nink = 'grey'\noffset = [1.5, -2]\nbleed = 3\n"
        "[[decks]]\nfile = 'a.csv'\ncolumns = { name = 'Title' }"
    )
    kit = project_with(tmp_path, {"content/kit.toml": text}).kit
    assert kit.printing == {"paper": "letter", "ink": "grey", "offset": (1.5, -2), "bleed": 3}
    assert [(deck.file, deck.columns) for deck in kit.decks] == [("a.csv", {"name": "Title"})]
    assert kit.games == default_project().kit.games


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("kit.toml", "\nformat = 9", "Upgrade dicepress"),
        ("kit.toml", "\ntitel = 'x'", 'Did you mean "title"'),
        ("kit.toml", "\ngames = ['twen']", 'Did you mean "tween"'),
        ("kit.toml", "\ngames = ['tween', 'tween']", "listed twice"),
        ("kit.toml", "\nlanguage = 'British English'", "must be a code"),
        ("kit.toml", "[print]\npaper = 'a5'", "a4, letter"),
        ("kit.toml", "[print]\noffset = [1]", "two numbers"),
        ("kit.toml", "[print]\nbleed = -1", "0 to 10"),
        ("tween/game.toml", "title = 'T'\nseats = ['Red', 'Red']", "2 different names"),
        ("tween/game.toml", "title = 'T'\nvariants = ['finish=5']", "10 to 100"),
        ("tween/game.toml", "title = 'T'\nseconds_a_turn = 0", "above 0"),
    ],
)
def test_a_fault_gets_its_file_and_line(tmp_path, path, text, message):
    with pytest.raises(InputError, match=f"content/{path}:2: .*{message}"):
        project_with(tmp_path, {f"content/{path}": text})


def test_a_folder_that_is_no_project_is_refused(tmp_path):
    with pytest.raises(InputError, match="no such folder"):
        open_project(tmp_path / "missing")


def test_a_game_takes_only_its_own_numbers_of_players():
    project = default_project()
    assert project.entry("icarus").context(5)["players"] == 5
    with pytest.raises(InputError, match="is for 2 players, not 3"):
        project.entry("tween").game(3)


def test_opening_a_project_imports_nothing_heavy():
    code = (
        "import sys; from dicepress.project.project import open_project; open_project();"
        "print(*{'jinja2', 'markdown_it', 'numpy', 'filelock'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
