import json

import pytest

from support.builds import pinned, run
from support.games import ENGINES


def transcript(line):
    return run("transcript", *pinned(), *line.split())


def told(line):
    return json.loads(transcript(f"{line} --json").stdout)


def test_fed_rolls_stop_unfinished():
    game = told("tween --rolls 2,4,6,1")
    assert (game["winner"], game["finished"], game["seed"]) == (None, False, None)
    assert [(e["seat"], e["rule"], e["rolls"], e["move"]) for e in game["events"][2:]] == [
        (1, "tween.hold", [6], None),
        (2, "tween.escape", [1], None),
    ]
    assert transcript("tween --rolls 2,4,6,1").stdout.endswith("the rolls ran out.\n")


@pytest.mark.parametrize("game", ENGINES)
def test_the_rolls_and_moves_of_a_seeded_game_play_it_again(game):
    seeded = told(f"{game} --seed 7")
    rolls = ",".join(str(face) for event in seeded["events"] for face in event["rolls"])
    moves = ",".join(event["move"] for event in seeded["events"] if event["move"])
    assert (seeded["finished"], seeded["seed"]) == (True, 7)
    assert all(event["text"] for event in seeded["events"])
    assert told(f"{game} --rolls {rolls} --moves={moves}") == seeded | {"seed": None}


def test_winners_count_from_one_and_a_drop_has_none():
    assert told("djibouti --rolls 3")["winner"] == 1
    assert told("djibouti --rolls 3 --moves theirs0+mine3")["winner"] == 2
    assert told("branch-of-fate")["winner"] is None


def test_the_icarus_die_is_given_by_its_word_in_any_case():
    events = told("icarus --players 3 --rolls 4,Dump --moves dump-1-on-3.2")["events"]
    assert events[0]["rolls"] == [4, "dump"]
    assert events[1]["text"].startswith("“Dump 4 on Green’s Beta!”")


def test_spare_rolls_get_a_warning():
    result = transcript("djibouti --rolls 3,5")
    assert result.exit_code == 0
    assert "before using 5" in result.stderr


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("twen", 'Did you mean "tween"'),
        ("tween --rolls 2,x", '--rolls: roll 2 is "x"'),
        ("tween --rolls 0", '--rolls: roll 1 is "0"'),
        ("icarus --rolls 4,4", "win, lose, dump, steal"),
        ("tween --rolls 2,4,5,1 --moves punch", "Choose from: score, blow"),
        ("tween --seed 2 --rolls 1", "either --seed or --rolls"),
        ("tween --players 3", "--players"),
    ],
)
def test_bad_input_gets_one_message(line, words):
    result = transcript(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
