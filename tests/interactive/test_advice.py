"""The computer's moves, the hints, and the choice that cost most."""

import re

import pytest

from dicepress.interactive import estimate
from dicepress.interactive.adviser import Prospects, in_words
from support.playing import PIG, screen, toy

# Three choices. Each move adds to how many faces of the last roll win.
BETS = """
    start = lambda self: (0, 0)
    seat = lambda self, state: 0
    dice = lambda self, state: (D6,) if state[0] == 3 else ()
    moves = lambda self, state: ("good", "bad")
    result = lambda self, state: Result(0 if state[1] else {loser}) if state[0] == 4 else None
    def step(self, state, action):
        if state[0] == 3:
            return Step((4, action[0] <= state[1]), (), True)
        return Step((state[0] + 1, state[1] + (1, 3, 1)[state[0]] * (action == "good")), (), True)
"""


def bets(folder, typed, loser=1, solvable=True):
    methods = BETS.format(loser=loser) + f"    solvable = {solvable}\n"
    return screen(*toy(folder, methods), "--seed", 1, typed=typed)


def test_a_hint_gives_each_moves_chance():
    shown = screen("djibouti", "--seed", 5, typed="hint\n")
    assert re.findall(r"([\d.]+)% to win", shown) == ["100.0", "45.5", "45.5", "0.0"]  # 5 in 11
    assert re.findall(r"(\d)\. .*\(best\)", shown) == ["1"]


def test_a_hint_in_an_unsolved_game_gives_the_sensible_move():
    hint = screen("in-and-out", typed="hint\n").split("The sensible player picks:\n")[1]
    assert hint.startswith("  1. Play your next numbered counter") and "%" not in hint


def test_the_computer_plays_best_and_not_merely_sensibly(tmp_path):
    methods = BETS.format(loser=1) + '    sensible = lambda self, state: "bad"\n'
    assert "--moves good,good,good " in screen(*toy(tmp_path, methods), "--humans", 0)


def test_the_costliest_choice_has_its_turn_and_both_chances(tmp_path):
    assert (
        "The choice that cost most was Red’s, in turn 2.\n"
        "  Chosen (16.7% to win): Red chooses bad.  [bad]\n"
        "  Best (66.7% to win): Red chooses good.  [good]\n"
    ) in bets(tmp_path, "bad\nbad\nbad\n")


def test_the_chance_of_a_draw_is_shown_where_there_is_one(tmp_path):
    assert "Best (83.3% to win, 16.7% to draw)" in bets(tmp_path, "1\n2\n1\n", loser=None)


def test_a_mistake_that_was_undone_costs_nothing(tmp_path):
    assert "No choice cost anything" in bets(tmp_path, "1\n2\nundo\n1\n1\n")


def test_alone_a_slow_choice_costs_no_chance():
    shown = screen(*PIG, "--players", 1, "--set", "pig.goal=8", "--seed", 2, typed="hint\nhold\n")
    assert shown.count("100.0% to win") == 2 and "ends the game soonest" in shown
    assert "No choice cost anything, though" in shown


def test_an_estimate_is_labelled_and_agrees_with_the_exact_answer(tmp_path, monkeypatch):
    monkeypatch.setattr(estimate, "STEPS", 10_000)
    shown = bets(tmp_path, "bad\nbad\nbad\n", solvable=False)
    assert "By a quick estimate, the choice that cost most was Red’s, in turn 2." in shown
    figures = [int(each) for each in re.findall(r"about (\d+)%", shown)]
    assert figures == pytest.approx([100 / 6, 400 / 6], abs=4)


def test_an_estimate_blames_no_choice_that_was_better_than_the_sensible_one(tmp_path):
    methods = BETS.format(loser=1) + '    solvable, sensible = False, lambda self, state: "bad"\n'
    assert "no choice clearly worse" in screen(*toy(tmp_path, methods), typed="1\n1\n1\n")


def test_too_few_games_give_no_estimate():
    assert "too long for a quick estimate" in screen("in-and-out", typed="2\n")


def test_close_chances_and_near_certainties_get_more_places():
    def shown(*chances):
        return [text.split()[0] for text in in_words([Prospects(c, 0, 0) for c in chances])]

    assert shown(0.5, 0.5 + 1e-13) == ["50.0%", "50.0%"]
    assert shown(0.5, 0.5001) == ["50.00%", "50.01%"]
    assert shown(0.99996, 0.2) == ["99.996%", "20.000%"]
