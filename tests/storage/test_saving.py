import errno
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

from dicepress.errors import InputError
from dicepress.storage.saving import Changes, save, save_all, save_changes
from support.projects import write_files

OLD = {"a.pdf": b"old a", "gone.pdf": b"old", "parts/b.pdf": b"old b", "z.json": b"old z"}
NEW = {"a.pdf": b"new a", "added.pdf": b"new", "parts/b.pdf": b"new b", "z.json": b"new z"}


def replace_old(folder, files, remove=()):
    listed = {name: sha256(data).hexdigest() for name, data in OLD.items()}
    return save_changes(folder, lambda: Changes(files, listed, remove))


def contents(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def fail_on(monkeypatch, method, call, error):
    """Make the nth call of one of Path's methods fail, as the system would."""
    real, calls = getattr(Path, method), []

    def failing(*args):
        calls.append(args)
        if len(calls) == call:
            raise error
        return real(*args)

    monkeypatch.setattr(Path, method, failing)


def test_only_what_changed_is_written(tmp_path):
    folder = write_files(tmp_path / "Zoë's kit", OLD)
    untouched = (folder / "a.pdf").stat()
    wanted = NEW | {"a.pdf": OLD["a.pdf"]}
    assert replace_old(folder, wanted, ["gone.pdf", "never.pdf"]) == list(NEW)[1:]
    assert contents(folder) == wanted
    assert (folder / "a.pdf").stat().st_mtime_ns == untouched.st_mtime_ns
    assert [save(folder / "new/c.pdf", b"c") for _ in range(2)] == [True, False]


@pytest.mark.parametrize("links", [True, False], ids=["disk", "memory stick"])
@pytest.mark.parametrize(
    ("method", "error", "message"),
    [
        ("write_bytes", OSError(errno.ENOSPC, "No space"), r"b\.pdf: .*disk is full"),
        ("replace", PermissionError(errno.EACCES, "In use"), r"b\.pdf: .*close that"),
        ("replace", KeyboardInterrupt("stop"), "stop"),
    ],
)
def test_a_failure_half_way_leaves_the_old_output(
    tmp_path, monkeypatch, links, method, error, message
):
    write_files(tmp_path, before := OLD | {"added.pdf": b"the user's"})
    fail_on(monkeypatch, method, 3, error)
    if not links:
        fail_on(monkeypatch, "hardlink_to", 1, PermissionError())
    with pytest.raises((InputError, KeyboardInterrupt), match=message):
        replace_old(tmp_path, NEW, ["gone.pdf"])
    assert contents(tmp_path) == before
    replace_old(tmp_path, NEW, ["gone.pdf"])
    assert contents(tmp_path) == NEW | {"added-yours.pdf": b"the user's"}


@pytest.mark.parametrize("method", ["write_bytes", "replace"])
def test_a_killed_save_leaves_whole_files_and_the_next_one_tidies_up(tmp_path, method):
    code = f"""
import hashlib, os, pathlib, sys
from dicepress.storage.saving import Changes, save_changes
real = pathlib.Path.{method}
pathlib.Path.{method} = lambda path, arg: os._exit(9) if path.name == "new-2" else real(path, arg)
listed = {{name: hashlib.sha256(data).hexdigest() for name, data in {OLD!r}.items()}}
save_changes(pathlib.Path(sys.argv[1]), lambda: Changes({NEW!r}, listed))
"""
    write_files(tmp_path, OLD)
    assert subprocess.run([sys.executable, "-c", code, tmp_path]).returncode == 9
    assert all(contents(tmp_path)[name] in (OLD[name], NEW.get(name)) for name in OLD)
    replace_old(tmp_path, NEW, ["gone.pdf"])
    assert contents(tmp_path) == NEW


def test_racing_saves_all_succeed_and_one_wins_whole(tmp_path):
    code = """
import pathlib, sys
from dicepress.storage.saving import save_all
import filelock
print(flush=True)
input()
for turn in range(25):
    ours = f"%PDF- /Creator (dicepress) {sys.argv[2]}{turn}".encode()
    files = {f"{n}.pdf": ours for n in range(9)}
    save_all(pathlib.Path(sys.argv[1]), files)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    racers = [subprocess.Popen([sys.executable, "-c", code, tmp_path, x], **pipes) for x in "abc"]
    for racer in racers:
        racer.stdout.readline()
    for racer in racers:
        racer.stdin.write(b"go\n")
        racer.stdin.flush()
    for racer in racers:
        racer.communicate()
    assert [racer.returncode for racer in racers] == [0, 0, 0]
    assert len(contents(tmp_path)) == 9
    assert {data[-3:] for data in contents(tmp_path).values()} in ({b"a24"}, {b"b24"}, {b"c24"})


@pytest.mark.parametrize("name", ["../mine.pdf", "link/mine.pdf"])
def test_nothing_outside_the_folder_is_written_or_deleted(tmp_path, name):
    write_files(tmp_path, {"mine.pdf": b"mine", "out/a.pdf": b""})
    (tmp_path / "out/link").symlink_to(tmp_path)
    for files, remove in (({name: b"x"}, []), ({}, [name])):
        with pytest.raises(InputError, match="outside this folder"):
            replace_old(tmp_path / "out", files, remove)
    assert (tmp_path / "mine.pdf").read_bytes() == b"mine"


def test_a_file_in_a_folders_place_is_explained(tmp_path):
    write_files(tmp_path, {"parts": b"mine"})
    with pytest.raises(InputError, match="a file stands where a folder is needed"):
        save_all(tmp_path, NEW)
    assert contents(tmp_path) == {"parts": b"mine"}
