"""What a game's sheet says: its chapter's rules, what stands in for the pieces, and an example."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, Any, TypeGuard

from dicepress.book.blocks import (
    Block,
    Components,
    Figure,
    Heading,
    Listing,
    Notes,
    PageBreak,
    Paragraph,
    Quote,
    Strip,
    Table,
    spans_in,
)
from dicepress.book.game_text import Computed, without_pictures
from dicepress.book.inserts import ICON
from dicepress.book.one_sheet.boards import from_own_file
from dicepress.book.ruling_marks import is_mark
from dicepress.book.sections import LAST_RULES
from dicepress.book.strips import typeset
from dicepress.models.stand_ins import stand_in, stand_in_rolls
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.pdf_writer import ADDRESS
from dicepress.press.text import Span
from dicepress.project.project import GameEntry

if TYPE_CHECKING:
    from dicepress.decks.request import DeckRequest

FIRST_RULES = "/goal"
AFTER_THE_RULES = ("/examples", "/the-odds", "/variants")  # in a chapter with no "The end"
NEEDS = "content/book/one-sheet.md"


def sheet_text(plan: Plan, loader: ArtLoader, entry: GameEntry, computed: Computed) -> list[Block]:
    def read(path: str) -> tuple[Block, ...]:
        return without_pictures(plan, loader, entry, computed, path, **more)

    more = {"needs": _needs(plan, loader, entry), "stand_in_rolls": stand_in_rolls}
    chapter = read(f"content/{entry.id}/rules.md")
    own = from_own_file(loader, f"content/{entry.id}/one-sheet.md", read) or read(NEEDS)
    rules = _with_needs(plan, entry, _with_their_notes(_rules(chapter), chapter), own)
    # The sheet's own choice comes first, then the chapter's, and then any that was played.
    shown = [b.subject for b in (*own, *chapter) if isinstance(b, Figure)]
    strips = [each for each in shown if isinstance(each, Strip)]
    place = loader.files.place(f"content/{entry.id}/examples.toml")
    strips += [Strip(each, None, None, (), place) for each in computed.examples[:1]]
    example = _example(plan, entry, strips[0]) if strips else ()
    return [*_without_empty_sections(_plain(rules)), *example]


def _rules(chapter: Sequence[Block]) -> Sequence[Block]:
    """From "Goal" to the end of "The end". Without those, all that comes before the examples."""
    sections = {n: b.anchor for n, b in enumerate(chapter) if _opens_section(b)}

    def first(endings: str | tuple[str, ...]) -> int | None:
        return next((n for n, anchor in sections.items() if anchor.endswith(endings)), None)

    start, last = first(FIRST_RULES) or 0, first(LAST_RULES)
    following = (n for n in sections if last is not None and n > last)
    end = first(AFTER_THE_RULES) if last is None else next(following, None)
    return chapter[start if end is None or start < end else 0 : end]


def _with_their_notes(rules: Sequence[Block], chapter: Sequence[Block]) -> Sequence[Block]:
    """The rules may cite a footnote again that the chapter gave before them."""
    cited = {span.link for span in spans_in(rules)}
    earlier = takewhile(lambda block: all(block is not first for first in rules[:1]), chapter)
    notes = [n for b in earlier if isinstance(b, Notes) for n in b.listed if n.anchor in cited]
    return [*rules, Notes(tuple(notes))] if notes else rules


def _with_needs(
    plan: Plan, entry: GameEntry, rules: Sequence[Block], needs: Sequence[Block]
) -> list[Block]:
    """`needs` replace the list of components, or else get a section of their own."""
    for n, block in enumerate(rules):
        if isinstance(block, Figure) and isinstance(block.subject, Components):
            return [*rules[:n], *needs, *rules[n + 1 :]]
    second = next((n for n, b in enumerate(rules) if n and _opens_section(b)), len(rules))
    heading = _heading(plan, entry, "one_sheet_needs")
    return [*rules[:second], heading, *needs, *rules[second:]]


def _needs(plan: Plan, loader: ArtLoader, entry: GameEntry) -> list[dict[str, Any]]:
    """The game's components. Its mats are left out, since the sheet shows them."""
    recipes = [recipe for recipe in plan.pieces[entry.id].needed if recipe.kind != "track"]
    counts: Counter[str] = Counter()
    for recipe in recipes:
        counts[recipe.listing.singular] += recipe.count
    pieces = [
        {
            "count": counts[name],
            "name": name if counts[name] == 1 else recipe.listing.plural,
            "kind": recipe.kind,
            "stand_in": recipe.listing.stand_in.rstrip("."),
            "rolls": stand_in(loader.templates, faces)
            if (faces := recipe.spec.get("labels"))
            else "",
        }
        for name, recipe in {recipe.listing.singular: recipe for recipe in recipes}.items()
    ]
    return [*(_deck_need(plan, loader, deck) for deck in plan.decks_of(entry.id)), *pieces]


def _deck_need(plan: Plan, loader: ArtLoader, deck: "DeckRequest") -> dict[str, Any]:
    from dicepress.decks.components import deck_of, listed_name  # slow to import

    count = deck_of(loader, deck).total
    name = listed_name(plan.words, deck, count)
    return {"count": count, "name": name, "kind": "deck", "stand_in": "", "rolls": ""}


def _example(plan: Plan, entry: GameEntry, shown: Strip) -> Iterator[Block]:
    """In words, since the book's pictures show the kit's pieces."""
    example, words = shown.example, plan.words
    yield _heading(plan, entry, "one_sheet_example", title=typeset(example.title))
    story = example.events[-1].text if example.kind == "whole" else " ".join(example.lines)
    dice = [span for throw in shown.throws for span in (*map(_icon, throw), Span(" "))]

    def position(key: str, text: str) -> Paragraph:
        return Paragraph((Span(typeset(words(key, position=text)), italic=True),), shown.place)

    if example.after_text:
        yield position("one_sheet_before", example.before_text)
    yield Paragraph((*dice, Span(typeset(story))), shown.place)
    if example.after_text != example.before_text:
        yield position("one_sheet_after", example.after_text)


def _icon(die: Drawing) -> Span:
    return Span(drawing=die, height=ICON)


def _heading(plan: Plan, entry: GameEntry, key: str, **context: str) -> Heading:
    text = Paragraph((Span(plan.words(key, **context)),), plan.words.place(key))
    return Heading(2, text, f"{entry.id}/{key}")


def _opens_section(block: Block) -> TypeGuard[Heading]:
    return isinstance(block, Heading) and block.level <= 2


def _without_empty_sections(blocks: Sequence[Block]) -> Iterator[Block]:
    for n, block in enumerate(blocks, 1):
        following = (_opens_section(b) and b.level <= _level(block) for b in blocks[n : n + 1])
        if not (_opens_section(block) and all(following)):
            yield block


def _level(block: Block) -> int:
    return block.level if isinstance(block, Heading) else 0


def _plain(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The blocks without what only the book can show: examples, marks, links and page breaks."""
    kept: list[Block] = []
    for block in blocks:
        match block:
            case Figure(subject=Strip() | Components()) | PageBreak():
                continue
            case Paragraph():
                block = _unlinked(block)
            case Heading():
                block = replace(block, text=_unlinked(block.text))
            case Listing():
                block = replace(block, items=tuple(map(_plain, block.items)))
            case Notes(listed):
                block = Notes(tuple(note._replace(blocks=_plain(note.blocks)) for note in listed))
            case Quote():
                title = block.title and _unlinked(block.title)
                block = replace(block, title=title, blocks=_plain(block.blocks))
            case Table():
                head, *body = (tuple(map(_unlinked, row)) for row in (block.head, *block.body))
                block = replace(block, head=head, body=tuple(body))
        kept.append(block)
    return tuple(kept)


def _unlinked(paragraph: Paragraph) -> Paragraph:
    spans: list[Span] = []
    for span in paragraph.spans:
        if is_mark(span):  # the space that held it to its sentence goes too
            spans[-1:] = [replace(s, text=s.text.rstrip("\N{NO-BREAK SPACE}")) for s in spans[-1:]]
        elif isinstance(span.link, str) and not ADDRESS.match(span.link):
            spans.append(replace(span, link=None, fill=None))
        else:
            spans.append(span)
    return replace(paragraph, spans=tuple(spans))
