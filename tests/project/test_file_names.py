"""An edit is obeyed, or named."""

import json

import pytest

import dicepress
from support.builds import ROOT, manifest, run
from support.projects import write_files

RULES = "format = 1\n[djibouti]\ncards = 8\n"
USUAL = {"content/rules.toml": "format = 1\n"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def cards(*options):
    result = run("games", "--json", *options)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)["games"][0]["settings"]["cards"]["value"], result.stderr


@pytest.mark.parametrize("name", ["content/RULES.TOML", "Content/rules.toml", "CONTENT/Rules.toml"])
def test_names_are_read_in_any_letter_case(here, name):
    write_files(here, {name: RULES})
    assert cards() == cards("--project", here) == (8, "")
    write_files(here, {name: RULES + "card = 1\n"})
    assert f"Error: {name}:4: " in run("games").stderr


def test_a_project_with_every_name_in_capitals_builds_the_same(here):
    run("init", "a", "--example", "game", "--art")
    files = (path for path in (here / "a").rglob("*") if path.is_file())
    write_files(here / "b", {str(p.relative_to(here / "a")).upper(): p.read_bytes() for p in files})
    for project, plugin in (("a", "a/pig.py"), ("b", "b/PIG.PY")):
        options = "--project", project, "--plugin", plugin, "--out", f"{project}/out", "--no-odds"
        result = run("build", "--game", "pig", *options)
        assert result.exit_code == 0 and "Warning" not in result.stderr, result.stderr
    assert manifest(here / "a/out") == manifest(here / "b/out")


@pytest.mark.parametrize(
    ("other", "shown"), [("content/Rules.toml",) * 2, ("Content/x", "Content")]
)
def test_two_names_that_differ_only_in_case_are_refused(here, other, shown):
    write_files(here, {**USUAL, other: RULES})
    result = run("games")
    assert result.exit_code == 2 and shown in result.stderr and "differ only" in result.stderr


def test_outside_the_sources_an_exact_name_leaves_no_doubt(here):
    write_files(here, {**USUAL, "a.csv": "name\nsmall\n", "A.csv": "name\nBIG\n"})
    assert "small" in run("cards", "a.csv", "--json").stdout
    assert "BIG" in run("cards", "A.csv", "--json").stdout


def test_init_adds_to_folders_as_they_are_spelt(here):
    write_files(here, {"Content/RULES.toml": RULES, "Templates/theme.toml": ""})
    assert run("init", ".").exit_code == 2
    assert run("init", ".", "--art").exit_code == 0
    assert sorted(path.name for path in here.iterdir()) == ["Content", "Templates"]


@pytest.mark.parametrize("inside", ["content", "content/djibouti", "Templates/art"])
def test_inside_the_sources_the_project_and_its_output_are_used(here, monkeypatch, inside):
    write_files(here, {"content/rules.toml": RULES, f"{inside}/.keep": ""})
    monkeypatch.chdir(here / inside)
    assert run("build", "--only", "djibouti-cards").exit_code == run("check").exit_code == 0
    assert manifest(here / "output")["settings"]["djibouti"] == {"cards": 8}
    assert run("export", "dxf", "--only", "djibouti-cards").exit_code == 0
    assert list(here.rglob("output")) == [here / "output"]
    assert run("build", "--only", "djibouti-cards", "--out", "mine").exit_code == 0
    assert (here / inside / "mine/manifest.json").exists()


def test_naming_the_sources_names_the_project(here, monkeypatch):
    write_files(here, {"content/rules.toml": RULES})
    assert cards("--project", "content") == (8, "")
    assert dicepress.solve("djibouti", project=here / "content")["settings"] == {"cards": 8}
    monkeypatch.chdir(here / "content")
    assert run("init", ".", "--engine", "numero").exit_code == 0
    assert sorted(path.name for path in here.rglob("*.*")) == ["numero.py", "rules.toml"]


def test_someone_elses_content_folder_is_not_a_project(here, monkeypatch):
    write_files(here, {"content/post.md": "", "templates/index.html": ""})
    monkeypatch.chdir(here / "content")
    assert run("build", "--only", "djibouti-cards").exit_code == 0
    assert list(here.rglob("output")) == [here / "content/output"]


def test_elsewhere_in_a_project_it_is_named(here, monkeypatch):
    write_files(here, {"content/rules.toml": RULES, "output/.keep": ""})
    monkeypatch.chdir(here / "output")
    assert f"{here}: this project is not used" in cards()[1]


def test_a_theme_alone_makes_a_project(here):
    write_files(here, {"templates/theme.toml": "[colours]\nred = 7\n"})
    assert "templates/theme.toml:2" in run("build", "--only", "dice").stderr


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        *(
            (name, "content/rules.toml")
            for name in (
                *("content/rules copy.toml", "content/Copy of rules.toml", "content/rules2.toml"),
                *("content/rules (1).toml", "content/rule.toml", "content/rules.tml"),
                *("content/rules.toml.txt", "content/rules", "content/my-rules.toml"),
                *("rules.toml", "RULES copy.toml", "templates/rules.toml", "contents/rules.toml"),
                *("content/tween/rules.toml", "content/content/rules.toml"),
                *("content copy/rules.toml", "content/rulesnew.toml", "content/settings.toml"),
                *("content/tween/rules copy.toml", "templates/rules copy.toml"),
            )
        ),
        ("kit.toml", "content/kit.toml"),
        ("content/theme.toml", "templates/theme.toml"),
        ("template/theme.toml", "templates/theme.toml"),
        ("content/words.toml", "content/book/words.toml"),
        ("content/tween/rules copy.md", "content/tween/rules.md"),
        ("content/tween/sumary.md", "content/tween/summary.md"),
        ("content/tween/rules.txt", "content/tween/rules.md"),
        ("content/Six out of Six/rules.md", "content/six-out-of-six/rules.md"),
        ("content/twen/rules.md", "content/tween/rules.md"),
        ("content/tween.md", "content/tween/rules.md"),
        ("tween/rules.md", "content/tween/rules.md"),
        ("content/rules.md", "content/GAME/rules.md"),
        ("templates/art/tween/emblem.png", "templates/art/tween/emblem.svg"),
        ("templates/art/die copy.svg", "templates/art/die.svg"),
        ("templates/tween/track.svg", "templates/art/tween/track.svg"),
        ("templates/art/track.svg", "templates/art/tween/track.svg"),
    ],
)
def test_a_near_miss_is_named_with_the_name_that_would_be_read(here, name, meant):
    write_files(here, {**USUAL, name: RULES})
    (warning,) = cards()[1].splitlines()
    assert warning.startswith(f"Warning: {name}: ") and f'"{meant}"' in warning


@pytest.mark.parametrize("name", ["rules.toml", "contents/rules.toml"])
def test_a_near_miss_is_named_where_there_is_no_project(here, name):
    write_files(here, {name: RULES, "rules.md": "Notes"})
    (warning,) = cards()[1].splitlines()
    assert f"{name}: " in warning and '"content/rules.toml"' in warning


def test_a_misnamed_folder_gets_one_warning(here):
    run("init", ".")
    (here / "content").rename(here / "contents")
    (warning,) = cards("--project", ".")[1].splitlines()
    assert "contents/" in warning and "more with it" in warning


def test_other_files_are_left_in_peace(here):
    run("init", ".", "--example", "game", "--art")
    names = (
        *("README.md", "pyproject.toml", "card.svg", "rules.pdf", "content/notes.md"),
        *("content/rules.toml~", "content/rules.toml.bak", "content/cards.csv", "content/card.svg"),
        *("templates/card.svg", "templates/art/djibouti/card2.svg", "templates/art/pig/card.svg"),
        *("templates/art/tween/emblem.afdesign", "tween/content/rules.toml"),
        *("content/tween/more-rules.md", "art/die.svg", "art/market.svg"),
        *("templates/art/market.svg", "templates/art/die.png"),
    )
    include = {"content/tween/rules.md": '{% include "content/tween/more-rules.md" %}'}
    include["cards.csv"] = "name,image\nDie,templates/art/die.png\n"
    write_files(here, {**dict.fromkeys(names, ""), **include})
    assert cards("--plugin", "pig.py")[1] == cards("--project", ROOT)[1] == ""


def test_a_build_with_nothing_to_do_looks_again(here):
    def warns():
        return "not read" in run("build", "--only", "djibouti-cards").stderr

    write_files(here, USUAL)
    assert not warns()
    write_files(here, {"rules.toml": RULES})
    assert warns()
    (here / "rules.toml").unlink()
    assert not warns()
