"""`Game.count`, against values worked out by hand."""

import pytest

from dicepress import D6, Event, Game, Result, Step
from support.toys import pig


class Sixes(Game):
    """Rolls for ever. The state is the last face."""

    id = "sixes"

    def start(self):
        return 0

    def seat(self, state):
        return 0

    def dice(self, state):
        return (D6,)

    def step(self, state, action):
        return Step(action[0], [Event("sixes.six", 0)] * (action == (6,)))

    def result(self, state):
        return None


class EndsOnOne(Sixes):
    def result(self, state):
        return Result(0) if state == 1 else None


class SmallerDieAfterOne(Sixes):
    def dice(self, state):
        return ((3, 4, 5, 6),) if state == 1 else (D6,)


@pytest.mark.parametrize(
    ("engine", "state", "rolls", "ways", "total"),
    [
        (Sixes, 0, 0, 0, 1),
        (Sixes, 0, 1, 1, 6),
        (Sixes, 0, 2, 36 - 5 * 5, 36),
        (Sixes, 0, 3, 216 - 5 * 5 * 5, 216),
        (EndsOnOne, 0, 2, 6 + 4, 36),  # a 6 and anything, or 2 to 5 and a 6
        (EndsOnOne, 0, 3, 36 + 4 * 6 + 4 * 4, 216),
        (EndsOnOne, 1, 2, 0, 1),  # already over
        (SmallerDieAfterOne, 0, 2, 12 + 4 * 2 + 3, 72),  # 1/6 + 4/6 × 1/6 + 1/6 × 1/4
    ],
)
def test_an_event_in_any_roll_counts_once(engine, state, rolls, ways, total):
    assert engine().count(state, "sixes.six", rolls) == {"ways": ways, "total": total}


@pytest.mark.parametrize(
    ("rule", "rolls", "ways", "total"),
    [
        ("pig.bust", 2, 6 + 5, 36),
        ("pig.win", 2, 2 + 1, 36),  # 3 then 5 or 6, or 2 then 6; a first 4 to 6 is held
        ("pig.hold", 1, 0, 6),  # the choice after the last roll is not made
        ("pig.hold", 2, 3 * 6, 36),
    ],
)
def test_choices_between_rolls_are_the_sensible_ones(rule, rolls, ways, total):
    game = pig(8)  # holds on 4 or more
    assert game.count(game.start(), rule, rolls) == {"ways": ways, "total": total}


def test_a_choice_before_the_first_roll_uses_up_no_roll():
    game = pig(8)
    choosing = game.step(game.start(), (3,)).state
    assert game.count(choosing, "pig.win") == {"ways": 2, "total": 6}  # a 5 or a 6
