"""Ordinary six-sided dice in place of a model, with exactly the same odds."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import groupby

from dicepress.errors import InputError
from dicepress.storage.toml_file import read_words
from dicepress.templating.templates import Templates

_DIE = range(1, 7)
COMMON = "content/models/common.toml"


@dataclass(frozen=True, slots=True)
class Row:
    outcome: str
    first: tuple[int, ...]  # the rolls that give it
    second: tuple[int, ...]  # and the second rolls: none if there is no need of one


@dataclass(frozen=True, slots=True)
class Plan:
    rows: tuple[Row, ...]
    again: tuple[int, ...]  # first rolls that do not count


def plan(outcomes: int | Sequence[str]) -> Plan:
    """For a list of equally likely outcomes, or for so many numbered from 1."""
    if isinstance(outcomes, int) and 0 < outcomes <= len(_DIE):
        outcomes = [str(number) for number in range(1, outcomes + 1)]
    counts = Counter(map(str, outcomes) if isinstance(outcomes, list | tuple) else ())
    common = math.gcd(*counts.values()) or 1
    slots = [outcome for outcome, count in counts.items() for _ in range(count // common)]
    # With more slots than a die has faces, the first roll picks a pair and the second one of it.
    size = 1 if len(slots) <= len(_DIE) else 2
    if not slots or len(slots) % size or len(slots) > size * len(_DIE):
        raise InputError(
            "an ordinary die can stand in for up to six exits, or for a die with an even number "
            "of faces up to twelve. Give the number of exits, or a list of the faces."
        )
    groups = [slots[k : k + size] for k in range(0, len(slots), size)]
    share = len(_DIE) // len(groups)
    rolls: dict[tuple[str, tuple[int, ...]], list[int]] = {}
    for index, group in enumerate(groups):
        for outcome, second in _second_rolls(group):
            rolls.setdefault((outcome, second), []).extend(_DIE[index * share :][:share])
    rows = (Row(outcome, tuple(first), second) for (outcome, second), first in rolls.items())
    return Plan(tuple(rows), tuple(_DIE[share * len(groups) :]))


def stand_in(templates: Templates, outcomes: int | Sequence[str]) -> str:
    """The plan in words: for a die's faces, or for a number of exits."""
    words = read_words(templates.files, COMMON).table("stand-in")
    key = "exits" if isinstance(outcomes, int) else "faces"
    context = asdict(plan(outcomes))
    return " ".join(templates.render_string(words.text(key), context, words.place(key)).split())


def _second_rolls(group: Sequence[str]) -> list[tuple[str, tuple[int, ...]]]:
    if len(set(group)) == 1:
        return [(group[0], ())]
    runs = groupby(_DIE, lambda roll: group[(roll - 1) * len(group) // len(_DIE)])
    return [(outcome, tuple(rolls)) for outcome, rolls in runs]
