"""A role for each column that has none, judged by its heading and its cells. Only ever offered."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from dicepress.decks.columns import EVERY_ROLE, LIKE_QTY, STAT, Chosen, heading, role_of
from dicepress.decks.deck import NOTHING
from dicepress.decks.icons import icon_name
from dicepress.decks.tables.grid import Row, column_letters
from dicepress.press.pictures import SUFFIXES
from dicepress.templating.colour_names import parse_colour

_HEADINGS = {
    "name": "name|title|nom|nombre|nome|naam|nazwa|titel|titre|titulo|título|titolo",
    "flavour": "flavou?r|lore|quote|fluff|story|ambiance",
    "text": "text|texte|texto|testo|tekst|rules?|effects?|effe[kt]t?|ability|description|body",
    "type": "type|typ|tipo|kind|class|category",
    "cost": "(mana )?cost|price|coût|kosten|cost[eo]",
    "qty": "quantité|anzahl|cantidad|quantità|aantal|of cards|(.* )?(in|per) (the )?deck",
    "colour": "colou?r|couleur|farbe",
    "icon": "icon|symbol",
    "image": "image|img|art|artwork|picture|photo|illustration|bild|imagen",
    "back": "back|verso",
    "template": "template|layout|design|frame",
}
_FIGURE = re.compile(r"[-+]?[\d.,]+")
_PICTURE = re.compile(r".+\.(svg|png|jpe?g|gif|webp)", re.IGNORECASE)
_PROSE = 25  # characters in the mean cell
_TRIED = 20  # cells of a column, in looking for its files
_LONGEST_HEADING = 60  # past this, an option names the column by its letter


class _Column(NamedTuple):
    name: str  # as an option gives it
    words: str  # the heading's, in lower case and without "card"
    cells: Sequence[str]  # the filled ones

    def is_called(self, role: str) -> bool:
        return bool(re.fullmatch(_HEADINGS[role], self.words))

    def mentions(self, role: str) -> bool:
        return bool(re.search(rf"\b({_HEADINGS[role]})\b", self.words))

    def holds(self, test: Callable[[str], object]) -> bool:
        """A dash stands for an empty cell."""
        cells = [cell for cell in set(self.cells) if not NOTHING.fullmatch(cell)]
        return bool(cells) and all(map(test, cells))


def guessed_roles(
    header: Row,
    cells: Mapping[int, Sequence[str]],
    taken: Collection[str],
    exists: Callable[[str], bool],
) -> Chosen:
    """For the columns in `cells`. What has no better role is a stat, which prints with its label.

    `taken` are the roles that other columns have, and `exists` looks for a picture.
    """
    names = _option_names(header)
    left = [
        _Column(names[n], _words(header.cells[n]), list(filter(None, each)))
        for n, each in cells.items()
    ]
    guesses: list[tuple[str, str]] = []

    def give(role: str, columns: Sequence[_Column]) -> None:
        if columns and role not in taken and role not in dict(guesses):
            guesses.append((role, columns[0].name))
            left.remove(columns[0])

    def pictures(role: str, endings: Sequence[str] = (".svg", *SUFFIXES)) -> list[_Column]:
        return [c for c in left if c.mentions(role) and _names_files(c, endings, exists)]

    give("name", sorted(left, key=_likeness_to_names, reverse=True))
    give("qty", [c for c in left if _is_quantity(c)])
    give("template", pictures("template", [".svg"]))
    give("back", [c for c in pictures("back") if c.holds(_PICTURE.fullmatch)])
    give(
        "icon", pictures("icon") or [c for c in left if c.is_called("icon") and c.holds(icon_name)]
    )
    others = (c for c in left if not c.mentions("back") and c.holds(_PICTURE.fullmatch))
    give("image", pictures("image") or [c for c in others if any(map(exists, c.cells[:_TRIED]))])
    give("colour", [c for c in left if c.mentions("colour") and c.holds(parse_colour)])
    give("type", [c for c in left if c.is_called("type") and c.holds(lambda n: len(n) <= 40)])
    give("cost", [c for c in left if c.is_called("cost") and c.holds(lambda n: len(n) <= 6)])
    give("flavour", [c for c in left if c.mentions("flavour") and not c.holds(_FIGURE.fullmatch)])
    give("text", _texts(left))
    guesses.sort(key=lambda guess: EVERY_ROLE.index(guess[0]))
    return (*guesses, *((STAT, column.name) for column in left))


def heads_names(text: str) -> bool:
    """As Title and Card name do."""
    return bool(re.fullmatch(_HEADINGS["name"], _words(text)))


def _option_names(header: Row) -> dict[int, str]:
    """Each column's heading or, if that is repeated or unwieldy, its letter."""
    times = Counter(map(heading, header.cells.values()))
    names = {}
    for column, text in header.cells.items():
        letter = column_letters(column)
        is_awkward = times[heading(text)] > 1 or len(text) > _LONGEST_HEADING
        names[column] = letter if is_awkward and letter.lower() not in times else text
    return {column: " ".join(name.split()) for column, name in names.items()}


def _words(title: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", title)  # as in CardName
    return " ".join(re.findall(r"[^\W_]+", heading(spaced))).removeprefix("card ")


def _likeness_to_names(column: _Column) -> tuple[bool, bool, bool, bool, int]:
    cells = column.cells
    is_words = not column.holds(lambda cell: _FIGURE.fullmatch(cell) or _PICTURE.fullmatch(cell))
    is_code = bool(re.search(r"\b(id|code|ref|no)\b", column.words))
    return (
        bool(cells) and (column.is_called("name") or (column.words == "card" and is_words)),
        column.holds(lambda cell: len(cell) <= 60) and is_words and not is_code,
        not (column.mentions("text") or column.mentions("flavour")),
        column.mentions("name") and 2 * len(set(cells)) > len(cells),
        len(set(cells)),
    )


def _names_files(column: _Column, endings: Sequence[str], exists: Callable[[str], bool]) -> bool:
    """One file is enough: a slip in another's name should be refused, not printed as a stat."""
    names = (
        name
        for cell in column.cells[:_TRIED]
        for name in ([cell] if _PICTURE.fullmatch(cell) else [cell + each for each in endings])
    )
    return any(name.lower().endswith(tuple(endings)) and exists(name) for name in names)


def _is_quantity(column: _Column) -> bool:
    called = LIKE_QTY.search(column.words) or column.is_called("qty")
    counts = column.cells and all(map(str.isdecimal, column.cells))
    return bool((called or role_of(column.words) == "qty") and counts)


def _texts(columns: Sequence[_Column]) -> list[_Column]:
    """None if several are alike, as Ability 1 and Ability 2 are: each then keeps its label."""
    worded = [c for c in columns if c.cells and not c.holds(_FIGURE.fullmatch)]
    prose = [c for c in worded if sum(map(len, c.cells)) > _PROSE * len(c.cells)]
    found = [c for c in worded if c.mentions("text")]
    found = found or [c for c in prose if not re.search("note|comment|todo", c.words)]
    return found if len(found) == 1 else [c for c in found if c.is_called("text")]
