"""The words at a choice: true to the engine, and a project's own where it has them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicepress.examples.narrator import Narrator
from dicepress.examples.script import read_script
from dicepress.interactive.match import Match
from dicepress.interactive.wording import Wording
from dicepress.templating.filters import words
from support.builds import ROOT
from support.games import ENGINES, any_game
from support.playing import play, screen
from support.projects import write_files

RELEASE = ROOT / "tests/promises/53db76b"
OWN_GAME = 'title = "Towers"\n[names]\ntowers = ["N", "E", "W", "S"]\n'
WITH_CHOICES = ("djibouti", "icarus", "in-and-out", "towerdice", "tween")


def promised(game, option):
    """For a move that a roll follows: what its offer must say, by the engine's own next step."""
    if game.id == "tween" and option.move == "blow":
        events = [game.step(option.after, (face,)).events[0] for face in range(1, 7)]
        ways = sum(event.rule == "tween.blow" for event in events)
        return rf"\({ways} chances? in 6\) for {events[0].facts['points']} points"
    if game.id == "towerdice":
        count = game.count(
            option.after, "towerdice.hit" if "attack" in option.move else "towerdice.rebuild"
        )
        return rf"\({count['ways']} chances? in {count['total']}\)"
    if game.id != "in-and-out" or option.move.startswith("remove"):
        return ""
    landed = game.step(option.after, (1,))
    if option.move == "number":
        counter = next(e.facts["counter"] for e in landed.events if "counter" in e.facts)
        return f"an? {counter} "
    if landed.state.phase == "remove":
        removal = game.step(landed.state, game.moves(landed.state)[0])
        return f"loses {words(len(removal.events[0].facts['removed']))} "
    before, after = (game.total(s.circle, option.seat) for s in (option.before, landed.state))
    return "doubled" if after > before else "only fills" if before else ""


@pytest.mark.parametrize("name", WITH_CHOICES)
@settings(max_examples=8)
@given(data=st.data(), random=st.randoms(use_true_random=True))
def test_every_move_has_its_own_true_words_at_any_settings(project, name, data, random):
    game = data.draw(any_game(ENGINES[name]))
    changes = [
        f"{key}={','.join(map(str, value)) if isinstance(value, tuple) else value}"
        for key, value in game.settings.items()
    ]
    entry = project.entry(name).changed(changes, "test")
    narrator = Narrator(entry, read_script(project, entry), game.players)
    wording, match = Wording(narrator), Match(narrator.game, random.randrange(1000))
    match.roll_on()
    while not match.over and len(match.plays) < 60:
        if len(options := match.options()) > 1:
            offers = [wording.named(option) for option in options]
            assert len({offer.split("[")[0] for offer in offers}) == len(options)
            assert "None" not in " ".join([*offers, wording.choosing(options[0])])
            for option, offer in zip(options, offers, strict=True):
                assert option.events[0].rule in narrator.script.choices
                assert re.search(promised(game, option), offer)
        match.plays.append(random.choice(options))
        match.roll_on()


def edited(folder, source, game, old, new):
    path = f"content/{game}/examples.toml"
    text = (source / path).read_text("utf-8")
    assert old in text
    return "--project", write_files(folder, {path: text.replace(old, new)})


def test_a_projects_own_words_are_used(tmp_path):
    project = edited(tmp_path, ROOT, "tween", "Try the Doubling Blow", "Go for broke")
    assert "2. Go for broke: beat 4" in screen("tween", *project, "--seed", 5)


def test_an_edited_project_from_the_release_borrows_the_words_that_it_lacks(tmp_path):
    project = edited(tmp_path, RELEASE / "init", "tween", " holds ", " grips ")
    shown = screen("tween", *project, "--seed", 5)
    assert "Red grips Blue" in shown and "first to 30" in shown and "2. Try the Doubling" in shown


def test_borrowed_words_that_do_not_fit_a_changed_engine_give_way_to_its_sentences(tmp_path):
    engine = (RELEASE / "engine/towerdice.py").read_text("utf-8").replace('"topple":', '"falls":')
    project = edited(tmp_path, RELEASE / "init", "towerdice", "I attack", "I storm")
    write_files(tmp_path, {"mine.py": engine, "content/towerdice/game.toml": OWN_GAME})
    shown = screen("towerdice", *project, "--plugin", tmp_path / "mine.py")
    assert "1. “I storm your N tower,” says Red.  [attack-1]" in shown


def test_a_plugin_from_the_release_offers_its_moves_in_its_sentences():
    game = RELEASE / "game"
    shown = screen("pig", "--project", game, "--plugin", game / "pig.py", "--seed", 2)
    assert re.search(r"1\. Red risks it\.  \[roll\]\n  2\. Red holds, and scores \d", shown)


def test_mistakes_in_the_words_are_told_with_their_line(tmp_path):
    project = edited(tmp_path, ROOT, "tween", '\ngamble = """\nTry', '\ngambel = """\nTry')
    warning = play("tween", *project, "--seed", 5).stderr
    assert re.search(r'examples.toml:\d+: there is no event called "gambel"', warning)
    project = edited(tmp_path, ROOT, "tween", "stake of {{ points", "stake of {{ pints")
    result = play("tween", *project, "--seed", 5)
    assert result.exit_code == 2 and re.search(r'examples.toml:\d+: .*"pints"', result.stderr)
