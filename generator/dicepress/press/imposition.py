"""Pieces on sheets, with their backs, in the order for printing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing, Group, Item, tagged
from dicepress.press.lines import Phrase, phrase
from dicepress.press.page_order import combined
from dicepress.press.piece import Piece, Sheet, Stock
from dicepress.press.sheets import marks
from dicepress.press.sheets.contents import AltText
from dicepress.press.sheets.folio import beside_folio, folio_of
from dicepress.press.sheets.layout import SIDE, Layout, behind, box_of, lay_out
from dicepress.press.sheets.legend import KEY, TRACING_KEY, Legend, caption, heading, legend
from dicepress.press.sheets.room import require_room
from dicepress.print_options import PrintOptions
from dicepress.progress import tracked
from dicepress.shapes.packing import corners, holds
from dicepress.shapes.plane import Box, Matrix, bounds, shift

STOCKS: tuple[Stock, ...] = ("paper", "card")
UNHATCHED = "Glue behind unhatched tabs."  # an older project's notes end in this, on every sheet


def impose(
    pieces: Sequence[Piece], title: str, loader: ArtLoader, options: PrintOptions, note: str = ""
) -> list[Sheet]:
    """One part's pages: paper, then card. `note` is one more line of advice for each sheet."""
    return imposed(layouts_of(pieces, options), title, loader, options, note)


def layouts_of(pieces: Sequence[Piece], options: PrintOptions) -> list[Layout]:
    require_room(pieces, options)
    stocks = ([piece for piece in pieces if piece.stock == stock] for stock in STOCKS)
    return [layout for own in stocks for layout in lay_out(own, options)]


def imposed(
    layouts: Sequence[Layout], title: str, loader: ArtLoader, options: PrintOptions, note: str
) -> list[Sheet]:
    count = partial(loader.words("sheets"), "count", total=len(layouts))
    leaves = [
        sides_of(layout, title, count(number=number), loader, options, note)
        for number, layout in enumerate(tracked(layouts, "Laying out the sheets"), 1)
    ]
    return combined(leaves, options)


def sides_of(
    layout: Layout, title: str, count: str, loader: ArtLoader, options: PrintOptions, note: str
) -> list[Sheet]:
    """One sheet's front, and its back if anything prints there. `count` is such as "1 of 2"."""
    leaf = _Leaf(layout, layout.pieces[0].stock, title, count, loader, options)
    return [leaf.front(note), *leaf.back()]


@dataclass(frozen=True, slots=True)
class _Leaf:
    """One physical sheet."""

    layout: Layout
    stock: Stock
    title: str
    count: str
    loader: ArtLoader
    options: PrintOptions

    @property
    def pieces(self) -> list[Piece]:
        return self.layout.pieces

    @property
    def has_back(self) -> bool:
        return self.options.two_sided and any(piece.back for piece in self.pieces)

    @property
    def traced(self) -> bool:
        return all(piece.traced for piece in self.pieces)

    def front(self, note: str) -> Sheet:
        batches, bleed = self.layout.batches, self.options.bleed
        placements = [front for batch in batches for front in batch.fronts]
        for batch in batches:
            if batch.block.axis:
                placements += [behind(front, batch.block.mirror) for front in batch.fronts]
        strokes = marks.strokes_of(self.layout, bleed)
        outlines = marks.outlines_of(batches, on_art=bleed > 0)
        kinds: list[marks.Kind] = [*strokes, "cut"] if outlines else [*strokes]
        head, foot = self._legend(note, kinds)
        alt = AltText(self.loader, self.title).of_fronts(self.pieces, self.options.sides == "fold")
        figure = tagged("Figure", *(marks.art_of(each, bleed) for each in placements), alt=alt)
        title, facts = (replace(head, items=(item,)) for item in head.items)
        # A shared part's sheets have one title, so the words that name their games come next.
        shared = any(piece.game for piece in self.pieces)
        items = (
            *((title, figure, facts) if shared else (head, figure)),
            *marks.drawn(strokes, self.loader.ink),
            *outlines,
            *(heading(self.loader.fonts, b.block.heading, b.heading) for b in batches if b.heading),
            foot,
        )
        drawing, folio = Drawing(*self.options.page, items), folio_of(self.layout, self.options)
        return Sheet(drawing, self.stock, tuple(placements), folio=folio)

    def back(self) -> list[Sheet]:
        """The page behind, if anything prints on it."""
        if not self.has_back:
            return []
        options, batches = self.options, self.layout.batches
        flip, offset = Matrix(a=-1, e=options.page[0]), shift(*options.offset)
        mirror = flip.then(offset)
        fronts = (front for batch in batches for front in batch.fronts if front.piece.back)
        placements = tuple(behind(front, mirror) for front in fronts)
        if not holds(Box(0, 0, *options.page), bounds(p for b in placements for p in b.outline)):
            raise InputError(
                f"an offset of {options.offset[0]:g},{options.offset[1]:g} mm pushes the backs of "
                f'"{self.title}" off the paper. Use a smaller one, or --sides fold.',
                "--offset",
            )
        backed = [batch for batch in batches if any(front.piece.back for front in batch.fronts)]
        lines: list[Item] = marks.outlines_of(backed, marks.FAINT)
        crops = marks.strokes_of(self.layout, options.bleed).get("crop", ())
        lines.append(marks.pen("crop", crops, marks.FAINT))
        strip = bounds(flip.points(corners(self.layout.frame.strip)))
        strip = beside_folio(strip, max(map(abs, options.offset)))
        facts = phrase(self.loader.words("sheets"), "back", sheet=self.count)
        label = caption(self.loader.fonts, strip, self.title, facts)
        alt = AltText(self.loader, self.title).of_backs(
            [placement.piece for placement in placements]
        )
        items = (
            Group((label,), offset),
            tagged("Figure", *(marks.art_of(each, options.bleed) for each in placements), alt=alt),
            Group(tuple(lines), mirror),
        )
        folio = folio_of(self.layout, options, back=True)
        return [Sheet(Drawing(*options.page, items), self.stock, placements, "back", folio=folio)]

    def _legend(self, note: str, kinds: Sequence[marks.Kind]) -> Legend:
        words, strip = self.loader.words("sheets"), self.layout.frame.strip
        about = {"sheet": self.count, "stock": words(self.stock)}
        if min(strip.width, strip.height) < SIDE[0] - 0.01:
            batch, name = self.layout.batches[0], "facts_without_ruler"
            box = box_of(batch.fronts[0].piece.outline)
            about |= {"width": f"{box.width:.1f}", "height": f"{box.height:.1f}"}
            text = words(name, **about, folded=bool(batch.block.axis))
            facts = Phrase(text, words.place(name, self.stock, "count"))
            return Legend(caption(self.loader.fonts, beside_folio(strip), self.title, facts))
        facts = Phrase(words("facts", **about), words.place("facts", self.stock, "count"))
        key = {k: name for k, name in (TRACING_KEY if self.traced else KEY).items() if k in kinds}
        if strip.height > strip.width:  # at the foot, the page number fits under the ruler
            strip = beside_folio(strip)
        return legend(self.loader, strip, self.title, facts, self._advice(note, kinds), key)

    def _advice(self, note: str, kinds: Sequence[marks.Kind]) -> Phrase:
        words, keys = self.loader.words("sheets"), list(self._advice_keys(kinds))
        last = ["unhatched"] * any(piece.unhatched for piece in self.pieces)
        note, place = (
            note.removesuffix(UNHATCHED).rstrip(),
            f'the note on the sheets of "{self.title}"',
        )
        text = " ".join(filter(None, (*map(words, keys), note, *map(words, last))))
        own = [key for key in (*keys, *last) if key in words.reworded]
        if sum(len(words(key)) for key in own) > len(note):
            place = words.place(*own)
        return Phrase(text, place)

    def _advice_keys(self, kinds: Sequence[marks.Kind]) -> Iterator[str]:
        """Those of the sentences that follow the key to the lines."""
        batches, options = self.layout.batches, self.options
        if self.has_back:
            yield options.sides
        if self.traced:
            yield "template"
            return
        flat = [batch for batch in batches if not batch.block.axis]
        rows = [b for b in batches if b.fronts[0].piece.grid and b.fronts[1:]]
        if batches[1:] and any(not batch.block.axis for batch in rows):
            yield "groups"  # or a cut along a row would run into the next
        if 0 < len(flat) < len(batches):
            yield "some_frames"
        elif not flat:
            if self.layout.framed:
                yield "frames"
            yield "fold"
        if self.stock == "card" and any(front.piece.folds for b in flat for front in b.fronts):
            yield "score_ticks" if any(kind in kinds for kind in marks.TICKS.values()) else "score"
        if options.bleed and "crop" in kinds:
            yield "trim"
        if any(not batch.straight for batch in rows):
            yield "rows"
