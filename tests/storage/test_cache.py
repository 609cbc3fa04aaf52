import logging

from dicepress.storage import cache as caching
from dicepress.storage.cache import Cache, recorded
from dicepress.storage.files import Files
from support.projects import write_files


def saved(file, folder):
    cache, files = Cache(file), Files(write_files(folder, {"a": "one"}))
    cache.put("job", "inputs", recorded(files, lambda: files.exists("b") or files.read_text("a")))
    cache.save()


def test_an_entry_lasts_until_its_inputs_or_a_file_that_it_asked_for_changes(tmp_path):
    file, folder = tmp_path / "cache/one", tmp_path / "project"
    saved(file, folder)
    assert Cache(file).find("job", "inputs", Files(write_files(folder, {"c": ""}))).value == "one"
    assert Cache(file).find("job", "other inputs", Files(folder)) is None
    assert Cache(file).find("job", "inputs", Files(write_files(folder, {"a": "two"}))) is None
    saved(file, folder)
    assert Cache(file).find("job", "inputs", Files(write_files(folder, {"b": ""}))) is None


def test_a_reused_result_passes_on_what_it_read_and_warned_of(tmp_path, caplog):
    cache, files = Cache(), Files(write_files(tmp_path, {"a": "one"}))

    def make():
        logging.getLogger("dicepress.art").warning("blurred")
        return files.read_text("a")

    first, second = (recorded(files, lambda: cache.get("art", files, make)) for _ in range(2))
    assert first == second
    assert (list(second.read), second.warnings, caplog.messages) == (
        ["a"],
        ("blurred",),
        ["blurred"],
    )


def test_other_code_does_not_trust_the_cache(tmp_path, monkeypatch):
    saved(tmp_path / "cache/one", tmp_path)
    monkeypatch.setattr("sys.version", "another")
    assert not Cache(tmp_path / "cache/one")


def test_only_a_few_files_are_kept(tmp_path):
    for number in range(caching.FILES_KEPT + 3):
        saved(tmp_path / f"cache/{number}", tmp_path)
    assert len(list((tmp_path / "cache").iterdir())) == caching.FILES_KEPT
