"""At random settings, every number that a game prints is its engine's.

A number must lie in one of the phrases of support/claims.py, so a new one needs a phrase there.
For a longer search, set the environment variable DRAWS to the number of draws for each game.
"""

import os
import random
from dataclasses import replace

import pytest

from dicepress.decks.printing import loader_for
from dicepress.project.project import open_project
from dicepress.project.registry import built_in
from support.builds import ROOT
from support.claims import claims_of
from support.engines import COUNTED, recounted
from support.printed import numbers_in, printed, told, unclaimed
from support.projects import project_with

DRAWS = int(os.environ.get("DRAWS", "12"))


def drawn_settings(entry, luck):
    def value(option):
        if not isinstance(option.default, tuple):
            return luck.choice(option.choices)
        if option.distinct:
            return tuple(luck.sample(option.choices, len(option.default)))
        some = luck.sample(option.choices, luck.randint(1, len(option.choices)))
        return tuple(luck.choice(some) for _ in option.default)

    while True:
        settings = {option.key: value(option) for option in entry.engine.options}
        # A copy with fewer stages still offers them all to fall back to.
        too_high = settings.get("last_stage_fallback", 0) > len(entry.names.get("dice", ()))
        if not (entry.engine(settings, 2).conflict() or too_high):
            return settings


def drawn_advice(luck):
    """Made up, as solving is slow. The chapter must give it as it is."""
    scores = sorted(luck.sample(range(100), 3))
    rows = [{"mine": mine, "highest": luck.sample(range(7), 3)} for mine in scores[:2]]
    chance = [{"stage": luck.randint(2, 5), "chance": luck.random()}]
    return {
        **{key: luck.randint(1, 11) for key in ("best_leave", "worst_leave")},
        "blow_table": {"stake": luck.randint(6, 15), "theirs": scores, "rows": rows},
        **dict.fromkeys(("lead", "comeback"), chance),
        "choices_matter": luck.random() < 0.5,
        "attack": "strongest",
        "rebuild_when_behind_by": luck.randint(1, 3),
    }


def given_by_engine(about):
    """The numbers of an event. A lost life has left the view, so sums of lives count too."""
    numbers, points = numbers_in(about), about.get("points", 0)
    lives = numbers_in(about["before"].get("lives"))
    moved = {life + move for life in lives for move in (points, -points)}
    return numbers | moved | {high - low for high in lives for low in lives if high > low}


def faults(project, game, draws):
    """Yields each number that is not the engine's, with its file and the settings."""
    loader = loader_for(project)
    for seed in range(draws):
        luck, entry = random.Random(f"{game} {seed}"), project.games[game]
        entry = replace(entry, settings=drawn_settings(entry, luck))
        players, advice = luck.choice(entry.engine.seats), drawn_advice(luck)
        claims = claims_of(entry, players, advice)
        for file, lines in printed(project, loader, entry, players, advice).items():
            for line in lines:
                yield from ((file, each, entry.settings) for each in unclaimed(line, claims))
        for line, about in told(project, entry, seed):
            known = [*claims, *(f"{n}{s}" for n in given_by_engine(about) for s in ("", "s"))]
            yield from (("examples.toml", each, entry.settings) for each in unclaimed(line, known))


@pytest.mark.parametrize("game", built_in())
def test_every_number_is_the_engine_s(game, project, caplog):
    assert list(faults(project, game, DRAWS)) == []
    assert caplog.messages == []


@pytest.mark.parametrize("more", [-1, 1, 2])
@pytest.mark.parametrize("game", COUNTED)
def test_every_number_follows_a_replaced_engine(game, more, tmp_path):
    plugin = recounted(tmp_path, game, COUNTED[game][1] + more)
    assert list(faults(open_project(tmp_path, plugins=[plugin]), game, DRAWS // 6)) == []


@pytest.mark.parametrize(
    ("path", "asked", "typed"),
    [
        ("content/tween/rules.md", "reach {{ settings.finish }}", "reach 30"),
        ("content/numero/rules.md", "have {{ goal|words }}", "have six"),
        ("content/djibouti/rules.md", "die(facts.each)", "die(3)"),
        ("content/djibouti/rules.md", "## Goal", "Play for 10 minutes.\n\n## Goal"),
        ("content/in-and-out/rulings.toml", "{{ settings.spaces }}", "19"),
        ("content/tween/rules.md", "stake of {{ table.stake }}", "stake of 10"),
        ("content/icarus/summary.md", "{{ settings.highest }}", "20"),
        ("content/tween/game.toml", "{{ settings.finish }}", "30"),
        ("content/djibouti/pieces.toml", '"{{ settings.cards }}"', "6"),
        ("content/tween/pieces.toml", "{{ settings.finish }}", "30"),
        ("content/numero/examples.toml", "At {{ settings.points_per_die }}", "At 6"),
        ("content/tween/examples.toml", "}} {{ settings.finish }}, and", "}} 30, and"),
        ("templates/art/tween/track.svg", '"First to " ~ finish', '"First to 30"'),
        ("templates/art/numero/mat.svg", "m.number(goal,", "m.number(6,"),
    ],
)
def test_a_number_typed_in_is_found(path, asked, typed, tmp_path):
    """Each is right at the default settings, where no reader would notice it."""
    text, (game, file) = (ROOT / path).read_text("utf-8"), path.split("/")[-2:]
    assert asked in text
    project = project_with(tmp_path, {path: text.replace(asked, typed, 1)})
    assert next(faults(project, game, 12))[0] == file
