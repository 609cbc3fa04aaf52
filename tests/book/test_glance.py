import pytest

from dicepress.book.glance import glance
from dicepress.odds.figures import Odds
from dicepress.templating.words import Words
from support.projects import default_project


@pytest.mark.parametrize(
    ("skill", "draw", "luck"),
    [(0.5, 0, "Pure luck"), (0.3, 0.4, "Pure luck"), (0.5, 0.4, "Luck and skill")],
)
def test_draws_do_not_hide_a_games_skill(skill, draw, luck):
    project = default_project()
    odds = Odds("tween", 2, "exact", "best", {}, draw=draw, turns=10, skill=skill)
    assert glance(Words(project.templates), project.entry("tween"), odds).luck == luck
