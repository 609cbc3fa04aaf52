"""The rulebook, in any edition. Chapters are set once; only the contents waits for their pages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from dicepress.book.binding import bind
from dicepress.book.blocks import Block
from dicepress.book.compose import compose
from dicepress.book.cover import cover
from dicepress.book.design import Column, Design, design_for
from dicepress.book.front import choosing, contents, handout_note
from dicepress.book.game_text import rules_of, summary_of
from dicepress.book.glance import glance
from dicepress.book.headers_footers import furnished, notes
from dicepress.book.openers import opener
from dicepress.book.reference_cards import quick_reference
from dicepress.book.rows import Row, Stack
from dicepress.book.sections import Section, section
from dicepress.odds.figures import Odds
from dicepress.press.art_loader import ArtLoader
from dicepress.print_options import PrintOptions
from dicepress.project.project import GameEntry


@dataclass(frozen=True, slots=True)
class Rulebook:
    pdf: bytes
    pages: int  # of the PDF: a booklet has two of the book's pages on each
    chapters: Mapping[str, range]  # the book's own page numbers, by game


def rulebook(
    loader: ArtLoader,
    games: Sequence[GameEntry],
    options: PrintOptions,
    *,
    seed: int,
    odds: Mapping[str, Odds],
    edition: Literal["full", "large", "booklet"] = "full",
    handout: bool = False,
    large_print: bool = False,
    players: int | None = None,
) -> Rulebook:
    """A handout is only its chapters. With `odds` empty, the book leaves all odds out."""
    design = design_for(
        loader, options.page, edition == "booklet", large_print or edition == "large"
    )
    chapters = {}
    for entry in games:
        blocks = rules_of(loader, entry, seed, odds.get(entry.id), players)
        if handout and entry is games[-1]:
            blocks += handout_note(loader, games)
        chapters[entry.id] = _chapter(design, entry, blocks, odds.get(entry.id))
    if handout and games:
        sections = {**chapters, "notes": _padding(design, _length(chapters))}
        pages, name = [], ", ".join(entry.title for entry in games)
    else:
        sections = _whole_book(design, games, odds, chapters)
        kit = loader.project.kit
        pages, name = [cover(design, games)], f"{kit.title} {kit.subtitle}".strip()
    starts = _starts(sections, len(pages) + 1)
    pages += _furnished(design, sections, starts)
    spans = {game: range(starts[game], starts[game] + len(c.pages)) for game, c in chapters.items()}
    return Rulebook(bind(design, name, pages), len(pages) // (2 if design.booklet else 1), spans)


def _chapter(
    design: Design, entry: GameEntry, blocks: Sequence[Block], odds: Odds | None
) -> Section:
    facts = glance(design.words, entry, odds)

    def rows_in(column: Column) -> list[Row]:
        return [opener(entry, facts, column), *compose(blocks, column)]

    return section(design, entry.title, design.loader.game_swatch(entry.id), rows_in)


def _whole_book(
    design: Design,
    games: Sequence[GameEntry],
    odds: Mapping[str, Odds],
    chapters: Mapping[str, Section],
) -> dict[str, Section]:
    """All that follows the cover. A page number's value never changes the length of anything."""
    summaries = [(entry, blocks) for entry in games if (blocks := summary_of(design.loader, entry))]
    listed = {"choosing": choosing(design, games, odds), **chapters}
    names = [*listed, *["reference"] * bool(summaries)]
    sections = {"contents": contents(design, games, dict.fromkeys(names, 0)), **listed}
    back = {}
    if summaries:
        back["reference"] = quick_reference(design, summaries, _starts(sections, 2))
    sections |= {"notes": _padding(design, 1 + _length(sections) + _length(back)), **back}
    starts = _starts(sections, 2)
    return sections | {"contents": contents(design, games, {name: starts[name] for name in names})}


def _length(sections: Mapping[str, Section]) -> int:
    return sum(len(each.pages) for each in sections.values())


def _padding(design: Design, length: int) -> Section:
    return notes(design, -length % 4 if design.booklet else 0)


def _starts(sections: Mapping[str, Section], first: int) -> dict[str, int]:
    starts = {}
    for name, each in sections.items():
        starts[name], first = first, first + len(each.pages)
    return starts


def _furnished(
    design: Design, sections: Mapping[str, Section], starts: Mapping[str, int]
) -> list[Stack]:
    return [
        furnished(design, each, index, starts[name] + index)
        for name, each in sections.items()
        for index in range(len(each.pages))
    ]
