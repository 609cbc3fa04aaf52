"""The book's odds are for the table that it names, and none goes missing in silence."""

import re
from dataclasses import replace
from functools import cache
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dicepress
from dicepress.book.odds_text import OddsText
from dicepress.odds import figures
from support.books import book_of
from support.builds import ROOT, build, run
from support.pdfs import page_texts, text_of
from support.plans import plan_of
from support.projects import default_project, default_sets, project_with, write_files

RELEASED = ROOT / "tests/promises/53db76b/init"
SIX = "six-out-of-six"
UNMEASURED = "not measured for these settings"

# One roll decides: each face names the winning seat, and a seat that is not there means nobody.
LOTS = """\
from dicepress import Event, Game, Result, Setting, Step

class Lots(Game):
    id = "lots"
    seats = {seats}
    options = (Setting("low", 1, range(9), "Low"), Setting("high", 5, range(9), "High"))

    def start(self):
        return -1

    def seat(self, state):
        return 0

    def dice(self, state):
        return ({faces},)

    def step(self, state, action):
        return Step(action[0], [Event("lots.draw", 0)], True)

    def result(self, state):
        return None if state < 0 else Result(state if state < self.players else None)

    def conflict(self):
        return ("low", "too high") if self.settings["low"] > self.settings["high"] else None
"""
CHAPTER = """\
{% include "content/book/who-starts.md" %}

> [!ODDS]
> {{ first_move() }}
>
> {{ length_chart() }}
"""


def lots(folder, seats, faces, chapter=CHAPTER):
    """The options that choose a kit of this game and another with the same players."""
    files = {
        "lots.py": LOTS.format(seats=seats, faces=faces),
        "content/kit.toml": 'format = 1\ntitle = "Lots"\ngames = ["lots", "other"]\n',
        "content/lots/game.toml": 'title = "Lots"\n',
        "content/lots/examples.toml": '[sentences]\ndraw = "A lot is drawn."\n',
        "content/lots/rules.md": chapter,
        "content/other/game.toml": f'title = "Other"\nengine = false\nplayers = {[*seats]}\n',
        "content/other/rules.md": "Play.",
    }
    return "--project", write_files(folder, files), "--plugin", folder / "lots.py"


def built_text(folder, *options):
    result = run("build", "--only", "rulebook", "--out", folder / "out", *options)
    assert result.exit_code == 0, result.stderr
    return text_of((folder / "out/rulebook.pdf").read_bytes())


@cache
def plan_for_icarus():
    return plan_of(default_project(), "icarus")


def edited(folder, *names, sets=()):
    """A project of the release, in which the user has touched these files."""
    paths = [f"content/{name}" for name in names]
    return project_with(folder, {p: (RELEASED / p).read_bytes() + b"\n" for p in paths}, *sets)


def test_a_book_for_four_gives_the_figures_of_the_odds_command(tmp_path):
    build(tmp_path, "--only", "rulebook", "--players", 4)
    pages = page_texts((tmp_path / "rulebook.pdf").read_bytes())
    text = " ".join(pages)
    for game in (SIX, "icarus"):
        odds = dicepress.solve(game, players=4, settings=default_sets())
        *others, last = (f"{share:.1%}" for share in odds["win"])
        shares = f"{', '.join(others)} and {last}"
        sampled = f"won {shares}, give or take 0.{round(odds['margin'] * 1000)}%"
        told = f"win {shares} of the time" if game == SIX else sampled
        assert f"for four, the players, from first to last, {told}" in text
        assert f"Half are over by turn {odds['median']}" in text
        assert f"minutes for four {odds['turns']:.0f} turns" in pages[2]
        assert f"turns instead of {odds['turns']:.0f}." in text
    assert "is for four players, or the nearest" in pages[2]
    assert "2 to 6 players About 15 minutes for four" in text
    assert text.count("The length of a game for four") == 2
    assert "Tween is not for four players, so these odds are for two." in text
    assert re.search("Never give up[^%]* in a game for two, if you are", text)
    assert "beats three opponents" in text
    assert not re.search("not measured|tips here|name no number", text)


@given(
    st.lists(st.integers(-30, 30), min_size=2, max_size=6),
    st.sampled_from([0.0037, 0.0049, 0.022, 0.031]),
)
@settings(max_examples=200)
def test_a_lead_is_called_only_if_the_printed_figures_lie_outside_the_margin(
    project, noise, margin
):
    entry, players = project.entry("icarus"), len(noise)
    win = tuple(1 / players + (each - fmean(noise)) * margin / 12 for each in noise)
    odds = replace(figures.shipped_odds(entry, players), win=win, margin=margin)
    said = OddsText(plan_for_icarus(), entry, odds, odds).first_move()
    *shares, doubt = map(float, re.findall(r"([\d.]+)%", said))
    called = not re.search("too close to call|No seat is clearly", said)
    assert len(shares) == players
    assert not called or max(shares) - min(shares) > 2 * doubt
    assert called or max(shares) - min(shares) < 2 * doubt + 0.5


def test_a_stored_projects_words_do_not_round_the_margin_to_nothing(tmp_path):
    text = text_of(book_of(edited(tmp_path, "book/words.toml"), "icarus").pdf)
    assert re.search("40,000 simulated games.*give or take 0.5%", text)


def test_a_book_for_one_has_no_opponents_in_its_odds(usual_book):
    text = text_of(usual_book(SIX, players=1).pdf)
    assert "Typical length is for one player." in text
    assert "On your own, you always get there in the end, in about 12 turns" in text
    assert "A game for one then takes about 42 turns instead of 12." in text
    assert not re.search("for two|everyone’s|first player’s", text)


def test_the_bytes_do_not_depend_on_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    asked = "--players", 3, "--set", f"{SIX}.last_stage_fallback=5"
    cold = build(tmp_path / "cold", "--game", SIX, "--only", "rulebook", *asked)
    assert run("odds", SIX, "--vs", "other_failures=restart", *asked).exit_code == 0
    warm = build(tmp_path / "warm", "--game", SIX, "--only", "rulebook", *asked)
    assert cold["files"] == warm["files"]


def test_a_projects_own_text_for_two_is_not_passed_off_as_the_tables(tmp_path):
    project = edited(tmp_path, "book/words.toml", "book/choosing.md", f"{SIX}/rules.md")
    _, _, choosing, *chapter = page_texts(book_of(project, SIX, players=4).pdf)
    assert re.search("14 turns .* is for two players", choosing)
    text = " ".join(chapter)
    assert "in a game for four, the players" in text
    assert re.search("Never give up.* worked out for a game of two players", text)


@pytest.mark.parametrize(
    ("players", "expected"),
    [(3, "33%. {} three."), (1, "48%. {} two.")],
    ids=["has the figure", "has no second seat"],
)
def test_a_chapters_own_figures_are_told_their_table(tmp_path, players, expected):
    project = project_with(tmp_path, {f"content/{SIX}/rules.md": "{{ odds.win[1]|percent }}."})
    text = text_of(book_of(project, SIX, players=players).pdf).replace("Note ", "")
    assert expected.format("Figures that name no number of players are for") in text


def test_one_seat_that_is_badly_off_does_not_pass_as_fair(tmp_path):
    options = lots(tmp_path, (6,), (0, 1, 2, 3, 4) * 5 + (5,) * 3)
    text = built_text(tmp_path, *options)
    assert "going sixth hurts:" in text.lower()
    table = run("odds", "lots", *options).stdout
    assert re.search(r"Worst seat's advantage +-5\.95%", table)
    assert re.search("The start is against +seat 6", table)


def test_a_game_for_one_is_never_said_to_be_for_two(tmp_path):
    text = built_text(tmp_path, *lots(tmp_path, (1,), (0, 0, 0, 1)))
    assert "Typical length is for one player." in text
    assert "you win 75.0% of games" in text
    assert not re.search("(?i)two|everyone|who starts|luck", text)


def test_a_game_for_a_crowd_names_its_own_tables(tmp_path):
    options = lots(tmp_path, (3, 5), (0, 1, 2))
    text = built_text(tmp_path, *options)
    assert "3 or 5 players Under a minute for three Pure luck" in text
    assert "Typical length is for three players." in text
    assert "two" not in text
    assert "Lots, 3 or 5 players" in run("games", *options).stdout


def test_a_changed_rule_costs_one_solve_and_the_variants_own_up(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    solved, solve = [], figures.exact_record
    monkeypatch.setattr(figures, "exact_record", lambda game: solved.append(game) or solve(game))
    sets = [f"{SIX}.last_stage_fallback=5"]
    project = edited(tmp_path, "book/words.toml", f"{SIX}/rules.md", sets=sets)
    assert text_of(book_of(project, SIX).pdf).count(UNMEASURED) == 3
    assert len(solved) == 1
    assert "measured" not in text_of(book_of(project, SIX, measured=False).pdf)


def test_a_variant_that_is_in_force_or_conflicts_says_so(tmp_path):
    chapter = 'A. {{ variant("high=2") }} B. {{ variant("low=4") }}'
    text = built_text(tmp_path, *lots(tmp_path, (2,), (0, 1), chapter), "--set", "lots.high=2")
    assert "A. This copy’s rules already work that way. B. It does not fit" in text


def test_a_misspelt_variant_is_still_refused(tmp_path):
    options = lots(tmp_path, (2,), (0, 1), '{{ variant("hihg=2") }}')
    result = run("build", "--out", tmp_path / "out", *options)
    assert re.search('rules.md:1: .*Did you mean "high"', result.stderr)


@pytest.mark.parametrize("change", ["solvable = False", "advice = Game.advice"])
def test_a_replaced_engine_does_not_lose_tips_or_variants_in_silence(tmp_path, change):
    engine = (
        "from dicepress import Game\nfrom dicepress.games import six_out_of_six\n"
        f"class Mine(six_out_of_six.SixOutOfSix):\n    id = '{SIX}'\n    {change}\n"
    )
    plugin = write_files(tmp_path, {"mine.py": engine}) / "mine.py"
    text = built_text(tmp_path, "--plugin", plugin, "--game", SIX)
    assert "Some tips are left out" in text
    assert text.count(UNMEASURED) == 3


def test_skill_is_judged_against_an_even_share_of_the_table():
    project = default_project()
    choosing = page_texts(book_of(project, SIX, "icarus", "tween", players=6).pdf)[2]
    assert re.search("Pure luck .* Luck and skill .* Skill counts", choosing)
    assert "Try Icarus or Tween" in choosing
