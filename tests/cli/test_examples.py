import json

import pytest

from support.builds import run
from support.projects import write_files


def examples(*arguments):
    return run("examples", *arguments)


@pytest.fixture
def out(tmp_path, monkeypatch):
    """The output of a project of two games, freshly written."""
    kit = 'format = 1\ntitle = "Two"\ngames = ["djibouti", "tween"]\n'
    monkeypatch.chdir(write_files(tmp_path, {"content/kit.toml": kit, "content/rules.toml": ""}))
    assert examples().stdout.count("Wrote") == 2
    return tmp_path / "output"


def snapshot(out):
    return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in out.rglob("*.md")}


def test_nothing_changed_so_nothing_is_written(out):
    before = snapshot(out)
    for arguments in ([], ["--check"]):
        result = examples(*arguments)
        assert (result.exit_code, result.stdout) == (0, "The examples are up to date.\n")
    assert snapshot(out) == before


def test_a_change_rewrites_one_game_alone_and_asks_for_a_build(out):
    before = snapshot(out)
    write_files(out.parent, {"content/rules.toml": "[tween]\nfinish = 45\n"})
    said = examples().stdout
    assert "tween.md" in said and "djibouti" not in said
    assert "The PDFs need rebuilding" in said
    assert [name for name, now in snapshot(out).items() if now != before[name]] == ["tween.md"]


def test_check_prints_a_diff_and_writes_nothing(out):
    before = snapshot(out)
    result = examples("--check", "--set", "tween.finish=45")
    assert result.exit_code == 1
    assert "\n-The first to reach or pass 30 points wins." in result.stdout
    assert "\n+The first to reach or pass 45 points wins." in result.stdout
    assert snapshot(out) == before


def test_check_finds_missing_and_damaged_files(out):
    assert examples("--check", "--out", "elsewhere").exit_code == 1
    assert not (out.parent / "elsewhere").exists()
    (out / "examples/tween.md").write_bytes(b"\xff\xfe")
    assert "Stale: tween.md." in examples("--check").stdout


def test_line_ends_changed_by_git_are_not_stale(out):
    file = out / "examples/tween.md"
    file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert examples("--check").exit_code == 0


@pytest.mark.parametrize(
    ("manifest", "reason"),
    [
        (json.dumps({"seed": 1, "settings": {"djibouti": {"cards": 6}}}), None),
        (json.dumps({"settings": {"djibouti": {"cards": 8}}}), "cards was 8 and is now 6"),
        (json.dumps({"seed": 5}), "the seed was 5"),
        ('{"settings": 3}', None),
        ("{cut short", None),
    ],
)
def test_the_manifest_tells_whether_the_pdfs_are_behind(out, manifest, reason):
    write_files(out, {"manifest.json": manifest})
    result = examples("--check")
    assert result.exit_code == 0
    assert reason in result.stdout if reason else "PDFs" not in result.stdout


def test_the_commands_that_it_advises_keep_its_options(out):
    said = examples("--check", "--out", "my out", "--set", "tween.finish=45", "--project", ".")
    options = '--out "my out" --project . --set tween.finish=45'
    assert f"Run `dicepress examples {options}`" in said.stdout
    assert f"Run `dicepress build {options}`" in said.stdout
