"""Ordinary six-sided dice in place of a model, with exactly the same odds."""

import math
from collections import Counter
from collections.abc import Sequence

from dicepress.errors import InputError
from dicepress.storage.toml_file import read_words
from dicepress.templating.templates import Templates

_DIE = (1, 2, 3, 4, 5, 6)
COMMON = "content/models/common.toml"


def stand_in(templates: Templates, outcomes: int | Sequence[str]) -> str:
    """How to roll for a list of equally likely faces, or for a number of exits."""
    words = read_words(templates.files, COMMON).table("stand-in")
    key = "exits" if isinstance(outcomes, int) else "faces"
    text = templates.render_string(words.text(key), stand_in_rolls(outcomes), words.place(key))
    return " ".join(text.split())


def stand_in_rolls(outcomes: int | Sequence[str]) -> dict[str, object]:
    """`rows` gives each outcome's first and any second rolls; `again`, the rolls to repeat."""
    if isinstance(outcomes, int) and 0 < outcomes <= len(_DIE):
        outcomes = [str(number) for number in range(1, outcomes + 1)]
    counts = Counter(map(str, outcomes) if isinstance(outcomes, list | tuple) else ())
    common = math.gcd(*counts.values()) or 1
    slots = [outcome for outcome, count in counts.items() for _ in range(count // common)]
    # With more slots than a die has faces, one roll picks a pair and a second picks within it.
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
    rows = tuple(
        {"outcome": outcome, "first": tuple(first), "second": second}
        for (outcome, second), first in rolls.items()
    )
    return {"rows": rows, "again": _DIE[share * len(groups) :]}


def _second_rolls(group: Sequence[str]) -> list[tuple[str, tuple[int, ...]]]:
    if len(set(group)) == 1:
        return [(group[0], ())]
    return [(group[0], _DIE[:3]), (group[1], _DIE[3:])]
