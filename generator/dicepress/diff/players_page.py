"""The page that tells the players what has changed. It names no command and no option."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from dicepress.book.blocks import Block, Heading, Listing, Paragraph, Table
from dicepress.book.compose import compose
from dicepress.book.design import Align, Column, Design
from dicepress.book.headers_footers import with_headers
from dicepress.book.kit_pages import page_ranges
from dicepress.book.openers import masthead
from dicepress.book.quotes import curled
from dicepress.book.rows import Row, spaced
from dicepress.book.sections import section
from dicepress.diff.comparison import Comparison, counted_names, unmatched
from dicepress.diff.printable import Printable
from dicepress.diff.sentences import SentenceChange
from dicepress.diff.stored_pieces import StoredPiece
from dicepress.press.pdf_writer import Page
from dicepress.press.text import Span
from dicepress.templating.words import Words

PLACE = "changes.pdf"
BOOKS = {  # each one's key in changes.toml
    "rulebook.pdf": "in_rulebook",
    "rulebook-booklet.pdf": "in_booklet",
    "kit.pdf": "in_kit",
    "one-sheet.pdf": "in_one_sheet",
}
# The most sentences and names for each game, tried in turn until all fits on one page.
LIMITS = (16, 10, 6, 3, 1)


def players_pages(
    found: Comparison, design: Design, kit: str, printable: Printable, printing: str
) -> list[Page]:
    """One page, unless too many games have changed. `printing` says how to print the file."""
    swatch, words = design.loader.swatch("cover"), design.loader.words("changes")
    tried = []
    for most in LIMITS:
        rows_in = _Writer(found, words, kit, printable, printing, most).rows
        tried.append(section(design, words("title"), swatch, rows_in))
        if len(tried[-1].pages) == 1:
            break
    return list(with_headers(design, min(tried, key=lambda each: len(each.pages)), 1, None))


@dataclass(frozen=True)
class _Writer:
    found: Comparison
    words: Words
    kit: str
    printable: Printable
    printing: str
    most: int

    def rows(self, column: Column) -> list[Row]:
        found, loader = self.found, column.design.loader
        rows = [masthead(column, self.printable(self.kit, 80), self.words("title"), self._pitch())]
        for game in (*found.games, ""):
            if blocks := list(self._changes(game)):
                own = replace(column, swatch=loader.game_swatch(game)) if game else column
                shared = self.words("rest_of_kit" if found.games else "kit")
                title = found.title(game) if game else shared
                rows += self._section(title, game or "/shared", blocks, own)
        if blocks := list(self._printing()):
            rows += self._section(self.words("printing"), "/printing", blocks, column)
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
            return self.words("nothing")
        return self.words("with_pieces" if self.found.reprint else "without_pieces")

    def _changes(self, game: str) -> Iterator[Block]:
        """With no game, those of the book's own pages and of the shared pieces."""
        found = self.found
        yield from self._edition(game) if game else ()
        if rows := list(self._figures(game)):
            yield self._table(("what_changed", "was", "now"), rows)
        changed = self._rules(game)
        # A row means nothing without its table.
        if rules := [each for each in changed if not each.is_table_row]:
            head = "rules_said", "rules_say"
            yield self._table(head, [self._reworded(each) for each in rules[: self.most]])
        if rest := len(rules[self.most :]):
            yield self._said("more_sentences", count=rest, several=rest > 1)
        elif len(rules) < len(changed):
            yield self._said("table_changed")
        elif not rules and any(each.game == game for each in found.sentences) and game:
            yield self._said("advice_changed")
        yield from self._pieces(game)

    def _edition(self, game: str) -> Iterator[Paragraph]:
        old, new = self.found.marks(game)
        if game in self.found.removed:
            yield self._said("game_removed")
        elif new:
            key = "game_added" if not old else "new_edition" if old != new else "same_edition"
            yield self._said(key, old=old, new=new)

    def _figures(self, game: str) -> Iterator[tuple[Paragraph, ...]]:
        """The settings, and the odds that have clearly changed."""
        found = self.found
        records = (each[game] for each in (found.old_games, found.new_games) if game in each)
        meanings = {key: said for each in records for key, said in each.meanings.items()}
        rows = []
        for each in (each for each in found.settings if each.game == game):
            meaning = meanings.get(each.key) or self._plain(each.key)
            name = self.words("setting", game=game, key=each.key, meaning=meaning)
            rows.append((name, self._plain(each.old), self._plain(each.new)))
        odds = (f for each in found.odds if each.game == game for f in each.figures_in(self.words))
        rows += [figure[:3] for figure in odds if figure.changed and self.most > 1]
        for name, old, new in rows:
            yield self._text(curled(name)), self._text(old), self._text("", new)

    def _rules(self, game: str) -> list[SentenceChange]:
        rules = [each for each in self.found.sentences if each.game == game and each.kind == "rule"]
        if game:  # a card and a sheet mostly repeat the chapter
            return [each for each in rules if each.source == "chapter"] or rules
        # Where the book's own pages name a game, they only point to its changes.
        titles = [each.title for each in self.found.new_games.values()]
        return [
            each
            for each in rules
            if each.source in ("front", "back")  # but the designer wrote these
            or not any(title in f"{each.old} {each.new}" for title in titles)
        ]

    def _reworded(self, change: SentenceChange) -> tuple[Paragraph, Paragraph]:
        old, new = (self.printable(each or "").split() for each in (change.old, change.new))
        was = self._marked(old, new, "sentence_added")
        return was, self._marked(new, old, "sentence_removed")

    def _pieces(self, game: str) -> Iterator[Paragraph]:
        new, old = (
            [p for p in each if p.game == game] for each in (self.found.reprint, self.found.discard)
        )
        added = unmatched(new, old)
        lists = {"replace": unmatched(new, added), "add": added, "put_away": unmatched(old, new)}
        for key, pieces in lists.items():
            if pieces:
                yield self._said(key, names=self._names(pieces), several=len(pieces) > 1)

    def _names(self, pieces: Sequence[StoredPiece]) -> str:
        names, most = counted_names(pieces), max(self.most, 2)
        most += len(names) == most + 1  # "and 1 more" saves nothing
        shown, rest = "; ".join(names[:most]), len(names[most:])
        return self.words("more_names", names=shown, count=rest) if rest else shown

    def _printing(self) -> Iterator[Block]:
        if self.printing:
            yield self._text(*self.printing.split("*"))
        if any(piece.shape.folds or piece.shape.ticks for piece in self.found.reprint):
            yield self._said("follow_steps")
        items = [
            self._said(BOOKS[each.file], pages=named_pages(self.words, each.new))
            for each in self.found.pages
            if each.new and each.file in BOOKS
        ]
        if items:
            yield self._said("reprint_rules")
            yield Listing(tuple((item,) for item in items), None)
        if titles := [label.title for label in self.found.labels]:
            yield self._said("new_labels", games=self.words.listing(titles))

    def _table(self, head: Sequence[str], rows: Sequence[tuple[Paragraph, ...]]) -> Table:
        left: tuple[Align, ...] = ("left",)
        return Table(tuple(map(self._said, head)), tuple(rows), left * len(head))

    def _said(self, key: str, **context: object) -> Paragraph:
        """The key's own asterisks mark what is bold. Those in its values stay text."""
        hidden = {k: v.replace("*", "\0") for k, v in context.items() if isinstance(v, str)}
        runs = self.words(key, **context | hidden).split("*")
        text = self._text(*(run.replace("\0", "*") for run in runs))
        return replace(text, place=self.words.place(key))

    def _text(self, *runs: str) -> Paragraph:
        """Every second run is bold."""
        spans = (Span(self.printable(run), bold=n % 2 == 1) for n, run in enumerate(runs) if run)
        return Paragraph(tuple(spans), PLACE)

    def _marked(self, words: Sequence[str], others: Sequence[str], if_none: str) -> Paragraph:
        """The words that `others` lack are bold."""
        spans = tuple(
            Span(" ".join(words[start:end]) + " ", bold=verb != "equal" and bool(others))
            for verb, start, end, _, _ in SequenceMatcher(None, words, others, False).get_opcodes()
            if end > start
        )
        return Paragraph(spans or (Span(self.words(if_none), italic=True),), PLACE)

    def _plain(self, value: object) -> str:
        if isinstance(value, list):
            return ", ".join(self._plain(each) for each in value if not isinstance(each, list))
        if isinstance(value, bool):
            return self.words("yes" if value else "no")
        if isinstance(value, str):
            return value.replace("-", " ").replace("_", " ")
        return "–" if value is None else json.dumps(value)


def named_pages(words: Words, pages: Sequence[int]) -> str:
    return words("pages", numbers=page_ranges(pages), several=len(pages) > 1)
