"""The last line replays exactly the game that was played."""

import json
import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.errors import command_line
from dicepress.examples.narrator import Narrator
from dicepress.examples.script import read_script
from dicepress.examples.transcript import transcript
from dicepress.interactive import match
from dicepress.interactive.dialogue import Dialogue
from dicepress.play import playthrough
from dicepress.project.project import open_project
from support.builds import run
from support.games import ENGINES
from support.playing import PIG, replayed, screen, toy
from support.projects import default_sets, write_files
from support.toys import PIG_FILE

SMALL = ("tween.finish=12", "towerdice.rebuilds=0", "in-and-out.spaces=7", "pig.goal=10")
ANSWERS = st.lists(
    st.sampled_from(["1", "1", "2", "2", "3", "5", "undo", "hint", "x"]), max_size=30
)


@pytest.fixture(scope="module")
def small():
    return open_project(PIG_FILE.parent, [*default_sets(), *SMALL], [PIG_FILE])


@pytest.mark.parametrize("game", [*ENGINES, "pig"])
@settings(max_examples=6)
@given(data=st.data(), seed=st.integers(0, 999), answers=ANSWERS, finish=st.booleans())
def test_any_game_replays_after_any_answers(small, game, data, seed, answers, finish):
    entry = small.entry(game)
    players = data.draw(st.sampled_from(list(entry.engine.seats)[:3]))
    narrator, written = Narrator(entry, read_script(small, entry), players), []
    typed = iter([*answers, *["1"] * 2000 * finish])
    dialogue = Dialogue(narrator, seed, data.draw(st.integers(0, players)), typed, written.append)
    dialogue.run()

    options = dialogue.replay_options()
    moves = options[options.index("--moves") + 1].split(",") if "--moves" in options else []
    again = transcript(
        small, entry, seed=int(options[1]), moves=moves, players=players, stop="--stop" in options
    )
    played = [event for each in dialogue._match.plays for event in narrator.narrate(each)]
    assert again.events == played
    assert again.finished == ("unfinished" not in "".join(written))
    assert again.finished or not finish
    assert all(event.text in "".join(written) for event in played if not event.quiet)
    assert again.position in " ".join("".join(written).splitlines())


@pytest.mark.parametrize(
    "arguments",
    [
        *([game] for game in ENGINES if game not in ("tween", "towerdice")),
        ["tween", "--set", "tween.finish=12"],
        ["towerdice", "--set", "towerdice.rebuilds=0"],
        ["icarus", "--players", "3", "--humans", "2", "--set", "icarus.highest=14"],
        ["six-out-of-six", "--players", "1"],
        [*PIG, "--set", "pig.goal=10", "--players", "1"],
        [*PIG, "--set", "pig.goal=15", "--players", "4"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_ones_get_through_a_game_and_its_command_tells_the_same_turns(arguments):
    shown = screen(*arguments, "--seed", 3, typed="1\n" * 500)
    told = json.loads(replayed(shown, "--json"))
    assert told["finished"] and "not one of the choices" not in shown
    turns = re.findall(r"(?m)^(?:Turn \d+: | {8,})(.*)", shown)
    assert " ".join(turns) == " ".join(re.findall(r"(?m)^(?:\d+\. | {3,})(.*)", replayed(shown)))


def test_an_undone_choice_leaves_no_trace():
    def ending(typed):
        return screen("in-and-out", "--seed", 4, typed=typed).split("unfinished")[1]

    assert ending("1\n2\n3\nundo\nundo\n3\n1\n") == ending("1\n3\n1\n") != ending("1\n2\n3\n")


def test_an_unfinished_game_stops_before_a_move_that_would_end_it():
    shown = screen("djibouti", "--seed", 5)
    assert "and win the game" in shown
    told = replayed(shown)
    assert told.startswith("1. Green rolls a 3.\n\n") and told.endswith("the moves ran out.\n")


def test_stopping_leaves_the_later_rolls_unused():
    result = run("transcript", "djibouti", "--rolls", "1,2,4", "--stop")
    assert result.stdout.startswith("1. Green rolls a 1.\n\n")
    assert "before using 2,4." in result.stderr


def test_without_a_seed_each_game_is_new_and_says_its_seed():
    games = [screen("branch-of-fate") for _ in range(3)]
    seeds = [re.findall(r"--seed (\d+)", shown) for shown in games]
    assert all(first == last for first, last in seeds) and len(set(map(tuple, seeds))) > 1
    assert screen("branch-of-fate", "--seed", seeds[0][0]) == games[0]


@pytest.mark.parametrize("ends_turn", [True, False])
def test_a_game_stops_at_the_caps_where_its_transcript_does(tmp_path, monkeypatch, ends_turn):
    for module in (match, playthrough):
        monkeypatch.setattr(module, "TURN_CAP", 20)
        monkeypatch.setattr(module, "ACTION_CAP", 30)
    methods = f"""
    moves = lambda self, state: ("go", "wait")
    step = lambda self, state, move: Step("won" if move == "go" else state, (), {ends_turn})
"""
    shown = screen(*toy(tmp_path, methods), typed="wait\n" * 40)
    assert "unfinished: it passed the cap" in shown and "passed the cap" in replayed(shown)
    events = json.loads(replayed(shown, "--json"))["events"]
    assert len(events) == shown.count("choose 1 to 2") == (20 if ends_turn else 30)


def test_the_command_runs_from_any_folder_with_all_that_opens_the_project(tmp_path, monkeypatch):
    rules = "format = 1\n[icarus]\nstart = 30\n[djibouti]\ncards = 8\n"
    monkeypatch.chdir(write_files(tmp_path / "my $HOME's game", {"content/rules.toml": rules}))
    shown = run("play", "djibouti", "--set", "icarus.highest=35", "--humans", 0).stdout
    monkeypatch.chdir(tmp_path)
    assert replayed(shown).splitlines()[-1] in shown
    assert "How many cards lie in the row: 8." in shown


def test_a_shell_reads_the_words_back_unchanged():
    words = ["a b", "$HOME", "`pwd`", 'it\'s "so"', "back\\", "*", "~", "a;b", "hi!", "é", "(x)"]
    line = command_line(["printf", "%s|", *words])
    assert subprocess.check_output(["sh", "-c", line], text=True) == "|".join([*words, ""])
