"""The kit's first page: for each game, what to print, how much to cut, and what can stand in."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Any

from dicepress.book.binding import bind
from dicepress.book.compose import compose
from dicepress.book.design import OVERHANG, SMALLEST, design_for
from dicepress.book.manuscript import Inserts, read_manuscript
from dicepress.book.marks import at
from dicepress.book.openers import masthead
from dicepress.book.rows import Stack, stack
from dicepress.errors import InputError
from dicepress.pieces.diagrams import emblem
from dicepress.pieces.parts import Part
from dicepress.pieces.recipes import Recipe, game_plan, shared_plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.piece import Piece, Sheet
from dicepress.print_options import PrintOptions
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import edges

PATH = "content/book/tonight.md"
EDGE = 12


@dataclass(frozen=True, slots=True)
class PartPages:
    part: Part
    sheets: Sequence[tuple[int, Sheet]]  # by page of the kit; instructions and blanks too


@dataclass(frozen=True, slots=True)
class KitPages:
    rules: Mapping[str, Sequence[int]]  # by game
    parts: Sequence[PartPages]


@dataclass(frozen=True, slots=True)
class Work:
    pieces: int
    metres: float  # of cutting
    folds: int
    tabs: int


def print_guide(
    loader: ArtLoader, games: Sequence[GameEntry], options: PrintOptions, pages: KitPages
) -> bytes:
    """Always exactly one page: its type shrinks until it fits."""
    inserts = Inserts()
    listed = [_game(loader, entry, options, pages, inserts) for entry in games]
    claimed = {part for game in listed for part in game["parts"]}
    extras = [
        {"title": each.part.title, **_by_stock(each.sheets)}
        for each in pages.parts
        if each.part.id not in claimed and each.sheets
    ]
    paper = "A4" if options.paper == "a4" else "US Letter"
    context = {"games": listed, "extras": extras, "sides": options.sides, "paper": paper}
    blocks = read_manuscript(loader, PATH, context, inserts, "tonight")
    (width, height), design = options.page, design_for(loader, options.page)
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
            raise InputError(problem, loader.project.files.place(PATH))
        size -= 0.25
    top = height - EDGE
    links = tuple(link.moved(0, top) for link in page.links)
    anchors = tuple((replace(anchor, title=""), top + y) for anchor, y in page.anchors)
    placed = Stack(height, (at(0, top, *page.items),), links, anchors)
    return bind(design, design.words("tonight"), [placed])


def page_ranges(numbers: Iterable[int]) -> str:
    """As a print dialogue takes them: 3-5, 9."""
    runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in spans)


def work_of(pieces: Sequence[Piece]) -> Work:
    outlines = [outline for piece in pieces for outline in (piece.outline, *piece.holes)]
    cuts = [cut for outline in outlines for cut in edges(outline)]
    cuts += [slit for piece in pieces for slit in piece.slits]
    folds = sum(len(piece.folds) for piece in pieces)
    tabs = sum(len(piece.tabs) for piece in pieces)
    return Work(len(pieces), sum(math.dist(*cut) for cut in cuts) / 1000, folds, tabs)


def _game(
    loader: ArtLoader, entry: GameEntry, options: PrintOptions, pages: KitPages, inserts: Inserts
) -> dict[str, Any]:
    """Ordinary dice are listed apart, since most homes have some."""
    recipes = game_plan(loader.project, entry, None, shared_plan(loader.project)).recipes
    pieces: list[Piece] = []
    sheets: list[tuple[int, Sheet]] = []
    dice: list[tuple[int, Sheet]] = []
    for each in pages.parts:
        own = [recipe for recipe in recipes if recipe.part == each.part.id]
        made = [piece for piece in each.part.pieces if _comes_from(piece, own)]
        if all(recipe.kind == "cube" for recipe in own):
            dice += _sheets_with(made, each, options)
        else:
            sheets += _sheets_with(made, each, options)
            pieces += [piece for piece in made if not piece.traced]
    return {
        **_by_stock(sheets, pages.rules.get(entry.id, ())),
        "dice": _by_stock(dice),
        "title": entry.title,
        "emblem": inserts.icon(emblem(loader, entry), 2.5),
        "work": asdict(work_of(pieces)),
        "stand_ins": _stand_ins(recipes),
        "parts": [recipe.part for recipe in recipes],
    }


def _by_stock(sheets: Sequence[tuple[int, Sheet]], paper: Iterable[int] = ()) -> dict[str, str]:
    """`paper` gives further pages for paper."""
    return {
        "paper": page_ranges([*paper, *(n for n, sheet in sheets if sheet.stock == "paper")]),
        "card": page_ranges(n for n, sheet in sheets if sheet.stock == "card"),
    }


def _stand_ins(recipes: Sequence[Recipe]) -> list[str]:
    """Each once, with those for dice first."""
    ordered = sorted(recipes, key=lambda recipe: recipe.kind != "cube")
    uses = dict.fromkeys(recipe.listing.stand_in.rstrip(".") for recipe in ordered)
    return [use for use in uses if use]


def _comes_from(piece: Piece, recipes: Sequence[Recipe]) -> bool:
    """A piece's id holds its recipe's, and then its number."""
    return any(f"-{piece.id}".partition(f"-{recipe.id}-")[2][:1].isdigit() for recipe in recipes)


def _sheets_with(
    pieces: Sequence[Piece], part: PartPages, options: PrintOptions
) -> list[tuple[int, Sheet]]:
    """The sheets that bear the pieces, their empty backs in duplex, and the part's instructions."""
    wanted = {piece.id for piece in pieces}
    found: list[tuple[int, Sheet]] = []
    for number, sheet in part.sheets if pieces else ():
        if sheet.blank:
            needed = options.sides == "duplex" and bool(found) and found[-1][0] == number - 1
        else:
            needed = not sheet.placements or any(p.piece.id in wanted for p in sheet.placements)
        if needed:
            found.append((number, sheet))
    return found
