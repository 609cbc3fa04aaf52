"""Where a book's sections start, and how rules that take two pages come to face each other."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from dicepress.book.blocks import Ruling
from dicepress.book.sections import Section

Front: TypeAlias = dict[str, Section | None]  # the sections in order; None stands for a chapter


class Outline(NamedTuple):
    """All that the rest of the book needs to know of a chapter."""

    pages: int
    spread: bool
    rulings: tuple[Ruling, ...]


def outlines_of(chapters: Mapping[str, Section]) -> dict[str, Outline]:
    return {game: Outline(len(c.pages), c.spread, c.rulings) for game, c in chapters.items()}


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
    """The book, where a chapter may gain or lose a page so that the next opens on the left.

    `set_chapter` takes a game, and 0 for an even number of pages or 1 for an odd one.
    """
    fitted = dict(chapters)
    for before, game in pairwise(chapters):
        if fitted[game].spread and first_pages(front, outlines_of(fitted))[game] % 2:
            old = fitted[before]
            new = set_chapter(before, 1 - len(old.pages) % 2)
            if len(new.pages) != len(old.pages) and new.spread <= old.spread:
                fitted[before] = new
    outlines = outlines_of(fitted)
    return front if outlines == outlines_of(chapters) else set_front(outlines), fitted
