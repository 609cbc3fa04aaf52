"""What a person types, who plays, and how the command leaves."""

import re
import signal
import subprocess
import sys

import pytest

from dicepress.interactive import adviser
from dicepress.interactive.answers import meaning
from support.builds import ROOT
from support.playing import PIG, play, replayed, screen, toy

PLAY = [sys.executable, "-m", "dicepress", "play", "in-and-out", "--seed", "1"]


def first_move(typed):
    shown = screen("in-and-out", "--seed", 1, typed=typed)
    return re.search(r"--moves (\w+)", shown)[1], shown.count("not one of the choices")


@pytest.mark.parametrize(
    "typed", [b"2\r\n", b"\xef\xbb\xbf2\n", b" 02. \n", b"2", b"SPLAT\n", b"[splat]\n"]
)
def test_an_answer_is_read_as_it_was_meant(typed):
    assert first_move(typed) == ("splat", 0)


def test_each_wrong_line_asks_again_once():
    wrong = [b"", b"0", b"99", b"-1", "²".encode(), b"9" * 5000, b"\xff\xfe", b"1 2", b"1.5", b"\0"]
    wrong += [b"1" + b" " * 4095 + b"1"]
    assert first_move(b"\n".join([*wrong, b"3\n"])) == ("double", len(wrong))


def test_numbers_and_commands_win_over_moves_of_the_same_name():
    moves = ["2", "quit", "Go", "go", "q", "7"]
    typed = ["2", "7", "QUIT", "Go", "go", "GO", "q", "?"]
    assert [meaning(each, moves) for each in typed] == [1, None, "quit", 2, 3, None, 4, "help"]


def test_help_and_an_early_undo_change_nothing_and_quit_reads_no_further():
    shown = screen("in-and-out", "--seed", 1, typed="Help\nundo\nquit\n1\n")
    assert "to go back" in shown and "no choice to undo" in shown and shown.count("[splat]") == 2
    assert shown.endswith("\ndicepress transcript in-and-out --seed 1 --stop\n")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["icarus"], "You are Red. The computer plays Blue, as the sensible player"),
        (["icarus", "--humans", 3], "You are Red, Blue and Green.\n"),
        (["djibouti", "--humans", 0], "\nThe computer plays Green and Red, with best play"),
        ([*PIG, "--players", 3], "plays Blue and Green, as the sensible player"),
        ([*PIG, "--set", "pig.goal=9", "--humans", 0], "now solved, so the computer uses best"),
        (["numero"], "You had no choice to make"),
        (["branch-of-fate"], "randomiser, so nobody wins"),
    ],
)
def test_it_says_who_plays(arguments, words):
    assert words in screen(*arguments, "--seed", 2)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tween --humans 3", "--humans: Tween takes at most 2"),
        ("icarus --players 2 --humans 3", "--humans: 3 is more than --players"),
        ("tween --players 3", "--players: Tween is for 2 players"),
        ("tween --humans -1", "--humans"),
        ("twen", 'Did you mean "tween"'),
    ],
)
def test_bad_options_get_one_message(line, words):
    result = play(*line.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr


def test_nothing_is_solved_until_it_is_needed(monkeypatch):
    solved, solve = [], adviser.best_play_of
    monkeypatch.setattr(adviser, "best_play_of", lambda game: solved.append(game.id) or solve(game))
    screen("towerdice", typed="help\n")
    screen("towerdice", "--humans", 2, typed="1\nundo\n")
    screen("numero")
    screen("djibouti", "--seed", 1, typed="hint\n2\nhint\n")
    assert solved == ["djibouti"]


def test_a_game_that_proves_unsolvable_and_has_no_sensible_gets_the_search_player(tmp_path):
    methods = """
    moves = lambda self, state: ("end", "stick") if state != "stuck" else ("stick",)
    step = lambda self, state, move: Step("won" if move == "end" else "stuck", (), True)
"""
    shown = screen(*toy(tmp_path, methods), "--humans", 0)
    assert "cannot be solved, so the computer is the search player" in shown


def test_a_fault_in_the_engine_is_one_message_and_the_game_is_kept(tmp_path):
    methods = """
    moves = lambda self, state: ("a", "b")
    def step(self, state, action):
        return Step("rolling") if state == "start" else 1 / 0
"""
    result = play(*toy(tmp_path, methods), typed="2\n")
    assert result.exit_code == 2 and "toy.py:13" in result.stderr
    assert "--moves b" in result.stdout.splitlines()[-1]


def test_the_manual_shows_the_real_screen():
    (shown,) = re.findall(r"(?s)```text\n(.*?)\n```", (ROOT / "docs/playing.md").read_text("utf-8"))
    assert shown in screen("tween", "--seed", 5)


def test_a_closed_input_leaves_cleanly():
    done = subprocess.run(["sh", "-c", '"$@" <&-', "sh", *PLAY], capture_output=True, check=True)
    assert done.stdout.endswith(b"--stop\n") and not done.stderr


def test_ctrl_c_at_the_prompt_still_gives_the_command():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(PLAY, **pipes) as process:
        process.stdin.write(b"2\n")
        process.stdin.flush()
        seen = b""
        while seen.count(b"quit): ") < 2:
            seen += (more := process.stdout.read1())
            assert more
        process.send_signal(signal.SIGINT)
        shown, errors = process.stdout.read().decode(), process.stderr.read()
    assert (process.returncode, errors) == (130, b"Stopped. Nothing was lost.\n")
    assert "picks up a Splat" in replayed(shown)
