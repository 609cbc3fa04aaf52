from itertools import product

import pytest

from dicepress import Result
from dicepress.games.tween import State, Tween
from dicepress.play.solver import solve
from support.games import run, story

GAME = Tween()
PINNED = (2, 4, 5, 3)


@pytest.mark.parametrize("rolls", [(2, 4, 6), (2, 4, 5), (5, 4, 2)])
def test_hold_in_the_classic_examples(rolls):
    step = run(GAME, *rolls)
    assert (story(step)[-1], GAME.seat(step.state)) == ("hold", 1)


@pytest.mark.parametrize("rolls", [(2, 2, 5), (2, 5, 5), (3, 3, 3), (2, 6, 5), (4, 1, 5)])
def test_no_hold_unless_strictly_between(rolls):
    assert story(run(GAME, *rolls))[-1] == "no-hold"


def test_running_holds_use_any_three_rolls_in_a_row():
    hold = run(GAME, 6, 2, 4, 5).events[-1]
    assert (hold.rule, hold.seat) == ("tween.hold", 1)


def test_bouts_come_in_separate_threes_and_the_lead_alternates():
    step = run(Tween({"holds": "bouts"}), 6, 2, 4, 5, 6, 6, 1, 2, 3)
    assert story(step) == ["roll", "roll", "no-hold"] * 2 + ["roll", "roll", "hold"]
    assert [event.seat for event in step.events[::3]] == [0, 1, 0]


def test_escape_scores_nothing():
    step = run(GAME, 2, 4, 5, 6)
    assert (story(step)[-1], step.state.scores) == ("escape", (0, 0))


def test_one_is_seven_only_against_a_six():
    assert story(run(GAME, 2, 4, 6, 1))[-1] == "escape"  # the classic example
    assert story(run(GAME, 2, 4, 5, 1))[-1] == "pinned"
    assert story(run(GAME, 2, 4, 6, 6, "blow", 1))[-1] == "blow"
    assert story(run(GAME, 2, 4, 6, 5, "blow", 1))[-1] == "blow-misses"
    assert story(run(GAME, 2, 6, 1))[-1] == "no-hold"


@pytest.mark.parametrize(("beats", "outcome"), [("higher", "pinned"), ("last", "escape")])
def test_escape_target(beats, outcome):
    assert story(run(Tween({"escape_beats": beats}), 5, 4, 2, 3))[-1] == outcome


def test_pinned_by_a_tie_with_nothing_scored_until_the_holder_chooses():
    after = run(GAME, 2, 4, 5, 5, state=State((29, 0))).state
    assert (GAME.seat(after), after.scores, GAME.result(after)) == (0, (29, 0), None)
    assert GAME.moves(after) == ("score", "blow")


def test_score_the_three_rolls_of_the_hold():
    assert run(GAME, *PINNED, "score").state.scores == (11, 0)


def test_blow_scores_double():
    assert run(GAME, *PINNED, "blow", 4).state.scores == (22, 0)


def test_blow_misses_on_a_tie_and_the_other_player_scores_double():
    assert run(GAME, *PINNED, "blow", 3).state.scores == (0, 22)


@pytest.mark.parametrize(("beats", "outcome"), [("escape-roll", "blow"), ("hold", "blow-misses")])
def test_blow_target(beats, outcome):
    assert story(run(Tween({"blow_beats": beats}), *PINNED, "blow", 5))[-1] == outcome


@pytest.mark.parametrize("ending", [(6,), (3, "score"), (3, "blow", 6), (3, "blow", 1)])
def test_fresh_start_with_the_player_who_was_held(ending):
    step = run(GAME, 2, 4, 5, *ending, 3, 2)
    assert [(event.rule, event.seat) for event in step.events[-2:]] == [
        ("tween.roll", 1),
        ("tween.roll", 0),
    ]


@pytest.mark.parametrize(("finish", "result"), [(10, Result(0)), (11, Result(0)), (12, None)])
def test_win_by_reaching_or_passing_the_line(finish, result):
    game = Tween({"finish": finish})
    assert game.result(run(game, *PINNED, "score").state) == result


def test_a_missed_blow_can_win_for_the_other_player():
    game = Tween({"finish": 20})
    assert game.result(run(game, *PINNED, "blow", 1).state) == Result(1)


def test_facts_count_the_holds():
    assert GAME.facts()["hold"] == {"ways": 40, "total": 216}  # 5/27


def test_the_view_says_who_threw_what():
    view = GAME.view(run(GAME, 6, *PINNED, "blow", 4).state)
    assert (view["rolls"], view["rollers"], view["holder"]) == ([2, 4, 5], [1, 0, 1], 1)
    assert (view["escape"], view["escaped"], view["blow"]) == (3, False, 4)


def test_the_sensible_player_never_gambles_a_win_away():
    assert GAME.sensible(run(GAME, 2, 4, 5, 1).state) == "blow"
    assert GAME.sensible(run(GAME, 2, 4, 5, 1, state=State((19, 0))).state) == "score"


def test_advice_is_to_gamble_against_low_numbers_and_more_so_when_behind():
    advice = solve(Tween({"finish": 20})).advice
    assert advice["blow_at_start"][0] == 1
    assert set(advice["blow_at_start"]) <= set(advice["blow_when_desperate"])
    assert 5 not in advice["blow_when_desperate"]


@pytest.mark.parametrize(
    "settings",
    [
        {"finish": 24},
        {"finish": 10},
        {"finish": 19, "holds": "bouts", "escape_beats": "last", "blow_beats": "hold"},
    ],
)
def test_the_blow_table_gives_the_better_move_after_every_pin_that_it_covers(settings):
    """The table works from the scores that follow. This plays each real pin, and both moves."""

    class Played(Tween):
        def advice(self, chance):
            table, cases = super().advice(chance)["blow_table"], []
            for row, rolls in product(table["rows"], product(range(1, 7), repeat=4)):
                for theirs, highest in zip(table["theirs"], row["highest"], strict=True):
                    step = run(self, *rolls, state=State((row["mine"], theirs)))
                    view = self.view(step.state)
                    if view["phase"] == "choose" and view["stake"] == table["stake"]:
                        take, blow = (self.step(step.state, m).state for m in ("score", "blow"))
                        pays = chance(blow, 0) > chance(take, 0) + 1e-6
                        cases.append((pays, view["blow_target"] <= highest))
            return {"cases": set(cases)}

    assert solve(Played(settings)).advice["cases"] == {(True, True), (False, False)}
