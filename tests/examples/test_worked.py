import logging
import re
import shlex
import shutil

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from dicepress import InputError
from dicepress.cli.main import dicepress
from dicepress.examples.freshness import stale_examples
from dicepress.examples.markdown import examples_markdown
from dicepress.examples.worked import worked_examples
from dicepress.project.project import open_project
from dicepress.storage.cache import Cache
from dicepress.storage.files import BUNDLED
from support.builds import pinned, run
from support.games import ENGINES, single_changes
from support.projects import default_project, default_sets, project_with
from support.race import ENGINE, SCRIPT, race_project

each_game = pytest.mark.parametrize("game", ENGINES)


@pytest.fixture(scope="module")
def project():
    return default_project()


@pytest.fixture(scope="module")
def examples(project):
    return {
        game: {example.id: example for example in worked_examples(project, entry, 1)}
        for game, entry in project.games.items()
    }


def of(project, game, seed=1):
    return {each.id: each for each in worked_examples(project, project.entry(game), seed)}


def assert_replays(example):
    result = CliRunner().invoke(dicepress, shlex.split(example.command)[1:])
    assert (result.exit_code, result.stderr) == (0, "")
    from_its_turn = result.stdout[max(0, result.stdout.find(f"\n{example.turn}. ")) :]
    assert " ".join(example.lines) in " ".join(re.sub(r"(?m)^\d+\. ", "", from_its_turn).split())


def test_the_committed_examples_are_fresh():
    stale = stale_examples(open_project(), BUNDLED / "output", seed=1)
    assert [file.name for file in stale] == [], "run `make refresh`"


@each_game
def test_every_rule_that_can_show_has_a_short_example_at_every_setting(project, game):
    for changes in single_changes(ENGINES[game]):
        typed = [
            f"{key}={str(value).strip('()')}".replace("'", "") for key, value in changes.items()
        ]
        entry = project.entry(game).changed(typed, "test")
        found = {each.id: each for each in worked_examples(project, entry, 1)}
        wanted = {rule.id for rule in entry.game().rules() if rule.shows != "never"}
        assert {name for name in found if "." in name} == wanted, changes
        assert all(0 < len(found[name].lines) <= 5 for name in wanted)
        assert found["whole-game"].lines
        for example in found.values():
            for line in (*example.lines, example.before_text, example.note, example.title):
                assert not re.search(r"None|[{}\[\]]| [.,:]|\b1 (points|cards|turns)|\ba 8", line)


@each_game
def test_mistakes_are_scripted_and_marked_so(project, examples, game):
    text = examples_markdown(project.entry(game), list(examples[game].values()))
    for rule in project.entry(game).game().rules():
        if rule.shows == "by mistake":
            assert examples[game][rule.id].kind == "scripted"
            assert f"`{rule.id}`. Scripted" in text


@each_game
def test_every_command_replays_its_example(examples, game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in examples[game].values():
        assert_replays(example)


@pytest.mark.parametrize(
    "sets",
    [
        ("tween.finish=45", "tween.blow_beats=hold"),
        ("in-and-out.values=1,9", "in-and-out.doubles_stack=false", "in-and-out.spaces=7"),
    ],
)
def test_commands_carry_the_settings(sets, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in of(default_project(*sets), sets[0].partition(".")[0]).values():
        assert_replays(example)


def test_a_command_undoes_the_projects_own_setting_if_the_run_did(tmp_path, monkeypatch):
    rules = {"content/rules.toml": "[tween]\nfinish = 12\n"}
    project = project_with(tmp_path, rules, *default_sets())
    monkeypatch.chdir(tmp_path)
    assert_replays(of(project, "tween")["whole-game"])


def test_the_classics_and_the_calls_read_as_they_should(examples):
    assert "“In and out and in!”" in examples["in-and-out"]["classic-1"].lines[0]
    assert examples["djibouti"]["classic-1"].lines[-1].endswith("Green wins!")
    assert "counts as 7" in examples["tween"]["classic-1"].lines[-1]
    assert "needs 1, 4 or 6" in examples["numero"]["classic-1"].lines[-2]
    assert re.match(r"“I attack your \w+ tower", examples["towerdice"]["towerdice.hit"].lines[0])
    assert re.match(r"“Dump \d on \w+’s \w+!”", examples["icarus"]["icarus.dump"].lines[1])


def test_dice_come_in_their_colours(examples):
    six = examples["six-out-of-six"]["six-out-of-six.third-dice"]
    assert [colour for _, colour in six.dice] == ["white", "yellow", "blue"]
    assert examples["numero"]["numero.win"].dice[-1][1] == "green"
    assert examples["tween"]["classic-2"].dice == [(2, None), (4, None), (5, None)]


@pytest.mark.parametrize("change", ["djibouti.cards=8", "numero.points_per_die=3"])
def test_a_classic_that_no_longer_holds_is_dropped_with_a_warning(change, caplog):
    with caplog.at_level(logging.WARNING):
        assert "classic-1" not in of(default_project(change), change.partition(".")[0])
    assert "no longer holds" in caplog.text


def test_another_seed_gives_other_games(project, examples):
    assert of(project, "tween", 2)["whole-game"].lines != examples["tween"]["whole-game"].lines


def test_names_come_from_content_and_stay_text(tmp_path):
    names = 'title = "T_w*n <b>"\nseats = ["*Ann*", "[Bo](x)"]\n'
    project = project_with(tmp_path, {"content/tween/game.toml": names})
    entry = project.entry("tween")
    html = MarkdownIt().render(examples_markdown(entry, worked_examples(project, entry, 1)))
    assert "*Ann* rolls a 2." in html
    assert "[Bo](x) rolls a 4." in html
    assert "T_w*n &lt;b&gt;" in html


def test_a_plugin_with_only_sentences_gets_examples_that_replay(tmp_path, monkeypatch):
    found = of(race_project(tmp_path / "my races"), "race")
    assert list(found) == ["race.move", "whole-game"]
    assert found["whole-game"].command.endswith("--plugin race.py")
    monkeypatch.chdir(tmp_path / "my races")
    for example in found.values():
        assert_replays(example)


def test_a_plugin_outside_the_project_is_named_from_the_projects_folder(tmp_path):
    plugin = race_project(tmp_path / "races").entry("race").plugin
    shutil.move(plugin, tmp_path)
    project = open_project(tmp_path / "races", plugins=[tmp_path / plugin.name])
    assert of(project, "race")["whole-game"].command.endswith("--plugin ../race.py")


def test_a_roll_without_events_is_told_plainly(tmp_path):
    silent = re.sub(r"\[Event.*\]", "[]", ENGINE)
    whole = of(race_project(tmp_path, silent, "[sentences]\n"), "race")["whole-game"]
    assert re.fullmatch(r"Red rolls \d\.", whole.lines[0])


@pytest.mark.parametrize(
    ("lesson", "problem"),
    [
        ('titel = "x"', 'Did you mean "title"'),
        ("lead = -1", "from 0 to"),
        ("players = 9", "players"),
        ('when = "totl > 3"', "totl"),
        ('events = ["mve"]', 'Did you mean "race.move"'),
    ],
)
def test_a_fault_in_the_script_has_its_line(tmp_path, lesson, problem):
    project = race_project(tmp_path, script=f"{SCRIPT}[rules.move]\n{lesson}\n")
    with pytest.raises(InputError, match=problem) as caught:
        of(project, "race")
    assert caught.value.place.endswith("examples.toml:4")


def test_examples_are_kept_until_a_file_that_they_read_is_edited(tmp_path):
    cache = Cache()

    def after_writing(files):
        project = project_with(tmp_path, files, "in-and-out.spaces=7")
        with project.files.recording() as read:
            found = cache.get("examples", project.files, lambda: of(project, "in-and-out"))
        assert "content/in-and-out/chant.txt" in read
        return found["classic-1"]

    first = after_writing({})
    assert after_writing({"content/in-and-out/rules.md": "New prose."}) is first
    assert "Hop!" in after_writing({"content/in-and-out/chant.txt": "Hop!"}).lines[0]


def test_a_warning_comes_once_for_each_build(tmp_path):
    options = "--out", tmp_path, "--only", "rulebook", "--game", "djibouti", "--no-odds"
    for _ in range(2):
        result = run("build", *options, *pinned("djibouti.cards=10"))
        assert result.stderr.count("no longer holds") == 1


def test_an_example_starts_without_the_traces_of_the_step_before(examples):
    assert examples["tween"]["tween.hold"].before["rolls"] == []
    assert examples["djibouti"]["djibouti.win"].before["turned"] == []
