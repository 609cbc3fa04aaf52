"""The marks of our rulings, and their list."""

import re

import pytest

from dicepress.errors import InputError
from support.books import RULES, book_of, chapter_from, links_on
from support.pdfs import page_texts, text_of
from support.projects import project_with, write_files
from support.race import race_project
from support.tags import document

FILE = "content/djibouti/rulings.toml"
TWO = """
[ties]
ruling = "Ties roll again."
why = "With {{ settings.cards }} cards, *any* <b> will do."

[order]
ruling = "Red's first."
why = "Someone must."

[unused]
ruling = "Never marked."
why = "So never listed."
"""


def test_every_mark_has_its_entry_and_every_entry_a_mark(project, built):
    book = built("full")
    root, listed, game = document(book.pdf), {}, None
    script = root.script()
    for line in script[
        script.index("H1: Our rulings, and why") : script.index("H1: Quick reference")
    ]:
        if line.startswith("H2: "):
            game = line[4:]
        listed.setdefault(game, []).extend(re.findall(r"^P: \[\(our ruling (\w+)\)\]", line))
    for entry in project.games.values():
        alts = " ".join(f.alt for f in root.find("Figure") if f.page in book.chapters[entry.id])
        marked = dict.fromkeys(re.findall(r"\(our ruling (\w+)\)", alts))
        own = [letter for letter in marked if letter not in listed["Every game"]]
        assert own == listed[entry.title] != [], entry.id


def test_the_chapters_have_no_boxes_or_badges_and_their_marks_lead_to_the_list(built):
    book = built("full")
    texts = page_texts(book.pdf)
    first = next(n for n, text in enumerate(texts, 1) if text.startswith("Our rulings, and why"))
    for pages in book.chapters.values():
        assert not re.search("OURS|Our ruling", " ".join(texts[page - 1] for page in pages))
        assert f"reasons start on page {first}." in texts[pages[0] - 1]
        assert any(first <= page < len(texts) for page in links_on(book.pdf, pages[0]))


def test_a_handout_lists_the_rulings_that_it_marks_in_their_order(tmp_path):
    text = 'One {{ ruling("order") }} two {{ ruling("ties") }} three {{ ruling("order") }}'
    script = document(chapter_from(tmp_path, text, {FILE: TWO})).script()
    assert "P: One [(our ruling b)] two [(our ruling c)] three [(our ruling b)]" in script
    assert script[-2:] == [
        "P: [(our ruling b)] Red’s first. Someone must.",
        "P: [(our ruling c)] Ties roll again. With 6 cards, *any* <b> will do.",
    ]


def test_a_book_whose_chapters_list_no_rulings_has_no_appendix(tmp_path):
    rules = "> [!RULING] Ties\n> Roll again.\n\nAnd again. {{ ours }}"
    text = text_of(book_of(project_with(tmp_path, {RULES: rules}), "djibouti", measured=False).pdf)
    assert re.search("Our ruling.*Ties.*And again. OURS", text)
    assert "Our rulings, and why" not in text


@pytest.mark.parametrize(
    ("key", "file", "message"),
    [
        ("tie", TWO, r'rules\.md:1.*Did you mean "ties"'),
        ("ties", '[ties]\nruling = "Roll."', r'rulings\.toml:1.*"why" is missing'),
        ("ties", '[ties]\nruling = "Roll."\nwhy = "{{ setings.x }}"', r"rulings\.toml:3"),
        ("ties", '[ties]\nruling = "Roll."\nwhy = ""\nnote = ""', r'rulings\.toml:4.*"note"'),
    ],
)
def test_a_wrong_ruling_is_refused_with_its_place(tmp_path, key, file, message):
    with pytest.raises(InputError, match=message):
        chapter_from(tmp_path, f'Roll. {{{{ ruling("{key}") }}}}', {FILE: file})


def test_a_designers_game_letters_its_own_rulings_from_the_start(tmp_path):
    rules = '{% include "content/book/who-starts.md" %} Go. {{ ruling("order") }}'
    write_files(tmp_path, {"content/race/rules.md": rules})
    with pytest.raises(InputError, match=r"needs the file content/race/rulings\.toml"):
        book_of(race_project(tmp_path), "race", measured=False)
    write_files(tmp_path, {"content/race/rulings.toml": TWO})
    pdf = book_of(race_project(tmp_path), "race", measured=False).pdf
    assert "ruling a)] Red’s first. Someone must." in " ".join(document(pdf).script())
    assert "inventor" not in text_of(pdf)


def test_a_games_list_is_named_again_after_a_page_break(tmp_path):
    keys = [f"key{n}" for n in range(60)]
    file = "".join(f'[{key}]\nruling = "Roll."\nwhy = "Why not."\n' for key in keys)
    rules = " ".join(f'{{{{ ruling("{key}") }}}}' for key in keys)
    pdf = book_of(
        project_with(tmp_path, {RULES: rules, FILE: file}), "djibouti", measured=False
    ).pdf
    assert sum("Djibouti, continued" in text for text in page_texts(pdf)) == 1
    assert "P: [(our ruling iii)] Roll. Why not." in document(pdf).script()
    assert "continued" not in document(pdf).spoken
