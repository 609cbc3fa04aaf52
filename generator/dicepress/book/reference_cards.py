"""Each game's summary, as a poker-size card and on the book's back page."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from dicepress.book.blocks import Block
from dicepress.book.compose import compose
from dicepress.book.design import SMALLEST, Column, Design, design_for
from dicepress.book.edition_mark import edition_words
from dicepress.book.game_text import summary_of
from dicepress.book.glance import glance
from dicepress.book.lines import lines
from dicepress.book.marks import at
from dicepress.book.openers import banner, title
from dicepress.book.paging import paginate
from dicepress.book.rows import KEEP, Background, Row, boxed, spaced, stack
from dicepress.book.sections import Section
from dicepress.errors import InputError
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing, Item, Tag
from dicepress.press.exports.card_sizes import CARDS
from dicepress.press.house_style import panel
from dicepress.press.pdf_writer import Anchor, Link
from dicepress.press.piece import Piece
from dicepress.print_options import PAPERS
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Box, rectangle

POKER = CARDS["poker"]
SAFE, BLEED = 4.2, 10  # text keeps this far inside the cut, and colour runs this far beyond it
GUTTER, PADDING = 3.5, 2.8


def reference_cards(plan: Plan, loader: ArtLoader, entry: GameEntry) -> list[Piece]:
    """One card, or none if the game's summary.md is empty."""
    blocks = summary_of(plan, loader, entry)
    if not blocks:
        return []
    design, (width, height) = design_for(plan, loader, PAPERS["a4"]), POKER
    swatch = loader.game_swatch(entry.id)
    column = design.column(swatch, 1.26).within(SAFE, width - 2 * SAFE)
    players, edition = glance(design.words, entry, None).players, edition_words(plan.words, entry)
    head = banner(entry, players, column, 14, edition=edition)
    top = height - 3.2 - head.height - 2.6
    room = top - 3 - SAFE - 1
    for size in _sizes_from(10):
        rows = compose(blocks, column.font("label", size), 0.6)
        if (spare := room - stack(rows).height) >= 0:
            break
    else:
        raise InputError(
            f"this is too long for a reference card, even at {SMALLEST:g} pt. Shorten it.",
            loader.files.place(f"content/{entry.id}/summary.md"),
        )
    text = stack(rows, min(2, 1 + 0.7 * spare / (sum(row.elastic for row in rows) or 1)))
    items = (
        panel(Box(-BLEED, top, width + BLEED, height + BLEED), swatch.fill, radius=0),
        panel(Box(-BLEED, -BLEED, width + BLEED, 2.6), swatch.fill, radius=0),
        at(0, height - 3.2, *head.items),
        at(0, top - 3, *text.items),
    )
    name = design.words("aid", title=entry.title)
    front = Drawing(width, height, items)
    return [Piece(card_id(entry.id), name, rectangle(*POKER), front, grid=True)]


def card_id(game: str) -> str:
    return f"{game}-reference-1"


def quick_reference(
    design: Design,
    summaries: Sequence[tuple[GameEntry, Sequence[Block]]],
    starts: Mapping[str, int],
) -> Section:
    """Tiles, two across, in the largest type that needs no more pages than small type would."""
    column = design.column(design.loader.swatch("cover"), 1.24).whole()
    heading = title("reference", column, 0)

    def rows_at(size: float) -> list[Row]:
        text = column.font("label", size)
        width = (text.width - GUTTER) / 2
        lefts = (text.left, text.right - width)
        tiles = [
            _summary(entry, blocks, starts[entry.id], text.within(lefts[index % 2], width))
            for index, (entry, blocks) in enumerate(summaries)
        ]
        rows = [_tile_row(tiles[index : index + 2]) for index in range(0, len(tiles), 2)]
        room = design.height - heading.height - GUTTER
        if design.large or max(row.height for row in rows) > room:
            flowing = (_summary(*each, starts[each[0].id], text)[1] for each in summaries)
            rows = [row for run in flowing for row in spaced(run, GUTTER)]
        return [heading, *rows]

    sizes = [size for size in _sizes_from(design.sizes["body"]) if size >= 7.5]
    paged = cache(lambda size: paginate(rows_at(size), design.height))
    sizes = (sizes[-1:] if design.large else sizes) or [design.sizes["small"]]
    fewest = len(paged(sizes[-1]).ends)
    best = paged(sizes[bisect_left(sizes, True, key=lambda size: len(paged(size).ends) <= fewest)])
    return Section.of(design, design.words("reference"), column.swatch, best.pages(design.height))


def summary_panel(
    blocks: Sequence[Block], foot: str, column: Column, k: float, opens_page: bool = False
) -> list[Row]:
    """The quick reference of a book with one game, in type `k` times the size of the body's."""
    design, swatch, whole = column.design, column.swatch, column.whole()
    words, padding = design.words, 1.2 * column.em
    inner = whole.padded(padding).font("label", k * design.sizes["body"], leading=1.3)
    size = 0.7 * design.sizes["chapter"] if opens_page else design.sizes["heading"]
    styled, name = inner.font("display", size, swatch.on, 1.1), words("reference")
    heading = stack(lines(styled, name, words.place("reference"), kind="H1"))
    box = Box(whole.left, -heading.height - padding, whole.right, 0)
    items = panel(box, swatch.fill), at(0, -padding / 2, *heading.items)
    top = Row(box.height, items, cost=KEEP, anchor=Anchor("reference", name))
    small = inner.font("label", "caption", design.colour("muted"), 1.25)
    body = [*compose(blocks, inner), *lines(small, foot, words.place("edition_key"), 0.8 * padding)]
    first, *rest = boxed(body, Background(whole.left, whole.right, swatch.tint), 0.8 * padding)
    return [top, replace(first, gap=1), *rest]


def _sizes_from(largest: float) -> list[float]:
    return [largest - step / 2 for step in range(int(2 * (largest - SMALLEST)) + 1)]


def _summary(
    entry: GameEntry, blocks: Sequence[Block], page: int, column: Column
) -> tuple[Column, list[Row]]:
    design = column.design
    column = replace(column, swatch=design.loader.game_swatch(entry.id))
    inner = column.padded(PADDING)
    note = f"{glance(design.words, entry, None).players} · {design.words('page', number=page)}"
    tag = Tag("Link")
    head = banner(entry, note, inner, 1.3 * column.style.size, tag)
    box = Box(column.left, -head.height - 2.4, column.right, 0)
    items = (panel(box, column.swatch.fill), at(0, -1.2, *head.items))
    top = Row(
        box.height + 1.8,
        items,
        cost=KEEP,
        links=(
            Link(box, entry.id, design.words("contents_link", title=entry.title, number=page), tag),
        ),
    )
    first, *rest = compose(blocks, inner, 0.35)
    body = [replace(row, cost=max(row.cost, 30)) for row in (replace(first, gap=0), *rest)]
    return column, [top, *body, Row(2)]


def _tile_row(tiles: Sequence[tuple[Column, Sequence[Row]]]) -> Row:
    stacks = [(column, stack(rows)) for column, rows in tiles]
    height = max(each.height for _, each in stacks)
    items: list[Item] = []
    for column, each in stacks:
        background = panel(Box(column.left, -height, column.right, 0), None, column.swatch.strong)
        items += background, *each.items
    links = tuple(link for _, each in stacks for link in each.links)
    return Row(height, tuple(items), GUTTER, links=links)
