"""A piece that does not fit: where it comes from, and options that then really build."""

import re

import pytest

from support.builds import pinned, run
from support.many_games import CARD, cards, many_games
from support.projects import write_files

TEMPLATE = CARD.format(250, 300).replace("side", "name").replace("label", "name")
DECK = '[[decks]]\nfile = "d.csv"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"d.csv": "name,back\nEmber,\nFrost,Spell\n"}))
    return tmp_path


def refusal(*words):
    result = run(*words)
    assert result.exit_code == 2, result.stderr
    return result.stderr.splitlines()[-1]


def stated_bleed(*command):
    """The figure in the error, which must build where a tenth more does not."""
    most = float(re.search(r"--bleed ([\d.]+) ", refusal(*command, "--bleed", 10))[1])
    assert f"--bleed {most:g} " in refusal(*command, "--bleed", round(most + 0.1, 1))
    assert run(*command, "--bleed", most).exit_code == 0
    return most


@pytest.mark.parametrize(
    ("command", "files", "place"),
    [
        ("cards d.csv --size 250x300", {}, "--size"),
        ("export svg --cards d.csv --size 250x300", {}, "--size"),
        ("cards d.csv --template t.svg", {"t.svg": TEMPLATE}, "t.svg"),
        ("build --only d", {"content/kit.toml": DECK + 'size = "250x300"'}, "content/kit.toml:3"),
        (
            "build --only d",
            {"content/kit.toml": DECK + 'template = "t.svg"', "t.svg": TEMPLATE},
            "t.svg",
        ),
    ],
)
def test_a_deck_names_what_gave_it_its_size(folder, command, files, place):
    write_files(folder, files)
    error = refusal(*command.split(), "--bleed", 3)
    assert error.startswith(f'Error: {place}: "Ember" is 250 × 300 mm')
    assert "A4 paper (210 × 297 mm) has room for" in error
    assert not re.search("--bleed|--sides|--paper", error)  # none of them would help


def test_a_piece_names_its_line_and_its_art(folder):
    options = many_games(folder, 1, lambda n: "\n" + cards("large"))
    error = refusal("build", *options, "--only", "race-1-pieces")
    assert (
        'content/race-1/pieces.toml:3: "Card" is 150 × 200 mm (304 × 200 mm with its back' in error
    )
    assert "templates/art/large.svg" in error
    assert "--sides duplex" in error
    assert run("build", *options, "--only", "race-1-pieces", "--sides", "duplex").exit_code == 0


def test_a_box_names_the_line_of_cards_that_are_too_large_for_it(folder):
    art = {"templates/art/huge.svg": CARD.format(170, 240)}
    error = refusal("build", *many_games(folder, 1, lambda n: cards("huge"), art), "--only", "box")
    assert re.search(r"content/race-1/pieces.toml:2: cards of 170 × 240 mm are too", error)


def test_the_bundled_mats_say_how_much_bleed_letter_can_take():
    assert 3 <= stated_bleed("build", *pinned(), "--paper", "letter", "--only", "mats") < 6


@pytest.mark.parametrize("command", ["build --no-odds", "export dxf"])
def test_the_bleed_is_the_least_over_all_the_parts(folder, command):
    arts = {f"templates/art/{n}.svg": CARD.format(180 + 2 * n, 200) for n in (1, 2, 3)}
    order = {1: 1, 2: 3, 3: 2}  # the first part to fail is not the tightest
    files = {**arts, "content/pieces.toml": ""}
    options = many_games(folder, 3, lambda n: cards(order[n], 1, ""), files)
    assert stated_bleed(*command.split(), *options) == 3.2  # (197.3 - 186) / 2, less crop marks


@pytest.mark.parametrize("command", ["cards d.csv", "export svg --cards d.csv"])
def test_the_bleed_is_the_least_over_a_deck(command):
    assert stated_bleed(*command.split(), "--size", "130x185") == 3.5  # the card with a back


def test_no_bleed_at_all_may_be_the_answer():
    assert stated_bleed("cards", "d.csv", "--size", "196x250", "--sides", "duplex") == 0


@pytest.mark.parametrize("command", ["build", "cards d.csv"])
def test_too_many_sets_are_refused_with_the_limit(command):
    error = refusal(*command.split(), "--sets", 51)
    assert "--sets: 51 sets cannot be printed: the limit is 50" in error
