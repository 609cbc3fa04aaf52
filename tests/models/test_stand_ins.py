import re
from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from dicepress.errors import InputError
from dicepress.models.stand_ins import stand_in

WORDS = ["win", "lose", "dump", "steal"]
EVERY_DIE = list(combinations_with_replacement(WORDS, 8))
ROLLS = r"([1-6](?:(?:, | or )[1-6])*)"


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def odds_of_following(sentences):
    """Do as the words say, for every pair of rolls."""
    again = re.search(rf"\(on {ROLLS}, roll again\)", sentences)
    results = []
    for first, second in product("123456", repeat=2):
        if again and first in again[1]:
            continue
        if "The number rolled is its exit" in sentences:
            results.append(first)
            continue
        (rest,) = (r for rolls, r in re.findall(rf"On {ROLLS}(.*?)\.", sentences) if first in rolls)
        choices = re.findall(rf"{ROLLS} is (\w+)", rest) or [(second, rest.split()[-1])]
        (word,) = (word for rolls, word in choices if second in rolls)
        results.append(word)
    return shares(results)


def test_the_words_give_exactly_the_odds_of_any_eight_faces(loader):
    for faces in (die for die in EVERY_DIE if len(set(die)) > 1):
        assert odds_of_following(stand_in(loader.templates, faces)) == shares(faces)


@pytest.mark.parametrize("exits", [2, 3, 4, 5, 6])
def test_the_words_give_every_exit_the_same_chance(loader, exits):
    expected = {str(number): Fraction(1, exits) for number in range(1, exits + 1)}
    assert odds_of_following(stand_in(loader.templates, exits)) == expected


def test_two_of_each_word_needs_only_one_die(loader):
    words = stand_in(loader.templates, WORDS * 2)
    assert "(on 5 or 6, roll again). On 1 it is win. On 2 it is lose." in words
    assert "once more" not in words


def test_a_die_of_one_word_needs_no_roll(loader):
    assert "need not roll that die" in stand_in(loader.templates, ["win"] * 8)


@pytest.mark.parametrize("outcomes", [0, -1, 7, 10**12, [], "win", None, list("abcdefghi")])
def test_what_a_die_cannot_stand_in_for_is_refused(loader, outcomes):
    with pytest.raises(InputError, match="can stand in for"):
        stand_in(loader.templates, outcomes)
