"""The rulings that a chapter marks, read from rulings.toml, and their list in the appendix."""

from collections.abc import Mapping
from dataclasses import replace
from string import ascii_lowercase
from typing import Any

from dicepress.book.blocks import Ruling, Rulings
from dicepress.book.design import Column
from dicepress.book.lines import lines, no_runt
from dicepress.book.quotes import curled
from dicepress.book.rows import Row, inside, kept, side_by_side
from dicepress.book.ruling_marks import APPENDIX, Mark, drawn
from dicepress.errors import InputError, unknown
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Tag
from dicepress.press.pdf_writer import Anchor
from dicepress.press.text import Span
from dicepress.project.project import GameEntry
from dicepress.project.registry import built_in
from dicepress.storage.files import Files
from dicepress.storage.toml_file import Table, read_toml, read_words

COMMON = "content/book/rulings.toml"


def common_rulings(loader: ArtLoader) -> dict[str, Ruling]:
    """Those that hold in all of the inventor's games. They take the first letters in each."""
    table = read_words(loader.files, COMMON)
    return {key: _ruling(loader, table, key, n, "book", {}) for n, key in enumerate(table)}


class Citations:
    """Letters a game's rulings in the order that its chapter marks them."""

    def __init__(self, loader: ArtLoader, entry: GameEntry) -> None:
        self._loader, self._entry = loader, entry
        self._cited: dict[str, Ruling] = {}

    @property
    def listed(self) -> tuple[Ruling, ...]:
        return tuple(self._cited.values())

    def cite(self, key: str) -> Ruling | None:
        """None for a common ruling in a designer's own game, which has no original to keep to."""
        loader, entry = self._loader, self._entry
        common, inventors = (
            loader.once(COMMON, lambda: common_rulings(loader)),
            entry.id in built_in(),
        )
        if key in common:
            return self._cited.setdefault(key, common[key]) if inventors else None
        if key not in self._cited:
            path = f"content/{entry.id}/rulings.toml"
            if not loader.files.exists(path):
                raise InputError(f'ruling("{key}") needs the file {path}, with a table [{key}].')
            table = (read_words if Files().exists(path) else read_toml)(loader.files, path)
            if key not in table:
                raise unknown(f"{entry.title} ruling", key, [*table, *common])
            number = len(self._cited.keys() | (common if inventors else ()))
            self._cited[key] = _ruling(loader, table, key, number, entry.id, entry.context())
        return self._cited[key]


def _ruling(
    loader: ArtLoader, file: Table, key: str, number: int, owner: str, context: Mapping[str, Any]
) -> Ruling:
    table = file.table(key).only("ruling", "why")

    def sentence(name: str) -> str:
        text = loader.templates.render_string(table.text(name), context, table.place(name))
        loader.fonts.runs(text := curled(" ".join(text.split())), "label", table.place(name))
        return text

    rounds, index = divmod(number, len(ascii_lowercase))
    letter, anchor = ascii_lowercase[index] * (rounds + 1), f"{APPENDIX}/{owner}/{key}"
    return Ruling(letter, anchor, sentence("ruling"), sentence("why"), table.place())


def rulings_list(block: Rulings, column: Column) -> list[Row]:
    """Each hangs from its letter: the ruling in bold, and then the reason."""
    text = column.font("label", "small", leading=1.28)
    body = text.within(text.left + 1.7 * text.em, text.width - 1.7 * text.em)
    rows: list[Row] = []
    for ruling in block.listed:
        spans = [Span(ruling.text, bold=True), Span(f" {ruling.why}")]
        first, *rest = lines(body, no_runt(spans), ruling.place, 0.45 * text.em, None) or [Row(0)]
        (mark,) = lines(text, [drawn(Mark(ruling.letter, ""), text, raised=False)], kind=None)
        first = replace(first, items=(*mark.items, *first.items), anchor=Anchor(ruling.anchor))
        *held, last = inside(Tag("P"), [first, *rest])
        rows += [*kept(held, 200), last]
    if not block.title:
        return rows
    styled = column.whole().font("display", "body", column.swatch.line)
    name = lines(styled, column.design.words("continued", title=curled(block.title)), kind=None)
    header = side_by_side([[*name, Row(0.45 * text.em)]])
    return [*rows[:1], *(replace(row, header=header) for row in rows[1:])]
