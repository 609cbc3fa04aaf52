"""A folder that holds two sets of rules says so."""

import shutil
from hashlib import sha256

import pytest

from support.builds import manifest, pinned, run, snapshot
from support.projects import write_files

NINE = "numero.points_per_die=9"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    kit = {"content/kit.toml": 'games = ["djibouti", "numero"]\n'}
    folder = write_files(tmp_path_factory.mktemp("project"), kit)
    assert build(folder, folder / "output") == ""
    return folder


@pytest.fixture
def out(built, tmp_path):
    return shutil.copytree(built / "output", tmp_path / "out")


def build(project, out, *options, sets=()):
    """Returns the warnings."""
    result = run("build", "--no-odds", "--project", project, "--out", out, *pinned(*sets), *options)
    assert result.exit_code == 0, result.stderr
    return "\n".join(line for line in result.stderr.splitlines() if line.startswith("Warning"))


def stale(out):
    return {file["path"] for file in manifest(out)["earlier"] if file["changed"]}


def test_the_stale_files_are_just_those_that_a_full_build_would_change(built, out):
    first, before = manifest(out), snapshot(out)
    warnings = build(built, out, "--only", "mats", sets=[NINE])
    assert build(built, out, "--only", "mats", sets=[NINE]) == warnings
    assert "numero.points_per_die was 6 and is now 9" in warnings
    now, found, check = manifest(out), stale(out), run("check", "--out", out)
    assert [file["path"] for file in now["files"]] == ["components/mats.pdf"]
    assert now["settings"]["numero"]["points_per_die"] == 9
    earlier = {file["path"]: file for file in now["earlier"]}
    assert earlier.keys() == {file["path"] for file in first["files"]} - {"components/mats.pdf"}
    assert all(file["sha256"] == sha256(before[path]).hexdigest() for path, file in earlier.items())
    assert earlier["kit.pdf"]["settings"] == first["settings"]
    assert earlier["components/djibouti-cards.pdf"]["settings"] == {"djibouti": {"cards": 6}}

    assert build(built, out, sets=[NINE]) == ""
    differ = {name for name, data in snapshot(out).items() if before[name] != data}
    differ -= {"components/mats.pdf", "manifest.json"}
    assert found == differ - {"examples/numero.md"} and "components/dice.pdf" not in found
    assert {name for name in before if f"{out / name}" in warnings} == differ
    assert {name for name in before if f"{out / name}: stale" in check.stdout} == found
    assert check.exit_code == 1 and manifest(out)["earlier"] == []


def test_going_back_to_the_old_setting_makes_the_new_files_stale_instead(built, out):
    build(built, out, "--only", "mats", sets=[NINE])
    assert "mats.pdf" in build(built, out, "--only", "calibration")
    assert stale(out) == {"components/mats.pdf"}
    assert build(built, out, "--only", "mats") == ""
    assert run("check", "--out", out).exit_code == 0


def test_a_handout_notices_a_change_to_another_game(built, out):
    assert build(built, out, "--game", "numero", "--paper", "letter", "--seed", "2") == ""
    build(built, out, "--game", "numero", sets=["djibouti.cards=8"])
    assert stale(out) == {"rulebook-booklet.pdf", "components/djibouti-cards.pdf"}


def test_a_stale_file_that_has_gone_or_been_replaced_is_forgotten(built, out):
    build(built, out, "--only", "mats", sets=[NINE])
    replaced, *others = sorted(stale(out))
    (out / replaced).write_bytes(b"mine")
    for name in others:
        (out / name).unlink()
    assert run("check", "--out", out).exit_code == 0
    assert build(built, out, "--only", "mats", sets=[NINE]) == ""
    assert stale(out) == set()


def test_a_full_build_deletes_the_earlier_files_that_it_no_longer_makes(built, out, tmp_path):
    build(built, out, "--only", "calibration")
    build(write_files(tmp_path / "less", {"content/kit.toml": 'games = ["numero"]\n'}), out)
    assert not (out / "components/djibouti-cards.pdf").exists()
