"""The boxed sample, built as it comes."""

import json

import pytest

from support.builds import manifest, run
from support.pdfs import text_of


def built(project, out, *options):
    result = run("build", "--project", project, "--out", project / out, *options)
    assert result.exit_code == 0, result.stderr
    assert "warning" not in result.stderr.lower()
    return project / out


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    project = tmp_path_factory.mktemp("slow-post")
    assert run("init", project, "--example", "box").exit_code == 0
    return built(project, "output")


def words_in(path):
    return " ".join(text_of(path.read_bytes()).split())


def test_it_brings_only_its_own_files(out):
    names = {path.name for path in (out.parent / "content").iterdir()}
    assert names == {"kit.toml", "slow-post"}


def test_the_book_counts_the_pieces_that_are_printed(out):
    ids = {piece["id"] for piece in manifest(out)["pieces"]}
    counts = [sum(kind in each for each in ids) for kind in ("letters-", "-snail-", "-board-")]
    assert counts == [24, 4, 2]
    assert "24 letters 1 garden board 4 snails" in words_in(out / "rulebook.pdf")


def test_it_passes_check_and_has_no_word_of_the_bundled_kit(out):
    assert run("check", "--out", out).exit_code == 0
    for path in out.rglob("*.pdf"):
        words = words_in(path).lower()
        assert [each for each in ("inventor", "dice ", "choosing a game") if each in words] == []


def test_a_setting_reaches_the_rules_the_reference_card_and_the_board(out):
    longer = built(out.parent, "longer", "--set", "slow-post.goal=12")
    assert "letters worth 12 points" in words_in(longer / "rulebook.pdf")
    found = json.loads(run("diff", out, longer, "--out", longer / "changes", "--json").stdout)
    assert found["settings"] == [{"game": "slow-post", "key": "goal", "old": 10, "new": 12}]
    assert sorted("board" in piece for piece in found["reprint"]) == [False, True]
