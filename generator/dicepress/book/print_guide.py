"""The print guide, which opens the kit: each game's pages, cutting work and stand-ins."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from dicepress.book.blocks import Block
from dicepress.book.compose import compose
from dicepress.book.design import Column, design_for
from dicepress.book.inserts import Inserts
from dicepress.book.kit_pages import KitPages, Ranges
from dicepress.book.lines import lines
from dicepress.book.manuscript import read_manuscript
from dicepress.book.openers import masthead
from dicepress.book.paging import paginate
from dicepress.book.rows import Row, Stack, stack
from dicepress.book.sections import encoded
from dicepress.errors import InputError
from dicepress.pieces.diagrams import emblem
from dicepress.pieces.recipes import Recipe
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.house_style import OVERHANG
from dicepress.press.page_order import padded
from dicepress.press.pdf_writer import Page
from dicepress.press.printed import PrintedSheet
from dicepress.press.work import Work
from dicepress.project.project import GameEntry

PATH = "content/book/tonight.md"
EDGE = 12
FOOT = 6  # for the page numbers of a guide of several pages
LEAST_SIZE = 8  # points: rather than smaller type, the guide takes more pages
LONG_SIZE = 10  # the type when it does


def print_guide(plan: Plan, loader: ArtLoader, pages: KitPages) -> list[Page]:
    """One page if its type can shrink to fit, and otherwise as many as it needs."""
    width, design = plan.options.page[0], design_for(plan, loader, plan.options.page)
    side = width - 2 * EDGE - min(design.measure, 0.75 * width) - OVERHANG
    column = design.column(loader.swatch("cover"), 1.3)
    column = replace(column, left=EDGE + side, width=width - 2 * EDGE - side, side=side)
    head = masthead(column)
    if page := _one_page(column, head, _blocks(plan, loader, pages, 1)):
        return [_encoded(column, page)]
    # The numbers in the guide depend on its length, and their width can lengthen it.
    length = 2
    while len(stacks := _pages(column, head, _blocks(plan, loader, pages, length))) > length:
        length = len(stacks)
    made = [_encoded(column, page, _footer(column, n)) for n, page in enumerate(stacks, 1)]
    return made + [Page(design.page)] * (length - len(made))


def _one_page(column: Column, head: Row, blocks: Sequence[Block]) -> Stack | None:
    size, room = column.style.size, column.design.page[1] - 2 * EDGE
    while (page := stack([head, *compose(blocks, column.font("body", size))])).height > room:
        # At best, the height falls with the square of the type's size.
        if page.height * (LEAST_SIZE / size) ** 2 > room:
            return None
        size = max(LEAST_SIZE, size - 0.25)
    return page


def _pages(column: Column, head: Row, blocks: Sequence[Block]) -> list[Stack]:
    rows = [head, *compose(blocks, column.font("body", min(column.style.size, LONG_SIZE)))]
    room = column.design.page[1] - 2 * EDGE - FOOT
    if max(row.height for row in rows) > room:
        problem = "a title or picture here is taller than the page. Make it smaller."
        raise InputError(problem, column.design.loader.files.place(PATH))
    return paginate(rows, room).pages(room)


def _footer(column: Column, number: int) -> Stack:
    words = column.design.words
    text = column.whole().font("label", "caption", column.design.colour("muted")).aligned("right")
    return stack(lines(text, f"{words('tonight')} · {words('page', number=number)}", kind=None))


def _encoded(column: Column, page: Stack, footer: Stack | None = None) -> Page:
    design = column.design
    made = encoded(design, replace(page, anchors=()), 0, design.page[1] - EDGE)
    foot = encoded(design, footer, 0, EDGE + 1).layers if footer else ()
    return replace(made, layers=(*made.layers, *foot))


def _blocks(plan: Plan, loader: ArtLoader, pages: KitPages, length: int) -> tuple[Block, ...]:
    """The guide's text, if it is `length` pages long."""
    inserts, options = Inserts(), plan.options
    ranges = Ranges(pages, padded(length, options), options.sides)
    listed = [_game(plan, loader, entry, ranges, inserts) for entry in plan.games]
    claimed = {part for game in listed for part in game["parts"]}
    extras = [
        {"title": each.title, **ranges.of(each.sheets)}
        for each in pages.parts
        if each.id not in claimed and each.sheets
    ]
    sheets = [sheet for part in pages.parts for sheet in part.sheets]
    context = {
        "games": listed,
        "extras": extras,
        "everything": ranges.of(sheets, range(1, pages.book + 1)),
        "sides": options.sides,
        "reverse_backs": options.backs_reversed,
        "paper": "A4" if options.paper == "a4" else "US Letter",
        "long": length > 1,
    }
    return read_manuscript(plan, loader, PATH, context, inserts, "tonight")


def _game(
    plan: Plan, loader: ArtLoader, entry: GameEntry, ranges: Ranges, inserts: Inserts
) -> dict[str, Any]:
    """A game's template context. Ordinary dice are listed apart, since most homes have some."""
    recipes, work = plan.most_pieces[entry.id].needed, [Work()]
    sheets: list[tuple[int, PrintedSheet]] = []
    dice: list[tuple[int, PrintedSheet]] = []
    for part in ranges.pages.parts:
        own = [recipe for recipe in recipes if recipe.part == part.id]
        if not (made := _made_by(own, part.work)):
            continue
        wanted = set(made)  # and a front with no pieces has the part's instructions
        found = [(n, s) for n, s in part.sheets if not s.pieces or wanted.intersection(s.pieces)]
        if all(recipe.kind == "cube" for recipe in own):
            dice += found
        else:
            sheets += found
            work += [part.work[piece] for piece in made]
    return {
        **ranges.of(sheets, ranges.pages.rules.get(entry.id, ())),
        "dice": ranges.of(dice),
        "title": entry.title,
        "emblem": inserts.icon(partial(emblem, loader, entry), 2.5),
        "work": dict(zip(Work._fields, map(sum, zip(*work, strict=True)), strict=True)),
        "stand_ins": _stand_ins(recipes),
        "parts": [recipe.part for recipe in recipes],
    }


def _stand_ins(recipes: Sequence[Recipe]) -> list[str]:
    """Each once, with those for dice first."""
    ordered = sorted(recipes, key=lambda recipe: recipe.kind != "cube")
    uses = dict.fromkeys(recipe.listing.stand_in.rstrip(".") for recipe in ordered)
    return [use for use in uses if use]


def _made_by(recipes: Sequence[Recipe], pieces: Iterable[str]) -> list[str]:
    """A piece's id is its set's, if it has one, then its recipe's, and then a number."""
    ids = "|".join(re.escape(recipe.id) for recipe in recipes)
    return list(filter(re.compile(rf"(set-\d+-)?({ids})-\d").match, pieces)) if recipes else []
