"""The page that tells the players what has changed. It names no command and no option."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from dicepress.book.blocks import Block, Heading, Listing, Paragraph, Table
from dicepress.book.compose import compose
from dicepress.book.design import Align, Column, Design
from dicepress.book.headers_footers import with_headers
from dicepress.book.openers import masthead
from dicepress.book.quotes import curled
from dicepress.book.rows import Row, spaced
from dicepress.book.sections import section
from dicepress.diff.comparison import Comparison, counted_names, unmatched
from dicepress.diff.printable import Printable
from dicepress.diff.report import pages_in_words
from dicepress.diff.sentences import SentenceChange
from dicepress.diff.stored_pieces import StoredPiece
from dicepress.press.pdf_writer import Page
from dicepress.press.sheets.contents import listing
from dicepress.press.text import Span

TITLE = "What has changed"
BOOKS = {
    "rulebook.pdf": "The rulebook",
    "rulebook-booklet.pdf": "The booklet, as it comes from the printer",
    "kit.pdf": "The whole kit",
    "one-sheet.pdf": "The one-sheet edition",
}
# The most sentences and names for each game, tried in turn until all fits on one page.
LIMITS = (16, 10, 6, 3, 1)


def players_pages(
    found: Comparison, design: Design, kit: str, printable: Printable, printing: str
) -> list[Page]:
    """One page, unless too many games have changed. `printing` says how to print the file."""
    swatch = design.loader.swatch("cover")
    tried = []
    for most in LIMITS:
        rows_in = _Writer(found, kit, printable, printing, most).rows
        tried.append(section(design, TITLE, swatch, rows_in))
        if len(tried[-1].pages) == 1:
            break
    return list(with_headers(design, min(tried, key=lambda each: len(each.pages)), 1, None))


@dataclass(frozen=True)
class _Writer:
    found: Comparison
    kit: str
    printable: Printable
    printing: str
    most: int

    def rows(self, column: Column) -> list[Row]:
        found, loader = self.found, column.design.loader
        rows = [masthead(column, self.printable(self.kit, 80), TITLE, self._pitch())]
        for game in (*found.games, ""):
            if blocks := list(self._changes(game)):
                own = replace(column, swatch=loader.game_swatch(game)) if game else column
                shared = "The rest of the kit" if found.games else "The kit"
                title = found.title(game) if game else shared
                rows += self._section(title, game or "/shared", blocks, own)
        if blocks := list(self._printing()):
            rows += self._section("What to print", "/printing", blocks, column)
        return rows

    def _section(
        self, title: str, anchor: str, blocks: Sequence[Block], column: Column
    ) -> list[Row]:
        heading = Heading(2, self._text(self.printable(title, 80)), anchor)
        # The heading stands beside a first paragraph, and no table spreads beneath it.
        first = int(isinstance(blocks[0], Paragraph))
        rest = compose(blocks[first:], column.within(column.left, column.width))
        opening = compose([heading, *blocks[:first]], column)
        return [*spaced(opening, column.em), *spaced(rest, 0.6 * column.em)]

    def _pitch(self) -> str:
        if self.found.is_empty:
            return "Nothing. Keep playing with what you have."
        if self.found.reprint:
            return "Read this before you play, and swap in the pieces that follow."
        return "Read this before you play. There are no new pieces to cut out."

    def _changes(self, game: str) -> Iterator[Block]:
        """With no game, those of the book's own pages and of the shared pieces."""
        found = self.found
        yield from self._edition(game) if game else ()
        if rows := list(self._figures(game)):
            yield self._table(("What changed", "Was", "Now"), rows)
        changed = self._rules(game)
        # A row means nothing without its table.
        if rules := [each for each in changed if not each.is_table_row]:
            head = "The rules said", "They now say"
            yield self._table(head, [self._reworded(each) for each in rules[: self.most]])
        if rest := len(rules[self.most :]):
            more = f"{rest} more sentence{'s have' if rest > 1 else ' has'} changed"
            yield self._text(f"{more}, so read the new rules through.")
        elif len(rules) < len(changed):
            yield self._text("A table in the rules has changed, so use the new one.")
        elif not rules and any(each.game == game for each in found.sentences) and game:
            yield self._text(
                "The examples or the advice have changed, but the rules read the same."
            )
        yield from self._pieces(game)

    def _edition(self, game: str) -> Iterator[Paragraph]:
        old, new = self.found.marks(game)
        if game in self.found.removed:
            yield self._text("This game is no longer in the kit.")
        elif new and not old:
            yield self._text("This game is new. Its edition is ", new, ".")
        elif old and new and old != new:
            put_away = f". Put away any rules or reference card marked {old}."
            yield self._text("The new edition is ", new, put_away)
        elif new:
            yield self._text("Its edition is still ", new, ".")

    def _figures(self, game: str) -> Iterator[tuple[Paragraph, ...]]:
        """The settings, and the odds that have clearly changed."""
        found = self.found
        records = (each[game] for each in (found.old_games, found.new_games) if game in each)
        meanings = {key: said for each in records for key, said in each.meanings.items()}
        rows = [
            (meanings.get(each.key) or _plain(each.key), _plain(each.old), _plain(each.new))
            for each in found.settings
            if each.game == game
        ]
        odds = (figure for each in found.odds if each.game == game for figure in each.figures)
        rows += [figure[:3] for figure in odds if figure.changed and self.most > 1]
        for name, old, new in rows:
            yield self._text(curled(name)), self._text(old), self._text("", new)

    def _rules(self, game: str) -> list[SentenceChange]:
        rules = [each for each in self.found.sentences if each.game == game and each.kind == "rule"]
        if game:  # a card and a sheet mostly repeat the chapter
            return [each for each in rules if each.source == "chapter"] or rules
        # Where the book's own pages name a game, they only point to its changes.
        titles = [each.title for each in self.found.new_games.values()]
        return [each for each in rules if not any(t in f"{each.old} {each.new}" for t in titles)]

    def _reworded(self, change: SentenceChange) -> tuple[Paragraph, Paragraph]:
        old, new = (self.printable(each or "").split() for each in (change.old, change.new))
        was = _marked(old, new, "Nothing: this is new.")
        return was, _marked(new, old, "Nothing: it has gone.")

    def _pieces(self, game: str) -> Iterator[Paragraph]:
        new, old = (
            [p for p in each if p.game == game] for each in (self.found.reprint, self.found.discard)
        )
        added = unmatched(new, old)
        lists = {"Replace": unmatched(new, added), "Add": added, "Put away": unmatched(old, new)}
        for verb, pieces in lists.items():
            if pieces:
                these = "these pieces" if pieces[1:] else "this piece"
                yield self._text("", verb, f" {these}: {self._names(pieces)}.")

    def _names(self, pieces: Sequence[StoredPiece]) -> str:
        names, most = counted_names(pieces), max(self.most, 2)
        most += len(names) == most + 1  # "and 1 more" saves nothing
        return "; ".join(names[:most]) + f"; and {len(names) - most} more" * (len(names) > most)

    def _printing(self) -> Iterator[Block]:
        if self.printing:
            yield self._text(self.printing)
        if any(piece.shape.folds or piece.shape.ticks for piece in self.found.reprint):
            yield self._text("To fold and glue a new piece, follow its steps in the new kit.")
        items = [
            self._text("", f"{BOOKS[each.file]}:", f" {pages_in_words(each.new)}.")
            for each in self.found.pages
            if each.new and each.file in BOOKS
        ]
        if items:
            yield self._text("If you keep the rules on paper, print these pages of the new ones:")
            yield Listing(tuple((item,) for item in items), None)
        if titles := [label.title for label in self.found.labels]:
            yield self._text(f"The new kit also has a new envelope label for {listing(titles)}.")

    def _table(self, head: Sequence[str], rows: Sequence[tuple[Paragraph, ...]]) -> Table:
        left: tuple[Align, ...] = ("left",)
        return Table(tuple(map(self._text, head)), tuple(rows), left * len(head))

    def _text(self, *runs: str) -> Paragraph:
        """Every second run is bold."""
        spans = (Span(self.printable(run), bold=n % 2 == 1) for n, run in enumerate(runs) if run)
        return Paragraph(tuple(spans), TITLE)


def _marked(words: Sequence[str], others: Sequence[str], if_none: str) -> Paragraph:
    """The words that `others` lack are bold."""
    spans = tuple(
        Span(" ".join(words[start:end]) + " ", bold=verb != "equal" and bool(others))
        for verb, start, end, _, _ in SequenceMatcher(None, words, others, False).get_opcodes()
        if end > start
    )
    return Paragraph(spans or (Span(if_none, italic=True),), TITLE)


def _plain(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(_plain(each) for each in value if not isinstance(each, list))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value.replace("-", " ").replace("_", " ")
    return "–" if value is None else json.dumps(value)
