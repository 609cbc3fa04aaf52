"""Where a book's sections start, and how rules that take two pages come to face each other."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from dicepress.book.blocks import Ruling
from dicepress.book.sections import Section

Front: TypeAlias = dict[str, Section | None]  # the sections in order; None stands for a chapter


class Outline(NamedTuple):
    """All that the rest of the book needs to know of a chapter."""

    pages: int
    spread: bool
    rulings: tuple[Ruling, ...]
    has_reference: bool = False


def outlines_of(chapters: Mapping[str, Section]) -> dict[str, Outline]:
    return {
        game: Outline(len(each.pages), each.spread, each.rulings, each.has_reference)
        for game, each in chapters.items()
    }


def first_pages(front: Front, outlines: Mapping[str, Outline]) -> dict[str, int]:
    starts, first = {}, 1
    for name, each in front.items():
        starts[name], first = first, first + (len(each.pages) if each else outlines[name].pages)
    return starts


def page_count(front: Front, outlines: Mapping[str, Outline]) -> int:
    return sum(len(each.pages) if each else outlines[name].pages for name, each in front.items())


def facing(
    front: Front,
    chapters: Mapping[str, Section],
    set_chapter: Callable[[str, int], Section],
    set_front: Callable[[Mapping[str, Outline]], Front],
) -> tuple[Front, Mapping[str, Section]]:
    """The book, where a chapter may gain or lose a page so that a later one opens on the left.

    `set_chapter` takes a game, and 0 for an even number of pages or 1 for an odd one.
    """
    fitted = dict(chapters)
    free: list[str] = []  # those whose length can change without moving an earlier spread
    for game, chapter in chapters.items():
        if chapter.spread and first_pages(front, outlines_of(fitted))[game] % 2:
            for earlier in reversed(free):
                old = fitted[earlier]
                new = set_chapter(earlier, 1 - len(old.pages) % 2)
                if (len(new.pages) - len(old.pages)) % 2 and new.spread <= old.spread:
                    fitted[earlier] = new
                    break
        free = [game] if chapter.spread else [*free, game]
    outlines = outlines_of(fitted)
    return front if outlines == outlines_of(chapters) else set_front(outlines), fitted
