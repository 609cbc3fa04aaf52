"""Every printed word comes from a file that a project can override."""

import re

import pytest

from dicepress.decks.printing import loader_for
from dicepress.errors import InputError
from dicepress.models.tower import tower
from dicepress.press.calibration import calibration_sheets
from dicepress.print_options import PrintOptions
from dicepress.storage.files import Files
from dicepress.templating.templates import Templates
from dicepress.templating.words import Words
from support.builds import run
from support.marked_words import marked_files, texts_in, unmarked
from support.pdfs import text_of
from support.projects import project_with, write_files

ART = """<svg xmlns="http://www.w3.org/2000/svg" width="{0}mm" height="{0}mm" viewBox="0 0 9 9">
<circle cx="4.5" cy="4.5" r="3"/></svg>"""
GAME = {
    "content/kit.toml": """title = "Xit"
games = ["eel"]
decks = [{ name = "Xeck", file = "cards.csv", game = "eel" }]""",
    "cards.csv": "name,qty,back\nXa 1,2,Xack\nXa 2,2,Xack\nXa 3,2,Xack\nXo,1,Xack\n",
    "content/eel/game.toml": """title = "Xeel"
engine = false
players = [2, 3]
minutes = 20
settings = { "zz" = { default = 2, meaning = "Xount" } }""",
    "content/eel/rules.md": "## Xeed\n\n{{ components() }}\n\n{{ settings.zz }} {{ seats[0] }}.",
    "content/eel/pieces.toml": """
[[pieces]]
kind = "counter"
name = "Xip"
art = "small.svg"
count = "{{ settings.zz }}"
spares = 1

[[pieces]]
kind = "board"
name = "Xoard"
art = "large.svg"

[[pieces]]
kind = "standee"
name = "Xan"
art = "small.svg"

[[pieces]]
kind = "die"
name = "Xie"
sides = 4
""",
    "templates/art/eel/small.svg": ART.format(20),
    "templates/art/eel/large.svg": ART.format(220),
}
SHEETS = "content/book/sheets.toml"
LONG = "much longer words " * 60


def succeeds(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.stderr


def print_cards(folder, sheets):
    write_files(folder, {"cards.csv": GAME["cards.csv"], SHEETS: sheets, "content/kit.toml": ""})
    return run("cards", folder / "cards.csv", "--project", folder, "--sides", "duplex")


def test_a_translated_project_prints_no_word_of_ours(tmp_path):
    project, old, new = (tmp_path / name for name in ("project", "old", "new"))
    write_files(project, GAME | marked_files())
    options = "--project", project, "--sides", "manual", "--sets", "2"
    succeeds("build", *options, "--out", old, "--only", "eel-pieces", "--set", "eel.zz=1")
    succeeds("build", *options, "--out", new)
    succeeds("diff", old, new, "--out", tmp_path)
    texts = [
        text
        for file in (new / "kit.pdf", new / "rulebook-booklet.pdf", tmp_path / "changes.pdf")
        for text in texts_in(file.read_bytes())
    ]
    assert unmarked(texts) == {}
    # One from each of a legend, an alt text, a bookmark, the printer test and changes.pdf.
    for expected in ("Xrint xt 100%", "Xip (xpare)", "Xhe xieces", "Xace xown", "Xhat xhanged"):
        assert any(expected in text for text in texts), expected
    assert any("Xeep xeside xt: 7 Xeck xards" in text for text in texts)  # one set's, on its label


def test_one_key_is_enough_and_the_rest_stay(tmp_path):
    assert print_cards(tmp_path, 'count = "{{ number }}/{{ total }}"').exit_code == 0
    text = text_of((tmp_path / "cards.pdf").read_bytes())
    assert "Sheet 1/1 · Card, 160–200 gsm · Print at 100%" in text
    assert unmarked(["Xheet 1/1 · Card"]) == {"Card": "Xheet 1/1 · Card"}


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('montain = "Berg"', 'Did you mean "mountain"'),
        ('contents = "Inhalt"', "belongs in content/book/(box|pages|words).toml"),
        ("cut = 3", "must be text"),
        ('count = "{{ numbr }}"', 'Did you mean "number"'),
        ('trace = "{{ unclosed"', "unexpected end"),  # though no deck prints this key
        *(
            (f'{key} = "{LONG}"', "too long")
            for key in ("facts", "back", "cut", "duplex", "inches")
        ),
    ],
)
def test_a_bad_key_is_refused_with_its_line(tmp_path, line, problem):
    result = print_cards(tmp_path, f'paper = "Papier"\n{line}')
    assert result.exit_code and re.search(f"sheets.toml:2: .*{problem}", result.stderr)
    assert not (tmp_path / "cards.pdf").exists()


@pytest.mark.parametrize("key", ["size", "lift", "wrong_order", "face_up"])
def test_the_printer_test_refuses_words_that_do_not_fit(tmp_path, key):
    files = {"content/book/printer-test.toml": f'printer = "Drucker"\n{key} = "{LONG * 4}"'}
    with pytest.raises(InputError, match="too long") as refusal:
        calibration_sheets(loader_for(project_with(tmp_path, files)), PrintOptions(sides="manual"))
    assert refusal.value.place.endswith("printer-test.toml:2")


def test_a_models_pieces_keep_their_ids_when_they_are_renamed(tmp_path):
    files = {"content/book/models.toml": 'tower_ridge = "First"'}
    model = tower(loader_for(project_with(tmp_path, files)), "t", "Turm", "Fate")
    assert {piece.id: piece.name for piece in model.pieces}["t-ridge"] == "Turm: First"


@pytest.mark.parametrize("value", [0, 2, True, False, "", "a {{ b }} \\1", 1.5, None, ["a"]])
def test_simple_templates_give_what_jinja_gives(tmp_path, value):
    source = '{{ v }}|{{ "a}" if v }}|{{ "" if v else "b" }}|{{ "c" if v else "" }}'
    write_files(tmp_path, {SHEETS: f"cut = '{source}'"})
    templates = Templates(Files(tmp_path))
    expected = templates.render_string(source, {"v": value}, "here")
    assert Words(templates, "sheets")("cut", v=value) == expected
