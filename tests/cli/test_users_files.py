"""No command destroys a file that it did not write."""

import json
import os
import shutil
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.annotations import Text

from dicepress.press.exports import exported
from support.builds import ROOT, run, snapshot
from support.projects import write_files

RELEASED = ROOT / "tests/storage/written-by-53db76b"
KIT = 'format = 1\ngames = ["djibouti"]\n'
DECK = ("--cards", "deck.csv", "--size", "20x20", "--out", ".")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    files = {"content/kit.toml": KIT, "content/rules.toml": "format = 1\n", "deck.csv": "name\nB\n"}
    monkeypatch.chdir(write_files(tmp_path, files))
    return tmp_path


def ok(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr
    return result.stderr


def moved(here):
    return sorted(name for name in snapshot(here) if "-yours" in name)


def picture(kind="PNG"):
    Image.new("RGB", (236, 236), "teal").save(file := BytesIO(), kind)
    return file.getvalue()


def annotated(path, incremental):
    writer = PdfWriter(path, incremental=True) if incremental else PdfWriter(clone_from=path)
    writer.add_annotation(0, Text(text="Ask Gran", rect=(9, 9, 99, 99)))
    writer.write(file := BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("command", "name", "data"),
    [
        (("build", "--only", "rulebook", "--out", "."), "rulebook.pdf", picture("PDF")),
        (("build", "--only", "dice", "--out", "."), "manifest.json", b'{"files": ["app.js"]}'),
        (("cards", "deck.csv"), "deck.pdf", picture("PDF")),
        (("cards", "deck.csv", "--out", "notes.txt"), "notes.txt", b"About dicepress"),
        (("examples", "--out", "."), "examples/djibouti.md", b"# Djibouti: worked examples\n"),
        (("export", "png", *DECK), "png/deck/001-b-front.png", picture()),
        (("export", "png", *DECK), "png/deck/contents.json", b'{"files": [{"file": "a.png"}]}'),
        (("export", "tts", *DECK), "tts/deck/sheet-1-faces.png", picture()),
        (("export", "svg", *DECK), "svg/deck/sheet-1.svg", b"<svg/>"),
        (("export", "dxf", *DECK), "dxf/deck/sheet-1.dxf", b"0\nEOF\n"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_in_the_way_gets_a_free_name(here, command, name, data):
    taken, free = (Path(name).with_stem(Path(name).stem + end) for end in ("-yours", "-yours-2"))
    write_files(here, {name: data, taken: b"older"})
    (warning,) = [line for line in ok(*command).splitlines() if "Warning" in line]
    assert name in warning and str(free) in warning
    assert (taken.read_bytes(), free.read_bytes()) == (b"older", data)
    assert Path(name).read_bytes() != data
    before = snapshot(here)
    assert "Warning" not in ok(*command)
    assert snapshot(here) == before


def test_our_own_files_and_empty_ones_are_replaced_with_no_backup(here):
    write_files(here, {"deck.pdf": b"", "rulebook.pdf": b""})
    for cards, text in ((6, "x"), (8, "y")):
        write_files(here, {"deck.csv": f"name,text,qty\nB,{text},{cards}\n"})
        ok("build", "--out", ".", "--set", f"djibouti.cards={cards}")
        ok("cards", "deck.csv")
        for kind in ("png", "tts", "svg", "dxf"):
            ok("export", kind, "--cards", "deck.csv", "--out", ".")
        for index in ("manifest.json", "png/deck/contents.json", "dxf/deck/contents.json"):
            Path(index).unlink()  # the marks are enough
        Path("svg/deck/contents.json").unlink()
    assert moved(here) == []


def test_the_first_releases_files_are_known_too(here):
    shutil.copytree(RELEASED, here, dirs_exist_ok=True)
    before = snapshot(RELEASED)
    ok("cards", "deck.csv")
    ok("cards", "deck.csv", "--out", "kit.pdf")
    for kind in ("png", "tts", "svg", "dxf"):
        ok("export", kind, "--cards", "deck.csv", "--out", ".")
    assert moved(here) == []
    assert not before.items() & snapshot(here).items()


def test_a_picture_put_into_the_first_releases_export_is_kept(here):
    shutil.copytree(RELEASED, here, dirs_exist_ok=True)
    Path("png/deck/001-a-front.png").write_bytes(picture())
    ok("export", "png", *DECK)
    assert Path("png/deck/001-a-front.png").read_bytes() == picture()


@pytest.mark.parametrize("incremental", [True, False])
def test_our_pdf_becomes_the_users_once_they_write_on_it(here, incremental):
    ok("cards", "deck.csv")
    Path("deck.pdf").write_bytes(notes := annotated("deck.pdf", incremental))
    ok("cards", "deck.csv")
    assert Path("deck-yours.pdf").read_bytes() == notes


def test_only_files_that_are_still_as_listed_are_deleted(here):
    ok("build", "--no-odds")
    write_files(here, {"deck.csv": "name\nB\nC\nD\n"})
    ok("export", "png", *DECK)
    mine = {"output/components/dice.pdf": b"mine", "png/deck/003-d-front.png": picture()}
    kit = 'games = []\n[[decks]]\nfile = "deck.csv"\n'
    write_files(here, {**mine, "deck.csv": "name\nB\n", "content/kit.toml": kit})
    ok("build")
    ok("export", "png", *DECK)
    left = snapshot(here)
    assert mine.items() <= left.items()
    assert not {"output/components/box.pdf", "png/deck/002-c-front.png"} & left.keys()


def test_an_edited_export_that_its_index_has_dropped_is_still_the_users(here):
    def export(rows):
        write_files(here, {"deck.csv": "name\n" + "A\n" * rows})
        ok("export", "svg", "--cards", "deck.csv", "--out", ".")

    export(10)
    edited = Path("svg/deck/sheet-2.svg").read_bytes() + b"<!-- mine -->"
    write_files(here, {"svg/deck/sheet-2.svg": edited})
    export(1)
    export(10)
    assert Path("svg/deck/sheet-2-yours.svg").read_bytes() == edited


def test_an_export_that_was_stopped_still_knows_its_files(here, monkeypatch):
    def files(data, stop=False):
        for name in "ab":
            yield exported.Exported(f"{name}.png", data, {"pixels": [1, 1]})
            if stop:
                raise KeyboardInterrupt

    monkeypatch.setattr(exported, "_BATCH", 0)
    exported.save_export(here / "png", files(b"1"))
    with pytest.raises(KeyboardInterrupt):
        exported.save_export(here / "png", files(b"2", stop=True))
    exported.save_export(here / "png", files(b"3"))
    assert moved(here) == []
    assert len(json.loads(Path("png/contents.json").read_bytes())["files"]) == 2


@pytest.mark.parametrize(
    "target",
    [
        *("deck.csv", "content/rules.toml", "photo.jpg", "engine.py", "link.pdf"),
        *("content/djibouti/rules.md", "templates/theme.toml", "other/content/kit.toml"),
    ],
)
def test_an_input_is_refused_as_the_output(here, target):
    files = {"deck.csv": "name,image\nB,photo.jpg\n", "photo.jpg": picture("JPEG")}
    engine = (ROOT / "generator/dicepress/games/djibouti.py").read_bytes()
    write_files(here, {**files, "engine.py": engine, "content/djibouti/rules.md": "Roll."})
    write_files(here, {"other/content/kit.toml": KIT})
    Path("link.pdf").symlink_to("deck.csv")
    before = snapshot(here)
    result = run("cards", "deck.csv", "--plugin", "engine.py", "--out", target)
    assert result.exit_code == 2 and f"Error: {target}: " in result.stderr
    assert snapshot(here) == before


def test_an_export_does_not_replace_the_picture_that_it_is_made_from(here):
    ok("export", "png", *DECK)
    write_files(here, {"deck.csv": "name,image\nB,png/deck/001-b-front.png\n"})
    before = snapshot(here)
    result = run("export", "png", *DECK)
    assert result.exit_code == 2 and "input file" in result.stderr
    assert snapshot(here) == before


def test_a_link_is_moved_and_a_pipe_is_refused(here):
    Path("deck.pdf").symlink_to("gone.pdf")
    ok("cards", "deck.csv")
    assert Path("deck-yours.pdf").readlink() == Path("gone.pdf")
    os.mkfifo("pipe")
    assert run("cards", "deck.csv", "--out", "pipe").exit_code == 2
    assert Path("pipe").is_fifo()
