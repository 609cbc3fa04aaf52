"""PDF files whose bytes depend on nothing but their contents."""

import os
from collections.abc import Mapping, Sequence
from io import BytesIO

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from dicepress.press.art_loader import ArtLoader
from dicepress.press.drawing import PT
from dicepress.press.pdf_writer import Painter
from dicepress.press.piece import Sheet
from dicepress.print_options import PrintOptions

__all__ = ["Painter", "finished", "new_canvas", "pdf_of"]

rl_config.useA85 = 0  # binary streams are smaller and quicker


def new_canvas(loader: ArtLoader, title: str, page: tuple[float, float]) -> Canvas:
    """A canvas for pages of this size in millimetres. `finished` gives its file."""
    epoch = os.environ.pop("SOURCE_DATE_EPOCH", None)  # reportlab would date the file by it
    try:
        canvas = Canvas(
            BytesIO(),
            pagesize=(page[0] / PT, page[1] / PT),
            invariant=True,
            # Or Helvetica would be named in the file, unembedded.
            initialFontName=loader.fonts.name("label"),  # type: ignore[arg-type]
            lang=loader.project.kit.language,
        )
    finally:
        if epoch is not None:
            os.environ["SOURCE_DATE_EPOCH"] = epoch
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("dicepress")
    canvas.setViewerPreference("PrintScaling", "None")
    canvas.setViewerPreference("DisplayDocTitle", "true")
    return canvas


def finished(canvas: Canvas) -> bytes:
    return bytes(canvas.getpdfdata())  # type: ignore[no-untyped-call]


def pdf_of(
    sheets: Sequence[Sheet],
    loader: ArtLoader,
    title: str,
    options: PrintOptions,
    bookmarks: Mapping[str, int] | None = None,
) -> bytes:
    """One page a sheet. `bookmarks` gives the page, from 1, that each title leads to."""
    canvas = new_canvas(loader, title, options.page)
    duplex = options.sides == "duplex" and any(sheet.side == "back" for sheet in sheets)
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge" if duplex else "Simplex")
    marks = list((bookmarks or {}).items())
    painter = Painter(canvas, loader.fonts, loader.ink)
    painter.plan(sheet.drawing for sheet in sheets)
    for page, sheet in enumerate(sheets, 1):
        canvas.setPageSize((sheet.drawing.width / PT, sheet.drawing.height / PT))
        for number, (name, target) in enumerate(marks):
            if target == page:
                canvas.bookmarkPage(f"mark{number}")
                canvas.addOutlineEntry(name, f"mark{number}")
        if sheet.drawing.items:
            painter.draw(sheet.drawing)
        canvas.showPage()
    return finished(canvas)
