import re
from pathlib import Path

import pytest

from dicepress.errors import InputError
from dicepress.project.project import open_project
from dicepress.project.registry import built_in
from dicepress.project.settings import allowed
from dicepress.storage.toml_file import as_toml
from support.projects import default_project, project_with

MANUAL = Path(__file__).parents[2] / "docs/changing-rules.md"


@pytest.mark.parametrize(
    ("given", "value"),
    [
        ("tween.finish=45", 45),
        (" tween.finish = 45.0 ", 45),
        ("'tween.finish=45'", 45),  # as Windows' shell passes single quotes on
        ('tween.holds="Bouts"', "bouts"),
        ("icarus.shift=off", "off"),
        ("icarus.may_decline=No", False),
        ("towerdice.rebuilds=0", 0),
        ("in-and-out.values=5,1", (5, 1)),
        ("in-and-out.values=[5, 1]", (5, 1)),
    ],
)
def test_set_takes_a_value_as_people_type_it(given, value):
    game, key = re.findall(r"[\w-]+", given)[:2]
    found = default_project(given).entry(game).settings[key]
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("finish=45", "GAME.KEY=VALUE"),
        ("tween.finish", "GAME.KEY=VALUE"),
        ("twen.finish=45", 'Did you mean "tween"?'),
        ("tween.finish=", "It takes 10 to 100."),
        ("tween.finish=45.5", "It takes 10 to 100."),
        ("icarus.start=20", "start"),
    ],
)
def test_a_bad_set_is_named(given, message):
    with pytest.raises(InputError) as error:
        default_project(given)
    assert error.value.place == f"--set {given}"
    assert message in error.value.problem


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("[twen]", 1, 'Did you mean "tween"?'),
        ("[tween]\n\nfinsh = 45", 3, 'Did you mean "finish"?'),
        ("[tween]\nfinish = 9", 2, "cannot be 9. It takes 10 to 100."),
        ("[tween]\nholds = 'bout'", 2, 'Did you mean "bouts"? It takes "running" or "bouts".'),
        ("[tween]\ncards = 8", 2, "belongs under the heading [djibouti]"),
        ("finish = 45", 1, "belongs under the heading [tween]"),
        ("tween = 45", 1, "headed [tween]"),
        ("[djibouti]\ncards = 7", 2, "It takes 6, 8, 10 or 12."),
        ("[towerdice]\nrebuilds = true", 2, 'It takes "unlimited" or 0 to 4.'),
        ("[in-and-out]\ndoubles_stack = 1", 2, "It takes true or false."),
        ("[in-and-out]\nvalues = [3, 3]", 2, "a list of 2 different values, each 1 to 9"),
        ("[icarus]\nfaces = ['win']", 2, "a list of 8 values"),
        ("[icarus]\nlowest = 12\nhighest = 30", 2, "lowest"),
        ("\nformat = 2\n[future]", 2, "from a newer dicepress"),
    ],
)
def test_a_fault_in_rules_toml_gets_its_line_and_cure(tmp_path, text, line, message):
    with pytest.raises(InputError) as error:
        project_with(tmp_path, {"content/rules.toml": text})
    assert error.value.place.endswith(f"content/rules.toml:{line}")
    assert message in error.value.problem


def test_settings_are_judged_together_only_after_every_change(tmp_path):
    rules = {"content/rules.toml": "[icarus]\nstart = 25"}
    entry = project_with(tmp_path, rules, "icarus.highest=30").entry("icarus")
    assert (entry.settings["start"], entry.settings["highest"]) == (25, 30)
    assert (entry.saved["start"], entry.saved["highest"]) == (25, 20)


def test_a_changed_entry_rewords_its_pitch_and_leaves_the_original(tmp_path):
    names = {"content/tween/game.toml": "title = 'T'\npitch = 'To {{ settings.finish }}.'"}
    entry = project_with(tmp_path, names).entry("tween")
    changed = entry.changed(["finish=45", "tween.holds=bouts"], "--vs")
    assert (entry.pitch, changed.context()["pitch"]) == ("To 30.", "To 45.")
    assert changed.game().settings["holds"] == "bouts"
    with pytest.raises(InputError, match=r'--vs: "numero" is not this game'):
        entry.changed(["numero.points_per_die=3"], "--vs")


def test_the_manual_lists_every_setting_as_the_engines_have_it():
    rows = re.findall(r"(?m)^\| `([\w-]+\.\w+)` \| (.*?) \| (.*?) \|", MANUAL.read_text("utf-8"))
    assert sorted(rows) == sorted(
        (f"{game}.{option.key}", as_toml(option.default), allowed(option))
        for game, engine in built_in().items()
        for option in engine.options
    )


def test_rules_toml_has_every_setting_with_a_comment_that_gives_its_default():
    text = open_project().files.read_text("content/rules.toml")
    for engine in built_in().values():
        for option in engine.options:
            assert re.search(rf"(?m)^# Default .*\n(#.*\n)*{option.key} =", text)
