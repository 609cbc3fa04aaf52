from dataclasses import replace
from threading import Event, Timer

import pytest

from dicepress.errors import InputError
from dicepress.kit.build import build
from dicepress.kit.request import Request
from dicepress.kit.watch import builds
from support.builds import run, snapshot
from support.pdfs import text_of
from support.projects import write_files

KIT = {
    "content/kit.toml": 'format = 1\ngames = ["djibouti", "tween"]\n',
    "content/rules.toml": "format = 1\n",
}


@pytest.fixture
def asked(tmp_path):
    folder = write_files(tmp_path / "project", KIT)
    return Request(out=folder / "output", folder=folder, odds=False)


def test_a_new_solve_is_preceded_by_a_book_that_says_so(asked):
    rules = {"content/rules.toml": "format = 1\n[tween]\nfinish = 13\n"}
    request, books = replace(asked, odds=True, only=("rulebook",)), []
    write_files(asked.folder, rules)
    build(request, on_rulebook=books.append)
    draft, final = map(text_of, books)
    assert "first to reach 13 points" in draft
    assert ["still to come" in text for text in (draft, final)] == [True, False]
    assert [text.count("the first player wins") for text in (draft, final)] == [1, 2]
    assert books[1] == (asked.out / "rulebook.pdf").read_bytes()
    build(replace(request, seed=2), on_rulebook=books.append)
    assert len(books) == 3, "odds that are stored need no draft"


def test_watching_shows_an_error_and_carries_on(asked):
    stop = Event()
    give_up = Timer(120, stop.set)  # so that a missed edit fails the test, and does not hang it
    give_up.start()
    outcomes = builds(replace(asked, only=("rulebook",)), stop)
    try:
        assert all(file.changed or file.pages for file in next(outcomes))
        before = snapshot(asked.out)
        write_files(asked.folder, {"content/tween/rules.md": "## Goal\n\n{{ oops }}\n"})
        error = next(each for each in outcomes if isinstance(each, InputError))
        assert error.place.endswith("content/tween/rules.md:3")
        assert snapshot(asked.out) == before
        write_files(asked.folder, {"content/tween/rules.md": "## Goal\n\nAll mended.\n"})
        book = asked.out / "rulebook.pdf"
        assert any("All mended." in text_of(book.read_bytes()) for _ in outcomes)
    finally:
        give_up.cancel()
        outcomes.close()


def test_watching_notices_a_font_whose_folder_is_moved_in(asked, tmp_path):
    theme = '[fonts]\nbody = "fonts/Mine.ttf"\n'
    write_files(asked.folder, {"templates/theme.toml": theme})
    write_files(tmp_path, {"fonts/Mine.ttf": "not a font"})
    stop = Event()
    give_up = Timer(30, stop.set)
    give_up.start()
    outcomes = builds(asked, stop)
    try:
        assert "there is no file" in next(outcomes).problem
        (tmp_path / "fonts").rename(asked.folder / "fonts")
        assert any("there is no file" not in error.problem for error in outcomes)
    finally:
        give_up.cancel()
        outcomes.close()


@pytest.mark.parametrize("options", [[], ["--preview"]])
def test_watching_needs_a_project(tmp_path, monkeypatch, options):
    monkeypatch.chdir(tmp_path)
    result = run("watch", *options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "dicepress init" in result.stderr
