"""A seat is drawn in the colour of its name, and a word that is no colour is warned of."""

import re

import pytest

from dicepress.project.seat_colours import seat_colours
from dicepress.storage.files import Files
from dicepress.templating.colour_names import colour_names
from support.art import flat_pieces, words_of
from support.builds import ROOT, run
from support.engines import game_toml
from support.pdfs import text_of
from support.plans import planned
from support.projects import project_with, write_files

DEFAULT_SEATS = "Red,Green,Blue,Yellow,Pink,Black"


@pytest.mark.parametrize(
    ("seats", "listed", "drawn", "warnings"),
    [
        (DEFAULT_SEATS, "", DEFAULT_SEATS.lower(), []),
        ("Ann,Red", "", "blue,red", []),
        ("Green team,Sky Blue,Teal", "", "green,sky blue,teal", []),
        ("Sun,Paper,Tween", "", "red,blue,green", []),
        ("Red one,Red two", "", "red,blue", []),
        ("Ann,Bob", "Pink,#123456", "pink,#123456", []),
        ("Green,Bob", "red,blue", "green,blue", ['"Green" is given red here, but is drawn green']),
        ("Blue,Bob", "red,blue", "blue,red", ['"Blue" is given red', '"Bob" is given blue']),
        ("Ann,Bob", "mauve,red", "blue,red", ['no colour called "mauve", so blue is used']),
        ("Ann,Bob", "red,red", "red,red", ['"Ann" and "Bob" are both red']),
    ],
)
def test_each_seat_s_colour(seats, listed, drawn, warnings, caplog):
    colours = seat_colours(
        seats.split(","), listed.split(","), colour_names(Files()), "game.toml:9"
    )
    assert ",".join(colours) == drawn
    for warning, message in zip(warnings, caplog.messages, strict=True):
        assert message.startswith("game.toml:9: ")
        assert warning in message


def test_twelve_seats_have_twelve_colours():
    seats = [*DEFAULT_SEATS.split(","), *(f"Player {n}" for n in range(7, 13))]
    assert len(set(seat_colours(seats, (), colour_names(Files()), ""))) == 12


def test_a_green_seat_s_marker_is_the_same_in_any_game_and_any_seat(tmp_path):
    files = game_toml("numero", seats=["Ann", "Green"]) | game_toml("tween", seats=["Green", "Bo"])
    plan, loader = planned(project_with(tmp_path, files), "numero", "tween", "icarus")
    markers = [p.front for p in flat_pieces(plan, loader) if words_of(loader, p.front) == ["Green"]]
    assert (len(markers), len(set(markers))) == (3, 1)


def test_the_prose_names_the_colours_that_are_drawn(tmp_path):
    write_files(tmp_path, game_toml("in-and-out", seats=["Purple", "Blue"]))
    result = run("build", "--project", tmp_path, "--out", tmp_path / "out", "--game", "in-and-out")
    text = " ".join(text_of((tmp_path / "out/rulebook.pdf").read_bytes()).split())
    assert result.stderr.count("Warning") == 2
    assert "takes the purple counters, and the other the blue" in text


def warnings_after(folder, path, old, new):
    """Each warning of two builds, the second from the cache, and the line that was changed."""
    text = (ROOT / path).read_text("utf-8")
    write_files(folder, {path: text.replace(old, new, 1)})
    asked = "build", "--project", folder, "--out", folder / "out", "--no-odds", "--game"
    results = [run(*asked, path.split("/")[-2]) for _ in range(2)]
    assert [result.exit_code for result in results] == [0, 0], results[0].stderr
    first, again = (re.findall("Warning: (.*)", result.stderr) for result in results)
    assert first == again
    return first, text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("content/tween/rules.md", "die(top)", 'die(top, "mauve")'),
        ("content/tween/summary.md", "die(low)", 'die(low, "Mauve")'),
        ("content/tween/game.toml", '"blue"]', '"mauve"]'),
        ("content/numero/game.toml", '"black"', '"mauve"'),
        ("content/tween/pieces.toml", 'listed = "die"', 'colour = "mauve"'),
        ("content/numero/pieces.toml", '"{{ names.dice }}"', '["red", "mauve"]'),
        ("content/numero/examples.toml", "{{ names.dice[before.dice[seat]] }}", "mauve"),
        ("templates/art/tween/track.svg", 'swatch("paper")', 'swatch(paint("mauve"))'),
        ("templates/art/numero/board.svg", "0, 0]], 10.5)", '0, 0]], 10.5, "mauve")'),
    ],
)
def test_an_unknown_colour_is_warned_of_once_where_it_was_typed(path, old, new, tmp_path):
    (warning,), line = warnings_after(tmp_path, path, old, new)
    assert f'{path}:{line}: there is no colour called "mauve"' in warning


def test_the_nearest_colour_is_offered(tmp_path):
    (warning,), _ = warnings_after(tmp_path, "content/tween/rules.md", "die(top)", 'die(6, "gren")')
    assert 'Did you mean "green"?' in warning


def test_the_other_spelling_of_colours_is_warned_of(tmp_path):
    (warning,), line = warnings_after(tmp_path, "content/tween/game.toml", "colours =", "colors =")
    assert f'game.toml:{line}: seats take their colours from "colours"' in warning


@pytest.mark.parametrize(
    "new", ['swatch(paint("mauve"))', 'swatch(paint("nothing", none) or "white")']
)
def test_a_colour_of_the_theme_or_a_fallback_of_one_s_own_is_no_fault(new, tmp_path):
    write_files(tmp_path, {"templates/theme.toml": '[colours]\nMauve = "#b784a7"'})
    write_files(tmp_path, game_toml("tween", seats=["Mauve", "Bo"], colours=["mauve", "red"]))
    assert (
        warnings_after(tmp_path, "templates/art/tween/track.svg", 'swatch("paper")', new)[0] == []
    )
