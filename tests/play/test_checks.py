"""A broken plugin gets one message, with its file and line."""

import pytest

from dicepress import InputError
from dicepress.examples.transcript import transcript
from dicepress.examples.worked import worked_examples
from dicepress.odds.figures import odds_of
from support.race import ENGINE, race_project

HALF = "\n    def chances(self, state):\n        return [((1,), Fraction(1, 2))]\n"
NO_DICE = ENGINE.replace("return (D6,)", "return ()")
MOVES = "\n    def moves(self, state):\n        return [{}]\n"
FAULTS = {
    "chances": (ENGINE + HALF, "sum to 1/2, not to 1", "race.py:23"),
    "bare roll": (ENGINE + HALF.replace("(1,)", "1"), "a tuple of faces", "race.py:23"),
    "no move": (NO_DICE, "no legal move", "race.py"),
    "move with a space": (NO_DICE + MOVES.format('"go on"'), "without commas or spaces", ":23"),
    "illegal sensible move": (
        NO_DICE
        + MOVES.format('"go"')
        + "\n    def sensible(self, state):\n        return 'stop'\n",
        r"sensible\(\) must return a legal move \(go\)",
        "race.py:26",
    ),
    "exception": (ENGINE.replace("+ action[0]", "/ 0"), "ZeroDivisionError", "race.py:17"),
    "exception in a view": (
        ENGINE + "\n    def view(self, state):\n        return state.missing\n",
        r"view\(\) with AttributeError",
        "race.py:24",
    ),
    "unhashable": (ENGINE.replace("(0, 0)", "[0, 0]"), "not hashable", "race.py:16"),
    "no step": (ENGINE.replace("return Step", "Step"), "must return a Step", "race.py:16"),
    "bare die": (ENGINE.replace("(D6,)", "D6"), "a tuple of dice", "race.py:13"),
    "seat from one": (ENGINE.replace("return state[1]", "return 2"), "from 0 to 1", "race.py:10"),
    "bare winner": (ENGINE.replace("Result(1 - state[1])", "1"), "or a Result", "race.py:20"),
    "event of no game": (ENGINE.replace('"race.move"', '"move"'), "race.some-rule", "race.py:16"),
    "moves in no order": (NO_DICE + MOVES.replace("[{}]", "{'go'}"), "a list of names", ":23"),
    "facts that are no dict": (ENGINE.replace('{"total": total}', "total"), "as a dict", ":16"),
    "no view": (ENGINE + "\n    def view(self, state): pass\n", "must return a dict", ":23"),
    "dice of its own": (
        ENGINE.replace("+ action[0]", "+ __import__('random').random()"),
        "must draw no random number",
        "race.py:16",
    ),
    "exit": (ENGINE.replace("+ action[0]", "+ __import__('sys').exit()"), "SystemExit", ":17"),
    "no sentence": (ENGINE.replace("race.move", "race.hop"), "no sentence", "examples.toml:1"),
}


@pytest.mark.parametrize(("engine", "problem", "place"), FAULTS.values(), ids=FAULTS)
@pytest.mark.parametrize("use", [transcript, worked_examples])
def test_a_fault_is_named_and_placed(tmp_path, use, engine, problem, place):
    project = race_project(tmp_path, engine)
    with pytest.raises(InputError, match=problem) as caught:
        use(project, project.entry("race"), seed=1)
    assert caught.value.place.endswith(place)


@pytest.mark.parametrize("key", ["", "\n    def key(self, state):\n        return state[0]\n"])
def test_a_large_handful_is_played_and_simulated_without_listing_its_rolls(tmp_path, key):
    engine = ENGINE.replace("(D6,)", "(D6,) * 12").replace("action[0]", "sum(action)")
    project = race_project(tmp_path, engine + key)
    assert len(transcript(project, project.entry("race")).events[0].rolls) == 12
    odds = odds_of(project.entry("race").game(), games=100)
    assert (odds.method, odds.win, odds.turns) == ("simulated", (1, 0), 1)
    assert "more than 300,000 ways" in odds.reason
