"""A game's sheet, laid out: a title, the rules in two columns, and the board below them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from dicepress.book.blocks import Block
from dicepress.book.compose import compose
from dicepress.book.design import LARGE_PRINT, Column, Design
from dicepress.book.edition_mark import edition_words
from dicepress.book.game_text import Computed
from dicepress.book.glance import Glance, glance_at_table
from dicepress.book.lines import balanced, lines
from dicepress.book.marks import at
from dicepress.book.one_sheet.boards import GAP, LEAST_SIZE, board_rows
from dicepress.book.one_sheet.text import sheet_text
from dicepress.book.openers import badge
from dicepress.book.paging import paginate
from dicepress.book.passages import Passage, passages_of
from dicepress.book.pictures import glyph
from dicepress.book.quotes import curled
from dicepress.book.rows import KEEP, Row, Stack, side_by_side, spaced, stack
from dicepress.book.sections import encoded
from dicepress.errors import InputError
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Text, tagged
from dicepress.press.pdf_writer import Anchor, Page
from dicepress.press.text import Span
from dicepress.project.project import GameEntry

WIDTH, GUTTER, EDGE = 190.0, 6.0, 8.5
SIZES = (LEAST_SIZE, 9.5, 10, 10.5, 11, 12)  # the body's, tried in turn
WORTH_OF_A_POINT, INSIDE_A_SECTION = 10, 12  # against a column's cost, in millimetres left empty
LEADING = 1.25
EMBLEM, TITLE = 15.0, 26  # in millimetres, and in points
FACTS, NUMBER = 46, 14  # the room on the right of the title and of the footer


class OneSheet(NamedTuple):
    pages: list[Page]
    passages: Sequence[Passage]


def set_sheet(plan: Plan, loader: ArtLoader, game: str, computed: Computed) -> OneSheet:
    """One page, unless the rules and the board need more at the smallest type."""
    entry = plan.project.games[game]
    design = _design(plan, loader, LEAST_SIZE)
    column = design.column(loader.game_swatch(game), LEADING)
    facts = glance_at_table(plan, entry, computed.odds, named=True)
    foot, top = _footer(column, entry), design.top
    depth = _heading(column, entry, facts).height + GAP
    design = replace(design, top=top - depth, bottom=EDGE + foot.height + GAP / 2)
    blocks = sheet_text(plan, loader, entry, computed)
    pages = _pages(design, entry, blocks)
    made = []
    for number, rows in enumerate(pages):
        whole = stack([_heading(column, entry, facts, bool(number)), *spaced(rows, GAP)])
        footer = tagged("Artifact" if number else "P", *foot.items)
        items = (*whole.items, at(0, EDGE + foot.height - top, footer))
        anchors = () if number else ((Anchor(game, entry.title), 0.0),)
        made.append(encoded(design, replace(whole, items=items, anchors=anchors), design.left, top))
    return OneSheet(made, passages_of(blocks))


def numbered(plan: Plan, loader: ArtLoader, page: Page, number: int) -> Page:
    """The page with its place in the file, for a print dialogue."""
    corner = (page.size[0] + WIDTH) / 2, EDGE + 1.03
    words = plan.words("one_sheet_page", number=number)
    text = Text(words, corner, "label-bold", LEAST_SIZE, anchor="end")
    return replace(page, layers=(*page.layers, loader.encoder.layer(tagged("Artifact", text))))


def _design(plan: Plan, loader: ArtLoader, size: float) -> Design:
    page = plan.options.page
    return Design(
        plan=plan,
        loader=loader,
        page=page,
        width=WIDTH,
        side=0,
        measure=WIDTH,
        top=page[1] - EDGE,
        bottom=EDGE,
        sizes=_sizes(size),
        smallest=LEAST_SIZE,
        booklet=False,
    )


def _sizes(body: float) -> dict[str, float]:
    larger = {"heading": 1.28 * body, "subheading": 1.12 * body}
    return larger | dict.fromkeys(("body", "small", "caption"), body)


class _Layout(NamedTuple):
    pages: list[list[Row]]  # the rows under each page's title
    cost: float  # of the place where the first column ends


def _pages(design: Design, entry: GameEntry, blocks: Sequence[Block]) -> list[list[Row]]:
    """In the largest type that takes no more pages, unless a smaller one breaks better."""
    sizes: Sequence[float] = SIZES
    if design.plan.large_print:
        design, sizes = replace(design, smallest=LARGE_PRINT), (LARGE_PRINT,)
    board = board_rows(design, entry)
    tried: list[tuple[float, list[list[Row]]]] = []
    for size in sizes:
        pages, cost = _laid_out(replace(design, sizes=_sizes(size)), entry, blocks, board)
        if tried and len(pages) > len(tried[0][1]):
            break
        tried.append((cost - WORTH_OF_A_POINT * size, pages))
    _, best = min(tried, key=itemgetter(0))
    if len(board) == 1:  # it may grow into the room that is left
        above = best[-1][:-1]
        room = design.height - (stack(above).height + GAP if above else 0)
        (grown,) = board_rows(design, entry, room)
        best[-1][-1] = grown if grown.height <= room else board[0]
    return best


def _laid_out(
    design: Design, entry: GameEntry, blocks: Sequence[Block], board: Sequence[Row]
) -> _Layout:
    across = 1 if design.large else 2
    column = design.column(design.loader.game_swatch(entry.id), LEADING)
    column = column.within(0, (WIDTH + GUTTER) / across - GUTTER)
    rows = compose(blocks, replace(column, sections=0.95), 0.35)
    if any(row.height > design.height for row in rows):
        problem = "a title or picture here is taller than the game's one sheet. Make it smaller."
        raise InputError(problem, design.loader.files.place(f"content/{entry.id}/rules.md"))
    columns, cost = _columns(rows, across, design.height, sum(r.gap + r.height for r in board))
    pages = [[_abreast(columns[n : n + across], column)] for n in range(0, len(columns), across)]
    for row in board:
        if stack([*pages[-1], row]).height > design.height + 1e-6:
            pages.append([])
        pages[-1].append(row)
    return _Layout(pages, cost)


def _columns(
    rows: Sequence[Row], across: int, depth: float, board: float
) -> tuple[list[Stack], float]:
    """Full columns, and then two even ones on the last page, above the `board` if they fit."""
    paging = paginate(rows, depth)
    columns = paging.pages(depth)
    full = (len(columns) - 1) // 2 * 2
    rest = paging.rows[paging.ends[full - 1] :] if full else rows
    for room in (depth - board, depth) if across == 2 and not rest[0].header else ():
        if even := _two_columns(rest, room):
            return columns[:full] + even[0], even[1]
    return columns, 0


def _two_columns(rows: Sequence[Row], room: float) -> tuple[list[Stack], float] | None:
    """Of nearly one depth, and parted between sections if they can be. None if they overflow."""
    depths = [0.0, *accumulate(row.gap + row.height for row in rows)]

    def both(end: int) -> tuple[float, float]:
        return depths[end] - rows[0].gap, depths[-1] - depths[end] - rows[end].gap

    def cost(end: int) -> float:
        inside = 0 if rows[end].anchor else INSIDE_A_SECTION + min(rows[end - 1].cost, 25)
        return (max(both(end)) - min(both(end))) / 3 + inside

    breaks = (n for n in range(1, len(rows)) if rows[n - 1].cost < KEEP and not rows[n].header)
    ends = [end for end in breaks if max(both(end)) <= room]
    if not ends:
        return None
    end = min(ends, key=cost)
    return [stack(rows[:end]), stack(rows[end:])], cost(end)


def _abreast(columns: Sequence[Stack], column: Column) -> Row:
    lefts = (0, column.width + GUTTER)
    return side_by_side(
        [Row(c.height, (at(x, 0, *c.items),), links=tuple(k.moved(x, 0) for k in c.links))]
        for x, c in zip(lefts, columns, strict=False)
    )


def _heading(column: Column, entry: GameEntry, facts: Glance, again: bool = False) -> Row:
    """The emblem, the title and the pitch, with the players and the time on the right."""
    design, ink, place = column.design, column.swatch.line, entry.table.place
    text = column.within(EMBLEM + 3, WIDTH - EMBLEM - 3 - FACTS)
    title = text.font("display", TITLE, ink, 1.02)
    words = lines(title, curled(entry.title), place("title"), kind="P" if again else "H1")
    words += balanced(text.font("body-italic", 9.5), curled(entry.pitch), place("pitch"))
    side = column.within(WIDTH - FACTS + 3, FACTS - 3).font("label-bold", fill=ink, leading=1.4)
    listed: list[Row] = []
    for name, fact in (("players", facts.players), ("time", facts.time), ("luck", facts.luck)):
        art, alt = glyph(design.loader, name, ink), design.words(f"{name}_alt")
        sign = Span(drawing=art, height=1.2, alt=alt)
        listed += lines(side, [sign, Span(f" {fact}")]) if fact else []
    row = side_by_side([words, [Row(0.8), *listed]])
    emblem = badge(design.loader, entry, EMBLEM / 2, -EMBLEM / 2, EMBLEM)
    return Row(max(row.height, EMBLEM), (emblem, *row.items))


def _footer(column: Column, entry: GameEntry) -> Stack:
    design = column.design
    text = column.within(0, WIDTH - NUMBER).font("label", fill=design.colour("muted"))
    kit = design.plan.project.kit.title
    words = curled(design.words("one_sheet_foot", kit="" if kit == entry.title else kit))
    words = f"{edition_words(design.words, entry)} · {words}"
    return stack(lines(text, words, design.words.place("one_sheet_foot"), kind=None))
