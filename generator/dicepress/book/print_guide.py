"""The print guide, which opens the kit: each game's pages, cutting work and stand-ins."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from dicepress.book.blocks import Block
from dicepress.book.compose import compose
from dicepress.book.design import Column, design_for
from dicepress.book.glance import Glance
from dicepress.book.inserts import Inserts
from dicepress.book.kit_pages import KitPages
from dicepress.book.manuscript import read_manuscript
from dicepress.book.openers import masthead
from dicepress.book.paging import paginate
from dicepress.book.rows import Row, Stack, stack
from dicepress.book.sections import Section, encoded
from dicepress.errors import InputError
from dicepress.pieces.diagrams import emblem
from dicepress.pieces.recipes import Recipe
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.folio import folio_at_foot, numbered
from dicepress.press.house_style import OVERHANG
from dicepress.press.pdf_writer import Page
from dicepress.press.work import RATES, Work

PATH = "content/book/tonight.md"
EDGE = 12
FOOT = 16  # for the page number
LEAST_SIZE = 8  # points: rather than smaller type, the guide takes more pages
LONG_SIZE = 10  # the type when it does


def print_guide(
    plan: Plan, loader: ArtLoader, pages: KitPages, glances: Mapping[str, Glance]
) -> Section:
    """One page if its type can shrink to fit, and otherwise as many as it needs.

    If those are more than `pages` allows it, its numbers are wrong, and it must be set again.
    """
    width, design = plan.options.page[0], design_for(plan, loader, plan.options.page)
    side = width - 2 * EDGE - min(design.measure, 0.75 * width) - OVERHANG
    column = design.column(design.swatch, 1.3)
    column = replace(column, left=EDGE + side, width=width - 2 * EDGE - side, side=side)
    kit, words = plan.project.kit, plan.words
    pitch = loader.words("pages")("guide_pitch") if pages.things else words("tonight_pitch")
    titles = f"{kit.title} {kit.subtitle}", words("tonight"), pitch
    head = masthead(column, *titles, kit.table.place("title"))
    blocks = partial(_blocks, plan, loader, pages, glances)
    page = _one_page(column, head, blocks(long=False)) if pages.guide == 1 else None
    stacks = [page] if page else _pages(column, head, blocks(long=True))
    made = [_encoded(column, each, number) for number, each in enumerate(stacks, 1)]
    return Section("", column.swatch, made, bare=True)


def _one_page(column: Column, head: Row, blocks: Sequence[Block]) -> Stack | None:
    size, room = column.style.size, column.design.page[1] - EDGE - FOOT
    while (page := stack([head, *compose(blocks, column.font("body", size))])).height > room:
        # At best, the height falls with the square of the type's size.
        if page.height * (LEAST_SIZE / size) ** 2 > room:
            return None
        size = max(LEAST_SIZE, size - 0.25)
    return page


def _pages(column: Column, head: Row, blocks: Sequence[Block]) -> list[Stack]:
    rows = [head, *compose(blocks, column.font("body", min(column.style.size, LONG_SIZE)))]
    room = column.design.page[1] - EDGE - FOOT
    if max(row.height for row in rows) > room:
        problem = "a title or picture here is taller than the page. Make it smaller."
        raise InputError(problem, column.design.loader.files.place(PATH))
    return paginate(rows, room).pages(room)


def _encoded(column: Column, page: Stack, number: int) -> Page:
    design = column.design
    made = encoded(design, replace(page, anchors=()), 0, design.page[1] - EDGE)
    return numbered(made, str(number), folio_at_foot(column.right), design.loader)


def _blocks(
    plan: Plan, loader: ArtLoader, pages: KitPages, glances: Mapping[str, Glance], long: bool
) -> tuple[Block, ...]:
    inserts, options = Inserts(), plan.options
    ranges = partial(pages.ranges, sides=options.sides)
    games = [
        {
            **ranges(pages.games[entry.id]),
            "dice": ranges(pages.dice[entry.id]),
            "title": entry.title,
            "emblem": inserts.icon(partial(emblem, loader, entry), 2.5),
            "players": glances[entry.id].players,
            "time": glances[entry.id].time,
            "work": _figures(pages.games[entry.id].work),
            "stand_ins": _stand_ins(plan.most_pieces[entry.id].needed),
            "parts": [recipe.part for recipe in plan.most_pieces[entry.id].needed],
        }
        for entry in plan.games
    ]
    needed = [recipe for entry in plan.games for recipe in plan.most_pieces[entry.id].needed]
    things = [
        {
            **ranges(listed),
            "title": title,
            "work": _figures(listed.work),
            "needed": is_needed,
            "stand_ins": _stand_ins([recipe for recipe in needed if recipe.part == part]),
        }
        for part, title, listed, is_needed in pages.things
    ]
    words, paper = loader.words("pages"), f"paper_{options.paper}"
    context = {
        "games": games,
        "things": things,
        "inventors": plan.project.kit.inventors,
        "extras": [{"title": title, **ranges(listed)} for title, listed in pages.extras],
        "everything": ranges(pages.everything),
        "rates": RATES._asdict(),
        "rate": {key: "½" if each == 0.5 else f"{each:g}" for key, each in RATES._asdict().items()},
        "one_sheet": bool(plan.one_sheets),
        "uncut": not any(_needs_printed_pieces(plan, entry.id) for entry in plan.one_sheets),
        "sets": plan.sets,
        "sides": options.sides,
        "reverse_backs": options.backs_reversed,
        "paper": words(paper) if paper in words else options.paper.title(),
        "long": long,
    }
    return read_manuscript(plan, loader, PATH, context, inserts, "tonight")


def _needs_printed_pieces(plan: Plan, game: str) -> bool:
    """Whether it has something that neither its one sheet nor a coin can replace."""
    return bool(plan.decks_of(game)) or any(r.kind == "board" for r in plan.pieces[game].needed)


def _figures(work: Work) -> dict[str, float]:
    """A project's own page may use `metres` and `tabs`."""
    sums = {"metres": work.straight + work.fiddly, "tabs": work.joints + work.held}
    return {**work._asdict(), **sums, "minutes": work.minutes}


def _stand_ins(recipes: Sequence[Recipe]) -> list[str]:
    """Each once, with those for dice first."""
    ordered = sorted(recipes, key=lambda recipe: recipe.kind != "cube")
    uses = dict.fromkeys(recipe.listing.stand_in.rstrip(".") for recipe in ordered)
    return [use for use in uses if use]
