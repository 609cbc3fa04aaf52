"""Sentences that a careful reader once found misleading, and whose words each mark follows."""

import re

import pytest

from dicepress.odds.figures import odds_for_build
from support.books import book_of
from support.projects import default_project
from support.tags import document


def heard(pdf):
    """The text in reading order, with each of our marks as "†", and any icon in brackets."""
    text = " ".join(document(pdf).script()).replace("\N{NO-BREAK SPACE}", " ")
    return re.sub(r"\[\(our ruling \w+\)\]", "†", text)


def handout(*changes):
    game = changes[0].partition(".")[0]
    return heard(book_of(default_project(*changes), game, handout=True, measured=False).pdf)


@pytest.fixture(scope="module")
def book(built):
    return heard(built("full").pdf)


@pytest.mark.parametrize(
    "words",
    [
        "ties roll again. † Play goes round the table.",
        "that lands doubles your points. It does so at the end. †",
        "once for each of your Doubles there: with two of them, 8 points become 32. †",
        "The higher total wins. Equal totals are a draw. †",
        "or as soon as either player has no numbered counter left to play.",
        "any three rolls in a row can make a hold. †",
        "After a hold, the player who was held leads.",
        "never both, and call it aloud. You get one try, and then your turn is over",
        "whether it worked or not. †",
        "you may take it from one life of any opponent. It goes to one of your lives. †",
        "build it from card as a tower or a tree. †",
    ],
)
def test_the_book_says(book, words):
    assert words in book


def test_each_games_rules_are_told_without_a_break_and_have_few_rulings(built):
    script = document(built("full").pdf).script()
    starts = [n for n, line in enumerate(script) if line == "H2: Goal"]
    assert len(starts) == 7
    for start in starts:
        rules = script[start : script.index("H2: Examples", start)]
        assert [line for line in rules if line.startswith("H2: ")][-1] == "H2: The end"
        assert not re.search("[Ee]xample|Tip|Note|inventor", " ".join(rules))
        assert 3 <= len(set(re.findall(r"our ruling (\w+)", " ".join(rules)))) <= 8


def test_the_blow_table_is_the_solvers_and_says_what_it_covers(project, book):
    table = odds_for_build(project.entry("tween"), 2).advice["blow_table"]
    printed = book[book.index("When is the Blow worth it?") :].partition("H2: Variants")[0]
    scope, cells = printed.split("is in the table:")
    assert re.findall(r"They have (\d+)", cells) == [str(n) for n in table["theirs"]]
    for row in table["rows"]:
        (line,) = re.findall(rf"TR: {row['mine']} \|(.*?)(?=TR:|$)", cells)
        assert [int(cell.split()[-1]) for cell in line.split("|")] == list(row["highest"])
    assert f"for a stake of {table['stake']}, at exactly these scores" in scope


def test_doubles_that_do_not_stack_count_once():
    text = handout("in-and-out.doubles_stack=false")
    assert "if you have a Double there, but only once, however many. †" in text
    assert "each of your Doubles" not in text


def test_in_bouts_the_player_who_was_held_leads():
    assert "The player who was held leads the next bout. †" in handout("tween.holds=bouts")


def test_the_branchs_example_allows_for_the_renumbering():
    text = handout("branch-of-fate.exits=3")
    assert re.search("Renumber the catchers.*roll is a 1, so every catcher keeps its number", text)
    assert text.index("keeps its number") < text.index("One whole drop")
