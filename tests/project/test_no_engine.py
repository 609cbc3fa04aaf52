"""A game that is only a game.toml and a rules.md."""

import json
import pickle
import random

import pytest

import dicepress
from dicepress.errors import InputError
from dicepress.project.project import open_project
from dicepress.project.settings import as_typed
from support.builds import manifest, run
from support.pdfs import text_of
from support.projects import project_with, write_files

HEAD = 'title = "Eel Run"\nengine = false\n'
GAME = "content/eel/game.toml"
SETTINGS = """players = [2, 3, 4]
minutes = 18
[settings]
hand = 5
speed = 1.5
prize = "a net"
teams = false
points = [1, 3]
rounds = { default = 3, min = 1, max = 9 }
season = { default = "spring", choices = ["spring", "autumn"] }
"""
EEL = {
    GAME: HEAD + SETTINGS,
    "content/kit.toml": 'games = ["eel"]\n[[decks]]\nname = "Eels"\nfile = "c.csv"\ngame = "eel"',
    "c.csv": "name,qty\nElver,7\nSilver eel,4\n",
    "content/eel/rules.md": "## You need\n\n{{ components() }}\n\n## Play\n\n"
    'Deal {{ settings.hand }} of {{ how_many("Eels") }}, with {{ how_many("elver") }} elvers '
    'and {{ how_many("floats") }} floats. Win {{ settings.prize }}.\n',
    "content/eel/pieces.toml": '[[pieces]]\nkind = "counter"\nname = "float"\nart = "float.svg"\n'
    'count = "{{ settings.hand * players }}"',
    "templates/art/eel/float.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="20mm" '
    'height="20mm" viewBox="0 0 20 20"><circle cx="10" cy="10" r="6" fill="teal"/></svg>',
}


def rules(folder, *options):
    result = run("build", "--project", folder, "--out", folder / "out", *options)
    assert result.exit_code == 0, result.stderr
    return " ".join(text_of((folder / "out/rulebook.pdf").read_bytes()).split())


def test_the_book_counts_what_is_printed_and_follows_an_edit(tmp_path):
    write_files(tmp_path, EEL)
    text = rules(tmp_path, "--set", "eel.prize=*the* <b>eels’</b>")
    for said in ("11 Eels cards", "20 floats", "2 to 4 players", "About 18 minutes"):
        assert said in text
    assert "Deal 5 of 11, with 7 elvers and 20 floats. Win *the* <b>eels’</b>." in text
    built = manifest(tmp_path / "out")
    parts = [piece["part"] for piece in built["pieces"]]
    assert (parts.count("eels"), parts.count("eel-pieces"), parts.count("box")) == (11, 20, 1)
    assert not (tmp_path / "out/examples").exists()

    write_files(tmp_path, {"c.csv": "name,qty\nElver,1\n"})
    text = rules(tmp_path, "--set", "eel.hand=2", "--players", "3", "--only", "rulebook")
    assert "1 Eels card 6 floats" in text


def test_a_handout_has_its_own_games_decks_only(tmp_path):
    loose = '\n[[decks]]\nname = "Loose"\nfile = "c.csv"'
    write_files(tmp_path, {**EEL, "content/kit.toml": EEL["content/kit.toml"] + loose})
    refused = run("build", "--project", tmp_path, "--game", "eel", "--only", "loose")
    assert refused.exit_code == 2
    assert "eels" in refused.stderr


def test_a_decks_game_must_be_in_the_kit(tmp_path):
    kit = EEL["content/kit.toml"].replace('game = "eel"', 'game = "eels"')
    refused = run("build", "--project", write_files(tmp_path, {**EEL, "content/kit.toml": kit}))
    assert "kit.toml:5" in refused.stderr
    assert 'Did you mean "eel"?' in refused.stderr


@pytest.mark.parametrize(
    "command",
    ["odds eel", "tune eel", "play eel", "transcript eel", "examples", "build --only one-sheet"],
)
def test_a_command_that_needs_an_engine_says_so(tmp_path, command):
    refused = run(*command.split(), "--project", write_files(tmp_path, EEL))
    assert refused.exit_code == 2
    for said in ("game.toml:2", "needs an engine", "docs/adding-a-game.md"):
        assert said in refused.stderr


@pytest.mark.parametrize("function", [dicepress.solve, dicepress.transcript])
def test_so_does_a_function(tmp_path, function):
    with pytest.raises(InputError, match="needs an engine"):
        function("eel", project=write_files(tmp_path, EEL))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ('example("eel.swim")', "example() needs an engine"),
        ("first_move()", "first_move() needs an engine"),
        ('how_many("Elvar")', 'Did you mean "Elver"?'),
    ],
)
def test_a_chapter_cannot_ask_for_what_is_not_there(tmp_path, call, said):
    write_files(tmp_path, {**EEL, "content/eel/rules.md": "## Play\n\n{{ " + call + " }}\n"})
    refused = run("build", "--project", tmp_path, "--only", "rulebook", "--out", tmp_path / "o")
    assert "rules.md:3" in refused.stderr
    assert said in refused.stderr


@pytest.mark.parametrize(
    ("change", "value"),
    [
        ("hand=7", 7),
        ("hand=-7.0", -7),
        ("speed=2", 2),
        ("speed=.25", 0.25),
        ("prize=the Smiths', or A=B", "the Smiths', or A=B"),
        ('prize="12"', "12"),
        ("teams=yes", True),
        ("points=[2, 4, 8]", (2, 4, 8)),
        ("season=Autumn", "autumn"),
    ],
)
def test_a_setting_takes_any_value_of_its_kind(tmp_path, change, value):
    found = project_with(tmp_path, EEL, f"eel.{change}").entry("eel").settings[change.split("=")[0]]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    "change",
    [
        "hand=2.5",
        "hand=many",
        "hand=1e99",
        "speed=nan",
        "teams=2",
        "points=",
        "rounds=10",
        "hnad=1",
    ],
)
def test_and_no_other(tmp_path, change):
    with pytest.raises(InputError) as refused:
        open_project(write_files(tmp_path, EEL), [f"eel.{change}"])
    assert refused.value.place == f"--set eel.{change}"


def test_a_setting_reads_back_as_it_is_typed(tmp_path):
    entry, chance = open_project(write_files(tmp_path, EEL)).entry("eel"), random.Random(1)
    for _ in range(100):
        values = {
            "hand": chance.randint(-999, 999),
            "speed": chance.randint(-999, 999) / 8,
            "prize": "a" + "".join(chance.choices("b ,.='é", k=5)) + "z",
            "points": tuple(chance.choices(range(99), k=chance.randint(1, 6))),
        }
        typed = [f"eel.{key}={as_typed(value)}" for key, value in values.items()]
        assert entry.changed(typed, "here").settings == {**entry.settings, **values}


def test_rules_toml_changes_a_setting_and_games_lists_it(tmp_path):
    write_files(tmp_path, {**EEL, "content/rules.toml": "[eel]\nrounds = 4"})
    (game,) = json.loads(run("games", "--json", "--project", tmp_path).stdout)["games"]
    rounds = game["settings"]["rounds"]
    assert (game["engine"], game["players"]) == (False, [2, 3, 4])
    assert (rounds["value"], rounds["default"], rounds["range"]) == (4, 3, "1 to 9")


@pytest.mark.parametrize(
    ("line", "seats"),
    [
        ("", (2,)),
        ("players = 3", (3,)),
        ('players = "2–4"', (2, 3, 4)),
        ("players = [4, 2]", (2, 4)),
    ],
)
def test_players_are_read_as_people_write_them(tmp_path, line, seats):
    assert project_with(tmp_path, {**EEL, GAME: HEAD + line}).entry("eel").engine.seats == seats


@pytest.mark.parametrize(
    "line",
    [
        "players = []",
        "players = [0]",
        'players = "a few"',
        "players = [true]",
        "minutes = [30, 20]",
        "minutes = 0",
        'variants = ["hand=2"]',
        "settings = 5",
        "settings = { day = 2026-01-01 }",
        'settings = { mixed = [1, "a"] }',
        "settings = { hand = inf }",
        'settings = { "a b" = 1 }',
        "settings = { hand = { default = 0, min = 1, max = 3 } }",
        "settings = { hand = { default = 1, min = 1, max = 99999999999 } }",
        "settings = { hand = { min = 1, max = 3 } }",
    ],
)
def test_a_fault_in_game_toml_has_its_line(tmp_path, line):
    with pytest.raises(InputError, match=r"game\.toml:3"):
        open_project(write_files(tmp_path, {**EEL, GAME: HEAD + line}))


@pytest.mark.parametrize("line", ["engine = false", "minutes = 5", "[settings]"])
def test_a_game_with_an_engine_cannot_contradict_it(tmp_path, line):
    with pytest.raises(InputError, match=r"game\.toml:2.*engine"):
        project_with(tmp_path, {"content/tween/game.toml": f'title = "Tween"\n{line}'})


def test_an_unlisted_game_joins_the_bundled_list_but_no_other(tmp_path, caplog):
    assert [*open_project(write_files(tmp_path, {GAME: HEAD})).games][-2:] == [
        "branch-of-fate",
        "eel",
    ]
    assert [*project_with(tmp_path, {"content/kit.toml": 'games = ["tween"]'}).games] == ["tween"]
    assert '"eel" is not listed' in caplog.text


def test_a_worker_process_can_be_sent_the_game(tmp_path):
    engine = open_project(write_files(tmp_path, EEL)).entry("eel").engine
    sent = pickle.loads(pickle.dumps(engine))
    assert (sent.id, sent.seats, sent.options) == ("eel", (2, 3, 4), engine.options)


def test_a_decks_template_shows_its_games_settings_and_goes_stale_with_them(tmp_path):
    card = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="60mm" height="90mm" viewBox="0 0 60 90">'
        '<text x="9" y="20" font-size="5">{{ name }} of {{ settings.hand }}</text></svg>'
    )
    kit = EEL["content/kit.toml"] + '\ntemplate = "card.svg"'
    write_files(tmp_path, {**EEL, "content/kit.toml": kit, "card.svg": card})
    build = "build", "--project", tmp_path, "--out", tmp_path / "out", "--only"
    for hand in (5, 6):
        assert run(*build, "eels", "--set", f"eel.hand={hand}").exit_code == 0
        assert f"Elver of {hand}" in text_of((tmp_path / "out/components/eels.pdf").read_bytes())
    assert "eels.pdf: stale" in run(*build, "calibration").stderr


def test_an_empty_title_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"game\.toml:1: the title is empty"):
        project_with(tmp_path, {**EEL, GAME: 'title = " "\nengine = false\n'})


def test_beside_a_bundled_game_it_is_not_called_the_inventors(tmp_path):
    kit = EEL["content/kit.toml"].replace('["eel"]', '["djibouti", "eel"]')
    text = rules(write_files(tmp_path, {**EEL, "content/kit.toml": kit}), "--only", "rulebook")
    assert "These notes are only for Djibouti." in text
