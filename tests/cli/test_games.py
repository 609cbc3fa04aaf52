import json
import tomllib

from click.testing import CliRunner

from dicepress.cli.main import dicepress
from dicepress.storage.files import BUNDLED
from support.games import ENGINES


def games(*arguments):
    return CliRunner().invoke(dicepress, ["games", "--set", "tween.finish=45", *arguments]).stdout


def test_the_list_gives_values_defaults_and_ranges():
    listed = games()
    assert "tween: Tween, 2 players\n  finish = 45  (default 30)\n" in listed
    assert "Takes 10 to 100." in listed
    assert "Six out of Six, 1 to 6 players" in listed


def test_json_holds_every_game_and_setting():
    listed = {game["id"]: game for game in json.loads(games("--json"))["games"]}
    finish = listed["tween"]["settings"]["finish"]
    assert (finish["value"], finish["default"], finish["choices"][-1]) == (45, 30, 100)
    assert {"id": "tween.score", "ruling": True} in listed["tween"]["rules"]
    assert listed.keys() == ENGINES.keys()


def test_rules_toml_spells_out_every_setting():
    written = tomllib.loads((BUNDLED / "content/rules.toml").read_text(encoding="utf-8"))
    for name, engine in ENGINES.items():
        assert list(written[name]) == [option.key for option in engine.options]
