"""The pages before the chapters: the contents, how to use the book, and choosing a game."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from dicepress.book.blocks import Block, Figure, Heading
from dicepress.book.compose import compose
from dicepress.book.design import Column, Design
from dicepress.book.glance import SKILL_LEVELS, glance, head_to_head
from dicepress.book.lines import RULINGS, lines
from dicepress.book.manuscript import Inserts, read_manuscript
from dicepress.book.marks import at, stroke
from dicepress.book.openers import title
from dicepress.book.pictures import book_art
from dicepress.book.quotes import curled
from dicepress.book.rows import Row, stack
from dicepress.book.sections import Section, section
from dicepress.odds.figures import Odds
from dicepress.pieces.diagrams import emblem
from dicepress.pieces.recipes import Listing, Recipe
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Item, fitted
from dicepress.press.pdf_writer import Link
from dicepress.project.project import GameEntry
from dicepress.project.registry import built_in
from dicepress.shapes.plane import Box


def contents(design: Design, starts: Mapping[str, int]) -> Section:
    """`starts` gives the first page of each game and of the book's other sections."""
    inserts = Inserts()
    figure = Figure(partial(_entries, starts), wide=True)
    context = {"contents": lambda: inserts.figure(lambda: figure)}
    blocks = _preamble(design.plan, design.loader, "contents", inserts, context)
    return _own_section(design, "contents", blocks)


def handout_note(plan: Plan, loader: ArtLoader) -> tuple[Block, ...]:
    """The note that stands in for the book's front pages in a handout."""
    return _preamble(plan, loader, "handout", Inserts(), {})


def choosing(design: Design, odds: Mapping[str, Odds], usual: Mapping[str, Odds]) -> Section:
    """`usual` holds the usual table's odds, for the games whose `odds` are for another."""
    inserts = Inserts()

    def listed(found: Mapping[str, Odds]) -> list[dict[str, Any]]:
        return [_choice(design, each, found.get(each.id), inserts) for each in design.plan.games]

    context = {
        "seated": listed(odds),
        "games": listed({**odds, **usual}),  # a project's own page may say that these are for two
        "asked": design.plan.players,
        "roomy": design.side > 0,
        "booklet": design.booklet,
    }
    blocks = read_manuscript(
        design.plan, design.loader, "content/book/choosing.md", context, inserts, "choosing"
    )
    return _own_section(design, "choosing", blocks)


def _own_section(design: Design, key: str, blocks: Sequence[Block]) -> Section:
    def rows_in(column: Column) -> list[Row]:
        return [title(key, column), *compose(blocks, column)]

    return section(design, design.words(key), design.loader.swatch("cover"), rows_in)


def _preamble(
    plan: Plan, loader: ArtLoader, name: str, inserts: Inserts, context: Mapping[str, Any]
) -> tuple[Block, ...]:
    """The text that explains the mark of a ruling: every mark links to its heading."""
    inventors = [entry for entry in plan.games if entry.id in built_in()]
    changed = [
        entry.title
        for entry in inventors
        if any(entry.settings[option.key] != option.default for option in entry.engine.options)
    ]
    context = {
        **context,
        "inventors": bool(inventors),
        "changed": changed,
        "die": partial(inserts.die, loader),
    }
    blocks = read_manuscript(plan, loader, f"content/book/{name}.md", context, inserts, name)
    first = next((block for block in blocks if isinstance(block, Heading)), None)
    return tuple(replace(first, anchor=RULINGS) if first and b is first else b for b in blocks)


def _choice(
    design: Design, entry: GameEntry, odds: Odds | None, inserts: Inserts
) -> dict[str, Any]:
    loader, facts = design.loader, glance(design.words, entry, odds)
    recipes = design.plan.most_pieces[entry.id].recipes
    steps = {"level": facts.level, "most": len(SKILL_LEVELS)}
    meter = book_art(loader, "meter", steps, loader.swatch("cover").line)
    return asdict(facts) | {
        "id": entry.id,
        "fewest": min(entry.engine.seats),
        "most": max(entry.engine.seats),
        "randomiser": entry.engine.randomiser,
        "skill": head_to_head(odds.skill or 0, odds.players) if odds and facts.level else 0,
        "title": entry.title,
        "emblem": inserts.icon(partial(emblem, loader, entry), 2.5),
        "meter": inserts.icon(lambda: meter),
        "table": odds.players if odds else 0,
        "turns": odds.turns if odds else 0,
        "seconds": entry.seconds_a_turn,
        "simulated": bool(odds and odds.games),
        "prints": _listed_names(r for r in recipes if r.kind != "cube"),  # most homes have dice
    }


def _listed_names(recipes: Iterable[Recipe]) -> list[str]:
    """Each kind of piece once, singular or plural as its count requires."""
    counts: Counter[Listing] = Counter()
    for recipe in recipes:
        counts[recipe.listing] += recipe.count
    names = (each.singular if count == 1 else each.plural for each, count in counts.items())
    return list(dict.fromkeys(names))


def _entries(starts: Mapping[str, int], column: Column) -> list[Row]:
    whole, by_id = column.whole(), {entry.id: entry for entry in column.design.plan.games}
    *rows, last = (_entry(name, by_id.get(name), page, whole) for name, page in starts.items())
    return [*rows, replace(last, cost=0)]


def _entry(name: str, entry: GameEntry | None, page: int, column: Column) -> Row:
    design = column.design
    swatch = design.loader.game_swatch(name) if entry else column.swatch
    size = column.em * (3.1 if design.side else 2)
    text = column.within(column.left + size + 4, column.width - size - 4 - 3 * column.em)
    heading = text.font("display", "heading" if entry else "subheading", swatch.line, 1.1)
    rows = lines(heading, curled(entry.title) if entry else design.words(name))
    margin = heading.within(text.right, column.right - text.right)
    number = lines(margin.aligned("right"), str(page))
    items: list[Item] = [*rows[0].items, *number[0].items] if rows else []
    rows[:1] = [Row(number[0].height, tuple(items))]
    if entry and design.side:
        rows += lines(text.font("body", "small", leading=1.2), curled(entry.pitch))
    words = stack(rows)
    height = (
        max(words.height, size if entry else 0) + (5.5 if design.side else 2.2) * column.pictures**2
    )
    items = [
        stroke(design.colour("rule"), 0.2, (text.left, 0), (column.right, 0)),
        at(0, (words.height - height) / 2, *words.items),
    ]
    if entry:
        corner = column.left, -(height + size) / 2
        items.append(fitted(emblem(design.loader, entry), size, size, corner))
    link = Link(Box(column.left, -height, column.right, 0), name)
    return Row(height, tuple(items), cost=40, links=(link,))
