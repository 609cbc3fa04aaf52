import codecs
import os
import subprocess
import sys
import unicodedata

import pytest

from dicepress.errors import InputError
from dicepress.storage.files import BUNDLED, Files
from support.projects import write_files

TEXT = "# Café “Zoë”\nline two\n"


def test_own_files_override_the_bundled_ones_file_by_file(tmp_path):
    files = Files(write_files(tmp_path, {"content/kit.toml": "mine", "content/.swap": ""}))
    assert files.read_text("content/tween/../kit.toml") == "mine"
    assert files.read_text("content\\kit.toml") == "mine"
    assert files.read_bytes("content/rules.toml") == (BUNDLED / "content/rules.toml").read_bytes()
    assert files.place("content/kit.toml") == (tmp_path / "content/kit.toml").as_posix()
    assert files.list("content") == Files().list("content")
    assert not files.exists("pyproject.toml")


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.encode() + b"\x1a",
    ],
    ids=range(10),
)
def test_text_is_the_same_however_it_was_saved(tmp_path, caplog, data):
    assert Files(write_files(tmp_path, {"a": data})).read_text("a") == TEXT
    assert not caplog.records


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["# Eel Run 😀\n\nRoll a die.", "# Угри\n\nБрось кубик, и иди."])
def test_utf16_needs_no_mark_even_with_other_scripts_in_it(tmp_path, encoding, text):
    assert Files(write_files(tmp_path, {"a": text.encode(encoding)})).read_text("a") == text


def test_a_guessed_encoding_gets_a_warning(tmp_path, caplog):
    assert Files(write_files(tmp_path, {"a": TEXT.encode("cp1252")})).read_text("a") == TEXT
    assert "a:1: this is not UTF-8" in caplog.text


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("content/rules.toml", b"{\\rtf1\\ansi format = 1}", "Make Plain Text"),
        ("content/rules.toml", b"PK\x03\x04\0\0\xff", "not a text file"),
        ("content/rules.toml.txt", b"format = 1", 'has added ".txt"'),
    ],
)
def test_an_editors_mishap_is_named(tmp_path, name, data, message):
    with pytest.raises(InputError, match=message) as error:
        Files(write_files(tmp_path, {name: data})).read_text("content/rules.toml")
    assert error.value.place.endswith(name)


@pytest.mark.parametrize(
    "path",
    [
        "../secret",
        "content/../../secret",
        "..\\secret",
        "{outside}/secret",
        "C:/secret",
        "file://{outside}/secret",
        "https://example.invalid/a.png",
        "file-link",
        "folder-link/secret",
    ],
)
def test_nothing_outside_the_project_can_be_read(tmp_path, path):
    write_files(tmp_path, {"secret": "s", "project/content/a": ""})
    (tmp_path / "project/file-link").symlink_to(tmp_path / "secret")
    (tmp_path / "project/folder-link").symlink_to(tmp_path)
    with pytest.raises(InputError, match=r"^rules\.md:3: .*(outside the project|network)"):
        Files(tmp_path / "project").read_bytes(path.format(outside=tmp_path), "rules.md:3")


def test_links_that_stay_inside_work_even_in_a_linked_project(tmp_path):
    write_files(tmp_path, {"real/a": "text"})
    (tmp_path / "real/b").symlink_to(tmp_path / "real/a")
    (tmp_path / "alias").symlink_to(tmp_path / "real")
    assert Files(tmp_path / "alias").read_text("b") == "text"


def test_an_accented_name_is_found_as_a_mac_stored_it_and_in_any_locale(tmp_path):
    write_files(tmp_path, {unicodedata.normalize("NFD", "café.png"): "picture"})
    code = (
        "from pathlib import Path; from dicepress.storage.files import Files;"
        r"print(Files(Path()).read_text('caf\xe9.png'))"
    )
    plain = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=plain)
    assert said.strip() == b"picture"


def test_an_oversized_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("dicepress.storage.files.LARGEST_FILE", 3)
    with pytest.raises(InputError, match="over the limit"):
        Files(write_files(tmp_path, {"a": "four"})).read_bytes("a")


def test_fingerprints_of_what_was_asked_show_what_an_edit_touched(tmp_path):
    files = Files(write_files(tmp_path, {"edited": "1", "same": "1", "art/a": ""}))
    files.read_text("same")
    with files.recording() as recorded:
        files.read_text("same")
        files.read_text("edited")
        files.exists("added")
        files.list("art")
    files.exists("later")
    before = {path: files.fingerprint(path) for path in recorded}
    after = Files(write_files(tmp_path, {"edited": "2", "added": "", "art/b": ""}))
    assert files.asked == {"same", "edited", "added", "art/", "later"} == recorded | {"later"}
    assert {path for path in before if after.fingerprint(path) != before[path]} == {
        "edited",
        "added",
        "art/",
    }
