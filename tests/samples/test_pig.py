"""The sample game, used as a designer would: it must get all that a built-in game gets."""

import ast
import json
import re
from contextlib import chdir

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from dicepress.cli.main import dicepress
from dicepress.odds.figures import odds_of
from dicepress.project.plugins import load_plugins
from support.toys import PIG_FILE

SOURCE = PIG_FILE.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pig")
    result = CliRunner().invoke(dicepress, ["init", str(folder), "--example", "game"])
    assert result.exit_code == 0, result.output
    (folder / "content/rules.toml").write_text("format = 1\n[pig]\ngoal = 23\n", encoding="utf-8")
    return folder


def run(project, *words, plugin="pig.py", exit_code=0):
    with chdir(project):
        result = CliRunner().invoke(dicepress, [*words, "--plugin", str(plugin)])
    assert result.exit_code == exit_code, result.output
    return result


def words_in(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_the_engine_is_short_and_uses_only_the_public_api():
    assert len(SOURCE.splitlines()) < 80
    imports = [node for node in ast.walk(ast.parse(SOURCE)) if isinstance(node, ast.ImportFrom)]
    assert {node.module for node in imports} == {"collections.abc", "typing", "dicepress"}


def test_it_plays_by_the_rules_of_pig(project):
    fed = ("--rolls", "6,5,4,1,6,6", "--moves", "roll,hold,roll,roll")
    told = json.loads(run(project, "transcript", "pig", *fed, "--json").stdout)
    said = [event["text"] for event in told["events"]]
    assert "Red holds, and scores 11." in said
    assert "Blue rolls a 1 and loses the 4 in the pot. Bust!" in said
    assert (said[-1], told["winner"]) == ("Red rolls a 6, reaches 23 and wins!", 1)


def test_it_gets_exact_odds_and_comparisons(project):
    odds = json.loads(run(project, "odds", "pig", "--vs", "pig.goal=2", "--json").stdout)
    assert (odds["method"], odds["settings"]) == ("exact", {"goal": 23})
    assert odds["variants"][0]["win"][0] == pytest.approx(6 / 7)  # anything but a 1 wins


def test_it_gets_a_chapter_examples_and_pieces(project):
    run(project, "build", "--game", "pig")
    output = project / "output"
    chapter = words_in(output / "rulebook.pdf")
    for said in ("first to score 23 points", "score track", "Going bust", "When should you hold?"):
        assert said in chapter
    examples = (output / "examples/pig.md").read_text(encoding="utf-8")
    assert set(re.findall(r"Rule `(pig\.[\w-]+)`", examples)) == set(
        re.findall(r"pig\.[\w-]+", SOURCE)
    )
    manifest = json.loads((output / "manifest.json").read_bytes())
    parts = [piece["part"] for piece in manifest["pieces"]]
    assert {"dice", "reference-cards"} <= set(parts)
    assert parts.count("pig-track") == 1 + 4 + 1  # a marker for each player, and the pot's
    track = words_in(output / "components/pig-track.pdf")
    assert "First to 23 points wins" in track and " 24 " not in track


@pytest.mark.parametrize(
    ("old", "new", "command", "message"),
    [
        ('return ("roll", "hold")', "return ()", "odds", "no legal move"),
        (
            "    def moves(",
            "    def chances(self, state):\n        return [((2,), 0.5)]\n\n    def moves(",
            "odds",
            "sum to 0.5, not to 1",
        ),
        ('"pig.add"', '"pig.plus"', "transcript", '"pig.plus" has no sentence'),
        ("pot, rolling)\n", "pot, rolling // pot)\n", "odds", r"broken\.py:\d+.*ZeroDivisionError"),
        ("*scores[seat:], *scores[:seat]", "*scores", "odds", r"key\(\) makes State"),
        (
            "    def moves(",
            "    def chances(self, state): return [((1,), 0.5), ((6,), 0.5)]\n    def moves(",
            "odds",
            r"chances\(\) disagrees with rolling the dice",
        ),
        ("scores.index(best))", "scores.index(best) + 1)", "odds", r"result\(\) must return"),
        ('return {"hold_at": None}', "return None", "odds", r"advice\(\) must return a dict"),
        ('{"hold_at": None}', '{"hold_at": {1}}', "odds", r"advice\(\) must return"),
    ],
)
def test_a_broken_engine_gets_a_message_that_says_how(
    project, tmp_path, old, new, command, message
):
    assert SOURCE.count(old) == 1
    (tmp_path / "broken.py").write_text(SOURCE.replace(old, new), encoding="utf-8")
    words = (command, "pig", "--set", "pig.goal=8")
    result = run(project, *words, plugin=tmp_path / "broken.py", exit_code=2)
    assert re.search(message, result.stderr)


def test_the_smallest_game_in_the_manual_works(tmp_path):
    manual = (PIG_FILE.parents[2] / "docs/adding-a-game.md").read_text(encoding="utf-8")
    (source,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "first.py").write_text(source, encoding="utf-8")
    (engine,) = load_plugins([tmp_path / "first.py"])
    assert odds_of(engine()).win == pytest.approx((6 / 11, 5 / 11))
