"""Folders that cannot be compared in full, or at all, get a clear message."""

import json
import shutil
from functools import reduce
from operator import getitem

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.builds import ROOT, build, manifest, run
from support.pdfs import text_of

CARDS = "--game", "djibouti", "--only", "djibouti-cards", "--no-odds"
TEN = "--set", "djibouti.cards=10"
CHANGE = [{"game": "djibouti", "key": "cards", "old": 6, "new": 10}]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    build(folder / "old", *CARDS)
    build(folder / "new", *CARDS, *TEN)
    return folder


@pytest.fixture
def here(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("option", "said"),
    [("--paper=letter", "paper (a4, and now letter)"), ("--ink=low", "ink (colour, and now low)")],
)
def test_other_paper_or_ink_gets_a_message_and_the_settings(here, option, said):
    assert run("diff", "old", "new").exit_code == 0 and (here / "changes.pdf").exists()
    build(here / "new", *CARDS, *TEN, option)
    result = run("diff", "old", "new")
    assert f"different {said}" in result.stdout and "djibouti.cards: 6 → 10" in result.stdout
    assert result.exit_code == 0 and not (here / "changes.pdf").exists()
    result = run("diff", "old", "new", "--json")
    found = json.loads(result.stdout)
    assert (found["settings"], found["reprint"], found["pieces_compared"]) == (CHANGE, [], False)
    assert said in result.stderr


def test_a_folder_of_the_first_release_gets_a_message_and_the_settings(here):
    result = run("diff", ROOT / "tests/promises/53db76b/output", "new", "--json")
    assert result.exit_code == 0 and "comes from a different release" in result.stderr
    assert json.loads(result.stdout)["settings"] == CHANGE


def test_a_copy_has_no_changes(here):
    shutil.copytree("old", "copy")
    assert "Nothing has changed." in run("diff", "old", "copy", "--out", "a/b").stdout
    assert "Keep playing with what you have." in text_of((here / "a/b/changes.pdf").read_bytes())
    assert "are the same folder" in run("diff", "old", "./old").stdout


@pytest.mark.parametrize(
    ("old", "said"),
    [
        ("nowhere", "nowhere: there is no such folder."),
        (".", "it has no manifest.json."),
        ("old/manifest.json", 'Did you mean "old"?'),
    ],
)
def test_what_is_not_an_output_folder_is_refused(here, old, said):
    result = run("diff", old, "new")
    assert result.exit_code == 2 and said in result.stderr


def test_pieces_are_not_printed_from_a_pdf_that_has_changed(here):
    (here / "new/components/djibouti-cards.pdf").write_bytes(b"%PDF-1.7")
    result = run("diff", "old", "new")
    assert result.exit_code == 2 and "djibouti-cards.pdf: this is missing, or has" in result.stderr


def test_a_file_of_your_own_is_not_lost(here):
    (here / "changes.pdf").write_bytes(b"my notes")
    assert run("diff", "old", "new").exit_code == 0
    assert (here / "changes-yours.pdf").read_bytes() == b"my notes"


def test_a_manifest_cannot_name_a_file_outside_its_folder(here):
    text = (here / "new/manifest.json").read_text()
    (here / "new/manifest.json").write_text(text.replace('"components/', '"../old/components/'))
    result = run("diff", "old", "new")
    assert result.exit_code == 2 and "leads outside this folder" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_manifest_that_an_editor_has_saved_reads_like_a_clean_one(here, encoding):
    clean, text = run("diff", "old", "new").stdout, json.dumps(manifest(here / "new"), indent=2)
    (here / "new/manifest.json").write_text(text, encoding, newline="\r\n")
    assert run("diff", "old", "new").stdout == clean


def paths_in(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value[:1])
    for key, each in inner:
        yield (*path, key)
        if isinstance(each, dict | list):
            yield from paths_in(each, (*path, key))


@settings(max_examples=60)
@given(data=st.data())
def test_an_edited_manifest_is_refused_or_owned_up_to(built, data):
    edited = manifest(built / "new")
    *path, key = data.draw(st.sampled_from(list(paths_in(edited))))
    wrong = st.sampled_from([None, -1, 0, 1e8, "", "x\0", [], {}, True])
    holder = reduce(getitem, path, edited)
    holder[key] = data.draw(wrong.filter(lambda each: each != holder[key]))
    shutil.copytree(built / "new", built / "edited", dirs_exist_ok=True)
    (built / "edited/manifest.json").write_text(json.dumps(edited))
    result = run("diff", built / "old", built / "edited", "--out", built / "out")
    if result.exit_code:
        assert result.exit_code == 2 and "edited" in result.stderr
    else:
        assert "has been edited" in result.stdout or "different release" in result.stdout
