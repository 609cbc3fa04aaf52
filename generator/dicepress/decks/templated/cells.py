"""A card's cells as a template's variables."""

import math
import operator
import re
from collections.abc import Callable, Collection
from functools import lru_cache
from typing import Any

from dicepress.decks.columns import ROLES, heading, role_of, variable_name
from dicepress.decks.deck import Card
from dicepress.decks.templated.markup import BREAK

_NUMBER = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_TAG = re.compile(r"\{[{%](?:(?!\{[{%]).)*?[}%]\}", re.DOTALL)
_WORD = re.compile(r""""[^"]*"|'[^']*'|\w+""")
_variable_name = lru_cache(maxsize=1024)(variable_name)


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
    cells = {key: _cell(text) for key, text in card.fields.items()}
    named: dict[str, Any] = dict.fromkeys(ROLES, Cell())
    named |= {"card": cells, "qty": card.qty, "color": cells.get("colour", Cell())}
    if card.stats is not None:
        named["stats"] = [(stat.label, _cell(stat.value)) for stat in card.stats]
    own = {_variable_name(key): cell for key, cell in cells.items()}
    for title, key in card.aliases.items():  # a heading stays a variable when it has a role
        cells[title] = cells.get(key, Cell(card.qty))
        if (name := _variable_name(title)) not in named or title in ROLES:
            named[name] = cells[title]
    named |= own
    for word in spellings:
        key = heading(word) if heading(word) in cells else role_of(word)
        if key in named:
            named.setdefault(word, named[key])
        if key in cells:
            cells.setdefault(word, cells[key])
    return named


def _cell(text: str) -> Cell:
    return Cell(text.replace("\n", BREAK))


def variables_in(source: str) -> set[str]:
    """The words in a template's tags, spelt as variables. Its strings may be headings too."""
    words = (word for tag in _TAG.findall(source) for word in _WORD.findall(tag))
    return {variable_name(word) for word in words}


def _number(value: object) -> float:
    if isinstance(value, int | float):
        return value
    is_number = isinstance(value, str) and _NUMBER.fullmatch(value)
    return float(str(value).replace(",", ".")) if is_number else math.nan
