"""Wrong scores, aims and keys are caught, and an engine's own uses of the names are left alone."""

import pytest

from dicepress import InputError, Result
from dicepress.odds.figures import odds_of
from dicepress.project.plugins import load_plugins
from support.folk_games import Race

SOURCE = """\
from dicepress import D6, Game, Result, Step

class Mixin:
    {mixin}

class Toss(Game, Mixin):
    id = "toss"
    {members}

    def start(self): return 0
    def seat(self, state): return 0
    def dice(self, state): return (D6,)
    def step(self, state, action): return Step(action[0], (), True)
    def result(self, state): return {result} if state else None
"""
AT_MEMBERS, AT_RESULT = r"toss\.py:8: ", r"toss\.py:14: "


def toss(folder, members, result, mixin="pass"):
    path = folder / "toss.py"
    path.write_text(SOURCE.format(members=members, result=result, mixin=mixin), encoding="utf-8")
    (engine,) = load_plugins([path])
    return engine()


@pytest.mark.parametrize("solvable", [True, False])
@pytest.mark.parametrize(
    ("members", "result", "message"),
    [
        ('aim = "high"', "Result(0)", AT_RESULT + 'result.. must return scores.*aim is "high"'),
        ('aim = "most"', "Result(0, (1, 2))", AT_MEMBERS + 'aim must be "win", "high" or "low"'),
        ("", "Result(0, (1,))", AT_RESULT + ".*one score for each seat"),
        ("", "Result(0, 0)", "one score for each seat"),
        ("", "Result(0, (1, float('nan')))", AT_RESULT + ".*finite numbers"),
        ("", "Result(0, (1, 10**400))", "finite numbers"),
        ("", "Result(0, (1, '2'))", "finite numbers"),
        ("", "Result(0, (1, 2) if state > 1 else ())", AT_RESULT + ".*some endings and not"),
        ("cooperative = True", "Result(state % 2)", AT_RESULT + r".*Result\(0\) when a coop"),
        ('cooperative = "yes"', "Result(0)", AT_MEMBERS + "cooperative must be True or False"),
    ],
)
def test_a_wrong_declaration_or_result_is_refused(tmp_path, members, result, message, solvable):
    with pytest.raises(InputError, match=message):
        odds_of(toss(tmp_path, f"{members or 'pass'}; solvable = {solvable}", result))


@pytest.mark.parametrize(
    ("members", "winner", "mixin"),
    [
        ("aim = 4", "state > self.aim", "pass"),
        ('aim = "Roll low"', "state > 4", "pass"),
        ('aim = "high"', "state > 4 and self.aim == 'high'", "pass"),
        ("def aim(self, state): return state > 4", "self.aim(state)", "pass"),
        ("pass", "self.aim(state)", "def aim(self, state): return state > 4"),
        ("def cooperative(self): return 4", "state > self.cooperative()", "pass"),
        ("cooperative = True", "state > 4 and self.cooperative", "pass"),
    ],
)
def test_an_engine_may_use_the_names_for_itself(tmp_path, members, winner, mixin):
    odds = odds_of(toss(tmp_path, members, f"Result(int({winner}))", mixin))
    assert odds.win == pytest.approx((2 / 3, 1 / 3))
    assert not {"aim", "score", "cooperative"} & set(odds.as_json())


def test_a_result_is_still_made_and_compared_by_its_winner():
    assert Result(0) == Result(winner=0) != Result(1)
    assert Result(1)[0] == 1


class Totals(Race):
    """Three rolls each. States are (the rolls so far, the seat)."""

    aim = "high"

    def start(self):
        return (), 0

    def step(self, state, action):
        step = super().step(((0,) * self.players, state[1]), action)
        return step._replace(state=(state[0] + action, step.state[1]))

    def result(self, state):
        return Result(None, (sum(state[0]),)) if len(state[0]) == 3 else None


def test_a_key_that_drops_the_score_is_refused():
    class Kept(Totals):
        def key(self, state):
            return len(state[0]), sum(state[0])

    class Dropped(Totals):
        def key(self, state):
            return len(state[0])

    assert odds_of(Kept(players=1)).score.mean == 10.5
    with pytest.raises(InputError, match=r"key\(\) merges things that do not play or score alike"):
        odds_of(Dropped(players=1))


def test_chances_that_drop_the_score_are_refused():
    class Dropped(Totals):
        def chances(self, state):
            return self.merged(self.dice(state), lambda roll: len(state[0]) < 2 and roll)

    with pytest.raises(InputError, match=r"chances\(\) merges things"):
        odds_of(Dropped(players=1))


class KeyForTwo(Race):
    def key(self, state):
        places, seat = state
        return places[seat], places[(seat + 1) % self.players]


class ChancesForTwo(Race):
    def chances(self, state):
        return self.merged(self.dice(state), lambda roll: state[1] < 2 and roll)


class AdviceForTwo(Race):
    def advice(self, chance):
        return {"behind": chance(((0, 3), 0), 0)}


@pytest.mark.parametrize(
    ("engine", "warning"),
    [
        (KeyForTwo, "key() is not right for 3"),
        (ChancesForTwo, "chances() is not"),
        (AdviceForTwo, ""),
    ],
)
def test_what_was_written_for_two_cannot_spoil_the_odds_for_three(engine, warning, caplog):
    odds, plain = odds_of(engine({"goal": 5}, 3)), odds_of(Race({"goal": 5}, 3))
    assert (odds.method, odds.win, odds.turns, odds.advice) == ("exact", plain.win, plain.turns, {})
    assert warning in caplog.text and bool(warning) == bool(caplog.text)


def test_a_fault_that_only_the_solver_meets_leaves_three_players_their_simulation():
    class Faulty(Race):
        def key(self, state):
            return state if state[0] != (7, 7, 7) else 1 / 0

    odds = odds_of(Faulty(players=3))
    assert odds.method == "simulated" and "ZeroDivisionError" in odds.reason
