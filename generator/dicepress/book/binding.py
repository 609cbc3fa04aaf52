"""Finished pages into a PDF, with links and bookmarks: in order, or imposed as a booklet."""

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from dicepress.book.design import Design
from dicepress.book.manuscript import ADDRESS
from dicepress.book.marks import at
from dicepress.book.rows import Stack
from dicepress.press.drawing import PT, Drawing
from dicepress.press.pdf import Painter, finished, new_canvas


def booklet_order(count: int) -> list[tuple[int, int]]:
    """The left and right page on each side of each sheet, counting from 0, outermost first."""
    pairs = [(side, count - 1 - side) for side in range(count // 2)]
    return [(low, high) if low % 2 else (high, low) for low, high in pairs]


def bind(design: Design, title: str, pages: Sequence[Stack]) -> bytes:
    loader, (width, height) = design.loader, design.page
    count = len(pages)
    sides: Sequence[Sequence[int]]
    sides = booklet_order(count) if design.booklet else [(index,) for index in range(count)]
    size = width * len(sides[0]), height
    canvas = new_canvas(loader, title, size)
    if design.booklet:
        canvas.setViewerPreference("Duplex", "DuplexFlipShortEdge")
    drawings = [
        Drawing(*size, tuple(at(half * width, 0, *pages[n].items) for half, n in enumerate(side)))
        for side in sides
    ]
    painter = Painter(canvas, loader.fonts, loader.ink)
    painter.plan(drawings)
    # A link leads to the first anchor of its name.
    keys: dict[str, str] = {}
    for index, page in enumerate(pages):
        for nth, (anchor, _) in enumerate(page.anchors):
            keys.setdefault(anchor.name, _key(index, nth))
    for side, drawing in zip(sides, drawings, strict=True):
        painter.draw(drawing)
        for half, index in enumerate(side):
            for nth, (_, y) in enumerate(pages[index].anchors):
                top = min(y + 8, height) / PT
                canvas.bookmarkPage(_key(index, nth), "XYZ", half * width / PT, top)
            _link(canvas, pages[index], half * width, keys)
        canvas.showPage()
    _bookmark(canvas, pages)
    return finished(canvas)


def _key(page: int, nth: int) -> str:
    return f"{page}.{nth}"


def _link(canvas: Canvas, page: Stack, x: float, keys: dict[str, str]) -> None:
    """A link to a game that this book leaves out is only text."""
    for link in page.links:
        left, bottom, right, top = (round(length / PT, 2) for length in link.moved(x, 0).box)
        if ADDRESS.match(link.target):
            canvas.linkURL(link.target, (left, bottom, right, top))
        elif link.target in keys:
            canvas.linkRect("", keys[link.target], (left, bottom, right, top))


def _bookmark(canvas: Canvas, pages: Sequence[Stack]) -> None:
    marks = [
        (anchor, _key(index, nth))
        for index, page in enumerate(pages)
        for nth, (anchor, _) in enumerate(page.anchors)
        if anchor.title
    ]
    for index, (anchor, key) in enumerate(marks):
        canvas.addOutlineEntry(anchor.title, key, anchor.level if index else 0, closed=True)
    if len(pages) > 1:
        canvas.showOutline()
