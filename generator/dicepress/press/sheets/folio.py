"""The place that each sheet leaves clear for the page number that kit.pdf stamps on it."""

from dicepress.press.sheets.layout import Layout
from dicepress.press.sheets.marks import TICK
from dicepress.print_options import MARGIN, PrintOptions
from dicepress.shapes.packing import corners, grown, overlap
from dicepress.shapes.plane import IDENTITY, Box, Matrix, bounds, shift

LONG, SHORT = 11.0, 4.0
CLEAR = 1.5  # from the page number to the legend


def folio_of(layout: Layout, options: PrintOptions, back: bool = False) -> Box:
    """The bottom right corner or, where pieces reach that, the end of the legend's strip.

    In a slim strip at the side it is taller than it is wide, and the number must run up it.
    """
    flip = Matrix(a=-1, e=options.page[0]) if back else IDENTITY
    offset = shift(*options.offset) if back else IDENTITY
    area, right = layout.frame.area, options.page[0] - MARGIN
    reaches = (grown(batch.block.box, TICK) for batch in layout.batches)
    inked = (Box(*map(max, r[:2], area[:2]), *map(min, r[2:], area[2:])) for r in reaches)
    taken = [_moved(box, flip.then(offset)) for box in inked]
    end = _end_of(_moved(layout.frame.strip, flip))
    for place in (Box(right - LONG, MARGIN, right, MARGIN + SHORT), end):
        if not any(overlap(place, box) for box in taken):
            return place
    return _moved(end, offset)


def beside_folio(strip: Box, drift: float = 0) -> Box:
    """What the page number leaves of a strip, whose words may yet move by `drift`."""
    end = _end_of(strip)
    if strip.width > strip.height:
        return strip._replace(right=end.left - CLEAR - drift)
    return strip._replace(bottom=end.top + CLEAR + drift)


def _end_of(strip: Box) -> Box:
    if strip.width > strip.height:
        return strip._replace(left=strip.right - LONG, top=strip.bottom + min(SHORT, strip.height))
    return strip._replace(top=strip.bottom + (SHORT if strip.width > LONG else LONG))


def _moved(box: Box, matrix: Matrix) -> Box:
    return bounds(matrix.points(corners(box)))
