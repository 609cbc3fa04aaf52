"""Choosing what to build, and what a build does to the output folder."""

import json
import shutil

import pytest

from support.builds import build, manifest, run, snapshot
from support.pdfs import page_texts, text_of
from support.projects import write_files

SMALL_KIT = 'format = 1\ntitle = "Small box"\ngames = ["djibouti", "tween"]\n'


@pytest.fixture
def project(tmp_path):
    return write_files(tmp_path / "my géâme box", {"content/kit.toml": SMALL_KIT})


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def small(project):
    return "--project", project, "--no-odds"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """The small kit and a deck, built into output/. Copy it before changing it."""
    kit = SMALL_KIT + '[[decks]]\nfile = "spells.csv"\n'
    files = {"content/kit.toml": kit, "spells.csv": "name\nEmber\n"}
    folder = write_files(tmp_path_factory.mktemp("whole") / "my géâme box", files)
    build(folder / "output", "--project", folder, "--no-odds")
    return folder


def paths(listed):
    return {file["path"] for file in listed["files"]}


def test_each_set_has_its_own_copy_of_a_listed_deck(out, project, small):
    kit = SMALL_KIT + '[[decks]]\nfile = "tide.csv"\n'
    write_files(project, {"content/kit.toml": kit, "tide.csv": "name,qty\nEmber,2"})
    build(out, *small, "--only", "tide", "--sets", "3")
    assert text_of((out / "components/tide.pdf").read_bytes()).count("Ember") == 6


def test_a_handout_has_one_games_rules_and_pieces_only(out):
    listed = build(out, "--game", "tween", "--set", "tween.finish=45", "--no-odds")
    pages = page_texts((out / "kit.pdf").read_bytes())
    assert "first to reach 45 points" in pages[0]
    assert "Card, 160–200 gsm" in pages[-1]
    assert not any(word in page for page in pages for word in ("Contents", "Djibouti", "odds"))
    assert {piece["part"] for piece in listed["pieces"]} == {"dice", "mats", "reference-cards"}
    assert listed["settings"]["tween"]["finish"] == 45
    assert [path.name for path in (out / "examples").iterdir()] == ["tween.md"]


def test_only_writes_that_part_and_leaves_the_rest(out, whole):
    before = snapshot(shutil.copytree(whole / "output", out))
    asked = "--project", whole, "--no-odds", "--only", "djibouti-cards"
    listed = build(out, *asked, "--set", "djibouti.cards=10")
    assert len(listed["pieces"]) == 2 * 10
    after = snapshot(out)
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"components/djibouti-cards.pdf", "manifest.json"}


def test_a_full_build_deletes_only_pdfs_that_the_last_manifest_lists(out, project, small, whole):
    listed = manifest(shutil.copytree(whole / "output", out))
    mine = ["mine.pdf", "components/mine.pdf", "../outside.pdf", "notes.txt"]
    write_files(out, dict.fromkeys(mine, "keep me"))
    listed["files"] += [{"path": "../outside.pdf"}, {"path": "notes.txt"}]
    (out / "manifest.json").write_text(json.dumps(listed))
    write_files(project, {"content/kit.toml": SMALL_KIT.replace('"djibouti", ', "")})
    build(out, *small)
    assert not (out / "components/djibouti-cards.pdf").exists()
    assert all((out / name).exists() for name in [*mine, "examples/djibouti.md"])


@pytest.mark.parametrize(
    ("files", "options", "said"),
    [
        ({}, ["--game", "twen"], '--game: there is no game called "twen". Did you mean "tween"?'),
        ({}, ["--only", "mat"], '--only: there is no part called "mat". Did you mean "mats"?'),
        ({}, ["--game", "tween", "--only", "djibouti-cards"], "there is no part of tween called"),
        ({}, ["--set", "tween.finish=5"], "--set tween.finish=5"),
        ({}, ["--paper", "a3"], "--paper"),
        ({}, ["--offset", "1.5"], "like 1.5,-2"),
        ({}, ["--bleed", "nan"], "--bleed"),
        ({}, ["--players", "9"], "--players"),
        ({"content/tween/rules.md": "## Goal\n\n{{ finnish }}\n"}, [], "content/tween/rules.md:3"),
        ({"content/book/tonight.md": "Hello\n{% if %}\n"}, [], "content/book/tonight.md:2"),
        ({"content/kit.toml": "format = 1\ngames = []\n"}, [], "this kit is empty"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(out, project, small, files, options, said):
    before = snapshot(write_files(out, {"kit.pdf": "earlier", "manifest.json": "{}"}))
    write_files(project, files)
    result = run("build", "--out", out, *small, *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr.count("Error:") == 1
    assert said in result.stderr
    assert snapshot(out) == before


def test_a_repeat_is_skipped_until_an_input_or_an_output_changes(out, project, small):
    def rebuilds(*options):
        result = run("build", "--out", out, *small, "--only", "djibouti-cards", *options)
        assert result.exit_code == 0
        assert "only with --sides" in result.stderr, "a skipped build repeats its warnings"
        return "Drawing" in result.stderr

    offset = "--offset", "1,1"
    assert [rebuilds(*offset), rebuilds(*offset)] == [True, False]
    built = snapshot(out)
    (out / "components/djibouti-cards.pdf").write_bytes(b"")
    assert not rebuilds(*offset), "the part is restored from the cache"
    assert snapshot(out) == built
    write_files(project, {"templates/theme.toml": '[colours]\nred = "#aa0000"\n'})
    assert [rebuilds(*offset), rebuilds(*offset)] == [True, False]
    assert snapshot(out) != built
    assert rebuilds(*offset, "--ink", "grey")


def test_a_folder_that_is_no_project_gets_a_warning(project):
    assert "has no content/" in run("games", "--project", project.parent).stderr
    assert run("games", "--project", project).stderr == ""


def test_a_damaged_or_unwritable_cache_changes_nothing(out, small, tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    options = *small, "--only", "dice"
    build(out, *options)
    built = snapshot(out)
    for note in (cache / "dicepress/builds").iterdir():
        note.write_bytes(note.read_bytes()[:-9])
    build(out, *options)
    shutil.rmtree(cache)
    cache.write_text("not a folder")
    build(out, *options)
    assert snapshot(out) == built


def test_flags_override_the_print_preferences_in_kit_toml(out, project, small):
    preferences = '[print]\npaper = "letter"\nsides = "duplex"\noffset = [1.5, -2]\n'
    write_files(project, {"content/kit.toml": SMALL_KIT + preferences})
    listed = build(out, *small, "--only", "djibouti-cards", "--sides", "manual")
    assert listed["paper"] == "letter"
    assert listed["print"] == {"sides": "manual", "offset": [1.5, -2], "bleed": 0, "ink": "colour"}


@pytest.mark.parametrize("sides", ["duplex", "manual"])
def test_in_a_two_sided_kit_nothing_prints_behind_another_sheet(out, small, sides):
    listed = build(out, *small, "--sides", sides, "--bleed", "3")
    texts = page_texts((out / "kit.pdf").read_bytes())
    blank = next(file["blank"] for file in listed["files"] if file["path"] == "kit.pdf")
    assert blank == [page for page, text in enumerate(texts, 1) if not text]
    count = len(page_texts((out / "components.pdf").read_bytes()))
    sheets = texts[-count:]
    if sides == "duplex":
        assert len(texts) % 2 == count % 2 == 0
        fronts, backs = sheets[::2], sheets[1::2]
    else:
        fronts, backs = sheets[: count // 2], sheets[count // 2 :]
    assert all("Sheet" in front for front in fronts)
    assert all(not back or "Back of sheet" in back for back in backs)
    assert run("check", "--out", out).exit_code == 0


def test_a_listed_deck_joins_the_kit(whole):
    assert "components/spells.pdf" in paths(manifest(whole / "output"))
    assert "Ember" in text_of((whole / "output/kit.pdf").read_bytes())


def test_a_kit_may_be_only_decks(out, project, small):
    kit = 'format = 1\ngames = []\n[[decks]]\nfile = "spells.csv"\n'
    write_files(project, {"content/kit.toml": kit, "spells.csv": "name\nEmber\n"})
    assert "rulebook.pdf" not in paths(build(out, *small))
    assert "Ember" in text_of((out / "kit.pdf").read_bytes())
