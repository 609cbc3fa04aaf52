"""Finds room for each game's envelope label: on its own sheets, or else on the shared ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from dicepress.errors import InputError
from dicepress.kit.boxes.stacks import deck_stacks
from dicepress.kit.packing.lots import Lot
from dicepress.kit.packing.sheet_plan import Leaf, sheet_count
from dicepress.pieces.diagrams import emblem
from dicepress.pieces.envelopes import DeckLine, Line, contents_of, goes_inside
from dicepress.pieces.label import POKER, SIZES, Label, blank_label
from dicepress.plan import Plan
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing
from dicepress.press.lines import phrase
from dicepress.press.piece import Piece
from dicepress.press.sheets.layout import Layout, Measure, box_of, lay_out, on_one_sheet
from dicepress.press.sheets.legend import WIDEST_HEADING
from dicepress.project.project import GameEntry
from dicepress.shapes.plane import Box, Point

if TYPE_CHECKING:
    from dicepress.decks.request import DeckRequest

Copy: TypeAlias = tuple[Label, int]  # with the number of its set, or 0


def emblems_of(plan: Plan, loader: ArtLoader) -> dict[str, Drawing]:
    """A job of its own, for the process that draws them for the book."""
    return {entry.id: loader.encoder.encoded(emblem(loader, entry)) for entry in plan.games}


def labelled_games(plan: Plan) -> list[GameEntry]:
    """Those that need anything, except a lone game whose box holds all its flat pieces."""
    games = [each for each in plan.games if plan.pieces[each.id].needed or plan.decks_of(each.id)]
    if len(plan.games) == 1 and plan.decks_of(plan.games[0].id) and _has_box(plan):
        needed = plan.pieces[plan.games[0].id].needed
        return games * any(goes_inside(recipe) and recipe.kind != "card" for recipe in needed)
    return games


def labels_of(
    plan: Plan, loader: ArtLoader, lots: Sequence[Lot], emblems: Mapping[str, Drawing]
) -> list[Label]:
    outlines = {id(item.recipe): item.piece.outline for lot in lots for item in lot.items}
    labels = []
    for entry in labelled_games(plan):
        decks = [_deck_line(plan, loader, deck) for deck in plan.decks_of(entry.id)]
        recipes, paper = plan.pieces[entry.id].needed, plan.options.paper
        contents = contents_of(loader, decks, recipes, lambda r: box_of(outlines[id(r)]), paper)
        named = entry.id, entry.title, entry.tagline, emblems[entry.id]
        labels.append(Label(loader, plan.words, *named, contents))
    return labels


def _deck_line(plan: Plan, loader: ArtLoader, deck: "DeckRequest") -> DeckLine:
    from dicepress.decks.components import deck_of, listed_name  # slow to import

    count, boxed = deck_of(loader, deck).total, _has_box(plan)
    sizes = [] if boxed else [Box(0, 0, *each.size) for each in deck_stacks(plan, loader, deck)]
    return DeckLine(Line(count, listed_name(plan.words, deck, count)), sizes, boxed)


def _has_box(plan: Plan) -> bool:
    return any(part.has_box for name, part in plan.parts.items() if name in plan.chosen)


@dataclass(frozen=True, slots=True)
class Labeller:
    plan: Plan
    measure: Measure

    def labelled(self, card: Sequence[Leaf], labels: Sequence[Label]) -> list[Leaf]:
        """Only a game's first label may add a sheet: those of its other sets need spare room."""
        leaves, sets = list(card), self.plan.sets
        numbers = range(1, sets + 1) if sets > 1 else [0]
        homes: dict[tuple[str, ...], list[int]] = {}
        for index, leaf in enumerate(leaves):
            if leaf.layout and not leaf.extra:
                homes.setdefault(leaf.games, []).append(index)
        waiting = {label.game: [(label, number) for number in numbers] for label in labels}
        for games, places in homes.items():
            if games:
                copies = _by_set([copy for game in games for copy in waiting.get(game, ())])
                left = self._in_spare_room(leaves, places, copies)
                waiting |= {game: [c for c in left if c[0].game == game] for game in games}
        copies = _by_set([copy for each in waiting.values() for copy in each])
        left = self._in_spare_room(leaves, homes.get((), []), copies)
        return leaves + self._on_new_sheets(left)

    def _in_spare_room(
        self, leaves: list[Leaf], places: Sequence[int], copies: list[Copy]
    ) -> list[Copy]:
        """Adds as many as fit to the leaves at these places, and returns the rest."""
        best: tuple[int, Piece, dict[int, int]] | None = None
        patterns = {place: _pattern(leaves[place]) for place in places}
        for upright, size in ((each, size) for each in (True, False) for size in SIZES):
            if best and best[0] == len(copies):
                break
            blank, shares, placed = self._blank(size, len(copies)), {}, 0
            rooms: dict[object, int] = {}  # a class's sets make many sheets of one pattern
            for place in reversed(places):  # the last sheet has the most room
                wanted, pattern = len(copies) - placed, patterns[place]
                if pattern not in rooms:
                    rooms[pattern] = self._room(leaves[place], blank, wanted, upright)
                shares[place] = min(rooms[pattern], wanted)
                placed += shares[place]
            if placed > (best[0] if best else 0) and _suit(copies[:placed], size):
                best = placed, blank, shares
        return self._added(leaves, copies, *best[1:]) if best else copies

    def _added(
        self, leaves: list[Leaf], copies: list[Copy], blank: Piece, shares: Mapping[int, int]
    ) -> list[Copy]:
        for place, share in sorted(each for each in shares.items() if each[1]):
            heading = self._heading(share)  # it may be worded anew, but must keep its width
            same = blank.heading and self.measure(heading) == self.measure(blank.heading)
            headed = replace(blank, heading=heading) if same else blank
            drawn = [label.drawn(headed, number) for label, number in copies[:share]]
            if layout := self._with(leaves[place], drawn):
                leaves[place] = replace(leaves[place], layout=layout, own=None)
                copies = copies[share:]
        return copies

    def _room(self, leaf: Leaf, blank: Piece, wanted: int, upright: bool) -> int:
        """How many labels fit. If `upright`, neither they nor any piece may be turned for it."""
        if not blank.heading and not any(p.outline == blank.outline for p in _pieces(leaf)):
            return 0
        count = 0
        while count < wanted and (layout := self._with(leaf, [blank] * (count + 1))):
            if upright and leaf.layout and _turned(layout) > _turned(leaf.layout):
                break
            count += 1
        return count

    def _with(self, leaf: Leaf, labels: Sequence[Piece]) -> Layout | None:
        return on_one_sheet([*_pieces(leaf), *labels], self.plan.options, self.measure)

    def _on_new_sheets(self, copies: Sequence[Copy]) -> list[Leaf]:
        """Enough for every first label. Those of other sets fill up the last."""
        if not (first := [copy for copy in copies if copy[1] <= 1]):
            return []
        options, title = self.plan.options, self.plan.words("envelope_labels")

        def laid_out(size: Point) -> list[Layout]:
            blank = replace(self._blank(size, 2), heading="")
            count = len(first)
            sheets = lay_out([blank] * len(copies), options)
            while len(sheets) > 1 and sum(len(each.pieces) for each in sheets[:-1]) >= count:
                sheets.pop()
            return sheets

        sizes = [size for size in SIZES if size != POKER and _suit(copies, size)]
        planned = min(map(laid_out, sizes), key=lambda s: (len(s), -sum(len(e.pieces) for e in s)))
        blanks = [piece for layout in planned for piece in layout.pieces]
        drawn = [label.drawn(blank, n) for (label, n), blank in zip(copies, blanks, strict=False)]
        layouts = lay_out(drawn, options)
        count = partial(sheet_count, self.plan, total=len(layouts))
        return [
            Leaf(layout, (), (title,), count(number=n), bookmarks=(title,) * (n == 1))
            for n, layout in enumerate(layouts, 1)
        ]

    def _blank(self, size: Point, count: int) -> Piece:
        return blank_label(size, self._heading(count), count > 1)

    def _heading(self, count: int) -> str:
        heading, place = phrase(
            self.plan.words, "envelope_labels" if count > 1 else "envelope_label"
        )
        if self.measure(heading) >= WIDEST_HEADING:
            raise InputError(f"this heading is over {WIDEST_HEADING} mm wide. Shorten it.", place)
        return heading


def _by_set(copies: Sequence[Copy]) -> list[Copy]:
    return sorted(copies, key=lambda copy: copy[1])


def _suit(copies: Sequence[Copy], size: Point) -> bool:
    return all(label.suits(size) for label in {label.game: label for label, _ in copies}.values())


def _pieces(leaf: Leaf) -> list[Piece]:
    return leaf.layout.pieces if leaf.layout else []


def _pattern(leaf: Leaf) -> object:
    batches = leaf.layout.batches if leaf.layout else ()
    return tuple((replace(b.block, source=0, first=0), b.straight, b.heading) for b in batches)


def _turned(layout: Layout) -> int:
    return sum(batch.block.turned for batch in layout.batches)
