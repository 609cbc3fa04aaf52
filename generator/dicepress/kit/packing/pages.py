"""The sheets of components.pdf and kit.pdf: every part's pieces, packed by stock and game."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from dicepress.errors import InputError
from dicepress.kit.jobs import Jobs
from dicepress.kit.packing.encoded_parts import EncodedPart
from dicepress.kit.packing.labels import Labeller, emblems_of, labelled_games, labels_of
from dicepress.kit.packing.lots import lots_of
from dicepress.kit.packing.sheet_plan import Leaf, Packer
from dicepress.kit.records import LabelRecord
from dicepress.kit.sheets import PrintedPart
from dicepress.pieces.label import NOUN
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.imposition import UNHATCHED, sides_of
from dicepress.press.page_order import combined, leaves_of
from dicepress.press.printed import PrintedSheet
from dicepress.press.sheets.layout import Layout
from dicepress.press.sheets.legend import heading_width

LABELS = "envelope-labels"  # stands as the part of a sheet that holds nothing else


class Packed(NamedTuple):
    pages: list[PrintedSheet]  # in the order for printing
    saving: str  # a sentence, if packing has saved any sheets
    labels: list[LabelRecord]


class _Sheet(NamedTuple):
    """Either new `sides`, or a part and the index of one of its `own` sheets."""

    sides: Sequence[PrintedSheet]
    own: tuple[str, int] | None
    bookmarks: Sequence[str]
    labels: Sequence[tuple[str, str]] = ()  # the title and the words of each on it


def packing(plan: Plan, jobs: Jobs) -> Callable[[Sequence[PrintedPart]], Packed]:
    """Starts the work, and returns a call that waits for it."""
    games, options = [entry.id for entry in plan.games], plan.options
    has_labels = plan.whole and bool(labelled_games(plan))
    emblems = has_labels and jobs.submit("emblems", emblems_of, games=games, tags=["summaries"])

    def packed(parts: Sequence[PrintedPart]) -> Packed:
        packable = [part.packable for part in parts if part.packable]
        args = packable, emblems() if emblems else {}
        sheets = jobs.submit("packing", _sheets, *args, games=games, weight=0)()
        own = {part.id: leaves_of(part.sheets, options) for part in parts if part.packable}
        runs = [_marked(own[s.own[0]][s.own[1]] if s.own else s.sides, s.bookmarks) for s in sheets]
        labelled = [
            (run[0], label) for run, s in zip(runs, sheets, strict=True) for label in s.labels
        ]
        runs += (_marked(part.sheets, [part.title]) for part in parts if not part.packable)
        # Paper, then card, so that the printer's tray is changed once.
        runs.sort(key=lambda run: run[0].stock == "card")
        pages = combined(runs, options)
        numbers = {id(page): number for number, page in enumerate(pages, 1)}
        labels = [LabelRecord(*label, numbers[id(page)]) for page, label in labelled]
        return Packed(pages, _saving(len(sheets), sum(map(len, own.values()))), labels)

    return packed


def _saving(sheets: int, unpacked: int) -> str:
    taken = f"{sheets:,} sheet{'s' * (sheets != 1)}"
    return f"Packed by game, the pieces take {taken} instead of {unpacked:,}." * (sheets < unpacked)


def _marked(pages: Sequence[PrintedSheet], titles: Sequence[str]) -> list[PrintedSheet]:
    first, *rest = pages
    for title in titles:
        first = first.bookmarked(title)
    return [first, *rest]


def _sheets(
    plan: Plan, loader: ArtLoader, parts: Sequence[EncodedPart], emblems: Mapping[str, Drawing]
) -> list[_Sheet]:
    """The job. It draws only labels, lines and legends: the pieces' art comes encoded."""
    lots = [lot for part in parts for lot in lots_of(plan, part)]
    measure, by_id = partial(heading_width, loader.fonts), {part.id: part for part in parts}
    paper, card = (Packer(plan, measure).leaves(lots, stock) for stock in ("paper", "card"))
    card = Labeller(plan, measure).labelled(card, labels_of(plan, loader, lots, emblems))
    on_card = {title for leaf in card for title in leaf.bookmarks}
    paper = [replace(e, bookmarks=tuple(t for t in e.bookmarks if t not in on_card)) for e in paper]
    return [
        _Sheet((), leaf.own, leaf.bookmarks)
        if leaf.own or not leaf.layout
        else _Sheet(
            _printed(plan, loader, leaf, leaf.layout, by_id),
            None,
            leaf.bookmarks,
            [(piece.name, piece.about) for piece in leaf.layout.pieces if piece.noun == NOUN],
        )
        for leaf in (*paper, *card)
    ]


def _printed(
    plan: Plan, loader: ArtLoader, leaf: Leaf, layout: Layout, parts: Mapping[str, EncodedPart]
) -> list[PrintedSheet]:
    on_it = [parts[part] for part in dict.fromkeys(item.part for item in leaf.items)]
    notes = [
        f"{part.title}: {note}" if on_it[1:] else note  # a note does not say what it is about
        for part in on_it
        if (note := part.note.removesuffix(UNHATCHED).rstrip())
    ]
    title = plan.words.listing(leaf.titles)
    draw = partial(sides_of, layout, title, leaf.count, loader, plan.options)
    sides = None
    while notes and not sides:
        with suppress(InputError):  # a note that has no room here is still in its part's own file
            sides = draw(" ".join(notes))
        notes.pop()
    part = on_it[0].id if on_it else LABELS
    printed = (PrintedSheet.of(side, loader, part) for side in sides or draw(""))
    return [replace(each, pieces=tuple(filter(None, each.pieces))) for each in printed]
