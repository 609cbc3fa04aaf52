"""A card's cells as a template's variables."""

import math
import operator
import re
from collections.abc import Callable, Collection
from typing import Any

from dicepress.decks.columns import ROLES, heading, role_of
from dicepress.decks.deck import Card
from dicepress.decks.templated.markup import BREAK

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")


def _ordering(compare: Callable[[Any, Any], bool]) -> Callable[[str, object], bool]:
    def method(cell: str, other: object) -> bool:
        mine, theirs = _number(cell), _number(other)
        if isinstance(other, int | float) or not (math.isnan(mine) or math.isnan(theirs)):
            return compare(mine, theirs)
        return compare(str(cell), str(other) if isinstance(other, Cell) else other)

    return method


class Cell(str):
    """Prints as typed, but compares as its number: `cost == 3` would otherwise never hold."""

    __slots__ = ()
    __hash__ = str.__hash__
    __lt__, __le__ = _ordering(operator.lt), _ordering(operator.le)
    __gt__, __ge__ = _ordering(operator.gt), _ordering(operator.ge)

    def __eq__(self, other: object) -> bool:
        return _number(self) == other if isinstance(other, int | float) else str(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other


def variables(card: Card, spellings: Collection[str]) -> dict[str, Any]:
    """`spellings` are the template's own words: like headings, they may be in any letter case."""
    cells = {key: Cell(text.replace("\n", BREAK)) for key, text in card.fields.items()}
    named: dict[str, Any] = dict.fromkeys(ROLES, Cell())
    named |= {"card": cells, "qty": card.qty, "color": cells.get("colour", Cell())}
    named |= {re.sub(r"\W+", "_", key).strip("_"): cell for key, cell in cells.items()}
    for word in spellings:
        key = heading(word) if heading(word) in card.fields else role_of(word)
        if key in named:
            named.setdefault(word, named[key])
        if key in cells:
            cells.setdefault(word, cells[key])
    return named


def _number(value: object) -> float:
    if isinstance(value, int | float):
        return value
    is_number = isinstance(value, str) and _NUMBER.fullmatch(value)
    return float(str(value).replace(",", ".")) if is_number else math.nan
