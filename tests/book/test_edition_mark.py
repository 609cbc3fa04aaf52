"""Each game's rules and reference card carry a mark of that game's own settings."""

import re

import pytest

from dicepress.book.edition_mark import mark_of
from support.books import book_of
from support.builds import ROOT, build, pinned, run
from support.pdfs import text_of
from support.projects import project_with

MARK = re.compile(r"Edition ([A-Z]{3}-[A-Z]{3})")
TWEEN, SHORT_TWEEN, DJIBOUTI = "YRJ-JFX", "NZB-FNN", "ZJX-JRQ"  # on copies that people have printed


@pytest.mark.parametrize("more", [(), ("--large-print", "--paper", "letter", "--ink", "grey")])
def test_the_chapter_the_sheet_and_the_card_agree_and_only_the_changed_game_differs(tmp_path, more):
    only = "--only", "rulebook", "--only", "one-sheet", "--only", "reference-cards"
    games = "--game", "djibouti", "--game", "tween", "--set", "tween.finish=24"
    build(tmp_path, *only, *games, "--no-odds", *more)
    for file in ("rulebook.pdf", "one-sheet.pdf", "components/reference-cards.pdf"):
        marks = MARK.findall(text_of((tmp_path / file).read_bytes()))
        assert list(dict.fromkeys(marks)) == [DJIBOUTI, SHORT_TWEEN]


def test_the_web_page_has_the_mark(tmp_path):
    run("export", "html", "--game", "tween", "--no-odds", "--out", tmp_path, *pinned())
    (page,) = tmp_path.rglob("*.html")
    assert MARK.findall(page.read_text(encoding="utf-8")) == [TWEEN]


def test_a_stored_projects_edited_chapter_gains_the_mark_and_its_key(tmp_path):
    released = ROOT / "tests/promises/53db76b/init"
    names = "content/tween/rules.md", "content/book/words.toml", "content/book/choosing.md"
    project = project_with(tmp_path, {n: (released / n).read_bytes() + b"\n" for n in names})
    text = text_of(book_of(project, "tween", measured=False).pdf)
    assert MARK.findall(text) == [TWEEN] and "six edition letters are the same" in text


def test_one_changed_setting_never_gives_a_mark_that_another_gives(project):
    for entry in project.games.values():
        seen = {}
        for option in entry.engine.options:
            for value in () if isinstance(option.default, tuple) else option.choices:
                settings = {**entry.settings, option.key: value}
                assert seen.setdefault(mark_of(entry.id, settings), settings) == settings
        assert len(seen) > 1
