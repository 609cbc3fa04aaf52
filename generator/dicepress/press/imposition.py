"""Pieces on sheets, with their backs, in the order for printing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from dicepress.errors import InputError
from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import Drawing, Group, Item, tagged
from dicepress.press.page_order import combined
from dicepress.press.piece import Piece, Sheet, Stock
from dicepress.press.sheets import marks
from dicepress.press.sheets.contents import backs_in_words, fronts_in_words
from dicepress.press.sheets.folio import beside_folio, folio_of
from dicepress.press.sheets.layout import SIDE, Layout, behind, box_of, lay_out
from dicepress.press.sheets.legend import KEY, TRACING_KEY, Legend, caption, heading, legend
from dicepress.press.sheets.room import require_room
from dicepress.print_options import PrintOptions
from dicepress.progress import tracked
from dicepress.shapes.packing import corners, holds
from dicepress.shapes.plane import Box, Matrix, bounds, shift

STOCKS: dict[Stock, str] = {"paper": "Plain paper", "card": "Card, 160–200 gsm"}
TWO_SIDES = {
    "duplex": "Print on both sides, flipping on the long edge.",
    "manual": "Print the fronts. Reload the whole pile unsorted (face down, top edge first, or as "
    "the printer test found). Print the backs.",
}
UNHATCHED = "Glue behind unhatched tabs."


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
    leaves = [
        sides_of(layout, title, f"{number} of {len(layouts)}", loader, options, note)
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
        alt = fronts_in_words(self.pieces, self.title, self.options.sides == "fold")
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
        label = caption(self.loader.fonts, strip, self.title, f"Back of sheet {self.count}")
        alt = backs_in_words([placement.piece for placement in placements])
        items = (
            Group((label,), offset),
            tagged("Figure", *(marks.art_of(each, options.bleed) for each in placements), alt=alt),
            Group(tuple(lines), mirror),
        )
        folio = folio_of(self.layout, options, back=True)
        return [Sheet(Drawing(*options.page, items), self.stock, placements, "back", folio=folio)]

    def _legend(self, note: str, kinds: Sequence[marks.Kind]) -> Legend:
        fonts, strip = self.loader.fonts, self.layout.frame.strip
        facts = f"Sheet {self.count} · {STOCKS[self.stock]} · Print at 100%"
        if min(strip.width, strip.height) < SIDE[0] - 0.01:
            batch = self.layout.batches[0]
            box = box_of(batch.fronts[0].piece.outline)
            facts += f": the largest piece is {box.width:.1f} × {box.height:.1f} mm"
            facts += " · Fold on the dashes, glue, then cut" if batch.block.axis else ""
            return Legend(caption(fonts, beside_folio(strip), self.title, facts))
        key = {k: words for k, words in (TRACING_KEY if self.traced else KEY).items() if k in kinds}
        note = note.removesuffix(UNHATCHED).rstrip()  # an older project says it for every sheet
        tabs = UNHATCHED * any(piece.unhatched for piece in self.pieces)
        advice = " ".join(filter(None, (*self._advice(kinds), note, tabs)))
        if strip.height > strip.width:  # at the foot, the page number fits under the ruler
            strip = beside_folio(strip)
        return legend(fonts, strip, self.title, facts, advice, key)

    def _advice(self, kinds: Sequence[marks.Kind]) -> Iterator[str]:
        """The sentences of advice that follow the key."""
        batches, options = self.layout.batches, self.options
        if self.has_back:
            yield TWO_SIDES[options.sides]
        if self.traced:
            yield "Do not cut this sheet: it is a template."
            return
        flat = [batch for batch in batches if not batch.block.axis]
        rows = [b for b in batches if b.fronts[0].piece.grid and b.fronts[1:]]
        if batches[1:] and any(not batch.block.axis for batch in rows):
            yield "Cut the groups apart first."  # or a cut along a row would run into the next
        if 0 < len(flat) < len(batches):
            yield "Cut out each frame whole if it has a fold: fold, glue, and cut it up when dry."
        elif not flat:
            if self.layout.framed:
                yield "Cut out each frame whole."
            yield "Fold, glue, then cut, once it has dried flat."
        if self.stock == "card" and any(front.piece.folds for b in flat for front in b.fronts):
            ticked = any(kind in kinds for kind in marks.TICKS.values())
            how = ", tick to tick, with an empty pen" if ticked else " with an empty ballpoint pen"
            yield f"Score the folds{how} before you cut."
        if options.bleed and "crop" in kinds:
            yield "Trim along a ruler from mark to mark, stopping short of the paper's edge."
        if any(not batch.straight for batch in rows):
            yield "For speed, cut straight between the rows."
