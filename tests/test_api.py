"""The public Python names."""

import json

import pytest

import dicepress
from support.builds import ROOT, build, manifest, pinned, run
from support.pdfs import page_sizes, text_of
from support.projects import write_files
from support.race import ENGINE, race_project


def test_the_public_names_are_these():
    protocol = {"D6", "Die", "Event", "Game", "Result", "Roll", "Rule", "Setting", "Step"}
    assert set(dicepress.__all__) == protocol | {
        "InputError",
        "build",
        "cards",
        "solve",
        "transcript",
    }


def test_the_functions_give_what_the_commands_give(tmp_path):
    six, out = "djibouti.cards=6", tmp_path / "out"
    built = dicepress.build(out, only="djibouti-cards", settings=[six], paper="letter")
    assert built == [out / "components/djibouti-cards.pdf", out / "manifest.json"]
    other = build(tmp_path / "other", "--only", "djibouti-cards", "--paper", "letter")
    assert manifest(out)["files"] == other["files"]
    for command, result in (
        (["odds"], dicepress.solve("djibouti", settings=six)),
        (["transcript", "--rolls", "3"], dicepress.transcript("djibouti", settings=six, rolls=[3])),
    ):
        assert json.loads(run(*command, "djibouti", "--json", *pinned()).stdout) == result


def test_cards_gives_what_the_command_gives(tmp_path):
    table = write_files(tmp_path, {"d.csv": "Nom;Texte\nBraise;Brûle\nTotal;\n"}) / "d.csv"
    flags = "--column name=Nom --column text=Texte --skip-row 3 --size mini --sets 2 --ink low"
    assert run("cards", table, "--out", tmp_path / "cli.pdf", *flags.split()).exit_code == 0
    options = {"skip_rows": [3], "size": "mini", "sets": 2, "ink": "low"}
    beside = dicepress.cards(str(table), columns={"name": "Nom", "text": "Texte"}, **options)
    named = dicepress.cards(table, tmp_path / "a/b.pdf", columns=["name=Nom", "text=B"], **options)
    assert (beside, named) == (tmp_path / "d.pdf", tmp_path / "a/b.pdf")
    assert beside.read_bytes() == named.read_bytes() == (tmp_path / "cli.pdf").read_bytes()
    assert text_of(beside.read_bytes()).count("Brûle") == 2


def test_cards_takes_a_template_and_a_projects_preferences(tmp_path):
    project = write_files(tmp_path, {"content/kit.toml": '[print]\npaper = "letter"'})
    deck, out = ROOT / "samples/deck", tmp_path / "deck.pdf"
    dicepress.cards(deck / "cards.csv", out, template=deck / "card.svg", project=project)
    assert set(page_sizes(out.read_bytes())) == {(215.9, 279.4)}
    assert "Lighthouse" in text_of(out.read_bytes())


@pytest.mark.parametrize(
    ("function", "name", "value"),
    [
        ("build", "out", None),
        ("build", "paper", "a3"),
        ("build", "paper", 4),
        ("build", "offset", 3),
        ("build", "bleed", "3"),
        ("build", "seed", -1),
        ("build", "games", None),
        ("cards", "file", None),
        ("cards", "out", 3),
        ("cards", "size", 63),
        ("cards", "size", "huge"),
        ("cards", "skip_rows", [0]),
        ("cards", "ink", "gold"),
        ("transcript", "game", 3),
        ("transcript", "moves", [1]),
        ("transcript", "players", 2.0),
        ("transcript", "rolls", [None]),
        ("solve", "games", 0),
        ("solve", "games", 1.5),
        ("solve", "settings", {"tween.finish": 45}),
        ("solve", "project", 3),
        ("solve", "plugins", [3]),
    ],
)
def test_a_wrong_argument_is_named(tmp_path, function, name, value):
    deck = {"file": ROOT / "samples/deck/cards.csv", "out": tmp_path / "deck.pdf"}
    needed = {"build": {"out": tmp_path}, "cards": deck}.get(function, {"game": "tween"})
    with pytest.raises(dicepress.InputError) as caught:
        getattr(dicepress, function)(**needed | {name: value})
    assert caught.value.place.lstrip("-") == name


@pytest.mark.parametrize("function", [dicepress.transcript, dicepress.solve])
def test_a_crash_in_a_plugin_is_an_input_error(tmp_path, function):
    setting = "    options = (Setting('by', 1, (0, 1), ''),)\n"
    crash = "    def conflict(self):\n        1 / self.settings['by']\n"
    race_project(tmp_path, ENGINE.replace("Step\n", "Setting, Step\n") + setting + crash)
    with pytest.raises(dicepress.InputError, match=r"race\.py:24: .*ZeroDivisionError"):
        function("race", project=tmp_path, plugins=tmp_path / "race.py", settings="race.by=0")
