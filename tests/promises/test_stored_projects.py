"""What users stored with a release opens whole. tools/record_release.py wrote these folders."""

import json
import shutil
from pathlib import Path

import pytest

from dicepress.storage import files
from support.builds import ROOT, manifest, run, snapshot
from support.pdfs import text_of
from support.projects import write_files

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))
COMMENTS = {".toml": "\n# mine\n", ".md": "{# mine #}", ".svg": "{# mine #}"}
QUICK = ["--no-odds", "--game", "djibouti", "--only", "rulebook"]

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def stored(release, folder, *extras):
    for name in ("init", *extras):
        shutil.copytree(release / name, folder, dirs_exist_ok=True)
    return folder


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), "utf-8")


def built(project, *arguments):
    """The text of kit.pdf, or else of the rulebook, after a build that warns of nothing."""
    plugins = [word for file in project.glob("*.py") for word in ("--plugin", file)]
    result = run("build", "--project", project, "--out", project / "output", *plugins, *arguments)
    assert (result.exit_code, "Warning" in result.stderr) == (0, False), result.stderr
    return text_of(
        (project / "output" / manifest(project / "output")["files"][0]["path"]).read_bytes()
    )


def test_a_stored_project_builds_and_keeps_its_edits(release, tmp_path):
    project = stored(release, tmp_path, "art", "engine", "deck", "game")
    edit(project / "content/rules.toml", "exits = 2", "exits = 3")
    edit(project / "content/tween/rules.md", "\n## ", "\nMind the ropes.\n\n## ")
    edit(project / "content/models/common.toml", "Checked, not tried.", "Go gently.")
    before = snapshot(project)
    text = built(project)
    shown = "Djibouti", "Towerdice", "Lighthouse", "Pig", "Mind the ropes.", "Go gently."
    assert [words for words in shown if words not in text] == []
    assert manifest(project / "output")["settings"]["branch-of-fate"]["exits"] == 3
    assert before.items() <= snapshot(project).items()


@pytest.mark.parametrize("suffixes", [[".md"], [".toml"], [".svg"], list(COMMENTS)], ids="".join)
def test_edited_copies_work_beside_todays_files(release, tmp_path, suffixes):
    """An edit of any kind keeps the old file in use, with all the names that it calls."""
    project = stored(release, tmp_path, "art")
    for file in project.rglob("*"):
        if file.suffix in suffixes:
            file.write_text(file.read_text("utf-8") + COMMENTS[file.suffix], "utf-8")
    assert "Branch of Fate" in built(project)


def test_no_bundled_file_has_gone(release):
    old = [*snapshot(release / "init"), *snapshot(release / "art")]
    assert [path for path in old if not (ROOT / path).is_file()] == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_unedited_copy_gives_way_to_newer_text(release, tmp_path, monkeypatch, line_end):
    newer, project = tmp_path / "newer", stored(release, tmp_path / "project")
    for folder in ("content", "templates"):
        shutil.copytree(ROOT / folder, newer / folder)
    edit(newer / "content/djibouti/rules.md", "\n## ", "\nA later correction.\n\n## ")
    write_files(newer, {"content/rules.toml": "[djibouti]\ncards = 12"})
    monkeypatch.setattr(files, "BUNDLED", newer)
    chapter = project / "content/djibouti/rules.md"
    chapter.write_text(chapter.read_text("utf-8"), "utf-8", newline=line_end)
    assert "A later correction." in built(project, *QUICK)
    assert manifest(project / "output")["settings"]["djibouti"]["cards"] == 6
    edit(chapter, "\n## ", "\nMy own words.\n\n## ")
    text = built(project, *QUICK)
    assert ("My own words." in text, "A later correction." in text) == (True, False)


def test_words_and_theme_fall_back_key_by_key(release, tmp_path):
    project = stored(release, tmp_path)
    whole = built(project, "--game", "icarus")
    short = {
        "content/book/words.toml": "",
        "content/models/common.toml": '[untried]\ntitle = "Go gently."',
        "content/models/octahedron.toml": "[steps]",
        "templates/theme.toml": "[sizes]",
    }
    text = built(write_files(project, short), "--game", "icarus")
    assert whole.split("Checked, not tried.")[0][:4000] == text.split("Go gently.")[0][:4000]
    assert "Go gently. This model was checked by computation." in text


def test_a_misspelt_word_is_not_taken_for_a_missing_one(release, tmp_path):
    project = stored(release, tmp_path)
    edit(project / "content/models/common.toml", "\ntools =", "\ntols =")
    result = run("build", "--project", project, "--out", tmp_path / "output", "--only", "dice")
    assert 'common.toml:13: there is no key called "tols". Did you mean "tools"?' in result.stderr


def test_an_old_output_folder_is_checked_and_built_over(release, tmp_path):
    out = shutil.copytree(release / "output", tmp_path / "output")
    assert run("check", "--out", out).exit_code == 0
    old = json.loads((out / "manifest.json").read_bytes())["files"]
    project = write_files(tmp_path / "kit", {"content/kit.toml": 'games = ["numero"]'})
    result = run("build", "--project", project, "--out", out)
    assert (result.exit_code, "Warning" in result.stderr) == (0, False)
    assert [file["path"] for file in old if (out / file["path"]).exists()] == []
