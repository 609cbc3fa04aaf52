"""The changed sentences, and the change in the odds."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicepress.diff.odds_changes import OddsChange
from dicepress.diff.sentences import changed_sentences, sentences_in
from dicepress.kit.records import OddsRecord, TextRecord
from support.builds import ROOT, build, run
from support.pdfs import text_of
from support.projects import write_files


def changes(old, new):
    was, now = ([TextRecord("g", "chapter", [("rule", "Goal", text)])] for text in (old, new))
    return [(each.old, each.new) for each in changed_sentences(was, now)]


def odds(first, margin, players=2, method="simulated"):
    return OddsRecord(players, method, (first, 1 - first), margin, 10.0, margin, None)


def test_a_sentence_does_not_end_at_a_decimal_or_an_abbreviation():
    text = "You win 51.5% of games, e.g. Red does. Then shout “Out!” Play again."
    assert sentences_in(text) == [
        "You win 51.5% of games, e.g. Red does.",
        "Then shout “Out!”",
        "Play again.",
    ]


def test_a_reworded_sentence_is_paired_with_its_old_self():
    old = "Roll the die now. The first to 30 wins. Nobody may ever pass."
    new = "Roll the die now. Shuffle all those cards. The first to 24 wins."
    assert changes(old, new) == [
        (None, "Shuffle all those cards."),
        ("The first to 30 wins.", "The first to 24 wins."),
        ("Nobody may ever pass.", None),
    ]


@given(*[st.lists(st.integers(0, 12), min_size=1, unique=True).map(sorted)] * 2)
def test_every_sentence_that_comes_or_goes_is_listed_once(old, new):
    was, now = ([f"Move on by {n} spaces." for n in each] for each in (old, new))
    found = changes(" ".join(was), " ".join(now))
    assert [a for a, _ in found if a] == [each for each in was if each not in now]
    assert [b for _, b in found if b] == [each for each in now if each not in was]


@given(*[st.floats(0.3, 0.7)] * 2, *[st.sampled_from([0.005, 0.031])] * 2)
def test_no_change_is_called_inside_the_margins(was, now, old_margin, new_margin):
    first, *_ = OddsChange("g", odds(was, old_margin), odds(now, new_margin)).figures
    gap = abs(now - was) - old_margin - new_margin
    assert first.changed == (gap > 0) or abs(gap) < 1e-9


@pytest.mark.parametrize("other", [odds(0.6, 0.01, players=3), odds(0.6, 0, method="exact")])
def test_odds_for_another_table_or_other_play_are_not_compared(other):
    change = OddsChange("g", odds(0.5, 0.01), other)
    assert change.obstacle and change.figures == []


def test_a_reworded_plugin_game_is_compared_without_its_project(tmp_path):
    project = tmp_path / "mine"
    assert run("init", project, "--example", "game").exit_code == 0
    options = "--project", project, "--plugin", project / "pig.py", "--game", "pig"
    options += "--only", "rulebook", "--no-odds"
    build(tmp_path / "old", *options)
    rules = (ROOT / "samples/game/content/pig/rules.md").read_text(encoding="utf-8")
    write_files(project, {"content/pig/rules.md": rules.replace("is safe", "is \\<b> lost too")})
    build(tmp_path / "new", *options)
    project.rename(tmp_path / "gone")
    result = run("diff", tmp_path / "old", tmp_path / "new", "--out", tmp_path, "--json")
    found = json.loads(result.stdout)
    assert found["settings"] == found["reprint"] == found["marks"] == []
    pair = "Your score is safe.", "Your score is <b> lost too."
    assert [(each["old"], each["new"]) for each in found["sentences"]] == [pair]
    told = text_of((tmp_path / "changes.pdf").read_bytes())
    assert " ".join(pair) in told and "no new pieces to cut out" in told


def test_the_players_are_told_of_a_changed_table_and_not_shown_its_bare_rows(tmp_path):
    for out, score in (("old", 1), ("new", 2)):
        chapter = f"## Goal\n\n| Roll | Score |\n| - | - |\n| 6 | {score} |\n"
        project = write_files(tmp_path / "mine", {"content/djibouti/rules.md": chapter})
        options = "--game", "djibouti", "--only", "rulebook", "--no-odds"
        build(tmp_path / out, "--project", project, *options)
    assert "+ 6 | 2" in run("diff", tmp_path / "old", tmp_path / "new", "--out", tmp_path).stdout
    told = text_of((tmp_path / "changes.pdf").read_bytes())
    assert "A table in the rules has changed" in told and "|" not in told


def test_a_cooperative_table_and_its_score_are_named_once():
    old, new = (
        OddsRecord(3, "exact", (win,) * 3, 0, 9.0, 0, None, True, (score,) * 3)
        for win, score in ((0.5, 10), (0.6, 12))
    )
    assert [figure[:3] for figure in OddsChange("g", old, new).figures if figure.changed] == [
        ("The table wins", "50.0%", "60.0%"),
        ("The table’s average score", "10.0", "12.0"),
    ]
