"""Every rule of every game: given rolls and moves, and the position that they must lead to."""

from functools import cache
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.examples.script import read_script
from dicepress.games import icarus, in_and_out, numero, six_out_of_six, towerdice, tween
from support.games import ENGINES, any_game, run, single_changes, story
from support.projects import default_project


class Case(NamedTuple):
    rule: str
    actions: list
    events: str  # the last ones, in order
    after: dict  # part of the view, and perhaps `moves` or `ends_turn`
    start: object = None
    changes: dict | None = None
    players: int = 2


def circle(mine, theirs, free):
    spaces = (*[(0, label) for label in mine], *[(1, label) for label in theirs], *[None] * free)
    return in_and_out.State(spaces, (in_and_out.Hand(2, 2),) * 2)


def on_stage(stage):
    return six_out_of_six.State((stage, 2))


def lives(*rows, may_shift=False):
    return icarus.State(rows, may_shift=may_shift)


DJIBOUTI = [
    Case("turn", [2, "theirs2+mine0"], "turn", {"counts": [5, 1], "seat": 1, "ends_turn": True}),
    Case("turn", [2], "roll", {"moves": ["theirs2+mine0", "theirs1+mine1", "theirs0+mine2"]}),
    Case("turn", [6], "roll", {"moves": ["theirs3+mine3"]}),
    Case("turn", [3, "theirs3+mine0"], "turn", {"counts": [7, 1]}, changes={"cards": 8}),
    Case("either-colour", [3, "theirs1+mine2"], "either-colour", {"counts": [2, 4]}),
    Case("judged-last", [4, "theirs3+mine1"], "either-colour", {"counts": [5, 1], "winner": None}),
    Case("win", [3, "theirs3+mine0"], "win", {"counts": [6, 0], "winner": 0}),
    Case("win", [6, "theirs3+mine3", 3, "theirs3+mine0"], "win", {"counts": [0, 6], "winner": 1}),
    Case("wrong-colour", [3, "theirs0+mine3"], "wrong-colour", {"counts": [0, 6], "winner": 1}),
]

LAND, MISS = ["number", 1], ["number", 2]
PLAIN = {"splats": 0, "doubles": 0, "spaces": 7}  # nothing to choose, and four of each number
ONE_DOUBLE = circle([3, 2, "double"], [2], 5)
IN_AND_OUT = [
    Case("lands", ["number", 3], "lands", {"totals": [3, 0], "free": 18, "seat": 1}),
    Case("misses", ["number", 4], "misses", {"totals": [0, 0], "free": 19, "seat": 1}),
    Case("alternate", LAND + MISS + LAND, "lands", {"totals": [5, 0], "due": [3, 2]}),
    Case("alternate", MISS + MISS + LAND, "lands", {"totals": [2, 0]}),
    Case("alternate", LAND, "lands", {"totals": [1, 0], "due": [9, 1]}, changes={"values": (1, 9)}),
    Case(
        "supply",
        [1, 2, 2, 2] * 4 + [1],
        "supply lands",
        {"totals": [3 + 3 + 3 + 3 + 2, 0], "due": [2, 3]},
        changes=PLAIN,
    ),
    Case("special", ["double", 1], "special double", {"due": [3, 3], "totals": [0, 0], "free": 18}),
    Case("one-try", ["splat", 2], "one-try", {"splats": [1, 2], "free": 19, "seat": 1}),
    Case(
        "one-try",
        ["double", 2, *MISS],
        "one-try number misses",
        {"doubles": [0, 1], "moves": ["number", "splat"]},
        changes={"doubles": 1},
    ),
    Case(
        "splat",
        ["splat", 1, "remove-0+4"],
        "splat remove",
        {"numbered": [1, 3], "totals": [3, 12], "free": 8},
        circle([3], [2] * 7 + ["double"], 5),
    ),
    Case(
        "remove",
        ["splat", 1, "remove-2+0"],
        "remove",
        {"totals": [0, 2], "seat": 1},
        circle([], [3, 3, 2], 5),
    ),
    Case("empty-splat", ["splat", 1], "empty-splat", {"free": 18, "seat": 1, "ends_turn": True}),
    Case("splat-first", ["splat", 1], "splat", {"free": 0, "finished": False}, circle([3], [2], 1)),
    Case("double", [*LAND, *LAND, "double", 1], "double", {"totals": [6, 3]}),
    Case("doubles-stack", ["double", 1], "double", {"totals": [20, 2]}, ONE_DOUBLE),
    Case(
        "first-double-only",
        ["double", 1],
        "double",
        {"totals": [10, 2]},
        ONE_DOUBLE,
        {"doubles_stack": False},
    ),
    Case("win", LAND, "win", {"totals": [6, 8], "winner": 1}, circle([3], [2, 2, "double"], 1)),
    Case("win", LAND, "win", {"totals": [6, 4], "winner": 0}, circle([3], [2, 2], 1)),
    Case("draw", LAND, "draw", {"finished": True, "winner": None}, circle([3], [2, 2, 2], 1)),
]

RESTART = {"other_failures": "restart"}
SIX_OUT_OF_SIX = [
    Case("climb", [5, (1, 5)], "climb climb", {"stages": [3, 1]}),
    Case("keep-rolling", [5], "climb", {"seat": 0, "ends_turn": False}),
    Case("keep-rolling", [6, 5, (1, 6)], "retry", {"seat": 2, "ends_turn": True}, players=3),
    Case("retry", [5, (1, 6)], "retry", {"stages": [2, 1], "seat": 1}),
    Case("retry-higher", [(1, 2, 6, 3)], "retry", {"stages": [4, 2]}, on_stage(4)),
    Case("retry-higher", [(1, 2, 6, 3, 4)], "retry", {"stages": [5, 2]}, on_stage(5)),
    Case("restart", [(1, 2, 6, 3, 4)], "restart", {"stages": [1, 2]}, on_stage(5), RESTART),
    Case("third-dice", [(1, 6, 2)], "third-dice", {"stages": [1, 2]}, on_stage(3)),
    Case(
        "third-dice",
        [(1, 6, 2)],
        "third-dice",
        {"stages": [2, 2]},
        on_stage(3),
        {"third_stage_fallback": 2},
    ),
    Case("several-sixes", [(6, 6, 6)], "third-dice", {"stages": [1, 2]}, on_stage(3)),
    Case("several-sixes", [(6, 1, 6, 2)], "retry", {"stages": [4, 2]}, on_stage(4)),
    Case("sixth-dice", [(1, 2, 3, 4, 5, 6)], "sixth-dice", {"stages": [4, 2]}, on_stage(6)),
    Case(
        "sixth-dice",
        [(1, 2, 3, 4, 5, 6)],
        "sixth-dice",
        {"stages": [5, 2]},
        on_stage(6),
        {"last_stage_fallback": 5},
    ),
    Case("win", [(5,) * 5], "climb", {"winner": None}, on_stage(5)),
    Case("win", [(5,) * 6], "win", {"winner": 0, "ends_turn": True}, on_stage(6)),
    Case("alone", [5, (6, 1)], "retry", {"stages": [2], "seat": 0, "ends_turn": True}, players=1),
]

PIN = [2, 4, 5, 3]  # a stake of 11, and a failed escape of 3
BOUTS = {"holds": "bouts"}
TWEEN = [
    Case("hold", [2, 4, 6], "hold", {"holder": 0, "phase": "escape", "seat": 1}),
    Case("hold", [5, 4, 2], "hold", {"holder": 0, "phase": "escape", "seat": 1}),
    Case("no-hold", [2, 5, 5], "no-hold", {"holder": None, "phase": "rolling", "seat": 1}),
    Case("no-hold", [2, 6, 1], "no-hold", {"holder": None, "phase": "rolling", "seat": 1}),
    Case("running", [6, 2, 4, 5], "no-hold hold", {"rolls": [2, 4, 5], "holder": 1}),
    Case("bouts", [6, 2, 4, 5], "no-hold roll", {"rolls": [5], "rollers": [1]}, changes=BOUTS),
    Case("escape", [2, 4, 5, 6], "escape", {"scores": [0, 0], "phase": "fresh"}),
    Case("one-is-seven", [2, 4, 6, 1], "escape", {"phase": "fresh"}),
    Case("one-is-seven", [2, 4, 5, 1], "pinned", {"phase": "choose"}),
    Case("one-is-seven", [2, 4, 6, 6, "blow", 1], "blow", {"scores": [24, 0]}),
    Case("escape-target", [5, 4, 2, 3], "pinned", {"phase": "choose"}),
    Case(
        "escape-target",
        [5, 4, 2, 3],
        "escape",
        {"phase": "fresh"},
        changes={"escape_beats": "last"},
    ),
    Case("pinned", [2, 4, 5, 5], "pinned", {"scores": [0, 0], "moves": ["score", "blow"]}),
    Case("score", [*PIN, "score"], "score", {"scores": [11, 0]}),
    Case("blow", [*PIN, "blow", 6], "blow", {"scores": [22, 0]}),
    Case("blow-misses", [*PIN, "blow", 3], "blow-misses", {"scores": [0, 22]}),
    Case("blow-target", [*PIN, "blow", 4], "blow", {"scores": [22, 0]}),
    Case(
        "blow-target",
        [*PIN, "blow", 5],
        "blow-misses",
        {"scores": [0, 22]},
        changes={"blow_beats": "hold"},
    ),
    Case("fresh-start", [*PIN, "score", 6], "score roll", {"rolls": [6], "rollers": [1]}),
    Case("fresh-start", [2, 4, 5, 6, 3], "escape roll", {"rolls": [3], "rollers": [1]}),
    Case(
        "win", [*PIN, "score"], "score", {"scores": [29, 0], "winner": None}, tween.State((18, 0))
    ),
    Case("win", [*PIN, "score"], "win", {"scores": [30, 0], "winner": 0}, tween.State((19, 0))),
    Case("win", [*PIN, "blow", 2], "win", {"scores": [0, 22], "winner": 1}, changes={"finish": 20}),
]

MINE, THEIRS = [0, 0, 3, 3], [1, 4, 6, 0]
SIEGE = towerdice.State((tuple(MINE), tuple(THEIRS)), 0, "choose")
UNCHANGED = {"towers": [MINE, THEIRS], "seat": 1}
TOWERDICE = [
    Case(
        "build",
        [(1, 2, 3, 4), (6, 5, 4, 3)],
        "build build",
        {"towers": [[1, 2, 3, 4], [6, 5, 4, 3]], "seat": 0},
    ),
    Case("hit", ["attack-2", 5], "hit", {"towers": [MINE, [1, 0, 6, 0]]}, SIEGE),
    Case("miss", ["attack-2", 4], "miss", UNCHANGED, SIEGE),
    Case("one-is-seven", ["attack-3", 1], "hit", {"towers": [MINE, [1, 4, 0, 0]]}, SIEGE),
    Case("one-is-seven", ["attack-3", 6], "miss", UNCHANGED, SIEGE),
    Case("one-is-seven", ["attack-2", 1], "miss", UNCHANGED, SIEGE),
    Case("one-try", ["attack-1", 2], "hit", {"seat": 1, "ends_turn": True}, SIEGE),
    Case("one-try", ["rebuild-1", (2, 1)], "rebuild", {"seat": 1, "ends_turn": True}, SIEGE),
    Case(
        "attack-again",
        ["attack-1", 2],
        "hit attack-again",
        {"seat": 0, "ends_turn": False, "moves": ["attack-2", "attack-3"]},
        SIEGE,
        {"after_hit": "attack-again"},
    ),
    Case("rebuild", ["rebuild-2", (5, 2)], "rebuild", {"towers": [[0, 5, 3, 3], THEIRS]}, SIEGE),
    Case("rebuild-fails", ["rebuild-2", (4, 4)], "rebuild-fails", UNCHANGED, SIEGE),
    Case("one-is-one", ["rebuild-2", (1, 6)], "rebuild-fails", UNCHANGED, SIEGE),
    Case("one-is-one", ["rebuild-2", (6, 1)], "rebuild", {"towers": [[0, 6, 3, 3], THEIRS]}, SIEGE),
    Case(
        "rebuild-limit",
        ["rebuild-1", (2, 1), "rebuild-4", (1, 2)],
        "rebuild-limit call-rebuild rebuild-fails",
        {"rebuilds_left": [0, 1], "moves": ["attack-1", "attack-2", "attack-3"]},
        SIEGE,
        {"rebuilds": 1},
    ),
    Case("win", ["attack-1", 1, "attack-3", 4], "hit", {"winner": None}, SIEGE),
    Case(
        "win",
        ["attack-1", 1, "attack-3", 4, "attack-1", 1, "attack-4", 4],
        "win",
        {"winner": 1},
        SIEGE,
    ),
]

REPEAT = [2, 5, 3, 5]
SIX_NEW = [1, 2, 3, 4, 5, 6]
NUMERO = [
    Case("point", [2, 5, 3], "point point point", {"points": [3, 0], "seat": 0}),
    Case("repeat", REPEAT, "repeat", {"points": [3, 0], "owner": 0, "seat": 1}),
    Case("steal", [*REPEAT, 1], "steal", {"points": [0, 4], "owner": 1, "ends_turn": True}),
    Case("steal-scores", [*REPEAT, 4], "steal", {"points": [0, 4], "run": [4]}),
    Case("steal-scores", [1, 2, 3, 4, 5, 5, 6], "steal next-die", {"dice": [0, 1]}),
    Case("steal-fails", [*REPEAT, 2], "steal-fails", {"points": [3, 0], "run": [], "seat": 0}),
    Case(
        "steal-fails",
        [*REPEAT, 2],
        "steal-fails",
        {"points": [3, 0], "run": [2, 5, 3], "seat": 0},
        changes={"after_failed_steal": "same-run"},
    ),
    Case("next-die", SIX_NEW, "next-die", {"dice": [1, 0]}),
    Case("next-die", [4, 1], "next-die", {"dice": [1, 0]}, changes={"points_per_die": 2}),
    Case("keep-turn", [*SIX_NEW, 6], "next-die point", {"points": [1, 0], "run": [6], "seat": 0}),
    Case("die-kept", [*REPEAT, 1], "steal", {"dice": [3, 1]}, numero.State((3, 1))),
    Case(
        "full-run",
        SIX_NEW,
        "full-run",
        {"points": [6, 0], "run": [], "dice": [0, 0]},
        changes={"points_per_die": 9},
    ),
    Case("win", SIX_NEW, "next-die", {"winner": None}, numero.State((4, 0))),
    Case("win", SIX_NEW, "win", {"winner": 0, "ends_turn": True}, numero.State((5, 0))),
]

TENS = (10, 10, 10)
UNEVEN = lives((17, 10, None), TENS, may_shift=True)
NO_MERCY = {"may_decline": False}
ICARUS = [
    Case("win", [(4, "win"), "win-2"], "win", {"lives": [[10, 14, 10], [10, 10, 10]], "seat": 1}),
    Case("lose", [(4, "lose"), "lose-3"], "lose", {"lives": [[10, 10, 6], [10, 10, 10]]}),
    Case("dump", [(4, "dump"), "dump-2-on-2.1"], "dump", {"lives": [[10, 6, 10], [14, 10, 10]]}),
    Case(
        "steal", [(2, "steal"), "steal-2.3-to-1"], "steal", {"lives": [[12, 10, 10], [10, 10, 8]]}
    ),
    Case("compulsory", [(6, "win")], "roll", {"moves": ["win-1", "win-2", "win-3"]}),
    Case("compulsory", [(6, "lose")], "roll", {"moves": ["lose-2"]}, lives((None, 7, None), TENS)),
    Case("decline", [(3, "dump"), "decline"], "decline", {"lives": [[10] * 3] * 2, "seat": 1}),
    Case(
        "no-declining",
        [(3, "dump")],
        "roll",
        {"moves": ["dump-1-on-2.3"]},
        lives((10, None, None), (None, None, 10)),
        NO_MERCY,
    ),
    Case(
        "whole-number",
        [(6, "steal"), "steal-2.1-to-1"],
        "steal sea",
        {"lives": [[16, 10, 10], [None, 10, 10]]},
        lives(TENS, (5, 10, 10)),
    ),
    Case(
        "sacrifice",
        [(4, "dump"), "dump-1-on-2.1"],
        "dump sea",
        {"lives": [[None, 6, None], [14, 10, 10]]},
        lives((6, 6, None), TENS),
    ),
    Case(
        "last-life",
        [(3, "dump"), "decline"],
        "last-life",
        {"lives": [[6, None, None], [10, 10, 10]], "seat": 1},
        lives((6, None, None), TENS),
        NO_MERCY,
    ),
    Case(
        "shift",
        ["shift-2-from-1-to-2", (1, "win")],
        "shift roll",
        {"lives": [[15, 12, None], [10, 10, 10]], "seat": 0},
        UNEVEN,
    ),
    Case(
        "shift",
        ["shift-2-from-1-to-2"],
        "shift",
        {"seat": 1, "ends_turn": True},
        UNEVEN,
        {"shift": "instead-of-rolling"},
    ),
    Case(
        "shift-limit",
        [(5, "win"), "win-1", (1, "win"), "win-1"],
        "win",
        {"moves": ["roll", "shift-1-from-1-to-2", "shift-2-from-1-to-2"]},
        lives((10, 10, None), TENS),
    ),
    Case(
        "sun",
        [(3, "win"), "win-1"],
        "win",
        {"lives": [[20, 10, 10], [10, 10, 10]]},
        lives((17, 10, 10), TENS),
    ),
    Case(
        "sun",
        [(4, "win"), "win-1"],
        "sun",
        {"lives": [[None, 10, 10], [10, 10, 10]]},
        lives((17, 10, 10), TENS),
    ),
    Case("sea", [(5, "lose"), "lose-1"], "lose", {"lives": [[5, 10, 10], [10, 10, 10]]}),
    Case("sea", [(6, "lose"), "lose-1"], "sea", {"lives": [[None, 10, 10], [10, 10, 10]]}),
    Case(
        "out",
        [(2, "steal"), "steal-2.2-to-1"],
        "sea out",
        {"out": [False, True, False], "seat": 2, "winner": None},
        lives(TENS, (None, 6, None), TENS),
        players=3,
    ),
    Case(
        "survivor", [(6, "lose"), "lose-2"], "survivor", {"winner": 1}, lives((None, 7, None), TENS)
    ),
]

THREE = {"exits": 3, "counters": 3}
BRANCH_OF_FATE = [
    Case("fall", [3, 1], "fall fall", {"spheres": [[2], [], [1]], "waiting": [3]}, None, THREE, 1),
    Case(
        "look", [3, 1, 3], "look", {"spheres": [[2], [], [1, 3]], "ends_turn": True}, None, THREE, 1
    ),
]

CASES = {
    "djibouti": DJIBOUTI,
    "in-and-out": IN_AND_OUT,
    "six-out-of-six": SIX_OUT_OF_SIX,
    "tween": TWEEN,
    "towerdice": TOWERDICE,
    "numero": NUMERO,
    "icarus": ICARUS,
    "branch-of-fate": BRANCH_OF_FATE,
}


def rules_of(game):
    return {rule.id.partition(".")[2] for rule in game.rules()}


@cache
def events_of(name):
    project = default_project()
    return {
        event.partition(".")[2] for event in read_script(project, project.entry(name)).sentences
    }


@pytest.mark.parametrize(
    ("name", "case"),
    [pytest.param(name, case, id=f"{name}.{case.rule}") for name in CASES for case in CASES[name]],
)
def test_rule(name, case):
    game = ENGINES[name](case.changes, case.players)
    assert case.rule in rules_of(game)
    step, events = run(game, *case.actions, state=case.start), case.events.split()
    assert story(step)[-len(events) :] == events
    after = {**game.view(step.state), "ends_turn": step.ends_turn}
    if not game.dice(step.state):
        after["moves"] = list(game.moves(step.state))
    assert case.after
    assert {key: after[key] for key in case.after} == case.after


@pytest.mark.parametrize("name", ENGINES)
def test_each_rule_has_a_case_and_one_that_is_an_event_fires_in_it(name):
    engine, cases = ENGINES[name], CASES[name]
    rules = {rule for changes in single_changes(engine) for rule in rules_of(engine(changes))}
    assert {case.rule for case in cases} == rules
    fired = {case.rule for case in cases if case.rule in case.events.split()}
    assert fired == rules & events_of(name)


@pytest.mark.parametrize("name", ENGINES)
@settings(max_examples=20)
@given(data=st.data())
def test_no_mix_of_settings_brings_a_rule_without_a_case(name, data):
    assert rules_of(data.draw(any_game(ENGINES[name]))) <= {case.rule for case in CASES[name]}
