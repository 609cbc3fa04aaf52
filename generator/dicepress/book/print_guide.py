"""The print guide, the kit's first page: each game's pages, cutting work and stand-ins."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from dicepress.book.compose import compose
from dicepress.book.design import OVERHANG, SMALLEST, design_for
from dicepress.book.manuscript import Inserts, read_manuscript
from dicepress.book.openers import masthead
from dicepress.book.rows import stack
from dicepress.book.sections import encoded
from dicepress.errors import InputError
from dicepress.pieces.diagrams import emblem
from dicepress.pieces.recipes import Recipe
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.pdf_writer import Page
from dicepress.press.piece import Piece
from dicepress.press.printed import PrintedSheet
from dicepress.print_options import PrintOptions
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import edges

PATH = "content/book/tonight.md"
EDGE = 12


class Work(NamedTuple):
    pieces: int = 0
    metres: float = 0  # of cutting
    folds: int = 0
    tabs: int = 0


_Numbered: TypeAlias = Sequence[tuple[int, PrintedSheet]]  # by page of the kit


class PartPages(NamedTuple):
    id: str
    title: str
    work: Mapping[str, Work]  # by piece
    sheets: _Numbered  # instructions and blanks too


class KitPages(NamedTuple):
    rules: Mapping[str, Sequence[int]]  # by game
    parts: Sequence[PartPages]


def print_guide(plan: Plan, loader: ArtLoader, pages: KitPages) -> Page:
    """Always exactly one page: its type shrinks until it fits."""
    inserts, options = Inserts(), plan.options
    listed = [_game(plan, loader, entry, pages, inserts) for entry in plan.games]
    claimed = {part for game in listed for part in game["parts"]}
    extras = [
        {"title": each.title, **_by_stock(each.sheets)}
        for each in pages.parts
        if each.id not in claimed and each.sheets
    ]
    paper = "A4" if options.paper == "a4" else "US Letter"
    context = {"games": listed, "extras": extras, "sides": options.sides, "paper": paper}
    blocks = read_manuscript(plan, loader, PATH, context, inserts, "tonight")
    (width, height), design = options.page, design_for(plan, loader, options.page)
    side = width - 2 * EDGE - min(design.measure, 0.75 * width) - OVERHANG
    column = design.column(loader.swatch("cover"), 1.3)
    column = replace(column, left=EDGE + side, width=width - 2 * EDGE - side, side=side)
    head = masthead(column)
    size = design.sizes["body"]
    while True:
        page = stack([head, *compose(blocks, column.font("body", size))])
        if page.height <= height - 2 * EDGE:
            break
        if size <= SMALLEST:
            problem = "this does not fit on one page. Shorten it, or build fewer games at once."
            raise InputError(problem, loader.files.place(PATH))
        size -= 0.25
    return encoded(design, replace(page, anchors=()), 0, height - EDGE)


def page_ranges(numbers: Iterable[int]) -> str:
    """As a print dialogue takes them: 3-5, 9."""
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in spans)


def work_of(piece: Piece) -> Work:
    """The work of making a piece. Zero for a template, which is traced and not cut."""
    cuts = [cut for outline in (piece.outline, *piece.holes) for cut in edges(outline)]
    metres = sum(math.dist(*cut) for cut in cuts) / 1000
    return Work() if piece.traced else Work(1, metres, len(piece.folds), len(piece.tabs))


def _game(
    plan: Plan, loader: ArtLoader, entry: GameEntry, pages: KitPages, inserts: Inserts
) -> dict[str, Any]:
    """A game's template context. Ordinary dice are listed apart, since most homes have some."""
    recipes, work = plan.most_pieces[entry.id].recipes, [Work()]
    sheets: list[tuple[int, PrintedSheet]] = []
    dice: list[tuple[int, PrintedSheet]] = []
    for part in pages.parts:
        own = [recipe for recipe in recipes if recipe.part == part.id]
        made = [piece for piece in part.work if _comes_from(piece, own)]
        if all(recipe.kind == "cube" for recipe in own):
            dice += _sheets_with(set(made), part.sheets, plan.options)
        else:
            sheets += _sheets_with(set(made), part.sheets, plan.options)
            work += [part.work[piece] for piece in made]
    return {
        **_by_stock(sheets, pages.rules.get(entry.id, ())),
        "dice": _by_stock(dice),
        "title": entry.title,
        "emblem": inserts.icon(partial(emblem, loader, entry), 2.5),
        "work": dict(zip(Work._fields, map(sum, zip(*work, strict=True)), strict=True)),
        "stand_ins": _stand_ins(recipes),
        "parts": [recipe.part for recipe in recipes],
    }


def _by_stock(sheets: _Numbered, paper: Iterable[int] = ()) -> dict[str, str]:
    """The page ranges to print on paper and on card. `paper` adds pages to the first."""
    return {
        "paper": page_ranges([*paper, *(n for n, sheet in sheets if sheet.stock == "paper")]),
        "card": page_ranges(n for n, sheet in sheets if sheet.stock == "card"),
    }


def _stand_ins(recipes: Sequence[Recipe]) -> list[str]:
    """Each once, with those for dice first."""
    ordered = sorted(recipes, key=lambda recipe: recipe.kind != "cube")
    uses = dict.fromkeys(recipe.listing.stand_in.rstrip(".") for recipe in ordered)
    return [use for use in uses if use]


def _comes_from(piece: str, recipes: Sequence[Recipe]) -> bool:
    """A piece's id contains its recipe's id, followed by a number."""
    return any(f"-{piece}".partition(f"-{recipe.id}-")[2][:1].isdigit() for recipe in recipes)


def _sheets_with(pieces: set[str], sheets: _Numbered, options: PrintOptions) -> _Numbered:
    """The sheets that hold the pieces, their empty backs in duplex, and the part's instructions."""
    found: list[tuple[int, PrintedSheet]] = []
    for number, sheet in sheets if pieces else ():
        if sheet.blank:
            needed = options.sides == "duplex" and bool(found) and found[-1][0] == number - 1
        else:
            needed = not sheet.pieces or not pieces.isdisjoint(sheet.pieces)
        if needed:
            found.append((number, sheet))
    return found
