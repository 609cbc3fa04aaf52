"""Which pieces share each sheet: a game's lie together, and the shared ones follow them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from dicepress.kit.packing.lots import Item, Lot, headed
from dicepress.plan import Plan
from dicepress.press.piece import Piece, Stock
from dicepress.press.sheets.layout import (
    Layout,
    Measure,
    frames_for,
    lay_out,
    on_one_sheet,
    runs_of,
)
from dicepress.shapes.packing import fewest_sheets, fits
from dicepress.templating.words import Words


@dataclass(frozen=True, slots=True)
class Leaf:
    """One physical sheet, before it is drawn."""

    layout: Layout | None  # None for one of a part's fixed sheets
    items: tuple[Item, ...]
    titles: tuple[str, ...]
    count: str
    games: tuple[str, ...] = ()  # those that cannot be played without it
    extra: bool = False
    own: tuple[str, int] | None = None  # the part and the index of its sheet that is just this
    bookmarks: tuple[str, ...] = ()

    @property
    def traced(self) -> bool:
        return any(item.piece.traced for item in self.items)


@dataclass(frozen=True, slots=True)
class Packer:
    plan: Plan
    measure: Measure

    def leaves(self, lots: Sequence[Lot], stock: Stock) -> list[Leaf]:
        by_game: dict[str, list[Lot]] = {}
        for lot in lots:
            if lot.stock == stock:
                by_game.setdefault(lot.game, []).append(lot)
        runs: list[list[Leaf]] = []
        for entry in self.plan.games:
            own = by_game.get(entry.id, [])
            decks = [lot for lot in own if lot.part.id in self.plan.decks]
            needed = [lot for lot in own if not lot.extra and lot.part.id not in self.plan.decks]
            # A template must stay whole, so nothing to be cut out joins it.
            kinds = groupby(sorted(needed, key=_traced), _traced)
            run = [leaf for _, alike in kinds for leaf in self._run([*alike], entry.title)]
            if decks:  # whose full sheets stay as they are
                run = [leaf for r in self._gathered([*map(self._part, decks), run]) for leaf in r]
            run = _marked([replace(leaf, games=(entry.id,)) for leaf in run], entry.title)
            if pair := self._pair(runs[-1] if runs else [], run):
                runs[-1] = [pair]
            elif run:
                runs.append(run)
            runs += ([replace(e, extra=True) for e in self._part(lot)] for lot in own if lot.extra)
        shared = self._gathered([self._part(lot) for lot in by_game.get("", ())])
        return [leaf for run in (*runs, *shared) for leaf in run]

    def _part(self, lot: Lot) -> list[Leaf]:
        return _marked(self._run([lot], lot.part.title), lot.part.title)

    def _run(self, lots: Sequence[Lot], title: str) -> list[Leaf]:
        """The lots on as few sheets as can be found. The parts' own win a tie."""
        items = [item for lot in lots for item in lot.items]
        apart = [list(_own_leaves(self.plan, lot)) for lot in lots if lot.whole]
        printed, complete = [leaf for run in apart for leaf in run], len(apart) == len(lots)
        if complete and len(lots) == 1:
            return printed
        layouts = self._laid_out(items, enough=max(map(len, apart), default=0))
        if complete and len(layouts) >= len(printed):
            return printed
        by_id = {item.piece.id: item for item in items}
        titles = {lot.part.id: lot.part.title for lot in lots if lot.whole}
        known = {_looks(leaf): leaf for leaf in printed}
        leaves = []
        for number, layout in enumerate(layouts, 1):
            on_it = tuple(by_id[piece.id] for piece in layout.pieces)
            part, *others = {item.part for item in on_it}
            name = title if others else titles.get(part, title)
            leaf = Leaf(layout, on_it, (name,), sheet_count(self.plan, number, len(layouts)))
            leaves.append(known.get(_looks(leaf), leaf))
        return leaves

    def _laid_out(self, items: Sequence[Item], enough: int) -> list[Layout]:
        """With headings, unless they cost a sheet. Some of the items alone took `enough`."""
        options, plain = self.plan.options, [item.piece for item in items]
        areas = [frame.area for frame in frames_for(options)[:2]]
        pieces = headed(items)
        runs = runs_of(pieces, options, self.measure)
        cramped = {p.id for r in runs if not any(fits(r.cells, a) for a in areas) for p in r.pieces}
        pieces = [old if old.id in cramped else new for old, new in zip(plain, pieces, strict=True)]
        if single := on_one_sheet(pieces, options, self.measure):
            return [single]
        least = max(enough, fewest_sheets([run.cells for run in runs_of(plain, options)], areas))
        layouts = lay_out(pieces, options, None if cramped else self.measure, least)
        if len(layouts) > least and _headings(pieces) != _headings(plain):
            return min(layouts, lay_out(plain, options, enough=least), key=len)
        return layouts

    def _pair(self, first: Sequence[Leaf], second: Sequence[Leaf]) -> Leaf | None:
        """One sheet for two games, if each had only one."""
        if len(first) != 1 or len(second) != 1 or len(first[0].games) != 1:
            return None
        one, other = first[0], second[0]
        pieces = headed((*one.items, *other.items), with_game=True)
        games = one.games + other.games
        titles = tuple(self.plan.project.games[game].title for game in games)
        both = self._joined(one, other, pieces)
        return both and replace(
            both, titles=titles, count=sheet_count(self.plan, 1, 1), games=games
        )

    def _gathered(self, runs: list[list[Leaf]]) -> list[list[Leaf]]:
        """Moves each part of a single sheet on to another's last, if there is room for it all."""
        for guest in runs[1:]:  # the first, which has the dice, stays first
            for host in runs:
                if len(guest) == 1 and host and host is not guest:
                    items = (*host[-1].items, *guest[0].items)
                    ways = headed(items), [item.piece for item in items]
                    joined = (self._joined(host[-1], guest[0], pieces) for pieces in ways)
                    if both := next(filter(None, joined), None):
                        host[-1] = both
                        guest.clear()
        return runs

    def _joined(self, host: Leaf, guest: Leaf, pieces: Sequence[Piece]) -> Leaf | None:
        if host.traced or guest.traced:
            return None
        if not (layout := on_one_sheet(pieces, self.plan.options, self.measure)):
            return None
        items, marks = host.items + guest.items, host.bookmarks + guest.bookmarks
        return Leaf(layout, items, host.titles + guest.titles, host.count, bookmarks=marks)


def sheet_count(plan: Plan, number: int, total: int) -> str:
    return Words(plan.project.templates, "sheets")("count", number=number, total=total)


def _own_leaves(plan: Plan, lot: Lot) -> Iterator[Leaf]:
    part, by_id = lot.part, {item.piece.id: item for item in lot.items}
    layouts = [*[None] * part.fixed, *part.layouts]
    for index, layout in enumerate(layouts):
        if layout is None or layout.pieces[0].stock == lot.stock:
            items = tuple(by_id[piece.id] for piece in layout.pieces) if layout else ()
            count = sheet_count(plan, index + 1, len(layouts))
            yield Leaf(layout, items, (part.title,), count, own=(part.id, index))


def _looks(leaf: Leaf) -> object:
    """Equal for two sheets that would print alike."""
    batches = leaf.layout.batches if leaf.layout else ()
    places = ((f.piece.id, f.piece.heading, f.matrix) for b in batches for f in b.fronts)
    return leaf.titles, leaf.count, leaf.layout and leaf.layout.frame, tuple(places)


def _marked(run: list[Leaf], title: str) -> list[Leaf]:
    return [replace(leaf, bookmarks=(title, *leaf.bookmarks)) for leaf in run[:1]] + run[1:]


def _traced(lot: Lot) -> bool:
    return any(item.piece.traced for item in lot.items)


def _headings(pieces: Sequence[Piece]) -> list[str]:
    return [piece.heading for piece in pieces]
