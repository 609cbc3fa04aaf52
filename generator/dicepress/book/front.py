"""The book's own pages: the contents, how to use it, choosing a game, and the appendix."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import Any

from dicepress.book.blocks import Block, Contents, Figure, Heading, Ruling, Rulings
from dicepress.book.compose import compose
from dicepress.book.cover import cover
from dicepress.book.cover_art import cover_art
from dicepress.book.design import Column, Design, design_for, only_game
from dicepress.book.edition_mark import edition_key
from dicepress.book.glance import SKILL_LEVELS, Glance, glance, head_to_head
from dicepress.book.inserts import Inserts
from dicepress.book.manuscript import matter_files, read_manuscript
from dicepress.book.matter import read_matter, section_title
from dicepress.book.openers import title
from dicepress.book.passages import passages_of
from dicepress.book.pictures import book_art
from dicepress.book.rows import Row
from dicepress.book.ruling_marks import APPENDIX, RULINGS
from dicepress.book.rulings import common_rulings
from dicepress.book.sections import Section, encoded, section
from dicepress.errors import unknown
from dicepress.odds.figures import Odds
from dicepress.pieces.diagrams import emblem
from dicepress.pieces.recipes import Listing, Recipe
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.pictures import Window
from dicepress.project.project import GameEntry
from dicepress.project.registry import built_in


def cover_section(design: Design, facts: Glance | None = None) -> Section:
    return Section("", design.swatch, [encoded(design, cover(design, facts))], bare=True)


def contents_figure(design: Design, starts: Mapping[str, int]) -> Figure:
    own = (name for name in starts if name not in design.plan.project.games)
    return Figure(Contents(starts, {name: section_title(design, name) for name in own}))


def contents(design: Design, starts: Mapping[str, int]) -> tuple[Block, ...]:
    """`starts` gives the first page of each game and of the book's other sections."""
    inserts = Inserts()
    context = {
        "contents": lambda: inserts.figure(lambda: contents_figure(design, starts)),
        "listed": APPENDIX in starts,
    }
    return _preamble(design.plan, design.loader, "contents", inserts, context)


def handout_note(plan: Plan, loader: ArtLoader, listed: bool = True) -> tuple[Block, ...]:
    """The note that stands in for the book's front pages in a handout.

    `listed` says whether it has a list of rulings.
    """
    return _preamble(plan, loader, "handout", Inserts(), {"listed": listed})


def closing_notes(design: Design, entry: GameEntry, rulings: Sequence[Ruling]) -> tuple[Block, ...]:
    """All that a book of one game says after the rules, in place of its front pages."""
    plan, loader = design.plan, design.loader
    note = _preamble(plan, loader, "handout", Inserts(), {"listed": bool(rulings)})
    return *note, *appendix(plan, loader, {entry.id: rulings})


def choosing(
    design: Design, odds: Mapping[str, Odds], usual: Mapping[str, Odds]
) -> tuple[Block, ...]:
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
    # The key is added here, so that a project's own copy of the page gains it too.
    return *blocks, *edition_key(design.words, headed=design.side > 0)


def appendix(
    plan: Plan, loader: ArtLoader, rulings: Mapping[str, Sequence[Ruling]]
) -> tuple[Block, ...]:
    """The rulings that each game's chapter marks, with their reasons. Empty if there are none."""
    if not any(rulings.values()):
        return ()
    inserts = Inserts()

    def listed(some: Sequence[Ruling], title: str = "") -> str:
        return inserts.figure(lambda: Figure(Rulings(some, title))) if some else ""

    follows = plan.handout or bool(only_game(plan))  # the chapter, with no page of its own
    inventors = any(entry.id in built_in() for entry in plan.games)
    common = [*common_rulings(loader).values()] if inventors else []
    context = {
        "inventors": inventors,
        "handout": follows,
        "heading": design_for(plan, loader, plan.options.page).words(APPENDIX),
        "common": listed(common),
        "games": [
            {"id": entry.id, "title": entry.title, "rulings": listed(own, entry.title)}
            for entry in plan.games
            if (own := [each for each in rulings.get(entry.id, ()) if each not in common])
        ],
    }
    blocks = read_manuscript(plan, loader, "content/book/appendix.md", context, inserts, APPENDIX)
    return _anchored(blocks, APPENDIX) if follows else blocks


def readings(
    design: Design, games: Iterable[str], odds: Callable[[], Mapping[str, Odds]]
) -> Iterator[Callable[[], object]]:
    """Calls that read each of the book's own pages, to find their faults."""
    yield partial(cover_art, design.plan, design.loader, Window(1, 1))
    yield from (partial(read_matter, design, name) for name in matter_files(design.plan))
    if entry := design.only_game:
        yield partial(closing_notes, design, entry, ())
    else:
        yield partial(contents, design, dict.fromkeys(games, 0))
        yield lambda: choosing(design, odds(), {})


def own_section(design: Design, key: str, blocks: Sequence[Block]) -> Section:
    """One of the book's own sections; `key` names its title and its anchor."""

    def rows_in(column: Column) -> list[Row]:
        return [title(key, column), *compose(blocks, column)]

    made = section(design, design.words(key), design.swatch, rows_in)
    return replace(made, passages=passages_of(blocks, "advice" if key == "choosing" else "rule"))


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
    mixed = len(inventors) < len(plan.games) and not plan.handout
    context = {
        **context,
        "inventors": bool(inventors),
        "changed": changed,
        "only_for": [entry.title for entry in inventors] if mixed else [],
        "one_game": bool(only_game(plan)),
        "die": partial(inserts.die, loader),
        "ruling": lambda key: inserts.mark(_common(loader, str(key))),
    }
    blocks = read_manuscript(plan, loader, f"content/book/{name}.md", context, inserts, name)
    return _anchored(blocks, RULINGS)


def _anchored(blocks: Sequence[Block], anchor: str) -> tuple[Block, ...]:
    """The blocks, with links to `anchor` arriving at their first heading."""
    first = next((block for block in blocks if isinstance(block, Heading)), None)
    return tuple(replace(first, anchor=anchor) if first and b is first else b for b in blocks)


def _common(loader: ArtLoader, key: str) -> Ruling:
    if key not in (known := common_rulings(loader)):
        raise unknown("ruling", key, known)
    return known[key]


def _choice(
    design: Design, entry: GameEntry, odds: Odds | None, inserts: Inserts
) -> dict[str, Any]:
    loader, facts = design.loader, glance(design.words, entry, odds)
    recipes = design.plan.most_pieces[entry.id].recipes
    made = (recipe for recipe in recipes if recipe.kind != "cube")  # most homes have dice
    steps = {"level": facts.level, "most": len(SKILL_LEVELS)}
    meter = book_art(loader, "meter", steps, loader.swatch("cover").line)
    return asdict(facts) | {
        "length": 0 if entry.minutes else facts.length,  # as its odds give it
        "lasts": facts.length,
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
        "prints": _deck_names(design, entry) + _listed_names(made),
    }


def _deck_names(design: Design, entry: GameEntry) -> list[str]:
    if not (decks := design.plan.decks_of(entry.id)):
        return []
    from dicepress.decks.components import listed_name  # slow to import

    return [listed_name(design.words, deck, 2) for deck in decks]


def _listed_names(recipes: Iterable[Recipe]) -> list[str]:
    """Each kind of piece once, singular or plural as its count requires."""
    counts: Counter[Listing] = Counter()
    for recipe in recipes:
        counts[recipe.listing] += recipe.count
    names = (each.singular if count == 1 else each.plural for each, count in counts.items())
    return list(dict.fromkeys(names))
